import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyze } from "../../pipeline/index.js";
import { seededRandom } from "../../pipeline/stats/random.js";
import { cli, startCli } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

const HEADER = "item,record,judge,difficulty,score,reference,padding";
const ANALYZE = ["analyze", "large.csv", "--scale", "pass/fail", "--out", "out"];

function largeTable(verdicts: number): string[] {
  const random = seededRandom(1);
  return Array.from({ length: verdicts }, (_, row) => {
    const plan = Math.floor(row / 4);
    const reference = Number(plan % 3 > 0);
    const score = random() < 0.2 ? 1 - reference : reference;
    const difficulty = plan % 2 ? "easy" : "hard";
    return `p${plan},r${plan % 51},simulated-${row % 4},${difficulty},${score},${reference},${"x".repeat(4e6 / verdicts)}`;
  });
}

const folderWith = (rows: string[]) => scratch({ "large.csv": [HEADER, ...rows].join("\n") });

describe("on a table of many chunks, the command", () => {
  async function analyzed(rows: string[], ...flags: string[]) {
    const cwd = folderWith(rows);
    const { stderr } = await cli([...ANALYZE, ...flags], { cwd });
    return { cwd, summary: readFileSync(join(cwd, "out", "summary.json"), "utf8"), stderr };
  }

  it("writes the summary that the library does", async () => {
    const { cwd, summary } = await analyzed(largeTable(1000));
    await analyze(join(cwd, "large.csv"), { scale: "pass/fail", out: join(cwd, "library"), onWarning: () => {} });
    expect(summary).toBe(readFileSync(join(cwd, "library", "summary.json"), "utf8"));
  });

  it("names a row that is cut short, and neither loses nor repeats the others", async () => {
    const { summary, stderr } = await analyzed(largeTable(1000).toSpliced(600, 0, "p0,r0"), "--skip-invalid");
    expect(stderr.match(/Left out: .*/g)).toEqual([expect.stringContaining("large.csv:602: this row has 2 cells")]);
    expect(JSON.parse(summary).judges.map(({ n }: { n: number }) => n)).toEqual([250, 250, 250, 250]);
  });
});

it("leaves with 130 at Ctrl-C, and writes nothing", async () => {
  const cwd = folderWith(largeTable(100_000));
  const { child, finished } = startCli(ANALYZE, { cwd });
  // The warning of an unused column comes with the first row.
  child.stderr.once("data", () => child.kill("SIGINT"));
  expect(await finished).toMatchObject({ code: 130, stdout: "", stderr: expect.stringContaining("Interrupted") });
  expect(readdirSync(cwd)).toEqual(["large.csv"]);
});

it("leaves a run folder as it was when its rebuilding is interrupted", async () => {
  const study = studyFolder({ judges: ["simulated:random"] });
  await study.run();
  const before = readdirSync(study.out);
  await expect(analyze(study.out, { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
  expect(readdirSync(study.out)).toEqual(before);
});
