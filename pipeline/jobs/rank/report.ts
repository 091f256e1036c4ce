import { count, someOf } from "../../records/phrases.js";
import { caveatsOf } from "../../report/caveats.js";
import { costSection } from "../../report/cost-section.js";
import { failuresSection } from "../../report/failures-section.js";
import type { Block, Report, Section } from "../../report/report.js";
import type { ModelUse } from "../../report/run-facts.js";
import { withContent } from "../../report/section.js";
import { withShortNames } from "../../report/short-names.js";
import { column, tableOf, type Value } from "../../report/table.js";
import type { Estimate } from "../../stats/estimate.js";
import type { Summary } from "../../table/summary.js";
import { shownName } from "../../table/wording.js";
import { detailsOf, findingOf, METHOD_NAMES, warningsOf } from "./analysis/finding.js";
import type { Leaderboard, Ranking } from "./analysis/ranking.js";

const TITLE = "Choosing an agent";

const HOW_TO_READ = [
  "Success is how often the agent ranked first does the task, by the reference. The gap is what the best agent for each task would add.",
  "NDCG is 1 when the successful agents come first. Recall is the share of them in the first k, so even the best order may fall short of 100%.",
  "Completeness is how often the first k agents, between them, do every independent part of a task.",
  "Agents that tie are taken in every order, and the figures averaged. So a random order has exact figures, and no seed.",
  '"Judge, on the task" needs every agent to be run first. The other rankings choose before any is.',
  'An agent that gave no readable plan comes last in "Judge, on the task". That much takes no judge, so it is held to "Any readable plan" where there are such agents.',
  "Intervals are 95%, and treat each record as one observation. Holm p allows for the other rows of its table.",
];

export function rankReport({ summary, models }: { summary: Summary; models: ModelUse[] }): Report {
  const { ranking } = summary;
  const shared = withContent([failuresSection(summary), costSection(models)]);
  if (!ranking) {
    const blocks: Block[] = [
      { kind: "paragraph", text: "No pick yet: nothing is ranked until every verdict is in." },
      { kind: "caveats", items: caveatsOf(summary) },
    ];
    const subtitle = `${count(summary.coverage?.records ?? 0, "record")}.`;
    return { title: TITLE, subtitle, sections: [{ title: "Result", blocks }, ...shared] };
  }
  const { agents, tasks, judge, simulated, condition, reference, leaderboard } = ranking;
  const result: Block[] = [
    { kind: "decision", ...findingOf(ranking) },
    ...(ranking.methods.length > 0
      ? [{ kind: "list", items: detailsOf(ranking) } as const, methodsTable(ranking)]
      : []),
    { kind: "caveats", items: [...caveatsOf(summary), ...warningsOf(ranking), ...ranking.notes] },
  ];
  const report: Report = {
    title: TITLE,
    subtitle: `${count(agents.length, "agent")} on ${count(tasks.ranked, "task")}, judged by ${shownName(judge, simulated)}, ${condition}, against the ${reference} reference. Intervals are 95%.`,
    sections: [
      { title: "Result", blocks: result },
      ...("leftOut" in leaderboard ? [] : [leaderboardSection(leaderboard, shownName(judge, simulated))]),
      ...liftSection(ranking),
      ...missesSection(ranking, summary),
      ...shared,
      { title: "How to read this", blocks: [{ kind: "list", items: HOW_TO_READ }] },
    ],
  };
  return withShortNames(report, [judge]);
}

function methodsTable({ methods, k }: Ranking): Block {
  const table = tableOf("rankings", methods, [
    column("method", "Ranked by", "text", (row) => METHOD_NAMES[row.method]),
    column("success", "Success", "percent", (row) => row.success),
    column("gap", "Gap", "points", (row) => plain(row.gap)),
    column("ndcg", `NDCG@${k}`, "decimal", (row) => plain(row.ndcg)),
    column("recall", `Recall@${k}`, "percent", (row) => plain(row.recall)),
    column("completeness", `Completeness@${k}`, "percent", (row) => row.completeness),
  ]);
  return { kind: "table", table: { ...table, main: true } };
}

/** A figure that holds by definition needs no interval. */
function plain(estimate: Estimate): Value {
  return estimate.value !== null && estimate.low === estimate.high ? estimate.value : estimate;
}

function leaderboardSection({ agents, tasks }: Leaderboard, judge: string): Section {
  const named = agents.map((row) => ({ ...row, label: shownName(row.agent, row.simulated) }));
  const table = tableOf("leaderboard", named, [
    column("agent", "Agent", "text", (row) => row.label),
    column("referenceRank", "Rank", "count", (row) => row.referenceRank),
    column("judgeRank", "Judge's rank", "count", (row) => row.judgeRank),
    column("success", "Success", "percent", (row) => row.success),
    column("passed", "Passed by the judge", "percent", (row) => row.passed),
  ]);
  const chart: Block = {
    kind: "chart",
    chart: {
      kind: "forest",
      name: "leaderboard",
      title: "Each agent, by the reference and by the judge",
      caption: `On the ${count(tasks, "task")} that every agent has, in the reference's order. A judge may be too kind to all and still order them well.`,
      x: { label: "Share of plans", unit: "percent" },
      rows: named.flatMap(({ label, success, passed }) => [
        { label, series: "Succeeds", estimate: success },
        { label, series: `Passed by ${judge}`, estimate: passed },
      ]),
    },
  };
  return { title: "Leaderboard", blocks: [chart, { kind: "table", table }] };
}

function liftSection({ methods, tasks }: Ranking): Section[] {
  const rows = methods.flatMap(({ method, lift }) => (lift ? [{ method, ...lift }] : []));
  const table = tableOf("over-baseline", rows, [
    column("method", "Ranked by", "text", (row) => METHOD_NAMES[row.method]),
    column("baseline", "Baseline", "text", (row) => METHOD_NAMES[row.over]),
    column("difference", "Success gained", "points", (row) => row.difference),
    column("holmP", "Holm p", "p", (row) => row.holmP),
  ]);
  const text = `Of ${count(tasks.ranked, "task")}, every agent succeeds on ${tasks.allSucceed} and fails on ${tasks.allFail}, where no ranking can gain anything. Completeness is on ${count(tasks.withParts, "task")}.`;
  const blocks: Block[] = [
    { kind: "paragraph", text },
    { kind: "table", table },
  ];
  return rows.length > 0 ? [{ title: "Against a baseline", blocks }] : [];
}

function missesSection({ misses }: Ranking, { coverage }: Summary): Section[] {
  const simulated = new Set(coverage?.plans.flatMap((row) => (row.simulated ? [row.generator] : [])));
  const shown = (names: string[]): string => someOf(names.map((name) => shownName(name, simulated.has(name))));
  const table = tableOf("misses", misses, [
    column("record", "Record", "text", (row) => row.record),
    column("difficulty", "Difficulty", "text", (row) => row.difficulty),
    column("judgePicks", "The judge's first", "text", (row) => shown(row.judgePicks)),
    column("referencePicks", "The best", "text", (row) => shown(row.referencePicks)),
    column("gap", "Gap", "points", (row) => row.gap),
  ]);
  const blocks: Block[] = [
    { kind: "paragraph", text: "The largest gaps of the judge on the task. rankings.jsonl has every task." },
    { kind: "table", table, folded: true },
  ];
  return misses.length > 0 ? [{ title: "Where the judge misleads", blocks }] : [];
}
