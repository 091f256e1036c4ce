import type { GeneratorSpec } from "../generation/generator-kinds.js";
import type { JudgeSpec } from "../judging/judge-kind.js";
import type { Difficulty, Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { StudySkill } from "../records/skill.js";
import type { Condition } from "../records/verdict.js";
import type { ReferenceName } from "../scoring/references.js";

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
