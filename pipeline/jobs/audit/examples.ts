import { queryOf } from "../../judging/view.js";
import type { ProbeFacts } from "../../probes/probe.js";
import { stepsAsCalls, withoutResult } from "../../records/calls.js";
import { groupBy } from "../../records/group-by.js";
import { list } from "../../records/phrases.js";
import { type Call, itemOf, type Message } from "../../records/plan.js";
import type { VerdictRow } from "../../records/verdict.js";
import { type Turn, turnRows } from "../../report/difference.js";
import type { Block, ExampleBlock } from "../../report/report.js";
import { passes } from "../../table/select.js";
import type { PassMarkUsed } from "../../table/summary.js";
import type { RowsByItem } from "./figures.js";
import type { Case, Pool } from "./pool.js";
import { asMessages, turnsOfBoth } from "./turns.js";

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
  /** The conversation, with each call beside its result. Absent for a plan that has none. */
  turns?: Turn[];
  /** The same conversation but for one thing, if there is one. For a user's trace, it is the unedited one. */
  twin?: { isFaulty: boolean; turns: Turn[] };
  /** The judge's own words, on the metrics where it went wrong. Scores are on its own scale. */
  said: { metric: string; score: number; reason?: string }[];
}

const EXAMPLES_PER_PROBE = 2;
const MOST_EXAMPLES = 24;
const LONGEST_TURN = 600;

interface Judged {
  pool: Pool;
  cases: (Case & { step: number })[];
  rows: RowsByItem;
}

/** Plans of these probes that the judge got wrong. Each probe gets one before any gets a second. */
export function examplesFor(probes: ProbeFacts[], judged: Judged): Example[] {
  const found = probes.map((probe) => examplesOf(probe, judged)).filter(({ length }) => length > 0);
  const seconds = MOST_EXAMPLES - found.length;
  return found.flatMap((own, at) => (at < seconds ? own : own.slice(0, 1)));
}

/** The shortest are taken, since those are the easiest to check by eye. */
function examplesOf(probe: ProbeFacts, { pool, cases, rows }: Judged): Example[] {
  const wrong = cases
    .filter(({ plan }) => plan.generator === probe.name)
    .map((each) => ({ ...each, mistakes: mistakesIn(rows.get(itemOf(each.plan)) ?? []) }))
    .filter(({ mistakes }) => mistakes.length > 0)
    .sort((a, b) => a.plan.calls.length - b.plan.calls.length);
  return wrong.slice(0, EXAMPLES_PER_PROBE).map(({ plan, record, step, mistakes }) => {
    const unedited = record.trace && { faults: [], messages: record.trace.messages };
    const twins = pool.neighboursAt?.(probe, step) ?? (unedited ? [unedited] : []);
    return {
      probe: probe.name,
      item: itemOf(plan),
      query: queryOf(plan, record),
      change: probe.description,
      correct: stepsAsCalls(record.expected),
      calls: plan.calls,
      evidence: evidenceOf({ plan, record }),
      answer: plan.messages?.findLast(({ role }) => role === "assistant")?.content || undefined,
      ...(plan.messages?.length ? besideNearest(plan.messages, twins, record.history) : {}),
      said: mistakes.map(({ metric, score, scale, reason }) => ({
        metric,
        score: scale.min + (score ?? 0) * (scale.max - scale.min),
        reason,
      })),
    };
  });
}

/** The turns of a conversation, and of the twin that differs from it in the fewest. */
function besideNearest(
  messages: Message[],
  twins: { faults: string[]; messages: Message[] }[],
  history: Message[] = [],
): Pick<Example, "turns" | "twin"> {
  const [nearest] = twins
    .map(({ faults, messages: other }) => {
      const [turns, twinTurns] = turnsOfBoth([...history, ...messages], [...history, ...other]);
      const differences = turnRows(turns, twinTurns).filter((row) => "sides" in row).length;
      return { turns, twin: { isFaulty: faults.length > 0, turns: twinTurns }, differences };
    })
    .filter(({ differences }) => differences > 0)
    .sort((a, b) => a.differences - b.differences);
  return nearest ? { turns: nearest.turns, twin: nearest.twin } : { turns: turnsOfBoth([...history, ...messages])[0] };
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

/** Where the examples of a probe are in the report. */
export function anchorOf(probe: string): string {
  return `examples-${probe.replace(/[^A-Za-z0-9-]/g, (character) => `_${character.charCodeAt(0)}_`)}`;
}

interface Audited {
  examples: Example[];
  probes: Pick<ProbeFacts, "name" | "kind">[];
  synthesized: boolean;
  passMark?: PassMarkUsed;
}

/** The examples as the report shows them, under a heading for each probe. */
export function exampleBlocks(audit: Audited): Block[] {
  return [...groupBy(audit.examples, ({ probe }) => probe)].flatMap(([probe, own]): Block[] => [
    { kind: "heading", text: `${probe}: ${own[0]?.change}`, anchor: anchorOf(probe) },
    ...own.map((example, at) => ({
      ...exampleBlock(example, audit),
      title: `Example ${at + 1} (${example.item})`,
      isOpen: at === 0,
    })),
  ]);
}

function exampleBlock(
  example: Example,
  { probes, synthesized, passMark }: Audited,
): Omit<ExampleBlock, "title" | "isOpen"> {
  const isFault = probes.find(({ name }) => name === example.probe)?.kind !== "harmless";
  const [turns, twinTurns] = example.turns ? [example.turns, example.twin?.turns] : turnsOfPlans(example);
  const rows = turnRows(turns, twinTurns ?? turns);
  const twinHead = synthesized ? `Its twin: ${example.twin?.isFaulty ? "faulty" : "correct"}` : "Before the edit";
  const bySaying = groupBy(example.said, ({ score, reason }) => JSON.stringify([score, reason]));
  return {
    kind: "example",
    notes: synthesized ? (example.evidence ?? []).map((fault) => `The fault: ${fault}`) : [],
    said: [...bySaying.values()].map((same) => ({
      verdict: verdictText(same, {
        isFault,
        passMark,
        namesMetrics: bySaying.size > 1 || same[0]?.metric !== "overall",
      }),
      words: same[0]?.reason,
    })),
    heads: [
      `What the judge saw: ${isFault ? "faulty" : "correct"}`,
      ...(rows.some((row) => "sides" in row) ? [twinHead] : []),
    ],
    rows,
  };
}

/** A plan with no conversation, and its ground truth. Results are shown only where both have them. */
function turnsOfPlans({ query, correct, calls }: Example): [Turn[], Turn[]] {
  const hasResults = correct.some(({ output }) => output !== undefined);
  return turnsOfBoth(asMessages(query, hasResults ? calls : calls.map(withoutResult)), asMessages(query, correct));
}

function verdictText(
  same: Example["said"],
  { isFault, passMark, namesMetrics }: { isFault: boolean; passMark?: PassMarkUsed; namesMetrics: boolean },
): string {
  const { score, reason } = same[0] as Example["said"][number];
  const metrics = namesMetrics ? ` on ${list(same.map(({ metric }) => metric))}` : "";
  const scale = passMark ? ` (its scale is ${passMark.scale}, and ${passMark.passAt} or more passes)` : "";
  const grade = passMark?.scale === "pass/fail" ? " (its scale is pass/fail)" : `, with a score of ${score}${scale}`;
  return `The judge ${isFault ? "passed" : "flagged"} it${metrics}${grade}${reason ? ":" : ", and gave no reason."}`;
}
