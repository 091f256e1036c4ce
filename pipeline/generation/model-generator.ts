import { readPlan } from "../formats/plan-text/read-plan.js";
import type { ChatRequest } from "../models/chat.js";
import type { Endpoint } from "../models/endpoint.js";
import type { Json } from "../records/json.js";
import type { Difficulty, Message, Plan } from "../records/plan.js";
import { queryAt, showTools, type TaskRecord, type Tool } from "../records/record.js";
import type { Reply } from "../records/reply.js";
import { failureOf, type Generator, type Guidance, type SlotOptions, slotsOf } from "./generator.js";

/** `json` lists the tools in the prompt. `native` uses the provider's tool calling, and `agent` does so in a loop. */
export type GeneratorMode = "json" | "native" | "agent";

export interface ModelGeneratorOptions extends SlotOptions {
  endpoint: Endpoint<ChatRequest>;
  mode: GeneratorMode;
  /** The system message. */
  prompt: string;
}

type PlanContent = Pick<Plan, "status" | "problem" | "calls">;

/** Asks a model for a whole plan at once. Nothing is executed. */
export function modelGenerator(options: ModelGeneratorOptions): Generator {
  const { name, endpoint } = options;
  return {
    name,
    simulated: false,
    slots: (record) => slotsOf(record, options),
    async generate(record, slot, ask, guidance): Promise<Plan | undefined> {
      const reply = await ask({
        endpoint,
        request: requestFor(record, slot.difficulty, { ...options, guidance }),
        draw: { role: "generator", name, record: record.id, index: slot.trial },
        isUsable: (stored) => contentOf(stored, record.tools).status === "ok",
      });
      return reply && { ...slot, ...contentOf(reply, record.tools) };
    },
  };
}

function requestFor(
  record: TaskRecord,
  difficulty: Difficulty,
  { mode, prompt, guidance }: ModelGeneratorOptions & { guidance?: Guidance },
): ChatRequest {
  if (mode === "native") {
    return { messages: openingOf(record, difficulty, { prompt, guidance }), tools: nativeTools(record) };
  }
  const listing = showTools(record.tools).map((tool) => JSON.stringify(tool));
  return {
    messages: openingOf(record, difficulty, { prompt: `${prompt}\n\nTools:\n${listing.join("\n")}`, guidance }),
  };
}

function contentOf(reply: Reply, tools: Tool[]): PlanContent {
  const failure = failureOf(reply);
  if (failure) return { ...failure, calls: [] };
  // The provider's own call ids are dropped: the model was told to wire by position.
  const output: Json = reply.calls?.length
    ? reply.calls.map((call) => ({ name: call.name, arguments: call.arguments }))
    : reply.text;
  return { calls: [], ...readPlan(output, { tools }) };
}

/** What a generator is told before it says anything. */
export function openingOf(
  record: TaskRecord,
  difficulty: Difficulty,
  { prompt, guidance }: { prompt: string; guidance?: Guidance },
): Message[] {
  return [
    { role: "system", content: guidance?.text ? `${prompt}\n\n${guidance.text}` : prompt },
    ...(record.history ?? []),
    { role: "user", content: queryAt(record, difficulty) ?? "" },
  ];
}

/** Native tool calling has no place for an output schema, and without it no model could tell which tool gives what. */
export function nativeTools(record: TaskRecord): Tool[] {
  return showTools(record.tools).map(({ returns, ...tool }) =>
    returns ? { ...tool, description: `${tool.description ?? ""} Returns: ${JSON.stringify(returns)}` } : tool,
  );
}
