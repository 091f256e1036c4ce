import type { Json } from "../../records/json.js";
import type { Conversation, TraceCall, Turn } from "./trace.js";

/** A request to a model, with its response. */
export interface ModelCall extends Pick<Conversation, "tools" | "model"> {
  input: Turn[];
  output: Turn[];
}

export interface ToolRun {
  call: TraceCall;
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
}
