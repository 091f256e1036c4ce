import { existsSync, mkdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../records/errors.js";
import { explainFailure } from "./failures.js";
import { checkPages, migrate, readFormat } from "./format.js";
import { type Database, openDatabase } from "./sqlite.js";

const IN_MEMORY = ":memory:";
/** 64 MB of log, or about 5,000 replies. */
const PAGES_PER_CHECKPOINT = 16_000;

/** A database in today's format, whose `close` leaves one whole file and no lock. */
export async function openStoreFile(
  path: string,
  { readOnly, place }: { readOnly: boolean; place: string },
): Promise<Database> {
  if (path === IN_MEMORY) return openEmpty(path, readOnly);
  try {
    return await (readOnly ? openForReading(path, place) : openForWriting(path));
  } catch (error) {
    throw explainFailure(error, place);
  }
}

async function openEmpty(place: string, readOnly: boolean): Promise<Database> {
  const database = await openDatabase(IN_MEMORY, place);
  migrate(database, 0);
  if (readOnly) database.exec("PRAGMA query_only = ON");
  return database;
}

async function openForReading(path: string, place: string): Promise<Database> {
  if (!existsSync(path)) throw new InputError("there is no store here", { place: path, fix: "Check the path." });
  const database = await openDatabase(realFile(path), place);
  try {
    database.exec("PRAGMA busy_timeout = 5000; PRAGMA query_only = ON");
    if (readFormat(database, place) > 0) return { ...database, close: closeReader.bind(undefined, database) };
  } catch (error) {
    database.close();
    throw error;
  }
  database.close();
  return openEmpty(path, true);
}

async function openForWriting(path: string): Promise<Database> {
  mkdirSync(dirname(path), { recursive: true });
  const file = realFile(path);
  const unlock = await lockForWriting(file, path);
  let database: Database | undefined;
  try {
    database = await openDatabase(file, path);
    database.exec("PRAGMA busy_timeout = 5000");
    const format = readFormat(database, path);
    checkPages(database, path);
    // A commit reaches the system at once, so it outlives the process; only checkpoints wait for the disk.
    database.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
    // Each reply touches a random page of the index, which a rarer checkpoint writes once for many replies.
    database.exec(`PRAGMA wal_autocheckpoint = ${PAGES_PER_CHECKPOINT}`);
    migrate(database, format);
    return { ...database, close: closeWriter.bind(undefined, database, unlock) };
  } catch (error) {
    database?.close();
    unlock();
    throw error;
  }
}

/** Under libsql a closed connection lingers, and would keep a store that a killed command left in write-ahead mode. */
function closeReader(database: Database): void {
  leaveLogMode(database);
  database.close();
}

function closeWriter(database: Database, unlock: () => void): void {
  try {
    // Without a read since the change of journal mode, the checkpoint can fail with "table is locked".
    database.exec("SELECT count(*) FROM sqlite_master; PRAGMA wal_checkpoint(TRUNCATE)");
    leaveLogMode(database);
  } finally {
    database.close();
    unlock();
  }
}

/** Out of write-ahead mode the store has no side files, and can be read from a folder that may not be written. */
function leaveLogMode(database: Database): void {
  try {
    database.exec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
  } catch {
    // Another connection has the store open, and the last to close removes the log; or the folder may not be written.
  }
}

/** Absolute, or libsql could take it for a URL; without links, so that two names for one store share one lock. */
function realFile(path: string): string {
  if (!existsSync(path)) return join(realpathSync(dirname(path)), basename(path));
  const stats = statSync(path);
  // SQLite takes a file of one byte for an empty one, and would write over it.
  if (!stats.isFile() || stats.size === 1) {
    throw new InputError(`this is ${stats.isDirectory() ? "a folder, " : ""}not a voirdire store`, {
      place: path,
      fix: "Give the path of a file, such as store.sqlite.",
    });
  }
  return realpathSync(path);
}

/**
 * Makes this the only writer of a store, and returns the function that lets go. The lock is an open transaction on an
 * empty database beside the store: the system drops it when the process dies, and readers of the store never meet it.
 */
async function lockForWriting(file: string, place: string): Promise<() => void> {
  const lockFile = `${file}-lock`;
  const inode = (): bigint | undefined => statSync(lockFile, { bigint: true, throwIfNoEntry: false })?.ino;
  for (;;) {
    const before = inode();
    const lock = await openDatabase(lockFile, place);
    try {
      lock.exec("PRAGMA busy_timeout = 100; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    } catch (error) {
      lock.close();
      throw error;
    }
    // A writer that was leaving may have removed the file as we opened it, and a lock on that one keeps nobody out.
    if (before !== undefined && before === inode()) {
      return (): void => {
        // Windows cannot remove an open file; elsewhere, removing it first leaves no moment for another to lock it.
        if (process.platform !== "win32") rmSync(lockFile, { force: true });
        lock.close();
      };
    }
    lock.close();
  }
}
