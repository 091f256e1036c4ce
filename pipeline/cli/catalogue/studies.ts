import type { Command, FlagGroups } from "../command.js";
import { BATCHES, CALLS, OUTPUT, RECORDS } from "./shared-flags.js";

const section = "Studies";

/** Every stage takes the same flags, so that stages run one by one can do all that `run` does. */
export const STAGE_FLAGS: FlagGroups = {
  Study: ["only", "shard", "reference"],
  Records: RECORDS,
  Output: OUTPUT,
  ...CALLS,
  ...BATCHES,
};

export const STUDY_HELP: Command["help"] = {
  reference: "The trusted score: positional, graph, executed, recorded or human (default: the study's)",
  seed: "Seed for every random choice (default: the study's)",
  out: "The run folder (default: reports/<study name>)",
};

export const STUDIES: Command[] = [
  {
    name: "demo",
    section,
    summary: "Run a whole study on simulated models, with no key and no network",
    flags: { Flags: ["limit", "seed", ...OUTPUT] },
    help: { out: "The run folder (default: reports/demo)" },
    examples: ["demo"],
    load: async () => (await import("../commands/demo.js")).demoCommand,
  },
  {
    name: "init",
    operand: "[file]",
    section,
    summary: "Write a commented study file",
    details: "[file] is study.yaml, or is named after --from. No file is overwritten.",
    flags: { Flags: ["from", "out"] },
    help: { out: "The folder to write the file in (default: this one)" },
    examples: ["init", "init grid.yaml", "init --from paper"],
    load: async () => (await import("../commands/init.js")).initCommand,
  },
  {
    name: "generate",
    operand: "<study>",
    section,
    summary: "Ask a study's generators for their plans",
    flags: STAGE_FLAGS,
    help: STUDY_HELP,
    examples: ["generate study.yaml --only llama"],
    load: async () => (await import("../commands/run.js")).runStage("generate"),
  },
  {
    name: "judge",
    operand: "<study>",
    section,
    summary: "Ask a study's judges about the plans made so far",
    flags: STAGE_FLAGS,
    help: STUDY_HELP,
    examples: ["judge study.yaml --only qwen"],
    load: async () => (await import("../commands/run.js")).runStage("judge"),
  },
  {
    name: "report",
    operand: "<study>",
    section,
    summary: "Rebuild a study's report from stored replies, with no call",
    details: "Give the flags that the run had. In place of <study>, its run folder will do, and needs none.",
    flags: { Flags: ["reference", ...RECORDS, "baseUrl", "store", ...OUTPUT] },
    help: STUDY_HELP,
    examples: ["report study.yaml", "report reports/demo"],
    load: async () => (await import("../commands/run.js")).runStage("report"),
  },
  {
    name: "merge",
    operand: "<folders..>",
    section,
    summary: "Join the folders of a study's shards into the whole run, with no call",
    flags: { Flags: OUTPUT },
    help: STUDY_HELP,
    examples: ["merge reports/study-shard-* --out reports/study"],
    load: async () => (await import("../commands/merge.js")).mergeCommand,
  },
];
