import { tryParseExact } from "../../formats/exact-json.js";
import { Tally } from "../../formats/tally.js";
import { readTextLines } from "../../formats/text-file.js";
import { InputError, type Warn } from "../../records/errors.js";
import { isJsonObject } from "../../records/json.js";
import type { Reply } from "../../records/reply.js";
import type { Database } from "../../store/sqlite.js";
import { CallError } from "../endpoint.js";
import type { Outcome } from "./api.js";
import { readResultLine } from "./openai-format.js";

const SHOWN = { shown: 10 };
const REPLY_KEY = /^[\da-f]{64}$/;

interface Line {
  id: number;
  /** The JSON of its place and its outcome. */
  json: string;
}

/** The files of `--import-replies`. Their lines wait in a working database until their questions are asked. */
export class ReplyFiles {
  private readonly oddities = {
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
      } else if (text.trim()) this.oddities.malformed.add(place);
    }
    if (results > 0) return;
    throw new InputError('no line has a "custom_id" with a "response" or an "error"', {
      place: path,
      fix: "Give the output of the batch, as JSON Lines, and not its requests.",
    });
  }

  /** The key's first reply, or else its first error that is final. */
  take(key: string, read: (outcome: Outcome) => Reply | CallError): Reply | undefined {
    const readings = this.remove(key).map(([place, outcome]) => ({ place, outcome, reply: read(outcome) }));
    const final = readings.filter(({ reply }) => !(reply instanceof CallError));
    const chosen = final.find(({ outcome }) => !isError(outcome)) ?? final[0];
    if (!chosen || chosen.reply instanceof CallError) {
      for (const { place, reply } of readings) this.oddities.retriable.add(`${place}: ${wordsOf(reply)}`);
      return undefined;
    }
    for (const other of readings) if (other !== chosen) this.oddities.repeated.add(other.place);
    if (isError(chosen.outcome)) this.oddities.failed.add(`${chosen.place}: ${wordsOf(chosen.reply)}`);
    return chosen.reply;
  }

  /** For a key that needs no reply. */
  passOver(key: string): void {
    for (const [place] of this.remove(key)) this.oddities.stored.add(place);
  }

  report(warn: Warn): void {
    const sql = "SELECT json FROM lines ORDER BY id";
    this.index.each<Line>(sql, ({ json }) => this.oddities.unknown.add(JSON.parse(json)[0]));
    for (const tally of Object.values(this.oddities)) tally.report(warn);
  }

  private remove(key: string): [place: string, outcome: Outcome][] {
    const next = (): Line | undefined => this.index.get("SELECT id, json FROM lines WHERE key = ? ORDER BY id", key);
    const lines: [string, Outcome][] = [];
    for (let line = next(); line; line = next()) {
      lines.push(JSON.parse(line.json));
      this.index.run("DELETE FROM lines WHERE id = ?", line.id);
    }
    return lines;
  }
}

function isError(outcome: Outcome): boolean {
  return "unrun" in outcome || outcome.status >= 300 || (isJsonObject(outcome.body) && Boolean(outcome.body.error));
}

function wordsOf(reply: Reply | CallError): string {
  return (reply instanceof CallError ? reply.message : (reply.detail ?? reply.ending)).replace(/\.$/, "");
}
