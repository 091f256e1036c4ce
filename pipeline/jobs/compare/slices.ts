import { probeNamed } from "../../probes/all-probes.js";
import { isSure, withHolm } from "../../stats/holm.js";
import { asGain, MEASURE_NAMES, type Measure } from "../../table/measures.js";
import { pairedDifference } from "../../table/paired-difference.js";
import { groupBy, isFaulty, type Selection } from "../../table/select.js";
import { signedPoints } from "../../table/wording.js";
import type { Contender } from "./contenders.js";
import { type Contest, isUnordered } from "./contest.js";
import type { DecidingMeasure, SliceRow } from "./result.js";

type Slice = Pick<SliceRow, "by" | "slice" | "measure"> & { part: Selection };

/** The leader against each rival on each part of the plans, as one family of tests. */
export function slicesOf({ leader, rivals, measure: deciding, differences, resamples }: Contest): SliceRow[] {
  const slices = partsOf(leader, deciding);
  const rows = rivals.flatMap((rival) =>
    slices.map(({ part, ...slice }) => ({
      ...slice,
      a: leader.name,
      b: rival.name,
      ...pairedDifference(part, rival, { measure: slice.measure, resamples }),
    })),
  );
  return withHolm(rows).map((row) => {
    const overall = differences.find(({ a, b }) => a === row.a && b === row.b)?.difference.value ?? 0;
    const isBehind = asGain(row.measure, row.difference.value ?? 0) < 0;
    return { ...row, reverses: asGain(deciding, overall) > 0 && isBehind && isSure(row.holmP) };
  });
}

/** Whether every plan was made by a probe. */
export function isOnProbes(selection: Selection): boolean {
  return groupBy(selection, ["generator"]).every(({ key }) => probeNamed(key.generator));
}

function partsOf(all: Contender, deciding: DecidingMeasure): Slice[] {
  const kinds: Slice[] = [
    { by: "plans", slice: "faulty", measure: "detection", part: all },
    { by: "plans", slice: "correct", measure: "falseAlarms", part: all },
  ];
  const splitBy = (field: "generator" | "difficulty", by: Slice["by"]): Slice[] => {
    const groups = groupBy(all, [field]);
    if (groups.length < 2) return [];
    return groups.map((part) => ({ by, slice: part.key[field], measure: measureOn(part, deciding), part }));
  };
  return [
    ...kinds.filter(({ measure }) => measure !== deciding && !isUnordered(all)),
    ...splitBy("generator", isOnProbes(all) ? "probe" : "generator"),
    ...splitBy("difficulty", "difficulty"),
  ];
}

/** A probe's plans are all faulty or all correct, so only one of the rates speaks to them. */
function measureOn({ table, verdicts }: Selection, deciding: DecidingMeasure): Measure {
  if (deciding === "alignment" || deciding === "agreement") return deciding;
  if (verdicts.every((verdict) => isFaulty(table, verdict))) return "detection";
  return verdicts.some((verdict) => isFaulty(table, verdict)) ? deciding : "falseAlarms";
}

const MOST_NAMED = 3;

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
