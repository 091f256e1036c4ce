import type { Difficulty, Message } from "../records/plan.js";
import { queryAt, showTools, type TaskRecord, type Tool } from "../records/record.js";
import type { Guidance } from "./generator.js";

/** What a generator is told before it says anything. */
export function openingOf(
  record: TaskRecord,
  difficulty: Difficulty,
  { prompt, guidance }: { prompt: string; guidance?: Guidance },
): Message[] {
  return [
    { role: "system", content: guidance?.text ? `${prompt}\n\n${guidance.text}` : prompt },
    ...(record.history ?? []),
    { role: "user", content: queryAt(record, difficulty) ?? "" },
  ];
}

/** Native tool calling has no place for an output schema, and without it no model could tell which tool gives what. */
export function nativeTools(record: TaskRecord): Tool[] {
  return showTools(record.tools).map(({ returns, ...tool }) =>
    returns ? { ...tool, description: `${tool.description ?? ""} Returns: ${JSON.stringify(returns)}` } : tool,
  );
}
