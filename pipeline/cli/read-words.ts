import { Parser } from "yargs/helpers";
import { InputError } from "../records/errors.js";
import { nearest } from "../records/suggest.js";
import { type Command, flagsOf } from "./command.js";
import { type Flag, spelled } from "./flags/flag.js";
import { FLAGS, type FlagName, type Flags } from "./flags.js";

/** What other tools call our flags. These are suggested, and never taken. */
const OTHER_NAMES = new Map<string, FlagName>([
  ["prompt", "rubric"],
  ["model", "judge"],
  ["output", "out"],
  ["o", "out"],
  ["api-key", "apiKeyEnv"],
  ["dataset", "data"],
  ["records", "data"],
  ["threshold", "passAt"],
  ["budget", "maxCost"],
]);

const isSwitch = (name: FlagName): boolean => !("read" in FLAGS[name]);

/** Reads what was typed after a command's name. */
export function readWords(command: Command, words: string[]): { operands: string[]; flags: Flags } {
  const names = flagsOf(command);
  for (const word of words.includes("--") ? words.slice(0, words.indexOf("--")) : words) checkFlag(command, word);
  const parsed = Parser(words, {
    boolean: names.filter(isSwitch).map(spelled),
    string: names.filter((name) => !isSwitch(name)).map(spelled),
    configuration: { "camel-case-expansion": false, "parse-positional-numbers": false, "dot-notation": false },
  });
  const entries = names.flatMap((name) => {
    const flag: Flag = FLAGS[name];
    const given: unknown = parsed[spelled(name)];
    if (given === undefined) return [];
    return [[name, "read" in flag ? flag.read([given].flat().map(String), `--${spelled(name)}`) : given]];
  });
  const operands = parsed._.map(String);
  checkOperands(command, operands);
  return { operands, flags: Object.fromEntries(entries) };
}

function checkFlag(command: Command, word: string): void {
  const [, dashes, typed = "", value] = /^(--?)([^\d.=-][^=]*)(?:=(.*))?$/s.exec(word) ?? [];
  if (dashes === undefined && !/^--/.test(word)) return;
  const names = flagsOf(command);
  const name = names.find((known) => spelled(known) === typed || (isSwitch(known) && `no-${spelled(known)}` === typed));
  if (name === undefined || dashes !== "--") {
    const flags = names.map((known) => `--${spelled(known)}`);
    const meant = names.find((known) => known === OTHER_NAMES.get(typed));
    const guess = meant ? `--${spelled(meant)}` : nearest(typed, flags);
    throw new InputError(`${command.name} does not take "${word.split("=")[0]}"`, {
      fix: guess ? `Did you mean "${guess}"?` : `See "voirdire ${command.name} --help".`,
    });
  }
  // The parser reads any other value as false, and `--dry-run=1` would then spend money.
  if (isSwitch(name) && value !== undefined && (typed !== spelled(name) || !/^(true|false)$/.test(value))) {
    throw new InputError("takes no value", { place: `--${typed}`, fix: "Give it alone, or leave it out." });
  }
}

function checkOperands({ name, operand = "", examples }: Command, given: string[]): void {
  if (operand.startsWith("<") && given.length === 0) {
    throw new InputError(`${name} needs ${operand}`, { fix: `For example: voirdire ${examples[0]}` });
  }
  const extra = operand.includes("..") ? undefined : given[operand ? 1 : 0];
  if (extra === undefined) return;
  throw new InputError(`${name} does not take "${extra}" on its own`, {
    fix: `Put a flag before each value, and quotes round a value with spaces. See "voirdire ${name} --help".`,
  });
}
