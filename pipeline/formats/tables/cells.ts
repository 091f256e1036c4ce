import { InputError } from "../../records/errors.js";
import type { Cell } from "./table-row.js";

/** Reads one column of a row. */
export type ColumnReader<Value> = (cells: Cell[]) => Value;

const NUMBER = /^([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[-+]?\d+)?)\s*(%?)$/i;
const MISSING = /^(#?n\/?a|nan|null|none|<na>)$/i;
const YES = /^(true|pass(ed)?|yes|y)$/i;
const NO = /^(false|fail(ed)?|no|n)$/i;
const MOST_REMEMBERED = 2 ** 18;

/** A cell without the spaces around it. Undefined when it is empty. */
export function textIn(cell: Cell, name: string): string | undefined {
  if (cell === undefined || cell === null) return undefined;
  if (typeof cell === "object") {
    throw new InputError(`the ${name} is not text or a number`, { fix: "Give one value in each cell." });
  }
  return String(cell).trim() || undefined;
}

/** Whether text is one of the ways that programs write "no value". */
export function isMissing(text: string | undefined): text is undefined {
  return text === undefined || MISSING.test(text);
}

/** Takes decimal commas and percentages. True, pass and yes are 1, and their opposites 0. */
export function asNumber(text: string): number | undefined {
  const [, digits, percent] = NUMBER.exec(text.normalize("NFKC").replace("−", "-")) ?? [];
  if (digits === undefined) return YES.test(text) ? 1 : NO.test(text) ? 0 : undefined;
  return Number(digits.replace(",", ".")) / (percent ? 100 : 1);
}

export function numberIn(text: string | undefined, name: string): number | undefined {
  if (isMissing(text)) return undefined;
  const number = asNumber(text);
  if (number === undefined) throw badCell(name, text, "is not a number", "Give a number, or leave the cell empty.");
  return number;
}

export function flagIn(text: string | undefined, name: string): boolean | undefined {
  if (isMissing(text)) return undefined;
  const number = asNumber(text);
  if (number !== 0 && number !== 1) throw badCell(name, text, "is not true or false", "Give one of the two.");
  return number === 1;
}

export function badCell(name: string, text: string | undefined, problem: string, fix: string): InputError {
  const shown = text === undefined ? "" : ` ${JSON.stringify(text.slice(0, 60))}`;
  return new InputError(`the ${name}${shown} ${problem}`, { fix });
}

/** Columns repeat themselves, so each distinct cell is parsed once. A column that is absent has empty cells. */
export function columnReader<Value>(
  { at = -1, name }: { at?: number; name: string },
  parse: (text: string | undefined, name: string) => Value,
): ColumnReader<Value> {
  if (at < 0) {
    const value = parse(undefined, name);
    return () => value;
  }
  const known = new Map<Cell, { value: Value }>();
  let lastCell: Cell;
  let last: { value: Value } | undefined;
  return (cells) => {
    const given = cells[at];
    if (last !== undefined && lastCell === given) return last.value;
    last = known.get(given);
    lastCell = given;
    if (last === undefined) {
      // The text is copied, because a slice of a line would keep a whole chunk of the file in memory.
      const cell: Cell = typeof given === "string" ? JSON.parse(JSON.stringify(given)) : given;
      last = { value: parse(textIn(cell, name), name) };
      if (known.size === MOST_REMEMBERED) known.clear();
      known.set(cell, last);
    }
    return last.value;
  };
}
