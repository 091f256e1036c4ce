import { join } from "node:path";
import { expect, it } from "vitest";
import { passRate } from "../../pipeline/jobs/pass-rate/pass-rate.js";
import { jsonLines, scratch } from "../support/files.js";
import { correctCalls, incidentRecords } from "../support/records.js";

it("counts a reply that held no plan or broke its world as a fail, and leaves out a provider's error", async () => {
  // 30 right plans, 10 with an unknown tool, 4 that broke their world, 16 replies with no plan, and 5 errors.
  const planAt = (at: number) => {
    if (at < 40) return { calls: at < 30 ? correctCalls(at) : [{ name: "no_such_tool", arguments: {} }] };
    if (at < 44) return { calls: correctCalls(at), execution: { status: "broken", reason: "A tool threw." } };
    return { calls: [], status: at < 60 ? ["truncated", "refused", "unparseable", "ok"][at % 4] : "error" };
  };
  const records = incidentRecords(65);
  const labels = records.slice(0, 40).map(({ id }, at) => `${id}/agent/default/0,${at < 30 ? "pass" : "fail"}`);
  const folder = scratch({
    "traffic/records.jsonl": jsonLines(records),
    "traffic/plans.jsonl": jsonLines(records.map(({ id }, at) => ({ record: id, generator: "agent", ...planAt(at) }))),
    "labels.csv": ["item,label", ...labels].join("\n"),
  });
  const result = await passRate(join(folder, "traffic"), {
    judge: "rules:schema",
    labels: join(folder, "labels.csv"),
    sample: "random",
    out: join(folder, "out"),
    onWarning: () => {},
  });
  const half = { value: 0.5 };
  expect(result).toMatchObject({ passRate: half, rawRate: half, labelsAlone: half });
  expect(result.notes).toEqual([
    expect.stringMatching(/fails: 20 plans/),
    expect.stringMatching(/Not in the rate: 5 plans/),
  ]);
});
