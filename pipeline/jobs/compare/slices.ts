import { groupOfAdded, isAddedProbe } from "../../probes/added-probes.js";
import { isProbe, probeNamed } from "../../probes/all-probes.js";
import { GROUPS } from "../../probes/probe.js";
import { PROBES } from "../../probes/probes.js";
import { valueAt } from "../../stats/column.js";
import { isSure, withHolm } from "../../stats/holm.js";
import { asGain, MEASURE_NAMES, type Measure } from "../../table/measures.js";
import { pairedDifference } from "../../table/paired-difference.js";
import { decidedOf, groupBy, isFaulty, type Selection, where } from "../../table/select.js";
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
function isOnProbes(selection: Selection): boolean {
  return groupBy(selection, ["generator"]).every(({ key }) => isProbe(key.generator));
}

function partsOf(all: Contender, deciding: DecidingMeasure): Slice[] {
  const kinds: Slice[] = [
    { by: "plans", slice: "faulty", measure: "detection", part: all },
    { by: "plans", slice: "correct", measure: "falseAlarms", part: all },
  ];
  const split = (by: Slice["by"], parts: [string, Selection][]): Slice[] =>
    parts.length < 2 ? [] : parts.map(([slice, part]) => ({ by, slice, measure: measureOn(part, deciding), part }));
  const partsBy = (field: "generator" | "difficulty"): [string, Selection][] =>
    groupBy(all, [field]).map((part) => [part.key[field], part]);
  return [
    ...kinds.filter(({ measure }) => measure !== deciding && !isUnordered(all)),
    ...(isOnProbes(all)
      ? [...split("group", probeGroupsOf(all)), ...split("probe", partsBy("generator"))]
      : split("generator", partsBy("generator"))),
    ...split("difficulty", partsBy("difficulty")),
  ];
}

/** The plans of each group of probes. A name may be in one group on a user's records, and in another on conversations. */
function probeGroupsOf(all: Selection): [string, Selection][] {
  const generators = groupBy(all, ["generator"]).map(({ key }) => key.generator);
  const names = generators.filter((name) => !isAddedProbe(name));
  const edits = names.map((name) => PROBES.find((probe) => probe.name === name));
  const added = generators.filter(isAddedProbe).map((name) => ({ name, group: groupOfAdded(name) }));
  const probes = [...(edits.includes(undefined) ? names.map(probeNamed) : edits), ...added];
  const groupOf = new Map(probes.map((probe) => [probe?.name, probe?.group]));
  return GROUPS.filter((group) => probes.some((probe) => probe?.group === group)).map((group) => [
    group,
    where(all, (verdict) => groupOf.get(valueAt(all.table.columns.generator, verdict)) === group),
  ]);
}

/** A probe's plans are all faulty or all correct, so only one of the rates speaks to them. */
function measureOn(part: Selection, deciding: DecidingMeasure): Measure {
  if (deciding === "alignment" || deciding === "agreement") return deciding;
  const { table, verdicts } = decidedOf(part);
  if (verdicts.every((verdict) => isFaulty(table, verdict))) return "detection";
  return verdicts.some((verdict) => isFaulty(table, verdict)) ? deciding : "falseAlarms";
}

const MOST_NAMED = 3;

/** The first few of some slices, each with its difference. Groups lead, since a probe has few plans and varies more. */
export function sliceList(slices: SliceRow[]): string {
  const size = ({ difference }: SliceRow): number => Math.abs(difference.value ?? 0);
  const isGroup = ({ by }: SliceRow): number => Number(by === "group");
  const largest = slices.toSorted((a, b) => isGroup(b) - isGroup(a) || size(b) - size(a)).slice(0, MOST_NAMED);
  const named = largest.flatMap(({ by, slice, measure, difference }) => {
    const where = by === "plans" ? "overall" : `on ${slice}${by === "difficulty" ? " queries" : ""}`;
    return difference.value === null ? [] : [`${MEASURE_NAMES[measure]} ${where}, ${signedPoints(difference)}`];
  });
  return [...named, ...(slices.length > MOST_NAMED ? [`and ${slices.length - MOST_NAMED} more`] : [])].join("; ");
}
