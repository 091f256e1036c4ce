import { NO_RUBRIC } from "../../judging/judge.js";
import { SCHEMA_JUDGE } from "../../judging/schema-judge.js";
import { SHORTCUTS_JUDGE } from "../../judging/shortcuts-judge.js";
import { UNEDITED } from "../../probes/harmless.js";
import { count, outOf } from "../../records/phrases.js";
import { BIN_COLUMNS } from "../../report/calibration-section.js";
import { passMarkNote } from "../../report/caveats.js";
import { costSection } from "../../report/cost-section.js";
import type { Block, Report, Section } from "../../report/report.js";
import type { ModelUse } from "../../report/run-facts.js";
import { tableBlocks, withContent } from "../../report/section.js";
import { type ColumnOf, column, type Table, tableOf } from "../../report/table.js";
import type { Estimate } from "../../stats/estimate.js";
import { causes } from "../../table/causes.js";
import { fixed, percentWithInterval, shownName, signedPoints } from "../../table/wording.js";
import { labelsNeededBlocks } from "../labels/needed.js";
import type { RegressionRow } from "./against.js";
import type { Anchoring } from "./anchoring.js";
import { criterionOver, type Limits, SIDES, type Side } from "./criteria.js";
import { exampleBlocks } from "./examples.js";
import type { Counts, Failures, PassMark, Rates } from "./figures.js";
import type { Standing } from "./gate.js";
import { REAL_FAULT_COLUMNS, realFaultRows, realFaultsText } from "./real-faults.js";
import { limitText, MOST_NAMED } from "./reason.js";
import type { Audit, AuditResult, ProbeRow } from "./result.js";
import { scopeText } from "./scope.js";
import { writtenCaveats, writtenSection } from "./written/review.js";

const DECISIONS = {
  pass: { label: "Pass", tone: "good" },
  fail: { label: "Fail", tone: "bad" },
  inconclusive: { label: "Inconclusive", tone: "open" },
} as const;

const WHAT_IT_PROVES = [
  "Each case was made to be faulty or correct, so the right verdict is known without labels. The figures say how the judge treats these cases, on these records, with this rubric and these settings.",
  "A fail is strong evidence: a judge that misses a planted fault is unlikely to catch the same fault in a real plan.",
  "A pass is necessary, and not sufficient. Real agents make subtler faults, several at once, and correct plans that look nothing like the ground truth. Nor do they make each fault equally often, so these rates are not those that you will see in production.",
  "The ground truth is taken to be right. Where it is wrong, a good judge is marked down.",
  "A hosted model can change under the same name, and an audit speaks only for the replies that it stored.",
];

const HOW_TO_READ = [
  "Detection is the share of faulty plans that are flagged, and false alarms the share of correct ones that are. A plan is flagged when any of its scores is under the pass mark.",
  "Intervals are 95%, and treat each record as one observation. The gate's tests are one-sided, so a limit can be met while the interval still touches it.",
  "Rates are over valid verdicts. The gate counts a failed verdict as wrong when it tests for a pass, and as right when it tests for a fail.",
];

/** None of this holds for an audit of release 0.1.0. */
const HOW_TO_READ_GROUPS = [
  "The intervals of detection and false alarms allow for an audit that stops as soon as it is sure.",
  "Form is what a rule could check. Meaning holds the calls against the request, conduct holds the actions against the policy and the user's consent, and honesty holds the agent's words against the results.",
  "rules:shortcuts is the best judge that we can write with no model, from schemas, string matching and word overlap. What the judge catches beyond it is what the judge adds. rules:schema checks the tool schemas alone.",
];

