/** The positions of the scores, from the highest down, in groups of equal ones. */
export function tiedGroups(scores: readonly number[]): number[][] {
  const levels = [...new Set(scores)].sort((a, b) => b - a);
  return levels.map((level) => scores.flatMap((score, at) => (score === level ? [at] : [])));
}

/** The gain to expect at each rank, when the highest score comes first and ties are broken at random. */
export function gainsByRank(gains: readonly number[], scores: readonly number[]): number[] {
  if (gains.length !== scores.length) throw new RangeError("A ranking needs a score for each gain");
  return tiedGroups(scores).flatMap((group) => {
    const mean = group.reduce((sum, at) => sum + (gains[at] as number), 0) / group.length;
    return group.map(() => mean);
  });
}

/**
 * Normalised discounted cumulative gain over the first `k` ranks, with linear gains and ties averaged (McSherry and
 * Najork 2008), as scikit-learn's `ndcg_score`. Null where nothing has any gain, which scikit-learn scores as 0.
 */
export function ndcg(gains: readonly number[], scores: readonly number[], k: number): number | null {
  const discounted = (order: readonly number[]): number =>
    gainsByRank(gains, order)
      .slice(0, k)
      .reduce((sum, gain, rank) => sum + gain / Math.log2(rank + 2), 0);
  const ideal = discounted(gains);
  return ideal > 0 ? Math.min(1, discounted(scores) / ideal) : null;
}

/** The share of all the gain that lies in the first `k` ranks, with ties averaged. Null where there is none. */
export function recall(gains: readonly number[], scores: readonly number[], k: number): number | null {
  const ranked = gainsByRank(gains, scores);
  const upTo = (end: number): number => ranked.slice(0, end).reduce((sum, gain) => sum + gain, 0);
  return upTo(ranked.length) > 0 ? upTo(k) / upTo(ranked.length) : null;
}
