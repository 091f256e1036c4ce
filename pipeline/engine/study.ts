import type { GeneratorSpec } from "../generation/generator-kinds.js";
import type { JudgeSpec } from "../judging/judge-kind.js";
import { InputError } from "../records/errors.js";
import type { Difficulty, Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { StudySkill } from "../records/skill.js";
import type { Condition } from "../records/verdict.js";
import type { ReferenceName } from "../scoring/references.js";
import { worldOf } from "../world/world-of.js";

export const DEFAULT_SEED = 1;
export const DEFAULT_REFERENCE: ReferenceName = "positional";

/** One of `count` parts of a study's records. */
export interface Shard {
  /** From 1. */
  index: number;
  count: number;
  /** The name of the whole study. */
  of: string;
  records: string[];
}

/** A study with every default filled in and every prompt read. It is plain JSON without secrets, and is stored. */
export interface Study {
  name: string;
  seed: number;
  difficulties?: Difficulty[];
  /** Those that make plans. Recorded plans name their own generators. */
  generators: GeneratorSpec[];
  judges: JudgeSpec[];
  /** Those that the study names. A world's own are with its record. */
  skills?: StudySkill[];
  conditions: Condition[];
  reference: ReferenceName;
  /** Whether a plan that has no reference goes to the judges all the same. Default: it is left out. */
  judgesUnscored?: boolean;
  /** How many of the records are used. */
  limit?: number;
  shard?: Shard;
  /** The items on which judges are repeated, under the first condition alone. Default: every verdict is. */
  repeatedItems?: string[];
}

/** A study and its data: all that a run needs. */
export interface LoadedStudy {
  study: Study;
  records: TaskRecord[];
  /** Recorded plans. */
  plans: Plan[];
}

const WHO_HAS_ONE = "Synthesized records and world folders have one";

/** Whether a study's plans are run in their worlds. */
export function executes(study: Study): boolean {
  return needsWorlds(study) || study.generators.some(({ arm }) => arm);
}

/** Skill arms do not: where there is no world, the reference stands in for the verifier. */
function needsWorlds({ reference, generators }: Study): boolean {
  return reference === "executed" || generators.some(({ maxSteps }) => maxSteps !== undefined);
}

/** An agent cannot work without a world, and a plan that cannot be executed would be paid for and never judged. */
export function requireWorlds({ study, records, plans }: LoadedStudy, place: string): void {
  if (!needsWorlds(study)) return;
  const bare = records.filter((record) => !worldOf(record));
  const [first] = bare;
  if (!first) return;
  const problem = `${bare.length === 1 ? "the record" : `${bare.length} records, such as`} "${first.id}"`;
  const lack = `${problem}${bare.length === 1 ? " has" : ", have"} no world`;
  const agent = study.generators.find(({ maxSteps }) => maxSteps !== undefined);
  if (agent) {
    throw new InputError(`${lack} for "${agent.name}" to work in`, {
      place,
      fix: `${WHO_HAS_ONE}. For other records, use "mode: native".`,
    });
  }
  const isSomeExecuted = bare.length < records.length || plans.some(({ execution }) => execution);
  if (study.generators.length === 0 && isSomeExecuted) return;
  throw new InputError(`${lack} to execute plans in`, {
    place,
    fix: `${WHO_HAS_ONE}. For other records, use the graph or positional reference.`,
  });
}
