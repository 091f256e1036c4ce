import type { JudgeKind } from "./judge-kind.js";
import { ruleKind } from "./rule-kind.js";
import { firstFault } from "./shortcuts/checks.js";

export const SHORTCUTS_JUDGE = "rules:shortcuts";

/** It has only schemas, string matching and word overlap, and always gives a verdict. */
export const shortcutsKind: JudgeKind = ruleKind("shortcuts", SHORTCUTS_JUDGE, (view) => {
  const fault = firstFault(view);
  const reason = fault ?? "No rule found a fault.";
  return { status: "ok", scores: [{ metric: "overall", score: fault ? 0 : 1, reason }] };
});
