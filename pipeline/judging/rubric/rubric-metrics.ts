import { InputError } from "../../records/errors.js";
import { isMetric, METRICS, type Metric, PLAN_METRICS } from "../../records/metrics.js";
import { suggest } from "../../records/suggest.js";
import { plainKey } from "../reply/reply-parts.js";
import type { RubricMetric } from "./rubric.js";
import type { MetricEntry, RubricFile } from "./rubric-file.js";

/** The metrics in the front matter; or those that the prompt spells as a reply's keys; or else one lone score. */
export function readMetrics({ settings: { metrics, values }, placeOf }: RubricFile, words: string): RubricMetric[] {
  if (!metrics) return metricsNamedIn(words);
  const read: RubricMetric[] = [];
  for (const [key, entry] of Array.isArray(metrics) ? metrics.entries() : Object.entries(metrics)) {
    const place = placeOf(["metrics", key]);
    const metric = metricOf(key, entry, place);
    checkDistinct(metric, read, place);
    if (metric.reference === "argument_values" && values === false) {
      throw new InputError('argument_values is scored, but "values: false" says that values do not count', {
        place,
        fix: "Remove one of the two.",
      });
    }
    read.push(metric);
  }
  return read;
}

/** Whether these are the four keys of the paper's reply, whose prompts judge structure alone on 0, 0.5 and 1. */
export function isPaperForm(metrics: RubricMetric[]): boolean {
  return (
    metrics.length === 4 &&
    metrics.every(({ name, reference }) => name === `${reference}_accuracy` && reference !== "argument_values")
  );
}

function metricsNamedIn(words: string): RubricMetric[] {
  const named = PLAN_METRICS.flatMap((reference) => {
    // "sequence" is an everyday word, so without the suffix a name counts only as a quoted key.
    const name = new RegExp(`${reference}_accuracy|(?<=["'])${reference}(?=["']\\s*:)`).exec(words)?.[0];
    return name ? [{ name, reference }] : [];
  });
  return named.length > 0 ? named : [{ name: "overall", reference: "overall" }];
}

function metricOf(key: string | number, entry: string | MetricEntry, place: string): RubricMetric {
  const given: MetricEntry = typeof entry === "string" ? { reference: entry } : entry;
  const name = given.name ?? (typeof key === "string" ? key : (given.reference ?? ""));
  const reference = referenceOf(given.reference ?? name, place);
  return { name, reference, ...(given.criteria !== undefined && { criteria: given.criteria.trim() }) };
}

function referenceOf(text: string, place: string): Metric {
  const name = text.replace(/_accuracy$/, "");
  if (isMetric(name)) return name;
  throw new InputError(`"${text}" is not a reference metric`, {
    place,
    fix: `${suggest(name, METRICS)} To keep a name of your own, pair it with one: "metrics: { quality: overall }".`,
  });
}

function checkDistinct({ name, reference }: RubricMetric, earlier: RubricMetric[], place: string): void {
  const twin = earlier.find((other) => other.reference === reference);
  if (twin) {
    throw new InputError(`"${twin.name}" and "${name}" are both held to ${reference}`, {
      place,
      fix: "Give each a reference metric of its own, or leave one out.",
    });
  }
  const namesake = earlier.find((other) => plainKey(other.name) === plainKey(name));
  if (namesake) {
    throw new InputError(`a reply cannot tell "${namesake.name}" from "${name}"`, { place, fix: "Rename one." });
  }
}
