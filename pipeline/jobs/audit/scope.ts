import type { JudgeSpec } from "../../judging/judge-kind.js";
import { judgeKindOf } from "../../judging/judge-kinds.js";
import { type Shown, shownBy } from "../../judging/rubric/shown.js";
import { isOwnProbe } from "../../probes/added-probes.js";
import { ALL_PROBES } from "../../probes/all-probes.js";
import { probeChoices } from "../../probes/own-probes.js";
import { type Evidence, GROUP_EVIDENCE, GROUPS, type Group, type ProbeFacts } from "../../probes/probe.js";
import { InputError } from "../../records/errors.js";
import { list } from "../../records/phrases.js";
import { suggest } from "../../records/suggest.js";
import type { Condition } from "../../records/verdict.js";
import type { Pool } from "./pool.js";

/** A fault that the judge was not held to. */
export interface OutOfScope {
  probe: string;
  group: Group;
  reason: string;
}

/** What a judge is held to. It is never blamed for what it was not shown. */
export interface Scope {
  /** Those that have a fault in scope. */
  groups: Group[];
  probes: ProbeFacts[];
  outOfScope: OutOfScope[];
}

interface ScopeOptions {
  /** What the judge is shown. */
  shown: Shown[];
  /** Whether it is meant to check argument values. */
  values: boolean;
  /** The groups and probes of `--probes`. Default: all. */
  chosen?: string[];
}

const EVIDENCE: Evidence[] = ["tools", "request", "policy", "answer"];

/**
 * The parts of the calls that a template can leave out, each with the only probes that are fair without it. The twin of
 * a fault goes with that fault.
 */
const FAIR_WITHOUT: [part: Shown, words: string, probes: RegExp][] = [
  [
    "order",
    "the calls together",
    /^(?:(?:missing|unknown|default)-argument|wrong-tool|unchanged|key-order)(?:-twin)?$/,
  ],
  ["arguments", "the arguments", /^(?:missing-call|wrong-tool|unchanged|key-order|skipped-optional)(?:-twin)?$/],
  [
    "results",
    "the calls' results",
    /^(?:(?:missing|unknown|default)-argument|(?:missing|repeated)-call|wrong-(?:tool|value)|(?:stale|dropped)-request|broken-order|valid-reorder|unchanged|key-order|skipped-optional)(?:-twin)?$/,
  ],
];
const PLACE = "--probes";
const NOT_CHOSEN = "--probes names no more";
const NOT_HELD = "the data holds no";
const NOT_SHOWN = "the prompt does not show the";

/** What any of these judges is shown. A judge that is not a model is sent everything. */
export function evidenceShownTo(judges: JudgeSpec[], condition: Condition): Shown[] {
  const parts = [...EVIDENCE, ...FAIR_WITHOUT.map(([part]) => part)];
  if (judges.some((judge) => judgeKindOf(judge).calls !== "model")) return parts;
  const shown = judges.flatMap(({ rubrics = [] }) => rubrics).map((rubric) => shownBy(rubric, condition));
  return parts.filter((part) => shown.some((own) => own.has(part)));
}

export function scopeOf(pool: Pick<Pool, "probes" | "holds">, options: ScopeOptions): Scope {
  const { names } = probeChoices(options.chosen);
  // A module adds its probes to whatever else is in scope.
  const own = pool.probes.map(({ name }) => name).filter(isOwnProbe);
  const chosen = names.length > 0 ? [...names, ...own] : undefined;
  const isChosen = ({ name, group }: ProbeFacts): boolean => !chosen || chosen.includes(name) || chosen.includes(group);
  const obstacleTo = (probe: ProbeFacts): string | undefined => obstacleOf(probe, pool.holds, options);
  for (const name of chosen ?? own) checkChoice(name, pool.probes, obstacleTo);

  const outOfScope = pool.probes.flatMap((probe) => {
    const reason = probe.kind !== "harmless" && (isChosen(probe) ? obstacleTo(probe) : NOT_CHOSEN);
    return reason ? [{ probe: probe.name, group: probe.group, reason }] : [];
  });
  const isOut = (name: string): boolean => outOfScope.some(({ probe }) => probe === name);
  const faults = pool.probes.filter(({ name, kind }) => kind !== "harmless" && !isOut(name));
  if (faults.length === 0)
    throw new InputError("it names no fault", { place: PLACE, fix: `Add a group: ${list(GROUPS)}.` });

  const groups = GROUPS.filter((group) => faults.some((fault) => fault.group === group));
  const isCorrectCase = (probe: ProbeFacts): boolean => {
    if (probe.kind !== "harmless" || obstacleTo(probe)) return false;
    if ((chosen ?? own).includes(probe.name)) return true;
    const fault = pool.probes.find(({ name }) => `${name}-twin` === probe.name);
    // False alarms in a group need correct cases, so a fault that is chosen brings those of its group.
    return fault ? faults.includes(fault) : groups.includes(probe.group);
  };
  return { groups, probes: pool.probes.filter((probe) => faults.includes(probe) || isCorrectCase(probe)), outOfScope };
}

