import { InputError } from "../../records/errors.js";
import { shapeOf } from "../../records/graph.js";
import { oncePerObject } from "../../records/recent.js";
import { TOPOLOGIES, type Topology } from "../../records/record.js";
import { integerBetween, pick, type Random, seededRandom } from "../../stats/random.js";
import type { Catalogue, Kind } from "../catalogue/catalogue.js";
import { Draft, type Links, linksOf } from "./draft.js";
import { feedsOf, isAskedFor, restsOnKind, statedBy, type Task, type Workflow } from "./workflow.js";

/** What a workflow is composed from, and its shape and size. */
export interface Recipe {
  catalogue: Catalogue;
  links: Links;
  topology: Topology;
  steps: number;
}

const MOST_EXTRA_ROUNDS = 3;

/** Tries at random for a workflow of the recipe's shape and size, and gives up after so many tries. */
export function compose(recipe: Recipe, random: Random, tries: number): Workflow | undefined {
  const endings = recipe.catalogue.tools.filter(({ ask }) => ask);
  for (let tried = 0; tried < tries && endings.length > 0; tried++) {
    const draft = new Draft(pick(endings, random), recipe.links, random);
    if (!GROWTH[recipe.topology](draft, recipe.steps, random) || !draft.close()) continue;
    const tasks = draft.inOrder();
    const workflow = canBeAskedFor(tasks) ? shaped(tasks, recipe, random) : undefined;
    if (workflow) return workflow;
  }
  return undefined;
}

type Growth = (draft: Draft, steps: number, random: Random) => boolean;

/** A chain, and then one move over and over until the draft is big enough. */
function chainThen(move: "join" | "branch" | "bridge", shortestChain: number): Growth {
  return (draft, steps, random): boolean => {
    if (steps <= shortestChain || !draft.chain(integerBetween(shortestChain, steps - 1, random))) return false;
    while (draft.tasks.length < steps) if (!draft[move]()) return false;
    return true;
  };
}

const chain: Growth = (draft, steps) => draft.chain(steps);
const fanIn = chainThen("join", 2);
const chainOrFanIn: Growth = (draft, steps, random) =>
  (steps > 2 && random() < 0.4 ? fanIn : chain)(draft, steps, random);

const GROWTH: Record<Topology, Growth> = {
  linear: chain,
  "fan-out": chainThen("branch", 2),
  "fan-in": fanIn,
  diamond: (draft, steps, random) => chainThen(random() < 0.7 ? "bridge" : "join", 3)(draft, steps, random),
  "optional-enrichment": (draft, steps, random) => chainOrFanIn(draft, steps - 1, random) && draft.enrich(),
  "loop-like": (draft, steps, random) => chainOrFanIn(draft, integerBetween(2, steps - 1, random), random),
};

/** Filling the open parameters adds links, which may have changed the shape. */
function shaped(tasks: Task[], { topology, steps }: Recipe, random: Random): Workflow | undefined {
  if (topology === "loop-like") return looped(tasks, steps, random);
  if (topology === "optional-enrichment") return { tasks };
  const graph = tasks.map((task) => ({
    id: task.tool.name,
    dependsOn: feedsOf(task).map(({ from }) => from.tool.name),
  }));
  return shapeOf(graph) === topology ? { tasks } : undefined;
}

/** "Do the same for ..." is clear only if everything that was asked for is done again. */
function looped(tasks: Task[], steps: number, random: Random): Workflow | undefined {
  const subjects = tasks.flatMap(statedBy).filter(({ kind }) => kind.noun && (kind.pattern ?? kind.examples));
  if (subjects.length === 0) return undefined;
  const { kind } = pick(subjects, random);
  const repeated = tasks.filter((task) => restsOnKind(task, kind));
  const extraRounds = (steps - tasks.length) / repeated.length;
  const isWhole = Number.isInteger(extraRounds) && extraRounds >= 1 && extraRounds <= MOST_EXTRA_ROUNDS;
  const repeatsAll = tasks.every((task) => repeated.includes(task) || !isAskedFor(task, tasks));
  const makesSense = repeated.every((task) => isWorthRepeating(task, repeated, kind));
  return isWhole && repeatsAll && makesSense ? { tasks, loop: { kind, extraRounds } } : undefined;
}

/**
 * A change is repeated on another subject, which is a tool's first parameter. It never spends one amount twice, and
 * never acts twice on one thing that the query names: two crews do not install one line.
 */
