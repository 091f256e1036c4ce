import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { spawnedCli } from "../support/cli.js";
import { hasPublicData, publicData, readJson, scratch } from "../support/files.js";
import { liveFolder, liveModel, liveUrl } from "./live-model.js";

describe.skipIf(!hasPublicData)("a real model on BFCL records", () => {
  it("plans, judges under all three conditions, and resumes with no call", async () => {
    const name = await liveModel();
    const model = {
      name,
      model: `compatible:${name}`,
      baseUrl: liveUrl,
      temperature: 0,
      maxTokens: 512,
      concurrency: 1,
    };
    const study = {
      name: "live-grid",
      records: ["questions.jsonl", "possible_answers.jsonl"].map((file) => publicData("bfcl", file)),
      generators: [model, { plans: publicData("bfcl", "outputs", "meta-llama_Meta-Llama-3-8B-Instruct.jsonl") }],
      judges: [model],
      rubrics: ["thorough"],
      conditions: ["with-gt", "without-gt", "corrupted-gt"],
      reference: "graph",
    };
    const out = liveFolder("live-grid");
    const command = ["run", join(scratch({ "study.json": study }), "study.json"), "--limit", "8", "--out", out];

    const { code, stdout, stderr } = await spawnedCli(command);
    console.log(stdout);
    expect(code, stderr).toBe(0);
    const { judges, coverage } = readJson(join(out, "summary.json"));
    const plans = coverage.plans.reduce((sum, row) => sum + row.scored, 0);
    expect(judges.map((row) => row.n + row.failed)).toEqual([plans, plans, plans]);
    expect(judges.every((row) => row.n > 0)).toBe(true);
    expect(readFileSync(join(out, "report.html"), "utf8")).toContain("a constant answer");
    expect(JSON.parse((await spawnedCli([...command, "--json"])).stdout).spend.calls).toBe(0);
  });
});
