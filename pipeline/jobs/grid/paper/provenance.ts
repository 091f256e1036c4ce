import { createHash } from "node:crypto";
import type { LoadedStudy, Study } from "../../../engine/study.js";
import { generatorKindOf } from "../../../generation/generator-kinds.js";
import { judgeKindOf } from "../../../judging/judge-kinds.js";
import { promptUnder, type Rubric } from "../../../judging/rubric/rubric.js";
import { fillTemplate } from "../../../judging/rubric/template.js";
import type { ModelSettings } from "../../../models/chat.js";
import { groupBy } from "../../../records/group-by.js";
import { difficultiesOf, type TaskRecord, TOPOLOGIES } from "../../../records/record.js";
import type { Condition } from "../../../records/verdict.js";
import { PAPER_MIX } from "../../../synth/distributions.js";
import type { Summary } from "../../../table/summary.js";
import { OPEN_JUDGES, type PaperModel, paperModelOf } from "./models.js";

const PAPER_RUBRICS = ["structured", "structured-cautious", "freeform", "per-metric"] as const;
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

function paperRubricNamed(name: string): PaperRubric | null {
  return PAPER_RUBRICS.find((form) => form === name) ?? null;
}

declare module "../../../table/summary.js" {
  interface Summary {
    /** What the inputs have in common with the paper. When it is absent, only names are known. */
    provenance?: Provenance;
  }
}

/** What a run has in common with the paper. It is worked out from the run's inputs, and never declared by the user. */
export function provenanceOf({ study, records, plans }: LoadedStudy): Provenance {
  const recorded = [...new Set(plans.map(({ generator }) => generator))].filter((name) => !/simulated/i.test(name));
  return {
    verdicts: "run",
    records: recordsOrigin(records),
    reference: study.reference,
    generators: [
      ...study.generators.filter((spec) => !generatorKindOf(spec).simulated).map(participant),
      ...recorded.map((name) => ({ name, model: paperModelOf({ name }), settings: null })),
    ],
    judges: study.judges.filter((spec) => judgeKindOf(spec).calls !== "nothing").map(participant),
    rubrics: rubricOrigins(study),
  };
}

function participant({ name, settings }: { name: string; settings?: ModelSettings }): Participant {
  if (!settings) return { name, model: null, settings: null };
  const { model: spec, temperature, thinking } = settings;
  return { name, model: paperModelOf({ name, spec }), settings: { temperature, thinking } };
}

/** Two judges may have different files of one name. The name is the authors' only if every such file is. */
function rubricOrigins({ judges, conditions }: Study): RubricOrigin[] {
  const rubrics = judges.flatMap(({ settings, rubrics = [] }) => (settings ? rubrics : []));
  const origins = rubrics.map((rubric) => originOf(rubric, conditions));
  return [...groupBy(origins, ({ name }) => name).values()].flatMap((same) =>
    same.toSorted((a, b) => Number(a.authors) - Number(b.authors)).slice(0, 1),
  );
}

/**
 * We have no checksum of the released set, so it is known by its make-up. Synthesized sets copy that make-up, but they
 * declare their dependencies, which the released files cannot.
 */
function recordsOrigin(records: TaskRecord[]): Provenance["records"] {
  if (records.every(({ goals }) => goals !== undefined)) return "synthesized";
  const byTopology = groupBy(records, ({ topology }) => topology);
  const isReleased =
    records.length === PAPER_MIX.records &&
    TOPOLOGIES.every((topology) => byTopology.get(topology)?.length === PAPER_MIX.topologies[topology]) &&
    records.every((record) => record.dependencies !== "declared") &&
    records.some((record) => difficultiesOf(record).includes("hard"));
  return isReleased ? "released" : "other";
}

export type Digests = [form: PaperRubric, digests: { withGt: string; withoutGt: string }][];

/** The digests of the judge prompts in ServiceNow/SyGra at 97cca4f, in tasks/agentic_bfcl_judge_eval/graph_config*.yaml. */
const AUTHORS_DIGESTS: Digests = [
  ["structured", { withGt: "9f5b5a95391f62c7", withoutGt: "01e791a90fc8c2ef" }],
  ["structured-cautious", { withGt: "9f5b5a95391f62c7", withoutGt: "4bc31618a839c052" }],
  ["freeform", { withGt: "8f31a72cbb2dacf5", withoutGt: "5c9e61a54ab2c641" }],
];

/** A file's name and placeholders prove nothing, so a rubric is the authors' only if it sends their words. */
export function originOf(rubric: Rubric, conditions: Condition[], known: Digests = AUTHORS_DIGESTS): RubricOrigin {
  const { name, system, requests, responseSchema } = rubric;
  const isSentAlone = !system && requests === "one" && !responseSchema;
  const match = known.find(([, { withGt, withoutGt }]) =>
    conditions.every((condition) => digestOf(rubric, condition) === (condition === "without-gt" ? withoutGt : withGt)),
  );
  return { name, form: match?.[0] ?? paperRubricNamed(name), authors: isSentAlone && match !== undefined };
}

/** A digest of letters, digits and placeholders alone, since copying a prompt out of YAML changes spacing and emoji. */
function digestOf(rubric: Rubric, condition: Condition): string {
  const text = fillTemplate(promptUnder(rubric, condition), { has: () => true, textOf: (placeholder) => placeholder });
  return createHash("sha256")
    .update(text.replace(/[^\p{L}\p{N}]/gu, ""))
    .digest("hex")
    .slice(0, 16);
}

const OPEN_JUDGE_TEMPERATURE = 0.15;

/** Whether one of the paper's models is set as its main grid set it. False where the settings are unknown. */
export function hasPaperSettings({ model, settings }: Participant, role: "generator" | "judge"): boolean {
  if (model === null || settings === null) return false;
  const { temperature, thinking } = settings;
  if (role === "generator") return temperature === 0;
  // We have no settings of the paper's for Prometheus-2, so none can be called different.
  if (model === "prometheus-2") return true;
  const thinksAsPublished = thinking === undefined || (model === "qwq-32b" && thinking === true);
  return thinksAsPublished && temperature === (OPEN_JUDGES.includes(model) ? OPEN_JUDGE_TEMPERATURE : undefined);
}
