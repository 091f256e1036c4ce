import { csvText } from "../formats/tables/write-csv.js";
import { isEstimate, type Table, type Value } from "./table.js";

/** The end of each CSV header, for the parts of a figure. */
const SUFFIXES = { value: "", low: "Low", high: "High", worst: "Worst", best: "Best" };
type Part = keyof typeof SUFFIXES;

/**
 * Rates are fractions, and each part of a figure has a column: `kappa`, `kappaLow`, `kappaHigh`. CSV has no comments,
 * so a simulated run says so in a last column.
 */
export function tableToCsv({ columns, rows }: Table, { simulated }: { simulated?: boolean } = {}): string {
  const fields = columns.flatMap(({ key }, index) =>
    partsOf(rows.map((row) => row[index] ?? null)).map((part) => ({ name: key + SUFFIXES[part], index, part })),
  );
  const header = fields.map(({ name }) => name);
  const body = rows.map((row) => fields.map(({ index, part }) => partOf(row[index] ?? null, part)));
  const lines = simulated ? [[...header, "simulatedRun"], ...body.map((row) => [...row, "true"])] : [header, ...body];
  return csvText(lines);
}

function partsOf(values: Value[]): Part[] {
  if (values.some(isEstimate)) return ["value", "low", "high"];
  const range = values.find((value) => typeof value === "object" && value !== null);
  if (!range) return ["value"];
  return "worst" in range ? ["worst", "best"] : ["low", "high"];
}

function partOf(value: Value, part: Part): string | number | null {
  const parts: Partial<Record<Part, string | number | null>> = typeof value === "object" && value ? value : { value };
  return parts[part] ?? null;
}
