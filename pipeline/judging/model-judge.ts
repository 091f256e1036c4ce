import { hash } from "node:crypto";
import type { ChatRequest } from "../models/chat.js";
import type { Endpoint } from "../models/endpoint.js";
import { type ServedModel, servedEndpoint } from "../models/model-endpoint.js";
import { resolveModel } from "../models/resolve-model.js";
import { allDone } from "../records/all-done.js";
import type { Reply, StoredReply } from "../records/reply.js";
import type { Answer, Judge, JudgeInput, ValidVerdict, Verdict } from "./judge.js";
import type { BuiltJudge, JudgeKind } from "./judge-kind.js";
import { readVerdict } from "./reply/read-verdict.js";
import { renderer } from "./rubric/render.js";
import {
  type Combine,
  combined,
  metricsByRequest,
  type Rubric,
  responseSchemaOf,
  verdictScaleOf,
} from "./rubric/rubric.js";

interface ModelJudgeOptions {
  name: string;
  endpoint: Endpoint<ChatRequest>;
  rubric: Rubric;
}

export const modelKind: JudgeKind<ServedModel> = {
  name: "model",
  calls: "model",
  takesRubrics: true,
  matches: () => true,
  resolve: ({ passAt: _, ...settings }, context) => ({ settings: resolveModel(settings, context) }),
  build({ name, rubrics = [], ...model }, context): BuiltJudge[] {
    const endpoint = servedEndpoint(model, context);
    return rubrics.map((rubric) => ({ ...modelJudge({ name, endpoint, rubric }), endpoint }));
  },
};

/** A model with a rubric. */
export function modelJudge({ name, endpoint, rubric }: ModelJudgeOptions): Judge {
  const parts = metricsByRequest(rubric);
  const requests = parts.map((metrics) => {
    const render = renderer(rubric, metrics);
    const isUsable = (reply: Reply): boolean => readVerdict(reply, rubric, metrics).status === "ok";
    return ({ view, condition, record, repeat, ask, storedRubric }: JudgeInput): Promise<StoredReply | undefined>[] => {
      const draw = { role: "judge", name, rubric: rubric.name, storedRubric, record, index: repeat } as const;
      // A plan with no call is still judged, once.
      const length = rubric.requests === "per-call" ? Math.max(view.calls.length, 1) : 1;
      return Array.from({ length }, (_, at) => ask({ endpoint, request: render(view, condition, at), draw, isUsable }));
    };
  });
  return {
    name,
    rubric: rubric.name,
    scale: verdictScaleOf(rubric),
    metrics: rubric.metrics.map(({ reference }) => reference),
    values: rubric.values,
    simulated: false,
    promptHash: promptHashOf(rubric),
    async assess(input): Promise<Answer | undefined> {
      // Every request is asked even when one is pending or has failed, so that a dry run counts them all.
      const replies = await allDone(requests.flatMap((request) => request(input)));
      return replies.every((reply) => reply !== undefined) ? replies : undefined;
    },
    read(replies): Verdict {
      const verdict = joined(replies.map((reply, part) => readVerdict(reply, rubric, parts[part])));
      return rubric.combine && verdict.status === "ok" ? overCalls(verdict, rubric.combine) : verdict;
    },
  };
}

function promptHashOf(rubric: Rubric): string {
  const { system, prompt, conditions, requests, metrics, responseSchema } = rubric;
  const schema = rubric.responseFormat ?? (responseSchema && responseSchemaOf(rubric, metrics));
  const asked = metrics.map(({ name, criteria }) => [name, criteria]);
  return hash("sha256", JSON.stringify([system, prompt, conditions, requests, asked, schema]), "base64url");
}

/** One score for each metric from those of all calls, with the reason of the call that decided it or scored lowest. */
function overCalls(verdict: ValidVerdict, how: Combine): ValidVerdict {
  const scores = [...new Set(verdict.scores.map(({ metric }) => metric))].map((metric) => {
    const own = verdict.scores.filter((score) => score.metric === metric);
    const grades = own.map(({ score }) => score);
    const at = grades.indexOf(combined(grades, how === "any" ? "any" : "all"));
    const reason = own[at]?.reason;
    return { metric, score: combined(grades, how), ...(reason && { reason: `Call ${at + 1}: ${reason}` }) };
  });
  return { ...verdict, scores };
}

/** A verdict needs every metric, and is as sure as its least sure part. */
function joined(verdicts: Verdict[]): Verdict {
  const whole = verdicts.length === 1 ? verdicts[0] : verdicts.find(({ status }) => status !== "ok");
  if (whole) return whole;
  const valid = verdicts as ValidVerdict[];
  const confidences = valid.flatMap(({ confidence }) => confidence ?? []);
  return {
    status: "ok",
    scores: valid.flatMap(({ scores }) => scores),
    ...(confidences.length === valid.length && { confidence: Math.min(...confidences) }),
    ...(valid.some(({ repaired }) => repaired) && { repaired: true }),
  };
}
