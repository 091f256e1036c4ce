import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { againstReference } from "../../pipeline/jobs/grid/agreement/confusion.js";
import { judgeAgreement } from "../../pipeline/jobs/grid/agreement/pairs.js";
import { reliability } from "../../pipeline/jobs/grid/agreement/reliability.js";
import { sizeGap, sizeInName } from "../../pipeline/jobs/grid/agreement/size-gap.js";
import { juries, repeatVotes } from "../../pipeline/jobs/grid/agreement/votes.js";
import { parseScale } from "../../pipeline/records/scale.js";
import type { VerdictRow } from "../../pipeline/records/verdict.js";
import { Resamples } from "../../pipeline/stats/resamples.js";
import { selectAll } from "../../pipeline/table/select.js";
import { summarize } from "../../pipeline/table/summarize.js";
import { projectRoot, readJson } from "../support/files.js";
import { row, rowsOf, tableOf } from "./rows.js";

const oracle = readJson(join(projectRoot, "tests/fixtures/agreement.json"));

function contextOf(rows: VerdictRow[], coverage = undefined) {
  const table = tableOf(rows);
  const resamples = new Resamples({ records: table.columns.record.values.length, seed: 1 });
  return { all: selectAll(table), resamples, summary: summarize(table, { seed: 1, coverage }) };
}

/** A list of scores for each judge, on plans that are all correct unless `references` says otherwise. */
const panelRows = (scores: Record<string, (number | null)[]>, fields = {}, references?: number[]) =>
  Object.entries(scores).flatMap(([judge, own]) => rowsOf(own, references ?? own.map(() => 1), { judge, ...fields }));

const voteOf = (result, rule: string) => result.votes.find((vote) => vote.rule === rule);

function expectEstimate(found, { value, low, high }) {
  expect(found.value).toBeCloseTo(value, 7);
  expect(Math.abs(found.low - low) + Math.abs(found.high - high)).toBeLessThan(0.1 * (high - low));
}

describe.each(oracle.panels)("judges on the scale $scale, with failed verdicts", (panel) => {
  const rowsAs = (voice: (at: number) => Partial<VerdictRow>) =>
    panel.scores.flatMap((records, at) =>
      records.flatMap((plans, record) =>
        plans.flatMap((scores, plan) =>
          scores.map((score, metric) => {
            const reference = panel.references[record][plan][metric];
            const keys = { record: `r${record}`, item: `r${record}-${plan}`, metric: `m${metric}` };
            return row({ ...keys, score, reference, scale: parseScale(panel.scale), ...voice(at) });
          }),
        ),
      ),
    );
  const context = contextOf(rowsAs((at) => ({ judge: `judge-${at}` })));
  const repeated = contextOf(rowsAs((repeat) => ({ repeat })));

  it("have scikit-learn's kappas and confusion matrices", () => {
    const { pairs } = judgeAgreement(context).panels[0];
    expect(pairs).toHaveLength(panel.pairs.length);
    for (const [at, { n, agreement, kappa, counts }] of panel.pairs.entries()) {
      expect(pairs[at]).toMatchObject({
        n,
        agreement: { value: expect.closeTo(agreement, 12) },
        confusion: { counts },
      });
      expect(pairs[at].kappa.value).toBeCloseTo(kappa.value, 12);
    }
    expectEstimate(pairs[0].kappa, panel.pairs[0].kappa);
    expect(againstReference(context).rows.map(({ confusion }) => confusion.counts)).toEqual(panel.againstReference);
  });

  it.each(["nominal", "ordinal", "interval"])("have krippendorff's %s alpha, as judges and as repeats", (kind) => {
    expectEstimate(reliability(context).acrossJudges[0][kind], panel.alpha[kind]);
    expectEstimate(reliability(repeated).acrossRepeats[0][kind], panel.alpha[kind]);
  });

  it.each(["majority", "mean"])("have the %s vote that pandas and SciPy give", (rule) => {
    const { n, alignment, gain } = panel.votes[rule];
    const figures = { n, alignment: { value: expect.closeTo(alignment, 7) } };
    expect(voteOf(juries(context), rule)).toMatchObject({
      ...figures,
      best: { judge: `judge-${panel.best}` },
      difference: { value: expect.closeTo(gain, 7) },
    });
    expect(voteOf(repeatVotes(repeated), rule)).toMatchObject(figures);
  });
});

