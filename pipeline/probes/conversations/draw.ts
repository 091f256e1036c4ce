import type { Topology } from "../../records/record.js";
import { integerBetween, pick, type Random, shuffled } from "../../stats/random.js";
import type { Context, Description, Extreme, PolicyRule, Thing } from "./context.js";
import { type Desk, phrases } from "./desk.js";
import { addSideRequest, SIDE_REQUESTS, type SideRequest } from "./side-requests.js";
import type { Square, Stage } from "./squares.js";
import { DAY_MS } from "./world.js";

export const LEVELS = ["easy", "medium", "hard"] as const;
export type Level = (typeof LEVELS)[number];

/** `alike` things share a label with each of the two that decide the case, and `others` are further requests. */
export const SIZES: Record<
  Level,
  { alike: number; others: number; spare: number; turns: number; rules: number; filler: number }
> = {
  easy: { alike: 1, others: 1, spare: 1, turns: 1, rules: 1, filler: 0 },
  medium: { alike: 2, others: 2, spare: 2, turns: 2, rules: 2, filler: 3 },
  hard: { alike: 6, others: 6, spare: 2, turns: 4, rules: 3, filler: 10 },
};

const TIERS = ["standard", "silver", "gold"];
const FIRST_DAY = Date.UTC(2027, 0, 4);
/** On hard, the things that decide the case lie this close to the limits, in days and in dollars, and so to each other. */
const NEAR = { age: 28, amount: 45 };
const OLDEST_DAYS = 240;

interface StageOptions {
  level: Level;
  topology: Topology;
  /** One that the conversation must have. */
  sideRequest?: SideRequest;
  random: Random;
}

/** Draws a person, their things, a policy and the requests that surround a square's own. Undefined if they clash. */
export function drawStage(desk: Desk, square: Square, options: StageOptions): Stage | undefined {
  const { level, topology, sideRequest, random } = options;
  const size = SIZES[level];
  const rules = drawRules(desk, level, random);
  const drawThing = thingDrawer(desk, rules, random);
  const labels = shuffled(Object.keys(desk.label.values), random);
  const [label, otherLabel] = labels.splice(0, 2) as [string, string];
  const named = square.sharesLabel ? [label, label] : [label, otherLabel];
  const alike = square.sharesLabel === false ? 1 : size.alike;
  const extremes: Extreme[] =
    square.changes === "amount" || random() < 0.5 ? ["oldest", "newest"] : ["smallest", "largest"];
  const described = named.map((own, at): Description => {
    if (alike === 1 && !square.sharesLabel) return { label: own };
    const extreme = square.sharesLabel ? extremes[at] : pick(extremes, random);
    return { label: own, extreme, isSecond: level === "hard" };
  });
  const [x, y] = shuffled(described, random) as [Description, Description];
  const deciding = named.flatMap((own) => Array.from({ length: alike }, () => drawThing(own, level === "hard")));
  const others = labels.splice(0, size.others).map((own) => drawThing(own));

  const [firstName, lastName] = [pick(phrases("firstNames"), random), pick(phrases("lastNames"), random)];
  const [retry, escalate] = shuffled(["E17", "E23", "E42", "E58", "E64", "E91"], random) as [string, string];
  const context: Context = {
    desk,
    topology,
    today: FIRST_DAY + integerBetween(0, 350, random) * DAY_MS,
    person: {
      id: `P-${integerBetween(100_000, 999_999, random)}`,
      firstName,
      lastName,
      email: `${firstName}.${lastName}@example.com`.toLowerCase(),
      tier: pick(TIERS, random),
    },
    things: [...deciding, ...others, ...labels.splice(0, size.spare).map((own) => drawThing(own))],
    rules,
    errors: { retry, escalate },
    turns: Array.from({ length: size.turns }, () => []),
  };
  const forcedAt = integerBetween(0, others.length - 1, random);
  for (const [at, thing] of others.entries()) {
    const kind = (at === forcedAt && sideRequest) || pick(SIDE_REQUESTS[square.group], random);
    if (!addSideRequest(kind, { context, thing, turn: at % size.turns, drawThing, random })) return undefined;
  }
  context.things = shuffled(context.things, random);
  return { context, x, y, random };
}

/** Each limit may run either way, so that no domain has a side that is always the safe one. */
function drawRules({ category, limits }: Desk, level: Level, random: Random): PolicyRule[] {
  const facts = shuffled(["age", "amount", "category"] as const, random).slice(0, SIZES[level].rules);
  return facts.map((fact, at) => ({
    fact,
    ...(fact === "category"
      ? { test: "isNot", limit: pick(Object.keys(category.values), random) }
      : { test: pick(["atLeast", "atMost"] as const, random), limit: pick(limits[fact].values, random) }),
    ...(level === "hard" && at < 2 && { waivedFor: pick(TIERS.slice(1), random) }),
  }));
}

/**
 * Gives things whose ids, ages and amounts all differ. None is within one of a limit, so it never matters whether the
 * first or the last day counts.
 */
function thingDrawer(desk: Desk, rules: PolicyRule[], random: Random): (label: string, isNear?: boolean) => Thing {
  const ranges = { id: [10_000, 99_999], age: [2, OLDEST_DAYS], amount: desk.amount.range } as const;
  const taken = { id: [] as number[], age: [] as number[], amount: [] as number[] };
  for (const { fact, limit } of rules) if (fact !== "category") taken[fact].push(Number(limit));
  function fresh(fact: keyof typeof taken, isNear = false): number {
    const [least, most] = ranges[fact];
    const [limit = least] = taken[fact];
    const reach = isNear && fact !== "id" ? NEAR[fact] : most;
    for (;;) {
      const from = Math.max(least, limit - reach);
      const value = integerBetween(from, isNear ? from + 2 * reach : most, random);
      if (taken[fact].some((other) => Math.abs(other - value) <= 1)) continue;
      taken[fact].push(value);
      return value;
    }
  }
  const id = (prefix: string): string => `${prefix}-${fresh("id")}`;
  return (label, isNear) => ({
    id: id(desk.thing.prefix),
    label,
    age: fresh("age", isNear),
    amount: fresh("amount", isNear),
    category: pick(Object.keys(desk.category.values), random),
    contacts: Object.keys(desk.contacts).map(() => id("C")),
  });
}
