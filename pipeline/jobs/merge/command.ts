import { type Command, defineCommand } from "../../terminal/command.js";
import { output } from "../../terminal/flags/data.js";

export const merge: Command = defineCommand({
  name: "merge",
  operand: "<folders..>",
  summary: "Join the folders of a study's shards into the whole run, with no call",
  flags: { Flags: output("The run folder (default: reports/<study name>)") },
  examples: ["merge reports/study-shard-* --out reports/study"],
  load: async () => (await import("./action.js")).mergeCommand,
});
