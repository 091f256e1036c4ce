import { InputError } from "../records/errors.js";
import { damagedStore } from "./failures.js";
import type { Database } from "./sqlite.js";

/** "voir" in ASCII. SQLite keeps it in the file's header, beside the format version. */
const APPLICATION_ID = 0x766f6972;

/** Entry N takes a store from format N to N + 1. To change the format, add an entry; never edit a released one. */
const MIGRATIONS = [
  `CREATE TABLE replies (id INTEGER PRIMARY KEY, key TEXT NOT NULL, json TEXT NOT NULL);
   CREATE INDEX replies_by_key ON replies (key);
   CREATE TABLE named_values (name TEXT PRIMARY KEY, json TEXT NOT NULL);
   CREATE TABLE snapshot (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, json TEXT NOT NULL);`,
  // Format 1 kept one unfinished round for the whole store, and format 2 keeps one for each judge and generator. With
  // no snapshot, no command ever finished. The snapshot's links to its replies are added by engine/first-format.ts.
  `INSERT INTO named_values (name, json)
   SELECT 'source:*', json FROM (
     SELECT json_object('retired', json_object('row', json(json), 'time', 0),
       'unfinished', json_object('mode', 'refresh', 'afterRow', json(json))) AS json
     FROM named_values WHERE name = 'round:refresh'
     UNION ALL SELECT json_object('unfinished', json_object('mode', 'retry-failed', 'afterRow', json(json)))
     FROM named_values WHERE name = 'round:retry-failed'
     UNION ALL SELECT '{"unfinished":{"mode":"run","afterRow":0}}'
     WHERE EXISTS (SELECT 1 FROM replies) AND NOT EXISTS (SELECT 1 FROM snapshot)
   ) LIMIT 1;
   DELETE FROM named_values WHERE name IN ('round:refresh', 'round:retry-failed');`,
];

/** The store's format, or 0 for an empty file. It only reads, and refuses a file that we must not touch. */
export function readFormat(database: Database, place: string): number {
  const header = database.get<{ application: number; format: number; tables: number }>(
    `SELECT application_id AS application, user_version AS format, (SELECT count(*) FROM sqlite_master) AS tables
     FROM pragma_application_id, pragma_user_version`,
  );
  if (!header) throw damagedStore(place);
  const { application, format, tables } = header;
  if (application === 0 && format === 0 && tables === 0) return 0;
  if (application !== APPLICATION_ID) {
    throw new InputError("this is another program's database, not a voirdire store", {
      place,
      fix: "Choose another path.",
    });
  }
  if (format > MIGRATIONS.length) {
    throw new InputError(`the store has format ${format}, and this voirdire reads up to format ${MIGRATIONS.length}`, {
      place,
      fix: "Upgrade voirdire.",
    });
  }
  return format;
}

/** Reads every page, so that nothing is paid for and then put into a damaged file. */
export function checkPages(database: Database, place: string): void {
  if (database.get<{ quick_check: string }>("PRAGMA quick_check(1)")?.quick_check !== "ok") throw damagedStore(place);
}

export function migrate(database: Database, from: number): void {
  if (from === MIGRATIONS.length) return;
  database.transaction(() => {
    for (const migration of MIGRATIONS.slice(from)) database.exec(migration);
    database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${MIGRATIONS.length}`);
  });
}
