import type { Scale } from "../../../../records/scale.js";
import { allIndices } from "../../../../stats/column.js";
import { type Selection, scaleOf } from "../../../../table/select.js";
import type { VerdictTable } from "../../../../table/verdict-table.js";

/** One voice: a judge among judges, or one repeat of a judge. */
export interface Seat {
  scale: Scale;
  /** Its verdict on each of the plans, or `NOT_ASKED`. */
  verdicts: Int32Array;
}

/** Verdicts laid side by side, on the plans that were put to two seats or more. */
export interface Seating {
  table: VerdictTable;
  seats: Seat[];
  /** For each plan, one of its verdicts, from which to read its record, difficulty and references. */
  plans: Uint32Array;
}

export const NOT_ASKED = -1;

/** A member that holds several repeats takes part with its first. */
export function seatingOf(table: VerdictTable, members: readonly Selection[]): Seating {
  const { item } = table.columns;
  const voices = new Uint32Array(item.values.length);
  const firstVerdict = new Uint32Array(item.values.length);
  const byItem = members.map(({ verdicts }) => {
    const own = new Int32Array(item.values.length).fill(NOT_ASKED);
    for (let at = 0; at < verdicts.length; at++) {
      const verdict = verdicts[at] as number;
      const code = item.codes[verdict] as number;
      if (own[code] !== NOT_ASKED) continue;
      own[code] = verdict;
      if ((voices[code] as number)++ === 0) firstVerdict[code] = verdict;
    }
    return { scale: scaleOf(table, verdicts[0] as number), own };
  });
  const items = allIndices(voices.length).filter((code) => (voices[code] as number) > 1);
  return {
    table,
    seats: byItem.map(({ scale, own }) => ({
      scale,
      verdicts: new Int32Array(items).map((code) => own[code] as number),
    })),
    plans: items.map((code) => firstVerdict[code] as number),
  };
}
