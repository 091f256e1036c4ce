import { existsSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { InputError, messageOf } from "../../records/errors.js";
import { packagePath } from "../../records/package-files.js";
import { isOnScale } from "../../records/scale.js";
import { suggest } from "../../records/suggest.js";
import { CONDITIONS, type Condition } from "../../records/verdict.js";
import { compilePattern } from "../reply/grades-by-pattern.js";
import { parseTemplate } from "./parse-template.js";
import { readVocabulary, type Vocabulary } from "./placeholders.js";
import { promptUnder, type Rubric } from "./rubric.js";
import { isPaperForm, type RubricFile, readMetrics, readRubricFile } from "./rubric-file.js";
import { readScale } from "./rubric-scale.js";
import { type Placeholder, SECTIONS, type Section, shows, wordsOf } from "./template.js";

export const BUILT_IN_RUBRICS = [
  "structured",
  "structured-cautious",
  "freeform",
  "per-metric",
  "thorough",
  "whole-trace",
] as const;

export interface LoadRubricOptions {
  /** What a path is relative to. */
  folder: string;
  /** The conditions under which the rubric must work. */
  conditions: Condition[];
  /** Takes the place of the rubric's own pass mark. */
  passAt?: number;
  /** Where the rubric was asked for. */
  place?: string;
}

export function loadRubric(nameOrPath: string, { folder, conditions, passAt, place }: LoadRubricOptions): Rubric {
  const path = locate(nameOrPath, folder, place);
  const file = readRubricFile(path);
  const { settings, placeOf } = file;
  const vocabulary = readVocabulary(settings.variables ?? {}, (name) => placeOf(["variables", name]));
  const prompt = parseTemplate(file.body, vocabulary);
  const byCondition = readConditionPrompts(file, dirname(path), vocabulary);
  const system =
    settings.system && parseTemplate({ text: settings.system, placeOf: () => placeOf(["system"]) }, vocabulary);
  const words = [system || [], prompt, ...Object.values(byCondition)].map(wordsOf).join("\n");
  const metrics = readMetrics(file, words);
  const paperForm = !settings.metrics && isPaperForm(metrics);
  const rubric: Rubric = {
    name: parse(path).name,
    metrics,
    scale: readScale(file, { words, paperForm, passAt }),
    values: settings.values ?? !paperForm,
    requests: settings.requests ?? "one",
    ...(system && { system }),
    prompt,
    conditions: byCondition,
    reply: settings.reply ?? {},
    responseSchema: settings.responseSchema ?? false,
    confidence: settings.confidence ?? false,
  };
  checkRubric(rubric, file, conditions);
  return rubric;
}

function locate(nameOrPath: string, folder: string, place: string | undefined): string {
  if (BUILT_IN_RUBRICS.some((name) => name === nameOrPath)) return packagePath(`prompts/${nameOrPath}.md`);
  const path = resolve(folder, nameOrPath);
  if (existsSync(path)) return path;
  throw new InputError(`"${nameOrPath}" is not a built-in rubric, and there is no file ${path}`, {
    place,
    fix: /[./\\]/.test(nameOrPath) ? "Check the path." : suggest(nameOrPath, BUILT_IN_RUBRICS),
  });
}

function readConditionPrompts(file: RubricFile, folder: string, vocabulary: Vocabulary): Rubric["conditions"] {
  const prompts: Rubric["conditions"] = {};
  for (const condition of CONDITIONS) {
    const name = file.settings.conditions?.[condition];
    if (name === undefined) continue;
    const path = resolve(folder, name);
    if (!existsSync(path)) {
      throw new InputError(`there is no file ${path}`, {
        place: file.placeOf(["conditions", condition]),
        fix: "Give its path from the rubric's own folder.",
      });
    }
    const { settings, placeOf, body } = readRubricFile(path);
    if (Object.keys(settings).length > 0) {
      throw new InputError("a condition's file holds a prompt alone", {
        place: placeOf([]),
        fix: "Move its front matter to the rubric that names it.",
      });
    }
    prompts[condition] = parseTemplate(body, vocabulary);
  }
  return prompts;
}

/** Refuses, before any paid call, a rubric whose verdicts would mean nothing or could not be read. */
function checkRubric(rubric: Rubric, file: RubricFile, conditions: Condition[]): void {
  for (const condition of conditions) checkPrompt(rubric, file, condition);
  checkPattern(rubric, file);
  checkMap(rubric, file);
  if (rubric.responseSchema && rubric.reply.pattern !== undefined) {
    throw new InputError("a response schema forces JSON, but reply.pattern reads free text", {
      place: file.placeOf(["responseSchema"]),
      fix: "Remove one of the two.",
    });
  }
}

function checkPrompt(rubric: Rubric, { body, placeOf }: RubricFile, condition: Condition): void {
  const prompt = promptUnder(rubric, condition);
  const template = [...(rubric.system ?? []), ...prompt];
  const ownFile = rubric.conditions[condition] ? condition : "with-gt";
  const place = prompt === rubric.prompt ? body.placeOf(0) : placeOf(["conditions", ownFile]);
  const alwaysPresent: Section[] = condition === "without-gt" ? [] : ["groundTruth"];
  const alwaysShows = (placeholder: Placeholder): boolean => shows(template, placeholder, alwaysPresent);
  if (!alwaysShows("calls") && !alwaysShows("trace")) {
    throw new InputError(`under ${condition} the prompt never shows the plan`, {
      place,
      fix: 'Add {{calls}} or {{trace}} outside any section, or name your own placeholder in front matter: "variables: { output: calls }".',
    });
  }
  if (condition !== "without-gt" && !alwaysShows("groundTruth")) {
    throw new InputError(`${condition} needs a prompt that shows the ground truth, and this one does not`, {
      place,
      fix: "Add {{#groundTruth}}Expected calls: {{groundTruth}}{{/groundTruth}}, or use the condition without-gt alone.",
    });
  }
  if (rubric.metrics.length > 1) {
    const perMetric = rubric.requests === "per-metric";
    if (perMetric && !alwaysShows("metric") && !alwaysShows("criteria")) {
      throw new InputError("every metric would get the same request", {
        place,
        fix: "Add {{metric}} or {{criteria}}.",
      });
    }
    if (!perMetric && (shows(template, "metric", SECTIONS) || shows(template, "criteria", SECTIONS))) {
      throw new InputError("{{metric}} and {{criteria}} stand for one metric, but this request asks for several", {
        place,
        fix: 'Add "requests: per-metric" to the front matter.',
      });
    }
  }
  const bare = rubric.metrics.find(({ criteria }) => !criteria);
  if (bare && shows(template, "criteria", SECTIONS)) {
    throw new InputError(`the prompt shows {{criteria}}, but the metric "${bare.name}" has none`, {
      place: placeOf(["metrics"]),
      fix: 'Give every metric its "criteria".',
    });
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

function checkMap({ reply: { map = {} }, scale }: Rubric, { placeOf }: RubricFile): void {
  for (const [grade, score] of Object.entries(map)) {
    if (isOnScale(scale, score)) continue;
    throw new InputError(`${score} is not on the scale ${scale.name}`, {
      place: placeOf(["reply", "map", grade]),
      fix: "Change the score or the scale.",
    });
  }
}
