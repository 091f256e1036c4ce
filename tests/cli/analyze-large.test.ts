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

/** Just enough verdicts, and bytes, for a second thread to help with both the reading and the analysis. */
function largeTable(): string[] {
  const random = seededRandom(1);
  return Array.from({ length: 100_000 }, (_, row) => {
    const plan = Math.floor(row / 4);
    const reference = Number(plan % 3 > 0);
    const score = random() < 0.2 ? 1 - reference : reference;
    const difficulty = plan % 2 ? "easy" : "hard";
    return `p${plan},r${plan % 51},simulated-${row % 4},${difficulty},${score},${reference},${"x".repeat(310)}`;
  });
}

const folderWith = (rows: string[]) =>
  scratch({ "large.csv": [HEADER, ...rows].join("\n"), "watch.mjs": WATCH_WORKERS });

describe.skipIf(availableParallelism() < 2)("on a large table, two threads", () => {
  let alone: Promise<string> | undefined;

  /** Run from the source, a worker finds no compiled script, and so leaves everything to the first thread. */
  async function summaryOnOneThread(): Promise<string> {
    const folder = folderWith(largeTable());
    await analyze(join(folder, "large.csv"), { scale: "pass/fail", out: join(folder, "out"), onWarning: () => {} });
    return readFileSync(join(folder, "out", "summary.json"), "utf8");
  }

  async function onTwoThreads(rows: string[], ...flags: string[]) {
    const cwd = folderWith(rows);
    const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(cwd, "watch.mjs"))}` };
    const { stderr } = await cli([...ANALYZE, ...flags], { cwd, env });
    alone ??= summaryOnOneThread();
    expect(readFileSync(join(cwd, "out", "summary.json"), "utf8")).toBe(await alone);
    return { stderr, workers: stderr.match(/(?<=worker: )\w+/g) ?? [] };
  }

  it("write the summary that one does", async () => {
    const { workers } = await onTwoThreads(largeTable());
    // On a busy machine, the analysis may be over before its worker is ready.
    expect([["helped"], ["helped", "helped"]]).toContainEqual(workers);
  });

  it("name a row that is cut short, and neither lose nor repeat the others", async () => {
    const { stderr, workers } = await onTwoThreads(largeTable().toSpliced(60_000, 0, "p0,r0"), "--skip-invalid");
    expect(stderr.match(/Left out: .*cells/g)).toEqual(["Left out: large.csv:60002: this row has 2 cells"]);
    expect(workers.slice(0, 2)).toEqual(["helped", "failed"]);
  });
});

it("leaves with 130 at Ctrl-C, and writes nothing", async () => {
  const cwd = folderWith(largeTable());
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
