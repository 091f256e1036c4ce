import { valueAt } from "../../records/arguments.js";
import { idAt } from "../../records/calls.js";
import type { DraftStep } from "../../records/dependencies.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { readCalls } from "../calls.js";
import { decoded } from "../exact-json.js";
import { badField, type Row } from "../source.js";

/** The expected calls of a row: a plain list in the released set, and a conversation in the authors' pipeline. */
export function readGroundTruth(row: Row): DraftStep[] {
  const key =
    row.value.expected_responses && !row.value.expected_tool_calls ? "expected_responses" : "expected_tool_calls";
  const list = decoded(row.value[key]);
  const steps = Array.isArray(list) && (list.length > 0 && list.every(isMessage) ? readTurns(list) : readCalls(list));
  if (!steps) throw badField(row, key, "a list of calls or of messages");
  return steps;
}

function isMessage(value: Json): value is JsonObject {
  return isJsonObject(value) && ("role" in value || "tool_calls" in value);
}

function readTurns(messages: JsonObject[]): DraftStep[] | undefined {
  const steps: DraftStep[] = [];
  const stepOfCall = new Map<Json | undefined, DraftStep>();
  for (const [turn, message] of messages.entries()) {
    for (const [callId, output] of outputsIn(message)) {
      const step = stepOfCall.get(callId);
      if (step) step.output = output;
    }
    const written = decoded(message.tool_calls) || [];
    const calls = readCalls(written);
    if (!calls) return undefined;
    for (const [index, call] of calls.entries()) {
      const step = { id: idAt(steps.length), name: call.name, arguments: call.arguments, turn };
      steps.push(step);
      stepOfCall.set(valueAt(written, [String(index), "id"]), step);
    }
  }
  return steps;
}

/** One tool message answers a whole turn, as `[{output: {function: CALL_ID, output}}]`. */
function outputsIn({ role, content, tool_call_id: callId }: JsonObject): [string, Json][] {
  if (role !== "tool") return [];
  const value = decoded(content) ?? null;
  if (typeof callId === "string") return [[callId, value]];
  return [value].flat().flatMap((item): [string, Json][] => {
    const { function: id, output = null } =
      isJsonObject(item) && isJsonObject(item.output) ? item.output : ({} as JsonObject);
    return typeof id === "string" ? [[id, output]] : [];
  });
}
