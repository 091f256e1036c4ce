import type { Json, JsonObject } from "../../records/json.js";
import type { Format } from "../format.js";
import { badField } from "../source.js";
import { readSpan } from "./open-telemetry.js";
import { SpanGroups } from "./spans.js";
import { objectsIn, textOf } from "./turns.js";

/** The JSON that Jaeger's page downloads and its API returns, or the traces in it by the row. */
export const jaeger: Format = {
  name: "Jaeger traces",
  detects: (row) => objectsIn(row.data ?? row).some((trace) => "traceID" in trace && "spans" in trace),
  async read(sources, context): Promise<void> {
    const groups = new SpanGroups(context);
    await context.eachRow(sources, (row) => {
      for (const trace of objectsIn(row.value.data ?? row.value)) {
        const traceId = textOf(trace.traceID);
        if (traceId === undefined) throw badField({ ...row, value: trace }, "traceID", "the id of a trace");
        for (const span of objectsIn(trace.spans)) groups.add(traceId, row, (note) => readSpan(asOtlp(span), note));
      }
    });
    groups.finish();
  },
};

/** Jaeger keeps a span's status and its count of dropped attributes as tags, and its events as logs. */
function asOtlp(span: JsonObject): JsonObject {
  const tags = byKey(span.tags);
  const references = objectsIn(span.references);
  const parent = references.find(({ refType }) => refType === "CHILD_OF") ?? references[0];
  const hasFailed = tags["otel.status_code"] === "ERROR" || String(tags.error) === "true";
  const start = Number(span.startTime);
  return {
    spanId: span.spanID ?? null,
    parentSpanId: parent?.spanID ?? span.parentSpanID ?? null,
    name: span.operationName ?? null,
    startTimeUnixNano: 1000 * start,
    endTimeUnixNano: 1000 * (start + Number(span.duration)),
    attributes: tags,
    droppedAttributesCount: tags["otel.dropped_attributes_count"] ?? 0,
    status: hasFailed ? { code: "STATUS_CODE_ERROR", message: tags["otel.status_description"] ?? null } : null,
    events: objectsIn(span.logs).map(({ fields }) => {
      const { event = null, ...attributes } = byKey(fields);
      return { name: event, attributes };
    }),
  };
}

function byKey(tags: Json | undefined): JsonObject {
  return Object.fromEntries(objectsIn(tags).map(({ key, value = null }) => [textOf(key) ?? "", value]));
}
