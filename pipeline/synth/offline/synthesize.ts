import { InputError } from "../../records/errors.js";
import { Recent } from "../../records/recent.js";
import { type TaskRecord, TOPOLOGIES, type Tool, type Topology } from "../../records/record.js";
import { pick, type Random, seededRandom, shuffled } from "../../stats/random.js";
import type { Catalogue, CatalogueTool } from "../catalogue/catalogue.js";
import { loadCatalogues } from "../catalogue/load.js";
import { PAPER_MIX, recordId, topologySequence } from "../distributions.js";
import { Gatekeeper } from "../gates/gates.js";
import { compose, type Recipe, recipesFor, topologiesWithin, triesFor } from "./compose.js";
import { easyQuery, hardQuery, mediumQuery } from "./queries.js";
import { drawStatedValues, goalsOf, stepsOf, type Workflow } from "./workflow.js";

export interface OfflineOptions {
  count: number;
  seed: number;
  /** The calls in every ground truth, from 2 to 12. Default: 2 to 5, as in the paper. */
  steps?: number;
  /** How many of the offered tools resemble one that the record needs. Default: 2. */
  lookAlikes?: number;
  /** Default: all that can have that many steps. They come in the paper's proportions. */
  topologies?: Topology[];
  /** Paths of catalogues, in place of ours. */
  catalogues?: string[];
}

interface OfflineRecords {
  records: TaskRecord[];
  /** Candidates that were made again, by the gate that refused them. */
  rejected: Record<string, number>;
}

const LIMITS = { steps: [2, 12, "--steps"], lookAlikes: [0, 20, "--look-alikes"] } as const;
const MOST_ATTEMPTS = 200;
/** Random drafts favour the best-connected tools, so a plan that was used before is put back a few times. */
const ATTEMPTS_AT_A_NEW_PLAN = 3;
const CHANCE_OF_AN_OPENER = 0.4;

/** Composes records from catalogues, with no model. A larger count begins with the records of a smaller one. */
export function synthesizeOffline(options: OfflineOptions): OfflineRecords {
  const rejected: Record<string, number> = {};
  return { records: [...eachOfflineRecord(options, rejected)], rejected };
}

/** The same records, each made only when it is asked for. Those that a gate refuses are counted in `rejected`. */
export function* eachOfflineRecord(
  options: OfflineOptions,
  rejected: Record<string, number> = {},
): Generator<TaskRecord> {
  checkLimits(options);
  const { count, seed, steps, lookAlikes = 2 } = options;
  const catalogues = loadCatalogues(options.catalogues);
  const topologies = topologySequence(count, options.topologies ?? topologiesWithin(steps));
  const recipes = new Recent<Topology, Recipe[]>(TOPOLOGIES.length);
  const gatekeeper = new Gatekeeper();
  const plansUsed = new Set<string>();

  const recordAt = (index: number, topology: Topology): TaskRecord => {
    const random = seededRandom(seed, "synth", index);
    let complaint = "no plan could be composed";
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      const recipe = pick(
        recipes.get(topology, () => recipesFor(topology, catalogues, steps)),
        random,
      );
      const workflow = compose(recipe, random, triesFor(recipe.steps));
      if (!workflow) continue;
      const plan = [recipe.steps, ...workflow.tasks.map(({ tool }) => tool.name).sort()].join();
      if (plansUsed.has(plan) && attempt < ATTEMPTS_AT_A_NEW_PLAN) continue;
      const id = recordId(recipe.catalogue.prefix, seed, index);
      const record = recordOf(workflow, recipe, { id, lookAlikes, random });
      const failure = gatekeeper.admit(record);
      if (!failure) {
        plansUsed.add(plan);
        return record;
      }
      rejected[failure.gate] = (rejected[failure.gate] ?? 0) + 1;
      complaint = `${failure.gate}: ${failure.detail}`;
    }
    throw new InputError(`after ${index} records, ${MOST_ATTEMPTS} tries gave no new ${topology} one (${complaint})`, {
      fix: `Ask for ${index > 0 ? `${index} or fewer` : "other topologies"}, or give the catalogue more tools and values.`,
    });
  };
  let index = 0;
  for (const topology of topologies) yield recordAt(index++, topology);
}

function checkLimits(options: OfflineOptions): void {
  for (const key of ["steps", "lookAlikes"] as const) {
    const [value, [least, most, place]] = [options[key], LIMITS[key]];
    if (value !== undefined && !(Number.isInteger(value) && value >= least && value <= most)) {
      throw new InputError(`${value} is out of range`, { place, fix: `Give a whole number from ${least} to ${most}.` });
    }
  }
}

function recordOf(
  workflow: Workflow,
  { catalogue, topology }: Recipe,
  { id, lookAlikes, random }: { id: string; lookAlikes: number; random: Random },
): TaskRecord {
  const values = drawStatedValues(workflow, catalogue, random);
  const needed = workflow.tasks.map(({ tool }) => tool);
  const opened = (query: string): string =>
    catalogue.openers.length > 0 && random() < CHANCE_OF_AN_OPENER
      ? `${pick(catalogue.openers, random)} ${query}`
      : query;
  return {
    id,
    domain: catalogue.domain,
    topology,
    queries: {
      easy: easyQuery(workflow, values, random),
      medium: opened(mediumQuery(workflow, values, random)),
      hard: opened(hardQuery(workflow, values, random)),
    },
    tools: offerTools(needed, catalogue, lookAlikes, random),
    expected: stepsOf(workflow, values),
    dependencies: "declared",
    goals: goalsOf(workflow, values),
  };
}

/** Skews the number of tools down from the middle of the paper's range to its mean. */
const SKEW = 1.25;
const CHANCE_OF_A_DECOY = 0.5;

/** The tools that a record offers: those that it needs, so many look-alikes of them, and others of the domain. */
function offerTools(needed: CatalogueTool[], catalogue: Catalogue, lookAlikes: number, random: Random): Tool[] {
  const others = shuffled(
    catalogue.tools.filter((tool) => !needed.includes(tool)),
    random,
  );
  const offered = new Set([
    ...needed.map(({ definition }) => definition),
    ...nearest(needed, others, lookAlikes, random),
  ]);
  const { least, most } = PAPER_MIX.tools;
  const wanted = least + Math.floor((most - least + 1) * random() ** SKEW);
  // Tools that are not needed bring look-alikes too, or having one would show that a tool is needed.
  const rest = others.flatMap((tool) => [
    tool.definition,
    ...(random() < CHANCE_OF_A_DECOY ? tool.lookAlikes.slice(0, 1) : []),
  ]);
  for (const tool of rest) if (offered.size < wanted) offered.add(tool);
  return shuffled([...offered], random);
}

/** The look-alikes that the catalogue gives, and after them the tools whose names share the most words. */
function nearest(needed: CatalogueTool[], others: CatalogueTool[], count: number, random: Random): Tool[] {
  const written = shuffled(
    needed.flatMap((tool) => tool.lookAlikes),
    random,
  );
  if (written.length >= count) return written.slice(0, count);
  const words = new Set(needed.flatMap(({ name }) => name.split("_")));
  const similar = others
    .flatMap((tool) => [tool.definition, ...tool.lookAlikes])
    .map((tool) => ({ tool, shared: tool.name.split("_").filter((word) => words.has(word)).length }))
    .sort((a, b) => b.shared - a.shared);
  return [...written, ...similar.map(({ tool }) => tool)].slice(0, count);
}
