import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { passRate } from "../../pipeline/jobs/pass-rate/pass-rate.js";
import { scratch } from "../support/files.js";

const MARCH = ["1,pass,pass", "2,fail,fail", "3,pass,fail"];

function reportOn(job: typeof analyze | typeof passRate) {
  const folder = scratch({});
  const [path, out] = [join(folder, "verdicts.csv"), join(folder, "out")];
  const save = async (rows: string[]) => {
    writeFileSync(path, [job === analyze ? "item,score,reference" : "item,score,note", ...rows].join("\n"));
    await job(path, { out, onWarning: () => {} });
  };
  return { save, report: () => readFileSync(join(out, "report.md"), "utf8") };
}

it.each([
  ["pass-rate", "other items", passRate, ["4,pass,pass", "5,fail,fail"]],
  ["pass-rate", "other verdicts that are numbered alike", passRate, ["1,pass,pass", "2,fail,fail", "3,fail,fail"]],
  ["analyze", "other items", analyze, ["4,pass,pass", "5,fail,fail"]],
])("%s keeps its report when its table is saved over with %s", async (_name, _change, job, april) => {
  const { save, report } = reportOn(job);
  await save(MARCH);
  const before = report();
  await expect(save(april)).rejects.toThrow("this would replace a report on other data");
  expect(report()).toBe(before);
});

it.each([analyze, passRate])("takes a table that was sorted and added to for the same", async (job) => {
  const { save, report } = reportOn(job);
  await save(MARCH);
  const before = report();
  await save(["4,fail,fail", "3,pass,pass", "2,fail,fail", "1,pass,pass"]);
  expect(report()).not.toBe(before);
});
