// Each leg measures one thing, and prints it beside its target, if it has one.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "simple-statistics";
import { COMMANDS } from "../dist/cli/commands.js";
import { baseUrl, beside, CONCURRENCY, command, makeGrid, measureNode, scratch, timed } from "./run-harness.mjs";
import { measureInspect, measurePromptfoo } from "./run-others.mjs";

const START_UP_ROUNDS = 11;
const OTHERS_CALLS = 500;

const rounded = (value, digits = 2) => Number(value.toFixed(digits));
const middle = (runs, field) => median(runs.map((run) => run[field]));

function holdTo(what, value, atMost) {
  console.log(`${what}: ${rounded(value)} (target at most ${atMost}: ${value <= atMost ? "met" : "MISSED"})`);
}

function figuresOf(runs) {
  const [{ calls }] = runs;
  return {
    calls,
    ...(calls > 0 && { "CPU ms per call": rounded(middle(runs, "cpuMs") / calls) }),
    "CPU seconds": rounded(middle(runs, "cpuMs") / 1000, 1),
    seconds: rounded(middle(runs, "seconds"), 1),
    "peak MiB": Math.round(Math.max(...runs.map(({ peakMiB }) => peakMiB))),
  };
}

/** A bare client sends a sample of the very requests that our run sent. */
function measureClient(kind, { samples, calls }) {
  const bodies = join(scratch, "bodies.json");
  writeFileSync(bodies, JSON.stringify(samples));
  return measureNode([beside("run-client.mjs"), kind, bodies, calls, baseUrl, CONCURRENCY], { calls });
}

async function cpu({ records, rounds }) {
  const grid = makeGrid(records);
  const [ours, sdk, http] = [[], [], []];
  // In turns, so that a change in the machine's load falls on all three.
  for (let round = 0; round < rounds; round++) {
    ours.push(await grid.run());
    sdk.push(await measureClient("sdk", ours[0]));
    http.push(await measureClient("http", ours[0]));
  }
  const ratio = (runs) => middle(runs, "cpuMs") / middle(sdk, "cpuMs");
  const row = (runs) => ({ ...figuresOf(runs), "CPU / SDK's": rounded(ratio(runs)) });
  console.log(`Requests average ${rounded(ours[0].bytes / ours[0].calls / 1000, 1)} KB. Medians of ${rounds} rounds.`);
  console.table({ "node:http": row(http), "openai SDK": row(sdk), "voirdire run": row(ours) });
  console.log(
    `Ours / SDK's, by round: ${ours.map(({ cpuMs }, round) => rounded(cpuMs / sdk[round].cpuMs)).join(", ")}`,
  );
  holdTo("CPU per call, in times the SDK's", ratio(ours), 1.5);
}

function help() {
  const secondsOf = (...args) => median(Array.from({ length: START_UP_ROUNDS }, () => timed(process.execPath, args)));
  console.log(`Medians of ${START_UP_ROUNDS}. Node alone starts in ${rounded(secondsOf("-e", ""))} seconds.`);
  holdTo("Seconds for --help", secondsOf(command, "--help"), 0.3);
  const slowest = Math.max(...COMMANDS.map(({ name }) => secondsOf(command, name, "--help")));
  holdTo("Seconds for the slowest COMMAND --help", slowest, 0.3);
}

/** Its steps are long, so each prints its figures as it ends. */
async function full({ fullRecords }) {
  const shown = (name, run) => {
    console.table({ [name]: figuresOf([run]) });
    return run;
  };
  const grid = makeGrid(fullRecords);
  const whole = shown("the whole grid", await grid.run());
  holdTo("Peak MiB", whole.peakMiB, 1024);
  const again = shown("the same again", await grid.rerun());
  holdTo("Peak MiB of the second run", again.peakMiB, 1024);
  if (again.calls > 0) throw new Error(`The second run made ${again.calls} calls, and none was due`);
}

async function others({ records, promptfoo, inspect }) {
  if (!promptfoo) console.log("promptfoo: SKIPPED. Install it, and name its package folder with --promptfoo.");
  if (!inspect) console.log("Inspect AI: SKIPPED. Name a Python that has inspect-ai and openai with --inspect.");
  if (!promptfoo && !inspect) return;
  const { samples } = await makeGrid(Math.min(records, 10)).run();
  const rows = {};
  // These runs are short, so the cost of starting is taken out by a run of one call.
  const add = async (name, run) => {
    const [one, many] = [await run({ samples, calls: 1 }), await run({ samples, calls: OTHERS_CALLS })];
    rows[name] = { ...figuresOf([many]), "less start-up": rounded((many.cpuMs - one.cpuMs) / (OTHERS_CALLS - 1)) };
  };
  if (promptfoo) await add("promptfoo", (work) => measurePromptfoo(promptfoo, work));
  if (inspect) await add("Inspect AI", (work) => measureInspect(inspect, work));
  console.table(rows);
}

export const LEGS = { cpu, help, others, full };
