import { type Command, defineCommand } from "../../terminal/command.js";
import { COLUMNS, output, RECORDS } from "../../terminal/flags/data.js";
import { JUDGE } from "../../terminal/flags/judge.js";

export const analyze: Command = defineCommand({
  name: "analyze",
  operand: "<path>",
  summary: "Report on verdicts that you already have, with no call",
  details:
    "<path> is a run folder, the released AgentJudgeBench files, or a table (CSV, TSV, .xlsx, JSON or Parquet) with the fields item, score and reference: what was judged, the judge's answer and the trusted one.",
  flags: {
    Flags: {
      ...COLUMNS,
      scale: {
        ...JUDGE.scale,
        help: "The scale of the scores: pass/fail, 0,1,2, 1-10, 0..1, ordered:bad,fair,good or unordered:A,B,tie",
      },
      passAt: JUDGE.passAt,
      skipInvalid: RECORDS.skipInvalid,
      seed: RECORDS.seed,
      ...output("Where to write (default: a run folder itself, or reports/<name>)"),
    },
  },
  examples: [
    "analyze reports/demo",
    "analyze verdicts.parquet --scale 1-5",
    "analyze wide.csv --column item=id --column score=gpt --column score=claude --column reference=human",
  ],
  load: async () => (await import("./action.js")).analyzeCommand,
});
