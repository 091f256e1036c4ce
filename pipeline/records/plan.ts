import type { Effort, Execution } from "./execution.js";
import type { Json, JsonObject } from "./json.js";
import type { SkillUse } from "./skill.js";

/** `default` is the difficulty of a record that has a lone `query`. */
export const DIFFICULTIES = ["easy", "medium", "hard", "default"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];

/** A tool call. An argument may be `{"$from": "ID.field"}`, the output of the call with that id in the same plan. */
export interface Call {
  id: string;
  name: string;
  arguments: JsonObject;
  output?: Json;
  error?: string;
  /** Calls of one turn were made in parallel. */
  turn?: number;
}

/** A turn of a conversation. A `tool` message answers the call that `callId` names. */
export interface Message {
  role: "system" | "user" | "assistant" | "tool";
  content: string;
  calls?: Call[];
  callId?: string;
}

/**
 * Anything but `ok` says why there is no plan to score. `incomplete` is a trace that shows a call which could not be
 * read from it.
 */
export const PLAN_STATUSES = [
  "ok",
  "empty",
  "unparseable",
  "truncated",
  "refused",
  "too-long",
  "error",
  "incomplete",
] as const;
export type PlanStatus = (typeof PLAN_STATUSES)[number];

/** The statuses that are the agent's own failures. A provider's error or an incomplete trace says nothing of the agent. */
export const OWN_FAULTS: readonly string[] = ["empty", "unparseable", "truncated", "refused", "too-long"];

/** Why a plan may go to no judge and still count as failed. It is often a bad call that breaks a world. */
export const FAILS_UNJUDGED: readonly string[] = [...OWN_FAULTS, "broken-world"];

/** A place in the grid that one plan fills. */
export interface Slot {
  record: string;
  generator: string;
  difficulty: Difficulty;
  /** Counted from 0. */
  trial: number;
}

/** The tool calls that an agent proposed or made for a query. */
export interface Plan extends Slot {
  status: PlanStatus;
  /** Why the status is not `ok`. */
  problem?: string;
  calls: Call[];
  messages?: Message[];
  answer?: string;
  /** A success or reward that came with the data, from 0 to 1. */
  outcome?: number;
  /** Present when the study executes its plans, and the record has a world. */
  execution?: Execution;
  /** Present when an agent made the calls one turn after another. */
  effort?: Effort;
  /** Present in an arm of a skill study. */
  skill?: SkillUse;
  simulated?: boolean;
}

/** Whether the agent says its answer in a conversation. A plan may also state it apart. */
export function holdsAnswer(messages: Message[], answer: string): boolean {
  return messages.some(({ role, content }) => role === "assistant" && content.includes(answer));
}

/** The id of a plan, such as `itsm-0007/llama/hard/0`. */
export function itemOf({ record, generator, difficulty, trial }: Slot): string {
  return `${escapeSlashes(record)}/${escapeSlashes(generator)}/${difficulty}/${trial}`;
}

function escapeSlashes(name: string): string {
  return name.replaceAll("%", "%25").replaceAll("/", "%2F");
}
