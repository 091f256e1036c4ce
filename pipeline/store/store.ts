import type { LogEntry } from "../records/labels/label-log.js";
import type { Plan } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { SavedReply, StoredReply } from "../records/reply.js";
import { BatchLog } from "./batches.js";
import { checkStoredInputs, damagedStore } from "./failures.js";
import type { Database } from "./sqlite.js";
import { openStoreFile } from "./store-file.js";

/** What a run was made from, kept so that its folder can be reported on alone. It is checked when it is read. */
export interface Snapshot {
  study: unknown;
  records: TaskRecord[];
  plans: Plan[];
  /** For each plan, which reply answers which verdict. A snapshot of format 1 has neither this nor `totals`. */
  answers?: unknown[];
  totals?: unknown;
}

export interface Store {
  /** What messages call it. */
  readonly place: string;
  readonly readOnly: boolean;
  readonly batches: BatchLog;
  /** The newest reply for the key. With `afterRow`, only if it was saved after `lastRow` gave that number. */
  findReply(key: string, afterRow?: number): SavedReply | undefined;
  replyAt(row: number): SavedReply;
  keyAt(row: number): string;
  /** When it returns, the reply outlives a kill. Older replies for the key are kept. Gives its row. */
  saveReply(key: string, reply: StoredReply): number;
  /** The place of the newest reply in the order of saving, or 0 when there is none. */
  lastRow(): number;
  readValue(name: string): unknown;
  /** Keeps a value as JSON. Undefined removes it. */
  writeValue(name: string, value: unknown): void;
  /** Replaces the last snapshot, wholly or not at all. */
  saveSnapshot(snapshot: Snapshot): void;
  readSnapshot(): Snapshot | undefined;
  /** Whether there is a snapshot, and it is still of format 1. */
  hasFirstSnapshot(): boolean;
  readLabelLog(): LogEntry[];
  close(): void;
}

interface OpenOptions {
  readOnly?: boolean;
  /** What messages call a store that is read from a copy. */
  place?: string;
}

/** Given a bare parameter, builds of SQLite with STAT4 plan the query again for every value. */
const NEWEST_REPLY = "SELECT id, json FROM replies WHERE key = +? AND id > +? ORDER BY id DESC LIMIT 1";

/** Opens a store, or `:memory:`. A writer makes the file and its folder; a reader needs the file to exist. */
export async function openStore(path: string, { readOnly = false, place = path }: OpenOptions = {}): Promise<Store> {
  const database = await openStoreFile(path, { readOnly, place });
  let isOpen = true;

  const readReply = (sql: string, ...parameters: (string | number)[]): SavedReply | undefined => {
    const row = database.get<{ id: number; json: string }>(sql, ...parameters);
    return row && Object.assign(parseStored<StoredReply>(row.json, place), { row: row.id });
  };
  const lost = (): never => {
    throw damagedStore(place);
  };

  return {
    place,
    readOnly,
    batches: new BatchLog(database),
    findReply: (key, afterRow = 0) => readReply(NEWEST_REPLY, key, afterRow),
    replyAt: (row) => readReply("SELECT id, json FROM replies WHERE id = ?", row) ?? lost(),
    keyAt: (row) => database.get<{ key: string }>("SELECT key FROM replies WHERE id = ?", row)?.key ?? lost(),
    saveReply: (key, reply) =>
      database.run("INSERT INTO replies (key, json) VALUES (?, ?)", key, JSON.stringify({ ...reply, row: undefined })),
    lastRow: () => database.get<{ id: number | null }>("SELECT max(id) AS id FROM replies")?.id ?? 0,
    readValue(name): unknown {
      const row = database.get<{ json: string }>("SELECT json FROM named_values WHERE name = ?", name);
      return row && parseStored(row.json, place);
    },
    writeValue(name, value): void {
      if (value === undefined) database.run("DELETE FROM named_values WHERE name = ?", name);
      else database.run("REPLACE INTO named_values (name, json) VALUES (?, ?)", name, JSON.stringify(value));
    },
    saveSnapshot({ study, records, plans, answers = [], totals }): void {
      const insert = (kind: string, value: unknown): number =>
        database.run("INSERT INTO snapshot (kind, json) VALUES (?, ?)", kind, JSON.stringify(value ?? null));
      database.transaction(() => {
        database.exec("DELETE FROM snapshot");
        if (totals !== undefined) insert("totals", totals);
        insert("study", study);
        for (const record of records) insert("record", record);
        for (const plan of plans) insert("plan", plan);
        for (const each of answers) insert("answers", each);
      });
    },
    readSnapshot: () => readSnapshot(database, place),
    hasFirstSnapshot: () =>
      database.get<{ kind: string }>("SELECT kind FROM snapshot ORDER BY id LIMIT 1")?.kind === "study",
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
    else if (kind === "answers") snapshot.answers?.push(parseStored(json, place));
    else if (kind === "totals") Object.assign(snapshot, { totals: parseStored(json, place), answers: [] });
    else snapshot.study = parseStored(json, place);
  });
  if (snapshot) checkStoredInputs(snapshot, place);
  return snapshot;
}

export function readLog(database: Database): LogEntry[] {
  const hasLabels = database.get("SELECT 1 FROM sqlite_master WHERE name = 'labels'");
  return hasLabels ? database.allJson("SELECT json FROM labels ORDER BY id") : [];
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
