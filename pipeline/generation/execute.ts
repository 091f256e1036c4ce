import type { Execution } from "../records/execution.js";
import type { Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { failureStageOf } from "../scoring/failure-stage.js";
import { reachedItsTool } from "./agent/loop.js";
import type { Generator } from "./generator.js";
import { type StoredWorld, storedWorldOf } from "./stored-world.js";

/** The same generator, whose plans come with what they did in their worlds. */
export function executing<Given extends Generator>(generator: Given): Given {
  const generate: Generator["generate"] = async (record, slot, ask, guidance) => {
    const plan = await generator.generate(record, slot, ask, guidance);
    const world = storedWorldOf(record, slot.generator, ask);
    return plan && world ? execute(plan, record, world) : plan;
  };
  return { ...generator, generate };
}

/** The plan with its `execution`, or undefined while that is pending. Its calls stay as the generator gave them. */
export async function execute(plan: Plan, record: TaskRecord, world: StoredWorld): Promise<Plan | undefined> {
  // An error or an incomplete trace says nothing about the agent, and a loop that was cut short has nothing to verify.
  if (plan.status === "error" || plan.status === "incomplete" || isCutShort(plan)) return plan;
  const execution = await executionOf(plan, record, world);
  return execution && { ...plan, execution };
}

async function executionOf(plan: Plan, record: TaskRecord, world: StoredWorld): Promise<Execution | undefined> {
  if (plan.status !== "ok" && plan.status !== "empty") {
    return { status: "failed", stage: "no-plan", reason: plan.problem ?? `The reply was ${plan.status}.` };
  }
  const calls = plan.calls.filter(reachedItsTool);
  const verified = await world.verify({ calls, answer: answerOf(plan) });
  if (verified?.status !== "failed" || verified.stage) return verified;
  const played = await world.play(calls);
  return played?.status === "played" ? { ...verified, stage: failureStageOf(played.calls, record) } : played;
}

/** A conversation that went on to see a result owes an answer, even if it was recorded without one. */
function answerOf({ answer, messages = [] }: Plan): string | undefined {
  if (answer !== undefined || !messages.some(({ role }) => role === "tool")) return answer;
  const last = messages.findLast(({ role }) => role === "assistant");
  return last && !last.calls?.length ? last.content : "";
}

function isCutShort({ effort, answer, execution }: Plan): boolean {
  return effort !== undefined && answer === undefined && execution?.status === "broken";
}
