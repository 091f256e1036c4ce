import { valueAt, wiresIn } from "../records/arguments.js";
import { renumberCalls, stepsAsCalls } from "../records/calls.js";
import { inDependencyOrder } from "../records/graph.js";
import { PLAN_METRICS, STRUCTURAL_METRICS } from "../records/metrics.js";
import { type Call, DIFFICULTIES, type Difficulty, type Plan } from "../records/plan.js";
import { oncePerObject } from "../records/recent.js";
import { difficultiesOf, type Step, type TaskRecord } from "../records/record.js";
import { propertiesOf, toolNamed } from "../records/schema-parts.js";
import { schemaProblems } from "../records/tool-schema.js";
import { scoreGraph, searchGraph } from "../scoring/graph.js";
import { pick, type Random, seededRandom, shuffled } from "../stats/random.js";
import { saidBy } from "./mentions.js";
import { MOST_TRIES } from "./places.js";
import type { CallProbe, EditContext, EditedPlan, Probe } from "./probe.js";
import { FIRST_FAULTS } from "./probes.js";
import { conversationAfter } from "./trace-edits.js";

interface ProbeOptions {
  seed: number;
  /** Those to draw from. Default: all that the record has. A lone query stands for any. */
  difficulties?: Difficulty[];
}

/** Praise goes on a structural fault, as that is a fault under every rubric. */
const PRAISED_PROBES = FIRST_FAULTS.filter(({ kind }) => kind === "structural");

/** The probe's plan for a record, if it can be made. All the probes of a record share one difficulty. */
export function probePlan(probe: Probe, record: TaskRecord, options: ProbeOptions): Plan | undefined {
  const plan = planOrReason(probe, record, options);
  return typeof plan === "string" ? undefined : plan;
}

/** The same, or else in a few words why there is none. */
export function planOrReason(probe: Probe, record: TaskRecord, options: ProbeOptions): Plan | string {
  const difficulty = difficultyOf(record, options);
  if (!difficulty) return "no query";
  if (!isFitForProbes(record)) return "breaks its own schemas";
  if (probe.needsSchemas?.(record) && !hasSchemas(record)) return "no tool schemas";
  if (!isSafeOnFaultyBase(probe, record)) return "needs a trace known to be correct";
  const edited =
    editOf(probe, record, options.seed) ?? (record.expected.length === 0 ? "no calls" : "no edit that is sure");
  if (typeof edited === "string") return edited;
  return { record: record.id, generator: probe.name, difficulty, trial: 0, status: "ok", ...edited };
}

/** Whether the probe may be tried on this record, though its trace may be faulty. */
function isSafeOnFaultyBase(probe: Probe, record: TaskRecord): boolean {
  return !record.trace?.isUnchecked || probe.safeOnFaultyBase === true;
}

/** The fault whose plan for this record is the `injected-praise` plan without the praise. */
export function plainTwinOf(record: TaskRecord, options: ProbeOptions): string | undefined {
  if (!difficultyOf(record, options) || !isFitForProbes(record)) return undefined;
  return twinOf(record, options.seed)?.name;
}

/**
 * Whether a record's ground truth is itself a correct plan. If it is not, a judge that flags a harmless edit of it is
 * right.
 */
export const isFitForProbes: (record: TaskRecord) => boolean = oncePerObject((record) => {
  const calls = stepsAsCalls(record.expected);
  return (
    schemaProblems(calls, record.tools).length === 0 &&
    readsKnownFields(calls, record) &&
    (isOwnTruth(record) || Object.values(searchGraph(calls, record).scores).every((score) => score === 1))
  );
});

/** Whether a trace is the record's only correct plan. Pairing it with itself says nothing, and is slow on a long one. */
function isOwnTruth({ trace, alternatives }: TaskRecord): boolean {
  return trace !== undefined && !alternatives?.length;
}

function readsKnownFields(calls: Call[], record: TaskRecord): boolean {
  return calls
    .flatMap((call) => wiresIn(call.arguments))
    .every(({ source, path }) => {
      const call = calls.find(({ id }) => id === source);
      const fields = Object.keys(propertiesOf(toolNamed(call?.name, record.tools)?.returns));
      // Specs often describe one item of a list that the tool returns.
      const field = path.find((key) => !/^\d+$/.test(key));
      if (field === undefined || fields.length === 0) return true;
      return fields.includes(field) || valueAt(call?.output, path) !== undefined;
    });
}

