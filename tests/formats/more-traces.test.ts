import { describe, expect, it } from "vitest";
import { hasPublicData, publicData } from "../support/files.js";
import { readFiles, readPaths } from "./support.js";

const QUERY = "Stock of A and B?";
const ANSWER = "Three of A.";
const [A, B] = [{ sku: "A" }, { sku: "B" }];
const json = JSON.stringify;

const langChain = (name: string, kwargs: object) => ({ lc: 1, type: "constructor", id: ["langchain", name], kwargs });
const lcCalls = [A, B].map((args, at) => ({ type: "tool_call", id: `c${at}`, name: "stock", args }));
const lcAsking = langChain("AIMessage", { content: "", tool_calls: lcCalls });
const lcQuery = langChain("HumanMessage", { content: QUERY });
const run = (at: number, run_type: string, rest: object) => ({
  id: `r${at}`,
  trace_id: "r0",
  parent_run_id: at === 0 ? null : "r0",
  name: run_type === "tool" ? "stock" : "agent",
  run_type,
  start_time: `2026-01-01T00:00:00.00000${at}`,
  ...rest,
});
const generated = (message: object) => ({ generations: [[{ text: "", message }]] });
const langSmithRuns = [
  run(0, "chain", { inputs: { messages: [lcQuery] }, outputs: { messages: [lcQuery, lcAsking] } }),
  run(1, "llm", { inputs: { messages: [[lcQuery]] }, outputs: generated(lcAsking) }),
  run(2, "tool", { inputs: A, outputs: { output: { type: "tool", tool_call_id: "c0", content: "3" } } }),
  run(3, "tool", { inputs: B, error: "unknown" }),
  run(4, "llm", {
    inputs: { messages: [[lcQuery, lcAsking]] },
    outputs: generated(langChain("AIMessageChunk", { content: ANSWER })),
  }),
];

const asking = {
  role: "assistant",
  tool_calls: [A, B].map((args, at) => ({ id: `c${at}`, function: { name: "stock", arguments: json(args) } })),
};
const user = { role: "user", content: QUERY };
const answer = { role: "assistant", content: ANSWER };
const mlflowSpan = (at: number, type: string, input: unknown, output: unknown, code = "OK") => ({
  span_id: `s${at}`,
  name: "stock",
  start_time_unix_nano: at,
  status: { code: `STATUS_CODE_${code}`, message: "unknown" },
  attributes: { "mlflow.spanType": json(type), "mlflow.spanInputs": json(input), "mlflow.spanOutputs": json(output) },
});
const mlflowTrace = (message: object = asking, assessments: object[] = []) => ({
  info: { trace_id: "t", assessments },
  data: {
    spans: [
      mlflowSpan(1, "CHAT_MODEL", { messages: [user] }, { choices: [{ message }] }),
      mlflowSpan(2, "TOOL", A, "3"),
      mlflowSpan(3, "TOOL", B, null, "ERROR"),
      mlflowSpan(4, "CHAT_MODEL", { messages: [user, asking] }, { choices: [{ message: answer }] }),
    ],
  },
});

const tagged = (at: number, tags: object) => ({
  spanID: `s${at}`,
  startTime: at,
  duration: 1,
  tags: Object.entries(tags).map(([key, value]) => ({ key, value })),
});
const chat = (input: object[], output: object) => ({
  "gen_ai.input.messages": json(input),
  "gen_ai.output.messages": json([output]),
});
const tool = { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "stock" };
const jaegerTrace = (more = {}) => ({
  traceID: "t",
  spans: [
    tagged(1, { ...chat([user], asking), ...more }),
    tagged(2, { ...tool, "gen_ai.tool.call.id": "c0", "gen_ai.tool.call.result": "3" }),
    tagged(3, { ...tool, "gen_ai.tool.call.id": "c1", error: true, "otel.status_description": "unknown" }),
    tagged(4, chat([user, asking], answer)),
  ],
});

const anySpan = (at: number, attributes: object, status = {}) => ({
  context: { trace_id: 1, span_id: at },
  start_time: at,
  attributes,
  status,
});
const llm = { "gen_ai.operation.name": "call_llm" };
const anyFirst = (output: string) =>
  anySpan(1, { ...llm, "gen_ai.input.messages": json([user]), "gen_ai.output": output });
const anyAgentSpans = [
  anyFirst(json([A, B].map((args) => ({ "tool.name": "stock", "tool.args": json(args) })))),
  anySpan(2, { ...tool, "gen_ai.tool.args": json({ ...A, added: true }), "gen_ai.output": "3" }),
  anySpan(
    3,
    { ...tool, "gen_ai.tool.args": json({ ...B, added: true }) },
    { status_code: "error", description: "unknown" },
  ),
  anySpan(4, { ...llm, "gen_ai.output": ANSWER }),
];

const uses = [A, B].map((args) => ({ name: "stock", args }));
const responses = ["3", { error: "unknown" }].map((response) => ({ name: "stock", response }));
const evalSet = (intermediateData: object) => ({
  evalSetId: "shop",
  evalCases: [
    {
      evalId: "stock",
      conversation: [
        { userContent: { parts: [{ text: QUERY }] }, finalResponse: { parts: [{ text: ANSWER }] }, intermediateData },
      ],
    },
  ],
});

