// Draws a conversation, with each call once and its result folded under it. Its styles are in conversation.css.
/** @import { Content } from "./elements.js" */
/** @import { Call, Json, Message } from "./types.js" */
import { html } from "./elements.js";
import { markdownView } from "./markdown.js";

/** A value up to this long is written on one line. */
const ONE_LINE = 56;
/** A result in plain words up to this long is not folded. */
const SHORT_RESULT = 200;
const SPEAKER_NAMES = { system: "Policy", user: "User", assistant: "Agent", tool: "Tool" };
const JSON_TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+/g;

/**
 * @typedef {object} Conversation
 * @property {Message[]} messages
 * @property {Call[]} [calls] The plan's calls, with their results. Those that no message holds are drawn last.
 * @property {number} [historyTurns] How many of the messages came before the plan. Their calls may share its ids.
 */

/**
 * A turn has its position in `messages` as `data-turn`, and a call has its id as `data-call`. A tool's message is drawn
 * in the call that it answers, and that result has the `data-turn`.
 * @param {Conversation} conversation
 */
export function conversationView({ messages, calls = [], historyTurns = 0 }) {
  const undrawn = new Set(calls);
  /** @type {Map<string | undefined, { call: Call, replies: HTMLElement[] }>} The latest call with each id. */
  const latest = new Map();
  const turns = messages.flatMap((message, at) => {
    if (at === historyTurns) latest.clear();
    const answered = message.role === "tool" && latest.get(message.callId);
    if (answered) {
      answered.replies.push(resultView(message.content, { isError: answered.call.error !== undefined, turn: at }));
      return [];
    }
    const made = (message.calls ?? []).map((said) => {
      const own = at < historyTurns ? undefined : [...undrawn].find((call) => isSameCall(call, said));
      if (own) undrawn.delete(own);
      const entry = { call: own ?? said, replies: [] };
      latest.set(said.id, entry);
      return entry;
    });
    return [{ message, at, made }];
  });
  const firstOwn = turns.find(({ at }) => at >= historyTurns);
  return html(
    "div",
    { class: "conversation" },
    turns.map((turn) => [
      historyTurns > 0 && turn === firstOwn && turnDivider("The turns above came before this plan"),
      turnView(
        turn.message,
        turn.at,
        turn.made.map(({ call, replies }) => callView(call, replies)),
      ),
    ]),
    undrawn.size > 0 && [
      messages.length > 0 && turnDivider("Calls with no recorded turn"),
      ...[...undrawn].map((call) => callView(call, [])),
    ],
  );
}

/** @type {(a: Call, b: Call) => boolean} */
const isSameCall = (a, b) =>
  a.id === b.id && a.name === b.name && JSON.stringify(a.arguments) === JSON.stringify(b.arguments);

/** @param {string} text */
const turnDivider = (text) => html("p", { class: "turn-divider" }, text);

/** @type {(message: Message, at: number, calls: HTMLElement[]) => HTMLElement} */
function turnView({ role, content }, at, calls) {
  const draw = { system: policyView, user: typedView, assistant: markdownView, tool: resultView }[role];
  return html(
    "div",
    { class: "turn", "data-role": role, "data-turn": at },
    html("span", { class: "speaker" }, SPEAKER_NAMES[role]),
    html("div", {}, content.trim() && draw(content), calls),
  );
}

/** @param {string} text What a user typed is shown as they typed it. */
const typedView = (text) => html("p", { class: "typed" }, text);

/** @param {string} text A system prompt. */
export function policyView(text) {
  const opening = text.trim().split("\n", 1).join().replace(/^#+ /, "");
  return foldedView(opening, foldSize(text.trim().split(/\s+/).length, "word"), markdownView(text));
}

/** @type {(call: Call, replies: HTMLElement[]) => HTMLElement} */
function callView({ id, name, arguments: given, output, error }, replies) {
  const rows = Object.entries(given).map(([key, value]) =>
    html("div", {}, html("dt", {}, key), html("dd", {}, argumentView(value))),
  );
  const recorded = [
    output !== undefined && resultView(typeof output === "string" ? output : JSON.stringify(output)),
    error !== undefined && resultView(error, { isError: true }),
  ];
  return html(
    "div",
    { class: "call", "data-call": id },
    html(
      "div",
      { class: "call-head" },
      html("span", { class: "call-name" }, html("span", { class: "call-id" }, id), name),
      rows.length > 0 && html("dl", {}, rows),
    ),
    replies.length > 0 ? replies : recorded,
  );
}

/** @param {Json} value Text keeps its quotes, since "7" is not 7. */
function argumentView(value) {
  const isWire = value instanceof Object && "$from" in value && Object.keys(value).length === 1;
  if (isWire && typeof value.$from === "string") return html("span", { class: "wire" }, `from ${value.$from}`);
  return indentedJson(JSON.stringify(value));
}

/** @type {(text: string, options?: { isError?: boolean, turn?: number }) => HTMLElement} */
function resultView(text, { isError = false, turn } = {}) {
  return html(
    "div",
    { class: isError ? "result failed" : "result", "data-turn": turn ?? false },
    html("span", {}, isError ? "Error" : "Result"),
    text.trim() ? dataView(text) : html("i", {}, "empty"),
  );
}

/** @param {string} text JSON is formatted, and anything long is folded. */
export function dataView(text) {
  const value = parsedOrText(text);
  if (!(value instanceof Object)) {
    const whole = html("pre", {}, text);
    return text.length <= SHORT_RESULT ? whole : foldedView(text, foldSize(text.length, "character"), whole);
  }
  const formatted = indentedJson(text);
  const whole = html("pre", {}, formatted);
  if (!formatted.includes("\n")) return whole;
  return foldedView(formatted, foldSize(Object.keys(value).length, Array.isArray(value) ? "item" : "field"), whole);
}

/** @type {(text: string) => unknown} */
function parsedOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {string} json It is laid out token by token, since parsing would round a long number and reorder keys. */
function indentedJson(json) {
  /** @type {string[][]} The entries so far of each array or object that is open. The last entry is being written. */
  const open = [[""]];
  /** @param {string} text */
  const write = (text) => open.at(-1)?.push(`${open.at(-1)?.pop()}${text}`);
  for (const [token] of json.matchAll(JSON_TOKENS)) {
    if (token === "{" || token === "[") open.push([""]);
    else if (token === ",") open.at(-1)?.push("");
    else if (token === ":") write(": ");
    else if (token === "}" || token === "]") {
      const [entries = [], start] = [open.pop(), token === "}" ? "{" : "["];
      const line = entries.join(", ");
      write(
        start + (line.length <= ONE_LINE ? line : `\n${entries.join(",\n")}`.replaceAll("\n", "\n  ").concat("\n")),
      );
      write(token);
    } else write(token.startsWith('"') ? JSON.stringify(JSON.parse(token)) : token);
  }
  return open.flat().join("");
}

/** @type {(opening: string, size: string, content: Content) => HTMLElement} */
function foldedView(opening, size, content) {
  const preview = html("span", { class: "fold-preview" }, opening.slice(0, SHORT_RESULT));
  return html("details", { class: "fold" }, html("summary", {}, html("span", {}, size), preview), content);
}

/** @type {(count: number, noun: string) => string} */
const foldSize = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
