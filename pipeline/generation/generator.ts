import type { Ask } from "../models/ask.js";
import { INVALID_CALL } from "../models/providers/error-rules.js";
import type { Difficulty, Plan, Slot } from "../records/plan.js";
import { difficultiesOf, type TaskRecord } from "../records/record.js";
import type { Reply } from "../records/reply.js";
import type { SkillFit } from "../records/skill.js";

/** What a generator is told beyond its prompt, such as a skill. It is no part of the plan, so no judge sees it. */
export interface Guidance {
  text: string;
  /** Only a simulation looks at this. */
  fit?: SkillFit;
}

/** What makes plans: a model, a file of recorded plans, or a simulation. */
export interface Generator {
  name: string;
  simulated: boolean;
  slots(record: TaskRecord): Slot[];
  /** Undefined while a reply is pending. */
  generate(record: TaskRecord, slot: Slot, ask: Ask, guidance?: Guidance): Promise<Plan | undefined>;
  /** For a dry run: asks what `generate` would, and goes on past a pending choice of skill with a likely one. */
  rehearse?(record: TaskRecord, slot: Slot, ask: Ask): Promise<void>;
}

export interface SlotOptions {
  name: string;
  trials: number;
  /** All that a record has, when absent. */
  difficulties?: Difficulty[];
}

/** A lone query belongs to no difficulty, so no choice of difficulties leaves it out. */
export function isChosen(difficulty: Difficulty, chosen: Difficulty[] | undefined): boolean {
  return !chosen || difficulty === "default" || chosen.includes(difficulty);
}

export function slotsOf(record: TaskRecord, { name, trials, difficulties }: SlotOptions): Slot[] {
  return difficultiesOf(record)
    .filter((difficulty) => isChosen(difficulty, difficulties))
    .flatMap((difficulty) =>
      Array.from({ length: trials }, (_, trial) => ({ record: record.id, generator: name, difficulty, trial })),
    );
}

/** Why nothing may be read from a generator's reply, or undefined if it is whole. */
export function failureOf({ ending, detail }: Reply): Pick<Plan, "status" | "problem"> | undefined {
  if (ending === "complete") return undefined;
  if (ending === "error" && INVALID_CALL.test(detail ?? "")) {
    return { status: "unparseable", problem: `The model wrote a tool call that is not valid (${detail}).` };
  }
  const problem = ending === "truncated" ? "The reply was cut off. Raise the generator's maxTokens." : detail;
  return { status: ending, problem };
}
