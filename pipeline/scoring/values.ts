import { readChoice, readWire, valueAt, type Wire } from "../records/arguments.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import { requiredKeys } from "../records/schema-parts.js";
import { share } from "./share.js";

/** What comparing the arguments of one call needs to know about the rest of the plan. */
export interface ValueContext {
  loose: boolean;
  /** Whether the plan's wire names the call that stands for the source of the expected wire. */
  hasSameSource(expected: Wire, given: Wire): boolean;
  /** Whether a value recorded at the end of a wire in the ground truth passes the test. */
  expectedWireGives(wire: Wire, test: (value: Json) => boolean): boolean;
  /** The same, for a wire in the plan. */
  givenWireGives(wire: Wire, test: (value: Json) => boolean): boolean;
  /** Whether the wire comes from an optional step that the plan left out. */
  isSkipped(wire: Wire): boolean;
}

/** One place in the arguments: what the ground truth holds there, what the call holds, and its JSON Schema. */
interface Slot {
  expected?: Json;
  given?: Json;
  schema?: Json;
}

/** A slot for every key on either side. */
function slotsOf(expected: JsonObject, given: JsonObject, schema: Json | undefined): Slot[] {
  return [...new Set([...Object.keys(expected), ...Object.keys(given)])].map((key) => ({
    expected: valueAt(expected, [key]),
    given: valueAt(given, [key]),
    schema: valueAt(schema, ["properties", key]),
  }));
}

function isRight(slot: Slot, context: ValueContext): boolean {
  const { expected, given, schema } = slot;
  const fallback = valueAt(schema, ["default"]);
  if (given === undefined) {
    return mayBeAbsent(expected, context) || (fallback !== undefined && matches({ ...slot, given: fallback }, context));
  }
  return matches(slot, context) || (isEqual(given, fallback, context.loose) && mayBeAbsent(expected, context));
}

/** Whether the ground truth asks for a value only because of an optional step that the plan left out. */
function comesFromSkippedStep(expected: Json | undefined, context: ValueContext): boolean {
  const wire = readWire(expected);
  if (wire) return context.isSkipped(wire);
  const choice = readChoice(expected);
  if (choice) return choice.values.some((value) => comesFromSkippedStep(value, context));
  const parts = typeof expected === "object" && expected !== null ? Object.values(expected) : [];
  return parts.length > 0 && parts.every((part) => comesFromSkippedStep(part, context));
}

function mayBeAbsent(expected: Json | undefined, context: ValueContext): boolean {
  return expected === undefined || readChoice(expected)?.optional === true || comesFromSkippedStep(expected, context);
}

function matches({ expected, given, schema }: Slot, context: ValueContext): boolean {
  const choice = readChoice(expected);
  if (choice) return choice.values.some((value) => matches({ expected: value, given, schema }, context));

  const [expectedWire, givenWire] = [readWire(expected), readWire(given)];
  if (expectedWire && givenWire) {
    return expectedWire.path.join(".") === givenWire.path.join(".") && context.hasSameSource(expectedWire, givenWire);
  }
  if (expectedWire) return context.expectedWireGives(expectedWire, (value) => isEqual(value, given, context.loose));
  if (givenWire) return context.givenWireGives(givenWire, (value) => isEqual(expected, value, context.loose));

  const [expectedParts, givenParts] = [valueAt(expected, ["$join"]), valueAt(given, ["$join"])];
  if (Array.isArray(expectedParts) && typeof given === "string") {
    return spells(expectedParts, given, context.expectedWireGives);
  }
  if (Array.isArray(givenParts) && typeof expected === "string") {
    return spells(givenParts, expected, context.givenWireGives);
  }

  if (Array.isArray(expected) && Array.isArray(given)) {
    return itemsMatch({ expected, given, schema: valueAt(schema, ["items"]) }, context);
  }
  if (isJsonObject(expected) && isJsonObject(given)) {
    return slotsOf(expected, given, schema).every((slot) => isRight(slot, context));
  }
  return isEqual(expected, given, context.loose);
}

/** Whether the parts of a `$join`, with the outputs that its wires name, make up the text. */
function spells([part, ...rest]: Json[], text: string, gives: ValueContext["expectedWireGives"]): boolean {
  if (part === undefined) return text === "";
  const leads = (value: Json): boolean => {
    const start = typeof value === "string" ? value : JSON.stringify(value);
    return text.startsWith(start) && spells(rest, text.slice(start.length), gives);
  };
  const wire = readWire(part);
  return wire ? gives(wire, leads) : leads(part);
}

/** Items match in order, but one that comes from a skipped step may be missing. */
function itemsMatch(lists: { expected: Json[]; given: Json[]; schema?: Json }, context: ValueContext): boolean {
  const { expected, given, schema } = lists;
  let reached = new Set([0]);
  for (const item of expected) {
    const next = new Set(comesFromSkippedStep(item, context) ? reached : []);
    for (const index of reached) {
      if (index < given.length && matches({ expected: item, given: given[index], schema }, context))
        next.add(index + 1);
    }
    reached = next;
  }
  return reached.has(given.length);
}

/** Equality of plain data, in which nothing is a wire or a choice. */
function isEqual(a: Json | undefined, b: Json | undefined, loose: boolean): boolean {
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => isEqual(item, b[index], loose));
  }
  if (isJsonObject(a) && isJsonObject(b)) {
    return slotsOf(a, b, undefined).every(({ expected, given }) => isEqual(expected, given, loose));
  }
  return loose && typeof a === "string" && typeof b === "string" ? loosen(a) === loosen(b) : a === b;
}

function loosen(text: string): string {
  return text
    .toLowerCase()
    .replace(/[ ,./\-_*^]/g, "")
    .replaceAll("'", '"');
}

/** How well the arguments of a call match those of a step. */
export interface Match {
  /** 0 if a needed key is missing, 0.5 if a key is unknown, else 1. */
  structure: number;
  /** The share of keys, on either side, that are right. */
  rightShare: number;
}

interface Arguments {
  expected: JsonObject;
  given: JsonObject;
  schema?: JsonObject;
}

export function compareArguments(args: Arguments, context: ValueContext): Match {
  const slots = slotsOf(args.expected, args.given, args.schema);
  const wrong = slots.filter((slot) => !isRight(slot, context));
  const lacksKey = wrong.some((slot) => slot.given === undefined) || lacksRequiredKey(args, context);
  return {
    structure: lacksKey ? 0 : hasUnknownKey(args) ? 0.5 : 1,
    rightShare: share(slots.length - wrong.length, slots.length),
  };
}

function lacksRequiredKey({ expected, given, schema }: Arguments, context: ValueContext): boolean {
  return requiredKeys(schema).some(
    (key) => !Object.hasOwn(given, key) && !comesFromSkippedStep(valueAt(expected, [key]), context),
  );
}

/** With no schema to list the keys, those of the ground truth are the only ones known. */
function hasUnknownKey({ expected, given, schema }: Arguments): boolean {
  if (schema?.additionalProperties || schema?.patternProperties) return false;
  const known = isJsonObject(schema?.properties) ? schema.properties : expected;
  return Object.keys(given).some((key) => !Object.hasOwn(known, key) && !requiredKeys(schema).includes(key));
}
