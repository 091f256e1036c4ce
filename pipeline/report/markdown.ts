import { element, oneLine } from "./markup.js";
import { type Block, type Report, type TableBlock, tableTitle } from "./report.js";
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
      return block.lines.map((line) => `    ${oneLine(line)}`).join("\n");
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
