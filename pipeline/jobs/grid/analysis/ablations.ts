import { count } from "../../../records/phrases.js";
import { oncePerObject } from "../../../records/recent.js";
import { boundsColumns, CONDITION, HOLM_P } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import type { Estimate } from "../../../stats/estimate.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import { type GridContext, made } from "../../../table/context.js";
import { type JudgeKey, judgeKey, type RowGroup, rowGroups } from "../../../table/groups.js";
import { MEASURE_NAMES } from "../../../table/measures.js";
import { inCondition, judgeAlone, judgeName } from "../../../table/names.js";
import { pairedDifference } from "../../../table/paired-difference.js";
import type { JudgeSetup, Summary } from "../../../table/summary.js";
import { signedPoints } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { type Contrast, contrastOf, type RankMeasure, type Rows } from "./contrast.js";

export interface Change {
  /** `rubric`, or a setting of the model. */
  setting: string;
  from: string;
  to: string;
}

/** What a change does to a judge: `to` minus `from`, on the plans that both answered. */
export interface Ablation extends Contrast {
  condition: string;
  from: JudgeKey;
  to: JudgeKey;
  changes: Change[];
  /** Balanced accuracy where the two differ in metrics, scale or references. */
  measure: RankMeasure;
  holmP: number | null;
  detection: Estimate;
  falseAlarms: Estimate;
}

const SETTINGS = ["temperature", "thinking", "extraBody", "maxTokens"] as const;

export const ablations: (context: GridContext) => Rows<Ablation> = oncePerObject((context) => {
  const groups = rowGroups(context);
  const rows = groups.flatMap((from, at) =>
    groups.slice(at + 1).flatMap((to) => {
      const changes = changesBetween(from, to, context.summary.setups?.judges ?? []);
      return changes.length > 0 ? [{ changes, ...effectOf(from, to, context) }] : [];
    }),
  );
  if (rows.length > 0) return { rows: withHolm(rows) };
  return { leftOut: "No judge has two rubrics, and no two judges are known to be one model under different settings." };
});

function changesBetween({ key: from }: RowGroup, { key: to }: RowGroup, setups: JudgeSetup[]): Change[] {
  if (from.condition !== to.condition) return [];
  if (from.judge === to.judge) return [{ setting: "rubric", from: from.rubric, to: to.rubric }];
  const [before, after] = [from, to].map(({ judge }) => setups.find(({ name }) => name === judge));
  if (from.rubric !== to.rubric || before?.model === undefined || before.model !== after?.model) return [];
  return SETTINGS.map((setting) => ({
    setting,
    from: String(before.settings?.[setting] ?? "default"),
    to: String(after.settings?.[setting] ?? "default"),
  })).filter((change) => change.from !== change.to);
}

function effectOf(from: RowGroup, to: RowGroup, { resamples }: GridContext): Omit<Ablation, "changes" | "holmP"> {
  const measure = from.kind === to.kind ? "alignment" : "balancedAccuracy";
  return {
    condition: from.key.condition,
    from: judgeKey(from.key),
    to: judgeKey(to.key),
    measure,
    ...contrastOf(to, from, { measure, resamples }),
    detection: pairedDifference(to, from, { measure: "detection", resamples }).difference,
    falseAlarms: pairedDifference(to, from, { measure: "falseAlarms", resamples }).difference,
  };
}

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
    ...fieldColumns("difference"),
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

/** The judge's name, without its rubric where the rubric is what changes. */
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
