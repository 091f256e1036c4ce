import { allocate } from "../../dist/jobs/labels/sample.js";
import { parseScale } from "../../dist/records/scale.js";
import { seededRandom } from "../../dist/stats/random.js";
import { Resamples } from "../../dist/stats/resamples.js";
import { balancedAccuracyOf } from "../../dist/table/balanced-accuracy.js";
import { figuresOf } from "../../dist/table/figures.js";
import { pairedDifference } from "../../dist/table/paired-difference.js";
import { groupBy, selectAll } from "../../dist/table/select.js";
import { VerdictTableBuilder } from "../../dist/table/verdict-table.js";

const STUDIES = Number(process.argv[2] ?? 1000);
const PLANS = 1000;
const LEAST_COVERAGE = 93;
/** The share of plans that are faulty, the chance that each of two judges catches a fault, and the labels drawn. */
const CASES = [
  { faulty: 0.2, catches: [0.4, 0.95], labels: 60 },
  { faulty: 0.2, catches: [0.7, 0.8], labels: 100 },
  { faulty: 0.2, catches: [0.7, 0.8], labels: 300 },
  { faulty: 0.05, catches: [0.8, 0.8], labels: 100 },
];
const FALSE_ALARMS = 0.05;
const FIGURES = ["Detection", "False alarms", "Alignment", "Kappa", "Balanced accuracy", "Paired difference"];
const SAME = { rubric: "r", condition: "c", repeat: 0, metric: "overall", generator: "g", difficulty: "default" };
const scale = parseScale("pass/fail");

/** The judges share a draw on half of the plans, so they often miss the same fault. */
function runOf({ faulty, catches }, random) {
  return Array.from({ length: PLANS }, (_, at) => {
    const [isFaulty, shared, isShared] = [random() < faulty, random(), random() < 0.5];
    const flags = catches.map((chance) => (isShared ? shared : random()) < (isFaulty ? chance : FALSE_ALARMS));
    return { item: `${at}`, isFaulty, flags };
  });
}

/** The first judge's figures over the whole run, and its lead in balanced accuracy, in the order of FIGURES. */
function truthOf(plans) {
  const share = (among, holds) => among.filter(holds).length / among.length;
  const flagged = (judge, kind) =>
    share(
      plans.filter(({ isFaulty }) => isFaulty === kind),
      ({ flags }) => flags[judge],
    );
  const balanced = (judge) => (flagged(judge, true) + 1 - flagged(judge, false)) / 2;
  const right = share(plans, ({ isFaulty, flags }) => isFaulty === flags[0]);
  const [faults, alarms] = [share(plans, ({ isFaulty }) => isFaulty), share(plans, ({ flags }) => flags[0])];
  const chance = faults * alarms + (1 - faults) * (1 - alarms);
  const kappa = (right - chance) / (1 - chance);
  return [flagged(0, true), flagged(0, false), right, kappa, balanced(0), balanced(0) - balanced(1)];
}

function estimatesOf(plans, labels, resamples) {
  const strata = [0, 1, 2]
    .map((times) => ({ items: plans.filter(({ flags }) => flags[0] + flags[1] === times), drawn: 0 }))
    .filter(({ items }) => items.length > 0);
  const builder = new VerdictTableBuilder();
  for (const { items, drawn } of allocate(strata, labels)) {
    for (const { item, isFaulty, flags } of items.slice(0, drawn)) {
      const plan = { ...SAME, item, record: item, reference: Number(!isFaulty), samplingWeight: items.length / drawn };
      for (const [judge, flag] of flags.entries()) {
        builder.add({ ...plan, judge: `${judge}`, status: "ok", score: Number(!flag), scale });
      }
    }
  }
  const [first, second] = groupBy(selectAll(builder.build()), ["judge"]);
  const { detection, falseAlarms, alignment, kappa } = figuresOf(first, resamples);
  const { difference } = pairedDifference(first, second, { measure: "balancedAccuracy", resamples });
  return [detection, falseAlarms, alignment, kappa, balancedAccuracyOf(first, resamples), difference];
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);
const percent = (share) => `${Math.round(100 * share)}%`;

console.log(`Coverage, and mean width in points, of 95% intervals over ${STUDIES} simulated runs a row\n`);
printRow(["Faulty plans", "Judges catch", "Labels", ...FIGURES]);
console.log(`|${"---|".repeat(3 + FIGURES.length)}`);
for (const [at, setting] of CASES.entries()) {
  const tallies = FIGURES.map(() => ({ hits: 0, width: 0 }));
  let resamples;
  for (let study = 0; study < STUDIES; study++) {
    if (study % 100 === 0) resamples = new Resamples({ records: setting.labels, seed: study });
    const plans = runOf(setting, seededRandom("weighted coverage", at, study));
    const truth = truthOf(plans);
    for (const [figure, { value, low, high }] of estimatesOf(plans, setting.labels, resamples).entries()) {
      if (value === null) continue;
      tallies[figure].hits += low <= truth[figure] && truth[figure] <= high;
      tallies[figure].width += high - low;
    }
  }
  const cells = tallies.map(
    ({ hits, width }) => `${((100 * hits) / STUDIES).toFixed(1)}% (${Math.round((100 * width) / STUDIES)})`,
  );
  printRow([percent(setting.faulty), setting.catches.map(percent).join(", "), setting.labels, ...cells]);
  if (!tallies.every(({ hits }) => (100 * hits) / STUDIES >= LEAST_COVERAGE)) process.exitCode = 1;
}
