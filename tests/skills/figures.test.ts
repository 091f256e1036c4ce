import { describe, expect, it } from "vitest";
import { recordFromJson } from "../../pipeline/formats/own-files.js";
import { revealingSentences } from "../../pipeline/generation/skills/skill-arm.js";
import { readingOf } from "../../pipeline/jobs/skills/judge-lift.js";
import { findLeaks } from "../../pipeline/jobs/skills/leaks.js";
import { skillLift } from "../../pipeline/jobs/skills/skill-lift.js";
import { itemOf, type Message, type Plan } from "../../pipeline/records/plan.js";
import type { TaskRecord } from "../../pipeline/records/record.js";
import { parseScale } from "../../pipeline/records/scale.js";
import { synthesizeOffline } from "../../pipeline/synth/offline/synthesize.js";
import { VerdictTableBuilder } from "../../pipeline/table/verdict-table.js";
import { oracleAnswerOf } from "../../pipeline/world/world-of.js";
import { correctCalls, incidentRecord } from "../support/records.js";

const recordAt = (index: number, changes: object = {}) => recordFromJson(incidentRecord(index, changes), () => "");

const FATES: Record<string, Partial<Plan>> = {
  P: { execution: { status: "passed" } },
  F: { execution: { status: "failed", reason: "Nobody was paged." } },
  B: { execution: { status: "broken", reason: "A tool threw." } },
  U: { status: "truncated", calls: [], execution: { status: "failed", stage: "no-plan", reason: "Cut off." } },
  E: { status: "error", calls: [] },
};

/** A word for each record, with a letter for each trial. A verdict is 1, 0, x (failed) or - (not asked). */
function liftFrom(arms: Record<"none" | "right", { fates: string; verdicts: string }>) {
  const builder = new VerdictTableBuilder();
  const plans = Object.entries(arms).flatMap(([generator, { fates, verdicts }]) =>
    fates.split(" ").flatMap((word, index) =>
      [...word].map((fate, trial): Plan => {
        const slot = { record: `r${index}`, generator, difficulty: "default", trial } as const;
        const verdict = verdicts.split(" ")[index]?.[trial];
        const judged = { judge: "j", rubric: "r", condition: "without-gt", repeat: 0, metric: "overall" } as const;
        const [status, score] = verdict === "x" ? (["error", null] as const) : (["ok", Number(verdict)] as const);
        const row = { ...slot, ...judged, item: itemOf(slot), status, score, reference: Number(fate === "P") };
        if (verdict !== "-") builder.add({ ...row, scale: parseScale("pass/fail", { place: "" }) });
        return { ...slot, status: "ok", calls: correctCalls(index), ...FATES[fate] };
      }),
    ),
  );
  return skillLift({
    generators: (["none", "right"] as const).map((name) => ({ name, arm: { of: "g", skill: name }, simulated: false })),
    records: arms.none.fates.split(" ").map((_, index) => recordAt(index)),
    plans: plans.toReversed(),
    table: builder.build(),
    reference: "executed",
    seed: 1,
    leaks: [],
  });
}

