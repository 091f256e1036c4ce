import { PLAN_METRICS, type Scores, STRUCTURAL_METRICS } from "../records/metrics.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { Matchup } from "./matchup.js";
import { findBestPairing } from "./pairing.js";
import { meanScore, share } from "./share.js";

/** What a warning calls the plans for which `onLimit` was told. */
export const AT_SEARCH_LIMIT = "Plans with too many like calls to try every pairing, whose graph scores may be too low";

/** Scores a plan against the dependency graph of the ground truth, or of whichever alternative suits it best. */
export function scoreGraph(calls: Call[], record: TaskRecord, onLimit?: () => void): Scores {
  return [record.expected, ...(record.alternatives ?? [])]
    .map((steps) => scoreMatchup(new Matchup(calls, steps, record), onLimit))
    .reduce((best, scores) => (merit(scores) > merit(best) ? scores : best));
}

function scoreMatchup(matchup: Matchup, onLimit?: () => void): Scores {
  const { calls, steps } = matchup;
  const pairing = findBestPairing(matchup, onLimit);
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
