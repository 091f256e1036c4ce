import { count, list } from "../../records/phrases.js";
import type { Topology } from "../../records/record.js";
import type { Block, Report } from "../../report/report.js";
import { column, showNumber, type Table, tableOf } from "../../report/table.js";
import { type Distributions, PAPER_MIX, type Spread } from "../../synth/distributions.js";
import type { GateCounts } from "../../synth/gates/gates.js";
import type { LeftOut } from "../../synth/model/briefs.js";
import type { PanelSummary } from "../../synth/model/panel.js";
import { fixed, percent, shownName } from "../../table/wording.js";

export interface Making {
  asked: number;
  seed: number;
  steps?: number;
  topologies?: Topology[];
  lookAlikes?: number;
  /** Whose tools the records offer. */
  tools: "built-in catalogues" | "own catalogues" | "model" | "own tools";
  /** Absent for offline synthesis. */
  model?: string;
  /** The user's tools whose output schema the model wrote. */
  inferredOutputs: string[];
  leftOut: LeftOut[];
  givenUp: number;
  /** By gate, or by what was wrong with a reply. */
  rejected: Record<string, number>;
}

export interface Hardening {
  generator: string;
  simulated: boolean;
  tries: number;
  tried: number;
  dropped: number;
  /** Tries that gave no plan. Their records are kept. */
  failed: number;
}

/** It holds no time, path or spend, so that equal runs give equal cards. */
export interface DatasetFacts {
  making: Making;
  /** Of all the records that were written, the held-out ones included. */
  distributions: Distributions;
  hardening?: Hardening;
  panel?: PanelSummary;
  holdout?: { share: number; records: number };
}

export function datasetCard(facts: DatasetFacts): Report {
  const { making, distributions, panel } = facts;
  const caveats = caveatsOf(facts);
  const domains = tableOf("domains", distributions.domains, [
    column("domain", "Domain", "text", (row) => row.domain),
    column("records", "Records", "count", (row) => row.records),
  ]);
  const summary: Block[] = [
    { kind: "list", items: methodOf(facts) },
    ...(caveats.length > 0 ? [{ kind: "caveats", items: caveats } as const] : []),
    { kind: "table", table: sizeTable(distributions) },
    { kind: "table", table: topologyTable(distributions) },
    { kind: "paragraph", text: rejectionsOf(making) },
    ...(panel ? panelBlocks(panel) : []),
  ];
  return {
    title: "Dataset card",
    subtitle: `${count(distributions.records, "synthesized record")}, beside those of AgentJudgeBench (arXiv:2608.26623).`,
    sections: [
      { title: "Summary", blocks: summary },
      ...(domains.rows.length > 0 ? [{ title: "Domains", blocks: [{ kind: "table", table: domains } as const] }] : []),
    ],
  };
}

function methodOf({ making, hardening, holdout, distributions }: DatasetFacts): string[] {
  const { model, seed, asked, steps, topologies, lookAlikes } = making;
  const settings = [
    `${count(asked, "record")} asked for`,
    `seed ${seed}`,
    steps !== undefined && `${steps} steps`,
    topologies !== undefined && `only ${list(topologies)}`,
    lookAlikes !== undefined && count(lookAlikes, "look-alike"),
  ];
  const origin = {
    "built-in catalogues": "Composed from the built-in domain catalogues, with no model",
    "own catalogues": "Composed from the user's domain catalogues, with no model",
    model: `Scenarios, tools, ground truths and queries written by ${model}`,
    "own tools": `Scenarios, ground truths and queries written by ${model}, for the user's tools`,
  }[making.tools];
  return [
    `${origin} (${settings.filter(Boolean).join(", ")}).`,
    model === undefined && "Each record passed every gate, the proof that one minimal plan meets its goals included.",
    hardening !== undefined && hardeningOf(hardening),
    holdout !== undefined &&
      `Held out by a hash of the id, at a share of ${percent(holdout.share)}: ${showNumber(holdout.records, "count")} of ${count(distributions.records, "record")}, in a second file. The figures here cover both files.`,
  ].filter((line) => line !== false);
}

function hardeningOf({ generator, simulated, tries, tried, dropped, failed }: Hardening): string {
  const failures = failed > 0 ? ` ${count(failed, "try", "tries")} gave no plan, and counted as unsolved.` : "";
  return `Hardened against ${shownName(generator, simulated)}: it solved the hard query of ${showNumber(dropped, "count")} of ${count(tried, "record")} in ${tries} of ${count(tries, "try", "tries")}, and those were dropped.${failures}`;
}

function caveatsOf({ making: { model, inferredOutputs, leftOut, givenUp }, hardening }: DatasetFacts): string[] {
  return [
    model !== undefined &&
      "These records are gated but not proven: no search has shown that the ground truth is the only plan that a query allows.",
    givenUp > 0 && `${count(givenUp, "record")} kept being rejected and had to be given up.`,
    inferredOutputs.length > 0 &&
      `The model guessed the output schema of each tool that had none: ${list(inferredOutputs)}.`,
    ...leftOut.map(leftOutLine),
    hardening !== undefined &&
      (hardening.simulated
        ? "The generator was simulated and errs at random, so the records that are left are no harder than the others."
        : "Hardening keeps the records that one generator missed, and so also any whose query is unfair."),
  ].filter((line) => line !== false);
}

export function leftOutLine({ topology, needs }: LeftOut): string {
  return `The topology ${topology} is left out: it needs ${needs}.`;
}

export function rejectionsOf({ rejected }: Pick<Making, "rejected">): string {
  const reasons = Object.entries(rejected).filter(([, times]) => times > 0);
  const parts = reasons.map(([reason, times]) => `${reason} ${showNumber(times, "count")}`);
  return `Rejections by reason: ${parts.join(", ") || "none"}.`;
}

function sizeTable({ records, domains, tools, parameters, calls, distinctPlans }: Distributions): Table {
  const whole = (value: number): string => showNumber(value, "count");
  const spread = ({ least, most, mean }: Spread): string => `${least} to ${most}, mean ${fixed(mean, 1)}`;
  const rows = [
    { measure: "Records", here: whole(records), paper: whole(PAPER_MIX.records) },
    {
      measure: "Domains",
      here: domains.length > 0 ? whole(domains.length) : "not named",
      paper: whole(PAPER_MIX.domains),
    },
    { measure: "Tools per record", here: spread(tools), paper: spread(PAPER_MIX.tools) },
    { measure: "Parameters per tool", here: spread(parameters), paper: spread(PAPER_MIX.parameters) },
    { measure: "Calls per record", here: spread(calls), paper: spread(PAPER_MIX.calls) },
    { measure: "Distinct plans, by tool names", here: whole(distinctPlans), paper: null },
  ];
  return tableOf("size", rows, [
    column("measure", "Measure", "text", (row) => row.measure),
    column("here", "Here", "text", (row) => row.here),
    column("paper", "Paper", "text", (row) => row.paper),
  ]);
}

function topologyTable({ topologies, records }: Distributions): Table {
  return tableOf("topologies", topologies, [
    column("topology", "Topology", "text", (row) => row.topology),
    column("records", "Records", "count", (row) => row.records),
    column("share", "Share", "percent", (row) => row.records / records),
    column("paper", "Paper", "count", (row) => PAPER_MIX.topologies[row.topology]),
    column("paperShare", "Paper's share", "percent", (row) => PAPER_MIX.topologies[row.topology] / PAPER_MIX.records),
  ]);
}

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
    const heading: Block = { kind: "paragraph", text: `Failed ${gate}. ${description}` };
    return failed === 0 ? [] : [heading, { kind: "list", items }];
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
