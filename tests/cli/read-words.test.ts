import { expect, it } from "vitest";
import type { Command } from "../../pipeline/cli/command.js";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { readWords } from "../../pipeline/cli/read-words.js";

function read(line: string) {
  const [name, ...words] = (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));
  return readWords(COMMANDS.find((command) => command.name === name) as Command, words);
}

it.each(COMMANDS)("takes every example in the help of $name", ({ examples }) => {
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    expect(Object.keys(read(example).flags)).toHaveLength(new Set(example.match(/ --\S+/g)).size);
  }
});

it.each([
  ["run --dry-run 007 --seed -3 --max-cost=2.5", ["007"], { dryRun: true, seed: -3, maxCost: 2.5 }],
  ["run --no-wait --batch=true -- --odd.yaml", ["--odd.yaml"], { wait: false, batch: true }],
  ["compare --rubric a.md --rubric 1e3", [], { rubric: ["a.md", "1e3"] }],
  ["analyze t.csv --column score=a --column 'score=b c'", ["t.csv"], { column: { score: ["a", "b c"] } }],
  ["rank a b --k 2", ["a", "b"], { k: 2 }],
  ["report s.yaml --reference graph", ["s.yaml"], { reference: "graph" }],
])("reads %s", (line, operands, flags) => {
  expect(read(line)).toEqual({ operands, flags });
});

it.each([
  ["run s.yaml --dry-run=1", "--dry-run: takes no value"],
  ["run s.yaml --dry-run yes", 'run does not take "yes" on its own'],
  ["run s.yaml --no-out", 'run does not take "--no-out"'],
  ["run s.yaml -json", 'Did you mean "--json"?'],
  ["run s.yaml --max-cost --json", "--max-cost: has no value"],
  ["run s.yaml --max-cost ' '", "--max-cost: has no value"],
  ["run s.yaml --seed 1 --seed 2", "--seed: is given more than once"],
  ["run", "run needs <study>"],
  ["audit --juge x", 'audit does not take "--juge". Did you mean "--judge"?'],
  ["audit --prompt mine.md", 'Did you mean "--rubric"?'],
  ["audit --api-key=secret", 'audit does not take "--api-key". Did you mean "--api-key-env"?'],
  ["audit --judge exec:python3 judge.py", "quotes round a value with spaces"],
  ["demo --frobnicate", 'See "voirdire demo --help".'],
])("refuses %s", (line, message) => {
  expect(() => read(line)).toThrow(message);
});
