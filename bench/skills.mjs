import { covers, fatalShare, LEARNER, PADDER, PLANTED, simulate, trueLifts } from "./skills-cases.mjs";

const modules = [
  import("../dist/jobs/grid/load-study.js"),
  import("../dist/engine/grid.js"),
  import("../dist/engine/match-replies.js"),
  import("../dist/engine/tabulate.js"),
  import("../dist/jobs/skills/arms.js"),
];
const product = Object.assign({}, ...(await Promise.all(modules)));

const POOL = 1500;
const runs = Number(process.argv[2] ?? 300);
if (!Number.isInteger(runs) || runs < 1) {
  console.error(`"${process.argv[2]}" is not a number of runs. Give a whole number, or none for 300.`);
  process.exit(2);
}

const fatal = await fatalShare(POOL, product);
const truths = trueLifts(fatal);
const mean = (results, of) => (100 * results.reduce((sum, result) => sum + Number(of(result)), 0)) / results.length;
const rate = (results, of) => `${mean(results, of).toFixed(1)}%`;
const points = (results, of) => mean(results, of).toFixed(1);
const armIn = (result, name) => result.arms.find(({ arm }) => arm === name);
const judgeIn = (result, name) => result.judges.find(({ judge }) => judge === name);
const isFlagged = (result, name) => result.judges.some((row) => row.judge === name && row.reading === "judge-only");

async function measure(records) {
  const learner = await simulate(LEARNER, { pool: POOL, records, runs }, product);
  const padder = await simulate(PADDER, { pool: POOL, records, runs }, product);
  const recovery = (label, results, arm, truth) => [
    [`${label}: mean lift (true: ${(100 * truth).toFixed(1)})`, points(results, (run) => armIn(run, arm).lift.value)],
    [`${label}: interval covers`, rate(results, (run) => covers(armIn(run, arm).lift, truth))],
  ];
  return [
    ...Object.entries(truths).flatMap(([arm, truth]) => recovery(`Arm ${arm}`, learner, arm, truth)),
    [
      "Rate of choosing rightly: interval covers",
      rate(learner, (run) => covers(run.choices[0].right, PLANTED.chooseRight)),
    ],
    ["Real effects: fair judge flagged", rate(learner, (run) => isFlagged(run, "fair"))],
    ...recovery("Padding", padder, "right", 0),
    ...Object.entries({ long: "length-biased", fair: "fair" }).flatMap(([name, label]) => [
      [`Padding: ${label} judge's mean lift`, points(padder, (run) => judgeIn(run, name).lift.value)],
      [`Padding: ${label} judge flagged`, rate(padder, (run) => isFlagged(run, name))],
    ]),
  ];
}

console.log(`Simulated, ${runs} runs each. ${(100 * fatal).toFixed(1)}% of planted faults fail in their world.\n`);
const [few, many] = [await measure(30), await measure(100)];
console.log("| | 30 records | 100 records |\n|---|--:|--:|");
for (const [row, [label, figure]] of few.entries()) console.log(`| ${label} | ${figure} | ${many[row][1]} |`);
