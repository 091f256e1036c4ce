import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { judgeKindOf } from "../../judging/judge-kinds.js";
import { canonicalJson } from "../../records/json.js";
import type { TaskRecord } from "../../records/record.js";
import { type Store, withStore } from "../../store/store.js";

/** The rubrics that a comparison tried and the records that it used, all as hashes of their content. */
export interface HistoryEntry {
  records: string[];
  rubrics: string[];
  /** Tells one confirmation from another. */
  confirms?: string;
}

const STORED_AS = "comparisons";

/** What some stores remember of earlier comparisons, oldest first. */
export class History {
  private constructor(
    private readonly paths: string[],
    private readonly entries: HistoryEntry[],
  ) {}

  static async read(given: string[]): Promise<History> {
    const paths = [...new Set(given.map((path) => resolve(path)))];
    const history = new History(paths, []);
    for (const path of paths.filter((each) => existsSync(each))) {
      await withStore(path, { readOnly: true }, (store) => {
        for (const entry of entriesIn(store)) history.add(entry);
        history.addLastRun(store);
      });
    }
    return history;
  }

  /** The records and confirmations that came before this confirmation, so that running it again draws the same. */
  before(confirms: string): { used: Set<string>; confirmations: number } {
    const own = this.entries.findIndex((entry) => entry.confirms === confirms);
    const earlier = own < 0 ? this.entries : this.entries.slice(0, own);
    return {
      used: new Set(earlier.flatMap(({ records }) => records)),
      confirmations: earlier.filter((entry) => entry.confirms !== undefined).length,
    };
  }

  /** The distinct rubrics tried on any of an entry's records, its own included. */
  rubricsTried(entry: HistoryEntry): number {
    const own = new Set(entry.records);
    const overlapping = this.entries.filter(({ records }) => records.some((record) => own.has(record)));
    return new Set([entry, ...overlapping].flatMap(({ rubrics }) => rubrics)).size;
  }

  async save(entry: HistoryEntry): Promise<void> {
    this.add(entry);
    for (const path of this.paths) {
      await withStore(path, { readOnly: false }, (store) => {
        for (const other of entriesIn(store)) this.add(other);
        store.writeValue(STORED_AS, this.entries);
      });
    }
  }

  private add(entry: HistoryEntry): void {
    const records = entry.records.join();
    const same = this.entries.find((known) => known.confirms === entry.confirms && known.records.join() === records);
    if (same) same.rubrics = [...new Set([...same.rubrics, ...entry.rubrics])];
    else this.entries.push({ ...entry });
  }

  /** An audit or a study that ran in this store has used its records too. */
  private addLastRun(store: Store): void {
    const { records = [], plans = [] } = store.readSnapshot() ?? {};
    const judged = new Set(plans.map((plan) => plan.record));
    const known = new Set(this.entries.flatMap((entry) => entry.records));
    const others = recordHashes(records.filter(({ id }) => judged.has(id))).filter((hash) => !known.has(hash));
    if (others.length > 0) this.add({ records: others, rubrics: [] });
  }
}

/** Tells records apart by their content, whatever their ids. */
export function recordHash({ queries, expected }: TaskRecord): string {
  return shortHash([queries, expected]);
}

export function recordHashes(records: TaskRecord[]): string[] {
  return records.map(recordHash).sort();
}

/** Tells rubrics apart by their content, whatever their names. Each version of a program counts as a rubric. */
export function rubricHashes(judges: JudgeSpec[]): string[] {
  const contents = judges.flatMap((spec): unknown[] => {
    const own = judgeKindOf(spec).ownPrompt?.(spec);
    return own ? [own] : (spec.rubrics ?? []).map((rubric) => ({ ...rubric, name: undefined }));
  });
  return [...new Set(contents.map(shortHash))].sort();
}

export function shortHash(value: unknown): string {
  return createHash("sha256").update(canonicalJson(value)).digest("base64url").slice(0, 12);
}

function entriesIn(store: Store): HistoryEntry[] {
  return (store.readValue(STORED_AS) ?? []) as HistoryEntry[];
}
