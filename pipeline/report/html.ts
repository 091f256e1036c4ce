import { packageVersion, readPackageFile } from "../records/package-files.js";
import { count } from "../records/phrases.js";
import type { CaseSet } from "./cases/case-set.js";
import type { Chart } from "./chart.js";
import type { Drawing, Drawings, Panel } from "./charts/drawing.js";
import { exampleHtml } from "./example.js";
import { element, embeddedJson, escapeMarkup } from "./markup.js";
import {
  type AnswersBlock,
  type Block,
  type DecisionBlock,
  type Report,
  type Section,
  type Statement,
  type TableBlock,
  tableTitle,
} from "./report.js";
import { missingReasons, type Shown, shownRows, type Table } from "./table.js";

const POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "script-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const STYLES = ["theme", "page", "decision", "answers", "tables", "charts"];
const SIGNS = { good: "M6 12.5l4 4 8-9", bad: "M7 7l10 10M17 7L7 17", open: "M8.5 9a3.5 3.5 0 1 1 3.5 3.5V14m0 4v.01" };

interface PageOptions {
  drawings: Drawings;
  simulated: boolean;
}

/** One file that needs no network, and is not allowed one. */
export function renderHtml({ title, subtitle, sections }: Report, { drawings, simulated }: PageOptions): string {
  const [first = "", ...rest] = sections.map(
    (section, at) => `<section id="${anchorOf(section, at)}">
${element("h2", section.title)}
${section.blocks.map((block) => renderBlock(block, drawings)).join("\n")}
</section>`,
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
${element("title", title)}
${inlineStyle(STYLES)}
</head>
<body>
<header>
<p class="brand">voirdire${simulated ? ` ${element("span", "Simulated run", "badge")}` : ""}</p>
${element("h1", title)}
${element("p", subtitle, "subtitle")}
</header>
<main>
${[first, renderContents(sections), ...rest].join("\n")}
</main>
${element("footer", `Made by voirdire ${packageVersion()}. The run’s folder has each table and chart as a file.`)}
${inlineScript("page.js")}
</body>
</html>
`;
}

function anchorOf({ title }: Section, index: number): string {
  return [index + 1, ...(title.toLowerCase().match(/[a-z0-9]+/g) ?? [])].join("-");
}

function renderContents(sections: Section[]): string {
  const links = sections.map(
    (each, at) => `<li><a href="#${anchorOf(each, at)}">${element("span", each.title)}</a></li>`,
  );
  return `<nav class="contents" aria-label="Contents"><p>Contents</p><ol>${links.join("")}</ol></nav>`;
}

function renderBlock(block: Block, drawings: Drawings): string {
  switch (block.kind) {
    case "paragraph":
      return prose("p", block.text);
    case "caveats":
      return renderList(block.items, "caveats");
    case "list":
      return renderList(block.items, "points");
    case "code":
      return renderCode(block.lines);
    case "heading":
      return `<h3 id="${escapeMarkup(block.anchor)}">${escapeMarkup(block.text)}</h3>`;
    case "answers":
      return renderAnswers(block);
    case "example":
      return exampleHtml(block);
    case "decision":
      return renderDecision(block);
    case "table":
      return renderTableBlock(block);
    case "chart": {
      const drawn = drawings.get(block.chart);
      if (!drawn) throw new Error(`The chart ${block.chart.name} was not drawn.`);
      return renderFigure(block.chart, drawn);
    }
    case "cases":
      return renderCases(block.cases);
  }
}

/** Intervals are set quietly, so that a sentence can be read past them. */
function prose(tag: string, text: string): string {
  return element(tag, text).replace(/\([-+]?[\d.]{1,8} to [-+]?[\d.]{1,8}\)/g, '<span class="interval">$&</span>');
}

function renderList(items: string[], className: string): string {
  return items.length > 0 ? `<ul class="${className}">${items.map((item) => prose("li", item)).join("")}</ul>` : "";
}

function renderCode(lines: string[]): string {
  return `<pre class="code">${lines.map((line) => element("code", line)).join("")}</pre>`;
}

function renderAnswers({ answers }: AnswersBlock): string {
  const entries = answers.map(
    ({ label, statements }) => `${element("dt", label)}<dd>${statements.map(renderStatement).join("")}</dd>`,
  );
  return `<dl class="answers">${entries.join("\n")}</dl>`;
}

function renderStatement({ text, links = [], command }: Statement): string {
  const anchors = links.map((link) => `<a href="#${escapeMarkup(link.anchor)}">${escapeMarkup(link.text)}</a>`);
  return `<p>${prose("span", text)} ${anchors.join(", ")}</p>${command ? renderCode([command]) : ""}`;
}

function renderDecision({ tone, label, text }: DecisionBlock): string {
  const sign = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${SIGNS[tone]}"/></svg>`;
  return `<div class="decision ${tone}">${sign}${element("strong", label)}${prose("p", text)}</div>`;
}

/** In characters. A column with longer text than this wraps. */
const LONGEST_NAME = 30;

function renderTableBlock(block: TableBlock): string {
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

function renderFigure(chart: Chart, { wide, narrow }: { wide: Drawing; narrow: Drawing }): string {
  return `<figure>
${element("h3", chart.title)}
${renderDrawing(chart, wide, "wide")}
${renderDrawing(chart, narrow, "narrow")}
${element("figcaption", [chart.caption, ...wide.notes].join(" "))}
</figure>`;
}

function renderDrawing({ title }: Chart, { legend, panels }: Drawing, size: string): string {
  const entries = legend.map(({ label, swatch }) => `<li>${swatch?.svg ?? ""}${element("span", label)}</li>`);
  return `<div class="drawing ${size}">${entries.length > 0 ? `<ul class="legend">${entries.join("")}</ul>` : ""}
<div class="panels">${panels.map((panel) => renderPanel(panel, title)).join("")}</div></div>`;
}

function renderPanel({ title, svg, width }: Panel, chartTitle: string): string {
  const label = escapeMarkup(title ? `${chartTitle}: ${title}` : chartTitle);
  const picture = `<div class="picture" role="img" aria-label="${label}">${svg}</div>`;
  return `<div class="panel" style="--width:${width}px">${title ? element("h4", title) : ""}${picture}</div>`;
}

const CASE_STYLES = ["cases", "cases-graphs"];

/** The case browser, with its own style and script. Users' text reaches it only as JSON. */
export function renderCases(cases: CaseSet): string {
  return `<div class="cases">
<style>.cases{${readPackageFile("assets/conversation.css")}}</style>
${inlineStyle(CASE_STYLES)}
<noscript><p>The case browser needs JavaScript.</p></noscript>
<script type="application/json">${embeddedJson(cases)}</script>
${inlineScript("cases.js")}
</div>`;
}

const IMPORT = /^import \{[^}]*\} from "\.\/(.+)";/gm;

function inlineStyle(names: string[]): string {
  return `<style>${names.map((name) => readPackageFile(`assets/${name}.css`)).join("")}</style>`;
}

/**
 * A module of `assets/` as one script element, since a report cannot load other files. Each import is replaced by its
 * module, once. So the modules share a scope: they use only named imports, with no `as`, and no top-level name twice.
 */
function inlineScript(entry: string): string {
  const inlined = new Set<string>();
  const withImports = (name: string): string => {
    if (inlined.has(name)) return "";
    inlined.add(name);
    return readPackageFile(`assets/${name}`).replace(IMPORT, (_, imported: string) => withImports(imported));
  };
  return `<script type="module">${withImports(entry)}</script>`;
}
