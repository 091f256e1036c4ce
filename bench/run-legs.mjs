// Each leg measures one thing, and prints it beside its target.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { median } from "simple-statistics";
import { baseUrl, beside, CONCURRENCY, command, makeGrid, measureNode, scratch, timed } from "./run-harness.mjs";
import { measureInspect, measurePromptfoo } from "./run-others.mjs";

const LATENCY_MS = 200;
const START_UP_ROUNDS = 31;
const OTHERS_CALLS = 500;

const rounded = (value, digits = 2) => Number(value.toFixed(digits));
const middle = (runs, field) => median(runs.map((run) => run[field]));

function holdTo(what, value, { atMost = Infinity, atLeast = -Infinity }) {
  const target = atMost < Infinity ? `at most ${atMost}` : `at least ${atLeast}`;
  console.log(
    `${what}: ${rounded(value)} (target ${target}: ${value <= atMost && value >= atLeast ? "met" : "MISSED"})`,
  );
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
  holdTo("CPU per call, in times the SDK's", ratio(ours), { atMost: 1.25 });
}

async function rate({ records }) {
  const { calls, firstAt, lastAt, seconds } = await makeGrid(records).run({ latencyMs: LATENCY_MS });
  const allowed = (CONCURRENCY * 1000) / LATENCY_MS;
  const percent = (span) => (100 * calls) / span / allowed;
  console.log(`${calls} calls. ${CONCURRENCY} at once and ${LATENCY_MS} ms each allow ${allowed} a second.`);
  holdTo("% of that, from the first call to the last reply", percent((lastAt - firstAt) / 1000), { atLeast: 90 });
  holdTo("% of that, over the whole command", percent(seconds), { atLeast: 90 });
}

function help() {
  const runs = Array.from({ length: START_UP_ROUNDS }, () => ({
    bare: 1000 * timed(process.execPath, ["-e", ""]),
    help: 1000 * timed(process.execPath, [command, "--help"]),
  }));
  const [bareMs, helpMs] = [middle(runs, "bare"), middle(runs, "help")];
  console.log(`node: ${rounded(bareMs, 0)} ms. --help: ${rounded(helpMs, 0)} ms. Medians of ${START_UP_ROUNDS}.`);
  holdTo("--help, in times bare node", helpMs / bareMs, { atMost: 3 });
}

async function scaling({ records }) {
  const [small, large] = [await makeGrid(records).run(), await makeGrid(10 * records).run()];
  console.table({ small: figuresOf([small]), large: figuresOf([large]) });
  const what = `Time for ${rounded(large.calls / small.calls)} times the calls`;
  holdTo(what, large.seconds / small.seconds, { atMost: 11 });
}

/** Its steps are long, so each prints its figures as it ends. */
async function full({ fullRecords }) {
  const shown = (name, run) => {
    console.table({ [name]: figuresOf([run]) });
    return run;
  };
  const tenth = shown("a tenth", await makeGrid(Math.ceil(fullRecords / 10)).run());
  const grid = makeGrid(fullRecords);
  const whole = shown("the whole grid", await grid.run());
  holdTo("Peak MiB", whole.peakMiB, { atMost: 500 });
  holdTo(`Time for ${rounded(whole.calls / tenth.calls)} times the calls`, whole.seconds / tenth.seconds, {
    atMost: 11,
  });
  const again = shown("the same again", await grid.rerun());
  holdTo("Calls of the second run", again.calls, { atMost: 0 });
  holdTo("Peak MiB of the second run", again.peakMiB, { atMost: 500 });
  const sdk = shown("openai SDK", await measureClient("sdk", whole));
  holdTo("CPU per call, in times the SDK's", whole.cpuMs / sdk.cpuMs, { atMost: 1.25 });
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

export const LEGS = { cpu, rate, help, scaling, others, full };
