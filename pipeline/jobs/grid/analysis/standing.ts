import { normalCdf, normalQuantile } from "../../../stats/distributions.js";
import type { Estimate } from "../../../stats/estimate.js";

/** How a judge compares with a constant answer. `untestable` is where the plans leave no room to beat one. */
export type Standing = "better" | "unsure" | "poor" | "untestable";

/** A judge that is not surely better than a constant, and surely closes less of the gap than this, is poor. */
const LEAST_USEFUL_SKILL = 0.1;

/**
 * `skill` is 0 for a constant answer and 1 for a perfect judge. The best of several useless judges often looks better
 * than a constant, so its p-value, read off its interval (Altman and Bland 2011), is multiplied by their number.
 */
export function standingOf(skill: Estimate, judges: number): Standing {
  if (skill.value === null) return "untestable";
  const { value, low, high } = skill;
  if (low > 0 && judges * 2 * normalCdf((-normalQuantile(0.975) * value) / (value - low)) < 0.05) return "better";
  return value <= 0 || high < LEAST_USEFUL_SKILL ? "poor" : "unsure";
}
