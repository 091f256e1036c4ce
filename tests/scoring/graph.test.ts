import { describe, expect, it } from "vitest";
import { scoreGraph } from "../../pipeline/scoring/graph.js";
import { call, from, PERFECT, record, step } from "./builders.js";

describe("calls and their order", () => {
  const fanIn = record([step("a"), step("b"), step("c", {}, { dependsOn: ["a", "b"] })]);

  it("counts each use of a repeated tool", () => {
    const twice = record([step("a1"), step("a2")]);
    expect(scoreGraph([call("a1"), call("a2")], twice)).toEqual(PERFECT);
    expect(scoreGraph([call("a1")], twice)).toEqual({ ...PERFECT, tool_selection: 0.5, query_coverage: 0.5 });
    expect(scoreGraph([call("a1"), call("a2"), call("a3")], twice)).toEqual({ ...PERFECT, tool_selection: 0.5 });
  });

  it("lets independent calls swap, and marks a broken dependency", () => {
    expect(scoreGraph([call("b"), call("a"), call("c")], fanIn)).toEqual(PERFECT);
    expect(scoreGraph([call("a"), call("c"), call("b")], fanIn)).toEqual({ ...PERFECT, sequence: 0.5 });
  });

  it("keeps a dependency that runs through a missing step", () => {
    const chain = record([step("a"), step("b", {}, { dependsOn: ["a"] }), step("c", {}, { dependsOn: ["b"] })]);
    expect(scoreGraph([call("c"), call("a")], chain).sequence).toBe(0);
  });

  it("pairs like calls the same way in either order", () => {
    const task = record([step("f1", { x: 1, y: 1 }), step("f2", { x: 1, y: 2 })]);
    const calls = [call("f1", { x: 1, y: 2 }), call("f2", { x: 9, y: 1 })];
    expect(scoreGraph(calls, task)).toEqual({ ...PERFECT, argument_values: 0.5 });
    expect(scoreGraph(calls.toReversed(), task)).toEqual({ ...PERFECT, argument_values: 0.5 });
  });

  it("takes calls of one turn as parallel", () => {
    const inTurns = (...turns: number[]) => ["a", "b", "c"].map((id, index) => call(id, {}, { turn: turns[index] }));
    expect(scoreGraph(inTurns(0, 0, 1), fanIn).sequence).toBe(1);
    expect(scoreGraph(inTurns(0, 1, 1), fanIn).sequence).toBe(0.5);
  });

  it("scores the listed order when nothing shows the dependencies", () => {
    const listed = record([step("a"), step("b"), step("c")], { dependencies: "listed" });
    expect(scoreGraph([call("b"), call("a"), call("c")], listed).sequence).toBe(2 / 3);
    expect(
      scoreGraph(
        ["a", "b", "c"].map((id) => call(id, {}, { turn: 0 })),
        listed,
      ),
    ).toEqual(PERFECT);
  });

  it("gives 0 throughout when no call pairs with a required step", () => {
    for (const calls of [[], [call("z")]]) expect(Object.values(scoreGraph(calls, fanIn))).toEqual([0, 0, 0, 0, 0]);
  });

  it("wants no call when the ground truth is empty", () => {
    expect(scoreGraph([], record([]))).toEqual(PERFECT);
    expect(scoreGraph([call("a")], record([]))).toEqual({ ...PERFECT, tool_selection: 0 });
  });

  it("takes the best of several correct plans, and a flawless structure before better values", () => {
    const task = record(
      [step("a", { x: 1 }), step("b", { x: 1 }, { dependsOn: ["a"] }), step("c", { x: 1 }, { dependsOn: ["b"] })],
      { alternatives: [[step("d")], ["a", "b", "c"].map((id) => step(id, { x: 2 }))] },
    );
    expect(scoreGraph([call("d")], task)).toEqual(PERFECT);
    expect(
      scoreGraph(
        ["b", "a", "c"].map((id) => call(id, { x: 1 })),
        task,
      ),
    ).toEqual({ ...PERFECT, argument_values: 0 });
  });
});

describe("optional steps", () => {
  const task = record([
    step("a", {}, { optional: true }),
    step("b", { note: from("a.text"), parts: [1, from("a.text"), 2] }, { dependsOn: ["a"] }),
  ]);

  it("may be skipped, with whatever is wired from them", () => {
    expect(scoreGraph([call("b", { parts: [1, 2] })], task)).toEqual(PERFECT);
  });

  it("must be wired in once they are made", () => {
    expect(scoreGraph([call("a"), call("b", { parts: [1, 2] })], task)).toEqual({
      ...PERFECT,
      parameter_structure: 0.5,
      argument_values: 0.5,
    });
  });

  it("do not excuse a made-up value", () => {
    expect(scoreGraph([call("b", { note: "guess", parts: [1, 2] })], task).argument_values).toBe(0);
  });

  it("leave a call to the required step that it fits as well", () => {
    expect(scoreGraph([call("f")], record([step("f1", {}, { optional: true }), step("f2")]))).toEqual(PERFECT);
  });
});

