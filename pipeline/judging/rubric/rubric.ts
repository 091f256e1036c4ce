import type { ChatRequest, ModelSettings } from "../../models/chat.js";
import { isJsonObject, type JsonObject } from "../../records/json.js";
import type { Metric } from "../../records/metrics.js";
import type { Scale } from "../../records/scale.js";
import type { Condition } from "../../records/verdict.js";
import { type MessageTemplate, messageTemplates, type Template } from "./template.js";

export interface RubricMetric {
  /** As the reply spells it. */
  name: string;
  reference: Metric;
  /** What `{{criteria}}` becomes in this metric's own request. */
  criteria?: string;
}

/** How several grades make one score: the lowest, the highest or their mean. */
export type Combine = "all" | "any" | "mean";

/** How to find a grade in a reply. */
export interface ReplyForm {
  /** Finds it in free text, such as `GRADE: C`. */
  pattern?: string;
  /** Finds it in JSON, such as `result.score` or `verdicts[*].verdict`. Several metrics have one each. */
  path?: string | Record<string, string>;
  /** Present if a reply holds a grade for each call or criterion. */
  combine?: Combine;
  /** The score for which each grade stands. */
  map?: Record<string, number>;
}

/** A judge prompt, with its metrics and scale. It is plain JSON and needs no file, so that a run can keep it. */
export interface Rubric {
  name: string;
  metrics: RubricMetric[];
  scale: Scale;
  /** Whether argument values count toward the truth that the judge is held to. */
  values: boolean;
  requests: "one" | "per-metric" | "per-call";
  /** How the answers to `per-call` requests make one verdict. */
  combine?: Combine;
  system?: Template;
  /** For every condition that has no prompt of its own. */
  prompt: Template;
  conditions: Partial<Record<Condition, Template>>;
  reply: ReplyForm;
  /** Whether the provider is asked to enforce the built-in form of the reply. */
  responseSchema: boolean;
  /** The user's own schema, or JSON mode, as OpenAI's `response_format`. */
  responseFormat?: JsonObject;
  /** The settings that the prompt's file gives its model. A judge's own come first. */
  model?: Pick<ModelSettings, "temperature" | "maxTokens" | "extraBody">;
  /** Whether the reply holds a `confidence` from 0 to 1. */
  confidence: boolean;
}

/** A false ground truth borrows the prompt of the true one, so that the judge cannot tell them apart. */
export function promptUnder({ prompt, conditions }: Rubric, condition: Condition): Template {
  return conditions[condition] ?? (condition === "without-gt" ? undefined : conditions["with-gt"]) ?? prompt;
}

export function messagesUnder(rubric: Rubric, condition: Condition): MessageTemplate[] {
  const messages = messageTemplates(promptUnder(rubric, condition));
  return rubric.system ? [{ role: "system", parts: rubric.system }, ...messages] : messages;
}

/** The scale of a verdict. A mean of grades may lie between their levels. */
export function verdictScaleOf({ scale, combine, reply }: Rubric): Scale {
  const { min, max, passAt } = scale;
  return combine === "mean" || reply.combine === "mean" ? { name: `${min}..${max}`, min, max, passAt } : scale;
}

export function combined(scores: number[], how: Combine): number {
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  if (how === "all" || lowest === highest) return lowest;
  return how === "any" ? highest : scores.reduce((sum, score) => sum + score) / scores.length;
}

export function replyFormatOf(
  rubric: Rubric,
  metrics: RubricMetric[],
): Pick<ChatRequest, "responseSchema" | "responseFormat"> {
  const { responseFormat } = rubric;
  if (!responseFormat) return rubric.responseSchema ? { responseSchema: responseSchemaOf(rubric, metrics) } : {};
  const schema = isJsonObject(responseFormat.json_schema) && responseFormat.json_schema.schema;
  return { responseFormat, ...(isJsonObject(schema) && { responseSchema: schema }) };
}

/** The metrics that each request asks for. */
export function metricsByRequest({ metrics, requests }: Rubric): RubricMetric[][] {
  return requests === "per-metric" ? metrics.map((metric) => [metric]) : [metrics];
}

/**
 * The paper's reply form, in the part of JSON Schema that every provider enforces: closed objects, every field
 * required, no bounds. Models write fields in this order, so each score follows its justification.
 */
export function responseSchemaOf({ scale, confidence }: Rubric, metrics: RubricMetric[]): JsonObject {
  const graded = closedObject({
    justification: { type: "string" },
    accuracy: { type: "number", ...(scale.levels && { enum: scale.levels }) },
  });
  return closedObject({
    ...Object.fromEntries(metrics.map(({ name }) => [name, graded])),
    overall_assessment: { type: "string" },
    ...(confidence && { confidence: { type: "number" } }),
  });
}

function closedObject(properties: JsonObject): JsonObject {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}
