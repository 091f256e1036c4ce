import { expect, it } from "vitest";
import { confusionSection } from "../../pipeline/jobs/grid/agreement/confusion.js";
import { judgeAgreementSection } from "../../pipeline/jobs/grid/agreement/pairs.js";
import { reliabilitySection } from "../../pipeline/jobs/grid/agreement/reliability.js";
import { juriesSection } from "../../pipeline/jobs/grid/agreement/votes.js";
import { analyzeGrid } from "../../pipeline/jobs/grid/analyses.js";
import { summarize } from "../../pipeline/table/summarize.js";
import { rowsOf, tableOf } from "../analysis/rows.js";

function inputOf(scores: Record<string, (number | null)[]>, references: number[]) {
  const table = tableOf(
    Object.entries(scores).flatMap(([judge, own]) => rowsOf(own, references, { judge, simulatedJudge: true })),
  );
  const summary = summarize(table, { seed: 1 });
  return { name: "study", models: [], summary: { ...summary, analyses: analyzeGrid(table, summary) } };
}

/** Each of three judges is wrong on its own fifth of the plans, so the majority is always right. */
function threeJudges(plans: number) {
  const references = Array.from({ length: plans }, (_, at) => at % 2);
  const wrongOn = (fifth: number) => references.map((reference, at) => (at % 5 === fifth ? 1 - reference : reference));
  return inputOf({ a: wrongOn(0), b: wrongOn(1), c: wrongOn(2) }, references);
}

it("says that a jury wins only when there are plans enough to be sure", () => {
  expect(juriesSection(threeJudges(100)).blocks[0].text).toMatch(/in 1 of 2 comparisons.*\+20\.0 points.*majority/);
  expect(juriesSection(threeJudges(10)).blocks[0].text).toContain("in none of 2 comparisons.");
});

it("tells leniency from harshness, and draws the reference as rows", () => {
  const [opening, { chart }] = confusionSection(inputOf({ a: [1, 1, 1, 0, 0] }, [0, 0, 0, 0, 1])).blocks;
  expect(opening.text).toContain("75.0% too high and 25.0% too low");
  expect(chart.cells).toContainEqual({ facet: "a (simulated), without-gt", row: "fail", column: "pass", value: 0.75 });
});

it("claims no agreement with a judge that always failed", () => {
  const input = inputOf({ a: [1, 0], b: [null, null] }, [1, 0]);
  expect(judgeAgreementSection(input).blocks[0].text).toContain("No pair of judges has a kappa");
  expect(JSON.stringify(reliabilitySection(input))).toContain("No plan has two valid verdicts.");
});
