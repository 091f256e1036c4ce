import { type Command, defineCommand } from "../../terminal/command.js";
import { COLUMNS, DATA, output, PROBES_FLAG, RECORDS, TOOLS_FLAG } from "../../terminal/flags/data.js";
import { ASKING, JUDGE } from "../../terminal/flags/judge.js";
import { oneOf, type Reader, repeatable, text } from "../../terminal/flags/readers.js";
import { WRITER_FLAGS } from "../audit/written/flags.js";
import { DECIDING_MEASURES, type DecidingMeasure } from "./result.js";

const { judge, rubric, ...judgeSettings } = JUDGE;

/** Takes `balanced-accuracy`, as flags are spelt, and `balancedAccuracy`, as files are. */
const measure: Reader<DecidingMeasure> = (texts, flag) =>
  oneOf(DECIDING_MEASURES)(
    texts.map((given) => given.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase())),
    flag,
  );

export const compare: Command = defineCommand({
  name: "compare",
  operand: "[source]",
  summary: "Find the best of two or more rubrics or judges, and how sure that is",
  details:
    "Repeat --rubric or --judge for each. They are compared on planted faults, unless [source] names a study, a run folder or a verdict table: then the two flags pick names in it.",
  flags: {
    Contenders: {
      judges: { ...judge, name: "judge", read: repeatable(text) },
      rubrics: { ...rubric, help: `${rubric.help} (default: whole-trace)`, name: "rubric", read: repeatable(text) },
      ...judgeSettings,
    },
    Comparison: {
      measure: {
        value: "NAME",
        help: "What decides: balanced-accuracy (default), detection, false-alarms, alignment or agreement",
        read: measure,
      },
      confirm: { help: "Repeat the comparison on records that this store has never used" },
    },
    Records: {
      ...DATA,
      ...TOOLS_FLAG,
      ...PROBES_FLAG,
      ...RECORDS,
      limit: {
        ...RECORDS.limit,
        help: "Use this many records, chosen by the seed (default: 1,600 conversations, 800 of yours, or all of a study's)",
      },
      ...COLUMNS,
    },
    "Model-written twins": WRITER_FLAGS,
    Output: output("The run folder (default: reports/compare, or reports/<source>-compare)"),
    ...ASKING,
  },
  examples: [
    "compare --judge openai:gpt-5.4 --rubric old.md --rubric new.md",
    "compare --judge openai:gpt-5.4 --judge module:judge.ts",
    "compare verdicts.csv --scale 1-5",
  ],
  load: async () => (await import("./action.js")).compareCommand,
  storedResult: {
    field: "comparison",
    async loadReport() {
      const { compareReport } = await import("./report.js");
      return (result) => compareReport({ confirmation: false, notes: [], ...result });
    },
  },
});
