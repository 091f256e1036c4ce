import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readDataset } from "../../pipeline/formats/dataset.js";
import { planToJson, recordToJson } from "../../pipeline/formats/own-files.js";
import { readPlan } from "../../pipeline/formats/plan-text/read-plan.js";
import { InputError } from "../../pipeline/records/errors.js";
import type { Json } from "../../pipeline/records/json.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { jsonLines, projectRoot, scratch } from "../support/files.js";
import { chat, chatCall, otlp, SAMPLES, toolSpan } from "./sample-traces.js";
import { readFiles } from "./support.js";

const numRuns = Number(process.env.VOIRDIRE_TEST_RUNS ?? 60);
const record = { id: "r1", query: "Page them.", expected: [{ name: "page", arguments: { Team: "network" } }] };
const plan = { record: "r1", generator: "g", trial: 1, calls: record.expected, outcome: true };
const archive = () => readFileSync(join(projectRoot, "tests/fixtures/inspect-zstd.eval"));

describe("records and plans as people save them", () => {
  const cell = `"${JSON.stringify(record.expected).replaceAll('"', '""')}"`;
  const asText = [{ Name: "page", Arguments: '{"Team": "network"}' }];
  it.each<[string, Record<string, unknown>]>([
    [
      "keys in other cases, and arguments as text",
      {
        "r.jsonl": [{ " ID": "r1", Query: record.query, EXPECTED: asText }],
        "p.jsonl": [{ Record: "r1 ", Generator: "g", Trial: "1", Calls: asText, Outcome: "Yes" }],
      },
    ],
    [
      "tables with JSON in their cells",
      {
        "r.csv": `\ufeffMy tasks\r\n\r\nId;Query;Expected;Domain\r\nr1;Page them.;${cell};\r\n`,
        "p.tsv.gz": gzipSync(`record\tgenerator\ttrial\tcalls\toutcome\nr1\tg\t1\t${cell}\tPASS\n`),
      },
    ],
  ])("are the same with %s", async (_name, files) => {
    const clean = await readFiles({ "r.jsonl": [record], "p.jsonl": [plan] });
    expect(await readFiles(files)).toEqual({ ...clean, warnings: expect.anything() });
  });

  it("may be a table with a column of people's own, which is named, and with no outcome in a row", async () => {
    const table = "record,generator,calls,outcome,Remarks\nr1,g,[],n/a,odd\n";
    const { plans, warnings } = await readFiles({ "r.jsonl": [record], "p.csv": table });
    expect(plans.map(({ outcome }) => outcome)).toEqual([undefined]);
    expect(warnings).toEqual([expect.stringContaining('unknown column "Remarks"')]);
  });

  it("are refused when two keys differ only in case", async () => {
    await expect(readFiles({ "r.jsonl": [{ ...record, Query: "Other" }] })).rejects.toThrow(/Query/);
  });
});

