import { resolve } from "node:path";
import { type CurrentLabels, currentLabels, type LogEntry, plansByItem } from "../records/labels/label-log.js";
import { openDatabase } from "./sqlite.js";
import { readLog, type Store } from "./store.js";

/** The labels that stand for the plans of the store's last run, and the sample that they were drawn by. */
export function readLabels(store: Store): CurrentLabels {
  const log = store.readLabelLog();
  const snapshot = log.length > 0 ? store.readSnapshot() : undefined;
  return currentLabels(log, snapshot ? plansByItem(snapshot) : new Map());
}

export interface LabelLog {
  read(): LogEntry[];
  /** Adds all of the entries or none. When it returns, they are on the disk. */
  append(entries: readonly LogEntry[]): void;
  /** Appends what `decide` makes of the log. No other process can append in between. */
  update(decide: (log: LogEntry[]) => readonly LogEntry[]): void;
  close(): void;
}

/**
 * The labels of a store that `openStore` has accepted. Adding rows needs no writer's lock, so several annotators can
 * work while the run is analyzed or resumed.
 */
export async function openLabelLog(path: string): Promise<LabelLog> {
  const database = await openDatabase(resolve(path), path);
  database.exec("PRAGMA busy_timeout = 5000; PRAGMA synchronous = FULL");
  const update: LabelLog["update"] = (decide) =>
    database.transaction(() => {
      // Made by the first label or sample, since most stores never have one.
      database.exec("CREATE TABLE IF NOT EXISTS labels (id INTEGER PRIMARY KEY, json TEXT NOT NULL)");
      for (const entry of decide(readLog(database)))
        database.run("INSERT INTO labels (json) VALUES (?)", JSON.stringify(entry));
    });
  return {
    read: () => readLog(database),
    append: (entries) => update(() => entries),
    update,
    close: () => database.close(),
  };
}
