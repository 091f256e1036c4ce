import { type Command, defineCommand } from "../../terminal/command.js";
import { JSON_FLAG, RECORDS } from "../../terminal/flags/data.js";
import { number, oneOf, repeatable, text, wholeNumber } from "../../terminal/flags/readers.js";

export const label: Command = defineCommand({
  name: "label",
  operand: "<path>",
  summary: "Label a sample of your traces, or of a run's plans, blind, on a local page or in a spreadsheet",
  flags: {
    Sample: {
      needed: { help: "Show just the traces that the run's decision waits for" },
      count: {
        value: "N",
        help: "How many plans to draw; a larger count extends the sample (default: 100)",
        read: wholeNumber(1),
      },
      by: {
        value: "FIELD",
        help: "Strata: flags (the judges'; default), generator, difficulty, topology, domain or none; repeatable",
        read: repeatable(oneOf(["flags", "generator", "difficulty", "topology", "domain", "none"])),
      },
      seed: { ...RECORDS.seed, help: "Seed for the sample (default: the run's)" },
      redraw: { help: "Draw the sample afresh, from the run as it is now; every label is kept" },
    },
    Labelling: {
      annotator: { value: "NAME", help: "Who is labelling (default: the page asks, or the sheet says)", read: text },
      showGroundTruth: { help: "Show annotators the ground truth; their labels say that they saw it" },
      port: {
        value: "N",
        help: "The port on 127.0.0.1 (default: the last one, or a free one)",
        read: number("a port from 1 to 65535", (value) => Number.isInteger(value) && value >= 1 && value <= 65_535),
      },
      export: { value: "FILE", help: "Write the sample as a blind .xlsx or CSV sheet, and serve no page", read: text },
      import: { value: "FILE", help: "Read labels from a filled sheet, and serve no page", read: text },
      skipInvalid: RECORDS.skipInvalid,
    },
    Output: {
      out: {
        value: "DIR",
        help: "For traces: the folder that keeps the labels (default: reports/NAME-labels)",
        read: text,
      },
      ...JSON_FLAG,
    },
  },
  examples: [
    "label reports/demo",
    "label reports/demo --export sheet.csv",
    "label reports/demo --import sheet.csv --annotator me",
  ],
  load: async () => (await import("./action.js")).labelCommand,
});
