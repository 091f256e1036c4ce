import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { chat, tauRun } from "../formats/sample-traces.js";
import { jsonLines } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { correctCalls, incidentRecord } from "../support/records.js";
import { PASS, served, studyFolder } from "../support/studies.js";

async function warningsOf(study: object) {
  const warnings: string[] = [];
  await studyFolder(study).run({ onWarning: (message) => warnings.push(message) });
  return warnings;
}

describe("what a study leaves unused", () => {
  const records = ["records.jsonl", "plans.jsonl"];

  it("warns of plans that came with the records and are not among the generators", async () => {
    expect(await warningsOf({ records, generators: ["simulated:perfect"] })).toEqual([
      expect.stringMatching(/2 plans by recorded.*plans: PATH/),
    ]);
    expect(await warningsOf({ records, generators: [{ plans: "plans.jsonl", name: "renamed" }] })).toEqual([]);
  });

  it("warns of model settings on entries that call no model", async () => {
    const generators = [{ name: "g", model: "simulated:perfect", trials: 2, temperature: 1 }];
    expect(await warningsOf({ generators, judges: [{ model: "rules:schema", maxTokens: 9 }] })).toEqual([
      expect.stringMatching(/simulated:perfect.*no use of: temperature\.$/),
      expect.stringMatching(/rules:schema.*no use of: maxTokens\.$/),
    ]);
  });
});

describe("a file that holds records and plans", () => {
  const judged = async (files: object, records: string, plans: string[]) => {
    const generators = plans.map((path) => ({ plans: path }));
    const study = studyFolder({ records, generators, judges: ["simulated:careful"], assumeCorrect: true }, { files });
    await study.run();
    return [...new Set(study.verdicts().map(({ item }) => item))];
  };

  it("may be named for both, beside another model's runs of the same tasks", async () => {
    const reworded = { ...tauRun, traj: [{ role: "user", content: "In other words" }, ...chat.slice(1)] };
    const files = { "a-airline.json": [tauRun], "b-airline.json": [reworded] };
    const items = await judged(files, "a-airline.json", Object.keys(files));
    expect(items.map((item) => item.split("/")[1])).toEqual(["a", "b"]);
  });

  it("may be a folder of our own files, or conversations", async () => {
    const files = {
      "data/records.jsonl": jsonLines([incidentRecord(0)]),
      "data/plans.jsonl": jsonLines([{ record: incidentRecord(0).id, generator: "g", calls: correctCalls(0) }]),
      "log.jsonl": jsonLines([{ id: "t", messages: chat }]),
    };
    expect(await judged(files, "data", ["data"])).toEqual([expect.stringContaining("/g/")]);
    expect(await judged(files, "log.jsonl", ["log.jsonl"])).toEqual(["t/agent/default/0"]);
  });

  it("is refused where it uses a record's id for another task", async () => {
    const other = [{ role: "user", content: "Another task" }, ...chat.slice(1)];
    const files = { "a.json": [{ id: "t", messages: chat }], "b.json": [{ id: "t", messages: other }] };
    await expect(judged(files, "a.json", ["b.json"])).rejects.toThrow(/"t" is already used .* for another task/);
  });
});

describe("the recorded reference", () => {
  it("is refused when no plan has an outcome", async () => {
    await expect(studyFolder({ reference: "recorded" }).run()).rejects.toThrow(/no plan has one/);
  });

  it("pays for no plan that could have no outcome", async () => {
    const server = await providerServer(() => "[]");
    const files = { "plans.jsonl": jsonLines([{ record: "r0", generator: "a", calls: correctCalls(0), outcome: 0 }]) };
    const generators = [{ plans: "plans.jsonl" }, served(server, "g")];
    const study = studyFolder({ reference: "recorded", generators, judges: ["rules:schema"] }, { files });
    await expect(study.run()).rejects.toThrow(/"g" will have none/);
    expect(server.requests).toEqual([]);
    study.change({ generators: generators.slice(0, 1) });
    await study.run();
    expect(study.verdicts()).toMatchObject([{ reference: 0 }]);
  });
});

describe("the report stage", () => {
  it("needs only the store, and replaces no file when the store is gone", async () => {
    const server = await providerServer(() => PASS);
    const { run, out } = studyFolder({ judges: [served(server, "a", { apiKeyEnv: "JUDGE_KEY" })] });
    const summary = () => readFileSync(join(out, "summary.json"), "utf8");
    await run({ env: { JUDGE_KEY: "k" } });
    const before = summary();
    for (const name of readdirSync(out)) if (name !== "store.sqlite") rmSync(join(out, name), { recursive: true });
    await run({ stage: "report", env: {} });
    expect(summary()).toBe(before);

    rmSync(join(out, "store.sqlite"));
    await expect(run({ stage: "report", env: {} })).rejects.toThrow(/no store here.*--out/);
    expect([summary(), existsSync(join(out, "store.sqlite"))]).toEqual([before, false]);
  });
});
