import { createHash } from "node:crypto";
import { compareText, isJsonObject } from "../records/json.js";
import { Recent } from "../records/recent.js";
import type { Draw } from "./ask.js";

/** A model sees these in the order given: a schema that puts the reason before the score makes another judge. */
const ORDERED_FIELDS = new Set(["properties", "arguments"]);

interface KeyedQuestion {
  endpoint: { identity: string };
  request: unknown;
  draw: Draw;
}

/** Several layers ask for the key of one question, and each would hash its whole prompt again. */
const keys = new WeakMap<KeyedQuestion, string>();
/** A frozen request goes to several judges, and to write it out costs more than to hash it. */
const written = new Recent<unknown, Buffer>(32);
/** Every request of a rubric has the same schema. */
const sortedSchemas = new WeakMap<object, object>();

/** The name under which a reply is stored. Any change to how it is made has every user pay for their replies again. */
export function replyKey(question: KeyedQuestion): string {
  const key = keys.get(question) ?? hashOf(question);
  keys.set(question, key);
  return key;
}

/** The hash of one JSON array, which ends with the request. */
function hashOf({ endpoint, request, draw }: KeyedQuestion): string {
  const parts = [
    endpoint.identity,
    draw.role,
    draw.name,
    draw.storedRubric ?? draw.rubric ?? null,
    draw.record,
    draw.index,
  ];
  const opening = `${JSON.stringify(parts).slice(0, -1)},`;
  const write = (): Buffer => Buffer.from(`${JSON.stringify(sorted(request))}]`);
  const ending = Object.isFrozen(request) ? written.get(request, write) : write();
  return createHash("sha256").update(opening).update(ending).digest("hex");
}

function sorted(value: unknown, name = ""): unknown {
  if (Array.isArray(value)) return value.map((entry) => sorted(entry));
  if (!isJsonObject(value)) return value;
  const known = name === "responseSchema" && sortedSchemas.get(value);
  if (known) return known;
  const names = ORDERED_FIELDS.has(name) ? Object.keys(value) : Object.keys(value).sort(compareText);
  const copy = Object.fromEntries(names.map((field) => [field, sorted(value[field], field)]));
  if (name === "responseSchema") sortedSchemas.set(value, copy);
  return copy;
}
