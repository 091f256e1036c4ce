import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { Note } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField, type Row, rowsOf } from "../source.js";
import { addTraces } from "./add-traces.js";
import { readMessages } from "./messages.js";
import { agreedOutcome, asRecordedOutcome } from "./recorded-outcome.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Trace } from "./trace.js";
import { callsIn, objectOf, objectsIn, textOf } from "./turns.js";

/** Correct, partly correct, incorrect, and no answer. */
export const GRADES: Map<Json | undefined, number> = new Map([
  ["C", 1],
  ["P", 0.5],
  ["I", 0],
  ["N", 0],
]);

export const inspectLogs: Format = {
  name: "Inspect logs",
  detects: (row) => "task" in objectOf(row.eval),
  async read(sources, context): Promise<void> {
    const traces: Trace[] = [];
    for await (const log of rowsOf(sources)) {
      const samples = objectsIn(log.value.samples);
      if (samples.length === 0) context.note("Inspect logs with no samples, passed over", log.file);
      for (const [index, value] of samples.entries()) {
        const placeOf = (): string => log.placeOf(samples.length > 1 ? ["samples", index] : []);
        const sample = { value, file: log.file, index, placeOf };
        context.attempt(sample, (note) => traces.push(readSample(sample, objectOf(log.value.eval), note)));
      }
    }
    addTraces(traces, context);
  },
};

function readSample(row: Row, evaluation: JsonObject, note: Note): Trace {
  const { id, uuid, messages, events, scores, error, attachments } = row.value;
  if (textOf(id) === undefined) throw badField(row, "id", "a sample's id");
  if (!Array.isArray(messages)) throw badField(row, "messages", "a list of messages");
  const whole = (value: Json): Json => withAttachments(value, objectOf(attachments));
  const offers = objectsIn(events).flatMap(({ event, tools }) => (event === "model" ? objectsIn(tools) : []));
  const tools = new Map(offers.map((tool) => [tool.name, tool]));
  const turns = readMessages(whole(messages), "user", note);
  // The messages lack the calls of an agent that was used as a tool, and those that were summed up to save room.
  const read = new Set(turns.flatMap(callsIn).map((call) => call.id));
  const unread = objectsIn(events).find((event) => event.event === "tool" && !read.has(textOf(event.id)));
  return {
    origin: { file: row.file, placeOf: row.placeOf },
    task: `${textOf(evaluation.task) ?? "task"}-${textOf(id)}`,
    run: textOf(uuid),
    model: textOf(evaluation.model),
    turns,
    gap: unread && `the events show a call of ${textOf(unread.function) ?? "a tool"} that the messages lack`,
    tools: readToolSchemas(whole([...tools.values()]), note),
    outcome: outcomeIn(objectOf(scores), note),
    error: isJsonObject(error) ? (textOf(error.message) ?? "the sample failed") : undefined,
  };
}

/** A log keeps each long text once, and names it wherever it is used. */
function withAttachments(value: Json, attachments: JsonObject): Json {
  return JSON.parse(JSON.stringify(value), (_key, inner) => {
    const name = typeof inner === "string" ? /^attachment:\/\/(\w+)$/.exec(inner)?.[1] : undefined;
    return name !== undefined && Object.hasOwn(attachments, name) ? attachments[name] : inner;
  });
}

/** The value on which the scorers agree. Grades given by a model are left out, since they are a judge's opinions. */
function outcomeIn(scores: JsonObject, note: Note): number | undefined {
  const values = Object.entries(scores)
    .filter(([scorer]) => !/model_graded/.test(scorer))
    .map(([, score]) => objectOf(score).value);
  const outcome = agreedOutcome(values.map((value) => GRADES.get(value) ?? asRecordedOutcome(value)));
  if (outcome === undefined && Object.keys(scores).length > 0) {
    note("Inspect samples with no outcome, since their scores disagree, are a model's, or are not from 0 to 1");
  }
  return outcome;
}
