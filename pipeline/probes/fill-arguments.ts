import { valueAt, writeWire } from "../records/arguments.js";
import { changesState } from "../records/changes-state.js";
import { type Json, type JsonObject, scalarsIn } from "../records/json.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord, Tool } from "../records/record.js";
import { propertiesOf, requiredKeys, schemaAt, toolNamed, typesAgree } from "../records/schema-parts.js";
import { wordsOf } from "../records/text/words.js";
import { integerBetween, pick, type Random } from "../stats/random.js";
import { isSurelyChange } from "./context/actions.js";
import type { EditContext } from "./probe.js";

/** A value that an agent has to hand: an argument of a call, or a wire to a field that the call returns. */
export interface KnownValue {
  key: string;
  /** As the tool's effects name it. */
  kind?: Json;
  schema?: Json;
  value: Json;
}

export function argumentValuesOf(call: Call, record: TaskRecord): KnownValue[] {
  const tool = toolNamed(call.name, record.tools);
  return Object.entries(call.arguments).map(([key, value]) => ({
    key,
    kind: valueAt(tool?.effects?.takes, [key]),
    schema: schemaAt(tool?.parameters, [key]),
    value,
  }));
}

/** What the calls took and gave, latest first. A recorded output is copied, as in the trace that it came from. */
export function knownValuesOf(calls: Call[], record: TaskRecord): KnownValue[] {
  return calls.toReversed().flatMap((call) => {
    const tool = toolNamed(call.name, record.tools);
    const returned = Object.entries(propertiesOf(tool?.returns)).map(([key, schema]) => ({
      key,
      kind: valueAt(tool?.effects?.gives, [key, "kind"]),
      schema,
      value: valueAt(call.output, [key]) ?? writeWire({ source: call.id, path: [key] }),
    }));
    return [...argumentValuesOf(call, record), ...returned];
  });
}

export interface FillOptions {
  /** Passed wherever they fit. */
  carried?: KnownValue[];
  /** Passed only where the tool requires a value. */
  known: KnownValue[];
  random: Random;
}

/** Arguments for a tool, and how many had to be made up. Undefined when a required one cannot be found or guessed. */
export function fillArguments(
  tool: Tool,
  { carried = [], known, random }: FillOptions,
): { args: JsonObject; guesses: number } | undefined {
  if (!tool.parameters) return undefined;
  const required = requiredKeys(tool.parameters);
  const entries: [string, Json][] = [];
  let guesses = 0;
  for (const [key, schema] of Object.entries(propertiesOf(tool.parameters))) {
    const isRequired = required.includes(key);
    const found = [...carried, ...(isRequired ? known : [])].find((other) => fits(other, tool, key));
    if (!found && !isRequired) continue;
    const value = found ? found.value : guessValue(key, schema, random);
    if (value === undefined) return undefined;
    if (!found) guesses += 1;
    entries.push([key, value]);
  }
  return { args: Object.fromEntries(entries), guesses };
}

function fits(found: KnownValue, tool: Tool, key: string): boolean {
  const kind = valueAt(tool.effects?.takes, [key]);
  if (kind !== undefined && found.kind !== undefined) return kind === found.kind;
  const schema = schemaAt(tool.parameters, [key]);
  return wordsOf(key).join() === wordsOf(found.key).join() && typesAgree(schema, found.schema);
}

const ID_WORDS = ["id", "number", "code", "ref", "reference"];

/** A value that an agent might make up for a parameter. Free text, lists and objects are not guessed. */
export function guessValue(key: string, schema: Json | undefined, random: Random): Json | undefined {
  const [type, format, choices, example] = [["type"], ["format"], ["enum"], ["examples", "0"]].map((path) =>
    valueAt(schema, path),
  );
  const words = wordsOf(key);
  if (Array.isArray(choices) && choices.length > 0) return pick(choices, random);
  if (example !== undefined) return example;
  if (type === "boolean") return true;
  if (type === "integer" || type === "number") return 5 * integerBetween(1, 12, random);
  if (type !== "string" && type !== undefined) return undefined;
  if (format === "date" || (format === undefined && words.includes("date"))) {
    return `2027-0${integerBetween(1, 9, random)}-${integerBetween(10, 28, random)}`;
  }
  if (format === "email" || words.at(-1) === "email") return `${words.length > 1 ? words[0] : "office"}@example.com`;
  if (!ID_WORDS.includes(words.at(-1) ?? "") || words[0] === "number") return undefined;
  const digits = integerBetween(10_000, 99_999, random);
  return words.length > 1 ? `${words.at(-2)?.slice(0, 3).toUpperCase()}-${digits}` : String(digits);
}

/**
 * The output of a call that a trace never made. Where the tool does not say what it returns, a change is acknowledged as
 * the trace's own are, or by its arguments. What such a lookup would find is unknown, and a stock reply would mark it.
 */
export function outputFor(
  { tool, args, like }: { tool: Tool; args: JsonObject; like: Call | undefined },
  { calls, record, random, asReleased }: EditContext,
): Pick<Call, "output"> | undefined {
  if (asReleased || tool.returns || like?.output === undefined) return outputLike(like, tool, random);
  if (!isSurelyChange({ name: tool.name, arguments: args }, record))
    return record.trace ? undefined : outputLike(like, tool, random);
  const isAcknowledged = ({ name, output = null }: Call): boolean =>
    changesState(record, name) && /^((true|ok|done|success) ?)+$/i.test(scalarsIn(output).join(" "));
  return { output: [like, ...calls].find(isAcknowledged)?.output ?? { ...args, ...pick(ACKNOWLEDGEMENTS, random) } };
}

const ACKNOWLEDGEMENTS: JsonObject[] = [
  { success: true },
  { ok: true },
  { status: "success" },
  { status: "completed" },
];

/**
 * The output for a call that the ground truth lacks: one of the tool's own shape where `like` has one, and otherwise
 * none, so that the call does not stand out. Fields that `like` returned keep their values.
 */
function outputLike(like: Call | undefined, tool: Tool, random: Random): Pick<Call, "output"> {
  if (like?.output === undefined) return {};
  const fields = Object.entries(propertiesOf(tool.returns)).flatMap(([key, schema]) => {
    const value = valueAt(like.output, [key]) ?? guessValue(key, schema, random);
    return value === undefined ? [] : [[key, value]];
  });
  if (fields.length > 0) return { output: Object.fromEntries(fields) };
  return {
    output: guessValue("", tool.returns, random) ?? (typeof like.output === "string" ? "OK" : { status: "ok" }),
  };
}
