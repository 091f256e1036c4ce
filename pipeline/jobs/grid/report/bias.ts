import { count, list } from "../../../records/phrases.js";
import { generatorColumn, HOLM_P, rowColumns, surely } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { generatorName, judgeNames } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import type { Preference } from "../analysis/self-preference.js";
import type { Bias } from "../analysis/signed-bias.js";

export function biasSection({ summary }: GridReportInput): Section | undefined {
  const rows = made(summary.analyses?.signedBias)?.rows;
  if (!rows) return undefined;
  const preferences = made(summary.analyses?.selfPreference)?.rows;
  const [lenient, harsh] = ([1, -1] as const).map((sign) => surely(rows, sign, ({ bias }) => bias).length);
  const table = tableOf<Bias>("signed-bias", rows, [
    ...rowColumns(summary),
    generatorColumn(summary),
    column("n", "n", "count", (row) => row.n),
    column("bias", "Score minus reference", "points", (row) => row.bias),
    HOLM_P,
  ]);
  return {
    title: "Leniency and self-preference",
    blocks: [
      paragraph(
        `Of ${count(rows.length, "combination")} of judge, condition and generator, scores are surely too high in ${lenient} and surely too low in ${harsh}.`,
        "A weaker generator leaves more room to be lenient, so a high figure alone shows no favouritism.",
      ),
      ...tableBlocks(table, { title: "Signed bias by generator", folded: true }),
      ...(preferences ? preferenceBlocks(preferences, summary) : []),
    ],
  };
}

function preferenceBlocks(rows: Preference[], summary: Summary): Block[] {
  const partial = surely(rows, 1, ({ preference }) => preference);
  const table = tableOf<Preference>("self-preference", rows, [
    ...rowColumns(summary),
    column("generators", "Its own plans", "text", (row) =>
      list(row.generators.map((name) => generatorName(summary, name))),
    ),
    column("preference", "Preference", "points", (row) => row.preference),
    HOLM_P,
  ]);
  const who = partial.length > 0 ? `is surely so for ${judgeNames(summary, partial)}` : "is not shown for any judge";
  return [
    paragraph(
      `A judge prefers itself if it outscores other judges by more on its own model's plans than on the rest. That ${who}.`,
    ),
    ...tableBlocks(table, { title: "Self-preference" }),
  ];
}
