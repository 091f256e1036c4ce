import type { LogEntry } from "../records/labels/label-log.js";
import type { Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { StoredReply } from "../records/reply.js";
import { type BatchLog, batchLog } from "./batches.js";
import { damagedStore } from "./failures.js";
import { readLog } from "./labels.js";
import type { Database } from "./sqlite.js";
import { openStoreFile } from "./store-file.js";

/** What a run was made from, kept so that its folder can be reported on alone. */
export interface Snapshot {
  study: unknown;
  records: TaskRecord[];
  plans: Plan[];
}

export interface Store {
  readonly readOnly: boolean;
  readonly batches: BatchLog;
  /** The newest reply for the key. With `afterRow`, only if it was saved after `lastRow` gave that number. */
  findReply(key: string, afterRow?: number): StoredReply | undefined;
  /** When it returns, the reply outlives a kill. Older replies for the key are kept. */
  saveReply(key: string, reply: StoredReply): void;
  /** The place of the newest reply in the order of saving, or 0 when there is none. */
  lastRow(): number;
  readValue(name: string): unknown;
  /** Keeps a value as JSON. Undefined removes it. */
  writeValue(name: string, value: unknown): void;
  /** Replaces the last snapshot, wholly or not at all. */
  saveSnapshot(snapshot: { study: unknown; records: Iterable<TaskRecord>; plans: Iterable<Plan> }): void;
  readSnapshot(): Snapshot | undefined;
  readLabelLog(): LogEntry[];
  close(): void;
}

interface OpenOptions {
  readOnly?: boolean;
  /** What messages call a store that is read from a copy. */
  place?: string;
}

/** Given a bare parameter, builds of SQLite with STAT4 plan the query again for every value. */
const NEWEST_REPLY = "SELECT json FROM replies WHERE key = +? AND id > +? ORDER BY id DESC LIMIT 1";

/** Opens a store, or `:memory:`. A writer makes the file and its folder; a reader needs the file to exist. */
export async function openStore(path: string, { readOnly = false, place = path }: OpenOptions = {}): Promise<Store> {
  const database = await openStoreFile(path, { readOnly, place });
  let isOpen = true;

  const readJson = <Value>(sql: string, ...parameters: (string | number)[]): Value | undefined => {
    const row = database.get<{ json: string }>(sql, ...parameters);
    return row && parseStored<Value>(row.json, place);
  };

  return {
    readOnly,
    batches: batchLog(database),
    findReply: (key, afterRow = 0) => readJson(NEWEST_REPLY, key, afterRow),
    saveReply: (key, reply) =>
      database.run("INSERT INTO replies (key, json) VALUES (?, ?)", key, JSON.stringify(reply)),
    lastRow: () => database.get<{ id: number | null }>("SELECT max(id) AS id FROM replies")?.id ?? 0,
    readValue: (name) => readJson("SELECT json FROM named_values WHERE name = ?", name),
    writeValue(name, value): void {
      if (value === undefined) database.run("DELETE FROM named_values WHERE name = ?", name);
      else database.run("REPLACE INTO named_values (name, json) VALUES (?, ?)", name, JSON.stringify(value));
    },
    saveSnapshot({ study, records, plans }): void {
      const insert = (kind: string, value: unknown): void =>
        database.run("INSERT INTO snapshot (kind, json) VALUES (?, ?)", kind, JSON.stringify(value ?? null));
      database.transaction(() => {
        database.exec("DELETE FROM snapshot");
        insert("study", study);
        for (const record of records) insert("record", record);
        for (const plan of plans) insert("plan", plan);
      });
    },
    readSnapshot: () => readSnapshot(database, place),
    readLabelLog: () => readLog(database),
    close(): void {
      if (!isOpen) return;
      isOpen = false;
      database.close();
    },
  };
}

function readSnapshot(database: Database, place: string): Snapshot | undefined {
  let snapshot: Snapshot | undefined;
  database.each<{ kind: string; json: string }>("SELECT kind, json FROM snapshot ORDER BY id", ({ kind, json }) => {
    snapshot ??= { study: undefined, records: [], plans: [] };
    if (kind === "record") snapshot.records.push(parseStored(json, place));
    else if (kind === "plan") snapshot.plans.push(parseStored(json, place));
    else snapshot.study = parseStored(json, place);
  });
  return snapshot;
}

function parseStored<Value>(json: string, place: string): Value {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw damagedStore(place, error);
  }
}

export async function withStore<T>(
  path: string,
  options: OpenOptions,
  work: (store: Store) => T | Promise<T>,
): Promise<T> {
  const store = await openStore(path, options);
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
