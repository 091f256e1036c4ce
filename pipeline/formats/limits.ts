import { InputError } from "../records/errors.js";
import type { Json } from "../records/json.js";

const MEGABYTE = 2 ** 20;

/** The most that is held as one piece of text: a line, a JSON document, or an entry of an archive. */
export const LONGEST_TEXT: number = 256 * MEGABYTE;
/** The deepest nesting allowed. Code that walks a value is recursive, and deeper values could overflow the stack. */
export const DEEPEST = 200;
const MOST_PACKING = 500;
const ALWAYS_UNPACKED = 32 * MEGABYTE;

/** How far a compressed file of this size may grow. */
export function mostUnpacked(storedBytes: number): number {
  return Math.max(ALWAYS_UNPACKED, MOST_PACKING * storedBytes);
}

export function tooLong(what: string, place: string): InputError {
  return new InputError(`${what} is over the limit of ${LONGEST_TEXT / MEGABYTE} MB`, {
    place,
    fix: "Save the data as JSON Lines, with one row to a line, or split it.",
  });
}

export function tooPacked(place: string): InputError {
  return new InputError(`this file unpacks to over ${MOST_PACKING} times its size, which is the limit`, {
    place,
    fix: "If it is sound, unpack it yourself.",
  });
}

export function tooDeep(place?: string): InputError {
  return new InputError(`values are nested over ${DEEPEST} levels deep, which is the limit`, {
    place,
    fix: "Flatten or remove this row.",
  });
}

export function fitsIn(value: Json, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((inner) => fitsIn(inner, levels - 1));
}
