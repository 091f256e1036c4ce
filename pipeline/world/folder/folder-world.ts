import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { ValidateFunction } from "ajv";
import { InputError } from "../../records/errors.js";
import type { BrokenWorld, Execution } from "../../records/execution.js";
import type { Json, JsonObject } from "../../records/json.js";
import { withRoundedIntegers } from "../../records/long-integers.js";
import type { Call } from "../../records/plan.js";
import { asSentence, excerpt, hideSecrets } from "../../records/programs/program-output.js";
import { oncePerObject } from "../../records/recent.js";
import { PROGRAM, type TaskRecord, type Tool, type WorldProgram } from "../../records/record.js";
import { checkSchema, createAjv, keyPathText } from "../../records/schema-check.js";
import { explainSchemaErrors } from "../../records/schema-errors.js";
import { toolNamed } from "../../records/schema-parts.js";
import { schemaProblems } from "../../records/tool-schema.js";
import { resolveWires } from "../resolve-wires.js";
import type { Attempt, Played, World } from "../world.js";
import type { VerifierReply } from "./contract.js";
import { type Send, withProcess } from "./process-pool.js";

const LONGEST_REASON = 1000;

interface Runner {
  program: WorldProgram;
  tools: Tool[];
  send: Send;
}

interface PlayedState extends Played {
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
      const result = await inProcess((runner) => playCalls(calls, runner));
      return result.status === "broken" ? result : { status: "played", calls: result.calls };
    },
    verify: (attempt) => inProcess((runner) => verify(attempt, runner)),
  };
}

async function playCalls(given: Call[], runner: Runner): Promise<PlayedState | BrokenWorld> {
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
  const result = await playCalls(calls, runner);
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

/** Whatever would take a guess, such as `"false"` or `{ passed: true }`, is a broken world and never a result. */
function readVerifierReply(value: Json): Execution {
  const written = typeof value === "boolean" ? { pass: value } : value;
  try {
    const reply = checkSchema<Exclude<VerifierReply, boolean>>("world-verifier-reply", written, "The verifier's reply");
    const { pass, reason, stage } = reply;
    if (pass) return { status: "passed" };
    return { status: "failed", reason: reason || "The verifier gave no reason.", ...(stage && { stage }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "broken", reason: error.message };
  }
}

const validatorOf = oncePerObject((schema: JsonObject): ValidateFunction => createAjv().compile(schema));

/** What the agent is told of a call that may not reach the user's function. */
export function callProblem(name: string, args: JsonObject, tools: Tool[]): string | undefined {
  const [problem] = schemaProblems([{ name, arguments: args }], tools);
  if (problem) return problem.message;
  // That check is of one argument at a time, and lets a `$oneOf` stand for a value.
  const misfit = misfitOf(args, toolNamed(name, tools)?.parameters);
  return misfit && `${name}: ${misfit}.`;
}

function misfitOf(value: Json, schema: JsonObject | undefined): string | undefined {
  const validate = schema && validatorOf(schema);
  if (!validate || validate(withRoundedIntegers(value, schema))) return undefined;
  const { path, problem } = explainSchemaErrors(validate.errors ?? [], value);
  return path.length > 0 ? `at "${keyPathText(path)}", ${problem}` : problem;
}

/** An error is stored and shared, so its paths are given from the world's folder, and read the same on any machine. */
export function withRelativePaths(text: string, module: string): string {
  // Node names a module by its real path, and a file by the path that it was given.
  const worlds = [existsSync(module) ? realpathSync(module) : module, module].map((path) => join(path, "..", ".."));
  const places = worlds.flatMap((world) =>
    foldersFrom(world).flatMap((folder, height) =>
      [`${pathToFileURL(folder).href}/`, folder + sep].map((prefix) => ({ prefix, relative: "../".repeat(height) })),
    ),
  );
  return places
    .sort((a, b) => b.prefix.length - a.prefix.length)
    .reduce((rest, { prefix, relative }) => rest.replace(startingWith(prefix), relative), text);
}

/** The folder and those above it, short of the root. */
function foldersFrom(folder: string): string[] {
  return dirname(folder) === folder ? [] : [folder, ...foldersFrom(dirname(folder))];
}

function startingWith(prefix: string): RegExp {
  return new RegExp(`(?<![\\w./-])${prefix.replace(/\W/g, "\\$&")}`, "g");
}
