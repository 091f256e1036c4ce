import { stepsAsCalls } from "../../records/calls.js";
import { canonicalJson } from "../../records/json.js";
import type { Call } from "../../records/plan.js";
import type { Reply } from "../../records/reply.js";
import { resolveWires } from "../../world/resolve-wires.js";
import { oracleAnswerOf } from "../../world/world-of.js";
import type { Generator } from "../generator.js";
import { type Episode, type Policy, runLoop, worldFor } from "./loop.js";

const UNINFORMED_ANSWER = "Done.";

/** Acts out the plans of a simulated generator, a call at each turn, with values copied from what it was shown. */
export function simulatedAgent(planner: Generator, maxSteps: number): Generator {
  const generate: Generator["generate"] = async (record, slot, ask, guidance) => {
    const plan = await planner.generate(record, slot, ask, guidance);
    if (plan?.status !== "ok") return plan;
    const episode = { record, slot, ask, maxSteps };
    const acted = await runLoop(following(plan.calls, episode), episode);
    return acted && { ...plan, ...acted };
  };
  return { ...planner, generate };
}

function following(script: Call[], episode: Episode): Policy {
  return async (turns) => {
    // The loop numbers calls by position, and the script's wires use its own ids.
    const made = turns.flatMap(({ calls }) => calls).map((call, index) => ({ ...call, id: script[index]?.id ?? "" }));
    const next = script[made.length];
    if (!next) return answerAfter(made, episode);
    const resolved = resolveWires(next.arguments, made);
    const call = { name: next.name, arguments: "error" in resolved ? next.arguments : resolved.arguments };
    return { ending: "complete", text: "", calls: [call] };
  };
}

/** The agent gives the correct answer only if its calls returned every result that the ground truth's calls return. */
async function answerAfter(made: Call[], episode: Episode): Promise<Reply | undefined> {
  const { record } = episode;
  const oracle = await worldFor(episode).play(stepsAsCalls(record.expected));
  if (!oracle) return undefined;
  const seen = new Set(made.map(resultOf));
  const knows = oracle.status === "played" && oracle.calls.every((call) => seen.has(resultOf(call)));
  return { ending: "complete", text: (knows && oracleAnswerOf(record)) || UNINFORMED_ANSWER };
}

function resultOf({ name, output }: Call): string {
  return canonicalJson([name, output]);
}
