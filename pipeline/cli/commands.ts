import { analyze } from "../jobs/analyze/command.js";
import { JOB_COMMANDS } from "../jobs/jobs.js";
import { merge } from "../jobs/merge/command.js";
import { report } from "../jobs/report/command.js";
import type { Command } from "../terminal/command.js";

/** The jobs, and the two commands that report again on what any job has stored. In the order of the help. */
export const COMMANDS: Command[] = JOB_COMMANDS.flatMap((job) => (job === merge ? [report, merge, analyze] : job));
