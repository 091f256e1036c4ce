import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { quote } from "../../records/schema-errors.js";
import { type Note, unpack } from "../exact-json.js";
import { withoutCallRole } from "./call-roles.js";
import { DIALECTS } from "./dialects.js";
import { hidesCall, showsCall } from "./signs.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Conversation, Turn } from "./trace.js";
import {
  callsIn,
  callTurn,
  expectingCall,
  gapTurn,
  joinTurns,
  merged,
  objectOf,
  objectsIn,
  outputIn,
  resultTurn,
  signatureOf,
  textOf,
  textTurn,
} from "./turns.js";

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

/** The types of part that are known to be no call and no result. */
const NO_CALL =
  /image|audio|video|file|document|inline_?data|^(blob|uri|data|binary|media|source.*|search_result|citations.*|container_upload|guardContent|compaction|step-start|mcp_list_tools|mcp_approval_\w+|(in|out)put_text|text|refusal)$/i;

/** A request body in any dialect, or its messages alone. */
export function readRequest(given: Json | undefined, note: Note): Conversation {
  const body = unpack(given, note);
  if (!isJsonObject(body) || "role" in body) return { turns: readMessages(body, "user", note), tools: [] };
  const readings = DIALECTS.map((dialect) => dialect.readRequest?.(body));
  const system = readings.find((reading) => reading?.system)?.system;
  const messages = readings.find((reading) => reading?.messages)?.messages;
  return {
    turns: joinTurns([...readMessages(system, "system", note).map(asSystem), ...readMessages(messages, "user", note)]),
    tools: readToolSchemas(body.tools ?? body.functions ?? objectOf(body.config ?? body.toolConfig).tools, note),
    model: textOf(body.model ?? body.modelId),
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
  const turns = readMessages(messages ?? bare, "assistant", note);
  const [choice = null] = objectsIn(body.choices ?? body.candidates);
  return {
    turns: showsCall(merged(body, { choices: choice, candidates: null, tools: null })) ? expectingCall(turns) : turns,
    tools: readToolSchemas(body.tools, note),
    model: textOf(body.model ?? body.modelVersion ?? body.model_version),
  };
}

/** `speaker` is the role of a message that states none. */
export function readMessages(given: Json | undefined, speaker: Speaker, note: Note): Turn[] {
  const value = unpack(given, note);
  if (typeof value === "string" && speaker !== "system" && hidesCall(value)) {
    const turns = [textTurn(speaker, value), gapTurn("messages are cut off, or are text that is not JSON")];
    return joinTurns(turns);
  }
  const called = new Set<string>();
  const turns = [value ?? []].flat().flatMap((message) => {
    const own = readMessage(withToolRole(withoutCallRole(message, note), called), speaker, note);
    for (const { name } of own.flatMap(callsIn)) called.add(name);
    return own;
  });
  return joinTurns(turns);
}

/** Whether a request was recorded as text alone, or as a list of texts, with no roles. */
export function isBareText(given: Json | undefined, note: Note): boolean {
  const body = unpack(given, note);
  return [objectOf(body).messages ?? body].flat().every((message) => typeof message === "string");
}

/** Some tracers give a result the name of its tool as its role. */
function withToolRole(message: Json, called: Set<string>): Json {
  if (!isJsonObject(message) || typeof message.role !== "string" || ROLES.has(message.role.toLowerCase()))
    return message;
  return called.has(message.role) ? { ...message, role: "tool", name: message.role } : message;
}

function readMessage(message: Json, speaker: Speaker, note: Note): Turn[] {
  if (!isJsonObject(message)) return readPart(message, speaker, note);
  const role = roleOf(message) ?? (isLonePart(message) ? undefined : speaker);
  if (!role) return readPart(message, speaker, note);
  const content = message.parts ?? message.content;
  if (role === "tool") return readToolMessage(message, content, note);
  const calls = callsOf(message, note);
  const isCalling = role !== "system" && showsCall(merged(message, { content: null, parts: null, tools: null }));
  const written = isCalling && calls.length === 0 ? callsWrittenIn(content, note) : undefined;
  if (written) return written;
  const said = [content ?? message.refusal ?? []].flat().flatMap((part) => readPart(part, role, note));
  if (content === undefined && calls.length === 0 && !message.role) note("Messages of no known shape, left out");
  const turns = [...said, ...withoutRepeats(calls, said)];
  return isCalling && (role === "assistant" || content === undefined) ? expectingCall(turns) : turns;
}

/** LangChain gives Anthropic's calls twice: as blocks of the content, and as `tool_calls`. */
function withoutRepeats(listed: Turn[], said: Turn[]): Turn[] {
  const blocks = said.filter((turn) => callsIn(turn).length > 0);
  return listed.filter((turn) => {
    const id = callsIn(turn)[0]?.id;
    const at = blocks.findIndex(
      (block) => (id !== undefined && callsIn(block)[0]?.id === id) || signatureOf(block) === signatureOf(turn),
    );
    return at < 0 || blocks.splice(at, 1).length === 0;
  });
}

/** The calls of a message whose content is the JSON text of `tool_calls`, as Koog writes it. */
function callsWrittenIn(content: Json | undefined, note: Note): Turn[] | undefined {
  const list = typeof content === "string" ? unpack(content, note) : undefined;
  const isCall = (entry: Json): boolean => isJsonObject(entry) && "id" in entry && "name" in objectOf(entry.function);
  return Array.isArray(list) && list.length > 0 && list.every(isCall) ? callsOf({ tool_calls: list }, note) : undefined;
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
  const listOf = (list: Json | undefined): Json[] => [unpack(list, note) ?? []].flat();
  const extra = objectOf(message.additional_kwargs);
  const lists = [
    [...listOf(message.tool_calls), ...listOf(message.invalid_tool_calls)],
    listOf(message.toolCalls),
    listOf(extra.tool_calls),
    objectsIn(message.function_call ?? extra.function_call),
  ];
  return (lists.find((list) => list.length > 0) ?? []).flatMap((entry) => {
    const call = objectOf(unpack(entry, note));
    return (
      dialectTurns(call, note) ?? [
        callTurn(
          { id: call.id, name: call.name, input: call.arguments ?? call.args ?? call.input ?? call.parameters },
          note,
        ),
      ]
    );
  });
}

function readToolMessage(message: JsonObject, content: Json | undefined, note: Note): Turn[] {
  const isResult = (part: JsonObject): boolean =>
    /result|response/i.test(textOf(part.type) ?? Object.keys(part).join());
  const results = objectsIn(content).flatMap((part) => (isResult(part) && dialectTurns(part, note)) || []);
  if (results.length > 0) return results;
  const { error, status } = message;
  const id = message.tool_call_id ?? message.toolCallId;
  const name = message.name ?? message.function ?? message.tool_name;
  const written = (id ?? name) === undefined ? callsWrittenIn(content, note) : undefined;
  if (written) return written;
  return [
    resultTurn({
      id,
      name,
      output: error ? (objectOf(error).message ?? error) : (content ?? outputIn(message)),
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
  if (typeof text === "string" && !/tool|function/i.test(type ?? "")) return [textTurn(speaker, text)];
  if (type === undefined || type === "cachePoint") return [];
  const isKnown = NO_CALL.test(type) && !/tool|function/i.test(type.replace("mcp_list_tools", ""));
  if (speaker !== "system" && !isKnown && ("type" in part || showsCall(part))) {
    return [gapTurn(`a part of a message has the unknown type ${quote(type)}`)];
  }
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
