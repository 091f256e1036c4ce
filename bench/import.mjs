// How the CPU and memory of `voirdire import` grow with the length and the number of made-up traces:
// node bench/import.mjs [NAME...]
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const MOST_GROWTH = 15;
const MOST_MIB = 1024;

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const json = JSON.stringify;
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const tools = [{ type: "function", function: { name: "page", parameters: { type: "object", required: ["cursor"] } } }];

const policy = {
  role: "system",
  content: times(60, (at) => `Rule ${at}: show no order of another customer.`).join("\n"),
};
const ask = (trace) => ({ role: "user", content: `List every order of customer ${trace}.` });
const done = { role: "assistant", content: "That is every order." };
function step(trace, at) {
  const id = `call_Zq81Lm${trace}x${at}`;
  const args = json({ cursor: `cursor-${trace}-${at}` });
  const output = json({ next: `cursor-${trace}-${at + 1}`, rows: times(5, (row) => `order ${at}-${row}`) });
  return {
    ...{ id, args, output },
    call: { role: "assistant", tool_calls: [{ id, type: "function", function: { name: "page", arguments: args } }] },
    result: { role: "tool", tool_call_id: id, content: output },
  };
}

/** The requests of a trace, each with only what is new, and their responses. */
const exchanges = (trace, calls) =>
  times(calls + 1, (at) => [
    at === 0 ? [policy, ask(trace)] : [step(trace, at - 1).result],
    at < calls ? step(trace, at).call : done,
  ]);

const span = (trace, at, attributes) => ({
  ...{ traceId: `t${trace}`, spanId: `s${at}`, startTimeUnixNano: `${at + 1}0`, endTimeUnixNano: `${at + 1}5` },
  attributes: Object.entries(attributes).map(([key, stringValue]) => ({ key, value: { stringValue } })),
});

/** The rows of one trace. In each form, a trace that is ten times as long has ten times the bytes. */
const FORMS = {
  messages: (trace, calls) => [{ id: `t${trace}`, success: true, tools, messages: exchanges(trace, calls).flat(2) }],
  requests: (trace, calls) =>
    exchanges(trace, calls).map(([input, message], at) => ({
      request: { tools, input, ...(at > 0 && { previous_response_id: `r${trace}-${at - 1}` }) },
      response: { id: `r${trace}-${at}`, output: [message] },
    })),
  spans(trace, calls) {
    const spans = exchanges(trace, calls).flatMap(([input, message], at) => {
      const { id, args, output } = step(trace, at);
      const model = { "gen_ai.input.messages": json(input), "gen_ai.output.messages": json([message]) };
      const tool = {
        "gen_ai.tool.name": "page",
        "gen_ai.tool.call.id": id,
        "input.value": args,
        "output.value": output,
      };
      return [span(trace, 2 * at, model), ...(at < calls ? [span(trace, 2 * at + 1, tool)] : [])];
    });
    return [{ resourceSpans: [{ scopeSpans: [{ spans }] }] }];
  },
};

function measure(form, traces, calls) {
  const folder = mkdtempSync(join(tmpdir(), "voirdire-import-"));
  try {
    const [file, usage] = [join(folder, "traces.jsonl"), join(folder, "usage.json")];
    for (let trace = 0; trace < traces; trace++)
      appendFileSync(
        file,
        `${FORMS[form](trace, calls)
          .map((row) => json(row))
          .join("\n")}\n`,
      );
    const command = ["-r", here("run-usage.cjs"), here("../dist/cli/main.js"), "import", file, "--json"];
    const { stdout, stderr, status } = spawnSync(process.execPath, [...command, "--out", join(folder, "out")], {
      env: { ...process.env, BENCH_USAGE_FILE: usage },
      encoding: "utf8",
    });
    if (status !== 0) throw new Error(stderr);
    const read = JSON.parse(stdout);
    if (read.plans !== traces || read.calls !== traces * calls) throw new Error(`${form} was misread: ${stdout}`);
    return { ...JSON.parse(readFileSync(usage, "utf8")), megabytes: statSync(file).size / 1e6 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

for (const form of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FORMS)) {
  const startUp = measure(form, 1, 1).cpuMs;
  for (const [growth, small, large] of [
    ["200 to 2,000 calls in each of 20 traces", [20, 200], [20, 2000]],
    ["10,000 to 100,000 traces of 3 calls", [10_000, 3], [100_000, 3]],
  ]) {
    const [before, after] = [measure(form, ...small), measure(form, ...large)];
    const ratio = (after.cpuMs - startUp) / (before.cpuMs - startUp);
    const figures = `${(after.cpuMs / 1000).toFixed(1)} s and ${after.peakMiB.toFixed(0)} MiB for ${after.megabytes.toFixed(0)} MB`;
    console.log(`${form}, ${growth}: ${ratio.toFixed(1)} times the CPU after start-up; ${figures}`);
    if (ratio > MOST_GROWTH || after.peakMiB > MOST_MIB) process.exitCode = 1;
  }
}
