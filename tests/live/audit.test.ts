import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { spawnedCli } from "../support/cli.js";
import { hasPublicData, projectRoot, publicData, readJson } from "../support/files.js";
import { liveFolder, liveModel, liveUrl } from "./live-model.js";

describe.skipIf(!hasPublicData)("an audit of a real model", () => {
  it("reaches a decision whose exit code matches it", async () => {
    const out = liveFolder("live-audit");
    const { code, stdout, stderr } = await spawnedCli([
      ...["audit", "--judge", `compatible:${await liveModel()}`, "--base-url", liveUrl],
      ...["--rubric", join(projectRoot, "examples", "rubrics", "short.md")],
      ...["--data", publicData("bfcl", "questions.jsonl"), "--limit", "20", "--repeats", "1"],
      ...["--temperature", "0", "--max-tokens", "16", "--concurrency", "1", "--out", out],
    ]);
    console.log(stdout);
    const { audit, judges } = readJson(join(out, "summary.json"));
    expect(code, stderr).toBe({ pass: 0, fail: 3, inconclusive: 4 }[audit.decision]);
    expect(judges.every((row) => row.n > 0)).toBe(true);
  });
});