describe("long integers", () => {
  it("keep every digit, with a warning, in a row and in arguments given as text", async () => {
    const call = chatCall(
      "a",
      "get",
      '{"id": 9007199254740993, "small": 9007199254740991, "note": "x 12345678901234567890"}',
    );
    const { records, plans, warnings } = await readFiles({
      "a.jsonl":
        '{"id": "r", "query": "q", "expected": [{"name": "get", "arguments": {"id": -9007199254740993, "part": 0.12345678901234567}}]}',
      "b.jsonl": [{ messages: [chat[0], { role: "assistant", tool_calls: [call] }] }],
    });
    expect(records[0]?.expected[0]?.arguments).toEqual({ id: "-9007199254740993", part: 0.12345678901234566 });
    expect(plans[0]?.calls[0]?.arguments).toEqual({
      id: "9007199254740993",
      small: 9007199254740991,
      note: "x 12345678901234567890",
    });
    expect(warnings.join()).toMatch(/above 2\^53.*: 2/);
  });

  it.each(
    [
      '[{"name": "get", "arguments": {"id": 9007199254740993}}]',
      '[{"name": "get", "arguments": {"id": 9007199254740993},}]',
      "[get(id=9_007_199_254_740_993)]",
      [{ name: "get", arguments: '{"id": 9007199254740993}' }],
      [{ get: '{"id": 9007199254740993}' }],
    ].map((output) => ({ output })),
  )("keep every digit in the plan $output", ({ output }) => {
    expect(readPlan(output as Json, { tools: [{ name: "get" }] })).toMatchObject({
      calls: [{ arguments: { id: "9007199254740993" } }],
    });
  });

  it("tell apart calls that differ in the last digit, in lists given as text", async () => {
    const calls = (id: string) => `[{"name": "get", "arguments": {"id": ${id}}}]`;
    const row = { expected_tool_calls: calls("9007199254740993"), generated_tool_calls: calls("9007199254740992") };
    const { records, plans } = await readFiles({ "rows.jsonl": [row] });
    expect([records[0]?.expected[0]?.arguments, plans[0]?.calls[0]?.arguments]).toEqual([
      { id: "9007199254740993" },
      { id: "9007199254740992" },
    ]);
  });

  it("keep every digit when written with .0, where a floating-point number stays a number", async () => {
    const args = '{"id": 9007199254740993.0, "size": 10000000000000000.0}';
    const row = `{"id": "r", "query": "q", "expected": [{"name": "get", "arguments": ${args}}]}`;
    const { records } = await readFiles({ "r.jsonl": row });
    expect(records[0]?.expected[0]?.arguments).toEqual({ id: "9007199254740993", size: 1e16 });
  });

  it.each(["maximum", "minimum", "exclusiveMaximum", "daily_maximum", "startTimeUnixNano"])(
    "keep every digit in an argument named %s",
    async (key) => {
      const args = `{"${key}": 9007199254740993}`;
      const { records, plans } = await readFiles({
        "a.jsonl": `{"id": "r", "query": "q", "expected": [{"name": "get", "arguments": ${args}}]}`,
        "b.jsonl": [{ messages: [chat[0], { role: "assistant", tool_calls: [chatCall("a", "get", args)] }] }],
      });
      const exact = { arguments: { [key]: "9007199254740993" } };
      expect([records[0]?.expected[0], plans[0]?.calls[0]]).toMatchObject([exact, exact]);
      expect(readPlan(`[{"name": "get", "arguments": ${args}}]`, { tools: [] })).toMatchObject({ calls: [exact] });
    },
  );

  const bounded = `{"type": "object", "properties": {"default": {"type": "integer", "maximum": 9223372036854775807}}}`;
  const tools = `"tools": [{"name": "get", "parameters": ${bounded}}]`;
  const steps = '[{"name": "get", "arguments": {"maximum": 9007199254740993}}]';
  it.each([
    ["r.jsonl", `{"id": "r", "query": "q", ${tools}, "expected": ${steps}}`],
    ["r.yaml", `{"id": "r", "query": "q", ${tools}, "expected": ${steps}}`],
    ["rows.jsonl", `{"id": "r", "query": "q", ${tools}, "expected_tool_calls": ${steps}}`],
  ])("stay numbers as the bounds of a schema in %s", async (name, text) => {
    const { records, warnings } = await readFiles({ [name]: text });
    expect(records[0]?.tools[0]?.parameters).toEqual(JSON.parse(bounded));
    expect(records[0]?.expected[0]?.arguments).toEqual({ maximum: "9007199254740993" });
    expect(warnings).toEqual([]);
  });

  it("are refused in YAML", async () => {
    await expect(readFiles({ "r.yaml": "- {id: 9007199254740993, query: q, expected: []}" })).rejects.toThrow(
      /above 2\^53/,
    );
  });
});

describe("skipInvalid", () => {
  const skipping = async (files: Record<string, string>) => {
    const warnings: string[] = [];
    const options = { seed: 1, warn: (message: string) => warnings.push(message) };
    await expect(readDataset([scratch(files)], options)).rejects.toThrow(InputError);
    return { ...(await readDataset([scratch(files)], { ...options, skipInvalid: true })), warnings };
  };

  it("goes on past bad rows and files, the first row included, and counts each once", async () => {
    const { records, plans, warnings } = await skipping({
      "r.jsonl": `{"id": "cut\n${jsonLines([record, 7, { ...record, id: "r2", expected: 3 }])}`,
      "p.jsonl": jsonLines([plan, { ...plan, record: "r2" }]),
      "z.json": '{"id": ',
    });
    expect([records.length, plans.length]).toEqual([1, 1]);
    expect(warnings.at(-1)).toBe("Rows or files left out as invalid: 5.");
  });

  it("leaves out the whole trace of a bad span, which would else lack a call", async () => {
    const spans = [...(SAMPLES["GenAI spans"] ?? []), otlp([toolSpan("bad", [1, 2], "", {}, "")])];
    const { plans } = await skipping({ "a.jsonl": jsonLines(spans), "r.jsonl": jsonLines([record]) });
    expect(plans).toEqual([]);
  });
});

