import { count, list, outOf } from "../records/phrases.js";
import { addUp, causes } from "../table/causes.js";
import type { Coverage, PassMarkUsed, Summary } from "../table/summary.js";
/** What a reader must know before trusting the figures. */
export function caveatsOf({ judges, cells, coverage }: Summary): string[] {
  const simulated = new Set([
    ...judges.filter((row) => row.simulated).map((row) => row.judge),
    ...cells.filter((cell) => cell.simulatedGenerator).map((cell) => cell.generator),
    ...(coverage?.plans ?? []).filter((plans) => plans.simulated).map((plans) => plans.generator),
  ]);
  const note = `Simulated, with planted error rates: ${list([...simulated])}. Their figures describe no real model.`;
  return [
    ...(simulated.size > 0 ? [note] : []),
    ...passMarkNote(judges),
    ...(coverage ? [...gapsIn(coverage), ...unevenWarning(coverage)] : []),
  ];
}

/** The pass marks that were used, and whose they are if they differ. A pass or a fail needs none. */
export function passMarkNote(rows: { judge: string; rubric?: string; passMark?: PassMarkUsed }[]): string[] {
  const holders = new Map<string, Set<string>>();
  for (const { judge, rubric, passMark } of rows) {
    if (!passMark) continue;
    const { passAt, scale } = passMark;
    const label = /^ordered:(.*)/s.exec(scale)?.[1]?.split(",")[Math.ceil(passAt) - 1];
    const mark = scale === "pass/fail" ? "" : `${label ?? passAt} on the scale ${scale}`;
    const isSoleRubric = rows.every((other) => other.judge !== judge || other.rubric === rubric);
    holders.set(mark, (holders.get(mark) ?? new Set<string>()).add(isSoleRubric ? judge : `${judge} with ${rubric}`));
  }
  const marks = [...holders].flatMap(([mark, names]) =>
    mark ? `${mark}${holders.size > 1 ? ` for ${list([...names])}` : ""}` : [],
  );
  return marks.length > 0 ? [`The pass mark is ${marks.join("; ")}.`] : [];
}

export function unevenWarning({ unevenPlans, plans }: Coverage): string[] {
  if (!unevenPlans) return [];
  const scored = plans.reduce((sum, row) => sum + row.scored, 0);
  const share = outOf(unevenPlans, scored, "plan");
  return [
    `The rows do not all rest on the same plans: some judges or conditions have no verdict on ${share}. Compare judges by their differences, which use only what both sides answered.`,
  ];
}

function gapsIn({ pending, plans, withoutPartner }: Coverage): string[] {
  const leftOut = addUp(plans.map((row) => row.leftOut));
  const missing = [
    ...(pending.plans > 0 ? [count(pending.plans, "plan")] : []),
    ...(pending.verdicts > 0 ? [count(pending.verdicts, "verdict")] : []),
  ];
  const gaps: string[] = [];
  if (missing.length > 0) gaps.push(`The run is not finished. Still to come: ${list(missing)}.`);
  if (Object.keys(leftOut).length > 0) gaps.push(`Plans that went to no judge: ${causes(leftOut)}.`);
  if (withoutPartner > 0) {
    gaps.push(`Left out of corrupted-gt, with no other ground truth to show: ${count(withoutPartner, "record")}.`);
  }
  return gaps;
}
