/** A share of nothing is 1: there was nothing to get wrong. */
export function share(part: number, whole: number): number {
  return whole === 0 ? 1 : part / whole;
}

export function meanScore(scores: number[]): number {
  const total = scores.reduce((sum, score) => sum + score, 0);
  return share(total, scores.length);
}
