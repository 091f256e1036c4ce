import { packageVersion, readPackageFile } from "../records/package-files.js";
import { renderCases } from "./cases/render.js";
import type { Drawings } from "./charts/draw-charts.js";
import { element } from "./markup.js";
import { renderFigure } from "./page/figure.js";
import { inlineScript } from "./page/script.js";
import { renderTableBlock } from "./page/table.js";
import type { Block, DecisionBlock, Report, Section } from "./report.js";

const POLICY = [
  "default-src 'none'",
  "style-src 'unsafe-inline'",
  "script-src 'unsafe-inline'",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const STYLES = ["theme", "page", "decision", "tables", "charts"];
const SIGNS = { good: "M6 12.5l4 4 8-9", bad: "M7 7l10 10M17 7L7 17", open: "M8.5 9a3.5 3.5 0 1 1 3.5 3.5V14m0 4v.01" };

const CHANGES = new Map([
  ["+ ", "added"],
  ["- ", "removed"],
]);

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
<style>${STYLES.map((name) => readPackageFile(`assets/${name}.css`)).join("")}</style>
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
      return `<pre class="code">${block.lines.map((line) => element("code", line, CHANGES.get(line.slice(0, 2)))).join("")}</pre>`;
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

function renderDecision({ tone, label, text }: DecisionBlock): string {
  const sign = `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${SIGNS[tone]}"/></svg>`;
  return `<div class="decision ${tone}">${sign}${element("strong", label)}${prose("p", text)}</div>`;
}
