import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import { listFiles } from "../list-files.js";
import { readTextFile, withFileErrors } from "../text-file.js";

const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*["'](\.\.?\/[^"'\n]*)["']/g;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".json", "/index.js", "/index.ts"];

/** A hash of the names and bytes of the files at or under a path. A copy elsewhere has the same hash. */
export function hashFiles(root: string): string {
  const hash = createHash("sha256");
  for (const { path } of existsSync(root) ? listFiles([root]) : []) {
    const bytes = withFileErrors(path, () => readFileSync(path));
    hash.update(JSON.stringify([relative(root, path).split(sep), bytes.length])).update(bytes);
  }
  return hash.digest("hex");
}

/** The files that a module imports by a relative path, directly or through others. No code is run to find them. */
export function importsOf(module: string): string[] {
  const found = new Set([module]);
  for (const file of found) {
    for (const [, specifier = ""] of readTextFile(file).matchAll(RELATIVE_IMPORT)) {
      const path = resolve(dirname(file), specifier);
      // TypeScript names a source file by what it compiles to.
      const candidates = [...ENDINGS.map((ending) => path + ending), path.replace(/js$/, "ts")];
      for (const each of candidates)
        if (/\.([cm]?[jt]s|json)$/.test(each) && existsSync(each) && statSync(each).isFile()) found.add(each);
    }
  }
  return [...found];
}

export function joinHashes(hashes: string[]): string {
  return createHash("sha256").update(hashes.join()).digest("hex");
}
