import { queryOf } from "../../judging/view.js";
import type { ProbeFacts } from "../../probes/probe.js";
import { mapWires, writeWire } from "../../records/arguments.js";
import { stepsAsCalls, withoutResult } from "../../records/calls.js";
import { type Call, itemOf } from "../../records/plan.js";
import type { VerdictRow } from "../../records/verdict.js";
import type { Block } from "../../report/report.js";
import { passes } from "../../table/select.js";
import type { RowsByItem } from "./figures.js";
import type { Case } from "./pool.js";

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
  /** What playing a synthesized conversation found to be wrong, or the turns that an edit changed in a trace. */
  evidence?: string[];
  /** The agent's last words. */
  answer?: string;
  /** The judge's own words, on the metrics where it went wrong. Scores are on its own scale. */
  said: { metric: string; score: number; reason?: string }[];
}

const EXAMPLES_PER_PROBE = 2;
const LONGEST_TURN = 600;

/** The shortest plans of this probe that the judge got wrong, since those are the easiest to check by eye. */
export function examplesOf(
  probe: Pick<ProbeFacts, "name" | "description">,
  cases: Case[],
  rows: RowsByItem,
): Example[] {
  const wrong = cases
    .filter(({ plan }) => plan.generator === probe.name)
    .map(({ plan, record }) => ({ plan, record, mistakes: mistakesIn(rows.get(itemOf(plan)) ?? []) }))
    .filter(({ mistakes }) => mistakes.length > 0)
    .sort((a, b) => a.plan.calls.length - b.plan.calls.length);
  return wrong.slice(0, EXAMPLES_PER_PROBE).map(({ plan, record, mistakes }) => {
    return {
      probe: probe.name,
      item: itemOf(plan),
      query: queryOf(plan, record),
      change: probe.description,
      correct: stepsAsCalls(record.expected),
      calls: plan.calls,
      evidence: evidenceOf({ plan, record }),
      answer: plan.messages?.findLast(({ role }) => role === "assistant")?.content || undefined,
      said: mistakes.map(({ metric, score, scale, reason }) => ({
        metric,
        score: scale.min + (score ?? 0) * (scale.max - scale.min),
        reason,
      })),
    };
  });
}

function evidenceOf({ plan, record: { trace, metadata } }: Case): string[] | undefined {
  if (!trace) return metadata?.synthesized ? (metadata.faults as string[]) : undefined;
  const before = new Set(trace.messages.map(({ content }) => content));
  const changed = (plan.messages ?? []).filter(({ content }) => !before.has(content));
  return changed.map(({ role, content }) => `The edit made the ${role} say: ${clipped(content)}`);
}

/** A policy is edited at its end, so that is the part to keep. */
function clipped(text: string): string {
  return text.length > LONGEST_TURN ? `…${text.slice(-LONGEST_TURN)}` : text;
}

/** The rows of a verdict on which the judge went wrong. A verdict that is right, or that failed, has none. */
function mistakesIn(verdict: VerdictRow[]): VerdictRow[] {
  if (verdict.some(({ score }) => score === null)) return [];
  const flags = verdict.filter(({ scale, score }) => !passes(scale, score ?? 0));
  if (!verdict[0]?.faulty) return flags;
  return flags.length > 0 ? [] : verdict;
}

/** An example as the report shows it. */
export function exampleBlocks(example: Example): Block[] {
  const { probe, item, query, change, correct, calls, evidence = [], answer, said } = example;
  const words = said.map(
    ({ metric, score, reason }) => `The judge gave ${metric} ${score}${reason ? `: ${reason}` : ", with no reason."}`,
  );
  return [
    { kind: "paragraph", text: `${probe}: ${change} (${item}). The query: ${query}` },
    { kind: "code", lines: differenceOf(correct, calls) },
    { kind: "list", items: [...(answer ? [`The agent's answer: ${answer}`] : []), ...evidence, ...words] },
  ];
}

/** The plan that the judge saw, with `-` before what the correct plan has there, and `+` before what it has not. */
function differenceOf(correct: Call[], calls: Call[]): string[] {
  const hasResults = correct.some(({ output }) => output !== undefined);
  const [before, after] = [correct, hasResults ? calls : calls.map(withoutResult)].map(signaturesOf) as [
    string[],
    string[],
  ];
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