describe("agreement between judges", () => {
  it("takes continuous scores as they are for the interval alpha, and as pass or fail for the nominal one", () => {
    const { scores, interval, nominal } = oracle.continuous;
    const [found] = reliability(contextOf(panelRows({ ...scores }, { scale: parseScale("0..1") }))).acrossJudges;
    expect([found.interval.value, found.nominal.value]).toEqual([
      expect.closeTo(interval, 7),
      expect.closeTo(nominal, 7),
    ]);
  });

  it("counts the disagreements that involve 0.5", () => {
    const rows = panelRows({ a: [1, 0.5, 0.5, 0, 1], b: [0.5, 0, 0.5, 1, 1] }, { scale: parseScale("0,1,2") });
    expect(judgeAgreement(contextOf(rows)).panels[0].pairs[0].confusion).toMatchObject({
      disagreements: 3,
      withHalf: 2,
    });
  });

  it("gives no kappa or alpha, and says why, when all give one answer", () => {
    const context = contextOf(panelRows({ a: [1, 1], b: [1, 1] }));
    const unknown = { value: null, reason: expect.stringContaining("same answer") };
    expect(judgeAgreement(context).panels[0].pairs[0]).toMatchObject({ agreement: { value: 1 }, kappa: unknown });
    expect(reliability(context).acrossJudges[0]).toMatchObject({
      nominal: unknown,
      ordinal: unknown,
      interval: unknown,
    });
  });

  it("compares judges with different scales on pass and fail", () => {
    const rows = [...panelRows({ a: [1, 0, 0] }), ...panelRows({ b: [0.75, 0.5, 1] }, { scale: parseScale("1-5") })];
    const [{ scale, confusion }] = judgeAgreement(contextOf(rows)).panels[0].pairs;
    expect([scale, confusion.counts.flat()]).toEqual(["pass/fail", [1, 1, 0, 1]]);
  });

  it("never seats a judge twice, and names those that have nobody to be compared with", () => {
    const rows = [
      ...panelRows({ a: [1, 0], b: [1, 0] }, { rubric: "first" }),
      ...panelRows({ a: [1, 0] }, { rubric: "second" }),
      ...panelRows({ c: [1, 0] }, { metric: "sequence" }),
    ];
    const { panels, alone } = judgeAgreement(contextOf(rows));
    expect(panels.map(({ panel, pairs }) => [panel, pairs.length])).toEqual([["without-gt, first", 1]]);
    expect(alone.map(({ judge, rubric }) => `${judge} ${rubric}`)).toEqual(["a second", "c rubric"]);
  });

  it("is left out, with the reason, for one judge asked once", () => {
    const context = contextOf(panelRows({ a: [1, 0] }));
    for (const analysis of [judgeAgreement, reliability, sizeGap, juries, repeatVotes]) {
      expect(analysis(context)).toEqual({ leftOut: expect.stringMatching(/^No .*\.$/) });
    }
  });
});

