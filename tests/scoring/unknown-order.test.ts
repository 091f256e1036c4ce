import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { jsonLines } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

function runWith(reference: string) {
  const expected = ["weather", "news"].map((name) => ({ name, arguments: {} }));
  const plans = [expected, expected.toReversed()].map((calls, trial) => ({
    record: "r",
    generator: "g",
    trial,
    calls,
  }));
  const files = {
    "records.jsonl": jsonLines([{ id: "r", query: "q", tools: expected.map(({ name }) => ({ name })), expected }]),
    "plans.jsonl": jsonLines(plans),
  };
  const settings = { judges: ["rules:schema"], conditions: ["without-gt"], reference };
  return studyFolder(settings, { records: 1, files }).run();
}

it("keeps a reordered plan in alignment under positional, and out of detection and false alarms", async () => {
  const { summary, out } = await runWith("positional");
  const read = await analyze(`${out}/verdicts.jsonl`, { out: `${out}-read` });
  for (const { judges } of [summary, read.summary]) {
    expect(judges).toMatchObject([
      { n: 2, faulty: 0, agreement: { value: 0.5 }, detection: { value: null }, falseAlarms: { value: 0 } },
    ]);
  }
});

it("counts no miss against a judge that passes calls in another order than the listed one", async () => {
  const { summary, out } = await runWith("graph");
  expect(summary.judges).toMatchObject([{ n: 1, faulty: 0 }]);
  expect(readFileSync(`${out}/report.md`, "utf8")).toContain("1 order-not-known");
});
