import { UNEDITED } from "../../probes/harmless.js";
import type { SampleEntry } from "../../records/labels/label-log.js";
import { valueAt } from "../../stats/column.js";
import { clusteredDifference, type TestedDifference } from "../../stats/difference.js";
import { drawsOf, withLabel } from "../../stats/random.js";
import { type RecordSums, withTotals } from "../../stats/record-sums.js";
import type { Resamples } from "../../stats/resamples.js";
import { wilson } from "../../stats/wilson.js";
import type { PairedDifference } from "../../table/paired-difference.js";
import { hasReference, isFaulty, isFlagged, isValid, type Selection } from "../../table/select.js";

/*
 * Two judges on traces that nobody has checked. Edits count in traces that both passed, or that people passed. Their
 * false alarms differ only on the traces where they disagree, and until one of those is labelled, it counts against
 * whichever judge is being tested for a win. How much a false alarm weighs depends on how many traces are correct.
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

/** The share of the traces that both judges passed, and that both flagged, which are correct. */
type Shares = Record<"passed" | "flagged", number>;

/** How a disagreement with no label counts for the judge that is being tested. */
type Unlabelled = "against" | "for" | "left-out";

interface UncheckedOptions {
  measure: "balancedAccuracy" | "falseAlarms";
  labels: Labels;
  resamples: Resamples;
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

/** Two judges' first verdicts on the plans that both were asked about. */
export class UncheckedPair {
  private readonly pairs: Pair[];
  private readonly bases: Map<number, Pair>;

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
      return [
        {
          item: valueAt(item, verdict),
          record: record.codes[verdict] as number,
          kind,
          flags: [flagOf(verdict), flagOf(other)],
        },
      ];
    });
    this.bases = new Map(this.pairs.filter(({ kind }) => kind === "base").map((base) => [base.record, base]));
  }

  /** `a` less `b`. The interval holds whatever the missing labels could show, and the value leaves those traces out. */
  difference(): PairedDifference {
    const [ofA, ofB, middle] = [this.gainsOf(0, "against"), this.gainsOf(1, "against"), this.gainsOf(0, "left-out")];
    if (!ofA || !ofB || !middle)
      return { difference: { value: null, reason: "No trace was passed by both." }, pairs: 0, p: null };
    const least = (gains: TestedDifference[], key: "value" | "low"): number =>
      Math.min(...gains.map(({ difference }) => difference[key]));
    const gain = {
      value: middle.reduce((sum, { difference }) => sum + difference.value, 0) / middle.length,
      low: least(ofA, "low"),
      high: -least(ofB, "low"),
    };
    const ahead = [ofA, ofB].find((gains) => least(gains, "value") > 0);
    const difference =
      this.options.measure === "falseAlarms" ? { value: -gain.value, low: -gain.high, high: -gain.low } : gain;
    return { difference, pairs: this.pairs.length, p: ahead ? Math.max(...ahead.map(({ p }) => p)) : 1 };
  }

  /** The unchecked traces that one flags and the other passes, and how many of them the labels give to each. */
  disagreements(): { traces: number; aRight: number; bRight: number } {
    const split = this.basesWhere((a, b) => a !== b);
    const rightOn = (side: 0 | 1): number =>
      split.filter(({ item, flags }) => this.options.labels.get(item) === !flags[side]).length;
    return { traces: split.length, aRight: rightOn(0), bRight: rightOn(1) };
  }

  /** The traces whose labels could give either judge a sure win. Undefined if none could. */
  sampleToLabel(): SampleEntry["strata"] | undefined {
    const couldWin = ([0, 1] as const).some((side) =>
      this.gainsOf(side, "for")?.some(({ difference }) => difference.low > 0),
    );
    if (!couldWin) return undefined;
    const split = this.basesWhere((a, b) => a !== b).map(({ item }) => item);
    const isSplitDone = split.every((item) => this.options.labels.has(item));
    const agreed = (["passed", "flagged"] as const).map((name) => {
      const { items, labelled } = this.agreements(name);
      const wanted = isSplitDone
        ? Math.max(AGREEMENTS.more, 2 * labelled.length)
        : Math.max(AGREEMENTS.few, labelled.length);
      return { name: `both ${name}`, items, drawn: Math.min(items.length, wanted) };
    });
    const strata = [{ name: "disagreed", items: split, drawn: split.length }, ...agreed].filter(
      ({ drawn }) => drawn > 0,
    );
    const isMissing = strata.some(({ items, drawn }) =>
      items.slice(0, drawn).some((item) => !this.options.labels.has(item)),
    );
    return isMissing ? strata : undefined;
  }

  private basesWhere(holds: (a: boolean, b: boolean) => boolean): Pair[] {
    return [...this.bases.values()].filter(({ flags: [a, b] }) => a !== undefined && b !== undefined && holds(a, b));
  }

  /** In a random order, of which only the first ones count as labelled, so that nobody's choice of traces can bias them. */
  private agreements(name: keyof Shares): { items: string[]; labelled: (boolean | null)[] } {
    const items = this.basesWhere((a, b) => a === b && a === (name === "flagged"))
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
    if (many.totals.some((total, term) => term % 2 === 1 && total === 0)) return undefined;
    const leadsOnAll = many.totals.every((total) => total >= 0) && passed.value >= LEAST_CORRECT;
    const few = { passed: Math.max(leadsOnAll ? LEAST_CORRECT : FEW, passed.low), flagged: flagged.low };
    return [this.sumsOf(side, few, unlabelled), many].map((sums) => clusteredDifference(sums, this.options.resamples));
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
    const weightOf = (base: Pair): number => {
      if (gainOn(base) === 0) return base.flags[side] ? shares.flagged : shares.passed;
      const isTakenAsCorrect = unlabelled === (gainOn(base) > 0 ? "for" : "against");
      return Number(this.options.labels.get(base.item) ?? isTakenAsCorrect);
    };
    for (const pair of this.pairs) {
      const base = this.bases.get(pair.record);
      const weight = base ? weightOf(base) : 1;
      if (pair.kind !== "base" && pair.flags.includes(undefined)) continue;
      if (pair.kind !== "fault") add(pair.record, 1, gainOn(pair) * weight, weight);
      // To leave out the traces that one judge wrongly flagged would spare it those that it finds hardest.
      else if (
        !base ||
        base.flags.every((flag) => flag === false) ||
        (gainOn(base) !== 0 && this.options.labels.get(base.item))
      ) {
        add(pair.record, 0, -gainOn(pair), 1);
      }
    }
    const terms = this.options.measure === "falseAlarms" ? [2, 3] : [0, 1, 2, 3];
    return withTotals(
      [...rows.keys()],
      terms.map((term) => Float64Array.from(rows.values(), (row) => row[term] as number)),
    );
  }
}
