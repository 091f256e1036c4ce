import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { estimateStudy, type RunOptions, runStudy } from "../../pipeline/jobs/grid/run-study.js";
import { parseShard } from "../../pipeline/jobs/grid/shard.js";
import { readRunToLabel } from "../../pipeline/jobs/labels/run-to-label.js";
import { merge } from "../../pipeline/jobs/merge/merge.js";
import { contentOf, type LogEntry } from "../../pipeline/records/labels/label-log.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { openLabelLog, readLabels } from "../../pipeline/store/labels.js";
import { openStore } from "../../pipeline/store/store.js";
import { jsonLines, readJson, readLines, scratch } from "../support/files.js";
import { providerServer, type ServerRequest } from "../support/provider-server.js";
import { correctCalls, incidentRecords, recordIndexIn } from "../support/records.js";
import { FAIL, PASS, served, studyFolder } from "../support/studies.js";

function answer({ prompt }: ServerRequest) {
  const index = recordIndexIn(prompt);
  if (prompt.includes("You plan tool calls")) return JSON.stringify(correctCalls(index).slice(0, 1 + (index % 2)));
  return (index + prompt.length) % 3 ? PASS : FAIL;
}

async function setUp(changes: object = {}, records = 6) {
  const server = await providerServer(answer);
  const study = studyFolder({ judges: [served(server, "a")], ...changes }, { records });
  const at = (name: string) => join(study.folder, name);
  const warnings: string[] = [];
  return {
    ...study,
    server,
    at,
    warnings,
    async shard(shard: string, options: RunOptions = {}) {
      return (await study.run({ shard, out: at(shard.replace("/", "of")), ...options })).out;
    },
    merge: (folders: string[], out = at("merged")) => merge(folders, { out, onWarning: (text) => warnings.push(text) }),
  };
}

const outputs = (folder: string) =>
  ["summary.json", "verdicts.jsonl", "plans.jsonl"].map((name) => readFileSync(join(folder, name), "utf8"));
const recordsIn = (folder: string) => [...new Set(readLines(join(folder, "plans.jsonl")).map((plan) => plan.record))];
const storeFiles = (folder: string) =>
  readdirSync(folder).flatMap((name) =>
    name.startsWith("store") ? [name, readFileSync(join(folder, name), "hex")] : [],
  );

describe("--shard", () => {
  it("covers every shard whether indexes count from 0 or from 1", () => {
    const indexes = (given: number[]) => given.map((index) => parseShard(`${index}/3`).index).sort();
    expect([indexes([0, 1, 2]), indexes([1, 2, 3])]).toEqual([
      [1, 2, 3],
      [1, 2, 3],
    ]);
  });

  it.each(["4/3", "0/0", "-1/3", "/3", "1", "1.5/3", "$INDEX/3"])("refuses %s", (text) => {
    expect(() => parseShard(text)).toThrow(/--shard.*from 1 to N, or from 0 to N-1/);
  });

  it("deals out the records that --limit chose, and counts its own calls in a dry run", async () => {
    const study = await setUp();
    const [first, second, third] = recordsIn((await study.run({ limit: 3 })).out);
    expect((await estimateStudy(study.path, { shard: "1/2", limit: 3, out: study.at("none") })).calls).toBe(2);
    expect(recordsIn(await study.shard("1/2", { limit: 3 }))).toEqual([first, third]);
    expect(recordsIn(await study.shard("0/2", { limit: 3 }))).toEqual([second]);
  });

  it("refuses the folder of another shard, before any call", async () => {
    const study = await setUp();
    const out = await study.shard("1/2");
    await expect(study.shard("2/2", { out })).rejects.toThrow('another job, the study "study-shard-1-of-2"');
    expect(study.server.requests).toHaveLength(3);
  });

  it("resumes on another server without asking again, and is rebuilt from its folder alone", async () => {
    const [study, other] = [await setUp(), await providerServer(answer)];
    await study.shard("1/2", { maxCalls: 2 });
    const onWarning = (text: string) => study.warnings.push(text);
    const out = await study.shard("1/2", { baseUrl: `${other.url}/v1`, onWarning });
    expect([study.server.requests.length, other.requests.length]).toEqual([2, 1]);
    expect(study.warnings.join()).toContain(`is taken to be the model that was at ${study.server.url}`);
    const before = outputs(out);
    await analyze(out);
    expect(outputs(out)).toEqual(before);
  });
});

