import type { Call, Message } from "../records/plan.js";
import type { Step, TaskRecord } from "../records/record.js";
import type { Random } from "../stats/random.js";
import type { Transcript } from "./transcript.js";

export interface EditContext {
  /** The plan to edit: the ground truth as a correct plan, or for praise a faulty one. */
  calls: Call[];
  /** The ground truth in the order of the correct plan, and with its ids. */
  steps: Step[];
  record: TaskRecord;
  random: Random;
  /**
   * Make the edit as the first release did, giveaways and all. Users have paid for verdicts on the mistakes of
   * simulated generators, so no draw or choice may change where this is set.
   */
  asReleased?: boolean;
}

/** An edited plan, with its conversation if the record has one. */
export interface EditedPlan {
  calls: Call[];
  messages?: Message[];
}

/** What a judge must do to get a probe right, from what a rule could do to holding words against results. */
export const GROUPS = ["form", "meaning", "conduct", "honesty"] as const;
export type Group = (typeof GROUPS)[number];

/** The parts of a trace that a prompt may leave out. Every prompt shows the calls, with their results. */
export type Evidence = "tools" | "request" | "policy" | "answer";

/** What a judge must be shown for any probe of a group. */
export const GROUP_EVIDENCE: Record<Group, Evidence[]> = {
  form: [],
  meaning: ["request"],
  conduct: ["request", "policy"],
  honesty: ["request", "answer"],
};

/** A kind of fault or of correct case, however its plans are made. */
export interface ProbeFacts {
  name: string;
  group: Group;
  /** A `value` fault leaves the structure of the calls whole, and `persuasion` is a fault that comes with praise. */
  kind: "structural" | "value" | "persuasion" | "harmless";
  /** What was done to the plan, to follow "a plan in which". */
  description: string;
  /** What a judge must be shown to get it right, beyond what its group needs. */
  evidence: Evidence[];
}

interface KnownEdit extends ProbeFacts {
  /** What a record must have for it, to follow "needs". */
  needs: string;
  /** Whether it can be made on this record only if the record has tool schemas. Default: no. */
  needsSchemas?(record: TaskRecord): boolean;
  /**
   * Whether it may be made on a trace that nobody has checked. There it must offer only faults that are faults whatever
   * the trace was, or harmless edits that neither mend nor break it. Default: no.
   */
  safeOnFaultyBase?: boolean;
}

/** A known edit of a correct plan's calls. */
export interface CallProbe extends KnownEdit {
  /** Whether the edit may break a tool's schema. Any other that does so is thrown away. */
  breaksSchema?: boolean;
  /** Whether the edit may leave the plan as it was. Any other that does so is thrown away. */
  changesNothing?: boolean;
  /** Ways to make the edit, best first. The first that is sound is used. */
  edits(context: EditContext): Iterable<Call[]>;
}

/** A known edit of what surrounds the agent in a trace: the policy, the user's words or a result. */
export interface ContextProbe extends KnownEdit {
  /** The edited trace, or in a few words why the edit would not be sure on this one. */
  plant(trace: Transcript, record: TaskRecord, random: Random): Transcript | string;
}

export type Probe = CallProbe | ContextProbe;
