import type { Summary } from "../../../table/summary.js";
import { type PaperModel, paperModelOf } from "./models.js";

export const PAPER_RUBRICS = ["structured", "structured-cautious", "freeform", "per-metric"] as const;
export type PaperRubric = (typeof PAPER_RUBRICS)[number];

/** A generator or judge that is a real model, or may be one. Simulations and rules are never listed. */
export interface Participant {
  name: string;
  /** Which of the paper's models it is. */
  model: PaperModel | null;
  /** Null for recorded plans and verdicts, and for programs. */
  settings: { temperature?: number; thinking?: boolean | string | number } | null;
}

export interface RubricOrigin {
  name: string;
  /** Which of the paper's prompts it stands for. */
  form: PaperRubric | null;
  /** Whether it has the authors' own words. */
  authors: boolean;
}

/** Where verdicts came from, which their table cannot say. It decides what a result may be called. */
export interface Provenance {
  /** `released` is the authors' own judge files, and `table` any other file of verdicts. */
  verdicts: "run" | "released" | "table";
  records: "released" | "synthesized" | "other" | "unknown";
  /** Null if unknown. */
  reference: string | null;
  generators: Participant[];
  judges: Participant[];
  rubrics: RubricOrigin[];
}

/**
 * For verdicts that come without their study, so that names are all there is to go by. A run folder knows better: its
 * summary keeps the provenance that the run worked out.
 */
export function provenanceFromNames({ cells }: Summary, verdicts: "released" | "table"): Provenance {
  const released = verdicts === "released";
  const named = (names: string[]): Participant[] =>
    [...new Set(names)].map((name) => ({ name, model: paperModelOf({ name }), settings: null }));
  const judged = cells.filter(({ simulated, judge }) => !simulated && !judge.startsWith("rules:"));
  return {
    verdicts,
    records: released ? "released" : "unknown",
    reference: released ? "positional" : null,
    generators: named(cells.filter((cell) => !cell.simulatedGenerator).map((cell) => cell.generator)),
    judges: named(judged.map((cell) => cell.judge)),
    rubrics: [...new Set(judged.map((cell) => cell.rubric))].map((name) => ({
      name,
      form: paperRubricNamed(name),
      authors: released,
    })),
  };
}

export function paperRubricNamed(name: string): PaperRubric | null {
  return PAPER_RUBRICS.find((form) => form === name) ?? null;
}

declare module "../../../table/summary.js" {
  interface Summary {
    /** What the inputs have in common with the paper. When it is absent, only names are known. */
    provenance?: Provenance;
  }
}
