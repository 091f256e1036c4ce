import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { recordToJson } from "../../pipeline/formats/own-files.js";
import { loadStudy } from "../../pipeline/jobs/grid/load-study.js";
import { estimateStudy } from "../../pipeline/jobs/grid/run-study.js";
import { scoreFiles } from "../../pipeline/jobs/score/score-files.js";
import { stepsAsCalls } from "../../pipeline/records/calls.js";
import { resolveWires } from "../../pipeline/world/resolve-wires.js";
import { oracleAnswerOf, worldOf } from "../../pipeline/world/world-of.js";
import { jsonLines, readLines } from "../support/files.js";
import { type Answer, providerServer, type ServerRequest } from "../support/provider-server.js";
import { PASS, served, studyFolder } from "../support/studies.js";

const SYNTHESIZED = { synth: { count: 6 } };
const { records } = await loadStudy(
  { records: SYNTHESIZED, generators: ["simulated:perfect"] },
  { env: {}, warn: () => {} },
);
const record = records.find(({ topology }) => topology === "linear") ?? records[0];
const played = await worldOf(record).play(stepsAsCalls(record.expected));
const script = played.calls.map((call) => ({ name: call.name, ...resolveWires(call.arguments, played.calls) }));
const answer = oracleAnswerOf(record) ?? "Done.";
const [first, second] = script;

const ENV = Object.fromEntries(
  ["OPENAI", "AZURE_OPENAI", "ANTHROPIC", "GEMINI", "OPENROUTER"].map((name) => [`${name}_API_KEY`, "test-key"]),
);

const turnOf = ({ body }: ServerRequest) =>
  (body.messages ?? body.contents).filter(({ role }) => role === "assistant" || role === "model").length;

/** An agent that gives these replies, one at each turn, and then the oracle's answer. */
async function agentStudy(replies: Answer[], settings: object = {}, study: object = {}) {
  const server = await providerServer((request) =>
    request.prompt.includes("Plan:") ? PASS : (replies[turnOf(request)] ?? answer),
  );
  const folder = studyFolder(
    {
      difficulties: ["easy"],
      generators: [served(server, "agent", { mode: "agent", ...settings })],
      reference: "executed",
      ...study,
    },
    { files: { "records.jsonl": jsonLines([recordToJson(record)]) } },
  );
  const plan = () => readLines(join(folder.out, "plans.jsonl"))[0];
  return { ...folder, server, plan, run: (options = {}) => folder.run({ env: ENV, ...options }) };
}

const correctTurns = script.map((call, turn) => ({
  calls: [{ ...call, id: `own_${turn}` }],
  reasoning: "Let me think.",
  usage: { input: 100, output: 10 },
}));

describe("an agent whose first reply is a tool call in text", () => {
  const json = JSON.stringify({ name: first.name, arguments: first.arguments });

  /** Behind a server that parses calls or not. `parses` may be changed between runs. */
  async function writing(text: string, server: { parses: boolean; mendsModel?: boolean }) {
    const provider = await providerServer((request) => {
      if (request.prompt.includes("ping"))
        return server.parses ? { calls: [{ name: "ping", arguments: {} }] } : "ping()";
      return server.mendsModel ? (correctTurns[turnOf(request)] ?? answer) : text;
    });
    const study = await agentStudy([], {}, { generators: [served(provider, "agent", { mode: "agent" })] });
    return { ...study, requests: provider.requests };
  }

  it.each([
    json,
    `<tool_call>\n${json}\n</tool_call>`,
    `I will look.\n<function=${first.name}>\n</function>`,
    `[TOOL_CALLS]${first.name}[ARGS]{}`,
  ])("stops with the cause and the fix if its server parses none: %s", async (text) => {
    const server = { parses: false };
    const { run, plan } = await writing(text, server);
    await expect(run()).rejects.toThrow(/does not parse tool calls.*--tool-call-parser.*--retry-failed/);
    Object.assign(server, { parses: true, mendsModel: true });
    await run({ retryFailed: true });
    expect(plan().execution.status).toBe("passed");
  });

  it("fails that task if its server does parse calls, and a rerun asks nothing", async () => {
    const { run, plan, requests } = await writing(json, { parses: true });
    await run();
    await run();
    expect([plan().answer, plan().execution.status, requests.length]).toEqual([json, "failed", 2]);
  });

  it("is not suspected for an answer that only names a tool", async () => {
    const { run, plan, requests } = await writing(`I cannot use ${first.name} for this.`, { parses: false });
    await run();
    expect([plan().execution.status, requests.length]).toEqual(["failed", 1]);
  });
});

