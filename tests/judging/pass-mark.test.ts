import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { projectRoot, scratch } from "../support/files.js";

const records = join(projectRoot, "tests", "fixtures", "first-release", "records.jsonl");
const judge = ["--judge", "simulated:order-blind", "--rubric", "a.md"];

it.each([
  ["audit", [...judge, "--data", records], "7 on the scale 1-10."],
  [
    "compare",
    [...judge, "--rubric", "b.md", "--data", records],
    "7 on the scale 1-10 for simulated:order-blind with a; 4 on the scale 1-5",
  ],
])("%s shows the pass mark that it used", async (job, flags, words) => {
  const cwd = scratch({
    "a.md": "---\nscale: 1-10\npassAt: 7\n---\n{{query}} {{tools}} {{calls}}",
    "b.md": "---\nscale: 1-5\n---\n{{query}} {{tools}} {{calls}}",
  });
  const { stdout, stderr } = await cli([job, ...flags, "--out", "run", "--json"], { cwd });
  const result = JSON.parse(stdout || "{}");
  const own = job === "audit" ? result : result.summary?.judges.find(({ rubric }) => rubric === "a");
  expect(own?.passMark, stderr).toEqual({ passAt: 7, scale: "1-10" });
  expect(readFileSync(join(cwd, "run", "report.md"), "utf8")).toContain(`The pass mark is ${words}`);
});
