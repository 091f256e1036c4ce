import { type Command, defineCommand } from "../../terminal/command.js";
import { output, RECORDS, reference } from "../../terminal/flags/data.js";
import { ASKING, JUDGE } from "../../terminal/flags/judge.js";
import { text, wholeNumber } from "../../terminal/flags/readers.js";

export const rank: Command = defineCommand({
  name: "rank",
  operand: "<paths..>",
  summary: "Rank agents, and see whether a judge would pick the same one",
  details: "It needs --judge. <paths..> hold the records, and the plans that two or more agents made for them.",
  flags: {
    Judge: { ...JUDGE, rubric: { ...JUDGE.rubric, help: `${JUDGE.rubric.help} (default: thorough)` } },
    Ranking: {
      agents: { value: "FILE", help: "YAML or JSON with each agent's description and usage examples", read: text },
      k: {
        value: "N",
        help: "How many of the first agents NDCG, recall and completeness look at (default: up to 3)",
        read: wholeNumber(1),
      },
      ...reference("graph (default), positional, executed or recorded"),
    },
    Records: RECORDS,
    Output: output("The run folder (default: reports/rank)"),
    ...ASKING,
  },
  examples: [
    "rank records.jsonl plans.jsonl --judge rules:schema --agents agents.yaml",
    "rank traces/ --judge openai:gpt-5.4 --reference recorded --dry-run",
  ],
  load: async () => (await import("./action.js")).rankCommand,
  storedResult: { field: "ranking", loadReport: async () => (await import("./report.js")).rankReport },
});
