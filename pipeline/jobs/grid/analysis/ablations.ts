import type { Estimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { type JudgeKey, judgeKey, type RowGroup, rowGroups } from "../../../table/groups.js";
import { pairedDifference } from "../../../table/paired-difference.js";
import type { JudgeSetup } from "../../../table/summary.js";
import { contrastOf } from "./contrast.js";
import type { RankMeasure } from "./ranking.js";

export interface Change {
  /** `rubric`, or a setting of the model. */
  setting: string;
  from: string;
  to: string;
}

/** What a change does to a judge: `to` minus `from`, on the plans that both answered. */
export interface Ablation {
  condition: string;
  from: JudgeKey;
  to: JudgeKey;
  changes: Change[];
  /** Balanced accuracy where the two differ in metrics, scale or references. */
  measure: RankMeasure;
  difference: Estimate;
  pairs: number;
  p: number | null;
  holmP: number | null;
  /** Of a difference in alignment. */
  failureBounds?: { low: number; high: number };
  detection: Estimate;
  falseAlarms: Estimate;
}

export interface Ablations {
  rows: Ablation[];
}

const SETTINGS = ["temperature", "thinking", "extraBody", "maxTokens"] as const;

export function ablations(context: GridContext): Ablations | LeftOut {
  const groups = rowGroups(context);
  const rows = groups.flatMap((from, at) =>
    groups.slice(at + 1).flatMap((to) => {
      const changes = changesBetween(from, to, context.summary.setups?.judges ?? []);
      return changes.length > 0 ? [{ changes, ...effectOf(from, to, context) }] : [];
    }),
  );
  if (rows.length > 0) return { rows: withHolm(rows) };
  return { leftOut: "No judge has two rubrics, and no two judges are known to be one model under different settings." };
}

function changesBetween({ key: from }: RowGroup, { key: to }: RowGroup, setups: JudgeSetup[]): Change[] {
  if (from.condition !== to.condition) return [];
  if (from.judge === to.judge) return [{ setting: "rubric", from: from.rubric, to: to.rubric }];
  const [before, after] = [from, to].map(({ judge }) => setups.find(({ name }) => name === judge));
  if (from.rubric !== to.rubric || before?.model === undefined || before.model !== after?.model) return [];
  return SETTINGS.map((setting) => ({
    setting,
    from: String(before.settings?.[setting] ?? "default"),
    to: String(after.settings?.[setting] ?? "default"),
  })).filter((change) => change.from !== change.to);
}

function effectOf(from: RowGroup, to: RowGroup, { resamples }: GridContext): Omit<Ablation, "changes" | "holmP"> {
  const measure = from.kind === to.kind ? "alignment" : "balancedAccuracy";
  return {
    condition: from.key.condition,
    from: judgeKey(from.key),
    to: judgeKey(to.key),
    measure,
    ...contrastOf(to, from, { measure, resamples }),
    detection: pairedDifference(to, from, { measure: "detection", resamples }).difference,
    falseAlarms: pairedDifference(to, from, { measure: "falseAlarms", resamples }).difference,
  };
}