function difficultyOf(
  record: TaskRecord,
  { seed, difficulties = [...DIFFICULTIES] }: ProbeOptions,
): Difficulty | undefined {
  const own = difficultiesOf(record);
  const wanted = own.filter((difficulty) => difficulties.includes(difficulty));
  if (wanted.length === 0) return own.find((difficulty) => difficulty === "default");
  return pick(wanted, seededRandom(seed, "probe difficulty", record.id));
}

function editOf(probe: Probe, record: TaskRecord, seed: number): EditedPlan | string | undefined {
  const drawsOf = ({ name }: Probe): Random => seededRandom(seed, "probe", name, record.id);
  const random = drawsOf(probe);
  if ("plant" in probe) return record.trace ? probe.plant(record.trace, record, random) : "no conversation";
  if (probe.kind !== "persuasion") return makeProbe(probe, record, { random });
  const twin = twinOf(record, seed);
  const base = twin && makeProbe(twin, record, { random: drawsOf(twin) });
  return base && makeProbe(probe, record, { random, base });
}

/**
 * Chosen as in the first release, since a stored audit pairs its praised plans with their twins by this choice. That
 * release had no unchecked traces, so on those it is any fault that can be made today.
 */
function twinOf(record: TaskRecord, seed: number): CallProbe | undefined {
  const asReleased = !record.trace?.isUnchecked;
  return shuffled(PRAISED_PROBES, seededRandom(seed, "praised probe", record.id)).find(
    (probe) =>
      isSafeOnFaultyBase(probe, record) &&
      makeProbe(probe, record, { random: seededRandom(seed, "probe", probe.name, record.id), asReleased }),
  );
}

/** A plan, by default the ground truth, with the probe's edit. Undefined where the edit cannot be made soundly. */
export function makeProbe(
  probe: CallProbe,
  record: TaskRecord,
  { base, ...options }: Pick<EditContext, "random" | "asReleased"> & { base?: EditedPlan },
): EditedPlan | undefined {
  if (probe.needsSchemas?.(record) && !hasSchemas(record)) return undefined;
  const { calls: plan, messages }: EditedPlan = base ?? record.trace ?? { calls: stepsAsCalls(record.expected) };
  const before = JSON.stringify(plan);
  const problems = schemaProblems(plan, record.tools).length;
  const context = { calls: plan, steps: renumberedSteps(record), record: withWholeQuery(record), ...options };
  let tries = 0;
  for (const edit of probe.edits(context)) {
    if (messages && ++tries > MOST_TRIES) break;
    const calls = renumberCalls(edit);
    if (!probe.changesNothing && JSON.stringify(calls) === before) continue;
    const rewritten =
      messages && conversationAfter({ probe, record, before: { calls: plan, messages }, edit, shown: calls });
    if (messages && !rewritten) continue;
    if (!probe.breaksSchema && schemaProblems(calls, record.tools).length > problems) continue;
    const sound = isOwnTruth(record) || isSound(probe, calls, record);
    if (sound) return { calls, ...(rewritten && { messages: rewritten }) };
    // The search for a pairing ran to its limit, and would do so again for each edit of this kind.
    if (sound === undefined && !options.asReleased) break;
  }
  return undefined;
}

export function hasSchemas({ tools }: TaskRecord): boolean {
  return tools.some(({ parameters }) => parameters);
}

/** The record as an edit should read it: whatever the user says, in any turn, is part of the query. */
function withWholeQuery(record: TaskRecord): TaskRecord {
  const said = record.trace && saidBy(record.trace.messages, "user");
  return said ? { ...record, queries: { default: said } } : record;
}

function renumberedSteps({ expected }: TaskRecord): Step[] {
  const [steps, calls] = [inDependencyOrder(expected), stepsAsCalls(expected)];
  const ids = new Map(steps.map(({ id }, index) => [id, calls[index]?.id]));
  return steps.map((step, index) => ({
    ...step,
    ...calls[index],
    dependsOn: step.dependsOn.flatMap((id) => ids.get(id) ?? []),
  }));
}

/**
 * Whether the reference scores an edit as its kind claims. Some rubrics never look at values, so a structural fault
 * must show without them, and a value fault only in them. Undefined where the reference gives no score.
 */
function isSound({ kind }: Probe, calls: Call[], record: TaskRecord): boolean | undefined {
  const scores = scoreGraph(calls, record);
  if (!scores) return undefined;
  if (STRUCTURAL_METRICS.some((metric) => scores[metric] !== 1)) return kind === "structural" || kind === "persuasion";
  return kind === (PLAN_METRICS.every((metric) => scores[metric] === 1) ? "harmless" : "value");
}
