// Lays out one plan for labelling. `html` takes text only as text.
/** @import { Attributes, Content } from "./elements.js" */
/** @import { Call, Json, JsonObject, JudgeView, Message, Tool } from "./types.js" */
import { html } from "./elements.js";

const LONG_TEXT = 400;

/** @type {(value: Json | undefined) => JsonObject} */
const objectOrEmpty = (value) => (value instanceof Object && !Array.isArray(value) ? value : {});

/** @param {JudgeView} view */
export function planView({ query, messages, calls, groundTruth, tools }) {
  const called = tools.filter(({ name }) => calls.some((call) => call.name === name));
  const others = tools.filter((tool) => !called.includes(tool));
  return html(
    "article",
    { class: tools.length > 0 ? "with-tools" : "" },
    html(
      "div",
      {},
      section("Query", html("p", { class: "query" }, query)),
      messages && section("Conversation", messages.map(messageView)),
      section("Calls to label", callsView(calls)),
      groundTruth && section("Ground truth", callsView(groundTruth)),
    ),
    tools.length > 0 &&
      html(
        "aside",
        {},
        called.length > 0 && section("Tools called", called.map(openTool)),
        others.length > 0 && section("Other tools on offer", others.map(closedTool)),
      ),
  );
}

/** @type {(title: string, content: Content) => HTMLElement} */
function section(title, content) {
  return html("section", {}, html("h2", {}, title), content);
}

/** @param {Message} message */
function messageView({ role, content, calls = [], callId }) {
  const text = role === "tool" || role === "system" ? folded(content) : html("p", {}, content);
  const made = calls.map((call) => html("code", {}, `${call.id} ${call.name}(${JSON.stringify(call.arguments)})`));
  const speaker = html("span", {}, callId ? `${role} ${callId}` : role);
  return html("div", { class: "message", "data-role": role }, speaker, html("div", {}, content && text, made));
}

/** @param {Call[]} calls */
function callsView(calls) {
  return calls.length > 0 ? html("ol", { class: "calls" }, calls.map(callView)) : html("p", {}, "No calls.");
}

/** @param {Call} call */
function callView({ id, name, arguments: given, output, error }) {
  const rows = Object.entries(given).map(([key, value]) => [html("dt", {}, key), html("dd", {}, valueView(value))]);
  return html(
    "li",
    {},
    html("h3", {}, html("span", { class: "call-id" }, id), name),
    rows.length > 0 && html("dl", {}, rows),
    output !== undefined && result("Output", typeof output === "string" ? output : JSON.stringify(output)),
    error !== undefined && result("Error", error),
  );
}

/** @param {Json} value Text keeps its quotes, since "7" is not 7. */
function valueView(value) {
  const { $from, ...rest } = objectOrEmpty(value);
  if (typeof $from === "string" && Object.keys(rest).length === 0)
    return html("span", { class: "wire" }, `from ${$from}`);
  const short = JSON.stringify(value);
  if (short.length <= 70) return short;
  if (!Array.isArray(value)) return JSON.stringify(value, null, 2);
  return `[${value.map((each) => JSON.stringify(each)).join(",\n ")}]`;
}

/** @type {(title: string, text: string) => HTMLElement} */
function result(title, text) {
  return html("div", { class: "result" }, html("span", {}, title), folded(text));
}

/** @param {string} text */
function folded(text) {
  if (text.length <= LONG_TEXT) return html("pre", {}, text);
  const opening = `${text.slice(0, 120)}… (${text.length.toLocaleString("en-US")} characters)`;
  return html("details", {}, html("summary", {}, opening), html("pre", {}, text));
}

/** @param {Tool} tool */
const openTool = (tool) => toolView(tool, { class: "tool", open: "" });
/** @param {Tool} tool */
const closedTool = (tool) => toolView(tool, { class: "tool other" });

/** @type {(tool: Tool, attributes: Attributes) => HTMLElement} */
function toolView({ name, description, parameters, returns }, attributes) {
  return html(
    "details",
    attributes,
    html("summary", {}, html("code", {}, name), description && html("span", {}, description)),
    fieldsView("Takes", parameters),
    fieldsView("Gives", returns),
  );
}

/** @type {(title: string, schema: JsonObject | undefined) => Content} */
function fieldsView(title, schema) {
  if (!schema) return undefined;
  const required = Array.isArray(schema.required) ? schema.required : [];
  const rows = Object.entries(objectOrEmpty(schema.properties)).map(([name, field]) => {
    const { type, description, ...limits } = objectOrEmpty(field);
    const facts = [type, title === "Takes" && !required.includes(name) && "optional"].flat().filter(Boolean);
    const rest = Object.entries(limits).map(([key, value]) => `${key} ${JSON.stringify(value)}`);
    const said = typeof description === "string" && ` ${description}`;
    return [html("dt", {}, name), html("dd", {}, html("i", {}, [...facts, ...rest].join(", ")), said)];
  });
  return html(
    "div",
    {},
    html("h4", {}, title),
    rows.length > 0 ? html("dl", {}, rows) : folded(JSON.stringify(schema)),
  );
}
