import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { planFigures } from "../../pipeline/jobs/grid/execution/execution.js";
import { gridReport } from "../../pipeline/jobs/grid/report.js";
import { merge } from "../../pipeline/jobs/merge/merge.js";
import type { Plan } from "../../pipeline/records/plan.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { renderMarkdown } from "../../pipeline/report/markdown.js";
import { renderTerminal } from "../../pipeline/report/terminal.js";
import { seededRandom, shuffled } from "../../pipeline/stats/random.js";
import { call, plan, record, step } from "../scoring/builders.js";
import { studyFolder } from "../support/studies.js";

const records = Array.from({ length: 30 }, (_, at) => record([step("a", { x: 1 }), step("b")], { id: `r${at}` }));
const RIGHT = [call("a", { x: 1 }), call("b")];
const SWAPPED = RIGHT.toReversed();
const WRONG_VALUE = [call("a", { x: 2 }), call("b")];
const PASSED = { execution: { status: "passed" } } as const;
const FAILED = { execution: { status: "failed", reason: "No refund." } } as const;
const BROKEN = { execution: { status: "broken", reason: "The verifier threw." } } as const;

function summaryOf(plans: Plan[]) {
  const base = { formatVersion: 1, seed: 1, simulated: false, judges: [], cells: [] };
  return checkSchema<typeof base & ReturnType<typeof planFigures>>(
    "summary",
    { ...base, ...planFigures({ records, plans }, 1) },
    "summary",
  );
}
const reportOf = (plans: Plan[]) => gridReport({ name: "s", summary: summaryOf(plans), models: [] });
const near = (value: number, low: number, high: number) => ({
  value: expect.closeTo(value, 7),
  low: expect.closeTo(low, 7),
  high: expect.closeTo(high, 7),
});

