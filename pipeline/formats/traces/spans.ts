import { groupBy } from "../../records/group-by.js";
import type { Note } from "../exact-json.js";
import type { ReadContext } from "../format.js";
import { addTraces } from "./add-traces.js";
import { ConversationBuilder } from "./span-conversation.js";
import { distinctTools, toolSharer } from "./tool-schemas.js";
import type { Conversation, Gap, ModelCall, Span, ToolRun, Trace, Turn } from "./trace.js";
import { callsIn, gapIn, isAlike, SharedTexts, textTurn } from "./turns.js";

interface Group extends Pick<Trace, "origin" | "outcome"> {
  spans: Map<string | Span, Span>;
  isBroken?: boolean;
}

/** Gathers spans by trace. An exporter writes them as they end, so those of one trace may lie in many rows and files. */
export class SpanGroups {
  private readonly groups = new Map<string, Group>();
  private readonly shared = toolSharer();
  private readonly texts = new SharedTexts();

  constructor(private readonly context: ReadContext) {}

  /** A span that was exported twice is kept once. If a span cannot be read, its whole trace is left out. */
  add(traceId: string, row: Trace["origin"], read: (note: Note) => Span & Pick<Trace, "outcome">): void {
    const origin = originOf(traceId, row);
    const group: Group = this.groups.get(traceId) ?? { origin, spans: new Map() };
    this.groups.set(traceId, group);
    if (group.isBroken) return;
    group.isBroken = true;
    this.context.attempt(origin, (note) => {
      const span = read(note);
      const { modelCall, toolRun } = span;
      if (toolRun) toolRun.output = this.texts.of(toolRun.output);
      if (modelCall) {
        modelCall.tools = this.shared(modelCall.tools);
        modelCall.input = this.texts.inTurns(modelCall.input);
        modelCall.output = this.texts.inTurns(modelCall.output);
      }
      group.spans.set(span.id ?? span, span);
      group.outcome = span.outcome ?? group.outcome;
      group.isBroken = false;
    });
  }

  /** Each trace is a task of its own, so it becomes a plan before the next is built. */
  finish(): void {
    for (const [task, { spans, origin, outcome, isBroken }] of this.groups) {
      if (!isBroken) addTraces([{ task, origin, outcome, ...conversationOfSpans([...spans.values()]) }], this.context);
      this.groups.delete(task);
    }
  }
}

/** A function of its own, because a closure made in `add` would keep the span's raw row alive. */
function originOf(traceId: string, { file, placeOf }: Trace["origin"]): Trace["origin"] {
  return { file, placeOf: (): string => `${placeOf()} (trace ${traceId})` };
}

/** The conversation that the spans of one trace record. Each call appears once, however many spans show it. */
function conversationOfSpans(spans: Span[]): Conversation {
  // A tool's result comes before the request that starts in the same instant.
  const inOrder = spans.toSorted((a, b) => a.start - b.start || Number(!a.toolRun) - Number(!b.toolRun));
  const repeats = repeatsAmong(spans);
  const conversationBuilder = new ConversationBuilder();
  for (const span of inOrder.filter((candidate) => !repeats.has(candidate))) {
    if (span.modelCall) conversationBuilder.addModelCall(span.modelCall, span);
    else if (span.toolRun) conversationBuilder.addToolRun(span.toolRun, span);
  }
  const steps = groupBy(
    inOrder.flatMap(({ step }) => step ?? []),
    ({ name }) => name,
  );
  // With several spans of its name, which of them is a call's own is not known.
  const turns = conversationBuilder.finish(
    ({ name }) => (steps.get(name)?.length === 1 && steps.get(name)?.pop()?.output) || undefined,
  );
  const modelCalls = inOrder.flatMap(({ modelCall }) => modelCall ?? []);
  const tools = distinctTools([...new Set(modelCalls.map((modelCall) => modelCall.tools))].flat());
  const query = inOrder.find((span) => span.query)?.query;
  const needsQuery = query !== undefined && !turns.some(({ role }) => role === "user");
  const ranTools = tools.flatMap(({ name }) => (steps.has(name) ? [[name]] : []));
  return {
    turns: needsQuery ? [textTurn("user", query), ...turns] : turns,
    tools,
    model: modelCalls.findLast(({ model }) => model)?.model,
    gap:
      inOrder.find(({ gap }) => gap)?.gap ??
      conversationBuilder.gap ??
      unreadCall([...spans.map(toolsCalledIn), ...ranTools], turns),
  };
}

