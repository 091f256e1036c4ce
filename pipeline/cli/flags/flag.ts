import type { Reader } from "./readers.js";

interface Switch {
  help: string;
}

interface Setting<Value> {
  /** What stands for the value in the help, such as `FILE`. */
  value: string;
  help: string;
  read: Reader<Value>;
}

export type Flag = Switch | Setting<unknown>;

export type FlagTable<Values> = {
  [Name in keyof Values]-?: NonNullable<Values[Name]> extends boolean ? Switch : Setting<NonNullable<Values[Name]>>;
};

/** A flag's name in code, as it is typed. */
export function spelled(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
