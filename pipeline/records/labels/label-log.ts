import { createHash } from "node:crypto";
import { renumberCalls } from "../calls.js";
import { canonicalJson } from "../json.js";
import { holdsAnswer, itemOf, type Plan } from "../plan.js";
import { queryAt, showTools, type TaskRecord } from "../record.js";
import type { Label, LabelSample } from "./label.js";

export interface LabelEntry {
  kind: "label";
  label: Label;
  /** The `contentOf` the plan that was labelled. */
  content: string;
  sawGroundTruth: boolean;
  savedAt: string;
  /** Of an imported label: when its sheet was exported, or null for a table that does not say. */
  sheetExportedAt?: string | null;
}

/** Every plan that could be drawn, so that a larger sample can go on from this one whatever happens to the run. */
export interface SampleEntry {
  kind: "sample";
  by: string[];
  seed: number;
  /** A stratum's sample is the first `drawn` of its items. */
  strata: { name: string; items: string[]; drawn: number }[];
}

/** Entries are only ever added. A later one stands in place of an earlier one, which is kept. */
export type LogEntry = LabelEntry | SampleEntry;

export interface PlanAndRecord {
  plan: Plan;
  record: TaskRecord;
}

/** What a log says of a run's plans as they are now. */
export interface CurrentLabels {
  /** Each annotator's latest label of each plan. */
  labels: Label[];
  sample?: LabelSample;
  /** Labels of plans that have since changed or gone. */
  stale: number;
  /** Of `labels`, how many were given with the ground truth in sight. */
  sawGroundTruth: number;
  /** The items that the sample was drawn from. */
  frame?: Set<string>;
}

export function plansByItem(run: { plans: Plan[]; records: TaskRecord[] }): Map<string, PlanAndRecord> {
  const records = new Map(run.records.map((record) => [record.id, record]));
  return new Map(
    run.plans.flatMap((plan) => {
      const record = records.get(plan.record);
      return record && plan.status === "ok" ? [[itemOf(plan), { plan, record }] as const] : [];
    }),
  );
}

/** A digest of what an annotator reads. Call ids are left out, since a provider makes new ones for the same plan. */
export function contentOf({ plan, record }: PlanAndRecord): string {
  const read = [
    queryAt(record, plan.difficulty),
    showTools(record.tools),
    record.history ?? [],
    renumberCalls(plan.calls).map(({ turn: _turn, ...call }) => call),
    plan.messages?.map(({ role, content }) => [role, content]),
    ...(plan.answer && !holdsAnswer(plan.messages ?? [], plan.answer) ? [plan.answer] : []),
  ];
  return createHash("sha256").update(canonicalJson(read)).digest("hex");
}

/** The first release showed no answer that stood apart from the conversation, and its labels and sheets hold this. */
export function contentWithoutAnswer({ plan, record }: PlanAndRecord): string {
  return contentOf({ plan: { ...plan, answer: undefined }, record });
}

/** Each annotator's latest entry for each plan as it is now. Undefined where the plan has changed or gone. */
export function latestEntries(
  log: readonly LogEntry[],
  plans: ReadonlyMap<string, PlanAndRecord>,
): (LabelEntry | undefined)[] {
  const latest = new Map<string, LabelEntry | undefined>();
  for (const entry of log) {
    if (entry.kind !== "label") continue;
    const key = JSON.stringify([entry.label.item, entry.label.annotator]);
    const now = plans.get(entry.label.item);
    const stands = now && (contentOf(now) === entry.content || contentWithoutAnswer(now) === entry.content);
    latest.set(key, stands ? entry : latest.get(key));
  }
  return [...latest.values()];
}

export function currentLabels(log: readonly LogEntry[], plans: ReadonlyMap<string, PlanAndRecord>): CurrentLabels {
  const latest = latestEntries(log, plans);
  const standing = latest.filter((entry) => entry !== undefined);
  const drawn = latestSample(log);
  return {
    labels: standing.map(({ label }) => label),
    stale: latest.length - standing.length,
    sawGroundTruth: standing.filter((entry) => entry.sawGroundTruth).length,
    ...(drawn && { sample: sampleOf(drawn, plans), frame: new Set(drawn.strata.flatMap(({ items }) => items)) }),
  };
}

export function latestSample(log: readonly LogEntry[]): SampleEntry | undefined {
  return log.findLast((entry) => entry.kind === "sample");
}

function sampleOf({ strata }: SampleEntry, plans: ReadonlyMap<string, unknown>): LabelSample {
  const items = strata.flatMap(({ name, items, drawn }) =>
    items.slice(0, drawn).map((item) => ({ item, stratum: name, weight: items.length / drawn })),
  );
  return { design: strata.length > 1 ? "stratified" : "random", items: items.filter(({ item }) => plans.has(item)) };
}
