import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openLabelLog } from "../../pipeline/store/labels.js";
import { type Database, openDatabase } from "../../pipeline/store/sqlite.js";
import { openStore } from "../../pipeline/store/store.js";
import { jsonLines, scratch } from "../support/files.js";
import { studyFolder } from "../support/studies.js";

// Users keep stores like this one. If a test here fails, they would pay for their replies again: mend the source.

const TABLES = [
  "CREATE TABLE replies (id INTEGER PRIMARY KEY, key TEXT NOT NULL, json TEXT NOT NULL)",
  "CREATE INDEX replies_by_key ON replies (key)",
  "CREATE TABLE named_values (name TEXT PRIMARY KEY, json TEXT NOT NULL)",
  "CREATE TABLE snapshot (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, json TEXT NOT NULL)",
];
const TABLES_ON_FIRST_USE = [
  "CREATE TABLE batches (id INTEGER PRIMARY KEY, tag TEXT NOT NULL UNIQUE, json TEXT NOT NULL)",
  "CREATE TABLE batch_items (key TEXT PRIMARY KEY, tag TEXT NOT NULL, json TEXT NOT NULL) WITHOUT ROWID",
  "CREATE INDEX batch_items_by_tag ON batch_items (tag)",
  "CREATE TABLE labels (id INTEGER PRIMARY KEY, json TEXT NOT NULL)",
];
const HEADER = { application_id: 1987012978, user_version: 1 };

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
const quoted = JSON.stringify;

const JUDGE_CODE = "export default () => ({ pass: true });";
const PARAMETERS = '{"properties":{"team":{"type":"string"},"note":{"type":"string"}},"type":"object"}';
const TOOL = `{"description":"Pages.","name":"page","parameters":${PARAMETERS}}`;
const MODEL = quoted('{"baseUrl":"https://models.invalid/v1","maxTokens":4096,"model":"m","provider":"compatible"}');
const PROGRAM = quoted(`{"hash":"${sha256(`${JUDGE_CODE.length}:${JUDGE_CODE}`)}","label":"module:judge.mjs"}`);
const callTo = (team: string) => `{"id":"s1","name":"page","arguments":{"team":"${team}"}}`;
const sortedCallTo = (team: string) => `{"arguments":{"team":"${team}"},"id":"s1","name":"page"}`;
const PROMPT = `Page db\n[\n{"name":"page","description":"Pages.","parameters":${PARAMETERS}}\n]\n[\n${callTo("db")}\n]\n[\n${callTo("web")}\n]`;

/** The text whose hash is a reply's key, and the reply. */
const REPLIES = [
  [
    `[${MODEL},"generator","g",null,"r1",0,{"messages":[{"content":"Plan.","role":"system"},{"content":"Page db","role":"user"}],"tools":[${TOOL}]}]`,
    '{"ending":"complete","text":"","calls":[{"id":"c","name":"page","arguments":{"team":"web"}}],"receivedAt":1000}',
  ],
  [
    `[${MODEL},"judge","model","mine","r1",0,{"messages":[{"content":${quoted(PROMPT)},"role":"user"}]}]`,
    '{"ending":"complete","text":"score: 0","usage":{"input":70,"output":3},"cost":0.25,"latencyMs":40,"receivedAt":2000}',
  ],
  [
    `[${PROGRAM},"judge","program",null,"r1",0,{"attempt":0,"view":{"calls":[${sortedCallTo("web")}],"groundTruth":[${sortedCallTo("db")}],"query":"Page db","tools":[${TOOL}]}}]`,
    '{"ending":"complete","text":"{\\"pass\\":true}","receivedAt":3000}',
  ],
];

async function withDatabase<Result>(path: string, work: (database: Database) => Result) {
  const database = await openDatabase(path, path);
  const result = work(database);
  database.close();
  return result;
}

it("finds a generator's, a judge's and a program's replies in a store of the first format", async () => {
  const model = { model: "compatible:m", baseUrl: "https://models.invalid/v1" };
  const record = { id: "r1", query: "Page db", tools: [JSON.parse(TOOL)], expected: [JSON.parse(callTo("db"))] };
  const study = studyFolder(
    {
      generators: [{ name: "g", ...model, mode: "native", prompt: "plan.md" }],
      judges: [
        { name: "model", ...model },
        { name: "program", model: "module:judge.mjs" },
      ],
      conditions: ["with-gt"],
    },
    {
      files: {
        "records.jsonl": jsonLines([record]),
        "plan.md": "Plan.",
        "mine.md": "---\nscale: pass/fail\n---\n{{query}}\n{{tools}}\n{{groundTruth}}\n{{calls}}",
        "judge.mjs": JUDGE_CODE,
      },
    },
  );
  mkdirSync(study.out);
  await withDatabase(join(study.out, "store.sqlite"), (database) => {
    for (const sql of TABLES) database.exec(sql);
    for (const [name, value] of Object.entries(HEADER)) database.exec(`PRAGMA ${name} = ${value}`);
    for (const [keyed, json] of REPLIES) database.run("INSERT INTO replies VALUES (NULL, ?, ?)", sha256(keyed), json);
  });

  const { pending, replies, models } = await study.run({ stage: "report" });
  expect(pending).toEqual([]);
  expect(replies).toMatchObject({ new: 0, reused: 3, oldest: "1970-01-01T00:00:01.000Z" });
  expect(models[1]).toMatchObject({ name: "model", inputTokens: 70, outputTokens: 3, cost: 0.25, medianLatencyMs: 40 });
  expect(study.verdicts().map(({ judge, score }) => `${judge} ${score}`)).toEqual(["model 0", "program 1"]);
});

it("makes a new store in format 2, with the tables of the first", async () => {
  const path = join(scratch(), "store.sqlite");
  const store = await openStore(path);
  store.batches.add({ tag: "t", queue: "q", identity: "i", requests: 0, sentAt: 0, afterRow: 0 }, new Map());
  store.close();
  const labels = await openLabelLog(path);
  labels.append([]);
  labels.close();
  const tables: string[] = [];
  const header = await withDatabase(path, (database) => {
    database.each<{ sql: string }>("SELECT sql FROM sqlite_master WHERE sql NOT NULL", ({ sql }) => tables.push(sql));
    return database.get("SELECT * FROM pragma_application_id, pragma_user_version");
  });
  expect(header).toMatchObject({ ...HEADER, user_version: 2 });
  expect(tables).toEqual([...TABLES, ...TABLES_ON_FIRST_USE]);
});
