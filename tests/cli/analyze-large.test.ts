import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { analyze } from "../../pipeline/index.js";
import { seededRandom } from "../../pipeline/stats/random.js";
import { cli, startCli } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

const HEADER = "item,record,judge,difficulty,score,reference,padding";
const ANALYZE = ["analyze", "large.csv", "--scale", "pass/fail", "--out", "out"];
/** Says on stderr what became of each worker. */
const WATCH_WORKERS = `process.on("worker", (worker) => {
  worker.once("message", () => console.error("worker: helped"));
  worker.once("error", () => console.error("worker: failed"));
});`;

/** Just enough bytes for a second thread to help with the reading. With 100,000 verdicts, it helps with the analysis too. */
function largeTable(verdicts: number): string[] {
  const random = seededRandom(1);
  return Array.from({ length: verdicts }, (_, row) => {
    const plan = Math.floor(row / 4);
    const reference = Number(plan % 3 > 0);
    const score = random() < 0.2 ? 1 - reference : reference;
    const difficulty = plan % 2 ? "easy" : "hard";
    return `p${plan},r${plan % 51},simulated-${row % 4},${difficulty},${score},${reference},${"x".repeat(34e6 / verdicts)}`;
  });
}

const folderWith = (rows: string[]) =>
  scratch({ "large.csv": [HEADER, ...rows].join("\n"), "watch.mjs": WATCH_WORKERS });

describe.skipIf(availableParallelism() < 2)("on a large table, two threads", () => {
  async function onTwoThreads(rows: string[], ...flags: string[]) {
    const cwd = folderWith(rows);
    const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(cwd, "watch.mjs"))}` };
    const { stderr } = await cli([...ANALYZE, ...flags], { cwd, env });
    const summary = readFileSync(join(cwd, "out", "summary.json"), "utf8");
    return { cwd, summary, stderr, workers: stderr.match(/(?<=worker: )\w+/g) ?? [] };
  }

  it("write the summary that one does", async () => {
    const { cwd, summary, workers } = await onTwoThreads(largeTable(100_000));
    // On a busy machine, the analysis may be over before its worker is ready.
    expect([["helped"], ["helped", "helped"]]).toContainEqual(workers);
    // Run from the source, a worker finds no compiled script, and so leaves everything to the first thread.
    await analyze(join(cwd, "large.csv"), { scale: "pass/fail", out: join(cwd, "alone"), onWarning: () => {} });
    expect(summary).toBe(readFileSync(join(cwd, "alone", "summary.json"), "utf8"));
  });

  it("name a row that is cut short, and neither lose nor repeat the others", async () => {
    const rows = largeTable(1000).toSpliced(600, 0, "p0,r0");
    const { summary, stderr, workers } = await onTwoThreads(rows, "--skip-invalid");
    expect(stderr.match(/Left out: .*/g)).toEqual([expect.stringContaining("large.csv:602: this row has 2 cells")]);
    expect(JSON.parse(summary).judges.map(({ n }: { n: number }) => n)).toEqual([250, 250, 250, 250]);
    expect(workers).toEqual(["helped", "failed"]);
  });
});

it("leaves with 130 at Ctrl-C, and writes nothing", async () => {
  const cwd = folderWith(largeTable(100_000));
  const { child, finished } = startCli(ANALYZE, { cwd });
  // The warning of an unused column comes with the first row.
  child.stderr.once("data", () => child.kill("SIGINT"));
  expect(await finished).toMatchObject({ code: 130, stdout: "", stderr: expect.stringContaining("Interrupted") });
  expect(readdirSync(cwd).sort()).toEqual(["large.csv", "watch.mjs"]);
});

it("leaves a run folder as it was when its rebuilding is interrupted", async () => {
  const study = studyFolder({ judges: ["simulated:random"] });
  await study.run();
  const before = readdirSync(study.out);
  await expect(analyze(study.out, { signal: AbortSignal.abort("stop") })).rejects.toBe("stop");
  expect(readdirSync(study.out)).toEqual(before);
});
