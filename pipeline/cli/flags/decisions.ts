import type { DecidingMeasure } from "../../analysis/compare/comparison.js";
import type { FlagTable } from "./flag.js";
import { measure, share, text, wholeNumber } from "./readers.js";

/** What `audit`, `compare` and `rank` decide by. */
export interface DecisionFlags {
  minDetection?: number;
  maxFalseAlarms?: number;
  minProbeDetection?: number;
  maxProbeFalseAlarms?: number;
  against?: string;
  anchoring?: boolean;
  repeats?: number;
  junit?: string;
  measure?: DecidingMeasure;
  confirm?: boolean;
  agents?: string;
  k?: number;
}

export const DECISION_FLAGS: FlagTable<DecisionFlags> = {
  minDetection: { value: "SHARE", help: "The least share of all faults to catch (default: 0.8)", read: share },
  maxFalseAlarms: {
    value: "SHARE",
    help: "The largest share of all harmless edits to flag (default: 0.1)",
    read: share,
  },
  minProbeDetection: { value: "SHARE", help: "The least share of each fault to catch (default: 0.5)", read: share },
  maxProbeFalseAlarms: {
    value: "SHARE",
    help: "The largest share of each harmless edit to flag (default: 0.5)",
    read: share,
  },
  against: { value: "RUN", help: "An earlier audit's run folder; fail if the judge has surely got worse", read: text },
  anchoring: { help: "Also test how the judge uses a ground truth, under all four conditions" },
  repeats: {
    value: "N",
    help: "Verdicts on each of about 60 plans, to count flips; 1 for none (default: 2)",
    read: wholeNumber(1),
  },
  junit: { value: "FILE", help: "Write JUnit XML here, with a case for each criterion", read: text },
  measure: {
    value: "NAME",
    help: "What decides: balanced-accuracy (default), detection, false-alarms, alignment or agreement",
    read: measure,
  },
  confirm: { help: "Repeat the comparison on records that this store has never used" },
  agents: { value: "FILE", help: "YAML or JSON with each agent's description and usage examples", read: text },
  k: {
    value: "N",
    help: "How many of the first agents NDCG, recall and completeness look at (default: up to 3)",
    read: wholeNumber(1),
  },
};
