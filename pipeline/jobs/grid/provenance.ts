import type { LoadedStudy, Study } from "../../engine/study.js";
import { generatorKindOf } from "../../generation/generator-kinds.js";
import { judgeKindOf } from "../../judging/judge-kinds.js";
import type { ModelSettings } from "../../models/chat.js";
import { groupBy } from "../../records/group-by.js";
import { difficultiesOf, type TaskRecord, TOPOLOGIES } from "../../records/record.js";
import { PAPER_MIX } from "../../synth/paper-mix.js";
import { originOf } from "./paper/authors-prompts.js";
import { paperModelOf } from "./paper/models.js";
import type { Participant, Provenance, RubricOrigin } from "./paper/provenance.js";

/** What a run has in common with the paper, worked out from its inputs. Nobody can just declare it. */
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