describe("votes", () => {
  it.each([
    [1, null, 0],
    [1, 0, null],
    [null, 1, 0],
    [null, 0, 1],
    [0, 1, null],
    [0, null, 1],
  ])("finds no majority in [%s, %s, %s], and counts the tie", (a, b, c) => {
    const vote = voteOf(
      juries(contextOf(panelRows({ a: [a, 1, null], b: [b, 1, null], c: [c, 0, null] }))),
      "majority",
    );
    expect(vote).toMatchObject({ n: 1, tied: 1, unanswered: 1, alignment: { value: 1 } });
    expect(vote.failureBounds.alignment).toEqual({ worst: 1 / 3, best: 1 });
  });

  it("follows the most confident repeat, and ties when two that differ are as sure", () => {
    const asked = [
      [
        [0, 0.9],
        [1, 0.6],
        [1, 0.7],
      ],
      [
        [0, 0.8],
        [1, 0.8],
        [1, 0.1],
      ],
    ];
    const rows = asked.flatMap((repeats, at) =>
      repeats.map(([score, confidence], repeat) =>
        row({ item: `item-${at}`, reference: 0, score, confidence, repeat }),
      ),
    );
    expect(voteOf(repeatVotes(contextOf(rows)), "most-confident")).toMatchObject({
      tied: 1,
      alignment: { value: 1 },
      difference: { value: expect.closeTo(2 / 3, 12) },
    });
  });

  it("holds no most-confident vote when only some judges state a confidence", () => {
    const rows = [...panelRows({ a: [1, 0] }, { confidence: 0.6 }), ...panelRows({ b: [1, 1] })];
    expect(juries(contextOf(rows)).votes.map(({ rule }) => rule)).toEqual(["majority", "mean"]);
  });

  it("gives a repeated judge one vote on a jury, its first", () => {
    const again = [1, 2, 3].flatMap((repeat) => panelRows({ a: [0, 0] }, { repeat }));
    const vote = voteOf(juries(contextOf([...panelRows({ a: [1, 1], b: [1, 1], c: [0, 0] }), ...again])), "majority");
    expect(vote).toMatchObject({ voters: 3, alignment: { value: 1 } });
  });

  it("leaves out, and counts, plans on which the judges are held to different references", () => {
    const rows = [...panelRows({ a: [1, 1] }), ...panelRows({ b: [1, 0] }, { rubric: "values" }, [1, 0])];
    expect(voteOf(juries(contextOf(rows)), "mean")).toMatchObject({ n: 1, disputed: 1 });
  });

  it("sets the soft jury against each difficulty's own best judge", () => {
    const rows = panelRows({ a: [1, 1, 0, 0], b: [0, 1, 1, 1] }).map((each) => ({
      ...each,
      difficulty: each.item < "item-2" ? "easy" : "hard",
    }));
    const found = juries(contextOf(rows)).byDifficulty.map(({ best, difference }) => [best.judge, difference.value]);
    expect(found).toEqual([
      ["a", -0.25],
      ["b", -0.5],
    ]);
  });
});

describe("judge size", () => {
  it.each([
    ["qwq-32b", 32],
    ["gpt_oss_120b", 120],
    ["ollama:qwen3:0.6b", 0.6],
    ["Llama-3.3-70B-Instruct", 70],
    ["qwen3-30b-a3b", 30],
    ["smollm3_3b", 3],
    ["gpt-5.4", null],
    ["mixtral-8x7b", null],
    ["qwen_1_5b", null],
    ["llama-4-scout-17b-16e", null],
    ["model-4bit", null],
    ["70b-distilled-to-8b", null],
  ])("reads %s as %s", (name, size) => expect(sizeInName(name)).toBe(size));

  it("takes a stated size before a name's, and leaves out a judge with neither", () => {
    const scores = {
      "a-1b": [1, 1, 1, 0, 0, 0],
      "b-2b": [1, 1, 0, 0, 0, 0],
      "c-1b": [1, 0, 0, 0, 1, 1],
      d: [1, 0, 1, 0, 1, 0],
    };
    const coverage = { plans: [], judgeSizes: [{ judge: "c-1b", size: 70 }] };
    const { sizes, panels } = sizeGap(contextOf(panelRows(scores), coverage));
    expect(sizes.map(({ size, from }) => [size, from])).toEqual([
      [1, "name"],
      [2, "name"],
      [70, "study"],
      [null, null],
    ]);
    // Kappas of 2/3, -1/3 and 0 fall as the gaps rise. So they do, or the reverse, in two of the six orders.
    expect(panels[0]).toMatchObject({
      pairs: [{ gap: 1 }, { gap: 69 }, { gap: 68 }],
      rho: -1,
      p: expect.closeTo(1 / 3, 12),
    });
  });
});