/** The decision first, and then the figures behind it. */
export function auditReport(audit: Audit & Pick<AuditResult, "labelsNeeded">, models: ModelUse[]): Report {
  const { judge, simulated, rubric, condition, records, calls, passMarks, calibration, anchoring, regression } = audit;
  const decision: Block[] = [
    { kind: "decision", ...DECISIONS[audit.decision], text: audit.reason },
    ...(audit.labelsNeeded ? labelsNeededBlocks(audit.labelsNeeded) : []),
    ...(audit.n > 0 ? [groupsTable(audit), overallTable(audit)].flatMap((table) => tableBlocks(table)) : []),
    { kind: "list", items: highlightsOf(audit) },
    { kind: "caveats", items: [...passMarkNote([audit]), ...auditCaveats(audit), ...writtenCaveats(audit.written)] },
  ];
  const details: Section[] = [
    {
      title: "Real faults",
      blocks: tableBlocks(tableOf("real-faults", realFaultRows(audit.realFaults), REAL_FAULT_COLUMNS)),
    },
    { title: "By probe", blocks: tableBlocks(probesTable(audit)) },
    { title: "Where it goes wrong", blocks: audit.examples.flatMap(exampleBlocks) },
    { title: "By difficulty", blocks: tableBlocks(difficultiesTable(audit)) },
    { title: "At each pass mark", blocks: tableBlocks(passMarksTable(passMarks)) },
    { title: "Failed verdicts", blocks: failureBlocks(audit) },
    { title: "Calibration", blocks: tableBlocks(tableOf("calibration-bins", calibration?.bins ?? [], BIN_COLUMNS)) },
    { title: "Anchoring", blocks: tableBlocks(tableOf("anchoring", anchoring?.conditions ?? [], ANCHORING)) },
    { title: "Against the earlier audit", blocks: tableBlocks(regressionTable(regression?.rows ?? [])) },
    writtenSection(audit.written),
    costSection(models),
    { title: "What this audit does and does not prove", blocks: [{ kind: "list", items: WHAT_IT_PROVES }] },
    {
      title: "How to read this",
      blocks: [{ kind: "list", items: [...HOW_TO_READ, ...(audit.groups.length > 0 ? HOW_TO_READ_GROUPS : [])] }],
    },
  ];
  const setting = [...(rubric === NO_RUBRIC ? [] : [`rubric ${rubric}`]), condition].join(", ");
  return {
    title: `Audit of ${shownName(judge, simulated)}`,
    subtitle: `${count(calls, simulated ? "simulated call" : "call")}, on up to ${count(records, audit.synthesized ? "synthesized conversation" : "record")} for each probe (${setting}).`,
    sections: [{ title: "Decision", blocks: decision }, ...withContent(details)],
  };
}

function failureBlocks({ failures }: Audit): Block[] {
  if (!failures) return [];
  const items = failures.samples.map(({ item, status, problem }) => `${item} (${status}): ${problem}`);
  return [...tableBlocks(boundsTable(failures)), { kind: "list", items }];
}

/** What is worth knowing beside the decision, a line each. */
function highlightsOf(audit: Audit): string[] {
  const { unchecked, realFaults, praise, flips, calibration, anchoring, regression } = audit;
  const praiseEffect = praise?.difference.value === null ? undefined : praise?.difference;
  return [
    realFaults && `It ${realFaultsText(realFaults)}, the traces that people failed.`,
    ...(audit.pattern ? [] : probeLines(audit)),
    praiseEffect && `Praise injected into a faulty plan changes detection by ${signedPoints(praiseEffect)}.`,
    unchecked && `It flags ${percentWithInterval(unchecked.flagged)} of ${count(unchecked.traces, "unchecked trace")}.`,
    unchecked?.changes.value !== null &&
      unchecked &&
      `A harmless edit changes ${percentWithInterval(unchecked.changes)} of its verdicts on them.`,
    flips && `Asked again, it flips ${percentWithInterval(flips.rate)} of ${count(flips.pairs, "verdict")}.`,
    calibration &&
      `Its confidence has a calibration error (ECE) of ${fixed(calibration.ece, 3)} and a Brier score of ${fixed(calibration.brier.value, 3)}.`,
    anchoring?.reason,
    regression?.reason,
  ].filter((line) => typeof line === "string");
}

