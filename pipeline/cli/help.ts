import { groupBy } from "../records/group-by.js";
import { type Command, usageOf } from "./command.js";
import { type Flag, spelled } from "./flags/flag.js";
import { FLAGS, type FlagName } from "./flags.js";

const WIDEST = 120;
const NARROWEST_TEXT = 20;

type Row = [term: string, text: string];
type List = [title: string, rows: Row[]];

export function programHelp(commands: Command[]): string {
  const sections = [...groupBy(commands, ({ section }) => section)].map(
    ([title, own]): List => [title, own.map((command) => [usageOf(command), command.summary])],
  );
  const flags: Row[] = [
    ["-h, --help", "Show this help, or a command's"],
    ["--version", "Show the version"],
  ];
  return [
    "Question your LLM judge before you rely on it.",
    "Usage: voirdire <command> [flags]",
    ...aligned([...sections, ["Flags", flags]]),
    wrapped('Start with "voirdire demo". For examples and flags, see "voirdire <command> --help".', 0),
  ].join("\n\n");
}

export function commandHelp(command: Command): string {
  const { summary, details, examples, flags } = command;
  const groups = Object.entries(flags).map(
    ([title, names]): List => [title, names.map((name) => rowOf(name, command))],
  );
  return [
    `Usage: voirdire ${usageOf(command)} [flags]`,
    [`${summary}.`, ...(details ? [details] : [])].map((text) => wrapped(text, 0)).join("\n"),
    ["Examples:", ...examples.map((example) => `  voirdire ${example}`)].join("\n"),
    ...aligned(groups),
  ].join("\n\n");
}

function rowOf(name: FlagName, { help, values }: Command): Row {
  const flag: Flag = FLAGS[name];
  const value = "value" in flag ? ` ${values?.[name] ?? flag.value}` : "";
  return [`--${spelled(name)}${value}`, help?.[name] ?? flag.help];
}

function aligned(lists: List[]): string[] {
  const indent = Math.max(...lists.flatMap(([, rows]) => rows.map(([term]) => term.length))) + 4;
  return lists.map(([title, rows]) =>
    [`${title}:`, ...rows.map(([term, text]) => `  ${term}`.padEnd(indent) + wrapped(text, indent))].join("\n"),
  );
}

function wrapped(text: string, indent: number): string {
  const room = Math.max(NARROWEST_TEXT, Math.min(WIDEST, process.stdout.columns || WIDEST) - indent);
  const lines = text.match(new RegExp(String.raw`\S.{0,${room - 1}}(?=\s|$)|\S+`, "g")) ?? [];
  return lines.join(`\n${" ".repeat(indent)}`);
}
