import type { Given } from "../goals.js";
import type { Tool } from "../record.js";
import type { Need } from "./needs.js";

/** A tool applied to its inputs. Equal derivations are one object, and so one step of a plan. */
export interface Derivation {
  tool: Tool;
  inputs: Map<string, Source>;
  outputs: Output[];
  /** Itself and the derivations beneath it, each after those that it uses. */
  steps: Set<Derivation>;
  /** The givens that it rests on, and the goals that are reached and passed on beneath it. */
  beneath: Set<Need | Given>;
}

export interface Output {
  from: Derivation;
  field: string;
  kind: string;
  /** The goals that are met by passing this field on. */
  meets: Need[];
}

export type Source = Given | Output;

export function isOutput(source: Source): source is Output {
  return "from" in source;
}

/** Whether a derivation rests on all that the goal is using, and on no given from elsewhere. */
export function restsOn({ beneath }: Derivation, need: Need): boolean {
  if (!need.using.every((part) => beneath.has(part))) return false;
  for (const part of beneath) if (!("reach" in part) && !need.givens.has(part)) return false;
  return true;
}

/** Whether a tool makes the change, or states the fact: in the one field, if a field is named. */
export function canReach({ effects }: Tool, reach: string, field?: string): boolean {
  if (!effects) return false;
  if (effects.changes === reach) return true;
  if (field !== undefined) return effects.gives[field]?.fact === reach;
  return Object.values(effects.gives).some(({ fact }) => fact === reach);
}
