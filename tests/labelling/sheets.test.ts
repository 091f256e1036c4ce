import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, it, onTestFinished, vi } from "vitest";
import { exportSheet, importSheet } from "../../pipeline/jobs/labels/sheets.js";
import { faultsOf } from "../../pipeline/records/labels/label.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { finishedRun, itemAt, openDesk } from "./support.js";

async function sheetDesk() {
  const { out, folder } = await finishedRun({ records: 4 });
  const opened = await openDesk(out);
  const path = join(folder, "sheet.csv");
  const take = (content: string | Buffer, options = {}) => {
    writeFileSync(path, content);
    return importSheet(opened.desk, path, { warn: () => {}, ...options });
  };
  return { ...opened, path, take, ids: [0, 1, 2, 3].map((index) => opened.desk.idOf(itemAt(index))) };
}

it("exports a blind sheet with formulas escaped, which reads back as it was", async () => {
  const { desk, give, path, take } = await sheetDesk();
  give("=test", itemAt(0), false, ["sequence", "argument_values"], '=1+1, "twice"\nover');
  give("other-test", itemAt(1), true, [], "secret note");
  await exportSheet(desk, path, { annotator: "=test" });
  const text = readFileSync(path, "utf8");
  const rows = parse(text, { bom: true, columns: true });
  expect(Object.keys(rows[0])).toEqual([
    "id",
    "annotator",
    "label",
    "faults",
    "note",
    "query",
    "calls",
    "tools",
    "exportedAt",
    "formatVersion",
  ]);
  for (const row of rows) checkSchema("label-sheet", row, "row");
  await expect(take(text.replace(/,1\r\n/g, ",2\r\n"), { skipInvalid: true })).rejects.toThrow("format version 2");
  expect(rows.filter(({ label }) => label)).toMatchObject([{ annotator: "'=test", note: '\'=1+1, "twice"\nover' }]);
  expect(text).not.toMatch(/secret|flagged|r\d\//);
  expect(await take(text)).toEqual({ added: 0, changed: 0, unchanged: 1, blank: 3, skipped: 0 });
  await expect(exportSheet(desk, path, {})).rejects.toThrow("this file exists");
});

it("never replaces a label with the row of an older sheet", async () => {
  const { desk, give, path, take, ids } = await sheetDesk();
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const exported = async (name: string) => {
    vi.advanceTimersByTime(1000);
    await exportSheet(desk, `${path}.${name}`, { annotator: "test" });
    vi.advanceTimersByTime(1000);
    return readFileSync(`${path}.${name}`, "utf8");
  };
  const filled = (sheet: string, at: number, label: string) =>
    sheet.replace(new RegExp(`^(${ids[at]},test,)\\w*`, "m"), `$1${label}`);
  const passes = () => [0, 1, 2].map((at) => desk.answersOf("test").get(itemAt(at))?.pass);
  const warn = vi.fn();

  give("test", itemAt(0), true);
  give("test", itemAt(2), true);
  const old = filled(filled(await exported("old"), 1, "pass"), 2, "fail");
  give("test", itemAt(0), false);
  give("test", itemAt(1), false);
  expect(await take(old, { warn })).toMatchObject({ changed: 1, outdated: 2 });
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("newer than this sheet: 2 rows"));
  expect(passes()).toEqual([false, false, false]);

  // A sheet may be corrected and imported again.
  await take(filled(old, 2, "unsure"));
  expect(passes()).toEqual([false, false, null]);

  // A table of unknown age replaces what was imported, and nothing from the page.
  await take(`id,label\n${ids[0]},pass\n${ids[2]},pass\n`, { annotator: "test" });
  expect(passes()).toEqual([false, false, true]);

  await take(filled(await exported("new"), 0, "unsure"));
  expect(await take(old)).toMatchObject({ changed: 0, outdated: 3 });
  expect(passes()).toEqual([null, false, true]);
});

it("reads a sheet as people save it", async () => {
  const { desk, take, ids } = await sheetDesk();
  const lines = [
    "My labels",
    " ID ;Label; Faults;NOTE",
    `${ids[0].toUpperCase()}; FAIL ;Tool selection, argument-values;`,
    ";;;",
    `${ids[1]};TRUE;;café`,
    `${ids[2]};?;;`,
    `${itemAt(3)};ｎｏ.;;`,
  ];
  await take(Buffer.from(`\uFEFF${lines.join("\r\n")}\r\n`, "utf16le"), { annotator: "test" });
  expect(desk.current().labels.map((label) => [label.item, label.pass, faultsOf(label), label.note])).toEqual([
    [itemAt(0), false, ["tool_selection", "argument_values"], undefined],
    [itemAt(1), true, [], "café"],
    [itemAt(2), null, [], undefined],
    [itemAt(3), false, [], undefined],
  ]);
});

it("names every fault by its line, and imports nothing unless told to skip them", async () => {
  const { desk, take, ids } = await sheetDesk();
  const rows = [
    [`${ids[0]},test,pass,`],
    [`${ids[0]},TEST,fail,`, "this annotator labels this plan on line 2 too"],
    [`${ids[1]},test,0.5,`, 'the label "0.5" is not known'],
    [`${ids[1]},test,pass,sequence`, 'the label "pass" has faults'],
    [`${ids[1]},test,fail,sequnce`, 'the fault "sequnce" is not a metric or a kind of fault. Did you mean "sequence"?'],
    [`${ids[1]},test,,sequence`, "the label is empty"],
    [`${ids[2]},,pass,`, "the annotator is empty"],
    ["p0,test,pass,", 'no plan of this run has the id "p0"'],
  ];
  const sheet = ["id,annotator,label,faults", ...rows.map(([row]) => row)].join("\n");
  const { message } = await take(sheet).catch((error) => error);
  for (const [at, [, fault]] of rows.entries()) if (fault) expect(message).toContain(`sheet.csv:${at + 2}: ${fault}`);
  expect(desk.current().labels).toEqual([]);
  expect(await take(sheet, { skipInvalid: true })).toMatchObject({ added: 1, skipped: 7 });
  await expect(take("id,grade\na,b\n")).rejects.toThrow('a column "label"');
});
