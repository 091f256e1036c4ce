import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { quote } from "../../records/schema-errors.js";
import { type Note, unpack } from "../exact-json.js";
import { DIALECTS } from "./dialects.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Conversation, Turn } from "./trace.js";
import { callTurn, joinTurns, objectOf, objectsIn, resultTurn, textOf, textTurn } from "./turns.js";

type Speaker = "system" | "user" | "assistant";

const ROLES = new Map<string, Speaker | "tool">([
  ["system", "system"],
  ["developer", "system"],
  ["user", "user"],
  ["human", "user"],
  ["assistant", "assistant"],
  ["model", "assistant"],
  ["ai", "assistant"],
  ["tool", "tool"],
  ["function", "tool"],
]);

/** A request body in any dialect, or its messages alone. */
export function readRequest(given: Json | undefined, note: Note): Conversation {
  const body = unpack(given, note);
  if (!isJsonObject(body) || "role" in body) return { turns: readMessages(body, "user", note), tools: [] };
  const readings = DIALECTS.map((dialect) => dialect.readRequest?.(body));
  const system = readings.find((reading) => reading?.system)?.system;
  const messages = readings.find((reading) => reading?.messages)?.messages;
  return {
    turns: joinTurns([...readMessages(system, "system", note).map(asSystem), ...readMessages(messages, "user", note)]),
    tools: readToolSchemas(body.tools ?? body.functions ?? objectOf(body.config).tools, note),
    model: textOf(body.model),
  };
}

/** A response body in any dialect, or its messages alone. */
export function readResponse(given: Json | undefined, note: Note): Conversation {
  const value = unpack(given, note);
  const body = objectOf(value);
  const messages = DIALECTS.map((dialect) => dialect.readResponse?.(body, note)).find(Boolean);
  const isMessage = ["role", "content", "parts", "tool_calls"].some((key) => key in body);
  // Any other object is a structured answer.
  const bare = isJsonObject(value) && !isMessage ? JSON.stringify(value) : value;
  return {
    turns: readMessages(messages ?? bare, "assistant", note),
    tools: readToolSchemas(body.tools, note),
    model: textOf(body.model ?? body.modelVersion ?? body.model_version),
  };
}

/** `speaker` is the role of a message that states none. */
export function readMessages(given: Json | undefined, speaker: Speaker, note: Note): Turn[] {
  const messages = [unpack(given, note) ?? []].flat();
  return joinTurns(messages.flatMap((message) => readMessage(message, speaker, note)));
}

function readMessage(message: Json, speaker: Speaker, note: Note): Turn[] {
  if (!isJsonObject(message)) return readPart(message, speaker, note);
  const role = roleOf(message) ?? (isLonePart(message) ? undefined : speaker);
  if (!role) return readPart(message, speaker, note);
  const content = message.parts ?? message.content;
  if (role === "tool") return readToolMessage(message, content, note);
  const calls = callsOf(message, note);
  const said = [content ?? message.refusal ?? []].flat().flatMap((part) => readPart(part, role, note));
  if (content === undefined && calls.length === 0 && !message.role) note("Messages of no known shape, left out");
  // LangChain gives Anthropic's calls twice: as blocks of the content, and as `tool_calls`.
  const saysCalls = said.some((turn) => turn.role === "assistant" && turn.calls.length > 0);
  return saysCalls ? said : [...said, ...calls];
}

/** A list of messages may hold parts with no message around them, as the items of OpenAI's Responses are. */
function isLonePart(item: JsonObject): boolean {
  return !("parts" in item) && ["type", "text", "toolName"].some((key) => key in item);
}

function roleOf({ role, type }: JsonObject): Speaker | "tool" | undefined {
  const known = ROLES.get((textOf(role ?? type) ?? "").trim().toLowerCase());
  if (role === undefined || role === null) return type === "function" ? undefined : known;
  if (known) return known;
  throw new InputError(`a message has the role ${quote(role)}`, { fix: "Use system, user, assistant or tool." });
}

function callsOf(message: JsonObject, note: Note): Turn[] {
  const lists = [message.tool_calls, message.toolCalls, objectOf(message.additional_kwargs).tool_calls];
  const listed = lists.map((list) => [unpack(list, note) ?? []].flat()).find((list) => list.length > 0);
  return (listed ?? objectsIn(message.function_call)).flatMap((entry) => {
    const call = objectOf(entry);
    return (
      dialectTurns(call, note) ?? [callTurn({ id: call.id, name: call.name, input: call.arguments ?? call.args }, note)]
    );
  });
}

function readToolMessage(message: JsonObject, content: Json | undefined, note: Note): Turn[] {
  const isResult = (part: JsonObject): boolean =>
    /result|response/i.test(textOf(part.type) ?? Object.keys(part).join());
  const results = objectsIn(content).flatMap((part) => (isResult(part) && dialectTurns(part, note)) || []);
  if (results.length > 0) return results;
  const { error, status } = message;
  return [
    resultTurn({
      id: message.tool_call_id,
      name: message.name ?? message.function ?? message.tool_name,
      output: error ? (objectOf(error).message ?? error) : content,
      failed: Boolean(error) || status === "error",
    }),
  ];
}

function readPart(part: Json, speaker: Speaker, note: Note): Turn[] {
  if (part === null) return [];
  if (!isJsonObject(part)) return [textTurn(speaker, typeof part === "string" ? part : JSON.stringify(part))];
  const turns = dialectTurns(part, note);
  if (turns) return turns;
  const type = textOf(part.type) ?? Object.keys(part).find((key) => part[key] !== null && !/^thought/.test(key));
  if (part.thought === true || /thinking|reasoning/.test(type ?? "")) {
    note("Conversations with a model's reasoning, which is left out");
    return [];
  }
  const text = part.text ?? part.refusal ?? (type === "text" ? part.content : undefined);
  if (typeof text === "string") return [textTurn(speaker, text)];
  if (type === undefined) return [];
  note("Conversations with images or other parts that are not text, which are shown by their type alone");
  return [textTurn(speaker, `[${type}]`)];
}

function dialectTurns(part: JsonObject, note: Note): Turn[] | undefined {
  for (const dialect of DIALECTS) {
    const turns = dialect.readPart(part, note);
    if (turns) return turns;
  }
  return undefined;
}

/** Gemini's system instruction may bear the role `user`. */
function asSystem(turn: Turn): Turn {
  return turn.role === "user" ? { ...turn, role: "system" } : turn;
}
