import { isAbsolute, join } from "node:path";
import { readTextFile } from "../formats/text-file.js";
import { DEFAULT_MAX_STEPS } from "../generation/agent/loop.js";
import { isProgramSpec } from "../judging/program/program.js";
import { resolveProgram } from "../judging/program/resolve-program.js";
import { loadRubric } from "../judging/rubric/load-rubric.js";
import type { Rubric } from "../judging/rubric/rubric.js";
import { SCHEMA_JUDGE } from "../judging/schema-judge.js";
import type { ModelSettings } from "../models/chat.js";
import { resolveModel } from "../models/resolve-model.js";
import { InputError } from "../records/errors.js";
import { readPackageFile } from "../records/package-files.js";
import { maskKeys, SECRETS } from "../records/secrets.js";
import { isSimulatedSpec } from "../records/simulated-spec.js";
import type { Condition } from "../records/verdict.js";
import type { GeneratorSpec, JudgeSpec } from "./study.js";
import type { JudgeEntry, ModelGeneratorEntry } from "./study-file.js";

export interface ResolveContext {
  /** What paths are relative to. */
  folder: string;
  place: string;
  env: NodeJS.ProcessEnv;
}

export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path);
}

export function resolveGenerator(entry: ModelGeneratorEntry, context: ResolveContext): GeneratorSpec {
  const { name = entry.model, mode = "json", prompt: promptPath, trials = 1, maxSteps, ...settings } = entry;
  if (maxSteps !== undefined && mode !== "agent") {
    throw new InputError('"maxSteps" is only for an agent', {
      place: context.place,
      fix: 'Add "mode: agent", or remove it.',
    });
  }
  const common = { name, trials, ...(mode === "agent" && { maxSteps: maxSteps ?? DEFAULT_MAX_STEPS }) };
  if (isSimulatedSpec(entry.model)) return { kind: "simulated", ...common, spec: entry.model };
  const prompt = promptPath
    ? readTextFile(pathFrom(context.folder, promptPath))
    : readPackageFile(`prompts/generator-${mode}.md`);
  return { kind: "model", ...common, mode, prompt: prompt.trim(), settings: resolveModel(settings, context) };
}

export interface JudgeContext extends ResolveContext {
  conditions: Condition[];
  /** Where the rubrics were named, if not where the judge was. */
  rubricPlace?: string;
  passAt?: number;
}

export function resolveJudge(entry: JudgeEntry & { rubrics: string[] }, context: JudgeContext): JudgeSpec {
  const { name = entry.model, rubrics: rubricNames, repeats = 1, size, passAt: ownPassAt, ...settings } = entry;
  const passAt = context.passAt ?? ownPassAt;
  if (isProgramSpec(entry.model)) {
    const program = resolveProgram({ ...settings, passAt }, context);
    return { kind: "program", name: maskKeys(name, program.address[SECRETS] ?? []), repeats, size, program };
  }
  refuseProgramSettings(entry, context.place);
  if (entry.model === SCHEMA_JUDGE) return { kind: "schema", name, repeats, size };
  const rubrics = loadRubrics(rubricNames, { ...context, passAt, place: context.rubricPlace ?? context.place });
  if (isSimulatedSpec(entry.model)) return { kind: "simulated", name, repeats, size, rubrics, spec: entry.model };
  return { kind: "model", name, repeats, size, rubrics, settings: resolveModel(settings, context) };
}

function refuseProgramSettings(entry: JudgeEntry, place: string): void {
  const key = (["version", "scale", "values"] as const).find((name) => entry[name] !== undefined);
  if (!key) return;
  throw new InputError(`"${key}" is only for a module:, exec: or HTTP judge`, {
    place,
    fix: key === "version" ? "Remove it." : "Set it in the rubric's front matter.",
  });
}

function loadRubrics(names: string[], context: JudgeContext): Rubric[] {
  const rubrics = names.map((name) => loadRubric(name, context));
  requireDistinctNames(rubrics, { what: "rubrics", place: context.place, fix: "Rename one of the files." });
  return rubrics;
}

/** Results are told apart by name, so two of one name would be merged. */
export function requireDistinctNames(
  named: { name: string }[],
  { what, place, fix = 'Give each its own "name".' }: { what: string; place: string; fix?: string },
): void {
  const twin = named.find(({ name }, index) => named.findIndex((other) => other.name === name) < index);
  if (twin) throw new InputError(`two ${what} are both called "${twin.name}"`, { place, fix });
}

export interface ModelOverrides {
  baseUrl?: string;
  concurrency?: number;
}

/**
 * Applies `--concurrency` to every model, and `--base-url` to those that have none (or to all, if all have one). Where
 * some of them are `compatible:`, it is meant for those: the hosted models' keys must not follow it there.
 */
export function overridesFor(models: ModelSettings[], flags: ModelOverrides): (model: ModelSettings) => ModelOverrides {
  const served = models.filter(
    ({ model }) => !isSimulatedSpec(model) && !isProgramSpec(model) && model !== SCHEMA_JUDGE,
  );
  const unplaced = served.filter(({ baseUrl }) => baseUrl === undefined);
  const candidates = unplaced.length > 0 ? unplaced : served;
  const compatible = candidates.filter(({ model }) => model.startsWith("compatible:"));
  const targets = compatible.length > 0 ? compatible : candidates;
  return (model) => ({
    ...(flags.baseUrl !== undefined && targets.includes(model) && { baseUrl: flags.baseUrl }),
    ...(flags.concurrency !== undefined && { concurrency: flags.concurrency }),
  });
}
