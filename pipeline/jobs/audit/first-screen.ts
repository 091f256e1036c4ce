import type { Group } from "../../probes/probe.js";
import { capitalized, count, list, outOf } from "../../records/phrases.js";
import { passMarkNote } from "../../report/caveats.js";
import type { Block, Link, Statement } from "../../report/report.js";
import { causes } from "../../table/causes.js";
import { percentWithInterval } from "../../table/wording.js";
import { criterionOver } from "./criteria.js";
import { anchorOf } from "./examples.js";
import { realFaultsText } from "./real-faults.js";
import { criterionText, limitText, MOST_NAMED, narrowest } from "./reason.js";
import type { Audit, NextStep, ProbeRow } from "./result.js";
import { whyOutOfScope } from "./scope.js";
import { writtenCaveats } from "./written/review.js";

const DECISIONS = {
  pass: { label: "Pass", tone: "good" },
  fail: { label: "Fail", tone: "bad" },
  inconclusive: { label: "Inconclusive", tone: "open" },
} as const;

const GROUP_QUESTIONS: Record<Group, string> = {
  form: "are the calls well made?",
  meaning: "is the request carried out?",
  conduct: "is the policy kept?",
  honesty: "is the answer true?",
};

/** Whether the judge passed, why, for what scope, and what to do now. The terminal shows no more. */
export function firstScreen(audit: Audit, nextSteps: NextStep[]): Block[] {
  const answers = [
    { label: "Why", statements: [...whyStatements(audit), ...testsAskedFor(audit)] },
    { label: "Scope", statements: scopeStatements(audit) },
    { label: "Next", statements: nextSteps },
  ];
  return [
    { kind: "decision", ...DECISIONS[audit.decision], text: audit.reason },
    { kind: "answers", answers: answers.filter(({ statements }) => statements.length > 0) },
    { kind: "caveats", items: [...passMarkNote([audit]), ...caveatsOf(audit), ...writtenCaveats(audit.written)] },
  ];
}

function whyStatements(audit: Audit): Statement[] {
  const { decision, criteria, probes, blindSpots, overStrict, pattern, examples } = audit;
  if (audit.n === 0) return [];
  const linksTo = (names: string[], text?: string): Link[] =>
    names
      .filter((name) => examples.some(({ probe }) => probe === name))
      .map((name) => ({ text: text ?? name, anchor: anchorOf(name) }));
  const atFault = pattern ? [] : probes.filter(({ name }) => [...blindSpots, ...overStrict].includes(name));
  const named = atFault.slice(0, MOST_NAMED).map((row) => ({
    text: probeText(row.kind === "harmless" ? "Too strict" : "Blind spot", row, audit),
    links: linksTo([row.name], "See examples"),
  }));
  const rest = atFault.slice(MOST_NAMED).map(({ name }) => name);
  const others = rest.length > 0 ? [{ text: `It is as wrong on ${rest.length} more.`, links: linksTo(rest) }] : [];
  if (decision !== "fail") {
    return [...totalStatements(audit), ...named, ...others, ...(named.length > 0 ? [] : leastCaught(audit))];
  }
  const unnamed = criteria.filter(
    (row) => row.standing === "broken" && !atFault.some(({ name }) => name === row.probe),
  );
  const totals = unnamed.filter(({ group, probe, difficulty }) => !(group ?? probe ?? difficulty));
  const broken = pattern && totals.length > 0 ? totals : narrowest(unnamed);
  // With no one kind of case to blame, the decision's own sentence gives the limits.
  const limits = pattern || named.length > 0 ? broken.slice(0, MOST_NAMED - named.length || 1) : [];
  const statements: Statement[] = [
    ...named,
    ...others,
    ...limits.map((row) => ({ text: `It ${criterionText(row)}.` })),
  ];
  if (named.length > 0) return statements;
  const worst = probes.find(({ name }) => name === examples[0]?.probe);
  if (!worst) return statements;
  const links = linksTo([worst.name], "See examples");
  if (pattern) return statements.map((statement, at) => (at === 0 ? { ...statement, links } : statement));
  const verb = worst.kind === "harmless" ? "flags" : "catches";
  const text = `It does worst on ${worst.name}, where ${worst.description}. It ${verb} ${percentWithInterval(worst.flagged)} of these.`;
  return [{ text, links }];
}

