import { count } from "../../../records/phrases.js";
import { caveatsOf } from "../../../report/caveats.js";
import { generatorColumn, rowColumns } from "../../../report/columns.js";
import { failuresSection } from "../../../report/failures-section.js";
import type { Report } from "../../../report/report.js";
import { paragraph, tableBlocks, withContent } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import type { CellRow, JudgeRow, Summary } from "../../../table/summary.js";

const HOW_TO_READ = [
  "Agreement is the share of labels equal to the reference, and kappa is the same beyond chance: a constant answer has a kappa of 0.",
  "These labels have no order, so none is nearer to another or counts as a pass. Alignment, skill, weighted kappa, detection, false alarms, calibration and the analyses built on them are undefined.",
  "Intervals are 95%, and treat each record as one observation. Failed verdicts are counted, and never scored.",
];

const FIGURES: ColumnOf<JudgeRow>[] = [
  column("n", "n", "count", (row) => row.n),
  column("failed", "Failed", "count", (row) => row.failed),
  column("agreement", "Agreement", "percent", (row) => row.agreement),
  column("kappa", "Kappa", "decimal", (row) => row.kappa),
];

/** The report on scores that are labels without an order, such as the winner of a pair. */
export function unorderedReport({ name, summary }: { name: string; summary: Summary }): Report {
  const { judges, cells } = summary;
  const cellsTable = tableOf<CellRow>("cells", cells.length > judges.length ? cells : [], [
    ...rowColumns(summary),
    generatorColumn(summary),
    column("difficulty", "Difficulty", "text", (row) => row.difficulty),
    ...FIGURES,
  ]);
  const sections: Report["sections"] = [
    {
      title: "Findings",
      blocks: [
        { kind: "caveats", items: caveatsOf(summary) },
        paragraph(finding(judges), "The scale has no order, so only agreement and kappa are defined."),
        ...tableBlocks(tableOf<JudgeRow>("judges", judges, [...rowColumns(summary), ...FIGURES])),
      ],
    },
    { title: "By generator and difficulty", blocks: tableBlocks(cellsTable) },
    failuresSection(summary),
    { title: "How to read this", blocks: [{ kind: "list", items: HOW_TO_READ }] },
  ];
  const verdicts = judges.reduce((sum, row) => sum + row.n + row.failed, 0);
  return {
    title: name,
    subtitle: `${count(verdicts, "verdict")}.`,
    sections: withContent(sections),
  };
}

function finding(judges: JudgeRow[]): string {
  const sure = judges.filter(({ kappa }) => kappa.value !== null && kappa.low > 0).length;
  return `Agreement with the reference is surely above chance in ${sure} of ${count(judges.length, "row")} below.`;
}
