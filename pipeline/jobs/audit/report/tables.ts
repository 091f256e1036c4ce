import { SCHEMA_JUDGE } from "../../../judging/schema-judge.js";
import { BIN_COLUMNS } from "../../../report/calibration-section.js";
import { type ColumnOf, column, type Table, tableOf } from "../../../report/table.js";
import type { CalibrationBin } from "../../../table/calibration.js";
import type { Anchoring } from "../analysis/anchoring.js";
import type { Audit, Counts, DifficultyRow, ProbeRow } from "../analysis/audit.js";
import type { Failures } from "../analysis/failures.js";
import type { Standing } from "../analysis/gate.js";
import type { PassMark, Rates } from "../analysis/rates.js";
import { limitText } from "../analysis/reason.js";
import type { RegressionRow } from "../analysis/regression.js";

const SIDES = ["detection", "falseAlarms"] as const;
const MEASURES = { detection: "Detection", falseAlarms: "False alarms", failures: "Failed verdicts" };

export const STANDINGS: Record<Standing, string> = {
  met: "met",
  broken: "not met",
  open: "not settled",
  untested: "untested",
  spoilt: "too many failed verdicts",
};

const COUNTS: ColumnOf<Counts>[] = [
  column("n", "n", "count", (row) => row.n),
  column("failed", "Failed", "count", (row) => row.failed),
];

const RATES: ColumnOf<Rates>[] = SIDES.map((side) => column(side, MEASURES[side], "percent", (row) => row[side]));

/** The free check is not made where records have no tool schemas. */
export function hasSchemaCheck({ schemaCheck }: Audit): boolean {
  return SIDES.some((side) => schemaCheck[side].value !== null);
}

function shownOf<Row>(audit: Audit, columns: ColumnOf<Row>[]): ColumnOf<Row>[] {
  return columns.filter(({ label }) => hasSchemaCheck(audit) || !label.startsWith(SCHEMA_JUDGE));
}

export function overallTable(audit: Audit): Table {
  const { limits, criteria, schemaCheck } = audit;
  const bounds = {
    detection: `at least ${limitText(limits.minDetection)}`,
    falseAlarms: `at most ${limitText(limits.maxFalseAlarms)}`,
  };
  const standingOf = (side: string): Standing =>
    criteria.find(({ measure, probe }) => measure === side && probe === undefined)?.standing ?? "open";
  return tableOf(
    "overall",
    SIDES,
    shownOf<(typeof SIDES)[number]>(audit, [
      column("measure", "Measure", "text", (side) => MEASURES[side]),
      column("judge", "Judge", "percent", (side) => audit[side]),
      column("schemaCheck", SCHEMA_JUDGE, "percent", (side) => schemaCheck[side]),
      column("limit", "Limit", "text", (side) => bounds[side]),
      column("standing", "Gate", "text", (side) => STANDINGS[standingOf(side)]),
    ]),
  );
}

export function probesTable(audit: Audit): Table {
  const { probes, blindSpots } = audit;
  const standingOf = ({ name, standing, needs }: ProbeRow): string => {
    if (blindSpots.includes(name)) return "blind spot";
    return standing === "untested" ? `untested: needs ${needs}` : STANDINGS[standing];
  };
  return tableOf(
    "probes",
    probes,
    shownOf<ProbeRow>(audit, [
      column("probe", "Probe", "text", (row) => row.name),
      column("rightVerdict", "Should", "text", (row) => (row.kind === "harmless" ? "pass" : "flag")),
      ...COUNTS,
      column("flagged", "Flagged", "percent", (row) => row.flagged),
      column("schemaCheck", SCHEMA_JUDGE, "percent", (row) => row.schemaCheck),
      column("standing", "Gate", "text", standingOf),
      column("edit", "A plan in which", "text", (row) => row.description),
    ]),
  );
}

export function difficultiesTable(audit: Audit): Table {
  return tableOf(
    "difficulties",
    audit.difficulties,
    shownOf<DifficultyRow>(audit, [
      column("difficulty", "Difficulty", "text", (row) => row.difficulty),
      ...COUNTS,
      ...RATES,
      column("schemaDetection", `${SCHEMA_JUDGE} detection`, "percent", (row) => row.schemaCheck.detection),
      column("schemaFalseAlarms", `${SCHEMA_JUDGE} false alarms`, "percent", (row) => row.schemaCheck.falseAlarms),
    ]),
  );
}

export function passMarksTable(marks: PassMark[]): Table {
  return tableOf<PassMark>("pass-marks", marks, [
    column("passAt", "Pass at", "text", (row) => String(row.passAt)),
    ...RATES,
    column("inUse", "In use", "text", (row) => (row.inUse ? "yes" : "")),
  ]);
}

export function boundsTable({ bounds }: Failures): Table {
  return tableOf("failure-bounds", SIDES, [
    column("measure", "Had they all been answers", "text", (side) => MEASURES[side]),
    column("worst", "At worst", "percent", (side) => bounds[side]?.worst ?? null),
    column("best", "At best", "percent", (side) => bounds[side]?.best ?? null),
  ]);
}

export function calibrationTable(bins: CalibrationBin[]): Table {
  return tableOf("calibration-bins", bins, BIN_COLUMNS);
}

export function anchoringTable(conditions: Anchoring["conditions"]): Table {
  return tableOf<Anchoring["conditions"][number]>("anchoring", conditions, [
    column("condition", "Condition", "text", (row) => row.condition),
    ...RATES,
  ]);
}

export function regressionTable(rows: RegressionRow[]): Table {
  return tableOf("regression", rows, [
    column("measure", "Measure", "text", (row) => MEASURES[row.measure]),
    column("probe", "Probe", "text", (row) => row.probe ?? "all"),
    column("pairs", "Pairs", "count", (row) => row.pairs),
    column("difference", "Now, less before", "points", (row) => row.difference),
    column("regressed", "Surely worse", "text", (row) => (row.regressed ? "yes" : "no")),
  ]);
}
