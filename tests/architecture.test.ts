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
  ["index.ts"],
  ["cli"],
];

const source = join(projectRoot, "pipeline");
const folderOf = (path: string) => relative(source, path).split(sep)[0];
const rowOf = (path: string) => ROWS.findIndex((row) => row.includes(folderOf(path)));

const files = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".ts"));
/** Imports of types count, and so do imports on first use. */
const imports = files.flatMap((name) => {
  const from = join(source, name);
  const specifiers = [...readFileSync(from, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)\.js"/g)];
  return specifiers.map(([, specifier]) => ({ from, to: resolve(dirname(from), `${specifier}.ts`) }));
});

/** The edges that are left once all that start at a source or end at a sink are gone: those in or between circles. */
function inCircles(edges: { from: string; to: string }[]) {
  const [starts, ends] = [new Set(edges.map(({ from }) => from)), new Set(edges.map(({ to }) => to))];
  const left = edges.filter(({ from, to }) => ends.has(from) && starts.has(to));
  return left.length === edges.length ? left : inCircles(left);
}

it("has each folder import only from the rows above its own", () => {
  const isAllowed = ({ from, to }) => rowOf(to) >= 0 && (folderOf(from) === folderOf(to) || rowOf(to) < rowOf(from));
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter((edge) => !isAllowed(edge))).toEqual([]);
});

it("has no files that import each other in a circle", () => {
  expect(inCircles(imports)).toEqual([]);
  const [{ from, to }] = imports;
  expect(inCircles([...imports, { from: to, to: from }])).toContainEqual({ from, to });
});

it("has no jobs that import each other in a circle", () => {
  const jobOf = (path: string) => /^jobs[\\/]([^\\/]+)[\\/]/.exec(relative(source, path))?.[1];
  const between = imports.map(({ from, to }) => ({ from: jobOf(from), to: jobOf(to) }));
  expect(inCircles(between.filter(({ from, to }) => from && to && from !== to))).toEqual([]);
});
