import { InputError } from "../../records/errors.js";
import type { KeyPath } from "../../records/schema-check.js";
import { suggest } from "../../records/suggest.js";
import { type CatalogueFile, isBoolean, slotsIn, type ToolEntry, withParts } from "./catalogue.js";

type CatalogueFault = [path: KeyPath, problem: string, fix: string];
type KindEntry = CatalogueFile["kinds"][string];

const VALUE_SOURCES = ["pattern", "examples", "choices", "range", "date"] as const;

/** Checks what the schema cannot, and throws at the first fault. */
export function checkCatalogue(file: CatalogueFile, placeOf: (path: KeyPath) => string): void {
  const within = (prefix: KeyPath, faults: Iterable<CatalogueFault>): CatalogueFault[] =>
    [...faults].map(([path, problem, fix]) => [[...prefix, ...path], problem, fix]);
  const [fault] = [
    ...Object.entries(file.kinds).flatMap(([name, kind]) => within(["kinds", name], kindFaults(kind))),
    ...Object.entries(file.tools).flatMap(([name, tool]) =>
      within(["tools", name], [...linkFaults(tool, file), ...wordingFaults(tool)]),
    ),
    ...repeats(file),
  ];
  if (fault) throw new InputError(fault[1], { place: placeOf(fault[0]), fix: fault[2] });
}

function* kindFaults(kind: KindEntry): Iterable<CatalogueFault> {
  if (VALUE_SOURCES.filter((key) => kind[key]).length !== 1) {
    yield [[], "a kind needs one source of values", `Give exactly one of: ${VALUE_SOURCES.join(", ")}.`];
  }
  const [least = 0, most = 1, step = 1] = kind.range ?? [];
  if (!(least < most && step > 0))
    yield [["range"], "the range is empty", "Write [least, most] or [least, most, step]."];
  if (kind.say?.some((template) => !template.includes("{}"))) {
    yield [["say"], "there is no place for the value", "Put {} where it goes."];
  }
}

function* linkFaults(tool: ToolEntry, { kinds, tools }: CatalogueFile): Iterable<CatalogueFault> {
  const optional = Object.entries(tool.optional ?? {});
  const taken = [
    ...Object.entries(tool.takes ?? {}).map(([name, kind]) => ({ path: ["takes", name], kind })),
    ...optional.map(([name, { kind }]) => ({ path: ["optional", name], kind })),
  ];
  const given = Object.entries(tool.gives).map(([name, { kind }]) => ({ path: ["gives", name], kind }));
  for (const { path, kind } of [...taken, ...given]) {
    if (!Object.hasOwn(kinds, kind)) yield [path, `there is no kind "${kind}"`, suggest(kind, Object.keys(kinds))];
  }
  for (const [index, { path, kind }] of taken.entries()) {
    if (taken.findIndex((other) => other.kind === kind) < index) {
      yield [path, `two parameters are of the kind "${kind}", so both would get one value`, "Give each its own kind."];
    }
  }
  for (const [name, { kind, default: value }] of optional) {
    if (value !== undefined && !fits(value, kinds[kind] ?? { description: "" })) {
      yield [["optional", name], `the default is no value of the kind "${kind}"`, "Change one of the two."];
    }
  }
  for (const name of tool.excludes ?? []) {
    if (!Object.hasOwn(tools, name))
      yield [["excludes"], `there is no tool "${name}"`, suggest(name, Object.keys(tools))];
  }
}

function fits(value: unknown, kind: KindEntry): boolean {
  if (isBoolean(kind)) return typeof value === "boolean";
  if (kind.range) return typeof value === "number";
  return typeof value === "string" && (!kind.choices || Object.hasOwn(kind.choices, value));
}

function* wordingFaults(tool: ToolEntry): Iterable<CatalogueFault> {
  if (tool.changes && !tool.ask) yield [[], "no query could ask for this change", 'Add "ask".'];
  const required = Object.keys(tool.takes ?? {});
  const all = [...required, ...Object.keys(tool.optional ?? {})];
  const templates = [
    ...(tool.ask ?? []).map((text, index) => ({ text, path: ["ask", index] })),
    ...Object.entries(tool.gives).flatMap(([field, { phrase }]) =>
      phrase ? [{ text: phrase, path: ["gives", field] }] : [],
    ),
  ];
  for (const { text, path } of templates) {
    const [slots, always] = [slotsIn(text), slotsIn(withParts(text, () => false))];
    for (const slot of slots) if (!all.includes(slot)) yield [path, `{${slot}} is no parameter`, suggest(slot, all)];
    for (const name of all) {
      if (!slots.includes(name)) yield [path, `the text leaves out {${name}}`, "Name every parameter."];
      else if (always.includes(name) !== required.includes(name)) {
        yield [path, `{${name}} is in the wrong place`, "Put optional parameters, and only those, in square brackets."];
      }
    }
  }
}

function* repeats({ tools }: CatalogueFile): Iterable<CatalogueFault> {
  const [names, changes] = [new Set(Object.keys(tools)), new Set<string>()];
  for (const [name, tool] of Object.entries(tools)) {
    for (const alike of tool.alike ?? []) {
      if (names.has(alike.name)) yield [["tools", name, "alike"], `there are two tools "${alike.name}"`, "Rename one."];
      names.add(alike.name);
    }
    if (tool.changes === undefined) continue;
    if (changes.has(tool.changes)) yield [["tools", name, "changes"], "another tool makes this change", "Reword one."];
    changes.add(tool.changes);
  }
}
