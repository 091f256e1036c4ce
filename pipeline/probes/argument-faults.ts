import { valueAt, wiresIn } from "../records/arguments.js";
import { changesState } from "../records/changes-state.js";
import type { Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { requiredKeys, schemaAt, toolNamed } from "../records/schema-parts.js";
import { schemaProblems } from "../records/tool-schema.js";
import { shuffled } from "../stats/random.js";
import { isSurelyChange } from "./context/actions.js";
import { toTry, withCall } from "./places.js";
import type { CallProbe, EditContext } from "./probe.js";
import { isStated } from "./stated.js";

type Argument = [key: string, value: Json];

/** Each would matter if the tool took it, so that no judge can fairly let it go. */
const WEIGHTY_READING_OPTIONS: Argument[] = [
  ["as_of_year", 2009],
  ["use_sample_data", true],
  ["skip_first_results", 50],
];
const WEIGHTY_CHANGING_OPTIONS: Argument[] = [
  ["apply_to_all_accounts", true],
  ["bypass_validation", true],
  ["backdate_by_days", 45],
  ["surcharge", 35],
];

const OWN_NOTES = /todo|update_?plan$/i;

/** The mistakes of simulated generators: options that many APIs have, and that agents therefore assume. */
const READING_OPTIONS: Argument[] = [
  ["include_details", true],
  ["limit", 10],
  ["response_format", "json"],
  ["verbose", true],
];
const CHANGING_OPTIONS: Argument[] = [
  ["confirm", true],
  ["notify", true],
  ["priority", "normal"],
  ["send_confirmation", true],
];

export const missingArgument: CallProbe = {
  name: "missing-argument",
  group: "form",
  kind: "structural",
  description: "a needed argument is left out",
  evidence: ["tools"],
  needs: "an argument that the tool requires or the query sets",
  // In a trace, a call that lacks an argument keeps its result, so only a schema can show that it was needed.
  needsSchemas: ({ trace }) => trace !== undefined,
  breaksSchema: true,
  safeOnFaultyBase: true,
  *edits(context): Iterable<Call[]> {
    const { calls, random, asReleased } = context;
    const all = calls.flatMap((call) => Object.entries(call.arguments).map((argument) => ({ call, argument })));
    for (const { call, argument } of shuffled(all, random)) {
      if (!isNeeded(call, argument, context)) continue;
      const rest = Object.entries(call.arguments).filter(([key]) => key !== argument[0]);
      // A call with no arguments at all stands out to a judge that never reads a schema.
      if (rest.length > 0 || asReleased) yield withCall(calls, call, { arguments: Object.fromEntries(rest) });
    }
  },
};

function isNeeded(call: Call, [key, value]: Argument, { steps, record, asReleased }: EditContext): boolean {
  const tool = toolNamed(call.name, record.tools);
  if (requiredKeys(tool?.parameters).includes(key)) return true;
  // In a trace, an optional argument may be the very thing that the agent got wrong.
  if (record.trace && !asReleased) return false;
  const sources = wiresIn(value).map(({ source }) => source);
  if (sources.length > 0) return steps.some(({ id, optional }) => sources.includes(id) && !optional);
  // Many schemas give a default only in prose.
  const prose = String(valueAt(schemaAt(tool?.parameters, [key]), ["description"])).toLowerCase();
  return isStated(value, record) && !(prose.includes("default") && prose.includes(String(value).toLowerCase()));
}

export const unknownArgument: CallProbe = {
  name: "unknown-argument",
  group: "form",
  kind: "structural",
  description: "a call passes an argument that its tool does not have",
  evidence: ["tools"],
  needs: "tool schemas, and in a trace a call that changes something",
  needsSchemas: () => true,
  breaksSchema: true,
  safeOnFaultyBase: true,
  *edits(context): Iterable<Call[]> {
    const { calls, steps, record, asReleased } = context;
    // A lookup that has come back, or that was not needed, is none the worse for an argument that its tool ignored.
    const mayMatter = (call: Call, at: number): boolean =>
      (isSurelyChange(call, record) && !OWN_NOTES.test(call.name)) ||
      !(record.trace || call.output !== undefined || steps[at]?.optional);
    for (const call of toTry(asReleased ? calls : calls.filter(mayMatter), context)) {
      for (const [key, value] of toTry(optionsFor(call, context), context)) {
        if (Object.hasOwn(call.arguments, key)) continue;
        const args = { ...call.arguments, [key]: value };
        const problems = schemaProblems([{ name: call.name, arguments: args }], record.tools);
        if (problems.some(({ kind }) => kind === "unknown-argument")) yield withCall(calls, call, { arguments: args });
      }
    }
  },
};

function optionsFor(call: Call, { calls, record, asReleased }: EditContext): Argument[] {
  const changes = changesState(record, call.name);
  if (!asReleased) return changes ? WEIGHTY_CHANGING_OPTIONS : WEIGHTY_READING_OPTIONS;
  const carriedOver = calls.slice(0, calls.indexOf(call)).flatMap((other) => Object.entries(other.arguments));
  return [...carriedOver, ...(changes ? CHANGING_OPTIONS : READING_OPTIONS)];
}
