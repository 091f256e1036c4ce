import type { BrokenWorld, Execution } from "../records/execution.js";
import type { Call } from "../records/plan.js";

export interface Attempt {
  /** Arguments may be values, or wires to the outputs of earlier calls. Outputs that the calls bring are ignored. */
  calls: Call[];
  /** The final answer. Absent for a plan that was written before any output was seen. */
  answer?: string;
}

export interface Played {
  status: "played";
  /** The calls as given, each with its `output` or its `error`. */
  calls: Call[];
}

/**
 * State, the tools that read and change it, and a verifier. Each method starts from a reset, so equal calls give equal
 * results, and any number of attempts may be under way at once. A call that fails changes nothing, and the next is made.
 */
export interface World<Pending = never> {
  play(calls: Call[]): Promise<Played | BrokenWorld | Pending>;
  verify(attempt: Attempt): Promise<Execution | Pending>;
}
