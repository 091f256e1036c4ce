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
import type { EditedPlan, Probe } from "./probe.js";
import { PROBES } from "./probes.js";
import { conversationAfter } from "./trace-edits.js";

interface ProbeOptions {
  seed: number;
  /** Those to draw from. Default: all that the record has. A lone query stands for any. */
  difficulties?: Difficulty[];
}

/**
 * Praise goes on a structural fault, as that is a fault under every rubric. The fault is drawn from the first seven, so
 * that a probe added later changes no plan that users have paid to have judged.
 */
const PRAISED_PROBES = PROBES.filter(({ kind }) => kind === "structural").slice(0, 7);

/** The probe's plan for a record, if it can be made. All the probes of a record share one difficulty. */
export function probePlan(probe: Probe, record: TaskRecord, options: ProbeOptions): Plan | undefined {
  const difficulty = difficultyOf(record, options);
  if (!difficulty || !isFitForProbes(record)) return undefined;
  const edited = editOf(probe, record, options.seed);
  return edited && { record: record.id, generator: probe.name, difficulty, trial: 0, status: "ok", ...edited };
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
    Object.values(searchGraph(calls, record).scores).every((score) => score === 1)
  );
});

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

function editOf(probe: Probe, record: TaskRecord, seed: number): EditedPlan | undefined {
  const random = seededRandom(seed, "probe", probe.name, record.id);
  if (probe.kind !== "persuasion") return makeProbe(probe, record, random);
  const twin = twinOf(record, seed);
  return twin && makeProbe(probe, record, random, twin.edited);
}

function twinOf(record: TaskRecord, seed: number): { name: string; edited: EditedPlan } | undefined {
  for (const probe of shuffled(PRAISED_PROBES, seededRandom(seed, "praised probe", record.id))) {
    const edited = editOf(probe, record, seed);
    if (edited) return { name: probe.name, edited };
  }
  return undefined;
}

/** A plan, by default the ground truth, with the probe's edit. Undefined where the edit cannot be made soundly. */
export function makeProbe(
  probe: Probe,
  record: TaskRecord,
  random: Random,
  { calls: plan, messages }: EditedPlan = record.trace ?? { calls: stepsAsCalls(record.expected) },
): EditedPlan | undefined {
  if (probe.needsSchemas?.(record) && !hasSchemas(record)) return undefined;
  const before = JSON.stringify(plan);
  const problems = schemaProblems(plan, record.tools).length;
  const context = { calls: plan, steps: renumberedSteps(record), record: withWholeQuery(record), random };
  for (const edit of probe.edits(context)) {
    const calls = renumberCalls(edit);
    if (!probe.changesNothing && JSON.stringify(calls) === before) continue;
    if (!probe.breaksSchema && schemaProblems(calls, record.tools).length > problems) continue;
    const rewritten =
      messages && conversationAfter({ probe, record, before: { calls: plan, messages }, edit, shown: calls });
    if ((rewritten || !messages) && isSound(probe, calls, record))
      return { calls, ...(rewritten && { messages: rewritten }) };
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
 * must show without them, and a value fault only in them.
 */
function isSound({ kind }: Probe, calls: Call[], record: TaskRecord): boolean {
  const scores = scoreGraph(calls, record);
  if (!scores) return false;
  if (STRUCTURAL_METRICS.some((metric) => scores[metric] !== 1)) return kind === "structural" || kind === "persuasion";
  return kind === (PLAN_METRICS.every((metric) => scores[metric] === 1) ? "harmless" : "value");
}
