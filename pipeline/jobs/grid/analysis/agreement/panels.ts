import { groupBy as groupItems } from "../../../../records/group-by.js";
import type { GridContext, LeftOut } from "../../../../table/context.js";
import { isSameRow, metricsOf } from "../../../../table/groups.js";
import { once } from "../../../../table/once.js";
import { groupBy, type Selection } from "../../../../table/select.js";
import type { JudgeRow } from "../../../../table/summary.js";
import { type Seating, seatingOf } from "./seating.js";

/** A judge under one rubric and condition. */
export interface Member extends Selection {
  row: JudgeRow;
}

export type MemberKey = Pick<JudgeRow, "judge" | "rubric" | "condition" | "simulated">;

/** Judges that were put the same question: one condition and one set of metrics. */
export interface Panel {
  /** The condition, and whatever else tells it from other panels. */
  name: string;
  /** In the order of the seats. */
  members: Member[];
  seating: Seating;
}

export interface Repeated {
  member: Member;
  /** A seat for each repeat. */
  seating: Seating;
}

export const NO_PANEL: LeftOut = {
  leftOut: "No two judges scored the same plans on the same metrics under one condition.",
};

export function memberKey({ row: { judge, rubric, condition, simulated } }: Member): MemberKey {
  return { judge, rubric, condition, simulated };
}

export const membersOf: (context: GridContext) => Member[] = once(({ all, summary }) =>
  groupBy(all, ["judge", "rubric", "condition"]).map(({ key, table, verdicts }) => {
    return { table, verdicts, row: summary.judges.find((row) => isSameRow(row, key)) as JudgeRow };
  }),
);

export const panelsOf: (context: GridContext) => Panel[] = once((context) => {
  const { table } = context.all;
  return table.columns.condition.values.flatMap((condition) => {
    const inCondition = membersOf(context).filter(({ row }) => row.condition === condition);
    const byMetrics = [...groupItems(inCondition, (member) => metricsOf(member).join(" + "))].filter(
      ([, members]) => members.length > 1,
    );
    return byMetrics
      .flatMap(([metrics, members]) =>
        oneSeatEach(byMetrics.length > 1 ? `${condition}, on ${metrics}` : condition, members),
      )
      .map(({ name, members }) => ({ name, members, seating: seatingOf(table, members) }))
      .filter(({ seating }) => seating.plans.length > 0);
  });
});

export const repeatedOf: (context: GridContext) => Repeated[] = once((context) => {
  if (context.all.table.columns.repeat.values.length < 2) return [];
  return membersOf(context)
    .map((member) => ({ member, seating: seatingOf(member.table, groupBy(member, ["repeat"])) }))
    .filter(({ seating }) => seating.plans.length > 0);
});

/** A judge with two rubrics would agree with itself and vote twice, so then each rubric has its own panel. */
function oneSeatEach(name: string, members: Member[]): Omit<Panel, "seating">[] {
  if (new Set(members.map(({ row }) => row.judge)).size === members.length) return [{ name, members }];
  return [...groupItems(members, ({ row }) => row.rubric)].map(([rubric, alike]) => ({
    name: `${name}, ${rubric}`,
    members: alike,
  }));
}