function isWorthRepeating(task: Task, repeated: Task[], kind: Kind): boolean {
  if (!task.tool.changes) return true;
  const [subject] = task.tool.parameters;
  const input = subject && task.inputs.get(subject);
  return (
    (input === undefined || input === "stated" || repeated.includes(input.from)) &&
    statedBy(task).every((parameter) => parameter.kind === kind || !parameter.kind.noun) &&
    feedsOf(task).every(({ from, output }) => repeated.includes(from) || !output.kind.range)
  );
}

/** How often each number of steps is drawn. Together they give the paper's range of 2 to 5, and its mean. */
const STEP_WEIGHTS: Record<Topology, Record<number, number>> = {
  linear: { 2: 28, 3: 9, 4: 2, 5: 1 },
  "fan-out": { 3: 15, 4: 4, 5: 1 },
  "fan-in": { 3: 15, 4: 4, 5: 1 },
  diamond: { 4: 16, 5: 4 },
  "optional-enrichment": { 3: 16, 4: 3, 5: 1 },
  "loop-like": { 3: 7, 4: 10, 5: 3 },
};

/** Long plans are rarer among random drafts, so they get more tries. */
export function triesFor(steps: number): number {
  return 40 * steps ** 2;
}

/** The topologies that can have so few steps. */
export function topologiesWithin(steps: number = Number.POSITIVE_INFINITY): Topology[] {
  return TOPOLOGIES.filter((topology) => Object.keys(STEP_WEIGHTS[topology]).some((size) => Number(size) <= steps));
}

/** Finding that a catalogue has no plan of some shape and size takes every try, so what was found is kept. */
const findingsOf = oncePerObject((catalogue: Catalogue) => ({
  links: linksOf(catalogue),
  possible: new Map<string, boolean>(),
}));

/** The domains and sizes in which a topology can be had, each listed as often as it should be drawn. */
export function recipesFor(topology: Topology, catalogues: Catalogue[], fixedSteps: number | undefined): Recipe[] {
  const weights = fixedSteps === undefined ? STEP_WEIGHTS[topology] : { [fixedSteps]: 1 };
  const recipes = catalogues.flatMap((catalogue) => {
    const { links, possible } = findingsOf(catalogue);
    return Object.entries(weights).flatMap(([size, weight]): Recipe[] => {
      const recipe = { catalogue, links, topology, steps: Number(size) };
      const key = `${topology} ${size}`;
      if (!possible.has(key)) {
        const random = seededRandom(catalogue.domain, topology, size);
        possible.set(key, compose(recipe, random, triesFor(recipe.steps)) !== undefined);
      }
      return possible.get(key) ? Array.from({ length: weight }, () => recipe) : [];
    });
  });
  if (recipes.length === 0) {
    const where = catalogues.length === 1 ? `the tools of ${catalogues[0]?.domain}` : "these catalogues";
    throw new InputError(`no ${topology} plan of ${Object.keys(weights).join(" or ")} steps was found in ${where}`, {
      fix: "Add tools that connect in that shape, change --steps, or name the shapes that you want with --topology.",
    });
  }
  return recipes;
}

/** Whether a query can ask for these tasks with no doubt about what it means, and still leave something to work out. */
function canBeAskedFor(tasks: Task[]): boolean {
  const stated = new Set(tasks.flatMap(statedBy).map(({ kind }) => kind));
  const outputs = new Set(tasks.flatMap(feedsOf).map(({ output }) => output));
  const nouns = [...stated, ...outputs].flatMap(({ noun }) => noun ?? []);
  return (
    // "That team" must have one thing to point to.
    new Set(nouns).size === nouns.length &&
    // Nobody looks up what they have just stated.
    ![...outputs].some(({ kind }) => stated.has(kind)) &&
    tasks.every((task) => task.tool.ask || !isAskedFor(task, tasks)) &&
    tasks.some((task) => !task.optional && !isAskedFor(task, tasks)) &&
    tasks.every((task) => !task.optional || isAboutTheRest(task, tasks))
  );
}

function isAboutTheRest(task: Task, tasks: Task[]): boolean {
  const statedElsewhere = tasks.filter((other) => other !== task).flatMap(statedBy);
  return (
    feedsOf(task).length > 0 ||
    statedBy(task).some(({ kind }) => kind.noun && statedElsewhere.some((other) => other.kind === kind))
  );
}
