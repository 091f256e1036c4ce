import type { Ask, Question } from "../../models/ask.js";
import type { ChatRequest } from "../../models/chat.js";
import type { Endpoint } from "../../models/endpoint.js";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import type { Reply } from "../../records/reply.js";
import { propertiesOf } from "../../records/schema-parts.js";
import { toolProblem } from "../gates/schema.js";
import { conversation, DeadEnd } from "./author.js";
import { fieldOf, fillPrompt, isRejection, listTools, type Rejection } from "./prompt.js";

const TRIES = 3;

interface InferOptions {
  /** All of the user's tools. */
  tools: Tool[];
  endpoint: Endpoint<ChatRequest>;
  ask: Ask;
}

/**
 * The tool with an output schema, which the model writes if it has none. Without one, an agent would have to guess the
 * field that the ground truth wires from, and be marked wrong for another guess. Undefined while a reply is pending.
 */
export async function withOutputs(tool: Tool, { tools, endpoint, ask }: InferOptions): Promise<Tool | undefined> {
  if (tool.returns) return tool;
  const prompt = fillPrompt("outputs", { tool: listTools([tool]), tools: listTools(tools) });
  let reply: Reply | undefined;
  let complaint: string | undefined;
  for (let index = 0; index < TRIES; index++) {
    const question: Question<ChatRequest> = {
      endpoint,
      request: { messages: conversation(prompt, complaint, reply) },
      draw: { role: "synth", name: "writer", rubric: "outputs", record: tool.name, index },
      isUsable: (stored) => !isRejection(readOutputs(stored)),
    };
    reply = await ask(question);
    if (!reply) return undefined;
    const result = readOutputs(reply);
    if (!isRejection(result)) return { ...tool, returns: result.returns };
    complaint = result.detail;
  }
  throw new DeadEnd(`${endpoint.label} wrote no output schema for ${tool.name} in ${TRIES} tries. ${complaint}`, {
    place: "--model",
    fix: 'Give the tool an "outputSchema", or use a stronger model.',
  });
}

function readOutputs(reply: Reply): { returns: JsonObject } | Rejection {
  const field = fieldOf(reply, "returns");
  if (isRejection(field)) return field;
  const { value } = field;
  if (!isJsonObject(value) || Object.keys(propertiesOf(value)).length === 0) {
    return { reason: "malformed", detail: '"returns" has no "properties".' };
  }
  const detail = toolProblem({ name: "the tool", returns: value });
  return detail ? { reason: "malformed", detail } : { returns: value };
}
