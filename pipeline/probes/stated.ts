import { type Given, type Goal, isGiven } from "../records/goals.js";
import type { Json } from "../records/json.js";
import type { TaskRecord } from "../records/record.js";

/** Whether a reader of any one of the record's queries is told this value. A list is stated when its items are. */
export function isStated(value: Json, record: TaskRecord): boolean {
  if (value === null) return false;
  if (typeof value === "object") {
    const parts = Object.values(value);
    return parts.length > 0 && parts.every((part) => isStated(part, record));
  }
  if (record.goals?.some((goal) => gives(goal, value))) return true;
  return typeof value !== "boolean" && Object.values(record.queries).every((query) => holds(query, value));
}

function gives(part: Goal | Given, value: Json): boolean {
  return isGiven(part) ? part.value === value : part.using.some((inner) => gives(inner, value));
}

export function holds(query: string, value: string | number): boolean {
  if (typeof value === "string") return spaced(value).trim() !== "" && spaced(query).includes(spaced(value));
  const numbers = query.replace(/(?<=\d),(?=\d{3})/g, "").match(/(?<![\p{L}\d.])\d+(\.\d+)?/gu) ?? [];
  return numbers.map(Number).includes(Math.abs(value));
}

function spaced(text: string): string {
  return ` ${text.toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}
