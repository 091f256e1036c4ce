import type { Json } from "./json.js";

/** What a tool means, beyond its types. Judges and generators never see this. */
export interface Effects {
  /** The kind of each parameter, such as `incident_number`. An output feeds only a parameter of its own kind. */
  takes: Record<string, string>;
  /** The kind of each output field, and the fact that it states, such as `team`. */
  gives: Record<string, { kind: string; fact: string }>;
  /** The change that it makes to the world, such as `team paged`. Absent when it only reads. */
  changes?: string;
}

/** A value that the query states. */
export interface Given {
  kind: string;
  value: Json;
  /** How the hard query puts it, where that is not the value itself. */
  wording?: string;
}

/**
 * Something that the query asks for, in no tool's name: a fact to learn or a change to make. It holds only what the hard
 * query says, so the steps between it and what it is `using` are left to be worked out.
 */
export interface Goal {
  /** A `fact` or the `changes` of some tool. */
  reach: string;
  /** What it must be reached from, directly or not. */
  using: (Goal | Given)[];
  /** Whether the query lets it be left out. */
  optional?: boolean;
}

export function isGiven(part: Goal | Given): part is Given {
  return "value" in part;
}

/** The goals and the givens, at any depth. */
export function partsWithin(parts: (Goal | Given)[]): (Goal | Given)[] {
  return parts.flatMap((part) => (isGiven(part) ? [part] : [part, ...partsWithin(part.using)]));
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
