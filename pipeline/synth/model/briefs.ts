import { InputError } from "../../records/errors.js";
import { isJsonObject } from "../../records/json.js";
import type { Tool, Topology } from "../../records/record.js";
import { isRequired, propertiesOf } from "../../records/schema-parts.js";
import { integerBetween, pick, seededRandom } from "../../stats/random.js";
import { PAPER_MIX, recordId, topologySequence } from "../distributions.js";

/** What one record is to be. It depends on the seed and the record's position alone. */
export interface Brief {
  id: string;
  seed: number;
  domain?: string;
  topology: Topology;
  steps: number;
  toolCount: number;
  /** The user's, in place of tools that the model invents. */
  ownTools?: Tool[];
}

interface BriefOptions {
  count: number;
  seed: number;
  steps?: number;
  /** Those that are wanted. */
  topologies: readonly Topology[];
  domains: { domain?: string; prefix: string }[];
  ownTools?: Tool[];
}

type Demands = Pick<BriefOptions, "steps" | "topologies" | "ownTools">;

export interface LeftOut {
  topology: Topology;
  /** Completes "it needs". */
  needs: string;
}

const MOST_STEPS = 12;
const LEAST_DISTRACTORS = 3;

/** Without a nudge, a model writes nearly the same scenario every time. */
const CIRCUMSTANCES = [
  "doing a routine job",
  "dealing with something urgent",
  "putting right an earlier mistake",
  "getting ready for an audit or a review",
  "covering for a colleague who is away",
  "answering a complaint",
  "setting up something new",
  "closing something down",
  "working to a deadline at the end of a period",
  "following up an odd figure",
];

export function planBriefs(options: BriefOptions): { briefs: Brief[]; leftOut: LeftOut[] } {
  const { count, seed, domains, ownTools } = options;
  const leftOut = topologiesLeftOut(options);
  const allowed = options.topologies.filter((topology) => !leftOut.some((other) => other.topology === topology));
  const briefs = [...topologySequence(count, allowed)].map((topology, index): Brief => {
    const random = seededRandom(seed, "brief", index);
    const { domain, prefix } = pick(domains, random);
    // The shorter of two draws, since most of the paper's plans are short.
    const lengths = lengthsFor(topology, options);
    const steps = Math.min(pick(lengths, random), pick(lengths, random));
    const leastTools = Math.max(PAPER_MIX.tools.least, steps + LEAST_DISTRACTORS);
    const toolCount = integerBetween(leastTools, PAPER_MIX.tools.most - 1, random);
    return { id: recordId(prefix, seed, index), seed, domain, topology, steps, toolCount, ownTools };
  });
  return { briefs, leftOut };
}

/** A brief as the prompts state it. Each attempt gets other nudges. */
export function promptValuesOf(brief: Brief, attempt: number): Record<string, string | number> {
  const { id, seed, domain, topology, steps, toolCount, ownTools } = brief;
  const random = seededRandom(seed, "nudges", id, attempt);
  const setting = ownTools
    ? [
        "The agent has these tools and no others. If the shape allows it, make use of",
        `${pick(ownTools, random).name}.\n\n${ownTools.map(signatureOf).join("\n")}`,
      ].join(" ")
    : `The domain is ${domain}.`;
  return {
    setting,
    steps,
    toolCount,
    shape: SHAPES[topology].description,
    variation: `${id}/${integerBetween(1000, 9999, random)}`,
    circumstance: pick(CIRCUMSTANCES, random),
  };
}

function signatureOf({ name, description = "", parameters, returns }: Tool): string {
  const [takes, gives] = [parameters, returns].map((schema) => Object.keys(schema?.properties ?? {}).join(", "));
  return `- ${name}(${takes}) returns {${gives}}. ${description}`.trim();
}

