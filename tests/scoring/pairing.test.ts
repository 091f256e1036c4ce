import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scoreFiles } from "../../pipeline/jobs/score/score-files.js";
import { stepsAsCalls } from "../../pipeline/records/calls.js";
import type { Call } from "../../pipeline/records/plan.js";
import type { Step } from "../../pipeline/records/record.js";
import { assign } from "../../pipeline/scoring/assignment.js";
import { scoreGraph } from "../../pipeline/scoring/graph.js";
import { scratch } from "../support/files.js";
import { call, from, PERFECT, record, step } from "./builders.js";

const range = (length: number) => Array.from({ length }, (_, index) => index);
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const sourceOf = (item: Call | Step) => (item.arguments.y as { $from?: string } | undefined)?.$from;

/** Every way to give some of the steps a call of their name, as a call or undefined per step. */
function pairingsOf([first, ...rest]: Step[], calls: Call[]): (Call | undefined)[][] {
  if (!first) return [[]];
  return [undefined, ...calls.filter(({ name }) => name === first.name)].flatMap((chosen) =>
    pairingsOf(
      rest,
      calls.filter((other) => other !== chosen),
    ).map((others) => [chosen, ...others]),
  );
}

/** The rules written out again, for steps with the keys x and y, of which y may be a wire. */
function scoreByBruteForce(calls: Call[], steps: Step[]) {
  const byId = (id?: string) => steps.find((each) => each.id === id);
  const needs = (later: Step | undefined, id: string): boolean =>
    later?.dependsOn.some((parent) => parent === id || needs(byId(parent), id)) ?? false;
  const isBefore = (a: Call, b: Call) => calls.indexOf(a) < calls.indexOf(b) && a.turn !== b.turn;
  const ranks = pairingsOf(steps, calls).map((chosen) => {
    const pairs = steps.flatMap((each, index) => (chosen[index] ? [[each, chosen[index]] as const] : []));
    const marks = pairs.map(([expected, given]) => {
      const source = byId(sourceOf(expected));
      const partner = pairs.find(([each]) => each === source)?.[1];
      const isWired = partner !== undefined && partner !== given && sourceOf(given) === partner.id;
      const isAbsent = given.arguments.y === undefined;
      const y = isAbsent
        ? source?.optional === true && !partner
        : source
          ? isWired
          : expected.arguments.y === given.arguments.y;
      return {
        keys: Number(y) + Number(expected.arguments.x === given.arguments.x),
        structure: Number(y || !isAbsent),
      };
    });
    const kept = pairs.flatMap(([a, first]) =>
      pairs.filter(([b]) => needs(b, a.id)).map(([, second]) => Number(isBefore(first, second))),
    );
    return [
      pairs.length,
      marks.filter(({ keys }) => keys === 2).length,
      sum(marks.map(({ keys }) => keys)),
      pairs.filter(([each]) => !each.optional).length,
      sum(marks.map(({ structure }) => structure)),
      kept.length ? sum(kept) / kept.length : 1,
    ];
  });
  const [paired, right, , covered, structure, sequence] = ranks.reduce((best, rank) =>
    (rank.map((value, index) => value - best[index]).find(Boolean) ?? 0) > 0 ? rank : best,
  );
  const required = steps.filter((each) => !each.optional).length;
  const empty = required > 0 ? 0 : 1;
  return {
    tool_selection: paired ? Math.max(0, 1 - (calls.length - paired + required - covered) / Math.max(required, 1)) : 0,
    parameter_structure: paired ? structure / paired : empty,
    sequence: paired ? sequence : empty,
    query_coverage: required ? covered / required : 1,
    argument_values: paired ? right / paired : empty,
  };
}

const seeds = (lengths: { minLength: number; maxLength: number }) =>
  fc.array(
    fc.record({
      name: fc.constantFrom("f", "f", "f", "g"),
      x: fc.nat(1),
      wired: fc.boolean(),
      link: fc.nat(50),
      other: fc.nat(50),
      rare: fc.nat(4).map((n) => n === 2),
    }),
    lengths,
  );

const stepLists = (lengths: { minLength: number; maxLength: number }) =>
  seeds(lengths).map((list) =>
    list.map(({ name, x, wired, link, other, rare }, index) => {
      const dependsOn = index === 0 ? [] : [`s${link % index}`, `s${other % index}`];
      return step(
        `s${index}`,
        { x, y: wired && index > 0 ? from(dependsOn[0]) : 0 },
        { name, dependsOn, optional: rare },
      );
    }),
  );

const callLists = seeds({ minLength: 1, maxLength: 6 }).map((list) => {
  let turn = 0;
  return list.map(({ name, x, wired, link, other, rare }, index) => {
    if (other % 4) turn++;
    return call(`c${index}`, rare ? { x } : { x, y: wired ? from(`c${link % list.length}`) : 0 }, { name, turn });
  });
});

