import { canonicalJson } from "../../records/json.js";
import type { Note } from "../exact-json.js";
import type { ReadContext } from "../format.js";
import { addTraces } from "./add-traces.js";
import type { Conversation, ModelCall, Span, ToolRun, ToolTurn, Trace, TraceCall, Turn } from "./trace.js";
import { mayAnswer } from "./transcript.js";
import { callsIn, randomIdsIn, signatureOf, textTurn } from "./turns.js";

interface Group extends Pick<Trace, "origin" | "outcome"> {
  spans: Map<string | Span, Span>;
  isBroken?: boolean;
}

/** Gathers spans by trace. An exporter writes them as they end, so those of one trace may lie in many rows and files. */
export class SpanGroups {
  private readonly groups = new Map<string, Group>();

  constructor(private readonly context: ReadContext) {}

  /** A span that was exported twice is kept once. If a span cannot be read, its whole trace is left out. */
  add(traceId: string, { file, placeOf }: Trace["origin"], read: (note: Note) => Span & Pick<Trace, "outcome">): void {
    const origin = { file, placeOf: (): string => `${placeOf()} (trace ${traceId})` };
    const group: Group = this.groups.get(traceId) ?? { origin, spans: new Map() };
    this.groups.set(traceId, group);
    if (group.isBroken) return;
    group.isBroken = true;
    this.context.attempt(origin, (note) => {
      const span = read(note);
      group.spans.set(span.id ?? span, span);
      group.outcome = span.outcome ?? group.outcome;
      group.isBroken = false;
    });
  }

  finish(): void {
    const whole = [...this.groups].filter(([, { isBroken }]) => !isBroken);
    addTraces(
      whole.map(([task, { spans, origin, outcome }]) => ({
        task,
        origin,
        outcome,
        ...conversationOfSpans([...spans.values()]),
      })),
      this.context,
    );
  }
}

/** A tool call that the conversation already holds. */
interface KnownCall {
  call: TraceCall;
  /** The results of the call's turn. */
  results: ToolTurn[];
  turn: Turn;
  hasRun?: boolean;
  isAnswered?: boolean;
}

/** The conversation that the spans of one trace record. Each call appears once, however many spans show it. */
function conversationOfSpans(spans: Span[]): Conversation {
  // A tool's result comes before the request that starts in the same instant.
  const inOrder = spans.toSorted((a, b) => a.start - b.start || Number(!a.toolRun) - Number(!b.toolRun));
  const wrappers = wrappersAmong(spans);
  const conversationBuilder = new ConversationBuilder();
  for (const span of inOrder.filter((candidate) => !wrappers.has(candidate))) {
    if (span.modelCall) conversationBuilder.addModelCall(span.modelCall);
    else if (span.toolRun) conversationBuilder.addToolRun(span.toolRun, span);
  }
  const modelCalls = inOrder.flatMap(({ modelCall }) => modelCall ?? []);
  const query = inOrder.find((span) => span.query)?.query;
  const turns = conversationBuilder.turns();
  const needsQuery = query !== undefined && !turns.some(({ role }) => role === "user");
  return {
    turns: needsQuery ? [textTurn("user", query), ...turns] : turns,
    tools: modelCalls.flatMap(({ tools }) => tools),
    model: modelCalls.findLast(({ model }) => model)?.model,
    gap: inOrder.find(({ gap }) => gap)?.gap,
  };
}

/** Builds one conversation from the spans of a trace, which must be added in the order of their start. */
class ConversationBuilder {
  private readonly parts: { turn: Turn; results: ToolTurn[] }[] = [];
  private readonly counts = new Map<string, number>();
  private readonly calls: KnownCall[] = [];
  /** When the last turn ends, if it was built from tool spans alone. A tool that starts earlier joins that turn. */
  private toolOnlyTurnEnd?: number;
  private lastExchange?: string;

  turns(): Turn[] {
    return this.parts.flatMap(({ turn, results }) => [turn, ...results]);
  }

  addModelCall({ input, output }: ModelCall): void {
    this.toolOnlyTurnEnd = undefined;
    // Two tracing libraries may record the same request. Only equal call ids tell such a copy from a retry.
    const ids = output.flatMap(callsIn).flatMap(({ id }) => id ?? []);
    const exchange = JSON.stringify([
      ids,
      input.filter(({ role }) => role !== "system").map(signatureOf),
      output.map(signatureOf),
    ]);
    if (ids.length > 0 && exchange === this.lastExchange) return;
    this.lastExchange = exchange;
    for (const turn of [...this.newTurnsIn(input), ...output]) this.add(turn);
  }