describe("limits", () => {
  const deep = `${"[".repeat(50_000)}${"]".repeat(50_000)}`;
  it("refuse deep nesting in a row, and inside a string", async () => {
    const inText = [[chat[0], { role: "assistant", tool_calls: [chatCall("a", "get", `{"a": ${deep}}`)] }]];
    await expect(readFiles({ "a.jsonl": `{"id": "r", "query": "q", "expected": ${deep}}` })).rejects.toThrow(
      /a.jsonl:1: .*200 levels/,
    );
    await expect(readFiles({ "a.jsonl": inText })).rejects.toThrow(/a.jsonl.*200 levels/);
  });

  it("refuse a gzip file that unpacks out of all proportion", async () => {
    const bomb = gzipSync(Buffer.alloc(40 * 2 ** 20, " "));
    for (const name of ["a.jsonl.gz", "a.yaml.gz"])
      await expect(readFiles({ [name]: bomb })).rejects.toThrow(/500 times/);
  });

  it.each([
    [2 ** 30, /256 MB/],
    [2 ** 27, /500 times/],
    [10, /larger than it says/],
  ])("refuse an archive whose entries claim %i bytes", async (size, message) => {
    const bytes = archive();
    for (let at = bytes.indexOf("PK\x01\x02"); at >= 0; at = bytes.indexOf("PK\x01\x02", at + 1))
      bytes.writeUInt32LE(size, at + 24);
    await expect(readFiles({ "a.eval": bytes })).rejects.toThrow(message);
  });
});

describe("damaged input gives a result that we can read back, or an InputError", () => {
  async function expectResultOrInputError(path: string, content: string | Uint8Array) {
    writeFileSync(path, content);
    const dataset = await readDataset([path], { seed: 1, assumeCorrect: true, warn() {} }).catch((error) => {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).toContain(path);
    });
    for (const own of dataset?.records ?? []) checkSchema("record", recordToJson(own), "written record");
    for (const own of dataset?.plans ?? []) checkSchema("plan", planToJson(own), "written plan");
  }

  const junk = fc.oneof(
    fc.constantFrom(undefined, null, "", "[", "{}", -1, true, [], {}, [null], [[]], "tool", "__proto__", {
      toString: 1,
    }),
    fc.jsonValue({ maxDepth: 2 }),
  );

  /** Replaces the values at these positions, counted through the whole tree. */
  function mutated(rows: unknown[], edits: [number, unknown][]) {
    let size = 0;
    JSON.stringify(rows, (_key, value) => {
      size++;
      return value;
    });
    const replacements = new Map(edits.map(([at, value]) => [1 + (at % (size - 1)), value]));
    let position = -1;
    return JSON.parse(
      JSON.stringify(rows, (_key, value) => (replacements.has(++position) ? replacements.get(position) : value)),
    );
  }

  const rowsByFormat = {
    ...SAMPLES,
    records: [record],
    "a Langfuse tool": [{ traceId: "t", type: "TOOL", startTime: "2026", name: "a", input: {}, output: "b" }],
  };
  it.each(Object.entries(rowsByFormat))("in %s", async (_name, rows) => {
    const path = join(scratch(), "a.jsonl");
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat()), junk), { minLength: 1, maxLength: 3 });
    await fc.assert(
      fc.asyncProperty(edits, (list) => expectResultOrInputError(path, jsonLines(mutated(rows, list)))),
      { seed: 6, numRuns },
    );
  });

  it.each([
    ["a.eval", archive],
    ["a.json", () => Buffer.from(JSON.stringify(chat, null, 1))],
    ["a.csv", () => Buffer.from('id,query,expected\nr1,Page.,"[{""name"": ""page""}]"\n')],
  ])("in the bytes of %s", async (name, bytesOf) => {
    const path = join(scratch(), name);
    const property = fc.asyncProperty(fc.noBias(fc.nat()), fc.nat(255), fc.boolean(), (at, byte, isCut) => {
      const bytes = bytesOf();
      bytes[at % bytes.length] = byte;
      return expectResultOrInputError(path, isCut ? bytes.subarray(0, at % bytes.length) : bytes);
    });
    await fc.assert(property, { seed: 6, numRuns });
  });
});
