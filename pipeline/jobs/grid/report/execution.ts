import { FAILURE_STAGES } from "../../../records/execution.js";
import { capitalized, count } from "../../../records/phrases.js";
import { DIFFICULTY } from "../../../report/columns.js";
import type { Block, Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { type ColumnOf, column, tableOf } from "../../../report/table.js";
import { TRAJECTORY_MODES } from "../../../scoring/trajectory-match.js";
import type { Summary } from "../../../table/summary.js";
import type { MeanEffort } from "../execution/effort.js";
import type { OutcomeRow } from "../execution/outcomes.js";
import { GENERATOR } from "./execution-trials.js";
import { commonestStages, overallRows, passRateFinding, STAGE_NAMES, stageFinding } from "./execution-wording.js";

type EffortRow = OutcomeRow & { effort: MeanEffort };

const ATTEMPTS = column<OutcomeRow>("attempts", "Attempts", "count", (row) => row.attempts);
const PASS_RATE = column<OutcomeRow>("passRate", "Pass rate", "percent", (row) => row.passRate);

const OUTCOMES: ColumnOf<OutcomeRow>[] = [
  ATTEMPTS,
  column("passed", "Passed", "count", (row) => row.passed),
  PASS_RATE,
  column("broken", "World broke", "count", (row) => row.broken),
  column("notExecuted", "Not executed", "count", (row) => row.notExecuted),
];

const EVERY_TRIAL: ColumnOf<OutcomeRow>[] = [
  column("trials", "Trials", "count", ({ passK }) => passK.at(-1)?.k ?? null),
  column("passAll", "All pass", "percent", ({ passK }) => passK.at(-1)?.all ?? null),
];

const STAGES: ColumnOf<OutcomeRow>[] = FAILURE_STAGES.map((stage) =>
  column(stage, capitalized(STAGE_NAMES[stage]), "count", (row) => row.failures[stage]),
);

const MATCHES: ColumnOf<OutcomeRow>[] = TRAJECTORY_MODES.map((mode) =>
  column(mode, capitalized(mode), "percent", (row) => row.trajectory[mode]),
);

const EFFORT: ColumnOf<EffortRow>[] = [
  column("turns", "Turns", "decimal", ({ effort }) => effort.turns),
  column("inputTokens", "Tokens in", "count", ({ effort }) => effort.inputTokens),
  column("outputTokens", "Tokens out", "count", ({ effort }) => effort.outputTokens),
  column("stepLimitHits", "Stopped at the step limit", "count", ({ effort }) => effort.stepLimitHits),
];

const MATCHES_MEAN =
  "An attempt can pass by another way than the ground truth's. Strict is the expected calls in their order, and unordered the same in any. Subset has no call beyond them, and superset lacks none of them.";

/** For the first screen, and so for the terminal. */
export function executionGlance(summary: Summary): Block[] {
  const rows = overallRows(summary);
  const commonest = (row: OutcomeRow): string => commonestStages([row]).names.join(", ") || "none";
  const table = tableOf<OutcomeRow>("execution-overview", rows, [
    GENERATOR,
    ATTEMPTS,
    PASS_RATE,
    ...(rows.every(({ passK }) => passK.length > 0) ? EVERY_TRIAL : []),
    column("commonestFailure", "Commonest failure", "text", commonest),
  ]);
  return tableBlocks(table, { title: "Executed in their worlds" });
}

export function executionSection({ summary }: GridReportInput): Section | undefined {
  if (!summary.execution) return undefined;
  const rows = summary.execution.generators;
  const overall = overallRows(summary);
  const tried = rows.filter(({ attempts }) => attempts > 0);
  const agents = rows.filter((row): row is EffortRow => row.effort !== undefined);
  const stages = stageFinding(overall);
  return {
    title: "Execution",
    blocks: [
      paragraph(passRateFinding(overall), stages),
      ...tables({ name: "execution", title: "Pass rates", main: true }, rows, OUTCOMES),
      ...(stages ? tables({ name: "failure-stages", title: "Where failures first went wrong" }, tried, STAGES) : []),
      ...(tried.length > 0 ? [paragraph(MATCHES_MEAN)] : []),
      ...tables({ name: "trajectory-match", title: "Trajectories that match the ground truth" }, tried, MATCHES),
      ...tables({ name: "effort", title: "Mean effort of an attempt" }, agents, EFFORT),
    ],
  };
}

export function brokenWorldsSection({ summary }: GridReportInput): Section | undefined {
  const broken = summary.execution?.broken;
  if (!broken?.plans) return undefined;
  const unlisted = broken.reasons.reduce((left, { plans }) => left - plans, broken.plans);
  const table = tableOf("broken-worlds", broken.reasons, [
    column("reason", "Reason", "text", (row) => row.reason),
    column("example", "Example", "text", (row) => row.example),
    column("plans", "Plans", "count", (row) => row.plans),
    column("records", "Records", "count", (row) => row.records),
  ]);
  return {
    title: "Broken worlds",
    blocks: [
      paragraph(
        `A tool or a verifier threw or hung on ${count(broken.plans, "plan")}, which no rate counts.`,
        "If it is bad calls that break a tool, the pass rates are too high: mend the world and run again.",
        unlisted > 0 ? `plans.jsonl has the reasons of ${count(unlisted, "more plan")}.` : undefined,
      ),
      ...tableBlocks(table),
    ],
  };
}

/** A table of the generators, and a folded one of their difficulties. */
function tables<Row extends OutcomeRow>(
  { name, title, main }: { name: string; title: string; main?: boolean },
  rows: Row[],
  columns: ColumnOf<Row>[],
): Block[] {
  const overall = rows.filter(({ difficulty }) => difficulty === null);
  const levels = rows.filter(({ difficulty }) => difficulty !== null);
  return [
    ...tableBlocks({ ...tableOf<Row>(name, overall, [GENERATOR, ...columns]), main }, { title }),
    ...tableBlocks(tableOf<Row>(`${name}-by-difficulty`, levels, [GENERATOR, DIFFICULTY, ...columns]), {
      title: `${title}, by difficulty`,
      folded: true,
    }),
  ];
}
