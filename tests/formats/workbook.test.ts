import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { writeLabelSheet } from "../../pipeline/formats/label-sheet.js";
import { readTable } from "../../pipeline/formats/tables/read-table.js";
import { workbookBytes } from "../../pipeline/formats/tables/write-workbook.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { projectRoot, scratch } from "../support/files.js";
import { readFiles } from "./support.js";

const saved = (name: string, content: string | Buffer) => join(scratch({ [name]: content }), name);

async function read(path: string) {
  const rows: Record<string, unknown>[] = [];
  const [warnings, lines]: [string[], number[]] = [[], []];
  const options = { expected: ["id", "item", "score", "label"], warn: (text: string) => warnings.push(text) };
  await readTable(
    path,
    { ...options, onInvalid: (error) => expect.fail(error.message) },
    ({ headers, cells, line }) => {
      rows.push(Object.fromEntries(headers.map((name, at) => [name, cells[at]])));
      lines.push(line);
    },
  );
  return { rows, warnings, lines };
}

describe("a workbook", () => {
  it("that openpyxl wrote gives the cells of the worksheet that holds the table", async () => {
    const { rows, warnings, lines } = await read(join(projectRoot, "tests/fixtures/verdicts.xlsx"));
    expect(rows.map(Object.values)).toEqual([
      ["007", "0.3", "true", "2024-02-01"],
      ["123456789012345", "1", "false", "it’s 🙂"],
      ["c", "=B6", "#REF!", ""],
    ]);
    expect(lines).toEqual([4, 6, 7]);
    expect(warnings).toEqual([
      expect.stringContaining('only the worksheet "Verdicts" is read, and not "About"'),
      expect.stringContaining("formulas with no saved result"),
      expect.stringContaining("xlsx:3 is the header"),
    ]);
  });

  it("holds records", async () => {
    const bytes = await workbookBytes([
      ["id", "query", "expected"],
      ["a", "=1+1", '[{"name": "f"}]'],
    ]);
    const { records } = await readFiles({ "r.xlsx": bytes });
    expect(records).toMatchObject([{ id: "a", queries: { default: "=1+1" }, expected: [{ name: "f" }] }]);
  });

  it("gives back any text that was written to it", async () => {
    const odd = [
      "=A1",
      "1-2",
      " a\r\nb ",
      "_x0041_",
      "_x0041\x1b",
      "\x1b[0m\0\uFFFD",
      "constructor",
      "__proto__",
      "<&>",
    ];
    const texts = [...odd, ...fc.sample(fc.string({ unit: "grapheme" }), { seed: 1, numRuns: 200 })];
    const bytes = await workbookBytes([["id", "label"], ...texts.map((text) => ["a", text])]);
    expect((await read(saved("t.xlsx", bytes))).rows.map(({ label }) => label)).toEqual(texts);
  });

  it("is refused with a fix if it is cut off, of the old format, or another archive", async () => {
    const fixture = (name: string) => readFileSync(join(projectRoot, "tests/fixtures", name));
    await expect(read(saved("t.xlsx", fixture("verdicts.xlsx").subarray(0, 900)))).rejects.toThrow("is whole");
    await expect(read(saved("t.xls", Buffer.from("d0cf11e0a1b11ae1", "hex")))).rejects.toThrow("as .xlsx");
    await expect(read(saved("t.xlsx", fixture("inspect-zstd.eval")))).rejects.toThrow("as .xlsx");
  });
});

it.each(["sheet.xlsx", "sheet.csv"])("%s keeps a long conversation whole, in cells that Excel takes", async (name) => {
  const conversation = `${"user: hello\n".repeat(3000)}x${"🙂".repeat(30_000)}`;
  const path = join(scratch(), name);
  const rows = [conversation, "short"].map((text) => ({ id: "a", annotator: "", shown: { conversation: text } }));
  await writeLabelSheet(path, rows, "2025-01-01T00:00:00.000Z");
  const [long, short] = name.endsWith("csv")
    ? parse(readFileSync(path), { bom: true, columns: true })
    : (await read(path)).rows;
  checkSchema("label-sheet", long, "row");
  const parts = Object.keys(long).flatMap((key) => (key.startsWith("conversation") ? [long[key]] : []));
  expect(parts.join("")).toBe(conversation);
  expect(parts.filter((part) => part.length > 32_767 || !part.isWellFormed())).toEqual([]);
  expect([short.conversation, short["conversation 2"]]).toEqual(["short", ""]);
});

describe("the encoding of a CSV", () => {
  const plain = `item,note\n${"a,the order is in the system\n".repeat(10_000)}`;

  it("is refused, with the cause and the fix, if it is Windows-1252 as Excel saves it", async () => {
    const reading = read(saved("t.csv", Buffer.from(`${plain}b,it\x92s fine\n`, "latin1")));
    await expect(reading).rejects.toThrow(/not UTF-8.*old code page.*or as \.xlsx/);
  });

  it("is UTF-8 however late its first accent comes", async () => {
    expect((await read(saved("t.csv", `${plain}b,café\n`))).rows.at(-1)?.note).toBe("café");
  });

  it("is refused, with the advice to save as .xlsx, if it is another code page", async () => {
    const japanese = Buffer.concat([
      Buffer.from("id,note\na,"),
      Buffer.from("93fa967b8cea82cc8365834c83588367", "hex"),
    ]);
    await expect(read(saved("t.csv", japanese))).rejects.toThrow(/not UTF-8.*or as \.xlsx/);
  });
});
