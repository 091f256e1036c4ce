import { type Command, defineCommand } from "../../terminal/command.js";
import { COLUMNS, output, RECORDS } from "../../terminal/flags/data.js";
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
