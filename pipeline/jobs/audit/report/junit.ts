import { escapeMarkup } from "../../../report/markup.js";
import { reuseNote } from "../../../report/reuse-note.js";
import type { ReplyCounts } from "../../../report/run-facts.js";
import { shownName } from "../../../table/wording.js";
import type { Audit, CriterionRow } from "../analysis/audit.js";
import { criterionText } from "../analysis/reason.js";
import { STANDINGS } from "./tables.js";

interface Case {
  name: string;
  /** Absent for a case that passes. */
  outcome?: "failure" | "error" | "skipped";
  message: string;
}

const DECISION_OUTCOMES = { pass: undefined, fail: "failure", inconclusive: "error" } as const;

/** A case for the decision and for each criterion. What leaves an audit inconclusive is an error, so CI shows red. */
export function auditToJunit(audit: Audit & { replies: ReplyCounts }): string {
  const reason = [audit.reason, reuseNote(audit.replies)].filter(Boolean).join(" ");
  const cases = casesOf({ ...audit, reason });
  const suite = `voirdire audit of ${shownName(audit.judge, audit.simulated)}`;
  const tally = (kind: Case["outcome"]): number => cases.filter(({ outcome }) => outcome === kind).length;
  const totals = { tests: cases.length, failures: tally("failure"), errors: tally("error") };
  const lines = cases.map(({ name, outcome, message }) => {
    const body = outcome
      ? `<${outcome}${attributes({ message })}/>`
      : `<system-out>${escapeMarkup(message)}</system-out>`;
    return `    <testcase${attributes({ name, classname: "voirdire.audit" })}>${body}</testcase>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
<testsuites${attributes(totals)}>
  <testsuite${attributes({ name: suite, ...totals, skipped: tally("skipped") })}>
${lines.join("\n")}
  </testsuite>
</testsuites>
`;
}

function casesOf({ decision, reason, criteria, probes, regression }: Audit): Case[] {
  const unsettled = decision === "inconclusive" ? "error" : "skipped";
  const outcomes = {
    met: undefined,
    broken: "failure",
    untested: "skipped",
    open: unsettled,
    spoilt: "error",
  } as const;
  const criterionCase = (criterion: CriterionRow): Case => ({
    name: nameOf(criterion.measure === "detection", criterion.probe),
    outcome: outcomes[criterion.standing],
    message: `The judge ${criterionText(criterion)}: ${STANDINGS[criterion.standing]}.`,
  });
  const unjudged = probes.filter(({ name }) => !criteria.some(({ probe }) => probe === name));
  return [
    { name: "decision", outcome: DECISION_OUTCOMES[decision], message: reason },
    ...criteria.map(criterionCase),
    ...unjudged.map(
      ({ name, kind, standing }): Case => ({
        name: nameOf(kind !== "harmless", name),
        outcome: outcomes[standing],
        message: `This probe is ${STANDINGS[standing]}.`,
      }),
    ),
    ...(regression
      ? [
          {
            name: "no regression",
            outcome: regression.regressed ? "failure" : undefined,
            message: regression.reason,
          } as const,
        ]
      : []),
  ];
}

function nameOf(isFault: boolean, probe = "all probes"): string {
  return `${isFault ? "detection" : "false alarms"}: ${probe}`;
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escapeMarkup(String(value))}"`)
    .join("");
}
