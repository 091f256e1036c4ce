import type { Thinking } from "../../models/chat.js";
import type { Price } from "../../models/endpoint.js";
import { InputError } from "../../records/errors.js";
import { suggest } from "../../records/suggest.js";

/** Reads what was typed, once for each time that the flag is given. */
export type Reader<Value> = (texts: string[], flag: string) => Value;

/** Text that is given once. `fix` is the advice for giving it twice. */
export function once(fix: string): Reader<string> {
  return ([first = "", ...others], flag) => {
    if (others.length > 0) throw new InputError("is given more than once", { place: flag, fix });
    if (first.trim() === "") throw new InputError("has no value", { place: flag, fix: "Give one after it." });
    return first;
  };
}

export const text: Reader<string> = once("Keep one.");

export function repeatable<Value>(read: Reader<Value>): Reader<Value[]> {
  return (texts, flag) => texts.map((given) => read([given], flag));
}

export function number(wanted: string, isAllowed: (value: number) => boolean): Reader<number> {
  return (texts, flag) => {
    const given = text(texts, flag);
    const value = Number(given);
    if (Number.isFinite(value) && isAllowed(value)) return value;
    throw new InputError(`"${given}" will not do`, { place: flag, fix: `Give ${wanted}.` });
  };
}

export function wholeNumber(least: number): Reader<number> {
  return number(`a whole number, ${least} or more`, (value) => Number.isInteger(value) && value >= least);
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): Reader<Choice> {
  return (texts, flag) => {
    const given = text(texts, flag);
    const choice = choices.find((known) => known === given);
    if (choice === undefined)
      throw new InputError(`"${given}" is not known`, { place: flag, fix: suggest(given, choices) });
    return choice;
  };
}

export const share: Reader<number> = number("a share from 0 to 1, such as 0.8", (value) => value >= 0 && value <= 1);

export const seconds: Reader<number> = number(
  "seconds, above 0 and at most 86400",
  (value) => value > 0 && value <= 86_400,
);

export const thinking: Reader<Thinking> = (texts, flag) => {
  const given = text(texts, flag);
  if (/^(on|true|off|false)$/.test(given)) return given === "on" || given === "true";
  return /^\d+$/.test(given) ? Number(given) : given;
};

export const price: Reader<Price> = (texts, flag) => {
  const given = text(texts, flag);
  const [, input, output] = /^(\d*\.?\d+), ?(\d*\.?\d+)$/.exec(given) ?? [];
  if (input && output) return { input: Number(input), output: Number(output) };
  throw new InputError(`"${given}" will not do`, {
    place: flag,
    fix: "Give dollars per million tokens as IN,OUT, such as 2.5,10.",
  });
};

export const columns: Reader<Record<string, string[]>> = (texts, flag) => {
  const names = new Map<string, string[]>();
  for (const given of texts) {
    const [, field, name] = /^(\w+)=(.+)$/s.exec(given) ?? [];
    if (!field || !name) {
      throw new InputError(`"${given}" will not do`, {
        place: flag,
        fix: "Give our field and then your column, as FIELD=NAME, such as score=grade.",
      });
    }
    names.set(field, [...(names.get(field) ?? []), name]);
  }
  return Object.fromEntries(names);
};
