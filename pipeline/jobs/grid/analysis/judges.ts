import { judgeKindOf } from "../../../judging/judge-kinds.js";
import { count } from "../../../records/phrases.js";
import { rowColumns } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import { isSameJudge, type JudgeKey } from "../../../table/groups.js";
import { inCondition, judgeName } from "../../../table/names.js";
import type { Figures, JudgeRow, Summary } from "../../../table/summary.js";
import { deployedCondition } from "./best-judges.js";

export const FIGURES: ColumnOf<Figures>[] = [
  column("n", "n", "count", (row) => row.n),
  column("failed", "Failed", "count", (row) => row.failed),
  column("alignment", "Alignment", "percent", (row) => row.alignment),
  column("baseline", "Baseline", "percent", (row) => row.baseline),
  column("skillScore", "Skill", "decimal", (row) => row.skillScore),
  column("detection", "Detection", "percent", (row) => row.detection),
  column("falseAlarms", "False alarms", "percent", (row) => row.falseAlarms),
  column("agreement", "Agreement", "percent", (row) => row.agreement),
  column("kappa", "Kappa", "decimal", (row) => row.kappa),
];

export function judgesSection(input: GridReportInput): Section | undefined {
  const { summary } = input;
  if (summary.judges.length === 0) return undefined;
  const table = { ...tableOf<JudgeRow>("judges", summary.judges, [...rowColumns(summary), ...FIGURES]), main: true };
  const condition = deployedCondition(summary);
  const rows = summary.judges.filter((row) => row.condition === condition);
  const figures =
    condition === undefined ? [] : [opening(rows, condition), ...flagsChart(rows, summary), ...costChart(rows, input)];
  return { title: "The judges", blocks: [...figures, ...tableBlocks(table)] };
}

function opening(rows: JudgeRow[], condition: string): Block {
  const skilled = rows.filter(({ skillScore }) => skillScore.value !== null && skillScore.low > 0).length;
  return paragraph(
    `Judging ${inCondition(condition)}, the interval of the skill score is above zero for ${skilled} of ${count(rows.length, "judge")}.`,
    "Each judge's alignment is on its own metrics and scale, so read it against its own baseline.",
  );
}

function flagsChart(rows: JudgeRow[], summary: Summary): Block[] {
  const known = rows.filter(({ detection, falseAlarms }) => detection.value !== null && falseAlarms.value !== null);
  if (!known[0]) return [];
  const chart = {
    name: "detection-against-false-alarms",
    title: `Detection against false alarms, ${inCondition(known[0].condition)}`,
    caption: "The top left corner is perfect. A judge that flags faulty and correct plans equally often is guessing.",
    x: { label: "False alarms", unit: "percent" },
    y: { label: "Detection", unit: "percent" },
  } as const;
  const points = known.map((row) => ({ label: judgeName(summary, row), x: row.falseAlarms, y: row.detection }));
  return [{ kind: "chart", chart: { kind: "scatter", ...chart, points } }];
}

function costChart(rows: JudgeRow[], input: GridReportInput): Block[] {
  const points = rows.flatMap((row) => {
    const x = costPerThousand(input, row);
    return x === null || row.skillScore.value === null
      ? []
      : [{ label: judgeName(input.summary, row), x, y: row.skillScore }];
  });
  if (!rows[0] || points.length < 2) return [];
  const chart = {
    name: "skill-against-cost",
    title: `Skill against cost, ${inCondition(rows[0].condition)}`,
    caption:
      "Higher and further left is better, and a skill of 0 is a constant answer. Judges of unknown price are not drawn.",
    x: { label: "Cost of 1,000 valid verdicts", unit: "dollars", log: points.every(({ x }) => x > 0) },
    y: { label: "Skill score", unit: "decimal" },
  } as const;
  return [{ kind: "chart", chart: { kind: "scatter", ...chart, points } }];
}

/** In US dollars, over all conditions. Null is unknown, and a simulation has no price to compare. */
export function costPerThousand({ summary, models }: GridReportInput, key: JudgeKey): number | null {
  const setup = summary.setups?.judges.find(({ name }) => name === key.judge);
  const isSimulated = summary.judges.some((row) => isSameJudge(row, key) && row.simulated);
  if (setup && judgeKindOf(setup).calls === "nothing" && !isSimulated) return 0;
  const cost = models.find(
    ({ role, name, rubric = key.rubric }) => role === "judge" && isSameJudge({ judge: name, rubric }, key),
  )?.cost;
  const verdicts = summary.judges.reduce((sum, row) => sum + (isSameJudge(row, key) ? row.n : 0), 0);
  return typeof cost === "number" && verdicts > 0 ? (1000 * cost) / verdicts : null;
}
