import type { Database } from "./sqlite.js";

/** Made by a run's first batch, since most stores never have one. */
const BATCH_TABLES = `
  CREATE TABLE IF NOT EXISTS batches (id INTEGER PRIMARY KEY, tag TEXT NOT NULL UNIQUE, json TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS batch_items (key TEXT PRIMARY KEY, tag TEXT NOT NULL, json TEXT NOT NULL) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS batch_items_by_tag ON batch_items (tag);`;

/** Requests that were handed to a provider together, or were about to be. */
export interface Batch {
  /** Our own name for it. */
  tag: string;
  /** The `queue` and `identity` of the endpoint that it went to. */
  queue: string;
  identity: string;
  requests: number;
  /** In US dollars. Absent when the price was unknown. */
  worstCost?: number;
  /** Milliseconds since 1970, just before the provider was asked to create the job. */
  sentAt: number;
  /** The store's last row at that time. A later reply for one of its keys answers that request. */
  afterRow: number;
  /** The provider's id for the uploaded requests. */
  file?: string;
  /** The provider's id for the job. Absent while we do not know whether there is one. */
  job?: string;
  /** Whether `job` only looks like ours, until its results tell. */
  isGuess?: boolean;
  /** Jobs that looked like ours and were not. */
  wrongGuesses?: string[];
  isClosed?: boolean;
}

/** Pairs of the name under which a tool was sent, and its real name. */
export type ToolNames = [sent: string, real: string][];

export interface BatchLog {
  /** Oldest first, closed ones included. */
  list(): Batch[];
  /** Records the intent to submit. When it returns, that outlives a power cut. */
  add(batch: Batch, items: ReadonlyMap<string, ToolNames>): void;
  update(batch: Batch): void;
  /** Frees its keys to be asked again. */
  close(batch: Batch): void;
  /** The open batch that holds the key. */
  find(key: string): { tag: string; names: ToolNames } | undefined;
  keysOf(batch: Batch): string[];
}

export function batchLog(database: Database): BatchLog {
  let exists: boolean | undefined;
  const hasTables = (): boolean => {
    exists ??= Boolean(database.get("SELECT 1 FROM sqlite_master WHERE name = 'batch_items'"));
    return exists;
  };
  const update = (batch: Batch): void =>
    void database.run("UPDATE batches SET json = ? WHERE tag = ?", JSON.stringify(batch), batch.tag);

  return {
    list(): Batch[] {
      const batches: Batch[] = [];
      const sql = "SELECT json FROM batches ORDER BY id";
      if (hasTables()) database.each<{ json: string }>(sql, ({ json }) => batches.push(JSON.parse(json)));
      return batches;
    },
    add(batch, items): void {
      database.exec("PRAGMA synchronous = FULL");
      database.transaction(() => {
        database.exec(BATCH_TABLES);
        database.run("INSERT INTO batches (tag, json) VALUES (?, ?)", batch.tag, JSON.stringify(batch));
        for (const [key, names] of items) {
          database.run("INSERT INTO batch_items VALUES (?, ?, ?)", key, batch.tag, JSON.stringify(names));
        }
      });
      database.exec("PRAGMA synchronous = NORMAL");
      exists = true;
    },
    update,
    close: (batch) =>
      database.transaction(() => {
        database.run("DELETE FROM batch_items WHERE tag = ?", batch.tag);
        update({ ...batch, isClosed: true });
      }),
    find(key): ReturnType<BatchLog["find"]> {
      if (!hasTables()) return undefined;
      const row = database.get<{ tag: string; json: string }>("SELECT tag, json FROM batch_items WHERE key = ?", key);
      return row && { tag: row.tag, names: JSON.parse(row.json) };
    },
    keysOf({ tag }): string[] {
      const sql = "SELECT json_group_array(key) AS json FROM batch_items WHERE tag = ?";
      return JSON.parse(database.get<{ json: string }>(sql, tag)?.json ?? "[]");
    },
  };
}
