import type { Json, JsonObject } from "../../records/json.js";
import type { FinishedAttempt } from "./contract.js";

/** A request brings all that it needs, so any process can serve it, and it can be sent again. States are JSON text. */
interface BaseRequest {
  module: string;
  state: string;
  timeoutSeconds: number;
}

export interface ToolRequest extends BaseRequest {
  name: string;
  arguments: JsonObject;
}

export interface VerifyRequest extends BaseRequest, Omit<FinishedAttempt, "state" | "initialState"> {
  initialState: string;
}

export type WorldRequest = ToolRequest | VerifyRequest;

export interface Failure {
  /** The end of a sentence that begins "The tool" or "The verifier". */
  failure: string;
  /** Whether the process has ended, or can no longer be trusted. */
  isFatal?: boolean;
  /** Whether the module never finished loading. */
  isStuck?: boolean;
}

/** `state` is there if a tool changed it. */
export type WorldReply = { value: Json; state?: string } | { refusal: string } | Failure;

/** The thread says this when the module is loaded, and the time limit begins. */
export const CALLING = "calling";
