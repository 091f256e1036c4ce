import type { Ending, Reply } from "../../records/reply.js";
import { notAReply } from "./failures.js";
import { textOf } from "./fields.js";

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
