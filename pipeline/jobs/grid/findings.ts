import { capitalized, count, list, outOf } from "../../records/phrases.js";
import { surely } from "../../report/columns.js";
import type { Block } from "../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../report/section.js";
import { column, showNumber, tableOf } from "../../report/table.js";
import { isSure } from "../../stats/holm.js";
import { addUp, causes } from "../../table/causes.js";
import { isLeftOut, made } from "../../table/context.js";
import { isSameJudge, isSameRow, type JudgeKey } from "../../table/groups.js";
import { MEASURE_NAMES } from "../../table/measures.js";
import { inCondition, judgeName, judgeNames } from "../../table/names.js";
import type { JudgeRow, Summary } from "../../table/summary.js";
import { percent, percentWithInterval, signedPoints } from "../../table/wording.js";
import {
  type Contest,
  deployedCondition,
  deployedContest,
  leaderOf,
  pickOf,
  type Ranked,
} from "./analysis/best-judges.js";
import type { ConditionEffect } from "./analysis/ground-truth.js";
import { costPerThousand } from "./analysis/judges.js";

/** What the figures say, in a few plain sentences however many judges there are. */
export function findingsOf(summary: Summary): string[] {
  const contest = deployedContest(summary);
  return [
    contest ? recommendation(contest, summary) : whyUnranked(summary),
    otherJudges(contest, summary),
    groundTruthEffects(summary),
    failures(summary),
  ].filter(Boolean);
}

function whyUnranked({ judges, analyses }: Summary): string {
  const result = analyses?.bestJudges;
  if (!result || judges.every(({ n }) => n === 0)) return "";
  const reason = isLeftOut(result)
    ? result.leftOut
    : "The judges differ in metrics or scale, and the plans are all of one kind.";
  return `No judge can be recommended over the rest, or over a constant answer. ${reason}`;
}

function recommendation(contest: Contest, summary: Summary): string {
  const { condition, ranking, measure } = contest;
  const pick = pickOf(contest);
  const subject = leaderOf(contest);
  const name = judgeName(summary, subject);
  const row = summary.judges.find((each) => isSameRow(each, { ...subject, condition })) as JudgeRow;
  const figures = `${MEASURE_NAMES[measure]} ${percent(subject.figure.value)} against ${percent(subject.baseline)}`;
  const where = summary.judges.some((each) => each.condition !== condition) ? `, ${inCondition(condition)}` : "";
  if (pick) {
    const { detection, falseAlarms } = row;
    const isWeak = (detection.value !== null && detection.high < 0.5) || (falseAlarms.value ?? 0) > 0.5;
    const opening = isWeak
      ? `${name} is a weak judge, though`
      : ranking.length > 1
        ? `Use ${name}. It is`
        : `${name} is`;
    return `${opening} better than a constant answer (${figures}${where}).${catches(row)}${lead(contest, pick, summary)}`;
  }
  const standing =
    subject.standing === "untestable"
      ? `these plans cannot tell ${name} from a constant answer`
      : subject.standing === "poor"
        ? `${name} is a poor judge here, with little or nothing over a constant answer`
        : `${name} is not shown to be better than a constant answer`;
  const opening = ranking.length > 1 ? "No judge can be recommended. Though it ranks first," : "Not recommended:";
  return `${opening} ${standing} (${figures}${where}).${catches(row)}`;
}

function catches({ detection, falseAlarms }: JudgeRow): string {
  const parts = [
    ...(detection.value === null ? [] : [`${percentWithInterval(detection)} of faulty plans`]),
    ...(falseAlarms.value === null ? [] : [`${percentWithInterval(falseAlarms)} of correct ones`]),
  ];
  return parts.length > 0 ? ` It flags ${list(parts)}.` : "";
}

function lead({ ranking: [best, runnerUp], gap, sure, holmP }: Contest, pick: Ranked, summary: Summary): string {
  if (!best || !runnerUp) return "";
  if (pick !== best) return ` ${judgeName(summary, best)} scores higher, but is not shown to beat a constant.`;
  const rival = judgeName(summary, runnerUp);
  if (gap.value === null) return ` It cannot be compared with ${rival}: they answered on different plans.`;
  if (sure) return ` It surely leads the next best, ${rival}: ${signedPoints(gap)}.`;
  const why = isSure(holmP) ? "Its failed verdicts could undo its lead" : "Its lead is not sure";
  return ` ${why}: ${signedPoints(gap)} over ${rival}.`;
}

function otherJudges(contest: Contest | undefined, summary: Summary): string {
  const subject = contest && leaderOf(contest);
  const others = contest?.ranking.filter((ranked) => ranked !== subject) ?? [];
  const unanswering = summary.judges.filter((row) =>
    summary.judges.every((each) => !isSameJudge(each, row) || each.n === 0),
  );
  return labelled(summary, {
    "Poor, with little or nothing over a constant answer": others.filter(({ standing }) => standing === "poor"),
    "Poor, with no usable verdict": unanswering,
    "Not shown to beat a constant answer": others.filter(({ standing }) => standing === "unsure"),
  });
}

function groundTruthEffects(summary: Summary): string {
  const sure = (effects: ConditionEffect[] = [], sign: number): ConditionEffect[] =>
    effects.filter(({ holmP, difference }) => isSure(holmP) && sign * (difference.value ?? 0) > 0);
  const lift = made(summary.analyses?.groundTruthLift)?.rows;
  const corrupted = made(summary.analyses?.corruptedGroundTruth)?.rows.filter(
    ({ against }) => against === "without-gt",
  );
  return labelled(summary, {
    "Helped by ground truth": sure(lift, 1),
    "Hurt by the true ground truth": sure(lift, -1),
    "Worse with a wrong ground truth than with none": sure(corrupted, -1),
  });
}