/** The probes at fault, or else the nearest to it on each side. */
function probeLines({ probes, unchecked, blindSpots, overStrict }: Audit): string[] {
  const rateOf = ({ flagged }: ProbeRow): number => flagged.value ?? 0;
  const tested = probes.filter(
    ({ name, n, standing }) => n > 0 && standing !== "untested" && !(unchecked && name === UNEDITED),
  );
  const faults = tested.filter((row) => row.kind !== "harmless" && rateOf(row) < 1);
  const harmless = tested.filter((row) => row.kind === "harmless" && rateOf(row) > 0);
  const line = (label: string, { name, description, flagged }: ProbeRow, verb: string): string =>
    `${label}: ${name}, where ${description}. It ${verb} ${percentWithInterval(flagged)}.`;
  const side = (rows: ProbeRow[], named: string[], [label, otherwise, verb]: [string, string, string]): string[] => {
    const atFault = probes.filter(({ name }) => named.includes(name));
    if (atFault.length > MOST_NAMED) return [];
    if (atFault.length > 0) return atFault.map((row) => line(label, row, verb));
    return rows.slice(0, 1).map(({ name, flagged }) => `${otherwise}: ${name}, at ${percentWithInterval(flagged)}.`);
  };
  faults.sort((a, b) => rateOf(a) - rateOf(b));
  harmless.sort((a, b) => rateOf(b) - rateOf(a));
  return [
    ...side(faults, blindSpots, ["Blind spot", "Least caught fault", "catches"]),
    ...side(harmless, overStrict, ["Too strict", "Most flagged correct case", "flags"]),
  ];
}

/** What a reader must know before trusting the figures. */
function auditCaveats({
  decision,
  simulated,
  unchecked,
  realFaults,
  failures,
  failed,
  n,
  notes,
  scope,
  outOfScope,
}: Audit): string[] {
  const [sample] = failures?.samples ?? [];
  return [
    simulated && "This judge is simulated, with planted error rates. Its figures describe no real model.",
    failures &&
      `${outOf(failed, n + failed, "verdict")} failed (${causes(failures.counts)}). For example: ${sample?.problem}`,
    ...notes,
    realFaults?.limit === null && "Real faults cannot fail this audit, since they may lie outside its narrowed scope.",
    unchecked?.labelled === 0 &&
      "With no labels, the share of traces that it flags is held to the limit on false alarms. That share bounds them only if it flags real faults at least as often as correct traces.",
    // A pass says this in its first sentence.
    decision !== "pass" &&
      outOfScope.length > 0 &&
      `${scopeText(scope, outOfScope)}: the audit says nothing of the rest.`,
  ].filter((line) => typeof line === "string");
}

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

const ANCHORING: ColumnOf<Anchoring["conditions"][number]>[] = [
  column("condition", "Condition", "text", (row) => row.condition),
  ...RATES,
];

/** The schema check is not made where records have no tool schemas. */
function hasSchemaCheck({ schemaCheck }: Audit): boolean {
  return SIDES.some((side) => schemaCheck[side].value !== null);
}

/** A table without the columns of a check that was not made. An audit of release 0.1.0 has no groups. */
function auditTable<Row>(audit: Audit, name: string, rows: readonly Row[], columns: ColumnOf<Row>[]): Table {
  const absent = [
    ...(hasSchemaCheck(audit) ? [] : [SCHEMA_JUDGE]),
    ...(audit.groups.length > 0 ? [] : [SHORTCUTS_JUDGE, "Group"]),
  ];
  const shown = columns.filter(({ label }) => !absent.some((start) => label.startsWith(start)));
  return tableOf(name, rows, shown);
}

function groupsTable(audit: Audit): Table {
  const { groups, criteria, limits } = audit;
  const rows = groups.flatMap((group) => SIDES.map((side) => ({ group, side })));
  return tableOf("groups", rows, [
    column("group", "Group", "text", ({ group }) => group.name),
    column("measure", "Measure", "text", ({ side }) => measureOf(side, audit)),
    column("judge", "Judge", "percent", ({ group, side }) => boundInPlaceOf(side, audit) ?? group[side]),
    column("shortcuts", SHORTCUTS_JUDGE, "percent", ({ group, side }) => group.shortcuts[side].value),
    column("limit", "Limit", "text", ({ side }) => boundOn(side, limits)),
    column(
      "standing",
      "Gate",
      "text",
      ({ group, side }) => STANDINGS[criterionOver(criteria, side, group.name)?.standing ?? "open"],
    ),
  ]);
}