describe("pass rates", () => {
  /** Successes in three trials, for each record at easy and at hard. */
  const SUCCESSES = [
    [3, 3],
    [3, 2],
    [1, 0],
    [2, 0],
    [0, 0],
    [3, 1],
  ];
  const trials = (mark: (succeeds: boolean) => Partial<Plan>): Plan[] =>
    SUCCESSES.flatMap((own, at) =>
      (["easy", "hard"] as const).flatMap((difficulty, level) =>
        [0, 1, 2].map((trial) => plan(RIGHT, { record: `r${at}`, difficulty, trial, ...mark(trial < own[level]) })),
      ),
    );
  const executed = trials((succeeds) => (succeeds ? PASSED : FAILED));
  // The limits are the roots of Wilson's quadratic on six clusters, from NumPy with SciPy's t.
  const TWO_TRIALS = {
    k: 2,
    tasks: 12,
    any: near(11 / 18, 0.23997995, 0.88662886),
    all: near(7 / 18, 0.11337114, 0.76002005),
  };

  it("take the record as the unit, across its difficulties and trials", () => {
    const [all, ...levels] = summaryOf(executed).execution.generators;
    expect(all).toMatchObject({ difficulty: null, attempts: 36, records: 6, passed: 18 });
    expect(all.passRate).toEqual(near(0.5, 0.1811659, 0.8188341));
    expect(all.passK[1]).toEqual(TWO_TRIALS);
    expect(levels.map(({ difficulty, passed }) => [difficulty, passed])).toEqual([
      ["easy", 12],
      ["hard", 6],
    ]);
  });

  it("give pass@k of recorded outcomes too, where only a full reward is a success", () => {
    const plans = trials((succeeds) => ({ outcome: succeeds ? 1 : 0.9 }));
    expect(summaryOf(plans).execution).toBeUndefined();
    expect(summaryOf(plans).recordedPassK[1]).toEqual({ generator: "g", ...TWO_TRIALS });
    expect(renderMarkdown(reportOf(plans))).toMatch(
      /by recorded outcome\n+In 3 trials, g succeeds at least once on 66.7%/,
    );
    expect(summaryOf(plans.filter(({ trial }) => trial === 0)).recordedPassK).toBeUndefined();
  });

  it("count a broken world as no pass, and leave out a provider's error", () => {
    const effort = { turns: 9, hitStepLimit: true };
    const lost = [
      plan(RIGHT, { record: "r0", difficulty: "easy", trial: 3, effort, ...BROKEN }),
      plan(RIGHT, { record: "r9", difficulty: "easy", ...BROKEN }),
      plan([], { record: "r8", difficulty: "easy", status: "error" }),
    ];
    const [before, after] = [executed, [...lost, ...executed]].map((plans) => summaryOf(plans).execution);
    const { attempts, passed, failures } = before.generators[0];
    expect(after.generators[0]).toMatchObject({ attempts: attempts + 2, passed, failures, broken: 2, notExecuted: 1 });
    expect(after.generators[0].passRate.value).toBeCloseTo(passed / (attempts + 2), 8);
    expect(after.references).toEqual(before.references);
    expect(after.broken.reasons).toEqual([
      { reason: "The verifier threw.", plans: 2, records: 2, example: "r0/g/easy/3" },
    ]);

    expect(summaryOf(lost).execution.generators[0].passRate.value).toBeNull();
    expect(renderMarkdown(reportOf(lost))).toMatch(
      /broke on 2 plans.*1 plan of g.*there is no pass rate.*verifier threw/s,
    );
  });

  it("have an interval that holds the rate whatever the broken worlds would have said", () => {
    const plans = [...Array(10).keys()].map((at) => plan(RIGHT, { record: `r${at}`, ...(at < 5 ? PASSED : BROKEN) }));
    // Wilson's lower limit for 5 of 10. That for 5 of 5 is 0.566.
    expect(summaryOf(plans).execution.generators[0].passRate).toEqual(near(0.5, 0.2365930905, 1));
    const failing = plans.map((each, at) => (at < 5 ? { ...each, ...FAILED } : each));
    expect(summaryOf(failing).execution.generators[0].passRate).toEqual(near(0, 0, 0.7634069095));
  });

  it("have intervals of pass@k and pass^k that hold whatever the broken worlds would have said", () => {
    const secondTrialBreaksOnHalf = (result: Partial<Plan>) =>
      [...Array(10).keys()].flatMap((at) =>
        [0, 1].map((trial) => plan(RIGHT, { record: `r${at}`, trial, ...(trial === 1 && at >= 5 ? BROKEN : result) })),
      );
    const twoTrials = (result: Partial<Plan>) =>
      summaryOf(secondTrialBreaksOnHalf(result)).execution.generators[0].passK[1];
    // Wilson's limits for 5 of 10, where 5 of 5 would give 0.566 and 0 of 5 would give 0.434.
    expect(twoTrials(PASSED)).toMatchObject({ k: 2, tasks: 10, all: near(0.5, 0.2365930905, 1) });
    expect(twoTrials(FAILED)).toMatchObject({ k: 2, tasks: 10, any: near(0, 0, 0.7634069095) });
  });

  it("come with stages, matches and effort, and with no time", () => {
    const effort = (turns: number, more = {}) => ({ effort: { turns, hitStepLimit: false, latencyMs: 77, ...more } });
    const noPlan = { status: "failed", stage: "no-plan", reason: "Prose." } as const;
    const plans = [
      plan(RIGHT, { ...PASSED, ...effort(3, { inputTokens: 100 }) }),
      plan(SWAPPED, { ...PASSED, ...effort(3, { inputTokens: 300 }) }),
      plan(RIGHT.slice(0, 1), { ...FAILED, ...effort(5, { hitStepLimit: true }) }),
      plan([], { status: "unparseable", execution: noPlan, ...effort(1) }),
    ].map((each, at) => ({ ...each, record: `r${at}` }));
    const [row, ...others] = summaryOf(plans).execution.generators;
    expect(others).toEqual([]);
    expect(row.failures).toMatchObject({ "stopped-early": 1, "no-plan": 1, order: 0 });
    expect(Object.values(row.trajectory).map(({ value }) => value)).toEqual([0.25, 0.5, 0.75, 0.5]);
    expect(row.effort).toEqual({ attempts: 4, turns: 3, inputTokens: 200, outputTokens: null, stepLimitHits: 1 });
  });
});

