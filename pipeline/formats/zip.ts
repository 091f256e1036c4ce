import { statSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { crc32, inflateRawSync } from "node:zlib";
import type { Entry, ZipFile } from "yauzl";
import { InputError, messageOf } from "../records/errors.js";
import { LONGEST_TEXT, mostUnpacked, tooLong, tooPacked } from "./limits.js";

export interface Zip {
  names: string[];
  readText(name: string): Promise<string>;
  close(): void;
}

const [STORED, DEFLATE, ZSTANDARD] = [0, 8, 93];

/** Reads entries into memory, and never to disk. Of two entries with one name, the later is used, as in Python. */
export async function openZip(path: string): Promise<Zip> {
  const { openPromise } = await import("yauzl");
  let zip: ZipFile | undefined;
  try {
    const opened = await openPromise(path, { autoClose: false });
    zip = opened;
    const entries = new Map<string, Entry>();
    for await (const entry of opened.eachEntry()) entries.set(entry.fileName, entry);
    // An archive can misstate its sizes, so `unpacked` also checks each entry against its stated size.
    const sizes = [...entries.values()].map((entry) => entry.uncompressedSize);
    if (sizes.some((size) => size > LONGEST_TEXT)) throw tooLong("an entry of this archive", path);
    if (sizes.reduce((sum, size) => sum + size, 0) > mostUnpacked(statSync(path).size)) throw tooPacked(path);
    return {
      names: [...entries.keys()],
      readText: (name) =>
        unpacked(opened, entries.get(name) as Entry).then(String, (cause) => Promise.reject(damaged(path, cause))),
      close: () => opened.close(),
    };
  } catch (cause) {
    zip?.close();
    throw damaged(path, cause);
  }
}

async function unpacked(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const { compressionMethod: method, uncompressedSize: size, fileName } = entry;
  if (![STORED, DEFLATE, ZSTANDARD].includes(method)) throw new Error(`its compression method, ${method}, is unknown`);
  let bytes: Buffer = await buffer(await zip.openReadStreamPromise(entry, { decodeFileData: false }));
  if (method === DEFLATE) bytes = inflateRawSync(bytes, { maxOutputLength: size + 1 });
  if (method === ZSTANDARD) bytes = await fromZstandard(bytes, size);
  if (bytes.length !== size || crc32(bytes) !== entry.crc32) throw new Error(`${fileName} fails its checksum`);
  return bytes;
}

/** Node has Zstandard only from version 22. */
async function fromZstandard(packed: Buffer, size: number): Promise<Buffer> {
  const { Decompress } = await import("fzstd");
  const bytes = Buffer.alloc(size);
  let filled = 0;
  new Decompress((chunk) => {
    if (filled + chunk.length > size) throw new Error("an entry is larger than it says");
    bytes.set(chunk, filled);
    filled += chunk.length;
  }).push(packed, true);
  return bytes;
}

function damaged(place: string, cause: unknown): InputError {
  if (cause instanceof InputError) return cause;
  return new InputError(`this archive cannot be read (${messageOf(cause)})`, {
    place,
    fix: "Check that it is whole.",
    cause,
  });
}