describe("the agent loop", () => {
  const result = JSON.stringify(played.calls[0].output);
  const chat = [
    {
      role: "assistant",
      content: null,
      reasoning_content: "Let me think.",
      tool_calls: [
        { id: "own_0", type: "function", function: { name: first.name, arguments: JSON.stringify(first.arguments) } },
      ],
    },
    { role: "tool", tool_call_id: "own_0", content: result },
  ];
  const anthropic = [
    {
      role: "assistant",
      content: [
        { type: "thinking", thinking: "Let me think.", signature: "signed" },
        { type: "tool_use", id: "own_0", name: first.name, input: first.arguments },
      ],
    },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "own_0", content: result }] },
  ];
  const gemini = [
    {
      role: "model",
      parts: [{ functionCall: { id: "own_0", name: first.name, args: first.arguments }, thoughtSignature: "signed" }],
    },
    { role: "user", parts: [{ functionResponse: { id: "own_0", name: first.name, response: { output: result } } }] },
  ];

  it.each([
    ["openai", chat],
    ["azure", chat],
    ["ollama", chat],
    ["openrouter", chat],
    ["compatible", chat],
    ["anthropic", anthropic],
    ["gemini", gemini],
  ])("solves a task through the tool calling of %s, which gets its ids and thinking back", async (provider, sent) => {
    const { run, server, plan } = await agentStudy(correctTurns, { model: `${provider}:test-model` });
    await run();

    expect(server.requests).toHaveLength(script.length + 1);
    const { body } = server.requests[1];
    expect((body.messages ?? body.contents).slice(-2)).toEqual(sent);
    expect(body.tools[0].functionDeclarations ?? body.tools).toHaveLength(record.tools.length);
    expect(plan()).toMatchObject({
      answer,
      execution: { status: "passed" },
      calls: played.calls.map(({ output }, turn) => ({ id: `s${turn + 1}`, ...script[turn], output, turn })),
      effort: { turns: script.length + 1, hitStepLimit: false, latencyMs: expect.any(Number) },
    });
  });

  it("shows the judge the results and the answer, but no thinking, prompt or provider's id", async () => {
    const study = await agentStudy(correctTurns);
    study.change({ rubrics: ["structured"], judges: [served(study.server, "judge")] });
    await study.run();

    const { prompt } = study.server.requests.at(-1);
    expect(prompt).toContain(`"output":${result}`);
    expect(prompt).toContain(JSON.stringify(answer));
    expect(prompt).not.toMatch(/own_0|Let me think|Each call is really made/);
  });

  it("tells the agent of its errors, and passes it when it recovers", async () => {
    const slips = {
      calls: [
        { name: "no_such_tool", arguments: {} },
        { name: first.name, arguments: '{"cut' },
      ],
    };
    const { run, server, plan } = await agentStudy([slips, ...correctTurns]);
    await run();

    const errors = server.requests[1].body.messages.slice(-2).map(({ content }) => JSON.parse(content).error);
    expect(errors).toEqual([expect.stringContaining("no_such_tool"), expect.stringContaining("not a JSON object")]);
    expect(plan().calls.slice(0, 2)).toMatchObject(errors.map((error) => ({ error, turn: 0 })));
    expect(plan().execution).toEqual({ status: "passed" });
  });

  it("ends at the step limit, and adds up the tokens", async () => {
    const { run, server, plan } = await agentStudy(Array(9).fill(correctTurns[0]), { maxSteps: 3 });
    await run();

    expect(server.requests).toHaveLength(3);
    expect(plan().effort).toMatchObject({ turns: 3, hitStepLimit: true, inputTokens: 300, outputTokens: 30 });
    expect(plan().execution.status).toBe("failed");
  });

  it("fails an agent that claims success too soon", async () => {
    const { run, plan } = await agentStudy([{ calls: [first] }]);
    await run();
    expect(second).toBeDefined();
    expect(plan().execution).toMatchObject({ status: "failed", stage: "stopped-early" });
  });

  it("makes no call from a reply that was cut off", async () => {
    const { run, plan } = await agentStudy([{ calls: [first] }, { calls: [second], finish: "length" }]);
    await run();
    expect(plan()).toMatchObject({ status: "truncated", calls: [first], execution: { stage: "no-plan" } });
  });

  it("does not hold a provider's error against the agent", async () => {
    const { run, plan } = await agentStudy([{ calls: [first], finish: "something_new" }]);
    await run();
    expect(plan().status).toBe("error");
    expect(plan().execution).toBeUndefined();
  });

  it("resumes in the middle of a conversation, and pays for no turn twice", async () => {
    const { run, server, plan } = await agentStudy(correctTurns);
    expect((await run({ maxCalls: 2 })).pending).not.toEqual([]);
    expect((await run()).pending).toEqual([]);
    expect(server.requests.map(turnOf)).toEqual([...Array(script.length + 1).keys()]);
    expect(plan().execution.status).toBe("passed");
  });

  it("is estimated at a call for each step and one to answer, less the turns that are stored", async () => {
    const { run, path, out } = await agentStudy(correctTurns, { price: { input: 0, output: 1 }, maxTokens: 1000 });
    const fresh = await estimateStudy(path, { out });
    expect(fresh.calls).toBe(script.length + 1);
    expect(fresh.costAtMost).toBeCloseTo((20 * 1000) / 1e6);
    await run({ maxCalls: 2 });
    expect(await estimateStudy(path, { out })).toMatchObject({ calls: script.length - 1, reused: 2 });
  });
});

