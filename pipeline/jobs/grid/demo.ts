import { join } from "node:path";
import { REPORT_FILE } from "../../engine/run-folder.js";
import { packagePath } from "../../records/package-files.js";
import type { Action } from "../../terminal/command.js";
import { printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, watched } from "../../terminal/watch.js";
import { audit } from "../audit/audit.js";
import { auditReport } from "../audit/report.js";
import { gridReport } from "./report.js";
import { type RunOptions, runStudy } from "./run-study.js";

/** It has a blind spot for the audit to find. */
const AUDITED_JUDGE = "simulated:order-blind";

/** Runs a grid, and then an audit in a folder inside the grid's. The audit is meant to fail, so that sets no exit code. */
export const demoCommand: Action<RunOptions> = async (_operands, flags) => {
  const { json, limit, seed } = flags;
  const grid = await watched((watch) => runStudy(packagePath("data/studies/demo.yaml"), { ...flags, ...watch }));
  if (!json) {
    console.log("Part 1 of 2: a grid, which ranks four judges on the plans of two simulated agents.\n");
    printReport(gridReport(grid), grid);
  }
  const options = { judge: AUDITED_JUDGE, limit, seed, out: join(grid.out, "audit") };
  const { summary: _summary, ...audited } = await watched((watch) => audit({ ...options, ...watch }));
  if (json) printJson({ ...grid, audit: audited });
  else {
    console.log("\nPart 2 of 2: an audit of a simulated judge that has a planted blind spot.\n");
    printReport(auditReport(audited, audited.models), audited);
    console.log(`
The demo called no model: its agents and judges are simulated, apart from the rule-based ones.
Open the audit first:  ${join(audited.out, REPORT_FILE)}
Then the grid:         ${join(grid.out, REPORT_FILE)}
Audit your own judge:  voirdire audit --judge openai:gpt-5.4 --rubric my-prompt.md --dry-run`);
  }
  return exitCodeFor([...grid.pending, ...audited.pending]);
};
