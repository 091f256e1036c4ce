import { groupBy } from "../../../records/group-by.js";
import type { Estimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { cellsOf, type JudgeKey, judgeKey, peerGroups, type RowGroup } from "../../../table/groups.js";
import { groupBy as groupVerdicts, type Selection } from "../../../table/select.js";
import type { CellRow } from "../../../table/summary.js";
import { contrastOf } from "./contrast.js";

interface End extends JudgeKey {
  alignment: number;
}

/** How far apart like judges are on one generator's plans, at one difficulty. */
export interface Band {
  condition: string;
  generator: string;
  difficulty: string;
  judges: number;
  lowest: End;
  highest: End;
  /** On the plans that the highest judge answered. */
  baseline: number | null;
  width: number;
  /** The highest minus the lowest, on the plans that both answered. */
  gap: Estimate;
  /** Multiplied by the number of pairs of judges, since these two were picked for being furthest apart. */
  p: number | null;
  holmP: number | null;
}

export interface JudgeBand {
  rows: Band[];
}

interface Entry {
  cell: CellRow;
  end: End;
  selection: Selection;
}

export function judgeBand(context: GridContext): JudgeBand | LeftOut {
  const rows = peerGroups(context).flatMap((peers) => {
    const entries = peers.flatMap((group) => entriesOf(group, context));
    const cells = groupBy(entries, ({ cell }) => JSON.stringify([cell.generator, cell.difficulty]));
    return [...cells.values()].filter((cell) => cell.length > 1).map((cell) => bandOf(cell, context));
  });
  return rows.length > 0 ? { rows: withHolm(rows) } : { leftOut: "No two judges share a cell, metrics and a scale." };
}

function entriesOf(group: RowGroup, context: GridContext): Entry[] {
  const cells = cellsOf(context, group.key);
  return groupVerdicts(group, ["generator", "difficulty"]).flatMap((selection) => {
    const { key } = selection;
    const cell = cells.find(
      ({ generator, difficulty }) => generator === key.generator && difficulty === key.difficulty,
    );
    const alignment = cell?.alignment.value ?? null;
    return cell && alignment !== null ? [{ cell, selection, end: { ...judgeKey(cell), alignment } }] : [];
  });
}

function bandOf(entries: Entry[], { resamples }: GridContext): Omit<Band, "holmP"> {
  const sorted = entries.toSorted((a, b) => b.end.alignment - a.end.alignment);
  const [highest, lowest] = [sorted[0], sorted.at(-1)] as [Entry, Entry];
  const { condition, generator, difficulty, baseline } = highest.cell;
  const { difference, p } = contrastOf(highest.selection, lowest.selection, { measure: "alignment", resamples });
  const judges = entries.length;
  return {
    condition,
    generator,
    difficulty,
    judges,
    lowest: lowest.end,
    highest: highest.end,
    baseline: baseline.value,
    width: highest.end.alignment - lowest.end.alignment,
    gap: difference,
    p: p === null ? null : Math.min(1, (p * judges * (judges - 1)) / 2),
  };
}
