import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { jsonLines } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

it("counts no miss against a judge that passes calls in another order than the listed one", async () => {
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
  const settings = { judges: ["rules:schema"], conditions: ["without-gt"], reference: "graph" };
  const { summary, out } = await studyFolder(settings, { records: 1, files }).run();
  expect(summary.judges).toMatchObject([{ n: 1, faulty: 0 }]);
  expect(readFileSync(`${out}/report.md`, "utf8")).toContain("1 order-not-known");
});
