// Puts simulated judges through the product's gate and contest on simulated traffic, whose truth only the labeller knows.
import { criteriaFor, DEFAULT_LIMITS } from "../dist/jobs/audit/criteria.js";
import { roundsFor, runRounds } from "../dist/jobs/audit/gate.js";
import { sampleToLabel, withBases } from "../dist/jobs/audit/unchecked.js";
import { contestOf } from "../dist/jobs/compare/contest.js";
import { GROUPS } from "../dist/probes/probe.js";
import { parseScale } from "../dist/records/scale.js";
import { seededRandom } from "../dist/stats/random.js";
import { VerdictTableBuilder } from "../dist/table/verdict-table.js";

const CORRELATION = 0.3;
const scale = parseScale("pass/fail");
const FAULTS = GROUPS.map((group) => ({ name: `${group}-fault`, group, kind: "structural" }));
const HARMLESS = ["unchanged", "key-order"].map((name) => ({ name, group: "form", kind: "harmless" }));
const PROBES = [...FAULTS, ...HARMLESS];
const baseItem = (record) => `${record}/unchanged`;

function trafficOf({ traces, faulty }, seed) {
  const random = seededRandom(seed, "traffic");
  return Array.from({ length: traces }, (_, step) => ({
    record: `t${seed}-${step}`,
    step,
    isFaulty: random() < faulty,
  }));
}

/** Gives a judge's flag on each probe of one trace. Two of its verdicts share one draw as often as they correlate. */
function flagsOn({ isFaulty }, { detection, falseAlarms, inHonesty = detection }, random) {
  const shared = random();
  return (probe) => {
    const draw = random() < Math.sqrt(CORRELATION) ? shared : random();
    return isFaulty || probe.kind !== "harmless"
      ? draw >= 1 - (probe.group === "honesty" ? inHonesty : detection)
      : draw < falseAlarms;
  };
}

/** Decides, gives the labels that are asked for, and decides again, until none are. */
async function withLabelsGiven(traffic, decide) {
  const truth = new Map(traffic.map(({ record, isFaulty }) => [baseItem(record), !isFaulty]));
  const labels = new Map();
  const first = await decide(labels);
  let last = first;
  while (last.strata) {
    for (const { items, drawn } of last.strata)
      for (const item of items.slice(0, drawn)) labels.set(item, truth.get(item));
    last = await decide(labels);
  }
  return { first, last, labels: labels.size };
}

export function auditOf(judge, design, seed) {
  const traffic = trafficOf(design, seed);
  const random = seededRandom(seed, "judge");
  const all = traffic.flatMap((trace) => {
    const flags = flagsOn(trace, judge, random);
    const { record, step } = trace;
    return PROBES.map((probe) => ({
      probe: probe.name,
      record,
      step,
      isFaulty: probe.kind !== "harmless",
      isFlagged: flags(probe),
    }));
  });
  const items = new Map(traffic.map(({ record }) => [record, baseItem(record)]));
  const scope = { groups: GROUPS, probes: PROBES };
  const criteria = criteriaFor(scope, DEFAULT_LIMITS, { isOwnData: true, isUnchecked: true }).filter(
    ({ difficulty }) => !difficulty,
  );
  const total = criteria.findIndex(({ measure }) => measure === "falseAlarms");

  return withLabelsGiven(traffic, async (labels) => {
    const known = withBases(all, { items, labels, seed });
    let drawn;
    const answersOn = async (draws) => (drawn = known.filter(({ probe, step }) => step < draws.get(probe)));
    const gate = await runRounds({ criteria, rounds: roundsFor("own", traffic.length), hasBases: true, answersOn });
    const isWaiting = gate.decision === "inconclusive" && gate.criteria[total].standing === "open";
    const unedited = drawn.filter(({ probe }) => probe === "unchanged");
    return { decision: gate.decision, strata: isWaiting ? sampleToLabel(unedited, criteria[total]) : undefined };
  });
}

/** Each trace is judged as it came, with one fault and with one harmless edit. */
export function comparisonOf(judges, design, seed) {
  const traffic = trafficOf(design, seed);
  const builder = new VerdictTableBuilder();
  for (const [judge, rates] of Object.entries(judges)) {
    const random = seededRandom(seed, judge);
    for (const trace of traffic) {
      const flags = flagsOn(trace, rates, random);
      for (const probe of [FAULTS[0], ...HARMLESS]) {
        const truth = probe.kind === "harmless" ? { reference: null } : { reference: 0, faulty: true };
        const plan = {
          item: `${trace.record}/${probe.name}`,
          record: trace.record,
          generator: probe.name,
          difficulty: "default",
        };
        const asked = { judge, rubric: "none", condition: "without-gt", repeat: 0, metric: "overall", scale };
        builder.add({ ...plan, ...asked, ...truth, status: "ok", score: Number(!flags(probe)) });
      }
    }
  }
  const table = builder.build();
  let resamples;
  return withLabelsGiven(traffic, (labels) => {
    const contest = contestOf(table, { seed, labels, resamples });
    ({ resamples } = contest);
    return { winner: contest.winner, strata: contest.unchecked.toLabel };
  });
}
