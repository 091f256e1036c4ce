import { InputError, type Warn } from "../../records/errors.js";
import { latestSample, type PlanAndRecord, type SampleEntry } from "../../records/labels/label-log.js";
import type { LabelLog } from "../../store/labels.js";
import { allocate, leastCount, type StratumField, stratify } from "./sample.js";

/** About an hour's work. */
const DEFAULT_COUNT = 100;

export interface LabelRun {
  seed: number;
  plans: ReadonlyMap<string, PlanAndRecord>;
  readFlags(): Promise<Map<string, number>>;
}

export interface SampleOptions {
  count?: number;
  by?: (StratumField | "none")[];
  seed?: number;
  redraw?: boolean;
  warn: Warn;
}

/** Draws the run's sample, extends it or leaves it as it is, and stores the result. */
export async function chooseSample(run: LabelRun, log: LabelLog, options: SampleOptions): Promise<void> {
  const earlier = latestSample(log.read());
  const earlierCount = earlier && sizeOf(earlier);
  const by = fieldsOf(options.by ?? (earlier?.by as StratumField[] | undefined) ?? ["flags"]);
  const seed = options.seed ?? earlier?.seed ?? run.seed;
  const isSame = earlier !== undefined && earlier.seed === seed && earlier.by.join() === by.join();
  if (earlier && !isSame && !options.redraw) {
    throw new InputError(`this run has a sample by ${earlier.by.join(" and ") || "none"}, seed ${earlier.seed}`, {
      fix: "Leave out --by and --seed to go on with it. --redraw starts another, in which labels count only on plans that are drawn again.",
    });
  }

  if (earlier && !options.redraw) {
    const { count = sizeOf(earlier) } = options;
    if (count < sizeOf(earlier))
      options.warn(`The sample has ${earlierCount} plans already, and only --redraw shrinks it.`);
    if (count > sizeOf(earlier)) log.append([{ ...earlier, strata: allocate(earlier.strata, count) }]);
    return;
  }
  const flags = by.includes("flags") ? await run.readFlags() : new Map<string, number>();
  const strata = stratify(run.plans, { by, seed, flags });
  const count = options.count ?? Math.max(earlierCount ?? DEFAULT_COUNT, leastCount(strata));
  log.append([{ kind: "sample", by, seed, strata: allocate(strata, count) }]);
}

function fieldsOf(by: (StratumField | "none")[]): StratumField[] {
  const fields = [...new Set(by)].filter((field) => field !== "none").sort();
  if (fields.length === 0 || !by.includes("none")) return fields;
  throw new InputError('"none" cannot stand beside another field', { place: "--by", fix: "Keep one or the other." });
}

function sizeOf({ strata }: SampleEntry): number {
  return strata.reduce((sum, { drawn }) => sum + drawn, 0);
}
