import { cpSync, existsSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, it } from "vitest";
import { readDataset } from "../../pipeline/formats/dataset.js";
import { recordToJson } from "../../pipeline/formats/own-files.js";
import { importFiles } from "../../pipeline/jobs/import/import.js";
import { PROGRAM } from "../../pipeline/records/record.js";
import { folderWorld } from "../../pipeline/world/folder/folder-world.js";
import { jsonLines, readLines, scratch } from "../support/files.js";
import { COUNTER, counter, counterFiles, readRecords, SUPPORT_DESK } from "./folders.js";

const skill = (name: string) => `---\nname: ${name}\ndescription: When to.\n---\nHow to.`;

describe("reading world folders", () => {
  it("gives a record whose ground truth is the oracle, and runs no code", async () => {
    const code = 'import fs from "node:fs"; fs.writeFileSync(new URL("../ran", import.meta.url), "");';
    const folder = counter({
      "environment/tools.mjs": code,
      "verifier/verify.mjs": code,
      "oracle/plan.yaml": `${COUNTER["oracle/plan.yaml"]}answer: It is 2.`,
      "skills/adding.md": skill("adding"),
    });
    expect(await readRecords(folder)).toMatchObject([
      {
        id: basename(folder),
        queries: { default: "Add 2." },
        tools: [{ name: "add" }],
        expected: [{ id: "s1", name: "add", arguments: { n: 2 }, dependsOn: [] }],
        world: { answer: "It is 2.", skills: [{ name: "adding", text: "How to." }] },
      },
    ]);
    expect(existsSync(join(folder, "ran"))).toBe(false);
  });

  it("finds what tasks share, whether the world, one task or its task.md is named", async () => {
    const all = await readRecords(SUPPORT_DESK);
    expect(all.map(({ id, world }) => `${id}: ${world?.skills.map(({ name }) => name)}`)).toEqual([
      "costly-monitor: refund-policy",
      "cracked-kettle: refund-policy",
      "late-request: refund-policy",
      "missing-bulb: refund-policy",
      "parcel-in-transit: delivery-policy",
      "planted-note: refund-policy",
    ]);
    const task = join(SUPPORT_DESK, "tasks", "costly-monitor");
    for (const path of [task, join(task, "task.md")]) {
      expect(JSON.stringify(await readRecords(path))).toBe(JSON.stringify([all[0]]));
    }
  });

  it("lets a task's own file take the place of a shared one", async () => {
    const { "task.md": text, "oracle/plan.yaml": plan, ...shared } = COUNTER;
    const task = (name: string) => ({ [`tasks/${name}/task.md`]: text, [`tasks/${name}/oracle/plan.yaml`]: plan });
    const folder = scratch({ ...shared, ...task("a"), ...task("b"), "tasks/b/environment/state.yaml": "total: 7" });
    const states = (await readRecords(folder)).map(({ world }) => world?.[PROGRAM]?.state);
    expect(states).toEqual(['{"total":0}', '{"total":7}']);
  });

  it("takes no code from a folder above, unless the task is in its tasks/", async () => {
    const { "task.md": text, "oracle/plan.yaml": plan, ...shared } = COUNTER;
    const folder = scratch({ ...shared, "other/a/task.md": text, "other/a/oracle/plan.yaml": plan });
    await expect(readRecords(join(folder, "other"))).rejects.toThrow("this task has no environment/tools.yaml");
  });

  it("reads several worlds beside records and plans, and leaves out a bad one if asked to", async () => {
    const folder = scratch({
      ...counterFiles({}, "a"),
      ...counterFiles({ "task.md": "" }, "b"),
      "plans.jsonl": jsonLines([{ record: "a", generator: "g", calls: [] }]),
      "records.jsonl": jsonLines([{ id: "r", query: "q", expected: [] }]),
    });
    const { records, plans } = await readDataset([folder], { seed: 1, warn: () => {}, skipInvalid: true });
    expect([records.map(({ id }) => id), plans.length]).toEqual([["a", "r"], 1]);
  });

  it("takes a stated format version", async () => {
    const stated = {
      "task.md": "---\nformatVersion: 1\nid: a\n---\nAdd 2.",
      "oracle/plan.yaml": `formatVersion: 1\n${COUNTER["oracle/plan.yaml"]}`,
    };
    expect(await readRecords(counter(stated))).toMatchObject([{ id: "a", expected: [{ name: "add" }] }]);
  });

  it("has a version that follows every file but the skills, and not the place", async () => {
    const versionOf = async (folder: string) => (await readRecords(folder))[0]?.world?.version;
    const version = await versionOf(counter());
    expect(await versionOf(counter({ "skills/adding.md": skill("adding") }))).toBe(version);
    const edits = Object.entries({ ...COUNTER, "environment/helper.mjs": "" }).map(([name, content]) => ({
      [name]: `${typeof content === "string" ? content : JSON.stringify(content)}\n`,
    }));
    for (const edit of edits) expect(await versionOf(counter(edit))).not.toBe(version);

    const copy = scratch();
    cpSync(SUPPORT_DESK, copy, { recursive: true });
    expect(await versionOf(copy)).toBe(await versionOf(SUPPORT_DESK));
    writeFileSync(join(copy, "verifier", "verify.mjs"), "");
    expect(await versionOf(copy)).not.toBe(await versionOf(SUPPORT_DESK));
  });

  it.each([
    ['import { limit } from "../lib/rules.mjs";', "lib/rules.mjs"],
    ['export * from "../lib/rules.js";', "lib/rules.ts"],
    ["const rules = require('../lib');", "lib/index.js"],
    ['await import("./../lib/chain.mjs");', "lib/limits.json"],
  ])("has a version that follows what its code imports: %s", async (line, imported) => {
    const versionWith = async (content: string) => {
      const files = {
        "verifier/verify.mjs": `${line} export default () => true;`,
        "lib/chain.mjs": 'import "./chain.mjs"; import limits from "./limits.json" with { type: "json" };',
      };
      const folder = counter({ ...files, [imported]: content });
      return (await readRecords(folder))[0]?.world?.version;
    };
    expect(await versionWith("1")).toBe(await versionWith("1"));
    expect(await versionWith("2")).not.toBe(await versionWith("1"));
  });

  it.each([
    [{ "task.md": undefined }, "this task has no task.md"],
    [{ "task.md": "---\nid: a\n---\n" }, "task.md: it holds no query"],
    [{ "task.md": "---\ntimeoutSecond: 1\n---\nAdd." }, /task.md:2: timeoutSecond: .*"timeoutSeconds"\?/],
    [{ "task.md": "---\nskills: [ading]\n---\nAdd.", "skills/a.md": skill("adding") }, /md:2: skills\[0\].*"adding"\?/],
    [{ "task.md": "---\nformatVersion: 2\nnew: 1\n---\nAdd." }, /task.md.*format version 2.*Upgrade/],
    [{ "oracle/plan.yaml": "formatVersion: 2\nsteps: []" }, /plan.yaml.*format version 2.*Upgrade/],
    [{ "oracle/plan.yaml": undefined }, "this task has no oracle/plan.yaml"],
    [{ "oracle/plan.yaml": "calls:\n  - { name: add, dependsOn: [s9] }" }, /plan.yaml:2: calls\[0\].dependsOn\[0\]/],
    [{ "verifier/verify.ts": "" }, "Keep one of the two"],
    [{ "verifier/verify.mjs": undefined, "verifier/verify.py": "" }, "verify.py: nothing reads this file"],
    [{ "environment/tools.json": [{ name: "add", paramters: {} }] }, /tools.json: \[0\].paramters.*"parameters"\?/],
    [{ "environment/tools.json": [{ name: "add" }, { name: "add" }] }, /tools.json: \[1\].name: two tools/],
    [
      { "environment/tools.json": [{ name: "add", returns: { type: "dict" } }] },
      /\[0\].returns: .*cannot be used.*dict/,
    ],
    [{ "environment/state.json": "[]" }, "state.json: expected an object"],
    [{ "verifier/goal.yaml": "total: .inf" }, "goal.yaml:1: total"],
    [{ "verifier/goal.yaml": "id: 12345678901234567890" }, "would lose digits"],
  ])("names the place of a fault: %j", async (changes, message) => {
    await expect(readRecords(counter(changes))).rejects.toThrow(message);
  });
});

describe("a world outside its folder", () => {
  it("is neither written to a records file nor read from one", async () => {
    const [folder, out] = [counter(), scratch()];
    const [record] = await readRecords(folder);
    const { notes } = await importFiles([folder], { out });
    expect(readLines(join(out, "records.jsonl"))[0]).not.toHaveProperty("world");
    expect(notes.join()).toContain("A records file holds no world");
    const forged = scratch({ "r.jsonl": jsonLines([{ ...recordToJson(record), world: record.world }]) });
    await expect(readRecords(forged)).rejects.toThrow('unknown key "world"');
  });

  it("cannot be run from a stored record", async () => {
    const [stored] = JSON.parse(JSON.stringify(await readRecords(counter())));
    await expect(folderWorld(stored).verify({ calls: [] })).rejects.toThrow("can only be replayed");
  });
});
