import { createHash } from "node:crypto";
import type { JudgeView } from "../judging/judge.js";
import { viewOf } from "../judging/view.js";
import { InputError } from "../records/errors.js";
import { canonicalJson, compareText } from "../records/json.js";
import { type Answer, faultsOf, type Label, scoresWithFaults } from "../records/labels/label.js";
import {
  type CurrentLabels,
  contentOf,
  currentLabels,
  type LabelEntry,
  type PlanAndRecord,
} from "../records/labels/label-log.js";
import { hasGroundTruth } from "../records/record.js";
import type { LabelLog } from "../store/labels.js";

export interface GivenAnswer extends Answer {
  item: string;
  annotator: string;
  sawGroundTruth: boolean;
}

export interface Saved {
  added: number;
  /** The labels that these replace stay in the store. */
  changed: number;
  unchanged: number;
}

const LONGEST_NAME = 80;

/** A run's plans as annotators meet them, and the one way by which their answers reach the store. */
export class Desk {
  constructor(
    readonly plans: ReadonlyMap<string, PlanAndRecord>,
    private readonly log: LabelLog,
  ) {}

  current(): CurrentLabels {
    return currentLabels(this.log.read(), this.plans);
  }

  /** The sample by blind id. Ids are digests, so their order is a shuffle, and the same one for every annotator. */
  queue(): Map<string, string> {
    const items = this.current().sample?.items ?? [];
    return new Map(items.map(({ item }) => [this.idOf(item), item] as const).sort(([a], [b]) => compareText(a, b)));
  }

  /** It tells nothing of the plan, and changes when the plan does. The letter keeps spreadsheets from seeing a number. */
  idOf(item: string): string {
    const digest = createHash("sha256").update(JSON.stringify([item, contentOf(this.sourceOf(item))]));
    return `p${digest.digest("hex").slice(0, 14)}`;
  }

  /** What a judge would be shown. */
  view(item: string, { showGroundTruth }: { showGroundTruth: boolean }): JudgeView {
    const { plan, record } = this.sourceOf(item);
    const condition = showGroundTruth && hasGroundTruth(record) ? "with-gt" : "without-gt";
    return viewOf(plan, record, { condition }) as JudgeView;
  }

  /** By item. */
  answersOf(annotator: string): Map<string, Answer> {
    const own = this.current().labels.filter((label) => keyOf(label.annotator) === keyOf(annotator));
    return new Map(
      own.map((label) => [label.item, { pass: label.pass, faults: faultsOf(label), note: label.note ?? "" }]),
    );
  }

  /** Saves all of the answers or none. */
  save(answers: GivenAnswer[]): Saved {
    const { labels } = this.current();
    const spellings = new Map(labels.map(({ annotator }) => [keyOf(annotator), annotator]));
    const standing = new Map(labels.map((label) => [JSON.stringify([label.item, label.annotator]), label]));
    const saved = { added: 0, changed: 0, unchanged: 0 };
    const entries: LabelEntry[] = [];
    for (const { item, annotator: typed, pass, faults, note, sawGroundTruth } of answers) {
      const annotator = spellings.get(keyOf(typed)) ?? annotatorName(typed);
      spellings.set(keyOf(typed), annotator);
      const label: Label = { item, annotator, pass, scores: scoresWithFaults(faults), note: note.trim() || undefined };
      const earlier = standing.get(JSON.stringify([item, annotator]));
      const fate = !earlier ? "added" : canonicalJson(earlier) === canonicalJson(label) ? "unchanged" : "changed";
      saved[fate]++;
      if (fate === "unchanged") continue;
      const content = contentOf(this.sourceOf(item));
      entries.push({ kind: "label", label, content, sawGroundTruth, savedAt: new Date().toISOString() });
    }
    if (entries.length > 0) this.log.append(entries);
    return saved;
  }

  private sourceOf(item: string): PlanAndRecord {
    const source = this.plans.get(item);
    if (!source) throw new Error(`The item ${item} is not among the run's plans`);
    return source;
  }
}

export function annotatorName(typed: string): string {
  const name = typed.normalize().trim().replace(/\s+/g, " ");
  if (name !== "" && name.length <= LONGEST_NAME) return name;
  throw new InputError("the annotator's name will not do", { fix: `Give 1 to ${LONGEST_NAME} characters.` });
}

/** One person must not become two votes by a capital letter. */
export function keyOf(annotator: string): string {
  return annotatorName(annotator).toLowerCase();
}