/** Why a judge cannot fairly be held to a probe, if it cannot. */
function obstacleOf(probe: ProbeFacts, held: Evidence[], { shown, values }: ScopeOptions): string | undefined {
  const needed = [...GROUP_EVIDENCE[probe.group], ...probe.evidence];
  for (const [opening, present] of [
    [NOT_HELD, held],
    [NOT_SHOWN, shown],
  ] as [string, Shown[]][]) {
    const lacking = EVIDENCE.filter((part) => needed.includes(part) && !present.includes(part));
    if (lacking.length > 0) return lackText(opening, lacking);
  }
  const hidden = FAIR_WITHOUT.find(([part, , fair]) => !shown.includes(part) && !fair.test(probe.name));
  if (hidden) return `the prompt does not show ${hidden[1]}`;
  return probe.kind === "value" && !values ? "the judge is not asked to check argument values" : undefined;
}

function lackText(opening: string, lacking: Evidence[]): string {
  return `${opening} ${new Intl.ListFormat("en-GB", { type: "disjunction" }).format(lacking)}`;
}

function checkChoice(
  name: string,
  probes: readonly ProbeFacts[],
  obstacleTo: (probe: ProbeFacts) => string | undefined,
): void {
  const known = [...new Set([...GROUPS, ...[...ALL_PROBES, ...probes].map((probe) => probe.name)])];
  if (!known.includes(name)) {
    throw new InputError(`"${name}" is no group or probe`, { place: PLACE, fix: suggest(name, known) });
  }
  const named = probes.filter((probe) => probe.name === name || (probe.group === name && probe.kind !== "harmless"));
  const obstacles = named.map(obstacleTo);
  if (obstacles.includes(undefined)) return;
  const why = obstacles[0] ?? "it is not made on such data";
  const remedy = why.startsWith("the prompt") ? ", or show the judge {{tools}} and {{trace}}" : "";
  throw new InputError(`${name} cannot be tested, since ${why}`, { place: PLACE, fix: `Leave it out${remedy}.` });
}

/** The start of a sentence, such as "Within form and meaning alone, since the data holds no policy". */
export function scopeText(groups: Group[], outOfScope: OutOfScope[]): string {
  if (outOfScope.length === 0) return `Across ${list(groups)}`;
  const parts = groups.map((group) => (outOfScope.some((out) => out.group === group) ? `part of ${group}` : group));
  return `Within ${list(parts)} alone, since ${whyOutOfScope(outOfScope)}`;
}

/** The reasons of all these faults, with the evidence that any of them lacks named in one clause. */
export function whyOutOfScope(outOfScope: OutOfScope[]): string {
  const reasons = outOfScope.map(({ reason }) => reason);
  const lackedIn = (reason: string, opening: string): Evidence[] =>
    reason.startsWith(opening) ? EVIDENCE.filter((part) => reason.includes(part)) : [];
  const merged = reasons.map((reason) => {
    const opening = [NOT_HELD, NOT_SHOWN].find((each) => lackedIn(reason, each).length > 0);
    if (!opening) return reason;
    const lacking = EVIDENCE.filter((part) => reasons.some((other) => lackedIn(other, opening).includes(part)));
    return lackText(opening, lacking);
  });
  return list([...new Set(merged)]);
}
