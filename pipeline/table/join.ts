import { codesAt, valueAt } from "../stats/column.js";
import type { Selection } from "./select.js";
import type { VerdictTable } from "./verdict-table.js";
/** What two verdicts must share to be a pair: their plan, their record, or their record and their generator. */
export type PairOn = keyof typeof KEYS;

const KEYS = { item: ["item"], record: ["record"], "record-and-generator": ["record", "generator"] } as const;

/** One side of a join. `verdicts` has its first verdict in each pair. There are more where it was asked again. */
export interface JoinedSide extends Selection {
  /** The mean of a figure over its verdicts in a pair. */
  meanIn(pair: number, of: (verdict: number) => number): number;
}

export interface Join {
  pairs: number;
  a: JoinedSide;
  b: JoinedSide;
}

const NONE = -1;

/** The pairs that two selections have, in the order of their names. The selections may be of two tables. */
export function joinOn(a: Selection, b: Selection, pairOn: PairOn): Join {
  const [first, second] = [chainsOf(a, a.table, pairOn), chainsOf(b, a.table, pairOn)];
  const keys: number[] = [];
  for (let key = 0; key < first.heads.length; key++) {
    if (first.heads[key] !== NONE && second.heads[key] !== NONE) keys.push(key);
  }
  return { pairs: keys.length, a: sideOf(a, first, keys), b: sideOf(b, second, keys) };
}

/** The positions in a selection that share a key: `heads` has the first for each key, and `next` leads to the rest. */
interface Chains {
  heads: Int32Array;
  next: Int32Array;
}

/** Keys are made of the codes that the names have in `shared`. A name that it lacks is in no chain. */
function chainsOf({ table, verdicts }: Selection, shared: VerdictTable, pairOn: PairOn): Chains {
  const keys = new Float64Array(verdicts.length);
  let range = 1;
  for (const field of KEYS[pairOn]) {
    const [own, { values }] = [table.columns[field], shared.columns[field]];
    const codeOf = own.values === values ? undefined : new Map(values.map((name, code) => [name, code]));
    for (let at = 0; at < keys.length; at++) {
      const verdict = verdicts[at] as number;
      const code = codeOf ? codeOf.get(valueAt(own, verdict)) : own.codes[verdict];
      keys[at] = (keys[at] as number) * values.length + (code ?? Number.NaN);
    }
    range *= values.length;
  }
  const [heads, next] = [new Int32Array(range).fill(NONE), new Int32Array(keys.length)];
  for (let at = keys.length - 1; at >= 0; at--) {
    const key = keys[at] as number;
    if (Number.isNaN(key)) continue;
    next[at] = heads[key] as number;
    heads[key] = at;
  }
  return { heads, next };
}

function sideOf({ table, verdicts }: Selection, { heads, next }: Chains, keys: number[]): JoinedSide {
  const starts = new Uint32Array(keys.map((key) => heads[key] as number));
  return {
    table,
    verdicts: codesAt(verdicts, starts),
    meanIn(pair, of): number {
      let sum = 0;
      let count = 0;
      for (let at = starts[pair] as number; at !== NONE; at = next[at] as number, count++)
        sum += of(verdicts[at] as number);
      return sum / count;
    },
  };
}
