import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { merge } from "../../pipeline/jobs/merge/merge.js";
import { repliesLine } from "../../pipeline/terminal/print.js";
import { type Answer, providerServer } from "../support/provider-server.js";
import { PASS, served, studyFolder } from "../support/studies.js";

// Input is free here, so a reply costs $0.05, and the worst case of a call is its 100 tokens: $0.10.
const SETTINGS = { price: { input: 0, output: 1000 }, maxTokens: 100, concurrency: 1, retries: 0 };
const REPLY = { text: PASS, usage: { output: 50 } };

async function studyLosingFirstCall(first: Answer, settings: object = {}) {
  const server = await providerServer((_, index) => (index === 0 ? first : REPLY));
  return studyFolder({ judges: [served(server, "judge", { ...SETTINGS, ...settings })] }, { records: 3 });
}

it.each<[string, Answer, object]>([
  ["is cut", { cut: true }, {}],
  ["stalls", { stall: true }, { timeoutSeconds: 3 }],
  ["times out at a gateway", { status: 504 }, {}],
])("gives the least and the most that was spent when a call %s", async (_, first, settings) => {
  const study = await studyLosingFirstCall(first, settings);
  const result = await study.run();
  const spend = { calls: 3, cost: expect.closeTo(0.1), lostCalls: 1, costAtMost: expect.closeTo(0.2) };
  expect(result.spend).toEqual(spend);
  expect(JSON.parse(readFileSync(join(study.out, "manifest.json"), "utf8")).spend).toEqual(spend);
  expect(repliesLine(result)).toMatch(/3 calls made, at least \$0\.10\. 1 call .* up to \$0\.20 in all\.$/);
});

it("keeps a lost call in the report, after a later command has its reply", async () => {
  const study = await studyLosingFirstCall({ cut: true });
  await study.run();
  const { spend, models } = await study.run();
  expect(spend).toEqual({ calls: 1, cost: expect.closeTo(0.05) });
  expect(models).toMatchObject([{ cost: expect.closeTo(0.15), lostCalls: 1, costAtMost: expect.closeTo(0.25) }]);
  expect(readFileSync(join(study.out, "report.md"), "utf8")).toMatch(/Cost, at least.*\n.*\n.*\$0\.15.*\$0\.25/);
});

it("counts a shard's lost call once, however often it is merged", async () => {
  const study = await studyLosingFirstCall({ cut: true });
  await study.run({ shard: "1/1" });
  const mergeOnce = () => merge([study.out], { out: join(study.folder, "merged"), onWarning: () => {} });
  await mergeOnce();
  expect((await mergeOnce()).models).toMatchObject([{ lostCalls: 1, costAtMost: expect.closeTo(0.2) }]);
});

it("gives no bound without a price, and counts no call that the server turned away", async () => {
  const unpriced = await studyLosingFirstCall({ cut: true }, { price: undefined });
  expect((await unpriced.run()).spend).toEqual({ calls: 3, cost: null, lostCalls: 1, costAtMost: null });
  const busy = await studyLosingFirstCall({ status: 503 });
  expect((await busy.run()).spend).toEqual({ calls: 3, cost: expect.closeTo(0.1) });
});