describe("pairing", () => {
  it("finds what trying every pairing finds", () => {
    fc.assert(
      fc.property(callLists, stepLists({ minLength: 1, maxLength: 5 }), (calls, steps) => {
        expect(scoreGraph(calls, record(steps))).toEqual(scoreByBruteForce(calls, steps));
      }),
      { numRuns: 500 },
    );
  });

  it("gives a correct plan full marks, however alike its calls and however its steps are listed", () => {
    fc.assert(
      fc.property(stepLists({ minLength: 12, maxLength: 12 }), (steps) => {
        expect(scoreGraph(stepsAsCalls(steps), record(steps.toReversed()))).toEqual(PERFECT);
      }),
      { numRuns: 40 },
    );
  });

  it("follows the wires of twelve like calls made backwards", () => {
    const steps = range(12).map((n) =>
      n ? step(`f${n}`, { page: from(`f${n - 1}.next`) }, { dependsOn: [`f${n - 1}`] }) : step("f0"),
    );
    expect(scoreGraph(stepsAsCalls(steps).toReversed(), record(steps))).toEqual({ ...PERFECT, sequence: 0 });
  });

  it("finds the best order among twelve calls of two kinds", () => {
    const steps = range(12).map((n) => step(`f${n}`, { x: n % 2 }));
    const calls = range(12).map((n) => call(`f${n}`, { x: n < 6 ? 0 : 1 }));
    // Grouping the six even steps before the six odd ones reverses 0 + 1 + ... + 5 of the 66 pairs.
    expect(scoreGraph(calls, record(steps, { dependencies: "listed" }))).toEqual({ ...PERFECT, sequence: 51 / 66 });
  });

  it("scores a plan stuck in a loop of hundreds of calls", () => {
    const steps = range(12).map((n) =>
      step(`f${n}`, { y: n ? from(`f${n - 1}`) : 0 }, { dependsOn: n ? [`f${n - 1}`] : [] }),
    );
    const calls = range(500).map((n) => call(`f${n}`, { y: n ? from("f0") : 0 }));
    expect(scoreGraph(calls, record(steps))).toEqual({ ...PERFECT, tool_selection: 0, argument_values: 2 / 12 });
  });

  it("gives no score to the plans for which it stopped at its limit, and says why", async () => {
    const expected = range(24).map((n) => ({ name: "f", arguments: { x: n % 2 } }));
    const plans = Object.entries({
      right: expected,
      sorted: expected.toSorted((a, b) => a.arguments.x - b.arguments.x),
    });
    const folder = scratch({
      "records.json": [{ id: "r", query: "q", expected }],
      "plans.json": plans.map(([generator, calls]) => ({ record: "r", generator, calls })),
    });
    const scored = await scoreFiles([folder], { reference: "graph" });
    expect(scored.map(({ generator, status, scores }) => [generator, status, scores])).toEqual([
      ["right", "ok", PERFECT],
      ["sorted", "too-many-like-calls", null],
    ]);
  });

  it.each([
    ["their sources", (n: number) => [{ id: n }, {}]],
    ["their readers", (n: number) => [{}, { id: n }]],
    ["nothing but their wires", () => [{}, {}]],
  ])("gives full marks to 160 reordered pairs of calls that are told apart by %s", (_, argumentsOf) => {
    const steps = range(160).flatMap((n) => [
      step(`get${n}`, argumentsOf(n)[0], { name: "get" }),
      step(`put${n}`, { ...argumentsOf(n)[1], v: from(`get${n}.x`) }, { name: "put", dependsOn: [`get${n}`] }),
    ]);
    const calls = [37, 91].flatMap((stride, half) =>
      range(160)
        .map((n) => steps[2 * ((n * stride) % 160) + half])
        .map(({ id, name, arguments: given }) => call(id, given, { name })),
    );
    expect(scoreGraph(calls, record(steps))).toEqual(PERFECT);
  });

  it("assigns for the greatest total weight", () => {
    fc.assert(
      fc.property(
        fc.array(fc.array(fc.nat(9), { minLength: 4, maxLength: 4 }), { minLength: 1, maxLength: 6 }),
        (rows) => {
          const best = ([row, ...rest]: number[][], free: number[]): number =>
            row
              ? Math.max(
                  best(rest, free),
                  ...free.map(
                    (column) =>
                      row[column] +
                      best(
                        rest,
                        free.filter((other) => other !== column),
                      ),
                  ),
                )
              : 0;
          const pairs = assign(rows, range(4), (row, column) => row[column]);
          expect(new Set(pairs.map(([row]) => row)).size).toBe(Math.min(rows.length, 4));
          expect(sum(pairs.map(([row, column]) => row[column]))).toBe(best(rows, range(4)));
        },
      ),
    );
  });
});
