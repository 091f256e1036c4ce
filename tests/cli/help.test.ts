import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { flagsOf } from "../../pipeline/terminal/command.js";
import { cli } from "../support/cli.js";
import { printedBy } from "../support/printed.js";

describe("help", () => {
  it.each([[[]], [["--help"]], [["-h"]], [["help"]]])("lists every command for %j", async (args) => {
    const text = await printedBy(args);
    for (const { name } of COMMANDS) expect(text.match(new RegExp(`^  voirdire ${name} `, "gm"))).toHaveLength(1);
  });

  it.each([[["run", "--help"]], [["help", "run"]], [["run", "demo", "--nonsense", "-h"]]])(
    "is about run for %j",
    async (args) => {
      const text = await printedBy(args);
      expect(text).toContain("Usage: voirdire run <study> [flags]");
      expect(text).toMatch(/^ +--max-cost +<DOLLARS> \S/m);
      expect(text).toContain("  voirdire run study.yaml --dry-run");
    },
  );

  it.each(COMMANDS)("wraps what $name says of each flag without losing a word, and has none twice", async (command) => {
    const text = await printedBy([command.name, "--help"]);
    expect(Math.max(...text.split("\n").map(({ length }) => length))).toBeLessThanOrEqual(120);
    for (const { help } of flagsOf(command)) expect(text.replace(/\s+/g, " ")).toContain(help);
    const names = flagsOf(command).map(({ name }) => name);
    expect(names).toEqual([...new Set(names)]);
  });

  it("suggests the command that was meant", async () => {
    expect(await cli(["help", "audti"])).toMatchObject({ code: 2, stderr: expect.stringContaining('"audit"?') });
  });

  it("gives the package's version", async () => {
    expect(await printedBy(["--version"])).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  });
});
