import type { FailureStage } from "../../records/execution.js";
import type { Json, JsonObject } from "../../records/json.js";
import type { Call } from "../../records/plan.js";

export interface ToolContext<State = JsonObject> {
  /** Change it in place. */
  state: State;
  /** Ends the call with this error for the agent, and undoes its changes. */
  refuse(message: string): never;
}

/** A function of a world's tools module. Its arguments fit the tool's schema. */
export type WorldTool<State = JsonObject, Arguments = JsonObject> = (
  args: Arguments,
  context: ToolContext<State>,
) => Json | Promise<Json>;

/** What a verifier is given. */
export interface FinishedAttempt<State = JsonObject, Goal = JsonObject> {
  state: State;
  initialState: State;
  /** Each with its `output` or its `error`. Wires are replaced by their values. */
  calls: Call[];
  /** Absent for a plan that was written before any output was seen. */
  answer?: string;
  /** The contents of verifier/goal.yaml. */
  goal: Goal;
}

export type VerifierReply = boolean | { pass: boolean; reason?: string; stage?: Exclude<FailureStage, "no-plan"> };

/** The default export of a world's verifier: whether an attempt did the task. */
export type WorldVerifier<State = JsonObject, Goal = JsonObject> = (
  attempt: FinishedAttempt<State, Goal>,
) => VerifierReply | Promise<VerifierReply>;
