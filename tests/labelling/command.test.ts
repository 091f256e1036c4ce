import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { cli, startCli } from "../support/cli.js";
import { parseLines } from "../support/files.js";
import { finishedRun, storedLabels } from "./support.js";

const PATIENCE = { timeout: 120_000 };

it("keeps a label that was acknowledged, though the command is killed", PATIENCE, async () => {
  const run = await finishedRun();
  const { child, output, finished } = startCli(["label", run.out, "--annotator", "test", "--json"]);
  onTestFinished(() => void child.kill());
  const { url } = await vi.waitFor(() => JSON.parse(output.stdout), PATIENCE);
  const { plans } = await (await fetch(`${url}progress`)).json();
  await run.run();
  const body = JSON.stringify({ id: plans[0].id, annotator: "test", pass: true, faults: [], note: "" });
  const headers = { origin: new URL(url).origin, "content-type": "application/json" };
  expect((await fetch(`${url}label`, { method: "POST", headers, body })).ok).toBe(true);
  child.kill("SIGKILL");
  await finished;
  expect((await storedLabels(run.out)).labels).toMatchObject([{ annotator: "test", pass: true }]);

  const again = startCli(["label", ".", "--annotator", "Test", "--json"], { cwd: run.out });
  onTestFinished(() => void again.child.kill());
  expect(await vi.waitFor(() => JSON.parse(again.output.stdout), PATIENCE)).toEqual({ url });
});

it("takes a sheet out and back, and scores plans by its labels", PATIENCE, async () => {
  const { out, folder, path } = await finishedRun();
  const sheet = join(folder, "sheet.csv");
  expect((await cli(["label", out, "--export", sheet, "--count", "5", "--by", "none"])).stdout).toContain(
    "Wrote 5 plans",
  );
  writeFileSync(sheet, readFileSync(sheet, "utf8").replace(/^(p\w{14}),,/gm, "$1,test,fail"));
  expect(JSON.parse((await cli(["label", out, "--import", sheet, "--json"])).stdout)).toMatchObject({ added: 5 });
  const lines = parseLines((await cli(["score", out, "--reference", "human"])).stdout);
  expect(lines.filter(({ status }) => status === "ok")).toMatchObject(Array(5).fill({ scores: { overall: 0 } }));
  expect(lines).toHaveLength(12);
  const { summary } = JSON.parse((await cli(["run", path, "--out", out, "--reference", "human", "--json"])).stdout);
  expect(summary.judges[0]).toMatchObject({ n: 5, faulty: 5 });
  rmSync(join(out, "store.sqlite"));
  expect(await cli(["label", out])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("not the folder of a"),
  });
});
