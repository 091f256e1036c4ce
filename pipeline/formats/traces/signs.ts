import { isJsonObject, type Json } from "../../records/json.js";

const CALL_KEY = /^(tool_?(calls?|uses?|invocations?|results?|call_?id|use_?id)|function_?(calls?|response))$/i;
const CALL_TYPE = /^(tool|function)[_-]?(call|use|result)/i;
const FINISH_KEY = /(^|\.)(finish|stop)_?reasons?$/i;
const FINISH_FOR_CALL = /tool[_-]?(call|use)|function_call/i;

/** How JSON, an event stream or a printed Python object begins. */
const DATA_START = /^\s*(\[?\s*\{\s*["']|(data|event):|\[?[A-Z]\w+\(\w+=)/;
const CALL_IN_TEXT =
  /(tool_?(calls?|use)|function_?call)["']?\s*[:=]\s*(\[\s*[^\]\s]|\{|[A-Z]\w+\()|[:=]\s*["'](tool_(calls?|use)|function_call)["']/;
const MESSAGES_IN_TEXT = /^\s*\[?\s*\{\s*".*"?(role|choices|candidates|messages|toolCallId)"\s*:/s;

/** Whether a value of any shape shows that a tool was called: by a key, a type or a finish reason. Text is not searched. */
export function showsCall(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(showsCall);
  if (!isJsonObject(value)) return false;
  if (typeof value.name === "string" && ("arguments" in value || "args" in value || "input" in value)) return true;
  return Object.entries(value).some(([key, inner]) => {
    if (CALL_KEY.test(key)) return isFilled(inner);
    if (key === "type" && typeof inner === "string") return CALL_TYPE.test(inner);
    return isFinishForCall(key, inner) || showsCall(inner);
  });
}

/** Whether a key and its value say that a model stopped in order to call a tool. */
export function isFinishForCall(key: string, value: Json): boolean {
  return FINISH_KEY.test(key) && FINISH_FOR_CALL.test(JSON.stringify(value));
}

/** Whether a text that does not parse as JSON holds a call, or messages that were cut off and may have held one. */
export function hidesCall(text: string): boolean {
  return DATA_START.test(text) && (CALL_IN_TEXT.test(text) || MESSAGES_IN_TEXT.test(text));
}

export function isFilled(value: Json | undefined): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length > 0;
  return Boolean(value) && !/^(\[\]|\{\}|null|none|auto)$/i.test(String(value));
}
