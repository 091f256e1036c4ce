import { CALL_FLAGS, type CallFlags } from "./flags/calls.js";
import { DATA_FLAGS, type DataFlags } from "./flags/data.js";
import { DECISION_FLAGS, type DecisionFlags } from "./flags/decisions.js";
import type { FlagTable } from "./flags/flag.js";
import { JUDGE_FLAGS, type JudgeFlags } from "./flags/judge.js";
import { LABEL_FLAGS, type LabelFlags } from "./flags/labels.js";
import { MAKING_FLAGS, type MakingFlags } from "./flags/making.js";

/** Every flag, by its name in code. A flag means the same in each command that takes it. */
export interface Flags extends DataFlags, CallFlags, JudgeFlags, DecisionFlags, LabelFlags, MakingFlags {}

export type FlagName = keyof Flags;

export const FLAGS: FlagTable<Flags> = {
  ...DATA_FLAGS,
  ...CALL_FLAGS,
  ...JUDGE_FLAGS,
  ...DECISION_FLAGS,
  ...LABEL_FLAGS,
  ...MAKING_FLAGS,
};
