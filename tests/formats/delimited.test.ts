import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { readTable } from "../../pipeline/formats/tables/read-table.js";
import { csvText } from "../../pipeline/formats/tables/write-csv.js";
import { pick, seededRandom } from "../../pipeline/stats/random.js";
import { scratch } from "../support/files.js";

/** The bytes of "é" are the code units of "Ã©". */
const CELLS = ["", "1", "Aa", "BB", "é", "Ã©", "judge", "judge-a", "judge-b", "a,b", 'say "hi"', "x".repeat(300)];

function table(options: object) {
  const random = seededRandom("cells");
  let row = ["", "", "", ""];
  const rows = Array.from({ length: 4000 }, (_, at) => {
    row = row.map((cell) => (random() < 0.7 ? cell : pick(CELLS, random)));
    return [`item-${at >> 2}`, ...row];
  });
  return stringify([["item", "score", "a", "b", "c"], ...rows], options);
}

async function cellsIn(bytes: Buffer | string, onInvalid = (error: Error): void => expect.unreachable(error.message)) {
  const rows: unknown[] = [];
  const options = { expected: ["item", "score"], warn: () => {}, onInvalid };
  await readTable(join(scratch({ "table.csv": bytes }), "table.csv"), options, ({ cells }) => void rows.push(cells));
  return rows;
}

describe("a long table that repeats itself", () => {
  it.each([
    ["line feeds", {}, "utf8"],
    ["CRLF", { record_delimiter: "\r\n" }, "utf8"],
    ["returns alone", { record_delimiter: "\r" }, "utf8"],
    ["every cell in quotes, and no last line end", { quoted: true, eof: false }, "utf8"],
    ["UTF-16", { bom: true }, "utf16le"],
  ] as const)("has the cells that csv-parse reads, with %s", async (_, options, encoding) => {
    const text = table(options);
    expect(await cellsIn(Buffer.from(text, encoding))).toEqual(parse(text, { bom: true }).slice(1));
  });

  it("is refused for a byte near its end that is not UTF-8", async () => {
    const bytes = Buffer.concat([Buffer.from(table({})), Buffer.from("last,1,é,b,c\n", "latin1")]);
    await expect(cellsIn(bytes)).rejects.toThrow("not UTF-8");
  });
});

describe("quotes", () => {
  it("may have spaces around them, and spaces inside them stay", async () => {
    expect(await cellsIn('item,score\n "a, ""b""" , "one, ""\n, "" two"  \n5" nail, " x"')).toEqual([
      ['a, "b"', 'one, "\n, " two'],
      ['5" nail', " x"],
    ]);
  });

  it("spoil only their own row when a cell goes on after them", async () => {
    const faults: string[] = [];
    const cells = await cellsIn('item,score\n"a\nb",1\n"c"d,1\n"e",0\n', ({ message }) => void faults.push(message));
    expect(cells).toEqual([
      ["a\nb", "1"],
      ["e", "0"],
    ]);
    expect(faults).toEqual([expect.stringMatching(/table.csv:4: .*after its closing quote.*double the quote/)]);
  });

  it("stop the reading when a stray one has swallowed other rows", async () => {
    await expect(cellsIn('item,score\n"a,1\nb,1\n"c",0\n', () => {})).rejects.toThrow("table.csv:2: this is not valid");
  });
});

it("writes the cells that csv-stringify does, with formulas made harmless", () => {
  const rows = [...CELLS, "=1\n+1", "-x", "+1", "@a", "\tb", "\uFF1D1", " a;b ", null, -0.5].map((cell) => ["x", cell]);
  expect(parse(csvText(rows))).toEqual(parse(stringify(rows, { escape_formulas: true })));
});

it("names a Markdown fence around a table", async () => {
  await expect(cellsIn("```csv\nitem,score\na,1\n```\n")).rejects.toThrow(/table.csv:4: .*Remove the Markdown fence/);
});
