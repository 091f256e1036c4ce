import { allIndices, type Column, codesAt, indicesWithCode, splitByColumn } from "../../stats/column.js";
import { clusteredDifference } from "../../stats/difference.js";
import type { Estimate } from "../../stats/estimate.js";
import type { RecordSums } from "../../stats/record-sums.js";
import type { Resamples } from "../../stats/resamples.js";
import { RunningSums } from "../../stats/running-sums.js";
import type { Selection } from "../select.js";
import type { Bounds } from "../summary.js";
import { alignmentsOf, possibleAlignment } from "./means.js";

/** A paired difference in alignment, first side minus second. Repeats are averaged first. */
export interface Contrast {
  difference: Estimate;
  pairs: number;
  p: number | null;
  /** The lowest and the highest that the difference could be, had every failed verdict been an answer. */
  failureBounds?: { low: number; high: number };
}

interface Sides {
  a: Selection;
  b: Selection;
  /** `record` pairs one generator's plans for two queries of a record. */
  pairOn: "item" | "record";
  /** The unweighted mean over generators and difficulties, in place of the mean over pairs. */
  byCell?: boolean;
}

/** The things that the first side was asked, numbered as they come. */
interface Pairing {
  /** For each, one of the first side's verdicts. */
  verdicts: Uint32Array;
  /** By key, the number of a thing, or `NONE`. */
  numbers: Int32Array;
}

/** What one side said of each thing that can be paired. */
interface Tally {
  asked: Uint32Array;
  answered: Uint32Array;
  sum: Float64Array;
  /** What its failed verdicts could add to the sum. */
  possible: Map<number, Bounds>;
  hasFailures: boolean;
}

const NONE = -1;

/** The sums come too, for figures that combine several contrasts. They are undefined when nothing pairs. */
export function contrastOf(sides: Sides, resamples: Resamples): { contrast: Contrast; sums?: RecordSums } {
  const { table } = sides.a;
  const { item, record, generator } = table.columns;
  const [keysOfA, keysOfB] = [keysOf(sides.a, sides.pairOn), keysOf(sides.b, sides.pairOn)];
  const range = sides.pairOn === "item" ? item.values.length : record.values.length * generator.values.length;
  const pairing = pairingOf(sides.a, keysOfA, range);
  const [a, b] = [tally(sides.a, keysOfA, pairing), tally(sides.b, keysOfB, pairing)];
  const cells = thingsByCell(pairing, b, sides);
  const strata = cells
    .map((things) => nonZero(nonZero(things, a.answered), b.answered))
    .filter(({ length }) => length > 0);
  if (strata.length === 0) {
    const difference = { value: null, reason: "Nothing was answered on both sides." };
    return { contrast: { difference, pairs: 0, p: null } };
  }
  const running = new RunningSums(record.values.length, strata.length);
  for (const [stratum, things] of strata.entries()) {
    running.addAll(codesAt(record.codes, codesAt(pairing.verdicts, things)), differences(a, b, things), stratum);
  }
  const [sums, pairs] = [running.finish(), strata.reduce((count, { length }) => count + length, 0)];
  const bounds = (a.hasFailures || b.hasFailures) && { failureBounds: boundsOf(a, b, cells) };
  return { contrast: { ...clusteredDifference(sums, resamples), pairs, ...bounds }, sums };
}

function keysOf({ table, verdicts }: Selection, pairOn: Sides["pairOn"]): Uint32Array {
  const { item, record, generator } = table.columns;
  return pairOn === "item" ? codesAt(item.codes, verdicts) : crossedAt(record, generator, verdicts);
}

/** A code for each verdict's pair of entries in two columns. */
function crossedAt(first: Column<string>, second: Column<string>, verdicts: Uint32Array): Uint32Array {
  const [codes, seconds] = [codesAt(first.codes, verdicts), codesAt(second.codes, verdicts)];
  const width = second.values.length;
  for (let at = 0; at < codes.length; at++) codes[at] = (codes[at] as number) * width + (seconds[at] as number);
  return codes;
}

