/** How many calls and plans one search may try. */
export const SEARCH_BOUND = 50_000;

export class BoundReached extends Error {}

export class Budget {
  #tries = 0;

  /** Every way to pick one item of each list. They are counted before they are made. */
  combine<Item>(lists: Item[][]): Item[][] {
    this.#tries += lists.reduce((count, list) => count * list.length, 1);
    if (this.#tries > SEARCH_BOUND) throw new BoundReached();
    if (lists.some((list) => list.length === 0)) return [];
    let picks: Item[][] = [[]];
    for (const list of lists) {
      const longer: Item[][] = [];
      for (const pick of picks) for (const item of list) longer.push([...pick, item]);
      picks = longer;
    }
    return picks;
  }
}
