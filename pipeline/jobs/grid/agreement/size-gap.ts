import { list } from "../../../records/phrases.js";
import { HOLM_P } from "../../../report/columns.js";
import type { Section } from "../../../report/report.js";
import { type GridReportInput, paragraph, tableBlocks } from "../../../report/section.js";
import { column, tableOf } from "../../../report/table.js";
import { evened } from "../../../stats/evened.js";
import { isSure, withHolm } from "../../../stats/holm.js";
import { seededRandom } from "../../../stats/random.js";
import { mantel, spearman } from "../../../stats/rank-correlation.js";
import { type GridContext, isLeftOut, type LeftOut, made } from "../../../table/context.js";
import { judgeAlone } from "../../../table/names.js";
import { fixed, shownName } from "../../../table/wording.js";
import { fieldColumns } from "../columns.js";
import { judgeAgreement, type PanelAgreement } from "./pairs.js";

export interface JudgeSize {
  judge: string;
  simulated: boolean;
  /** In billions of parameters. */
  size: number | null;
  from: "study" | "name" | null;
}

export interface SizeCorrelation {
  panel: string;
  /** The pairs with a kappa and two known sizes. */
  pairs: { first: string; second: string; gap: number; kappa: number }[];
  rho: number;
  /** From a permutation test, which gives the judges each other's sizes. */
  p: number;
  /** From Student's t, as if pairs that share a judge were independent. */
  naiveP: number | null;
}

export interface SizeGap {
  sizes: JudgeSize[];
  panels: (SizeCorrelation & { holmP: number | null })[];
}

const FEWEST_PAIRS = 3;
const SIZE = /(?<![a-z\d.])\d+(?:\.\d+)?(?=b(?![a-z\d]))/gi;

/** `1_5b` may be 1.5 or 5, and `17b-16e` counts only the parameters that are active. */
const DOUBTFUL_SIZE = /(?<![a-z\d.])\d+_\db|\db[-_]\d+e(?![a-z])/i;

/** Whether judges that are closer in size agree more. */
export function sizeGap(context: GridContext): SizeGap | LeftOut {
  const agreement = judgeAgreement(context);
  if (isLeftOut(agreement)) return agreement;
  const { coverage, seed } = context.summary;
  const judges = new Map(agreement.panels.flatMap(({ judges }) => judges.map((key) => [key.judge, key.simulated])));
  const sizes = [...judges].map(([judge, simulated]): JudgeSize => {
    const stated = coverage?.judgeSizes?.find((entry) => entry.judge === judge)?.size;
    const size = stated ?? sizeInName(judge);
    return { judge, simulated, size, from: size === null ? null : stated === undefined ? "name" : "study" };
  });
  const panels = agreement.panels.flatMap((panel) => correlate(panel, { sizes, seed }) ?? []);
  if (panels.length > 0) return { sizes, panels: withHolm(panels) };
  return {
    leftOut:
      "It takes three judges of known size, whose gaps in size and whose kappas are not all equal. " +
      "State a judge's size in the study, or name it like qwq-32b.",
  };
}

/** In billions of parameters, where the name gives one size and leaves no doubt. */
export function sizeInName(name: string): number | null {
  const found = new Set(name.match(SIZE)?.map(Number));
  return found.size === 1 && !DOUBTFUL_SIZE.test(name) ? ([...found][0] as number) : null;
}

function correlate(
  { panel, judges, pairs: all }: PanelAgreement,
  { sizes, seed }: { sizes: JudgeSize[]; seed: number },
): SizeCorrelation | undefined {
  const sized = sizes.filter(({ judge, size }) => size !== null && judges.some((key) => key.judge === judge));
  const values = sized.map(({ size }) => size as number);
  const placeOf = (name: string): number => sized.findIndex(({ judge }) => judge === name);
  const pairs = all.flatMap(({ first, second, kappa }) => {
    const [a, b] = [values[placeOf(first)], values[placeOf(second)]];
    if (a === undefined || b === undefined || kappa.value === null) return [];
    return [{ first, second, gap: evened(Math.abs(a - b)), kappa: kappa.value }];
  });
  if (pairs.length < FEWEST_PAIRS) return undefined;
  const placed = pairs.map(({ first, second, kappa }) => ({
    first: placeOf(first),
    second: placeOf(second),
    figure: kappa,
  }));
  const test = mantel({ values, pairs: placed }, seededRandom(seed, "sizes"));
  const naive = spearman(
    pairs.map(({ gap }) => gap),
    pairs.map(({ kappa }) => kappa),
  );
  return test && naive ? { panel, pairs, ...test, naiveP: naive.p } : undefined;
}

export function sizeGapSection({ summary }: GridReportInput): Section | undefined {
  const gaps = made(summary.analyses?.sizeGap);
  if (!gaps) return undefined;
  const unknown = gaps.sizes
    .filter(({ size }) => size === null)
    .map(({ judge, simulated }) => shownName(judge, simulated));
  const correlations = tableOf<SizeGap["panels"][number]>("kappa-and-size", gaps.panels, [
    ...fieldColumns("panel"),
    column("pairs", "Pairs", "count", (row) => row.pairs.length),
    column("rho", "Spearman's rho", "decimal", (row) => row.rho),
    column("p", "p, by permuting judges", "p", (row) => row.p),
    HOLM_P,
    column("naiveP", "p, were pairs independent", "p", (row) => row.naiveP),
  ]);
  const known = gaps.sizes.filter(({ size }) => size !== null);
  const sizes = tableOf("judge-sizes", known, [
    column("judge", "Judge", "text", (row) => judgeAlone(summary, row.judge)),
    column("size", "Billions of parameters", "text", (row) => String(row.size)),
    column("from", "Taken from", "text", (row) => (row.from === "name" ? "its name" : "the study")),
  ]);
  return {
    title: "Agreement and judge size",
    blocks: [
      paragraph(
        finding(gaps.panels),
        unknown.length > 0 ? `Left out, for want of a size: ${list(unknown)}.` : undefined,
      ),
      ...tableBlocks(correlations),
      ...tableBlocks(sizes, { title: "The sizes used", folded: true }),
    ],
  };
}

function finding(panels: (SizeCorrelation & { holmP: number | null })[]): string {
  const sure = panels.filter(({ holmP }) => isSure(holmP));
  if (sure.length === 0) return "These judges do not show whether being close in size goes with agreeing more.";
  const claims = sure.map(({ panel, rho }) => `${rho < 0 ? "more" : "less"} under ${panel} (rho ${fixed(rho, 2)})`);
  return `Judges that are closer in size agree ${list(claims)}.`;
}
