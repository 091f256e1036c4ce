import { InputError } from "../../../records/errors.js";
import { count } from "../../../records/phrases.js";
import { shareEstimate } from "../../../stats/shares.js";
import { percentWithInterval } from "../../../table/wording.js";
import { type Evidence, type Labelled, shareOf } from "./evidence.js";

export function noBetterThanChance({ design, labelled }: Evidence): InputError {
  const decided = labelled.filter(({ label }) => label !== null);
  const tally = (plans: Labelled[], passes: (plan: Labelled) => boolean | null, noun: string): string =>
    `${plans.filter(passes).length} of ${count(plans.length, "plan")} ${noun}`;
  const judged = (passed: boolean): Labelled[] => decided.filter((plan) => plan.passed === passed);
  const truly = (label: boolean): Labelled[] => decided.filter((plan) => plan.label === label && plan.passed !== null);
  const seen =
    design === "by-class"
      ? `it passes ${tally(truly(true), ({ passed }) => passed, "labelled a pass")}, and ${tally(truly(false), ({ passed }) => passed, "labelled a fail")}`
      : `the labels pass ${tally(judged(true), ({ label }) => label, "that it passed")}, and ${tally(judged(false), ({ label }) => label, "that it failed")}`;
  const standsAlone = design === "random" && decided.length === labelled.length;
  const alone = standsAlone
    ? ` The labels alone give ${percentWithInterval(shareEstimate(shareOf(decided, ({ label }) => label === true)))}.`
    : "";
  return new InputError(`these labels do not show that the judge is better than chance: ${seen}`, {
    fix: `Its verdicts cannot be corrected. Label more plans, or use another judge.${alone}`,
  });
}

export function labelsUnlikeTraffic(): InputError {
  return new InputError(
    "no pass rate explains what the judge did on the traffic, given its errors on the labelled plans",
    {
      fix: "Those plans are not like the traffic. Label a random sample of the traffic itself.",
    },
  );
}
