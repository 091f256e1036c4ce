import type { LoadedStudy } from "../../engine/study.js";
import type { Probe } from "../../probes/probe.js";
import { mapWires, writeWire } from "../../records/arguments.js";
import { stepsAsCalls } from "../../records/calls.js";
import { type Call, itemOf } from "../../records/plan.js";
import { queryAt, type TaskRecord } from "../../records/record.js";
import { isTop } from "../../records/scale.js";
import type { VerdictRow } from "../../records/verdict.js";
import type { Block } from "../../report/report.js";
import { passes } from "../../table/select.js";
import type { RowsByItem } from "./figures.js";

/** A plan that the judge got wrong. */
export interface Example {
  probe: string;
  item: string;
  query: string;
  /** What was done to the correct plan. */
  change: string;
  /** The ground truth, as calls. */
  correct: Call[];
  /** The plan that the judge saw. */
  calls: Call[];
  /** The judge's own words, on the metrics where it went wrong. Scores are on its own scale. */
  said: { metric: string; score: number; reason?: string }[];
}

const EXAMPLES_PER_PROBE = 2;

/** The shortest plans of this probe that the judge got wrong, since those are the easiest to check by eye. */
export function examplesOf(probe: Probe, { records, plans }: LoadedStudy, rows: RowsByItem): Example[] {
  const wrong = plans
    .filter(({ generator }) => generator === probe.name)
    .map((plan) => ({ plan, mistakes: mistakesIn(rows.get(itemOf(plan)) ?? []) }))
    .filter(({ mistakes }) => mistakes.length > 0)
    .sort((a, b) => a.plan.calls.length - b.plan.calls.length);
  return wrong.slice(0, EXAMPLES_PER_PROBE).map(({ plan, mistakes }) => {
    const record = records.find(({ id }) => id === plan.record) as TaskRecord;
    return {
      probe: probe.name,
      item: itemOf(plan),
      query: queryAt(record, plan.difficulty) ?? "",
      change: probe.description,
      correct: stepsAsCalls(record.expected),
      calls: plan.calls,
      said: mistakes.map(({ metric, score, scale, reason }) => ({
        metric,
        score: scale.min + (score ?? 0) * (scale.max - scale.min),
        reason,
      })),
    };
  });
}

/** The rows of a verdict on which the judge went wrong. A verdict that is right, or that failed, has none. */
function mistakesIn(verdict: VerdictRow[]): VerdictRow[] {
  if (verdict.some(({ score }) => score === null)) return [];
  const flags = verdict.filter(({ scale, score }) => !passes(scale, score ?? 0));
  if (!verdict[0]?.faulty) return flags;
  if (flags.length > 0) return [];
  const missed = verdict.filter(({ reference }) => !isTop(reference ?? 1));
  return missed.length > 0 ? missed : verdict;
}

/** An example as the report shows it. */
export function exampleBlocks({ probe, item, query, change, correct, calls, said }: Example): Block[] {
  const words = said.map(
    ({ metric, score, reason }) => `The judge gave ${metric} ${score}${reason ? `: ${reason}` : ", with no reason."}`,
  );
  return [
    { kind: "paragraph", text: `${probe}: ${change} (${item}). The query: ${query}` },
    { kind: "code", lines: differenceOf(correct, calls) },
    { kind: "list", items: words },
  ];
}

/** The plan that the judge saw, with `-` before what the correct plan has there, and `+` before what it has not. */
function differenceOf(correct: Call[], calls: Call[]): string[] {
  const [before, after] = [correct, calls].map(signaturesOf) as [string[], string[]];
  const lines: string[] = [];
  for (let [old, now] = [0, 0]; old < before.length || now < after.length; ) {
    const [gone, shown] = [correct[old], calls[now]];
    if (shown && before[old] === after[now]) {
      lines.push(`  ${lineOf(shown)}`);
      [old, now] = [old + 1, now + 1];
    } else if (gone && (!after.includes(before[old] as string, now) || before.includes(after[now] as string, old))) {
      lines.push(`- ${lineOf(gone)}`);
      old++;
    } else {
      lines.push(`+ ${lineOf(shown as Call)}`);
      now++;
    }
  }
  return lines;
}

/**
 * A text for each call, by which two plans are matched. Ids go by position and one edit renumbers the rest, so a wire
 * is spelt as its source's tool and which use of that tool it is.
 */
function signaturesOf(calls: Call[]): string[] {
  const sourceOf = (id: string): string => {
    const name = calls.find((call) => call.id === id)?.name;
    return `${name}#${calls.filter((call) => call.name === name).findIndex((call) => call.id === id)}`;
  };
  return calls.map((call) => {
    const args = mapWires(call.arguments, ({ source, path }) => writeWire({ source: sourceOf(source), path }));
    return JSON.stringify([call.name, args, call.output]);
  });
}

function lineOf({ id, name, arguments: args, output }: Call): string {
  return `${id} ${name}(${JSON.stringify(args)})${output === undefined ? "" : ` -> ${JSON.stringify(output)}`}`;
}
