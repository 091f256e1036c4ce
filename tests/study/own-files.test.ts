import {
  appendFileSync,
  cpSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { compare } from "../../pipeline/jobs/compare/compare.js";
import { runStudy } from "../../pipeline/jobs/grid/run-study.js";
import { importFiles } from "../../pipeline/jobs/import/import.js";
import { merge } from "../../pipeline/jobs/merge/merge.js";
import { passRate } from "../../pipeline/jobs/pass-rate/pass-rate.js";
import { rank } from "../../pipeline/jobs/rank/rank.js";
import { synthesize } from "../../pipeline/jobs/synth/synthesize.js";
import { finishedRun, itemAt, openDesk, plansFile } from "../labelling/support.js";
import { spawnedCli } from "../support/cli.js";
import { jsonLines, readJson, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { correctCalls } from "../support/records.js";
import { PASS, PASS_FAIL_RUBRIC, served, studyFolder } from "../support/studies.js";

const quiet = { onWarning: () => {} };

const plansOf = (...agents: string[]) =>
  jsonLines(
    agents.flatMap((generator) => [0, 1, 2].map((at) => ({ record: `r${at}`, generator, calls: correctCalls(at) }))),
  );

const verdictTable = (rows: number) =>
  `item,judge,score,reference\n${["a", "b"]
    .flatMap((judge) => Array.from({ length: rows }, (_, at) => `i${at},${judge},${at % 2},${at % 2}\n`))
    .join("")}`;

const traffic = (month: string, traces: number) =>
  jsonLines(
    Array.from({ length: traces }, (_, at) => ({
      id: `t${at}`,
      messages: [
        { role: "user", content: `Refund order ${at}.` },
        { role: "assistant", tool_calls: [{ id: "c", function: { name: "refund", arguments: `{"in":"${month}"}` } }] },
      ],
    })),
  );

/** A folder of inputs for every command, and a judge that counts its calls. */
async function project() {
  const server = await providerServer(() => PASS);
  const { folder, path } = studyFolder(
    { judges: [served(server, "judge")] },
    {
      records: 3,
      files: {
        "agents.jsonl": plansOf("one", "two"),
        "other.md": `${PASS_FAIL_RUBRIC}Be strict.\n`,
        "grades.csv": verdictTable(8),
        "march/rates.csv": "item,score\na,1\nb,0\n",
        "april/rates.csv": "item,score\na,1\nb,1\n",
        "march.jsonl": traffic("March", 3),
        "april.jsonl": traffic("April", 3),
      },
    },
  );
  const at = (name: string) => join(folder, name);
  const asking = { ...quiet, baseUrl: `${server.url}/v1`, out: at("out") };
  const judge = { ...asking, judge: "compatible:test-model", rubric: at("mine.md") };
  return { server, at, study: path, out: asking.out, asking, judge };
}
type Project = Awaited<ReturnType<typeof project>>;

const stage = (name?: "generate" | "judge") => (p: Project) => runStudy(p.study, { ...quiet, out: p.out, stage: name });
const oneProbe = (p: Project) => ({ data: [p.at("records.jsonl")], probes: ["missing-call"], repeats: 1 });
const auditOf = (p: Project, more = {}) => audit({ ...p.judge, ...oneProbe(p), ...more });
const rankOf = (p: Project, plans = p.at("agents.jsonl")) => rank([p.at("records.jsonl"), plans], p.judge);
const compareOf = (p: Project) =>
  compare({
    ...p.asking,
    judges: [p.judge.judge],
    rubrics: [p.at("mine.md"), p.at("other.md")],
    ...oneProbe(p),
  });

/** Each command, with a file that it writes under `out`. */
const COMMANDS: [name: string, file: string, run: (p: Project) => Promise<unknown>][] = [
  ["run", "plans.jsonl", stage()],
  ["generate", "verdicts.jsonl", stage("generate")],
  ["judge", "report.md", stage("judge")],
  ["audit", "summary.json", auditOf],
  ["audit --junit", "ci/junit.xml", (p) => auditOf(p, { junit: join(p.out, "ci/junit.xml") })],
  ["compare", "manifest.json", compareOf],
  ["compare TABLE", "report.html", (p) => compare({ ...quiet, source: p.at("grades.csv"), out: p.out })],
  ["rank", "rankings.jsonl", rankOf],
  ["pass-rate TRACES", "pass-rate/report.md", (p) => passRate(p.at("march.jsonl"), p.judge)],
  ["pass-rate TABLE", "pass-rate.json", (p) => passRate(p.at("march/rates.csv"), { ...quiet, out: p.out })],
  ["analyze", "report.md", (p) => analyze(p.at("grades.csv"), { ...quiet, out: p.out })],
  ["import", "plans.jsonl", (p) => importFiles([p.at("march.jsonl")], { out: p.out })],
  ["synth", "set.jsonl", (p) => synthesize({ ...quiet, count: 2, out: join(p.out, "set.jsonl") })],
  [
    "--export-requests",
    "requests.jsonl",
    (p) => runStudy(p.study, { ...quiet, out: p.at("run"), exportRequests: join(p.out, "requests.jsonl") }),
  ],
  [
    "merge",
    "shards.json",
    async (p) => {
      const study = { records: p.at("records.jsonl"), generators: [{ plans: p.at("plans.jsonl") }] };
      await runStudy({ ...study, judges: ["rules:schema"] }, { ...quiet, shard: "1/1", out: p.at("shard") });
      return merge([p.at("shard")], { ...quiet, out: p.out });
    },
  ],
];

function filesIn(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), "latin1")]));
}

