import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { standingOf } from "../../pipeline/jobs/grid/analysis/best-judges.js";
import { gridReport } from "../../pipeline/jobs/grid/report.js";
import { parseScale } from "../../pipeline/records/scale.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { renderMarkdown } from "../../pipeline/report/markdown.js";
import { blocksOf } from "../../pipeline/report/report.js";
import { analyzed, judged, kept } from "./grid.js";
import { row, rowsOf } from "./rows.js";

const three = parseScale("0,0.5,1");

describe("the best judge", () => {
  const contestOf = (rows) => kept(analyzed(rows).analyses.bestJudges).rows[0];

  it("is sure of a wide lead, and not of a narrow one", () => {
    const wide = contestOf([...judged("a", 40), ...judged("b", 20)]);
    expect(wide).toMatchObject({ measure: "alignment", gap: { value: 0.2 }, sure: true });
    expect(contestOf([...judged("a", 40), ...judged("b", 38)])).toMatchObject({ gap: { value: 0.02 }, sure: false });
  });

  it("is not sure of a lead that failed verdicts could undo", () => {
    const failing = judged("a", 40).map((each, at) =>
      at >= 70 ? { ...each, score: null, status: "error" as const } : each,
    );
    const contest = contestOf([...failing, ...judged("b", 20)]);
    expect(contest.holmP).toBeLessThan(0.05);
    expect(contest).toMatchObject({ ranking: [{ judge: "a", worst: 0.7 }, { judge: "b" }], sure: false });
  });

  it.each([
    ["scales", judged("b", 20, 0, { scale: three })],
    ["metrics", judged("b", 20, 0, { metric: "sequence" })],
    ["references", judged("b", 20).map((each, at) => (at === 39 ? { ...each, reference: 1 } : each))],
  ])("is not chosen on alignment among judges with different %s", (_, other) => {
    const { analyses } = analyzed([...judged("a", 30, 6), ...other]);
    const { rows, amongAlike } = kept(analyses.bestJudges);
    expect(rows[0]).toMatchObject({ measure: "balancedAccuracy", ranking: [{ figure: { value: 0.825 } }, {}] });
    expect(amongAlike).toEqual([]);
    expect(analyses.judgeBand).toHaveProperty("leftOut");
  });

  it("asks more of the best of many judges before it calls it better than a constant", () => {
    const skill = { value: 0.22, low: 0.02, high: 0.42 };
    expect([standingOf(skill, 1), standingOf(skill, 6)]).toEqual(["better", "unsure"]);
  });
});

describe("ground-truth lift", () => {
  it("weighs cells alike whatever their size, and averages repeats first", () => {
    const cell = (generator: string, condition: string, scores: number[], repeat = 0) =>
      scores.map((score, at) => row({ item: `${generator}${at}`, generator, condition, score, repeat }));
    const { analyses } = analyzed([
      ...cell("small", "with-gt", [1]),
      ...cell("small", "without-gt", [0]),
      ...cell("small", "without-gt", [1], 1),
      ...cell("large", "with-gt", [1, 1, 1]),
      ...cell("large", "without-gt", [1, 1, 1]),
    ]);
    expect(kept(analyses.groundTruthLift).rows).toMatchObject([{ pairs: 4, difference: { value: 0.25 } }]);
  });

  it("gains nothing from a failure, and bounds it", () => {
    const { analyses } = analyzed([...rowsOf([1, null], [1, 1], { condition: "with-gt" }), ...rowsOf([1, 0], [1, 1])]);
    const [lift] = kept(analyses.groundTruthLift).rows;
    expect(lift).toMatchObject({ pairs: 1, difference: { value: 0 }, failureBounds: { low: 0, high: 0.5 } });
    expect(analyses.attrition).toMatchObject({ verdicts: { asked: 4, failed: 1 }, pairs: { asked: 2, broken: 1 } });
  });
});

