import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, watch, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { cli, cliPath, spawnedCli, startCli } from "../support/cli.js";
import { projectRoot, readJson, readLines } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { PASS, served, studyFolder } from "../support/studies.js";

const onWindows = process.platform === "win32";

const execute = (file: string, args: string[], env: object = {}) =>
  new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(file, args, { env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
const drafts = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".partial"));

it.skipIf(onWindows)(
  "ends a run that is killed three times, and one that is sharded, with the bytes of an unbroken one",
  async () => {
    const bench = [join(projectRoot, "bench", "kill.mjs"), "3"];
    const { code, stdout, stderr } = await execute(process.execPath, bench, {
      VOIRDIRE_DIST: dirname(dirname(cliPath)),
    });
    expect({ code, stderr, stdout }).toEqual({ code: 0, stderr: "", stdout: expect.stringContaining("3 of 3 kills") });
  },
  400_000,
);

it("refuses a second writer; when the first is killed, merge reads its shard untouched and exits with 5", async () => {
  const server = await providerServer((_request, index) => (index < 2 ? PASS : { stall: true }));
  const { path, folder: cwd } = studyFolder({ judges: [served(server, "a", { concurrency: 1 })] }, { records: 8 });
  const first = startCli(["run", path, "--shard", "0/2"], { cwd });
  onTestFinished(() => void first.child.kill("SIGKILL"));
  await vi.waitUntil(() => server.requests.length === 3, 60_000);

  const second = await spawnedCli(["run", path, "--shard", "2/2"], { cwd });
  expect([second.code, server.requests.length]).toEqual([2, 3]);
  expect(second.stderr).toContain("another command is writing to this store");

  first.child.kill("SIGKILL");
  await first.finished;
  const shard = join(cwd, "reports", "study-shard-2-of-2");
  const files = () => readdirSync(shard).map((name) => [name, readFileSync(join(shard, name), "hex")]);
  const before = files();
  const { code, stderr } = await cli(["merge", shard], { cwd });
  expect([code, files()]).toEqual([5, before]);
  expect(stderr).toMatch(/Shard 1\/2 is missing[\s\S]*Shard 2\/2 \(or 0\/2\) in .* is not finished/);
  expect(readJson(join(cwd, "reports", "study", "summary.json")).judges[0].n).toBe(2);
});

describe.skipIf(onWindows)("Ctrl-C", () => {
  it.each(["verdicts.jsonl", "summary.json"])("while %s is written leaves whole files, and 130", async (name) => {
    const study = studyFolder({ judges: ["rules:schema"] }, { records: 200 });
    await study.run({ limit: 1 });
    const run = startCli(["run", study.path, "--out", study.out]);
    const watcher = watch(study.out, (_event, file) => {
      if (file !== `${name}.partial`) return;
      watcher.close();
      run.child.kill("SIGINT");
    });
    const { code, stderr } = await run.finished;
    expect([code, drafts(study.out)]).toEqual([130, []]);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(readLines(join(study.out, "verdicts.jsonl"))).toHaveLength(200);
    expect(readJson(join(study.out, "summary.json")).judges[0].n).toBe(200);
  });
});

it.skipIf(onWindows)("stops with the cause when the store cannot grow, and then resumes", async () => {
  const server = await providerServer(() => ({ text: PASS, reasoning: "x".repeat(50_000) }));
  const study = studyFolder({ judges: [served(server, "a", { concurrency: 2 })] }, { records: 30 });
  const limited = ["-c", 'ulimit -f 600; exec "$@"', "sh", process.execPath, cliPath];
  const { code, stderr } = await execute("sh", [...limited, "run", study.path, "--out", study.out]);
  expect([code, existsSync(join(study.out, "summary.json"))]).toEqual([2, false]);
  expect(stderr).toMatch(/store\.sqlite: the disk .*free space/);
  expect(server.requests.length).toBeLessThan(30);

  expect((await study.run()).pending).toEqual([]);
  expect(server.requests.length).toBeLessThanOrEqual(30 + 2);
});

it.each([
  ["damaged", (bytes: Buffer) => bytes.fill(0xff, 4096, 8192), "the store is damaged"],
  // SQLite keeps the user's version number at byte 60 of its header.
  ["of a newer format", (bytes: Buffer) => bytes.writeUInt32BE(99, 60), "has format 99"],
])("refuses a store that is %s, with no call and no change to the folder", async (_name, spoil, cause) => {
  const server = await providerServer(() => PASS);
  const study = studyFolder({ judges: [served(server, "a")] });
  await study.run({ limit: 1 });
  const [store, summary] = ["store.sqlite", "summary.json"].map((name) => join(study.out, name));
  const [bytes, figures] = [readFileSync(store), readFileSync(summary, "utf8")];
  spoil(bytes);
  writeFileSync(store, bytes);
  await expect(study.run()).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(cause) });
  expect([readFileSync(store).equals(bytes), readFileSync(summary, "utf8"), server.requests.length]).toEqual([
    true,
    figures,
    1,
  ]);
});

it("takes no notice of the drafts that a kill left, and removes them", async () => {
  const study = studyFolder({ judges: ["rules:schema"] });
  const { summary } = await study.run();
  for (const name of ["verdicts.jsonl", "summary.json", "report.html", "tables/judges.csv"]) {
    writeFileSync(join(study.out, `${name}.partial`), '{"cut":'.repeat(10_000));
  }
  expect((await study.run()).summary).toEqual(summary);
  expect([drafts(study.out), study.verdicts().length]).toEqual([[], 2]);
});
