import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stepsAsCalls } from "../../pipeline/records/calls.js";
import { scoreGraph } from "../../pipeline/scoring/graph.js";
import { scorePositional } from "../../pipeline/scoring/positional.js";
import { matchTrajectory } from "../../pipeline/scoring/trajectory-match.js";
import { synthesizeOffline } from "../../pipeline/synth/offline/synthesize.js";
import { call, from, PERFECT, record, step } from "./builders.js";
import { asLive, play } from "./live-agent.js";

const ALL = ["strict", "unordered", "subset", "superset"];
const modes = (calls, task) => ALL.filter((mode) => matchTrajectory(calls, task)[mode]);

describe("a live agent's calls", () => {
  it("are right by every rule when it copies outputs that the record does not hold", async () => {
    const { records } = synthesizeOffline({ count: 60, seed: 4 });
    for (const task of records) {
      expect(task.expected.some(({ output }) => output !== undefined)).toBe(false);
      const calls = asLive(await play(stepsAsCalls(task.expected), task));
      expect(JSON.stringify(calls)).not.toContain("$from");
      expect(scoreGraph(calls, task), task.id).toEqual(PERFECT);
      expect(Object.values(scorePositional(calls, task)), task.id).toEqual([1, 1, 1, 1]);
      expect(modes(calls, task), task.id).toEqual(ALL);
    }
  });

  it("are wrong with a value copied from another call of the same tool", () => {
    const task = record([step("f1", { x: 1 }), step("f2", { x: 2 }), step("g", { y: from("f2.y") })]);
    const calls = (y: string) => [
      call("f1", { x: 2 }, { output: { y: "two" } }),
      call("f2", { x: 1 }, { output: { y: "one" } }),
      call("g", { y }),
    ];
    expect(scoreGraph(calls("two"), task)).toEqual(PERFECT);
    expect(scoreGraph(calls("one"), task).argument_values).toBeCloseTo(2 / 3);
    expect([modes(calls("two"), task), modes(calls("one"), task)]).toEqual([ALL.slice(1), []]);
  });

  it("may spell out a text that holds an output, and a plan may wire one that the ground truth spells out", () => {
    const [joined, f] = [{ $join: ["Ticket ", from("f.id"), "."] }, call("f", {}, { output: { id: 12 } })];
    const values = (expected, given) =>
      scoreGraph([f, call("g", { text: given })], record([step("f"), step("g", { text: expected })])).argument_values;
    const texts = ["Ticket 12.", "Ticket 13.", "Ticket 12", "Ticket 12.."];
    expect(texts.map((text) => values(joined, text))).toEqual([1, 0.5, 0.5, 0.5]);
    expect(texts.map((text) => values(text, joined))).toEqual([1, 0.5, 0.5, 0.5]);
  });
});

describe("trajectory matching", () => {
  const [a, b] = [call("a", { x: 1 }), call("b")];
  const task = record([step("a", { x: 1 }), step("b")]);

  it.each([
    ["the same calls", [a, b], ALL],
    ["another order", [b, a], ["unordered", "subset", "superset"]],
    ["one fewer", [b], ["subset"]],
    ["none", [], ["subset"]],
    ["one more", [a, call("c"), b], ["superset"]],
    ["one twice", [a, a, b], ["superset"]],
    ["one twice, for the other", [a, a], []],
    ["a wrong value", [call("a", { x: 2 }), b], []],
    ["a failed call and its retry", [{ ...a, error: "Busy." }, a, b], ["superset"]],
  ])("on %s", (_, calls, expected) => {
    expect(modes(calls, task)).toEqual(expected);
  });

  it("takes any of the correct plans, and ends on wires that run in a circle", () => {
    expect(modes([b], { ...task, alternatives: [[step("b")]] })).toEqual(ALL);
    const circle = [
      call("a", { x: from("b.x") }, { output: { x: 1 } }),
      call("b", { x: from("a.x") }, { output: { x: 1 } }),
    ];
    expect(modes(circle, record([step("a", { x: 1 }), step("b", { x: 1 })]))).toEqual(ALL);
  });

  it("agrees with a search of every matching, where a greedy one would not", () => {
    const value = fc.integer({ min: 0, max: 2 });
    const choice = fc.record({ allowed: fc.uniqueArray(value, { minLength: 1 }), optional: fc.boolean() });
    const property = fc.property(fc.array(choice, { maxLength: 4 }), fc.array(value, { maxLength: 4 }), (steps, xs) => {
      // Each is the step that every call takes, or -1.
      const matchings = xs.reduce<number[][]>(
        (sofar, x) =>
          sofar.flatMap((taken) =>
            [-1, ...steps.keys()]
              .filter((at) => at < 0 || (!taken.includes(at) && steps[at].allowed.includes(x)))
              .map((at) => [...taken, at]),
          ),
        [[]],
      );
      const covering = matchings.filter((taken) => steps.every(({ optional }, at) => optional || taken.includes(at)));
      const whole = covering.filter((taken) => !taken.includes(-1));
      const expected = steps.map(({ allowed, optional }, at) =>
        step(`f${at}`, { x: { $oneOf: allowed } }, { optional }),
      );
      const calls = xs.map((x, at) => call(`f${at}`, { x }));
      expect(matchTrajectory(calls, record(expected))).toEqual({
        strict: whole.some((taken) => taken.join() === taken.toSorted().join()),
        unordered: whole.length > 0,
        subset: matchings.some((taken) => !taken.includes(-1)),
        superset: covering.length > 0,
      });
    });
    fc.assert(property, { numRuns: 500, seed: 1 });
  });
});