describe("skill lift", () => {
  it("fails a plan that was not made or broke its world, and leaves out a provider's error and a failed verdict", () => {
    const { truth, arms, judges } = liftFrom({
      none: { fates: "FF PP PB FP UF", verdicts: "00 11 1- 01 -0" },
      right: { fates: "PP FU PP PE PF", verdicts: "1x 1- 11 1- 11" },
    });
    expect(truth).toBe("verifier");
    // The nine pairs that count change by 1, 1; -1, -1; 0, 1; 1; 1, 0.
    expect(arms).toMatchObject([
      { pairs: 9, records: 5, leftOut: 1, without: 3 / 9, with: 6 / 9, lift: { value: 3 / 9 }, better: 4 },
    ]);
    expect(arms[0]?.unmade).toEqual({ without: 1, with: 1 });
    expect(arms[0]?.worse).toMatchObject([{ record: "r1", without: 1, with: 0 }]);
    // By the judge: 1, unknown; 0, -1; 0, 1; 1; 1, 1. The verifier's eight add up to 2.
    expect(judges).toMatchObject([
      { pairs: 8, unanswered: 1, failureBounds: { low: 4 / 9, high: 5 / 9 }, worse: ["r1"], better: 4 },
    ]);
    expect(judges[0]?.lift.value).toBeCloseTo(4 / 8);
    expect(judges[0]?.gap.value).toBeCloseTo(2 / 8);
  });

  it("gives no lift for breaking the world where it would have failed", () => {
    const arm = (fates: string) => ({
      fates: [...fates].join(" "),
      verdicts: [...fates].map((fate) => ({ P: "1", F: "0" })[fate] ?? "-").join(" "),
    });
    // The skill mends 12 tasks, and on the 12 that passed without it the plan ends as `rest`.
    const liftWith = (rest: string) =>
      liftFrom({ none: arm("F".repeat(12) + "P".repeat(12)), right: arm("P".repeat(12) + rest.repeat(12)) });
    const [broken, failed, unasked] = ["B", "F", "E"].map(liftWith);
    for (const rows of ["arms", "judges"] as const) {
      expect(failed[rows][0].lift).toMatchObject({ value: 0 });
      expect(broken[rows][0]).toMatchObject({
        p: 1,
        lift: { value: 0, low: expect.closeTo(failed[rows][0].lift.low, 8) },
      });
      expect(unasked[rows][0].p).toBeLessThan(0.01);
    }
    const fewBroken = liftFrom({ none: arm("F".repeat(24)), right: arm(`${"P".repeat(23)}B`) });
    expect(fewBroken.arms[0].p).toBeLessThan(0.01);
  });

  it("does not call a judge that answered nothing consistent, on the strength of plans that it never saw", () => {
    const { judges } = liftFrom({
      none: { fates: "F F U U", verdicts: "x x - -" },
      right: { fates: "P P U U", verdicts: "x x - -" },
    });
    expect(judges).toMatchObject([
      { pairs: 0, lift: { value: null }, failureBounds: { low: -0.5, high: 0.5 }, reading: "untested" },
    ]);
  });

  it("is no surer for trials that only repeat each other", () => {
    const withTrials = (trials: number) => {
      const arm = (fates: string) => ({
        fates: [...fates].map((fate) => fate.repeat(trials)).join(" "),
        verdicts: [...fates].map(() => "1".repeat(trials)).join(" "),
      });
      return liftFrom({ none: arm("FFFFFFPPPPPP"), right: arm("PPPPFFFPPPPP") }).arms[0]?.lift;
    };
    const { value, low, high } = withTrials(1) as Record<"value" | "low" | "high", number>;
    expect(value).toBe(3 / 12);
    expect(withTrials(8)).toEqual({ value, low: expect.closeTo(low), high: expect.closeTo(high) });
  });

  it.each([
    [1, 0, 1, "judge-only"],
    [-1, 0, -1, "judge-only"],
    [1, -1, 1, "judge-only"],
    [1, 0, 0, "consistent"],
    [1, 1, 1, "differs"],
    [0, 0, 1, "differs"],
    [0, 1, -1, "missed"],
    [0, -1, 1, "missed"],
  ])("reads the sure signs %i (judge), %i (verifier) and %i (gap) as %s", (judge, verifier, gap, reading) => {
    expect(readingOf({ judge, verifier, gap })).toBe(reading);
  });
});

describe("the check for answers in a skill", () => {
  const expected = [
    {
      id: "s1",
      name: "get_incident",
      arguments: { number: "INC0001" },
      output: { team: "storage-ops", state: "open" },
    },
    { id: "s2", name: "page_team", arguments: { team: { $from: "s1.team" }, fee: 1250.5, by: "voice", level: 3 } },
  ];
  const tools = [{ name: "page_team", parameters: { properties: { by: { enum: ["voice", "sms"] } } } }];
  const world = { answer: "Page PG-77 went out.", skills: [] };
  const record = { ...recordAt(1, { expected, tools }), world } as unknown as TaskRecord;
  const found = (text: string, description = "") =>
    findLeaks([record], () => [{ name: "s", description, text }])[0]?.records[0]?.values;

  it("finds what an agent should have had to look up, however it is spelt", () => {
    expect(found("Page Storage Ops. It costs $1,250.50.")).toEqual(["storage-ops", "1250.5"]);
    expect(found("Say: page PG-77 went out")).toEqual(["Page PG-77 went out.", "PG-77"]);
    expect(found("", "For storage-ops.")).toEqual(["storage-ops"]);
  });

  it("knows the answer of a synthesized record, and takes no sign-off for one", () => {
    const { records } = synthesizeOffline({ count: 14, seed: 1 });
    const asking = records.find((each) => /\d{3}/.test(oracleAnswerOf(each) ?? "")) as TaskRecord;
    const leaksOf = (text = "") => findLeaks(records, () => [{ name: "s", description: "", text }]);
    expect(leaksOf(oracleAnswerOf(asking))).toMatchObject([{ records: [{ record: asking.id }] }]);
    expect(leaksOf("Say when you are done.")).toEqual([]);
  });

  it("passes what the query or the schemas state, step numbers, and parts of other values", () => {
    expect(found("3. For an open one such as INC0001, page by voice. See PG-771, or pay 11250.5.")).toBeUndefined();
  });
});

describe("what would tell a judge of a skill", () => {
  const text =
    "Always look the order up before you refund any part of it. Parcels in transit can be neither stopped nor refunded yet.";
  const said = (name: string, content: string, heard = "Help.") => {
    const messages: Message[] = [
      { role: "tool", content: heard },
      { role: "assistant", content },
    ];
    return revealingSentences(messages, [{ name, description: "", text }]);
  };

  it("is a name or a quotation", () => {
    const quote = "I must LOOK the order up, before you refund any part!";
    expect(said("refund-policy", `Per refund-policy, wait. ${quote}\nIt is done.`)).toEqual([
      "Per refund-policy, wait.",
      quote,
    ]);
    expect(said("refunds", "Refunds take a week. My refunds skill says so.")).toEqual(["My refunds skill says so."]);
  });

  it("is not what a tool said too", () => {
    const rule = "Parcels in transit can be neither stopped nor refunded yet.";
    expect(said("refund-policy", rule, rule)).toEqual([]);
  });
});
