import type { CellObject } from "write-excel-file/node";

/** What XML cannot hold or the library drops, and an underscore that would be taken for the start of an escape. */
const UNSAFE = /[^\P{Cc}\t\n]|[\p{Cs}\uFDD0-\uFDEF\uFFFD-\uFFFF]|_(?=x[\da-fA-F]{4})/gu;
const [NARROWEST, WIDEST] = [14, 70];

/** Rows as an .xlsx file, under a header that stays in view. Every cell is text, and so is what is typed into it. */
export async function workbookBytes(rows: string[][]): Promise<Buffer> {
  const { default: writeWorkbook } = await import("write-excel-file/node");
  const cells = rows.map((row, at) =>
    row.map(
      (text): CellObject => ({
        value: escaped(text),
        type: String,
        format: "@",
        wrap: true,
        alignVertical: "top",
        ...(at === 0 && { fontWeight: "bold" }),
      }),
    ),
  );
  const columns = (rows[0] ?? []).map((_, at) => {
    const longest = rows.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0);
    return { width: Math.min(WIDEST, Math.max(NARROWEST, longest + 2)) };
  });
  return writeWorkbook(cells, { columns, stickyRowsCount: 1 }).toBuffer();
}

/** Uses the format's own `_xHHHH_` escapes. The library keeps texts as an object's keys, and loses `constructor`. */
function escaped(text: string): string {
  const code = (unit: string): string => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return text.replace(text in {} ? /^./ : UNSAFE, code);
}