describe("the references", () => {
  // One works but reorders its calls on 20 records. The other keeps the order, and has a wrong value on 10.
  const plans = records.flatMap(({ id }, at) => [
    plan(at < 20 ? SWAPPED : RIGHT, { record: id, generator: "free", simulated: true, ...PASSED }),
    at < 10
      ? plan(WRONG_VALUE, { record: id, generator: "tidy", ...FAILED })
      : plan(RIGHT, { record: id, generator: "tidy", ...PASSED }),
  ]);

  it("are compared plan by plan, and by the order that they give the generators", () => {
    const { pairs, duels } = summaryOf(plans).execution.references;
    const counts = pairs.map((pair) =>
      [pair.bothPass, pair.onlyFirst, pair.onlySecond, pair.bothFail].map((part) => part.plans),
    );
    expect(counts).toEqual([
      [30, 10, 20, 0],
      [30, 10, 20, 0],
      [50, 0, 0, 10],
    ]);
    const [, { first, second, onlyFirst, onlySecond, disagree, order }, alike] = pairs;
    expect([first, second, disagree.share.value]).toEqual(["positional", "executed", 0.5]);
    expect(onlyFirst.examples).toEqual(Array(3).fill({ item: expect.stringMatching(/^r\d\/tidy/), why: "No refund." }));
    expect(onlySecond.examples[0].why).toBe("sequence 0.00");
    expect(order).toEqual({ alike: 0, tiedByOne: 0, reversed: 1, surelyReversed: 1 });
    expect(alike.order).toEqual({ alike: 1, tiedByOne: 0, reversed: 0, surelyReversed: 0 });
    expect(duels[0].positional.difference.value).toBeCloseTo(-2 / 3);
    expect(duels[0].executed.difference.value).toBeCloseTo(1 / 3);
  });

  it("do not surely reverse an order on three records", () => {
    const { order } = summaryOf(plans.slice(0, 6)).execution.references.pairs[1];
    expect(order).toMatchObject({ reversed: 1, surelyReversed: 0 });
  });

  it("are told of on the first screen, with a simulated generator named as one", () => {
    const screen = renderTerminal(reportOf(plans), { width: 110, colour: false }).replace(/\s+/g, " ");
    expect(screen).toContain("with positional on 50.0%");
    expect(screen).toContain("free (simulated) against tidy");
    expect(renderMarkdown(reportOf(plans))).not.toMatch(/free(?! \(simulated\)|\/)/);
  });

  it("give the same bytes whatever the order of the plans", () => {
    expect(JSON.stringify(summaryOf(shuffled(plans, seededRandom(1))))).toBe(JSON.stringify(summaryOf(plans)));
  });
});

it("gives one summary for a run, its rebuild and its merged shards", async () => {
  const study = studyFolder({
    records: { synth: { count: 6 } },
    difficulties: ["easy"],
    trials: 2,
    generators: [
      { name: "agent", model: "simulated:sloppy", mode: "agent" },
      { name: "planner", model: "simulated:sloppy?garble=0.2" },
    ],
    judges: [{ name: "schema", model: "rules:schema" }],
    reference: "executed",
  });
  const at = (name: string) => join(study.folder, name);
  const { summary } = await study.run();
  expect(summary.execution.generators.map(({ attempts }) => attempts)).toEqual([12, 12]);
  await analyze(study.out, { out: at("rebuilt") });
  for (const shard of ["1", "2"]) await study.run({ shard: `${shard}/2`, out: at(shard) });
  await merge([at("2"), at("1")], { out: at("merged"), onWarning: () => {} });
  const [whole, ...others] = ["out", "rebuilt", "merged"].map((name) =>
    readFileSync(at(`${name}/summary.json`), "utf8"),
  );
  expect(others).toEqual([whole, whole]);
  expect(readFileSync(at("out/tables/failure-stages.csv"), "utf8")).toContain("agent (simulated)");
});
