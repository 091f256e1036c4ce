import { shortened, shortNames } from "../table/short-names.js";
import type { Block, Report } from "./report.js";

/** The report with judges' long names shortened, and spelled out once in its subtitle. Commands and CSV keep them whole. */
export function withShortNames(report: Report, judges: readonly string[]): Report {
  const names = shortNames(judges);
  if (names.size === 0) return report;
  const short = (text: string): string => shortened(text, names);
  const inBlock = (block: Block): Block => {
    switch (block.kind) {
      case "paragraph":
        return { ...block, text: short(block.text) };
      case "list":
      case "caveats":
        return { ...block, items: block.items.map(short) };
      case "decision":
        return { ...block, label: short(block.label), text: short(block.text) };
      case "table": {
        const columns = block.table.columns.map((column) => ({ ...column, label: short(column.label) }));
        return { ...block, table: { ...block.table, columns, shortNames: names } };
      }
      default:
        return block;
    }
  };
  const key = [...names].map(([name, shown]) => `${shown} is ${name}`).join("; ");
  return {
    ...report,
    subtitle: `${short(report.subtitle)} Here ${key}.`,
    sections: report.sections.map((section) => ({
      ...section,
      title: short(section.title),
      blocks: section.blocks.map(inBlock),
    })),
  };
}
