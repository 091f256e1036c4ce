import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { GRADES, inspectLogs } from "../traces/inspect.js";
import { objectOf, objectsIn, textOf } from "../traces/turns.js";
import { fieldsOf, type Grade, type Graded, type ResultFormat } from "./graded.js";

/** The scores in an Inspect log. */
export const inspectResults: ResultFormat = {
  outputsIn: (log) =>
    inspectLogs.detects(log) ? objectsIn(log.samples).map((sample) => outputOf(sample, objectOf(log.eval))) : undefined,
  hasFieldsOfTasks: true,
};

function outputOf({ id, messages, output, metadata, scores }: JsonObject, { model }: JsonObject): Graded {
  const said = objectsIn(messages).map(({ content, tool_calls }) => [
    content,
    objectsIn(tool_calls).map((call) => [call.function, call.arguments]),
  ]);
  const fields = Object.entries(fieldsOf("metadata", objectOf(metadata)));
  return {
    name: textOf(id) ?? "sample",
    task: id,
    output: [said, objectsIn(objectOf(output).choices).map(({ message }) => objectOf(message).content)],
    generator: textOf(model),
    fields: Object.fromEntries(fields.map(([name, value]) => [name, asScore(value)])),
    grades: Object.entries(objectOf(scores)).flatMap(([scorer, score]) => gradesOf(scorer, objectOf(score))),
  };
}

function gradesOf(scorer: string, score: JsonObject): Grade[] {
  // Once a person has edited a score, the scorer's own is the first in its history.
  const [{ value = null, explanation } = score] = objectsIn(score.history);
  const reason = textOf(explanation);
  // Older versions write a reply with no grade as incorrect.
  if (reason?.startsWith("Grade not found in model output")) return [{ grader: scorer, score: null, reason }];
  if (!isJsonObject(value)) return [{ grader: scorer, score: asScore(value), reason }];
  return Object.entries(value).map(([key, part]) => ({ grader: `${scorer}.${key}`, score: asScore(part), reason }));
}

function asScore(value: Json): Json {
  return GRADES.get(value) ?? value;
}
