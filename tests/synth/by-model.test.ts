import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { checkRecords } from "../../pipeline/jobs/synth/check.js";
import { estimateSynthesis } from "../../pipeline/jobs/synth/estimate.js";
import { readLines } from "../support/files.js";
import {
  goodAnswer,
  isRetry,
  parameters,
  returns,
  stageOf,
  ticketIn,
  toolsNamed,
  workshop,
} from "./scripted-writer.js";

const model = "compatible:writer";
const text = (path: string) => readFileSync(path, "utf8");

describe("synthesis by a model", () => {
  it("writes gated records of every topology in five calls each, and says that they are not proven", async () => {
    const { run, server, file } = await workshop();
    const { dataset } = await run({ model, count: 12 });
    const records = readLines(file("set.jsonl"));
    expect(server.requests).toHaveLength(60);
    expect(new Set(records.map((record) => record.topology)).size).toBe(6);
    expect(records.map((record) => Object.keys(record.queries).join())).toEqual(Array(12).fill("easy,medium,hard"));
    expect(records.some((record) => record.tools[0].name !== "op_1")).toBe(true);
    expect(dataset?.making.rejected).toEqual({});
    expect(text(file("set.card.md"))).toContain("gated but not proven");
    const { gates } = await checkRecords(file("set.jsonl"), {});
    expect(gates.filter(({ passed }) => passed < 12)).toMatchObject(
      ["proof", "oracle", "do-nothing", "replay"].map((gate) => ({ gate, skipped: 12 })),
    );
  });

  it.each(["anthropic:claude-sonnet-4-5", "gemini:gemini-2.5-pro"])(
    "feeds a gate's complaint back to %s",
    async (spec) => {
      const { run, server } = await workshop((request) =>
        stageOf(request) === "hard" && !isRetry(request) ? '{"query": "just sort it out"}' : undefined,
      );
      const env = { ANTHROPIC_API_KEY: "test", GEMINI_API_KEY: "test" };
      const { dataset } = await run({ model: spec, count: 2, baseUrl: server.url, env });
      expect(dataset?.making.rejected).toEqual({ grounded: 2 });
      expect(server.requests).toHaveLength(12);
      for (const { prompt } of server.requests.filter(isRetry)) {
        expect(prompt).toMatch(/just sort it out[\s\S]*The hard query does not give "TKT/);
      }
    },
  );

  it("pays for no rewrite of a trace whose dependencies carry nothing", async () => {
    const { run, server } = await workshop((request) => {
      if (stageOf(request) !== "trace" || isRetry(request)) return undefined;
      const { steps, query } = JSON.parse(goodAnswer(request));
      const idle = steps.map((step, at) => ({
        ...step,
        arguments: { subject: step.arguments.subject },
        dependsOn: at === steps.length - 1 ? steps.slice(0, -1).map(({ id }) => id) : [],
      }));
      return JSON.stringify({ steps: idle, query });
    });
    expect((await run({ model, count: 1 })).dataset?.making.rejected).toEqual({ malformed: 1 });
    expect(server.requests.map(stageOf)).toEqual(["scenario", "tools", "trace", "trace", "medium", "hard"]);
  });

  it("remakes the later of two alike records, whichever reply comes first", async () => {
    const outputs: string[] = [];
    for (const slowOne of ["-0001/", "-0002/"]) {
      const { run, file } = await workshop(async (request) => {
        if (stageOf(request) !== "scenario" || isRetry(request)) return undefined;
        if (request.prompt.includes(slowOne)) await setTimeout(250);
        return '{"scenario": "About TKTsame."}';
      });
      expect((await run({ model, count: 2 })).dataset?.making.rejected).toEqual({ distinct: 1 });
      expect(readLines(file("set.jsonl")).map(({ queries }) => queries.easy.includes("TKTsame"))).toEqual([
        true,
        false,
      ]);
      outputs.push(text(file("set.jsonl")) + text(file("set.card.md")));
    }
    expect(outputs[0]).toBe(outputs[1]);
  });

  it("leaves an existing file alone at a cap, resumes without paying twice, and then replays", async () => {
    const { run, server, file } = await workshop();
    await run({ count: 1 });
    const earlier = text(file("set.jsonl"));
    const capped = await run({ model, count: 4, maxCalls: 7 });
    expect(capped).toMatchObject({ dataset: null, files: null, spend: { calls: 7 } });
    expect(capped.pending).not.toEqual([]);
    expect(text(file("set.jsonl"))).toBe(earlier);
    expect((await run({ model, count: 4 })).replies).toMatchObject({ new: 13, reused: 7 });
    const four = text(file("set.jsonl"));
    expect((await run({ model, count: 6 })).replies).toMatchObject({ new: 10, reused: 20 });
    expect(text(file("set.jsonl")).startsWith(four)).toBe(true);
    expect(server.requests).toHaveLength(30);
  });

  it("stops after three records when a model gives nothing usable, and asks again only for --refresh", async () => {
    const { run, server, file } = await workshop(() => ({ text: '{"scenario": "Ab', finish: "length" }));
    const failure = /not producing valid records: 0 made, and 3 given up.*truncated 18.*maxTokens/;
    for (const [refresh, calls] of [
      [false, 18],
      [false, 18],
      [true, 36],
      [true, 54],
    ] as const) {
      await expect(run({ model, refresh })).rejects.toThrow(failure);
      expect(server.requests).toHaveLength(calls);
    }
    expect(existsSync(file("set.jsonl"))).toBe(false);
  });

  it("gives up on one bad record, keeps the others, and says so", async () => {
    const { run, file } = await workshop((request) =>
      request.prompt.includes("-0002/") ? "I would rather not." : undefined,
    );
    const { dataset } = await run({ model, count: 4 });
    expect(dataset?.making).toMatchObject({ givenUp: 1, rejected: { unparseable: 6 } });
    expect(readLines(file("set.jsonl"))).toHaveLength(3);
    expect(text(file("set.card.md"))).toContain("1 record kept being rejected");
  });

  it("keeps a placeholder in a model's text as text", async () => {
    const { run, server } = await workshop((request) =>
      stageOf(request) === "scenario" ? '{"scenario": "TKT1 {{steps}} $&"}' : undefined,
    );
    await run({ model, count: 1 });
    expect(
      server.requests.filter((request) => request.prompt.includes("TKT1 {{steps}} $&")).map(ticketIn),
    ).toHaveLength(2);
  });

  it("counts in a dry run the calls that are left, and writes nothing", async () => {
    const { run, options, folder } = await workshop();
    const job = { model, count: 4, panel: ["compatible:a"], limit: 3, harden: "compatible:b", tries: 2 };
    const { models } = await estimateSynthesis({ ...options, ...job });
    expect(models.map(({ calls }) => calls)).toEqual([20, 8, 3]);
    expect(readdirSync(folder)).toEqual([]);
    await run({ model, count: 4, maxCalls: 7 });
    expect(await estimateSynthesis({ ...options, model, count: 4 })).toMatchObject({ calls: 13, reused: 7 });
  });
});

describe("synthesis for a user's tools", () => {
  const mcp = (count: number) => ({
    tools: toolsNamed(count).map(({ name }, at) => ({
      name,
      inputSchema: parameters,
      ...(at > 0 && { outputSchema: returns }),
    })),
  });

  it("offers those tools, names the topology that they cannot meet, and owns up to a guessed output", async () => {
    const { run, server, file, warnings } = await workshop(undefined, { "tools.json": mcp(3) });
    await run({ model, count: 8, tools: file("tools.json") });
    expect(warnings).toEqual(["The topology diamond is left out: it needs 4 tools."]);
    const records = readLines(file("set.jsonl"));
    expect(records).toHaveLength(8);
    for (const { tools } of records)
      expect(tools).toEqual(["op_1", "op_2", "op_3"].map((name) => ({ name, parameters, returns })));
    expect(server.requests).toHaveLength(1 + 8 * 4);
    expect(text(file("set.card.md"))).toContain("guessed the output schema of each tool that had none: op_1.");
  });

  it("makes plans of the length that is asked for", async () => {
    const { run, file } = await workshop(undefined, { "tools.json": mcp(9) });
    await run({ model, count: 6, steps: 7, tools: file("tools.json") });
    expect(readLines(file("set.jsonl")).map(({ expected }) => expected.length)).toEqual(Array(6).fill(7));
  });

  it("refuses before any call what cannot work", async () => {
    const broken = [{ name: "a", parameters: { type: "object", properties: 3 } }];
    const { run, server, file } = await workshop(undefined, { "one.json": mcp(1), "broken.json": broken });
    await expect(run({ model, tools: file("one.json") })).rejects.toThrow(
      /no topology can be met: linear needs 2 tools/,
    );
    await expect(run({ model, tools: file("broken.json") })).rejects.toThrow(/broken.json: .* of a is not valid/);
    await expect(run({ tools: file("one.json") })).rejects.toThrow(/which output can feed.*Add --model/);
    await expect(run({ model, tools: file("one.json"), out: file("one.json") })).rejects.toThrow(/one of the inputs/);
    await expect(run({ model, out: file("") })).rejects.toThrow(/this is a folder/);
    await expect(run({ model, steps: 3, topologies: ["diamond"] })).rejects.toThrow(/diamond needs 4 steps/);
    await expect(run({ model, steps: 13 })).rejects.toThrow(/--steps/);
    await expect(run({ model, panel: ["openai:gpt-5.4"], env: {} })).rejects.toThrow(/OPENAI_API_KEY/);
    expect(server.requests).toEqual([]);
  });
});
