import { SIDES } from "./figures.js";
import { type GateResult, isSurelyUnder, type JudgedCriterion, overallOf } from "./gate.js";

/** `inverted` flags harmless edits surely more often than faults, as a judge does whose scale runs the other way. */
export type Pattern = "passes-everything" | "fails-everything" | "chance" | "inverted";

/** What the gate's criteria show of a judge's habits. */
export interface Diagnosis {
  /** Faults that are surely missed more than half the time, whatever the limits. */
  blindSpots: string[];
  /** Harmless probes that are surely flagged more often than their limit allows, or that stand out in a broken total. */
  overStrict: string[];
  /** Only on a fail. */
  pattern?: Pattern;
}

const BLIND_UNDER = 0.5;
/** "Everything" forgives this share of each side. */
const STRAY_SHARE = 0.05;

export function diagnosisOf({ decision, criteria, failError }: GateResult): Diagnosis {
  const probesWhere = (measure: string, holds: (criterion: JudgedCriterion) => boolean): string[] =>
    criteria.flatMap((criterion) => (criterion.measure === measure && holds(criterion) ? (criterion.probe ?? []) : []));
  const pattern = decision === "fail" ? patternOf(criteria) : undefined;
  // One harmless edit can break the overall limit, and so end the audit, before its own looser limit is settled.
  const total = overallOf(criteria, "falseAlarms");
  const standsOut = (edit: JudgedCriterion): boolean =>
    total?.standing === "broken" && isSurelyUnder({ ...edit, needed: total.best.mean }, failError);
  return {
    blindSpots: probesWhere("detection", (fault) => isSurelyUnder({ ...fault, needed: BLIND_UNDER }, failError)),
    overStrict: probesWhere("falseAlarms", (edit) => edit.standing === "broken" || standsOut(edit)),
    ...(pattern && { pattern }),
  };
}

function patternOf(criteria: JudgedCriterion[]): Pattern | undefined {
  const [detection, falseAlarms] = SIDES.map((side) => overallOf(criteria, side)?.flagged);
  if (!detection || !falseAlarms || detection.value === null || falseAlarms.value === null) return undefined;
  if (Math.max(detection.value, falseAlarms.value) <= STRAY_SHARE) return "passes-everything";
  if (Math.min(detection.value, falseAlarms.value) >= 1 - STRAY_SHARE) return "fails-everything";
  if (detection.high < falseAlarms.low) return "inverted";
  return detection.low <= falseAlarms.high ? "chance" : undefined;
}
