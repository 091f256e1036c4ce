import { list } from "../../../records/phrases.js";
import { judgeAlone } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { isSure } from "../../../stats/holm.js";
import { made } from "../../../table/context.js";
import { fixed, shownName } from "../../../table/wording.js";
import type { SizeCorrelation } from "../analysis/agreement/size-gap.js";

export function sizeGapSection({ summary }: GridReportInput): Section | undefined {
  const gaps = made(summary.analyses?.sizeGap);
  if (!gaps) return undefined;
  const unknown = gaps.sizes
    .filter(({ size }) => size === null)
    .map(({ judge, simulated }) => shownName(judge, simulated));
  const correlations = tableOf("kappa-and-size", gaps.panels, [
    column("panel", "Panel", "text", (row) => row.panel),
    column("pairs", "Pairs", "count", (row) => row.pairs.length),
    column("rho", "Spearman's rho", "decimal", (row) => row.rho),
    column("p", "p, by permuting judges", "p", (row) => row.p),
    column("holmP", "Holm p", "p", (row) => row.holmP),
    column("naiveP", "p, were pairs independent", "p", (row) => row.naiveP),
  ]);
  const sizes = tableOf(
    "judge-sizes",
    gaps.sizes.filter(({ size }) => size !== null),
    [
      column("judge", "Judge", "text", (row) => judgeAlone(summary, row.judge)),
      column("size", "Billions of parameters", "text", (row) => String(row.size)),
      column("from", "Taken from", "text", (row) => (row.from === "name" ? "its name" : "the study")),
    ],
  );
  return {
    title: "Agreement and judge size",
    blocks: [
      paragraph(
        finding(gaps.panels),
        unknown.length > 0 ? `Left out, for want of a size: ${list(unknown)}.` : undefined,
      ),
      ...tableBlocks(correlations),
      ...tableBlocks(sizes, { title: "The sizes used", folded: true }),
    ],
  };
}

function finding(panels: (SizeCorrelation & { holmP: number | null })[]): string {
  const sure = panels.filter(({ holmP }) => isSure(holmP));
  if (sure.length === 0) return "These judges do not show whether being close in size goes with agreeing more.";
  const claims = sure.map(({ panel, rho }) => `${rho < 0 ? "more" : "less"} under ${panel} (rho ${fixed(rho, 2)})`);
  return `Judges that are closer in size agree ${list(claims)}.`;
}