/** The wanted topologies that these steps and tools cannot give. It throws if that is all of them. */
export function topologiesLeftOut(options: Demands): LeftOut[] {
  const { steps, topologies, ownTools = [] } = options;
  if (steps !== undefined && !(Number.isInteger(steps) && steps >= PAPER_MIX.calls.least && steps <= MOST_STEPS)) {
    const fix = `Give a whole number from ${PAPER_MIX.calls.least} to ${MOST_STEPS}.`;
    throw new InputError(`a plan cannot have ${steps} steps`, { place: "--steps", fix });
  }
  const leftOut = topologies
    .filter((topology) => lengthsFor(topology, options).length === 0)
    .map((topology) => {
      const { leastSteps } = SHAPES[topology];
      const lack = (steps ?? leastSteps) >= leastSteps && missingFor(topology, steps ?? leastSteps, ownTools);
      return { topology, needs: lack || `${leastSteps} steps` };
    });
  if (leftOut.length < topologies.length) return leftOut;
  const reasons = leftOut.map(({ topology, needs }) => `${topology} needs ${needs}`).join("; ");
  throw new InputError(`no topology can be met: ${reasons}`, {
    place: options.ownTools ? "--tools" : "--steps",
    fix: options.ownTools ? "Add tools, or change --steps or --topology." : "Change --steps or --topology.",
  });
}

function lengthsFor(topology: Topology, { steps, ownTools }: Demands): number[] {
  const usual = Array.from({ length: PAPER_MIX.calls.most }, (_, index) => index + 1);
  return (steps === undefined ? usual : [steps]).filter(
    (length) => length >= SHAPES[topology].leastSteps && !(ownTools && missingFor(topology, length, ownTools)),
  );
}

interface TopologyBrief {
  /** For the model. */
  description: string;
  leastSteps: number;
}

const SHAPES: Record<Topology, TopologyBrief> = {
  linear: {
    description: "A chain. Each call after the first uses an output of the call just before it. No tool is used twice.",
    leastSteps: 2,
  },
  "fan-out": {
    description:
      "A fan-out. Every later call uses an output of the first call, and of no other. No tool is used twice.",
    leastSteps: 3,
  },
  "fan-in": {
    description:
      "A fan-in. All calls but the last are independent, and the last uses an output of each. No tool is used twice.",
    leastSteps: 3,
  },
  diamond: {
    description:
      "A diamond. Each call between the first and the last uses an output of the first, and of no other. The last uses an output of each of those in between. No tool is used twice.",
    leastSteps: 4,
  },
  "optional-enrichment": {
    description:
      'A chain with one extra call, marked "optional": true. The extra call fetches context that is welcome but not needed, and its output feeds only an optional parameter of the last call. No tool is used twice.',
    leastSteps: 3,
  },
  "loop-like": {
    description:
      "A loop. One tool is called two or more times, each time with other arguments, and every call is joined to another: an earlier call feeds the repeats, or a later one uses their outputs.",
    leastSteps: 3,
  },
};

/** What these tools lack for a plan of this topology and length, as far as their schemas can show. */
function missingFor(topology: Topology, steps: number, tools: Tool[]): string | undefined {
  const needed = topology === "loop-like" ? 2 : steps;
  if (tools.length < needed) return `${needed} tools`;
  const joined = { "fan-in": steps - 1, diamond: steps - 2 }[topology as string] ?? 1;
  if (joined > 1 && !tools.some((tool) => inputsOf(tool) >= joined)) return `a tool that takes ${joined} values`;
  const fed = { "fan-in": 1, "loop-like": 1, "optional-enrichment": steps - 2 }[topology as string] ?? steps - 1;
  if (tools.filter((tool) => inputsOf(tool) > 0).length < fed) return `${fed} of the tools to take a parameter`;
  if (topology === "optional-enrichment" && !tools.some(hasOptionalParameter))
    return "a tool with an optional parameter";
  return undefined;
}

/** A list or an object can hold any number of outputs. */
function inputsOf({ parameters }: Tool): number {
  const schemas = Object.values(propertiesOf(parameters));
  const isSingle = (type: unknown): boolean => ["string", "number", "integer", "boolean"].includes(String(type));
  return schemas.every((schema) => isJsonObject(schema) && isSingle(schema.type)) ? schemas.length : Infinity;
}

function hasOptionalParameter(tool: Tool): boolean {
  return Object.keys(propertiesOf(tool.parameters)).some((name) => !isRequired(tool, name));
}
