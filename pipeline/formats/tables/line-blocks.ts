import { isUtf8 } from "node:buffer";
import { LONGEST_TEXT, tooLong } from "../limits.js";
import { fileError, openBytes, readLineBatches } from "../text-file.js";

export const NEWLINE = 0x0a;
export const RETURN = 0x0d;
/** Each wait for the disk costs as much as reading a hundred rows. */
const CHUNK_BYTES = 2 ** 19;

/** A file's text as blocks of UTF-8, each of which ends a line. Most of a table need never be decoded. */
export async function* readLineBlocks(path: string): AsyncGenerator<Buffer> {
  try {
    let unfinished: Buffer[] = [];
    let waiting = 0;
    for await (const bytes of utf8Bytes(path)) {
      const end = endOfLastLine(bytes);
      if (end > 0) {
        yield checked(Buffer.concat([...unfinished, bytes.subarray(0, end)]));
        [unfinished, waiting] = [[], 0];
      }
      unfinished.push(bytes.subarray(end));
      waiting += bytes.length - end;
      if (waiting > LONGEST_TEXT) throw tooLong("a line", path);
    }
    if (waiting > 0) yield checked(Buffer.concat([...unfinished, Buffer.of(NEWLINE)]));
  } catch (error) {
    throw fileError(path, error);
  }
}

async function* utf8Bytes(path: string): AsyncGenerator<Buffer> {
  let isWide: boolean | undefined;
  for await (const bytes of await openBytes(path, CHUNK_BYTES)) {
    // UTF-16 opens with a byte order mark or has a zero in its first character.
    isWide ??= bytes.subarray(0, 2).some((byte: number) => byte === 0 || byte === 0xff);
    if (isWide) break;
    yield bytes;
  }
  if (!isWide) return;
  for await (const lines of readLineBatches(path)) yield Buffer.from(lines.map((line) => `${line}\n`).join(""));
}

/** A return at the very end may be half of a line end. */
function endOfLastLine(bytes: Buffer): number {
  return bytes.lastIndexOf(NEWLINE) + 1 || bytes.subarray(0, -1).lastIndexOf(RETURN) + 1;
}

/** Where the bytes are not UTF-8, it is the decoder that says so. */
function checked(block: Buffer): Buffer {
  if (!isUtf8(block)) new TextDecoder("utf-8", { fatal: true }).decode(block);
  return block;
}
