import { groupBy } from "../../../records/group-by.js";
import { SCORE_TOLERANCE } from "../../../records/scale.js";
import { quantile, replicate, widenedTail } from "../../../stats/bootstrap.js";
import { meanOfStrata } from "../../../stats/difference.js";
import type { Estimate } from "../../../stats/estimate.js";
import { withHolm } from "../../../stats/holm.js";
import type { RecordSums } from "../../../stats/record-sums.js";
import type { Resamples } from "../../../stats/resamples.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import {
  cellsOf,
  isSameJudge,
  type JudgeKey,
  judgeKey,
  type RowGroup,
  type RowKey,
  rowGroups,
} from "../../../table/groups.js";
import { ALIGNED } from "../../../table/measures.js";
import type { Pairing } from "../../../table/paired-difference.js";
import { differencesIn } from "../../../table/paired-difference.js";
import { sumAmounts } from "../../../table/rate.js";
import { having } from "../../../table/select.js";
import type { CellRow } from "../../../table/summary.js";
import { type CellMeans, cellMeans } from "./cell-means.js";
import { type Contrast, contrastOf } from "./contrast.js";

/** Alignment on easy queries minus that on hard ones. */
export interface Drop extends RowKey, Contrast {
  /** On easy queries, then on hard ones. */
  means: [CellMeans, CellMeans];
  /** The generators seen at all three difficulties, and those on which alignment falls at each step. */
  generators: number;
  falling: number;
  holmP: number | null;
}

/** The mean drop of some judges without ground truth, over their mean drop with it. */
export interface DropRatio {
  judges: JudgeKey[];
  withoutGt: number;
  withGt: number;
  ratio: Estimate;
}

export interface DifficultyDrop {
  rows: Drop[];
  /** For each set of like judges together, then for each judge. */
  ratios: DropRatio[];
}

interface Measured {
  group: RowGroup;
  contrast: Contrast;
  sums?: RecordSums;
}

/** One judge's drops in both conditions. */
interface Both {
  group: RowGroup;
  withoutGt: RecordSums;
  withGt: RecordSums;
}

const BY_CELL: Pairing = { pairOn: "record-and-generator", method: "by-cell" };
const NO_RATIO = "The drop with ground truth is not surely above zero, so the ratio has no bound.";

export function difficultyDrop(context: GridContext): DifficultyDrop | LeftOut {
  const measured = rowGroups(context).flatMap((group): Measured[] => {
    const [a, b] = [having(group, "difficulty", "easy"), having(group, "difficulty", "hard")];
    if (a.verdicts.length === 0 || b.verdicts.length === 0) return [];
    const contrast = contrastOf(a, b, { ...BY_CELL, measure: "alignment", resamples: context.resamples });
    return [
      { group, contrast, sums: contrast.pairs > 0 ? sumAmounts(differencesIn(ALIGNED, [a, b], BY_CELL)) : undefined },
    ];
  });
  if (measured.length === 0) return { leftOut: "No judge has verdicts on both easy and hard queries." };
  const rows = measured.map(({ group: { key }, contrast }) => ({
    ...key,
    ...contrast,
    ...trendOf(cellsOf(context, key)),
  }));
  const each = inBothConditions(measured);
  const together = [...groupBy(each, ({ group }) => group.kind).values()].filter((judges) => judges.length > 1);
  const sets = [...together, ...each.map((judge) => [judge])];
  return { rows: withHolm(rows), ratios: sets.map((judges) => ratioOf(judges, context.resamples)) };
}

function trendOf(cells: CellRow[]): Pick<Drop, "means" | "generators" | "falling"> {
  const at = (difficulty: string): CellRow[] => cells.filter((cell) => cell.difficulty === difficulty);
  const courses = [...groupBy(cells, ({ generator }) => generator).values()].flatMap((own) => {
    const [easy, medium, hard] = ["easy", "medium", "hard"].map(
      (difficulty) => own.find((cell) => cell.difficulty === difficulty)?.alignment.value ?? undefined,
    );
    return easy === undefined || medium === undefined || hard === undefined ? [] : [easy > medium && medium > hard];
  });
  return {
    means: cellMeans(at("easy"), at("hard"), ({ generator }) => generator),
    generators: courses.length,
    falling: courses.filter(Boolean).length,
  };
}

function inBothConditions(measured: Measured[]): Both[] {
  return measured.flatMap(({ group, sums: withoutGt }) => {
    const isShown = ({ group: { key } }: Measured): boolean =>
      isSameJudge(key, group.key) && key.condition === "with-gt";
    const withGt = measured.find(isShown)?.sums;
    return group.key.condition === "without-gt" && withoutGt && withGt ? [{ group, withoutGt, withGt }] : [];
  });
}

function ratioOf(judges: Both[], resamples: Resamples): DropRatio {
  const [above, below] = [judges.map(({ withoutGt }) => withoutGt), judges.map(({ withGt }) => withGt)];
  const [withoutGt, withGt] = [above, below].map(
    (side) => meanOfStrata(Float64Array.from(side.flatMap(({ totals }) => [...totals]))) as number,
  ) as [number, number];
  const drops = { judges: judges.map(({ group }) => judgeKey(group.key)), withoutGt, withGt };
  const resampled = (side: RecordSums[]): Float64Array[] => side.flatMap((sums) => resamples.totalsOf(sums));
  const records = Math.min(...[...above, ...below].map((sums) => sums.records.length));
  if (records < 2) return { ...drops, ratio: { value: null, reason: NO_RATIO } };
  const tail = widenedTail(records);
  if (!(quantile(replicate(resampled(below), meanOfStrata), tail) > 0)) {
    return { ...drops, ratio: { value: null, reason: NO_RATIO } };
  }
  const split = resampled(above).length;
  const ratios = replicate(resampled([...above, ...below]), (totals) => {
    const [top, bottom] = [meanOfStrata(totals.subarray(0, split)), meanOfStrata(totals.subarray(split))];
    return typeof top === "number" && typeof bottom === "number" && bottom > 0 ? top / bottom : NO_RATIO;
  });
  const [low, high] = [quantile(ratios, tail), quantile(ratios, 1 - tail)];
  const noSpread = { value: null, reason: "The records do not differ enough for an interval." };
  return { ...drops, ratio: high - low > SCORE_TOLERANCE ? { value: withoutGt / withGt, low, high } : noSpread };
}
