import type { Json, JsonObject } from "../../records/json.js";

/** What one metric, assertion or scorer of another tool made of an output. */
export interface Grade {
  grader: string;
  /** What tells apart two graders of one name, such as their models. */
  variant?: string;
  /** The tool's own pass or fail, where it gives one. Null if the grader gave no verdict. */
  score: Json;
  /** The number that the tool held to its pass mark. */
  rawScore?: Json;
  reason?: string;
}

/** An output in another tool's result file, with its grades. */
export interface Graded {
  name: string;
  /** Equal for outputs that answer the same task. */
  task: unknown;
  /** Equal for the same output, graded again. */
  output: unknown;
  generator?: string;
  /** The user's own values, under names such as `metadata.human`. */
  fields: JsonObject;
  grades: Grade[];
}

/** The result files of one tool. */
export interface ResultFormat {
  /** The outputs in a JSON document or line, or undefined if it is not this tool's. */
  outputsIn(value: JsonObject): Graded[] | undefined;
  /** Whether the user's own values are written before the outputs are made. */
  hasFieldsOfTasks: boolean;
}

/** The entries that would fit in a cell, as `prefix.key`. */
export function fieldsOf(prefix: string, values: JsonObject): JsonObject {
  const plain = Object.entries(values).filter(([, value]) => typeof value !== "object");
  return Object.fromEntries(plain.map(([key, value]) => [`${prefix}.${key}`, value]));
}
