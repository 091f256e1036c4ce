import { cpSync, existsSync } from "node:fs";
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

  it("has an audit that is refused as a baseline, with the way to make a new one", async () => {
    const audit = "audit --judge simulated:order-blind --data records.jsonl --against audit --out again";
    const cwd = thawed();
    const { code, stderr } = await cli(audit.split(" "), { cwd });
    expect([code, stderr]).toEqual([2, expect.stringContaining("Make a new baseline")]);
    expect(existsSync(join(cwd, "again"))).toBe(false);
  });

  it("has a comparison whose verdicts give the same figures again", async () => {
    const { comparison } = await resultOf("compare compare --out again", thawed());
    const { slices, ...figures } = readJson(join(FROZEN, "compare", "summary.json")).comparison;
    expect(comparison).toMatchObject(figuresIn(figures));
    // The groups are further rows of this table, and so move its Holm p.
    const released = comparison.slices.filter(({ by }) => by !== "group");
    expect(released).toMatchObject(slices.map(({ holmP, ...row }) => row));
  });
});

describe("the other jobs that the first release stored", () => {
  const JOBS = join(FROZEN, "jobs");
  const thawedJobs = () => join(thawed(), "jobs");

  function storeAlone(run: string) {
    const folder = scratch();
    cpSync(join(JOBS, run, "store.sqlite"), join(folder, run, "store.sqlite"));
    return folder;
  }

  it.each([
    { run: "rank", reused: 10 },
    { run: "trace-audit", reused: 72 },
    { run: "module-audit", reused: 175 },
    { run: "skills", reused: 59 },
    { run: "labelled", reused: 96 },
    { run: "unfinished", reused: 9, code: 5 },
  ])("gives the same files again from the store alone: $run", async ({ run, reused, code }) => {
    const folder = storeAlone(run);
    const { replies } = await resultOf(`analyze ${run}`, folder, code);
    expect(replies).toMatchObject({ new: 0, reused });
    expectSameFiles(join(folder, run), join("jobs", run));
    if (run === "rank")
      expect(byKey(join(folder, run, "rankings.jsonl"))).toMatchObject(byKey(join(JOBS, run, "rankings.jsonl")));
  });

  it.each([
    { run: "skills", reused: 59 },
    { run: "labelled", reused: 96 },
  ])("rebuilds a report from its study file: $run", async ({ run, reused }) => {
    const folder = thawedJobs();
    const { pending, replies } = await resultOf(`report ${run}.yaml --out ${run}`, folder);
    expect({ pending, replies }).toMatchObject({ pending: [], replies: { new: 0, reused } });
    expectSameFiles(join(folder, run), join("jobs", run));
  });

  it("corrects the same pass rate with the labels in the store", async () => {
    const folder = storeAlone("traffic");
    await resultOf("pass-rate traffic --width 0.4", folder);
    const file = join("traffic", "pass-rate", "pass-rate.json");
    expect(readJson(join(folder, file))).toMatchObject(figuresIn(readJson(join(JOBS, file))));
  });

  // The rest of this summary counted each label once, though the labels were drawn by strata.
  it("gives the same verdicts and weighted figures against the human reference", async () => {
    const folder = storeAlone("traffic");
    const { summary } = await resultOf("analyze traffic", folder);
    expect(summary.human).toMatchObject(figuresIn(readJson(join(JOBS, "traffic", "summary.json")).human));
    for (const file of ["verdicts.jsonl", "plans.jsonl"]) {
      expect(byKey(join(folder, "traffic", file))).toMatchObject(byKey(join(JOBS, "traffic", file)));
    }
  });

  it("still knows the ids of a sheet that it exported", async () => {
    const command = "label traffic --import traffic-sheet.csv --annotator scripted-one";
    const { stdout, stderr } = await cli(command.split(" "), { cwd: thawedJobs() });
    expect(stdout + stderr).toContain("0 new, 0 changed, 18 as before");
  });
});
