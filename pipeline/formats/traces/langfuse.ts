import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject, tryParseJson } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { type Row, rowsOf } from "../source.js";
import { plainName } from "../tables/table-row.js";
import { fieldOf } from "../tidy-rows.js";
import { isToolSpan, modelCallIn, otherSpan, queryIn, toolRunIn, toolsIn, withFinishReason } from "./attributes.js";
import { isBareText, readMessages, readRequest, readResponse } from "./messages.js";
import { agreedOutcome, asRecordedOutcome, OUTCOME_NAMES } from "./recorded-outcome.js";
import { SpanGroups } from "./spans.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { ModelCall, Span } from "./trace.js";
import { callsIn, objectOf, objectsIn, textOf } from "./turns.js";

/** A trace as the page downloads it or the API gives it, or observations by the row. */
export const langfuse: Format = {
  name: "Langfuse exports",
  detects: (row) => itemsIn(row).some((item) => isTrace(item) || isObservation(item)),
  async read(sources, context): Promise<void> {
    const groups = new SpanGroups(context);
    for await (const row of rowsOf(sources)) {
      for (const item of itemsIn(row.value)) context.attempt(row, () => addItem(item, row, groups));
    }
    groups.finish();
  },
};

/** The API gives a page of results under `data`. */
function itemsIn(row: JsonObject): JsonObject[] {
  return Array.isArray(row.data) ? objectsIn(row.data) : [row];
}

function isTrace(item: JsonObject): boolean {
  return Array.isArray(item.observations) && (isJsonObject(item.trace) || "timestamp" in item);
}

function isObservation(item: JsonObject): boolean {
  return ["traceId", "type", "startTime"].every((key) => fieldOf(item, key) !== undefined);
}

function addItem(item: JsonObject, row: Row, groups: SpanGroups): void {
  const trace = isJsonObject(item.trace) ? item.trace : item;
  const traceId = textOf(isTrace(item) ? trace.id : fieldOf(item, "traceId"));
  if (traceId === undefined) {
    throw new InputError("this row is no trace or observation with a trace's id", { fix: "Mend or remove it." });
  }
  for (const observation of isTrace(item) ? objectsIn(item.observations) : [item]) {
    groups.add(traceId, row, (note) => readObservation(observation, note));
  }
  if (!isTrace(item)) return;
  groups.add(traceId, row, (note) => ({
    start: 0,
    end: 0,
    query: queryIn(exportedValue(trace.input, note)),
    ...otherSpan(undefined, exportedValue(trace.output, note), note),
    outcome: outcomeIn(objectsIn(trace.scores ?? item.scores), note),
  }));
}

function readObservation(observation: JsonObject, note: Note): Span {
  const field = (key: string): Json | undefined => fieldOf(observation, key);
  const span = {
    id: textOf(field("id")),
    parent: textOf(field("parentObservationId")),
    start: Date.parse(textOf(field("startTime")) ?? "") || 0,
    end: Date.parse(textOf(field("endTime")) ?? "") || 0,
    calledTools: [unpack(field("toolCallNames"), note)].flat().flatMap((name) => textOf(name) ?? []),
  };
  const attributes = objectOf(unpack(objectOf(unpack(field("metadata"), note)).attributes, note));
  const [input, output] = [exportedValue(field("input"), note), exportedValue(field("output"), note)];
  if (field("type") === "TOOL" || (isToolSpan(attributes) && field("type") !== "GENERATION")) {
    const error = field("level") === "ERROR" ? (textOf(field("statusMessage")) ?? "") : undefined;
    const run = {
      ...attributes,
      ...(input !== null && { "input.value": input }),
      ...(output !== null && { "output.value": output }),
    };
    return { ...span, toolRun: toolRunIn(run, { name: textOf(field("name")), error }, note) };
  }
  if (field("type") !== "GENERATION") return { ...span, ...otherSpan(textOf(field("name")), output, note) };
  const { tools, model, ...turns } = withAttributes(modelCallOf(input, output, note), attributes, note);
  const system = readMessages(
    attributes["gen_ai.system_instructions"] ?? objectOf(output).instructions,
    "system",
    note,
  );
  if (turns.input.length + turns.output.length === 0) return span;
  if (turns.input[0]?.role !== "system") turns.input.unshift(...system);
  const modelCall = {
    ...turns,
    tools: [...tools, ...toolsIn(attributes, note)],
    model: textOf(field("model")) ?? model,
  };
  return { ...span, modelCall };
}

function modelCallOf(input: Json, output: Json, note: Note): ModelCall {
  // Langfuse's LangChain handler lists the tools among the messages.
  const isOffer = (message: Json): boolean =>
    isJsonObject(message) && message.role === "tool" && !message.tool_call_id && isJsonObject(message.content);
  const offers = Array.isArray(input) ? input.filter(isOffer).map((message) => objectOf(message).content ?? null) : [];
  const request = readRequest(Array.isArray(input) ? input.filter((message) => !isOffer(message)) : input, note);
  const response = readResponse(output, note);
  return {
    input: request.turns,
    output: response.turns,
    isBareText: isBareText(input, note),
    tools: [...request.tools, ...response.tools, ...readToolSchemas(offers, note)],
    model: request.model ?? response.model,
  };
}

/** The span's own attributes stand in where Langfuse's columns are empty, or hold less than they do. */
function withAttributes(columns: ModelCall, attributes: JsonObject, note: Note): ModelCall {
  const callCount = ({ output }: ModelCall): number => output.flatMap(callsIn).length;
  const stated = modelCallIn(attributes, true, note);
  const request =
    stated.input.length > 0 && (columns.input.length === 0 || (columns.isBareText && !stated.isBareText))
      ? stated
      : columns;
  const response = columns.output.length === 0 || callCount(stated) > callCount(columns) ? stated : columns;
  return {
    ...columns,
    input: request.input,
    isBareText: request.isBareText,
    output: withFinishReason(response.output, attributes),
  };
}

/** Exports hold every value as JSON text, plain text included. */
function exportedValue(value: Json | undefined, note: Note): Json {
  const inner = unpack(value, note) ?? null;
  return typeof inner === "string" && inner.startsWith('"') ? (tryParseJson(inner) ?? inner) : inner;
}

/** Scores from Langfuse's own evaluators are left out: a judge made them, so they cannot serve as a reference. */
function outcomeIn(scores: JsonObject[], note: Note): number | undefined {
  const marks = scores.filter(
    ({ name, source, observationId }) =>
      source !== "EVAL" && !observationId && OUTCOME_NAMES.includes(plainName(textOf(name) ?? "")),
  );
  const outcome = agreedOutcome(
    marks.map(({ stringValue, value }) => asRecordedOutcome(stringValue) ?? asRecordedOutcome(value)),
  );
  if (outcome === undefined && scores.length > 0)
    note("Traces whose Langfuse scores give no outcome, and are not read");
  return outcome;
}
