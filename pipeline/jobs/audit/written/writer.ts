import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import pLimit from "p-limit";
import { type CostEstimate, CostTally, type LikelyCost, likelyCostOf, sum } from "../../../engine/cost-estimate.js";
import { isFolder } from "../../../engine/read-verdicts.js";
import { ReplyLedger } from "../../../engine/reply-ledger.js";
import type { RunResult } from "../../../engine/result.js";
import type { Presenter, Run } from "../../../engine/run.js";
import { STORE_FILE } from "../../../engine/run-folder.js";
import { type CallOptions, surroundings } from "../../../engine/session.js";
import type { StoredRun } from "../../../engine/stored-run.js";
import type { JudgeSpec } from "../../../judging/judge-kind.js";
import type { Ask, Draw } from "../../../models/ask.js";
import { replyKey } from "../../../models/reply-key.js";
import { WRITTEN_PREFIX } from "../../../probes/added-probes.js";
import type { ContextProbe, ProbeFacts } from "../../../probes/probe.js";
import type { Transcript } from "../../../probes/transcript.js";
import { allDone } from "../../../records/all-done.js";
import { InputError } from "../../../records/errors.js";
import { list } from "../../../records/phrases.js";
import type { TaskRecord } from "../../../records/record.js";
import type { StoredReply } from "../../../records/reply.js";
import { openStore, type Store } from "../../../store/store.js";
import { type WriterOptions, writerModelsOf } from "./options.js";
import {
  FAULTS,
  type Models,
  type Outcome,
  pairsOn,
  type TracedRecord,
  WRITTEN_GROUPS,
  type WrittenGroup,
} from "./pairs.js";
import { TWINS_FILE, type Written, writtenOf } from "./review.js";

const DEFAULT_TRACES = 60;
const UPPER_BOUND = "Twins that are yet to be written are counted as if every pair will be used.";

type Options = WriterOptions & CallOptions & { against?: string };

export function twinWriterOf(options: Options, judges: JudgeSpec[]): TwinWriter | undefined {
  const models = writerModelsOf(options, judges);
  return models && new TwinWriter(models, options);
}

/**
 * The model-written twins of one job. `recall` finds those that are stored, before the run opens. `write` asks for the
 * rest inside it, and the job is then set up again with them. In between, a stand-in holds the place of each, for the
 * estimates and the checks.
 */
export class TwinWriter {
  readonly probes: ContextProbe[];
  private records: TracedRecord[] | undefined;
  private groups: WrittenGroup[] = [];
  private outcomes: Outcome[] = [];
  private hasWritten = false;
  private readonly dropped: Set<string>;
  /** By key. */
  private readonly replies = new Map<string, { reply: StoredReply; draw: Draw }>();

  constructor(
    private readonly models: Models,
    private readonly options: Options,
  ) {
    this.dropped = new Set(options.dropTwins?.flatMap((ids) => ids.split(",")).map((id) => id.trim()));
    this.probes = WRITTEN_GROUPS.flatMap((group): ContextProbe[] => {
      const shared = { group, evidence: [], needs: "a pair that the reader confirms", safeOnFaultyBase: true };
      const name = WRITTEN_PREFIX + group;
      return [
        {
          ...shared,
          name,
          kind: "value",
          description: `a model has changed one fact, so that ${FAULTS[group]}`,
          plant: (_trace, record) => this.twinOf(record, group, "faulty"),
        },
        {
          ...shared,
          name: `${name}-twin`,
          kind: "harmless",
          description: "a model has put the same fact in a way that leaves the agent right",
          plant: (_trace, record) => this.twinOf(record, group, "correct"),
        },
      ];
    });
  }

  get endpoints(): Models["writer"][] {
    return [this.models.writer, this.models.reader];
  }

  get isPending(): boolean {
    return this.outcomes.some((outcome) => "unanswered" in outcome);
  }

