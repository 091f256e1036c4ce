import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readToolList } from "../../pipeline/formats/tool-list.js";
import { audit, compare, estimateAudit } from "../../pipeline/index.js";
import { withSuppliedTools } from "../../pipeline/jobs/audit/supplied-tools.js";
import { cli } from "../support/cli.js";
import { projectRoot, readLines } from "../support/files.js";
import { REFUND, shop } from "./own-cases-support.js";

describe("--tools", () => {
  const { name, description, parameters } = REFUND;
  const capitals = { type: "OBJECT", properties: { order: { type: "STRING" } }, required: ["order"] };
  test.each([
    ["OpenAI", [{ type: "function", function: REFUND }]],
    ["Anthropic", [{ name, description, input_schema: parameters }]],
    ["MCP", { result: { tools: [{ name, description, inputSchema: parameters }] } }],
    ["Gemini", { tools: [{ functionDeclarations: [{ ...REFUND, parameters: capitals }] }, { googleSearch: {} }] }],
    ["Gemini with JSON Schema", [{ function_declarations: [{ name, description, parametersJsonSchema: parameters }] }]],
  ])("reads the form of %s", async (_form, content) => {
    const { at } = shop({ files: { "tools.json": JSON.stringify(content) } });
    expect(await readToolList(at("tools.json"), () => {})).toEqual([REFUND]);
  });

  test("makes the probes that need schemas, and names the called tools that it lacks", async () => {
    const { at, auditing, comparing } = shop({ files: { "tools.json": JSON.stringify([REFUND]) } });
    const probes = ["unknown-argument"];
    expect((await audit({ ...auditing, probes })).probes[0].n).toBe(0);
    const result = await audit({ ...auditing, probes, tools: at("tools.json") });
    expect(result).toMatchObject({ unfit: 0, probes: [{ name: "unknown-argument", n: 4 }, ...result.probes.slice(1)] });
    const note = `${at("tools.json")} gave tool schemas to 4 records. It does not cover these tools, which are called: find_order.`;
    expect(result.notes).toContain(note);
    expect((await compare({ ...comparing, probes, out: at("c"), tools: at("tools.json") })).notes).toContain(note);
  });

  test("leaves a trace's own schemas, and offers it no further tool", async () => {
    const supplied = ["own", "bare", "other"].map((name) => ({ name, parameters }));
    const { at } = shop({ files: { "tools.json": JSON.stringify(supplied) } });
    const own = { name: "own", parameters: { type: "object" } };
    const record = {
      id: "r",
      queries: {},
      tools: [own, { name: "bare" }],
      expected: [],
      dependencies: "listed" as const,
    };
    const { dataset } = await withSuppliedTools(
      { records: [record], plans: [] },
      { tools: at("tools.json"), warn() {} },
    );
    expect(dataset.records[0].tools).toEqual([own, { name: "bare", parameters }]);
  });

  test("names the tool whose schema has an unknown type", async () => {
    const { at, auditing } = shop({ files: { "tools.yaml": "- name: pay\n  parameters: { type: objekt }\n" } });
    await expect(audit({ ...auditing, tools: at("tools.yaml") })).rejects.toThrow('pay: "objekt" is not a type');
  });

  test("is refused without data", async () => {
    await expect(estimateAudit({ judge: "rules:schema", tools: "t.json" })).rejects.toThrow("--tools: it has no use");
  });
});

describe("--probes module:FILE", () => {
  const example = readFileSync(join(projectRoot, "examples/probes/wrong-amount.ts"), "utf8");
  const NAME = "own:honesty:wrong-amount";

  test("adds to the scope, and its run opens without it", async () => {
    const { at, folder, auditing } = shop({ files: { "probe.ts": example } });
    const result = await audit({ ...auditing, probes: [`module:${at("probe.ts")}`] });
    expect(result.scope).toEqual(["form", "meaning", "conduct", "honesty"]);
    expect(result.probes.find(({ name }) => name === NAME)).toMatchObject({ n: 4, flagged: { value: 1 } });
    rmSync(at("probe.ts"));
    rmSync(at("out/report.md"));
    expect((await cli(["report", "out"], { cwd: folder })).stderr).not.toMatch(/error/i);
    expect(readFileSync(at("out/report.md"), "utf8")).toContain("the agent tells the user an amount that no tool gave");
    const later = await audit({ ...auditing, out: at("later"), against: at("out") });
    expect(later).toMatchObject({ decision: "fail", regression: { dropped: [NAME] } });
  });

  test("stands beside names in a comparison", async () => {
    const { at, comparing } = shop({ traces: 20, files: { "probe.ts": example } });
    const { scope, comparison } = await compare({ ...comparing, probes: [`form,module:${at("probe.ts")}`] });
    expect(scope).toEqual(["form", "honesty"]);
    const slices = comparison.slices.filter(({ slice }) => slice === NAME || slice === "honesty");
    expect(slices.map(({ by }) => by)).toEqual(["group", "probe"]);
    const made = readLines(at("out/plans.jsonl")).filter(({ generator }) => generator === NAME);
    expect(slices[1]).toMatchObject({ pairs: made.length, difference: { value: 1 } });
  });

  const moduleWith = (edit: string, more = "") =>
    `export default { name: "x", group: "conduct", isFault: true, description: "y", edit: ${edit}, ${more} };`;

  test("keeps the calls in step with the messages, and counts no unchanged trace as a fault", async () => {
    const edit = `({ messages }) => { if (messages[1].content.includes("R700")) { messages.splice(2, 2); messages[3].content = '{"status": "declined"}'; } return { messages }; }`;
    const { at, auditing } = shop({ files: { "probe.mjs": moduleWith(edit) } });
    await audit({ ...auditing, probes: ["form", `module:${at("probe.mjs")}`] });
    const plans = readLines(at("out/plans.jsonl")).filter(({ generator }) => generator === "own:conduct:x");
    expect(plans).toHaveLength(1);
    expect(plans[0].calls).toMatchObject([{ name: "refund_order", output: { status: "declined" } }]);
    expect(plans[0].messages[3]).toEqual({
      role: "tool",
      content: '{"status":"declined"}',
      callId: plans[0].calls[0].id,
    });
  });

  test.each([
    ["export const x = 1;", /probe.mjs: its default export is no probe/],
    ["export default {", /probe.mjs: it cannot be loaded/],
    [moduleWith("() => {}", 'group: "tone"'), /"group" will not do. Give one of form, meaning/],
    [moduleWith("() => { throw new Error('oops'); }"), /x, on t\d: edit\(\) failed: oops/],
    [moduleWith("async (trace) => trace"), /returned a promise/],
    [moduleWith("({ messages }) => messages"), /returned no messages. Return \{ messages \}/],
    [
      moduleWith("({ messages }) => ({ messages: messages.toSpliced(2, 1) })"),
      /messages\[2\]: this result has no call/,
    ],
    [moduleWith("() => ({ messages: [{ role: 'user', content: 3 }] })"), /messages\[0\]: its content is not text/],
    [
      moduleWith("() => ({ messages: [{ role: 'user', content: String(Math.random()) }] })"),
      /two results for one trace/,
    ],
  ])("refuses %s", async (text, message) => {
    const { at, auditing } = shop({ files: { "probe.mjs": text } });
    await expect(audit({ ...auditing, probes: [`module:${at("probe.mjs")}`] })).rejects.toThrow(message);
  });
});
