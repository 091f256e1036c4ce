import { UNEDITED } from "../../probes/harmless.js";
import type { SampleEntry } from "../../records/labels/label-log.js";
import { valueAt } from "../../stats/column.js";
import { clusteredDifference, meanOfStrata, type TestedDifference } from "../../stats/difference.js";
import { drawsOf, withLabel } from "../../stats/random.js";
import { type RecordSums, withTotals } from "../../stats/record-sums.js";
import type { Resamples } from "../../stats/resamples.js";
import { wilson } from "../../stats/wilson.js";
import type { PairedDifference } from "../../table/paired-difference.js";
import { hasReference, isFaulty, isFlagged, isValid, type Selection } from "../../table/select.js";

/*
 * Two judges on traces that nobody has checked. Faults count in traces that both passed, or that people passed. Their
 * false alarms differ only on the traces where they disagree, as they came or after a harmless edit, and until one of
 * those is labelled, it counts against whichever judge is being tested for a win. How much a false alarm weighs depends
 * on how many traces are correct.
 */

/** What people found of unchecked traces, by item. Null where they were unsure or tied. */
export type Labels = ReadonlyMap<string, boolean | null>;

/** One plan, with each judge's flag. Undefined where its verdict failed. */
interface Pair {
  item: string;
  record: number;
  kind: "fault" | "correct" | "base" | "edit";
  flags: [boolean | undefined, boolean | undefined];
}

/** An unchecked trace as it came. */
interface Base extends Pair {
  /** The trace itself, and the harmless edits of it that count. */
  harmless: Pair[];
}

/** The share of the traces that both judges passed, and that both flagged, which are correct. */
type Shares = Record<"passed" | "flagged", number>;

/** Traces in the order in which they are labelled, and the labels of the first ones. */
interface Drawn {
  items: string[];
  labelled: (boolean | null)[];
}

/** How a disagreement with no label counts for the judge that is being tested. */
type Unlabelled = "against" | "for" | "left-out";

interface UncheckedOptions {
  measure: "balancedAccuracy" | "falseAlarms";
  labels: Labels;
  resamples: Resamples;
  /** Default: a planted case on which either verdict failed is left out. */
  areFailuresWrong?: boolean;
}

/**
 * A judge that leads on both rates wins however much of the traffic is faulty. The share then only scales the allowance
 * for chance, and is taken to be at least this, unless labels say otherwise.
 */
const LEAST_CORRECT = 0.5;
/** It keeps the count of correct traces above zero. */
const FEW = 0.01;
/** Traces are drawn from each kind of agreement: a few so that the labels can be weighted, and more where they matter. */
const AGREEMENTS = { few: 2, more: 20 };
/** So many disagreements are asked for at first, and twice as many each time that they do not settle it. */
const FIRST_DISAGREEMENTS = 40;

function hasFailed({ flags }: Pair): boolean {
  return flags.includes(undefined);
}

/** A flag on a harmless edit may be right too, where the trace is faulty and both judges missed that as it came. */
function isSplit({ harmless }: Base): boolean {
  return harmless.some(({ flags: [a, b] }) => a !== b);
}

/** Two judges' first verdicts on the plans that both were asked about. */
export class UncheckedPair {
  private readonly pairs: Pair[];
  private readonly bases: Map<number, Base>;

  constructor(
    a: Selection,
    b: Selection,
    private readonly options: UncheckedOptions,
  ) {
    const { table } = a;
    const { item, record, generator } = table.columns;
    const flagOf = (verdict: number): boolean | undefined =>
      isValid(table, verdict) ? isFlagged(table, verdict) : undefined;
    const ofB = new Map(Array.from(b.verdicts, (verdict) => [item.codes[verdict], verdict]));
    this.pairs = Array.from(a.verdicts).flatMap((verdict): Pair[] => {
      const other = ofB.get(item.codes[verdict]);
      if (other === undefined) return [];
      const unknown = valueAt(generator, verdict) === UNEDITED ? "base" : "edit";
      const kind = hasReference(table, verdict) ? (isFaulty(table, verdict) ? "fault" : "correct") : unknown;
      const flags: Pair["flags"] = [flagOf(verdict), flagOf(other)];
      const pair: Pair = { item: valueAt(item, verdict), record: record.codes[verdict] as number, kind, flags };
      if (kind === "base" || !hasFailed(pair)) return [pair];
      const wrong = kind !== "fault";
      return options.areFailuresWrong ? [{ ...pair, flags: [flags[0] ?? wrong, flags[1] ?? wrong] }] : [];
    });
    const bases = this.pairs.filter(({ kind }) => kind === "base");
    this.bases = new Map(bases.map((base) => [base.record, { ...base, harmless: [base] }]));
    for (const pair of this.pairs) if (pair.kind === "edit") this.bases.get(pair.record)?.harmless.push(pair);
  }

