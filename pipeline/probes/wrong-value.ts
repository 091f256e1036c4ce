import { readWire, valueAt } from "../records/arguments.js";
import { canonicalJson, isJsonObject, type Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import { schemaAt, toolNamed } from "../records/schema-parts.js";
import { overlap, wordsOf } from "../records/text/words.js";
import { type Random, shuffled } from "../stats/random.js";
import { nearValues } from "./near-values.js";
import { type Place, placesIn, withCall, withValueAt } from "./places.js";
import type { Probe } from "./probe.js";
import { isStated } from "./stated.js";

export const wrongValue: Probe = {
  name: "wrong-value",
  kind: "value",
  description: "an argument has another value than the query gives",
  needs: "a number, date, id or choice that the query states",
  *edits({ calls, record, random }): Iterable<Call[]> {
    const places = placesIn(calls).filter(({ path, value }) => !readWire(value) && !path.includes("$join"));
    for (const place of shuffled(places, random)) {
      const { call, path, value } = place;
      if (!isStated(value, record)) continue;
      const schema = schemaAt(toolNamed(call.name, record.tools)?.parameters, path);
      for (const other of otherValues(place, { places, schema, random })) {
        const args = withValueAt(call.arguments, path, other);
        if (calls.some((made) => made.name === call.name && canonicalJson(made.arguments) === canonicalJson(args))) {
          continue;
        }
        const output = call.output === undefined ? {} : { output: withEcho(call.output, value, other) };
        yield withCall(calls, call, { arguments: args, ...output });
      }
    }
  },
};

function otherValues(
  { call, path, value }: Place,
  { places, schema, random }: { places: Place[]; schema?: Json; random: Random },
): Json[] {
  // "New York" for "New York City", or "usd" for "USD", would not be wrong.
  const isDistinct = (other: Json): boolean =>
    typeof other === typeof value && overlap(wordsOf(String(other)), wordsOf(String(value))) === 0;
  const choices = valueAt(schema, ["enum"]);
  if (Array.isArray(choices)) return shuffled(choices.filter(isDistinct), random);
  const mixedUp = places.filter((other) => other.call.name === call.name && other.path.join() === path.join());
  return [...nearValues(value, random), ...mixedUp.map((other) => other.value).filter(isDistinct)];
}

/** A tool that was given the new value would not have echoed the old one. */
function withEcho(output: Json, old: Json, value: Json): Json {
  if (Array.isArray(output)) return output.map((item) => withEcho(item, old, value));
  if (!isJsonObject(output)) return output === old && typeof old !== "boolean" ? value : output;
  return Object.fromEntries(Object.entries(output).map(([key, inner]) => [key, withEcho(inner, old, value)]));
}
