import { InputError } from "../records/errors.js";
import { compareText } from "../records/json.js";
import { DIFFICULTIES } from "../records/plan.js";
import { SCORE_TOLERANCE, type Scale } from "../records/scale.js";
import { CONDITIONS, type Faulty, VERDICT_STATUSES, type VerdictRow, type VerdictStatus } from "../records/verdict.js";
import { allIndices, type Column, sortByColumns } from "../stats/column.js";
import { ColumnBuilder } from "./column-builder.js";

/** What is known of a verdict as a whole. */
export interface VerdictFields {
  judge: string;
  rubric: string;
  condition: string;
  record: string;
  item: string;
  repeat: number;
  generator: string;
  difficulty: string;
  topology: string | null;
  /** `ok` only if every row was. */
  status: VerdictStatus;
  /** As the rows stated it. When null, the references decide. */
  faulty: Faulty | null;
  /** How many plans its plan stands for. */
  samplingWeight: number;
  repaired: boolean;
  simulatedJudge: boolean;
  simulatedGenerator: boolean;
}

/** What is known of one metric of a verdict. Each is null where the verdict has no such metric, or no such value. */
interface MetricFields {
  score: number | null;
  reference: number | null;
  confidence: number | null;
}

export type Columns<Fields> = { [Name in keyof Fields]: Column<Fields[Name]> };
type Builders<Fields> = { [Name in keyof Fields]: ColumnBuilder<Fields[Name] & (string | number | boolean | null)> };

/**
 * Every column has an entry per verdict. Verdicts are sorted by judge, rubric, condition, record, item and repeat, so
 * the same rows give the same table, and so the same floating-point sums, in whatever order they came.
 */
export interface VerdictTable {
  size: number;
  columns: Columns<VerdictFields>;
  metrics: ({ name: string } & Columns<MetricFields>)[];
  /** By judge, then by rubric. */
  scales: ReadonlyMap<string, ReadonlyMap<string, Scale>>;
}

const SORT_ORDER = ["judge", "rubric", "condition", "record", "item", "repeat"] as const;
const NONE = -1;

export class VerdictTableBuilder {
  private readonly columns = newVerdictColumns();
  private readonly metrics = new Map<string, Builders<MetricFields>>();
  /** By metric, whether each verdict has had a row for it. */
  private readonly hasRow = new Map<string, ColumnBuilder<boolean>>();
  private readonly scales = new Map<string, Map<string, Scale>>();
  /** Each item's verdicts form a chain, which finds one in a tenth of the memory of a map from its whole key. */
  private readonly newestOfItem: number[] = [];
  private readonly olderOfItem: number[] = [];
  private last: { row: VerdictRow; verdict: number } | undefined;

  /** `place` says where the row came from, such as `verdicts.csv:12`. */
  add(row: VerdictRow, place?: string): void {
    checkRange(row, "score", row.score, place);
    checkRange(row, "reference", row.reference, place);
    checkRange(row, "confidence", row.confidence, place);
    checkWeight(row, place);
    // A verdict's rows mostly come together.
    if (!this.last || !isSameVerdict(this.last.row, row)) {
      this.noteScale(row, place);
      this.last = { row, verdict: this.find(row, place) ?? this.open(row) };
    }
    const { verdict } = this.last;
    // Every check comes before any change, since a row that is refused may be left out and the rest kept.
    if (row.faulty !== undefined)
      checkSame(row, "faulty", this.columns.faulty.get(verdict) ?? row.faulty, row.faulty, place);
    this.addMetric(verdict, row, place);
    this.mergeRow(verdict, row);
  }

  build(): VerdictTable {
    const size = this.olderOfItem.length;
    const asAdded = allIndices(size);
    const keys = SORT_ORDER.map((name) => this.columns[name].build(asAdded));
    const order = sortByColumns(asAdded, keys);
    const metrics = [...this.metrics]
      .sort(([a], [b]) => compareText(a, b))
      .map(([name, builders]) => ({ name, ...buildColumns<MetricFields>(builders, order) }));
    return { size, columns: buildColumns<VerdictFields>(this.columns, order), metrics, scales: this.scales };
  }