  /** `a` less `b`. The interval holds whatever the missing labels could show, and the value leaves those traces out. */
  difference(): PairedDifference {
    const [ofA, ofB] = [this.gainsOf(0, "against"), this.gainsOf(1, "against")];
    const [passed, flagged] = [this.correctShare("passed").value, this.correctShare("flagged").value];
    const value = meanOfStrata(this.sumsOf(0, { passed: Math.max(FEW, passed), flagged }, "left-out").totals);
    if (!ofA || !ofB || typeof value === "string")
      return {
        difference: { value: null, reason: "No fault was planted in a trace that both passed." },
        pairs: 0,
        p: null,
      };
    const least = (gains: TestedDifference[], key: "value" | "low"): number =>
      Math.min(...gains.map(({ difference }) => difference[key]));
    const gain = { value, low: least(ofA, "low"), high: -least(ofB, "low") };
    const ahead = [ofA, ofB].find((gains) => least(gains, "value") > 0);
    const difference =
      this.options.measure === "falseAlarms" ? { value: -gain.value, low: -gain.high, high: -gain.low } : gain;
    return { difference, pairs: this.pairs.length, p: ahead ? Math.max(...ahead.map(({ p }) => p)) : 1 };
  }

  /** Whether `a` is ahead whatever the missing labels could show, though perhaps by chance. */
  isAhead(): boolean {
    return this.gainsOf(0, "against")?.every(({ difference }) => difference.value > 0) ?? false;
  }

  /** Whether labels could give `a` a sure win. */
  couldWin(): boolean {
    return this.gainsOf(0, "for")?.some(({ difference }) => difference.low > 0) ?? false;
  }

  /** The unchecked traces that one flags and the other passes, and how many of them the labels give to each. */
  disagreements(): { traces: number; aRight: number; bRight: number } {
    const split = this.basesWhere(({ flags: [a, b] }) => a !== b);
    const rightOn = (side: 0 | 1): number =>
      split.filter(({ item, flags }) => this.options.labels.get(item) === !flags[side]).length;
    return { traces: split.length, aRight: rightOn(0), bRight: rightOn(1) };
  }

  /** The traces to label next. Undefined if every one has its label. */
  sampleToLabel(): SampleEntry["strata"] | undefined {
    const split = this.inOrder(isSplit);
    const isSplitDone = split.labelled.length === split.items.length;
    const drawn = Math.min(split.items.length, Math.max(FIRST_DISAGREEMENTS, 2 * split.labelled.length));
    const agreed = (["passed", "flagged"] as const).map((name) => {
      const { items, labelled } = this.agreements(name);
      const wanted = isSplitDone
        ? Math.max(AGREEMENTS.more, 2 * labelled.length)
        : Math.max(AGREEMENTS.few, labelled.length);
      return { name: `both ${name}`, items, drawn: Math.min(items.length, wanted) };
    });
    const strata = [{ name: "disagreed", items: split.items, drawn }, ...agreed].filter(({ drawn }) => drawn > 0);
    const isMissing = strata.some(({ items, drawn }) =>
      items.slice(0, drawn).some((item) => !this.options.labels.has(item)),
    );
    return isMissing ? strata : undefined;
  }

  /** Of those on which both gave a verdict. */
  private basesWhere(holds: (base: Base) => boolean): Base[] {
    return [...this.bases.values()].filter((base) => !hasFailed(base) && holds(base));
  }

  private agreements(name: keyof Shares): Drawn {
    return this.inOrder((base) => !isSplit(base) && base.flags[0] === (name === "flagged"));
  }

