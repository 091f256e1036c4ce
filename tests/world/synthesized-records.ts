import type { Goal } from "../../pipeline/records/goals.js";
import type { JsonObject } from "../../pipeline/records/json.js";
import type { Call } from "../../pipeline/records/plan.js";
import type { TaskRecord, Tool } from "../../pipeline/records/record.js";

const SCHEMAS: Record<string, JsonObject> = {
  cost: { type: "number" },
  due: { type: "string", format: "date" },
  channel: { type: "string", enum: ["push", "sms"], default: "push" },
};

/** Each parameter and field is named after its kind, and states the fact of that name. `?` marks an optional one. */
export function tool(name: string, takes: string[], gives: string[], changes?: string): Tool {
  const kinds = takes.map((kind) => kind.replace("?", ""));
  const each = <Value>(keys: string[], make: (key: string) => Value) =>
    Object.fromEntries(keys.map((key) => [key, make(key)]));
  const schemaOf = (kind: string) => SCHEMAS[kind] ?? { type: "string" };
  return {
    name,
    parameters: {
      type: "object",
      properties: each(kinds, schemaOf),
      required: takes.filter((key) => !key.endsWith("?")),
    },
    returns: { type: "object", properties: each(gives, schemaOf) },
    effects: { takes: each(kinds, (kind) => kind), gives: each(gives, (kind) => ({ kind, fact: kind })), changes },
  };
}

export const call = (id: string, name: string, args: JsonObject): Call => ({ id, name, arguments: args });
export const from = (path: string) => ({ $from: path });
export const incident = { kind: "incident", value: "INC-10001" };
const text = { kind: "text", value: "Please join the call" };
const team: Goal = { reach: "team", using: [incident] };

export const lookUp = call("s1", "get_incident", { incident: incident.value });
export const page = call("s2", "page_team", { team: from("s1.team"), text: text.value });
export const price = call("s3", "get_cost", { incident: incident.value });
export const right = [lookUp, page, price];

const backup = tool("get_backup_team", ["team"], ["team"]);
export const tools: Tool[] = [
  tool("get_incident", ["incident"], ["team", "service"]),
  { ...backup, effects: { takes: { team: "team" }, gives: { team: { kind: "team", fact: "backup team" } } } },
  tool("get_runbook", ["service"], ["runbook"]),
  tool("get_cost", ["incident"], ["cost", "due"]),
  tool("page_team", ["team", "text", "channel?", "runbook?"], ["page"], "team paged"),
  tool("cancel_page", ["page"], ["receipt"], "page cancelled"),
  tool("close_incident", ["incident", "due?"], ["receipt"], "incident closed"),
];

export const goals: Goal[] = [
  { reach: "team paged", using: [team, text] },
  { reach: "cost", using: [incident] },
];

export const stepsOf = (calls: Call[]) =>
  calls.map((made) => ({ ...made, dependsOn: made.name === "page_team" ? ["s1"] : [] }));

export function pagingRecord(changes: Partial<TaskRecord> = {}): TaskRecord {
  return {
    id: "paging",
    queries: { default: 'Page the team on INC-10001 with "Please join the call", and tell me what it has cost.' },
    tools,
    expected: stepsOf(right),
    dependencies: "declared",
    goals,
    ...changes,
  };
}
