import { isAddedProbe } from "./added-probes.js";
import { CONVERSATION_PROBES } from "./conversations/probes.js";
import type { ProbeFacts } from "./probe.js";
import { PROBES } from "./probes.js";

/** Those of synthesized conversations, and those that edit a user's own records. Most names stand in both. */
export const ALL_PROBES: readonly ProbeFacts[] = [...CONVERSATION_PROBES, ...PROBES];

const BY_NAME = new Map(ALL_PROBES.toReversed().map((probe) => [probe.name, probe]));

/** Whether a generator is a probe: one of ours, or one that the user added. */
export function isProbe(generator: string | undefined): boolean {
  return probeNamed(generator) !== undefined || isAddedProbe(generator ?? "");
}

/** The built-in probe that made a generator's plans, if one did. */
export function probeNamed(generator: string | undefined): ProbeFacts | undefined {
  return BY_NAME.get(generator ?? "");
}
