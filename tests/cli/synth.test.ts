import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { jsonLines, readLines, scratch } from "../support/files.js";
import { incidentRecord, incidentRecords } from "../support/records.js";
import { workshop } from "../synth/scripted-writer.js";

describe("voirdire synth", () => {
  it("writes the same records and card wherever it runs, and they pass its own check", async () => {
    const [cwd, other] = [scratch(), scratch()];
    const { code, stdout } = await cli(["synth", "--count", "12", "--seed", "4"], { cwd });
    await cli(["synth", "--count", "12", "--seed", "4", "--out", join(other, "records.jsonl")]);
    expect(code).toBe(0);
    expect(stdout).toMatch(/Records +12 +3,808/);
    expect(readdirSync(cwd).sort()).toEqual([".records.jsonl.voirdire.json", "records.card.md", "records.jsonl"]);
    for (const name of readdirSync(cwd)) expect(readFileSync(join(cwd, name))).toEqual(readFileSync(join(other, name)));
    const checked = await cli(["synth", "--check", "records.jsonl", "--json", "--limit", "9"], { cwd });
    expect(checked.code).toBe(0);
    expect(JSON.parse(checked.stdout).gates.map(({ passed }) => passed)).toEqual(Array(9).fill(9));
  });

  it("does not replace a records.jsonl that it did not write", async () => {
    const cwd = scratch({ "records.jsonl": "mine" });
    expect((await cli(["synth", "--count", "2"], { cwd })).code).toBe(2);
    expect(readFileSync(join(cwd, "records.jsonl"), "utf8")).toBe("mine");
  });

  it("names the record that fails a gate, and exits with 3", async () => {
    const records = [...incidentRecords(2), incidentRecord(2, { query: "Page them, at priority 2." })];
    const { code, stdout } = await cli(["synth", "--check", "a.jsonl"], {
      cwd: scratch({ "a.jsonl": jsonLines(records) }),
    });
    expect(code).toBe(3);
    expect(stdout).toMatch(/grounded +2 +1 +0/);
    expect(stdout).toContain('r2: The query does not give "INC0002"');
  });

  it("gives the writer a price and settings, and says in a dry run what the figures assume", async () => {
    const args = ["synth", "--model", "compatible:w", "--base-url", "http://127.0.0.1:1/v1", "--count", "1"];
    const estimate = async (...flags: string[]) =>
      JSON.parse((await cli([...args, "--dry-run", "--json", ...flags], { cwd: scratch() })).stdout);
    expect((await estimate()).notes.join(" ")).toMatch(/No price is known for compatible:w.*--price.*rejected/);
    const priced = await estimate("--price", "0,2", "--max-tokens", "500", "--temperature", "0.7");
    expect(priced.costAtMost).toBeCloseTo((priced.calls * 500 * 2) / 1e6, 9);
    expect(priced.request.body.body).toMatchObject({ max_tokens: 500, temperature: 0.7 });
  });

  it("refuses a price that is no model's, and describes --out as a file", async () => {
    const refused = await cli(["synth", "--count", "1", "--price", "1,2"], { cwd: scratch() });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("--model") });
    expect((await cli(["synth", "--help"])).stdout).toMatch(/--out +<FILE> The records file/);
  });

  it("exits with 5 at a cap, resumes, and puts the records to a panel", async () => {
    const answer = ({ body }) => (body.model === "writer" ? undefined : '{"hard_is_harder": true}');
    const { options, folder: cwd, file } = await workshop(answer);
    const args = ["synth", "--model", "compatible:writer", "--base-url", options.baseUrl, "--count", "2"];
    expect((await cli([...args, "--max-calls", "4"], { cwd })).code).toBe(5);
    expect(await cli(args, { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining("6 new, 4 reused") });
    expect(readLines(file("records.jsonl"))).toHaveLength(2);
    const panel = ["--panel", "compatible:a", "--panel", "compatible:b", "--base-url", options.baseUrl];
    const { code, stdout } = await cli(["synth", "--check", "records.jsonl", ...panel], { cwd });
    expect(code).toBe(0);
    expect(stdout).toMatch(/Hard is harder than medium +2 +100.0% +93.9%/);
  });
});
