import { capitalized } from "../../../records/phrases.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph } from "../../../report/section.js";
import { made } from "../../../table/context.js";
import { isSameRow } from "../../../table/groups.js";
import { inCondition, judgeName } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { percent, percentWithInterval } from "../../../table/wording.js";
import { deployedContest, pickOf } from "../analysis/advice.js";
import type { Slice, Slices } from "../analysis/slices.js";
import { sliceHeatmap, sliceTable } from "./slice-blocks.js";

export function metricsSection({ summary }: GridReportInput): Section | undefined {
  return sectionOf("metric", made(summary.analyses?.byMetric), summary);
}

export function topologiesSection({ summary }: GridReportInput): Section | undefined {
  return sectionOf("topology", made(summary.analyses?.byTopology), summary);
}

function sectionOf(by: string, slices: Slices | undefined, summary: Summary): Section | undefined {
  if (!slices) return undefined;
  const { rows } = slices;
  const below = rows.filter(({ alignment, baseline }) => alignment.value !== null && alignment.high < (baseline ?? 0));
  const count = `In ${below.length} of the ${rows.length} squares, the whole interval of the alignment is under the baseline.`;
  return {
    title: `By ${by}`,
    blocks: [
      paragraph(leaderRange(rows, summary), count),
      sliceHeatmap(by, rows, summary),
      ...sliceTable(by, rows, summary),
    ],
  };
}

function leaderRange(rows: Slice[], summary: Summary): string | undefined {
  const contest = deployedContest(summary);
  const leader = contest && (pickOf(contest) ?? contest.ranking[0]);
  if (!leader) return undefined;
  const own = rows
    .filter((row) => isSameRow(row, { ...leader, condition: contest.condition }) && row.n > 0)
    .sort((a, b) => (a.alignment.value ?? 0) - (b.alignment.value ?? 0));
  if (own.length < 2) return undefined;
  const [lowest, highest] = [own[0], own.at(-1)].map((row) => {
    const { alignment, slice, baseline } = row as Slice;
    return `${percentWithInterval(alignment)} on ${slice}, where a constant gets ${percent(baseline ?? 0)}`;
  });
  return `${capitalized(inCondition(contest.condition))}, the alignment of ${judgeName(summary, leader)} runs from ${lowest}, to ${highest}.`;
}
