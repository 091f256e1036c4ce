// Lays out one plan for labelling. `html` takes text only as text.
/** @import { Attributes, Content } from "./elements.js" */
/** @import { Call, Json, JsonObject, Message, PageView, Tool } from "./types.js" */
import { conversationView, dataView, policyView } from "./conversation.js";
import { find, findAll, html } from "./elements.js";

/** The width from which label-plan.css puts the request beside the plan. */
const WIDE = matchMedia("(min-width: 56rem)");
WIDE.addEventListener("change", () => {
  for (const request of findAll("details", ".request:has(a.query)")) request.open = WIDE.matches;
});

/** @type {(value: Json | undefined) => JsonObject} */
const objectOrEmpty = (value) => (value instanceof Object && !Array.isArray(value) ? value : {});

/** @param {PageView} view */
export function planView({ request, messages: all = [], historyTurns, calls, groundTruth, tools }) {
  const start = all.findIndex(({ role }) => role !== "system");
  const messages = start < 0 ? [] : all.slice(start);
  const policies = all.slice(0, all.length - messages.length).map(({ content }) => policyView(content));
  const conversation =
    messages.length > 0 &&
    conversationView({ messages, calls, historyTurns: Math.max(0, historyTurns - policies.length) });
  const called = tools.filter(({ name }) => calls.some((call) => call.name === name));
  const others = tools.filter((tool) => !called.includes(tool));
  return html(
    "article",
    {},
    html(
      "aside",
      {},
      requestView(request, messages),
      policies.length > 0 && section("The agent’s policy", policies),
      html(
        "div",
        { class: "tools" },
        called.length > 0 && section("Tools called", called.map(openTool)),
        others.length > 0 && section("Other tools on offer", others.map(closedTool)),
      ),
    ),
    html(
      "div",
      { class: "work" },
      conversation
        ? section(calls.length > 0 ? "Conversation" : "Conversation, with no calls", conversation)
        : section("Calls to label", callsView(calls)),
      groundTruth && section("Ground truth", callsView(groundTruth)),
    ),
  );
}

/** @type {(title: string, content: Content) => HTMLElement} */
function section(title, content) {
  return html("section", {}, html("h2", {}, title), content);
}

/**
 * All that the user said, which stays in sight. Each turn leads to its place in the conversation.
 * @param {string} request
 * @param {Message[]} messages
 */
function requestView(request, messages) {
  const turns = messages.flatMap(({ role, content }, at) =>
    role === "user" && content.trim() ? [{ content, at }] : [],
  );
  const isInConversation = turns.some(({ content }) => content === request);
  const links = turns.map(({ content, at }) => {
    const link = html("a", { href: "#plan", class: content === request && "query" }, content);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      view.open = WIDE.matches;
      find("div", `[data-turn="${at}"]`).scrollIntoView();
    });
    return link;
  });
  const view = html(
    "details",
    { class: "request", open: (WIDE.matches || !isInConversation) && "" },
    html("summary", {}, html("h2", {}, "What the user asked"), html("span", { class: "request-preview" }, request)),
    !isInConversation && html("p", { class: "query" }, request),
    links,
  );
  return view;
}

/** @param {Call[]} calls */
function callsView(calls) {
  return calls.length > 0 ? conversationView({ messages: [], calls }) : html("p", {}, "No calls.");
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
    rows.length > 0 ? html("dl", {}, rows) : dataView(JSON.stringify(schema)),
  );
}
