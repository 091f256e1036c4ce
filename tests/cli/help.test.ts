import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { flagsOf } from "../../pipeline/cli/command.js";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { FLAGS } from "../../pipeline/cli/flags.js";
import { commandHelp } from "../../pipeline/cli/help.js";
import { cli } from "../support/cli.js";

describe("help", () => {
  it.each([[[]], [["--help"]], [["-h"]], [["help"]]])("lists every command for %j", async (args) => {
    const { code, stdout } = await cli(args);
    expect(code).toBe(0);
    for (const { name } of COMMANDS) expect(stdout).toMatch(new RegExp(`^  ${name} `, "m"));
  });

  it.each([[["run", "--help"]], [["help", "run"]], [["run", "demo", "-h"]]])("is about run for %j", async (args) => {
    const { code, stdout } = await cli(args);
    expect(code).toBe(0);
    expect(stdout).toContain("Usage: voirdire run <study> [flags]");
    expect(stdout).toMatch(/^ {2}--max-cost DOLLARS +\S/m);
    expect(stdout).toContain("  voirdire run study.yaml --dry-run");
  });

  it("wraps what it says of each flag without losing a word", () => {
    for (const command of COMMANDS) {
      const text = commandHelp(command);
      expect(Math.max(...text.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(120);
      for (const flag of flagsOf(command)) {
        expect(text.replace(/\s+/g, " ")).toContain(command.help?.[flag] ?? FLAGS[flag].help);
      }
    }
  });

  it("has no flag that no command takes, and none twice in one command", () => {
    expect(new Set(COMMANDS.flatMap(flagsOf))).toEqual(new Set(Object.keys(FLAGS)));
    for (const names of COMMANDS.map(flagsOf)) expect(names).toEqual([...new Set(names)]);
  });

  it("suggests the command that was meant", async () => {
    expect(await cli(["help", "audti"])).toMatchObject({ code: 2, stderr: expect.stringContaining('"audit"?') });
  });

  it("gives the package's version", async () => {
    expect((await cli(["--version"])).stdout.trim()).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  });
});
