import { tryParseExact } from "../../formats/exact-json.js";
import { Tally } from "../../formats/tally.js";
import { readTextLines } from "../../formats/text-file.js";
import { InputError, type Warn } from "../../records/errors.js";
import { isJsonObject } from "../../records/json.js";
import type { Reply } from "../../records/reply.js";
import type { Database } from "../../store/sqlite.js";
import { CallError } from "../endpoint.js";
import type { ItemOutcome } from "./api.js";
import { readResultLine } from "./openai-batches.js";

const SHOWN = { shown: 10 };
const REPLY_KEY = /^[\da-f]{64}$/;

/** The files of `--import-replies`. Their lines wait in a working database until their questions are asked. */
export class ReplyFiles {
  private readonly warnings = {
    malformed: new Tally("Lines that are not batch output, passed over", SHOWN),
    unknown: new Tally("Lines whose custom_id this command does not ask, passed over", SHOWN),
    repeated: new Tally("Lines whose custom_id another line answers, passed over", SHOWN),
    failed: new Tally("Errors that are stored as failures", SHOWN),
    retriable: new Tally("Errors whose requests are left to be asked again", SHOWN),
    stored: new Tally("Lines whose request has a stored reply already, passed over"),
  };

  constructor(private readonly index: Database) {
    index.exec(`CREATE TABLE lines (id INTEGER PRIMARY KEY, key TEXT NOT NULL, json TEXT NOT NULL);
                CREATE INDEX lines_by_key ON lines (key)`);
  }

  async load(path: string): Promise<void> {
    let [number, results] = [0, 0];
    for await (const text of readTextLines(path)) {
      const place = `${path}:${++number}`;
      const line = tryParseExact(text);
      const result = isJsonObject(line) ? readResultLine(line) : undefined;
      if (result) {
        results++;
        const key = REPLY_KEY.test(result.key) ? result.key : "";
        this.index.run("INSERT INTO lines (key, json) VALUES (?, ?)", key, JSON.stringify([place, result.outcome]));
      } else if (text.trim()) this.warnings.malformed.add(place);
    }
    if (results > 0) return;
    throw new InputError('no line has a "custom_id" with a "response" or an "error"', {
      place: path,
      fix: "Give the output of the batch, as JSON Lines, and not its requests.",
    });
  }

  /** The key's first reply, or else its first error that is final. */
  take(key: string, read: (outcome: ItemOutcome) => Reply | CallError): Reply | undefined {
    const readings = this.remove(key).map(([place, outcome]) => ({ place, outcome, reply: read(outcome) }));
    const final = readings.filter(({ reply }) => !(reply instanceof CallError));
    const chosen = final.find(({ outcome }) => !isError(outcome)) ?? final[0];
    if (!chosen || chosen.reply instanceof CallError) {
      for (const { place, reply } of readings) this.warnings.retriable.add(`${place}: ${problemOf(reply)}`);
      return undefined;
    }
    for (const other of readings) if (other !== chosen) this.warnings.repeated.add(other.place);
    if (isError(chosen.outcome)) this.warnings.failed.add(`${chosen.place}: ${problemOf(chosen.reply)}`);
    return chosen.reply;
  }

  /** For a key that needs no reply. */
  passOver(key: string): void {
    for (const [place] of this.remove(key)) this.warnings.stored.add(place);
  }

  report(warn: Warn): void {
    const sql = "SELECT json FROM lines ORDER BY id";
    this.index.each<{ json: string }>(sql, ({ json }) => this.warnings.unknown.add(JSON.parse(json)[0]));
    for (const tally of Object.values(this.warnings)) tally.report(warn);
  }

  private remove(key: string): [place: string, outcome: ItemOutcome][] {
    const lines = this.index.allJson<[string, ItemOutcome]>("SELECT json FROM lines WHERE key = ? ORDER BY id", key);
    if (lines.length > 0) this.index.run("DELETE FROM lines WHERE key = ?", key);
    return lines;
  }
}

function isError(outcome: ItemOutcome): boolean {
  return "unrun" in outcome || outcome.status >= 300 || (isJsonObject(outcome.body) && Boolean(outcome.body.error));
}

function problemOf(reply: Reply | CallError): string {
  return (reply instanceof CallError ? reply.message : (reply.detail ?? reply.ending)).replace(/\.$/, "");
}
