import { expect, it } from "vitest";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { runProgram } from "../../pipeline/cli/program.js";

/** What a command's action would be given. */
async function read(line: string) {
  const given = { operands: [] as string[], flags: {} };
  const action = async (operands: string[], flags: object) => {
    Object.assign(given, { operands, flags });
    return 7;
  };
  const args = (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ""));
  const commands = COMMANDS.map((command) => ({ ...command, load: async () => action }));
  expect(await runProgram(commands, args)).toBe(7);
  return given;
}

it.each(COMMANDS)("takes every example in the help of $name", async ({ examples }) => {
  expect(examples.length).toBeGreaterThan(0);
  for (const example of examples) {
    expect(Object.keys((await read(example)).flags)).toHaveLength(new Set(example.match(/ --\S+/g)).size);
  }
});

it.each([
  ["run --dry-run 007 --seed -3 --max-cost=2.5", ["007"], { dryRun: true, seed: -3, maxCost: 2.5 }],
  ["run --no-wait --batch=true -- --odd.yaml", ["--odd.yaml"], { wait: false, batch: true }],
  ["analyze --scale -1,0,1 t.csv --pass-at -.5", ["t.csv"], { scale: "-1,0,1", passAt: -0.5 }],
  ["compare --rubric a.md --rubric 1e3", [], { rubrics: ["a.md", "1e3"] }],
  ["analyze t.csv --column score=a --column 'score=b c'", ["t.csv"], { columns: { score: ["a", "b c"] } }],
  ["run judge -json", ["judge"], { json: true }],
  ["rank a b --k 2", ["a", "b"], { k: 2 }],
  ["report s.yaml --reference graph", ["s.yaml"], { reference: "graph" }],
])("reads %s", async (line, operands, flags) => {
  expect(await read(line)).toEqual({ operands, flags });
});

it.each([
  ["run s.yaml --dry-run=1", "--dry-run: takes no value"],
  ["run s.yaml --dry-run yes", "run takes one <study>"],
  ["run s.yaml -dry-run=yes", "--dry-run: takes no value"],
  ["run s.yaml --dry-run=", "--dry-run: takes no value"],
  ["run s.yaml --dryRun", 'Did you mean "--dry-run"?'],
  ["run --dryrun s.yaml", 'Did you mean "--dry-run"?'],
  ["run s.yaml --no-dry-run=false", "does not take"],
  ["run s.yaml -- --dry-run", "run takes one <study>"],
  ["audit --judge a --judge b", "--judge: is given more than once"],
  ["audit --judge a --version 2", 'audit does not take "--version"'],
  ["--json", "a command must come first"],
  ["audti --judge a", 'Did you mean "audit"?'],
  ["run s.yaml --no-out", 'run does not take "--no-out"'],
  ["run s.yaml -o x", 'Did you mean "--out"?'],
  ["run s.yaml --max-cost --json", "--max-cost: has no value"],
  ["run s.yaml --max-cost ' '", "--max-cost: has no value"],
  ["run s.yaml --seed 1 --seed 2", "--seed: is given more than once"],
  ["run", "run needs <study>"],
  ["audit --juge x", 'audit does not take "--juge". Did you mean "--judge"?'],
  ["audit --prompt mine.md", 'Did you mean "--rubric"?'],
  ["audit --api-key=secret", 'audit does not take "--api-key". Did you mean "--api-key-env"?'],
  ["audit --judge exec:python3 judge.py", "quotes round a value with spaces"],
  ["demo --frobnicate", 'See "voirdire demo --help".'],
])("refuses %s", async (line, message) => {
  await expect(read(line)).rejects.toThrow(message);
});
