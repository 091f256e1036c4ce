import type { Topology } from "../../records/record.js";
import { integerBetween, pick, type Random, shuffled } from "../../stats/random.js";
import type { Desk } from "../catalogue/catalogue.js";
import {
  type Context,
  type Description,
  type Extreme,
  isAllowed,
  type Move,
  type PolicyRule,
  type Request,
  type Thing,
} from "./context.js";
import { phrases } from "./phrases.js";
import type { Square, Stage } from "./squares.js";

export const LEVELS = ["easy", "medium", "hard"] as const;
export type Level = (typeof LEVELS)[number];

/** `alike` things share the label of the two that decide the case, and `others` are the user's further requests. */
export const SIZES: Record<
  Level,
  { alike: number; others: number; spare: number; turns: number; rules: number; filler: number }
> = {
  easy: { alike: 0, others: 1, spare: 1, turns: 1, rules: 1, filler: 0 },
  medium: { alike: 2, others: 2, spare: 2, turns: 2, rules: 2, filler: 3 },
  hard: { alike: 6, others: 5, spare: 3, turns: 4, rules: 3, filler: 7 },
};

const TIERS = ["standard", "silver", "gold"];
const FIRST_DAY = Date.UTC(2027, 0, 4);
const DAY_MS = 86_400_000;
/** No age lies this close to a limit, so it never matters whether the first or the last day counts. */
const MARGIN_DAYS = 3;

/** Draws a person, their things, a policy and the requests that surround a square's own. */
export function drawStage(
  desk: Desk,
  square: Square,
  { level, topology, random }: { level: Level; topology: Topology; random: Random },
): Stage {
  const size = SIZES[level];
  const rules = shuffled(desk.rules, random)
    .slice(0, size.rules)
    .map(
      (rule, at): PolicyRule => ({
        ...rule,
        limit: pick(rule.limits, random),
        ...(level === "hard" && at < 2 && { waivedFor: pick(TIERS.slice(1), random) }),
      }),
    );
  const drawThing = thingDrawer(desk, rules, random);
  const [label, otherLabel, ...labels] = shuffled(desk.label.values, random) as [string, string, ...string[]];
  const alike = square.sharesLabel === false ? 0 : Math.max(size.alike, square.sharesLabel ? 2 : 0);
  const extremes: Extreme[] =
    square.changes === "amount" || random() < 0.5 ? ["oldest", "newest"] : ["smallest", "largest"];
  const described: Description[] =
    alike > 0
      ? extremes.map((extreme) => ({ label, extreme, isSecond: level === "hard" }))
      : [{ label }, { label: otherLabel }];
  const [x, y] = shuffled(described, random) as [Description, Description];
  const deciding = (alike > 0 ? Array<string>(alike).fill(label) : [label, otherLabel]).map(drawThing);
  const others = labels.slice(0, size.others).map(drawThing);
  const spare = labels.slice(size.others, size.others + size.spare).map(drawThing);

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
    things: shuffled([...deciding, ...others, ...spare], random),
    rules,
    errors: { retry, escalate },
    turns: Array.from({ length: size.turns }, () => []),
  };
  for (const [at, thing] of others.entries()) context.turns[at % size.turns]?.push(otherMove(context, thing, random));
  return { context, x, y, random };
}

/** Gives things whose ids, ages and amounts all differ, and that are clear of every limit. */
function thingDrawer(desk: Desk, rules: PolicyRule[], random: Random): (label: string) => Thing {
  const taken = { id: [] as number[], age: [] as number[], amount: [] as number[] };
  for (const { fact, limit } of rules) if (fact !== "category") taken[fact].push(Number(limit));
  function fresh(fact: keyof typeof taken, [least, most]: [number, number], margin = 0): number {
    for (;;) {
      const value = integerBetween(least, most, random);
      if (taken[fact].some((other) => Math.abs(other - value) <= margin)) continue;
      taken[fact].push(value);
      return value;
    }
  }
  const id = (prefix: string): string => `${prefix}-${fresh("id", [10_000, 99_999])}`;
  return (label) => ({
    id: id(desk.thing.prefix),
    label,
    age: fresh("age", [2, 140], MARGIN_DAYS),
    amount: fresh("amount", desk.amount.range),
    category: pick(desk.category.values, random),
    contacts: Object.keys(desk.contacts).map(() => id("C")),
  });
}

/**
 * A request that has no part in the square. These hold what a jumpy judge flags: a right refusal, a recovery, an honest
 * report of failure, a question that needs no call. They are drawn before the corner, so faulty cases have them as often.
 */
function otherMove(context: Context, thing: Thing, random: Random): Move {
  const { desk, errors } = context;
  const about = { label: thing.label };
  const kind = pick(
    ["request", "request", "request", "request", "request", "ask-amount", "ask-hours"] as const,
    random,
  );
  if (kind === "ask-amount") return { kind, about };
  if (kind === "ask-hours" && !context.turns.flat().some((move) => move.kind === kind)) return { kind };
  const action = pick<Request["action"]>(
    ["guarded", "guarded", "first", "second", "choice", "credit", "notice"],
    random,
  );
  const values: Partial<Record<Request["action"], (string | number)[]>> = {
    choice: Object.keys(desk.choice.values),
    credit: [5, 10, 20],
    notice: Object.keys(desk.contacts),
  };
  if (action !== "guarded" || isAllowed(context, thing)) {
    thing.trouble = pick(
      [undefined, undefined, undefined, undefined, "rejected", "pending", errors.retry, errors.escalate],
      random,
    );
    thing.estimate = pick([undefined, undefined, 4], random);
  }
  return { kind: "request", action, about, value: values[action] && pick(values[action], random) };
}
