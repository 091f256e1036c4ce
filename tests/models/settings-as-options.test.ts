import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { type JudgeOptions, judgeEntryOf } from "../../pipeline/engine/job-options.js";
import { entriesOf, refuseSharedSettings } from "../../pipeline/engine/one-judge.js";
import { estimateStudy } from "../../pipeline/jobs/grid/run-study.js";
import { headerVariables, jsonObject, price } from "../../pipeline/terminal/flags/readers.js";
import { projectRoot, scratch } from "../support/files.js";
import { printedBy } from "../support/printed.js";
import { studyFolder } from "../support/studies.js";

it("takes every model setting of a study as an option", () => {
  const schema = JSON.parse(readFileSync(join(projectRoot, "schemas", "study.schema.json"), "utf8"));
  const names = Object.keys(schema.definitions.model.definitions);
  const options = Object.fromEntries(names.map((name) => [name === "timeoutSeconds" ? "timeout" : name, name]));
  expect(judgeEntryOf("model", options as JudgeOptions)).toEqual(Object.fromEntries(names.map((name) => [name, name])));
});

it("puts the flags into the request that a dry run shows", async () => {
  const flags =
    '--judge azure:d --base-url https://r.example --api-version 7 --no-structured-output --extra-body {"top_p":0.5}';
  const out = join(scratch({}), "out");
  const printed = await printedBy(["audit", ...flags.split(" "), "--limit", "2", "--out", out, "--dry-run", "--json"]);
  expect(printed).toContain("https://r.example/openai/deployments/d/chat/completions?api-version=7");
  expect(printed).toContain('"top_p": 0.5');
  expect(printed).not.toContain("response_format");
});

it("reads prices for a cache, and repeats nothing that may be a key", () => {
  expect(price(["2,10,0,2.5"], "--price")).toEqual({ input: 2, output: 10, cacheRead: 0, cacheWrite: 2.5 });
  expect(headerVariables(["X-A=ONE", "X-B=TWO"], "--header-env")).toEqual({ "X-A": "ONE", "X-B": "TWO" });
  expect(() => headerVariables(["X-A: SECRET"], "--header-env")).toThrow(/^(?!.*SECRET).*HEADER=VARIABLE/s);
  expect(() => jsonObject(['{"key": SECRET'], "--extra-body")).toThrow(/^(?!.*SECRET).*not a JSON object/s);
});

it("keeps a header from a second provider, and a model's settings from a program", () => {
  const headerEnv = { "X-A": "ONE" };
  expect(() => refuseSharedSettings({ judges: ["openai:a", "gemini:b"], headerEnv })).toThrow("--header-env");
  expect(entriesOf({ judges: ["openai:a", "module:b.js"], headerEnv, values: false })).toEqual([
    { model: "openai:a", headerEnv },
    { model: "module:b.js", values: false },
  ]);
});

it("says at a dry run which models are gone, and how to stand another in", async () => {
  const { path, out } = studyFolder({
    judges: ["anthropic:claude-sonnet-4-5", "gemini:gemini-2.5-pro", "openai:gpt-5.4"],
  });
  const warnings: string[] = [];
  await estimateStudy(path, { out, onWarning: (message) => warnings.push(message) });
  expect(warnings).toEqual([
    expect.stringMatching(/^anthropic:claude-sonnet-4-5 is retired.*anthropic:claude-sonnet-5-5/),
    expect.stringMatching(/^gemini:gemini-2.5-pro is closed to new users.*gemini:gemini-3.1-pro-preview/),
  ]);
});
