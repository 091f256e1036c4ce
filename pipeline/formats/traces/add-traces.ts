import { createHash } from "node:crypto";
import { callsSignature } from "../../records/calls.js";
import { inferDependencies } from "../../records/dependencies.js";
import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { canonicalJson } from "../../records/json.js";
import type { Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Note } from "../exact-json.js";
import type { ReadContext } from "../format.js";
import { stemOf } from "../source.js";
import { distinctTools } from "./tool-schemas.js";
import type { Gap, Trace } from "./trace.js";
import { transcriptOf } from "./transcript.js";

const UNNAMED_GENERATOR = "agent";

/** Makes a record of each task and a plan of each run. It empties the traces, so that memory never holds both. */
export function addTraces(traces: Trace[], context: ReadContext): void {
  for (const [id, runs] of groupBy(withoutCopies(traces, context), recordIdOf)) {
    const lead = runs.find((run) => run.expected && queryOf(run)) ?? runs.find(queryOf) ?? (runs[0] as Trace);
    const earlier = context.collection.findEarlier(id);
    const isKnown = earlier !== undefined && isRunOf(earlier, lead);
    // A task whose every trial broke off before the first message still counts among the tasks.
    if (!isKnown && queryOf(lead) === undefined && !runs.some(({ error }) => error !== undefined)) {
      for (const { origin } of runs) context.note("Traces with no message from a user, left out", origin.placeOf());
      continue;
    }
    context.attempt(lead.origin, () => {
      if (!isKnown) context.collection.addRecord(recordOf(id, lead, runs), lead.origin);
      for (const [generator, own] of groupBy(runs, (run) => run.model ?? UNNAMED_GENERATOR)) {
        for (const [position, run] of own.entries()) addPlan(run, { id, lead, generator, position }, context);
      }
    });
    for (const run of runs) run.turns = [];
  }
}

function withoutCopies(traces: Trace[], { note }: ReadContext): Trace[] {
  const seen = new Set<string>();
  return traces.filter(({ run, origin }) => {
    if (run === undefined) return true;
    if (!seen.has(run)) return seen.add(run);
    note("Second copies of a trace, left out", origin.placeOf());
    return false;
  });
}

/** Made from the content, so that adding to a log renames nothing. */
function recordIdOf({ task, turns, origin }: Trace): string {
  return (
    task ?? `${stemOf(origin.file)}-${createHash("sha256").update(canonicalJson(turns)).digest("hex").slice(0, 12)}`
  );
}

function queryOf({ turns }: Trace): string | undefined {
  for (const turn of turns) if (turn.role === "user") return turn.text;
  return undefined;
}

function recordOf(id: string, lead: Trace, runs: Trace[]): TaskRecord {
  const query = queryOf(lead);
  const { steps, source } = inferDependencies(lead.expected ?? [], query);
  return {
    id,
    ...(lead.domain && { domain: lead.domain }),
    queries: query === undefined ? {} : { default: query },
    tools: distinctTools(runs.flatMap((run) => run.tools)),
    expected: steps,
    expectedFrom: lead.expected ? "actions" : "none",
    dependencies: source,
  };
}

interface Placing {
  id: string;
  lead: Trace;
  generator: string;
  position: number;
}

function addPlan(run: Trace, { id, lead, generator, position }: Placing, context: ReadContext): void {
  const { origin, trial = position, outcome } = run;
  context.attempt(origin, (note) => {
    if (!isSameTask(run, lead)) {
      throw new InputError(`the id "${id}" is already used for another task in ${lead.origin.placeOf()}`, {
        fix: "Give each task an id of its own, or read these files apart.",
      });
    }
    const { gap, ...transcript } = transcriptOf(run.turns, note);
    context.collection.addPlan(
      {
        record: id,
        generator,
        trial,
        ...statusOf(run, run.gap ?? gap, note),
        ...transcript,
        ...(outcome !== undefined && { outcome }),
      },
      origin,
    );
  });
}

function statusOf({ turns, error }: Trace, gap: Gap | undefined, note: Note): Pick<Plan, "status" | "problem"> {
  if (error === undefined && gap !== undefined) {
    note("Traces that show a call which could not be read, kept as incomplete and given to no judge");
    return { status: "incomplete", problem: gap };
  }
  if (error === undefined && turns.some(({ role }) => role === "assistant")) return { status: "ok" };
  note("Runs that broke off or have no reply, kept as plans with no score");
  return {
    status: error === undefined ? "empty" : "error",
    problem: error ?? "the trace holds no reply of the agent's",
  };
}

/** Whether a run is one more plan for a record that was read before, by the rule of `isSameTask`. */
function isRunOf(record: TaskRecord, run: Trace): boolean {
  if (run.expected) return callsSignature(run.expected) === callsSignature(record.expected);
  return run.trial !== undefined || [undefined, ...Object.values(record.queries)].includes(queryOf(run));
}

/** A simulated user words each trial differently, so a ground truth or a trial number outweighs the query. */
function isSameTask(run: Trace, lead: Trace): boolean {
  if (run.expected) return canonicalJson(run.expected) === canonicalJson(lead.expected);
  return run.trial !== undefined || [undefined, queryOf(lead)].includes(queryOf(run));
}
