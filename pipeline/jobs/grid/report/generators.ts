import { list, outOf } from "../../../records/phrases.js";
import { DIFFICULTY, generatorColumn } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, type Table, tableOf } from "../../../report/table.js";
import { causes } from "../../../table/causes.js";
import { made } from "../../../table/context.js";
import { plansName } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { percentWithInterval, shownName } from "../../../table/wording.js";
import type { Attrition } from "../analysis/attrition.js";
import type { Accuracy, GeneratorAccuracy } from "../analysis/generator-accuracy.js";

export function generatorsSection({ summary }: GridReportInput): Section | undefined {
  if (summary.judges.length === 0) return undefined;
  const accuracy = made(summary.analyses?.generatorAccuracy);
  const attrition = made(summary.analyses?.attrition);
  const blocks = [
    ...(accuracy ? accuracyBlocks(accuracy, summary) : []),
    ...(attrition ? attritionBlocks(attrition, summary) : []),
    ...tableBlocks(plansTable(summary), { title: "Plans scored and left out", folded: true }),
  ];
  return blocks.length > 0 ? { title: "Plans and attrition", blocks } : undefined;
}

export function plansTable({ coverage }: Summary): Table {
  return tableOf("plans", coverage?.plans ?? [], [
    column("generator", "Generator", "text", (row) => shownName(row.generator, row.simulated)),
    column("difficulty", "Difficulty", "text", (row) => row.difficulty),
    column("scored", "Scored", "count", (row) => row.scored),
    column("leftOut", "Left out", "text", (row) => causes(row.leftOut) || "none"),
  ]);
}

function accuracyBlocks({ metrics, rows }: GeneratorAccuracy, summary: Summary): Block[] {
  const sorted = rows.toSorted((a, b) => (a.accuracy.value ?? 0) - (b.accuracy.value ?? 0));
  const [lowest, highest] = ([sorted[0], sorted.at(-1)] as Accuracy[]).map(
    (row) => `${percentWithInterval(row.accuracy)} for ${plansName(summary, row)}`,
  );
  const table = tableOf<Accuracy>("generator-accuracy", rows, [
    generatorColumn(summary),
    DIFFICULTY,
    column("plans", "Plans", "count", (row) => row.plans),
    column("accuracy", "Accuracy", "percent", (row) => row.accuracy),
    column("correct", "Plans with no fault", "percent", (row) => row.correct),
  ]);
  return [
    paragraph(
      `The plans' accuracy ${rows.length > 1 ? `runs from ${lowest} to ${highest}` : `is ${lowest}`}.`,
      `It is their mean reference score on ${list(metrics)}, and so the alignment of a judge that passes everything.`,
    ),
    ...tableBlocks({ ...table, main: true }, { title: "Generator accuracy" }),
  ];
}

function attritionBlocks({ plans, verdicts, pairs, generators }: Attrition, summary: Summary): Block[] {
  const table = tableOf<Attrition["generators"][number]>("attrition", generators, [
    generatorColumn(summary),
    column("verdicts", "Verdicts", "count", (row) => row.verdicts),
    column("failed", "Failed", "count", (row) => row.failed),
  ]);
  const losses = [
    ...(plans ? [`${outOf(plans.leftOut, plans.asked, "plan")} went to no judge`] : []),
    `${outOf(verdicts.failed, verdicts.asked, "verdict")} failed`,
    ...(pairs ? [`${outOf(pairs.broken, pairs.asked, "pair")} with and without ground truth lost a side`] : []),
  ];
  return [
    paragraph(`${list(losses)}.`),
    ...tableBlocks(table, { title: "Failed verdicts by generator", folded: true }),
  ];
}
