import type { BrokenWorld, Execution } from "../../records/execution.js";
import type { Json, JsonObject } from "../../records/json.js";
import type { Call } from "../../records/plan.js";
import { asSentence, excerpt, hideSecrets } from "../../records/programs/program-output.js";
import type { WorldProgram } from "../../records/programs/world-program.js";
import type { TaskRecord, Tool } from "../../records/record.js";
import { resolveWires } from "../resolve-wires.js";
import type { Attempt, Played, World } from "../world.js";
import { type Send, withProcess } from "./process-pool.js";
import { callProblem, misfitOf, schemaFault } from "./tool-checks.js";
import { readVerifierReply } from "./verifier-reply.js";

const LONGEST_REASON = 1000;

interface Stage {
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

/** The user's own world. A record that came out of a store has no program, and gives no results. */
export function folderWorld({ world, tools }: TaskRecord): World {
  const program = world?.program?.();
  const onStage = async <Result>(job: (stage: Stage) => Promise<Result>): Promise<Result | undefined> =>
    program && withProcess(program, (send) => job({ program, tools, send }));
  return {
    play: (calls) =>
      onStage(async (stage) => {
        const result = await perform(calls, stage);
        return result.status === "broken" ? result : { status: "played" as const, calls: result.calls };
      }),
    verify: (attempt) => onStage((stage) => verify(attempt, stage)),
  };
}

async function perform(given: Call[], stage: Stage): Promise<Performance | BrokenWorld> {
  const calls: Call[] = [];
  const made: Call[] = [];
  let { state } = stage.program;
  for (const { output: _output, error: _error, ...call } of given) {
    const resolved = resolveWires(call.arguments, calls);
    const result = "error" in resolved ? resolved : await callTool({ name: call.name, ...resolved, state }, stage);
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
  { program, tools, send }: Stage,
): Promise<CallResult> {
  const { name } = call;
  const tool = tools.find((each) => each.name === name);
  const fault = tool && schemaFault(tool);
  if (fault) return broken(`The tool ${name} has a schema that cannot be used: ${fault}`);
  const error = callProblem(name, call.arguments, tools);
  if (error) return { error };
  const reply = await send({ ...call, module: program.toolsModule, timeoutSeconds: program.timeoutSeconds });
  if ("failure" in reply) return broken(`The tool ${name} ${reply.failure}`);
  if ("refusal" in reply) return { error: reply.refusal };
  const misfit = misfitOf(reply.value, tool?.returns);
  if (misfit) return broken(`The tool ${name} returned what does not fit its "returns": ${misfit}`);
  return { output: reply.value, state: reply.state };
}

async function verify({ calls, answer }: Attempt, stage: Stage): Promise<Execution> {
  const result = await perform(calls, stage);
  if (result.status === "broken") return result;
  const { verifierModule: module, state: initialState, goal, timeoutSeconds } = stage.program;
  const attempt = { state: result.state, initialState, calls: result.made, answer, goal };
  const reply = await stage.send({ ...attempt, module, timeoutSeconds });
  if ("failure" in reply) return broken(`The verifier ${reply.failure}`);
  const execution = readVerifierReply("value" in reply ? reply.value : null);
  return execution.status === "passed" ? execution : { ...execution, reason: fitToStore(execution.reason) };
}

function broken(reason: string): BrokenWorld {
  return { status: "broken", reason: asSentence(fitToStore(reason)) };
}

function fitToStore(reason: string): string {
  return excerpt(hideSecrets(reason, process.env), LONGEST_REASON);
}
