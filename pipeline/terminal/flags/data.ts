import type { ReferenceName } from "../../scoring/references.js";
import type { FlagTable } from "./flag.js";
import { columns, number, oneOf, repeatable, text, wholeNumber } from "./readers.js";

export const RECORDS: FlagTable<{ limit: number; seed: number; assumeCorrect: boolean; skipInvalid: boolean }> = {
  limit: { value: "N", help: "Use this many records, chosen by the seed", read: wholeNumber(1) },
  seed: {
    value: "N",
    help: "Seed for every random choice (default: 1)",
    read: number("a whole number", Number.isInteger),
  },
  assumeCorrect: { help: "Take each trace as ground truth, even if it is not marked successful" },
  skipInvalid: { help: "Leave out the rows that cannot be read, and count them" },
};

export const DATA: FlagTable<{ data: string[] }> = {
  data: {
    value: "PATH",
    help: "Your own records or traces (repeatable), or a labelled folder, in place of synthesized conversations",
    read: repeatable(text),
  },
};

export const PROBES_FLAG: FlagTable<{ probes: string[] }> = {
  probes: {
    value: "NAMES",
    help: "Test only these groups (form, meaning, conduct, honesty) or probes, with commas between; module:FILE adds your own",
    read: repeatable(text),
  },
};

export const TOOLS_FLAG: FlagTable<{ tools: string }> = {
  tools: {
    value: "FILE",
    help: "Tool schemas for traces that lack them: an OpenAI, Anthropic, Gemini or MCP list, as JSON or YAML",
    read: text,
  },
};

export const COLUMNS: FlagTable<{ columns: Record<string, string[]> }> = {
  columns: {
    name: "column",
    value: "FIELD=NAME",
    help: "Your table's name for a field, as in score=grade; repeatable, and each score is a judge",
    read: columns,
  },
};

export const JSON_FLAG: FlagTable<{ json: boolean }> = { json: { help: "Print the result alone, as JSON" } };

/** `--out`, with what it means in one command, and `--json`. */
export function output(help: string, value = "DIR"): FlagTable<{ out: string; json: boolean }> {
  return { out: { value, help, read: text }, ...JSON_FLAG };
}

export function reference(choices: string): FlagTable<{ reference: ReferenceName }> {
  const read = oneOf(["positional", "graph", "executed", "recorded", "human"]);
  return { reference: { value: "NAME", help: `The trusted score: ${choices}`, read } };
}