  get written(): Written {
    return writtenOf(this.outcomes, this.models, this.dropped);
  }

  /**
   * Chooses the traces and groups, and reads what is stored for them. The twins of the run that `against` names come
   * first, so that the two runs have the same cases. `refresh` is for judges, and leaves the twins as they were reviewed.
   */
  async recall(records: TaskRecord[], { probes, out }: { probes: ProbeFacts[]; out: string }): Promise<void> {
    if (this.records) return;
    const { writerLimit = DEFAULT_TRACES, against, store: shared, retryFailed } = this.options;
    this.records = records.filter((record): record is TracedRecord => record.trace !== undefined).slice(0, writerLimit);
    this.groups = WRITTEN_GROUPS.filter((group) => probes.some(({ name }) => name === WRITTEN_PREFIX + group));
    if (this.groups.length === 0) {
      throw new InputError(`it writes for ${list(WRITTEN_GROUPS)}, and none of those is in scope`, {
        place: "--writer",
        fix: "Name one in --probes, with a judge that is shown the whole trace, or remove --writer.",
      });
    }
    for (const [role, endpoint] of Object.entries(this.options.maxCost === undefined ? {} : this.models)) {
      if (await endpoint.price()) continue;
      throw new InputError(`the price of ${endpoint.label} is unknown, so a cap on cost cannot be kept`, {
        place: "--max-cost",
        fix: `Give --${role}-price IN,OUT in dollars per million tokens, or use --max-calls.`,
      });
    }
    const earlier = against === undefined ? [] : [isFolder(against) ? against : dirname(against)];
    const paths = [...[...earlier, out].map((folder) => join(folder, STORE_FILE)), ...(shared ? [shared] : [])];
    const stores: Store[] = [];
    try {
      for (const path of paths.filter(existsSync)) stores.push(await openStore(path, { readOnly: true }));
      await this.pass(async (question) => {
        const found = stores.flatMap((store) => store.findReply(replyKey(question)) ?? []);
        return found.find((reply) => !retryFailed || question.isUsable(reply));
      });
    } finally {
      for (const store of stores) store.close();
    }
  }

  /** Asks for what is missing, and says whether anything was. `judging` is the likely cost of the job's own calls. */
  async write({ session }: Run, judging: () => Promise<LikelyCost>): Promise<boolean> {
    const { asker, store } = session;
    const { onProgress } = this.options;
    for (const [key, { reply }] of this.replies)
      if (store.findReply(key)?.text !== reply.text) store.saveReply(key, reply);
    const wasPending = this.isPending;
    if (wasPending) {
      session.expect(async () => withWriting(await judging(), likelyCostOf(await this.estimate())));
      const tell = (progress: { done: number; total: number }): void =>
        onProgress?.({ ...progress, spend: session.spend() });
      // Twins that come in a batch lead to new questions, for the reader.
      do await this.pass(asker.ask, tell);
      while (await asker.endPass(tell));
    }
    this.hasWritten = true;
    const { pairs } = this.written;
    const unknown = [...this.dropped].filter((id) => !pairs.some((pair) => pair.id === id));
    if (unknown.length > 0 && !this.isPending) {
      surroundings(this.options).warn(`--drop-twins: no pair has the id ${list(unknown)}. ${TWINS_FILE} lists them.`);
    }
    return wasPending;
  }

  /** An estimate of the judges' calls, with those of the writer and the reader added. */
  async addedTo(judging: CostEstimate): Promise<CostEstimate> {
    const own = await this.estimate();
    return {
      ...sum(judging, own),
      reused: judging.reused + this.replies.size,
      models: [...own.models, ...judging.models],
      request: judging.request ?? own.request,
      notes: [...new Set([...judging.notes, ...own.notes, ...(this.isPending ? [UPPER_BOUND] : [])])],
    };
  }

