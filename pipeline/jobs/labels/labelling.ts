import { createHash } from "node:crypto";
import { HISTORY_TURNS, type JudgeView } from "../../judging/judge.js";
import { firstQueryOf, viewOf } from "../../judging/view.js";
import { InputError } from "../../records/errors.js";
import { canonicalJson, compareText } from "../../records/json.js";
import { type Answer, faultsOf, type Label, marksOf } from "../../records/labels/label.js";
import {
  type CurrentLabels,
  contentOf,
  contentWithoutAnswer,
  currentLabels,
  type LabelEntry,
  latestEntries,
  type PlanAndRecord,
} from "../../records/labels/label-log.js";
import { hasGroundTruth } from "../../records/record.js";
import type { LabelLog } from "../../store/labels.js";

export interface GivenAnswer extends Answer {
  item: string;
  annotator: string;
  sawGroundTruth: boolean;
  /** The label that the annotator saw on the plan, or null for none. If given, no other label is replaced. */
  replaces?: Answer | null;
  /** Of a sheet's row: when the sheet was exported, or null if it does not say. It replaces no newer label. */
  sheetExportedAt?: string | null;
}

export interface Saved {
  added: number;
  /** The labels that these replace stay in the store. */
  changed: number;
  unchanged: number;
  /** Rows of a sheet that were passed over, because the label that they would replace is newer. Absent if none were. */
  outdated?: number;
}

/** What a judge would be shown, with what the page needs to lay it out. */
export interface PageView extends JudgeView {
  /** The user's words that began the plan. */
  request: string;
  /** How many of the messages came before the plan. */
  historyTurns: number;
}

/** An answer would replace a label that its annotator has not seen. */
export class LabelConflict extends Error {}

const LONGEST_NAME = 80;

/** The labelling of one run: what annotators are shown, and the saving of their answers from the page or a sheet. */
export class Labelling {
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
    const digest = createHash("sha256").update(JSON.stringify([item, contentWithoutAnswer(this.sourceOf(item))]));
    return `p${digest.digest("hex").slice(0, 14)}`;
  }

  /** What a judge would be shown. */
  view(item: string, { showGroundTruth }: { showGroundTruth: boolean }): JudgeView {
    const { plan, record } = this.sourceOf(item);
    const condition = showGroundTruth && hasGroundTruth(record) ? "with-gt" : "without-gt";
    return viewOf(plan, record, { condition }) as JudgeView;
  }

  pageView(item: string, options: { showGroundTruth: boolean }): PageView {
    const { plan, record } = this.sourceOf(item);
    const view = this.view(item, options);
    return { ...view, request: firstQueryOf(plan, record), historyTurns: view[HISTORY_TURNS] ?? 0 };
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
    const saved: Saved = { added: 0, changed: 0, unchanged: 0 };
    this.log.update((log) => this.entriesFor(answers, latestEntries(log, this.plans), saved));
    return saved;
  }

  /** The entries that the answers add to the standing labels. It counts each answer in `saved`. */
  private entriesFor(answers: GivenAnswer[], latest: (LabelEntry | undefined)[], saved: Saved): LabelEntry[] {
    const given = latest.filter((entry) => entry !== undefined);
    const spellings = new Map(given.map(({ label }) => [keyOf(label.annotator), label.annotator]));
    const standing = new Map(given.map((entry) => [JSON.stringify([entry.label.item, entry.label.annotator]), entry]));
    const entries: LabelEntry[] = [];
    for (const { item, annotator: typed, sawGroundTruth, replaces, sheetExportedAt, ...answer } of answers) {
      const annotator = spellings.get(keyOf(typed)) ?? annotatorName(typed);
      spellings.set(keyOf(typed), annotator);
      const labelOf = ({ pass, faults, note }: Answer): Label => ({
        item,
        annotator,
        pass,
        ...marksOf(faults),
        note: note.trim() || undefined,
      });
      const label = labelOf(answer);
      const earlier = standing.get(JSON.stringify([item, annotator]));
      const isSameAs = (other: Label | null): boolean => canonicalJson(earlier?.label ?? null) === canonicalJson(other);
      if (isSameAs(label)) {
        saved.unchanged++;
        continue;
      }
      if (earlier && sheetExportedAt !== undefined && isNewerThanSheet(earlier, sheetExportedAt)) {
        saved.outdated = (saved.outdated ?? 0) + 1;
        continue;
      }
      if (earlier && replaces !== undefined && !isSameAs(replaces && labelOf(replaces))) {
        throw new LabelConflict(`${annotator} has given this plan another label, and "replaces" does not name it.`);
      }
      saved[earlier ? "changed" : "added"]++;
      const content = contentOf(this.sourceOf(item));
      entries.push({
        kind: "label",
        label,
        content,
        sawGroundTruth,
        savedAt: new Date().toISOString(),
        sheetExportedAt,
      });
    }
    return entries;
  }

  private sourceOf(item: string): PlanAndRecord {
    const source = this.plans.get(item);
    if (!source) throw new Error(`The item ${item} is not among the run's plans`);
    return source;
  }
}

/**
 * Whether a label was given on the page, or in another sheet, that is newer than a sheet. A table that does not say how
 * old it is may be older than any label from the page.
 */
function isNewerThanSheet({ savedAt, sheetExportedAt }: LabelEntry, exportedAt: string | null): boolean {
  if (exportedAt === null) return sheetExportedAt === undefined;
  return (sheetExportedAt ?? savedAt) > exportedAt;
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
