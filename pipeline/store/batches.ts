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

/** The batches of a store, and the keys in those that are open. */
export class BatchLog {
  private hasTables: boolean | undefined;

  constructor(private readonly database: Database) {}

  /** Oldest first, closed ones included. */
  list(): Batch[] {
    return this.exists() ? this.database.allJson("SELECT json FROM batches ORDER BY id") : [];
  }

  listOpen(): Batch[] {
    return this.list().filter(({ isClosed }) => !isClosed);
  }

  /** Records the intent to submit. When it returns, that outlives a power cut. */
  add(batch: Batch, items: ReadonlyMap<string, ToolNames>): void {
    const { exec, run, transaction } = this.database;
    exec("PRAGMA synchronous = FULL");
    transaction(() => {
      exec(BATCH_TABLES);
      run("INSERT INTO batches (tag, json) VALUES (?, ?)", batch.tag, JSON.stringify(batch));
      for (const [key, names] of items) {
        run("INSERT INTO batch_items VALUES (?, ?, ?)", key, batch.tag, JSON.stringify(names));
      }
    });
    exec("PRAGMA synchronous = NORMAL");
    this.hasTables = true;
  }

  update(batch: Batch): void {
    this.database.run("UPDATE batches SET json = ? WHERE tag = ?", JSON.stringify(batch), batch.tag);
  }

  /** Frees its keys to be asked again. */
  close(batch: Batch): void {
    this.database.transaction(() => {
      this.database.run("DELETE FROM batch_items WHERE tag = ?", batch.tag);
      this.update({ ...batch, isClosed: true });
    });
  }

  /** The open batch that holds the key. */
  find(key: string): { tag: string; names: ToolNames } | undefined {
    const sql = "SELECT tag, json FROM batch_items WHERE key = ?";
    const row = this.exists() ? this.database.get<{ tag: string; json: string }>(sql, key) : undefined;
    return row && { tag: row.tag, names: JSON.parse(row.json) };
  }

  keysOf({ tag }: Batch): string[] {
    return this.database.allJson("SELECT json_quote(key) AS json FROM batch_items WHERE tag = ?", tag);
  }

  private exists(): boolean {
    this.hasTables ??= Boolean(this.database.get("SELECT 1 FROM sqlite_master WHERE name = 'batch_items'"));
    return this.hasTables;
  }
}
