import { groupBy } from "../../../records/group-by.js";
import { count, list } from "../../../records/phrases.js";
import { valueAt } from "../../../stats/column.js";
import { asGain, MEASURE_NAMES } from "../../../table/measures.js";
import { scaleOf } from "../../../table/select.js";
import type { Figures } from "../../../table/summary.js";
import { percent, signedPoints } from "../../../table/wording.js";
import type { ContenderRow, SliceRow } from "./comparison.js";
import type { Contender } from "./contenders.js";
import { boundsOf, type Contest } from "./contest.js";
import { isOnProbes } from "./slices.js";

const MOST_NAMED = 3;

/** `figures` are the contenders' own, the leader's first. */
export function warningsOf(contest: Contest, slices: SliceRow[], figures: Figures[]): string[] {
  const { disputed } = contest;
  const leftOut = `Left out, being faulty to one contender and correct to another: ${count(disputed, "plan")}.`;
  return [...reversals(slices), ...failures(contest, figures), ...(disputed > 0 ? [leftOut] : []), ...misfits(contest)];
}

/** Of two useless judges, one can still surely beat the other. `rows` have the leader's first. */
export function nearChance({ winner, measure }: Contest, [leader]: ContenderRow[]): string[] {
  if (!winner || measure !== "balancedAccuracy" || !leader || leader.score.value === null) return [];
  if (leader.score.low > 0.5) return [];
  return [`${leader.name} wins, but is not shown to beat a constant answer, whose balanced accuracy is 50%.`];
}

/** The first few of some slices, each with its difference. */
export function sliceList(slices: SliceRow[]): string {
  const size = ({ difference }: SliceRow): number => Math.abs(difference.value ?? 0);
  const largest = slices.toSorted((a, b) => size(b) - size(a)).slice(0, MOST_NAMED);
  const named = largest.flatMap(({ by, slice, measure, difference }) => {
    const where = by === "plans" ? "overall" : `on ${slice}${by === "difficulty" ? " queries" : ""}`;
    return difference.value === null ? [] : [`${MEASURE_NAMES[measure]} ${where}, ${signedPoints(difference)}`];
  });
  return [...named, ...(slices.length > MOST_NAMED ? [`and ${slices.length - MOST_NAMED} more`] : [])].join("; ");
}

function reversals(slices: SliceRow[]): string[] {
  const byRival = groupBy(
    slices.filter(({ reverses }) => reverses),
    ({ b }) => b,
  );
  return [...byRival].map(([b, rows]) => `In part, ${rows[0]?.a} is surely worse than ${b}: ${sliceList(rows)}.`);
}

/** A paired test leaves out the plans on which either failed, which flatters one that fails on hard plans. */
function failures({ contenders, leader, measure }: Contest, figures: Figures[]): string[] {
  const [own, ...others] = figures.map((each) => boundsOf(each, measure));
  const threats = contenders.slice(1).filter((_, at) => {
    const other = others[at];
    const hasFailures = figures[0]?.failed || figures[at + 1]?.failed;
    return hasFailures && own && other && asGain(measure, own.worst - other.best) <= 0;
  });
  const failing = contenders.flatMap(({ name }, at) => {
    const { n, failed } = figures[at] as Figures;
    const matters = n === 0 || (threats.length > 0 && (at === 0 || threats.some((threat) => threat.name === name)));
    return matters && failed > 0 ? [`${percent(failed / (n + failed))} for ${name}`] : [];
  });
  if (failing.length === 0) return [];
  const names = list(threats.map(({ name }) => name));
  const risk = threats.length > 0 ? ` Had they been answers, ${leader.name} might not be ahead of ${names}.` : "";
  return [`Failed verdicts are left out: ${list(failing)}.${risk}`];
}

function misfits({ contenders, leader, measure }: Contest): string[] {
  if (measure !== "alignment" && measure !== "agreement") return [];
  const unlike = `The contenders differ in scale or metrics, which moves ${measure} by itself. Balanced accuracy is fairer.`;
  const onProbes = `On probes, ${measure} can favour a judge that passes everything, since a fault spoils few metrics.`;
  return [
    ...(new Set(contenders.map(formOf)).size > 1 ? [unlike] : []),
    ...(leader.table.metrics.length > 1 && isOnProbes(leader) ? [onProbes] : []),
  ];
}

function formOf({ table, verdicts }: Contender): string {
  const metrics = table.metrics.map(({ reference }) =>
    verdicts.some((verdict) => valueAt(reference, verdict) !== null),
  );
  return JSON.stringify([scaleOf(table, verdicts[0] as number).name, metrics]);
}
