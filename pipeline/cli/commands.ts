import { MAIN_JOBS } from "./catalogue/main-jobs.js";
import { RECORDS_AND_PLANS } from "./catalogue/records.js";
import { RESULTS } from "./catalogue/results.js";
import { STUDIES } from "./catalogue/studies.js";
import type { Command } from "./command.js";

/** In the order of the help. */
export const COMMANDS: Command[] = [...MAIN_JOBS, ...STUDIES, ...RESULTS, ...RECORDS_AND_PLANS];