function toolsCalledIn({ calledTools = [], modelCall }: Span): string[] {
  const made = (modelCall?.output ?? []).flatMap((turn) =>
    turn.role === "assistant" && turn.lacksCall ? "" : callsIn(turn).map(({ name }) => name),
  );
  return made.length > calledTools.length ? made : calledTools;
}

/** Each list names the calls that one span shows, and the conversation must hold as many. */
function unreadCall(lists: string[][], turns: Turn[]): Gap | undefined {
  const calls = turns.flatMap(callsIn);
  const read = groupBy(calls, ({ name }) => name).set("", calls);
  for (const names of lists) {
    for (const [name, shown] of groupBy(names, (own) => own)) {
      if (shown.length > (read.get(name)?.length ?? 0))
        return `a span shows a call${name && ` of ${name}`} that was not read`;
    }
  }
  return undefined;
}

/** The spans to ignore, where a framework and its client library both recorded one request or tool run. */
function repeatsAmong(spans: Span[]): Set<Span> {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const parentOf = ({ parent }: Span): Span | undefined => (parent === undefined ? undefined : byId.get(parent));
  const outerOf = (span: Span): Span | undefined => {
    const above = new Set<Span>([span]);
    let outer = parentOf(span);
    while (outer && !outer.modelCall && !outer.toolRun && !above.has(outer)) {
      above.add(outer);
      outer = parentOf(outer);
    }
    return outer && isRecordedAgain(outer, span) && outer !== span ? outer : undefined;
  };
  const inside = groupBy(
    spans.filter(({ modelCall, toolRun }) => modelCall || toolRun),
    outerOf,
  );
  const repeats = new Set<Span>();
  const keptOf = (span: Span): Span[] => {
    const inner = (inside.get(span) ?? []).flatMap(keptOf);
    if (inner.length === 0) return [span];
    if (
      span.modelCall &&
      !saysMore(
        span.modelCall,
        inner.flatMap(({ modelCall }) => modelCall ?? []),
      )
    ) {
      repeats.add(span);
      return inner;
    }
    for (const repeat of inner) {
      repeats.add(repeat);
      if (span.toolRun && repeat.toolRun) fillIn(span.toolRun, repeat.toolRun);
    }
    return [span];
  };
  for (const span of inside.get(undefined) ?? []) keptOf(span);
  return repeats;
}

function isRecordedAgain(outer: Span, inner: Span): boolean {
  if (!outer.toolRun || !inner.toolRun) return Boolean(outer.modelCall && inner.modelCall);
  const [a, b] = [outer.toolRun.call, inner.toolRun.call];
  // A tool that is an agent may call itself.
  const isAnother = a.id !== undefined && b.id !== undefined && a.id !== b.id && !isAlike(a, b);
  return a.name === b.name && !isAnother;
}

/** The inner spans are the real requests, and are kept unless they were recorded less fully. */
function saysMore(outer: ModelCall, inner: ModelCall[]): boolean {
  const isBlank = ({ input, output }: ModelCall): boolean => input.length === 0 && output.every(gapIn);
  if (inner.every(isBlank)) return !isBlank(outer);
  const [only] = inner;
  if (!only || inner.length > 1 || outer.input.length === 0) return false;
  const extra = outer.output.flatMap(callsIn).length - only.output.flatMap(callsIn).length;
  if (extra !== 0) return extra > 0;
  return Boolean(only.isBareText && !outer.isBareText) || (only.output.length === 0 && outer.output.length > 0);
}

/** The outer span of a tool is kept, as it has the call's id, and takes what only the inner one says. */
function fillIn(outer: ToolRun, inner: ToolRun): void {
  outer.call.id ??= inner.call.id;
  if (outer.lacksArguments) [outer.call.arguments, outer.lacksArguments] = [inner.call.arguments, inner.lacksArguments];
  if (outer.output === undefined) [outer.output, outer.failed] = [inner.output, outer.failed || inner.failed];
}
