import { wiresIn } from "../records/arguments.js";
import { changesState, isReadingVerb } from "../records/changes-state.js";
import type { Effects } from "../records/goals.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord, Tool } from "../records/record.js";
import { propertiesOf, toolNamed } from "../records/schema-parts.js";
import { overlap, wordsOf } from "../records/text/words.js";
import { shuffled } from "../stats/random.js";
import { argumentValuesOf, fillArguments, knownValuesOf, outputFor } from "./fill-arguments.js";
import { isDistinctive, valuesIn } from "./mentions.js";
import { isWiredTo, MOST_TRIES, withCall } from "./places.js";
import type { CallProbe, EditContext } from "./probe.js";
import { isPassedOver } from "./requests.js";

/** Out of 3: one each for name, description and parameters. */
const LEAST_LIKENESS = 0.7;
/** Lets the seed choose among look-alikes that are about as close. */
const JITTER = 0.3;

interface Swap {
  plan: Call[];
  brokenWires: number;
  merit: number;
}

export const wrongTool: CallProbe = {
  name: "wrong-tool",
  group: "meaning",
  kind: "structural",
  description: "a look-alike is called in place of the right tool",
  evidence: ["request", "tools"],
  needs: "the schema of a tool that resembles a needed one",
  needsSchemas: () => true,
  safeOnFaultyBase: true,
  edits(context): Iterable<Call[]> {
    const { calls, steps, record, random } = context;
    const needed = calls.filter((_call, index) => !steps[index]?.optional);
    return (record.trace && needed.length > MOST_TRIES ? shuffled(needed, random).slice(0, MOST_TRIES) : needed)
      .flatMap((call) => swapsFor(call, context))
      .sort((a, b) => a.brokenWires - b.brokenWires || b.merit - a.merit)
      .map(({ plan }) => plan);
  },
};

function swapsFor(call: Call, context: EditContext): Swap[] {
  const { calls, steps, record, random, asReleased } = context;
  const right = toolNamed(call.name, record.tools);
  if (!right) return [];
  const carried = argumentValuesOf(call, record);
  const known = knownValuesOf(calls.slice(0, calls.indexOf(call)), record);
  const isUsedLater = asReleased
    ? steps.some(({ dependsOn }) => dependsOn.includes(call.id))
    : isReadLater(call, calls);
  // A look-alike that returned just what the right tool would have has done its job.
  if (isUsedLater && record.trace && !asReleased) return [];
  return record.tools.flatMap((tool) => {
    if (steps.some(({ name }) => name === tool.name)) return [];
    const closeness = likeness(right, tool);
    if (closeness < LEAST_LIKENESS) return [];
    const isWrong =
      asReleased || (right.effects && tool.effects)
        ? doesAnotherJob(right, tool, record)
        : mayBeMixedUp(right, tool, record) &&
          (doesAnotherJob(right, tool, record) || isOtherVariant(right, tool, record));
    // On an unchecked trace, the look-alike may be the tool that the agent should have called.
    if (!isWrong || (record.trace?.isUnchecked && !isPassedOver(tool, right, record))) return [];
    const filled = fillArguments(tool, { carried, known, random });
    // A call in which every value is made up is no mix-up of two tools.
    if (!filled || (filled.guesses > 0 && filled.guesses === Object.keys(filled.args).length)) return [];
    // Later calls may have copied from the recorded output, and would seem to invent their values without it.
    const output = isUsedLater ? {} : outputFor({ tool, args: filled.args, like: call }, context);
    if (!output) return [];
    const plan = withCall(calls, call, { name: tool.name, arguments: filled.args, ...output });
    return { plan, brokenWires: brokenWires(call, tool, calls), merit: closeness - filled.guesses + JITTER * random() };
  });
}

/** Whether a later call takes something from this one's recorded output, by a wire or as a copy. */
function isReadLater(call: Call, calls: Call[]): boolean {
  const given = new Set(valuesIn(call.output).filter(isDistinctive));
  for (const value of valuesIn(call.arguments)) given.delete(value);
  return calls
    .slice(calls.indexOf(call) + 1)
    .some((other) => isWiredTo(other, call) || valuesIn(other.arguments).some((value) => given.has(value)));
}

function subjectOf(text?: string): string[] {
  return wordsOf(text).filter((word) => !isReadingVerb(word));
}

/** Shared parameters alone do not make anyone take a change for a lookup. */
function mayBeMixedUp(a: Tool, b: Tool, record: TaskRecord): boolean {
  const isSameSort = changesState(record, a.name) === changesState(record, b.name);
  return isSameSort || overlap(subjectOf(a.name), subjectOf(b.name)) > 0;
}

/**
 * Whether two tools do the same to two different things, as with a spending limit and a cash limit: their descriptions
 * differ in one word, and the query has the right tool's word and not the other's.
 */
function isOtherVariant(right: Tool, other: Tool, record: TaskRecord): boolean {
  const only = (a: string[], b: string[]): string[] => a.filter((word) => !b.includes(word));
  const [ours, theirs] = [subjectOf(right.description), subjectOf(other.description)];
  const [wanted, unwanted] = [only(ours, theirs), only(theirs, ours)];
  if (wanted.length !== 1 || unwanted.length !== 1) return false;
  const foreign = [...unwanted, ...only(subjectOf(other.name), subjectOf(right.name))];
  return Object.values(record.queries)
    .map((query) => wordsOf(query))
    .every((asked) => overlap(asked, wanted) > 0 && overlap(asked, foreign) === 0);
}

function likeness(a: Tool, b: Tool): number {
  const keysOf = (tool: Tool): string[] => Object.keys(propertiesOf(tool.parameters));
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
