import { count, list } from "../../../records/phrases.js";
import { GENERATORS, JUDGES, type PaperModel, PUBLISHED_JUDGES } from "./models.js";
import { hasPaperSettings, type Participant, type Provenance, type RubricOrigin } from "./provenance.js";
import { modelsOf, type RealRun } from "./real-run.js";

export type StudyKind = "reproduction" | "replication" | "re-analysis";

/** A way in which a run is not the paper's main grid, or is not known to be. */
export interface Departure {
  aspect: "records" | "prompts" | "reference" | "models" | "settings" | "size";
  text: string;
}

const PAPER_RECORDS = 3808;

const RECORDS: Record<Provenance["records"], string[]> = {
  released: [],
  synthesized: ["The records are synthesized, and are not the released ones."],
  other: ["The records are not recognised as the released set."],
  unknown: ["A table of verdicts does not say which records were used."],
};

/** What a run may be called. Fewer records or models still make a reproduction. Other prompts or references do not. */
export function kindOf(run: RealRun): StudyKind {
  const { verdicts, records, reference } = run.provenance;
  if (verdicts === "released") return "re-analysis";
  const hasPaperInputs = records === "released" && rubricsOf(run).every(({ authors }) => authors);
  const hasPaperModels = [run.generators, run.judges].every((side) => modelsOf(side).length > 0);
  return hasPaperInputs && hasPaperModels && reference === "positional" ? "reproduction" : "replication";
}

export function departuresOf(run: RealRun): Departure[] {
  const { provenance, generators, judges } = run;
  const texts: Record<Departure["aspect"], string[]> = {
    records: RECORDS[provenance.records],
    prompts: prompts(run),
    reference: reference(provenance),
    models: [...models("generator", generators, GENERATORS), ...models("judge", judges, JUDGES)],
    settings:
      provenance.verdicts === "released" ? [] : [...settings("generator", generators), ...settings("judge", judges)],
    size: size(run),
  };
  return Object.entries(texts).flatMap(([aspect, own]) => own.map((text) => ({ aspect, text }) as Departure));
}

function rubricsOf({ context, provenance, judges }: RealRun): RubricOrigin[] {
  const rows = context.summary.judges.filter(({ judge }) => judges.some(({ name }) => name === judge));
  return [...new Set(rows.map(({ rubric }) => rubric))].map(
    (name) => provenance.rubrics.find((rubric) => rubric.name === name) ?? { name, form: null, authors: false },
  );
}

function prompts(run: RealRun): string[] {
  if (run.provenance.verdicts === "table") return ["A table of verdicts does not say which prompts were sent."];
  const others = rubricsOf(run).filter(({ authors }) => !authors);
  const asked = run.generators.filter(({ settings }) => settings !== null);
  return [
    ...about(others, (names) => `Judge prompts that are not in the authors' words: ${names}.`),
    ...about(asked, (names) => `Asked for new plans, in a prompt that is not the authors': ${names}.`),
  ];
}

function reference({ reference: name }: Provenance): string[] {
  if (name === null) return ["A table of verdicts does not say how its reference was scored."];
  return name === "positional" ? [] : [`The reference is ${name}, and the paper's is positional.`];
}

function models(role: "generator" | "judge", present: Participant[], published: PaperModel[]): string[] {
  const absent = published.filter((model) => !modelsOf(present).includes(model)).map((name) => ({ name }));
  const added = present.filter((participant) => !isInTables(participant, role));
  return [
    ...about(absent, (names) => `The paper's ${role}s that this run lacks: ${names}.`),
    ...about(added, (names) => `This run's ${role}s that the published tables lack: ${names}.`),
  ];
}

function settings(role: "generator" | "judge", present: Participant[]): string[] {
  const others = present.filter((one) => isInTables(one, role) && !hasPaperSettings(one, role));
  const [known, unknown] = [others.filter((one) => one.settings), others.filter((one) => !one.settings)];
  return [
    ...about(
      known,
      (names) => `The ${role}s with another temperature or thinking than in the paper's main grid: ${names}.`,
    ),
    ...about(unknown, (names) => `The ${role}s known by name alone, with no settings: ${names}.`),
  ];
}

function size({ context }: RealRun): string[] {
  const { record, difficulty, condition } = context.all.table.columns;
  const absent = [
    ...["easy", "medium", "hard"].filter((name) => !difficulty.values.includes(name)),
    ...["with-gt", "without-gt"].filter((name) => !condition.values.includes(name)),
  ];
  const records = record.values.length;
  const pending = context.summary.coverage?.pending;
  return [
    ...(records === PAPER_RECORDS ? [] : [`It has verdicts on ${count(records, "record")}, and the paper has 3,808.`]),
    ...(absent.length > 0 ? [`It leaves out ${list(absent)}.`] : []),
    ...(pending && pending.plans + pending.verdicts > 0 ? ["It is not finished."] : []),
  ];
}

function isInTables({ model }: Participant, role: "generator" | "judge"): boolean {
  return model !== null && (role === "judge" ? PUBLISHED_JUDGES : GENERATORS).includes(model);
}

function about(named: { name: string }[], sentence: (names: string) => string): string[] {
  return named.length > 0 ? [sentence(list(named.map(({ name }) => name)))] : [];
}
