import { parseScale } from "../../dist/records/scale.js";
import { clusteredDifference } from "../../dist/stats/difference.js";
import { meanOfRates } from "../../dist/stats/mean-of-rates.js";
import { seededRandom } from "../../dist/stats/random.js";
import { sumByRecord } from "../../dist/stats/record-sums.js";
import { Resamples } from "../../dist/stats/resamples.js";
import { clusteredMean } from "../../dist/stats/wilson.js";
import { agreementFigures } from "../../dist/table/agreement.js";
import { LEVELS, METRICS, population } from "./population.mjs";

const STUDIES = Number(process.argv[2] ?? 5000);
if (!Number.isInteger(STUDIES) || STUDIES < 1) {
  console.error(`"${process.argv[2]}" is not a number of studies. Give a whole number, or none for 5,000.`);
  process.exit(2);
}

/** Drawing resamples costs more than a study does, and they do not depend on the data. */
const STUDIES_PER_RESAMPLES = 100;

const FIGURES = {
  alignment: "Alignment",
  difference: "Paired difference",
  kappa: "Kappa",
  agreement: "Agreement",
  detection: "Detection",
  falseAlarms: "False alarms",
  balancedAccuracy: "Balanced accuracy",
};

const CASES = [
  { alignment: 0.9, records: 30, target: [90, 100] },
  { alignment: 0.9, records: 100, target: [93, 97] },
  { alignment: 0.9, records: 1000, target: [93, 97] },
  { alignment: 0.97, records: 30 },
  { alignment: 0.97, records: 100 },
  { alignment: 0.97, records: 1000 },
  { alignment: 0.97, faulty: 0.03, records: 100 },
  { alignment: 0.97, faulty: 0.03, records: 1000 },
];
const USUALLY_FAULTY = 0.34;

const scale = parseScale(LEVELS.join(","));
const RATINGS = LEVELS.flatMap((score) =>
  LEVELS.map((reference) => ({ metric: 0, score, reference, weight: 1 / METRICS })),
);

function ratingsOf(plans) {
  const [codes, records] = [new Uint8Array(plans.length * METRICS), new Uint32Array(plans.length * METRICS)];
  for (let at = 0; at < codes.length; at++) {
    const { record, scores, reference } = plans[Math.floor(at / METRICS)];
    codes[at] = LEVELS.length * LEVELS.indexOf(scores[at % METRICS]) + LEVELS.indexOf(reference[at % METRICS]);
    records[at] = record;
  }
  return { values: RATINGS, codes, records };
}

/** Each record's sums of the terms of a figure of plans: by default its total, and the number of plans. */
function sumsOf(plans, figure, terms = (value) => [value, 1]) {
  const figures = plans.map(figure);
  const values = [...new Set(figures)];
  const codes = new Uint8Array(figures.map((value) => values.indexOf(value)));
  return sumByRecord({ values, codes, records: new Uint32Array(plans.map(({ record }) => record)) }, terms);
}

function rivalsLead({ scores, rival, reference }) {
  const error = (given) => given.reduce((sum, score, metric) => sum + Math.abs(score - reference[metric]), 0);
  return (error(scores) - error(rival)) / METRICS;
}

function estimates(plans, resamples) {
  const ratings = ratingsOf(plans);
  const flagRate = (faulty) => {
    const ofKind = plans.filter((plan) => plan.faulty === faulty);
    return ofKind.length > 0 ? clusteredMean(sumsOf(ofKind, ({ flagged }) => Number(flagged))) : { value: null };
  };
  const byClass = sumsOf(
    plans,
    ({ faulty, flagged }) => 2 * faulty + (faulty === flagged),
    (code) => (code >= 2 ? [code - 2, 1, 0, 0] : [0, 0, code, 1]),
  );
  return {
    alignment: clusteredMean(
      sumByRecord(ratings, ({ score, reference, weight }) => [weight * (1 - Math.abs(score - reference)), weight]),
    ),
    difference: clusteredDifference(sumsOf(plans, rivalsLead), resamples).difference,
    ...agreementFigures(ratings, { scale, resamples }),
    detection: flagRate(true),
    falseAlarms: flagRate(false),
    balancedAccuracy: meanOfRates(byClass, resamples),
  };
}

/** In percent. A study that gives no interval counts as a miss. */
function coverage({ alignment, faulty, records }) {
  const { truth, draw } = population({ alignment, faulty });
  const hits = Object.fromEntries(Object.keys(FIGURES).map((name) => [name, 0]));
  let resamples;
  for (let study = 0; study < STUDIES; study++) {
    if (study % STUDIES_PER_RESAMPLES === 0) resamples = new Resamples({ records, seed: study });
    const found = estimates(draw(records, seededRandom("coverage", alignment, records, study)), resamples);
    for (const name of Object.keys(hits)) {
      const { value, low, high } = found[name];
      if (value !== null && low <= truth[name] && truth[name] <= high) hits[name]++;
    }
  }
  return Object.entries(hits).map(([name, count]) => ({ name, percent: (100 * count) / STUDIES }));
}

const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

console.log(`Coverage of 95% intervals over ${STUDIES.toLocaleString("en-US")} simulated studies a row\n`);
printRow(["True alignment", "Faulty plans", "Records", ...Object.values(FIGURES)]);
console.log(`|${"---|".repeat(3 + Object.keys(FIGURES).length)}`);
const misses = [];
for (const { target: [least, most] = [0, 100], faulty = USUALLY_FAULTY, ...setting } of CASES) {
  const figures = coverage({ ...setting, faulty });
  const records = setting.records.toLocaleString("en-US");
  printRow([
    setting.alignment,
    `${Math.round(100 * faulty)}%`,
    records,
    ...figures.map(({ percent }) => `${percent.toFixed(1)}%`),
  ]);
  for (const { name, percent } of figures) {
    if (percent < least || percent > most)
      misses.push(`${FIGURES[name]} at ${records} records is outside ${least}-${most}%.`);
  }
}
console.log(`\n${misses.join("\n") || "Every figure at 0.9 is on target."}`);
process.exitCode = misses.length > 0 ? 1 : 0;