describe("arguments", () => {
  const parameters = {
    type: "object",
    properties: { x: {}, unit: { default: "km" }, note: {}, box: { properties: { size: { default: 1 } } } },
    required: ["x"],
  };
  const tools = [{ name: "f", parameters }];
  const maybe = { $oneOf: [1, 2], $optional: true };

  it.each([
    ["7.0 for 7", { x: 7 }, JSON.parse('{"x": 7.0}'), 1, 1],
    ['"7" for 7', { x: 7 }, { x: "7" }, 1, 0],
    ["another case", { x: "Oslo" }, { x: "oslo" }, 1, 0],
    ["a list in another order", { x: [1, 2] }, { x: [2, 1] }, 1, 0],
    ["a missing key", { x: 1, note: "n" }, { x: 1 }, 0, 0],
    ["a key that the schema requires", { x: maybe }, {}, 0, 1],
    ["an unknown key", { x: 1 }, { x: 1, constructor: 1 }, 0.5, 0],
    ["a known key that nobody asked for", { x: 1 }, { x: 1, note: "n" }, 1, 0],
    ["a default spelled out", { x: 1 }, { x: 1, unit: "km" }, 1, 1],
    ["a default left out", { x: 1, unit: "km" }, { x: 1 }, 1, 1],
    ["a default in place of another value", { x: 1, unit: "mi" }, { x: 1, unit: "km" }, 1, 0],
    ["a nested default", { x: 1, box: {} }, { x: 1, box: { size: 1 } }, 1, 1],
    ["a nested choice", { x: [{ y: maybe, z: maybe }] }, { x: [{ y: 2 }] }, 1, 1],
    ["a value outside the choice", { x: [{ y: maybe }] }, { x: [{ y: 3 }] }, 1, 0],
    ["a choice passed on as it stands", { x: maybe }, { x: maybe }, 1, 0],
  ])("scores %s", (_case, expected, given, structure, values) => {
    expect(scoreGraph([call("f", given)], record([step("f", expected)], { tools }))).toEqual({
      ...PERFECT,
      parameter_structure: structure,
      argument_values: values,
    });
  });

  it("compares strings loosely only where the record says so", () => {
    const task = record([step("f", { x: ["New York, NY"] })], { stringMatch: "loose" });
    expect(scoreGraph([call("f", { x: ["new-york ny"] })], task)).toEqual(PERFECT);
    expect(scoreGraph([call("f", { x: ["New York"] })], task).argument_values).toBe(0);
  });

  it("knows only the ground truth's keys when there are no schemas", () => {
    expect(scoreGraph([call("f", { x: 1, y: 1 })], record([step("f", { x: 1 })])).parameter_structure).toBe(0.5);
  });
});

describe("wiring", () => {
  const task = (value: ReturnType<typeof from> | string) =>
    record([
      step("a1", { n: 1 }, { output: { id: "X" } }),
      step("a2", { n: 2 }),
      step("b", { id: value }, { dependsOn: ["a1"] }),
    ]);
  const calls = (id: ReturnType<typeof from> | string) => [
    call("a1", { n: 2 }, { output: { id: "Z" } }),
    call("a2", { n: 1 }, { output: { id: "Y" } }),
    call("b", { id }),
  ];

  it.each([
    ["a wire to the call paired with the source", from("a1.id"), from("a2.id"), true],
    ["a wire to a call that only shares the source's id", from("a1.id"), from("a1.id"), false],
    ["a wire to another field", from("a1.id"), from("a2.name"), false],
    ["a wire to no call", from("a1.id"), from("a9.id"), false],
    ["the output in the record", from("a1.id"), "X", true],
    ["the output of the plan's own call", from("a1.id"), "Y", true],
    ["the output of another call", from("a1.id"), "Z", false],
    ["a wire to the output that the ground truth copied", "X", from("a2.id"), true],
    ["a wire to another output than the copied one", "X", from("a1.id"), false],
  ])("judges %s", (_case, expected, given, right) => {
    expect(scoreGraph(calls(given), task(expected))).toEqual({ ...PERFECT, argument_values: right ? 1 : 2 / 3 });
  });
});

it.each([
  { properties: {}, patternProperties: { "^x": {} } },
  { properties: {}, required: ["x"] },
])("knows a key that the schema allows by %j", (parameters) => {
  const task = record([step("f1", { x: 1 })], { tools: [{ name: "f", parameters }] });
  expect(scoreGraph([call("f1", { x: 1 })], task)).toEqual(PERFECT);
});
