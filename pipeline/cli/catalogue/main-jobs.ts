import type { Command } from "../command.js";
import { BATCHES, CALLS, JUDGE, MODEL_SETTINGS, OUTPUT, RECORDS } from "./shared-flags.js";
import { STAGE_FLAGS, STUDY_HELP } from "./studies.js";

const section = "Main jobs";

export const MAIN_JOBS: Command[] = [
  {
    name: "audit",
    section,
    summary: "Test a judge on planted faults: pass, fail or inconclusive",
    details:
      "It needs --judge, and no labels. It exits with 0 for a pass, 3 for a fail, 4 if inconclusive and 5 if work is pending.",
    flags: {
      Judge: JUDGE,
      Records: ["data", ...RECORDS],
      Gate: ["minDetection", "maxFalseAlarms", "minProbeDetection", "maxProbeFalseAlarms", "against"],
      "Further tests": ["anchoring", "repeats"],
      Output: [...OUTPUT, "junit"],
      ...MODEL_SETTINGS,
      ...CALLS,
      ...BATCHES,
    },
    help: { out: "The run folder (default: reports/audit)" },
    examples: [
      "audit --judge simulated:order-blind",
      "audit --judge openai:gpt-5.4 --rubric my-prompt.md --dry-run",
      "audit --judge compatible:my-model --base-url http://localhost:8000/v1",
      "audit --judge 'exec:python3 judge.py' --data traces/",
    ],
    load: async () => (await import("../commands/audit.js")).auditCommand,
  },
  {
    name: "compare",
    operand: "[source]",
    section,
    summary: "Find the best of two or more rubrics or judges, and how sure that is",
    details:
      "Repeat --rubric or --judge for each. They are compared on planted faults, unless [source] names a study, a run folder or a verdict table: then the two flags pick names in it.",
    flags: {
      Contenders: JUDGE,
      Comparison: ["measure", "confirm"],
      Records: ["data", ...RECORDS, "column"],
      Output: OUTPUT,
      ...MODEL_SETTINGS,
      ...CALLS,
      ...BATCHES,
    },
    help: {
      limit: "Use this many records, chosen by the seed (default: 800, or all of a study's)",
      out: "The run folder (default: reports/compare, or reports/<source>-compare)",
    },
    examples: [
      "compare --judge openai:gpt-5.4 --rubric old.md --rubric new.md",
      "compare --judge openai:gpt-5.4 --judge module:judge.ts",
      "compare verdicts.csv --scale 1-5",
    ],
    load: async () => (await import("../commands/compare.js")).compareCommand,
  },
  {
    name: "run",
    operand: "<study>",
    section,
    summary: "Run a study's grid of generators and judges; run it again to resume",
    details: '<study> is a YAML or JSON file, and "voirdire init" writes one. It exits with 5 if work is pending.',
    flags: STAGE_FLAGS,
    help: STUDY_HELP,
    examples: ["run study.yaml --dry-run", "run study.yaml --max-cost 20", "run study.yaml --batch"],
    load: async () => (await import("../commands/run.js")).runStage(),
  },
];
