import { probePlan } from "../../pipeline/probes/probe-plans.js";
import { probeRecordsOf } from "../../pipeline/probes/probe-records.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import type { Json, JsonObject } from "../../pipeline/records/json.js";
import type { Message, Plan } from "../../pipeline/records/plan.js";
import type { TaskRecord } from "../../pipeline/records/record.js";

export const probeNamed = (name: string) => PROBES.find((probe) => probe.name === name);
export const planOf = (name: string, record: TaskRecord, seed = 1) => probePlan(probeNamed(name), record, { seed });

/** The distinct plans that a probe makes of a record over many seeds. */
export function variants(name: string, record: TaskRecord) {
  const plans = Array.from({ length: 40 }, (_, seed) => planOf(name, record, seed)).filter(Boolean);
  return [...new Map(plans.map(({ calls }) => [JSON.stringify(calls), calls])).values()];
}

export const object = (properties: Record<string, object | string>, required = Object.keys(properties)) => ({
  type: "object",
  properties: Object.fromEntries(
    Object.entries(properties).map(([key, type]) => [key, typeof type === "string" ? { type } : type]),
  ),
  required,
});

export const step = (id: string, name: string, args: object, more: object = {}) => ({
  id,
  name,
  arguments: args,
  dependsOn: [],
  ...more,
});

export const recordOf = (query: string, expected: object[], more: object = {}) =>
  ({ id: "r", queries: { default: query }, tools: [], expected, dependencies: "declared", ...more }) as TaskRecord;

export const user = (content: string): Message[] => [{ role: "user", content }];
export const says = (content: string): Message[] => [{ role: "assistant", content }];
export const calls = (id: string, name: string, args: JsonObject, output: Json, content = ""): Message[] => [
  { role: "assistant", content, calls: [{ id, name, arguments: args }] },
  { role: "tool", content: JSON.stringify(output, null, 1), callId: id },
];

export function runOf(parts: Message[][], changes: Partial<Plan> = {}): Plan {
  const messages = parts.flat();
  const outputOf = (id: string) => JSON.parse(messages.find(({ callId }) => callId === id)?.content ?? "null");
  const made = messages
    .flatMap((message) => message.calls ?? [])
    .map((call) => ({ ...call, output: outputOf(call.id) }));
  const slot = { record: "r", generator: "agent", difficulty: "default", trial: 0 } as const;
  return { ...slot, status: "ok", outcome: 1, calls: made, messages, ...changes };
}

export const RECORD: TaskRecord = {
  id: "r",
  queries: { default: "?" },
  tools: [],
  expected: [],
  expectedFrom: "none",
  dependencies: "listed",
};
export const intake = (plans: Plan[], options = {}) =>
  probeRecordsOf({ records: [RECORD], plans }, { seed: 1, ...options });
