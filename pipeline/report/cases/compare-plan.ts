import { readWire, valueAt } from "../../records/arguments.js";
import { callsSignature, renumberCalls } from "../../records/calls.js";
import { groupBy } from "../../records/group-by.js";
import { canonicalJson, type Json, type JsonObject } from "../../records/json.js";
import { count, list } from "../../records/phrases.js";
import type { Call } from "../../records/plan.js";
import type { Step, TaskRecord } from "../../records/record.js";
import { searchGraph } from "../../scoring/graph.js";
import { Matchup, type Pairing, type PlacedCall, viewOf } from "../../scoring/matchup.js";
import { findBestPairing } from "../../scoring/pairing.js";
import type { ArgumentDifference, CallGraph, CallNode, Mark, PlanComparison } from "./case-set.js";
import { trim } from "./case-set.js";
import { layOut } from "./layout.js";

const MOST_NODES = 40;
/** How many calls are compared on each side of the edit of a long trace. */
const MARGIN = 3;
const MOST_DIFFERENCES = 30;
const LONGEST_NAME = 100;
const LONGEST_VALUE = 400;

interface Findings {
  marks: Map<Step | PlacedCall, Mark[]>;
  differences: ArgumentDifference[];
  notes: string[];
}

/** What the graph reference finds in a plan. Calls are numbered as the judges saw them. */
export function comparePlan(calls: Call[], record: TaskRecord): PlanComparison {
  const scored = scoredSteps(calls, record);
  const [before, after] = record.trace && calls.length > MOST_NODES ? untouchedEnds(calls, scored) : [0, 0];
  const steps = scored.slice(before, scored.length - after);
  const matchup = new Matchup(renumberCalls(calls).slice(before, calls.length - after), steps, record);
  const { pairing, isSure } = findBestPairing(matchup);
  const { marks, differences, notes } = findingsOf(matchup, pairing);
  if (!isSure) notes.unshift("The plan has too many like calls to pair for sure, so some of these marks may be wrong.");
  if (before + after > 0) {
    notes.unshift(`Only calls ${before + 1} to ${calls.length - after} are compared. The rest are as in the trace.`);
  }
  if (scored !== record.expected) notes.unshift("The record allows several plans. This is the one that fits best.");
  if (differences.length > MOST_DIFFERENCES) {
    notes.push(`Only the first ${MOST_DIFFERENCES} of ${count(differences.length, "differing argument")} are listed.`);
  }

  const draw = <Node extends Step | PlacedCall>(
    side: string,
    all: Node[],
    needs: (a: Node, b: Node) => boolean,
  ): CallGraph => {
    const drawn = all.slice(0, MOST_NODES);
    if (drawn.length < all.length)
      notes.push(`Only the first ${MOST_NODES} of the ${side}'s ${count(all.length, "call")} are drawn.`);
    return layOut(
      drawn.map((node) => ({
        ...describe(node),
        marks: marks.get(node) ?? [],
        sources: drawn.flatMap((other, position) => (needs(node, other) ? [position] : [])),
      })),
      { wereMade: side === "plan" },
    );
  };
  return {
    plan: draw("plan", matchup.calls, (call, other) => call.sources.get(other.id) === other),
    truth: draw("ground truth", steps, (step, other) => step.dependsOn.includes(other.id)),
    differences: differences.slice(0, MOST_DIFFERENCES),
    notes,
  };
}

/** How many calls at each end of an edited trace need no pairing, which would be slow on a long one. */
function untouchedEnds(calls: Call[], steps: Step[]): [number, number] {
  const differ = (at: number): boolean =>
    callsSignature([calls.at(at) as Call]) !== callsSignature([steps.at(at) as Step]);
  const shorter = Math.min(calls.length, steps.length);
  let [before, after] = [0, 0];
  while (before < shorter && !differ(before)) before++;
  while (before + after < shorter && !differ(-1 - after)) after++;
  return [Math.max(0, before - MARGIN), Math.max(0, after - MARGIN)];
}

