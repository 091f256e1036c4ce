import type { RankSettings } from "../../analysis/rank/rank-agents.js";
import { readDataset } from "../../formats/dataset.js";
import { NO_RUBRIC } from "../../judging/judge.js";
import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import type { Plan } from "../../records/plan.js";
import { difficultiesOf, hasGroundTruth, type TaskRecord } from "../../records/record.js";
import { suggest } from "../../records/suggest.js";
import { REFERENCE_NAMES } from "../../scoring/references.js";
import { requireWorlds } from "../executions.js";
import { buildGrid, buildJudges, type Grid } from "../grid.js";
import { judgeEntryOf } from "../judge-options.js";
import { refuseOptions } from "../refuse-options.js";
import { resolveJudge } from "../resolve-models.js";
import { surroundings } from "../session.js";
import { DEFAULT_SEED, type LoadedStudy, type Study } from "../study.js";
import { readAgents } from "./agents-file.js";
import type { RankOptions } from "./options.js";

export interface RankSetup {
  loaded: LoadedStudy;
  grid: Grid;
  settings: RankSettings;
}

const DEFAULT_K = 3;
const REFERENCES = REFERENCE_NAMES.filter((name) => name !== "human");

/** Reads everything that a ranking needs. Whatever is wrong with it is found here, before any call or write. */
export async function setUpRank(paths: string[], options: RankOptions): Promise<RankSetup> {
  const { env, warn } = surroundings(options);
  const study = studyOf(options);
  const judges = buildJudges(study, env);
  if (judges[0]?.rubric === NO_RUBRIC) refuseOptions(options, ["rubric"], "this judge takes none");
  const { seed, reference } = study;
  const { assumeCorrect, skipInvalid } = options;
  const willScore = reference !== "recorded";
  const { records, plans } = await readDataset(paths, { seed, warn, assumeCorrect, skipInvalid, willScore });
  const loaded = { study, records, plans };
  const grid = buildGrid(loaded, env, judges);
  const inPlay = new Set(grid.records.map(({ id }) => id));
  const chosen = plans.filter(({ record }) => inPlay.has(record));
  requireChoice(chosen, grid, paths.join(", "));
  requireWorlds(loaded, "--reference");

  const agents = namesIn(chosen);
  const { k = Math.min(DEFAULT_K, agents.length - 1) } = options;
  if (k > agents.length) {
    throw new InputError(`there are only ${agents.length} agents`, { place: "--k", fix: "Give a smaller number." });
  }
  const described =
    options.agents === undefined ? undefined : readAgents(options.agents, { names: namesIn(plans), warn });
  const descriptions = described?.filter(({ name }) => agents.includes(name));
  return { loaded, grid, settings: { agents, descriptions, k, seed } };
}

function studyOf(options: RankOptions): Study {
  const { rubric = "thorough", condition = "without-gt", reference = "graph", seed = DEFAULT_SEED, limit, k } = options;
  for (const [place, value] of Object.entries({ k, limit })) {
    if (value === undefined || (Number.isInteger(value) && value >= 1)) continue;
    throw new InputError(`${value} will not do`, { place, fix: "Give a whole number, 1 or more." });
  }
  if (!REFERENCES.some((name) => name === reference)) {
    const problem =
      reference === "human" ? "labels cover a sample of the plans, and a ranking needs them all" : "it is not known";
    throw new InputError(problem, { place: "--reference", fix: suggest(reference, REFERENCES) });
  }
  const context = { folder: ".", place: "--judge", env: surroundings(options).env, conditions: [condition] };
  const judge = resolveJudge({ ...judgeEntryOf(options.judge, options), rubrics: [rubric] }, context);
  return { name: "rank", seed, limit, generators: [], judges: [judge], conditions: [condition], reference };
}

function namesIn(plans: Plan[]): string[] {
  return [...new Set(plans.map(({ generator }) => generator))];
}

function requireChoice(plans: Plan[], { records, reference }: Grid, place: string): void {
  const [first, second] = namesIn(plans);
  if (second === undefined) {
    throw new InputError(first === undefined ? "there are no plans" : `every plan is by "${first}"`, {
      place,
      fix: 'Name the plans of two agents or more, each with its own "generator".',
    });
  }
  const mute = records.find((record) => difficultiesOf(record).length === 0);
  if (mute) throw new InputError(`the record "${mute.id}" has no query to judge by`, { place, fix: "Give it one." });
  const isShared = (own: Plan[]): boolean =>
    [...groupBy(own, ({ record, difficulty }) => `${difficulty}/${record}`).values()].some(
      (ofTask) => namesIn(ofTask).length > 1,
    );
  if (!isShared(plans)) {
    throw new InputError("no two agents have a plan for the same task", {
      place,
      fix: "Run the agents on the same records.",
    });
  }
  const byId = new Map(records.map((record) => [record.id, record]));
  if (reference === "recorded" && !isShared(plans.filter(({ outcome }) => outcome !== undefined))) {
    throw new InputError("the recorded reference needs an outcome, and no task has two agents with one", {
      place: "--reference",
      fix: 'Give the plans an "outcome", or use the graph reference.',
    });
  }
  const needsGroundTruth = reference === "graph" || reference === "positional";
  if (needsGroundTruth && !isShared(plans.filter(({ record }) => hasGroundTruth(byId.get(record) as TaskRecord)))) {
    throw new InputError(`the ${reference} reference needs a ground truth, and no shared task has one`, {
      place,
      fix: "Add the expected calls, or use --reference recorded if the plans have outcomes.",
    });
  }
}
