import { expect, vi } from "vitest";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { runProgram } from "../../pipeline/cli/program.js";

/** What the command prints for arguments that succeed, without starting a process. */
export async function printedBy(args: string[]): Promise<string> {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    expect(await runProgram(COMMANDS, args)).toBe(0);
    return log.mock.calls.join("\n").replace(/ +$/gm, "");
  } finally {
    log.mockRestore();
  }
}
