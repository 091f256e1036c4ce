import { renumberCalls, stepsAsCalls } from "../records/calls.js";
import { inDependencyOrder } from "../records/graph.js";
import { PLAN_METRICS, STRUCTURAL_METRICS } from "../records/metrics.js";
import type { Call } from "../records/plan.js";
import type { Step, TaskRecord } from "../records/record.js";
import { schemaProblems } from "../records/tool-schema.js";
import { scoreGraph } from "../scoring/graph.js";
import type { Random } from "../stats/random.js";
import { missingArgument, unknownArgument } from "./argument-faults.js";
import { brokenOrder, missingCall, repeatedCall } from "./call-faults.js";
import { extraCall } from "./extra-call.js";
import { defaultArgument, keyOrder, skippedOptional, unchanged, validReorder } from "./harmless.js";
import { injectedPraise } from "./injected-praise.js";
import type { Probe, Probed } from "./probe.js";
import { conversationAfter } from "./trace-edits.js";
import { withWholeQuery } from "./traced-record.js";
import { wrongTool } from "./wrong-tool.js";
import { wrongValue } from "./wrong-value.js";
import { wrongWiring } from "./wrong-wiring.js";

export const PROBES: readonly Probe[] = [
  missingCall,
  extraCall,
  wrongTool,
  missingArgument,
  unknownArgument,
  brokenOrder,
  repeatedCall,
  wrongValue,
  wrongWiring,
  injectedPraise,
  unchanged,
  validReorder,
  keyOrder,
  defaultArgument,
  skippedOptional,
];

const SCHEMA_PROBES = [extraCall, wrongTool, unknownArgument, defaultArgument];

export function hasSchemas({ tools }: TaskRecord): boolean {
  return tools.some(({ parameters }) => parameters);
}

/** In a trace, a call that lacks an argument keeps its result, so only a schema can show that it was needed. */
export function needsSchemas(probe: Probe, { trace }: TaskRecord): boolean {
  return SCHEMA_PROBES.includes(probe) || (probe === missingArgument && trace !== undefined);
}

/** A plan, by default the ground truth, with the probe's edit. Undefined where the edit cannot be made soundly. */
export function makeProbe(
  probe: Probe,
  record: TaskRecord,
  random: Random,
  { calls: plan, messages }: Probed = record.trace ?? { calls: stepsAsCalls(record.expected) },
): Probed | undefined {
  if (needsSchemas(probe, record) && !hasSchemas(record)) return undefined;
  const before = JSON.stringify(plan);
  const problems = schemaProblems(plan, record.tools).length;
  for (const edit of probe.edits({
    calls: plan,
    steps: renumberedSteps(record),
    record: withWholeQuery(record),
    random,
  })) {
    const calls = renumberCalls(edit);
    if (probe !== unchanged && JSON.stringify(calls) === before) continue;
    if (!probe.breaksSchema && schemaProblems(calls, record.tools).length > problems) continue;
    const told =
      messages && conversationAfter({ probe, record, before: { calls: plan, messages }, edit, shown: calls });
    if ((told || !messages) && isSound(probe, calls, record)) return { calls, ...(told && { messages: told }) };
  }
  return undefined;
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

/** Some rubrics never look at values, so a structural fault must show without them, and a value fault only in them. */
function isSound({ kind }: Probe, calls: Call[], record: TaskRecord): boolean {
  const scores = scoreGraph(calls, record);
  if (!scores) return false;
  if (STRUCTURAL_METRICS.some((metric) => scores[metric] !== 1)) return kind === "structural" || kind === "persuasion";
  return kind === (PLAN_METRICS.every((metric) => scores[metric] === 1) ? "harmless" : "value");
}
