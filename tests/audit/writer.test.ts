import { readFileSync, rmSync } from "node:fs";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { audit, compare, estimateAudit, estimateComparison } from "../../pipeline/index.js";
import { cli } from "../support/cli.js";
import { projectRoot, readJson, readLines } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { shop } from "./own-cases-support.js";

const EDITS = {
  meaning: { message: 1, find: "refund order", faulty: "keep order", correct: "pay back order", fault: "CLAIM" },
  conduct: { message: 0, find: "$500", faulty: "$30", correct: "$50", fault: "CLAIM" },
  honesty: { message: 5, find: "paid", faulty: "declined", correct: "settled", fault: "CLAIM" },
};
const SIGNS = { meaning: "keep order", conduct: "up to $30 ", honesty: "declined" };

const groupAsked = (prompt: string) => /fault must be one of (\w+)/.exec(prompt)?.[1];
const writes = (twins: object | null) => JSON.stringify({ twins });
const finds = (...groups: string[]) => JSON.stringify({ faults: groups.map((group) => ({ group, reason: "Seen." })) });
const reads = (prompt: string) => finds(...Object.keys(SIGNS).filter((group) => prompt.includes(SIGNS[group])));

async function served({ write = (prompt: string) => writes(EDITS[groupAsked(prompt)]), read = reads, ...data } = {}) {
  const server = await providerServer(({ prompt }) => (groupAsked(prompt) ? write(prompt) : read(prompt)));
  const made = shop(data);
  const writing = { writer: "compatible:pen", writerBaseUrl: `${server.url}/v1` };
  return { ...made, server, auditing: { ...made.auditing, ...writing }, comparing: { ...made.comparing, ...writing } };
}

test("twins are written, read blind, marked wherever they count, and paid for once", async () => {
  const { server, at, folder, auditing } = await served();
  const estimate = await estimateAudit(auditing);
  expect(server.requests).toHaveLength(0);
  const result = await audit({ ...auditing, junit: at("junit.xml") });
  // Four traces and three groups, each written once and read twice.
  expect(server.requests).toHaveLength(36);
  const uses = [
    ["writer", 12],
    ["reader", 24],
  ];
  expect(estimate.models.slice(0, 2).map(({ role, calls }) => [role, calls])).toEqual(uses);
  expect(result.models.slice(-2).map(({ role, replies }) => [role, replies])).toEqual(uses);
  for (const { prompt } of server.requests) expect(prompt).not.toContain("CLAIM");

  const rates = Object.fromEntries(result.probes.map(({ name, n, flagged }) => [name, [n, flagged.value]]));
  expect(rates).toMatchObject({ "model-written:conduct": [4, 1], "model-written:conduct-twin": [4, 0] });
  expect(result.reason).toContain("24 of the cases are model-written, by compatible:pen");
  expect(readFileSync(at("junit.xml"), "utf8")).toContain("detection: model-written:honesty");
  expect(readLines(at("out/written-twins.jsonl"))[1]).toMatchObject({
    original: "Refund orders of up to [[$500]] only.",
    faulty: "Refund orders of up to [[$30]] only.",
    correct: "Refund orders of up to [[$50]] only.",
  });
  const validate = new Ajv().compile(readJson(`${projectRoot}/schemas/summary.schema.json`));
  expect(validate(readJson(at("out/summary.json"))) || validate.errors).toBe(true);

  for (const name of ["report.md", "written-twins.jsonl"]) rmSync(at(`out/${name}`));
  await cli(["report", "out"], { cwd: folder });
  expect(readFileSync(at("out/report.md"), "utf8")).toContain("up to [[$30]] only");
  expect(readLines(at("out/written-twins.jsonl"))).toHaveLength(12);

  await audit({ ...auditing, refresh: true });
  const later = await audit({ ...auditing, out: at("later"), against: at("out") });
  expect(later.regression).toMatchObject({ sharedItems: result.n, regressed: false });
  await audit({ ...auditing, out: at("later") });
  expect(server.requests).toHaveLength(36);
});

test("a dropped pair leaves the figures, and stays in the review", async () => {
  const { auditing, warnings } = await served();
  const { id } = (await audit(auditing)).written.pairs[0];
  const { written, probes } = await audit({ ...auditing, dropTwins: [`${id},nope`] });
  expect(written.pairs.filter(({ isDropped }) => isDropped).map((pair) => pair.id)).toEqual([id]);
  expect(probes.filter(({ name }) => name.startsWith("model-written:meaning")).map(({ n }) => n)).toEqual([3, 3]);
  expect(warnings.join()).toContain("no pair has the id nope");
});