  addToolRun({ call, output, failed }: ToolRun, { start, end }: Span): void {
    const fitting = this.calls.filter((known) => !known.hasRun && !known.isAnswered && mayAnswer(call, known.call));
    const isAlike = (known: KnownCall): boolean =>
      canonicalJson(known.call.arguments) === canonicalJson(call.arguments);
    const known = fitting.find(isAlike) ?? fitting[0] ?? this.addCallFromToolSpan(call, start, end);
    known.hasRun = true;
    this.lastExchange = undefined;
    if (output !== undefined || failed) this.answer(known, { role: "tool", output: output ?? "failed", failed });
  }

  /** The turns of a request that no earlier span had. A request may repeat all of the history, a part, or none. */
  private newTurnsIn(input: Turn[]): Turn[] {
    const seen = new Map<string, number>();
    const isKnown = input.map(signatureOf).map((signature) => {
      seen.set(signature, (seen.get(signature) ?? 0) + 1);
      return (seen.get(signature) ?? 0) <= (this.counts.get(signature) ?? 0);
    });
    const isRewritten = this.haveKnownCalls(input).map((hasKnownCalls, at) => hasKnownCalls && !isKnown[at]);
    const from = input.findLastIndex(({ role }, at) => role === "assistant" && (isKnown[at] || isRewritten[at])) + 1;
    // Parallel calls may come back one to a turn, each with its result.
    const splitIds = input.flatMap((turn, at) => (isRewritten[at] ? randomIdsIn(turn) : []));
    const last = this.parts.at(-1)?.turn;
    const isUsersTurn = last?.role === "assistant" && last.calls.length === 0;
    return input.filter((turn, at) => {
      if (at < from) return turn.role === "tool" && splitIds.includes(turn.id ?? "");
      return !isKnown[at] || (isUsersTurn && turn.role === "user" && at === input.length - 1);
    });
  }

  /** For each turn, whether its ids show that all of its calls were made, however the client has rewritten them. */
  private haveKnownCalls(input: Turn[]): boolean[] {
    const unclaimed = this.calls.map(({ call }) => call);
    const claim = ({ id, name }: TraceCall): boolean => {
      const at = unclaimed.findIndex((call) => call.id === id && call.name === name);
      return at >= 0 && unclaimed.splice(at, 1).length > 0;
    };
    return input.map((turn) => {
      const calls = callsIn(turn);
      return calls.length > 0 && randomIdsIn(turn).length === calls.length && calls.every(claim);
    });
  }

  private add(turn: Turn): void {
    if (turn.role === "tool") {
      const latest = this.calls.filter((known) => known.turn === this.calls.at(-1)?.turn);
      const known = latest.find(({ isAnswered, call }) => !isAnswered && mayAnswer(turn, call));
      if (known) this.answer(known, turn);
      return;
    }
    const results: ToolTurn[] = [];
    this.parts.push({ turn, results });
    this.counts.set(signatureOf(turn), (this.counts.get(signatureOf(turn)) ?? 0) + 1);
    for (const call of callsIn(turn)) this.calls.push({ call, turn, results });
  }

  private addCallFromToolSpan(call: TraceCall, start: number, end: number): KnownCall {
    const part = this.parts.at(-1);
    if (part && this.toolOnlyTurnEnd !== undefined && start < this.toolOnlyTurnEnd) {
      callsIn(part.turn).push(call);
      this.calls.push({ call, ...part });
    } else this.add({ role: "assistant", text: "", calls: [call] });
    this.toolOnlyTurnEnd = Math.max(this.toolOnlyTurnEnd ?? end, end);
    return this.calls.at(-1) as KnownCall;
  }

  /** Results may come in any order, so each call gets an id that is its alone. */
  private answer(known: KnownCall, result: ToolTurn): void {
    known.isAnswered = true;
    known.call.id ??= `call-${this.calls.indexOf(known)}`;
    known.results.push({ ...result, id: known.call.id, name: known.call.name });
  }
}

/** The spans to ignore, where a framework and its client library both recorded one request or tool run. */
function wrappersAmong(spans: Span[]): Set<Span> {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const parentOf = ({ parent }: Span): Span | undefined => (parent === undefined ? undefined : byId.get(parent));
  const wrappers = new Set<Span>();
  for (const span of spans.filter(({ modelCall, toolRun }) => modelCall || toolRun)) {
    const above = new Set<Span>([span]);
    let outer = parentOf(span);
    while (outer && !outer.modelCall && !outer.toolRun && !above.has(outer)) {
      above.add(outer);
      outer = parentOf(outer);
    }
    if (!outer || outer === span) continue;
    if (span.modelCall && outer.modelCall) wrappers.add(outer);
    // For a model, the inner span is the real request. For a tool, the outer span is kept, as it has the call's id.
    if (span.toolRun && span.toolRun.call.name === outer.toolRun?.call.name) wrappers.add(span);
  }
  return wrappers;
}
