import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readTable } from "../../pipeline/formats/tables/read-table.js";
import { readVerdictFiles } from "../../pipeline/formats/verdict-files.js";
import { InputError } from "../../pipeline/records/errors.js";
import { tryParseJson } from "../../pipeline/records/json.js";
import { VerdictTableBuilder } from "../../pipeline/table/verdict-table.js";
import { jsonLines, projectRoot, scratch } from "../support/files.js";

const fileOf = (content: unknown) => join(scratch({ table: content }), "table");
const parquet = (codec: string) => readFileSync(join(projectRoot, "tests", "fixtures", `verdicts-${codec}.parquet`));

async function read(content: unknown, options = {}) {
  const [rows, builder] = [[], new VerdictTableBuilder()];
  await readVerdictFiles([fileOf(content)], { warn: () => {}, onAssumedScale: () => {}, ...options }, (row) => {
    builder.add(row);
    rows.push(row);
  });
  return rows;
}

const HEADER = "item,judge,condition,score,reference,confidence";
const CLEAN = `${HEADER}\n1,gpt,with-gt,1,1,0.9\n2,gpt,with-gt,0.5,0,0.6\n3,gpt,with-gt,,1,\n4,gpt,with-gt,0,0,0.7\n`;
const shared = { judge: "gpt", condition: "with-gt" };
const OBJECTS = [
  { item: 1, ...shared, score: 1, reference: 1, confidence: 0.9 },
  { item: 2, ...shared, score: 0.5, reference: 0, confidence: 0.6 },
  { item: 3, ...shared, reference: true },
  { item: "4", ...shared, score: "0", reference: false, confidence: 0.7 },
];

it("reads a clean table, with an empty score as a failure", async () => {
  expect(await read(CLEAN)).toMatchObject([
    { item: "1", record: "1", ...shared, status: "ok", score: 1, reference: 1, confidence: 0.9 },
    { score: 0.5, reference: 0, scale: { name: "0,0.5,1" } },
    { status: "empty", score: null },
    { status: "ok", score: 0 },
  ]);
});

it.each(
  Object.entries({
    "a byte order mark and CRLF": `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`,
    "UTF-16 and tabs": Buffer.from(`\uFEFF${CLEAN.replaceAll(",", "\t")}`, "utf16le"),
    "semicolons and decimal commas": `sep=;\n${CLEAN.replaceAll(",", ";").replaceAll(".", ",")}`,
    "capitals and spaces": CLEAN.replace(HEADER, HEADER.toUpperCase())
      .replace("4,gpt,with-gt", "4,GPT,With GT")
      .replaceAll(",", " , "),
    "blank rows": CLEAN.replaceAll("\n", "\n\n,,,,,\n"),
    "a title": `[Draft] Judge, score and "notes"\nExported on Monday,,,,,\n\n${CLEAN}`,
    "every cell quoted": CLEAN.replace(/[^,\n]+/g, '"$&"'),
    "words and percentages": CLEAN.replace("1,1,0.9", "Pass,YES,90%")
      .replace("0,0,", "fail,FALSE,")
      .replace(",,", ",N/A,"),
    gzip: gzipSync(CLEAN),
    "JSON Lines": jsonLines(OBJECTS),
    "a JSON list": JSON.stringify(OBJECTS, null, 2),
    "a JSON list in an object": JSON.stringify({ results: OBJECTS }),
    Parquet: parquet("snappy"),
    "Parquet with zstd, gzipped": gzipSync(parquet("zstd")),
  }),
)("reads the same rows from a file with %s", async (_, content) => {
  expect(await read(content)).toEqual(await read(CLEAN));
});

describe("wide tables", () => {
  const WIDE = "Sample ID,gpt score,claude,Human score\na,2,1,2\nb,0,,0\n";

  it("suggests the flags to try", async () => {
    await expect(read(WIDE)).rejects.toThrow(
      "Try: --column 'item=Sample ID' --column 'score=gpt score' --column score=claude --column 'reference=Human score'",
    );
  });

  it("makes a judge of each score column", async () => {
    const columns = { item: "sample id", score: ["gpt score", "claude"], reference: "Human score" };
    expect((await read(WIDE, { columns })).map(({ judge, score }) => [judge, score])).toEqual([
      ["gpt score", 1],
      ["claude", 0.5],
      ["gpt score", 0],
      ["claude", null],
    ]);
  });
});

const pairs = (text: string) =>
  `item,score,reference\n${text
    .split(" ")
    .map((pair, at) => `${at},${pair}\n`)
    .join("")}`;

it.each([
  ["1,1 0,1", "pass/fail"],
  ["0,2 1,0", "0,1,2"],
  ["1,2 4,5", "1-5"],
  ["1,2 2,1", "unordered:1,2"],
  ["A,b tie,Tie B,a", "unordered:a,b,tie"],
])("assumes from %s the scale %s", async (text, name) => {
  expect((await read(pairs(text)))[0].scale.name).toBe(name);
});

