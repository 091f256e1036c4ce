import type { Ask } from "../models/ask.js";
import type { BatchOptions } from "../models/batch/options.js";
import { type LikelyCost, likelyCostOf } from "./cost-estimate.js";
import { estimateGrid } from "./estimate-grid.js";
import type { Grid } from "./grid.js";
import type { Share } from "./share.js";

/** A sample has about this many calls, and at least this many records and this share of them. */
const SAMPLE = { calls: 400, records: 8, share: 0.02 };

/** What the missing replies are likely to cost. Only a sample's prompts are made, so it adds little to a run. */
export async function likelyCostOfGrid(
  grid: Grid,
  share: Share,
  replay: Ask,
  options: BatchOptions,
): Promise<LikelyCost> {
  const { records, generators, conditions } = grid;
  const plansOf = (some: Grid["records"]): number =>
    some.flatMap((record) => generators.flatMap((generator) => generator.slots(record))).length;
  const plans = plansOf(records);
  const calls = plans * (1 + conditions.length * share.judges.length);
  const sample = evenSample(
    records,
    Math.max(SAMPLE.records, records.length * Math.max(SAMPLE.share, SAMPLE.calls / calls)),
  );
  return likelyCostOf(
    await estimateGrid({ ...grid, records: sample }, share, replay, options),
    plans / plansOf(sample),
  );
}

/** Spread over the whole list, because a stopped command has stored the replies of its first part. */
export function evenSample<T>(items: readonly T[], size: number): T[] {
  const length = Math.min(items.length, Math.ceil(size));
  return Array.from({ length }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / length)] as T);
}
