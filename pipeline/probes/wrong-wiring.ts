import { readWire, valueAt, type Wire, wiresIn, writeWire } from "../records/arguments.js";
import { canonicalJson, isJsonObject, type Json } from "../records/json.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { propertiesOf, schemaAt, toolNamed, typesAgree } from "../records/schema-parts.js";
import { wordsOf } from "../records/text/words.js";
import { shuffled } from "../stats/random.js";
import { keyOf, type Place, placesIn, withCall, withValueAt } from "./places.js";
import type { CallProbe, EditContext } from "./probe.js";

/** A part of what a call returns. */
interface Field {
  call: Call;
  path: string[];
}

export const wrongWiring: CallProbe = {
  name: "wrong-wiring",
  group: "meaning",
  kind: "value",
  description: "an argument takes the wrong output of an earlier call",
  evidence: ["request"],
  needs: "an argument taken from an output, and another output to mistake for it",
  *edits(context): Iterable<Call[]> {
    const { calls, random } = context;
    const rewirings = placesIn(calls).flatMap((place) => rewiringsOf(place, context));
    for (const { place, wire } of shuffled(rewirings, random).sort((a, b) => b.merit - a.merit)) {
      yield withCall(calls, place.call, { arguments: withValueAt(place.call.arguments, place.path, writeWire(wire)) });
    }
  },
};

function rewiringsOf(place: Place, { calls, record }: EditContext): { place: Place; wire: Wire; merit: number }[] {
  const wire = readWire(place.value);
  const source = calls.find(({ id }) => id === wire?.source);
  if (!wire || !source) return [];
  const right = { call: source, path: wire.path };
  const names = [keyOf(wire.path), keyOf(place.path)];
  return calls
    .slice(0, calls.indexOf(place.call))
    .flatMap((call) => fieldsOf(call, call.name === source.name ? wire.path.slice(0, -1) : [], { calls, record }))
    .filter((field) => isAnotherThing(field, right, { names, record }))
    .map((field) => {
      const isSameType = typesAgree(schemaOf(field, record), schemaOf(right, record));
      const isSameSort = wordsOf(keyOf(field.path)).at(-1) === wordsOf(keyOf(right.path)).at(-1);
      const merit = 2 * Number(isSameType) + Number(isSameSort);
      return { place, wire: { source: field.call.id, path: field.path }, merit };
    });
}

/** The fields under a path that are known to exist: from the schema, the recorded output, or the plan's other wires. */
function fieldsOf(call: Call, under: string[], { calls, record }: Pick<EditContext, "calls" | "record">): Field[] {
  const recorded = valueAt(call.output, under);
  const keys = Object.keys(isJsonObject(recorded) ? recorded : propertiesOf(schemaOf({ call, path: under }, record)));
  const wired = calls.flatMap((other) => wiresIn(other.arguments)).filter(({ source }) => source === call.id);
  const paths = keys.filter((key) => !/[.[]/.test(key)).map((key) => [...under, key]);
  return [...paths, ...wired.map(({ path }) => path)].map((path) => ({ call, path }));
}

function schemaOf({ call, path }: Field, record: TaskRecord): Json | undefined {
  return schemaAt(toolNamed(call.name, record.tools)?.returns, path);
}

/**
 * Whether a field surely holds something else than the right one. Two fields can hold one value, as when a tool echoes
 * its input, and a wire to either is then right.
 */
function isAnotherThing(
  field: Field,
  right: Field,
  { names, record }: { names: string[]; record: TaskRecord },
): boolean {
  const [value, rightValue] = [field, right].map(({ call, path }) => valueAt(call.output, path));
  if (value !== undefined && canonicalJson(value) === canonicalJson(rightValue)) return false;
  if (field.call.name === right.call.name && field.path.join() === right.path.join()) {
    return canonicalJson(field.call.arguments) !== canonicalJson(right.call.arguments);
  }
  const [fact, rightFact] = [field, right].map(({ call, path }) =>
    valueAt(toolNamed(call.name, record.tools)?.effects?.gives, [...path, "fact"]),
  );
  if (fact !== undefined && rightFact !== undefined) return fact !== rightFact;
  const words = wordsOf(keyOf(field.path));
  const isWithin = (a: string[], b: string[]): boolean => a.every((word) => b.includes(word));
  return names.map((name) => wordsOf(name)).every((name) => !isWithin(name, words) && !isWithin(words, name));
}