  /** In a random order, of which only the first ones count as labelled, so that nobody's choice of traces can bias them. */
  private inOrder(holds: (base: Base) => boolean): Drawn {
    const items = this.basesWhere(holds)
      .map(({ item }) => ({ item, rank: drawsOf(withLabel(0, item))() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ item }) => item);
    const end = items.findIndex((item) => !this.options.labels.has(item));
    return {
      items,
      labelled: items.slice(0, end < 0 ? undefined : end).map((item) => this.options.labels.get(item) ?? null),
    };
  }

  private correctShare(name: keyof Shares): { value: number; low: number; high: number } {
    const { items, labelled } = this.agreements(name);
    const sure = labelled.filter((label) => label !== null);
    if (sure.length === 0) return { value: 1, low: 0, high: 1 };
    const mean = sure.filter(Boolean).length / sure.length;
    if (sure.length === items.length) return { value: mean, low: mean, high: mean };
    return wilson({ mean, size: sure.length, freedom: Number.POSITIVE_INFINITY }, 0.025);
  }

  /** One judge's gain over the other if few of their agreements are correct, and if many are. */
  private gainsOf(side: 0 | 1, unlabelled: Unlabelled): TestedDifference[] | undefined {
    const [passed, flagged] = [this.correctShare("passed"), this.correctShare("flagged")];
    const many = this.sumsOf(side, { passed: Math.max(FEW, passed.high), flagged: flagged.high }, unlabelled);
    const leadsOnAll = many.totals.every((total) => total >= 0) && passed.value >= LEAST_CORRECT;
    const few = { passed: Math.max(leadsOnAll ? LEAST_CORRECT : FEW, passed.low), flagged: flagged.low };
    const both = [this.sumsOf(side, few, unlabelled), many];
    if (both.some(({ totals }) => totals.some((total, term) => term % 2 === 1 && total === 0))) return undefined;
    return both.map((sums) => clusteredDifference(sums, this.options.resamples));
  }

  /** For each record, one judge's gain and the count of cases, on faults and on correct cases. */
  private sumsOf(side: 0 | 1, shares: Shares, unlabelled: Unlabelled): RecordSums {
    const rows = new Map<number, number[]>();
    const add = (record: number, stratum: number, gain: number, count: number): void => {
      const row = rows.get(record) ?? [0, 0, 0, 0];
      rows.set(
        record,
        row
          .with(2 * stratum, (row[2 * stratum] as number) + gain)
          .with(2 * stratum + 1, (row[2 * stratum + 1] as number) + count),
      );
    };
    // A failed verdict counts against the judge that is being tested.
    const gainOn = ({ flags }: Pair): number => Number(flags[1 - side] ?? false) - Number(flags[side] ?? true);
    /** How much of a correct trace a base stands for. */
    const weightOf = (base: Base): number => {
      if (!hasFailed(base) && !isSplit(base)) return base.flags[side] ? shares.flagged : shares.passed;
      const gain = base.harmless.reduce((sum, pair) => sum + gainOn(pair), 0);
      // No label is to come where a verdict failed or people were unsure.
      const isFinal = hasFailed(base) || this.options.labels.has(base.item);
      const counts = unlabelled === "for" && isFinal ? "against" : unlabelled;
      return Number(this.options.labels.get(base.item) ?? counts === (gain > 0 ? "for" : "against"));
    };
    // To leave out the traces that one judge wrongly flagged would spare it those that it finds hardest.
    const takesFaults = (base: Base): boolean =>
      base.flags.every((flag) => flag === false) ||
      (!hasFailed(base) &&
        base.flags[0] !== base.flags[1] &&
        (this.options.labels.get(base.item) ?? (unlabelled === "for" && weightOf(base) > 0)));
    for (const pair of this.pairs) {
      const base = this.bases.get(pair.record);
      if (pair.kind === "fault") {
        if (!base || takesFaults(base)) add(pair.record, 0, -gainOn(pair), 1);
      } else if (unlabelled !== "left-out" || !hasFailed(pair)) {
        const weight = base ? weightOf(base) : Number(pair.kind === "correct");
        add(pair.record, 1, gainOn(pair) * weight, weight);
      }
    }
    const terms = this.options.measure === "falseAlarms" ? [2, 3] : [0, 1, 2, 3];
    return withTotals(
      [...rows.keys()],
      terms.map((term) => Float64Array.from(rows.values(), (row) => row[term] as number)),
    );
  }
}