/** The correct plan from which the graph reference took its scores. */
function scoredSteps(calls: Call[], record: TaskRecord): Step[] {
  if (!record.alternatives?.length) return record.expected;
  const scores = canonicalJson(searchGraph(calls, record).scores);
  const givesScores = (expected: Step[]): boolean =>
    canonicalJson(searchGraph(calls, { ...record, expected, alternatives: [] }).scores) === scores;
  return [record.expected, ...record.alternatives].find(givesScores) ?? record.expected;
}

function findingsOf(matchup: Matchup, pairing: Pairing): Findings {
  const findings: Findings = { marks: new Map(), differences: [], notes: [] };
  for (const step of matchup.steps) {
    if (!pairing.has(step)) findings.marks.set(step, [step.optional ? "optional, left out" : "missing"]);
  }
  const stepOf = new Map([...pairing].map(([step, call]) => [call, step]));
  const dependenciesOf = groupBy(matchup.dependencies, ([, later]) => later);
  for (const [position, call] of matchup.calls.entries()) {
    const step = stepOf.get(call);
    const marks: Mark[] = step ? [] : ["extra"];
    findings.marks.set(call, marks);
    if (!step) continue;
    const notes = position < MOST_NODES ? findings.notes : [];

    const awaited = (dependenciesOf.get(step) ?? []).flatMap(([earlier]) => {
      const first = pairing.get(earlier);
      return first && first.moment >= call.moment ? [first.id] : [];
    });
    if (awaited.length > 0) {
      marks.push("out of order");
      notes.push(`In the plan, ${labelOf(call)} should come after ${trim(list(awaited), LONGEST_NAME)}.`);
    }

    const { structure, rightShare } = matchup.compare(step, call, viewOf(pairing));
    if (structure < 1 || rightShare < 1) marks.push("wrong arguments");
    if (rightShare < 1) findings.differences.push(...differencesOf(step, call, matchup, pairing));
    else if (structure < 1) notes.push(`In the plan, the arguments of ${labelOf(call)} do not fit the tool's schema.`);
  }
  return findings;
}

/** Each argument is put to the reference alone, since it accepts more than equal values: choices, defaults, wires. */
function differencesOf(step: Step, call: PlacedCall, matchup: Matchup, pairing: Pairing): ArgumentDifference[] {
  const keys = new Set([...Object.keys(step.arguments), ...Object.keys(call.arguments)]);
  return [...keys].flatMap((key) => {
    const [expected, given] = [valueAt(step.arguments, [key]), valueAt(call.arguments, [key])];
    const alone = (value: Json | undefined): { arguments: JsonObject } => ({
      arguments: value === undefined ? {} : { [key]: value },
    });
    const match = matchup.compare({ ...step, ...alone(expected) }, { ...call, ...alone(given) }, viewOf(pairing));
    if (match.rightShare === 1) return [];
    return {
      call: labelOf(call),
      key: trim(key, LONGEST_NAME),
      given: showValue(given, matchup.calls),
      expected: showValue(expected, matchup.steps),
    };
  });
}

/** The two sides may give one id to different tools, so a wire names its tool too. */
function showValue(value: Json | undefined, side: (Step | Call)[]): string | undefined {
  if (value === undefined) return undefined;
  const wire = readWire(value);
  if (!wire) return trim(JSON.stringify(value), LONGEST_VALUE);
  const source = side.find(({ id }) => id === wire.source);
  return trim(
    `${wire.path.join(".") || "output"} from ${source ? labelOf(source) : "a call that is not there"}`,
    LONGEST_VALUE,
  );
}

function labelOf({ id, name }: Step | Call): string {
  return trim(`${id} ${name}`, LONGEST_NAME);
}

function describe(node: Step | Call): Omit<CallNode, "marks" | "sources"> {
  const result = "error" in node && node.error !== undefined ? `Error: ${node.error}` : JSON.stringify(node.output);
  return {
    id: trim(node.id, LONGEST_NAME),
    name: trim(node.name, LONGEST_NAME),
    arguments: trim(JSON.stringify(node.arguments), LONGEST_VALUE),
    result: result && trim(result, LONGEST_VALUE),
  };
}
