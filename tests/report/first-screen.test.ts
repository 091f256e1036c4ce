import { describe, expect, it } from "vitest";
import { findingsOf } from "../../pipeline/jobs/grid/findings.js";
import { gridReport } from "../../pipeline/jobs/grid/report.js";
import { blocksOf } from "../../pipeline/report/report.js";
import { renderTerminal } from "../../pipeline/report/terminal.js";
import { analyzed, judged } from "../analysis/grid.js";
import { rowsOf } from "../analysis/rows.js";

const said = (rows) => findingsOf(analyzed(rows)).join("\n");
const reportOf = (rows, models = []) => gridReport({ name: "study", summary: analyzed(rows), models });
const advice = (report) =>
  blocksOf(report)
    .flatMap((block) => (block.kind === "table" ? [block.table] : []))
    .find(({ name }) => name === "which-judge")
    ?.rows.map(([when, use, , , note]) => [when, use, note]);

describe("the first screen", () => {
  it("names the judge to use, says why, and calls a poor judge poor", () => {
    const text = said([...judged("good", 38, 3), ...judged("stamp", 0)]);
    expect(text).toContain("Use good. It is better than a constant answer (alignment 95.0% against 60.0%).");
    expect(text).toContain("surely leads the next best, stamp: +35.0 points");
    expect(text).toMatch(/Poor.*: stamp\./);
  });

  it("says when the lead is not sure", () => {
    expect(said([...judged("a", 40), ...judged("b", 39)])).toContain("Its lead is not sure: +1.0 points");
  });

  it("warns when the figures rest on fewer than 30 records", () => {
    const caveatsOn = (records: number) =>
      reportOf(rowsOf(Array(records).fill(1), Array(records).fill(1))).sections[0].blocks[0];
    expect(caveatsOn(29)).toEqual({ kind: "caveats", items: [expect.stringContaining("rest on 29 records")] });
    expect(caveatsOn(30)).toEqual({ kind: "caveats", items: [] });
  });

  it("recommends nothing when nothing beats a constant", () => {
    const rows = [...judged("a", 0), ...judged("b", 10, 30)];
    expect(said(rows)).toMatch(/^No judge can be recommended.* a is a poor judge/);
    expect(advice(reportOf(rows))).toEqual([["Without ground truth", "none", "none surely beats a constant"]]);
  });

  it("calls a judge weak that beats a constant but misses most faults", () => {
    expect(said(judged("a", 12))).toMatch(/^a is a weak judge/);
  });

  it("tells plans that leave no room for skill from a judge that fails them", () => {
    const ones = Array(50).fill(1);
    expect(said(rowsOf(ones, ones))).toContain("cannot tell judge from a constant answer");
    expect(said(rowsOf(Array(50).fill(0), ones))).toContain("judge is a poor judge");
  });

  it("reports a judge whose verdicts all failed, with the setting to raise", () => {
    const text = said(rowsOf([null, null], [1, 0], { status: "truncated" }));
    expect(text).toContain("Poor, with no usable verdict: judge.");
    expect(text).toContain("2 of 2 verdicts failed (2 truncated), from judge. Raise maxTokens");
  });

  it("picks a judge for each situation, and the cheapest useful one for a budget", () => {
    const under = (condition: string, caught: Record<string, number>) =>
      Object.entries(caught).flatMap(([judge, count]) => judged(judge, count, 0, { condition }));
    const rows = [
      ...under("without-gt", { dear: 40, cheap: 20, stamp: 0 }),
      ...under("with-gt", { dear: 39, cheap: 40, stamp: 0 }),
      ...under("corrupted-gt", { dear: 20, cheap: 1, stamp: 0 }),
    ];
    const models = Object.entries({ dear: 3, cheap: 0.3, stamp: 0.01 }).map(([name, cost]) => {
      const usage = { replies: 300, inputTokens: 1, outputTokens: 1, medianLatencyMs: 1, p95LatencyMs: 1 };
      return { role: "judge", name, rubric: "rubric", cost, ...usage };
    });
    const report = reportOf(rows, models);
    expect(advice(report)).toEqual([
      ["Without ground truth", "dear", "sure lead"],
      ["With ground truth", "cheap", "lead not sure"],
      ["Ground truth may be wrong", "dear", "misled: show it none"],
      ["On a budget", "cheap", "$1.00 per 1,000"],
    ]);
    const charts = blocksOf(report).flatMap((block) => (block.kind === "chart" ? [block.chart] : []));
    expect(charts.find(({ name }) => name === "skill-against-cost")).toMatchObject({
      points: [
        { label: "cheap", x: 1, y: { value: 0.5 } },
        { label: "dear", x: 10, y: { value: 1 } },
        { label: "stamp" },
      ],
    });
  });

  it("stays short with twenty judges", () => {
    const rows = Array.from({ length: 20 }, (_, at) => judged(`judge-${at}`, at < 10 ? 0 : 2 * at)).flat();
    const screen = renderTerminal(reportOf(rows), { width: 100, colour: false });
    expect(screen).toContain("7 others");
    expect(screen.split("\n").length).toBeLessThan(16);
  });
});
