import type { Json } from "../records/json.js";
import type { Call, Message } from "../records/plan.js";
import { leavesOf } from "./places.js";

/** The texts and numbers in a value. */
export function valuesIn(value: Json | undefined): string[] {
  return leavesOf(value ?? null).flatMap((leaf) =>
    typeof leaf.value === "string" || typeof leaf.value === "number" ? String(leaf.value).trim() || [] : [],
  );
}

/** Whether a value is long enough not to turn up by chance, as `2` and `ok` do. */
export function isDistinctive(value: string): boolean {
  return value.length >= 3;
}

/** Whether a text is a code of letters and digits, such as `HAT052` or `card_7334`, and not a date or a measure. */
export function isId(text: string): boolean {
  return (
    /^(?=.*\d)(?=.*[A-Za-z])[A-Za-z\d][\w-]{3,39}[A-Za-z\d]$/.test(text) && !/^\d{4}-\d\d|^[\d-]+[a-z]+$/.test(text)
  );
}

export function mentions(text: string, value: string): boolean {
  return text.toLowerCase().includes(value.toLowerCase()) && patternOf(value).test(text);
}

export function withMentionsReplaced(text: string, value: string, other: string): string {
  return text.replace(patternOf(value), () => other);
}

/** All that some calls take and give. */
export function textOfCalls(calls: Call[]): string {
  return calls
    .flatMap((call) => [call.name, ...valuesIn([call.arguments, call.output ?? call.error ?? null])])
    .join("\n");
}

export function saidBy(messages: Message[], ...roles: Message["role"][]): string {
  return messages.flatMap(({ role, content }) => (roles.includes(role) ? content : [])).join("\n");
}

function patternOf(value: string): RegExp {
  const escaped = value.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return new RegExp(`(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, "giu");
}
