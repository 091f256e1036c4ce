import { type Column, codesAt } from "../stats/column.js";
import type { Selection } from "./select.js";
import type { VerdictTable } from "./verdict-table.js";

/** One side of a join. Its verdicts in pair `i`, several if there are repeats, run from `starts[i]` to `starts[i + 1]`. */
export interface JoinedSide {
  table: VerdictTable;
  verdicts: Uint32Array;
  starts: Uint32Array;
}

export interface Join {
  pairs: number;
  a: JoinedSide;
  b: JoinedSide;
  /** The record of each pair, as the first table numbers it. */
  records: Uint32Array;
}

const NONE = -1;

/** The items, or records, that two selections share, in the order of their names. They may be of two tables. */
export function joinOn(a: Selection, b: Selection, field: "item" | "record"): Join {
  const names = a.table.columns[field];
  const [keysOfA, keysOfB] = [keysOf(a, names, names), keysOf(b, b.table.columns[field], names)];
  const [inA, inB] = [keysOfA, keysOfB].map((keys) => countKeys(keys, names.values.length)) as [
    Uint32Array,
    Uint32Array,
  ];
  const pairOfKey = new Int32Array(names.values.length);
  const pairs = numberShared(pairOfKey, inA, inB);

  const first = gather(a, { keys: keysOfA, counts: inA, pairOfKey, pairs });
  const second = gather(b, { keys: keysOfB, counts: inB, pairOfKey, pairs });
  const { codes } = a.table.columns.record;
  const records = codesAt(codes, codesAt(first.verdicts, first.starts.subarray(0, pairs)));
  return { pairs, a: first, b: second, records };
}

/** The mean of a figure over one side's verdicts in a pair. */
export function meanInPair({ verdicts, starts }: JoinedSide, pair: number, of: (verdict: number) => number): number {
  const [start, end] = [starts[pair] as number, starts[pair + 1] as number];
  let sum = 0;
  for (let at = start; at < end; at++) sum += of(verdicts[at] as number);
  return sum / (end - start);
}

/** The code in `shared` of each verdict's name. */
function keysOf({ verdicts }: Selection, own: Column<string>, shared: Column<string>): Int32Array {
  const recoded = own === shared ? undefined : codesIn(shared, own.values);
  const keys = new Int32Array(verdicts.length);
  for (let at = 0; at < keys.length; at++) {
    const code = own.codes[verdicts[at] as number] as number;
    keys[at] = recoded ? (recoded[code] as number) : code;
  }
  return keys;
}

function codesIn({ values }: Column<string>, names: readonly string[]): Int32Array {
  const codeOf = new Map(values.map((name, code) => [name, code]));
  return Int32Array.from(names, (name) => codeOf.get(name) ?? NONE);
}

function countKeys(keys: Int32Array, distinct: number): Uint32Array {
  const counts = new Uint32Array(distinct);
  for (let at = 0; at < keys.length; at++) if (keys[at] !== NONE) (counts[keys[at] as number] as number)++;
  return counts;
}

function numberShared(pairOfKey: Int32Array, inA: Uint32Array, inB: Uint32Array): number {
  let pairs = 0;
  for (let key = 0; key < pairOfKey.length; key++) pairOfKey[key] = inA[key] && inB[key] ? pairs++ : NONE;
  return pairs;
}

function gather(
  { table, verdicts }: Selection,
  { keys, counts, pairOfKey, pairs }: { keys: Int32Array; counts: Uint32Array; pairOfKey: Int32Array; pairs: number },
): JoinedSide {
  const starts = startsOfPairs(counts, pairOfKey, pairs);
  const side = { table, verdicts: new Uint32Array(starts[pairs] as number), starts };
  const next = starts.slice();
  for (let at = 0; at < keys.length; at++) {
    const pair = keys[at] === NONE ? NONE : (pairOfKey[keys[at] as number] as number);
    if (pair !== NONE) side.verdicts[(next[pair] as number)++] = verdicts[at] as number;
  }
  return side;
}

function startsOfPairs(counts: Uint32Array, pairOfKey: Int32Array, pairs: number): Uint32Array {
  const starts = new Uint32Array(pairs + 1);
  for (let key = 0; key < pairOfKey.length; key++) {
    const pair = pairOfKey[key] as number;
    if (pair !== NONE) starts[pair + 1] = (starts[pair] as number) + (counts[key] as number);
  }
  return starts;
}
