import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it, vi } from "vitest";
import { cappedSlices } from "../../pipeline/engine/capped-slices.js";
import { jsonLines } from "../support/files.js";
import { type Answer, providerServer } from "../support/provider-server.js";
import { correctCalls, recordIndexIn } from "../support/records.js";
import { PASS, served, studyFolder } from "../support/studies.js";

it("asks a judge once about a plan that three generators give, whatever their call ids", async () => {
  const server = await providerServer(({ prompt }) =>
    prompt.includes("You plan tool calls") ? JSON.stringify(correctCalls(0)) : PASS,
  );
  const renamed = JSON.parse(JSON.stringify(correctCalls(0)).replaceAll(/"s(\d)/g, '"toolu_0$1'));
  const files = { "other.jsonl": jsonLines([{ record: "r0", generator: "other", calls: renamed }]) };
  const generators = [served(server, "g"), { plans: "plans.jsonl" }, { plans: "other.jsonl" }];
  const study = studyFolder({ generators, judges: [served(server, "a")] }, { records: 1, files });
  expect((await study.run()).summary.judges[0].n).toBe(3);
  expect(server.requests).toHaveLength(2);
});

it.each([
  ["too long", { status: 400, body: { error: { code: "context_length_exceeded", message: "Long" } } }, 0.04, 2000],
  ["filtered", { status: 400, body: { error: { code: "content_filter", message: "Filtered" } } }, null, null],
  ["answered without usage", { text: PASS, usage: null }, null, null],
])("costs a run in which one request of three is %s", async (_what, odd, dollars, inputTokens) => {
  const usual = { text: PASS, usage: { input: 1000, output: 100 } };
  const server = await providerServer((_request, index) => (index === 1 ? odd : usual));
  const study = studyFolder({ judges: [served(server, "a", { price: { input: 10, output: 100 } })] }, { records: 3 });
  const { spend, models } = await study.run();
  expect(spend).toEqual({ calls: 3, cost: dollars });
  expect(models).toMatchObject([{ replies: 3, cost: dollars, inputTokens }]);
});

describe("a run that a cap stops", () => {
  const usage = { input: 0, output: 10 };

  /** Each reply costs $10, and may at worst cost $1,000. */
  async function slowAndFast() {
    const slow = await providerServer(() => setTimeout(20, { text: PASS, usage }));
    const fast = await providerServer(({ prompt }) => ({
      text: prompt.includes("You plan tool calls") ? JSON.stringify(correctCalls(recordIndexIn(prompt))) : PASS,
      usage,
    }));
    const settings = { price: { input: 0, output: 1e6 }, maxTokens: 1000, concurrency: 1 };
    const judges = [served(slow, "slow", settings), served(fast, "fast", settings)];
    return studyFolder({ generators: [served(fast, "g", settings)], judges }, { records: 60 });
  }

  it.each([{ maxCalls: 32 }, { maxCost: 1280 }])("has at most one record unfinished under %o", async (cap) => {
    const { summary, spend } = await (await slowAndFast()).run(cap);
    const counts = [summary.coverage?.plans[0].scored ?? 0, ...summary.judges.map((row) => row.n)];
    expect(spend.calls).toBe("maxCalls" in cap ? 32 : 29);
    expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(1);
  });

  it("is not misled by a first record that an earlier command left nearly done", () => {
    let [calls, last] = [0, [] as number[]];
    for (last of cappedSlices([1, 10, 10, 10, 10, 10, 10], () => calls / 25)) {
      calls += last.reduce((sum, cost) => sum + cost);
      if (calls >= 25) break;
    }
    expect(last).toHaveLength(1);
  });

  it("says when its judges' rows rest on different plans, and only then", async () => {
    const server = await providerServer(() => PASS);
    const study = studyFolder({ judges: [served(server, "a"), served(server, "b")] }, { records: 5 });
    const report = () => readFileSync(join(study.out, "report.md"), "utf8");
    await study.run({ maxCalls: 4 });
    expect(report()).not.toContain("same plans:");

    study.change({ judges: [served(server, "a"), "rules:schema"] });
    const warnings: string[] = [];
    await study.run({ maxCalls: 1, onWarning: (text) => warnings.push(text) });
    for (const text of [report(), warnings.join()]) expect(text).toMatch(/same plans: .* no verdict on 2 of 5 plans/);
    expect(JSON.parse(readFileSync(join(study.out, "summary.json"), "utf8")).coverage.unevenPlans).toBe(2);
  });
});

it.each([
  ["openai:m", "OPENAI_API_KEY"],
  ["anthropic:m", "ANTHROPIC_API_KEY"],
])("%s halves its concurrency on 429s, and takes it back when they end", async (model, variable) => {
  const held: ((answer: Answer) => void)[] = [];
  let isHeld = (_index: number) => true;
  const server = await providerServer((_request, index) =>
    isHeld(index) ? new Promise<Answer>((resolve) => held.push(resolve)) : PASS,
  );
  /** Waits for calls to gather at the server, answers them all, and says how many there were. */
  async function answerRound(least: number, answer: Answer, next = isHeld) {
    await vi.waitUntil(() => held.length >= least, 60_000);
    await setTimeout(300);
    isHeld = next;
    return held.splice(0).map((resolve) => resolve(answer)).length;
  }

  const study = studyFolder({ judges: [served(server, "a", { model, concurrency: 8 })] }, { records: 60 });
  const run = study.run({ env: { [variable]: "key" } });
  expect(await answerRound(8, { status: 429 })).toBe(8);
  expect(await answerRound(4, PASS, (index) => index >= 45)).toBe(4);
  expect(await answerRound(8, PASS, () => false)).toBe(8);
  expect(await run).toMatchObject({ pending: [], spend: { calls: 60 + 8 } });
});
