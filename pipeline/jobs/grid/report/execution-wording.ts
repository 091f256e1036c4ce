import { FAILURE_STAGES, type FailureStage } from "../../../records/execution.js";
import { count, inDigits, list, someOf } from "../../../records/phrases.js";
import type { Summary } from "../../../table/summary.js";
import { percentWithInterval, shownName } from "../../../table/wording.js";
import type { OutcomeRow } from "../execution/outcomes.js";
import type { PassAtK } from "../execution/pass-k.js";

export const STAGE_NAMES: Record<FailureStage, string> = {
  "wrong-tool": "wrong tool",
  "bad-argument": "bad argument",
  order: "order",
  "stopped-early": "stopped early",
  "forbidden-write": "forbidden write",
  "wrong-answer": "wrong answer",
  "no-plan": "no plan",
};

export function nameOf({ generator, simulated = false }: { generator: string; simulated?: boolean }): string {
  return shownName(generator, simulated);
}

/** A row for each generator, over all its difficulties. */
export function overallRows({ execution }: Summary): OutcomeRow[] {
  return execution?.generators.filter(({ difficulty }) => difficulty === null) ?? [];
}

export function passRateFinding(rows: OutcomeRow[]): string {
  const sorted = rows
    .filter(({ attempts }) => attempts > 0)
    .sort((a, b) => (a.passRate.value ?? 0) - (b.passRate.value ?? 0));
  const [lowest, highest] = [sorted[0], sorted.at(-1)];
  if (!lowest || !highest) return "No plan reached a working world, so there is no pass rate.";
  const [low, high] = [lowest, highest].map(({ passRate }) => percentWithInterval(passRate));
  if (lowest === highest) return `When executed, ${nameOf(lowest)} passes ${low} of its attempts.`;
  return `When executed, the pass rate runs from ${low} for ${nameOf(lowest)} to ${high} for ${nameOf(highest)}.`;
}

/** The stages with the most failures, and how many each has. No stage, where nothing failed. */
export function commonestStages(rows: OutcomeRow[]): { names: string[]; each: number } {
  const totalAt = (stage: FailureStage): number => rows.reduce((sum, { failures }) => sum + failures[stage], 0);
  const each = Math.max(...FAILURE_STAGES.map(totalAt));
  const stages = FAILURE_STAGES.filter((stage) => each > 0 && totalAt(stage) === each);
  return { names: stages.map((stage) => STAGE_NAMES[stage]), each };
}

export function stageFinding(rows: OutcomeRow[]): string | undefined {
  const { names, each } = commonestStages(rows);
  if (names.length === 0) return undefined;
  const failed = count(
    rows.reduce((sum, { attempts, passed }) => sum + attempts - passed, 0),
    "failure",
  );
  const amount = `${inDigits(each)}${names.length > 1 ? " each" : ""}`;
  return `Of ${failed}, the commonest ${names.length > 1 ? "kinds are" : "kind is"} ${list(names)} (${amount}).`;
}

/** Of the generator whose luck matters most, at its largest k. */
export function passKFinding(rows: (PassAtK & { generator: string; simulated?: boolean })[]): string | undefined {
  const last = [...new Map(rows.map((row) => [row.generator, row])).values()];
  const gap = ({ any, all }: PassAtK): number => any.value - all.value;
  const [row] = last.sort((a, b) => gap(b) - gap(a));
  if (!row) return undefined;
  const [any, all] = [row.any, row.all].map(percentWithInterval);
  const widest = last.length > 1 ? " No generator has a wider gap." : "";
  return `In ${row.k} trials, ${nameOf(row)} succeeds at least once on ${any} of ${count(row.tasks, "task")}, and every time on ${all}.${widest}`;
}

export function executionCaveats(summary: Summary): string[] {
  const rows = overallRows(summary);
  const { plans = 0, records = 0 } = summary.execution?.broken ?? {};
  const skipped = rows.filter(({ notExecuted }) => notExecuted > 0);
  const notExecuted = count(
    skipped.reduce((sum, row) => sum + row.notExecuted, 0),
    "plan",
  );
  return [
    plans > 0 &&
      `A tool or a verifier broke on ${count(plans, "plan")} of ${count(records, "record")}. No rate counts those, and a pass rate's interval allows for any result of theirs: see "Broken worlds" in the report.`,
    skipped.length > 0 &&
      `Not executed, for a provider's error or for want of a world, and in no pass rate: ${notExecuted} of ${someOf(skipped.map(nameOf))}.`,
  ].filter((caveat) => caveat !== false);
}
