import { spawn } from "node:child_process";
import { join } from "node:path";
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

export const cli = (args: string[], options?: CliOptions) => startCli(args, options).finished;
