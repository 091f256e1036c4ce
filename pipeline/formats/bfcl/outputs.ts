import { basename, dirname, resolve } from "node:path";
import { valueAt } from "../../records/arguments.js";
import type { Json } from "../../records/json.js";
import type { Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Format } from "../format.js";
import { readPlan } from "../plan-text/read-plan.js";
import { badField, type Row, stemOf } from "../source.js";
import { categoryOf, expectsNoCall, idOf, joinableRows } from "./ids.js";
import { argumentValue } from "./source-values.js";

/** The folders in which v4 groups a model's results. */
const GROUPS = ["non_live", "live", "multi_turn", "agentic", "format_sensitivity"];
const FAILED_REQUEST = /^Error during inference/;

/** What a model answered to BFCL's questions, as it wrote it, with BFCL's own verdict where that was kept. */
export const bfclOutputs: Format = {
  name: "BFCL outputs",
  detects: (row, path = "") => "result" in row && ("id" in row || categoryOf(path) !== undefined),
  async read(sources, { attempt, collection, note }): Promise<void> {
    let unasked: Row | undefined;
    let joined = 0;
    for await (const row of joinableRows(sources)) {
      attempt(row, () => {
        // BFCL's own folders hold the outputs of every category, including those that give no record.
        if (categoryOf(row.file) !== undefined && !collection.findRecord(idOf(row))) {
          unasked ??= row;
          return note("BFCL outputs whose question was not given or was left out, left out", row.placeOf());
        }
        const record = collection.requireRecord(idOf(row), row);
        const { result, bfcl_valid: valid = null } = row.value;
        if (result === undefined) throw badField(row, "result", "a model's output");
        if (valid !== null && typeof valid !== "boolean") throw badField(row, "bfcl_valid", "true or false");
        const plan = { record: record.id, generator: generatorOf(row.file), trial: 0 };
        const outcome = valid === null ? {} : { outcome: Number(valid) };
        collection.addPlan({ ...plan, ...readOutput(result, record), ...outcome }, row);
        joined++;
      });
    }
    if (unasked && joined === 0) collection.requireRecord(idOf(unasked), unasked);
  },
};

function readOutput(result: Json, { id, tools }: TaskRecord): Pick<Plan, "calls" | "status" | "problem"> {
  if (typeof result === "string" && FAILED_REQUEST.test(result)) return { calls: [], status: "error", problem: result };
  const plan = { calls: [], ...readPlan(result, { tools, mayDecline: expectsNoCall(id) }) };
  const language = /^(?:simple_)?(java|javascript)_\d+$/.exec(id)?.[1];
  if (language === undefined) return plan;
  const calls = plan.calls.map((call) => {
    const schemas = valueAt(tools.find(({ name }) => name === call.name)?.parameters, ["properties"]);
    const entries = Object.entries(call.arguments).map(([key, value]) => [
      key,
      argumentValue(value, valueAt(schemas, [key]), { language, isFromCode: typeof result === "string" }),
    ]);
    return { ...call, arguments: Object.fromEntries(entries) };
  });
  return { ...plan, calls };
}

/** BFCL itself writes `<model>/<category>_result.json`, or `<model>/<group>/<category>_result.json`. */
function generatorOf(file: string): string {
  if (!/^(BFCL|gorilla)_.*_result$/.test(stemOf(file))) return stemOf(file);
  const folder = dirname(resolve(file));
  return basename(GROUPS.includes(basename(folder)) ? dirname(folder) : folder);
}
