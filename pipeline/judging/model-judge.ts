import type { ChatRequest } from "../models/chat.js";
import type { Endpoint } from "../models/endpoint.js";
import { allDone } from "../records/all-done.js";
import type { Reply } from "../records/reply.js";
import type { Hearing, Judge, ValidVerdict, Verdict } from "./judge.js";
import { readVerdict } from "./reply/read-verdict.js";
import { renderer } from "./rubric/render.js";
import { metricsByRequest, type Rubric } from "./rubric/rubric.js";

export interface ModelJudgeOptions {
  name: string;
  endpoint: Endpoint<ChatRequest>;
  rubric: Rubric;
}

/** A model with a rubric. */
export function modelJudge({ name, endpoint, rubric }: ModelJudgeOptions): Judge {
  const parts = metricsByRequest(rubric);
  const requests = parts.map((metrics) => {
    const render = renderer(rubric, metrics);
    const isUsable = (reply: Reply): boolean => readVerdict(reply, rubric, metrics).status === "ok";
    return ({ view, condition, record, repeat, ask }: Hearing): Promise<Reply | undefined> => {
      const draw = { role: "judge", name, rubric: rubric.name, record, index: repeat } as const;
      return ask({ endpoint, request: render(view, condition), draw, isUsable });
    };
  });
  // Every request is asked even when one is pending or has failed, so that a dry run counts them all.
  const repliesTo = (hearing: Hearing): Promise<(Reply | undefined)[]> =>
    allDone(requests.map((request) => request(hearing)));
  return {
    name,
    rubric: rubric.name,
    scale: rubric.scale,
    metrics: rubric.metrics.map(({ reference }) => reference),
    values: rubric.values,
    simulated: false,
    hear: async (hearing) =>
      combine((await repliesTo(hearing)).map((reply, part) => reply && readVerdict(reply, rubric, parts[part]))),
    collect: async (hearing) => !(await repliesTo(hearing)).includes(undefined),
  };
}

/** A verdict needs every metric, and is as sure as its least sure part. */
function combine(verdicts: (Verdict | undefined)[]): Verdict | undefined {
  if (verdicts.length === 1) return verdicts[0];
  const valid = verdicts.filter((verdict): verdict is ValidVerdict => verdict?.status === "ok");
  if (verdicts.includes(undefined)) return undefined;
  if (valid.length < verdicts.length) return verdicts.find((verdict) => verdict?.status !== "ok");
  const confidences = valid.flatMap(({ confidence }) => confidence ?? []);
  return {
    status: "ok",
    scores: valid.flatMap(({ scores }) => scores),
    ...(confidences.length === valid.length && { confidence: Math.min(...confidences) }),
    ...(valid.some(({ repaired }) => repaired) && { repaired: true }),
  };
}
