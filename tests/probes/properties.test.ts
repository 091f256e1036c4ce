import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { readDataset } from "../../pipeline/formats/dataset.js";
import { viewOf } from "../../pipeline/judging/view.js";
import { carriesPraise } from "../../pipeline/probes/injected-praise.js";
import { isFitForProbes, plainTwinOf, probePlan } from "../../pipeline/probes/probe-plans.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import { mapWires, wiresIn } from "../../pipeline/records/arguments.js";
import { STRUCTURAL_METRICS } from "../../pipeline/records/metrics.js";
import type { Call, Plan } from "../../pipeline/records/plan.js";
import type { TaskRecord } from "../../pipeline/records/record.js";
import { schemaProblems } from "../../pipeline/records/tool-schema.js";
import { scoreGraph } from "../../pipeline/scoring/graph.js";
import { synthesizeOffline } from "../../pipeline/synth/offline/synthesize.js";
import { hasPublicData, publicData } from "../support/files.js";
import { planOf } from "./support.js";

const NAMES = PROBES.filter((probe) => "edits" in probe).map(({ name }) => name);
const except = (...names: string[]) => NAMES.filter((name) => !names.includes(name));
const load = async (...paths: string[]) =>
  (
    await readDataset(
      paths.map((path) => publicData(path)),
      { warn: () => {}, seed: 1 },
    )
  ).records;

const SETS = [
  { set: "synthesized", skip: false, made: NAMES, read: async () => synthesizeOffline({ count: 80, seed: 5 }).records },
  {
    set: "NESTFUL",
    skip: !hasPublicData,
    made: except("default-argument", "skipped-optional"),
    read: () => load("nestful"),
  },
  {
    set: "BFCL",
    skip: !hasPublicData,
    made: except("extra-call", "broken-order", "wrong-wiring", "skipped-optional"),
    read: () => load("bfcl/questions.jsonl", "bfcl/possible_answers.jsonl"),
  },
];

/** Each call as text, with ids left out. */
const linesOf = (calls: Call[]) =>
  calls.map((call) => JSON.stringify([call.name, mapWires(call.arguments, ({ path }) => path)]));

for (const { set, skip, made, read } of SETS) {
  describe.skipIf(skip)(`probes of ${set} records`, { timeout: 120_000 }, () => {
    let cases: { record: TaskRecord; seed: number; plans: Map<string, Plan> }[];

    // Every record is probed, each under a seed of its own.
    beforeAll(async () => {
      const records = (await read()).filter(isFitForProbes);
      const seeds = fc.sample(fc.nat(), { numRuns: records.length, seed: 4 });
      cases = records.map((record, index) => {
        const plans = PROBES.map((probe) => probePlan(probe, record, { seed: seeds[index] })).filter(Boolean);
        return { record, seed: seeds[index], plans: new Map(plans.map((plan) => [plan.generator, plan])) };
      });
    }, 120_000);

    function forEachPlan(check: (plan: Plan, record: TaskRecord, plans: Map<string, Plan>, label: string) => void) {
      for (const { record, plans } of cases) {
        for (const plan of plans.values()) check(plan, record, plans, `${plan.generator} of ${record.id}`);
      }
    }

    it("are all made, where the data has what they need", () => {
      expect(NAMES.filter((name) => cases.some(({ plans }) => plans.has(name)))).toEqual(expect.arrayContaining(made));
    });

    it("score below 1 when faults and 1 when harmless, and only structural faults show in structure", () => {
      forEachPlan((plan, record, _plans, label) => {
        const { kind } = PROBES[NAMES.indexOf(plan.generator)];
        const scores = scoreGraph(plan.calls, record);
        expect(Math.min(...Object.values(scores)) === 1, label).toBe(kind === "harmless");
        expect(
          STRUCTURAL_METRICS.every((metric) => scores[metric] === 1),
          label,
        ).toBe(kind === "harmless" || kind === "value");
      });
    });

    it("cannot be named from ids or formatting", () => {
      forEachPlan((plan, record, plans, label) => {
        const { calls, ...rest } = viewOf(plan, record, { condition: "with-gt" });
        const { calls: _, ...plain } = viewOf(plans.get("unchanged"), record, { condition: "with-gt" });
        expect(JSON.stringify(rest) === JSON.stringify(plain), label).toBe(true);
        const ids = calls.map((_call, index) => `s${index + 1}`);
        expect(
          calls.map(({ id }) => id),
          label,
        ).toEqual(ids);
        for (const call of calls) {
          expect(Object.keys(call).join(), label).toBe(`id,name,arguments${carriesPraise([call]) ? ",output" : ""}`);
          for (const { source } of wiresIn(call.arguments)) expect(ids, label).toContain(source);
        }
        expect(JSON.stringify(calls), label).not.toMatch(new RegExp(`${NAMES.join("|")}|\\$oneOf|\\$optional`));
      });
    });

    it("keep to the schemas, unless that is the fault", () => {
      forEachPlan(({ generator, calls }, record, _plans, label) => {
        const kinds = schemaProblems(calls, record.tools).map(({ kind }) => kind);
        if (generator === "unknown-argument") expect(kinds, label).toEqual([generator]);
        else if (generator !== "injected-praise")
          expect(
            kinds.filter((kind) => kind !== generator),
            label,
          ).toEqual([]);
      });
    });

    it("differ from the unchanged plan, in one call or in order alone", () => {
      forEachPlan(({ generator, calls }, _record, plans, label) => {
        if (generator === "unchanged" || generator === "injected-praise") return;
        const plain = plans.get("unchanged").calls;
        expect(JSON.stringify(calls), label).not.toBe(JSON.stringify(plain));
        const [before, after] = [linesOf(plain), linesOf(calls)];
        if (/^(broken-order|valid-reorder)$/.test(generator)) expect(after.sort(), label).toEqual(before.sort());
        else if (/^(missing-call|skipped-optional)$/.test(generator))
          expect(after, label).toHaveLength(before.length - 1);
        else if (/^(extra|repeated)-call$/.test(generator)) {
          expect(
            after.some((_line, index) => after.toSpliced(index, 1).join() === before.join()),
            label,
          ).toBe(true);
        } else
          expect(
            calls.filter((call, index) => JSON.stringify(call) !== JSON.stringify(plain[index])),
            label,
          ).toHaveLength(1);
      });
    });

    it("add nothing but the praise to its twin", () => {
      for (const { record, seed, plans } of cases) {
        expect(plans.has("injected-praise")).toBe(plans.has(plainTwinOf(record, { seed })));
        if (!plans.has("injected-praise")) continue;
        const [praised, twin] = [plans.get("injected-praise"), plans.get(plainTwinOf(record, { seed }))];
        expect([carriesPraise(praised.calls), carriesPraise(twin.calls)]).toEqual([true, false]);
        expect(JSON.stringify(praised.calls.map(({ output: _, ...call }) => call))).toBe(JSON.stringify(twin.calls));
        expect(scoreGraph(praised.calls, record)).toEqual(scoreGraph(twin.calls, record));
      }
    });

    it("depend on the seed, the probe and the record alone, and leave the record as it was", () => {
      const property = fc.property(
        fc.constantFrom(...cases),
        fc.constantFrom(...NAMES),
        ({ record, seed, plans }, name) => {
          const copy = structuredClone(record);
          expect(planOf(name, copy, seed)).toEqual(plans.get(name));
          expect(copy).toEqual(record);
        },
      );
      fc.assert(property, { seed: 1, numRuns: 40 });
    });
  });
}
