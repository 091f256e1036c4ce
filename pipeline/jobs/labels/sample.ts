import { InputError, type Warn } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { canonicalJson, compareText } from "../../records/json.js";
import { latestSample, type PlanAndRecord, type SampleEntry } from "../../records/labels/label-log.js";
import { count } from "../../records/phrases.js";
import { inHashOrder } from "../../stats/random.js";
import type { LabelLog } from "../../store/labels.js";
import type { RunToLabel } from "./run-to-label.js";

/** About an hour's work. */
const DEFAULT_COUNT = 100;

export interface SampleOptions {
  needed?: boolean;
  count?: number;
  by?: (StratumField | "none")[];
  seed?: number;
  redraw?: boolean;
  warn: Warn;
}

/** Draws the run's sample, extends it or leaves it as it is, and stores the result. */
export async function chooseSample(run: RunToLabel, log: LabelLog, options: SampleOptions): Promise<void> {
  const earlier = latestSample(log.read());
  if (options.needed) {
    if (!run.needed) {
      throw new InputError("this run waits for no label", {
        place: "--needed",
        fix: "Leave it out to label a sample.",
      });
    }
    const wanted: SampleEntry = { kind: "sample", by: ["flags"], seed: run.seed, strata: run.needed };
    if (canonicalJson(wanted) !== canonicalJson(earlier ?? {})) log.append([wanted]);
    return;
  }
  if (run.needed && (options.redraw || canonicalJson(run.needed) !== canonicalJson(earlier?.strata ?? [])))
    options.warn("This is not the sample that the run's decision waits for. --needed shows that one.");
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

type Strata = SampleEntry["strata"];

/** `flagged` is the share of the verdicts that flag the plan, where it has any. */
type Field = (source: PlanAndRecord, flagged: number | undefined) => string;

export type StratumField = "flags" | "generator" | "difficulty" | "topology" | "domain";

const FIELDS: Record<StratumField, Field> = {
  flags: (_, flagged): string => {
    if (flagged === undefined) return "no verdict";
    return flagged === 0 ? "never flagged" : flagged === 1 ? "always flagged" : "sometimes flagged";
  },
  generator: ({ plan }): string => plan.generator,
  difficulty: ({ plan }): string => plan.difficulty,
  topology: ({ record }): string => record.topology ?? "no topology",
  domain: ({ record }): string => record.domain ?? "no domain",
};

/** One plan says nothing of how a stratum varies. */
const LEAST_PER_STRATUM = 2;

export interface StrataOptions {
  by: StratumField[];
  seed: number;
  flags: ReadonlyMap<string, number>;
}

/** Every plan, by stratum, in the order in which it would be drawn. */
export function stratify(plans: ReadonlyMap<string, PlanAndRecord>, { by, seed, flags }: StrataOptions): Strata {
  const named = [...plans].map(([id, source]) => ({
    id,
    stratum: by.map((field) => FIELDS[field](source, flags.get(id))).join(", ") || "all",
  }));
  return [...groupBy(inHashOrder(named, seed, "label sample"), ({ stratum }) => stratum)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, own]) => ({ name, items: own.map(({ id }) => id), drawn: 0 }));
}

function leastCount(strata: Strata): number {
  return strata.reduce((sum, stratum) => sum + leastOf(stratum), 0);
}

/** What is drawn stays drawn. The strata of a merged run were each shared out within their own shard. */
function leastOf({ items, drawn }: Strata[number]): number {
  return Math.max(drawn, Math.min(LEAST_PER_STRATUM, items.length));
}

/**
 * Shares `size` places among the strata by the square root of their sizes, which favours rare ones without making
 * weights extreme. They are given out one at a time (Sainte-Laguë's rule), so a larger sample holds every smaller one.
 */
export function allocate(strata: Strata, size: number): Strata {
  const least = leastCount(strata);
  if (size < least) {
    throw new InputError(`${size} is too few for ${count(strata.length, "stratum", "strata")}`, {
      place: "--count",
      fix: `Give ${least} or more, or use fewer strata, such as --by none.`,
    });
  }
  const shares = strata.map((stratum) => ({ ...stratum, drawn: leastOf(stratum) }));
  const claim = ({ items, drawn }: Strata[number]): number =>
    drawn < items.length ? Math.sqrt(items.length) / (drawn + 0.5) : 0;
  for (let given = least; given < size; given++) {
    const next = shares.reduce((best, stratum) => (claim(stratum) > claim(best) ? stratum : best));
    if (claim(next) === 0) break;
    next.drawn++;
  }
  return shares;
}
