import { InputError, messageOf } from "../../records/errors.js";
import { isOnScale } from "../../records/scale.js";
import type { Condition } from "../../records/verdict.js";
import { stepsOf } from "../reply/grades-by-path.js";
import { compilePattern } from "../reply/grades-by-pattern.js";
import type { Problems } from "./problems.js";
import { promptUnder, type Rubric } from "./rubric.js";
import type { RubricFile } from "./rubric-file.js";
import { shownBy } from "./shown.js";
import { type Placeholder, uses } from "./template.js";

// These refuse, before any paid call, a rubric whose verdicts would mean nothing or could not be read.

export function checkPrompt(rubric: Rubric, file: RubricFile, condition: Condition, problems: Problems): void {
  const prompt = promptUnder(rubric, condition);
  const ownFile = rubric.conditions[condition] ? condition : "with-gt";
  const place =
    prompt === rubric.prompt ? (file.body[0]?.placeOf(0) ?? file.path) : file.placeOf(["conditions", ownFile]);
  const shown = shownBy(rubric, condition, place);
  const has = (placeholder: Placeholder): boolean => uses([...(rubric.system ?? []), ...prompt], placeholder);
  const fields = "A call has a name, arguments and an output. For OpenAI's tool_calls, loop over chat.";
  if (!shown.has("calls")) {
    const fix = (["calls", "call", "messages", "trace", "chat"] as const).some(has) ? ` ${fields}` : "";
    problems.add(
      "the prompt never shows the plan",
      place,
      `Show every call outside any section, with {{calls}} or {{trace}}, or map a name of your own to one under variables.${fix}`,
    );
  } else if (!shown.has("arguments") && rubric.values) {
    problems.add(
      "the prompt never shows the calls' arguments",
      place,
      `${fields} If the names alone are judged, set "values: false".`,
    );
  }
  if (condition !== "without-gt" && !shown.has("groundTruth")) {
    problems.add(
      `${condition} needs a prompt that shows the ground truth, and this one does not`,
      place,
      "Add {{#groundTruth}}Expected calls: {{groundTruth}}{{/groundTruth}}, or use the condition without-gt alone.",
    );
  }
  if (rubric.metrics.length > 1) {
    const perMetric = rubric.requests === "per-metric";
    const namesMetric = has("metric") || has("criteria");
    if (perMetric && !namesMetric)
      problems.add("every metric would get the same request", place, "Add {{metric}} or {{criteria}}.");
    if (!perMetric && namesMetric) {
      problems.add(
        "{{metric}} and {{criteria}} stand for one metric, but this request asks for several",
        place,
        'Add "requests: per-metric" to the front matter.',
      );
    }
  }
  const bare = rubric.metrics.find(({ criteria }) => !criteria);
  if (bare && has("criteria")) {
    problems.add(
      `the prompt shows {{criteria}}, but the metric "${bare.name}" has none`,
      file.placeOf(["metrics"]),
      'Give every metric its "criteria", or bind the name to a constant under variables.',
    );
  }
  if (rubric.requests === "per-call" && !has("call"))
    problems.add("every call would get the same request", place, "Add {{call}}.");
  if (rubric.requests !== "per-call" && has("call")) {
    problems.add(
      "{{call}} stands for one call, but this request is about all",
      place,
      'Add "requests: per-call" and "combine: all" to the front matter, or use {{calls}}.',
    );
  }
}

export function checkReply(rubric: Rubric, file: RubricFile, problems: Problems): void {
  const { reply, requests, combine, responseSchema } = rubric;
  const { placeOf } = file;
  problems.attempt(() => checkPattern(rubric, file));
  checkPath(rubric, file, problems);
  if (responseSchema && reply.pattern !== undefined) {
    problems.add(
      "a response schema forces JSON, but reply.pattern reads free text",
      placeOf(["responseSchema"]),
      "Remove one of the two.",
    );
  }
  if (reply.pattern !== undefined && reply.path !== undefined) {
    problems.add(
      "reply.pattern and reply.path both say where the grade is",
      placeOf(["reply"]),
      "Remove one of the two.",
    );
  }
  if (reply.combine && reply.pattern === undefined && reply.path === undefined) {
    problems.add(
      "nothing says which grades to combine",
      placeOf(["reply", "combine"]),
      "Add reply.path or reply.pattern.",
    );
  }
  if (requests === "per-call" && !combine) {
    problems.add(
      "nothing says how the calls' grades make one verdict",
      placeOf(["requests"]),
      'Add "combine: all" (the lowest), "any" (the highest) or "mean".',
    );
  }
  if (requests !== "per-call" && combine) {
    problems.add(
      "there is only one answer to combine",
      placeOf(["combine"]),
      'Add "requests: per-call". For several grades in one reply, set reply.combine.',
    );
  }
}

function checkPath(
  { reply: { path, combine }, metrics, requests }: Rubric,
  { placeOf }: RubricFile,
  problems: Problems,
): void {
  if (path === undefined) return;
  const place = placeOf(["reply", "path"]);
  const isShared = metrics.length === 1 || requests === "per-metric";
  for (const { name } of metrics) {
    const own = typeof path === "object" ? path[name] : isShared ? path : undefined;
    const steps = own === undefined ? undefined : stepsOf(own);
    if (own === undefined)
      problems.add(`the metric "${name}" has no path`, place, `Give one for each, as in { ${name}: scores.${name} }.`);
    else if (!steps)
      problems.add(`"${own}" is not a path`, place, "Write it as result.score, grades[0] or verdicts[*].verdict.");
    else if (steps.includes("*") && !combine) {
      problems.add(
        "the path leads to several grades",
        place,
        'Add reply.combine: "all" (the lowest), "any" (the highest) or "mean".',
      );
    }
  }
}

function checkPattern({ reply: { pattern }, metrics, requests }: Rubric, { placeOf }: RubricFile): void {
  if (pattern === undefined) return;
  const place = placeOf(["reply", "pattern"]);
  try {
    compilePattern(pattern);
  } catch (cause) {
    throw new InputError(`the pattern cannot be used (${messageOf(cause)})`, {
      place,
      fix: String.raw`Write a JavaScript regular expression in single quotes, such as 'GRADE:\s*(\w+)'.`,
      cause,
    });
  }
  if (requests === "per-metric" || metrics.length === 1) return;
  const missing = metrics.find(({ name }) => !pattern.includes(`<${name}>`));
  if (missing) {
    throw new InputError(`the pattern has no group for the metric "${missing.name}"`, {
      place,
      fix: `Capture each grade in a group with its metric's name, as in (?<${missing.name}>\\w+), or set "requests: per-metric".`,
    });
  }
}

export function checkMap({ reply: { map = {} }, scale }: Rubric, { placeOf }: RubricFile, problems: Problems): void {
  for (const [grade, score] of Object.entries(map)) {
    if (isOnScale(scale, score)) continue;
    problems.add(
      `${score} is not on the scale ${scale.name}`,
      placeOf(["reply", "map", grade]),
      "Change the score or the scale.",
    );
  }
}
