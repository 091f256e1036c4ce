import type { RunResult } from "../../engine/result.js";
import { type Command, defineCommand } from "../../terminal/command.js";
import { DATA, output, PROBES_FLAG, RECORDS, TOOLS_FLAG } from "../../terminal/flags/data.js";
import { ASKING, JUDGE } from "../../terminal/flags/judge.js";
import { once, share, text, wholeNumber } from "../../terminal/flags/readers.js";
import type { Audit, AuditResult } from "./result.js";
import { WRITER_FLAGS } from "./written/flags.js";

const onlyOne = once('Audit one at a time, or use "voirdire compare".');

export const audit: Command = defineCommand({
  name: "audit",
  summary: "Test a judge on planted faults: pass, fail or inconclusive",
  details:
    "It needs --judge, and no labels. It exits with 0 for a pass, 3 for a fail, 4 if inconclusive and 5 if work is pending.",
  flags: {
    Judge: {
      ...JUDGE,
      judge: { ...JUDGE.judge, read: onlyOne },
      rubric: { ...JUDGE.rubric, help: `${JUDGE.rubric.help} (default: whole-trace)`, read: onlyOne },
    },
    Records: {
      ...DATA,
      ...TOOLS_FLAG,
      ...PROBES_FLAG,
      ...RECORDS,
      limit: { ...RECORDS.limit, help: "Make each probe on at most this many records" },
    },
    "Model-written twins": WRITER_FLAGS,
    Gate: {
      minDetection: {
        value: "SHARE",
        help: "The least share of faults to catch, in each group and on hard cases (default: 0.8)",
        read: share,
      },
      maxFalseAlarms: {
        value: "SHARE",
        help: "The largest share of correct cases to flag, in each group (default: 0.1)",
        read: share,
      },
      minProbeDetection: { value: "SHARE", help: "The least share of each fault to catch (default: 0.5)", read: share },
      maxProbeFalseAlarms: {
        value: "SHARE",
        help: "The largest share of each kind of correct case to flag (default: 0.5)",
        read: share,
      },
      against: {
        value: "RUN",
        help: "An earlier audit's run folder; fail if the judge has surely got worse",
        read: text,
      },
    },
    "Further tests": {
      anchoring: { help: "Also test how the judge uses a ground truth, under all four conditions" },
      repeats: {
        value: "N",
        help: "Verdicts on each of about 60 plans, to count flips; 1 for none (default: 2)",
        read: wholeNumber(1),
      },
    },
    Output: {
      ...output("The run folder (default: reports/audit)"),
      junit: { value: "FILE", help: "Write JUnit XML here, with a case for each criterion", read: text },
    },
    ...ASKING,
  },
  examples: [
    "audit --judge simulated:order-blind",
    "audit --judge openai:gpt-5.4 --rubric my-prompt.md --dry-run",
    "audit --judge compatible:my-model --base-url http://localhost:8000/v1",
    "audit --judge 'exec:python3 judge.py' --data traces/",
  ],
  load: async () => (await import("./action.js")).auditCommand,
  storedResult: {
    field: "audit",
    subjectOf: (summary) => summary.audit?.judge,
    async loadReport() {
      const { auditReport } = await import("./report.js");
      const { nextStepsOf } = await import("./next-steps.js");
      // An audit of release 0.1.0 has no scope and no groups.
      return ({ summary, models, nextSteps }: RunResult & Partial<AuditResult>) => {
        const stored = { scope: [], outOfScope: [], groups: [], ...(summary.audit as object) } as unknown as Audit;
        // A summary holds no command, since that would hold paths.
        const steps = nextSteps ?? nextStepsOf(stored, { labelsNeeded: summary.labelsNeeded });
        return auditReport({ ...stored, nextSteps: steps }, models);
      };
    },
  },
});
