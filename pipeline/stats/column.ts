// A loop over a whole column has a function to itself, here and in the analyses. Node 20 compiles a long loop while it
// first runs, and then stumbles on every call over whatever follows the loop, which had not run yet.

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** A long list with few distinct values: entry `i` is `values[codes[i]]`. */
export interface Column<T> {
  values: readonly T[];
  codes: Codes;
}

export function valueAt<T>({ values, codes }: Column<T>, index: number): T {
  return values[codes[index] as number] as T;
}

/** The narrowest array that can tell `distinct` values apart. */
export function newCodes(length: number, distinct: number): Codes {
  if (distinct <= 2 ** 8) return new Uint8Array(length);
  return distinct <= 2 ** 16 ? new Uint16Array(length) : new Uint32Array(length);
}

/** How many entries hold each of the column's values. */
export function countValues({ values, codes }: Column<unknown>): Uint32Array {
  const counts = new Uint32Array(values.length);
  for (let index = 0; index < codes.length; index++) (counts[codes[index] as number] as number)++;
  return counts;
}

export function codesAt(codes: Codes, indices: Uint32Array): Uint32Array {
  const entries = new Uint32Array(indices.length);
  for (let at = 0; at < entries.length; at++) entries[at] = codes[indices[at] as number] as number;
  return entries;
}

export function allIndices(length: number): Uint32Array {
  const indices = new Uint32Array(length);
  for (let index = 0; index < length; index++) indices[index] = index;
  return indices;
}

/** Orders indices by their codes in the first column, then the second, and so on. Ties keep their order. */
export function sortByColumns(indices: Uint32Array, columns: readonly Column<unknown>[]): Uint32Array {
  return columns.reduceRight((order, column) => countingSort(order, column).sorted, indices);
}

/** The indices of each value that has any, in the order of the values. */
export function splitByColumn(indices: Uint32Array, column: Column<unknown>): Uint32Array[] {
  const { sorted, starts } = countingSort(indices, column);
  const parts: Uint32Array[] = [];
  for (let code = 0; code < starts.length - 1; code++) {
    if (starts[code] !== starts[code + 1]) parts.push(sorted.subarray(starts[code], starts[code + 1]));
  }
  return parts;
}

function countingSort(
  indices: Uint32Array,
  { values, codes }: Column<unknown>,
): { sorted: Uint32Array; starts: Uint32Array } {
  if (values.length < 2) return { sorted: indices, starts: Uint32Array.of(0, indices.length) };
  const keys = codesAt(codes, indices);
  const starts = startsOf(countValues({ values, codes: keys }));
  return { sorted: isAscending(keys) ? indices : dealt(indices, keys, starts.slice()), starts };
}

function startsOf(counts: Uint32Array): Uint32Array {
  const starts = new Uint32Array(counts.length + 1);
  for (let code = 0; code < counts.length; code++)
    starts[code + 1] = (starts[code] as number) + (counts[code] as number);
  return starts;
}

function isAscending(keys: Uint32Array): boolean {
  for (let at = 1; at < keys.length; at++) if ((keys[at] as number) < (keys[at - 1] as number)) return false;
  return true;
}

function dealt(indices: Uint32Array, keys: Uint32Array, next: Uint32Array): Uint32Array {
  const sorted = new Uint32Array(indices.length);
  for (let at = 0; at < indices.length; at++) sorted[(next[keys[at] as number] as number)++] = indices[at] as number;
  return sorted;
}
