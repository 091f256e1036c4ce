import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { importFiles } from "../../pipeline/jobs/import/import.js";
import type { Plan } from "../../pipeline/records/plan.js";
import { pick, seededRandom } from "../../pipeline/stats/random.js";
import { hasPublicData, publicData, readJson, scratch } from "../support/files.js";
import { DAMAGE, type Exchange, restate } from "./restated-traces.js";
import { chat, chatCall, exchangesOf, otlp, span, toolSpan } from "./sample-traces.js";
import { readFiles, readPaths } from "./support.js";

const read = (rows: unknown[]) => readFiles({ "log.jsonl": rows });
const json = JSON.stringify;

const parsed = (text?: string) => (text && /^[[{]/.test(text) ? JSON.parse(text) : text);

/** Each call with its result. */
const callsOf = ({ calls, messages = [] }: Plan) =>
  calls.map(({ id, name, arguments: args }) => [
    name,
    args,
    parsed(messages.find(({ callId }) => callId === id)?.content),
  ]);

function property(runs: Exchange[][], draws: number) {
  const truthOf = (run: Exchange[]) =>
    run.flatMap(({ calls }) => calls.map(({ name, input, output }) => [name, input, parsed(output)]));

  it("are the same calls, however and wherever they are stated", async () => {
    for (let seed = 0; seed < draws; seed++) {
      const random = seededRandom("restated", seed);
      const run = pick(runs, random);
      const { how, rows } = restate(run, random);
      const { plans } = await read(rows);
      expect
        .soft(
          plans.map((plan) => [plan.problem, callsOf(plan)]),
          json(how),
        )
        .toEqual([[undefined, truthOf(run)]]);
    }
  });

  it.each(DAMAGE)("are the same calls, or incomplete, where %s", async (damage) => {
    for (let seed = 0; seed < draws / 4; seed++) {
      const random = seededRandom(damage, seed);
      const run = pick(runs, random);
      const { how, rows } = restate(run, random, damage);
      const { plans } = await read(rows);
      const judged = plans.filter(({ status }) => status !== "incomplete");
      expect(plans.length).toBeGreaterThan(0);
      if (judged.length > 0) expect.soft(judged.map(callsOf), json(how)).toEqual([truthOf(run)]);
    }
  });
}

describe("runs with parallel and repeated calls", () => {
  const runOf = (idOf: (n: number) => string): Exchange[] => {
    const made = (n: number, name: string, input: object) => ({ id: idOf(n), name, input, output: `out ${n}` });
    return [
      { user: "Move both orders.", text: "", calls: [made(0, "find", { order: 1 }), made(1, "find", { order: 2 })] },
      { text: "To which address?", calls: [] },
      { user: "To the office.", text: "Moving them.", calls: [made(2, "move", { to: "office" })] },
      { text: "", calls: [made(3, "poll", {})] },
      { text: "", calls: [made(4, "poll", {})] },
      { text: "Both are moved.", calls: [] },
    ];
  };
  property([runOf((n) => `call_Qw83kLp0${n}`), runOf((n) => `call_${n}`)], 120);
});

describe.skipIf(!hasPublicData)("real runs of tau-bench", () => {
  type Message = { role: string; content: string | null; tool_calls?: ReturnType<typeof chatCall>[] | null };
  const runOf = (traj: Message[]): Exchange[] =>
    traj.flatMap(({ role, content, tool_calls }, at) => {
      if (role !== "assistant") return [];
      const calls = (tool_calls ?? []).map(({ id, function: { name, arguments: args } }, place) => ({
        id,
        name,
        input: JSON.parse(args),
        output: traj[at + 1 + place]?.content || "(nothing)",
      }));
      return {
        user: traj[at - 1]?.role === "user" ? (traj[at - 1]?.content ?? "") : undefined,
        text: content ?? "",
        calls,
      };
    });
  const rows: { traj: Message[] }[] = hasPublicData ? readJson(publicData("tau-bench", "gpt-4o-airline.json")) : [];
  const runs = rows
    .map(({ traj }) => [...runOf(traj).slice(0, 10), { text: "Goodbye.", calls: [] }])
    .filter((run) => run.some(({ calls }) => calls.length > 0));
  property(runs, 24);
});

describe("one call", () => {
  const ask = { role: "user", content: "Is the lift running?" };
  const call = chatCall("call_7Hq2Lm90Zt", "lift_status", { floor: 3 });
  const calling = { role: "assistant", content: "", tool_calls: [call] };
  const done = { role: "assistant", content: "It runs." };
  const observations = (...list: object[]) =>
    list.map((fields, at) => ({
      id: `o${at}`,
      traceId: "t1",
      type: "GENERATION",
      startTime: new Date(10 * at + 10).toISOString(),
      endTime: new Date(10 * at + 15).toISOString(),
      ...fields,
    }));
  const step = { type: "SPAN", name: "lift_status", input: { floor: 3 }, output: "running" };
  const converse = [
    { role: "user", content: [{ text: ask.content }, { cachePoint: { type: "default" } }] },
    { role: "assistant", content: [{ toolUse: { toolUseId: "u1", name: "lift_status", input: { floor: 3 } } }] },
    { role: "user", content: [{ toolResult: { toolUseId: "u1", content: [{ text: "running" }] } }] },
    { role: "assistant", content: [{ text: done.content }] },
  ];
  const logged = exchangesOf([ask, calling, { role: "tool", content: "running" }, done] as never).map((row, at) => ({
    ...row,
    response: { ...row.response, id: `chatcmpl-8Zk2Lq0${at}` },
  }));

  it.each<[string, unknown[]]>([
    [
      "calls written as a message's content",
      observations(
        { input: [ask], output: [{ role: "assistant", content: json([call]), finish_reason: "tool_calls" }] },
        { input: [ask, { role: "tool", content: json([call]) }, { role: "tool", content: "running" }], output: done },
      ),
    ],
    [
      "a result whose role is its tool's name",
      observations(
        { input: [ask], output: calling },
        { input: [ask, calling, { role: "lift_status", content: "running" }], output: { index: 0, message: done } },
      ),
    ],
    ["a result that only a plain span holds", observations({ input: [ask], output: calling }, step, { output: done })],
    ["a result under another key", [[ask, calling, { role: "tool", output: "running" }, done]]],
    ["a log that holds each exchange twice", logged.flatMap((row) => [row, row])],
    [
      "Bedrock's invocation log",
      [1, 3].map((at) => ({
        schemaType: "ModelInvocationLog",
        modelId: "m",
        input: { inputBodyJson: { messages: converse.slice(0, at) } },
        output: {
          outputBodyJson: { output: { message: converse[at] }, stopReason: at === 1 ? "tool_use" : "end_turn" },
        },
      })),
    ],
  ])("is read from %s", async (_name, rows) => {
    const { plans } = await read(rows);
    expect(plans.map((plan) => [plan.status, callsOf(plan), plan.answer])).toEqual([
      ["ok", [["lift_status", { floor: 3 }, "running"]], "It runs."],
    ]);
  });

  const flat = {
    "openinference.span.kind": "LLM",
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "Hi",
  };
  const cutCall = { "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "lift_status" };

  it.each<[string, unknown[], RegExp]>([
    ["a finish reason", [[ask, { ...done, finish_reason: "tool_calls" }]], /finish reason/],
    ["a key beside the messages", [{ messages: [ask, done], tool_calls: [call] }], /lists tool calls/],
    [
      "Inspect's events",
      [
        {
          eval: { task: "t" },
          samples: [{ id: 1, messages: [ask, done], events: [{ event: "tool", id: "a", function: "lift_status" }] }],
        },
      ],
      /lift_status/,
    ],
    ["a result", [[ask, { role: "tool", content: "running" }, done]], /answers no call/],
    ["a part", [[ask, { role: "assistant", content: [{ type: "action" }] }, done]], /unknown type "action"/],
    [
      "streamed chunks",
      [{ request: { messages: [ask] }, response: [{ choices: [{ delta: calling }] }] }],
      /shows a call/,
    ],
    [
      "dropped attributes",
      [otlp([span("a", [1, 2], { ...flat, ...cutCall }, { droppedAttributesCount: 1 })])],
      /cut off/,
    ],
    ["an event", [otlp([span("a", [1, 2], flat, { events: [{ name: "gen_ai.tool.message" }] })])], /events/],
    [
      "Langfuse's list of names",
      observations({ input: [ask], output: done, toolCallNames: ["lift_status"] }),
      /lift_status/,
    ],
    [
      "a span with an offered tool's name",
      observations(step, { input: { messages: [ask], tools: [{ name: "lift_status" }] }, output: done }),
      /lift_status/,
    ],
  ])("that only %s shows makes the trace incomplete, with its place", async (_name, rows, problem) => {
    const { plans, warnings } = await read(rows);
    expect(plans).toMatchObject([{ status: "incomplete", problem: expect.stringMatching(problem), calls: [] }]);
    expect(warnings.join()).toMatch(/kept as incomplete and given to no judge: 1 \(.*log.jsonl/);
  });

  it("whose span lacks its arguments is not taken to have none", async () => {
    const bare = span("b", [3, 4], { "gen_ai.tool.name": "lift_status" });
    const statusWith = async (tool: object) => (await read([otlp([span("a", [1, 2], flat), tool])])).plans[0]?.status;
    expect([await statusWith(bare), await statusWith(toolSpan("b", [3, 4], "lift_status", {}, "x"))]).toEqual([
      "incomplete",
      "ok",
    ]);
  });
});

it("takes no ground truth from an incomplete trace that succeeded", async () => {
  const { records } = await read([{ success: true, messages: chat.filter((_, at) => at !== 1) }]);
  expect(records).toMatchObject([{ expectedFrom: "none" }]);
});

it("counts a task of tau-bench whose every trial crashed, and reads it back", async () => {
  const crash = (task_id: number, trial: number) => ({
    task_id,
    trial,
    reward: 0,
    info: { error: "timeout" },
    traj: [],
  });
  const folder = scratch({
    "m.json": [{ task_id: 0, trial: 0, reward: 1, info: {}, traj: chat }, crash(0, 1), crash(1, 0), crash(1, 1)],
  });
  const { passK } = await importFiles([join(folder, "m.json")], { out: join(folder, "out") });
  expect(passK[0]).toMatchObject({ k: 1, tasks: 2, all: { value: 0.25 } });
  expect((await readPaths([join(folder, "out")])).plans.map(({ status }) => status)).toEqual([
    "ok",
    "error",
    "error",
    "error",
  ]);
});
