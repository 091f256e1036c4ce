import type { Condition } from "../records/verdict.js";
import type { ReferenceName } from "../scoring/references.js";
import { DEFAULT_CONDITION, DEFAULT_RUBRIC, type JobOptions, judgeEntryOf, refuseOptions } from "./job-options.js";
import { resolveJudge } from "./resolve-models.js";
import { surroundings } from "./session.js";
import { DEFAULT_SEED, type Study } from "./study.js";

/** What the jobs that ask a single judge have in common. */
export interface OneJudgeOptions extends JobOptions {
  /** A model spec, `module:FILE`, `exec:COMMAND` or a URL. */
  judge: string;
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

/** The study that puts recorded plans to the judge of the options. */
export function oneJudgeStudy(options: OneJudgeOptions, job: Job): Study {
  const { rubric = job.rubric ?? DEFAULT_RUBRIC, condition = DEFAULT_CONDITION, seed = DEFAULT_SEED, limit } = options;
  const { name, reference, conditions = [condition], repeats } = job;
  const context = {
    folder: ".",
    place: "--judge",
    rubricPlace: "--rubric",
    env: surroundings(options).env,
    conditions,
  };
  const judge = resolveJudge({ ...judgeEntryOf(options.judge, options), rubrics: [rubric], repeats }, context);
  if (!judge.rubrics) refuseOptions(options, ["rubric"], `${judge.name} takes no rubric`);
  return { name, seed, limit, generators: [], judges: [judge], conditions, reference };
}
