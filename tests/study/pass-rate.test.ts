import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import type { PassRateOptions } from "../../pipeline/jobs/pass-rate/options.js";
import { passRate } from "../../pipeline/jobs/pass-rate/pass-rate.js";
import { contentOf, type LogEntry, plansByItem } from "../../pipeline/records/labels/label-log.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { openLabelLog } from "../../pipeline/store/labels.js";
import { openStore, type Snapshot } from "../../pipeline/store/store.js";
import { jsonLines, readJson, scratch } from "../support/files.js";

const quiet = { onWarning: () => {} };

/** The judge passes 80% of 1,000 plans. Of the first 100, the labels pass 72 of its 80 passes and 4 of its 20 fails. */
const PLANS = Array.from({ length: 1000 }, (_, at) => {
  const score = at % 100 < 80 ? 1 : 0;
  return { item: `t${at}`, score, label: at >= 100 ? "" : at < 72 || at >= 96 ? "pass" : "fail" };
});
const csv = (header: string, rows: unknown[][]) => [header, ...rows.map((row) => row.join(","))].join("\n");
const TABLE = csv("item,score,label", PLANS.map(Object.values));

function rate(files: Record<string, string>, { labels, ...options }: PassRateOptions = {}) {
  const folder = scratch(files);
  const given = { ...quiet, ...options, out: join(folder, "out"), labels: labels && join(folder, labels) };
  return passRate(join(folder, "t.csv"), given);
}

describe("pass rate from tables", () => {
  const scores = (plans: typeof PLANS) =>
    csv(
      "item,score",
      plans.map(({ item, score }) => [item, score]),
    );
  const labels = csv(
    "Item,Label",
    PLANS.slice(0, 100).map(({ item, label }) => [item, label]),
  );

  it("counts a labelled plan once, wherever it stands", async () => {
    const one = await rate({ "t.csv": TABLE }, { sample: "random" });
    expect(one).toMatchObject({ passRate: { value: 0.76 }, rawRate: { value: 0.8 }, records: 1000 });
    const options = { sample: "random", labels: "l.csv" } as const;
    const within = await rate({ "t.csv": scores(PLANS), "l.csv": labels }, options);
    const apart = await rate({ "t.csv": scores(PLANS.slice(100)), "l.csv": TABLE }, options);
    expect([within.passRate, apart.passRate]).toEqual([one.passRate, one.passRate]);
  });

  it.each([
    [TABLE, { sample: "random", width: 0.05 }],
    [TABLE, { sample: "by-class" }],
    [scores(PLANS), {}],
  ] as const)("writes a file that fits its schema (%#)", async (table, options) => {
    const { out, passRate } = await rate({ "t.csv": table }, options);
    expect(checkSchema("pass-rate", readJson(join(out, "pass-rate.json")), "file")).toMatchObject({ passRate });
  });

  it("reads a table as a spreadsheet saves it, and a judge's own scale", async () => {
    const rows = PLANS.map(({ item, score, label }) => `${item};${score ? "4,0" : "3,0"}; ${label.toUpperCase()}`);
    const table = `\ufeffMarch\r\n Item ;SCORE;Reference\r\n${rows.join("\r\n")}`;
    expect((await rate({ "t.csv": table }, { sample: "random", scale: "1-5" })).passRate.value).toBe(0.76);
    await expect(rate({ "t.csv": table }, { sample: "random" })).rejects.toThrow(/--scale/);
  });

  it("guesses neither the sample nor the judge", async () => {
    await expect(rate({ "t.csv": TABLE })).rejects.toThrow(/--sample random/);
    const rows = PLANS.flatMap(({ item, score, label }) => [
      [item, "a", 1, label],
      [item, "openai:b", score, ""],
    ]);
    const files = { "t.csv": csv("item,judge,score,label", rows) };
    await expect(rate(files, { sample: "random" })).rejects.toThrow(/Choose one with --judge/);
    expect((await rate(files, { sample: "random", judge: "openai:b" })).passRate.value).toBe(0.76);
  });

  it("takes an empty score for a failed verdict, and names what it cannot read", async () => {
    const { verdicts } = await rate({ "t.csv": `${TABLE}\nx,,` }, { sample: "random" });
    expect(verdicts.map(({ traffic }) => traffic)).toEqual([800, 200, 1]);
    await expect(rate({ "t.csv": `${TABLE}\nt1,1,` }, { sample: "random" })).rejects.toThrow(
      /:1002: .*has a second row/,
    );
    await expect(rate({ "t.csv": `${TABLE}\nx,1,maybe` }, { sample: "random" })).rejects.toThrow(/:1002: .*"maybe"/);
    const stray = { "t.csv": scores(PLANS), "l.csv": `${labels}\nnobody,pass` };
    await expect(rate(stray, { sample: "random", labels: "l.csv" })).rejects.toThrow(/"nobody" has no verdict/);
  });

  it("refuses an audit as traffic and as labels", async () => {
    const folder = scratch({ "t.csv": TABLE });
    const out = join(folder, "audit");
    await audit({ judge: "simulated:careful", probes: ["wrong-tool"], limit: 3, out, ...quiet });
    const refusal = /Planted faults are not a sample of real ones/;
    await expect(passRate(out, quiet)).rejects.toThrow(refusal);
    for (const labels of [out, join(out, "verdicts.jsonl")]) {
      await expect(passRate(join(folder, "t.csv"), { ...quiet, labels, sample: "by-class" })).rejects.toThrow(refusal);
    }
  });
});

