import { type Command, defineCommand } from "../../terminal/command.js";
import { RECORDS, reference } from "../../terminal/flags/data.js";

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
  load: async () => (await import("./action.js")).scoreCommand,
});
