import { type Command, defineCommand } from "../../terminal/command.js";
import { COLUMNS, output, RECORDS, reference } from "../../terminal/flags/data.js";
import { JUDGE } from "../../terminal/flags/judge.js";

const { assumeCorrect, skipInvalid, seed } = RECORDS;
const { scale, passAt } = JUDGE;

export const importFiles: Command = defineCommand({
  name: "import",
  operand: "<paths..>",
  summary: "Turn traces, benchmarks and tables into records, plans and verdicts",
  details: "It writes records.jsonl, plans.jsonl and verdicts.jsonl, whichever the input holds.",
  flags: {
    Flags: {
      assumeCorrect,
      skipInvalid,
      ...COLUMNS,
      scale,
      passAt,
      seed,
      ...output("The folder to write in (default: reports/import)"),
    },
  },
  examples: ["import traces/ --out data", "import requests.jsonl --assume-correct --out data"],
  load: async () => (await import("./action.js")).importCommand,
});

export const score: Command = defineCommand({
  name: "score",
  operand: "<paths..>",
  summary: "Score plans against their ground truth, a JSON line each",
  flags: {
    Flags: {
      ...reference("positional (default), graph, executed, recorded, or human for a labelled run folder"),
      ...RECORDS,
      json: { help: "Changes nothing, since the lines are JSON already" },
    },
  },
  examples: ["score records.jsonl plans.jsonl --reference graph"],
  load: async () => (await import("../score/action.js")).scoreCommand,
});
