import { UNSTATED } from "../../../records/verdict.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { decimalWithInterval } from "../../../table/wording.js";
import type { Alphas, Reliability } from "../analysis/agreement/reliability.js";
import { ascendingBy, JUDGE_COLUMNS, judgeInFull } from "./agreement-wording.js";

const ALPHA_COLUMNS: ColumnOf<Alphas>[] = [
  column("n", "Units", "count", (row) => row.n),
  column("scale", "Classes", "text", (row) => row.scale),
  column("nominal", "Nominal", "decimal", (row) => row.nominal),
  column("ordinal", "Ordinal", "decimal", (row) => row.ordinal),
  column("interval", "Interval", "decimal", (row) => row.interval),
];

export function reliabilitySection({ summary }: GridReportInput): Section | undefined {
  const found = made(summary.analyses?.reliability);
  if (!found) return undefined;
  const judges = tableOf<Reliability["acrossJudges"][number]>("alpha-across-judges", found.acrossJudges, [
    column("panel", "Panel", "text", (row) => row.panel),
    column("judges", "Judges", "count", (row) => row.voices),
    ...ALPHA_COLUMNS,
  ]);
  const repeats = tableOf<Reliability["acrossRepeats"][number]>("alpha-across-repeats", found.acrossRepeats, [
    ...JUDGE_COLUMNS,
    column("repeats", "Repeats", "count", (row) => row.voices),
    ...ALPHA_COLUMNS,
  ]);
  return {
    title: "Reliability",
    blocks: [
      paragraph(
        lowest("From judge to judge", found.acrossJudges, ({ panel }) =>
          panel === UNSTATED ? "all the judges" : panel,
        ),
        lowest("From repeat to repeat", found.acrossRepeats, (row) => judgeInFull(summary, row)),
        "Krippendorff's alpha is 1 when the answers always match, and 0 when they match only by chance.",
        "A unit is one metric of one plan.",
      ),
      ...tableBlocks(judges, { title: "Alpha across judges" }),
      ...tableBlocks(repeats, { title: "Alpha across repeats" }),
    ],
  };
}

function lowest<Row extends Alphas>(across: string, rows: Row[], nameOf: (row: Row) => string): string | undefined {
  const [least, ...others] = ascendingBy(rows, ({ nominal }) => nominal);
  if (!least) return undefined;
  const alpha = others.length > 0 ? "the lowest nominal alpha" : "nominal alpha";
  return `${across}, ${alpha} is ${decimalWithInterval(least.figure)}, for ${nameOf(least.row)}.`;
}
