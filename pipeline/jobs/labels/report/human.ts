import { count } from "../../../records/phrases.js";
import { CONDITION, JUDGE_COLUMNS } from "../../../report/columns.js";
import type { Block, Report } from "../../../report/report.js";
import { paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import type { Summary } from "../../../table/summary.js";
import { decimalWithInterval, fixed } from "../../../table/wording.js";
import type { HumanComparison } from "../analysis/human.js";
import type { JudgeMatch } from "../analysis/judges.js";
import type { Match } from "../analysis/match.js";
import { labelCaveats, nameOf, rankingSentence } from "./human-wording.js";

const AGREEMENT: ColumnOf<Pick<Match, "n" | "agreement" | "kappa">>[] = [
  column("n", "Plans", "count", (row) => row.n),
  column("agreement", "Agreement", "percent", (row) => row.agreement),
  column("kappa", "Kappa", "decimal", (row) => row.kappa),
];

const MATCH: ColumnOf<Match>[] = [
  ...AGREEMENT,
  column("detection", "Detection", "percent", (row) => row.detection),
  column("falseAlarms", "False alarms", "percent", (row) => row.falseAlarms),
  column("balancedAccuracy", "Balanced accuracy", "percent", (row) => row.balancedAccuracy),
];

/** Any job's report, with the labels as its second section if the run has some. */
export function withHumanLabels(report: Report, { human }: Summary): Report {
  if (!human) return report;
  const blocks: Block[] = [
    { kind: "caveats", items: labelCaveats(human) },
    ...sampleBlocks(human),
    ...annotatorBlocks(human),
    ...matchBlocks(human),
    ...rankingBlocks(human),
  ];
  return { ...report, sections: report.sections.toSpliced(1, 0, { title: "Human labels", blocks }) };
}

function sampleBlocks({ design, strata, plans, annotators }: HumanComparison): Block[] {
  const { pass, fail, tied, unsure } = plans;
  const table = tableOf("human-strata", design === "stratified" ? strata : [], [
    column("stratum", "Stratum", "text", (row) => row.stratum),
    column("plans", "Plans", "count", (row) => row.plans),
    column("labelled", "Labelled", "count", (row) => row.labelled),
    column("weight", "Each stands for", "decimal", (row) => (row.labelled > 0 ? row.plans / row.labelled : null)),
  ]);
  return [
    paragraph(
      `${count(annotators.each.length, "annotator")} labelled ${count(pass + fail + tied + unsure, "plan")}.`,
      `By majority, ${pass} pass and ${fail} fail.`,
      tied > 0 ? `Left out for a tie: ${count(tied, "plan")}.` : undefined,
      unsure > 0 ? `Left out as nobody was sure: ${count(unsure, "plan")}.` : undefined,
      design === "stratified" ? "Rates are weighted by stratum, to describe the whole run." : undefined,
    ),
    ...tableBlocks(table, { title: "The sample" }),
  ];
}

function annotatorBlocks({ annotators: { each, pairs, alpha } }: HumanComparison): Block[] {
  const counts = tableOf("human-annotators", each, [
    column("annotator", "Annotator", "text", (row) => row.annotator),
    column("pass", "Pass", "count", (row) => row.pass),
    column("fail", "Fail", "count", (row) => row.fail),
    column("unsure", "Unsure", "count", (row) => row.unsure),
  ]);
  const table = tableOf<(typeof pairs)[number]>("human-annotator-pairs", pairs, [
    column("first", "Annotator", "text", (row) => row.first),
    column("second", "Against", "text", (row) => row.second),
    ...AGREEMENT,
  ]);
  return [
    paragraph(
      alpha.value === null
        ? `How far the labels can be trusted is not known. ${alpha.reason}`
        : `Among the annotators, Krippendorff's alpha is ${decimalWithInterval(alpha)}.`,
    ),
    ...tableBlocks(table, { title: "Annotators against each other" }),
    ...tableBlocks(counts, { title: "What each annotator gave", folded: true }),
  ];
}

function matchBlocks({ references, judges }: HumanComparison): Block[] {
  const ofReferences = tableOf<(typeof references)[number]>("human-references", references, [
    column("reference", "Reference", "text", (row) => row.reference),
    ...MATCH,
  ]);
  const failures: ColumnOf<JudgeMatch>[] = [
    column("failed", "Failed", "count", (row) => row.failed),
    column("failureBounds", "Agreement, worst to best", "percent", (row) => row.failureBounds ?? ""),
  ];
  const columns = [...JUDGE_COLUMNS, ...MATCH, ...(judges.some(({ failed }) => failed > 0) ? failures : [])];
  return [
    ...tableBlocks(ofReferences, { title: "Programmatic references against the labels" }),
    ...tableBlocks(tableOf<JudgeMatch>("human-judges", judges, columns), { title: "Judges against the labels" }),
  ];
}

function rankingBlocks(human: HumanComparison): Block[] {
  const { rankings, rankedBy } = human;
  if (rankings.length === 0) return [];
  const rows = rankings.flatMap(({ condition, judges }) => judges.map((each) => ({ ...each, condition, judges })));
  const place = (row: (typeof rows)[number], by: "byLabels" | "byReference"): number =>
    1 + row.judges.filter((other) => other[by] > row[by]).length;
  const ranks = tableOf<(typeof rows)[number]>("human-ranking", rows, [
    ...JUDGE_COLUMNS,
    column("rankByLabels", "Rank by labels", "count", (row) => place(row, "byLabels")),
    column("rankByReference", `Rank by ${rankedBy}`, "count", (row) => place(row, "byReference")),
    column("byLabels", "Against labels", "percent", (row) => row.byLabels),
    column("byReference", `Against ${rankedBy}`, "percent", (row) => row.byReference),
  ]);
  const swapped = rankings.flatMap(({ condition, swaps }) => swaps.map((swap) => ({ ...swap, condition })));
  const swaps = tableOf<(typeof swapped)[number]>("human-swaps", swapped, [
    CONDITION,
    column("ahead", "Ahead by labels", "text", (row) => nameOf(human, row.ahead)),
    column("behind", `Ahead by ${rankedBy}`, "text", (row) => nameOf(human, row.behind)),
    column("lead", "Lead against labels", "points", (row) => row.lead),
  ]);
  const items = rankings.map((ranking) => {
    const { correlation } = ranking;
    return `${rankingSentence(human, ranking)}${correlation === null ? "" : ` Rank correlation: ${fixed(correlation, 2)}.`}`;
  });
  return [
    { kind: "list", items },
    ...tableBlocks(ranks, { title: "Ranking by balanced accuracy, on the labelled plans", folded: true }),
    ...tableBlocks(swaps, { title: "Judges that change places" }),
  ];
}
