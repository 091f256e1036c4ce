import { shapeOf } from "../../records/graph.js";
import type { Topology } from "../../records/record.js";
import { integerBetween, pick, type Random } from "../../stats/random.js";
import type { Catalogue, Kind } from "../catalogue/catalogue.js";
import { Draft, type Links } from "./draft.js";
import { isTellable } from "./tellable.js";
import { feedsOf, isAskedFor, restsOnKind, statedBy, type Task, type Workflow } from "./workflow.js";

export interface Setting {
  catalogue: Catalogue;
  links: Links;
  topology: Topology;
  steps: number;
}

const MOST_EXTRA_ROUNDS = 3;

/** Tries at random for a workflow of the setting's shape and size, and gives up after so many tries. */
export function compose(setting: Setting, random: Random, tries: number): Workflow | undefined {
  const endings = setting.catalogue.tools.filter(({ ask }) => ask);
  for (let tried = 0; tried < tries && endings.length > 0; tried++) {
    const draft = new Draft(pick(endings, random), setting.links, random);
    if (!GROWTH[setting.topology](draft, setting.steps, random) || !draft.close()) continue;
    const tasks = draft.inOrder();
    const workflow = isTellable(tasks) ? shaped(tasks, setting, random) : undefined;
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
function shaped(tasks: Task[], { topology, steps }: Setting, random: Random): Workflow | undefined {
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
