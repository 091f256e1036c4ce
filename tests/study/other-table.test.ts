import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { compare } from "../../pipeline/jobs/compare/compare.js";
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

it("compare keeps its report when its table is saved over with other items", async () => {
  const folder = scratch({});
  const [source, out] = [join(folder, "verdicts.csv"), join(folder, "out")];
  const save = (items: number[]) => {
    const rows = items.flatMap((item) => [`${item},a,${item % 2},${item % 2}`, `${item},b,1,${item % 2}`]);
    writeFileSync(source, ["item,judge,score,reference", ...rows].join("\n"));
    return compare({ source, out, onWarning: () => {} });
  };
  await save([1, 2, 3]);
  await save([1, 2, 3, 4]);
  const before = readFileSync(join(out, "report.md"), "utf8");
  await expect(save([5, 6, 7, 8])).rejects.toThrow("this would replace a report on other data");
  expect(readFileSync(join(out, "report.md"), "utf8")).toBe(before);
});
