import { InputError } from "../../records/errors.js";
import { canonicalJson, isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import { isFilled } from "./signs.js";
import type { Gap, ToolTurn, TraceCall, Turn } from "./trace.js";

type Given = Json | undefined;

export const MISSING_CALL: Gap = "a message shows a call, as by its finish reason, and none could be read from it";

const TEXTS_KNOWN = 1000;

/** The keys of a tool result that do not hold its output. */
const RESULT_LABEL = /^(role|type|id|name|function|status|index|source|\w*(_id|Id|_name|Name)|is_error|cache_control)$/;

export function textTurn(role: "system" | "user" | "assistant", text: string): Turn {
  return role === "assistant" ? { role, text, calls: [] } : { role, text };
}

export function callTurn(call: { id?: Given; name: Given; input: Given }, note: Note): Turn {
  if (typeof call.name !== "string" || call.name === "") return gapTurn("a tool call has no name");
  return { role: "assistant", text: "", calls: [callOf(call, note)] };
}

/** Stands where a message shows a call that cannot be read. */
export function gapTurn(gap: Gap): Turn {
  return { role: "assistant", text: "", calls: [], gap };
}

export function gapIn(turn: Turn): Gap | undefined {
  return turn.role === "assistant" ? (turn.gap ?? (turn.lacksCall && MISSING_CALL)) : undefined;
}

/** The turns of a message that shows a call, marked if none was read. */
export function expectingCall(turns: Turn[]): Turn[] {
  const isRead = turns.some((turn) => turn.role === "tool" || callsIn(turn).length > 0);
  return isRead ? turns : joinTurns([...turns, { role: "assistant", text: "", calls: [], lacksCall: true }]);
}

export function callOf({ id, name, input }: { id?: Given; name: Given; input: Given }, note: Note): TraceCall {
  if (typeof name !== "string" || name === "") {
    throw new InputError("a tool call has no name", { fix: "Mend or remove this conversation." });
  }
  // Providers send "" or null for a tool that takes nothing.
  const args = unpack(input === "" ? null : input, note) ?? {};
  if (isJsonObject(args)) return { id: textOf(id), name, arguments: args };
  note('Calls whose arguments are not a JSON object, kept under the key "input"');
  return { id: textOf(id), name, arguments: { input: args } };
}

export function resultTurn(result: { id?: Given; name?: Given; output: Given; failed?: boolean }): ToolTurn {
  const { id, name, output = null, failed = false } = result;
  return { role: "tool", id: textOf(id), name: textOf(name), output: withoutBlocks(output), failed };
}

/** The output in a tool result. Under a key that no format is known to use, it is kept with that key. */
export function outputIn(result: JsonObject): Json {
  const known = result.content ?? result.output ?? result.response ?? result.result;
  if (known !== undefined && known !== null) return known;
  const rest = Object.entries(result).filter(([key, value]) => !RESULT_LABEL.test(key) && isFilled(value));
  return rest.length > 0 ? Object.fromEntries(rest) : null;
}

/** A result that is given as blocks of text is that text. */
function withoutBlocks(output: Json): Json {
  const blocks = objectsIn(Array.isArray(output) ? output : []);
  const isText = ({ type, text }: JsonObject): boolean =>
    /^(input_)?text$/.test(textOf(type) ?? "") && typeof text === "string";
  const isAllText = Array.isArray(output) && output.length > 0 && blocks.filter(isText).length === output.length;
  return isAllText ? blocks.map(({ text }) => text).join("\n") : output;
}

/** Makes one turn of all that one side says before another speaks, so that parallel calls stand together. */
export function joinTurns(turns: Turn[]): Turn[] {
  const joined: Turn[] = [];
  for (const turn of turns) {
    const last = joined.at(-1);
    if (turn.role === "tool") joined.push(turn);
    else if (turn.text.trim() === "" && callsIn(turn).length === 0 && !gapIn(turn)) continue;
    else if (last?.role !== turn.role)
      joined.push(turn.role === "assistant" ? { ...turn, calls: [...turn.calls] } : { ...turn });
    else {
      last.text = [last.text, turn.text].filter((text) => text.trim() !== "").join("\n\n");
      if (last.role !== "assistant") continue;
      for (const call of callsIn(turn)) last.calls.push(call);
      if (turn.role === "assistant" && turn.gap) last.gap ??= turn.gap;
      if (last.calls.length > 0) delete last.lacksCall;
      else if (turn.role === "assistant" && turn.lacksCall) last.lacksCall = true;
    }
  }
  return joined;
}

/**
 * Gives equal texts one string, since a log repeats its policy in every trace and its history in every request. It
 * knows only the latest texts, so that it keeps little alive.
 */
export class SharedTexts {
  private readonly texts = new Map<string, string>();

  of<Value extends Given>(value: Value): Value {
    if (typeof value !== "string") return value;
    if (this.texts.size >= TEXTS_KNOWN) this.texts.clear();
    if (!this.texts.has(value)) this.texts.set(value, value);
    return this.texts.get(value) as Value;
  }

  /** The same turns, in a list with no spare room. */
  inTurns(turns: Turn[]): Turn[] {
    return turns.map((turn) => {
      if (turn.role === "tool") turn.output = this.of(turn.output);
      else turn.text = this.of(turn.text);
      return turn;
    });
  }
}

export function callsIn(turn: Turn): TraceCall[] {
  return turn.role === "assistant" ? turn.calls : [];
}

/** The ids that a provider drew at random. `call_0` and `search:1` come again in every conversation, and are left out. */
export function randomIdsIn(turn: Turn): string[] {
  return callsIn(turn).flatMap(({ id = "" }) => (isRandomId(id) ? id : []));
}

export function isRandomId(id: string): boolean {
  return id.split(/[^a-z\d]/i).some((run) => run.length >= 20 || (run.length >= 8 && /\d/.test(run)));
}

export function isAlike(a: TraceCall, b: TraceCall): boolean {
  return canonicalJson(a.arguments) === canonicalJson(b.arguments);
}

/** Equal for a turn and its later repeats, in which clients change ids, spacing, and how outputs are wrapped. */
export function signatureOf(turn: Turn): string {
  if (turn.role === "tool") return turn.role;
  const calls = callsIn(turn).map((call) => [call.name, call.arguments]);
  return canonicalJson([turn.role, calls.length > 0 ? calls : turn.text.replace(/\s+/g, "")]);
}

/** A name or an id. Undefined for anything else, and for empty text. */
export function textOf(value: Given): string | undefined {
  return (typeof value === "string" && value !== "") || typeof value === "number" ? String(value) : undefined;
}

export function objectOf(value: Given): JsonObject {
  return isJsonObject(value) ? value : {};
}

/**
 * The keys of both, with the later values. After a spread, V8 gives each object that gains a key a hidden class of its
 * own, and those of a large log pile up until a full collection.
 */
export function merged(first: JsonObject, second: JsonObject): JsonObject {
  return Object.fromEntries([...Object.entries(first), ...Object.entries(second)]);
}

/** The objects in a list. A lone object counts as a list of one. */
export function objectsIn(value: Given): JsonObject[] {
  return (Array.isArray(value) ? value : [value]).filter(isJsonObject);
}
