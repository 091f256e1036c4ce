import { PLAN_METRICS, type Scores, STRUCTURAL_METRICS } from "../records/metrics.js";
import type { Call } from "../records/plan.js";
import { correctPlansOf, type TaskRecord } from "../records/record.js";
import { Matchup, type Pairing } from "./matchup.js";
import { findBestPairing } from "./pairing.js";
import { meanScore, share } from "./share.js";

/** The scores of the best pairing that was found. They are not sure where a search stopped at its limit of work. */
interface FoundScores {
  scores: Scores;
  isSure: boolean;
}

/**
 * Scores a plan against the dependency graph of the ground truth, or of whichever alternative suits it best. Undefined
 * where the plan has so many like calls that its best pairing is not known.
 */
export function scoreGraph(calls: Call[], record: TaskRecord): Scores | undefined {
  const { scores, isSure } = searchGraph(calls, record);
  return isSure ? scores : undefined;
}

export function searchGraph(calls: Call[], record: TaskRecord): FoundScores {
  const found = correctPlansOf(record).map((steps): FoundScores => {
    const matchup = new Matchup(calls, steps, record);
    const { pairing, isSure } = findBestPairing(matchup);
    return { scores: scorePairing(matchup, pairing), isSure };
  });
  const { scores } = found.reduce((best, each) => (merit(each.scores) > merit(best.scores) ? each : best));
  // No pairing that was left untried can beat full marks.
  return { scores, isSure: found.every(({ isSure }) => isSure) || Object.values(scores).every((score) => score === 1) };
}

function scorePairing(matchup: Matchup, pairing: Pairing): Scores {
  const { calls, steps } = matchup;
  const required = steps.filter((step) => !step.optional).length;
  if (required > 0 && pairing.size === 0) return Object.fromEntries(PLAN_METRICS.map((metric) => [metric, 0]));

  const matches = matchup.compareAll(pairing);
  const covered = [...pairing.keys()].filter((step) => !step.optional).length;
  const mistakes = calls.length - pairing.size + required - covered;
  return {
    tool_selection: Math.max(0, 1 - mistakes / Math.max(required, 1)),
    parameter_structure: meanScore(matches.map((match) => match.structure)),
    sequence: matchup.sequence(pairing),
    query_coverage: share(covered, required),
    argument_values: meanScore(matches.map((match) => (match.rightShare === 1 ? 1 : 0))),
  };
}

/** A flawless structure comes first, so that the choice also holds for a rubric that ignores values. */
function merit(scores: Scores): number {
  const flawless = STRUCTURAL_METRICS.every((metric) => scores[metric] === 1);
  return (flawless ? 1 : 0) + meanScore(Object.values(scores));
}
