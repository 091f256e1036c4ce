const CROWDED = 32;

/**
 * In ascending order. Numbers with a smooth spread are nearly in order once dealt into as many equal ranges as there are
 * numbers, which on a bootstrap's replicates is several times quicker than the built-in sort.
 */
export function sortedNumbers(numbers: Float64Array): Float64Array {
  const ranges = rangesOf(numbers);
  if (!ranges) return numbers.toSorted();
  const next = new Int32Array(numbers.length + 1);
  for (let at = 0; at < ranges.length; at++) (next[(ranges[at] as number) + 1] as number)++;
  for (let range = 1; range < next.length; range++) (next[range] as number) += next[range - 1] as number;
  const sorted = new Float64Array(numbers.length);
  for (let at = 0; at < ranges.length; at++) sorted[(next[ranges[at] as number] as number)++] = numbers[at] as number;
  return sortByInsertion(sorted, CROWDED * sorted.length) ? sorted : sorted.sort();
}

/** Undefined where the numbers span nothing, or no finite width. */
function rangesOf(numbers: Float64Array): Int32Array | undefined {
  let least = Number.POSITIVE_INFINITY;
  let most = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < numbers.length; at++) {
    least = Math.min(least, numbers[at] as number);
    most = Math.max(most, numbers[at] as number);
  }
  const density = (numbers.length - 1) / (most - least);
  if (!(density > 0 && Number.isFinite(density))) return undefined;
  const ranges = new Int32Array(numbers.length);
  for (let at = 0; at < numbers.length; at++) ranges[at] = ((numbers[at] as number) - least) * density;
  return ranges;
}

/** Gives up after this many moves, as it must when an outlier crowds all other numbers into one range. */
function sortByInsertion(numbers: Float64Array, mostMoves: number): boolean {
  let moves = 0;
  for (let next = 1; next < numbers.length && moves <= mostMoves; next++) {
    const number = numbers[next] as number;
    let at = next;
    for (; at > 0 && (numbers[at - 1] as number) > number; at--) numbers[at] = numbers[at - 1] as number;
    numbers[at] = number;
    moves += next - at;
  }
  return moves <= mostMoves;
}