describe("pass rate from traces", () => {
  const trace = (at: number) => ({
    messages: [
      { role: "user", content: `Refund order ${at}` },
      { role: "assistant", tool_calls: [{ id: "a", function: { name: "refund", arguments: `{"order":${at}}` } }] },
      { role: "tool", tool_call_id: "a", content: "done" },
    ],
  });

  it("judges them with no reference, then weights the sample that the store holds", { timeout: 120_000 }, async () => {
    const folder = scratch({
      "traces/day.jsonl": jsonLines(Array.from({ length: 200 }, (_, at) => trace(at))),
      "judge.mjs": "export default async ({ calls }) => ({ pass: calls[0].arguments.order < 160 });",
    });
    const out = join(folder, "run");
    const first = await passRate(join(folder, "traces"), {
      ...quiet,
      judge: `module:${join(folder, "judge.mjs")}`,
      out,
    });
    expect(first).toMatchObject({ passRate: { value: null }, rawRate: { value: 0.8 }, replies: { new: 200 } });
    expect(readFileSync(join(out, "verdicts.jsonl"), "utf8")).toBe("");

    const store = await openStore(join(out, "store.sqlite"), { readOnly: true });
    const plans = [...plansByItem(store.readSnapshot() as Snapshot)];
    store.close();
    const byOrder = (from: number, to: number) =>
      plans.filter(
        ([, { plan }]) => Number(plan.calls[0]?.arguments.order) >= from && Number(plan.calls[0]?.arguments.order) < to,
      );
    const strata = [byOrder(0, 120), byOrder(120, 160), byOrder(160, 200)];
    const labels = strata.flatMap((own, stratum) =>
      own.slice(0, 20).map(
        ([item, plan]): LogEntry => ({
          kind: "label",
          label: { item, annotator: "test", pass: stratum === 0 },
          content: contentOf(plan),
          sawGroundTruth: false,
          savedAt: "",
        }),
      ),
    );
    const drawn = strata.map((own, at) => ({ name: String(at), items: own.map(([item]) => item), drawn: 30 }));
    const log = await openLabelLog(join(out, "store.sqlite"));
    log.append([{ kind: "sample", by: ["generator"], seed: 1, strata: drawn }, ...labels]);
    log.close();

    expect(await passRate(out, quiet)).toMatchObject({
      sample: "stratified",
      passRate: { value: 0.6 },
      spend: { calls: 0 },
      notes: ["Still to be labelled: 30 plans of the sample."],
    });
    await expect(passRate(out, { ...quiet, sample: "random" })).rejects.toThrow(/the run knows how/);
  });
});
