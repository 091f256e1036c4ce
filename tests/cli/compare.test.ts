import { expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { jsonLines, scratch } from "../support/files.js";
import { incidentRecords } from "../support/records.js";

it("prints the winner first, and alone with its figures under --json", async () => {
  const cwd = scratch({ "records.jsonl": jsonLines(incidentRecords(20)) });
  const judges = ["--judge", "simulated:careful", "--judge", "simulated:always-pass"];
  const text = await cli(["compare", ...judges, "--data", "records.jsonl"], { cwd });
  expect(text).toMatchObject({ code: 0, stdout: expect.stringContaining("simulated:careful wins") });
  const json = await cli(["compare", "reports/compare", "--measure", "balanced-accuracy", "--json"], { cwd });
  expect(JSON.parse(json.stdout).winner).toBe("simulated:careful");
  const misspelt = await cli(["compare", "reports/compare", "--judge", "simulated:carful"], { cwd });
  expect(misspelt).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "simulated:careful"?') });
}, 60_000);

it("warns of a winner that is itself no better than a constant answer", async () => {
  // Half of the items are faulty. One judge passes them all, for 50%, and the other is always wrong, for 0%.
  const rows = Array.from({ length: 40 }, (_, item) => `${item},1,${1 - (item % 2)},${item % 2}`);
  const cwd = scratch({ "wide.csv": ["item,lax,wrong,reference", ...rows].join("\n") });
  const columns = ["--column", "score=lax", "--column", "score=wrong"];
  const { winner, comparison } = JSON.parse((await cli(["compare", "wide.csv", ...columns, "--json"], { cwd })).stdout);
  expect([winner, comparison.warnings[0]]).toEqual(["lax", expect.stringContaining("not shown to beat a constant")]);
});

it("tells a prompt without --rubric from a verdict table", async () => {
  const { code, stderr } = await cli(["compare", "--judge", "simulated:careful", "--rubric", "a.md", "b.md"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("Put --rubric before each prompt")]);
});
