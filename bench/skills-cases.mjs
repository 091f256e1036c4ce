// Skill studies with planted effects, run in memory through the product's own grid. Its tests run them too.
import { fileURLToPath } from "node:url";

const EXAMPLE = fileURLToPath(new URL("../examples/skills/", import.meta.url));
const DOMAINS = {
  "service-desk": "it-service-management",
  "order-handling": "retail-fulfilment",
  "travel-desk": "corporate-travel",
};

export const PLANTED = { lift: 0.25, harm: 0.15, chooseRight: 0.7, chooseWrong: 0.2 };

const agent = (rates, skills) => ({
  name: "agent",
  model: `simulated:sloppy?${new URLSearchParams({ correlation: 0.3, ...rates })}`,
  mode: "agent",
  skills,
});

export const LEARNER = agent(PLANTED, ["none", "right", "wrong", "choose"]);
export const PADDER = agent({ pad: 1 }, ["none", "right"]);

export function studyOf(generator, count) {
  const catalogue = (domain) => fileURLToPath(new URL(`../data/domains/${domain}.yaml`, import.meta.url));
  return {
    records: { synth: { count, catalogues: Object.values(DOMAINS).map(catalogue) } },
    difficulties: ["easy", "hard"],
    skills: Object.entries(DOMAINS).map(([name, domain]) => ({ path: `${EXAMPLE}skills/${name}`, domains: [domain] })),
    generators: [generator],
    judges: [
      { name: "fair", model: "simulated:careful" },
      { name: "long", model: "simulated:length-biased" },
    ],
    rubrics: ["thorough"],
    conditions: ["without-gt"],
    reference: "executed",
  };
}

const load = (generator, pool, product) => product.loadStudy(studyOf(generator, pool), { env: {}, warn: () => {} });

async function play(loaded, product) {
  const grid = product.buildGrid(loaded, {});
  const run = await product.matchReplies(loaded, grid, { replay: async () => undefined });
  return { records: grid.records, ...(await product.tabulate(run, grid, {})) };
}

/** A planted fault is not always fatal in the world, so the true lift is the planted one times this share. */
export async function fatalShare(pool, product) {
  const { plans } = await play(await load(agent({ miss: 1 }, undefined), pool, product), product);
  return plans.filter(({ execution }) => execution.status === "failed").length / plans.length;
}

export function trueLifts(fatal) {
  const { lift, harm, chooseRight, chooseWrong } = PLANTED;
  return { right: fatal * lift, wrong: -fatal * harm, choose: fatal * (chooseRight * lift - chooseWrong * harm) };
}

/** The `skills` of each run's summary. Each seed draws its own records from the pool, and its own errors. */
export async function simulate(generator, { pool, records, runs }, product) {
  const base = await load(generator, pool, product);
  const results = [];
  for (let seed = 1; seed <= runs; seed++) {
    const loaded = { ...base, study: { ...base.study, seed, limit: records } };
    const played = await play(loaded, product);
    results.push(product.skillLiftOf(loaded, played.table, played));
  }
  return results;
}

export const covers = ({ low, high }, truth) => low <= truth && truth <= high;