function labelled(summary: Summary, groups: Record<string, JudgeKey[]>): string {
  return Object.entries(groups)
    .filter(([, judges]) => judges.length > 0)
    .map(([label, judges]) => `${label}: ${judgeNames(summary, judges)}.`)
    .join(" ");
}

function failures(summary: Summary): string {
  const failing = summary.judges.filter(({ failed }) => failed > 0);
  if (failing.length === 0) return "";
  const byStatus = addUp(failing.map((row) => row.failures));
  const failed = failing.reduce((sum, row) => sum + row.failed, 0);
  const asked = summary.judges.reduce((sum, row) => sum + row.n + row.failed, 0);
  const advice = byStatus.truncated ? " Raise maxTokens to avoid cut-off replies." : "";
  const share = outOf(failed, asked, "verdict");
  return `${share} failed (${causes(byStatus)}), from ${judgeNames(summary, failing)}.${advice}`;
}

interface Advice {
  when: string;
  /** Absent when no judge surely beats a constant answer. */
  pick?: Ranked;
  /** Whose figure is shown: the pick, or else the best there is. */
  shown: Ranked;
  note: string;
}

const UNLIKE =
  "These judges differ in metrics, scale or what counts as a fault, so they are ranked on balanced accuracy, each against its own rubric's faults.";

/** The smallest sample on which bench/coverage measures the intervals. */
const FEWEST_RECORDS = 30;

export function sampleCaveats({ judges }: Summary): string[] {
  const records = Math.max(0, ...judges.map((row) => row.records));
  if (records === 0 || records >= FEWEST_RECORDS) return [];
  return [
    `The judges' figures rest on ${count(records, "record")}. With fewer than ${FEWEST_RECORDS}, an interval may be too narrow, so take any pick as a first look.`,
  ];
}

export function whichJudge(input: GridReportInput): Block[] {
  const { summary } = input;
  const contests = made(summary.analyses?.bestJudges)?.rows ?? [];
  const [first] = contests;
  if (!first) return [];
  const isDeployed = ({ condition }: Contest): number => Number(condition === deployedCondition(summary));
  const overall = contests
    .filter(({ difficulty }) => difficulty === null)
    .sort((a, b) => isDeployed(b) - isDeployed(a));
  const hard = deployedContest(summary, "hard");
  const rows = [
    ...overall.map((contest) => adviceOn(contest, situationOf(contest), summary)),
    ...(hard ? [adviceOn(hard, "On hard queries", summary)] : []),
    ...onBudget(input),
  ];
  const table = tableOf("which-judge", rows, [
    column("when", "When", "text", ({ when }) => when),
    column("use", "Use", "text", ({ pick }) => (pick ? judgeName(summary, pick) : "none")),
    column(first.measure, capitalized(MEASURE_NAMES[first.measure]), "percent", ({ shown }) => shown.figure),
    column("baseline", "Constant", "percent", ({ shown }) => shown.baseline),
    column("note", "Note", "text", ({ note }) => note),
  ]);
  const blocks = tableBlocks({ ...table, main: true }, { title: "Which judge to use" });
  return first.measure === "alignment" ? blocks : [...blocks, paragraph(UNLIKE)];
}

function situationOf({ condition }: Contest): string {
  return condition === "corrupted-gt" ? "Ground truth may be wrong" : capitalized(inCondition(condition));
}

function adviceOn(contest: Contest, when: string, summary: Summary): Advice {
  const pick = pickOf(contest);
  const best = contest.ranking[0] as Ranked;
  if (!pick) {
    const note = best.standing === "untestable" ? "no room to beat a constant" : "none surely beats a constant";
    return { when, shown: best, note };
  }
  const isMisled = contest.condition === "corrupted-gt" && doesBetterUnaided(pick, summary);
  return { when, pick, shown: pick, note: isMisled ? "misled: show it none" : leadNote(contest, pick) };
}

function leadNote({ ranking, sure }: Contest, pick: Ranked): string {
  if (ranking.length === 1) return "the only judge ranked";
  return sure && pick === ranking[0] ? "sure lead" : "lead not sure";
}

function doesBetterUnaided(pick: Ranked, { analyses }: Summary): boolean {
  const effects = made(analyses?.corruptedGroundTruth)?.rows ?? [];
  const own = effects.filter((effect) => isSameJudge(effect, pick) && effect.against === "without-gt");
  return surely(own, -1, ({ difference }) => difference).length > 0;
}

/** The cheapest judge that surely beats a constant answer. */
function onBudget(input: GridReportInput): Advice[] {
  const ranking = deployedContest(input.summary)?.ranking ?? [];
  const useful = ranking.filter(({ standing }) => standing === "better");
  const priced = useful.flatMap((pick) => {
    const cost = costPerThousand(input, pick);
    return cost === null ? [] : [{ pick, cost }];
  });
  const [cheapest] = priced.sort((a, b) => a.cost - b.cost);
  if (!cheapest || ranking.length < 2) return [];
  const { pick, cost } = cheapest;
  const price = cost === 0 ? "free" : `${showNumber(cost, "dollars")} per 1,000`;
  const unpriced = useful.length - priced.length;
  return [{ when: "On a budget", pick, shown: pick, note: unpriced > 0 ? `${price}; ${unpriced} unpriced` : price }];
}