const logged = (uuid: string, type: string, message: object, rest = {}) => ({
  uuid,
  parentUuid: null,
  sessionId: "s",
  type,
  message,
  ...rest,
});
const use = (id: string, input: object) => ({ id: "m1", content: [{ type: "tool_use", id, name: "stock", input }] });
const result = (id: string, content: string, is_error = false) => ({
  content: [{ type: "tool_result", tool_use_id: id, content, is_error }],
});
const claudeLog = [
  { type: "summary", leafUuid: "u7" },
  logged("u0", "user", { content: "<command-name>/clear</command-name>" }),
  logged("u1", "user", { content: "<local-command-stdout></local-command-stdout>" }),
  logged("u2", "user", { content: QUERY }),
  logged("u3", "assistant", use("c0", A)),
  logged("u3", "assistant", use("c0", A)),
  logged("u4", "user", result("c0", "3")),
  logged("u5", "assistant", use("c1", B)),
  logged("u6", "user", result("c1", "unknown", true)),
  logged("u7", "assistant", { id: "m2", content: [{ type: "text", text: ANSWER }] }),
];

const tau2 = (messages: object[]) => ({
  info: { environment_info: { domain_name: "shop", policy: "Be brief." } },
  tasks: [
    {
      id: "1",
      evaluation_criteria: {
        actions: [
          { name: "stock", arguments: A },
          { name: "reboot", requestor: "user" },
        ],
      },
    },
  ],
  simulations: [{ task_id: "1", trial: 0, messages }],
});
const tau2Messages = [
  user,
  { role: "user", tool_calls: [{ id: "u", name: "reboot", arguments: {} }] },
  { role: "tool", id: "u", requestor: "user", content: "done" },
  { role: "assistant", tool_calls: [A, B].map((args, at) => ({ id: `c${at}`, name: "stock", arguments: args })) },
  { role: "tool", id: "c1", content: "unknown", error: true },
  { role: "tool", id: "c0", content: "3", error: false },
  answer,
];

const withRoles = (second = `{'name': 'stock', 'arguments': '{"sku": "B"}'}`) => [
  user,
  { role: "tool_call", content: json({ name: "stock", arguments: A }) },
  { role: "tool_call", content: second },
  { role: "tool_response", content: "3" },
  { role: "tool_response", content: "unknown", status: "error" },
  answer,
];

const trajectory = (step: object, rest = {}) => ({
  schema_version: "ATIF-v1.6",
  steps: [
    { source: "user", message: QUERY },
    { source: "agent", ...step },
    { source: "agent", message: ANSWER },
  ],
  ...rest,
});
const atifCalls = [A, B].map((args, at) => ({ tool_call_id: `c${at}`, function_name: "stock", arguments: args }));

const read = (rows: object[]) => readFiles({ "trace.jsonl": rows });

describe("one conversation in each format", () => {
  it.each([
    ["LangSmith runs, newest first", langSmithRuns.toReversed()],
    ["a tree of LangSmith runs", [{ ...langSmithRuns[0], child_runs: langSmithRuns.slice(1) }]],
    ["MLflow", [mlflowTrace()]],
    ["MLflow's table", [{ trace_id: "t", trace: json(mlflowTrace()) }]],
    ["Jaeger", [{ data: [jaegerTrace()] }]],
    ["any-agent", [{ spans: anyAgentSpans }]],
    ["ADK's lists", [evalSet({ toolUses: uses, toolResponses: responses })]],
    [
      "ADK's events",
      [
        evalSet({
          invocationEvents: [
            { content: { role: "model", parts: uses.map((functionCall) => ({ functionCall })) } },
            { content: { role: "user", parts: responses.map((functionResponse) => ({ functionResponse })) } },
          ],
        }),
      ],
    ],
    ["Claude Code", claudeLog],
    ["tau2-bench", [tau2(tau2Messages)]],
    ["tool_call roles", [{ messages: withRoles() }]],
  ])("%s", async (_, rows) => {
    const { records, plans } = await read(rows);
    expect(plans).toMatchObject([{ status: "ok", answer: ANSWER }]);
    expect(records[0].queries.default).toBe(QUERY);
    expect(plans[0].calls.map((call) => [call.name, call.arguments, call.output, call.error])).toEqual([
      ["stock", A, "3", undefined],
      ["stock", B, undefined, "unknown"],
    ]);
  });

  it("ATIF, which gives one screen for several commands to none of them", async () => {
    const outputs = async (results: object[]) =>
      (await read([trajectory({ tool_calls: atifCalls, observation: { results } })])).plans[0];
    const linked = await outputs([{ source_call_id: "c1", content: "none" }, { content: "3" }]);
    expect(linked.calls.map(({ output }) => output)).toEqual(["3", "none"]);
    const joint = await outputs([{ content: "3 none" }]);
    expect(joint.calls.map(({ output }) => output)).toEqual([undefined, undefined]);
    expect(joint.messages).toContainEqual({ role: "system", content: "3 none" });
  });
});