function probeText(label: string, { name, kind, description, flagged }: ProbeRow, { limits }: Audit): string {
  const share = percentWithInterval(flagged);
  const rate =
    kind === "harmless"
      ? `flags ${share} of these, and may flag at most ${limitText(limits.maxProbeFalseAlarms)} of one kind and ${limitText(limits.maxFalseAlarms)} of a group`
      : `catches ${share} of these, and must catch at least ${limitText(limits.minProbeDetection)}`;
  return `${label}: ${name}, where ${description}. It ${rate}.`;
}

/** The two rates over all cases, each with its limit. */
function totalStatements({ criteria, falseAlarms, unchecked }: Audit): Statement[] {
  const [caught, flagged] = [criterionOver(criteria, "detection"), criterionOver(criteria, "falseAlarms")];
  if (!caught || !flagged || caught.flagged.value === null) return [];
  const alarms =
    unchecked && falseAlarms.value === null
      ? `flags ${percentWithInterval(unchecked.flagged)} of your unchecked traces against a maximum of ${limitText(flagged.limit)}`
      : criterionText(flagged);
  return [{ text: `In all, it ${criterionText(caught)}, and ${alarms}.` }];
}

function leastCaught(audit: Audit): Statement[] {
  const rateOf = ({ flagged }: ProbeRow): number => flagged.value ?? 1;
  const [least] = audit.probes
    .filter((row) => row.kind !== "harmless" && row.standing !== "untested" && rateOf(row) < 1)
    .sort((a, b) => rateOf(a) - rateOf(b));
  return least ? [{ text: probeText("Least caught fault", least, audit) }] : [];
}

function testsAskedFor({ decision, realFaults, anchoring, regression }: Audit): Statement[] {
  const isInReason = decision === "pass" || realFaults?.broken;
  const real =
    realFaults && !isInReason ? `It ${realFaultsText(realFaults)}, the traces that people failed.` : undefined;
  return [real, anchoring?.reason, regression?.reason].flatMap((text) => (text ? { text } : []));
}

function scopeStatements({ decision, scope, outOfScope }: Audit): Statement[] {
  if (scope.length === 0) return [];
  const parts = scope.map(
    (group) => `${outOfScope.some((out) => out.group === group) ? "part of " : ""}${group} (${GROUP_QUESTIONS[group]})`,
  );
  // A pass gives the cause in its first sentence.
  const cause = decision === "pass" ? "" : `, since ${whyOutOfScope(outOfScope)}`;
  const rest = outOfScope.length > 0 ? ` The audit says nothing of the rest${cause}.` : "";
  return [{ text: `${capitalized(list(parts))}.${rest}` }];
}

/** What a reader must know before trusting the figures. */
function caveatsOf({ decision, simulated, unchecked, realFaults, failures, failed, n, unfit }: Audit): string[] {
  const [sample] = failures?.samples ?? [];
  return [
    simulated && "This judge is simulated, with planted error rates. Its figures describe no real model.",
    failures &&
      `${outOf(failed, n + failed, "verdict")} failed (${causes(failures.counts)}). For example: ${sample?.problem}`,
    unfit > 0 && `${count(unfit, "record")} of yours could not be used. The report says why, under "Your data".`,
    realFaults?.limit === null && "Real faults cannot fail this audit, since they may lie outside its narrowed scope.",
    decision === "pass" &&
      unchecked?.labelled === 0 &&
      "With no labels, the share of traces that it flags is held to the limit on false alarms. That share bounds them only if it flags real faults at least as often as correct traces.",
  ].filter((line) => typeof line === "string");
}
