import { join } from "node:path";
import { expect, it } from "vitest";
import { loadStudy } from "../../pipeline/jobs/grid/load-study.js";
import { jsonLines, scratch } from "../support/files.js";

const user = (content: string) => ({ role: "user", content });
const agent = (content: string) => ({ role: "assistant", content });
const call = {
  role: "assistant",
  tool_calls: [{ id: "c", type: "function", function: { name: "renew", arguments: "{}" } }],
};
const TRACES = {
  direct: [user("Renew my loan."), call, agent("Done."), user("Thank you.")],
  greeted: [user("Hello"), agent("How can I help?"), user("Renew my loan."), call],
};

async function loaded(ids: (keyof typeof TRACES)[], generators?: string[]) {
  const folder = scratch({
    "traces.jsonl": jsonLines(ids.map((id) => ({ task_id: id, success: true, messages: TRACES[id] }))),
    "study.json": { records: "traces.jsonl", generators },
  });
  const warnings: string[] = [];
  const options = { env: {}, out: join(folder, "out"), warn: (message: string) => void warnings.push(message) };
  const { records } = await loadStudy(join(folder, "study.json"), options);
  return { ids: records.map(({ id }) => id), warnings: warnings.join("\n") };
}

it("holds no generator to calls that were asked for after the turn that it is given", async () => {
  const { ids, warnings } = await loaded(["direct", "greeted"], ["ollama:scripted"]);
  expect(ids).toEqual(["direct"]);
  expect(warnings).toMatch(/in 1 trace, such as "greeted".*left out/);
  await expect(loaded(["greeted"], ["ollama:scripted"])).rejects.toThrow(/first turn.*"history"/);
});

it("keeps every trace where no model makes plans", async () => {
  expect((await loaded(["direct", "greeted"])).ids).toEqual(["direct", "greeted"]);
  expect((await loaded(["direct", "greeted"], ["simulated:perfect"])).ids).toEqual(["direct", "greeted"]);
});
