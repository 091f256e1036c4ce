import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { JudgeSpec } from "../../judging/judge-kind.js";
import { judgeKindOf } from "../../judging/judge-kinds.js";
import { canonicalJson } from "../../records/json.js";
import type { TaskRecord } from "../../records/record.js";
import { type Store, withStore } from "../../store/store.js";

/** Some rubrics that were tried on some records, all as hashes of their content. */
export interface Tryout {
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
    private readonly tryouts: Tryout[],
  ) {}

  static async read(given: string[]): Promise<History> {
    const paths = [...new Set(given.map((path) => resolve(path)))];
    const history = new History(paths, []);
    for (const path of paths.filter((each) => existsSync(each))) {
      await withStore(path, { readOnly: true }, (store) => {
        for (const tryout of tryoutsIn(store)) history.add(tryout);
        history.addLastRun(store);
      });
    }
    return history;
  }

  /** What came before a confirmation. That never changes, so running it again draws the same records. */
  before(confirms: string): { used: Set<string>; confirmations: number } {
    const own = this.tryouts.findIndex((tryout) => tryout.confirms === confirms);
    const earlier = own < 0 ? this.tryouts : this.tryouts.slice(0, own);
    return {
      used: new Set(earlier.flatMap(({ records }) => records)),
      confirmations: earlier.filter((tryout) => tryout.confirms !== undefined).length,
    };
  }

  /** The distinct rubrics tried on any of a tryout's records, its own included. */
  rubricsTried(tryout: Tryout): number {
    const own = new Set(tryout.records);
    const overlapping = this.tryouts.filter(({ records }) => records.some((record) => own.has(record)));
    return new Set([tryout, ...overlapping].flatMap(({ rubrics }) => rubrics)).size;
  }

  async save(tryout: Tryout): Promise<void> {
    this.add(tryout);
    for (const path of this.paths) {
      await withStore(path, { readOnly: false }, (store) => {
        for (const other of tryoutsIn(store)) this.add(other);
        store.writeValue(STORED_AS, this.tryouts);
      });
    }
  }

  private add(tryout: Tryout): void {
    const records = tryout.records.join();
    const same = this.tryouts.find((known) => known.confirms === tryout.confirms && known.records.join() === records);
    if (same) same.rubrics = [...new Set([...same.rubrics, ...tryout.rubrics])];
    else this.tryouts.push({ ...tryout });
  }

  /** An audit or a study that ran in this store has used its records too. */
  private addLastRun(store: Store): void {
    const { records = [], plans = [] } = store.readSnapshot() ?? {};
    const judged = new Set(plans.map((plan) => plan.record));
    const known = new Set(this.tryouts.flatMap((tryout) => tryout.records));
    const others = recordHashes(records.filter(({ id }) => judged.has(id))).filter((hash) => !known.has(hash));
    if (others.length > 0) this.add({ records: others, rubrics: [] });
  }
}

/** A record is the same under another id, and another under the same id. */
export function recordHash({ queries, expected }: TaskRecord): string {
  return shortHash([queries, expected]);
}

export function recordHashes(records: TaskRecord[]): string[] {
  return records.map(recordHash).sort();
}

/** Renaming a rubric makes no new one. Each version of a program counts as a rubric, since it holds its own. */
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

function tryoutsIn(store: Store): Tryout[] {
  return (store.readValue(STORED_AS) ?? []) as Tryout[];
}
