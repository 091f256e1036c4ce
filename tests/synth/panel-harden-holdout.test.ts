import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { splitHoldout } from "../../pipeline/jobs/synth/files.js";
import { distributionsOf } from "../../pipeline/synth/distributions.js";
import { PANEL_QUESTIONS } from "../../pipeline/synth/model/panel.js";
import { readLines } from "../support/files.js";
import { workshop } from "./scripted-writer.js";

const answering = (answers: unknown[]) =>
  JSON.stringify(Object.fromEntries(PANEL_QUESTIONS.map(({ key }, index) => [key, answers[index]])));

describe("the panel", () => {
  const panel = ["compatible:a", "compatible:b", "compatible:c"];

  it("counts a record when all say yes, and never takes a failed answer for a no", async () => {
    let askedOfC = 0;
    const { run, server, file } = await workshop(({ body }) => {
      if (body.model !== "c") return answering([true, "Yes", false, true]);
      askedOfC++;
      return answering([true, askedOfC > 2, false, askedOfC > 5 ? true : "perhaps"]);
    });
    const summary = (await run({ count: 30, panel, limit: 10 })).dataset?.panel;
    expect(server.requests).toHaveLength(30);
    expect(
      summary?.questions.map(({ n, failed, unanimous, worst, best }) => [n, failed, unanimous.value, worst, best]),
    ).toEqual([
      [10, 0, 1, 1, 1],
      [10, 0, 0.8, 0.8, 0.8],
      [10, 0, 0, 0, 0],
      [5, 5, 1, 0.5, 1],
    ]);
    expect(summary?.members[2]).toEqual({ name: "compatible:c", yes: 23, no: 12, failed: 5 });
    // statsmodels: proportion_confint(8, 10, method="wilson") is (0.4902, 0.9433).
    expect(readFileSync(file("set.card.md"), "utf8")).toContain(
      "| Hard keeps the ground truth | 10 | 80.0% (49.0–94.3) | 76.8% |",
    );
  });

  it("gives no figure from part of its sample, and none where no answer could be read", async () => {
    const { run, server } = await workshop(() => "No.");
    expect((await run({ count: 4, panel, maxCalls: 5 })).dataset).toBeNull();
    const summary = (await run({ count: 4, panel })).dataset?.panel;
    expect(summary?.questions[0]).toMatchObject({ n: 0, failed: 4, unanimous: { value: null } });
    expect(server.requests).toHaveLength(12);
  });
});

describe("hardening", () => {
  it("drops only the records whose hard query is solved in every try", async () => {
    const tries = new Map<number, number>();
    const { run, file } = await workshop(({ prompt }) => {
      const index = records.findIndex(({ queries }) => prompt.includes(queries.hard));
      tries.set(index, (tries.get(index) ?? 0) + 1);
      const calls = records[index].expected.map(({ id, name, arguments: args }) => ({ id, name, arguments: args }));
      if (tries.get(index) === 2 && index === 1) return JSON.stringify(calls.slice(0, -1));
      if (tries.get(index) === 2 && index === 2) return { text: JSON.stringify(calls), finish: "length" };
      return JSON.stringify(calls);
    });
    await run({ count: 4 });
    const records = readLines(file("set.jsonl"));
    const job = { count: 4, harden: "compatible:agent", tries: 2 };
    expect((await run({ ...job, maxCalls: 3 })).pending).not.toEqual([]);
    expect(readLines(file("set.jsonl"))).toEqual(records);
    const { dataset, replies } = await run(job);
    expect(readLines(file("set.jsonl"))).toEqual(records.slice(1, 3));
    expect(dataset?.hardening).toMatchObject({ tried: 4, dropped: 2, failed: 1 });
    expect(replies).toMatchObject({ new: 5, reused: 3 });
  });

  it("says that a simulated generator is one, leaves no store, and refuses to write an empty set", async () => {
    const { run, file } = await workshop();
    await expect(run({ count: 5, harden: "simulated:perfect" })).rejects.toThrow(/solved all 5 records/);
    expect(existsSync(file("set.jsonl"))).toBe(false);
    await run({ count: 20, harden: "simulated:sloppy" });
    expect(readFileSync(file("set.card.md"), "utf8")).toContain("The generator was simulated");
    expect(existsSync(file("set.store.sqlite"))).toBe(false);
  });
});

describe("the holdout", () => {
  it("keeps each record on its side as the set grows, and warns of a file left from before", async () => {
    const { run, file, warnings } = await workshop();
    const sides = async (count: number) => {
      await run({ count, holdout: 0.3 });
      return ["set.jsonl", "set.holdout.jsonl"].map((name) => readLines(file(name)).map(({ id }) => id));
    };
    const [small, large] = [await sides(20), await sides(50)];
    expect(new Set(large.flat()).size).toBe(50);
    expect(large.flat()).toHaveLength(50);
    expect(large.map((ids, side) => ids.slice(0, small[side].length))).toEqual(small);
    expect(warnings).toEqual([]);
    await run({ count: 5 });
    expect(warnings).toEqual([expect.stringContaining("from an earlier run")]);
  });

  it("holds out about the share that is asked for", () => {
    const records = Array.from({ length: 10_000 }, (_, index) => ({ id: `r${index}` })) as never[];
    // Three standard deviations of a binomial with n = 10,000 and p = 0.2.
    expect(Math.abs(splitHoldout(records, 0.2).heldOut.length - 2000)).toBeLessThan(120);
  });
});

it("makes only the topologies that are asked for, and names those that the steps rule out", async () => {
  const { run, file } = await workshop();
  await run({ count: 4, steps: 3, topologies: ["diamond", "fan-in"] });
  expect(readLines(file("set.jsonl")).map(({ topology }) => topology)).toEqual(Array(4).fill("fan-in"));
  expect(readFileSync(file("set.card.md"), "utf8")).toContain("diamond is left out: it needs 4 steps");
});

it("counts plans that call the same tools in another order as one", () => {
  const tools = [{ name: "a", parameters: { properties: { x: {}, y: {}, z: {} } } }, { name: "b" }];
  const records = ["ab", "ba", "abb"].map((names) => ({ tools, expected: [...names].map((name) => ({ name })) }));
  expect(distributionsOf(records as never[])).toMatchObject({
    distinctPlans: 2,
    parameters: { least: 0, most: 3, mean: 1.5 },
    calls: { least: 2, most: 3, mean: 7 / 3 },
  });
});
