// Other tools, which the user installs. Each sends our prompts to the loopback server and keeps its usual log.
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { baseUrl, beside, CONCURRENCY, measure, measureNode, scratch } from "./run-harness.mjs";

function promptsOf({ samples, calls }) {
  return Array.from({ length: calls }, (_, index) => `${samples[index % samples.length].messages[0].content}${index}`);
}

function written(name, value) {
  writeFileSync(join(scratch, name), JSON.stringify(value));
  return join(scratch, name);
}

export function measurePromptfoo(folder, work) {
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const config = written("promptfoo.json", {
    prompts: ["{{text}}"],
    providers: [{ id: "openai:chat:loopback", config: { apiBaseUrl: baseUrl, apiKey: "none" } }],
    defaultTest: { assert: [{ type: "is-json" }] },
    tests: promptsOf(work).map((text) => ({ vars: { text } })),
  });
  const flags = ["--max-concurrency", CONCURRENCY, "--no-cache", "--no-share", "--no-table", "--no-progress-bar"];
  // With its debug log on, promptfoo 0.121 can crash as it exits, with "write after end".
  const switches = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION", "DEBUG_LOG"].map((name) => [
    `PROMPTFOO_DISABLE_${name}`,
    "1",
  ]);
  // The switches may not cover every report home, so other connections are refused too.
  const args = ["--require", beside("run-loopback-only.cjs"), resolve(folder, bin.promptfoo), "eval", "-c", config];
  return measureNode([...args, ...flags], { calls: work.calls, env: Object.fromEntries(switches) });
}

export function measureInspect(python, work) {
  const args = [beside("run-inspect.py"), written("prompts.json", promptsOf(work)), baseUrl, CONCURRENCY];
  // It runs in the scratch folder, where a relative path would lead nowhere.
  const program = basename(python) === python ? python : resolve(python);
  return measure(program, args, { calls: work.calls, env: { LOOPBACK_API_KEY: "none" } });
}
