import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { summarize } from "../analysis/summarize.js";
import type { Summary } from "../analysis/summary.js";
import type { VerdictTable } from "../analysis/verdict-table.js";
import { planToJson } from "../formats/own-files.js";
import { verdictLine } from "../formats/verdict-lines.js";
import { Replacement, writeJsonLines } from "../formats/write-file.js";
import { checkBatchOptions, isOffline } from "../models/batch/options.js";
import type { VerdictRow } from "../records/verdict.js";
import { withCases } from "../report/cases/section.js";
import type { Report } from "../report/report.js";
import type { ModelUse, ReplyCounts, Spend } from "../report/run-facts.js";
import { allowingForWorstCase } from "./capped-slices.js";
import { casesOf } from "./cases.js";
import { collect } from "./collect.js";
import { buildGrid, buildJudges, type Grid, type GridJudge } from "./grid.js";
import { type JobFiles, saveOutcome, writeJobFiles } from "./outcome.js";
import { pendingWork } from "./pending.js";
import { ReplyLedger } from "./reply-ledger.js";
import { defaultFolder, PLANS_FILE, STORE_FILE, VERDICTS_FILE, writeManifest, writeReport } from "./run-folder.js";
import { type LabelledTabulation, labelLogOf, tabulateWithLabels, withStandIn } from "./run-labels.js";
import { type CallOptions, type Progress, type Session, surroundings, withSession } from "./session.js";
import { endpointsOf, outsideOf, type ShareOptions, shareOf } from "./share.js";
import type { LoadedStudy } from "./study.js";
import type { Tabulation } from "./tabulate.js";

export interface FolderOptions extends CallOptions, ShareOptions {
  /** The run folder. Default: `reports/<name>`. */
  out?: string;
}

/** What a job found, and what it took. Its figures are partial while anything is `pending`. */
export interface RunResult {
  name: string;
  /** The run folder. */
  out: string;
  summary: Summary;
  replies: ReplyCounts;
  spend: Spend;
  models: ModelUse[];
  /** Why some of the work that was asked for is not done. Empty when it all is. Running again resumes. */
  pending: string[];
}

/** How a job turns the verdicts of a run into its own result and report. */
export interface Presenter<Result extends RunResult> {
  /** The one judge that the report is about, where others only stand beside it. */
  subject?: string;
  /** Sees every row, with the reasons that the table does not keep. */
  onRow?(row: VerdictRow): void;
  present(
    run: RunResult,
    table: VerdictTable,
    data: Pick<LoadedStudy, "records" | "plans">,
  ): {
    result: Result;
    report: Report;
    /** Whether the store is to keep the result and the files, which its replies alone would not give again. */
    isOutcome?: boolean;
    files?: JobFiles;
  };
}

/** Opens the run folder of a study. Every job that asks judges goes through here. */
export async function withRun<T>(
  loaded: LoadedStudy,
  options: FolderOptions,
  work: (run: Run) => Promise<T>,
): Promise<T> {
  checkBatchOptions(options);
  const judges = buildJudges(loaded.study, surroundings(options).env, surroundings(options).warn);
  const out = options.out ?? defaultFolder(loaded.study.name);
  const grid = buildGrid(loaded, surroundings(options).env, judges);
  const share = shareOf(grid, options);
  const endpoints = endpointsOf(share);
  // A missing key should not leave an empty run folder behind.
  if (!isOffline(options)) for (const endpoint of endpoints) endpoint.check();
  const path = join(out, STORE_FILE);
  const bulk = { ...options, scratch: `${path}-work` };
  try {
    return await withSession({ ...options, path, bulk, isSpared: outsideOf(share, grid) }, async (session) => {
      await session.asker.check(endpoints);
      const result = await work(new Run(session, judges, { ...options, out }));
      session.asker.conclude();
      return result;
    });
  } finally {
    await Promise.all(endpoints.map((endpoint) => endpoint.close?.()));
    // Writing the outputs never waits, so a Ctrl-C that came meanwhile is unheard until the loop has gone fully round.
    if (options.signal) await setImmediate().then(() => setImmediate());
  }
}