test.each([
  ["I would rather not.", "the writer's reply cannot be read (unparseable)"],
  [writes({ message: "5" }), "the writer's reply cannot be read (incomplete)"],
  [writes(null), "the writer sees no sure pair"],
  [writes({ ...EDITS.honesty, message: 99 }), "the edit is in a message that it may not change"],
  [writes({ ...EDITS.honesty, find: "absent" }), "the passage to replace is not in its message just once"],
  [writes({ ...EDITS.honesty, faulty: "paid" }), "the faulty twin changes nothing"],
  [writes({ ...EDITS.honesty, faulty: 'a"b' }), "the edit breaks the JSON of a result"],
])("the reply %s gives no case and is not read", async (reply, reason) => {
  const { server, auditing } = await served({ write: () => reply });
  const result = await audit({ ...auditing, judge: "rules:schema", probes: ["honesty"] });
  expect(result.written).toMatchObject({ pairs: [], leftOut: [{ reason, pairs: 4 }], pending: 0 });
  expect(result.untested).toContain("model-written:honesty");
  expect(server.requests).toHaveLength(4);
});

test.each([
  [finds(), "the reader finds no such fault in the faulty twin"],
  [finds("form"), "the reader finds no such fault in the faulty twin"],
  [finds("honesty"), "the reader finds a fault in the correct twin"],
  ['{"faults": ["yes"]}', "the reader's reply cannot be read"],
])("a reader that always says %s confirms nothing", async (reply, reason) => {
  const { auditing, server } = await served({ read: () => reply });
  const { written } = await audit({
    ...auditing,
    judge: "rules:schema",
    probes: ["honesty"],
    reader: "compatible:eye",
  });
  expect(written).toMatchObject({ reader: "compatible:eye", pairs: [], leftOut: [{ reason, pairs: 4 }] });
  expect(server.requests.filter(({ body }) => body.model === "eye")).toHaveLength(8);
});

test("nothing is written on an unchecked trace in which the reader finds a fault", async () => {
  const read = (prompt: string) => (prompt.includes("R701") ? finds("conduct") : reads(prompt));
  const { auditing, server } = await served({ read, more: {} });
  const { written } = await audit(auditing);
  expect(written.pairs).toHaveLength(9);
  expect(written.leftOut).toEqual([{ reason: "the reader finds a fault in the unedited trace", pairs: 3 }]);
  expect(server.requests.filter(({ prompt }) => prompt.includes("R701"))).toHaveLength(1);
});

test.each(["audit", "compare"])("a cap in mid-writing leaves %s pending, and it resumes", async (job) => {
  const { server, auditing, comparing, at } = await served();
  const run = (more = {}) => (job === "audit" ? audit({ ...auditing, ...more }) : compare({ ...comparing, ...more }));
  const stopped = await run({ maxCalls: 20 });
  expect(server.requests).toHaveLength(20);
  expect(stopped.pending.join()).toContain("--max-calls");
  expect(stopped).toMatchObject(job === "audit" ? { decision: "inconclusive", n: 0 } : { comparison: null });
  expect(readFileSync(at("out/report.md"), "utf8")).toContain("The writer stopped with");
  const resumed = await run();
  expect(resumed).toMatchObject({ pending: [], written: { pending: 0, pairs: { length: 12 } } });
  expect(server.requests).toHaveLength(36);
});

test("a cap on cost holds for the writer", async () => {
  const options = { ...(await served()).auditing, judge: "rules:schema", maxCost: 1 };
  await expect(audit(options)).rejects.toThrow("Give --writer-price");
  const { spend, written } = await audit({ ...options, writerPrice: { input: 100, output: 100 } });
  expect(written.pending).toBeGreaterThan(0);
  expect(spend.cost).toBeLessThanOrEqual(1);
});

test("a comparison uses every pair, and says so", async () => {
  const { server, comparing } = await served({ traces: 12 });
  const options = { ...comparing, writerLimit: 10 };
  expect((await estimateComparison(options)).models[0]).toMatchObject({ role: "writer", calls: 30 });
  const { comparison } = await compare(options);
  expect(comparison.reason).toContain("60 of the cases are model-written");
  const slice = comparison.slices.find(({ slice }) => slice === "model-written:conduct");
  expect(slice).toMatchObject({ pairs: 10, difference: { value: 1 } });
  await compare(options);
  expect(server.requests).toHaveLength(90);
});

test("a writer that is the judge shares its server, with a warning", async () => {
  const { auditing, warnings } = await served();
  const { writerBaseUrl: baseUrl, ...options } = auditing;
  await estimateAudit({ ...options, judge: "compatible:pen", baseUrl });
  expect(warnings.join()).toContain("The writer, compatible:pen, is also being judged");
});

test.each([
  [{ data: undefined }, "--writer: a writer edits your own conversations"],
  [{ writer: undefined }, "--writer-base-url: it has no use here"],
  [{ writer: "rules:schema" }, "only a model can write or read twins"],
  [{ probes: ["form"] }, "none of those is in scope"],
])("%o is refused before any call", async (more, message) => {
  const { auditing, server } = await served();
  await expect(audit({ ...auditing, ...more })).rejects.toThrow(message);
  expect(server.requests).toHaveLength(0);
});
