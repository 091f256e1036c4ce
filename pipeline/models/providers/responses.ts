import type { OpenAI } from "openai";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import { withBareIntegers } from "../../records/long-integers.js";
import type { Reply, Usage } from "../../records/reply.js";
import type { ChatMessage, ChatRequest } from "../chat.js";
import { isStrict, parametersOf } from "./body.js";
import { effortOf } from "./chat-completions.js";
import { countOf, endingOf, type FinishReasons, joinTexts, notAReply, objectOf, objectsOf, textOf } from "./fields.js";
import type { Provider, Target } from "./provider.js";
import { inLayout, layoutOf } from "./turn-layout.js";

type Item = OpenAI.Responses.ResponseInputItem;

const REASONS: FinishReasons = {
  complete: ["completed"],
  truncated: ["max_output_tokens", "reasoning_deadline_exceeded"],
  refused: ["content_filter"],
};

/** These refuse to be asked for reasoning that they do not have. */
const NEVER_REASONS = /^(ft:)?(gpt-[34]|chatgpt)|-chat\b/;

/** What a provider of OpenAI's chat protocol does differently through the Responses API. */
export const RESPONSES: Pick<Provider, "leastBudget" | "speaksChatCompletions" | "body" | "read"> = {
  leastBudget: undefined,
  speaksChatCompletions: false,
  body: responsesBody,
  read,
};

/** On Chat Completions, GPT-5.4 refuses tools when it is asked to reason, and from GPT-5.6 on reasoning is the default. */
export function refusesToolsInChat({ model, thinking, extraBody }: Target): boolean {
  const effort = extraBody?.reasoning_effort ?? effortOf(thinking);
  return effort !== "none" && isGptFrom(model, 5, effort === undefined ? 6 : 4);
}

export function isGptFrom(model: string, leastMajor: number, leastMinor: number): boolean {
  const [, major = 0, minor = 0] = /^(?:ft:)?gpt-(\d)(?:\.(\d+))?(?!\d)/.exec(model) ?? [];
  return Number(major) > leastMajor || (Number(major) === leastMajor && Number(minor) >= leastMinor);
}

/** `contentOf` may give a message's text in parts. */
export function responsesBody(
  { messages, tools, responseSchema, responseFormat }: ChatRequest,
  { model, maxTokens, temperature, thinking }: Target,
  contentOf?: (message: ChatMessage) => object[] | undefined,
): object {
  return {
    model,
    input: messages.flatMap((message): object[] => {
      const content = contentOf?.(message);
      return content ? [{ role: message.role, content }] : itemsOf(message);
    }),
    max_output_tokens: maxTokens,
    temperature,
    reasoning: thinking === undefined ? undefined : { effort: effortOf(thinking) },
    // Here a tool is strict by default, which would make the model fill in every optional argument.
    tools: tools?.map((tool) => ({
      type: "function",
      name: tool.name,
      description: tool.description,
      parameters: parametersOf(tool),
      strict: false,
    })),
    text: responseFormat
      ? {
          format: {
            type: responseFormat.type,
            ...objectOf(responseFormat.json_schema),
          } as OpenAI.Responses.ResponseFormatTextConfig,
        }
      : responseSchema && {
          format: { type: "json_schema", name: "reply", strict: isStrict(responseSchema), schema: responseSchema },
        },
    // The provider would keep the traces. As it keeps nothing, the reasoning has to travel with the conversation.
    store: false,
    include: tools && !NEVER_REASONS.test(model) ? ["reasoning.encrypted_content"] : undefined,
  };
}

function itemsOf({ role, content, calls = [], callId = "", thinkingState }: ChatMessage): Item[] {
  if (role === "tool") return [{ type: "function_call_output", call_id: callId, output: content }];
  const made = calls.map(
    ({ id, name, arguments: values }): Item => ({
      type: "function_call",
      call_id: id,
      name,
      arguments: withBareIntegers(JSON.stringify(values)),
    }),
  );
  return (
    inLayout(thinkingState?.layout, made) ?? [...(content || made.length === 0 ? [{ role, content }] : []), ...made]
  );
}

function read(response: unknown): Reply {
  const { output, status, incomplete_details, usage } = objectOf(response);
  if (!Array.isArray(output)) throw notAReply("output");
  const items = objectsOf(output);
  const [messages, thoughts] = [ofType(items, "message"), ofType(items, "reasoning")];
  const calls = ofType(items, "function_call").map(({ call_id, name, arguments: values }) => ({
    id: textOf(call_id),
    name: textOf(name) ?? "",
    arguments: textOf(values) ?? objectOf(values),
  }));
  // What a model says on its way to a final answer could be read as a grade.
  const finals = messages.filter(({ phase }) => phase === "final_answer");
  const answers = finals.length > 0 ? finals : messages;
  const asides = messages.filter((message) => !answers.includes(message));
  const refusal = textsOf(messages, "refusal");
  // Reasoning that came as a bare id is stored nowhere, so neither it nor the items tied to it can go back.
  const isWhole = thoughts.every(
    ({ encrypted_content, content }) => encrypted_content || objectsOf(content).length > 0,
  );
  return {
    ...(refusal
      ? { ending: "refused", detail: refusal }
      : endingOf(objectOf(incomplete_details).reason ?? status, REASONS)),
    text: textsOf(answers, "text"),
    reasoning: textsOf([...thoughts, ...asides], "text") || undefined,
    calls: calls.length > 0 ? calls : undefined,
    thinkingState: calls.length > 0 && isWhole ? { layout: layoutOf(items, slotOf) } : undefined,
    usage: isJsonObject(usage) ? readUsage(usage) : undefined,
  };
}

function ofType(items: JsonObject[], wanted: string): JsonObject[] {
  return items.filter(({ type }) => type === wanted);
}

function textsOf(items: JsonObject[], field: string): string {
  const texts = items.map(({ summary, content }) => joinTexts([...objectsOf(summary), ...objectsOf(content)], field));
  return texts.filter(Boolean).join("\n\n");
}

function slotOf({
  type,
  call_id: _id,
  name: _name,
  arguments: _values,
  ...others
}: JsonObject): JsonObject | undefined {
  return type === "function_call" ? others : undefined;
}

function readUsage(counts: JsonObject): Usage {
  const cache = objectOf(counts.input_tokens_details);
  return {
    input: countOf(counts.input_tokens),
    cacheRead: countOf(cache.cached_tokens),
    cacheWrite: countOf(cache.cache_write_tokens),
    output: countOf(counts.output_tokens),
    reasoning: countOf(objectOf(counts.output_tokens_details).reasoning_tokens),
  };
}
