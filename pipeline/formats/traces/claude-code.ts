import type { Json, JsonObject } from "../../records/json.js";
import type { Note } from "../exact-json.js";
import type { Format } from "../format.js";
import { stemOf } from "../source.js";
import { addTraces } from "./add-traces.js";
import { readMessages } from "./messages.js";
import { showsCall } from "./signs.js";
import type { Trace } from "./trace.js";
import { objectOf, objectsIn, textOf } from "./turns.js";

/** What the program printed for a command such as `/clear`, which the model is not asked to answer. */
const LOCAL_OUTPUT = /^\s*<local-command-/;
const COMMAND = /^\s*<command-(name|message)>/;
const BOOKKEEPING = /^(file-history-snapshot|queue-operation)$/;

interface Thread extends Pick<Trace, "origin" | "model" | "error" | "gap"> {
  messages: JsonObject[];
  /** The model's replies by id. Each block of one is logged in a row of its own, with results in between. */
  replies: Map<string, JsonObject & { content: Json[] }>;
  seen: Set<string>;
}

/** The logs under `~/.claude/projects`, and the output of `--output-format stream-json`. */
export const claudeCode: Format = {
  name: "Claude Code logs",
  detects: (row) =>
    "parentUuid" in row ||
    "leafUuid" in row ||
    BOOKKEEPING.test(textOf(row.type) ?? "") ||
    ("session_id" in row && row.type === "system" && "subtype" in row) ||
    // Each version adds kinds of bookkeeping, whose rows are flat.
    ("sessionId" in row &&
      "type" in row &&
      !("role" in row) &&
      Object.keys(row).length <= 4 &&
      Object.values(row).every((value) => typeof value !== "object")) ||
    (("sessionId" in row || "parent_tool_use_id" in row) && row.type === objectOf(row.message).role && "type" in row),
  async read(sources, context): Promise<void> {
    const threads = new Map<string, Thread>();
    const threadOfRow = new Map<Json | undefined, string>();
    await context.eachRow(sources, ({ value: row, file, placeOf }) => {
      const session = textOf(row.sessionId ?? row.session_id) ?? stemOf(file);
      // A subagent has a conversation of its own. Older logs tell them apart only by their chains of parents.
      const agent = row.isSidechain
        ? (textOf(row.agentId) ?? threadOfRow.get(row.parentUuid) ?? textOf(row.uuid))
        : textOf(row.parent_tool_use_id);
      if (agent !== undefined && row.uuid) threadOfRow.set(row.uuid, agent);
      // What a user types while the agent works is logged as an attachment.
      const { type, prompt } = objectOf(row.attachment);
      const said = type === "queued_command" && prompt ? { ...row, type: "user", message: { content: prompt } } : row;
      if (!said.message) return;
      const task = agent === undefined ? session : `${session}-${agent}`;
      const thread: Thread = threads.get(task) ?? {
        origin: { file, placeOf },
        messages: [],
        replies: new Map(),
        seen: new Set(),
      };
      threads.set(task, thread);
      addRow(thread, said);
    });
    const traces: Trace[] = [];
    for (const [task, thread] of threads)
      context.attempt(thread.origin, (note) => traces.push(traceOf(task, thread, note)));
    addTraces(traces, context);
  },
};

function addRow(thread: Thread, row: JsonObject): void {
  const isNew = (id: string | undefined): boolean =>
    id === undefined || (!thread.seen.has(id) && Boolean(thread.seen.add(id)));
  if (!isNew(textOf(row.uuid))) return;
  const message = objectOf(row.message);
  const blocks = [message.content ?? []].flat();
  const text = firstText(message);
  const speaker = message.role ?? row.type;
  if (speaker === "user") {
    const isResult = objectsIn(blocks).some(({ type }) => type === "tool_result");
    if (row.toolUseResult && !isResult) thread.gap ??= "a row has a tool's result, and names no call";
    const role = (row.isMeta || row.isCompactSummary) && !isResult ? "system" : "user";
    if (!LOCAL_OUTPUT.test(text)) thread.messages.push({ role, content: blocks });
    else if (COMMAND.test(firstText(thread.messages.at(-1)))) thread.messages.pop();
  } else if (speaker !== "assistant") {
    if (showsCall(message)) thread.gap ??= "a row of an unknown type shows a call";
  } else if (message.model === "<synthetic>" || row.isApiErrorMessage) {
    if (row.isApiErrorMessage) thread.error = text;
  } else {
    const id = textOf(message.id);
    const earlier = id === undefined ? undefined : thread.replies.get(id);
    const reply = earlier ?? { role: "assistant", content: [] };
    if (!earlier) thread.messages.push(reply);
    if (id !== undefined) thread.replies.set(id, reply);
    reply.content.push(...blocks.filter((block) => !objectOf(block).id || isNew(`${id} ${objectOf(block).id}`)));
    if (message.stop_reason) reply.stop_reason = message.stop_reason;
    thread.model = textOf(message.model) ?? thread.model;
    thread.error = undefined;
  }
}

function firstText(message: JsonObject = {}): string {
  const [block] = [message.content].flat();
  return textOf(block) ?? textOf(objectOf(block).text) ?? "";
}

function traceOf(task: string, { origin, messages, model, error, gap }: Thread, note: Note): Trace {
  return { origin, task, turns: readMessages(messages, "user", note), tools: [], model, error, gap };
}
