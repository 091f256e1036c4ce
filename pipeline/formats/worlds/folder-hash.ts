import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { relative, sep } from "node:path";
import { listFiles } from "../list-files.js";
import { fileError } from "../text-file.js";

/** A hash of the names and bytes of the files at or under a path. A copy elsewhere has the same hash. */
export function hashFiles(root: string): string {
  const hash = createHash("sha256");
  for (const { path } of existsSync(root) ? listFiles([root]) : []) {
    try {
      const bytes = readFileSync(path);
      hash.update(JSON.stringify([relative(root, path).split(sep), bytes.length])).update(bytes);
    } catch (error) {
      throw fileError(path, error);
    }
  }
  return hash.digest("hex");
}

export function joinHashes(hashes: string[]): string {
  return createHash("sha256").update(hashes.join()).digest("hex");
}
