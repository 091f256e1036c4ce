import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InputError } from "../../pipeline/records/errors.js";
import { openDatabase } from "../../pipeline/store/sqlite.js";
import { openStore } from "../../pipeline/store/store.js";
import { scratch } from "../support/files.js";

const reply = (text: string, cost?: number) => ({
  ending: "complete" as const,
  text,
  cost,
  latencyMs: 1,
  receivedAt: 2,
});
const newPath = () => join(scratch(), "store.sqlite");
const record = (id: string) => ({ id, queries: {}, tools: [], expected: [], dependencies: "listed" as const });
const plan = (id: string) => ({ record: id, generator: "g", difficulty: "easy", trial: 0, status: "ok", calls: [] });

async function filledStore() {
  const path = newPath();
  const store = await openStore(path);
  for (let index = 0; index < 200; index++) store.saveReply(`k${index}`, reply("x".repeat(500)));
  store.close();
  return path;
}

async function runSql(path: string, sql: string) {
  const database = await openDatabase(path, path);
  database.exec(sql);
  database.close();
}

async function expectRefusedUntouched(path: string, message: RegExp, readOnly: boolean) {
  const before = readFileSync(path);
  const error = await openStore(path, { readOnly }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
  expect(error.message).toContain(path);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toEqual(["store.sqlite"]);
}

describe("a store", () => {
  it("gives the newest reply for a key, and keeps the older one", async () => {
    const store = await openStore(":memory:");
    expect(store.lastRow()).toBe(0);
    store.saveReply("a", reply("old", 0.25));
    const row = store.lastRow();
    expect(store.findReply("a", row)).toBeUndefined();
    store.saveReply("a", reply("new", 0.5));
    store.saveReply("b", reply("no price"));
    expect(store.findReply("a")).toEqual({ ...reply("new", 0.5), row: 2 });
    expect(store.findReply("a", row)?.text).toBe("new");
    expect(store.findReply("c")).toBeUndefined();
    expect(store.lastRow()).toBe(3);
  });

  it("keeps any text and any JSON value as it was", async () => {
    const store = await openStore(":memory:");
    const text = "a\0b \ud800 '); DROP TABLE replies; -- 🙂";
    store.saveReply("a", reply(text));
    expect(store.findReply("a")?.text).toBe(text);
    fc.assert(
      fc.property(fc.jsonValue({ stringUnit: "binary" }), (value) => {
        store.writeValue("__proto__", value);
        expect(JSON.stringify(store.readValue("__proto__"))).toBe(JSON.stringify(value));
      }),
    );
    store.writeValue("__proto__", undefined);
    expect(store.readValue("__proto__")).toBeUndefined();
  });

  it("replaces a snapshot wholly or not at all, and keeps its order", async () => {
    const store = await openStore(":memory:");
    expect(store.readSnapshot()).toBeUndefined();
    store.saveSnapshot({ study: 1, records: [record("gone")], plans: [] });
    const ids = Array.from({ length: 250 }, (_, index) => `r${250 - index}`);
    const study = { name: "s", seed: 1, generators: [], judges: [], conditions: [], reference: "graph" };
    const snapshot = { study, records: ids.map(record), plans: ids.map(plan) };
    store.saveSnapshot(snapshot);
    function* failing() {
      yield plan("x");
      throw new Error("no more plans");
    }
    expect(() => store.saveSnapshot({ study: 2, records: [], plans: failing() })).toThrow("no more plans");
    expect(store.readSnapshot()).toEqual(snapshot);
  });

  it("is one file after close, which opens again in the same process and in a copy", async () => {
    const path = join(scratch(), "new folder #1?", "store.sqlite");
    for (const text of ["one", "two", "three"]) {
      const store = await openStore(path);
      store.saveReply(text, reply(text));
      expect(store.findReply("one")?.text).toBe("one");
      store.close();
      store.close();
      expect(() => store.findReply("one")).toThrow("closed");
      expect(readdirSync(dirname(path))).toEqual(["store.sqlite"]);
    }
    const copy = newPath();
    copyFileSync(path, copy);
    expect((await openStore(copy, { readOnly: true })).lastRow()).toBe(3);
  });

  it("refuses a second writer under any name, and lets a reader in", async () => {
    const path = newPath();
    const writer = await openStore(path);
    const link = newPath();
    symlinkSync(path, link);
    for (const name of [path, link, path]) await expect(openStore(name)).rejects.toThrow("another command is writing");
    const reader = await openStore(path, { readOnly: true });
    writer.saveReply("a", reply("seen"));
    expect(reader.findReply("a")?.text).toBe("seen");
    expect(() => reader.saveReply("b", reply("no"))).toThrow(InputError);
    writer.close();

    const copy = newPath();
    copyFileSync(path, copy);
    expect((await openStore(copy)).findReply("a")?.text).toBe("seen");
    reader.close();
    (await openStore(path)).close();
  });

  it("is left as it was by a reader, and takes a writer while that reader is open", async () => {
    const path = await filledStore();
    const before = readFileSync(path);
    const reader = await openStore(path, { readOnly: true });
    expect(reader.findReply("k7")).toBeDefined();
    expect(reader.readSnapshot()).toBeUndefined();
    expect(readFileSync(path).equals(before)).toBe(true);
    (await openStore(path)).close();
    reader.close();
  });

  it("is not made by a reader, to whom an empty file is an empty store", async () => {
    const path = newPath();
    await expect(openStore(path, { readOnly: true })).rejects.toThrow("there is no store here");
    expect(readdirSync(dirname(path))).toEqual([]);
    writeFileSync(path, "");
    expect((await openStore(path, { readOnly: true })).findReply("a")).toBeUndefined();
  });

  it("names a path that cannot be a store", async () => {
    const folder = scratch({ file: "text" });
    mkdirSync(join(folder, "folder"));
    await expect(openStore(join(folder, "folder"))).rejects.toThrow("is a folder");
    await expect(openStore(join(folder, "file", "store.sqlite"))).rejects.toThrow(InputError);
  });

  it("names a full disk, and keeps what it had", async () => {
    const database = await openDatabase(newPath(), "store.sqlite");
    database.exec("CREATE TABLE t (text); INSERT INTO t VALUES ('kept'); PRAGMA max_page_count = 4");
    const fill = () => database.transaction(() => database.run("INSERT INTO t VALUES (?)", "x".repeat(100_000)));
    expect(fill).toThrow(/^store.sqlite: the disk is full/);
    expect(database.get("SELECT count(*) AS rows FROM t")).toMatchObject({ rows: 1 });
  });

  it("with a damaged page is refused to a writer, and stops a reader who meets the page", async () => {
    const path = await filledStore();
    writeFileSync(path, readFileSync(path).fill(0xff, 4096 * 10, 4096 * 20));
    await expectRefusedUntouched(path, /damaged/, false);
    const reader = await openStore(path, { readOnly: true });
    expect(() => Array.from({ length: 200 }, (_, index) => reader.findReply(`k${index}`))).toThrow(/damaged/);
  });
});

describe.each([false, true])("a file is refused untouched (readOnly: %s)", (readOnly) => {
  it("when its format is newer", async () => {
    const path = await filledStore();
    await runSql(path, "PRAGMA user_version = 99");
    await expectRefusedUntouched(path, /format 99.*Upgrade/, readOnly);
  });

  it("when it is another program's database", async () => {
    const path = newPath();
    await runSql(path, "CREATE TABLE replies (text)");
    await expectRefusedUntouched(path, /another program's database/, readOnly);
  });

  it.each(["\n", "{}", "records: a.jsonl\n".repeat(500)])("when it is text (%#)", async (text) => {
    await expectRefusedUntouched(join(scratch({ "store.sqlite": text }), "store.sqlite"), /not a voirdire/, readOnly);
  });

  it("when it is cut short", async () => {
    const path = await filledStore();
    truncateSync(path, 30_000);
    await expectRefusedUntouched(path, /damaged/, readOnly);
  });
});
