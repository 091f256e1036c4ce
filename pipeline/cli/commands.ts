import { analyze } from "../jobs/analyze/command.js";
import { audit } from "../jobs/audit/command.js";
import { compare } from "../jobs/compare/command.js";
import { STUDY_COMMANDS } from "../jobs/grid/command.js";
import { importFiles, score } from "../jobs/import/command.js";
import { label } from "../jobs/labels/command.js";
import { merge } from "../jobs/merge/command.js";
import { passRate } from "../jobs/pass-rate/command.js";
import { rank } from "../jobs/rank/command.js";
import { report } from "../jobs/report/command.js";
import { synth } from "../jobs/synth/command.js";
import type { Command } from "../terminal/command.js";

/** In the order of the help. */
export const COMMANDS: Command[] = [
  audit,
  compare,
  ...STUDY_COMMANDS,
  report,
  merge,
  analyze,
  label,
  passRate,
  rank,
  synth,
  importFiles,
  score,
];
