import { type Json, type JsonObject, tryParseJson } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField } from "../source.js";
import { type FrameworkRun, readFrameworkRun } from "./framework-runs.js";
import { agreedOutcome, asRecordedOutcome, OUTCOME_NAMES } from "./recorded-outcome.js";
import { SpanGroups } from "./spans.js";
import type { Span } from "./trace.js";
import { objectOf, objectsIn, textOf } from "./turns.js";

const KINDS = new Map<Json, FrameworkRun["kind"]>([
  ["CHAT_MODEL", "model"],
  ["LLM", "model"],
  ["TOOL", "tool"],
]);

/** What `Trace.to_json()` of MLflow 2 or 3 writes, or the table of `search_traces()`, which has it under `trace`. */
export const mlflow: Format = {
  name: "MLflow traces",
  detects(row): boolean {
    const { info, data } = traceIn(row, () => {});
    return info !== undefined && "spans" in objectOf(data);
  },
  async read(sources, context): Promise<void> {
    const groups = new SpanGroups(context);
    await context.eachRow(sources, (row, noteRow) => {
      const trace = traceIn(row.value, noteRow);
      const info = objectOf(trace.info);
      const traceId = textOf(info.trace_id ?? info.request_id);
      if (traceId === undefined) throw badField({ ...row, value: info }, "trace_id", "the id of a trace");
      const spans = objectsIn(objectOf(trace.data).spans);
      if (spans.length === 0) context.note("Traces with no spans, left out", row.placeOf());
      const outcome = outcomeOf(info);
      for (const span of spans) groups.add(traceId, row, (note) => ({ ...readSpan(span, note), outcome }));
    });
    groups.finish();
  },
};

function traceIn(row: JsonObject, note: Note): JsonObject {
  return objectOf(unpack(row.trace, note) ?? row);
}

function readSpan(span: JsonObject, note: Note): Span {
  const attribute = (key: string): Json => decoded(objectOf(span.attributes)[key], note);
  const { code = span.status_code, message = span.status_message } = objectOf(span.status);
  const content = readFrameworkRun(
    {
      kind: KINDS.get(attribute("mlflow.spanType")) ?? "other",
      name: textOf(span.name),
      input: attribute("mlflow.spanInputs"),
      output: attribute("mlflow.spanOutputs"),
      error: textOf(code)?.endsWith("ERROR") ? (textOf(message) ?? "") : undefined,
      model: attribute("mlflow.llm.model") ?? objectOf(attribute("invocation_params")).model,
      tools: attribute("mlflow.chat.tools"),
      callId: attribute("tool_call_id"),
    },
    note,
  );
  return {
    id: textOf(span.span_id ?? objectOf(span.context).span_id),
    parent: textOf(span.parent_span_id ?? span.parent_id),
    start: Number(textOf(span.start_time_unix_nano ?? span.start_time)) || 0,
    end: Number(textOf(span.end_time_unix_nano ?? span.end_time)) || 0,
    ...content,
  };
}

/** Every attribute is JSON text, plain text included. */
function decoded(value: Json | undefined, note: Note): Json {
  const inner = unpack(value, note) ?? null;
  const scalar = typeof inner === "string" ? tryParseJson(inner) : undefined;
  return typeof scalar === "string" || scalar === null ? scalar : inner;
}

/** Only a person's feedback counts, since a scorer may be the very judge that is to be measured. */
function outcomeOf({ assessments }: JsonObject): number | undefined {
  const given = objectsIn(assessments).filter(
    ({ source, valid, feedback }) => objectOf(source).source_type === "HUMAN" && valid !== false && feedback,
  );
  const named = OUTCOME_NAMES.map((name) => given.filter(({ assessment_name }) => assessment_name === name));
  const surest = named.find((feedbacks) => feedbacks.length > 0) ?? [];
  return agreedOutcome(surest.map(({ feedback }) => asRecordedOutcome(objectOf(feedback).value)));
}
