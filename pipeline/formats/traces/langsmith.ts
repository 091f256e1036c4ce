import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField, type Row } from "../source.js";
import { readFrameworkRun } from "./framework-runs.js";
import { SpanGroups } from "./spans.js";
import type { Span } from "./trace.js";
import { objectOf, objectsIn, textOf } from "./turns.js";

/** Runs by the row or under `runs`, with or without their `child_runs` inside them. */
export const langSmith: Format = {
  name: "LangSmith runs",
  detects: (row) => objectsIn(row.runs ?? row).some((run) => "run_type" in run && "start_time" in run),
  async read(sources, context): Promise<void> {
    const groups = new SpanGroups(context);
    const add = (run: JsonObject, row: Row, outer?: { trace: string; id?: string }): void => {
      const id = textOf(run.id ?? run.run_id);
      const parent = textOf(run.parent_run_id) ?? outer?.id;
      const trace = outer?.trace ?? textOf(run.trace_id) ?? (parent === undefined ? id : undefined);
      if (trace === undefined) throw badField({ ...row, value: run }, "trace_id", "the id of a run's trace");
      groups.add(trace, row, (note) => ({ id, parent, ...readRun(run, note) }));
      for (const child of objectsIn(run.child_runs)) add(child, row, { trace, id });
    };
    await context.eachRow(sources, (row) => {
      for (const run of objectsIn(row.value.runs ?? row.value)) add(run, row);
    });
    groups.finish();
  },
};

function readRun(run: JsonObject, note: Note): Span {
  const extra = objectOf(unpack(run.extra, note));
  const settings = objectOf(extra.invocation_params);
  const kind = run.run_type === "llm" || run.run_type === "chat_model" ? "model" : "other";
  const content = readFrameworkRun(
    {
      kind: run.run_type === "tool" ? "tool" : kind,
      name: textOf(run.name),
      input: unpack(run.inputs, note) ?? null,
      output: returnedValue(unpack(run.outputs, note) ?? null),
      error: textOf(run.error),
      model: objectOf(extra.metadata).ls_model_name ?? settings.model ?? settings.model_name,
      tools: settings.tools ?? settings.functions,
      callId: extra.tool_call_id,
    },
    note,
  );
  const start = microsecondsOf(run.start_time);
  return { start, end: microsecondsOf(run.end_time) || start, ...content };
}

/** A value that is not an object is stored under `output`. */
function returnedValue(outputs: Json): Json {
  return isJsonObject(outputs) && Object.keys(outputs).join() === "output" ? (outputs.output ?? null) : outputs;
}

/** Runs often start within one millisecond, which is all that a `Date` holds. A time with no zone is in UTC. */
function microsecondsOf(time: Json | undefined): number {
  if (typeof time === "number") return 1000 * time;
  const [, seconds, fraction = "0", zone] = /^(.+?:\d\d:\d\d)(\.\d+)?(.*)$/.exec(textOf(time) ?? "") ?? [];
  return 1000 * Date.parse(`${seconds}${zone || "Z"}`) + 1e6 * Number(fraction) || 0;
}
