import { type Drawings, ROOM } from "./charts/drawing.js";
import { chartToSvg } from "./charts/svg-file.js";
import { tableToCsv } from "./csv.js";
import { renderHtml } from "./html.js";
import { tableToLatex } from "./latex.js";
import { renderMarkdown, tableToMarkdown } from "./markdown.js";
import { type Block, blocksOf, type Report } from "./report.js";

const SIMULATED = "Simulated run: the figures of simulated judges and generators describe no real model.";

/** Every file of a report, by its path in the run's folder. */
export async function reportFiles(draft: Report, { simulated }: { simulated: boolean }): Promise<Map<string, string>> {
  const report = withFileNames(draft);
  const drawings = await drawCharts(report);
  const footnotes = simulated ? [SIMULATED] : [];
  const files = new Map([
    ["report.md", renderMarkdown(report)],
    ["report.html", renderHtml(report, { drawings, simulated })],
  ]);
  for (const block of blocksOf(report).filter((each) => each.kind === "table")) {
    const { name, main } = block.table;
    files.set(`tables/${name}.csv`, tableToCsv(block.table, { simulated }));
    files.set(`tables/${name}.md`, tableToMarkdown(block, footnotes));
    if (main) files.set(`tables/${name}.tex`, tableToLatex(block, footnotes));
  }
  for (const [chart, { wide }] of drawings) files.set(`charts/${chart.name}.svg`, chartToSvg(chart, wide, footnotes));
  return files;
}

/** A name may hold users' text. It must stay in its folder, and not replace another, even where case is ignored. */
function withFileNames(report: Report): Report {
  const taken = new Set<string>();
  const claim = (kind: string, wanted: string): string => {
    const base = wanted.replace(/[^A-Za-z0-9_-]+/g, "-").slice(0, 100) || kind;
    let name = base;
    for (let copy = 2; taken.has(`${kind}/${name}`.toLowerCase()); copy++) name = `${base}-${copy}`;
    taken.add(`${kind}/${name}`.toLowerCase());
    return name;
  };
  const renamed = (block: Block): Block => {
    if (block.kind === "table") return { ...block, table: { ...block.table, name: claim("table", block.table.name) } };
    if (block.kind === "chart") return { ...block, chart: { ...block.chart, name: claim("chart", block.chart.name) } };
    return block;
  };
  return { ...report, sections: report.sections.map((each) => ({ ...each, blocks: each.blocks.map(renamed) })) };
}

async function drawCharts(report: Report): Promise<Drawings> {
  const charts = blocksOf(report).flatMap((block) => (block.kind === "chart" ? [block.chart] : []));
  if (charts.length === 0) return new Map();
  const { draw } = await import("./charts/draw.js");
  return new Map(charts.map((chart) => [chart, { wide: draw(chart, ROOM.wide), narrow: draw(chart, ROOM.narrow) }]));
}