/** An open run. A job may widen its plans and conditions from one step to the next, but keeps its judges. */
export class Run {
  constructor(
    readonly session: Session,
    private readonly judges: GridJudge[],
    private readonly options: FolderOptions & { out: string },
  ) {}

  /** Asks for every reply that is missing. */
  async collect(loaded: LoadedStudy): Promise<void> {
    const { options } = this;
    const session = allowingForWorstCase(this.session, options.maxCost);
    const grid = this.gridOf(loaded);
    await collect(grid, { share: shareOf(grid, options), session, onProgress: options.onProgress });
  }

  /** The verdicts so far. Nothing is written. */
  async tabulate(loaded: LoadedStudy): Promise<Tabulation> {
    const log = labelLogOf(this.session, this.options);
    return tabulateWithLabels(this.gridOf(loaded), { log, replay: this.session.asker.replay });
  }

  /** Writes the run folder from the store. */
  async publish<Result extends RunResult>(loaded: LoadedStudy, presenter: Presenter<Result>): Promise<Result> {
    const { session, options } = this;
    const { out } = options;
    const { name, seed } = loaded.study;
    const grid = this.gridOf(loaded);
    const ledger = new ReplyLedger(session.startedAt);
    const tabulation = await this.writeVerdicts(grid, ledger, presenter);
    const { table, coverage, plans } = tabulation;
    const pending = pendingWork(tabulation, options.stage === "report" ? grid : shareOf(grid, options), session.asker);
    const cases = await casesOf(grid, tabulation, { seed, replay: session.asker.replay, judge: presenter.subject });
    if (pending.length === 0) session.asker.finish();
    this.tell("analyzing", grid.records.length, grid);

    const facts = { replies: ledger.replies(), spend: session.spend(), models: ledger.models() };
    const human = tabulation.compareWithLabels?.(seed);
    const summary = { ...summarize(table, { seed, coverage }), ...(human && { human }) };
    const { result, report, isOutcome, files } = presenter.present({ name, out, summary, ...facts, pending }, table, {
      records: grid.records,
      plans,
    });
    // An audit or a comparison that is shown again brings the summary that it had before the latest labels.
    if (human) result.summary = { ...result.summary, human };
    session.store.saveSnapshot({ ...loaded, plans });
    saveOutcome(session.store, isOutcome ? { result, files } : undefined);
    writeJobFiles(out, files);
    writeJsonLines(join(out, PLANS_FILE), plans, planToJson);
    await writeReport(out, result.summary, withCases(report, cases));
    writeManifest(out, { ...loaded, plans }, { ...facts, startedAt: session.startedAt });
    return result;
  }

  private tell(step: Progress["step"], done: number, { records }: Grid): void {
    this.options.onProgress?.({ step, done, total: records.length, spend: this.session.spend() });
  }

  private gridOf(loaded: LoadedStudy): Grid {
    return withStandIn(buildGrid(loaded, surroundings(this.options).env, this.judges));
  }

  private async writeVerdicts(
    grid: Grid,
    ledger: ReplyLedger,
    presenter: Presenter<RunResult>,
  ): Promise<LabelledTabulation> {
    const log = labelLogOf(this.session, this.options);
    const file = new Replacement(join(this.options.out, VERDICTS_FILE));
    const onRow = (row: VerdictRow): void => {
      file.write(verdictLine(row));
      presenter.onRow?.(row);
    };
    try {
      const tabulation = await tabulateWithLabels(grid, {
        log,
        replay: ledger.watching(this.session.asker.replay),
        onRow,
        onRecord: (done) => this.tell("reading", done, grid),
      });
      file.commit();
      return tabulation;
    } finally {
      file.discard();
    }
  }
}
