import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json } from "../../records/json.js";
import { firstLines, parseDataRow } from "../json-rows.js";
import type { Listener, PlacedValue } from "../listener.js";
import { readTextFile } from "../text-file.js";
import { openZip } from "../zip.js";

const ARCHIVE_NAME = /\.eval$/i;
const LOG_START = /^\s*\{\s*"version":\s*\d+,\s*"status":\s*"\w+",\s*"eval":/;

/** Inspect's files have a reader of their own: one kind is a zip, and the other is parsed whole. */
export async function isInspectFile(path: string): Promise<boolean> {
  if (ARCHIVE_NAME.test(path)) return true;
  const lines = await firstLines(path, 4);
  return lines[0]?.trim() === "{" && LOG_START.test(lines.join(""));
}

/** A JSON log whole, or each sample of an archive as a log of its own. */
export async function* inspectRows(path: string, listener: Listener): AsyncGenerator<PlacedValue> {
  if (!ARCHIVE_NAME.test(path)) {
    yield { value: parseLog(readTextFile(path), path, listener), place: path };
    return;
  }
  const zip = await openZip(path);
  try {
    const read = async (name: string): Promise<Json> => parseLog(await zip.readText(name), `${path}/${name}`, listener);
    // A run that was stopped has only its journal.
    const header = ["header.json", "_journal/start.json"].find((name) => zip.names.includes(name));
    if (!header) throw new InputError("this archive is no Inspect log", { place: path, fix: "Check the file." });
    const start = await read(header);
    const log = { eval: isJsonObject(start) ? (start.eval ?? null) : null };
    const names = zip.names.filter((name) => /^samples\/[^/]+\.json$/.test(name));
    if (names.length === 0) yield { value: log, place: path };
    for (const name of names.sort(new Intl.Collator("en", { numeric: true }).compare)) {
      yield { value: { ...log, samples: [await read(name)] }, place: `${path}/${name}` };
    }
  } finally {
    zip.close();
  }
}

function parseLog(text: string, place: string, { note }: Listener): Json {
  const { value, notes } = parseDataRow(text, place, 1);
  for (const what of notes) note(what, place);
  return value;
}