describe("the executed reference", () => {
  it("holds judges to what a simulated agent's plans did", async () => {
    const { run, out, verdicts } = studyFolder({
      records: SYNTHESIZED,
      generators: [
        { name: "right", model: "simulated:perfect", mode: "agent" },
        { name: "wrong", model: "simulated:sloppy?miss=1", mode: "agent" },
      ],
      judges: ["rules:schema"],
      reference: "executed",
    });
    await run();

    const plans = readLines(join(out, "plans.jsonl"));
    const passes = (name: string) =>
      plans.filter(({ generator, execution }) => generator === name && execution.status === "passed").length;
    expect(passes("right")).toBe(18);
    expect(passes("wrong")).toBeLessThan(9);
    expect(JSON.stringify(plans.filter(({ generator }) => generator === "right"))).not.toContain("$from");
    expect(verdicts().filter(({ reference }) => reference === 1)).toHaveLength(passes("right") + passes("wrong"));
  });

  it("holds a verdict's lowest score to the outcome, so that a judge that names the one fault is right", async () => {
    const grades = (coverage: number) =>
      Object.fromEntries(
        ["tool_selection", "parameter_structure", "sequence", "query_coverage"].map((metric) => [
          metric,
          { reason: `About ${metric}.`, score: metric === "query_coverage" ? coverage : 1 },
        ]),
      );
    const judge = await providerServer(() => JSON.stringify(grades(0)));
    const study = await agentStudy([{ calls: [first] }]);
    study.change({ rubrics: ["structured"], judges: [served(judge, "judge")] });
    await study.run();
    expect(study.verdicts()).toMatchObject([
      { metric: "overall", score: 0, reference: 0, reason: "About query_coverage." },
    ]);
  });

  it("executes recorded plans afresh, whatever result they came with", async () => {
    const plan = { record: record.id, generator: "a", difficulty: "easy", execution: { status: "passed" } };
    const plans = [
      { ...plan, calls: stepsAsCalls(record.expected) },
      { ...plan, trial: 1, calls: [first] },
    ];
    const files = { "records.jsonl": jsonLines([recordToJson(record)]), "plans.jsonl": jsonLines(plans) };
    const { folder } = studyFolder({}, { files });
    const paths = Object.keys(files).map((name) => join(folder, name));
    const scored = await scoreFiles(paths, { reference: "executed" });
    expect(scored.map(({ scores }) => scores)).toEqual([{ overall: 1 }, { overall: 0 }]);
  });

  it.each([
    [{ reference: "executed" }, /2 records, such as ".+", have no world to execute plans in/],
    [{ generators: [{ model: "simulated:perfect", mode: "agent" }] }, /no world for "simulated:perfect" to work in/],
    [{ generators: [{ model: "simulated:perfect", maxSteps: 3 }] }, /"maxSteps" is only for an agent/],
  ])("refuses %j before any call", async (study, message) => {
    await expect(studyFolder(study).run()).rejects.toThrow(message);
  });
});
