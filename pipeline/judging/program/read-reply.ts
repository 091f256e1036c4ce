import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject, tryParseJson } from "../../records/json.js";
import { isMetric, METRICS, type Metric } from "../../records/metrics.js";
import { excerpt } from "../../records/programs/program-output.js";
import type { Reply } from "../../records/reply.js";
import { SCORE_TOLERANCE, type Scale } from "../../records/scale.js";
import { suggest } from "../../records/suggest.js";
import type { FailedStatus } from "../../records/verdict.js";
import type { FailedVerdict, MetricScore, Verdict } from "../judge.js";
import { readGrade } from "../reply/grade.js";

const LONGEST_REASON = 4000;

/** Reads what the user's own judge answered. Whatever would take a guess is a named failure, and never a score. */
export function readProgramReply({ ending, text }: Reply, scale: Scale): Verdict {
  if (ending !== "complete") return { status: "error", problem: text };
  const reply = tryParseJson(text);
  if (!isJsonObject(reply)) return failure("unparseable", `The reply is not a JSON object: ${excerpt(text)}`);
  const scores = readScores(reply, scale);
  if (!Array.isArray(scores)) return scores;
  const { confidence } = reply;
  const reason = typeof reply.reason === "string" && reply.reason.slice(0, LONGEST_REASON);
  return {
    status: "ok",
    scores: scores.map((score) => ({ ...score, ...(reason && { reason }) })),
    ...(typeof confidence === "number" && confidence >= 0 && confidence <= 1 && { confidence }),
  };
}

/** The scores of a reply as they were written, whatever the scale. */
function numbersIn({ text }: Reply): number[] {
  const reply = tryParseJson(text);
  const written = isJsonObject(reply) ? writtenScores(reply).map(([, score]) => score) : [];
  return written.flatMap((score) => (typeof score === "number" || typeof score === "string" ? Number(score) : []));
}

function writtenScores({ scores, score = null }: JsonObject): [string, Json][] {
  const lone: [string, Json][] = score === null ? [] : [["overall", score]];
  return [...(isJsonObject(scores) ? Object.entries(scores) : []), ...lone];
}

function readScores(reply: JsonObject, scale: Scale): MetricScore[] | FailedVerdict {
  const read = new Map<Metric, number>();
  for (const [metric, written] of writtenScores(reply)) {
    if (!isMetric(metric)) {
      return failure("unparseable", `"${excerpt(metric)}" is not a metric. ${suggest(metric, METRICS)}`);
    }
    const score = readGrade(written, { scale, reply: {} });
    const given = `The reply gives ${metric} as ${excerpt(JSON.stringify(written))}`;
    if (score === "unparseable") return failure(score, `${given}, which is not a score.`);
    if (score === "out-of-range") {
      return failure(score, `${given}, which is not on the scale ${scale.name}. If it has another, set its scale.`);
    }
    if ((read.get(metric) ?? score) !== score) return failure("ambiguous", `${given} and as ${read.get(metric)}.`);
    read.set(metric, score);
  }
  const scores = [...read].map(([metric, score]) => ({ metric, score }));
  if (reply.pass !== undefined && reply.pass !== null) return withDecision(scores, reply.pass, scale);
  if (scores.length > 0) return scores;
  const { id: _id, ...rest } = reply;
  return failure("unparseable", `The reply has no "scores", "score" or "pass": ${excerpt(JSON.stringify(rest))}`);
}

/** Alone, a pass is the top of the scale and a fail the bottom. Beside scores, it must say what they say. */
function withDecision(scores: MetricScore[], pass: Json, scale: Scale): MetricScore[] | FailedVerdict {
  if (typeof pass !== "boolean") {
    return failure("unparseable", `The reply gives pass as ${excerpt(JSON.stringify(pass))}, and not true or false.`);
  }
  if (scores.length === 0) return [{ metric: "overall", score: pass ? scale.max : scale.min }];
  if (pass === scores.every(({ score }) => score > scale.passAt - SCORE_TOLERANCE)) return scores;
  const mark = `at the pass mark ${scale.passAt}. Set passAt to the judge's own`;
  return failure("ambiguous", `The reply gives pass as ${pass}, but its scores say otherwise ${mark}.`);
}

function failure(status: FailedStatus, problem: string): FailedVerdict {
  return { status, problem };
}

/**
 * Watches a judge that states no scale. Its 7 is out of range on 0..1, but its 1, the worst score of 1-10, would be
 * read as the best. So once it has given both kinds, no figure is made until the scale is stated.
 */
export function scaleGuard(place: string): (reply: Reply) => void {
  let low: number | undefined;
  let high: number | undefined;
  return (reply) => {
    const scores = numbersIn(reply);
    low ??= scores.find((score) => score > 0 && score <= 1);
    high ??= scores.find((score) => score >= 2 && score <= 100);
    if (low === undefined || high === undefined) return;
    throw new InputError(`it gave the scores ${low} and ${high}, and states no scale, so ${low} may be good or bad`, {
      place,
      fix: "Set its scale, such as 1-10 or 0..1, and run again. Its replies so far are kept.",
    });
  };
}
