import { capitalized, count } from "../../../records/phrases.js";
import { CONDITION, DIFFICULTY, HOLM_P } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, type Table, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { MEASURE_NAMES } from "../../../table/measures.js";
import { judgeName, judgeNames } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import type { Contest } from "../analysis/best-judges.js";

export function bestJudgesSection({ summary }: GridReportInput): Section | undefined {
  const result = made(summary.analyses?.bestJudges);
  const rows = result?.rows.filter(({ ranking }) => ranking.length > 1) ?? [];
  const amongAlike = result?.amongAlike.filter(({ ranking }) => ranking.length > 1) ?? [];
  const lead = rows.length > 0 ? rows : amongAlike;
  if (!lead[0]) return undefined;
  const leaders = lead.flatMap(({ ranking }) => ranking.slice(0, 1));
  const sure = lead.filter((contest) => contest.sure).length;
  return {
    title: "Best judge and runner-up",
    blocks: [
      paragraph(
        `On ${MEASURE_NAMES[lead[0].measure]}, first place goes to ${judgeNames(summary, leaders)}.`,
        `The lead is sure in ${sure} of ${count(lead.length, "contest")}: it holds against every rival, and whatever the leader's failed verdicts would have said.`,
      ),
      ...tableBlocks({ ...contestTable("best-judges", rows, summary), main: true }),
      ...tableBlocks(contestTable("best-among-alike", amongAlike, summary), {
        title: "On alignment, among judges with the same metrics and scale",
        folded: rows.length > 0,
      }),
    ],
  };
}

function contestTable(name: string, contests: Contest[], summary: Summary): Table {
  const nameAt = ({ ranking }: Contest, place: number): string =>
    ranking[place] ? judgeName(summary, ranking[place]) : "";
  return tableOf<Contest>(name, contests, [
    CONDITION,
    DIFFICULTY,
    column("best", "Best", "text", (contest) => nameAt(contest, 0)),
    column("runnerUp", "Runner-up", "text", (contest) => nameAt(contest, 1)),
    column(
      "figure",
      capitalized(MEASURE_NAMES[contests[0]?.measure ?? "alignment"]),
      "percent",
      ({ ranking }) => ranking[0]?.figure ?? null,
    ),
    column("baseline", "Baseline", "percent", ({ ranking }) => ranking[0]?.baseline ?? null),
    column("gap", "Gap", "points", ({ gap }) => gap),
    HOLM_P,
    column("sure", "Sure", "text", ({ sure }) => (sure ? "yes" : "no")),
  ]);
}
