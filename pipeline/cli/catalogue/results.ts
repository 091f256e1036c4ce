import type { Command } from "../command.js";
import { BATCHES, CALLS, JUDGE, MODEL_SETTINGS, OUTPUT, RECORDS } from "./shared-flags.js";

const section = "Verdicts, labels and agents";

export const RESULTS: Command[] = [
  {
    name: "analyze",
    operand: "<path>",
    section,
    summary: "Report on verdicts that you already have, with no call",
    details:
      "<path> is a run folder, the released AgentJudgeBench files, or a table (CSV, TSV, JSON or Parquet) with the fields item, score and reference: what was judged, the judge's answer and the trusted one.",
    flags: { Flags: ["column", "scale", "passAt", "skipInvalid", "seed", ...OUTPUT] },
    help: {
      scale: "The scale of the scores: pass/fail, 0,1,2, 1-10, 0..1, ordered:bad,fair,good or unordered:A,B,tie",
      out: "Where to write (default: a run folder itself, or reports/<name>)",
    },
    examples: [
      "analyze reports/demo",
      "analyze verdicts.parquet --scale 1-5",
      "analyze wide.csv --column item=id --column score=gpt --column score=claude --column reference=human",
    ],
    load: async () => (await import("../commands/analyze.js")).analyzeCommand,
  },
  {
    name: "label",
    operand: "<run>",
    section,
    summary: "Label a sample of a run's plans blind, on a local page or in a spreadsheet",
    flags: {
      Sample: ["count", "by", "seed", "redraw"],
      Labelling: ["annotator", "showGroundTruth", "port", "export", "import", "skipInvalid"],
      Output: ["json"],
    },
    help: {
      count: "How many plans to draw; a larger count extends the sample (default: 100)",
      seed: "Seed for the sample (default: the run's)",
    },
    examples: [
      "label reports/demo",
      "label reports/demo --export sheet.csv",
      "label reports/demo --import sheet.csv --annotator me",
    ],
    load: async () => (await import("../commands/label.js")).labelCommand,
  },
  {
    name: "pass-rate",
    operand: "<path>",
    section,
    summary: "Correct a judge's pass rate with a labelled sample",
    details: "<path> is a run folder, a verdict table, or traces. Only traces are put to a judge.",
    flags: {
      Labels: ["labels", "sample", "width"],
      Judge: JUDGE,
      Records: ["limit", "seed", "skipInvalid", "column"],
      Output: OUTPUT,
      ...MODEL_SETTINGS,
      ...CALLS,
      ...BATCHES,
    },
    help: {
      judge: "Which judge's verdicts to use; for traces, the judge to ask",
      rubric: "Which rubric's verdicts to use; for traces, your prompt file or a built-in rubric (default: thorough)",
      out: "For traces, the run folder (default: reports/traffic); otherwise where the report goes",
    },
    examples: [
      "pass-rate traces/ --judge openai:gpt-5.4 --out reports/march",
      "pass-rate reports/march --width 0.05",
      "pass-rate verdicts.csv --labels labels.csv --sample random",
    ],
    load: async () => (await import("../commands/pass-rate.js")).passRateCommand,
  },
  {
    name: "rank",
    operand: "<paths..>",
    section,
    summary: "Rank agents, and see whether a judge would pick the same one",
    details: "It needs --judge. <paths..> hold the records, and the plans that two or more agents made for them.",
    flags: {
      Judge: JUDGE,
      Ranking: ["agents", "k", "reference"],
      Records: RECORDS,
      Output: OUTPUT,
      ...MODEL_SETTINGS,
      ...CALLS,
      ...BATCHES,
    },
    help: {
      reference: "The trusted score: graph (default), positional, executed or recorded",
      out: "The run folder (default: reports/rank)",
    },
    examples: [
      "rank records.jsonl plans.jsonl --judge rules:schema --agents agents.yaml",
      "rank traces/ --judge openai:gpt-5.4 --reference recorded --dry-run",
    ],
    load: async () => (await import("../commands/rank.js")).rankCommand,
  },
];
