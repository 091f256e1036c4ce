import { tryWorlds } from "./worlds-cases.mjs";

const product = {
  ...(await import("../dist/probes/probe-plans.js")),
  ...(await import("../dist/probes/probes.js")),
  ...(await import("../dist/records/calls.js")),
  ...(await import("../dist/records/json.js")),
  ...(await import("../dist/synth/offline/synthesize.js")),
  ...(await import("../dist/world/resolve-wires.js")),
  ...(await import("../dist/world/synthesized/synthesized-world.js")),
};

const [count = 3808, steps] = process.argv.slice(2).map(Number);
if (![count, steps ?? 1].every((number) => Number.isInteger(number) && number >= 1)) {
  console.error("Give a whole number of records and one of steps, or none for 3,808 records of 2 to 5 steps.");
  process.exit(2);
}
const { records } = product.synthesizeOffline({ count, seed: 1, steps });

/** CPU time, which other work on the machine disturbs less than it does the clock. */
async function microsecondsPerGroundTruth() {
  const attempts = records.map((record) => ({ calls: product.stepsAsCalls(record.expected) }));
  const start = process.cpuUsage();
  for (const [index, record] of records.entries()) await product.synthesizedWorld(record).verify(attempts[index]);
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / records.length);
}
const [first, later] = [await microsecondsPerGroundTruth(), await microsecondsPerGroundTruth()];

const MUST = { pass: "must pass", fail: "must fail", fault: "fault" };
const rank = ({ must }) => Object.keys(MUST).indexOf(must);
const rows = (await tryWorlds(records, product)).sort((a, b) => rank(a) - rank(b));
const whole = (number) => number.toLocaleString("en-US");
console.log("| Attempt | Kind | Made | Failed | Share | Why the rest passed |");
console.log("|---|---|--:|--:|--:|---|");
for (const { name, must, attempts, failed, exceptions } of rows) {
  const reasons = Object.entries(exceptions).map(([why, times]) => `${why} (${whole(times)})`);
  const share = `${((100 * failed) / attempts).toFixed(2)}%`;
  console.log(
    `| ${[name, MUST[must], whole(attempts), whole(failed), share, reasons.slice(0, 5).join("; ")].join(" | ")} |`,
  );
}
const alternatives = records.flatMap((record) => record.alternatives ?? []).length;
console.log(`\n${whole(count)} records, with ${whole(alternatives)} alternatives.`);
console.log(
  `CPU to verify a plan: ${first} µs for a record's first, which seeds its world, and ${later} µs after that.`,
);
if (rows.some(({ exceptions }) => Object.keys(exceptions).some((why) => why.startsWith("UNEXPLAINED"))))
  process.exit(1);
