import { type Command, defineCommand } from "../../terminal/command.js";
import { BATCHES, CALLS } from "../../terminal/flags/calls.js";
import { output, RECORDS, reference } from "../../terminal/flags/data.js";
import { text } from "../../terminal/flags/readers.js";

export const STUDY_REFERENCE: ReturnType<typeof reference> = reference(
  "positional, graph, executed, recorded or human (default: the study's)",
);
export const STUDY_RECORDS: typeof RECORDS = {
  ...RECORDS,
  seed: { ...RECORDS.seed, help: "Seed for every random choice (default: the study's)" },
};
export const STUDY_OUTPUT: ReturnType<typeof output> = output("The run folder (default: reports/<study name>)");

/** Every stage takes the same flags, so that stages run one by one can do all that `run` does. */
const STAGE_FLAGS = {
  Study: {
    only: { value: "NAME", help: "Call only the generator or judge of this name", read: text },
    shard: { value: "I/N", help: "Take part I of N of the records; I runs from 1 to N, or from 0 to N-1", read: text },
    ...STUDY_REFERENCE,
  },
  Records: STUDY_RECORDS,
  Output: STUDY_OUTPUT,
  "Calls and cost": CALLS,
  Batches: BATCHES,
};

export const STUDY_COMMANDS: Command[] = [
  defineCommand({
    name: "run",
    operand: "<study>",
    summary: "Run a study's grid of generators and judges; run it again to resume",
    details: '<study> is a YAML or JSON file, and "voirdire init" writes one. It exits with 5 if work is pending.',
    flags: STAGE_FLAGS,
    examples: ["run study.yaml --dry-run", "run study.yaml --max-cost 20", "run study.yaml --batch"],
    load: async () => (await import("./action.js")).runStage(),
  }),
  defineCommand({
    name: "demo",
    summary: "Run an audit and a grid on simulated models, with no key and no network",
    details: 'The grid goes in the run folder, and the audit in a folder "audit" inside it.',
    flags: { Flags: { limit: RECORDS.limit, seed: RECORDS.seed, ...output("The run folder (default: reports/demo)") } },
    examples: ["demo"],
    load: async () => (await import("./demo.js")).demoCommand,
  }),
  defineCommand({
    name: "init",
    operand: "[file]",
    summary: "Write a commented study file",
    details: "[file] is study.yaml, or is named after --from. No file is overwritten.",
    flags: {
      Flags: {
        from: {
          value: "NAME",
          help: "Copy one of the paper's studies: paper, paper-temperature and so on",
          read: text,
        },
        out: output("The folder to write the file in (default: this one)").out,
      },
    },
    examples: ["init", "init grid.yaml", "init --from paper"],
    load: async () => (await import("./init.js")).initCommand,
  }),
  defineCommand({
    name: "generate",
    operand: "<study>",
    summary: "Ask a study's generators for their plans",
    flags: STAGE_FLAGS,
    examples: ["generate study.yaml --only llama"],
    load: async () => (await import("./action.js")).runStage("generate"),
  }),
  defineCommand({
    name: "judge",
    operand: "<study>",
    summary: "Ask a study's judges about the plans made so far",
    flags: STAGE_FLAGS,
    examples: ["judge study.yaml --only qwen"],
    load: async () => (await import("./action.js")).runStage("judge"),
  }),
];
