import { idAt } from "../../records/calls.js";
import type { DraftStep } from "../../records/dependencies.js";
import type { JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField, type Row, stemOf } from "../source.js";
import { addTraces } from "./add-traces.js";
import { readMessages } from "./messages.js";
import { readRecordedOutcome, readTrial } from "./recorded-outcome.js";
import type { Trace, Turn } from "./trace.js";
import { callOf, objectOf, textOf } from "./turns.js";

const DOMAIN = /airline|retail/i;

export const tauBench: Format = {
  name: "tau-bench runs",
  detects: (row) => "traj" in row && "task_id" in row,
  async read(sources, context): Promise<void> {
    const traces: Trace[] = [];
    for (const source of sources) {
      const runs: Trace[] = [];
      await context.eachRow([source], (row, note) => runs.push(readRun(row, note)));
      // Each domain numbers its tasks from 0. A run that crashed has no policy to name the domain, so the file does.
      const stem = stemOf(source.path);
      const domain = runs.find((run) => run.domain)?.domain ?? DOMAIN.exec(stem)?.[0].toLowerCase() ?? "tau-bench";
      const model = stem.replace(/[-_](airline|retail)$/i, "");
      for (const run of runs) traces.push({ ...run, domain, model, task: `${domain}-${run.task}` });
    }
    addTraces(traces, context);
  },
};

function readRun(row: Row, note: Note): Trace {
  const { task_id: id, traj, reward, trial } = row.value;
  const info = objectOf(unpack(row.value.info, note));
  const task = textOf(id);
  if (task === undefined) throw badField(row, "task_id", "a task's number");
  if (!Array.isArray(unpack(traj, note))) throw badField(row, "traj", "a list of messages");
  const turns = readMessages(traj, "user", note).map(withFailure);
  const policy = turns[0]?.role === "system" ? turns[0].text.slice(0, 80) : "";
  return {
    origin: { file: row.file, placeOf: row.placeOf },
    task,
    domain: DOMAIN.exec(policy)?.[0].toLowerCase(),
    turns,
    tools: [],
    trial: readTrial(trial),
    outcome: readRecordedOutcome(reward),
    error: textOf(info.error),
    expected: stepsOf(objectOf(info.task), note),
  };
}

function stepsOf({ actions }: JsonObject, note: Note): DraftStep[] | undefined {
  if (!Array.isArray(actions)) return undefined;
  return actions.map(objectOf).map(({ name, kwargs, arguments: args }, position) => ({
    ...callOf({ name, input: kwargs ?? args }, note),
    id: idAt(position),
  }));
}

/** Its tools report a failure as text. */
function withFailure(turn: Turn): Turn {
  const isFailure = turn.role === "tool" && typeof turn.output === "string" && turn.output.startsWith("Error: ");
  return isFailure ? { ...turn, failed: true } : turn;
}
