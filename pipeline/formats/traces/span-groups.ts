import type { Note } from "../exact-json.js";
import type { ReadContext } from "../format.js";
import { addTraces } from "./add-traces.js";
import { conversationOfSpans } from "./conversation-builder.js";
import type { Span } from "./spans.js";
import type { Trace } from "./trace.js";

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
