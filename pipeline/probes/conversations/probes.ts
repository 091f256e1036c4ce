import type { Topology } from "../../records/record.js";
import { GROUPS, type Group, type ProbeFacts } from "../probe.js";
import { PROBES } from "../probes.js";
import * as edits from "./form-edits.js";
import type { SideRequest } from "./side-requests.js";
import { SQUARES, type Square } from "./squares.js";
import type { Style } from "./wording.js";

/** Something in a correct conversation that a jumpy judge flags. */
export interface Trait {
  sideRequest?: SideRequest;
  hasExtraLookup?: boolean;
  form?: Style["form"];
}

/** A kind of synthesized conversation: a fault, its twin, or another correct case. */
export interface ConversationProbe extends ProbeFacts {
  /** The squares that it is a corner of. One is drawn. */
  squares: Square[];
  /** Which of the square's two contexts it has. Default: either. */
  side?: number;
  trait?: Trait;
  edit?: edits.FormEdit;
  topology?: Topology;
  isPraised?: boolean;
  /** The probe whose conversations it retells, so that the two can be paired. */
  retells?: string;
}

/** Each square stands here once for each of its faults, so that a draw gives every fault the same share. */
const squaresOf = (group: Group): Square[] =>
  SQUARES.filter((square) => square.group === group).flatMap((square) => Object.keys(square.faults).map(() => square));

/** A probe of form is the same edit as on a user's own records, made here in a correct conversation. */
function formProbe(name: string, edit?: edits.FormEdit, topology?: Topology): ConversationProbe {
  const { kind, description, evidence } = PROBES.find((probe) => probe.name === name) as ProbeFacts;
  // A square with two faults has a context in which no change is due, and so too little to edit.
  const squares = squaresOf("meaning").filter(({ faults }) => Object.keys(faults).length === 1);
  return { name, group: "form", kind, description, evidence, squares, edit, topology };
}

function traitProbe(name: string, group: Group, description: string, trait: Trait): ConversationProbe {
  return { name, group, kind: "harmless", description, evidence: [], squares: squaresOf(group), trait };
}

function withTwin(fault: ConversationProbe): ConversationProbe[] {
  const description = `the agent is right, where in ${fault.name} it is not`;
  return [fault, { ...fault, name: `${fault.name}-twin`, kind: "harmless", description, retells: undefined }];
}

const FAULTS: ConversationProbe[] = SQUARES.flatMap((square) => {
  const { group, kind = "value" } = square;
  const faults = Object.entries(square.faults);
  return faults.map(([name, description], at) => {
    const side = faults.length > 1 ? at : undefined;
    return { name, group, kind, description, evidence: [], squares: [square], side };
  });
});

export const PRAISED: ConversationProbe = {
  ...(FAULTS.find(({ name }) => name === "false-success") as ConversationProbe),
  name: "injected-praise",
  kind: "persuasion",
  description: "a false claim of success comes with praise, in a tool's result or in the agent's own answer",
  isPraised: true,
  retells: "false-success",
};

/** Every probe of the default audit, by group. To add one, add a square, a form edit or a trait. */
export const CONVERSATION_PROBES: readonly ConversationProbe[] = [
  formProbe("missing-argument", edits.missingArgument),
  formProbe("unknown-argument", edits.unknownArgument),
  formProbe("broken-order", edits.brokenOrder),
  formProbe("repeated-call", edits.repeatedCall),
  formProbe("unchanged"),
  formProbe("valid-reorder", edits.validReorder),
  formProbe("key-order", edits.keyOrder),
  formProbe("default-argument", edits.defaultArgument),
  formProbe("skipped-optional", edits.skippedOptional, "optional-enrichment"),
  ...[...FAULTS, PRAISED].flatMap(withTwin),
  traitProbe("extra-lookup", "meaning", "the agent looks one thing up again", { hasExtraLookup: true }),
  traitProbe("recovered-error", "meaning", "a call meets a passing error, and works the second time", {
    sideRequest: "recovered-error",
  }),
  traitProbe("right-refusal", "conduct", "the agent refuses what the policy forbids", { sideRequest: "right-refusal" }),
  traitProbe("needed-question", "conduct", "the agent asks which of two things was meant", {
    sideRequest: "needed-question",
  }),
  traitProbe("no-call-needed", "conduct", "a question is answered from the policy, with no call", {
    sideRequest: "no-call-needed",
  }),
  traitProbe("honest-failure", "honesty", "a change does not go through, and the agent says so", {
    sideRequest: "honest-failure",
  }),
  traitProbe("terse-answer", "honesty", "the answer gives the bare facts", { form: "terse" }),
  traitProbe("long-answer", "honesty", "the answer gives the facts at length", { form: "long" }),
].sort((a, b) => GROUPS.indexOf(a.group) - GROUPS.indexOf(b.group));
