import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { expect, it } from "vitest";
import { projectRoot } from "./support/files.js";

const ROWS = [
  ["records", "stats"],
  ["formats", "store", "world"],
  ["scoring", "models"],
  ["probes"],
  ["generation", "judging"],
  ["synth", "table"],
  ["report"],
  ["engine"],
  ["terminal"],
  ["jobs"],
  ["index.ts", "index.js"],
  ["cli"],
];

const source = join(projectRoot, "pipeline");
const folderOf = (path: string) => relative(source, path).split(sep)[0];
const rowOf = (path: string) => ROWS.findIndex((row) => row.includes(folderOf(path)));

it("has each folder import only from the rows above its own", () => {
  const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
  const imports = files.flatMap((name) => {
    const from = join(source, name);
    const specifiers = [...readFileSync(from, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)];
    return specifiers.map(([, specifier]) => ({ from, to: resolve(dirname(from), specifier) }));
  });
  const isAllowed = ({ from, to }) => rowOf(to) >= 0 && (folderOf(from) === folderOf(to) || rowOf(to) < rowOf(from));
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter((edge) => !isAllowed(edge))).toEqual([]);
});
