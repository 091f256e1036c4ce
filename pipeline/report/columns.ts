import type { Estimate } from "../stats/estimate.js";
import { isSure } from "../stats/holm.js";
import type { JudgeKey, RowKey } from "../table/groups.js";
import { generatorName, judgeAlone } from "../table/names.js";
import type { Summary } from "../table/summary.js";
import { shownName } from "../table/wording.js";
import { type ColumnOf, column, type Range, type Unit } from "./table.js";

export const CONDITION: ColumnOf<{ condition: string }> = column(
  "condition",
  "Condition",
  "text",
  (row) => row.condition,
);

export const DIFFICULTY: ColumnOf<{ difficulty: string | null }> = column(
  "difficulty",
  "Difficulty",
  "text",
  (row) => row.difficulty ?? "all",
);

/** For rows that say themselves whether their judge is simulated. */
export const JUDGE_COLUMNS: ColumnOf<RowKey & { simulated: boolean }>[] = [
  column("judge", "Judge", "text", (row) => shownName(row.judge, row.simulated)),
  column("rubric", "Rubric", "text", (row) => row.rubric),
  CONDITION,
];

export const HOLM_P: ColumnOf<{ holmP: number | null }> = column("holmP", "Holm p", "p", ({ holmP }) => holmP);

export function judgeColumns(summary: Summary): ColumnOf<JudgeKey>[] {
  return [
    column("judge", "Judge", "text", ({ judge }) => judgeAlone(summary, judge)),
    column("rubric", "Rubric", "text", ({ rubric }) => rubric),
  ];
}

export function rowColumns(summary: Summary): ColumnOf<RowKey>[] {
  return [...judgeColumns(summary), CONDITION];
}

export function generatorColumn(summary: Summary): ColumnOf<{ generator: string }> {
  return column("generator", "Generator", "text", ({ generator }) => generatorName(summary, generator));
}

/** How far failed verdicts could move a figure: by default, a difference. No column when none failed. */
export function boundsColumns<Row extends { failureBounds?: Range }>(
  rows: Row[],
  unit: Unit = "points",
): ColumnOf<Row>[] {
  if (!rows.some(({ failureBounds }) => failureBounds)) return [];
  return [column("failureBounds", "Had failures been answers", unit, ({ failureBounds }) => failureBounds ?? "")];
}

/** The rows whose effect is surely above zero (1) or below it (-1), largest first. */
export function surely<Row extends { holmP: number | null }>(
  rows: Row[],
  sign: 1 | -1,
  effectOf: (row: Row) => Estimate,
): Row[] {
  const size = (row: Row): number => sign * (effectOf(row).value ?? 0);
  return rows.filter((row) => isSure(row.holmP) && size(row) > 0).sort((a, b) => size(b) - size(a));
}
