import { describe, expect, it } from "vitest";
import { scorePlan } from "../../pipeline/scoring/references.js";
import { truthOf } from "../../pipeline/scoring/truth.js";
import { call, PERFECT, plan, record, step } from "./builders.js";

const task = record([step("a", { x: 1 }), step("b"), step("c", {}, { dependsOn: ["a", "b"] })]);

describe("what a verdict is held to", () => {
  it("does not call a harmless swap faulty, though positional marks it down", () => {
    const swapped = plan([call("b"), call("a", { x: 1 }), call("c")]);
    expect(truthOf(swapped, task, { reference: "positional", values: true })).toEqual({
      scores: { ...PERFECT, sequence: 1 / 3, overall: 0 },
      faulty: false,
    });
  });

  it.each(["positional", "graph"] as const)("counts a wrong value under %s only when values count", (reference) => {
    const wrong = plan([call("a", { x: 2 }), call("b"), call("c")]);
    const scores = { ...PERFECT, argument_values: 2 / 3 };
    expect(truthOf(wrong, task, { reference, values: true })).toEqual({
      scores: { ...scores, overall: 0 },
      faulty: true,
    });
    expect(truthOf(wrong, task, { reference, values: false })).toEqual({
      scores: { ...scores, overall: 1 },
      faulty: false,
    });
  });

  it.each([
    ["listed", undefined],
    ["turns", undefined],
    ["declared", true],
  ] as const)("calls a swap faulty only where the order is known: %s", (dependencies, faulty) => {
    const pair = record([step("a"), step("b", {}, { dependsOn: ["a"] })], { dependencies });
    const isFaulty = (...ids: string[]) =>
      truthOf(plan(ids.map((id) => call(id))), pair, { reference: "graph", values: true })?.faulty;
    expect([isFaulty("b", "a"), isFaulty("a", "b"), isFaulty("b", "a", "x")]).toEqual([faulty, false, true]);
  });

  it("takes a recorded outcome over the ground truth", () => {
    const truth = (outcome?: number) => truthOf(plan([], { outcome }), task, { reference: "recorded", values: true });
    expect(truth(1)).toEqual({ scores: { overall: 1 }, faulty: false, isOutcome: true });
    expect(truth(0)).toEqual({ scores: { overall: 0 }, faulty: true, isOutcome: true });
    expect(truth()).toBeUndefined();
  });

  it.each(["positional", "graph"] as const)("gives no %s score to a plan that could not be read", (reference) => {
    expect(scorePlan(reference, plan([], { status: "unparseable" }), task)).toBeUndefined();
  });

  it("lets positional accept an optional key either way", () => {
    const choice = record([step("a", { x: { $oneOf: [1], $optional: true } })]);
    for (const given of [call("a"), call("a", { x: 5 })]) {
      expect(scorePlan("positional", plan([given]), choice)?.parameter_structure).toBe(1);
    }
  });
});
