import { allIndices, type Column } from "../stats/column.js";
import { Numbering } from "../stats/numbering.js";
import { type Observations, sumTerms, type Terms, weighValues } from "../stats/record-sums.js";
import type { Selection } from "../table/select.js";
import { sampleOf } from "../table/select.js";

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
  const found = {
    codes: new Uint32Array(most * verdicts.length),
    verdicts: new Uint32Array(most * verdicts.length),
    length: 0,
  };
  const values: Rating[] = [];
  for (const [metric, { score, reference }] of table.metrics.entries()) {
    const width = reference.values.length;
    const kinds = new Numbering({ range: score.values.length * width * most, lookups: verdicts.length });
    addRatings(found, { verdicts, sizes, most }, { score, reference, kinds, firstCode: values.length });
    for (const key of kinds.keys) {
      const pair = Math.floor(key / most);
      const [given, truth] = [score.values[Math.floor(pair / width)] ?? null, reference.values[pair % width] as number];
      values.push({ metric, score: given, reference: truth, weight: 1 / ((key % most) + 1) });
    }
  }
  const sample = sampleOf({ table, verdicts: found.verdicts.subarray(0, found.length) });
  return { values, codes: found.codes.subarray(0, found.length), ...sample };
}

/** Those of one metric. A kind of rating is a score, a reference and a number of metrics, which is up to `most`. */
function addRatings(
  found: { codes: Uint32Array; verdicts: Uint32Array; length: number },
  { verdicts, sizes, most }: Record<"verdicts" | "sizes", Uint32Array> & { most: number },
  {
    score,
    reference,
    kinds,
    firstCode,
  }: Record<"score" | "reference", Column<number | null>> & { kinds: Numbering; firstCode: number },
): void {
  const [scores, references] = [score.codes, reference.codes];
  const [absent, width] = [reference.values.indexOf(null), reference.values.length];
  for (let at = 0; at < verdicts.length; at++) {
    const verdict = verdicts[at] as number;
    const truth = references[verdict] as number;
    if (truth === absent) continue;
    const pair = (scores[verdict] as number) * width + truth;
    found.codes[found.length] = firstCode + kinds.numberOf(pair * most + (sizes[at] as number) - 1);
    found.verdicts[found.length++] = verdict;
  }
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
