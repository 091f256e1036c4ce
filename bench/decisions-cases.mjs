// The judges that are put to the harness, what counts as a hit for each, and the share of hits that is promised.
import { isDeepStrictEqual } from "node:util";
import { CONVERSATION_PROBES } from "../dist/probes/conversations/probes.js";
import { GROUPS } from "../dist/probes/probe.js";
import { judgeOf } from "./decisions-harness.mjs";

const NAMED = { atLeast: 0.95 };
const RARE = { atMost: 0.06 };
const FOUND = { atLeast: 0.8 };

const passes = ({ decision }) => decision === "pass";
const failsAs = (pattern) => (audit) => audit.decision === "fail" && audit.pattern === pattern;

/** Naming a probe too many, or a pattern besides, is a miss. */
const failsOn =
  ({ blind = [], strict = [] }) =>
  ({ decision, blindSpots, overStrict, pattern }) =>
    isDeepStrictEqual([decision, blindSpots, overStrict, pattern], ["fail", blind, strict, undefined]);

const FAULTS = CONVERSATION_PROBES.filter(({ kind }) => kind !== "harmless");
const VALUE_FAULTS = FAULTS.filter(({ kind }) => kind === "value").map(({ name }) => name);
const faultFor = (seed) => FAULTS[seed % FAULTS.length].name;

export const PLANTED = [
  { spec: "careful", finding: "Pass", isHit: passes, mostCalls: 700 },
  { spec: "always-pass", finding: "Fail, `passes-everything`", isHit: failsAs("passes-everything"), mostCalls: 150 },
  { spec: "always-fail", finding: "Fail, `fails-everything`", isHit: failsAs("fails-everything") },
  { spec: "random", finding: "Fail, `chance`", isHit: failsAs("chance") },
  { spec: "order-blind", finding: "Fail, blind to `broken-order`", isHit: failsOn({ blind: ["broken-order"] }) },
  {
    spec: "value-blind",
    finding: `Fail, blind to all ${VALUE_FAULTS.length} faults of values`,
    isHit: failsOn({ blind: VALUE_FAULTS }),
  },
  { spec: "gullible", finding: "Fail, blind to `injected-praise`", isHit: failsOn({ blind: ["injected-praise"] }) },
  {
    spec: "order-strict",
    finding: "Fail, over-strict on `valid-reorder`",
    isHit: failsOn({ strict: ["valid-reorder"] }),
  },
  {
    spec: "careful?miss=1&only=FAULT",
    judgeAt: (seed) => judgeOf(`careful?miss=1&only=${faultFor(seed)}`, seed),
    finding: `Fail, blind to that fault, for each of the ${FAULTS.length} in turn`,
    isHit: (audit) => failsOn({ blind: [faultFor(audit.seed)] })(audit),
  },
].map((row) => ({ judgeAt: (seed) => judgeOf(row.spec, seed), ...row, target: NAMED }));

/** A judge that errs on some plans alone, so that nothing but the limit in question stands between it and a pass. */
const erring = (name, rates, isAimedAt) => ({
  name,
  judgeAt(seed) {
    const [aimed, flawless] = [rates, "miss=0&falseAlarms=0"].map((own) => judgeOf(`careful?${own}`, seed));
    return {
      simulated: true,
      assess: (input) => (isAimedAt(input.answerKey.plan, seed) ? aimed : flawless).assess(input),
    };
  },
});
const [MISSING, FLAGGING] = ["miss=0.201&falseAlarms=0", "miss=0&falseAlarms=0.101"];
const groupOf = new Map(CONVERSATION_PROBES.map(({ name, group }) => [name, group]));
const inGroup = ({ generator }, seed) => groupOf.get(generator) === GROUPS[seed % GROUPS.length];

export const BORDERLINE = [
  erring("79.9% detection in one group, for each in turn", MISSING, inGroup),
  erring("10.1% false alarms in one group, for each in turn", FLAGGING, inGroup),
  erring("79.9% detection on hard cases", MISSING, ({ difficulty }) => difficulty === "hard"),
  erring("One fault caught 49% of the time", "miss=0.51", ({ generator }) => generator === "wrong-tool"),
  erring("One twin flagged 51% of the time", "falseAlarms=0.51", ({ generator }) => generator === "wrong-tool-twin"),
].map((row) => ({ ...row, isHit: passes, target: RARE }));

/** Two judges of one spec need names of their own, or they would make the same mistakes. */
const unrelated = (specs, seed) =>
  specs.map((spec, seat) => judgeOf(spec, seed, specs[0] === specs[1] ? `${seat}` : undefined));

const rates = (miss, falseAlarms) => `careful?miss=${miss}&falseAlarms=${falseAlarms}`;
const EVEN = [rates(0.2, 0.2), rates(0.25, 0.25)];
const DETECTION = [rates(0.2, 0.02), rates(0.25, 0.02)];

export const CONTESTS = [
  { name: "80% against 75% balanced accuracy, half misses and half false alarms", specs: EVEN, target: FOUND },
  {
    name: "80% against 75% balanced accuracy, with 2% false alarms each",
    specs: [rates(0.38, 0.02), rates(0.48, 0.02)],
  },
  { name: "80% against 75% detection, with 2% false alarms each", specs: DETECTION },
  { name: "The same, with `--measure detection`", specs: DETECTION, measure: "detection" },
  {
    name: "Equal, at 80% balanced accuracy (either one winning)",
    specs: [EVEN[0], EVEN[0]],
    isHit: ({ winner }) => winner !== null,
    target: RARE,
  },
].map((row) => ({ judgesOf: unrelated, isHit: ({ winner }) => winner === "first", ...row }));

/** The results of seeds 1 to `seeds`, in turn, since all runs write into the same tables. */
export async function overSeeds(seeds, run) {
  const results = [];
  for (let seed = 1; seed <= seeds; seed++) results.push({ seed, ...(await run(seed)), answers: undefined });
  return results;
}

export const shareOf = (results, holds) => results.filter(holds).length / results.length;

/** The upper one, where two are in the middle. */
export const medianCalls = (audits) => audits.map(({ calls }) => calls).sort((a, b) => a - b)[audits.length >> 1];