it("shows how the paper's collapse flatters a judge that always hedges", () => {
  const { analyses } = analyzed(rowsOf([0.5, 0.5, 0.5, 0.5], [1, 1, 1, 0], { scale: three }));
  expect(kept(analyses.binaryCollapse).rows).toMatchObject([
    { alignment: 0.5, hedged: 1, paperCollapse: { value: 1 }, threshold: { value: 0.25 }, thresholdBaseline: 0.75 },
  ]);
});

describe("ablations", () => {
  const model = (name: string, spec: string, settings = {}) => ({
    name,
    kind: "model" as const,
    model: spec,
    settings,
  });

  it("compare the rubrics of one judge", () => {
    const { analyses } = analyzed([...judged("a", 10, 0, { rubric: "one" }), ...judged("a", 40, 6, { rubric: "two" })]);
    expect(kept(analyses.ablations).rows).toMatchObject([
      {
        changes: [{ setting: "rubric", from: "one", to: "two" }],
        difference: { value: 0.24 },
        detection: { value: 0.75 },
        falseAlarms: { value: 0.1 },
      },
    ]);
  });

  it("compare one model under two settings, and never two models", () => {
    const judges = [
      model("a", "ollama:m"),
      model("b", "ollama:m", { thinking: false }),
      model("c", "ollama:n", { temperature: 1 }),
    ];
    const { analyses } = analyzed([...judged("a", 40), ...judged("b", 30), ...judged("c", 20)], {
      judges,
      generators: [],
    });
    expect(kept(analyses.ablations).rows).toMatchObject([
      { changes: [{ setting: "thinking", from: "default", to: "false" }], difference: { value: -0.1 } },
    ]);
  });
});

it("finds self-preference by model, whatever the names and providers", () => {
  const plans = (judge: string, caught: number, generator: string) =>
    judged(judge, caught).map((each) => ({ ...each, generator, item: `${generator} ${each.item}` }));
  const rows = [
    ...plans("a", 10, "mine"),
    ...plans("a", 30, "theirs"),
    ...plans("b", 40, "mine"),
    ...plans("b", 40, "theirs"),
  ];
  const setups = {
    judges: [{ name: "a", kind: "model" as const, model: "openai:m" }],
    generators: [{ name: "mine", model: "openrouter:openai/m" }],
  };
  const [found] = kept(analyzed(rows, setups).analyses.selfPreference).rows;
  expect(found).toMatchObject({ judge: "a", generators: ["mine"], preference: { value: 0.2 } });
  expect(found.holmP).toBeLessThan(0.05);
});

it("analyzes and reports any ragged table, within the schema, and with no figure that is not a number", () => {
  const one = (...values) => fc.constantFrom(...values);
  const verdict = fc.record({
    judge: one("a", "b", "__proto__"),
    rubric: one("one", "two"),
    condition: one("with-gt", "without-gt", "corrupted-gt"),
    record: one("0", "1", "2"),
    generator: one("a", "g"),
    difficulty: one("easy", "hard"),
    repeat: one(0, 0, 1),
    metric: one("sequence", "overall"),
    score: one(0, 1, 1, null),
  });
  const table = fc.uniqueArray(verdict, {
    maxLength: 120,
    size: "max",
    selector: ({ score: _, ...key }) => JSON.stringify(key),
  });
  const property = fc.property(table, one("pass/fail", "1-5", "0..1"), (verdicts, scale) => {
    const rows = verdicts.map((each) => {
      const item = `${each.record} ${each.generator} ${each.difficulty}`;
      const topology = each.record === "0" ? "linear" : undefined;
      return row({ ...each, item, topology, scale: parseScale(scale), reference: Number(each.record) / 2 });
    });
    const summary = analyzed(rows);
    checkSchema("summary", JSON.parse(JSON.stringify(summary)), "summary");
    const report = gridReport({ name: "any", summary, models: [] });
    expect(renderMarkdown(report)).not.toMatch(/NaN|undefined|Infinity|\[object/);
    const names = blocksOf(report)
      .flatMap((block) => (block.kind === "table" ? [block.table] : []))
      .map(({ name }) => name);
    expect(names).toEqual([...new Set(names)]);
  });
  fc.assert(property, { seed: 1, numRuns: 20, endOnFailure: true });
}, 120_000);
