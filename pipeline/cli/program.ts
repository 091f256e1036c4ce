import { InputError } from "../records/errors.js";
import { packageVersion } from "../records/package-files.js";
import { suggest } from "../records/suggest.js";
import type { Command } from "./command.js";
import { COMMANDS } from "./commands.js";
import { EXIT, type ExitCode } from "./exit-codes.js";
import { commandHelp, programHelp } from "./help.js";

export async function runProgram(args: string[]): Promise<ExitCode> {
  const text = helpOrVersion(args);
  if (text !== undefined) {
    console.log(text);
    return EXIT.done;
  }
  const [name = "", ...words] = args;
  const command = commandNamed(name);
  // The parser takes several times as long to load as Node takes to start, so help does without it.
  const { operands, flags } = (await import("./read-words.js")).readWords(command, words);
  return (await command.load())(operands, flags);
}

function helpOrVersion(args: string[]): string | undefined {
  const words = args.includes("--") ? args.slice(0, args.indexOf("--")) : args;
  const [first = "help", second] = words;
  if (first === "--version") return packageVersion();
  if (first !== "help" && !words.includes("--help") && !words.includes("-h")) return undefined;
  const topic = /^(-|help$)/.test(first) ? second : first;
  return topic === undefined || topic.startsWith("-") ? programHelp(COMMANDS) : commandHelp(commandNamed(topic));
}

function commandNamed(name: string): Command {
  const command = COMMANDS.find((known) => known.name === name);
  if (command) return command;
  if (name.startsWith("-")) {
    throw new InputError("a command must come first", { fix: 'See "voirdire --help", or "voirdire --version".' });
  }
  const names = COMMANDS.map((known) => known.name);
  throw new InputError(`there is no command "${name}"`, { fix: suggest(name, names) });
}
