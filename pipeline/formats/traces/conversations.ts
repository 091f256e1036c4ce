import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { type Row, rowsOf, type Source } from "../source.js";
import { fieldOf } from "../tidy-rows.js";
import { addTraces } from "./add-traces.js";
import { readRequest, readResponse } from "./messages.js";
import { OUTCOME_NAMES, readRecordedOutcome, readTrial } from "./recorded-outcome.js";
import { type LogEntry, RequestJoiner } from "./request-joiner.js";
import { isFilled } from "./signs.js";
import type { Gap, Turn } from "./trace.js";
import { callsIn, joinTurns, merged, objectOf, objectsIn, SharedTexts, textOf } from "./turns.js";

const MESSAGE_KEYS = ["messages", "contents", "conversation"];
const SCOPE_KEYS = ["conversation_id", "session_id", "thread_id"];

/** Message lists, request bodies and logged exchanges, of any API and in any mix. */
export const conversations: Format = {
  name: "OpenAI, Anthropic and Gemini conversations",
  detects: (row) => isMessage(row) || (fieldOf(row, "expected", "calls", "record") === undefined && holdsRequest(row)),
  async read(sources, context): Promise<void> {
    const joiner = new RequestJoiner();
    const texts = new SharedTexts();
    for (const source of sources) {
      for await (const row of conversationRows(source)) {
        context.attempt(row, (note) => {
          const entry = readEntry(row, note);
          entry.turns = texts.inTurns(entry.turns);
          joiner.add(entry, note);
        });
      }
    }
    addTraces(joiner.traces(), context);
  },
};

function isMessage(row: JsonObject): boolean {
  return "role" in row && ("content" in row || "parts" in row);
}

function holdsRequest(row: JsonObject): boolean {
  const body = requestIn(row);
  if (fieldOf(body, ...MESSAGE_KEYS) !== undefined) return true;
  return (
    objectsIn(body.input).some(isMessage) ||
    (body !== row && "input" in body) ||
    ("input" in body && "model" in body && !("output" in body))
  );
}

/** A row may hold a response's own keys beside those of its request. */
function replyWithin({ output, choices, candidates, stopReason }: JsonObject): Json | undefined {
  if (Array.isArray(output) || isJsonObject(objectOf(output).message))
    return { output: output ?? null, stopReason: stopReason ?? null };
  if (objectsIn(choices).some((choice) => "message" in choice)) return { choices: choices ?? null };
  return objectsIn(candidates).some((candidate) => "content" in candidate)
    ? { candidates: candidates ?? null }
    : undefined;
}

/** `body` is where a line of a batch file has it, and `inputBodyJson` where Bedrock's invocation log does. */
function requestIn(row: JsonObject, note: Note = () => {}): JsonObject {
  const request = unpack(fieldOf(row, "request", "body") ?? objectOf(row.input).inputBodyJson, note);
  return isJsonObject(request) ? request : row;
}

/** A file whose rows are messages is one conversation. */
async function* conversationRows(source: Source): AsyncGenerator<Row> {
  if (!isMessage(source.firstRow)) return yield* rowsOf([source]);
  const messages: Json[] = [];
  for await (const { value } of rowsOf([source])) messages.push(value);
  yield { value: { messages }, file: source.path, index: 0, placeOf: (): string => source.path };
}

/** What a row shows of calls outside its messages. */
function gapBeside(turns: Turn[], row: JsonObject): Gap | undefined {
  if (objectOf(row.output).outputBodyS3Path) return "a response is kept in S3, and is not in the log";
  const isListed = isFilled(fieldOf(row, "tool_calls")) && turns.flatMap(callsIn).length === 0;
  return isListed ? "the row lists tool calls, and its messages hold none" : undefined;
}

function readEntry(row: Row, note: Note): LogEntry {
  const body = requestIn(row.value, note);
  const messages = fieldOf(body, ...MESSAGE_KEYS) ?? body.input;
  const isList = typeof unpack(messages, note) === "object" && messages !== null;
  if (!isList && (typeof messages !== "string" || fieldOf(body, "messages", "conversation") !== undefined)) {
    throw new InputError("this row holds no list of messages", { fix: "Mend or remove it." });
  }
  const request = readRequest(
    merged(body, { messages: messages ?? null, tools: fieldOf(body, "tools") ?? null }),
    note,
  );
  const reply = unpack(
    fieldOf(row.value, "response") ?? objectOf(row.value.output).outputBodyJson ?? replyWithin(body),
    note,
  );
  const hasFailed = Boolean(objectOf(reply).error);
  if (hasFailed) note("Exchanges whose response is an error, read as a request alone");
  const response = readResponse(hasFailed ? undefined : reply, note);
  const marks = merged(objectOf(unpack(fieldOf(row.value, "metadata"), note)), row.value);
  const isExchange = body !== row.value;
  const turns = joinTurns([...request.turns, ...response.turns]);
  return {
    origin: { file: row.file, placeOf: row.placeOf },
    request: request.turns,
    turns,
    tools: request.tools,
    gap: gapBeside(turns, row.value),
    model: textOf(fieldOf(row.value, "generator", "model", "modelId")) ?? request.model ?? response.model,
    // The id of an exchange is the request's, and not the task's.
    task: textOf(fieldOf(marks, "task_id") ?? (isExchange ? undefined : fieldOf(row.value, "id"))),
    scope: textOf(fieldOf(marks, ...SCOPE_KEYS)),
    trial: readTrial(fieldOf(marks, "trial")),
    outcome: readRecordedOutcome(fieldOf(marks, ...OUTCOME_NAMES)),
    isLogged: isExchange || reply !== undefined,
    responseId: textOf(objectOf(reply).id),
    previousId: textOf(body.previous_response_id),
  };
}
