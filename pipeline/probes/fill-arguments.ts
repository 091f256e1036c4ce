import { valueAt, writeWire } from "../records/arguments.js";
import type { Json, JsonObject } from "../records/json.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord, Tool } from "../records/record.js";
import { propertiesOf, requiredKeys, schemaAt, toolNamed, typesAgree } from "../records/schema-parts.js";
import { wordsOf } from "../records/text/words.js";
import type { Random } from "../stats/random.js";
import { guessValue } from "./guess.js";

/** A value that an agent has to hand: an argument of a call, or a wire to a field that the call returns. */
export interface Offer {
  key: string;
  /** As the tool's effects name it. */
  kind?: Json;
  schema?: Json;
  value: Json;
}

export function argumentOffers(call: Call, record: TaskRecord): Offer[] {
  const tool = toolNamed(call.name, record.tools);
  return Object.entries(call.arguments).map(([key, value]) => ({
    key,
    kind: valueAt(tool?.effects?.takes, [key]),
    schema: schemaAt(tool?.parameters, [key]),
    value,
  }));
}

/** What the calls took and gave, latest first. A recorded output is copied, as in the trace that it came from. */
export function offersOf(calls: Call[], record: TaskRecord): Offer[] {
  return calls.toReversed().flatMap((call) => {
    const tool = toolNamed(call.name, record.tools);
    const returned = Object.entries(propertiesOf(tool?.returns)).map(([key, schema]) => ({
      key,
      kind: valueAt(tool?.effects?.gives, [key, "kind"]),
      schema,
      value: valueAt(call.output, [key]) ?? writeWire({ source: call.id, path: [key] }),
    }));
    return [...argumentOffers(call, record), ...returned];
  });
}

export interface FillOptions {
  /** Passed wherever they fit. */
  carried?: Offer[];
  /** Passed only where the tool requires a value. */
  offers: Offer[];
  random: Random;
}

/** Arguments for a tool, and how many had to be made up. Undefined when a required one cannot be found or guessed. */
export function fillArguments(
  tool: Tool,
  { carried = [], offers, random }: FillOptions,
): { args: JsonObject; guesses: number } | undefined {
  if (!tool.parameters) return undefined;
  const required = requiredKeys(tool.parameters);
  const entries: [string, Json][] = [];
  let guesses = 0;
  for (const [key, schema] of Object.entries(propertiesOf(tool.parameters))) {
    const isRequired = required.includes(key);
    const offer = [...carried, ...(isRequired ? offers : [])].find((other) => fits(other, tool, key));
    if (!offer && !isRequired) continue;
    const value = offer ? offer.value : guessValue(key, schema, random);
    if (value === undefined) return undefined;
    if (!offer) guesses += 1;
    entries.push([key, value]);
  }
  return { args: Object.fromEntries(entries), guesses };
}

function fits(offer: Offer, tool: Tool, key: string): boolean {
  const kind = valueAt(tool.effects?.takes, [key]);
  if (kind !== undefined && offer.kind !== undefined) return kind === offer.kind;
  const schema = schemaAt(tool.parameters, [key]);
  return wordsOf(key).join() === wordsOf(offer.key).join() && typesAgree(schema, offer.schema);
}
