import { UNEDITED } from "../../probes/harmless.js";
import { capitalized } from "../../records/phrases.js";
import type { LimitChart, LimitRow } from "../../report/chart.js";
import { criterionOver, SIDES, type Side } from "./criteria.js";
import type { Audit, GroupRow } from "./result.js";

const WORDS = {
  detection: { title: "faults caught", total: "All faults", limitIs: "least" },
  falseAlarms: { title: "correct cases flagged", total: "All correct cases", limitIs: "most" },
} as const;

/** Every probe by group, with its interval, its limit and what rules alone make of it. */
export function probesChart(audit: Audit): LimitChart {
  // An audit of release 0.1.0 has no groups.
  const groups = audit.groups.length > 0 ? audit.groups : [undefined];
  return {
    kind: "limits",
    name: "probes",
    title: "What the judge flags, by kind of case",
    caption:
      "Faults should lie far to the right, and correct cases far to the left. A line is a 95% interval, which is long where few cases were drawn. The diamond shows what rules alone achieve.",
    subject: "The judge",
    baseline: "With no model",
    panels: groups.flatMap((group) =>
      SIDES.map((side) => ({
        title: capitalized(`${group ? `${group.name}: ` : ""}${WORDS[side].title}`),
        rows: rowsOf(audit, side, group),
      })),
    ),
  };
}

function rowsOf(audit: Audit, side: Side, group: GroupRow | undefined): LimitRow[] {
  const { criteria, probes, limits, unchecked, falseAlarms } = audit;
  const { limitIs } = WORDS[side];
  const total = criterionOver(criteria, side, group?.name);
  const isUnlabelled = side === "falseAlarms" && unchecked && falseAlarms.value === null;
  const totals: LimitRow[] = total
    ? [
        {
          label: isUnlabelled ? "Your unchecked traces" : WORDS[side].total,
          estimate: isUnlabelled ? unchecked.flagged : total.flagged,
          baseline: (group?.shortcuts ?? audit.schemaCheck)[side].value,
          limit: total.limit,
          limitIs,
          isOutside: total.standing === "broken",
          isTotal: true,
        },
      ]
    : [];
  const own = probes
    .filter((row) => (row.kind === "harmless") === (side === "falseAlarms") && (!group || row.group === group.name))
    .filter(({ name }) => !(isUnlabelled && name === UNEDITED))
    .map((row) => ({
      label: row.name,
      estimate: row.flagged,
      baseline: (group ? row.shortcuts : row.schemaCheck).value,
      limit: side === "detection" ? limits.minProbeDetection : limits.maxProbeFalseAlarms,
      limitIs,
      isOutside: row.standing === "broken",
      isTotal: false,
    }));
  return [...totals, ...own];
}
