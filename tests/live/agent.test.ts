import { join } from "node:path";
import { expect, it } from "vitest";
import { spawnedCli } from "../support/cli.js";
import { projectRoot, readLines, scratch } from "../support/files.js";
import { liveFolder, liveModel, liveUrl } from "./live-model.js";

it("lets a real model work at the support desk through native tool calling, and resumes with no call", async () => {
  const name = await liveModel();
  const model = { model: `compatible:${name}`, baseUrl: liveUrl, temperature: 0, maxTokens: 160, concurrency: 1 };
  const study = {
    name: "live-agent",
    records: join(projectRoot, "examples", "worlds", "support-desk"),
    generators: [{ name, ...model, mode: "agent", maxSteps: 4, timeoutSeconds: 1800 }],
    judges: ["rules:schema"],
    conditions: ["without-gt"],
    reference: "executed",
  };
  const out = liveFolder("live-agent");
  const command = ["run", join(scratch({ "study.json": study }), "study.json"), "--out", out];

  const { code, stdout, stderr } = await spawnedCli(command);
  console.log(stdout);
  expect(code, stderr).toBe(0);
  const plans = readLines(join(out, "plans.jsonl"));
  expect(plans.every(({ execution }) => ["passed", "failed"].includes(execution.status))).toBe(true);
  const wentOn = plans.filter(({ calls, effort }) => effort.turns > 1 && calls.some(({ output }) => output));
  expect(wentOn.length, "trajectories in which the model saw a result and went on").toBeGreaterThan(0);
  expect(JSON.parse((await spawnedCli([...command, "--json"])).stdout).spend.calls).toBe(0);
});
