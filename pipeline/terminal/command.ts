import type { RunResult } from "../engine/result.js";
import type { Report } from "../report/report.js";
import type { Summary } from "../table/summary.js";
import type { Flag, FlagTable } from "./flags/flag.js";

/** What a command is given: the library's options, any of which may be left out, and the two flags that it lacks. */
export type Flags<Options> = Partial<Options> & { json?: boolean; dryRun?: boolean };

/** Does a command's work and gives its exit code. `operands` are the words after its name that belong to no flag. */
export type Action<Options> = (operands: string[], flags: Flags<Options>) => Promise<number>;

/** How `analyze` knows a job's stored result, and reports on it again. */
export interface StoredResultKind {
  /** The field that only this job's result has, in itself or in its summary. */
  field: string;
  /** The one judge that the report is about, where others only stand beside it. */
  subjectOf?(summary: Summary): string | undefined;
  loadReport(): Promise<(result: RunResult) => Report>;
}

interface Definition<Group, Options> {
  name: string;
  /** As in `<study>`, `[file]` or `<paths..>`. */
  operand?: string;
  summary: string;
  /** What its own help adds to the summary: what the operand is, and what the exit codes mean. */
  details?: string;
  /** Under the headings that its help gives them. */
  flags: Record<string, Group>;
  examples: string[];
  /** Imports the action only when it runs, so that `--help` starts at once. */
  load(): Promise<Action<Options>>;
  /** For a job that keeps its result in the store. */
  storedResult?: StoredResultKind;
}

export type Command = Definition<Record<string, Flag>, object>;

/** Has the compiler check that each flag gives what the action takes under that name. */
export function defineCommand<Options>(
  definition: Definition<Partial<FlagTable<Flags<NoInfer<Options>>>>, Options>,
): Command {
  return definition as Command;
}

/** A command's flags, each with the option that it sets and its name as it is typed. */
export function flagsOf({ flags }: Command): (Flag & { option: string; name: string; group: string })[] {
  return Object.entries(flags).flatMap(([group, table]) =>
    Object.entries(table).map(([option, flag]) => {
      const name = flag.name ?? option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      return { ...flag, option, name, group };
    }),
  );
}
