import type { Answer } from "../records/labels/label.js";
import { FORMAT_VERSION } from "../records/package-files.js";
import { csvText } from "./tables/write-csv.js";
import { replaceFile } from "./write-file.js";

export interface SheetRow {
  id: string;
  annotator: string;
  answer: Answer | undefined;
  /** What the annotator reads, by column. */
  shown: Record<string, string>;
}

/** Excel takes 32,767 characters in a cell, and spills the rest over the rows below. */
const LONGEST_CELL = 32_000;
const CUT = "\n[Cut short to fit a cell. The labelling page shows it all.]";

/** A column that is empty throughout is left out. The byte order mark tells Excel that the text is UTF-8. */
export function writeLabelSheet(path: string, rows: SheetRow[]): void {
  const shownColumns = Object.keys(rows[0]?.shown ?? {}).filter((name) => rows.some(({ shown }) => shown[name]));
  const lines = rows.map(({ id, annotator, answer, shown }) => [
    id,
    annotator,
    answer ? (answer.pass === null ? "unsure" : answer.pass ? "pass" : "fail") : "",
    answer?.faults.join(", ") ?? "",
    answer?.note ?? "",
    ...shownColumns.map((name) => fitted(shown[name] ?? "")),
    FORMAT_VERSION,
  ]);
  const header = ["id", "annotator", "label", "faults", "note", ...shownColumns, "formatVersion"];
  replaceFile(path, `\uFEFF${csvText([header, ...lines], { newline: "\r\n" })}`);
}

function fitted(text: string): string {
  return text.length > LONGEST_CELL ? text.slice(0, LONGEST_CELL) + CUT : text;
}
