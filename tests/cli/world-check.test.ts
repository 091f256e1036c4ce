import { describe, expect, it } from "vitest";
import { checkRecords } from "../../pipeline/jobs/synth/check.js";
import { spawnedCli } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { COUNTER, counterFiles, SUPPORT_DESK } from "../world/folders.js";

describe("synth --check on world folders", () => {
  it("proves the example", async () => {
    const { code, stdout, stderr } = await spawnedCli(["synth", "--check", SUPPORT_DESK]);
    expect([code, stderr]).toEqual([0, ""]);
    expect(stdout).toMatch(/oracle +6 +0 +0\ndo-nothing +6 +0 +0\nreplay +6 +0 +0/);
  });

  it("does not pass worlds that an interruption left unrun", async () => {
    const result = await checkRecords(SUPPORT_DESK, { signal: AbortSignal.abort() });
    expect(result).toMatchObject({ passed: false, pending: ["Some worlds were not run. Run the command again."] });
  });

  it("names each faulty world, keeps prints off stdout, and exits though a timer is left running", async () => {
    const tools = (source: string) => ({ "environment/tools.mjs": source });
    const noise = 'import fs from "node:fs"; fs.writeSync(1, "noise\\n"); setInterval(() => {}, 1000);';
    const cwd = scratch({
      ...counterFiles(tools("let id = 0; export const add = ({ n }, c) => [(c.state.total += n), id++];"), "counting"),
      ...counterFiles({ "verifier/verify.mjs": "export default () => true;" }, "lenient"),
      ...counterFiles({ "oracle/plan.yaml": "calls: [{ name: add }]" }, "mistaken"),
      ...counterFiles(tools(noise + COUNTER["environment/tools.mjs"]), "noisy"),
      ...counterFiles(tools("export const = ;"), "unloadable"),
    });
    const { code, stdout, stderr } = await spawnedCli(["synth", "--check", ".", "--json"], { cwd });
    expect([code, stderr]).toEqual([3, "noise\n"]);
    const failures = JSON.parse(stdout).gates.flatMap(({ gate, firstFailures }) =>
      firstFailures.map(({ record, detail }) => `${gate}, ${record}: ${detail}`),
    );
    expect(failures).toEqual([
      'schema, mistaken: add needs the argument "n".',
      expect.stringMatching(/^oracle, mistaken: The oracle fails.* Its call of add failed: add needs the argument/),
      expect.stringMatching(/^oracle, unloadable: .*cannot be loaded from tools.mjs: SyntaxError/),
      "do-nothing, lenient: An agent that does nothing passes.",
      "replay, counting: add gave another result the second time.",
    ]);
  });
});
