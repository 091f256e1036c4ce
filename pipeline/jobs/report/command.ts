import { type Command, defineCommand } from "../../terminal/command.js";
import { CALLS } from "../../terminal/flags/calls.js";
import { STUDY_OUTPUT, STUDY_RECORDS, STUDY_REFERENCE } from "../grid/command.js";

export const report: Command = defineCommand({
  name: "report",
  operand: "<study>",
  summary: "Rebuild a study's report from stored replies, with no call",
  details: "Give the flags that the run had. In place of <study>, its run folder will do, and needs none.",
  flags: {
    Flags: { ...STUDY_REFERENCE, ...STUDY_RECORDS, baseUrl: CALLS.baseUrl, store: CALLS.store, ...STUDY_OUTPUT },
  },
  examples: ["report study.yaml", "report reports/demo"],
  load: async () => (await import("./action.js")).reportCommand,
});
