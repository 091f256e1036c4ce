import { type Given, type Goal, isGiven } from "../records/goals.js";
import type { Json } from "../records/json.js";
import type { TaskRecord } from "../records/record.js";

/** Whether a reader of any one of the record's queries is told this value. A list is stated when its items are. */
export function isStated(value: Json, record: TaskRecord): boolean {
  return statedIn(record)(value);
}

/** The same test for many values, which reads the queries once. */
export function statedIn(record: TaskRecord): (value: Json) => boolean {
  const queries = Object.values(record.queries).map(heldBy);
  return function isTold(value): boolean {
    if (value === null) return false;
    if (typeof value === "object") {
      const parts = Object.values(value);
      return parts.length > 0 && parts.every(isTold);
    }
    if (record.goals?.some((goal) => gives(goal, value))) return true;
    return typeof value !== "boolean" && queries.every((has) => has(value));
  };
}

function gives(part: Goal | Given, value: Json): boolean {
  return isGiven(part) ? part.value === value : part.using.some((inner) => gives(inner, value));
}

export function holds(query: string, value: string | number): boolean {
  return heldBy(query)(value);
}

function heldBy(query: string): (value: string | number) => boolean {
  const text = spaced(query);
  const words = new Set(text.split(" "));
  const numbers = new Set(
    query
      .replace(/(?<=\d),(?=\d{3})/g, "")
      .match(/(?<![\p{L}\d.])\d+(\.\d+)?/gu)
      ?.map(Number),
  );
  return (value): boolean => {
    if (typeof value === "number") return numbers.has(Math.abs(value));
    const own = spaced(value);
    return own.trim() !== "" && own.split(" ").every((word) => words.has(word)) && text.includes(own);
  };
}

function spaced(text: string): string {
  return ` ${text.toLowerCase()} `.replace(/[^\p{L}\p{N}]+/gu, " ");
}
