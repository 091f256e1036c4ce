import { CASES, simulate } from "./pass-rate-cases.mjs";

const product = {
  ...(await import("../dist/jobs/pass-rate/analysis/pass-rate.js")),
  ...(await import("../dist/records/errors.js")),
  ...(await import("../dist/stats/random.js")),
};

const runs = Number(process.argv[2] ?? 2000);
if (!Number.isInteger(runs) || runs < 1) {
  console.error(`"${process.argv[2]}" is not a number of runs. Give a whole number, or none for 2,000.`);
  process.exit(2);
}

const percent = (share) => (Number.isNaN(share) ? "" : `${(100 * share).toFixed(1)}%`);
console.log("| Simulated case | Refused | Covers | Raw rate covers | Width | Width of labels alone |");
console.log("|---|--:|--:|--:|--:|--:|");
for (const setting of CASES) {
  const { refused, covers, rawCovers, width, widthAlone } = simulate(setting, runs, product);
  console.log(`| ${[setting.name, ...[refused, covers, rawCovers, width, widthAlone].map(percent)].join(" | ")} |`);
}
