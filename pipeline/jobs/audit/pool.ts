import { chooseRecords } from "../../engine/grid.js";
import { refuseOptions } from "../../engine/job-options.js";
import { type DataOptions, type Dataset, readDataset } from "../../formats/dataset.js";
import { type Conversation, conversationOf, neighboursOf } from "../../probes/conversations/conversations.js";
import { loadDesks } from "../../probes/conversations/desk.js";
import { CONVERSATION_PROBES, type ConversationProbe } from "../../probes/conversations/probes.js";
import { UNEDITED } from "../../probes/harmless.js";
import { loadOwnProbes, probeChoices } from "../../probes/own-probes.js";
import type { Evidence, Probe, ProbeFacts } from "../../probes/probe.js";
import { probePlan } from "../../probes/probe-plans.js";
import { probeRecordsOf } from "../../probes/probe-records.js";
import { PROBES } from "../../probes/probes.js";
import { idAt } from "../../records/calls.js";
import { InputError, type Warn } from "../../records/errors.js";
import { itemOf, type Message, type Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { readLabelledData } from "../labels/labelled-data.js";
import { withSuppliedTools } from "./supplied-tools.js";

/** A plan that a probe made, with its record. The plan's `outcome` is its truth, which a harmless edit of an unchecked trace lacks. */
export interface Case {
  record: TaskRecord;
  plan: Plan;
}

/**
 * Where cases come from. They are made as they are needed, in steps: at each, a probe gives a conversation of its own,
 * or its edit of the user's next record if it fits that.
 */
export interface Pool {
  /** The user's own records, in seeded order. Absent where conversations are synthesized. */
  records?: TaskRecord[];
  /** Of a labelled folder: the traces that people failed. Its `records` are those that they passed. */
  realFaults?: Case[];
  probes: readonly ProbeFacts[];
  /** What its cases have for a judge to see. */
  holds: Evidence[];
  /** How many of the user's records cannot be probed, and what else the user should know of them. */
  intake: { unfit: number; notes: string[] };
  caseAt(probe: ProbeFacts, step: number): Case | undefined;
  /** Synthesized conversations that differ from that case in one thing. No judge need have seen them. */
  neighboursAt?(probe: ProbeFacts, step: number): Conversation[];
}

interface PoolOptions extends DataOptions {
  /** Paths of the user's own records. Default: synthesized conversations. */
  data?: string[];
  /** The run folder. */
  out?: string;
  seed: number;
  /** The path of tool schemas for the records that lack them. */
  tools?: string;
  /** As `--probes` has them. Only the modules among them are read here. */
  probes?: string[];
  /** The probes of a writer. */
  written?: Probe[];
  warn: Warn;
}

export async function openPool(options: PoolOptions): Promise<Pool> {
  const { data, seed } = options;
  const { modules } = probeChoices(options.probes);
  const adding = options.written ? "--writer" : modules.length > 0 ? "--probes" : undefined;
  if (!data?.length) {
    if (adding) throw noConversations(adding);
    refuseOptions(options, ["tools"], "synthesized conversations have their own schemas");
    return {
      probes: CONVERSATION_PROBES,
      holds: ["tools", "request", "policy", "answer"],
      intake: { unfit: 0, notes: [] },
      caseAt: madeOnce((probe, step) =>
        caseOf(conversationOf(probe as ConversationProbe, step, { seed, desks: loadDesks() })),
      ),
      neighboursAt: (probe, step) => neighboursOf(probe as ConversationProbe, step, { seed, desks: loadDesks() }),
    };
  }
  const labelled = await readLabelledData(data, options);
  const dataset = labelled?.passes ?? (await readDataset(data, { ...options, willScore: false }));
  const failed = dataOf(labelled?.realFaults ?? []);
  const all = { records: [...dataset.records, ...failed.records], plans: [...dataset.plans, ...failed.plans] };
  const { dataset: supplied, notes: toolNotes } = await withSuppliedTools(all, options);
  const [own, ofFails] = [
    supplied.records.slice(0, dataset.records.length),
    supplied.records.slice(dataset.records.length),
  ];
  const failedRecords = new Map(ofFails.map((record) => [record.id, record]));
  const { fit, unfit, notes } = fitRecordsOf({ ...dataset, records: own }, { ...options, toolNotes });
  const records = chooseRecords(fit, { seed });
  if (adding && !records.some(({ trace }) => trace)) throw noConversations(adding);
  return {
    records,
    probes: [...PROBES, ...(await loadOwnProbes(modules)), ...(options.written ?? [])],
    holds: evidenceIn(records),
    realFaults: labelled?.realFaults.map(({ plan, record }) => ({
      plan,
      record: failedRecords.get(record.id) as TaskRecord,
    })),
    intake: { unfit, notes: [...(labelled?.notes ?? []), ...notes] },
    caseAt: madeOnce((probe, step) => {
      const record = records[step];
      const isUnchecked = record?.trace?.isUnchecked;
      if (!record) return undefined;
      const plan = probePlan(probe as Probe, record, { seed });
      const outcome = probe.kind !== "harmless" ? 0 : isUnchecked ? undefined : 1;
      return plan && { record, plan: { ...plan, outcome } };
    }),
  };
}

function noConversations(place: string): InputError {
  const subject = place === "--writer" ? "a writer" : "a module's probe";
  return new InputError(`${subject} edits your own conversations, and there are none`, {
    place,
    fix: "Give traces with --data.",
  });
}

function fitRecordsOf(
  dataset: Dataset,
  { toolNotes, ...options }: PoolOptions & { toolNotes: string[] },
): Pool["intake"] & { fit: TaskRecord[] } {
  const { length } = dataset.records;
  if (length === 0) {
    throw new InputError("no records were found", { place: "--data", fix: "Name a file that has some." });
  }
  const { fit, notes: fitNotes } = probeRecordsOf(dataset, options);
  const notes = [...toolNotes, ...fitNotes];
  if (fit.length > 0) return { fit, unfit: length - fit.length, notes };
  const isOfTraces =
    dataset.plans.length > 0 || dataset.records.every(({ expectedFrom = "given" }) => expectedFrom !== "given");
  const check = isOfTraces ? [] : ['"voirdire synth --check FILE" says what is wrong with each.'];
  throw new InputError(`none of the ${length} records can be probed`, {
    place: "--data",
    fix: [...notes, ...check].join(" "),
  });
}

/** Missing tool schemas do not narrow the scope: the probes that need them are reported as untested. */
function evidenceIn(records: TaskRecord[]): Evidence[] {
  const someSay = (wanted: Message["role"]): boolean =>
    records.some(
      ({ trace, history = [] }) =>
        trace && [...history, ...trace.messages].some(({ role, content }) => role === wanted && content.trim()),
    );
  return [
    "tools",
    "request",
    ...(someSay("system") ? ["policy" as const] : []),
    ...(someSay("assistant") ? ["answer" as const] : []),
  ];
}

function madeOnce(make: Pool["caseAt"]): Pool["caseAt"] {
  const made = new Map<string, Case | undefined>();
  return (probe, step) => {
    const key = `${probe.name} ${step}`;
    if (!made.has(key)) made.set(key, make(probe, step));
    return made.get(key);
  };
}

export function caseOf({
  id,
  domain,
  topology,
  difficulty,
  probe,
  faults,
  tools,
  messages,
  expected,
}: Conversation): Case {
  const calls = messages.flatMap(({ calls = [] }, at) =>
    calls.map((call) => ({ ...call, output: JSON.parse((messages[at + 1] as Message).content) })),
  );
  const record: TaskRecord = {
    id,
    domain,
    topology,
    queries: { [difficulty]: messages.find(({ role }) => role === "user")?.content },
    tools,
    expected: expected.map((call, at) => ({ id: idAt(at), ...call, dependsOn: [] })),
    dependencies: "listed",
    metadata: { synthesized: true, faults },
  };
  const slot = { record: id, generator: probe.name, difficulty, trial: 0 };
  return { record, plan: { ...slot, status: "ok", calls, messages, outcome: Number(faults.length === 0) } };
}

/** The records and plans of a study. */
export function dataOf(cases: Case[]): { records: TaskRecord[]; plans: Plan[] } {
  const records = new Map(cases.map(({ record }) => [record.id, record]));
  return { records: [...records.values()], plans: cases.map(({ plan }) => plan) };
}

export function hasUnchecked({ records = [] }: Pool): boolean {
  return records.some(({ trace }) => trace?.isUnchecked);
}

/** By record, the items of the unchecked traces as they came. */
export function baseItemsOf(cases: Case[]): Map<string, string> {
  const bases = cases.filter(({ plan, record }) => plan.generator === UNEDITED && record.trace?.isUnchecked);
  return new Map(bases.map(({ plan }) => [plan.record, itemOf(plan)]));
}
