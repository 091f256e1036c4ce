import { isJsonObject, type Json } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import { Unreadable } from "../plan-text/form.js";
import { PythonReader } from "../plan-text/python-reader.js";

/** Rewrites a message with the role `tool_call` or `tool_response`, as ms-swift and Plan-RewardBench have them. */
export function withoutCallRole(message: Json, note: Note): Json {
  if (!isJsonObject(message)) return message;
  if (message.role === "tool_response") return { ...message, role: "tool" };
  if (message.role !== "tool_call") return message;
  const content = unpack(message.content, note) ?? message;
  const calls = [typeof content === "string" ? pythonLiteral(content) : content].flat();
  // What cannot be read stays as a call with no name, which makes the trace incomplete.
  return { role: "assistant", tool_calls: calls.length > 0 ? calls : [{}] };
}

function pythonLiteral(text: string): Json {
  try {
    const reader = new PythonReader(text, 0);
    const value = reader.value(0);
    return text.slice(reader.position).trim() === "" ? value : {};
  } catch (error) {
    if (error instanceof Unreadable) return {};
    throw error;
  }
}
