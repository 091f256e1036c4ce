import { isTop, SCORE_TOLERANCE, type Scale, toUnit } from "../records/scale.js";
import { valueAt } from "../stats/column.js";
import { scaleRuns } from "./per-verdict.js";
import { isFaulty, passes } from "./select.js";
import type { VerdictTable } from "./verdict-table.js";

/** Where a table's references may not mean what its figures take them to. */
export function referenceDoubts(table: VerdictTable): string[] {
  const references = table.metrics.flatMap(({ reference }) => reference.values.filter((value) => value !== null));
  const highest = references.reduce((most, reference) => Math.max(most, reference), 0);
  const doubts = scaleRuns(table).flatMap(({ scale, start, end }) => {
    if (scale.unordered) return [];
    if (!scale.labels && scale.max > 1 && highest > 0 && highest < toUnit(scale, 1) + SCORE_TOLERANCE) {
      return `No reference is above 1, though the scale runs to ${scale.max}. If 1 means a correct plan, write pass and fail for 1 and 0.`;
    }
    const mayPass = references.some((reference) => !isTop(reference) && passes(scale, reference));
    return mayPass && passesAFault(table, { scale, start, end }) ? passingFaults(scale) : [];
  });
  return [...new Set(doubts)];
}

/** Whether some plan is faulty by its references alone, all of which would pass as scores. */
function passesAFault(table: VerdictTable, { scale, start, end }: ReturnType<typeof scaleRuns>[number]): boolean {
  for (let verdict = start; verdict < end; verdict++) {
    if (valueAt(table.columns.faulty, verdict) !== null || !isFaulty(table, verdict)) continue;
    if (table.metrics.every(({ reference }) => passes(scale, valueAt(reference, verdict) ?? 1))) return true;
  }
  return false;
}

function passingFaults({ max, passAt }: Scale): string {
  return (
    `A plan is faulty if a reference is under ${max}, but a score passes at ${passAt}, so even a judge that matches ` +
    `every reference misses some faults. To mend that, give --pass-at ${max}, or a "faulty" column.`
  );
}
