import type { Scale } from "../records/scale.js";
import type { Faulty, VerdictStatus } from "../records/verdict.js";
import { allIndices, valueAt } from "../stats/column.js";
import { seededRandom, shuffled } from "../stats/random.js";
import { agreementOf, agrees, flaggedIn } from "./measures.js";
import {
  groupBy,
  hasReference,
  isFaulty,
  isFlagged,
  isInDoubt,
  isValid,
  type Selection,
  scaleOf,
  selectAll,
  where,
} from "./select.js";
import { shortNames } from "./short-names.js";
import type { VerdictTable } from "./verdict-table.js";
import { shownName } from "./wording.js";

/** `other-score` is the right pass or fail with a wrong score. `split` is one that another judge contradicts. */
export const DISPUTES = ["missed-fault", "false-alarm", "other-score", "split", "failed"] as const;
export type Dispute = (typeof DISPUTES)[number];

const bitOf = (dispute: Dispute): number => 1 << DISPUTES.indexOf(dispute);
const [MISSED_FAULT, FALSE_ALARM, OTHER_SCORE] = [bitOf("missed-fault"), bitOf("false-alarm"), bitOf("other-score")];
const [SPLIT, FAILED] = [bitOf("split"), bitOf("failed")];

/** For each of a table's verdicts, a bit for each of `DISPUTES`. Splits are sought within each of the items. */
function disputeBits(table: VerdictTable, items: Selection[]): Uint8Array {
  const flags = new Uint8Array(allIndices(table.size).map(flaggedIn(table)));
  const bits = flags.map((flag, verdict) => againstReference(table, verdict, flag === 1));
  const { judge, rubric, condition } = table.columns;
  for (const { verdicts } of items) {
    for (let first = 0; first < verdicts.length; first++) {
      const a = verdicts[first] as number;
      for (let second = 0; second < first && bits[a] !== FAILED; second++) {
        const b = verdicts[second] as number;
        // A judge that differs from itself on a repeat, or under another condition, is not a split.
        if (flags[a] === flags[b] || bits[b] === FAILED || condition.codes[a] !== condition.codes[b]) continue;
        if (judge.codes[a] === judge.codes[b] && rubric.codes[a] === rubric.codes[b]) continue;
        (bits[a] as number) |= SPLIT;
        (bits[b] as number) |= SPLIT;
      }
    }
  }
  return bits;
}

/** As the agreement figure counts it. */
function differs(scale: Scale, score: number | null, reference: number | null): boolean {
  if (score === null || reference === null) return false;
  return !agrees(scale, score, reference);
}

function againstReference(table: VerdictTable, verdict: number, flagged: boolean): number {
  if (!isValid(table, verdict)) return FAILED;
  if (!hasReference(table, verdict)) return 0;
  if (!isInDoubt(table, verdict) && isFaulty(table, verdict) !== flagged) return flagged ? FALSE_ALARM : MISSED_FAULT;
  return agreementOf(table, verdict) < 1 ? OTHER_SCORE : 0;
}

export interface DisputedScore {
  metric: string;
  score: number | null;
  /** Null for a plan that nobody has checked. */
  reference: number | null;
  /** As the agreement figure counts it. */
  differs: boolean;
}

export interface DisputedVerdict {
  judge: string;
  /** The judge as it is shown. */
  label: string;
  rubric: string;
  condition: string;
  repeat: number;
  status: VerdictStatus;
  scale: Pick<Scale, "name" | "min" | "max">;
  faulty: Faulty;
  flagged: boolean;
  disputes: Dispute[];
  scores: DisputedScore[];
}

export interface DisputedItem {
  item: string;
  record: string;
  /** As it is shown. */
  generator: string;
  difficulty: string;
  topology: string | null;
  verdicts: DisputedVerdict[];
}

export interface CaseSample {
  plans: number;
  disputed: number;
  /** After those that were asked for, any first part is spread as evenly as the whole. */
  items: DisputedItem[];
}

const MOST_CASES = 400;

interface SampleOptions {
  seed: number;
  most?: number;
  /** The one judge to hear. Default: all. */
  judge?: string;
  /** Items to take before any is drawn, if they are in dispute. */
  first?: ReadonlySet<string>;
}