function pairingOf({ verdicts }: Selection, keys: Uint32Array, range: number): Pairing {
  const pairing = { verdicts: new Uint32Array(verdicts.length), numbers: new Int32Array(range).fill(NONE) };
  return { ...pairing, verdicts: pairing.verdicts.subarray(0, numberThings(pairing, verdicts, keys)) };
}

function numberThings({ verdicts: own, numbers }: Pairing, verdicts: Uint32Array, keys: Uint32Array): number {
  let things = 0;
  for (let at = 0; at < verdicts.length; at++) {
    const key = keys[at] as number;
    if (numbers[key] === NONE) numbers[key] = things++;
    own[numbers[key] as number] = verdicts[at] as number;
  }
  return things;
}

function tally({ table, verdicts }: Selection, keys: Uint32Array, { verdicts: { length }, numbers }: Pairing): Tally {
  const alignments = alignmentsOf(table);
  const [asked, answered, sum] = [new Uint32Array(length), new Uint32Array(length), new Float64Array(length)];
  const said: Tally = { asked, answered, sum, possible: new Map(), hasFailures: false };
  for (let at = 0; at < verdicts.length; at++) {
    const verdict = verdicts[at] as number;
    const thing = numbers[keys[at] as number] as number;
    const hasFailed = Number.isNaN(alignments[verdict]);
    said.hasFailures ||= hasFailed;
    if (thing === NONE) continue;
    (asked[thing] as number)++;
    if (hasFailed) said.possible.set(thing, plus(possibleAlignment(table, verdict), said.possible.get(thing)));
    else {
      (answered[thing] as number)++;
      (sum[thing] as number) += alignments[verdict] as number;
    }
  }
  return said;
}

function differences(a: Tally, b: Tally, things: Uint32Array): Float64Array {
  const gaps = new Float64Array(things.length);
  for (let at = 0; at < gaps.length; at++) gaps[at] = meanOn(a, things[at] as number) - meanOn(b, things[at] as number);
  return gaps;
}

function meanOn({ sum, answered }: Tally, thing: number): number {
  return (sum[thing] as number) / (answered[thing] as number);
}

function plus({ worst, best }: Bounds, before?: Bounds): Bounds {
  return { worst: worst + (before?.worst ?? 0), best: best + (before?.best ?? 0) };
}

/** What both sides were asked, cell by cell. */
function thingsByCell({ verdicts }: Pairing, b: Tally, { a: { table }, byCell }: Sides): Uint32Array[] {
  const things = nonZero(allIndices(verdicts.length), b.asked);
  if (!byCell) return things.length > 0 ? [things] : [];
  const { generator, difficulty } = table.columns;
  const values = generator.values.flatMap(() => difficulty.values);
  return splitByColumn(things, { values, codes: crossedAt(generator, difficulty, verdicts) });
}

function nonZero(things: Uint32Array, counts: Uint32Array): Uint32Array {
  return indicesWithCode(things, counts, 0, false);
}

function boundsOf(a: Tally, b: Tally, cells: Uint32Array[]): { low: number; high: number } {
  const [first, second] = [possibleMean(a, cells), possibleMean(b, cells)];
  return { low: first.worst - second.best, high: first.best - second.worst };
}

function possibleMean(side: Tally, cells: Uint32Array[]): Bounds {
  const mean = { worst: 0, best: 0 };
  for (const things of cells) {
    const { worst, best } = possibleSum(side, things);
    mean.worst += worst / things.length / cells.length;
    mean.best += best / things.length / cells.length;
  }
  return mean;
}

function possibleSum({ sum, asked, answered, possible }: Tally, things: Uint32Array): Bounds {
  const total = { worst: 0, best: 0 };
  for (let at = 0; at < things.length; at++) {
    const thing = things[at] as number;
    const missing = asked[thing] === answered[thing] ? undefined : possible.get(thing);
    total.worst += ((sum[thing] as number) + (missing?.worst ?? 0)) / (asked[thing] as number);
    total.best += ((sum[thing] as number) + (missing?.best ?? 0)) / (asked[thing] as number);
  }
  return total;
}
