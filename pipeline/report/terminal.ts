import { stripVTControlCharacters, styleText } from "node:util";
import type { AnswersBlock, Block, Report } from "./report.js";
import { missingReasons, type Shown, shownRows, type Table } from "./table.js";

export interface Screen {
  width: number;
  colour: boolean;
}

const WIDEST_PROSE = 110;
const GAP = "  ";

/** The first section of a report. */
export function renderTerminal({ title, subtitle, sections }: Report, screen: Screen): string {
  const heading = `${styled("bold", plainText(title), screen)}\n${styled("dim", wrap(subtitle, screen), screen)}`;
  return [heading, ...(sections[0]?.blocks ?? []).map((block) => renderBlock(block, screen))]
    .filter(Boolean)
    .join("\n\n");
}

export function renderBlock(block: Block, screen: Screen): string {
  switch (block.kind) {
    case "paragraph":
      return wrap(block.text, screen);
    case "caveats":
      return block.items.map((item) => styled("yellow", wrap(item, screen, "! "), screen)).join("\n");
    case "list":
      return block.items.map((item) => wrap(item, screen, "- ")).join("\n");
    case "code":
      return block.lines.map((line) => GAP + plainText(line)).join("\n");
    case "table":
      if (block.folded) return "";
      return [wrap(block.title ?? "", screen), renderTable(block.table, screen)].filter(Boolean).join("\n");
    case "decision":
      return `${styled("bold", wrap(block.label, screen), screen)}\n${wrap(block.text, screen)}`;
    case "answers":
      return renderAnswers(block, screen);
    case "heading":
    case "example":
    case "chart":
    case "cases":
      return "";
  }
}

/** A command is never wrapped, so that it can be pasted. */
function renderAnswers({ answers }: AnswersBlock, screen: Screen): string {
  const indent = " ".repeat(Math.max(...answers.map(({ label }) => label.length))) + GAP;
  const parts = answers.map(({ label, statements }) => {
    const lines = statements.flatMap(({ text, command }) => [
      wrap(text, screen, indent),
      ...(command ? [indent + GAP + styled("bold", plainText(command), screen)] : []),
    ]);
    return styled("bold", label, screen) + lines.join("\n").slice(label.length);
  });
  return parts.join("\n");
}

/** Users' and models' text must not move the cursor or change colours. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replace(/\p{Cc}+/gu, " ");
}

/** Intervals go on a line of their own. A table too wide for the screen is cut into parts that repeat its keys. */
function renderTable(table: Table, screen: Screen): string {
  const header = table.columns.map(({ label, unit }): Shown => ({ text: label, unit }));
  const rows = shownRows(table).map((row) => row.map((cell) => ({ ...cell, text: plainText(cell.text) })));
  const widths = header.map((_, index) =>
    Math.max(
      ...[header, ...rows].map((row) => Math.max(row[index]?.text.length ?? 0, row[index]?.interval?.length ?? 0)),
    ),
  );
  const parts = partsOf(table, widths, screen).map((indexes) => {
    const line = (row: Shown[], part: "text" | "interval"): string =>
      indexes
        .map((index) => {
          const [text, width] = [row[index]?.[part] ?? "", widths[index] ?? 0];
          return row[index]?.unit === "text" ? text.padEnd(width) : text.padStart(width);
        })
        .join(GAP)
        .trimEnd();
    const body = rows.flatMap((row) => [line(row, "text"), styled("dim", line(row, "interval"), screen)]);
    return [styled("bold", line(header, "text"), screen), ...body.filter(Boolean)].join("\n");
  });
  const notes = missingReasons(table).map((reason) => styled("dim", wrap(reason, screen), screen));
  return [parts.join("\n\n"), ...notes].join("\n");
}

function partsOf({ columns }: Table, widths: number[], screen: Screen): number[][] {
  const all = [...columns.keys()];
  const firstFigure = columns.findIndex(({ unit }) => unit !== "text");
  const keys = all.slice(0, Math.max(firstFigure, 1));
  const widthOf = (indexes: number[]): number =>
    indexes.reduce((sum, index) => sum + (widths[index] ?? 0) + GAP.length, 0);
  const parts = [[...keys]];
  for (const index of all.slice(keys.length)) {
    const part = parts.at(-1) ?? [];
    if (part.length === keys.length || widthOf([...part, index]) - GAP.length <= screen.width) part.push(index);
    else parts.push([...keys, index]);
  }
  return parts;
}

function wrap(text: string, { width }: Screen, bullet = ""): string {
  const room = Math.max(20, Math.min(width, WIDEST_PROSE) - bullet.length);
  const lines = plainText(text).match(new RegExp(`\\S.{0,${room - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return bullet + lines.join(`\n${" ".repeat(bullet.length)}`);
}

function styled(style: "bold" | "dim" | "yellow", text: string, { colour }: Screen): string {
  return colour && text ? styleText(style, text, { validateStream: false }) : text;
}
