import { TOPOLOGIES, type Topology } from "../../records/record.js";
import type { FlagTable } from "./flag.js";
import { number, oneOf, repeatable, text, wholeNumber } from "./readers.js";

/** What `synth` and `init` make. */
export interface MakingFlags {
  from?: string;
  count?: number;
  steps?: number;
  topology?: Topology[];
  lookAlikes?: number;
  catalogue?: string[];
  holdout?: number;
  model?: string;
  tools?: string;
  harden?: string;
  tries?: number;
  check?: string;
  panel?: string[];
}

export const MAKING_FLAGS: FlagTable<MakingFlags> = {
  from: { value: "NAME", help: "Copy one of the paper's studies: paper, paper-temperature and so on", read: text },
  count: { value: "N", help: "How many records to make (default: the paper's 3808)", read: wholeNumber(1) },
  steps: { value: "N", help: "Calls in each ground truth, up to 12 (default: 2 to 5)", read: wholeNumber(1) },
  topology: {
    value: "NAME",
    help: "Make only linear, fan-out, fan-in, diamond, optional-enrichment or loop-like; repeatable",
    read: repeatable(oneOf(TOPOLOGIES)),
  },
  lookAlikes: { value: "N", help: "Look-alike tools in each record (default: 2)", read: wholeNumber(0) },
  catalogue: { value: "PATH", help: "A domain catalogue to use in place of ours; repeatable", read: repeatable(text) },
  holdout: {
    value: "SHARE",
    help: "The share of the records to put in a second file",
    read: number("a share between 0 and 1, such as 0.2", (value) => value > 0 && value < 1),
  },
  model: { value: "SPEC", help: "The model that writes the records (default: none, offline)", read: text },
  tools: { value: "FILE", help: "Your OpenAI, Anthropic or MCP tool list, for --model to write about", read: text },
  harden: { value: "SPEC", help: "Drop the records that this generator solves in every try", read: text },
  tries: { value: "N", help: "Tries for --harden (default: 3)", read: wholeNumber(1) },
  check: { value: "PATH", help: "Make nothing, and put these records or worlds through the gates", read: text },
  panel: {
    value: "SPEC",
    help: "A model that checks the rewritten queries of a sample; repeatable",
    read: repeatable(text),
  },
};
