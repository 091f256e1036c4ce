import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import type { CallGraph } from "../../pipeline/report/cases/case-set.js";
import { comparePlan } from "../../pipeline/report/cases/compare-plan.js";
import { type CaseSources, gatherCases, withCases } from "../../pipeline/report/cases/gather.js";
import { renderCases, renderHtml } from "../../pipeline/report/html.js";
import { scoreGraph } from "../../pipeline/scoring/graph.js";
import { sampleCases } from "../../pipeline/table/case-sample.js";
import { row, tableOf } from "../analysis/rows.js";
import { call, from, plan, record, step } from "../scoring/builders.js";
import { hasChromium, openPage } from "../support/browser.js";
import { scratch } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

const gather = (rows: VerdictRow[], sources: Partial<CaseSources> = {}) =>
  gatherCases(sampleCases(tableOf(rows), { seed: 1 }), { eachRow: async (onRow) => rows.forEach(onRow), ...sources });
const marksOf = ({ nodes }: CallGraph) => nodes.map(({ name, marks }) => [name, ...marks].join(": "));
const chain = [
  step("a"),
  step("b", { x: from("a.id") }, { dependsOn: ["a"] }),
  step("c", { n: 1 }, { dependsOn: ["b"] }),
];

describe("a plan beside its ground truth", () => {
  it("marks what is missing, extra, out of order and wrong", () => {
    const calls = [call("c", { n: 2 }), call("a"), call("z")];
    const found = comparePlan(calls, record([...chain, step("o", {}, { optional: true })]));
    expect(marksOf(found.plan)).toEqual(["c: out of order: wrong arguments", "a", "z: extra"]);
    expect(marksOf(found.truth)).toEqual(["a", "b: missing", "c", "o: optional, left out"]);
    expect(found.differences).toEqual([{ call: "s1 c", key: "n", given: "2", expected: "1" }]);
    expect(found.notes).toEqual(["In the plan, s1 c should come after s2."]);
  });

  it("lists only the arguments that the reference rejects", () => {
    const steps = [step("a", {}, { output: { id: 7 } }), step("b", { x: from("a.id"), y: { $oneOf: [1, 2] }, z: 1 })];
    const { differences } = comparePlan([call("a"), call("b", { x: 7, y: 2 })], record(steps));
    expect(differences).toEqual([{ call: "s2 b", key: "z", expected: "1" }]);
  });

  it("draws the alternative that was scored", () => {
    expect(marksOf(comparePlan([call("z")], record(chain, { alternatives: [[step("z")]] })).truth)).toEqual(["z"]);
  });

  it("marks something exactly when the graph reference takes something off, even in a cycle of wires", () => {
    const ids = fc.constantFrom("a", "a2", "b", "c", "z");
    const args = fc.oneof(
      fc.constantFrom({}, { n: 1 }),
      ids.map((id) => ({ x: from(`${id}.id`) })),
    );
    const correct = [call("a"), call("b", { x: from("a.id") }), call("c", { n: 1 })];
    const plans = fc.tuple(
      fc.shuffledSubarray(correct),
      fc.array(fc.tuple(ids, args), { maxLength: 2, size: "xsmall" }),
    );
    const agrees = fc.property(plans, ([kept, added]) => {
      const calls = [...kept, ...added.map(([id, given]) => call(id, given))];
      const found = comparePlan(calls, record(chain));
      const marks = [...found.plan.nodes, ...found.truth.nodes].flatMap((node) => node.marks);
      const scores = scoreGraph(calls, record(chain));
      expect(marks.includes("missing")).toBe(scores.query_coverage !== 1);
      if (scores.query_coverage === 0) return;
      expect(marks.includes("missing") || marks.includes("extra")).toBe(scores.tool_selection !== 1);
      expect(marks.includes("out of order")).toBe(scores.sequence !== 1);
      expect(found.differences.length > 0).toBe(scores.argument_values !== 1);
    });
    fc.assert(agrees, { seed: 1, numRuns: 500 });
  });

  it("draws each step under those that it needs", () => {
    const [c, b, a] = comparePlan([], record(chain.toReversed())).truth.nodes;
    expect(a.y + a.height).toBeLessThan(b.y);
    expect(b.y + b.height).toBeLessThan(c.y);
  });

  it("trims long plans and huge outputs, and says so", () => {
    const calls = Array.from({ length: 50 }, (_, at) => call(`z${at}`, {}, { output: "x".repeat(100_000) }));
    const found = comparePlan(calls, record(chain));
    expect(found.notes).toEqual(["Only the first 40 of the plan's 50 calls are drawn."]);
    expect(found.plan.nodes[0].result).toMatch(/^"x{399}… \[99,602 characters trimmed\]$/);
  });
});

describe("gathering", () => {
  it("keeps the page small when reasons are huge, and says that it is a sample", async () => {
    const reason = "<é".repeat(50_000);
    const rows = Array.from({ length: 300 * 12 }, (_, at) =>
      row({ item: `item-${at % 300}`, judge: `judge-${Math.floor(at / 300)}`, reference: 0, reason }),
    );
    const cases = await gather(rows);
    expect(Buffer.byteLength(renderCases(cases))).toBeLessThan(5_100_000);
    expect(cases.cases[0].verdicts[0].reason).toMatch(/98,000 characters trimmed/);
    const [introduction] = withCases({ title: "", subtitle: "", sections: [] }, cases).sections[0].blocks;
    expect(introduction).toMatchObject({ text: expect.stringMatching(/On 300 of 300 plans.* a sample of \d\d,/) });
  });

  it("shows the query that the judge saw, where a trial opens in words of its own", async () => {
    const rows = [row({ item: "r/g/default/0", record: "r", generator: "g", reference: 0 })];
    const records = [record(chain, { queries: { default: "The first trial's words." } })];
    const plans = [{ ...plan([call("a")]), messages: [{ role: "user", content: "This trial's words." }] }];
    expect((await gather(rows, { records, plans })).cases[0].query).toBe("This trial's words.");
  });

  it("puts a run's queries and reasons in its report", async () => {
    const study = studyFolder({ judges: ["simulated:careful?falseAlarms=1"] });
    await study.run();
    const page = readFileSync(join(study.out, "report.html"), "utf8");
    const { cases } = JSON.parse(/"application\/json">(.*?)<\/script>/.exec(page)?.[1] ?? "");
    expect(cases).toHaveLength(2);
    for (const verdict of study.verdicts()) {
      expect(cases.find(({ item }) => item === verdict.item)).toMatchObject({
        query: expect.stringContaining("Page whoever owns"),
        verdicts: [{ disputes: ["false-alarm"], reason: verdict.reason }],
      });
    }
  });
});

describe.skipIf(!hasChromium)("the case browser", { timeout: 60_000 }, () => {
  const markup = '</script><!--<script><img src="x.png" onerror="document.title=1">';
  const rows = [
    row({ item: "r/g/default/0", record: "r", generator: "g", judge: "lax", reference: 0, reason: markup }),
    row({ item: "r/g/default/0", record: "r", generator: "g", judge: markup, score: 0, reference: 0 }),
    row({ item: "bare", judge: markup, score: 0, reason: "A needle" }),
    row({ item: "lost", judge: "lax", score: null, reason: "Overloaded" }),
  ];
  async function open(options = {}) {
    const records = [record(chain, { queries: { default: markup } })];
    const cases = await gather(rows, { records, plans: [plan([call("c", { n: markup }), call(markup)])] });
    const html = renderHtml(withCases({ title: "Title", subtitle: "", sections: [] }, cases), {
      drawings: new Map(),
      simulated: false,
    });
    const opened = await openPage(join(scratch({ "report.html": html }), "report.html"), options);
    const listed = () => opened.page.locator(".case-title").allTextContents();
    return { ...opened, listed, detail: opened.page.locator(".case-detail") };
  }

  it("filters on one and the same verdict, searches, and moves by keyboard", async () => {
    const { page, errors, requests, listed, detail } = await open();
    const choose = (name: string, label: string) => page.getByRole("combobox", { name }).selectOption({ label });
    const all = await listed();
    await page.getByRole("listbox").press("End");
    await page.getByRole("listbox").press("ArrowUp");
    expect(await page.locator('[aria-selected="true"] .case-title').textContent()).toBe(all[1]);
    expect(await detail.textContent()).toContain(all[1]);

    await page.getByRole("searchbox").fill("NEEDLE");
    expect(await listed()).toEqual(["bare"]);
    expect(await page.getByRole("status").textContent()).toBe("1 of 3 cases");
    await page.getByRole("searchbox").fill("");
    await choose("Disagreement", "Failed verdict");
    expect(await detail.innerText()).toContain("Overloaded");
    await choose("Disagreement", "Missed fault");
    expect(await listed()).toEqual([markup]);
    await choose("Judge", markup);
    expect(await detail.innerText()).toBe("No case fits these filters.");
    expect([errors, requests]).toEqual([[], []]);
  });

  it("keeps users' text as text, names each mark, and fits a phone", async () => {
    const { page, errors, requests, detail } = await open({ viewport: { width: 360, height: 700 } });
    await page.locator(".case-title", { hasText: "script" }).click();
    expect(await detail.locator("blockquote, .case-reason").allTextContents()).toEqual([markup, markup]);
    expect(await detail.locator(".case-mark").allTextContents()).toEqual([
      "wrong arguments",
      "extra",
      "missing",
      "missing",
    ]);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
    expect([errors, requests]).toEqual([[], []]);
  });
});
