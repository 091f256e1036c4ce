import { count } from "../../records/phrases.js";
import { element, escapeMarkup } from "../markup.js";
import { type TableBlock, tableTitle } from "../report.js";
import { missingReasons, type Shown, shownRows, type Table } from "../table.js";

/** In characters. A column with longer text than this wraps. */
const LONGEST_NAME = 30;

export function renderTableBlock(block: TableBlock): string {
  const { table, title, folded } = block;
  const notes = missingReasons(table).map((reason) => element("p", reason, "note"));
  const box = `<div class="table-box" tabindex="0" role="region" aria-label="${escapeMarkup(tableTitle(block))}">`;
  const body = `${box}${renderTable(table)}</div>${notes.join("")}`;
  if (!folded) return `<div class="table">${title ? element("h3", title) : ""}${body}</div>`;
  const summary = `${escapeMarkup(tableTitle(block))} ${element("small", count(table.rows.length, "row"))}`;
  return `<details class="fold"><summary>${summary}</summary>${body}</details>`;
}

function renderTable(table: Table): string {
  const rows = shownRows(table);
  const classes = table.columns.map(({ unit }, at) => {
    if (unit !== "text") return "";
    return rows.some((row) => (row[at]?.text.length ?? 0) > LONGEST_NAME) ? "text long" : "text";
  });
  const head = table.columns.map(({ label }, at) => element("th", label, classes[at])).join("");
  const body = rows.map((row, index) => {
    const continues = classes[0] && row[0]?.text === rows[index - 1]?.[0]?.text;
    return `<tr${continues ? ' class="same"' : ""}>${row.map((cell, at) => renderCell(cell, classes[at])).join("")}</tr>`;
  });
  return `<table><thead><tr>${head}</tr></thead><tbody>\n${body.join("\n")}</tbody></table>`;
}

function renderCell({ text, interval }: Shown, className?: string): string {
  if (!interval) return element("td", text, className);
  return `<td>${escapeMarkup(text)} ${element("small", interval)}</td>`;
}
