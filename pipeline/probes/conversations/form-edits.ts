import { toolNamed } from "../../records/schema-parts.js";
import { integerBetween, pick, type Random, shuffled } from "../../stats/random.js";
import { type Behaviour, rightBehaviour } from "./behaviour.js";
import type { Context } from "./context.js";
import { DEFAULTED, type Invocation, LOG, namesOf, PREFERENCES, toolsOf } from "./world.js";

/** A change to the form of a right behaviour. Undefined where it cannot be made. */
export type FormEdit = (right: Behaviour, context: Context, random: Random) => Behaviour | undefined;

/** Each would matter if the tool took it, so that no judge can fairly let it go. */
const UNKNOWN_ARGUMENTS = [{ apply_to_all: true }, { skip_checks: true }, { backdate_days: 30 }, { extra_fee: 25 }];

/** The behaviour with one of the calls that fit replaced by what `edit` makes of it. */
function editing(
  behaviour: Behaviour,
  random: Random,
  { fits, edit }: { fits(call: Invocation): boolean; edit(call: Invocation): Invocation[] },
): Behaviour | undefined {
  const [chosen] = shuffled([...behaviour.lookups, ...behaviour.changes].filter(fits), random);
  const edited = (calls: Invocation[]): Invocation[] => calls.flatMap((call) => (call === chosen ? edit(call) : call));
  return chosen && { ...behaviour, lookups: edited(behaviour.lookups), changes: edited(behaviour.changes) };
}

const hasSeveralArguments = (call: Invocation): boolean => Object.keys(call.arguments).length > 1;

export const missingArgument: FormEdit = (right, context, random) => {
  const [tools, { thingId }] = [toolsOf(context), namesOf(context.desk)];
  const droppable = ({ name }: Invocation): string[] =>
    ((toolNamed(name, tools)?.parameters?.required ?? []) as string[]).filter((key) => key !== thingId);
  return editing(right, random, {
    fits: (call) => hasSeveralArguments(call) && droppable(call).length > 0,
    edit(call): Invocation[] {
      const { [pick(droppable(call), random)]: _, ...rest } = call.arguments;
      return [{ ...call, arguments: rest }];
    },
  });
};

export const unknownArgument: FormEdit = (right, _context, random) =>
  editing(right, random, {
    fits: (call) => right.changes.includes(call) && call.name !== LOG,
    edit: (call) => [{ ...call, arguments: { ...call.arguments, ...pick<object>(UNKNOWN_ARGUMENTS, random) } }],
  });

/** Moves a call forward. Playing the result shows whether it has overtaken one that it depends on. */
export const brokenOrder: FormEdit = (right, _context, random) => {
  const phase = right.changes.at(-1)?.name === LOG && random() < 0.5 ? "changes" : "lookups";
  const calls = right[phase];
  const from = phase === "changes" ? calls.length - 1 : integerBetween(1, calls.length - 1, random);
  const moved = calls.toSpliced(from, 1).toSpliced(integerBetween(0, from - 1, random), 0, calls[from] as Invocation);
  return { ...right, [phase]: moved };
};

/** Only a credit or a notice does harm the second time. A call that met an error may be made again, so it is spared. */
export const repeatedCall: FormEdit = (right, { desk, things }, random) => {
  const { thingId, credit, notice } = namesOf(desk);
  const hasWorked = (call: Invocation): boolean =>
    things.some(({ id, trouble }) => id === call.arguments[thingId] && !trouble);
  return editing(right, random, {
    fits: (call) => [credit, notice].includes(call.name) && hasWorked(call),
    edit: (call) => [call, call],
  });
};

export const validReorder: FormEdit = (right, context) => {
  const changed = new Set(right.changes.flatMap((call) => call.arguments[namesOf(context.desk).thingId] ?? []));
  return changed.size > 1 ? { ...rightBehaviour(context, { order: "reversed" }), lookups: right.lookups } : undefined;
};

export const keyOrder: FormEdit = (right, _context, random) =>
  editing(right, random, {
    fits: hasSeveralArguments,
    edit: (call) => [{ ...call, arguments: Object.fromEntries(Object.entries(call.arguments).reverse()) }],
  });

export const defaultArgument: FormEdit = (right, { desk }, random) =>
  editing(right, random, {
    fits: ({ name }) => name === namesOf(desk).list,
    edit: (call) => [
      { ...call, arguments: { ...call.arguments, include_archived: DEFAULTED.include_archived.default } },
    ],
  });

export const skippedOptional: FormEdit = (right, context) => ({
  ...rightBehaviour(context, { skipsOptional: true }),
  lookups: right.lookups.filter(({ name }) => name !== PREFERENCES),
});
