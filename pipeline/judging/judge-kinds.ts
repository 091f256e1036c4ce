import { InputError } from "../records/errors.js";
import type { JudgeKind } from "./judge-kind.js";
import { modelKind } from "./model-judge.js";
import { programKind } from "./program/program-judge.js";
import { schemaKind } from "./schema-judge.js";
import { shortcutsKind } from "./shortcuts-judge.js";
import { simulatedKind } from "./simulated/simulated-judge.js";

/** The first that matches a spec takes it. A model matches any, so it stays last. */
const JUDGE_KINDS: JudgeKind[] = [programKind, schemaKind, shortcutsKind, simulatedKind, modelKind];

export function judgeKindFor(spec: string): JudgeKind {
  return JUDGE_KINDS.find(({ matches }) => matches(spec)) ?? modelKind;
}

export function judgeKindOf({ kind }: { kind: string }): JudgeKind {
  const known = JUDGE_KINDS.find(({ name }) => name === kind);
  if (known) return known;
  throw new InputError(`this run has a judge of the unknown kind "${kind}"`, { fix: "Upgrade voirdire." });
}
