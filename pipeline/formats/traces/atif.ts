import { InputError } from "../../records/errors.js";
import type { Json, JsonObject } from "../../records/json.js";
import { quote } from "../../records/schema-errors.js";
import type { Note } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField, type Row } from "../source.js";
import { addTraces } from "./add-traces.js";
import { readMessages } from "./messages.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Trace, Turn } from "./trace.js";
import { callTurn, gapTurn, joinTurns, objectOf, objectsIn, outputIn, resultTurn, textOf, textTurn } from "./turns.js";

/** Harbor's Agent Trajectory Interchange Format. */
export const atif: Format = {
  name: "Harbor ATIF trajectories",
  detects: (row) => /^ATIF/i.test(textOf(row.schema_version) ?? ""),
  async read(sources, context): Promise<void> {
    const traces: Trace[] = [];
    await context.eachRow(sources, (row, note) => traces.push(...tracesOf(row.value, row, note)));
    addTraces(traces, context);
  },
};

/** A subagent's trajectory is a trace of its own. It may share its parent's `session_id`, so that names no record. */
function tracesOf(trajectory: JsonObject, row: Row, note: Note): Trace[] {
  if (!Array.isArray(trajectory.steps)) throw badField({ ...row, value: trajectory }, "steps", "a list of steps");
  const agent = objectOf(trajectory.agent);
  const steps = objectsIn(trajectory.steps);
  const trace = {
    origin: { file: row.file, placeOf: row.placeOf },
    turns: steps.flatMap((step) => turnsOf(step, note)),
    tools: readToolSchemas(agent.tool_definitions, note),
    model: textOf(agent.model_name ?? steps.findLast((step) => step.model_name)?.model_name ?? agent.name),
    gap: trajectory.continued_trajectory_ref ? "the trajectory goes on in another file" : undefined,
  };
  return [trace, ...objectsIn(trajectory.subagent_trajectories).flatMap((inner) => tracesOf(inner, row, note))];
}

function turnsOf({ source, message = null, tool_calls, observation }: JsonObject, note: Note): Turn[] {
  if (source !== "agent" && source !== "user" && source !== "system") {
    throw new InputError(`a step has the source ${quote(source)}`, { fix: "Use system, user or agent." });
  }
  const calls = [tool_calls ?? []].flat().map(objectOf);
  const results = objectsIn(objectOf(observation).results ?? observation);
  const linked = new Set(results.map((result) => result.source_call_id));
  const open = calls.map((call) => call.tool_call_id).filter((id) => !linked.has(id));
  const unlinked = results.filter((result) => !result.source_call_id);
  const answers = results.map((result): Turn => {
    const output = outputIn(result);
    if (result.source_call_id) return resultTurn({ id: result.source_call_id, output });
    if (open.length === unlinked.length) return resultTurn({ id: open[unlinked.indexOf(result)], output });
    if (source === "agent" && calls.length === 0) return gapTurn("a step has an observation and no call");
    // One screen for several commands, or an event of the system's, is no single call's result.
    return textTurn("system", asText(output));
  });
  return joinTurns([
    ...readMessages({ role: source === "agent" ? "assistant" : source, content: message }, "user", note),
    ...calls.map((call) => callTurn({ id: call.tool_call_id, name: call.function_name, input: call.arguments }, note)),
    ...answers,
  ]);
}

function asText(output: Json): string {
  return typeof output === "string" ? output : output === null ? "" : JSON.stringify(output);
}
