import { InputError } from "../../records/errors.js";
import type { Action } from "../../terminal/command.js";
import { printEstimate, printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, watched } from "../../terminal/watch.js";
import { compare, estimateComparison } from "./compare.js";
import type { CompareOptions } from "./options.js";
import { compareReport } from "./report.js";

const PROMPT_FILE = /\.(md|prompt|j2|jinja2?)$/i;

export const compareCommand: Action<CompareOptions> = async ([source], flags) => {
  if (source !== undefined && PROMPT_FILE.test(source)) {
    throw new InputError("this looks like a prompt, and not like a study or a verdict table", {
      place: source,
      fix: "Put --rubric before each prompt, as in: --rubric old.md --rubric new.md",
    });
  }
  const options = { ...flags, source };
  if (flags.dryRun) return printEstimate(await watched((watch) => estimateComparison({ ...options, ...watch })), flags);
  const result = await watched((watch) => compare({ ...options, ...watch }));
  if (flags.json) printJson(result);
  else printReport(compareReport(result), result);
  return exitCodeFor(result.pending);
};
