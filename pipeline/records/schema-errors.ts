import type { ErrorObject } from "ajv";
import { valueAt } from "./arguments.js";
import { isJsonObject, type Json } from "./json.js";
import { suggest } from "./suggest.js";

interface SchemaFault {
  path: (string | number)[];
  problem: string;
  fix: string;
}

const WRAPPERS = new Set(["anyOf", "oneOf", "if", "propertyNames"]);
const LONGEST_QUOTE = 60;

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object of keys and values",
  null: "null",
};

const LIMIT_WORDS: Record<string, string> = { ">=": "at least", "<=": "at most", ">": "above", "<": "below" };

/** Boils the errors of Ajv (`allErrors`, `verbose`) down to the one that is most use, in plain words. */
export function explainSchemaErrors(errors: ErrorObject[], value: unknown): SchemaFault {
  const useful = withoutOtherBranches(errors);
  // A misspelt key also makes the right one look missing, so it goes first.
  const error = useful.find(({ keyword }) => keyword === "additionalProperties") ?? useful[0] ?? errors[0];
  if (!error) throw new RangeError("There is no error to explain");
  const alike = useful.filter((other) => other.keyword === error.keyword && other.instancePath === error.instancePath);
  const path = pathOf(error.instancePath, value);
  const key = error.params.additionalProperty ?? error.propertyName;
  const isChoice = errors.some((other) => isUnion(other) && other.instancePath === error.instancePath);
  return { path: key === undefined ? path : [...path, key], ...describe(error, isChoice ? alike : [error]) };
}

function typeWords(types: string[]): string {
  return [...new Set(types)].map((type) => TYPE_WORDS[type] ?? type).join(" or ");
}

export function quote(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? "nothing");
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}

/** A JSON pointer as keys and list positions. */
export function pathOf(pointer: string, value: unknown): (string | number)[] {
  const keys = pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.map((key, depth) => (Array.isArray(valueAt(value as Json, keys.slice(0, depth))) ? Number(key) : key));
}

function isUnion({ keyword }: ErrorObject): boolean {
  return keyword === "anyOf" || keyword === "oneOf";
}

/** Every branch of a failed union complains. Keep what the branch that the user most likely meant has to say. */
function withoutOtherBranches(errors: ErrorObject[]): ErrorObject[] {
  let kept = errors.filter((error) => !WRAPPERS.has(error.keyword) || error.params.passingSchemas);
  for (const { instancePath } of errors.filter(isUnion)) {
    const inside = kept.filter((error) => `${error.instancePath}/`.startsWith(`${instancePath}/`));
    const isWrongShape = (error: ErrorObject): boolean =>
      error.instancePath === instancePath && error.keyword === "type";
    const noise = inside.every(isWrongShape) ? [] : [...inside.filter(isWrongShape), ...furtherBranches(inside)];
    kept = kept.filter((error) => !noise.includes(error));
  }
  return kept;
}

/** Where a union's branches are objects, the errors of those that know fewer of the given keys than the best one. */
function furtherBranches(errors: ErrorObject[]): ErrorObject[] {
  const shallowest = Math.min(...errors.map(({ instancePath }) => instancePath.length));
  const atUnion = errors.filter(({ instancePath }) => instancePath.length === shallowest);
  const ofObjects = atUnion.filter(({ parentSchema, data }) => parentSchema?.properties && isJsonObject(data));
  const knownKeys = ({ parentSchema, data }: ErrorObject): number =>
    Object.keys(data as object).filter((key) => Object.hasOwn(parentSchema?.properties, key)).length;
  const best = Math.max(...ofObjects.map(knownKeys), atUnion.length < errors.length ? 1 : 0);
  return ofObjects.filter((error) => knownKeys(error) < best);
}

function describe(error: ErrorObject, alike: ErrorObject[]): Omit<SchemaFault, "path"> {
  const { keyword, params, parentSchema, data } = error;
  const given = quote(data);
  const hint = typeof parentSchema?.description === "string" ? parentSchema.description : undefined;
  switch (keyword) {
    case "additionalProperties":
      return {
        problem: `unknown key "${params.additionalProperty}"`,
        fix: suggest(params.additionalProperty, Object.keys(parentSchema?.properties ?? {})),
      };
    case "required":
      return describeMissing(alike);
    case "dependencies":
      return { problem: `"${params.property}" needs "${params.missingProperty}" beside it`, fix: "Add it." };
    case "enum":
    case "const": {
      const allowed = alike.flatMap((other) => other.params.allowedValues ?? [other.params.allowedValue]);
      return { problem: `${given} is not allowed here`, fix: suggest(String(data), allowed.map(String)) };
    }
    case "type": {
      const types = alike.flatMap((other) => other.params.type);
      return { problem: `expected ${typeWords(types)}, but found ${given}`, fix: typeFix(types, data) };
    }
    case "minimum":
    case "maximum":
    case "exclusiveMinimum":
    case "exclusiveMaximum":
      return { problem: `${given} is out of range`, fix: `Make it ${LIMIT_WORDS[params.comparison]} ${params.limit}.` };
    case "minItems":
    case "minLength":
    case "minProperties":
      return params.limit === 1
        ? { problem: "it is empty", fix: "Fill it in." }
        : { problem: `${given} is too short`, fix: `Give at least ${params.limit}.` };
    case "uniqueItems":
      return { problem: `${quote((data as unknown[])[params.i])} is listed twice`, fix: "List it once." };
    case "oneOf":
    case "not":
      return { problem: `${given} joins settings that exclude each other`, fix: hint ?? "Keep one of them." };
    case "pattern":
      return { problem: `${given} is not in the right form`, fix: hint ?? `Make it match ${params.pattern}.` };
    default:
      return { problem: `${given} ${error.message ?? "is not allowed here"}`, fix: hint ?? "Change it." };
  }
}

/** Keys that one schema asks for are all needed; those that the branches of a union ask for are alternatives. */
function describeMissing(errors: ErrorObject[]): Omit<SchemaFault, "path"> {
  const ofBranches = errors.filter(({ schemaPath }) => /\/(any|one)Of\/\d+\/required$/.test(schemaPath));
  const named = ofBranches[0] === errors[0] ? ofBranches : errors.slice(0, 1);
  const keys = [...new Set(named.map(({ params }) => `"${params.missingProperty}"`))];
  return { problem: `the key ${keys.join(" or ")} is missing`, fix: keys.length > 1 ? "Add one of them." : "Add it." };
}

function typeFix(types: string[], given: unknown): string {
  if (given === null || given === undefined) return "Give it a value, or leave it out.";
  if (types.includes("string") && typeof given !== "object") return "Put it in quotes.";
  if (types.includes("array")) return "Put it in square brackets.";
  const isQuoted = typeof given === "string" && /^(-?[\d.]+|true|false)$/.test(given);
  return isQuoted ? "Remove the quotes." : "Change it.";
}
