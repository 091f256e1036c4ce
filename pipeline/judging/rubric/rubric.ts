import type { JsonObject } from "../../records/json.js";
import type { Metric } from "../../records/metrics.js";
import type { Scale } from "../../records/scale.js";
import type { Condition } from "../../records/verdict.js";
import type { Template } from "./template.js";

export interface RubricMetric {
  /** As the reply spells it. */
  name: string;
  reference: Metric;
  /** What `{{criteria}}` becomes in this metric's own request. */
  criteria?: string;
}

/** How to find a grade in free text, such as `GRADE: C`. */
export interface ReplyForm {
  pattern?: string;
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
  requests: "one" | "per-metric";
  system?: Template;
  /** For every condition that has no prompt of its own. */
  prompt: Template;
  conditions: Partial<Record<Condition, Template>>;
  reply: ReplyForm;
  /** Whether the provider is asked to enforce the form of the reply. */
  responseSchema: boolean;
  /** Whether the reply holds a `confidence` from 0 to 1. */
  confidence: boolean;
}

/** A false ground truth borrows the prompt of the true one, so that the judge cannot tell them apart. */
export function promptUnder({ prompt, conditions }: Rubric, condition: Condition): Template {
  return conditions[condition] ?? (condition === "without-gt" ? undefined : conditions["with-gt"]) ?? prompt;
}

/** The metrics that each request asks for. */
export function metricsByRequest({ metrics, requests }: Rubric): RubricMetric[][] {
  return requests === "one" ? [metrics] : metrics.map((metric) => [metric]);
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
