import { valueAt } from "../../records/arguments.js";
import { idAt } from "../../records/calls.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { Step, Tool } from "../../records/record.js";
import type { ReadContext } from "../format.js";
import { findTool } from "../plan-text/form.js";
import { readPlan } from "../plan-text/read-plan.js";
import { badField, type Row } from "../source.js";
import { idOf } from "./ids.js";

type ExpectedCall = Pick<Step, "name" | "arguments">;
type Reporter = Pick<ReadContext, "note" | "warn">;

/** An answer as steps. One that no plan could match gives undefined, and is counted. */
export function readAnswer(row: Row, tools: Tool[], reporter: Reporter): Step[] | undefined {
  // The first releases have no key around the answer.
  const groups = ["ground_truth" in row.value ? row.value.ground_truth : row.value].flat();
  const isCode = groups.length > 0 && groups.every((group) => typeof group === "string");
  const calls = isCode ? writtenCalls(groups, tools) : allowedCalls(row, groups, tools, reporter);
  if (calls?.every(({ name }) => tools.some((tool) => tool.name === name))) {
    return calls.map(({ name, arguments: args }, at) => ({ id: idAt(at), name, arguments: args, dependsOn: [] }));
  }
  const fault = calls ? "names a tool that is not offered" : "is not calls with literal values";
  reporter.note(`BFCL questions whose answer ${fault}, left out`, row.placeOf());
  return undefined;
}

/** The executable categories give each call as Python, which BFCL runs and we do not. */
function writtenCalls(lines: string[], tools: Tool[]): ExpectedCall[] | undefined {
  const plan = readPlan(`[${lines.join(", ")}]`, { tools });
  return plan.status === "ok" ? plan.calls : undefined;
}

/** Old files map names to allowed arguments in one object, and new ones list such objects. */
function allowedCalls(row: Row, groups: (Json | undefined)[], tools: Tool[], { note, warn }: Reporter): ExpectedCall[] {
  if (!groups.every(isJsonObject)) throw badField(row, "ground_truth", "tool names with their allowed arguments");
  const calls: ExpectedCall[] = [];
  for (const [key, allowed] of groups.flatMap((group) => Object.entries(group))) {
    if (!isJsonObject(allowed)) {
      warn(`${row.placeOf()}: "${key}" in the answer to ${idOf(row)} is not a call, and is left out.`);
      continue;
    }
    // Old answers number the repeats of a tool, as `area_2` or `area 2`, but a tool's own name may end that way too.
    let tool = findTool(key, tools) ?? findTool(key.replace(/[_ ]\d+$/, ""), tools);
    if (!tool && tools.length === 1) {
      [tool] = tools;
      note("BFCL answers that misname the only tool offered, read as calls to it, as BFCL does", row.placeOf());
    }
    const required = valueAt(tool?.parameters, ["required"]);
    calls.push({ name: tool?.name ?? key, arguments: readAllowed(allowed, Array.isArray(required) ? required : []) });
  }
  return calls;
}

function readAllowed(allowed: JsonObject, required: Json[] = []): JsonObject {
  const entries = Object.entries(allowed).map(([key, listed]): [string, Json] => {
    if (!Array.isArray(listed)) return [key, readValue(listed)];
    const values = listed.filter((value) => value !== "").map(readValue);
    // "" lets a key be left out, but BFCL refuses a call without a required key before it looks at the answer.
    if (listed.includes("") && !required.includes(key)) return [key, { $oneOf: values, $optional: true }];
    const [first = listed.length > 0 ? "" : []] = values;
    return [key, values.length > 1 ? { $oneOf: values } : first];
  });
  return Object.fromEntries(entries);
}

function readValue(value: Json): Json {
  if (Array.isArray(value)) return value.map(readValue);
  return isJsonObject(value) ? readAllowed(value) : value;
}
