// How often audits and comparisons of simulated judges decide rightly: node bench/decisions.mjs [seeds] [table]
import { BORDERLINE, CONTESTS, medianCalls, overSeeds, PLANTED, shareOf } from "./decisions-cases.mjs";
import { auditor, comparer } from "./decisions-harness.mjs";

const TABLES = { planted, borderline, contests };
const SEEDS = Number(process.argv[2] ?? 2000);
const wanted = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(TABLES);
if (!Number.isInteger(SEEDS) || SEEDS < 1 || !wanted.every((name) => Object.hasOwn(TABLES, name))) {
  console.error(`Give a whole number of seeds, or none for 2,000, and then any of: ${Object.keys(TABLES).join(", ")}.`);
  process.exit(2);
}

/** That of a run with no `--seed`. */
const RECORD_SEED = 1;

const misses = [];
const whole = (number) => number.toLocaleString("en-US");
const percent = (share) => `${(100 * share).toFixed(2)}%`;
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

function printHead(cells) {
  console.log();
  printRow(cells);
  console.log(`|${"---|".repeat(cells.length)}`);
}

/** The share of hits and its target, as two cells. */
function scored(results, { name, spec, isHit, target = {} }) {
  const { atLeast = 0, atMost = 1 } = target;
  const share = shareOf(results, isHit);
  const wording = atMost < 1 ? `At most ${100 * atMost}%` : atLeast > 0 ? `At least ${100 * atLeast}%` : "None";
  if (share < atLeast || share > atMost) misses.push(`${name ?? spec}: ${percent(share)} is off target. ${wording}.`);
  return [percent(share), wording];
}

let audit;

async function auditsOf(row) {
  audit ??= await auditor({ recordSeed: RECORD_SEED });
  return overSeeds(SEEDS, (seed) => audit(row.judgeAt(seed)));
}

async function planted() {
  printHead(["Simulated judge", "Right finding", "Found", "Target", "Median calls to decide"]);
  for (const row of PLANTED) {
    const audits = await auditsOf(row);
    const calls = medianCalls(audits);
    if (calls > row.mostCalls) misses.push(`${row.spec}: ${whole(calls)} calls are over ${whole(row.mostCalls)}.`);
    printRow([`\`${row.spec}\``, row.finding, ...scored(audits, row), whole(calls)]);
  }
}

async function borderline() {
  printHead(["A simulated judge just outside a limit", "Passed", "Target", "Failed", "Inconclusive"]);
  for (const row of BORDERLINE) {
    const audits = await auditsOf(row);
    const others = ["fail", "inconclusive"].map((other) => shareOf(audits, ({ decision }) => decision === other));
    printRow([row.name, ...scored(audits, row), ...others.map(percent)]);
  }
}

async function contests() {
  const compare = await comparer({ recordSeed: RECORD_SEED });
  printHead(["Two simulated rubrics", "Records", "Plans", "Won", "Target"]);
  for (const row of CONTESTS) {
    const results = await overSeeds(SEEDS, (seed) => compare(row.judgesOf(row.specs, seed), seed, row));
    printRow([row.name, whole(results[0].records), whole(results[0].plans), ...scored(results, row)]);
  }
}

console.log(`Decisions on simulated judges, over ${whole(SEEDS)} seeds a row`);
for (const name of wanted) await TABLES[name]();
console.log(`\n${misses.join("\n") || "Every figure is on target."}`);
process.exitCode = misses.length > 0 ? 1 : 0;
