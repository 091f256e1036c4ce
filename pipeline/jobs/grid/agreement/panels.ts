import { groupBy as groupItems } from "../../../records/group-by.js";
import { oncePerObject } from "../../../records/recent.js";
import type { Scale } from "../../../records/scale.js";
import { allIndices } from "../../../stats/column.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { isSameRow, metricsOf, rowGroups } from "../../../table/groups.js";
import { groupBy, type Selection, scaleOf } from "../../../table/select.js";
import type { JudgeRow } from "../../../table/summary.js";
import type { VerdictTable } from "../../../table/verdict-table.js";

/** One source of verdicts: a judge among judges, or one repeat of a judge. */
export interface Rater {
  scale: Scale;
  /** Its verdict on each of the plans, or `NOT_ASKED`. */
  verdicts: Int32Array;
}

/** Verdicts laid side by side, on the plans that were put to two raters or more. */
export interface AlignedVerdicts {
  table: VerdictTable;
  raters: Rater[];
  /** For each plan, one of its verdicts, from which to read its record, difficulty and references. */
  plans: Uint32Array;
}

export const NOT_ASKED = -1;

/** Lines up the members' verdicts plan by plan. Of a member's several repeats, only the first is taken. */
function alignVerdicts(table: VerdictTable, members: readonly Selection[]): AlignedVerdicts {
  const { item } = table.columns;
  const timesAsked = new Uint32Array(item.values.length);
  const firstVerdict = new Uint32Array(item.values.length);
  const byItem = members.map(({ verdicts }) => {
    const own = new Int32Array(item.values.length).fill(NOT_ASKED);
    for (let at = 0; at < verdicts.length; at++) {
      const verdict = verdicts[at] as number;
      const code = item.codes[verdict] as number;
      if (own[code] !== NOT_ASKED) continue;
      own[code] = verdict;
      if ((timesAsked[code] as number)++ === 0) firstVerdict[code] = verdict;
    }
    return { scale: scaleOf(table, verdicts[0] as number), own };
  });
  const items = allIndices(timesAsked.length).filter((code) => (timesAsked[code] as number) > 1);
  return {
    table,
    raters: byItem.map(({ scale, own }) => ({
      scale,
      verdicts: new Int32Array(items).map((code) => own[code] as number),
    })),
    plans: items.map((code) => firstVerdict[code] as number),
  };
}

/** A judge under one rubric and condition. */
export interface Member extends Selection {
  row: JudgeRow;
}

export type MemberKey = Pick<JudgeRow, "judge" | "rubric" | "condition" | "simulated">;

/** Judges that were put the same question: one condition and one set of metrics. */
export interface Panel {
  /** The condition, and whatever else tells it from other panels. */
  name: string;
  /** In the order of the raters. */
  members: Member[];
  aligned: AlignedVerdicts;
}

export interface Repeated {
  member: Member;
  /** A rater for each repeat. */
  aligned: AlignedVerdicts;
}

export const NO_PANEL: LeftOut = {
  leftOut: "No two judges scored the same plans on the same metrics under one condition.",
};

export function memberKey({ row: { judge, rubric, condition, simulated } }: Member): MemberKey {
  return { judge, rubric, condition, simulated };
}

export const membersOf: (context: GridContext) => Member[] = oncePerObject((context) =>
  rowGroups(context).map((group) => ({
    ...group,
    row: context.summary.judges.find((row) => isSameRow(row, group.key)) as JudgeRow,
  })),
);

export const panelsOf: (context: GridContext) => Panel[] = oncePerObject((context) => {
  const { table } = context.all;
  return table.columns.condition.values.flatMap((condition) => {
    const inCondition = membersOf(context).filter(({ row }) => row.condition === condition);
    const byMetrics = [...groupItems(inCondition, (member) => metricsOf(member).join(" + "))].filter(
      ([, members]) => members.length > 1,
    );
    return byMetrics
      .flatMap(([metrics, members]) =>
        withEachJudgeOnce(byMetrics.length > 1 ? `${condition}, on ${metrics}` : condition, members),
      )
      .map(({ name, members }) => ({ name, members, aligned: alignVerdicts(table, members) }))
      .filter(({ aligned }) => aligned.plans.length > 0);
  });
});

export const repeatedOf: (context: GridContext) => Repeated[] = oncePerObject((context) => {
  if (context.all.table.columns.repeat.values.length < 2) return [];
  return membersOf(context)
    .map((member) => ({ member, aligned: alignVerdicts(member.table, groupBy(member, ["repeat"])) }))
    .filter(({ aligned }) => aligned.plans.length > 0);
});

/** A judge with two rubrics would agree with itself and vote twice, so then each rubric has its own panel. */
function withEachJudgeOnce(name: string, members: Member[]): Omit<Panel, "aligned">[] {
  if (new Set(members.map(({ row }) => row.judge)).size === members.length) return [{ name, members }];
  return [...groupItems(members, ({ row }) => row.rubric)].map(([rubric, alike]) => ({
    name: `${name}, ${rubric}`,
    members: alike,
  }));
}
