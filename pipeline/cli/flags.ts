import type { DecidingMeasure } from "../analysis/compare/comparison.js";
import { STATED_SAMPLES, type StatedSample } from "../analysis/pass-rate/evidence.js";
import type { StratumField } from "../labelling/sample.js";
import type { BatchOptions } from "../models/batch/options.js";
import { TOPOLOGIES, type Topology } from "../records/record.js";
import { CONDITIONS, type Condition } from "../records/verdict.js";
import type { ReferenceName } from "../scoring/references.js";
import type { JudgeOptions } from "../study/judge-options.js";
import {
  columns,
  measure,
  number,
  oneOf,
  price,
  type Reader,
  repeatable,
  share,
  text,
  thinking,
  wholeNumber,
} from "./flag-readers.js";

/** Every flag, by its name in code. A flag means the same in each command that takes it. */
export interface Flags extends JudgeOptions, BatchOptions {
  out?: string;
  json?: boolean;
  seed?: number;
  limit?: number;
  dryRun?: boolean;
  maxCost?: number;
  maxCalls?: number;
  store?: string;
  refresh?: boolean;
  retryFailed?: boolean;
  only?: string;
  shard?: string;
  from?: string;
  reference?: ReferenceName;
  count?: number;
  steps?: number;
  lookAlikes?: number;
  catalogue?: string[];
  topology?: Topology[];
  check?: string;
  model?: string;
  tools?: string;
  panel?: string[];
  harden?: string;
  tries?: number;
  holdout?: number;
  judge?: string[];
  rubric?: string[];
  data?: string[];
  condition?: Condition;
  against?: string;
  anchoring?: boolean;
  repeats?: number;
  minDetection?: number;
  maxFalseAlarms?: number;
  minProbeDetection?: number;
  maxProbeFalseAlarms?: number;
  junit?: string;
  measure?: DecidingMeasure;
  confirm?: boolean;
  labels?: string;
  sample?: StatedSample;
  width?: number;
  agents?: string;
  k?: number;
  column?: Record<string, string[]>;
  skipInvalid?: boolean;
  annotator?: string;
  by?: (StratumField | "none")[];
  redraw?: boolean;
  showGroundTruth?: boolean;
  port?: number;
  export?: string;
  import?: string;
  assumeCorrect?: boolean;
}

export type FlagName = keyof Flags;

export interface Flag<Value> {
  help: string;
  /** Absent for a switch. */
  read?: Reader<Value>;
}

