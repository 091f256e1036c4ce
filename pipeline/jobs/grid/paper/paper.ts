import type { Estimate } from "../../../stats/estimate.js";
import type { GridContext, LeftOut } from "../../../table/context.js";
import { isSameJudge, type RowKey } from "../../../table/groups.js";
import type { Ablations } from "../analysis/ablations.js";
import { ABLATION_CLAIMS } from "./ablation-claims.js";
import { type Cast, castOf } from "./cast.js";
import { type Mark, type MarkedCheck, marked } from "./checks.js";
import type { Claim } from "./claim.js";
import { type Departure, departuresOf, kindOf, type StudyKind } from "./departures.js";
import { DIFFICULTY_CLAIMS } from "./difficulty-claims.js";
import { GROUND_TRUTH_CLAIMS } from "./ground-truth-claims.js";
import { provenanceFromNames } from "./provenance.js";

export interface Finding {
  id: string;
  text: string;
  mark: Mark;
  checks: MarkedCheck[];
}

/** A cell of this run beside the published one. */
export interface MatchedCell extends RowKey {
  generator: string;
  difficulty: string;
  n: number;
  failed: number;
  alignment: Estimate;
  baseline: Estimate;
  published: number;
  /** The alignment of a judge that always answers 1, on the paper's plans. */
  publishedBaseline: number;
  /** Ours minus theirs. The interval is ours alone: the tables give none. */
  difference: Estimate;
}

/** A run held against AgentJudgeBench (arXiv:2608.26623). */
export interface PaperComparison {
  kind: StudyKind;
  departures: Departure[];
  findings: Finding[];
  untested: ({ id: string; text: string } & LeftOut)[];
  cells: MatchedCell[];
}

const CLAIMS: Claim[] = [...DIFFICULTY_CLAIMS, ...GROUND_TRUTH_CLAIMS, ...ABLATION_CLAIMS];

export function comparedWithPaper(context: GridContext, ablations: Ablations | LeftOut): PaperComparison | LeftOut {
  const { summary } = context;
  const cast = castOf(context, summary.provenance ?? provenanceFromNames(summary, "table"), ablations);
  if (cast.judges.length === 0 || cast.generators.length === 0) {
    return { leftOut: "The paper is about real models, and no real model judged a real generator's plans here." };
  }
  const tested = CLAIMS.map((claim) => ({ ...claim, checks: claim.checks(cast) }));
  const findings = tested.flatMap(({ id, text, checks }) =>
    checks.length > 0 ? [{ id, text, ...marked(checks) }] : [],
  );
  const untested = tested.flatMap(({ id, text, needs, checks }) =>
    checks.length > 0 ? [] : [{ id, text, leftOut: `It needs ${needs}.` }],
  );
  const cells = matchedCells(cast);
  if (findings.length + cells.length === 0) {
    return { leftOut: "No cell is one of the paper's, and these verdicts can test none of its findings." };
  }
  return { kind: kindOf(cast), departures: departuresOf(cast), findings, untested, cells };
}

function matchedCells({ context, published, generators, judges }: Cast): MatchedCell[] {
  return context.summary.cells.flatMap((cell) => {
    const { judge, rubric, condition, generator, difficulty, n, failed, alignment, baseline } = cell;
    const judgeModel = judges.find((entrant) => isSameJudge(entrant, cell))?.model;
    const generatorModel = generators.find(({ name }) => name === generator)?.model;
    const theirs = published.find(
      (other) =>
        other.judge === judgeModel &&
        other.generator === generatorModel &&
        other.difficulty === difficulty &&
        other.condition === condition,
    );
    if (!theirs) return [];
    const ours = { judge, rubric, condition, generator, difficulty, n, failed, alignment, baseline };
    const difference = less(alignment, theirs.alignment);
    return [{ ...ours, published: theirs.alignment, publishedBaseline: theirs.accuracy, difference }];
  });
}

function less(estimate: Estimate, amount: number): Estimate {
  if (estimate.value === null) return estimate;
  return { value: estimate.value - amount, low: estimate.low - amount, high: estimate.high - amount };
}
