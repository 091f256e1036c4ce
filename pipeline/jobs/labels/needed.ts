import type { RunResult } from "../../engine/result.js";
import type { SampleEntry } from "../../records/labels/label-log.js";
import { count, shellWord } from "../../records/phrases.js";
import type { Block } from "../../report/report.js";

/** The labels on which a job's decision hangs. */
export interface LabelsNeeded {
  /** How many are still to be given. If they do not settle it, the job asks for more. */
  count: number;
  /** It shows just those traces. */
  command: string;
  /** The traces, as a sample whose weights undo how they were chosen. */
  strata: SampleEntry["strata"];
}

declare module "../../table/summary.js" {
  interface Summary {
    /** Only where an audit or a comparison waits for labels. It has no command, which would hold a path. */
    labelsNeeded?: Omit<LabelsNeeded, "command">;
  }
}

/** `labelled` are the items that have a label already, and `out` is the run folder. */
export function labelsNeededFor(
  strata: SampleEntry["strata"],
  { labelled, out }: { labelled: { has(item: string): boolean }; out: string },
): LabelsNeeded {
  const items = strata.flatMap((stratum) => stratum.items.slice(0, stratum.drawn));
  return {
    count: items.filter((item) => !labelled.has(item)).length,
    command: `voirdire label ${shellWord(out)} --needed`,
    strata,
  };
}

export function labelsNeededBlocks({ count: labels, command }: LabelsNeeded): Block[] {
  const text = `Label ${count(labels, "trace")}, and then run the same command again. A model is not asked again, nor is a program that has a --judge-version.`;
  return [
    { kind: "paragraph", text },
    { kind: "code", lines: [command] },
  ];
}

/** A job's result with the labels that it waits for, if any. */
export function withLabelsNeeded<Result extends RunResult>(
  result: Result,
  labelsNeeded: LabelsNeeded | undefined,
): Result & { labelsNeeded?: LabelsNeeded } {
  if (!labelsNeeded) return result;
  const { command: _, ...stored } = labelsNeeded;
  return { ...result, labelsNeeded, summary: { ...result.summary, labelsNeeded: stored } };
}
