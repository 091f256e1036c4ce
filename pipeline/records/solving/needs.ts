import { type Given, type Goal, isGiven } from "../goals.js";
import { canonicalJson } from "../json.js";

/** A goal made ready for the search. Equal goals, and equal givens, are one object. */
export interface Need {
  reach: string;
  using: (Need | Given)[];
  /** The givens at any depth. */
  givens: Set<Given>;
  /** Whether it counts only when it feeds an optional parameter. */
  optional: boolean;
}

/** The top-level goals, and the goals at any depth. */
export function readNeeds(goals: Goal[]): { top: Need[]; all: Need[] } {
  const givens = new Map<string, Given>();
  const needs = new Map<string, Need>();
  const numbers = new Map<Need | Given, number>();
  const share = <Part extends Need | Given>(known: Map<string, Part>, key: string, part: Part): Part => {
    const shared = known.get(key);
    if (shared) return shared;
    known.set(key, part);
    numbers.set(part, numbers.size);
    return part;
  };
  const read = ({ reach, using: parts, optional = false }: Goal): Need => {
    const using = parts.map((part) =>
      isGiven(part) ? share(givens, `${part.kind} ${canonicalJson(part.value)}`, part) : read(part),
    );
    const beneath = new Set(using.flatMap((part) => ("reach" in part ? [...part.givens] : [part])));
    const key = `${using.map((part) => numbers.get(part))} ${optional} ${reach}`;
    return share(needs, key, { reach, using, givens: beneath, optional });
  };
  return { top: goals.map(read), all: [...needs.values()] };
}

export function hasOptionalGoal(part: Goal | Given): boolean {
  return !isGiven(part) && (part.optional === true || part.using.some(hasOptionalGoal));
}

/** The goals without those that are optional, or without the ones of those that `isDropped` picks. */
export function withoutOptionalGoals(goals: Goal[], isDropped: (goal: Goal) => boolean = () => true): Goal[] {
  const prune = (part: Goal | Given): (Goal | Given)[] =>
    isGiven(part) ? [part] : withoutOptionalGoals([part], isDropped);
  return goals
    .filter((goal) => !(goal.optional && isDropped(goal)))
    .map((goal) => ({ ...goal, using: goal.using.flatMap(prune) }));
}