  private find(row: VerdictRow, place?: string): number | undefined {
    const { item, record, generator, difficulty, topology, judge, rubric, condition, repeat } = this.columns;
    const newest = this.newestOfItem[item.codeFor(row.item)];
    if (newest === undefined) return undefined;
    checkSame(row, "record", record.get(newest), row.record, place);
    checkSame(row, "generator", generator.get(newest), row.generator, place);
    checkSame(row, "difficulty", difficulty.get(newest), row.difficulty, place);
    checkSame(row, "topology", topology.get(newest), row.topology ?? null, place);
    checkSame(row, "samplingWeight", this.columns.samplingWeight.get(newest), row.samplingWeight ?? 1, place);
    const [ofJudge, ofRubric] = [judge.codeFor(row.judge), rubric.codeFor(row.rubric)];
    for (let verdict = newest; verdict !== NONE; verdict = this.olderOfItem[verdict] as number) {
      const isSameJudge = judge.codeAt(verdict) === ofJudge && rubric.codeAt(verdict) === ofRubric;
      if (isSameJudge && condition.get(verdict) === row.condition && repeat.get(verdict) === row.repeat) return verdict;
    }
    return undefined;
  }

  private open(row: VerdictRow): number {
    const { columns } = this;
    const item = columns.item.codeFor(row.item);
    const verdict = this.olderOfItem.push(this.newestOfItem[item] ?? NONE) - 1;
    this.newestOfItem[item] = verdict;
    columns.judge.set(verdict, row.judge);
    columns.rubric.set(verdict, row.rubric);
    columns.condition.set(verdict, row.condition);
    columns.record.set(verdict, row.record);
    columns.item.set(verdict, row.item);
    columns.repeat.set(verdict, row.repeat);
    columns.generator.set(verdict, row.generator);
    columns.difficulty.set(verdict, row.difficulty);
    columns.topology.set(verdict, row.topology ?? null);
    columns.samplingWeight.set(verdict, row.samplingWeight ?? 1);
    return verdict;
  }

  private addMetric(verdict: number, row: VerdictRow, place?: string): void {
    let metric = this.metrics.get(row.metric);
    if (!metric) {
      metric = { score: newNumbers(), reference: newNumbers(), confidence: newNumbers() };
      this.metrics.set(row.metric, metric);
      this.hasRow.set(row.metric, new ColumnBuilder<boolean>(false));
    }
    const hasRow = this.hasRow.get(row.metric) as ColumnBuilder<boolean>;
    if (hasRow.get(verdict)) {
      const key = `judge "${row.judge}", rubric "${row.rubric}", condition "${row.condition}", repeat ${row.repeat}`;
      throw new InputError(`item "${row.item}" has a second row for ${key} and metric "${row.metric}"`, {
        place,
        fix: "Remove one of the two, or give each its own repeat.",
      });
    }
    hasRow.set(verdict, true);
    metric.reference.set(verdict, row.reference);
    if (row.status === "ok") metric.score.set(verdict, row.score);
    if (row.confidence !== undefined) metric.confidence.set(verdict, row.confidence);
  }

  private mergeRow(verdict: number, row: VerdictRow): void {
    const { status, faulty, repaired, simulatedJudge, simulatedGenerator } = this.columns;
    const rowStatus = row.status === "ok" && row.score === null ? "empty" : row.status;
    // Of two kinds of failure the later-listed wins, so that the order of rows cannot matter.
    if (rowStatus !== "ok" && VERDICT_STATUSES.indexOf(rowStatus) > VERDICT_STATUSES.indexOf(status.get(verdict))) {
      status.set(verdict, rowStatus);
    }
    if (row.faulty !== undefined) faulty.set(verdict, row.faulty);
    if (row.repaired) repaired.set(verdict, true);
    if (row.simulatedJudge) simulatedJudge.set(verdict, true);
    if (row.simulatedGenerator) simulatedGenerator.set(verdict, true);
  }