function put(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function dropReceipts(folder: string) {
  for (const name of Object.keys(filesIn(folder))) if (name.endsWith(".voirdire.json")) rmSync(join(folder, name));
}

/** The command is refused with these words, makes no call, and leaves every byte as it was. */
async function expectRefusal(p: Project, run: (p: Project) => Promise<unknown>, words: string) {
  const [before, calls] = [filesIn(p.out), p.server.requests.length];
  await expect(run(p)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(words) });
  expect(p.server.requests).toHaveLength(calls);
  expect(filesIn(p.out)).toEqual(before);
}

describe.each(COMMANDS)("%s", (name, file, run) => {
  it("replaces its own file, but not one that it did not write or that has been changed", async () => {
    const p = await project();
    const path = join(p.out, file);
    put(path, "Mine.\n");
    await expectRefusal(p, run, `${path}: this `);
    rmSync(path);
    await run(p);
    await run(p);
    // As the first release left it.
    dropReceipts(p.out);
    await run(p);
    appendFileSync(path, "A note.\n");
    await expectRefusal(p, run, `${path}: this file has been changed`);
    rmSync(path);
    await run(p);
    expect(readFileSync(path, "utf8"), name).not.toContain("A note.");
  });
});

describe("a folder that holds another job", () => {
  const others = COMMANDS.filter(([name]) => /^(audit$|compare|rank|pass-rate|analyze)/.test(name));

  it.each([true, false])("is refused when it is a labelled study (with its receipt: %s)", async (hasReceipt) => {
    const p = await project();
    await stage()(p);
    (await openDesk(p.out)).give("ana", "r0/recorded/default/0", true);
    if (!hasReceipt) dropReceipts(p.out);
    for (const [, , run] of others) await expectRefusal(p, run, 'another job, the study "study"');
    put(p.study, JSON.stringify({ ...readJson(p.study), name: "second" }));
    await expectRefusal(p, stage(), 'another job, the study "study"');
  });

  it("is refused when its store is all that is left, which analyze rebuilds", async () => {
    const p = await project();
    await auditOf(p);
    const { "summary.json": summary } = filesIn(p.out);
    for (const name of readdirSync(p.out)) if (name !== "store.sqlite") rmSync(join(p.out, name), { recursive: true });
    await expectRefusal(p, stage(), "another job, the audit");
    put(join(p.out, "plans.jsonl"), "Mine.\n");
    await expectRefusal(p, () => analyze(p.out, quiet), "did not write");
    rmSync(join(p.out, "plans.jsonl"));
    await analyze(p.out, quiet);
    expect(filesIn(p.out)["summary.json"]).toBe(summary);
    expect((await auditOf(p)).replies.new).toBe(0);
  });

  it("is free again once its files are deleted", async () => {
    const p = await project();
    await stage()(p);
    for (const name of readdirSync(p.out))
      if (!name.startsWith(".voirdire")) rmSync(join(p.out, name), { recursive: true });
    rmSync(join(p.out, ".report-files"), { force: true });
    expect((await rankOf(p)).pending).toEqual([]);
  });
});

describe("April's pass rate", () => {
  it("does not replace March's traces, even under their name and ids, though March may grow", async () => {
    const p = await project();
    const run = (name: string) => () => passRate(p.at(name), p.judge);
    await run("march.jsonl")();
    await expectRefusal(p, run("april.jsonl"), "other traces");
    put(p.at("march.jsonl"), traffic("March", 4));
    expect((await run("march.jsonl")()).replies).toMatchObject({ new: 1, reused: 3 });
    cpSync(p.at("april.jsonl"), p.at("march.jsonl"));
    await expectRefusal(p, run("march.jsonl"), "other traces");
  });

  it("does not replace that of March's table, which may be edited and may move with its project", async () => {
    const p = await project();
    const run = (name: string) => () => passRate(p.at(name), { ...quiet, out: p.out });
    await run("march/rates.csv")();
    await expectRefusal(p, run("april/rates.csv"), 'the pass rate "../march/rates.csv"');
    const moved = scratch();
    for (const name of ["march", "out"]) renameSync(p.at(name), join(moved, name));
    appendFileSync(join(moved, "march/rates.csv"), "c,1\nd,1\n");
    const { rawRate } = await passRate(join(moved, "march/rates.csv"), { ...quiet, out: join(moved, "out") });
    expect(rawRate.value).toBe(0.75);
  });
});

