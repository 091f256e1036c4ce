import { blocksOf, type Report } from "../report.js";

/** The plans that a report's tables name. The page opens each of them as a case, so the sample must hold them. */
export function itemsNamedIn(report: Report): Set<string> {
  const items = blocksOf(report).flatMap((block) => {
    if (block.kind !== "table") return [];
    const at = block.table.columns.findIndex(({ key }) => key === "item");
    return at < 0 ? [] : block.table.rows.map((row) => String(row[at]));
  });
  return new Set(items);
}
