import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField } from "../source.js";
import { fieldOf } from "../tidy-rows.js";
import { type Attributes, readAttributes } from "./attributes.js";
import { asRecordedOutcome } from "./recorded-outcome.js";
import { showsCall } from "./signs.js";
import { SpanGroups } from "./spans.js";
import type { Span } from "./trace.js";
import { gapIn, objectOf, objectsIn, textOf } from "./turns.js";

const MESSAGE_EVENT = /^gen_ai\.(\w+\.message|choice|content\.|client\.inference)/;

/** OTLP as JSON: from a collector's file exporter, or from Grafana Tempo, which calls resources `batches`. */
export const openTelemetry: Format = {
  name: "OpenTelemetry traces",
  detects: (row) => Array.isArray(resourcesIn(row)),
  async read(sources, context): Promise<void> {
    const groups = new SpanGroups(context);
    await context.eachRow(sources, (row) => {
      const resources = resourcesIn(row.value);
      if (!Array.isArray(resources)) throw badField(row, "resourceSpans", "a list of spans by resource");
      for (const span of objectsIn(resources).flatMap(spansIn)) {
        const traceId = idOf(fieldOf(span, "traceId"));
        if (traceId === undefined) throw badField({ ...row, value: span }, "traceId", "the id of a span's trace");
        groups.add(traceId, row, (note) => readSpan(span, note));
      }
    });
    groups.finish();
  },
};

function resourcesIn(row: JsonObject): Json | undefined {
  return fieldOf(row, "resourceSpans", "batches") ?? objectOf(row.trace).resourceSpans;
}

function spansIn(resource: JsonObject): JsonObject[] {
  return objectsIn(fieldOf(resource, "scopeSpans", "instrumentationLibrarySpans")).flatMap(({ spans }) =>
    objectsIn(spans),
  );
}

export function readSpan(span: JsonObject, note: Note): Span & { outcome?: number } {
  const attributes = attributesOf(span.attributes);
  const { code, message } = objectOf(span.status);
  const error = code === 2 || code === "STATUS_CODE_ERROR" ? (textOf(message) ?? "") : undefined;
  const parent = idOf(fieldOf(span, "parentSpanId"));
  const dropped = Number(textOf(fieldOf(span, "droppedAttributesCount"))) || 0;
  const content = readAttributes(attributes, { name: textOf(span.name), error, dropped }, note);
  const events = objectsIn(span.events).filter(({ name }) => MESSAGE_EVENT.test(textOf(name) ?? ""));
  if (events.length > 0) note("Traces with messages in span events, which are not read");
  const isReadElsewhere = content.toolRun || content.modelCall?.output.some((turn) => !gapIn(turn));
  if (!isReadElsewhere && events.some((event) => eventShowsCall(event, note))) {
    content.gap ??= "a span's events show a call, and events are not read";
  }
  return {
    id: idOf(fieldOf(span, "spanId")),
    parent,
    start: Number(textOf(fieldOf(span, "startTimeUnixNano"))) || 0,
    end: Number(textOf(fieldOf(span, "endTimeUnixNano"))) || 0,
    ...content,
    // A span's status says that no code threw, and not that the agent did right.
    outcome: parent === undefined ? asRecordedOutcome(attributes.outcome) : undefined,
  };
}

function eventShowsCall({ name, attributes }: JsonObject, note: Note): boolean {
  const values = Object.entries(attributesOf(attributes)).map(([key, value]) => [key, unpack(value, note)]);
  return name === "gen_ai.tool.message" || showsCall(Object.fromEntries(values));
}

/** The standard writes ids in hex, and Protobuf's own JSON in base 64. */
function idOf(value: Json | undefined): string | undefined {
  const id = textOf(value);
  return id?.endsWith("=") ? Buffer.from(id, "base64").toString("hex") : id;
}

function attributesOf(list: Json | undefined): Attributes {
  if (isJsonObject(list)) return list;
  return Object.fromEntries(objectsIn(list).map(({ key, value }) => [textOf(key) ?? "", plainValue(value)]));
}

function plainValue(value: Json | undefined): Json {
  const typed = objectOf(value);
  const [list, map, integer] = ["arrayValue", "kvlistValue", "intValue"].map((key) => fieldOf(typed, key));
  if (list) return objectsIn(objectOf(list).values).map((item) => plainValue(item));
  if (map) return attributesOf(objectOf(map).values);
  if (integer === undefined) return Object.values(typed)[0] ?? null;
  // OTLP writes 64-bit integers as text, and one that a double cannot hold stays so.
  return Number.isSafeInteger(Number(textOf(integer))) ? Number(integer) : integer;
}