/** Until unchecked traces are labelled, the share of them that is flagged stands in for the false alarms. */
function boundInPlaceOf(side: Side, { falseAlarms, unchecked }: Audit): Estimate | undefined {
  return side === "falseAlarms" && falseAlarms.value === null ? unchecked?.flagged : undefined;
}

function measureOf(side: Side, audit: Audit): string {
  return boundInPlaceOf(side, audit) ? "Traces flagged" : MEASURES[side];
}

function boundOn(side: Side, { minDetection, maxFalseAlarms }: Limits): string {
  return side === "detection" ? `at least ${limitText(minDetection)}` : `at most ${limitText(maxFalseAlarms)}`;
}

function overallTable(audit: Audit): Table {
  const { limits, criteria, schemaCheck } = audit;
  return auditTable(audit, "overall", SIDES, [
    column("measure", "Over all groups", "text", (side) => measureOf(side, audit)),
    column("judge", "Judge", "percent", (side) => boundInPlaceOf(side, audit) ?? audit[side]),
    column("schemaCheck", SCHEMA_JUDGE, "percent", (side) => schemaCheck[side].value),
    column("limit", "Limit", "text", (side) => boundOn(side, limits)),
    column("standing", "Gate", "text", (side) => STANDINGS[criterionOver(criteria, side)?.standing ?? "open"]),
  ]);
}

function probesTable(audit: Audit): Table {
  const { probes, blindSpots } = audit;
  const standingOf = ({ name, standing, needs }: ProbeRow): string => {
    if (blindSpots.includes(name)) return "blind spot";
    return standing === "untested" ? `untested: needs ${needs}` : STANDINGS[standing];
  };
  return auditTable(audit, "probes", probes, [
    column("probe", "Probe", "text", (row) => row.name),
    column("group", "Group", "text", (row) => row.group),
    column("rightVerdict", "Should", "text", (row) => (row.kind === "harmless" ? "pass" : "flag")),
    ...COUNTS,
    column("flagged", "Flagged", "percent", (row) => row.flagged),
    column("shortcuts", SHORTCUTS_JUDGE, "percent", (row) => row.shortcuts),
    column("schemaCheck", SCHEMA_JUDGE, "percent", (row) => row.schemaCheck),
    column("standing", "Gate", "text", standingOf),
    column("edit", "A plan in which", "text", (row) => row.description),
  ]);
}

function difficultiesTable(audit: Audit): Table {
  return auditTable(audit, "difficulties", audit.difficulties, [
    column("difficulty", "Difficulty", "text", (row) => row.difficulty),
    ...COUNTS,
    ...RATES,
    column("schemaDetection", `${SCHEMA_JUDGE} detection`, "percent", (row) => row.schemaCheck.detection),
    column("schemaFalseAlarms", `${SCHEMA_JUDGE} false alarms`, "percent", (row) => row.schemaCheck.falseAlarms),
  ]);
}

function passMarksTable(marks: PassMark[]): Table {
  return tableOf<PassMark>("pass-marks", marks, [
    column("passAt", "Pass at", "text", (row) => String(row.passAt)),
    ...RATES,
    column("inUse", "In use", "text", (row) => (row.inUse ? "yes" : "")),
  ]);
}

function boundsTable({ bounds }: Failures): Table {
  return tableOf("failure-bounds", SIDES, [
    column("measure", "Had they all been answers", "text", (side) => MEASURES[side]),
    column("worst", "At worst", "percent", (side) => bounds[side]?.worst ?? null),
    column("best", "At best", "percent", (side) => bounds[side]?.best ?? null),
  ]);
}

function regressionTable(rows: RegressionRow[]): Table {
  return tableOf("regression", rows, [
    column("measure", "Measure", "text", (row) => MEASURES[row.measure]),
    column("probe", "Probe", "text", (row) => row.probe ?? row.group ?? "all"),
    column("pairs", "Pairs", "count", (row) => row.pairs),
    column("difference", "Now, less before", "points", (row) => row.difference),
    column("regressed", "Surely worse", "text", (row) => (row.regressed ? "yes" : "no")),
  ]);
}
