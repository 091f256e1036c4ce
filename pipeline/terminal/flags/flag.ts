import type { Reader } from "./readers.js";

export interface Flag<Value = unknown> {
  help: string;
  /** As it is typed, where that is not the option's name with hyphens. */
  name?: string;
  /** What stands for its value in the help, such as `FILE`. A switch has neither this nor `read`. */
  value?: string;
  read?: Reader<Value>;
}

type FlagFor<Value> = [Value] extends [boolean] ? Pick<Flag, "help"> : Flag<Value> & { value: string; read: unknown };

/** A flag for each of some options. */
export type FlagTable<Options> = { [Name in keyof Options]-?: FlagFor<NonNullable<Options[Name]>> };
