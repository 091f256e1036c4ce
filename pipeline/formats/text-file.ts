import { createReadStream, readFileSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { pipeline, type Readable, Transform } from "node:stream";
import { createGunzip, gunzipSync } from "node:zlib";
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-lite.js";
import { InputError, messageOf } from "../records/errors.js";
import { LONGEST_TEXT, mostUnpacked, tooLong, tooPacked } from "./limits.js";

const SHEET_NAME = /\.(csv|tsv)$/i;

/** The fault of a file whose bytes are not text that we can read. */
export class EncodingError extends InputError {
  constructor(path: string, cause?: unknown) {
    const problem = "this is not UTF-8 or UTF-16 text, or it is UTF-16 with no byte order mark";
    const fix = SHEET_NAME.test(path)
      ? 'Excel\'s plain "CSV" is in an old code page, which the file does not name. Save it as "CSV UTF-8", or as .xlsx.'
      : "Save it as UTF-8.";
    super(problem, { place: path, fix, cause });
  }
}

/** A file's text with `\n` line ends. It is UTF-8, or UTF-16 with a byte order mark, and it may be gzipped. */
export function readTextFile(path: string): string {
  return withFileErrors(path, () => {
    if (statSync(path).size > LONGEST_TEXT) throw tooLong("this document", path);
    const stored = readFileSync(path);
    const bytes = isGzip(stored) ? gunzipWhole(stored, path) : stored;
    return decoderFor(bytes, path)(bytes).replace(/\r\n?/g, "\n");
  });
}

/** The lines of what `readTextFile` would give, without holding the whole file. */
export async function* readTextLines(path: string): AsyncGenerator<string> {
  for await (const lines of readLineBatches(path)) yield* lines;
}

/** The same lines, many at a time: on a table, waiting for each line takes longer than reading it. */
export async function* readLineBatches(path: string): AsyncGenerator<string[]> {
  let unfinished = "";
  let afterReturn = false;
  for await (const text of readTextChunks(path)) {
    if (text === "") continue;
    const fresh: string = afterReturn ? text.replace(/^\n/, "") : text;
    const lines = fresh.split(fresh.includes("\r") ? /\r\n?|\n/ : "\n");
    afterReturn = text.endsWith("\r");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    if (unfinished.length > LONGEST_TEXT) throw tooLong("a line", path);
    yield lines;
  }
  if (unfinished !== "") yield [unfinished];
}

/** Runs something that uses a path, and throws any failure as a `fileError`. */
export function withFileErrors<T>(path: string, use: () => T): T {
  try {
    return use();
  } catch (error) {
    throw fileError(path, error);
  }
}

/** Turns what the system says about a path into words that the user can act on. */
export function fileError(path: string, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  const fault = (problem: string, fix: string): InputError => new InputError(problem, { place: path, fix, cause });
  switch ((cause as NodeJS.ErrnoException).code) {
    case "ENOENT":
    case "ENOTDIR":
      return fault("there is no such file or folder", "Check the path.");
    case "EISDIR":
      return fault("this is a folder", "Name a file inside it.");
    case "EACCES":
    case "EPERM":
      return fault("you are not allowed to read this", "Check its permissions.");
    case "Z_BUF_ERROR":
    case "Z_DATA_ERROR":
      return fault("this gzip file is damaged or cut off", "Copy or compress it again.");
    default:
      return fault(`it could not be read (${messageOf(cause)})`, "Check the file.");
  }
}

async function* readTextChunks(path: string): AsyncGenerator<string> {
  try {
    let decode: Decode | undefined;
    for await (const bytes of await openBytes(path)) {
      decode ??= decoderFor(bytes, path);
      yield decode(bytes, { stream: true });
    }
    yield decode?.() ?? "";
  } catch (error) {
    throw fileError(path, error);
  }
}

/** A file's bytes, unpacked if it is gzipped. */
export async function openBytes(path: string): Promise<Readable> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  const stored = createReadStream(path);
  // The reader of the last stream gets any error, so the callback has nothing to do.
  return isGzip(buffer) ? pipeline(stored, createGunzip(), limited(path), () => {}) : stored;
}

function limited(path: string): Transform {
  let left = mostUnpacked(statSync(path).size);
  return new Transform({
    transform(bytes: Buffer, _encoding, done): void {
      left -= bytes.length;
      done(left < 0 ? tooPacked(path) : null, bytes);
    },
  });
}

function gunzipWhole(stored: Buffer, path: string): Buffer {
  const most = mostUnpacked(stored.length);
  try {
    return gunzipSync(stored, { maxOutputLength: Math.min(most, LONGEST_TEXT) });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_BUFFER_TOO_LARGE") throw error;
    throw most < LONGEST_TEXT ? tooPacked(path) : tooLong("this document", path);
  }
}

function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

type Decode = (bytes?: Uint8Array, options?: { stream: boolean }) => string;

/** Refuses bytes that are not valid, because replacing them would change users' values without a word. */
function decoderFor(start: Uint8Array, path: string): Decode {
  // UTF-16 with no mark can be valid UTF-8, with a zero beside each letter.
  if (start.subarray(0, 2).includes(0)) throw new EncodingError(path);
  const decoder = new TextDecoder(getBOMEncoding(start) ?? "utf-8", { fatal: true });
  return (bytes, options) => {
    try {
      return decoder.decode(bytes, options);
    } catch (cause) {
      throw new EncodingError(path, cause);
    }
  };
}
