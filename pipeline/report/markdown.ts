import { exampleLines } from "./example.js";
import { element, escapeMarkup, oneLine } from "./markup.js";
import { type Block, type Report, type Statement, type TableBlock, tableTitle } from "./report.js";
import { missingReasons, shownRows, type Table } from "./table.js";

export function renderMarkdown({ title, subtitle, sections }: Report): string {
  const parts = sections.flatMap((section) => [`## ${escapeText(section.title)}`, ...section.blocks.map(renderBlock)]);
  return `${paragraphs([`# ${escapeText(title)}`, escapeText(subtitle), ...parts])}\n`;
}

/** A table as a file of its own. */
export function tableToMarkdown(block: TableBlock, footnotes: string[]): string {
  return `${paragraphs([`# ${escapeText(tableTitle(block))}`, renderTable(block.table), ...footnotes.map(escapeText)])}\n`;
}

function paragraphs(parts: string[]): string {
  return parts.filter(Boolean).join("\n\n");
}

function renderBlock(block: Block): string {
  switch (block.kind) {
    case "paragraph":
      return escapeText(block.text);
    case "caveats":
      return block.items.map((item) => `> ${escapeText(item)}`).join("\n>\n");
    case "list":
      return block.items.map((item) => `- ${escapeText(item)}`).join("\n");
    case "code":
      return renderCode(block.lines);
    case "heading":
      return `### <a id="${escapeMarkup(block.anchor)}"></a>${escapeText(block.text)}`;
    case "answers":
      return paragraphs(
        block.answers.flatMap(({ label, statements }) => [
          `### ${escapeText(label)}`,
          ...statements.map(renderStatement),
        ]),
      );
    case "example":
      return paragraphs([
        `#### ${escapeText(block.title)}`,
        ...block.notes.map(escapeText),
        ...block.said.flatMap(({ verdict, words }) => [escapeText(verdict), words ? `> ${escapeText(words)}` : ""]),
        renderCode(exampleLines(block)),
      ]);
    case "decision":
      return `**${escapeText(block.label)}**\n\n${escapeText(block.text)}`;
    case "chart": {
      const { name, title, caption } = block.chart;
      return `![${escapeText(title)}](charts/${name}.svg)\n\n${escapeText(caption)}`;
    }
    case "cases":
      return "Open report.html to browse the cases.";
    case "table":
      return block.folded
        ? paragraphs([`<details>${element("summary", tableTitle(block))}`, renderTable(block.table), "</details>"])
        : paragraphs([block.title ? `### ${escapeText(block.title)}` : "", renderTable(block.table)]);
  }
}

function renderCode(lines: string[]): string {
  return lines.map((line) => `    ${oneLine(line)}`).join("\n");
}

function renderStatement({ text, links = [], command }: Statement): string {
  const anchors = links.map((link) => `[${escapeText(link.text)}](#${link.anchor})`);
  return paragraphs([`${escapeText(text)} ${anchors.join(", ")}`.trim(), command ? renderCode([command]) : ""]);
}

function renderTable(table: Table): string {
  const lines = [
    table.columns.map(({ label }) => escapeText(label)),
    table.columns.map(({ unit }) => (unit === "text" ? "---" : "---:")),
    ...shownRows(table).map((row) =>
      row.map(({ text, interval }) => escapeText(text) + (interval ? ` (${interval})` : "")),
    ),
  ];
  const grid = lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n");
  return paragraphs([grid, ...missingReasons(table).map(escapeText)]);
}

function escapeText(text: string): string {
  return oneLine(text)
    .trim()
    .replace(/[\\`*[\]<>|~&$]|^#|^[-+](?=[- ])|[.)](?= )(?<=^\d+.)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&");
}