export const FLAGS: { [Name in FlagName]-?: Flag<NonNullable<Flags[Name]>> } = {
  out: { help: "Where to write (default: reports/<name>)", read: text },
  json: { help: "Print the result alone, as JSON" },
  seed: { help: "Seed for every random choice (default: 1)", read: number("a whole number", Number.isInteger) },
  limit: { help: "Use this many records, chosen by the seed", read: wholeNumber(1) },
  dryRun: { help: "Show the calls, tokens, cost and one request; call nothing" },
  baseUrl: { help: "The server of models that name none", read: text },
  concurrency: { help: "Calls at once, per model", read: wholeNumber(1) },
  maxCost: { help: "Spend at most this many US dollars", read: number("dollars, such as 2.50", (value) => value >= 0) },
  maxCalls: { help: "Make at most this many calls, retries included", read: wholeNumber(0) },
  store: { help: "A store file that shares replies between runs", read: text },
  refresh: { help: "Ask again, whatever is stored" },
  retryFailed: { help: "Ask again where a stored reply could not be read" },
  shard: { help: "Take part I of N of the records, as I/N; I runs from 1 to N, or from 0 to N-1", read: text },
  batch: { help: "Ask through the providers' Batch APIs: half the price, within a day or two" },
  wait: { help: "Wait for the batches (default); --no-wait submits them and exits with 5" },
  poll: {
    help: "Seconds between looks at a batch (default: from 1, rising to 60)",
    read: number("seconds, above 0 and at most 86400", (value) => value > 0 && value <= 86_400),
  },
  forgetBatches: { help: "Give up on the open batches, and ask their requests again" },
  exportRequests: { help: "Call nothing; write the pending requests here, in OpenAI's batch format", read: text },
  importReplies: { help: "Call nothing; store the replies in this batch output; repeatable", read: repeatable(text) },
  only: { help: "Call only the generator or judge of this name", read: text },
  from: { help: "Copy one of the paper's studies: paper, paper-temperature and so on", read: text },
  reference: {
    help: "positional, graph, executed, recorded or human",
    read: oneOf(["positional", "graph", "executed", "recorded", "human"]),
  },
  count: { help: "How many records to make (default: the paper's 3808)", read: wholeNumber(1) },
  steps: { help: "Calls in each ground truth, up to 12 (default: 2 to 5)", read: wholeNumber(1) },
  lookAlikes: { help: "Look-alike tools in each record", read: wholeNumber(0) },
  catalogue: { help: "A domain catalogue to use in place of ours; repeatable", read: repeatable(text) },
  topology: { help: "Make only this topology; repeatable", read: repeatable(oneOf(TOPOLOGIES)) },
  check: { help: "Make nothing, and put these records or worlds through the gates", read: text },
  model: { help: "The model that writes the records (default: none, offline)", read: text },
  tools: { help: "Your OpenAI, Anthropic or MCP tool list, for --model to write about", read: text },
  panel: {
    help: "A model that checks the rewrites of --limit records (default: 198); repeatable",
    read: repeatable(text),
  },
  harden: { help: "Drop the records that this generator solves in every try", read: text },
  tries: { help: "Tries for --harden (default: 3)", read: wholeNumber(1) },
  holdout: {
    help: "The share of the records to put in a second file",
    read: number("a share between 0 and 1, such as 0.2", (value) => value > 0 && value < 1),
  },
  judge: { help: "A model such as openai:gpt-5.4, or module:FILE, exec:COMMAND or a URL", read: repeatable(text) },
  rubric: { help: "A built-in rubric or your prompt file (default: thorough)", read: repeatable(text) },
  data: { help: "Your own records, in place of synthesized ones; repeatable", read: repeatable(text) },
  condition: { help: "What the judge is shown as ground truth (default: without-gt)", read: oneOf(CONDITIONS) },
  passAt: { help: "The lowest score that passes", read: number("a score on the judge's scale", () => true) },
  temperature: {
    help: "The judge's temperature (default: its provider's)",
    read: number("a number, 0 or more", (value) => value >= 0),
  },
  thinking: { help: "on, off, an effort such as high, or a budget in tokens", read: thinking },
  maxTokens: { help: "The longest reply, thinking included", read: wholeNumber(1) },
  apiKeyEnv: { help: "The environment variable that holds the judge's key", read: text },
  price: { help: "US dollars per million tokens, in and out, such as 2.5,10", read: price },
  timeout: {
    help: "Seconds to wait for one verdict",
    read: number("seconds, above 0 and at most 86400", (value) => value > 0 && value <= 86_400),
  },
  judgeVersion: { help: "Your own judge's version; a new one makes its stored verdicts stale", read: text },
  scale: { help: "The scale of the scores, such as pass/fail, 0,1,2, 1-10 or 0..1", read: text },
  against: { help: "An earlier audit's run folder; fail if the judge has surely got worse", read: text },
  anchoring: { help: "Also test how the judge uses a ground truth, under all four conditions" },
  repeats: {
    help: "Verdicts on each of about 60 plans, to count flips; 1 for none (default: 2)",
    read: wholeNumber(1),
  },
  minDetection: { help: "The least share of all faults to catch (default: 0.8)", read: share },
  maxFalseAlarms: { help: "The largest share of harmless edits to flag (default: 0.1)", read: share },
  minProbeDetection: { help: "The least share of each fault to catch (default: 0.5)", read: share },
  maxProbeFalseAlarms: { help: "The largest share of each harmless edit to flag (default: 0.5)", read: share },
  measure: {
    help: "What decides: balanced-accuracy (default), detection, false-alarms, alignment or agreement",
    read: measure,
  },
  confirm: { help: "Repeat the comparison on records that this store has never used" },
  column: {
    help: "Your table's name for a field, as in score=grade; several scores are several judges",
    read: columns,
  },
  assumeCorrect: { help: "Take each trace as ground truth, even if it is not marked successful" },
  skipInvalid: { help: "Leave out the rows that cannot be read, and count them" },
  annotator: { help: "Who is labelling (default: the page asks, or the sheet says)", read: text },
  by: {
    help: "Strata: flags (the judges'; default), generator, difficulty, topology, domain or none; repeatable",
    read: repeatable(oneOf(["flags", "generator", "difficulty", "topology", "domain", "none"])),
  },
  redraw: { help: "Draw the sample afresh, from the run as it is now; every label is kept" },
  showGroundTruth: { help: "Show annotators the ground truth; their labels say that they saw it" },
  port: {
    help: "The port on 127.0.0.1 (default: any free one)",
    read: number("a port from 1 to 65535", (value) => Number.isInteger(value) && value >= 1 && value <= 65_535),
  },
  export: { help: "Write the sample as a blind CSV sheet, and serve no page", read: text },
  import: { help: "Read labels from a filled sheet, and serve no page", read: text },
  labels: { help: "A table of item and label, in place of the labels that came with the verdicts", read: text },
  sample: { help: "How the labelled plans were drawn: random, by-verdict or by-class", read: oneOf(STATED_SAMPLES) },
  width: {
    help: "Say how many more labels would narrow the interval to this, from end to end",
    read: number("a share between 0 and 1, such as 0.1", (value) => value > 0 && value < 1),
  },
  agents: { help: "A YAML or JSON file with each agent's description and usage examples", read: text },
  k: { help: "How many of the first agents NDCG, recall and completeness look at (default: 3)", read: wholeNumber(1) },
  junit: { help: "Write JUnit XML here, with a case for each criterion", read: text },
};

/** What a judge may need when there is no study file. */
export const JUDGE_FLAGS: FlagName[] = [
  "passAt",
  "temperature",
  "thinking",
  "maxTokens",
  "apiKeyEnv",
  "price",
  "timeout",
  "judgeVersion",
  "scale",
];

/** The flags of every command that reads records or plans. */
export const DATA_FLAGS: FlagName[] = ["assumeCorrect", "skipInvalid"];

/** The flags of the commands that can ask in bulk. */
export const BATCH_FLAGS: FlagName[] = ["batch", "wait", "poll", "forgetBatches", "exportRequests", "importReplies"];

/** The flags of every command that calls models. */
export const CALL_FLAGS: FlagName[] = [
  "dryRun",
  "baseUrl",
  "concurrency",
  "maxCost",
  "maxCalls",
  "store",
  "refresh",
  "retryFailed",
];
