import { list, outOf } from "../../../records/phrases.js";
import { isSure } from "../../../stats/holm.js";
import { addUp, causes } from "../../../table/causes.js";
import { isLeftOut, made } from "../../../table/context.js";
import { isSameJudge, isSameRow, type JudgeKey } from "../../../table/groups.js";
import { MEASURE_NAMES } from "../../../table/measures.js";
import { inCondition, judgeName, judgeNames } from "../../../table/names.js";
import type { JudgeRow, Summary } from "../../../table/summary.js";
import { percent, percentWithInterval, signedPoints } from "../../../table/wording.js";
import { deployedContest, pickOf } from "./advice.js";
import type { Contest } from "./best-judges.js";
import type { ConditionEffect } from "./ground-truth.js";
import type { Ranked } from "./ranking.js";

/** What the figures say, in a few plain sentences however many judges there are. */
export function findingsOf(summary: Summary): string[] {
  const contest = deployedContest(summary);
  return [
    contest ? verdictOn(contest, summary) : whyUnranked(summary),
    theRest(contest, summary),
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

function verdictOn(contest: Contest, summary: Summary): string {
  const { condition, ranking, measure } = contest;
  const pick = pickOf(contest);
  const subject = pick ?? (ranking[0] as Ranked);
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

function theRest(contest: Contest | undefined, summary: Summary): string {
  const subject = contest && (pickOf(contest) ?? contest.ranking[0]);
  const others = contest?.ranking.filter((ranked) => ranked !== subject) ?? [];
  const mute = summary.judges.filter((row) => summary.judges.every((each) => !isSameJudge(each, row) || each.n === 0));
  const groups: [string, JudgeKey[]][] = [
    ["Poor, with little or nothing over a constant answer", others.filter(({ standing }) => standing === "poor")],
    ["Poor, with no usable verdict", mute],
    ["Not shown to beat a constant answer", others.filter(({ standing }) => standing === "unsure")],
  ];
  return labelled(groups, summary);
}

function groundTruthEffects(summary: Summary): string {
  const sure = (effects: ConditionEffect[] = [], sign: number): ConditionEffect[] =>
    effects.filter(({ holmP, difference }) => isSure(holmP) && sign * (difference.value ?? 0) > 0);
  const lift = made(summary.analyses?.groundTruthLift)?.rows;
  const corrupted = made(summary.analyses?.corruptedGroundTruth)?.rows.filter(
    ({ against }) => against === "without-gt",
  );
  const groups: [string, JudgeKey[]][] = [
    ["Helped by ground truth", sure(lift, 1)],
    ["Hurt by the true ground truth", sure(lift, -1)],
    ["Worse with a wrong ground truth than with none", sure(corrupted, -1)],
  ];
  return labelled(groups, summary);
}

function labelled(groups: [label: string, judges: JudgeKey[]][], summary: Summary): string {
  return groups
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
