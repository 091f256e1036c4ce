import { join } from "node:path";
import { expect, it } from "vitest";
import { audit, compare, type JudgeRequest, passRate } from "../../pipeline/index.js";
import { rank } from "../../pipeline/jobs/rank/rank.js";
import { chatCall } from "../formats/sample-traces.js";
import { jsonLines, scratch } from "../support/files.js";

const TASKS = 12;
const LOST = "the result of a lost call";
const parameters = { type: "object", properties: { lift: { type: "string" } }, required: ["lift"] };

const isRight = (task: number, model: string) => model === "two" || task < 8;

/** A wrong run leaves out an argument. One that is cut has a second result, whose call is missing. */
const trace = (task: number, model: string, isCut: boolean) => ({
  id: `t${task}`,
  model,
  success: isRight(task, model),
  tools: [{ name: "lift_status", parameters }],
  messages: [
    { role: "user", content: `Is lift L${task} running?` },
    { role: "assistant", tool_calls: [chatCall("a", "lift_status", isRight(task, model) ? { lift: `L${task}` } : {})] },
    { role: "tool", tool_call_id: "a", content: "running" },
    ...(isCut ? [{ role: "tool", tool_call_id: "b", content: LOST }] : []),
    { role: "assistant", content: "It is running." },
  ],
});

it("shows an incomplete trace to no judge, and counts it without failing it", async () => {
  // Both runs of the first task are cut, and one of the second.
  const tasks = Array.from({ length: TASKS }, (_, task) => task);
  const labels = tasks.slice(2).map((task) => `t${task}/one/default/0,${isRight(task, "one") ? "pass" : "fail"}`);
  const folder = scratch({
    "log.jsonl": jsonLines(tasks.flatMap((task) => [trace(task, "one", task < 1), trace(task, "two", task < 2)])),
    "labels.csv": ["item,label", ...labels].join("\n"),
  });
  const log = join(folder, "log.jsonl");
  const seen: string[] = [];
  const judge = (request: JudgeRequest) => ({ pass: seen.push(JSON.stringify(request)) > 0 });
  const into = (name: string) => ({ out: join(folder, name), onWarning: () => {} });
  const expectOnlyWholeSeen = () => {
    expect(seen.length).toBeGreaterThan(0);
    expect(seen.splice(0).filter((request) => request.includes(LOST) || request.includes("L0"))).toEqual([]);
  };
  const probing = { data: [log], probes: ["form"] };

  const audited = await audit({ judge, ...probing, ...into("audit") });
  expectOnlyWholeSeen();
  const compared = await compare({ judges: [judge, "rules:schema"], ...probing, ...into("compare") });
  expectOnlyWholeSeen();
  const ranked = await rank(log, { judge, reference: "recorded", ...into("rank") });
  expectOnlyWholeSeen();
  const rate = await passRate(log, {
    judge: "rules:schema",
    labels: join(folder, "labels.csv"),
    sample: "random",
    ...into("rate"),
  });

  for (const { notes } of [audited, compared]) {
    expect(notes).toContain("Left out, whose every trace broke off or is incomplete: 1 record.");
  }
  expect(ranked.summary.coverage?.plans.map(({ leftOut }) => leftOut)).toEqual([{ incomplete: 1 }, { incomplete: 2 }]);
  // Of the ten tasks that both agents have whole, one of them gets four wrong.
  expect(ranked.ranking?.leaderboard?.agents).toMatchObject([
    { agent: "two", success: { value: 1 } },
    { agent: "one", success: { value: 0.6 } },
  ]);
  expect(rate.notes).toContain("Not in the rate: 3 plans that went to no judge.");
  expect(rate.rawRate.value).toBeCloseTo(17 / 21);
});
