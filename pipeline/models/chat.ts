import type { JsonObject } from "../records/json.js";
import type { Message } from "../records/plan.js";
import type { Tool } from "../records/record.js";
import type { Masked } from "../records/secrets.js";
import type { Marked } from "./cache-marks.js";
import type { Limits, Price } from "./endpoint.js";

export interface ChatMessage extends Message {
  /** As it came with the reply that this message repeats. */
  thinkingState?: JsonObject;
}

/** A request to a model, in no provider's dialect. */
export interface ChatRequest extends Marked {
  messages: ChatMessage[];
  /** Offered through the provider's native tool calling. */
  tools?: Tool[];
  /** A JSON Schema for the reply, enforced where the provider can. */
  responseSchema?: JsonObject;
  /** JSON mode, or that schema under its own name, as OpenAI's `response_format`. */
  responseFormat?: JsonObject;
}

/** On or off, an effort such as `high`, or a budget in tokens. */
export type Thinking = boolean | string | number;

/** A model and its settings, as a study gives them. */
export interface ModelSettings extends Partial<Limits>, Masked {
  /** A model spec, such as `openai:gpt-5.4`. */
  model: string;
  baseUrl?: string;
  /** The name of the environment variable that holds the key. */
  apiKeyEnv?: string;
  /** Headers to send, each with the name of the environment variable that holds its value. */
  headerEnv?: Record<string, string>;
  /** Signs in to Azure with Microsoft Entra, in place of a key. */
  entra?: boolean;
  /** Which of OpenAI's two protocols to speak. */
  api?: "chat" | "responses";
  /** Azure's older form of address, or Anthropic's version header. */
  apiVersion?: string;
  maxTokens?: number;
  temperature?: number;
  thinking?: Thinking;
  /** False for a server that refuses response schemas. */
  structuredOutput?: boolean;
  /** Merged into the request body, last. */
  extraBody?: JsonObject;
  price?: Price;
}
