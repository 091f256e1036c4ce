import type { Command } from "./command.js";
import { analyze } from "./definitions/analyze.js";
import { audit } from "./definitions/audit.js";
import { compare } from "./definitions/compare.js";
import { importFiles, score } from "./definitions/import.js";
import { label } from "./definitions/label.js";
import { passRate } from "./definitions/pass-rate.js";
import { rank } from "./definitions/rank.js";
import { STUDY_COMMANDS } from "./definitions/study.js";
import { synth } from "./definitions/synth.js";

/** In the order of the help. */
export const COMMANDS: Command[] = [
  audit,
  compare,
  ...STUDY_COMMANDS,
  analyze,
  label,
  passRate,
  rank,
  synth,
  importFiles,
  score,
];
