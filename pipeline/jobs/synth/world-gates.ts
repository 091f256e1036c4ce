import { isDeepStrictEqual } from "node:util";
import { stepsAsCalls } from "../../records/calls.js";
import type { Execution } from "../../records/execution.js";
import type { TaskRecord } from "../../records/record.js";
import { type GateCounts, tallyGates } from "../../synth/gate-counts.js";
import { correctPlansOf, type Finding, failIf, type Gate, skip } from "../../synth/gates/gate.js";
import type { Attempt, World } from "../../world/world.js";
import { oracleAnswerOf, worldOf } from "../../world/world-of.js";

interface WorldGate extends Omit<Gate, "check"> {
  check(record: TaskRecord, world: World): Promise<Finding>;
}

const WORLD_GATES: WorldGate[] = [
  { name: "oracle", description: "Run in its world, each correct plan passes.", check: checkOracle },
  { name: "do-nothing", description: "An attempt with no call and no answer fails.", check: checkDoingNothing },
  {
    name: "replay",
    description: "Run twice, the oracle gives the same outputs and the same result.",
    check: checkReplay,
  },
];

/** Runs each record's world. One record after another, so that a replay meets what the first run left in the process. */
export async function countWorldGates(records: TaskRecord[], signal?: AbortSignal): Promise<GateCounts[]> {
  const results = [];
  for (const record of records) {
    if (signal?.aborted) break;
    const world = worldOf(record);
    for (const { name, check } of WORLD_GATES) {
      results.push({ id: record.id, gate: name, ...(world ? await check(record, world) : skip("It has no world.")) });
    }
  }
  return tallyGates(WORLD_GATES, results);
}

async function checkOracle(record: TaskRecord, world: World): Promise<Finding> {
  for (const [index, steps] of correctPlansOf(record).entries()) {
    const calls = stepsAsCalls(steps);
    const execution = await world.verify({ calls, answer: oracleAnswerOf(record) });
    if (execution.status === "passed") continue;
    const played = execution.status === "failed" ? await world.play(calls) : undefined;
    const refused = played?.status === "played" ? played.calls.find(({ error }) => error !== undefined) : undefined;
    const plan = index === 0 ? "The oracle" : `Alternative ${index}`;
    return failIf(
      `${plan} ${inWords(execution)}${refused ? ` Its call of ${refused.name} failed: ${refused.error}` : ""}`,
    );
  }
  return failIf(undefined);
}

async function checkDoingNothing(record: TaskRecord, world: World): Promise<Finding> {
  const attempts = new Map<string, Attempt>([["An agent that does nothing", { calls: [], answer: "" }]]);
  // Where the oracle is an answer alone, an empty plan is the right one.
  if (record.expected.length > 0) attempts.set("An empty plan, whose answer is undefined,", { calls: [] });
  for (const [name, attempt] of attempts) {
    const execution = await world.verify(attempt);
    if (execution.status !== "failed") return failIf(`${name} ${inWords(execution)}`);
  }
  return failIf(undefined);
}

async function checkReplay(record: TaskRecord, world: World): Promise<Finding> {
  const attempt = { calls: stepsAsCalls(record.expected), answer: oracleAnswerOf(record) };
  const first = await world.play(attempt.calls);
  const second = await world.play(attempt.calls);
  if (first.status !== second.status) return failIf("It broke the world in one run, and not in the other.");
  if (first.status !== "played" || second.status !== "played") return skip("The world is broken.");
  const changed = first.calls.find((call, index) => !isDeepStrictEqual(call, second.calls[index]));
  if (changed) return failIf(`${changed.name} gave another result the second time.`);
  const [before, after] = [await world.verify(attempt), await world.verify(attempt)];
  if (!isDeepStrictEqual(before, after)) return failIf("The verifier gave another result the second time.");
  return before.status === "broken" ? skip("The world is broken.") : failIf(undefined);
}

function inWords(execution: Execution): string {
  if (execution.status === "passed") return "passes.";
  return `${execution.status === "failed" ? "fails" : "breaks the world"}. ${execution.reason}`;
}
