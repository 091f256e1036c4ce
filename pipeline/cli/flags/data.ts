import type { ReferenceName } from "../../scoring/references.js";
import type { FlagTable } from "./flag.js";
import { columns, number, oneOf, repeatable, text, wholeNumber } from "./readers.js";

/** What is read, and where the result goes. */
export interface DataFlags {
  out?: string;
  json?: boolean;
  seed?: number;
  limit?: number;
  data?: string[];
  assumeCorrect?: boolean;
  skipInvalid?: boolean;
  column?: Record<string, string[]>;
  reference?: ReferenceName;
}

export const DATA_FLAGS: FlagTable<DataFlags> = {
  out: { value: "DIR", help: "The run folder (default: reports/<name>)", read: text },
  json: { help: "Print the result alone, as JSON" },
  seed: {
    value: "N",
    help: "Seed for every random choice (default: 1)",
    read: number("a whole number", Number.isInteger),
  },
  limit: { value: "N", help: "Use this many records, chosen by the seed", read: wholeNumber(1) },
  data: {
    value: "PATH",
    help: "Your own records or traces, in place of synthesized records; repeatable",
    read: repeatable(text),
  },
  assumeCorrect: { help: "Take each trace as ground truth, even if it is not marked successful" },
  skipInvalid: { help: "Leave out the rows that cannot be read, and count them" },
  column: {
    value: "FIELD=NAME",
    help: "Your table's name for a field, as in score=grade; repeatable, and each score is a judge",
    read: columns,
  },
  reference: {
    value: "NAME",
    help: "The trusted score: positional, graph, executed, recorded or human",
    read: oneOf(["positional", "graph", "executed", "recorded", "human"]),
  },
};