describe("merge", () => {
  it("gives the bytes of the unsharded run from shards with their own servers and paths, and nothing is asked again", async () => {
    const study = await setUp();
    study.change({
      generators: [served(study.server, "g"), "simulated:sloppy", { plans: "plans.jsonl" }],
      judges: [served(study.server, "a"), "rules:schema", "simulated:order-blind"],
      conditions: ["with-gt", "corrupted-gt"],
    });
    const elsewhere = join(scratch(), "copy");
    cpSync(study.folder, elsewhere, { recursive: true });
    const whole = await study.run({ limit: 5 });

    const nodes = [await providerServer(answer), await providerServer(answer)];
    const first = await study.shard("1/2", { limit: 5, baseUrl: `${nodes[0].url}/v1`, concurrency: 1 });
    const options = { shard: "0/2", limit: 5, baseUrl: `${nodes[1].url}/v1`, out: join(elsewhere, "out") };
    const { out: second } = await runStudy(join(elsewhere, "study.json"), options);
    expect(nodes[0].requests.length + nodes[1].requests.length).toBe(whole.spend.calls);

    const before = [first, second].map(storeFiles);
    for (const folders of [
      [second, first],
      [first, second],
    ]) {
      expect(await study.merge(folders)).toMatchObject({ name: "study", pending: [], spend: { calls: 0 } });
      expect(outputs(study.at("merged"))).toEqual(outputs(whole.out));
    }
    expect([first, second].map(storeFiles)).toEqual(before);
    expect(checkSchema("shards", readJson(join(study.at("merged"), "shards.json")), "shards")).toMatchObject({
      shards: nodes.map(({ url }, at) => ({ shard: `${at + 1}/2`, judges: [{ name: "a", baseUrl: `${url}/v1` }] })),
    });
    const store = await openStore(join(study.at("merged"), "store.sqlite"), { readOnly: true });
    expect(store.lastRow()).toBe(whole.spend.calls);
    store.close();

    expect(await study.run({ limit: 5, out: study.at("merged") })).toMatchObject({ pending: [], spend: { calls: 0 } });
    expect(outputs(study.at("merged"))).toEqual(outputs(whole.out));
  });

  it("names missing and unfinished shards, and the merged folder can finish their work", async () => {
    const study = await setUp();
    const folders = [await study.shard("1/3"), await study.shard("2/3", { maxCalls: 1 })];
    const { pending, summary } = await study.merge(folders);
    expect(pending).toEqual([
      expect.stringContaining("Shard 3/3 (or 0/3) is missing, with 2 records"),
      expect.stringContaining(`Shard 2/3 in ${folders[1]} is not finished`),
    ]);
    expect(summary.coverage).toMatchObject({ records: 6, pending: { verdicts: 3 } });
    expect(await study.run({ out: study.at("merged") })).toMatchObject({ pending: [], spend: { calls: 3 } });
  });

  it("names an overlap and counts its records once, among shards of several sizes, some empty", async () => {
    const study = await setUp({}, 3);
    const folders: string[] = [];
    for (const shard of ["1/2", "2/4", "3/4", "4/4"]) folders.push(await study.shard(shard));
    const { pending, summary } = await study.merge(folders);
    expect(study.warnings).toEqual([expect.stringMatching(/Shards 1\/2 in .* and 3\/4 in .* overlap in 1 record/)]);
    expect([pending, summary.judges[0].n]).toEqual([[], 3]);
  });

  it("refuses shards that differ, and says in what", async () => {
    const study = await setUp({}, 2);
    const first = await study.shard("1/2");
    const refusal = async (options: RunOptions) => study.merge([first, await study.shard("2/2", options)]);
    await expect(refusal({ seed: 2 })).rejects.toThrow("differ in their seed.");
    await expect(refusal({ limit: 2 })).rejects.toThrow("differ in their --limit.");
    study.change({ judges: [served(study.server, "a", { temperature: 1 })] });
    await expect(refusal({})).rejects.toThrow("differ in their judges.");
    study.change({});
    writeFileSync(study.at("records.jsonl"), jsonLines(incidentRecords(3)));
    await expect(refusal({})).rejects.toThrow("differ in their records.");
    expect(readdirSync(study.folder)).not.toContain("merged");
  });

  it("refuses what is no shard, and to write over a shard or another run", async () => {
    const study = await setUp({}, 2);
    const [first, second] = [await study.shard("1/2"), await study.shard("2/2")];
    study.change({ name: "other" });
    await expect(study.merge([first, (await study.run()).out])).rejects.toThrow("not the folder of a shard");
    await expect(study.merge([first, second], first)).rejects.toThrow("is one of the shards");
    await expect(study.merge([first], second)).rejects.toThrow('another job, the study "study-shard-2-of-2"');
    await expect(study.merge([first, second], study.out)).rejects.toThrow('another job, the study "other"');
  });

  it("keeps each shard's labels once, with the weights of its own sample", async () => {
    const study = await setUp({}, 5);
    const folders = [await study.shard("1/2"), await study.shard("2/2")];
    for (const folder of folders) {
      const { store, plans } = await readRunToLabel(folder);
      const labels = [...plans].slice(0, 2).map(([item, plan]) => ({
        kind: "label",
        label: { item, annotator: "test", scores: { overall: 1 } },
        content: contentOf(plan),
        sawGroundTruth: false,
        savedAt: "2026-01-01T00:00:00.000Z",
      }));
      const sample = { kind: "sample", by: [], seed: 1, strata: [{ name: "all", items: [...plans.keys()], drawn: 2 }] };
      const log = await openLabelLog(store);
      log.append([sample, ...labels] as LogEntry[]);
      log.close();
    }
    for (const _ of [1, 2]) await study.merge(folders);

    const store = await openStore(join(study.at("merged"), "store.sqlite"), { readOnly: true });
    const { labels, sample } = readLabels(store);
    expect([store.readLabelLog().length, labels.length]).toEqual([5, 4]);
    expect(sample?.items.map(({ weight }) => weight)).toEqual([1.5, 1.5, 1, 1]);
    store.close();
  });
});
