import { expect, it } from "vitest";
import { analyzeGrid } from "../../pipeline/jobs/grid/analyses.js";
import { gridReport } from "../../pipeline/jobs/grid/report.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { renderMarkdown } from "../../pipeline/report/markdown.js";
import { summarize } from "../../pipeline/table/summarize.js";
import type { PlanCount } from "../../pipeline/table/summary.js";
import { judged, kept } from "./grid.js";
import { tableOf } from "./rows.js";

/** The generator `g` has 100 judged plans, of which 60 are correct. */
function analyzedWith(...counts: Pick<PlanCount, "generator" | "scored" | "leftOut">[]) {
  const table = tableOf(judged("j", 40, 0, { generator: "g", difficulty: "easy" }));
  const plans = counts.map((own) => ({ ...own, difficulty: "easy", simulated: false }));
  const coverage = { reference: "graph", records: 200, plans, withoutPartner: 0, pending: { plans: 0, verdicts: 0 } };
  const base = summarize(table, { seed: 1, coverage });
  const summary = { ...base, analyses: analyzeGrid(table, base) };
  checkSchema("summary", summary, "summary");
  const text = renderMarkdown(gridReport({ name: "s", summary, models: [] }));
  return { ...kept(summary.analyses.generatorAccuracy), text };
}

it("scores a reply with no usable plan 0, leaves out a provider's error, and leads the report with that", () => {
  const { rows, allReplies, text } = analyzedWith(
    { generator: "g", scored: 100, leftOut: { unparseable: 70, truncated: 30, error: 9 } },
    { generator: "prose", scored: 0, leftOut: { unparseable: 10 } },
    { generator: "down", scored: 0, leftOut: { error: 10 } },
  );
  expect(rows).toMatchObject([{ plans: 100, accuracy: { value: 0.6 } }]);
  // Wilson's limits are 0.5020 to 0.6906 for 60 of 100, 0.4314 to 0.5686 for 100 of 200, and 0.2775 for 0 of 10.
  const figure = { value: 0.3, low: expect.closeTo(0.502 * 0.4314, 3), high: expect.closeTo(0.6906 * 0.5686, 3) };
  expect(allReplies).toMatchObject([
    { generator: "g", replies: 200, unusable: 100, accuracy: figure, correct: figure },
    { generator: "prose", replies: 10, unusable: 10, accuracy: { value: 0, low: 0, high: expect.closeTo(0.2775, 3) } },
  ]);
  expect(text).toMatch(
    /Plans and attrition\n+Over all replies.* from 0.0%.* for prose.* to 30.0%.*judged plans' accuracy is 60.0%/,
  );
});

it("gives one figure where every reply held a plan", () => {
  const { rows, allReplies, text } = analyzedWith({ generator: "g", scored: 100, leftOut: {} });
  expect(allReplies).toMatchObject([{ unusable: 0, accuracy: rows[0].accuracy }]);
  expect(text).toMatch(/Plans and attrition\n+The plans' accuracy is 60.0%/);
});
