import type { BrokenWorld, Execution } from "../../records/execution.js";
import type { Json, JsonObject } from "../../records/json.js";
import type { Call } from "../../records/plan.js";
import { asSentence, excerpt, hideSecrets } from "../../records/programs/program-output.js";
import { PROGRAM, type TaskRecord, type Tool, type WorldProgram } from "../../records/record.js";
import { toolNamed } from "../../records/schema-parts.js";
import { resolveWires } from "../resolve-wires.js";
import type { Attempt, Played, World } from "../world.js";
import { type Send, withProcess } from "./process-pool.js";
import { withRelativePaths } from "./relative-paths.js";
import { callProblem, misfitOf } from "./tool-checks.js";
import { readVerifierReply } from "./verifier-reply.js";

const LONGEST_REASON = 1000;

interface Runner {
  program: WorldProgram;
  tools: Tool[];
  send: Send;
}

interface Performance extends Played {
  /** The calls with their wires resolved. */
  made: Call[];
  state: string;
}

type CallResult = { output: Json; state?: string } | { error: string } | BrokenWorld;

/** The user's own world. */
export function folderWorld({ id, world, tools }: TaskRecord): World {
  async function inProcess<Result>(job: (runner: Runner) => Promise<Result>): Promise<Result> {
    const program = world?.[PROGRAM];
    if (!program) throw new Error(`${id} came out of a store, so its world can only be replayed`);
    return withProcess(program, (send) => job({ program, tools, send }));
  }
  return {
    async play(calls): Promise<Played | BrokenWorld> {
      const result = await inProcess((runner) => perform(calls, runner));
      return result.status === "broken" ? result : { status: "played", calls: result.calls };
    },
    verify: (attempt) => inProcess((runner) => verify(attempt, runner)),
  };
}

async function perform(given: Call[], runner: Runner): Promise<Performance | BrokenWorld> {
  const calls: Call[] = [];
  const made: Call[] = [];
  let { state } = runner.program;
  for (const { output: _output, error: _error, ...call } of given) {
    const resolved = resolveWires(call.arguments, calls);
    const result = "error" in resolved ? resolved : await callTool({ name: call.name, ...resolved, state }, runner);
    if ("status" in result) return result;
    const ending = "error" in result ? result : { output: result.output };
    if ("output" in result) state = result.state ?? state;
    calls.push({ ...call, ...ending });
    made.push({ ...call, ...resolved, ...ending });
  }
  return { status: "played", calls, made, state };
}

async function callTool(
  call: { name: string; arguments: JsonObject; state: string },
  { program, tools, send }: Runner,
): Promise<CallResult> {
  const { name } = call;
  const error = callProblem(name, call.arguments, tools);
  if (error) return { error };
  const reply = await send({ ...call, module: program.toolsModule, timeoutSeconds: program.timeoutSeconds });
  if ("failure" in reply) return broken(`The tool ${name} ${withRelativePaths(reply.failure, program.toolsModule)}`);
  if ("refusal" in reply) return { error: reply.refusal };
  const misfit = misfitOf(reply.value, toolNamed(name, tools)?.returns);
  if (misfit) return broken(`The tool ${name} returned what does not fit its "returns": ${misfit}`);
  return { output: reply.value, state: reply.state };
}

async function verify({ calls, answer }: Attempt, runner: Runner): Promise<Execution> {
  const result = await perform(calls, runner);
  if (result.status === "broken") return result;
  const { verifierModule: module, state: initialState, goal, timeoutSeconds } = runner.program;
  const attempt = { state: result.state, initialState, calls: result.made, answer, goal };
  const reply = await runner.send({ ...attempt, module, timeoutSeconds });
  if ("failure" in reply) return broken(`The verifier ${withRelativePaths(reply.failure, module)}`);
  const execution = readVerifierReply("value" in reply ? reply.value : null);
  return execution.status === "passed" ? execution : { ...execution, reason: fitToStore(execution.reason) };
}

function broken(reason: string): BrokenWorld {
  return { status: "broken", reason: asSentence(fitToStore(reason)) };
}

function fitToStore(reason: string): string {
  return excerpt(hideSecrets(reason, process.env), LONGEST_REASON);
}
