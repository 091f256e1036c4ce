import { capitalized, count, inDigits, someOf } from "../../../records/phrases.js";
import type { JudgeKey } from "../../../table/groups.js";
import { inCondition } from "../../../table/names.js";
import type { Summary } from "../../../table/summary.js";
import { percentWithInterval, shownName } from "../../../table/wording.js";
import type { HumanComparison } from "../analysis/human.js";
import type { JudgeRanking } from "../analysis/ranking.js";

const SCOPES: Record<HumanComparison["design"], string> = {
  none: "No sample was drawn, so these figures describe them and not the run.",
  random: "They are a random sample of the run.",
  stratified: "They were drawn by strata, so each is weighted by the number of plans that it stands for.",
};

/** What a reader must know of the labels before trusting the report's first screen. */
export function humanCaveats({ human, coverage }: Summary): string[] {
  const decided = human ? human.plans.pass + human.plans.fail : 0;
  const stale = human?.unused.stale ?? 0;
  const caveats =
    stale > 0 ? [`Kept but not used, as their plans have changed or gone: ${count(stale, "label")}.`] : [];
  if (coverage?.reference !== "human") return caveats;
  if (decided === 0) {
    return [`The reference is human, and no sampled plan has a label. "voirdire label" collects them.`, ...caveats];
  }
  const bare = human?.strata.filter(({ labelled }) => labelled === 0).map(({ stratum }) => stratum) ?? [];
  if (bare.length > 0) {
    const why = `The reference is human, and there are no figures for the run until every stratum has a label. These have none: ${someOf(bare)}.`;
    return [`${why} "voirdire label" collects more.`, ...caveats];
  }
  const scope = SCOPES[human?.design ?? "none"];
  return [`The reference is human, so only plans with a majority label count. ${scope}`, ...caveats];
}

export function humanFindings({ human }: Summary): string[] {
  if (!human) return [];
  const reference = human.references.find((row) => row.reference === human.rankedBy);
  const ranking = human.rankings.find(({ condition }) => condition === "without-gt") ?? human.rankings[0];
  if (!reference || reference.agreement.value === null) return [];
  const agrees = `The ${reference.reference} reference agrees with the human labels on ${percentWithInterval(reference.agreement)} of plans, from ${inDigits(reference.n)} labelled.`;
  const limits = labelCaveats(human).length > 0 && 'Mind the limits under "Human labels".';
  return [[agrees, ranking && rankingSentence(human, ranking), limits].filter(Boolean).join(" ")];
}

export function rankingSentence(human: HumanComparison, { condition, swaps }: JudgeRanking): string {
  const where = capitalized(inCondition(condition));
  if (swaps.length === 0) return `${where}, no two judges change places under the labels.`;
  const pairs = someOf(swaps.map(({ ahead, behind }) => `${nameOf(human, ahead)} above ${nameOf(human, behind)}`));
  const clear = swaps.filter(({ lead }) => lead.value !== null && lead.low > 0).length;
  const doubt =
    clear === 0
      ? "There are too few labels to rule out chance."
      : `The interval of the lead is above zero for ${clear} of ${count(swaps.length, "pair")}.`;
  return `${where}, the labels change the ranking: they put ${pairs}. ${doubt}`;
}

export function nameOf({ judges }: HumanComparison, { judge, rubric }: JudgeKey): string {
  const rows = judges.filter((row) => row.judge === judge);
  const name = shownName(judge, rows[0]?.simulated ?? false);
  return rows.some((row) => row.rubric !== rubric) ? `${name} with ${rubric}` : name;
}

export function labelCaveats({ design, strata, unused, addedPlans, sawGroundTruth }: HumanComparison): string[] {
  const bare = strata.filter(({ labelled }) => labelled === 0);
  const uncovered = bare.reduce((sum, { plans }) => sum + plans, 0);
  const caveats: [holds: boolean, text: string][] = [
    [design === "none", "No sample was drawn, so the figures describe the labelled plans, which may not be typical."],
    [
      bare.length > 0,
      `The figures leave out the ${count(uncovered, "plan")} of strata with no label: ${someOf(bare.map(({ stratum }) => stratum))}.`,
    ],
    [
      addedPlans > 0,
      `The figures leave out ${count(addedPlans, "plan")} that came after the sample. "voirdire label --redraw" takes them in.`,
    ],
    [unused.stale > 0, `Kept but not used, as their plans have changed or gone: ${count(unused.stale, "label")}.`],
    [unused.outsideSample > 0, `Not used here, being outside the sample: ${count(unused.outsideSample, "label")}.`],
    [sawGroundTruth > 0, `Given with the ground truth in sight: ${count(sawGroundTruth, "label")}.`],
  ];
  return caveats.filter(([holds]) => holds).map(([, text]) => text);
}
