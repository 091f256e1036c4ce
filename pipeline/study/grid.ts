import { modelAgent } from "../generation/agent/model-agent.js";
import { simulatedAgent } from "../generation/agent/simulated-agent.js";
import { executing } from "../generation/execute.js";
import type { Generator } from "../generation/generator.js";
import { modelGenerator } from "../generation/model-generator.js";
import { recordedGenerators } from "../generation/recorded-generator.js";
import { simulatedGenerator } from "../generation/simulated-generator.js";
import type { Judge } from "../judging/judge.js";
import { modelJudge } from "../judging/model-judge.js";
import { drawPartners } from "../judging/partners.js";
import { programJudge } from "../judging/program/program-judge.js";
import { schemaJudge } from "../judging/schema-judge.js";
import { simulatedJudge } from "../judging/simulated/simulated-judge.js";
import { viewOf } from "../judging/view.js";
import type { ChatRequest } from "../models/chat.js";
import type { Endpoint } from "../models/endpoint.js";
import { modelEndpoint } from "../models/model-endpoint.js";
import type { ModelOptions } from "../models/resolve-model.js";
import type { Warn } from "../records/errors.js";
import type { TaskRecord } from "../records/record.js";
import type { Condition } from "../records/verdict.js";
import { type ReferenceName, STAND_IN } from "../scoring/references.js";
import { inHashOrder } from "../stats/random.js";
import { executes } from "./executions.js";
import { asArm, libraryOf } from "./skills.js";
import type { GeneratorSpec, JudgeSpec, LoadedStudy, ServedModel, Study } from "./study.js";

export interface GridGenerator extends Generator {
  /** Whether its plans go through the user's own worlds, whose results are asked for as replies are. */
  runsWorlds?: boolean;
  /** The name that it shares with the other arms of a skill study. */
  armOf?: string;
  /** Absent when it makes no calls. */
  endpoint?: Endpoint<never>;
}

export interface GridJudge extends Judge {
  /** Absent when it makes no calls. */
  endpoint?: Endpoint<never>;
  repeats: number;
  /** The name under which its rubric's replies are stored, if that is not the one it has now. */
  storedRubric?: string;
}

/** A study, ready to run. A judge with several rubrics stands here once for each. */
export interface Grid {
  /** In seeded hash order, so that any first part is a fair sample. */
  records: TaskRecord[];
  generators: GridGenerator[];
  judges: GridJudge[];
  judgeSizes: { judge: string; size: number }[];
  conditions: Condition[];
  reference: ReferenceName;
  partners: Map<string, TaskRecord>;
  viewOf: typeof viewOf;
  /** The items on which judges are repeated, under the first condition alone. Default: every verdict is. */
  repeatedItems?: Set<string>;
}

export function buildGrid(
  { study, records, plans }: LoadedStudy,
  env: NodeJS.ProcessEnv,
  judges: GridJudge[] = buildJudges(study, env),
): Grid {
  const { seed, conditions, reference } = study;
  const library = libraryOf({ study, records });
  const planners: GridGenerator[] = [
    ...study.generators.map((spec) => asArm(buildGenerator(spec, study, env), spec, { library, seed })),
    ...recordedGenerators(plans),
  ];
  const runsWorlds = records.some(({ world }) => world);
  const generators = executes(study) ? planners.map((planner) => executing({ ...planner, runsWorlds })) : planners;
  const inPlay = records.filter((record) => generators.some((generator) => generator.slots(record).length > 0));
  return {
    records: chooseRecords(inPlay, study),
    generators,
    judges,
    judgeSizes: study.judges.flatMap(({ name, size }) => (size === undefined ? [] : [{ judge: name, size }])),
    conditions,
    // Every plan is judged before anyone labels it, so a stand-in serves until the labels are laid over it.
    reference: reference === "human" ? STAND_IN : reference,
    viewOf,
    repeatedItems: study.repeatedItems && new Set(study.repeatedItems),
    // Drawn from all the records, so that a limit or a shard does not change what any one of them is shown.
    partners: conditions.includes("corrupted-gt") ? drawPartners(records, seed) : new Map(),
  };
}

export function chooseRecords(records: TaskRecord[], choice: Pick<Study, "seed" | "limit" | "shard">): TaskRecord[] {
  const chosen = inHashOrder(records, choice.seed, "records").slice(0, choice.limit);
  const ofShard = choice.shard && new Set(choice.shard.records);
  return ofShard ? chosen.filter(({ id }) => ofShard.has(id)) : chosen;
}

function endpointOf({ settings, storedUnder }: ServedModel, options: ModelOptions): Endpoint<ChatRequest> {
  const endpoint = modelEndpoint(settings, options);
  if (storedUnder === undefined) return endpoint;
  return { ...endpoint, identity: modelEndpoint({ ...settings, baseUrl: storedUnder }, options).identity };
}

function buildGenerator(spec: GeneratorSpec, { seed, difficulties }: Study, env: NodeJS.ProcessEnv): GridGenerator {
  const place = `generator "${spec.name}"`;
  const { maxSteps } = spec;
  if (spec.kind === "simulated") {
    const planner = simulatedGenerator({ ...spec, difficulties, seed, place });
    return maxSteps ? simulatedAgent(planner, maxSteps) : planner;
  }
  const endpoint = endpointOf(spec, { env, place });
  const options = { ...spec, difficulties, endpoint };
  return { ...(maxSteps ? modelAgent({ ...options, maxSteps }) : modelGenerator(options)), endpoint };
}

export function buildJudges(study: Study, env: NodeJS.ProcessEnv, warn: Warn = console.warn): GridJudge[] {
  return study.judges.flatMap((spec) => buildJudge(spec, study, { env, warn }));
}

function buildJudge(
  spec: JudgeSpec,
  { seed }: Study,
  { env, warn }: { env: NodeJS.ProcessEnv; warn: Warn },
): GridJudge[] {
  const { name, repeats } = spec;
  const place = `judge "${name}"`;
  switch (spec.kind) {
    case "schema":
      return [{ ...schemaJudge(name), repeats }];
    case "program":
      return [{ ...programJudge({ ...spec, env, place, warn }), repeats }];
    case "simulated":
      return spec.rubrics.map((rubric) => ({ ...simulatedJudge({ ...spec, rubric, seed, place }), repeats }));
    case "model": {
      const endpoint = endpointOf(spec, { env, place });
      return spec.rubrics.map((rubric) => ({ ...modelJudge({ name, endpoint, rubric }), endpoint, repeats }));
    }
  }
}
