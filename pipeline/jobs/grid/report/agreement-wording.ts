import { type ColumnOf, column } from "../../../report/table.js";
import type { Estimate, KnownEstimate } from "../../../stats/estimate.js";
import type { Summary } from "../../../table/summary.js";
import { percent, shownName } from "../../../table/wording.js";
import type { Confusion } from "../analysis/agreement/confusion.js";
import type { MemberKey } from "../analysis/agreement/panels.js";

export const JUDGE_COLUMNS: ColumnOf<MemberKey>[] = [
  column("judge", "Judge", "text", (row) => shownName(row.judge, row.simulated)),
  column("rubric", "Rubric", "text", (row) => row.rubric),
  column("condition", "Condition", "text", (row) => row.condition),
];

/** With its condition, and with its rubric if it has several. */
export function judgeInFull({ judges }: Summary, { judge, rubric, condition, simulated }: MemberKey): string {
  const hasOthers = judges.some((row) => row.judge === judge && row.rubric !== rubric);
  return [shownName(judge, simulated), ...(hasOthers ? [rubric] : []), condition].join(", ");
}

/** The rows that have the figure, from the lowest to the highest. */
export function ascendingBy<Row>(rows: Row[], figureOf: (row: Row) => Estimate): { row: Row; figure: KnownEstimate }[] {
  const known = rows.flatMap((row) => {
    const figure = figureOf(row);
    return figure.value === null ? [] : [{ row, figure }];
  });
  return known.sort((a, b) => a.figure.value - b.figure.value);
}

/** Of the disagreements on three-level scales, the share in which one side gave the middle. Null if there are none. */
export function halfShare(confusions: Confusion[]): number | null {
  const counted = confusions.filter(({ withHalf }) => withHalf !== null);
  const disagreements = counted.reduce((sum, confusion) => sum + confusion.disagreements, 0);
  return disagreements > 0 ? counted.reduce((sum, { withHalf }) => sum + (withHalf ?? 0), 0) / disagreements : null;
}

export function halfSentence(confusions: Confusion[]): string | undefined {
  const share = halfShare(confusions);
  return share === null ? undefined : `One side gave the middle score, 0.5, in ${percent(share)} of the disagreements.`;
}

export function disagreementColumns(rows: { confusion: Confusion }[]): ColumnOf<{ confusion: Confusion }>[] {
  const columns: ColumnOf<{ confusion: Confusion }>[] = [
    column("disagreements", "Disagreements", "count", (row) => row.confusion.disagreements),
    column("withHalf", "With a 0.5", "percent", ({ confusion }) => halfShare([confusion]) ?? ""),
  ];
  return rows.some(({ confusion }) => confusion.withHalf !== null) ? columns : columns.slice(0, 1);
}

export interface ConfusionCell {
  row: string;
  column: string;
  count: number;
  /** Of its row. Null in an empty row. */
  share: number | null;
}

export function cellsOf({ classes, counts }: Confusion): ConfusionCell[] {
  return counts.flatMap((inRow, row) => {
    const total = inRow.reduce((sum, count) => sum + count, 0);
    return inRow.map((count, column) => ({
      row: classes[row] as string,
      column: classes[column] as string,
      count,
      share: total > 0 ? count / total : null,
    }));
  });
}
