import { valueAt } from "../records/arguments.js";
import { isJsonObject, type JsonObject } from "../records/json.js";
import { requiredKeys } from "../records/schema-parts.js";
import { share } from "./share.js";
import { hangsOnSkippedStep, isRight, slotsOf, type ValueContext } from "./values.js";

/** How well the arguments of a call match those of a step. */
export interface Match {
  /** 0 if a needed key is missing, 0.5 if a key is unknown, else 1. */
  structure: number;
  /** The share of keys, on either side, that are right. */
  rightShare: number;
}

export interface Arguments {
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
    (key) => !Object.hasOwn(given, key) && !hangsOnSkippedStep(valueAt(expected, [key]), context),
  );
}

/** With no schema to list the keys, those of the ground truth are the only ones known. */
function hasUnknownKey({ expected, given, schema }: Arguments): boolean {
  if (schema?.additionalProperties || schema?.patternProperties) return false;
  const known = isJsonObject(schema?.properties) ? schema.properties : expected;
  return Object.keys(given).some((key) => !Object.hasOwn(known, key) && !requiredKeys(schema).includes(key));
}
