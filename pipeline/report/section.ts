import type { Summary } from "../table/summary.js";
import type { Block, Section } from "./report.js";
import type { ModelUse } from "./run-facts.js";
import type { Table } from "./table.js";

export interface GridReportInput {
  name: string;
  summary: Summary;
  models: ModelUse[];
}

/** Gives nothing when it has nothing to say. The report's last sections list the analyses that were left out. */
export type GridSection = (input: GridReportInput) => Section | undefined;

export function withContent(sections: Section[]): Section[] {
  return sections.filter(({ blocks }) => blocks.length > 0);
}

export function tableBlocks(table: Table, options: { title?: string; folded?: boolean } = {}): Block[] {
  return table.rows.length > 0 ? [{ kind: "table", table, ...options }] : [];
}

export function paragraph(...sentences: (string | undefined)[]): Block {
  return { kind: "paragraph", text: sentences.filter(Boolean).join(" ") };
}
