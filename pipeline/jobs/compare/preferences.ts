import { mean } from "simple-statistics";
import { PREFERRED, REJECTED } from "../../formats/traces/preference-pairs.js";
import { valueAt } from "../../stats/column.js";
import type { Estimate } from "../../stats/estimate.js";
import { isSure, withHolm } from "../../stats/holm.js";
import { Resamples } from "../../stats/resamples.js";
import { meanDifference } from "../../table/paired-difference.js";
import { amountsOfItems, rate } from "../../table/rate.js";
import { groupBy, isValid, referencedOf, type Selection, selectAll } from "../../table/select.js";
import { rounded } from "../../table/summarize.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { points } from "../../table/wording.js";
import { type Choice, type JudgeWithRubric, nameAmong, pickByName, pickCondition } from "./contenders.js";
import type { DifferenceRow, PreferenceRow, Preferences } from "./result.js";

interface Pair {
  key: string;
  record: string;
  /** 1 for the right order, 0.5 for a tie and 0 for the wrong one. Undefined if a verdict failed. */
  credit?: number;
}

/** Means of equal scores may differ by rounding error. */
const SAME_SCORE = 1e-9;

/** Whether a table's plans are pairs, with nothing else to hold a judge to. */
export function isOfPairs(table: VerdictTable): boolean {
  const isPaired = [PREFERRED, REJECTED].every((side) => table.columns.generator.values.includes(side));
  return isPaired && referencedOf(selectAll(table)).verdicts.length === 0;
}

export function preferencesOf(table: VerdictTable, choice: Choice & { seed: number }): Preferences {
  const all = groupBy(selectAll(table), ["judge", "rubric", "condition"]).map((group) => ({ ...group, ...group.key }));
  const picked = pickByName(all, choice);
  const condition = pickCondition([...new Set(picked.map((group) => group.condition))], choice.condition);
  const groups = picked.filter((group) => group.condition === condition);
  const contenders = groups
    .map((group) => ({
      ...group,
      name: groups.length > 1 ? nameAmong(groups, group) : group.judge,
      pairs: pairsIn(group),
    }))
    .sort((a, b) => meanCredit(b.pairs) - meanCredit(a.pairs));
  const resamples = new Resamples({ records: table.columns.record.values.length, seed: choice.seed });
  const differences = contenders.flatMap((a, at) =>
    contenders.slice(at + 1).map((b) => ({ a: a.name, b: b.name, ...differenceOf(a.pairs, b.pairs, resamples) })),
  );
  const tested = withHolm(differences);
  const pairs = contenders.flatMap((contender) => contender.pairs);
  return rounded({
    ...conclusionOf(tested.slice(0, contenders.length - 1)),
    records: new Set(pairs.map(({ record }) => record)).size,
    pairs: new Set(pairs.map(({ key }) => key)).size,
    contenders: contenders.map(({ name, judge, rubric, verdicts, pairs: own }) => ({
      name,
      judge,
      rubric,
      simulated: verdicts.some((verdict) => valueAt(table.columns.simulatedJudge, verdict)),
      ...sharesOf(own),
    })),
    differences: tested,
  });
}

/** A plan's score is the mean over its metrics and repeats. The two items of a pair differ only in their generator. */
function pairsIn(selection: Selection): Pair[] {
  const { table } = selection;
  const found = new Map<string, { record: string; scores: Map<string, number | undefined> }>();
  for (const { key, verdicts } of groupBy(selection, ["record", "item", "generator"])) {
    if (key.generator !== PREFERRED && key.generator !== REJECTED) continue;
    const at = key.item.lastIndexOf(key.generator);
    const id = JSON.stringify([
      key.record,
      at < 0 ? "" : key.item.slice(0, at) + key.item.slice(at + key.generator.length),
    ]);
    const scores = [...verdicts]
      .filter((verdict) => isValid(table, verdict))
      .flatMap((verdict) => table.metrics.flatMap(({ score }) => valueAt(score, verdict) ?? []));
    const pair = found.get(id) ?? { record: key.record, scores: new Map() };
    found.set(id, pair);
    pair.scores.set(key.generator, scores.length > 0 ? mean(scores) : undefined);
  }
  return [...found]
    .filter(([, { scores }]) => scores.size === 2)
    .map(([key, { record, scores }]) => {
      const [preferred, rejected] = [scores.get(PREFERRED), scores.get(REJECTED)];
      if (preferred === undefined || rejected === undefined) return { key, record };
      return { key, record, credit: Math.abs(preferred - rejected) < SAME_SCORE ? 0.5 : Number(preferred > rejected) };
    });
}

function sharesOf(all: Pair[]): Omit<PreferenceRow, keyof JudgeWithRubric | "name" | "simulated"> {
  const answered = all.filter(({ credit }) => credit !== undefined);
  const share = (pairs: Pair[], wanted: number, whenEmpty = "No pair has a valid verdict on both plans."): Estimate =>
    rate(
      amountsOfItems(
        pairs,
        ({ record }) => record,
        ({ credit }) => credit === wanted,
      ),
      { whenEmpty },
    );
  const untied = answered.filter(({ credit }) => credit !== 0.5);
  return {
    pairs: answered.length,
    failed: all.length - answered.length,
    right: share(answered, 1),
    tied: share(answered, 0.5),
    wrong: share(answered, 0),
    rightUntied: share(untied, 1, "It told no two plans apart."),
  };
}

/** A pair with a failed verdict counts as wrong, or a judge could win by failing on the hard ones. */
function meanCredit(pairs: Pair[]): number {
  return pairs.length > 0 ? mean(pairs.map(({ credit = 0 }) => credit)) : 0;
}

function differenceOf(a: Pair[], b: Pair[], resamples: Resamples): Pick<DifferenceRow, "pairs" | "difference" | "p"> {
  const ofB = new Map(b.map(({ key, credit = 0 }) => [key, credit]));
  const shared = a.filter(({ key }) => ofB.has(key));
  if (shared.length === 0)
    return { pairs: 0, difference: { value: null, reason: "No pair was put to both." }, p: null };
  const amounts = amountsOfItems(
    shared,
    ({ record }) => record,
    ({ key, credit = 0 }) => credit - (ofB.get(key) as number),
  );
  return { pairs: shared.length, ...meanDifference(amounts, resamples) };
}

/** From the leader's difference with each rival. It must beat them all. */
function conclusionOf(leads: DifferenceRow[]): Pick<Preferences, "winner" | "reason"> {
  const [closest] = leads.toSorted((x, y) => sureLead(x) - sureLead(y));
  if (!closest) return { winner: null, reason: "There is one judge, and so no winner." };
  const { a, b, difference, p } = closest;
  if (difference.value === null) return { winner: null, reason: `No winner: ${a} and ${b} share no pair.` };
  const lead = `${points(difference)}, with a tie as half right`;
  return difference.value > 0 && isSure(p)
    ? { winner: a, reason: `${a} wins: it prefers the right plan more often than ${b} by ${lead}.` }
    : { winner: null, reason: `No clear winner: ${a} and ${b} differ by ${lead}.` };
}

function sureLead({ difference }: DifferenceRow): number {
  return difference.value === null ? -2 : difference.low;
}
