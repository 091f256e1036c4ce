import { isJsonObject, type Json } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import { tryParseExact } from "../exact-json.js";
import { locateJsonValues } from "../json-in-text.js";
import { endOfJson } from "../json-spans.js";
import { excerpt, type Form, findTool, isCall, listIn, type Passage, Unreadable } from "./form.js";

const CALL_KEY = /\b(?:arguments|args|parameters|params|input|tool|tool_name|function|tool_calls)\\?["']?\s{0,9}:/;
const WORD = /[\w.-]+/g;

/** A JSON list of calls, an object that wraps one, or one call to an object. Fences around it are just prose. */
export const jsonForm: Form = {
  opening: /\[\s{0,200}\{|\{\s{0,200}(?:["']|\w{1,40}:|$(?![\s\S]))|^[ \t]{0,40}\[\s{0,200}\][ \t\r]{0,40}$/m,

  read(text: string, start: number, tools: Tool[]): Passage {
    const end = endOfJson(text, start);
    // The whole calls inside a list that never closes are not the whole plan.
    if (end === undefined) throw new Unreadable(`the JSON at ${excerpt(text, start)} never closes`);
    const source = text.slice(start, end);
    const value = tryParseExact(source) ?? mend(source);
    const list = value === undefined ? undefined : listIn(value);
    if (list?.length === 0) return { role: "plan", entries: [], end };
    if (!speaksOfCalls(source, tools)) return { role: "mention", entries: [], end };
    if (list) return { role: "plan", entries: list, end };
    if (isJsonObject(value) && isCall(value)) return { role: "calls", entries: [value], end };
    throw new Unreadable(`the JSON at ${excerpt(source)} cannot be read as calls`);
  },
};

/** Prose may hold other JSON, such as an example of a result. */
function speaksOfCalls(source: string, tools: Tool[]): boolean {
  if (CALL_KEY.test(source)) return true;
  if (tools.length === 0) return /\bname["']?\s{0,9}:/.test(source);
  return (
    tools.some((tool) => source.includes(`"${tool.name}"`)) ||
    source.match(WORD)?.some((word) => findTool(word, tools)) === true
  );
}

function mend(source: string): Json | undefined {
  const [found] = locateJsonValues(source);
  return found && found.end - found.start === source.trim().length ? tryParseExact(found.json) : undefined;
}