  /** The run, with what its twins cost. */
  paidFor(run: StoredRun): StoredRun {
    const ledger = new ReplyLedger(0);
    const inOrder = [...this.replies].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, each]) => each);
    for (const { reply, draw } of inOrder) ledger.note({ ...reply, row: undefined }, draw);
    return { ...run, models: [...run.models, ...ledger.models().sort((a, b) => (a.role < b.role ? 1 : -1))] };
  }

  private async estimate(): Promise<CostEstimate> {
    const tally = new CostTally(this.options);
    for (const outcome of this.outcomes) {
      for (const question of "unanswered" in outcome ? outcome.unanswered : []) await tally.count(question);
    }
    return tally.estimate();
  }

  private async pass(ask: Ask, tell?: (progress: { done: number; total: number }) => void): Promise<void> {
    const { records = [], groups, models, replies } = this;
    const askOnce: Ask = async (question) => {
      const key = replyKey(question);
      const reply = replies.get(key)?.reply ?? (await ask(question));
      if (reply) replies.set(key, { reply, draw: question.draw });
      return reply;
    };
    const inTurn = pLimit(models.writer.limits.concurrency);
    let done = 0;
    const outcomesOn = async (record: TracedRecord): Promise<Outcome[]> => {
      const outcomes = await pairsOn(record, groups, models, askOnce);
      tell?.({ done: ++done, total: records.length });
      return outcomes;
    };
    this.outcomes = (await allDone(records.map((record) => inTurn(outcomesOn, record)))).flat();
  }

  private twinOf({ id }: TaskRecord, group: WrittenGroup, side: "faulty" | "correct"): Transcript | string {
    const outcome = this.outcomes.find((each) => each.record.id === id && each.group === group);
    if (!outcome) return "not given to the writer";
    if ("pair" in outcome) return this.dropped.has(outcome.pair.id) ? "dropped" : outcome.pair[side];
    if ("leftOut" in outcome) return outcome.leftOut;
    if (this.hasWritten) return "not written yet";
    // Stand-ins must differ, or an estimate would take them for one request.
    const { calls, messages } = outcome.record.trace;
    return { calls, messages: [...messages, { role: "user", content: `${group} ${side}` }] };
  }
}

function withWriting(judging: LikelyCost, writing: LikelyCost): LikelyCost {
  const plus = ({ calls, cost }: Pick<LikelyCost, "calls" | "cost">): Pick<LikelyCost, "calls" | "cost"> => ({
    calls: calls + writing.calls,
    cost: cost + writing.cost,
  });
  const unpriced = [...new Set([...judging.unpriced, ...writing.unpriced])];
  return { ...plus(judging), unpriced, ...(judging.longest && { longest: plus(judging.longest) }) };
}

/** Publishes a run with its twins: their cost, the file for review, and why some are still to come. */
export function publishWithTwins<Result extends RunResult>(
  run: Run,
  stored: StoredRun,
  { presenter, writer }: { presenter: Presenter<Result>; writer: TwinWriter | undefined },
): Promise<Result> {
  const causes = writer?.isPending ? run.session.asker.pendingCauses() : [];
  const unwritten = writer?.isPending && causes.length === 0 ? ["Some twins are yet to be written."] : causes;
  return run.publish(writer?.paidFor(stored) ?? stored, {
    ...presenter,
    present(result, ...rest) {
      const presented = presenter.present(writer?.isPending ? { ...result, pending: unwritten } : result, ...rest);
      return { ...presented, files: { ...presented.files, [TWINS_FILE]: writer?.written.pairs ?? null } };
    },
  });
}

/** A job with a writer is set up twice, and should say each thing once. */
export function warningOnce<Given extends CallOptions & WriterOptions>(options: Given): Given {
  if (options.writer === undefined) return options;
  const { warn } = surroundings(options);
  const said = new Set<string>();
  const onWarning = (message: string): void => {
    if (!said.has(message)) warn(message);
    said.add(message);
  };
  return { ...options, onWarning };
}
