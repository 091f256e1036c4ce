import { judgeKindOf } from "../../../judging/judge-kinds.js";
import { count } from "../../../records/phrases.js";
import type { ScatterPlot } from "../../../report/chart.js";
import { rowColumns } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, tableOf } from "../../../report/table.js";
import { isSameJudge, type JudgeKey } from "../../../table/groups.js";
import { inCondition, judgeName } from "../../../table/names.js";
import type { Figures, JudgeRow } from "../../../table/summary.js";
import { fieldColumns } from "../columns.js";
import { areUnlike, deployedCondition, deployedContest } from "./best-judges.js";

export const FIGURES: ColumnOf<Figures>[] = [
  ...fieldColumns("n", "failed", "alignment", "baseline", "skillScore"),
  ...fieldColumns("detection", "falseAlarms", "agreement", "kappa"),
];

export function judgesSection(input: GridReportInput): Section | undefined {
  const { summary } = input;
  if (summary.judges.length === 0) return undefined;
  const table = { ...tableOf<JudgeRow>("judges", summary.judges, [...rowColumns(summary), ...FIGURES]), main: true };
  const condition = deployedCondition(summary);
  const blocks = condition === undefined ? [] : deployedBlocks(condition, input);
  return { title: "The judges", blocks: [...blocks, ...tableBlocks(table)] };
}

/** A sentence and two charts, on the judges under the condition in which they would be deployed. */
function deployedBlocks(condition: string, input: GridReportInput): Block[] {
  const rows = input.summary.judges
    .filter((row) => row.condition === condition)
    .map((row) => ({ ...row, label: judgeName(input.summary, row), cost: costPerThousand(input, row) }));
  const skilled = rows.filter(({ skillScore }) => skillScore.value !== null && skillScore.low > 0).length;
  const flags: ScatterPlot = {
    kind: "scatter",
    name: "detection-against-false-alarms",
    title: `Detection against false alarms, ${inCondition(condition)}`,
    caption: "The top left corner is perfect. A judge that flags faulty and correct plans equally often is guessing.",
    x: { label: "False alarms", unit: "percent" },
    y: { label: "Detection", unit: "percent" },
    points: rows.flatMap(({ label, falseAlarms: x, detection: y }) =>
      x.value === null || y.value === null ? [] : { label, x, y },
    ),
  };
  const onAccuracy = areUnlike(input.summary);
  const ranking = deployedContest(input.summary)?.ranking ?? [];
  const priced = rows.flatMap(({ label, cost: x, ...row }) => {
    const y = onAccuracy ? ranking.find((ranked) => isSameJudge(ranked, row))?.figure : row.skillScore;
    return x === null || !y || y.value === null ? [] : { label, x, y };
  });
  const cost: ScatterPlot = {
    kind: "scatter",
    name: "skill-against-cost",
    title: `${onAccuracy ? "Balanced accuracy" : "Skill"} against cost, ${inCondition(condition)}`,
    caption: `Higher and further left is better, and ${onAccuracy ? "50%" : "a skill of 0"} is a constant answer. Judges of unknown price are not drawn.`,
    x: { label: "Cost of 1,000 valid verdicts", unit: "dollars", log: priced.every(({ x }) => x > 0) },
    y: onAccuracy ? { label: "Balanced accuracy", unit: "percent" } : { label: "Skill score", unit: "decimal" },
    points: priced,
  };
  const charts = [...(flags.points.length > 0 ? [flags] : []), ...(priced.length > 1 ? [cost] : [])];
  return [
    paragraph(
      `Judging ${inCondition(condition)}, the interval of the skill score is above zero for ${skilled} of ${count(rows.length, "judge")}.`,
      "Each judge's alignment is on its own metrics and scale, so read it against its own baseline.",
    ),
    ...charts.map((chart): Block => ({ kind: "chart", chart })),
  ];
}

/** The cost of 1,000 valid verdicts in US dollars, over all conditions. Null if unknown, as it is for a simulation. */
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
