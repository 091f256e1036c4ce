import { groupBy } from "../../../records/group-by.js";
import type { GridContext } from "../../../table/context.js";
import { isSameJudge, isSameRow, type JudgeKey, type RowGroup, type RowKey, rowGroups } from "../../../table/groups.js";
import { type Selection, where } from "../../../table/select.js";
import type { Ablation } from "../analysis/ablations.js";
import type { Rows } from "../analysis/contrast.js";
import { GENERATORS, JUDGES, OPEN_GENERATORS, type PaperModel } from "./models.js";
import { hasPaperSettings, type PaperRubric, type Participant, type Provenance } from "./provenance.js";
import { type CellFilter, type PublishedCell, readPublished } from "./published.js";

/** A real judge under the rubric that comes nearest to the one behind the published cells. */
export interface RealJudge extends JudgeKey, Participant {
  kind: number;
}

/** The part of a run that can be held against the paper: real judges on the plans of real generators. */
export interface RealRun {
  context: GridContext;
  provenance: Provenance;
  published: PublishedCell[];
  generators: Participant[];
  judges: RealJudge[];
  ablations: Rows<Ablation>;
}

export function realRunOf(context: GridContext, provenance: Provenance, ablations: Rows<Ablation>): RealRun {
  const { cells } = context.summary;
  const generators = provenance.generators.filter(({ name }) =>
    cells.some((cell) => cell.generator === name && !cell.simulatedGenerator),
  );
  const judges = provenance.judges.flatMap((judge): RealJudge[] => {
    if (!cells.some((cell) => cell.judge === judge.name && !cell.simulated)) return [];
    const groups = rowGroups(context).filter(({ key }) => key.judge === judge.name);
    if (groups.length === 0) return [];
    const wanted = judge.model === "prometheus-2" ? "per-metric" : "structured";
    const rubric = rubricOfForm(provenance, wanted, groups);
    const { key, kind } = groups.find((group) => group.key.rubric === rubric) ?? (groups[0] as RowGroup);
    return [{ ...judge, judge: key.judge, rubric: key.rubric, kind }];
  });
  return { context, provenance, published: readPublished(), generators, judges, ablations };
}

/** The rubric of these verdicts that stands for one of the paper's: in the authors' words, if there is a choice. */
export function rubricOfForm({ rubrics }: Provenance, form: PaperRubric, groups: RowGroup[]): string | undefined {
  const used = rubrics.filter((rubric) => rubric.form === form && groups.some(({ key }) => key.rubric === rubric.name));
  return (used.find(({ authors }) => authors) ?? used[0])?.name;
}

/** The judges that a claim about "the judges" is tested on: the largest set of like judges, without Prometheus-2. */
export function panelOf({ judges }: RealRun): RealJudge[] {
  const general = judges.filter(({ model }) => model !== "prometheus-2");
  return [...groupBy(general, ({ kind }) => kind).values()].sort((a, b) => b.length - a.length)[0] ?? [];
}

/** The judge that is this model: at the paper's settings, if there is a choice. */
export function judgeThatIs({ judges }: RealRun, model: PaperModel): RealJudge | undefined {
  const same = judges.filter((judge) => judge.model === model);
  return same.find((judge) => hasPaperSettings(judge, "judge")) ?? same[0];
}

/** The generators for a ground-truth lift: the paper's four open ones, as in the paper, or all if the run has none. */
export function liftGenerators({ generators }: RealRun): Participant[] {
  const open = generators.filter(({ model }) => model !== null && OPEN_GENERATORS.includes(model));
  return open.length > 0 ? open : generators;
}

export function modelsOf(participants: Participant[]): PaperModel[] {
  return participants.flatMap(({ model }) => model ?? []);
}

/** The published cells of just these models. If the paper lacks any of them, no cell is like for like. */
export function filterFor(judges: Participant[], generators: Participant[]): CellFilter {
  const isPublished =
    judges.every(({ model }) => model && JUDGES.includes(model)) &&
    generators.every(({ model }) => model && GENERATORS.includes(model));
  return isPublished ? { judges: modelsOf(judges), generators: modelsOf(generators) } : { judges: [] };
}

export interface Scope {
  /** Default: all the real ones. */
  generators?: Participant[];
  difficulty?: string;
}

export function verdictsOf(run: RealRun, key: RowKey, scope: Scope = {}): Selection {
  const group = rowGroups(run.context).find((row) => isSameRow(row.key, key));
  return within(group ?? { table: run.context.all.table, verdicts: new Uint32Array() }, run, scope);
}

/** A context in which any analysis of a grid sees only these judges and conditions, on real plans. */
export function narrowed(run: RealRun, judges: JudgeKey[], scope: Scope & { conditions: string[] }): GridContext {
  const { context } = run;
  const isKept = new Uint8Array(context.all.table.size);
  for (const { key, verdicts } of rowGroups(context)) {
    if (!scope.conditions.includes(key.condition) || !judges.some((judge) => isSameJudge(judge, key))) continue;
    for (const verdict of verdicts) isKept[verdict] = 1;
  }
  const kept = where(context.all, (verdict) => isKept[verdict] === 1);
  return { ...context, all: within(kept, run, scope) };
}

function within(selection: Selection, run: RealRun, { generators = run.generators, difficulty }: Scope): Selection {
  const { generator: makers, difficulty: levels } = selection.table.columns;
  const isMaker = makers.values.map((value) => generators.some(({ name }) => name === value));
  const isLevel = levels.values.map((value) => value === (difficulty ?? value));
  return where(selection, (at) => Boolean(isMaker[makers.codes[at] as number] && isLevel[levels.codes[at] as number]));
}