it.each([
  ["0-10", "10,pass 3,fail yes,5", [1, 1, 0.3, 0, 1, 0.5]],
  ["1-5", "true,5 no,75%", [1, 1, 0, 0.75]],
  ["0..100", "80%,100% 7,7%", [0.8, 1, 0.07, 0.07]],
])("takes a pass, a fail or a percentage for a share of the scale %s", async (scale, text, units) => {
  expect((await read(pairs(text), { scale })).flatMap(({ score, reference }) => [score, reference])).toEqual(units);
});

it("maps ordered labels evenly, worst first", async () => {
  const rows = await read(pairs("Bad,good fair,GOOD"), { scale: "ordered:bad,fair,good" });
  expect(rows.map(({ score, reference }) => [score, reference])).toEqual([
    [0, 1],
    [0.5, 1],
  ]);
});

it.each([
  [pairs("1,1 0,0 2,1"), {}, /table:4: the score "2" leaves the scale in doubt/],
  [pairs("A,B B,A C,A"), { scale: "unordered:A,B" }, /table:4: the score "C" is not on the scale/],
  [pairs("A,B"), { scale: "A,B" }, /ordered:A,B with the worst first, or unordered:A,B/],
  [pairs("1,1"), { columns: { scroe: "x" } }, /Did you mean "score"/],
  [pairs("1,1"), { columns: { reference: "score" } }, /no "score" column/],
  [`${pairs("1,1")}b,"1,1\nc,1,1\n`, { onInvalid: () => {} }, /table:3: a quote .* is never closed/],
  ["item,score,Score,reference\na,1,1,1\n", { onInvalid: () => {} }, /table:1: .* could both be the score/],
  [`// Monday\n${jsonLines(OBJECTS)}`, {}, /table:1: .*JSON has no comments/],
  [parquet("snappy").subarray(0, 300), {}, /Parquet file cannot be read/],
])("names the fault in table %#", async (content, options, message) => {
  await expect(read(content, options)).rejects.toThrow(message);
});

it("can go on past bad rows, and names each", async () => {
  const faults = [];
  const content = "item,score,reference\na,1,1\na,0,1\nb,7,1\nc,1\nd,0,0\n";
  const rows = await read(content, { scale: "pass/fail", onInvalid: (error) => faults.push(error.message) });
  expect(rows.map(({ item }) => item)).toEqual(["a", "d"]);
  expect(faults.map((message) => /table:(\d)/.exec(message)?.[1])).toEqual(["3", "4", "5"]);
});

describe("on any input", () => {
  const seeded = { seed: 1, numRuns: 150 };

  it("gives rows or an InputError", async () => {
    const sample = fc.constantFrom(
      Buffer.from(CLEAN),
      Buffer.from(jsonLines(OBJECTS)),
      parquet("snappy"),
      gzipSync(CLEAN),
    );
    const piece = fc.oneof(
      fc.constantFrom('"', ",", ";", "\n", "{", "[", "null", "-1", "1e999", "__proto__", "\0", "{}").map(Buffer.from),
      fc.uint8Array({ maxLength: 4 }),
    );
    const damaged = fc
      .tuple(sample, fc.array(fc.tuple(fc.nat(), fc.nat(4), piece), { maxLength: 3 }))
      .map(([bytes, edits]) =>
        edits.reduce((whole, [place, cut, added]) => {
          const at = place % whole.length;
          return Buffer.concat([whole.subarray(0, at), added, whole.subarray(at + cut)]);
        }, bytes),
      );
    const property = fc.asyncProperty(damaged, async (bytes) => {
      const outcome = await read(bytes).catch((error) => error);
      if (!Array.isArray(outcome)) expect(outcome).toBeInstanceOf(InputError);
    });
    await fc.assert(property, seeded);
  });

  it("reads back the cells that csv-stringify wrote", async () => {
    const cell = fc.string({ unit: fc.constantFrom("a", " ", '"', ",", ";", "\n", "é") });
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.constant("x"), cell, cell)), async (written) => {
      const cells = [];
      const options = { expected: ["one", "two"], warn: expect.unreachable, onInvalid: expect.unreachable };
      await readTable(
        fileOf(stringify([["one", "two", "three"], ...written])),
        options,
        (row) => void cells.push(row.cells),
      );
      expect(cells).toEqual(written);
    });
    await fc.assert(property, seeded);
  });

  it("reads a line of JSON just as JSON.parse does, or names it as invalid", async () => {
    const literal = fc.oneof(fc.json({ maxDepth: 1 }), fc.stringMatching(/^[-+.e01]{1,5}$/));
    const text = fc.string({ unit: "binary-ascii", maxLength: 3 }).filter((text) => !/[\r\n]/.test(text));
    const lines = fc
      .sample(fc.tuple(text, literal), { seed: 1, numRuns: 3000 })
      .map(([a, b]) => `{"a":"${a}","b":${b}}`)
      .filter((line) => !/\d{16}/.test(line));
    const rows = [];
    const options = { expected: [], warn: expect.unreachable, onInvalid: () => void rows.push(undefined) };
    const file = fileOf(['{"a": "x", "b": -1.5e2}', ...lines].join("\n"));
    await readTable(file, options, ({ cells: [a, b] }) => void rows.push({ a, b }));
    expect(rows).toEqual([{ a: "x", b: -150 }, ...lines.map(tryParseJson)]);
  });
});
