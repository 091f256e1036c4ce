import { capitalized } from "../records/phrases.js";
import type { CaseSet } from "./cases/case-set.js";
import type { Chart } from "./chart.js";
import type { TurnRow } from "./difference.js";
import type { Table } from "./table.js";

/** What an audit or a comparison came to. */
export interface DecisionBlock {
  kind: "decision";
  /** "open" is neither good nor bad news: the data did not decide. */
  tone: "good" | "bad" | "open";
  /** A word or a few, such as "Pass". */
  label: string;
  text: string;
}

export interface TableBlock {
  kind: "table";
  table: Table;
  title?: string;
  /** Detail: collapsed on the page, and left out of the terminal. */
  folded?: boolean;
}

/** It leads to a heading of the same report. The terminal leaves it out. */
export interface Link {
  text: string;
  anchor: string;
}

export interface Statement {
  text: string;
  links?: Link[];
  /** A line to paste into a shell. */
  command?: string;
}

/** What a reader asks first, each under a word such as "Why". */
export interface AnswersBlock {
  kind: "answers";
  answers: { label: string; statements: Statement[] }[];
}

/** A conversation, beside another if it has one, with what a judge said of it. */
export interface ExampleBlock {
  kind: "example";
  title: string;
  isOpen: boolean;
  notes: string[];
  said: { verdict: string; words?: string }[];
  /** One for each conversation. */
  heads: string[];
  rows: TurnRow[];
}

/** A piece of a report. All text is plain: each format escapes it in its own way. */
export type Block =
  | { kind: "paragraph"; text: string }
  | { kind: "caveats"; items: string[] }
  | { kind: "list"; items: string[] }
  | { kind: "code"; lines: string[] }
  | { kind: "chart"; chart: Chart }
  | { kind: "cases"; cases: CaseSet }
  | { kind: "heading"; text: string; anchor: string }
  | AnswersBlock
  | ExampleBlock
  | DecisionBlock
  | TableBlock;

export interface Section {
  title: string;
  blocks: Block[];
}

/** What a report says, in no format. The terminal shows the first section. */
export interface Report {
  title: string;
  subtitle: string;
  sections: Section[];
  /** Whether its plans were made by probes, so that the case browser calls them so. */
  hasProbes?: boolean;
}

export function blocksOf({ sections }: Report): Block[] {
  return sections.flatMap(({ blocks }) => blocks);
}

/** For a table that stands away from its section's heading. */
export function tableTitle({ title, table }: TableBlock): string {
  return title ?? capitalized(table.name.replaceAll("-", " "));
}
