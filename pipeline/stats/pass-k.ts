/** The trials of one task. */
export interface Trials {
  total: number;
  successes: number;
}

/** pass^k: the chance that k trials all succeed, without bias (Yao et al. 2024, arXiv:2406.12045). Needs k trials. */
export function passAllOf(k: number, { total, successes }: Trials): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(0, successes - drawn) / (total - drawn);
  return chance;
}

/** pass@k: the chance that any of k trials succeeds, without bias (Chen et al. 2021, arXiv:2107.03374). */
export function passAnyOf(k: number, { total, successes }: Trials): number {
  return 1 - passAllOf(k, { total, successes: total - successes });
}
