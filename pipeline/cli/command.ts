import type { ExitCode } from "./exit-codes.js";
import type { FlagName, Flags } from "./flags.js";

/** `operands` are the words after the command's name. */
export type Action = (operands: string[], flags: Flags) => Promise<ExitCode>;

export type FlagGroups = Record<string, FlagName[]>;

export interface Command {
  name: string;
  /** As in `<study>`, `[file]` or `<paths..>`. */
  operand?: string;
  summary: string;
  /** The heading that it is listed under. */
  section: string;
  /** What its own help adds to the summary: what the operand is, and what the exit codes mean. */
  details?: string;
  /** Under the headings that its help gives them. */
  flags: FlagGroups;
  /** For a flag whose usual help does not fit this command. */
  help?: Partial<Record<FlagName, string>>;
  /** The same, for what stands for its value. */
  values?: Partial<Record<FlagName, string>>;
  examples: string[];
  /** Loaded on use, so that `--help` starts at once. */
  load(): Promise<Action>;
}

export function flagsOf({ flags }: Command): FlagName[] {
  return Object.values(flags).flat();
}

export function usageOf({ name, operand }: Command): string {
  return operand ? `${name} ${operand}` : name;
}
