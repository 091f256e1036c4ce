import { spawn } from "node:child_process";
import { Console } from "node:console";
import { join } from "node:path";
import { Writable } from "node:stream";
import { vi } from "vitest";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { explainFailure, runProgram } from "../../pipeline/cli/program.js";
import { projectRoot } from "./files.js";

export const cliPath = process.env.VOIRDIRE_CLI ?? join(projectRoot, "dist", "cli", "main.js");

interface CliOptions {
  cwd?: string;
  env?: Record<string, string>;
}

/** Starts the built command, as a user would. */
export function startCli(args: string[], { cwd, env }: CliOptions = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], { cwd, env: { ...process.env, ...env } });
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  const finished = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on("close", (code) => resolve({ code, ...output })),
  );
  return { child, output, finished };
}

/** For a test of the process itself: that it ends, what it reads as it starts, or all that reaches its pipes. */
export const spawnedCli = (args: string[], options?: CliOptions) => startCli(args, options).finished;

/**
 * Runs the command in this process, which saves loading it again. It takes over the working folder and the console, so
 * await one before the next. `env` holds until the test ends.
 */
export async function cli(args: string[], { cwd = ".", env = {} }: CliOptions = {}) {
  const output = { stdout: "", stderr: "" };
  const spies = (["stdout", "stderr"] as const).map((name) => {
    const stream = new Writable({
      write(text, _encoding, done) {
        output[name] += text;
        done();
      },
    });
    return vi.spyOn(process, name, "get").mockReturnValue(stream as never);
  });
  const before = { console, cwd: process.cwd() };
  try {
    globalThis.console = new Console(process.stdout, process.stderr);
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    process.chdir(cwd);
    const code = await runProgram(COMMANDS, args).catch(explainFailure);
    return { code, ...output };
  } finally {
    globalThis.console = before.console;
    for (const spy of spies) spy.mockRestore();
    process.chdir(before.cwd);
  }
}
