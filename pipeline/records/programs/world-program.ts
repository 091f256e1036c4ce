import type { JsonObject } from "../json.js";

/** The key of a world's program. JSON has no such keys, so no store or file can hold code for us to run. */
export const PROGRAM: unique symbol = Symbol("world program");

/** What it takes to run a task of a world folder. Paths are absolute. */
export interface WorldProgram {
  toolsModule: string;
  verifierModule: string;
  /** A hash of the folders that hold the two modules. A process that has loaded one version cannot serve another. */
  codeVersion: string;
  /** As JSON text. */
  state: string;
  /** What the verifier is told of this task. */
  goal: JsonObject;
  /** For each call of a tool or of the verifier. */
  timeoutSeconds: number;
}
