import { isJsonObject, type JsonObject } from "../../records/json.js";
import type { Message } from "../../records/plan.js";
import type { Reply, Usage } from "../../records/reply.js";
import { markedParts } from "../cache-marks.js";
import type { ChatMessage, ChatRequest } from "../chat.js";
import { anthropic, claudeSchema, claudeThinking } from "./anthropic.js";
import { alternatingTurns, parametersOf } from "./body.js";
import {
  countOf,
  endingOf,
  type FinishReasons,
  inputUsage,
  joinTexts,
  notAReply,
  objectOf,
  objectsOf,
  textOf,
} from "./fields.js";
import { HOSTED, type Provider, type SignIn, type Target } from "./provider.js";
import { PLAIN_TOOL_NAME } from "./safe-names.js";
import { postJson } from "./sdk-options.js";
import { inLayout, layoutOf } from "./turn-layout.js";

const REASONS: FinishReasons = {
  complete: ["end_turn", "stop_sequence", "tool_use"],
  truncated: ["max_tokens", "model_context_window_exceeded"],
  refused: ["content_filtered", "guardrail_intervened", "refusal"],
};

const AWS: SignIn = {
  package: "@aws-sdk/client-bedrock-runtime",
  fix: "Set AWS_PROFILE, the access key variables or AWS_BEARER_TOKEN_BEDROCK, or sign in with aws sso login.",
  async open({ baseUrl }, env): ReturnType<SignIn["open"]> {
    const { BedrockRuntimeClient } = await import("@aws-sdk/client-bedrock-runtime");
    const region = /bedrock-runtime(?:-fips)?\.([a-z]+(?:-[a-z]+)+-\d+)\./.exec(baseUrl)?.[1] ?? regionIn(env);
    // The client only signs. It would drop the fields of a body that it does not know, and round long integers.
    const signer = await new BedrockRuntimeClient({ region }).config.signer();
    return async ({ url: { protocol, host, hostname, pathname }, method, body }) => {
      const signed = await signer.sign({ protocol, hostname, path: pathname, method, headers: { host }, body });
      const { host: _, ...headers } = signed.headers;
      return headers;
    };
  },
};

/** Any model on Amazon Bedrock, through the Converse API. */
export const bedrock: Provider = {
  ...HOSTED,
  name: "bedrock",
  address: {
    variable: "AWS_ENDPOINT_URL_BEDROCK_RUNTIME",
    example: "https://bedrock-runtime.us-east-1.amazonaws.com",
    derived: { variable: "AWS_REGION", from: regionUrl },
  },
  keyVariables: ["AWS_BEARER_TOKEN_BEDROCK"],
  signIn: AWS,
  priceList: "aws",
  efforts: anthropic.efforts,
  toolName: PLAIN_TOOL_NAME,
  forModel: (model) => (isClaude(model) ? { leastBudget: anthropic.leastBudget } : { takesOnlyEfforts: true }),
  url,
  body,
  connect: async (target, access, fetch) => postJson(url(target), access, fetch),
  read,
};

function regionIn(env: NodeJS.ProcessEnv): string | undefined {
  return env.AWS_REGION?.trim() || env.AWS_DEFAULT_REGION?.trim() || undefined;
}

function regionUrl(env: NodeJS.ProcessEnv): string | undefined {
  const region = regionIn(env);
  return region && `https://bedrock-runtime.${region}.amazonaws.com`;
}

function isClaude(model: string): boolean {
  return model.includes("anthropic.claude");
}

function url({ baseUrl, model }: Target): string {
  return `${baseUrl}/model/${encodeURIComponent(model)}/converse`;
}

function body(request: ChatRequest, { model, maxTokens, temperature, thinking }: Target): object {
  const { messages, tools, responseSchema } = request;
  // A model that has no cache refuses a cache point.
  const cut = isClaude(model) ? markedParts(request) : undefined;
  const markedBlocks = (message: Message): object[] =>
    cut
      ?.get(message)
      ?.flatMap(({ text, isMarked }) => [{ text }, ...(isMarked ? [{ cachePoint: { type: "default" } }] : [])]) ??
    blocksOf(message);
  const system = messages.filter(({ role }) => role === "system").flatMap(markedBlocks);
  const effort = typeof thinking === "string" ? thinking : undefined;
  const textFormat = responseSchema && {
    type: "json_schema",
    structure: { jsonSchema: { name: "reply", schema: JSON.stringify(claudeSchema(responseSchema)) } },
  };
  const specs = tools?.map((tool) => ({
    toolSpec: {
      name: tool.name,
      description: tool.description || undefined,
      inputSchema: { json: parametersOf(tool) },
    },
  }));
  return {
    system: system.length > 0 ? system : undefined,
    messages: alternatingTurns(messages, markedBlocks).map(({ byModel, parts }) => ({
      role: byModel ? "assistant" : "user",
      content: parts,
    })),
    inferenceConfig: { maxTokens, temperature },
    toolConfig: specs && { tools: specs },
    outputConfig: effort || textFormat ? { effort, textFormat } : undefined,
    additionalModelRequestFields:
      isClaude(model) && thinking !== undefined ? { thinking: claudeThinking(thinking) } : undefined,
  };
}

function blocksOf({ role, content, calls = [], callId, thinkingState }: ChatMessage): object[] {
  if (role === "tool") return [{ toolResult: { toolUseId: callId, content: [{ text: content }] } }];
  const uses = calls.map(({ id, name, arguments: input }) => ({ toolUse: { toolUseId: id, name, input } }));
  return inLayout<object>(thinkingState?.layout, uses) ?? [...(content.trim() ? [{ text: content }] : []), ...uses];
}

function read(response: unknown): Reply {
  const { output, stopReason, usage } = objectOf(response);
  if (!isJsonObject(output)) throw notAReply("output");
  // Bedrock may send a blank text, and refuses to get one back.
  const content = objectsOf(objectOf(output.message).content);
  const blocks = content.filter(({ text }) => typeof text !== "string" || text.trim());
  const calls = objectsOf(blocks.map(({ toolUse }) => toolUse)).map(({ toolUseId, name, input }) => ({
    id: textOf(toolUseId),
    name: textOf(name) ?? "",
    arguments: objectOf(input),
  }));
  const thoughts = objectsOf(blocks.map(({ reasoningContent }) => objectOf(reasoningContent).reasoningText));
  return {
    ...endingOf(stopReason, REASONS),
    text: joinTexts(content),
    reasoning: joinTexts(thoughts) || undefined,
    calls: calls.length > 0 ? calls : undefined,
    thinkingState:
      calls.length > 0 ? { layout: layoutOf(blocks, ({ toolUse }) => (toolUse ? {} : undefined)) } : undefined,
    usage: isJsonObject(usage) ? readUsage(usage) : undefined,
  };
}

function readUsage(counts: JsonObject): Usage {
  return {
    ...inputUsage(
      countOf(counts.inputTokens),
      countOf(counts.cacheReadInputTokens),
      countOf(counts.cacheWriteInputTokens),
    ),
    output: countOf(counts.outputTokens),
  };
}
