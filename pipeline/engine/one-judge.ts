import { judgeKindFor } from "../judging/judge-kinds.js";
import { entryFor, type JudgeChoice } from "../judging/program/judge-function.js";
import { FOR_MODELS } from "../judging/program/program-judge.js";
import { InputError } from "../records/errors.js";
import type { Condition } from "../records/verdict.js";
import type { ReferenceName } from "../scoring/references.js";
import { DEFAULT_CONDITION, DEFAULT_RUBRIC, type JobOptions, judgeEntryOf, refuseOptions } from "./job-options.js";
import { overridesFor, resolveJudge } from "./resolve-models.js";
import { surroundings } from "./session.js";
import { DEFAULT_SEED, type Study } from "./study.js";
import type { JudgeEntry } from "./study-file.js";

/** What the jobs that ask a single judge have in common. */
export interface OneJudgeOptions extends JobOptions {
  /** A model spec, `module:FILE`, `exec:COMMAND`, a URL, or your own function. */
  judge: JudgeChoice;
  /** A built-in name or a path. Default: `thorough`. */
  rubric?: string;
}

interface Job {
  name: string;
  reference: ReferenceName;
  /** For options that name none. */
  rubric?: string;
  /** Default: the one that the options name. */
  conditions?: Condition[];
  repeats?: number;
}

type SeveralJudges = JobOptions & { judges?: JudgeChoice[] };

/** The study that puts recorded plans to the judge of the options. */
export function oneJudgeStudy(options: OneJudgeOptions, job: Job): Study {
  return studyOf([judgeEntryOf(options.judge, options)], options, job);
}

/** The same for one or more judges, which share the options. */
export function judgesStudy(options: SeveralJudges & { judges: string[]; rubric?: string }, job: Job): Study {
  const [judge, ...others] = options.judges;
  if (judge !== undefined && others.length === 0) return oneJudgeStudy({ ...options, judge }, job);
  refuseSharedSettings(options);
  return studyOf(entriesOf(options), options, job);
}

function studyOf(entries: JudgeEntry[], options: JobOptions & { rubric?: string }, job: Job): Study {
  const { rubric = job.rubric ?? DEFAULT_RUBRIC, condition = DEFAULT_CONDITION, seed = DEFAULT_SEED, limit } = options;
  const { name, reference, conditions = [condition], repeats } = job;
  const context = {
    folder: ".",
    place: "--judge",
    rubricPlace: "--rubric",
    env: surroundings(options).env,
    conditions,
  };
  const judges = entries.map((entry) => resolveJudge({ ...entry, rubrics: [rubric], repeats }, context));
  if (!judges.some(({ rubrics }) => rubrics)) refuseOptions(options, ["rubric"], `${judges[0]?.name} takes no rubric`);
  return { name, seed, limit, generators: [], judges, conditions, reference };
}

/** Each judge with its settings. Where models stand beside programs, each gets the flags of its own kind. */
export function entriesOf({ judges = [], baseUrl, ...options }: SeveralJudges): JudgeEntry[] {
  const isProgram = (judge: JudgeChoice): boolean => judgeKindFor(entryFor(judge).model).calls === "program";
  const isMixed = new Set(judges.map(isProgram)).size > 1;
  const entries = judges.map((judge) => {
    const others = isProgram(judge)
      ? Object.fromEntries(FOR_MODELS.map((name) => [name, undefined]))
      : { scale: undefined, judgeVersion: undefined, values: undefined };
    return judgeEntryOf(judge, { ...options, ...(isMixed && others) });
  });
  const overrides = overridesFor(entries, { baseUrl });
  return entries.map((entry) => ({ ...entry, ...overrides(entry) }));
}

/** Refuses a key or a header that would go to two providers, and one price for several models. */
export function refuseSharedSettings(
  { judges = [], apiKeyEnv, headerEnv, price }: SeveralJudges,
  command = "run",
): void {
  const providers = new Set(judges.map((judge) => /^https?:\/\/[^/]*|^[^:]*/.exec(entryFor(judge).model)?.[0]));
  const models = judges
    .filter((spec) => typeof spec === "string")
    .filter((spec) => judgeKindFor(spec).calls === "model");
  const modelProviders = new Set(models.map((spec) => spec.split(":")[0]));
  const place =
    (apiKeyEnv && providers.size > 1 && "--api-key-env") ||
    (headerEnv && modelProviders.size > 1 && "--header-env") ||
    (price && judges.length > 1 && "--price");
  if (!place) return;
  throw new InputError("it cannot hold for all of these judges", {
    place,
    fix: `Set it for each in a study file, and run "voirdire ${command} STUDY".`,
  });
}
