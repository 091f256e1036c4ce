import { count } from "../../records/phrases.js";
import type { Block, Report } from "../../report/report.js";
import { tableBlocks, withContent } from "../../report/section.js";
import { column, type Table, tableOf } from "../../report/table.js";
import { shownName } from "../../table/wording.js";
import type { PreferenceRow, Preferences } from "./result.js";

const HOW_TO_READ = [
  "A judge scores each plan of a pair alone. It is right if the preferred plan gets the higher score.",
  "Right, tied and wrong are shares of the pairs on which both verdicts are valid. Among untied pairs, chance is 50%.",
  "A rejected plan may be merely worse, so a judge that only passes or fails will often tie.",
  "A difference counts a tie as half right, and a pair with a failed verdict as wrong. A winner has p under 0.05 against every rival.",
  "Intervals are 95%, and treat each record as one observation, however many pairs it has.",
];

/** The parts that every comparison's report has. */
interface SharedParts {
  caveats: Block;
  differences: Table;
  sections: Report["sections"];
}

export function preferencesReport(preferences: Preferences, { caveats, differences, sections }: SharedParts): Report {
  const { winner, reason, pairs, records, contenders } = preferences;
  const headline =
    winner === null
      ? ({ tone: "open", label: "Undecided" } as const)
      : ({ tone: "good", label: `Winner: ${winner}` } as const);
  const table = tableOf<PreferenceRow>("preferences", contenders, [
    column("name", "Contender", "text", (row) => shownName(row.name, row.simulated)),
    column("right", "Right", "percent", (row) => row.right),
    column("tied", "Tied", "percent", (row) => row.tied),
    column("wrong", "Wrong", "percent", (row) => row.wrong),
    column("rightUntied", "Right if untied", "percent", (row) => row.rightUntied),
    column("failed", "Failed", "count", (row) => row.failed),
  ]);
  const decision: Block[] = contenders.length > 1 ? [{ kind: "decision", ...headline, text: reason }] : [];
  return {
    title: "Comparison on preferred and rejected pairs",
    subtitle: `${count(pairs, "pair")} on ${count(records, "record")}. Intervals are 95%.`,
    sections: withContent([
      { title: "Result", blocks: [...decision, { kind: "table", table }, caveats] },
      { title: "Paired differences", blocks: tableBlocks(differences) },
      ...sections,
      { title: "How to read this", blocks: [{ kind: "list", items: HOW_TO_READ }] },
    ]),
  };
}
