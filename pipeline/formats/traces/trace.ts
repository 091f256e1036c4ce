import type { DraftStep } from "../../records/dependencies.js";
import type { Json, JsonObject } from "../../records/json.js";
import type { Tool } from "../../records/record.js";
import type { Row } from "../source.js";

/** A call as a trace gives it. Its id may be absent, or used again later. */
export interface TraceCall {
  id?: string;
  name: string;
  arguments: JsonObject;
}

/**
 * What shows that a call happened which the reader could not read, such as "a part has the unknown type x". A reader
 * states it on a turn (`gapTurn`), a span or a whole conversation, and the plan then has the status `incomplete`. A
 * tool result that answers no call needs no statement: pass it on, and it is found.
 */
export type Gap = string;

export interface TextTurn {
  role: "system" | "user";
  text: string;
}

export interface AssistantTurn {
  role: "assistant";
  text: string;
  calls: TraceCall[];
  gap?: Gap;
  /** The message shows a call, as by its finish reason, and holds none. It is a gap unless the call is found elsewhere. */
  lacksCall?: true;
}

export interface ToolTurn {
  role: "tool";
  /** The id and the name of the call that it answers, where they are given. */
  id?: string;
  name?: string;
  output: Json;
  failed: boolean;
}

export type Turn = TextTurn | AssistantTurn | ToolTurn;

/** What every format of conversation is read into. */
export interface Conversation {
  turns: Turn[];
  tools: Tool[];
  model?: string;
  gap?: Gap;
}

/** One run of an agent on one task. */
export interface Trace extends Conversation {
  origin: Pick<Row, "file" | "placeOf">;
  /** The record's id, which several runs may share. Default: one made from the file's name and the turns. */
  task?: string;
  /** Names this very run, so that a second copy of it is known. */
  run?: string;
  /** Default: the number of earlier runs of this model on this task. */
  trial?: number;
  outcome?: number;
  /** Why the run broke off. */
  error?: string;
  /** A ground truth that came with the data. */
  expected?: DraftStep[];
  domain?: string;
}

/** A request to a model, with its response. */
export interface ModelCall extends Pick<Conversation, "tools" | "model"> {
  input: Turn[];
  output: Turn[];
  /** The request was recorded as bare text, with no roles. */
  isBareText?: boolean;
}

export interface ToolRun {
  call: TraceCall;
  /** The span does not say what the arguments were. */
  lacksArguments?: boolean;
  output?: Json;
  failed: boolean;
}

/** A span of OpenTelemetry, or an observation of Langfuse. Most are neither a model's nor a tool's. */
export interface Span {
  id?: string;
  parent?: string;
  start: number;
  end: number;
  modelCall?: ModelCall;
  toolRun?: ToolRun;
  /** What an agent was asked, for a trace that has no model's messages. */
  query?: string;
  /** A span of no known kind. If it bears a tool's name, it is that tool's. */
  step?: { name: string; output: Json };
  /** The names of the tools that it says were called, which the conversation must hold. "" stands for any tool. */
  calledTools?: string[];
  gap?: Gap;
}
