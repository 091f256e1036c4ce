import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { projectRoot, readJson, readLines, scratch } from "../support/files.js";

// Users keep folders like these. Never make them again: if a test here fails, mend the source or add a migration.
const FROZEN = join(projectRoot, "tests", "fixtures", "first-release");

function thawed() {
  const folder = scratch();
  cpSync(FROZEN, folder, { recursive: true });
  return folder;
}

async function resultOf(command: string, cwd: string, code = 0) {
  const finished = await cli([...command.split(" "), "--json"], { cwd });
  expect(finished.code, finished.stderr).toBe(code);
  return JSON.parse(finished.stdout);
}

/** Later releases may add fields and reword sentences, but keep every field and figure. */
function figuresIn(json: unknown) {
  return JSON.parse(JSON.stringify(json), (_, value) => (typeof value === "string" ? expect.any(String) : value));
}

const KEY = ["record", "generator", "difficulty", "trial", "judge", "rubric", "condition", "repeat", "metric"];

/** The order of a file's lines means nothing. */
function byKey(file: string) {
  const keyOf = (line: Record<string, unknown>) => KEY.map((field) => line[field]).join();
  return readLines(file).sort((a, b) => keyOf(a).localeCompare(keyOf(b)));
}

function expectSameFiles(rebuilt: string, run: string) {
  const frozen = join(FROZEN, run);
  expect(readJson(join(rebuilt, "summary.json"))).toMatchObject(figuresIn(readJson(join(frozen, "summary.json"))));
  for (const file of ["verdicts.jsonl", "plans.jsonl"]) {
    expect(byKey(join(rebuilt, file))).toMatchObject(byKey(join(frozen, file)));
  }
}

describe("what the first release stored", () => {
  it.each(["run", "audit", "compare"])("gives the same files again from the store alone: %s", async (run) => {
    const folder = scratch();
    cpSync(join(FROZEN, run, "store.sqlite"), join(folder, run, "store.sqlite"));
    await resultOf(`analyze ${run}`, folder);
    expectSameFiles(join(folder, run), run);
  });

  it("still answers every request of its study, and keeps its labels", async () => {
    const folder = thawed();
    const { pending, replies } = await resultOf("report study.yaml --out run", folder);
    expect({ pending, replies }).toMatchObject({ pending: [], replies: { new: 0, reused: 25 } });
    expectSameFiles(join(folder, "run"), "run");
  });

  it("has verdicts that can be read without the store", async () => {
    const folder = thawed();
    const { summary } = await resultOf("analyze run/verdicts.jsonl --out again", folder);
    expect(summary.judges).toMatchObject(figuresIn(readJson(join(FROZEN, "run", "summary.json")).judges));
  });

  it("has an audit that a new one can be held to", async () => {
    const audit = "audit --judge simulated:order-blind --data records.jsonl --against audit --out again";
    const { regression } = await resultOf(audit, thawed(), 4);
    const plans = readLines(join(FROZEN, "audit", "plans.jsonl"));
    expect(regression).toMatchObject({ regressed: false, sharedItems: plans.length });
  });
});