it("keeps a labelled study from a run on other data, but not from an edit", async () => {
  const study = await finishedRun({ records: 4 });
  const { give } = await openDesk(study.out);
  for (const index of [0, 1]) give("ana", itemAt(index), true);
  put(
    join(study.folder, "plans.jsonl"),
    plansFile(4, (calls) => calls.slice(1)),
  );
  await expect(study.run()).rejects.toThrow("would replace 2 labelled plans");
  put(
    join(study.folder, "plans.jsonl"),
    plansFile(4, (calls, index) => calls.slice(index === 0 ? 1 : 0)),
  );
  expect((await study.run()).pending).toEqual([]);
});

describe("an input", () => {
  const spellings: [string, (path: string, alias: string) => string][] = [
    ["its path", (path) => path],
    ["another spelling", (path) => `${dirname(path)}/tables/../plans.jsonl`],
    ["a symbolic link", (path, alias) => symlinkSync(path, alias) ?? alias],
    ["a hard link", (path, alias) => linkSync(path, alias) ?? alias],
  ];

  it.each(spellings)("is not replaced though the job wrote it, when it is named by %s", async (_name, spell) => {
    const p = await project();
    await rankOf(p);
    const plans = spell(join(p.out, "plans.jsonl"), p.at("alias.jsonl"));
    await expectRefusal(p, () => rankOf(p, plans), "is one of the inputs");
  });

  it("is not replaced when a study names it", async () => {
    const p = await project();
    await stage()(p);
    put(p.study, JSON.stringify({ ...readJson(p.study), generators: [{ plans: "out/plans.jsonl" }] }));
    await expectRefusal(p, stage(), "is one of the inputs");
  });
});

it("keeps --junit and --export-requests off the run's own files, even before they exist", async () => {
  const p = await project();
  mkdirSync(p.out);
  for (const name of ["store.sqlite", "verdicts.jsonl", "tables/../report.md"]) {
    await expectRefusal(p, () => auditOf(p, { junit: `${p.out}/${name}` }), "Choose another --junit");
    await expectRefusal(p, () => auditOf(p, { exportRequests: `${p.out}/${name}` }), "another --export-requests");
  }
});

it("refuses, before any call, a table that the first report might replace, and later leaves the user's own", async () => {
  const p = await project();
  put(join(p.out, "tables/judges.csv"), "Mine.\n");
  await expectRefusal(p, stage(), "judges.csv");
  rmSync(join(p.out, "tables/judges.csv"));
  await stage()(p);
  put(join(p.out, "tables/mine.csv"), "Mine.\n");
  await stage()(p);
  dropReceipts(p.out);
  rmSync(join(p.out, ".report-files"));
  await stage()(p);
  expect(readFileSync(join(p.out, "tables/mine.csv"), "utf8")).toBe("Mine.\n");
});

it("tells by its time that a file with no receipt was changed after its run", async () => {
  const p = await project();
  await stage()(p);
  dropReceipts(p.out);
  const later = new Date(Date.now() + 60_000);
  utimesSync(join(p.out, "report.md"), later, later);
  await expectRefusal(p, stage(), "report.md");

  const analysis = () => analyze(p.at("grades.csv"), { ...quiet, out: p.at("slow") });
  await analysis();
  dropReceipts(p.at("slow"));
  utimesSync(p.at("slow/summary.json"), new Date(0), new Date(0));
  appendFileSync(p.at("grades.csv"), "i9,a,1,0\ni9,b,1,0\n");
  expect((await analysis()).summary.judges[0].n).toBe(9);
});

it("resumes after a kill between two renames, with the files of an unbroken run", async () => {
  const study = await finishedRun({ records: 4 });
  const killer = join(study.folder, "killer.mjs");
  put(
    killer,
    `import fs from "node:fs";
     import { syncBuiltinESMExports } from "node:module";
     const rename = fs.renameSync;
     fs.renameSync = (from, to) => (to.endsWith("report.html") ? process.kill(process.pid, "SIGKILL") : rename(from, to));
     syncBuiltinESMExports();`,
  );
  const { "manifest.json": _manifest, ...unbroken } = filesIn(study.out);
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(killer)}` };
  expect((await spawnedCli(["run", study.path, "--out", study.out, "--limit", "2"], { env })).code).not.toBe(0);
  const halfway = filesIn(study.out);
  expect(halfway["report.md"]).not.toBe(unbroken["report.md"]);
  expect(halfway["report.html"]).toBe(unbroken["report.html"]);
  await study.run();
  const resumed = filesIn(study.out);
  for (const name of ["verdicts.jsonl", "summary.json", "report.html"]) expect(resumed[name]).toBe(unbroken[name]);
  expect(Object.keys(resumed).filter((name) => name.endsWith(".partial"))).toEqual([]);
});
