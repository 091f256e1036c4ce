import { capitalized, count } from "../../../records/phrases.js";
import { surely } from "../../../report/columns.js";
import type { Block } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, showNumber, tableOf } from "../../../report/table.js";
import { made } from "../../../table/context.js";
import { isSameJudge } from "../../../table/groups.js";
import { MEASURE_NAMES } from "../../../table/measures.js";
import { inCondition, judgeName } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { deployedCondition, deployedContest, pickOf } from "../analysis/advice.js";
import type { Contest } from "../analysis/best-judges.js";
import type { Ranked } from "../analysis/ranking.js";
import { costPerThousand } from "./judge-cost.js";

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
