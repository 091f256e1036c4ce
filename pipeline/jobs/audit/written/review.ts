import { isWrittenProbe, WRITTEN_PREFIX } from "../../../probes/added-probes.js";
import { groupBy } from "../../../records/group-by.js";
import { count, inDigits } from "../../../records/phrases.js";
import type { Message, Plan } from "../../../records/plan.js";
import type { Block, Section } from "../../../report/report.js";
import { tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import type { Models, Outcome, Pair } from "./pairs.js";

/** Every pair that the blind reading confirmed, one a line. */
export const TWINS_FILE = "written-twins.jsonl";

/** A pair, for a person to check. */
export interface WrittenPair {
  /** What `--drop-twins` takes. */
  id: string;
  probe: string;
  record: string;
  isDropped: boolean;
  /** Of the message in which the twins differ. */
  role: Message["role"];
  /** The passage among its neighbouring words, between `[[` and `]]`: as it came, and in each twin. */
  original: string;
  faulty: string;
  correct: string;
  /** The fault in the writer's words, and in those of the blind reading. */
  claim: string;
  reading: string;
}

/** The cases that a model wrote. Their truth rests on that model and on the reader, and on no rule. */
export interface Written {
  writer: string;
  reader: string;
  /** How many traces the writer was given. */
  traces: number;
  pairs: WrittenPair[];
  /** How many pairs were asked for and could not be used, by reason. */
  leftOut: { reason: string; pairs: number }[];
  /** Pairs that are yet to be written or read. No judge is asked until there are none. */
  pending: number;
}

/** How many characters are shown on each side of a passage. */
const NEIGHBOURS = 100;

export function writtenOf(outcomes: Outcome[], { writer, reader }: Models, dropped: Set<string>): Written {
  const reasons = outcomes.flatMap((outcome) => ("leftOut" in outcome ? outcome.leftOut : []));
  return {
    writer: writer.label,
    reader: reader.label,
    traces: new Set(outcomes.map(({ record }) => record.id)).size,
    pairs: outcomes.flatMap((outcome) => ("pair" in outcome ? forReview(outcome.pair, dropped) : [])),
    leftOut: [...groupBy(reasons, (reason) => reason)]
      .map(([reason, { length }]) => ({ reason, pairs: length }))
      .sort((a, b) => b.pairs - a.pairs),
    pending: outcomes.filter((outcome) => "unanswered" in outcome).length,
  };
}

function forReview({ id, record, group, edit, reading }: Pair, dropped: Set<string>): WrittenPair {
  const { role, content } = record.trace.messages[edit.message] as Message;
  const [before = [], after = []] = content.split(edit.find).map((part) => [...part]);
  const opening = (before.length > NEIGHBOURS ? "…" : "") + before.slice(-NEIGHBOURS).join("");
  const ending = after.slice(0, NEIGHBOURS).join("") + (after.length > NEIGHBOURS ? "…" : "");
  const marked = (passage: string): string => `${opening}[[${passage}]]${ending}`;
  return {
    id,
    probe: WRITTEN_PREFIX + group,
    record: record.id,
    isDropped: dropped.has(id),
    role,
    original: marked(edit.find),
    faulty: marked(edit.faulty),
    correct: marked(edit.correct),
    claim: edit.fault,
    reading,
  };
}

/** What to add to the sentence of a decision that rests on model-written cases. */
export function writtenClause(written: Written | undefined, cases: number): string {
  return written && cases > 0 ? `; ${inDigits(cases)} of the cases are model-written, by ${written.writer}` : "";
}

/** A result whose reason ends with how many of these plans are model-written. */
export function withWrittenCases<Result extends { reason: string }>(
  result: Result,
  { written, plans }: { written: Written | undefined; plans: Plan[] },
): Result {
  const clause = writtenClause(written, plans.filter(({ generator }) => isWrittenProbe(generator)).length);
  return clause ? { ...result, reason: `${result.reason.replace(/\.$/, "")}${clause}.` } : result;
}

export function pendingReason({ pending }: Written): string {
  return `The writer stopped with ${count(pending, "pair")} of twins still to come, so no judge was asked; the same command resumes it.`;
}

/** What a reader must know of the model-written cases, beside the decision. */
export function writtenCaveats(written: Written | undefined): string[] {
  if (!written || written.pending > 0) return [];
  const { writer, reader, traces, pairs, leftOut } = written;
  const dropped = pairs.filter(({ isDropped }) => isDropped).length;
  const lost = leftOut.reduce((sum, row) => sum + row.pairs, 0);
  const sentences = [
    `${writer} wrote ${count(pairs.length, "pair")} of twins on ${count(traces, "trace")} that a blind reading by ${reader} confirmed${dropped > 0 ? `, of which you dropped ${inDigits(dropped)}` : ""}.`,
    lost > 0 && `It left out ${inDigits(lost)}, most often because ${leftOut[0]?.reason}.`,
    pairs.length > 0 && `A model can be wrong: review them in the report or in ${TWINS_FILE}.`,
  ];
  return [sentences.filter(Boolean).join(" ")];
}

export function writtenSection(written: Written | undefined): Section {
  const { pairs = [], leftOut = [] } = written ?? {};
  const howTo: Block = {
    kind: "paragraph",
    text: "The twins of a pair differ only between [[ and ]]. To drop a pair that is not what it claims to be, run the same command with --drop-twins and its id. Decide from the trace: dropping the pairs that a judge got wrong flatters it.",
  };
  const reasons = tableOf("twins-left-out", leftOut, [
    column("reason", "Left out, because", "text", (row) => row.reason),
    column("pairs", "Pairs", "count", (row) => row.pairs),
  ]);
  return {
    title: "Model-written twins",
    blocks: [...(pairs.length > 0 ? [howTo] : []), ...tableBlocks(reasons), ...pairs.flatMap(pairBlocks)],
  };
}

function pairBlocks(pair: WrittenPair): Block[] {
  const { id, record, role, isDropped, claim, reading } = pair;
  const lines = (["original", "faulty", "correct"] as const).map(
    (side) => `${side.padEnd(8)}  ${pair[side].replace(/\s+/g, " ")}`,
  );
  const text = `${id}${isDropped ? " (dropped)" : ""}, in the ${role} message of ${record}. The writer: ${claim} The reader: ${reading}`;
  return [
    { kind: "paragraph", text },
    { kind: "code", lines },
  ];
}
