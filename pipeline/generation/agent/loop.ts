import { withoutResult } from "../../records/calls.js";
import type { Effort } from "../../records/execution.js";
import type { Call, Message, Plan } from "../../records/plan.js";
import type { Reply } from "../../records/reply.js";
import { failureOf } from "../reply-failure.js";
import type { StoredWorld } from "../stored-world.js";
import { reachedItsTool, readCalls } from "./read-calls.js";

export const DEFAULT_MAX_STEPS = 20;

/** One reply of the agent, and what came of its calls. */
export interface Turn {
  reply: Reply & { latencyMs?: number };
  calls: Call[];
}

/** What an agent does next, or undefined while its reply is pending. */
export type Policy = (turns: Turn[]) => Promise<Turn["reply"] | undefined>;

interface LoopOptions {
  query: string;
  world: StoredWorld;
  /** The most replies that the agent may give. */
  maxSteps: number;
}

type Ending = Pick<Plan, "status" | "problem" | "answer" | "execution">;
type Trajectory = Ending & Pick<Plan, "calls" | "messages" | "effort">;

/**
 * Lets an agent call tools until it answers without a call, or has used its steps. Nothing is kept between runs but the
 * replies, so a loop that was stopped is resumed by going through it again.
 */
export async function runLoop(
  policy: Policy,
  { query, world, maxSteps }: LoopOptions,
): Promise<Trajectory | undefined> {
  const turns: Turn[] = [];
  const end = (ending: Ending, hitStepLimit = false): Trajectory => ({
    ...ending,
    calls: turns.flatMap(({ calls }) => calls),
    messages: [{ role: "user", content: query }, ...turns.flatMap(messagesOf)],
    effort: effortOf(turns, hitStepLimit),
  });

  while (turns.length < maxSteps) {
    const reply = await policy(turns);
    if (!reply) return undefined;
    const earlier = turns.flatMap(({ calls }) => calls);
    const turn: Turn = { reply, calls: [] };
    turns.push(turn);
    const failure = failureOf(reply);
    if (failure) return end(failure);
    if (!reply.calls?.length) return end({ status: "ok", answer: reply.text });

    const calls = readCalls(reply.calls, { turn: turns.length - 1, before: earlier.length });
    const played = await world.play([...earlier, ...calls].filter(reachedItsTool));
    if (!played) return undefined;
    turn.calls = calls;
    if (played.status === "broken") return end({ status: "ok", execution: played });
    turn.calls = calls.map((call) => ({ ...played.calls.find(({ id }) => id === call.id), ...call }));
  }
  return end({ status: "ok", answer: "" }, true);
}

/** The agent's message, and a tool message for each of its calls. */
export function messagesOf({ reply, calls }: Turn): Message[] {
  return [
    { role: "assistant", content: reply.text, ...(calls.length > 0 && { calls: calls.map(withoutResult) }) },
    ...calls.map(
      ({ id, output = null, error }): Message => ({
        role: "tool",
        content: JSON.stringify(error === undefined ? output : { error }),
        callId: id,
      }),
    ),
  ];
}

function effortOf(turns: Turn[], hitStepLimit: boolean): Effort {
  const total = (count: (reply: Turn["reply"]) => number | undefined): number | undefined => {
    const counts = turns.flatMap(({ reply }) => count(reply) ?? []);
    return counts.length === turns.length ? counts.reduce((sum, part) => sum + part, 0) : undefined;
  };
  return {
    turns: turns.length,
    hitStepLimit,
    inputTokens: total(({ usage }) => usage?.input),
    outputTokens: total(({ usage }) => usage?.output),
    latencyMs: total(({ latencyMs }) => latencyMs),
  };
}
