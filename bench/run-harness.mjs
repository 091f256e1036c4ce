// One loopback server, one scratch folder, and a fresh process for everything that is measured.
import { fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const CONCURRENCY = 64;
export const PAPER = { records: 3808, plans: 53_608, callsPerPlan: 12 };

export const beside = (name) => fileURLToPath(new URL(name, import.meta.url));
const dist = resolve(process.env.VOIRDIRE_DIST ?? beside("../dist"));
export const command = join(dist, "cli", "main.js");

export const scratch = mkdtempSync(join(tmpdir(), "voirdire-bench-"));
const server = fork(beside("run-server.mjs"));
export const [baseUrl] = await once(server, "message");
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

export function stopServer() {
  server.disconnect();
}

/** Runs a program to its end, and gives the seconds that it took. */
export function timed(program, args, env = {}) {
  const startedAt = performance.now();
  // No key or proxy of the user's reaches it.
  const plain = { PATH: process.env.PATH, SystemRoot: process.env.SystemRoot, HOME: scratch, ...env };
  const { status, error, stderr } = spawnSync(program, args, {
    cwd: scratch,
    env: plain,
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`${[program, ...args].join(" ")} failed: ${error ?? stderr}`);
  return (performance.now() - startedAt) / 1000;
}

async function swapTally() {
  server.send("swap");
  return (await once(server, "message"))[0];
}

/** What a program used, and what the server saw of it. If `calls` is given, any other number is an error. */
export async function measure(program, args, { calls, env }) {
  const usageFile = join(scratch, "usage.json");
  rmSync(usageFile, { force: true });
  await swapTally();
  const seconds = timed(program, args, { ...env, BENCH_USAGE_FILE: usageFile });
  const tally = await swapTally();
  if (calls !== undefined && tally.calls !== calls)
    throw new Error(`The server counted ${tally.calls} calls, and ${calls} were due`);
  if (tally.mostAtOnce > CONCURRENCY) throw new Error(`The server saw ${tally.mostAtOnce} calls at once`);
  return { ...tally, ...JSON.parse(readFileSync(usageFile, "utf8")), seconds };
}

export function measureNode(args, options) {
  return measure(process.execPath, ["--require", beside("run-usage.cjs"), ...args], options);
}

/** A study with the paper's shape and this many records. `run` starts afresh, and `rerun` finds every reply stored. */
export function makeGrid(records) {
  const folder = join(scratch, `grid-${records}`);
  const out = join(folder, "out");
  const plans = Math.round((records * PAPER.plans) / PAPER.records);
  timed(process.execPath, [beside("run-grid.mjs"), folder, records, plans, baseUrl, CONCURRENCY]);
  const args = [command, "run", join(folder, "study.json"), "--out", out];
  return {
    run() {
      rmSync(out, { recursive: true, force: true });
      return measureNode(args, { calls: plans * PAPER.callsPerPlan });
    },
    rerun: () => measureNode(args, {}),
  };
}
