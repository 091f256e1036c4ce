import { isJsonObject, type JsonObject } from "../../records/json.js";
import type { Ending, Reply, Usage } from "../../records/reply.js";
import { CallError } from "../endpoint.js";

// Readers of what a server sent. It may leave out any field, or send null or another type in its place.

export function objectOf(value: unknown): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function objectsOf(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isJsonObject) : [];
}

/** Undefined for empty text too. */
export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function joinTexts(parts: JsonObject[], field = "text"): string {
  return parts.map((part) => textOf(part[field]) ?? "").join("");
}

export function countOf(value: unknown): number | undefined {
  return typeof value === "number" && value >= 0 ? value : undefined;
}

/** For a provider whose count of input tokens leaves out those read from its cache or written to it. */
export function inputUsage(uncached?: number, cacheRead?: number, cacheWrite?: number): Usage {
  const input = uncached === undefined ? undefined : uncached + (cacheRead ?? 0) + (cacheWrite ?? 0);
  return { input, cacheRead, cacheWrite };
}

export type FinishReasons = Record<Exclude<Ending, "too-long" | "error">, string[]>;

const NO_REASON = "the reply has no finish reason";

/** A reason that we do not know is an error, so that half a reply never passes for a whole one. */
export function endingOf(reason: unknown, known: FinishReasons): Pick<Reply, "ending" | "detail"> {
  const detail = textOf(reason);
  if (!detail || detail === "FINISH_REASON_UNSPECIFIED") return { ending: "complete", detail: NO_REASON };
  const ending = (["complete", "truncated", "refused"] as const).find((name) => known[name].includes(detail));
  return { ending: ending ?? "error", detail };
}

/** Some servers and gateways give no finish reason. Their reply is whole unless it used up its output tokens. */
export function withCheckedEnding(reply: Reply, outputCap: number): Reply {
  if (reply.detail !== NO_REASON) return reply;
  if ((reply.usage?.output ?? 0) >= outputCap) return { ...reply, ending: "truncated" };
  if (!reply.text.trim() && !reply.calls) throw notAReply("finish reason");
  return reply;
}

/** For a 200 whose JSON lacks what every reply of its protocol has. */
export function notAReply(missing: string): CallError {
  return new CallError(`the server's answer has no "${missing}", so it is not a model's reply. Check the base URL.`, {
    action: "retry",
    status: 200,
  });
}
