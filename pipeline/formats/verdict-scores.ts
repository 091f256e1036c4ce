import { isOnScale, labelKey, type Scale, toUnit } from "../records/scale.js";
import { asNumber, badCell, isMissing } from "./tables/cells.js";

/** A score or a reference as a table gives it, before its scale is applied. */
export interface WrittenScore {
  text: string;
  /** Undefined for a word, other than a pass or a fail. */
  number: number | undefined;
  /** A pass, a fail or a percentage, whose number is a share of the scale's range and not in its units. */
  isShare: boolean;
  /** The last scale that it was converted on, and the result. This is a cache, since a column repeats a few values. */
  last?: { scale: Scale; unit: number | null };
}

export function scoreIn(text: string | undefined): WrittenScore | undefined {
  return text === undefined ? undefined : { text, number: asNumber(text), isShare: /^[a-z]+$|[%％]$/i.test(text) };
}

/** From 0 to 1, or null where there is none. A reference may lie between two levels, and a score may not. */
export function unitOf(
  written: WrittenScore | null | undefined,
  scale: Scale,
  field: "score" | "reference",
): number | null {
  if (!written) return null;
  if (written.last?.scale !== scale) written.last = { scale, unit: readOn(written, scale, field) };
  return written.last.unit;
}

function readOn({ text, number, isShare }: WrittenScore, scale: Scale, field: "score" | "reference"): number | null {
  if (scale.labels) {
    const at = scale.labels.findIndex((label) => label === text || labelKey(label) === labelKey(text));
    if (at >= 0) return toUnit(scale, at + 1);
  } else if (number !== undefined) {
    const amount = isShare ? (1 - number) * scale.min + number * scale.max : number;
    const fits = field === "score" ? isOnScale(scale, amount) : amount >= scale.min && amount <= scale.max;
    if (fits) return isShare ? number : toUnit(scale, number);
  }
  if (isMissing(text)) return null;
  if (number === undefined && scale.name === "pass/fail") {
    const forFailure = field === "score" ? " Leave a failed score empty." : "";
    throw badCell(
      field,
      text,
      "is neither a pass nor a fail",
      `Write pass or fail, yes or no, or 1 or 0, or list your labels, as in --scale ordered:bad,good.${forFailure}`,
    );
  }
  if (number === undefined && !scale.labels) {
    throw badCell(field, text, "is not a number", "Give a number, or list the labels, as in --scale ordered:bad,good.");
  }
  throw field === "score"
    ? badCell(field, text, `is not on the scale ${scale.name}`, "Check --scale. Leave a failed score empty.")
    : badCell(field, text, `is outside the scale ${scale.name}`, "Give it in the units of the score.");
}
