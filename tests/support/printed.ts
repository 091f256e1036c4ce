import { expect } from "vitest";
import { cli } from "./cli.js";

/** What the command prints for arguments that succeed. */
export async function printedBy(args: string[]): Promise<string> {
  const { code, stdout } = await cli(args);
  expect(code).toBe(0);
  return stdout.replace(/\n$/, "").replace(/ +$/gm, "");
}
