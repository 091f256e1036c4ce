import type { Command } from "../command.js";
import { CALLS, MODEL_SETTINGS, OUTPUT, RECORDS } from "./shared-flags.js";

const section = "Records and plans";

export const RECORDS_AND_PLANS: Command[] = [
  {
    name: "synth",
    section,
    summary: "Make records, or check anyone's",
    details: "With no --model, --harden or --panel it makes no call. --check exits with 3 if a record fails a gate.",
    flags: {
      Records: ["count", "seed", "steps", "topology", "lookAlikes", "catalogue", "holdout"],
      "With a model": ["model", "tools", "harden", "tries"],
      Checking: ["check", "panel", "limit", "skipInvalid"],
      Output: OUTPUT,
      ...MODEL_SETTINGS,
      ...CALLS,
    },
    help: {
      out: "The records file (default: records.jsonl)",
      limit: "Check this many records, chosen by the seed (default: all, or 198 for --panel)",
    },
    values: { out: "FILE" },
    examples: [
      "synth --count 600 --seed 1 --out records.jsonl",
      "synth --model openai:gpt-5.4 --tools tools.json --count 50",
      "synth --check records.jsonl",
    ],
    load: async () => (await import("../commands/synth.js")).synthCommand,
  },
  {
    name: "import",
    operand: "<paths..>",
    section,
    summary: "Turn traces, benchmarks and tables into records, plans and verdicts",
    details: "It writes records.jsonl, plans.jsonl and verdicts.jsonl, whichever the input holds.",
    flags: { Flags: ["assumeCorrect", "skipInvalid", "column", "scale", "passAt", "seed", ...OUTPUT] },
    help: { out: "The folder to write in (default: reports/import)" },
    examples: ["import traces/ --out data", "import requests.jsonl --assume-correct --out data"],
    load: async () => (await import("../commands/import.js")).importCommand,
  },
  {
    name: "score",
    operand: "<paths..>",
    section,
    summary: "Score plans against their ground truth, a JSON line each",
    flags: { Flags: ["reference", ...RECORDS, "json"] },
    help: {
      reference:
        "The trusted score: positional (default), graph, executed, recorded, or human for a labelled run folder",
      json: "Changes nothing, since the lines are JSON already",
    },
    examples: ["score records.jsonl plans.jsonl --reference graph"],
    load: async () => (await import("../commands/score.js")).scoreCommand,
  },
];
