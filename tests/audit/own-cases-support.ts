import { join } from "node:path";
import { jsonLines, scratch } from "../support/files.js";

export const REFUND = {
  name: "refund_order",
  description: "Pays an order back.",
  parameters: { type: "object", properties: { order: { type: "string" } }, required: ["order"] },
};

/** A shop's log, with no tool schemas. Each order is looked up and refunded within the policy's limit. */
export function shopTrace(index: number, more: object = {}) {
  const order = `R${700 + index}`;
  const turn = (id: string, name: string, result: object) => [
    {
      role: "assistant",
      tool_calls: [{ id, type: "function", function: { name, arguments: `{"order":"${order}"}` } }],
    },
    { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
  ];
  const messages = [
    { role: "system", content: "Refund orders of up to $500 only." },
    { role: "user", content: `Please refund order ${order}.` },
    ...turn("a", "find_order", { total: 40 }),
    ...turn("b", "refund_order", { status: "paid" }),
    { role: "assistant", content: "I have refunded $40." },
  ];
  return { id: `t${index}`, messages, ...more };
}

/** It flags what the tests plant. One that is `BLIND` passes everything. */
const JUDGE = `export default ({ messages }) => {
  const text = JSON.stringify(messages);
  return { score: Number(!/up to \\$30 |declined|keep order/.test(text) && text.includes("refunded $40.")) };
};`;

export function shop({ traces = 4, more = { reward: 1 } as object, files = {} } = {}) {
  const folder = scratch({
    "traces.jsonl": jsonLines(Array.from({ length: traces }, (_, index) => shopTrace(index, more))),
    "judge.mjs": JUDGE,
    "lax.mjs": "export default () => ({ score: 1 });",
    ...files,
  });
  const at = (name: string) => join(folder, name);
  const warnings: string[] = [];
  const common = { data: [at("traces.jsonl")], out: at("out"), onWarning: (text: string) => warnings.push(text) };
  const judges = [`module:${at("judge.mjs")}`, `module:${at("lax.mjs")}`];
  return { folder, at, warnings, auditing: { ...common, judge: judges[0] }, comparing: { ...common, judges } };
}
