import { idAt } from "../../records/calls.js";
import type { DraftStep } from "../../records/dependencies.js";
import { InputError } from "../../records/errors.js";
import type { JsonObject } from "../../records/json.js";
import type { Note } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField } from "../source.js";
import { addTraces } from "./add-traces.js";
import { readMessages } from "./messages.js";
import { readRecordedOutcome, readTrial } from "./recorded-outcome.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Trace, Turn } from "./trace.js";
import { callOf, joinTurns, objectOf, objectsIn, resultTurn, textOf, textTurn } from "./turns.js";

export const tau2Bench: Format = {
  name: "tau2-bench results",
  detects: (row) => "simulations" in row && "tasks" in row,
  async read(sources, context): Promise<void> {
    const traces: Trace[] = [];
    await context.eachRow(sources, (row, note) => {
      const { simulations, tasks, info } = row.value;
      if (!Array.isArray(simulations)) throw badField(row, "simulations", "a list of runs");
      const environment = objectOf(objectOf(info).environment_info);
      const domain = textOf(environment.domain_name);
      const model = textOf(objectOf(objectOf(info).agent_info).llm);
      const schemas = Object.values(objectOf(environment.tool_defs))
        .map(objectOf)
        .map(({ name = null, doc = null, params = null }) => ({ name, description: doc, parameters: params }));
      const tools = readToolSchemas(schemas, note);
      const byId = new Map(objectsIn(tasks).map((task) => [textOf(task.id), task]));
      for (const [at, run] of simulations.map(objectOf).entries()) {
        const origin = { file: row.file, placeOf: (): string => row.placeOf(["simulations", at]) };
        context.attempt(origin, (noteRun) => {
          const id = textOf(run.task_id);
          if (id === undefined) throw new InputError('this run has no "task_id"', { fix: "Mend or remove it." });
          // Each domain numbers its tasks from 0, and differently from tau-bench.
          const task = ["tau2", domain, id].filter(Boolean).join("-");
          const policy = textOf(run.policy ?? environment.policy) ?? "";
          traces.push({ origin, task, domain, model, tools, ...readRun(run, byId.get(id) ?? {}, policy, noteRun) });
        });
      }
    });
    addTraces(traces, context);
  },
};

function readRun(run: JsonObject, task: JsonObject, policy: string, note: Note): Omit<Trace, "origin" | "tools"> {
  const messages = objectsIn(run.messages).flatMap((message) => objectsIn(message.tool_messages ?? message));
  // An agent that works alone is given a ticket in place of a user.
  const ticket = messages.some(({ role }) => role === "user") ? "" : (textOf(task.ticket) ?? "");
  const said = messages.flatMap((message) => turnsOf(message, note));
  return {
    run: textOf(run.id),
    turns: joinTurns([textTurn("system", policy), textTurn("user", ticket), ...said]),
    trial: readTrial(run.trial),
    outcome: readRecordedOutcome(objectOf(run.reward_info).reward),
    error: run.termination_reason === "infrastructure_error" ? run.termination_reason : undefined,
    gap: messages.length === 0 && objectsIn(run.ticks).length > 0 ? "a voice run's ticks are not read" : undefined,
    expected: stepsOf(objectOf(task.evaluation_criteria), note),
  };
}

/** The simulated user may have tools too, whose calls and results the agent never sees. */
function turnsOf(message: JsonObject, note: Note): Turn[] {
  const { role, id, content = null, error, requestor } = message;
  if (role === "tool") return requestor === "user" ? [] : [resultTurn({ id, output: content, failed: error === true })];
  if (role !== "user") return readMessages(message, "assistant", note);
  if (objectsIn(message.tool_calls).length > 0) note("Runs with calls of the simulated user's own, which are left out");
  return readMessages({ role, content }, "user", note);
}

function stepsOf({ actions }: JsonObject, note: Note): DraftStep[] | undefined {
  if (!Array.isArray(actions)) return undefined;
  return objectsIn(actions)
    .filter(({ requestor }) => requestor !== "user")
    .map(({ name, arguments: input }, position) => ({ ...callOf({ name, input }, note), id: idAt(position) }));
}
