import { count } from "../../../records/phrases.js";
import type { Block } from "../../../report/report.js";
import { column, tableOf } from "../../../report/table.js";
import type { GateCounts } from "../../../synth/gate-counts.js";
import type { PanelSummary } from "../../../synth/model/unanimity.js";

export function gateBlocks(gates: GateCounts[]): Block[] {
  const table = tableOf("gates", gates, [
    column("gate", "Gate", "text", (row) => row.gate),
    column("passed", "Passed", "count", (row) => row.passed),
    column("failed", "Failed", "count", (row) => row.failed),
    column("skipped", "Skipped", "count", (row) => row.skipped),
  ]);
  const failures = gates.flatMap(({ gate, description, failed, firstFailures }): Block[] => {
    const more = failed > firstFailures.length ? [`and ${count(failed - firstFailures.length, "other")}`] : [];
    const items = [...firstFailures.map(({ record, detail }) => `${record}: ${detail}`), ...more];
    return failed === 0
      ? []
      : [
          { kind: "paragraph", text: `Failed ${gate}. ${description}` },
          { kind: "list", items },
        ];
  });
  return [{ kind: "table", table }, ...failures];
}

export function panelBlocks({ records, withoutRewrites, questions, members }: PanelSummary): Block[] {
  const hasFailures = questions.some(({ failed }) => failed > 0);
  type Row = PanelSummary["questions"][number];
  const bounds = [
    column<Row>("worst", "At worst", "percent", (row) => row.worst),
    column<Row>("best", "At best", "percent", (row) => row.best),
  ];
  const unanimity = tableOf("unanimity", questions, [
    column("question", "Question", "text", (row) => row.question),
    column("n", "Records", "count", (row) => row.n),
    column("unanimous", "All said yes", "percent", (row) => row.unanimous),
    column("paper", "Paper", "percent", (row) => row.paper),
    column("failed", "Failed", "count", (row) => row.failed),
    ...(hasFailures ? bounds : []),
  ]);
  const answers = tableOf("panel", members, [
    column("member", "Panel member", "text", (row) => row.name),
    column("yes", "Yes", "count", (row) => row.yes),
    column("no", "No", "count", (row) => row.no),
    column("failed", "Failed", "count", (row) => row.failed),
  ]);
  const sentences = [
    `A panel of ${count(members.length, "model")} checked the rewrites of ${count(records, "record")}, with 95% intervals.`,
    members.length !== 3 &&
      "The paper's panel had three, and a smaller panel is unanimous more easily than a larger one.",
    hasFailures &&
      "A record with a failed answer is left out of that question's share, and counted in its worst and best.",
    withoutRewrites > 0 && `${count(withoutRewrites, "record")} without all three difficulties could not be checked.`,
  ];
  return [
    { kind: "paragraph", text: sentences.filter(Boolean).join(" ") },
    { kind: "table", table: unanimity },
    { kind: "table", table: answers },
  ];
}
