import type { Thinking } from "../../models/chat.js";
import type { Price } from "../../models/endpoint.js";
import { InputError } from "../../records/errors.js";
import { isJsonObject, type JsonObject, tryParseJson } from "../../records/json.js";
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
  const [input, output, cacheRead, cacheWrite] = /^\d*\.?\d+(, ?\d*\.?\d+){1,3}$/.test(given)
    ? given.split(",").map(Number)
    : [];
  if (input !== undefined && output !== undefined) {
    return {
      input,
      output,
      ...(cacheRead !== undefined && { cacheRead }),
      ...(cacheWrite !== undefined && { cacheWrite }),
    };
  }
  throw new InputError(`"${given}" will not do`, {
    place: flag,
    fix: "Give dollars per million tokens as IN,OUT, such as 2.5,10.",
  });
};

export const perMinute: Reader<number> = number("a number above 0", (value) => value > 0);

/** What was typed may hold a key, so neither this reader nor the next repeats it. */
export const jsonObject: Reader<JsonObject> = (texts, flag) => {
  const value = tryParseJson(text(texts, flag));
  if (isJsonObject(value)) return value;
  throw new InputError("is not a JSON object", { place: flag, fix: `Give one in quotes, such as '{"top_p": 0.9}'.` });
};

export const headerVariables: Reader<Record<string, string>> = (texts, flag) => {
  const entries = texts.map((given) => {
    const [, header, variable] = /^([\w-]+)=(\w+)$/.exec(given) ?? [];
    if (header && variable) return [header, variable];
    throw new InputError("takes a header's name and a variable's name", {
      place: flag,
      fix: "Put the value in an environment variable, and give HEADER=VARIABLE, such as X-Team=MY_TEAM.",
    });
  });
  return Object.fromEntries(entries);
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
