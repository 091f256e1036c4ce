import type { Json, JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField } from "../source.js";
import { readSpan } from "./open-telemetry.js";
import { SpanGroups } from "./spans.js";
import { objectOf, objectsIn, textOf } from "./turns.js";

/** The `AgentTrace` of Mozilla's any-agent, as JSON. */
export const anyAgent: Format = {
  name: "any-agent traces",
  detects: (row) => objectsIn(row.spans).some((span) => "trace_id" in objectOf(span.context)),
  async read(sources, context): Promise<void> {
    const groups = new SpanGroups(context);
    await context.eachRow(sources, (row) => {
      if (!Array.isArray(row.value.spans)) throw badField(row, "spans", "a list of spans");
      for (const span of objectsIn(row.value.spans)) {
        const ids = objectOf(span.context);
        const traceId = textOf(ids.trace_id);
        if (traceId === undefined) throw badField({ ...row, value: ids }, "trace_id", "the id of a span's trace");
        groups.add(traceId, row, (note) => readSpan(asOtlp(span, note), note));
      }
    });
    groups.finish();
  },
};

function asOtlp(span: JsonObject, note: Note): JsonObject {
  const { status_code: code, description: message = null } = objectOf(span.status);
  return {
    ...span,
    spanId: objectOf(span.context).span_id ?? null,
    parentSpanId: objectOf(span.parent).span_id ?? null,
    startTimeUnixNano: span.start_time ?? null,
    endTimeUnixNano: span.end_time ?? null,
    attributes: withGenAiNames(objectOf(span.attributes), note),
    status: { code: `STATUS_CODE_${textOf(code)?.toUpperCase()}`, message },
  };
}

/** any-agent has names of its own for arguments, results and responses. */
function withGenAiNames(attributes: JsonObject, note: Note): JsonObject {
  const { "gen_ai.output": output = null, "gen_ai.tool.args": args = null } = attributes;
  const operation = attributes["gen_ai.operation.name"];
  if (operation === "execute_tool") {
    return { "gen_ai.tool.call.arguments": args, "gen_ai.tool.call.result": output, ...attributes };
  }
  return operation === "call_llm" ? { "gen_ai.output.messages": responseOf(output, note), ...attributes } : attributes;
}

function responseOf(output: Json, note: Note): Json {
  const calls = objectsIn(unpack(output, note))
    .filter((entry) => "tool.name" in entry || "tool.args" in entry)
    .map((call) => ({ name: call["tool.name"] ?? null, arguments: call["tool.args"] ?? null }));
  if (calls.length > 0) return [{ role: "assistant", tool_calls: calls }];
  const text = typeof output === "string" || output === null ? output : JSON.stringify(output);
  const isCutOff = text !== null && /^\s*\[\s*\{\s*"tool\.name"/.test(text);
  return [{ role: "assistant", ...(isCutOff ? { finish_reason: "tool_calls" } : { content: text }) }];
}
