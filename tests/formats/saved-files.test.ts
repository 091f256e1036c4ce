import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { readTextFile } from "../../pipeline/formats/text-file.js";
import { parseYaml } from "../../pipeline/formats/yaml.js";
import { jsonLines, scratch } from "../support/files.js";
import { readFiles } from "./support.js";

const rows = ["a", "b"].map((id) => ({ id, query: 'Zoë says "],{" 🙂', expected: [{ name: "f" }] }));
const text = jsonLines(rows);
const utf16 = (content: string) => Buffer.from(content, "utf16le");

const encodings = Object.entries({
  "a byte order mark": `\uFEFF${text}`,
  CRLF: text.replaceAll("\n", "\r\n"),
  "UTF-16": utf16(`\uFEFF${text}`),
  "big-endian UTF-16": utf16(`\uFEFF${text}`).swap16(),
  gzip: gzipSync(text),
});

const layouts = Object.entries({
  "blank lines": `\n${text.replaceAll("\n", "\n \n")}`,
  "a list on one line": JSON.stringify(rows),
  "an indented list": JSON.stringify(rows, null, 2),
  "a list with a row per line": `[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]`,
  "indented objects in a run": rows.map((row) => JSON.stringify(row, null, 2)).join("\n"),
});

describe("files as people save them", () => {
  it.each(encodings)("gives the same text with %s", (_, content) => {
    expect(readTextFile(join(scratch({ file: content }), "file"))).toBe(text);
  });

  it.each([...encodings, ...layouts])("gives the same records with %s, whatever the name", async (_, content) => {
    const { records } = await readFiles({ export: content }, ["export"]);
    expect(records.map(({ id, queries }) => [id, queries.default])).toEqual(rows.map(({ id, query }) => [id, query]));
  });

  it("keeps characters and line numbers whole across the chunks of a long file", async () => {
    const many = Array.from({ length: 3000 }, (_, id) => ({ ...rows[0], id, query: "🙂".repeat(30 + (id % 7)) }));
    const content = jsonLines(many).replaceAll("\n", "\r\n");
    const { records } = await readFiles({ "r.jsonl": content });
    expect(records.map(({ queries }) => queries.default)).toEqual(many.map(({ query }) => query));
    await expect(readFiles({ "r.jsonl": `${content}{"id":` })).rejects.toThrow("r.jsonl:3001: this is not valid JSON");
  });

  it.each([
    ["r.jsonl", `{"id": "x", "query"\n${text}`, "r.jsonl:1: this is not valid JSON"],
    ["r.json", JSON.stringify(rows, null, 2).replace('"b",', '"b"'), "r.json:13: this is not valid JSON"],
    ["r.json", JSON.stringify([rows[0], { ...rows[1], x: 1 }], null, 2), 'r.json:11: x: unknown key "x"'],
    ["r.json", JSON.stringify(rows).slice(0, -1), "r.json:1: the list is never closed"],
    ["r.yaml", "- id: a\n  query: q\n  expected:\n    - nme: f\n", 'r.yaml:4: [0].expected[0].nme: unknown key "nme"'],
    ["r.jsonl", Buffer.from('{"id":"Zoë"}', "latin1"), "r.jsonl: this is not UTF-8 or UTF-16 text"],
    ["r.jsonl", utf16(text), /r.jsonl: .*UTF-16 with no byte order mark.*Save it as UTF-8/],
    ["r.csv", utf16("id,query\na,b\n").swap16(), /r.csv: .*UTF-16 with no byte order mark/],
    ["r.jsonl.gz", gzipSync(text).subarray(0, 40), "r.jsonl.gz: this gzip file is damaged"],
  ])("names the place of a fault in %s: %#", async (name, content, message) => {
    await expect(readFiles({ [name]: content }, [name])).rejects.toThrow(message);
  });

  it.each([
    [`\`\`\`jsonl\n${text}`, "Remove the Markdown fence."],
    [`// exported\n${text}`, "JSON has no comments"],
    ['{"id": "NaN",}', "Remove the trailing comma."],
    ["{'id': 1}", "JSON needs double quotes."],
  ])("names a common slip in JSON: %#", async (content, fix) => {
    await expect(readFiles({ "r.jsonl": content })).rejects.toThrow(fix);
  });

  it("reads the NaN and Infinity that Python writes, and says so", async () => {
    const call = '{"type": "tool_use", "id": "c", "name": "f", "input": {"v": [NaN, Infinity, -Infinity, "a NaN"]}}';
    const trace = (query: string) =>
      `[{"role": "user", "content": "${query}"}, {"role": "assistant", "content": [${call}]}]`;
    for (const content of [`${trace("a")}\n${trace("b")}`, `[\n${trace("a")},\n${trace("b")}\n]`]) {
      const { plans, warnings } = await readFiles({ "t.json": content });
      const values = { v: [null, "Infinity", "-Infinity", "a NaN"] };
      expect(plans.map(({ calls }) => calls[0]?.arguments)).toEqual([values, values]);
      expect(warnings.join()).toContain("NaN read as null and Infinity as text: 2");
    }
  });

  it("takes an infinite bound in a schema as no bound", async () => {
    const tool = '{"name": "f", "parameters": {"properties": {"x": {"minimum": 0, "maximum": Infinity}}}}';
    const { records } = await readFiles({
      "t.json": `{"messages": [{"role": "user", "content": "q"}, {"role": "assistant", "content": "a"}], "tools": [${tool}]}`,
    });
    expect(records[0]?.tools[0]?.parameters.properties).toEqual({ x: { minimum: 0 } });
  });

  it("refuses a folder or a missing path as a text file", () => {
    expect(() => readTextFile(scratch())).toThrow("this is a folder");
    expect(() => readTextFile(join(scratch(), "absent"))).toThrow("there is no such file or folder");
  });
});

describe("parseYaml", () => {
  it("names the line of a key, or of the nearest one above it, counted from the first line", () => {
    const { value, placeOf } = parseYaml("seed: 1\njudges:\n  - name: a\n    model: b\n", { file: "s", firstLine: 2 });
    expect(value).toEqual({ seed: 1, judges: [{ name: "a", model: "b" }] });
    expect(placeOf(["judges", 0, "model"])).toBe("s:5: judges[0].model");
    expect(placeOf(["judges", 0, "absent"])).toBe("s:4: judges[0].absent");
  });

  it("reads JSON that is indented with tabs", () => {
    expect(parseYaml(JSON.stringify({ a: [1] }, null, "\t"), { file: "s" }).value).toEqual({ a: [1] });
  });

  it.each([
    ["a: 1\na: 2", /^s:2: .*Keep one of the two/],
    ["a:\n\tb: 1", /^s:2: .*Indent with spaces/],
    ["a:\u00a01\nb: 2", /^s:1: .*no-break spaces/],
    ["```yaml\na: 1\n```", /^s:1: .*Markdown fence/],
    ["a: *.jsonl", /^s: .*starts with \* in quotes/],
  ])("explains what is wrong with %j", (yaml, message) => {
    expect(() => parseYaml(yaml, { file: "s" })).toThrow(message);
  });
});
