import { hash } from "node:crypto";
import { CACHE_MARKS } from "../../models/cache-marks.js";
import type { ChatRequest } from "../../models/chat.js";
import { withBareIntegers, withMarkedIntegers } from "../../records/long-integers.js";
import type { Call, Message } from "../../records/plan.js";
import { Recent } from "../../records/recent.js";
import type { Tool } from "../../records/record.js";
import type { Condition } from "../../records/verdict.js";
import type { JudgeView } from "../judge.js";
import { responseSchemaOf } from "./response-schema.js";
import { promptUnder, type Rubric, type RubricMetric } from "./rubric.js";
import { cacheMarksOf } from "./shared-parts.js";
import { type Filling, fillTemplate, type Placeholder } from "./template.js";

/** Not `[]`, which would say that no call is expected. */
const NO_GROUND_TRUTH = "(not provided)";
const NO_ANSWER = "(no final answer)";

/** Tools are most of a prompt, and every request about a record shares them. */
const toolTexts = new Recent<Tool[], string>(256);
/** Judges with equal rubrics are sent equal requests about a view. */
const requests = new Recent<JudgeView, Map<string, ChatRequest>>(32);

type Render = (view: JudgeView, condition: Condition) => ChatRequest;

/** Makes the requests that ask for the given metrics. They are shared, and so frozen. */
export function renderer(rubric: Rubric, metrics: RubricMetric[]): Render {
  const render = freshRenderer(rubric, metrics);
  const form = hash("sha256", JSON.stringify([rubric, metrics]), "base64");
  return (view, condition) => {
    const ofView = requests.get(view, () => new Map());
    const key = `${condition} ${form}`;
    const request = ofView.get(key) ?? Object.freeze(render(view, condition));
    ofView.set(key, request);
    return request;
  };
}

function freshRenderer(rubric: Rubric, metrics: RubricMetric[]): Render {
  const format = rubric.responseSchema ? { responseSchema: responseSchemaOf(rubric, metrics) } : {};
  return (view, condition) => {
    const filling: Filling = {
      has: (section) => (section === "messages" ? Boolean(view.messages?.length) : view[section] !== undefined),
      textOf: (placeholder) => textOf(placeholder, view, metrics[0]),
    };
    const system: Message[] = rubric.system ? [{ role: "system", content: fillTemplate(rubric.system, filling) }] : [];
    const prompt = promptUnder(rubric, condition);
    const messages: Message[] = [...system, { role: "user", content: fillTemplate(prompt, filling) }];
    const marks = cacheMarksOf(rubric.system ? [rubric.system, prompt] : [prompt], messages, filling);
    return { messages, ...format, [CACHE_MARKS]: marks };
  };
}

function textOf(placeholder: Placeholder, view: JudgeView, metric: RubricMetric | undefined): string {
  // In quotes, an integer above 2^53 would look to the judge like an argument of the wrong type.
  const exact = (calls: Call[]): Call[] => withMarkedIntegers(calls, view.tools);
  switch (placeholder) {
    case "query":
      return view.query;
    case "tools":
      return toolTexts.get(view.tools, () => listText(view.tools));
    case "calls":
      return listText(exact(view.calls));
    case "messages":
      if (!view.messages?.length) return listText([{ role: "user", content: view.query }]);
      return listText(view.messages.map((turn) => (turn.calls ? { ...turn, calls: exact(turn.calls) } : turn)));
    case "answer":
      return view.answer ?? NO_ANSWER;
    case "groundTruth":
      return view.groundTruth ? listText(exact(view.groundTruth)) : NO_GROUND_TRUTH;
    case "metric":
      return metric?.name ?? "";
    case "criteria":
      return metric?.criteria ?? "";
  }
}

/** JSON with an entry per line: easy to read, and no tokens go on indentation. */
function listText(entries: object[]): string {
  return entries.length === 0
    ? "[]"
    : `[\n${entries.map((entry) => withBareIntegers(JSON.stringify(entry))).join(",\n")}\n]`;
}
