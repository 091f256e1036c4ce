import { count } from "../../../records/phrases.js";
import { boundsColumns, CONDITION, HOLM_P, judgeAlone } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { isSure } from "../../../stats/holm.js";
import { made } from "../../../table/context.js";
import { MEASURE_NAMES } from "../../../table/measures.js";
import { inCondition, judgeName } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { signedPoints } from "../../../table/wording.js";
import type { Ablation } from "../analysis/ablations.js";

export function ablationsSection({ summary }: GridReportInput): Section | undefined {
  const rows = made(summary.analyses?.ablations)?.rows;
  if (!rows) return undefined;
  const size = ({ difference }: Ablation): number => Math.abs(difference.value ?? 0);
  const sure = rows.filter(({ holmP }) => isSure(holmP)).sort((a, b) => size(b) - size(a));
  const table = tableOf<Ablation>("ablations", rows, [
    column("judge", "Judge", "text", (row) => subjectOf(row, summary)),
    column("change", "Change", "text", changeOf),
    CONDITION,
    column("measure", "Measure", "text", (row) => MEASURE_NAMES[row.measure]),
    column("difference", "Difference", "points", (row) => row.difference),
    HOLM_P,
    ...boundsColumns(rows),
    column("detection", "Change in detection", "points", (row) => row.detection),
    column("falseAlarms", "Change in false alarms", "points", (row) => row.falseAlarms),
  ]);
  return {
    title: "Ablations",
    blocks: [
      paragraph(
        `Changing a judge's rubric or settings makes a sure difference in ${sure.length} of ${count(rows.length, "comparison")}.`,
        sure[0] && largest(sure[0], summary),
      ),
      ...tableBlocks({ ...table, main: true }),
    ],
  };
}

/** Where the rubric is what changes, the change names it. */
function subjectOf({ from, to }: Ablation, summary: Summary): string {
  return from.rubric === to.rubric ? judgeName(summary, from) : judgeAlone(summary, from.judge);
}

function changeOf({ changes }: Ablation): string {
  return changes.map(({ setting, from, to }) => `${setting} from ${from} to ${to}`).join(", ");
}

function largest(row: Ablation, summary: Summary): string | undefined {
  const { difference, condition, measure } = row;
  if (difference.value === null) return undefined;
  const where = `${subjectOf(row, summary)}, ${inCondition(condition)}`;
  return `The largest is for ${where}: changing ${changeOf(row)} moves ${MEASURE_NAMES[measure]} by ${signedPoints(difference)}.`;
}
