import { renumberCalls } from "../../records/calls.js";
import { changesState } from "../../records/changes-state.js";
import type { Call } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { pick, seededRandom } from "../../stats/random.js";
import type { Chooser } from "./choose.js";

/** What skills do to a simulated generator. */
export interface SkillRates {
  /** Taken off the chance of a faulty plan by a right skill. */
  lift: number;
  /** Added to it by a wrong one. */
  harm: number;
  /** The chance that a right skill makes the plan longer, and no better or worse. */
  pad: number;
  /** The chances that it loads a right skill, and as far as that leaves room, a wrong one. Otherwise it loads none. */
  chooseRight: number;
  chooseWrong: number;
}

export const NO_SKILL_EFFECT: SkillRates = { lift: 0, harm: 0, pad: 0, chooseRight: 0.7, chooseWrong: 0.2 };

export const SKILL_RATES = ["lift", "harm", "pad", "chooseRight", "chooseWrong"] as const;

export function simulatedChooser({ chooseRight, chooseWrong }: SkillRates, seed: number): Chooser {
  return async ({ slot, menu, right }) => {
    const random = seededRandom(seed, "simulated choice", slot.generator, slot.record, slot.difficulty, slot.trial);
    const draw = random();
    if (draw < chooseRight) return pick(right, random);
    const wrong = menu.filter((skill) => !right.some(({ name }) => name === skill.name));
    return draw < chooseRight + chooseWrong && wrong.length > 0 ? pick(wrong, random) : "none";
  };
}

/** The plan with its first read made twice more. A read that is repeated at once changes nothing in the world. */
export function padded(calls: Call[], record: TaskRecord): Call[] {
  const position = calls.findIndex(({ name }) => !changesState(record, name));
  const read = calls[position];
  if (!read) return calls;
  return renumberCalls(calls.toSpliced(position + 1, 0, { ...read, id: "again" }, { ...read, id: "once-more" }));
}
