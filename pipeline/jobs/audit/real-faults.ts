import { FAULTS, type Fault, REAL_FAULT } from "../../records/labels/label.js";
import { count } from "../../records/phrases.js";
import type { TaskRecord } from "../../records/record.js";
import { type ColumnOf, column } from "../../report/table.js";
import { isSurelyUnder } from "../../stats/betting.js";
import { valueAt } from "../../stats/column.js";
import type { Estimate } from "../../stats/estimate.js";
import { having, type Selection, where } from "../../table/select.js";
import { percentWithInterval } from "../../table/wording.js";
import { type Answer, answersIn, flaggedShare, rightShares } from "./answers.js";
import type { Counts } from "./figures.js";

export interface RealDetection extends Counts {
  /** The weighted share of the valid verdicts that flag their trace. */
  detection: Estimate;
}

/** What a judge makes of the traces that people failed. */
export interface RealFaults extends RealDetection {
  /** For each kind that annotators marked. A trace may be of several kinds, or of none. */
  kinds: (RealDetection & { kind: Fault })[];
}

export interface AuditedRealFaults extends RealFaults {
  /** The judge fails if it surely catches less. Null where the scope is narrowed, as a real fault may lie outside it. */
  limit: number | null;
  /** Whether it surely catches less. */
  broken: boolean;
}

/** The upper half of an interval's 5%. */
const ERROR = 0.025;

export function withoutRealFaults(verdicts: Selection): Selection {
  return where(verdicts, (verdict) => valueAt(verdicts.table.columns.generator, verdict) !== REAL_FAULT);
}

function realAnswersIn(verdicts: Selection): Answer[] {
  return answersIn(having(verdicts, "generator", REAL_FAULT), new Map());
}

/** From one judge's verdicts. Undefined if none is on a real fault. The records say what was marked. */
export function realFaultsOf(verdicts: Selection, records: TaskRecord[]): RealFaults | undefined {
  const answers = realAnswersIn(verdicts);
  if (answers.length === 0) return undefined;
  const marks = new Map(records.map(({ id, labelled }) => [id, labelled?.faults]));
  const figuresOf = (own: Answer[]): RealDetection => {
    const failed = own.filter(({ isFlagged }) => isFlagged === undefined).length;
    return { n: own.length - failed, failed, detection: flaggedShare(own) };
  };
  const kinds = FAULTS.flatMap((kind) => {
    const own = answers.filter(({ record }) => marks.get(record)?.includes(kind));
    return own.length > 0 ? { kind, ...figuresOf(own) } : [];
  });
  return { ...figuresOf(answers), kinds };
}

/** Real faults are few, so a pass does not wait for them, but they can fail a judge. A failed verdict counts as right. */
export function auditedRealFaults(
  verdicts: Selection,
  records: TaskRecord[],
  limit: number | null,
): AuditedRealFaults | undefined {
  const figures = realFaultsOf(verdicts, records);
  const broken = limit !== null && isSurelyUnder(rightShares(realAnswersIn(verdicts)).best, limit, ERROR);
  return figures && { ...figures, limit, broken };
}

/** To follow "it" or "the judge". */
export function realFaultsText({ n, detection }: RealDetection): string {
  return `catches ${percentWithInterval(detection)} of ${count(n, "real fault")}`;
}

type KindRow = RealDetection & { kind: string };

/** All the real faults, and then each kind. */
export function realFaultRows(faults: RealFaults | undefined): KindRow[] {
  return faults ? [{ ...faults, kind: "all" }, ...faults.kinds] : [];
}

export const REAL_FAULT_COLUMNS: ColumnOf<KindRow>[] = [
  column("kind", "Marked as", "text", (row) => row.kind),
  column("n", "n", "count", (row) => row.n),
  column("failed", "Failed", "count", (row) => row.failed),
  column("detection", "Detection", "percent", (row) => row.detection),
];
