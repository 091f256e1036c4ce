import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { describe, expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { GENERATORS, JUDGES, paperModelOf } from "../../pipeline/jobs/grid/paper/models.js";
import { hasPaperSettings } from "../../pipeline/jobs/grid/paper/provenance.js";
import { cli } from "../support/cli.js";
import { projectRoot, scratch } from "../support/files.js";
import { shareSynthesis } from "../support/shared-synthesis.js";

shareSynthesis();

const folder = join(projectRoot, "data", "studies", "paper");
const names = readdirSync(folder).map((file) => parse(file).name);
const read = (name: string) => parseYaml(readFileSync(join(folder, `${name}.yaml`), "utf8"));
const participant = ({ name, model: spec, ...settings }: { name: string; model: string }) => ({
  name,
  model: paperModelOf({ name, spec }),
  settings,
});

describe("the paper's studies", () => {
  it.each(names)("%s is copied by init, and passes a dry run with no key", async (name) => {
    const cwd = scratch();
    expect((await cli(["init", "--from", name], { cwd })).code).toBe(0);
    // Making 3,808 records is slow. Every study has the same ones, and the manual's test runs the main grid on them all.
    const path = join(cwd, `${name}.yaml`);
    writeFileSync(path, readFileSync(path, "utf8").replace("count: 3808", "count: 20"));
    const { code, stdout } = await cli(["run", `${name}.yaml`, "--dry-run", "--limit", "2"], { cwd });
    expect([code, stdout]).toEqual([0, expect.stringMatching(/One whole request[\s\S]*Likely cost/)]);
  });

  it("are listed when init is given another name, and nothing is written", async () => {
    const cwd = scratch();
    const { code, stderr } = await cli(["init", "--from", "../demo"], { cwd });
    expect([code, stderr, readdirSync(cwd)]).toEqual([2, expect.stringContaining("paper-temperature"), []]);
  });

  it.each([
    ["generator", GENERATORS],
    ["judge", JUDGES],
  ] as const)("have the paper's %ss in the main grid, at its settings", (role, models) => {
    const listed = read("paper")[`${role}s`].map(participant);
    expect(listed.map((one: never) => [(one as { model: string }).model, hasPaperSettings(one, role)])).toEqual(
      models.map((model) => [model, true]),
    );
  });

  it("share records and generators with the main grid, so that one store serves all", () => {
    const { records, generators, seed } = read("paper");
    for (const study of names.map(read)) {
      expect([study.records, study.seed]).toEqual([records, seed]);
      expect(generators).toEqual(expect.arrayContaining(study.generators));
    }
  });
});
