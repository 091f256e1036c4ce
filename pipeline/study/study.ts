import type { GeneratorMode } from "../generation/model-generator.js";
import type { Program } from "../judging/program/program.js";
import type { Rubric } from "../judging/rubric/rubric.js";
import type { ModelSettings } from "../models/chat.js";
import type { Plan } from "../records/plan.js";
import type { Difficulty, TaskRecord } from "../records/record.js";
import type { Arm, StudySkill } from "../records/skill.js";
import type { Condition } from "../records/verdict.js";
import type { ReferenceName } from "../scoring/references.js";

export const DEFAULT_SEED = 1;
export const DEFAULT_REFERENCE: ReferenceName = "positional";

export interface ServedModel {
  settings: ModelSettings;
  /** The base URL under which its replies are stored, where that is not the one that its calls go to. */
  storedUnder?: string;
}

/** One of `count` parts of a study's records. */
export interface Shard {
  /** From 1. */
  index: number;
  count: number;
  /** The name of the whole study. */
  of: string;
  records: string[];
}

export type GeneratorSpec = {
  name: string;
  trials: number;
  /** Present for an agent, and for no other generator. */
  maxSteps?: number;
  /** With what it is told of skills: before their text, and when it is to choose one. */
  arm?: Arm & { prompts: Record<"preface" | "choice", string> };
} & ((ServedModel & { kind: "model"; mode: GeneratorMode; prompt: string }) | { kind: "simulated"; spec: string });

export type JudgeSpec = { name: string; repeats: number; size?: number } & (
  | (ServedModel & { kind: "model"; rubrics: Rubric[] })
  | { kind: "simulated"; spec: string; rubrics: Rubric[] }
  | { kind: "program"; program: Program }
  | { kind: "schema" }
);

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
