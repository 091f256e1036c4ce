import { join } from "node:path";
import { Ajv } from "ajv";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseScale } from "../../pipeline/records/scale.js";
import { CONDITIONS } from "../../pipeline/records/verdict.js";
import { pick, seededRandom, shuffled } from "../../pipeline/stats/random.js";
import { summarize, summaryJobs } from "../../pipeline/table/summarize.js";
import { projectRoot, readJson } from "../support/files.js";
import { row, summaryOf, tableOf } from "./rows.js";

const validate = new Ajv().compile(readJson(join(projectRoot, "schemas/summary.schema.json")));
const ESTIMATES = "alignment baseline skillScore agreement kappa weightedKappa detection falseAlarms".split(" ");

/** A small, ragged table: mixed scales, missing metrics, failures, and names that break plain objects. */
function raggedRows(seed: number) {
  const random = seededRandom(seed);
  const judges = [
    { judge: "__proto__", scale: parseScale("1-4"), answers: [0, 1 / 3, 2 / 3, 1, 1] },
    { judge: "constructor", scale: parseScale("0..1"), answers: [0.1, 0.7, 0.9] },
    { judge: "stamp", scale: parseScale("pass/fail"), answers: [1] },
  ];
  return Array.from({ length: 1 + (seed % 20) }, (_, item) => item).flatMap((item) => {
    const plan = { item: `${item}`, record: `${item % 7}`, difficulty: pick(["easy", "hard"], random) };
    return ["a", "b", "c"].slice(item % 3).flatMap((metric) => {
      const reference = pick([0, 0.1, 1 / 3, 1, 1, 1], random);
      return judges.map(({ answers, ...judge }) => {
        const failure = random() < 0.1 && { score: null, status: pick(["error", "refused"] as const, random) };
        const answer = { score: pick(answers, random), repaired: random() < 0.1 };
        return row({ ...plan, ...judge, metric, reference, ...answer, ...failure });
      });
    });
  });
}

describe("a summary", () => {
  it("has empty lists for an empty table", () => {
    expect(summaryOf([])).toEqual({ formatVersion: 1, seed: 1, simulated: false, judges: [], cells: [] });
  });

  it("orders names by code unit, and difficulties and conditions by their meaning", () => {
    const order = (field: string, names: readonly string[]) =>
      summaryOf(names.toReversed().map((name) => row({ item: name, [field]: name }))).cells.map((cell) => cell[field]);
    const expected = {
      judge: ["", "10", "9", "Z", "a", "é"],
      difficulty: ["easy", "medium", "hard", "brutal"],
      condition: [...CONDITIONS, "another"],
    };
    for (const [field, names] of Object.entries(expected)) expect(order(field, names)).toEqual(names);
  });

  it("has the same bytes for any order of rows", () => {
    const property = fc.property(fc.nat(), (seed) => {
      const rows = raggedRows(seed);
      expect(JSON.stringify(summaryOf(shuffled(rows, seededRandom(seed))))).toBe(JSON.stringify(summaryOf(rows)));
    });
    fc.assert(property, { numRuns: 25 });
  });

  it("fits its schema, and has every value inside an interval of some width", () => {
    const property = fc.property(fc.nat(), (seed) => {
      const summary = summaryOf(raggedRows(seed));
      validate(summary);
      expect(validate.errors).toBeNull();
      const estimates = [...summary.judges, ...summary.cells].flatMap((cell) => ESTIMATES.map((name) => cell[name]));
      const isSound = ({ value, low, high }) => value === null || (low <= value && value <= high && high - low > 1e-4);
      expect(estimates.filter((estimate) => !isSound(estimate))).toEqual([]);
    });
    fc.assert(property, { numRuns: 60 });
  });

  it("says what is simulated, even a generator with no verdicts", () => {
    const plans = [{ generator: "g", difficulty: "easy", simulated: true, scored: 0, leftOut: { empty: 1 } }];
    const coverage = { reference: "graph", records: 1, plans, withoutPartner: 0, pending: { plans: 0, verdicts: 0 } };
    const summary = summarize(tableOf([row()]), { seed: 1, coverage });
    expect(summary).toMatchObject({ simulated: true, coverage, judges: [{ simulated: false }] });
    expect(validate(summary)).toBe(true);
    expect(summaryOf([row({ simulatedJudge: true })])).toMatchObject({ simulated: true, cells: [{ simulated: true }] });
  });

  it("has intervals that cover the truth about 95% of the time when records are clustered", () => {
    // A quarter of plans are faulty. A fifth of records are hard: the judge errs on 40% of their plans, else on 2.5%.
    const truth = { alignment: 0.9, baseline: 0.75, skillScore: 0.6, kappa: 0.75, detection: 0.9, falseAlarms: 0.1 };
    const studies = Array.from({ length: 400 }, (_, seed) => {
      const random = seededRandom("coverage", seed);
      const rows = Array.from({ length: 100 }, (_, record) => {
        const errorRate = random() < 0.2 ? 0.4 : 0.025;
        return [0, 1, 2, 3, 4, 5].map((plan) => {
          const reference = Number(random() >= 0.25);
          const score = random() < errorRate ? 1 - reference : reference;
          return row({ item: `${record}/${plan}`, record: `${record}`, score, reference });
        });
      });
      const [judgeRow] = summaryJobs(tableOf(rows.flat()), seed);
      return judgeRow();
    });
    for (const [name, value] of Object.entries(truth)) {
      const covered = studies.filter((study) => study[name].low <= value && value <= study[name].high).length / 400;
      expect(covered, name).toBeGreaterThan(0.92);
      expect(covered, name).toBeLessThan(0.98);
    }
  });
});
