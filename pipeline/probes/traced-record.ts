import { renumberCalls } from "../records/calls.js";
import { inferDependencies } from "../records/dependencies.js";
import { holdsAnswer, type Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import { saidBy } from "./mentions.js";
import { holdsItsCalls, withCalls } from "./transcript.js";

/** The record with one run of it as its ground truth. Undefined if the run's messages do not hold its calls. */
export function tracedRecord(record: TaskRecord, run: Plan): TaskRecord | undefined {
  const told = [...(run.messages ?? [])];
  if (run.answer && !holdsAnswer(told, run.answer)) told.push({ role: "assistant", content: run.answer });
  if (!holdsItsCalls({ calls: run.calls, messages: told })) return undefined;
  const turns = told.flatMap(({ calls = [] }, turn) => calls.map(() => turn));
  const calls = renumberCalls(run.calls).map(({ turn: _turn, ...call }) => call);
  const drafts = calls.map(({ error: _error, ...call }, at) => ({ ...call, turn: turns[at] }));
  const { steps, source } = inferDependencies(drafts, saidBy(told, "user"));
  // A simulated user opens each trial in other words.
  const query = told.find(({ role }) => role === "user")?.content;
  return {
    ...record,
    queries: query === undefined ? record.queries : { default: query },
    expected: steps,
    expectedFrom: "trace",
    alternatives: record.expectedFrom === "trace" ? record.alternatives : undefined,
    dependencies: source,
    trace: { calls, messages: withCalls(told, calls) },
  };
}

/** The record as an edit should read it: whatever the user says, in any turn, is part of the query. */
export function withWholeQuery(record: TaskRecord): TaskRecord {
  const said = record.trace && saidBy(record.trace.messages, "user");
  return said ? { ...record, queries: { default: said } } : record;
}
