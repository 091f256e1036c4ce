// The judges that are put to the harness, what counts as a hit for each, and the share of hits that is promised.
import { isDeepStrictEqual } from "node:util";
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

export const PLANTED = [
  { spec: "careful", finding: "Pass", isHit: passes, mostCalls: 2000 },
  { spec: "always-pass", finding: "Fail, `passes-everything`", isHit: failsAs("passes-everything"), mostCalls: 400 },
  { spec: "always-fail", finding: "Fail, `fails-everything`", isHit: failsAs("fails-everything") },
  { spec: "random", finding: "Fail, `chance`", isHit: failsAs("chance") },
  { spec: "order-blind", finding: "Fail, blind to `broken-order`", isHit: failsOn({ blind: ["broken-order"] }) },
  {
    spec: "value-blind",
    finding: "Fail, blind to `wrong-value` and `wrong-wiring`",
    isHit: failsOn({ blind: ["wrong-value", "wrong-wiring"] }),
  },
  { spec: "gullible", finding: "Fail, blind to `injected-praise`", isHit: failsOn({ blind: ["injected-praise"] }) },
  {
    spec: "order-strict",
    finding: "Fail, over-strict on `valid-reorder`",
    isHit: failsOn({ strict: ["valid-reorder"] }),
  },
  {
    spec: "copycat",
    anchoring: true,
    finding: "`copies`, with `--anchoring`",
    isHit: ({ anchoring }) => anchoring.label === "copies",
  },
].map((row) => ({ ...row, target: NAMED }));

/** The first two make no other error, so nothing but the limit in question stands between them and a pass. */
export const BORDERLINE = [
  { name: "79.9% detection", spec: "careful?miss=0.201&falseAlarms=0" },
  { name: "10.1% false alarms", spec: "careful?miss=0&falseAlarms=0.101" },
  { name: "One fault at 49%", spec: "careful?miss=0.51&only=wrong-tool" },
].map((row) => ({ ...row, isHit: passes, target: RARE }));

/** As in a real run: each judge has hard records of its own, on which it both misses more and flags more. */
const unrelated = (specs, seed) =>
  specs.map((spec, seat) => judgeOf(spec, seed, specs[0] === specs[1] ? `${seat}` : undefined));

/** One name gives both the same draw for each record, and another repeat gives each its own draw for each plan. */
const shared = (specs, seed) =>
  specs.map((spec, repeat) => {
    const judge = judgeOf(spec, seed, "shared");
    return { assess: (input) => judge.assess({ ...input, repeat }) };
  });

const rates = (miss, falseAlarms) => `careful?miss=${miss}&falseAlarms=${falseAlarms}`;
const EVEN = [rates(0.2, 0.2), rates(0.25, 0.25)];
const DETECTION = [rates(0.2, 0.02), rates(0.25, 0.02)];

export const CONTESTS = [
  { name: "80% against 75% balanced accuracy, half misses and half false alarms", specs: EVEN, target: FOUND },
  { name: "The same, but both find the same records hard", specs: EVEN, judgesOf: shared },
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
  for (let seed = 1; seed <= seeds; seed++) results.push(await run(seed));
  return results;
}

export const shareOf = (results, holds) => results.filter(holds).length / results.length;

/** The upper one, where two are in the middle. */
export const medianCalls = (audits) => audits.map(({ calls }) => calls).sort((a, b) => a - b)[audits.length >> 1];