it.each([
  ["a LangSmith root without its children", [langSmithRuns[0]]],
  ["a Jaeger span that lost attributes", [jaegerTrace({ "otel.dropped_attributes_count": 4 })]],
  [
    "a Jaeger span that only its name shows to be a tool's",
    [
      {
        traceID: "t",
        spans: [tagged(1, chat([user], answer)), { ...tagged(2, {}), operationName: "execute_tool stock" }],
      },
    ],
  ],
  ["an MLflow call with no name", [mlflowTrace({ role: "assistant", tool_calls: [{ id: "x" }] })]],
  ["an any-agent response that is cut off", [{ spans: [anyFirst('[{"tool.name": "sto')] }]],
  ["an ADK result with no call", [evalSet({ toolResponses: responses })]],
  ["ADK calls under an unknown key", [evalSet({ toolCalls: uses })]],
  ["an ATIF observation with no call", [trajectory({ message: "ls", observation: { results: [{ content: "a" }] } })]],
  ["an ATIF trajectory that goes on elsewhere", [trajectory({}, { continued_trajectory_ref: "more.json" })]],
  ["a Claude Code log that lost a row", claudeLog.filter((row) => row.uuid !== "u5")],
  ["a tau2-bench result with no call", [tau2(tau2Messages.toSpliced(3, 1))]],
  ["a tool_call that is cut off", [{ messages: withRoles("{'name': 'sto") }]],
])("%s is incomplete", async (_, rows) => {
  expect((await read(rows)).plans.map(({ status }) => status)).toEqual(["incomplete"]);
});

it("keeps Claude Code's parallel calls in one turn, and a subagent in a trace of its own", async () => {
  const side = { isSidechain: true, agentId: "a" };
  const subagent = [logged("v0", "user", { content: "Look." }, side), logged("v1", "assistant", use("d", A), side)];
  const { plans } = await read(claudeLog.toSpliced(5, 0, ...subagent));
  expect(plans.map(({ record, calls }) => [record, calls.map(({ turn }) => turn)])).toEqual([
    ["s", [0, 0]],
    ["s-a", [0]],
  ]);
});

it("leaves the user's actions out of tau2-bench's ground truth", async () => {
  expect((await read([tau2(tau2Messages)])).records[0].expected.map(({ name }) => name)).toEqual(["stock"]);
});

it.each([
  ["HUMAN", 1],
  ["LLM_JUDGE", undefined],
])("takes MLflow's feedback from %s as the outcome %s", async (source_type, outcome) => {
  const feedback = { assessment_name: "success", source: { source_type }, feedback: { value: true } };
  expect((await read([mlflowTrace(asking, [feedback])])).plans[0].outcome).toBe(outcome);
});

it("makes one record of a task's pairs, with a trial for each and no outcome", async () => {
  const pair = { prompt: [user], chosen: withRoles().slice(1), rejected: "No idea." };
  const { records, plans } = await read([pair, { ...pair, rejected: "None." }]);
  expect(records).toMatchObject([{ queries: { default: QUERY }, expectedFrom: "none" }]);
  expect(plans.map(({ generator, trial, calls, outcome }) => [generator, trial, calls.length, outcome])).toEqual([
    ["preferred", 0, 2, undefined],
    ["preferred", 1, 2, undefined],
    ["rejected", 0, 0, undefined],
    ["rejected", 1, 0, undefined],
  ]);
});

describe.skipIf(!hasPublicData)("real files", () => {
  const real = (name: string) => readPaths([publicData("more-traces", name)]);

  it.each([
    ["jaeger.json", ["helm_list_releases"]],
    ["adk-evalset.json", ["helm_list_releases"]],
    ["atif.json", ["str_replace_editor", "finish"]],
    ["any-agent.json", ["get_current_time", "write_file"]],
    // The log has one tool_use block, and one tool_result that answers it.
    ["claude-code.jsonl", ["Read"]],
  ])("%s", async (name, names) => {
    const { plans } = await real(name);
    expect(plans.map(({ status, calls }) => [status, calls.map((call) => call.name)])).toEqual([["ok", names]]);
    expect(plans[0].calls[0].output).toBeTruthy();
  });

  it("tau2-bench has 4 runs, 33 calls and 3 successes", async () => {
    const { plans } = await real("tau2-results.json");
    expect(plans.map(({ status }) => status)).toEqual(["ok", "ok", "ok", "ok"]);
    expect(plans.flatMap(({ calls }) => calls)).toHaveLength(33);
    expect(plans.filter(({ outcome }) => outcome === 1)).toHaveLength(3);
  });

  it("Plan-RewardBench has 253 pairs on 127 tasks, and 1,329 answered calls", async () => {
    const { records, plans } = await readPaths([publicData("plan-rewardbench")]);
    const whole = (side: string) => plans.filter(({ generator, status }) => generator === side && status === "ok");
    expect([records.length, whole("preferred").length, whole("rejected").length]).toEqual([127, 253, 253]);
    expect(records.every(({ tools }) => tools.length > 0)).toBe(true);
    expect(plans.flatMap(({ calls }) => calls).filter(({ output }) => output !== undefined)).toHaveLength(1329);
  });
});
