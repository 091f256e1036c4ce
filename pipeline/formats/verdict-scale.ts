import { InputError } from "../records/errors.js";
import { compareText } from "../records/json.js";
import { labelKey } from "../records/scale.js";
import { isMissing } from "./tables/cells.js";
import type { WrittenScore } from "./verdict-scores.js";

type Side = "score" | "reference";
type Seen = WrittenScore & { place: string; side: Side };

const COMMON = [
  { name: "0,1,2", min: 0, max: 2 },
  { name: "1-5", min: 1, max: 5 },
  { name: "0-10", min: 0, max: 10 },
  { name: "1-10", min: 1, max: 10 },
];
const MOST_LABELS = 12;
const MOST_KEPT = 2000;

/** Gathers the distinct scores and references of a table that states no scale, to tell which it has. */
export class ScaleEvidence {
  private readonly seen = { score: new Map<string, Seen>(), reference: new Map<string, Seen>() };
  private hasHalves = false;

  note(side: Side, written: WrittenScore | null | undefined, place: string): void {
    if (!written || this.seen[side].has(written.text) || this.seen[side].size === MOST_KEPT || isMissing(written.text))
      return;
    this.seen[side].set(written.text, { ...written, side, place });
    this.hasHalves ||= side === "score" && written.number === 0.5;
  }

  /** Whether more rows could change nothing, except to be off the scale. */
  get isSettled(): boolean {
    return this.hasHalves;
  }

  /**
   * Only pass/fail and 0,0.5,1 can be told for sure: 1 and 2 may be part of 1-5, and 0.8 of 0..1 or of tenths. With
   * `mayAssume`, a common scale whose ends both occur is taken too, and so are labels, since what is computed on labels
   * holds on any scale.
   */
  scale({ mayAssume }: { mayAssume: boolean }): string {
    const all = [...this.seen.score.values(), ...this.seen.reference.values()];
    const numbers = all.filter(({ number }) => number !== undefined);
    // A word among numbers is a bad row, and is named when it is read.
    const values = numbers.length > 0 ? numbers : all;
    const odd = values.find((written) => !this.fitsUnitScale(written));
    if (!odd) return this.hasHalves ? "0,0.5,1" : "pass/fail";
    const labels = labelsOf(values);
    const assumed = mayAssume
      ? (commonScale(values) ?? (areLabels(values) ? `unordered:${labels}` : undefined))
      : undefined;
    if (assumed) return assumed;
    throw new InputError(`the ${odd.side} ${JSON.stringify(odd.text.slice(0, 60))} leaves the scale in doubt`, {
      place: odd.place,
      fix: `State it with --scale, such as ${numbers.length > 0 ? "0,1,2 or 1-5 or 0..1" : "ordered:bad,fair,good or unordered:A,B,tie"}. If this row is a total, remove it.`,
    });
  }

  private fitsUnitScale({ number = Number.NaN, side }: Seen): boolean {
    if (number === 0 || number === 1) return true;
    return this.hasHalves && (side === "score" ? number === 0.5 : number > 0 && number < 1);
  }
}

/** The highest value must occur among the references, or one stray score would stretch the scale. */
function commonScale(values: Seen[]): string | undefined {
  const numbers = values.map(({ number = Number.NaN }) => number);
  if (!numbers.every(Number.isInteger)) return undefined;
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  if (!values.some(({ side, number }) => side === "reference" && number === most)) return undefined;
  return COMMON.find(({ min, max }) => min === least && max === most)?.name;
}

/** Whether the values look like labels. A score that no reference shares may be a typo, and a fraction is no label. */
function areLabels(values: Seen[]): boolean {
  const references = new Set(values.filter(({ side }) => side === "reference").map(({ text }) => labelKey(text)));
  const isLabel = ({ text, number = 0 }: Seen): boolean =>
    Number.isInteger(number) && references.has(labelKey(text)) && !labelKey(text).includes(",");
  return references.size >= 2 && references.size <= MOST_LABELS && values.every(isLabel);
}

function labelsOf(values: Seen[]): string {
  return [...new Set(values.map(({ text }) => labelKey(text)))].sort(compareText).join(",");
}
