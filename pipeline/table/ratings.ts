import { allIndices } from "../stats/column.js";
import { Numbering } from "../stats/numbering.js";
import { type Observations, sumTerms, type Terms, weighValues } from "../stats/record-sums.js";
import { type Selection, sampleOf } from "./select.js";

/** One metric of one verdict. */
export interface Rating {
  /** Its position in the table's metrics. */
  metric: number;
  /** Null only in a failed verdict. */
  score: number | null;
  reference: number;
  /** One over the number of metrics in its verdict, so that each verdict weighs 1. */
  weight: number;
}

export interface ScoredRating extends Rating {
  score: number;
}

export function ratingsOf({ table, verdicts }: Selection): Observations<Rating> {
  const sizes = metricCounts({ table, verdicts });
  const most = table.metrics.length;
  const [codes, owners] = [new Uint32Array(most * verdicts.length), new Uint32Array(most * verdicts.length)];
  const values: Rating[] = [];
  let length = 0;
  for (const [metric, { score, reference }] of table.metrics.entries()) {
    // A kind of rating is a score, a reference and a number of metrics.
    const [absent, width] = [reference.values.indexOf(null), reference.values.length];
    const kinds = new Numbering({ range: score.values.length * width * most, lookups: verdicts.length });
    for (let at = 0; at < verdicts.length; at++) {
      const verdict = verdicts[at] as number;
      if (reference.codes[verdict] === absent) continue;
      const pair = (score.codes[verdict] as number) * width + (reference.codes[verdict] as number);
      codes[length] = values.length + kinds.numberOf(pair * most + (sizes[at] as number) - 1);
      owners[length++] = verdict;
    }
    for (const key of kinds.keys) {
      const pair = Math.floor(key / most);
      const [given, truth] = [score.values[Math.floor(pair / width)] ?? null, reference.values[pair % width] as number];
      values.push({ metric, score: given, reference: truth, weight: 1 / ((key % most) + 1) });
    }
  }
  return { values, codes: codes.subarray(0, length), ...sampleOf({ table, verdicts: owners.subarray(0, length) }) };
}

/** For a selection of valid verdicts. */
export function scoredRatingsOf(valid: Selection): Observations<ScoredRating> {
  const ratings = ratingsOf(valid);
  if (ratings.values.some(({ score }) => score === null)) throw new RangeError("A failed verdict has no score");
  return ratings as Observations<ScoredRating>;
}

/** The totals if every score, and every reference, were at one end of the scale or the other. */
export function extremeTotals(ratings: Observations<ScoredRating>, terms: Terms<ScoredRating>): number[][] {
  // At the extremes, ratings differ by their metric and weight alone.
  const times = weighValues(ratings);
  const kinds = new Map<string, { rating: ScoredRating; times: number }>();
  for (const [code, rating] of ratings.values.entries()) {
    const key = `${rating.metric} ${rating.weight}`;
    kinds.set(key, { rating, times: (kinds.get(key)?.times ?? 0) + (times[code] as number) });
  }
  const each = { values: [...kinds.values()], codes: allIndices(kinds.size) };
  return [0, 1].flatMap((score) =>
    [0, 1].map((reference) =>
      sumTerms(each, ({ rating, times }) => terms({ ...rating, score, reference }).map((term) => term * times)),
    ),
  );
}

/** For a figure of a score or a reference that takes a search of the scale, which may be long. */
export function remembering(figureOf: (value: number) => number): (value: number) => number {
  const known = new Map<number, number>();
  return (value) => known.get(value) ?? (known.set(value, figureOf(value)).get(value) as number);
}

function metricCounts({ table, verdicts }: Selection): Uint32Array {
  const partial = table.metrics.filter(({ reference }) => reference.values.includes(null));
  const counts = new Uint32Array(verdicts.length).fill(table.metrics.length - partial.length);
  for (const { reference } of partial) {
    const absent = reference.values.indexOf(null);
    for (let at = 0; at < verdicts.length; at++) {
      if (reference.codes[verdicts[at] as number] !== absent) (counts[at] as number)++;
    }
  }
  return counts;
}
