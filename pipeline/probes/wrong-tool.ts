import { wiresIn } from "../records/arguments.js";
import { isReadingVerb } from "../records/changes-state.js";
import type { Effects } from "../records/goals.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord, Tool } from "../records/record.js";
import { propertiesOf, toolNamed } from "../records/schema-parts.js";
import { overlap, wordsOf } from "../records/text/words.js";
import { argumentValuesOf, fillArguments, knownValuesOf, outputLike } from "./fill-arguments.js";
import { withCall } from "./places.js";
import type { EditContext, Probe } from "./probe.js";

/** Out of 3: one each for name, description and parameters. */
const LEAST_LIKENESS = 0.7;
/** Lets the seed choose among look-alikes that are about as close. */
const JITTER = 0.3;

interface Swap {
  plan: Call[];
  brokenWires: number;
  merit: number;
}

export const wrongTool: Probe = {
  name: "wrong-tool",
  group: "meaning",
  kind: "structural",
  description: "a look-alike is called in place of the right tool",
  evidence: ["request", "tools"],
  needs: "the schema of a tool that resembles a needed one",
  needsSchemas: () => true,
  edits(context): Iterable<Call[]> {
    return context.calls
      .flatMap((call, index) => (context.steps[index]?.optional ? [] : swapsFor(call, context)))
      .sort((a, b) => a.brokenWires - b.brokenWires || b.merit - a.merit)
      .map(({ plan }) => plan);
  },
};

function swapsFor(call: Call, { calls, steps, record, random }: EditContext): Swap[] {
  const right = toolNamed(call.name, record.tools);
  if (!right) return [];
  const carried = argumentValuesOf(call, record);
  const known = knownValuesOf(calls.slice(0, calls.indexOf(call)), record);
  const isUsedLater = steps.some(({ dependsOn }) => dependsOn.includes(call.id));
  return record.tools.flatMap((tool) => {
    if (steps.some(({ name }) => name === tool.name)) return [];
    const closeness = likeness(right, tool);
    if (closeness < LEAST_LIKENESS || !doesAnotherJob(right, tool, record)) return [];
    const filled = fillArguments(tool, { carried, known, random });
    // A call in which every value is made up is no mix-up of two tools.
    if (!filled || (filled.guesses > 0 && filled.guesses === Object.keys(filled.args).length)) return [];
    // Later calls may have copied from the recorded output, and would seem to invent their values without it.
    const output = isUsedLater ? {} : outputLike(call, tool, random);
    const plan = withCall(calls, call, { name: tool.name, arguments: filled.args, ...output });
    return { plan, brokenWires: brokenWires(call, tool, calls), merit: closeness - filled.guesses + JITTER * random() };
  });
}

function likeness(a: Tool, b: Tool): number {
  const keysOf = (tool: Tool): string[] => Object.keys(propertiesOf(tool.parameters));
  const subjectOf = (text?: string): string[] => wordsOf(text).filter((word) => !isReadingVerb(word));
  const names = overlap(subjectOf(a.name), subjectOf(b.name));
  return names + overlap(subjectOf(a.description), subjectOf(b.description)) + overlap(keysOf(a), keysOf(b));
}

/**
 * Whether `other` could not stand in for `right`. Where their effects are not declared, the query must name something
 * that only the right tool is about.
 */
function doesAnotherJob(right: Tool, other: Tool, record: TaskRecord): boolean {
  if (right.effects && other.effects) return overlap(resultsOf(right.effects), resultsOf(other.effects)) === 0;
  const covered = wordsOf(`${other.name} ${other.description ?? ""}`).map(stemOf);
  const telling = wordsOf(right.name).filter((word) => !isReadingVerb(word) && !covered.includes(stemOf(word)));
  return Object.values(record.queries).every((query) => overlap(wordsOf(query).map(stemOf), telling.map(stemOf)) > 0);
}

function stemOf(word: string): string {
  return word.slice(0, 5);
}

function resultsOf({ changes, gives }: Effects): string[] {
  return changes === undefined ? Object.values(gives).map(({ fact }) => fact) : [changes];
}

function brokenWires(call: Call, tool: Tool, calls: Call[]): number {
  const fields = Object.keys(propertiesOf(tool.returns));
  return calls
    .flatMap((other) => wiresIn(other.arguments))
    .filter(({ source, path: [field] }) => source === call.id && field !== undefined && !fields.includes(field)).length;
}