  private noteScale({ judge, rubric, scale }: VerdictRow, place?: string): void {
    const known = this.scales.get(judge)?.get(rubric);
    if (!known) {
      this.scales.set(judge, (this.scales.get(judge) ?? new Map<string, Scale>()).set(rubric, scale));
    } else if (known.name !== scale.name || known.passAt !== scale.passAt) {
      const both = [known, scale].map(({ name, passAt }) => `${name} (passing at ${passAt})`).join(" and ");
      throw new InputError(`judge "${judge}" has two scales under the rubric "${rubric}": ${both}`, {
        place,
        fix: "Give each scale its own rubric name.",
      });
    }
  }
}

function isSameVerdict(a: VerdictRow, b: VerdictRow): boolean {
  const isSameAsking =
    a.judge === b.judge && a.condition === b.condition && a.rubric === b.rubric && a.repeat === b.repeat;
  if (!isSameAsking || a === b || a.scale !== b.scale || a.item !== b.item || a.record !== b.record) return false;
  if (a.samplingWeight !== b.samplingWeight) return false;
  return a.generator === b.generator && a.difficulty === b.difficulty && a.topology === b.topology;
}

function newVerdictColumns(): Builders<VerdictFields> {
  return {
    judge: new ColumnBuilder<string>(""),
    rubric: new ColumnBuilder<string>(""),
    condition: new ColumnBuilder<string>("", CONDITIONS),
    record: new ColumnBuilder<string>(""),
    item: new ColumnBuilder<string>(""),
    repeat: new ColumnBuilder<number>(0),
    generator: new ColumnBuilder<string>(""),
    difficulty: new ColumnBuilder<string>("", DIFFICULTIES),
    topology: new ColumnBuilder<string | null>(null),
    status: new ColumnBuilder<VerdictStatus>("ok", VERDICT_STATUSES),
    faulty: new ColumnBuilder<Faulty | null>(null),
    samplingWeight: new ColumnBuilder<number>(1),
    repaired: new ColumnBuilder<boolean>(false),
    simulatedJudge: new ColumnBuilder<boolean>(false),
    simulatedGenerator: new ColumnBuilder<boolean>(false),
  };
}

function newNumbers(): ColumnBuilder<number | null> {
  return new ColumnBuilder<number | null>(null);
}

function buildColumns<Fields>(builders: Builders<Fields>, order: Uint32Array): Columns<Fields> {
  const names = Object.keys(builders) as (keyof Fields)[];
  return Object.fromEntries(names.map((name) => [name, builders[name].build(order)])) as unknown as Columns<Fields>;
}

function checkRange(row: VerdictRow, field: string, value: number | null | undefined, place?: string): void {
  if (value === null || value === undefined || (value > -SCORE_TOLERANCE && value < 1 + SCORE_TOLERANCE)) return;
  throw new InputError(`item "${row.item}" has the ${field} ${value}, which is not between 0 and 1`, {
    place,
    fix: "Check the value and its scale.",
  });
}

function checkWeight({ item, samplingWeight = 1 }: VerdictRow, place?: string): void {
  if (samplingWeight > 0 && Number.isFinite(samplingWeight)) return;
  throw new InputError(`item "${item}" has the samplingWeight ${samplingWeight}, which is not above 0`, {
    place,
    fix: "Give the number of plans that it stands for.",
  });
}

function checkSame<T>(row: VerdictRow, field: string, earlier: T, now: T, place?: string): void {
  if (earlier === now) return;
  const [here, there] = [now, earlier].map((value) => (value === null ? "empty" : JSON.stringify(value)));
  throw new InputError(`the ${field} of item "${row.item}" is ${here} here, but ${there} in an earlier row`, {
    place,
    fix: "An item is one plan: give different plans different ids.",
  });
}
