import { inDigits } from "../records/phrases.js";
import type { Estimate } from "../stats/estimate.js";
import { shortened } from "../table/short-names.js";
import type { Bounds } from "../table/summary.js";
import { fixed } from "../table/wording.js";

/** "points" is a signed difference of rates. Like "percent", it is held as a fraction. */
export type Unit = "text" | "count" | "percent" | "points" | "decimal" | "dollars" | "p";

/** How far failed verdicts could move a figure, or a difference. */
export type Range = Bounds | { low: number; high: number };

/** Null is unknown. Where a figure does not apply, it is the empty text. */
export type Value = string | number | null | Estimate | Range;

export interface Column {
  /** The header in CSV. */
  key: string;
  /** The header for people. */
  label: string;
  unit: Unit;
}

export interface Table {
  /** Its file name. */
  name: string;
  columns: Column[];
  rows: Value[][];
  /** Also written as LaTeX. */
  main?: boolean;
  /** How long names in its text are shown to people. */
  shortNames?: ReadonlyMap<string, string>;
}

export interface ColumnOf<Row> extends Column {
  value(row: Row): Value;
}

export function column<Row>(key: string, label: string, unit: Unit, value: (row: Row) => Value): ColumnOf<Row> {
  return { key, label, unit, value };
}

export function tableOf<Row>(name: string, rows: readonly Row[], columns: ColumnOf<Row>[]): Table {
  return {
    name,
    columns: columns.map(({ key, label, unit }) => ({ key, label, unit })),
    rows: rows.map((row) => columns.map(({ value }) => value(row))),
  };
}

export function isEstimate(value: Value | undefined): value is Estimate {
  return typeof value === "object" && value !== null && "value" in value;
}

/** A value as people read it. */
export interface Shown {
  text: string;
  interval?: string;
  unit: Unit;
}

export function shownRows({ columns, rows, shortNames }: Table): Shown[][] {
  const named = (value: Value = null): Value =>
    shortNames && typeof value === "string" ? shortened(value, shortNames) : value;
  return rows.map((row) => columns.map(({ unit }, index) => ({ ...show(named(row[index]), unit), unit })));
}

/** Why some figures of the table are missing, each reason once. */
export function missingReasons({ columns, rows }: Table): string[] {
  const reasons = rows.flatMap((row) =>
    row.flatMap((value, index) =>
      isEstimate(value) && value.value === null ? [`${columns[index]?.label} n/a: ${value.reason}`] : [],
    ),
  );
  return [...new Set(reasons)];
}

export function show(value: Value, unit: Unit): Omit<Shown, "unit"> {
  if (value === null) return { text: "unknown" };
  if (typeof value === "string") return { text: value };
  const suffix = unit === "points" ? " pts" : "";
  if (typeof value === "number") return { text: showNumber(value, unit) + suffix };
  if (!isEstimate(value)) {
    const ends = "worst" in value ? [value.worst, value.best] : [value.low, value.high];
    return { text: ends.map((end) => showNumber(end, unit)).join(" to ") + suffix };
  }
  if (value.value === null) return { text: "n/a" };
  const [low, high] = [value.low, value.high].map((bound) => showNumber(bound, unit).replace("%", ""));
  return {
    text: showNumber(value.value, unit) + suffix,
    interval: `${low}${value.low < 0 || unit === "points" ? " to " : "–"}${high}`,
  };
}

export function showNumber(value: number, unit: Unit): string {
  switch (unit) {
    case "percent":
      return `${fixed(100 * value, 1)}%`;
    case "points":
      return fixed(100 * value, 1).replace(/^(?=[\d.]*[1-9])/, "+");
    case "decimal":
      return fixed(value, 2);
    case "p":
      // Rounded down, so that a sure result is never shown as 0.050.
      return value < 0.001 ? "<0.001" : fixed(Math.floor(value * 1000 + 1e-6) / 1000, 3);
    case "dollars":
      return `$${value > 0 && value < 0.1 ? value.toPrecision(2) : value.toFixed(2)}`;
    default:
      return inDigits(Math.round(value));
  }
}