/** Draws disputed items in turn from each mix of dispute, judge, condition and generator, so that rare ones show. */
export function sampleCases(table: VerdictTable, { seed, most = MOST_CASES, judge, first }: SampleOptions): CaseSample {
  const random = seededRandom(seed, "cases");
  const heard = where(
    selectAll(table),
    (verdict) => judge === undefined || valueAt(table.columns.judge, verdict) === judge,
  );
  const inOrder = groupBy(heard, ["item"]);
  const bits = disputeBits(table, inOrder);
  const items = shuffled(inOrder, random);
  const strata = new Map<number, Selection[]>();
  const named: Selection[] = [];
  let disputed = 0;
  for (const item of items) {
    let isDisputed = false;
    for (let at = 0; at < item.verdicts.length; at++) {
      const verdict = item.verdicts[at] as number;
      for (let dispute = 0, left = bits[verdict] as number; left !== 0; dispute++, left >>= 1) {
        if ((left & 1) === 0) continue;
        isDisputed = true;
        const key = stratumOf(table, verdict, dispute);
        const stratum = strata.get(key);
        if (!stratum) strata.set(key, [item]);
        else if (stratum.length < most && stratum.at(-1) !== item) stratum.push(item);
      }
    }
    if (isDisputed) disputed++;
    if (isDisputed && first?.has(item.key.item)) named.push(item);
  }
  const drawn = takeInTurn(shuffled([...strata.values()], random), most);
  const chosen = [...new Set([...named, ...drawn])].slice(0, most);
  const names = shortNames(table.columns.judge.values);
  return {
    plans: items.length,
    disputed,
    items: chosen.map((item) => ({
      ...factsOf(item),
      verdicts: Array.from(item.verdicts, (verdict) =>
        describe(table, verdict, { bits: bits[verdict] as number, names }),
      ),
    })),
  };
}

function stratumOf(
  { columns: { judge, condition, generator } }: VerdictTable,
  verdict: number,
  dispute: number,
): number {
  const ofJudge = dispute * judge.values.length + (judge.codes[verdict] as number);
  const ofCondition = ofJudge * condition.values.length + (condition.codes[verdict] as number);
  return ofCondition * generator.values.length + (generator.codes[verdict] as number);
}

/** Each list in turn gives its first item that is not yet taken. */
function takeInTurn<T>(lists: T[][], most: number): T[] {
  const taken = new Set<T>();
  // An array's iterator also visits what is added on the way.
  const queue = [...lists];
  for (const list of queue) {
    if (taken.size >= most) break;
    const next = list.find((item) => !taken.has(item));
    if (next === undefined) continue;
    taken.add(next);
    queue.push(list);
  }
  return [...taken];
}

function factsOf({ table: { columns }, verdicts }: Selection): Omit<DisputedItem, "verdicts"> {
  const first = verdicts[0] as number;
  const isSimulated = verdicts.some((verdict) => valueAt(columns.simulatedGenerator, verdict));
  return {
    item: valueAt(columns.item, first),
    record: valueAt(columns.record, first),
    generator: shownName(valueAt(columns.generator, first), isSimulated),
    difficulty: valueAt(columns.difficulty, first),
    topology: valueAt(columns.topology, first),
  };
}

function describe(
  table: VerdictTable,
  verdict: number,
  { bits, names }: { bits: number; names: Map<string, string> },
): DisputedVerdict {
  const valid = isValid(table, verdict);
  const { columns } = table;
  const scale = scaleOf(table, verdict);
  const judge = valueAt(columns.judge, verdict);
  const isChecked = hasReference(table, verdict);
  const scores = table.metrics.flatMap((metric) => {
    const [score, reference] = [valid ? valueAt(metric.score, verdict) : null, valueAt(metric.reference, verdict)];
    return (isChecked ? reference : score) === null
      ? []
      : { metric: metric.name, score, reference, differs: differs(scale, score, reference) };
  });
  return {
    judge,
    label: shownName(names.get(judge) ?? judge, valueAt(columns.simulatedJudge, verdict)),
    rubric: valueAt(columns.rubric, verdict),
    condition: valueAt(columns.condition, verdict),
    repeat: valueAt(columns.repeat, verdict),
    status: valueAt(columns.status, verdict),
    scale: { name: scale.name, min: scale.min, max: scale.max },
    faulty: !isChecked || isInDoubt(table, verdict) ? "unknown" : isFaulty(table, verdict),
    flagged: valid && isFlagged(table, verdict, scale),
    disputes: DISPUTES.filter((_, at) => bits & (1 << at)),
    scores,
  };
}
