import { checkRecord } from "../records/check-record.js";
import { InputError } from "../records/errors.js";
import { canonicalJson } from "../records/json.js";
import { type Difficulty, itemOf, type Plan } from "../records/plan.js";
import { difficultiesOf, hasGroundTruth, queryAt, type TaskRecord, type Tool } from "../records/record.js";
import { suggest } from "../records/suggest.js";
import type { Row } from "./source.js";

/** A plan as a file gives it, before it is joined to its record. */
export type DraftPlan = Omit<Plan, "difficulty"> & { difficulty?: Difficulty };

type Origin = Pick<Row, "file" | "placeOf">;

/** Gathers what the formats read, and makes the checks that are the same for all of them. */
export class Collection {
  private readonly earlier: Map<string, TaskRecord>;
  private readonly added = new Map<string, { record: TaskRecord; file: string; place: string }>();
  private readonly items = new Map<string, { plan: Plan; file: string; place: string }>();
  private readonly tools = new Map<string, Tool>();

  /** Plans may refer to the `earlier` records, which are not handed out again. */
  constructor(earlier: TaskRecord[]) {
    this.earlier = new Map(earlier.map((record) => [record.id, record]));
  }

  /** A second copy of an earlier record is passed over, so that a file that holds both can be named for its plans. */
  addRecord(record: TaskRecord, { file, placeOf }: Origin): void {
    const earlier = this.findEarlier(record.id);
    if (earlier && isCopy(record, earlier)) return;
    if (this.findRecord(record.id)) {
      const first = this.added.get(record.id)?.place ?? "the study's records, for another task";
      throw new InputError(`the record id "${record.id}" is already used in ${first}`, {
        place: placeOf(),
        fix: "Give each record an id of its own, and name each file once.",
      });
    }
    checkRecord(record, placeOf);
    const tools = record.tools.map((tool) => this.shared(tool));
    this.added.set(record.id, { record: { ...record, tools }, file, place: placeOf() });
  }

  /** Gives a record of this collection the queries that it lacks. */
  addQueries(id: string, queries: TaskRecord["queries"]): void {
    const record = this.added.get(id)?.record;
    if (record) record.queries = { ...queries, ...record.queries };
  }

  /** Where a record of this collection was read. */
  placeOf(id: string): string | undefined {
    return this.added.get(id)?.place;
  }

  findEarlier(id: string): TaskRecord | undefined {
    return this.earlier.get(id);
  }

  findRecord(id: string): TaskRecord | undefined {
    return this.added.get(id)?.record ?? this.earlier.get(id);
  }

  requireRecord(id: string, { placeOf }: Origin): TaskRecord {
    const record = this.findRecord(id);
    if (record) return record;
    const known = [...this.earlier.keys(), ...this.added.keys()];
    const hint = known.length > 0 ? suggest(id, known) : "";
    throw new InputError(`this plan is for the record "${id}", which was not found`, {
      place: placeOf(),
      fix: `Give the file that holds that record too.${hint.endsWith("?") ? ` ${hint}` : ""}`,
    });
  }

  addPlan(draft: DraftPlan, origin: Origin): void {
    const difficulty = difficultyOf(draft, this.requireRecord(draft.record, origin), origin);
    // With a spread and then a new key, V8 gives every object a hidden class of its own, which outweighs the object.
    const plan = Object.assign({}, draft, { difficulty });
    const item = itemOf(plan);
    const first = this.items.get(item);
    if (first) {
      throw new InputError(`the plan ${item} is already given in ${first.place}`, {
        place: origin.placeOf(),
        fix: 'Remove one, or give each a "trial" or "generator" of its own.',
      });
    }
    this.items.set(item, { plan, file: origin.file, place: origin.placeOf() });
  }

  /** Everything that was added, in the order of the given files, whichever format came first. */
  inOrderOf(files: string[]): { records: TaskRecord[]; plans: Plan[] } {
    const ranks = new Map(files.map((file, rank) => [file, rank]));
    const byFile = (a: { file: string }, b: { file: string }): number =>
      (ranks.get(a.file) ?? 0) - (ranks.get(b.file) ?? 0);
    return {
      records: [...this.added.values()].sort(byFile).map(({ record }) => record),
      plans: [...this.items.values()].sort(byFile).map(({ plan }) => plan),
    };
  }

  /** Key order counts, since it shows in prompts: a request must not depend on which other files were read. */
  private shared(tool: Tool): Tool {
    const text = JSON.stringify(tool);
    if (!this.tools.has(text)) this.tools.set(text, tool);
    return this.tools.get(text) ?? tool;
  }
}

/** An earlier record that had no ground truth may since have taken that of a trace. */
function isCopy(record: TaskRecord, earlier: TaskRecord): boolean {
  const contentOf = (own: TaskRecord): string => canonicalJson(hasGroundTruth(record) ? own : [own.queries, own.tools]);
  return contentOf(record) === contentOf(earlier);
}

function difficultyOf({ difficulty }: DraftPlan, record: TaskRecord, { placeOf }: Origin): Difficulty {
  const offered = difficultiesOf(record);
  if (difficulty === undefined && offered.length <= 1) return offered[0] ?? "default";
  if (difficulty && (offered.length === 0 || queryAt(record, difficulty) !== undefined)) return difficulty;
  const problem = difficulty ? `has no ${difficulty} query` : "has several queries, and this plan names none of them";
  throw new InputError(`the record "${record.id}" ${problem}`, {
    place: placeOf(),
    fix: `Set "difficulty" to one of: ${offered.join(", ")}.`,
  });
}
