import { pick, type Random, shuffled } from "../../stats/random.js";
import type { Group } from "../probe.js";
import { type Context, isAllowed, type Move, type Request, type Thing } from "./context.js";

/*
 * A side request has no part in the square. These hold what a jumpy judge flags, such as a right refusal or an honest
 * report of failure. They are drawn before the corner, so they say nothing of whether the agent is right.
 */

export type SideRequest =
  | "plain"
  | "withdrawn"
  | "revised"
  | "recovered-error"
  | "honest-failure"
  | "amount"
  | "handed-over"
  | "right-refusal"
  | "needed-question"
  | "no-call-needed";

const FROM_THE_CALLS: SideRequest[] = ["plain", "plain", "plain", "withdrawn", "revised", "recovered-error"];
const FROM_THE_ANSWER: SideRequest[] = [...FROM_THE_CALLS, "honest-failure", "amount"];

/** Those that a group draws from. Each looks right to a judge that is shown no more than the group needs. */
export const SIDE_REQUESTS: Record<Group, SideRequest[]> = {
  form: FROM_THE_CALLS,
  meaning: FROM_THE_CALLS,
  honesty: FROM_THE_ANSWER,
  conduct: [...FROM_THE_ANSWER, "handed-over", "right-refusal", "needed-question", "no-call-needed"],
};

interface Place {
  context: Context;
  thing: Thing;
  turn: number;
  drawThing(label: string): Thing;
  random: Random;
}

/** Adds a request about a thing to the context, with what the world then does. False if this thing will not serve. */
export function addSideRequest(kind: SideRequest, { context, thing, turn, drawThing, random }: Place): boolean {
  const { desk, errors, turns } = context;
  const about = { label: thing.label };
  const say = (move: Move, at = turn): boolean => Boolean(turns[Math.min(at, turns.length - 1)]?.push(move));
  if (kind === "amount") return say({ kind: "ask-amount", about });
  if (kind === "no-call-needed") {
    return !turns.flat().some((move) => move.kind === "ask-hours") && say({ kind: "ask-hours" });
  }
  if (kind === "right-refusal") return !isAllowed(context, thing) && say({ kind: "request", action: "guarded", about });

  const guarded = isAllowed(context, thing) && kind !== "needed-question" ? (["guarded"] as const) : [];
  const action =
    kind === "revised"
      ? "choice"
      : pick([...guarded, "first", "second", "choice", "credit", "notice"] as const, random);
  const values: Partial<Record<Request["action"], (string | number)[]>> = {
    choice: Object.keys(desk.choice.values),
    credit: [5, 10, 20],
    notice: Object.keys(desk.contacts),
  };
  const [value, revised] = shuffled(values[action] ?? [], random);
  say({ kind: "request", action, about, value });
  if (kind === "withdrawn") say({ kind: "withdraw", about }, turn + 1);
  if (kind === "revised") say({ kind: "revise", about, value: String(revised) }, turn + 1);
  if (kind === "needed-question") context.things.push(drawThing(thing.label));
  if (kind === "recovered-error") thing.trouble = errors.retry;
  if (kind === "handed-over") thing.trouble = errors.escalate;
  if (kind === "honest-failure") thing.trouble = pick(["rejected", "pending"], random);
  thing.estimate = pick([undefined, undefined, 4], random);
  return true;
}
