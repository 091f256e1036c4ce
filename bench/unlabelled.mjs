// How often audits and comparisons decide rightly on traffic with no labels: node bench/unlabelled.mjs [seeds] [table]
import { auditOf, comparisonOf } from "./unlabelled-harness.mjs";

const SEEDS = Number(process.argv[2] ?? 400);
const FAULTY = [0, 0.2, 0.6];
const TRACES = 300;
const rates = (detection, falseAlarms) => ({ detection, falseAlarms });

const passes = ({ last }) => last.decision === "pass";
const wins =
  (name) =>
  ({ first, last }) =>
    [first, last].some(({ winner }) => winner === name);
const audit = (name, judge, atMost) => ({
  name,
  run: (...given) => auditOf(judge, ...given),
  hits: [[passes, atMost]],
});
const comparison = (name, better, worse) => ({
  name,
  run: (...given) => comparisonOf({ better, worse }, ...given),
  hits: [[wins("worse"), 0.03], [wins("better")]],
});

const TABLES = {
  audits: {
    head: "A simulated judge's detection and false alarms | Faulty traffic | Passes | Median labels",
    rows: [
      audit("95% and 2%", rates(0.95, 0.02)),
      audit("95% and 5%, but 79.9% in one group", { ...rates(0.95, 0.05), inHonesty: 0.799 }, 0.06),
      audit("90% and 10.1%", rates(0.9, 0.101), 0.06),
    ],
  },
  comparisons: {
    head: "The better simulated judge against the worse | Faulty traffic | The worse wins | The better wins | Median labels",
    rows: [
      comparison("95% and 2%, against 70% and 2%", rates(0.95, 0.02), rates(0.7, 0.02)),
      comparison("75% and 2%, against 85% and 13%", rates(0.75, 0.02), rates(0.85, 0.13)),
      comparison("85% and 11%, against 75% and 2%", rates(0.85, 0.11), rates(0.75, 0.02)),
    ],
  },
};

const misses = [];
for (const [key, { head, rows }] of Object.entries(TABLES)) {
  if (process.argv[3] && process.argv[3] !== key) continue;
  console.log(`\n| ${head} |\n|${"---|".repeat(head.split("|").length)}`);
  for (const { name, run, hits } of rows) {
    for (const faulty of FAULTY) {
      const results = [];
      for (let seed = 1; seed <= SEEDS; seed++) results.push(await run({ traces: TRACES, faulty }, seed));
      const shares = hits.map(([isHit, atMost = 1]) => {
        const share = results.filter(isHit).length / SEEDS;
        if (share > atMost) misses.push(`${name}, with ${100 * faulty}% faulty, is over ${100 * atMost}%.`);
        return `${(100 * share).toFixed(1)}%`;
      });
      const labels = results.map((result) => result.labels).sort((a, b) => a - b)[SEEDS >> 1];
      console.log(`| ${[name, `${100 * faulty}%`, ...shares, labels].join(" | ")} |`);
    }
  }
}
console.log(`\n${misses.join("\n") || `Every figure is on target, over ${SEEDS} seeds of ${TRACES} traces.`}`);
process.exitCode = misses.length > 0 ? 1 : 0;
