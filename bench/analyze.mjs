// `voirdire analyze` on 643,296 simulated verdicts of four metrics, beside the usual analysis in Python:
// node bench/analyze.mjs [--python PATH] [--runs N] [--scale 0-100]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { writeVerdicts } from "./analyze-verdicts.mjs";

const SCALES = { "0,0.5,1": { steps: 2, top: 1 }, "0-100": { steps: 100, top: 100 } };
const MOST_REPORT_BYTES = 10e6;

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const dist = resolve(process.env.VOIRDIRE_DIST ?? here("../dist"));
const { values: flags } = parseArgs({
  options: {
    python: { type: "string" },
    runs: { type: "string", default: "3" },
    scale: { type: "string", default: "0,0.5,1" },
  },
});
if (!Object.hasOwn(SCALES, flags.scale) || !/^[1-9]\d*$/.test(flags.runs)) {
  console.error(`--runs takes a whole number, and --scale takes ${Object.keys(SCALES).join(" or ")}.`);
  process.exit(2);
}

/** Each program writes its own CPU seconds and peak KiB to descriptor 3 as it ends. */
const NODE_USAGE = `import { writeSync } from "node:fs";
process.on("exit", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  writeSync(3, JSON.stringify([(userCPUTime + systemCPUTime) / 1e6, maxRSS]));
});`;
const PYTHON_USAGE = `import os, resource, runpy, sys
sys.argv.pop(0)
runpy.run_path(sys.argv[0], run_name="__main__")
used = resource.getrusage(resource.RUSAGE_SELF)
os.write(3, str([used.ru_utime + used.ru_stime, used.ru_maxrss // (1024 if sys.platform == "darwin" else 1)]).encode())`;

function measure(program, ...args) {
  const start = performance.now();
  const { status, error, output } = spawnSync(program, args, { stdio: ["ignore", "pipe", "inherit", "pipe"] });
  const wall = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${program} failed`, { cause: error });
  const [cpu, memory] = JSON.parse(output[3]);
  return { wall, cpu, memory: memory / 1024, stdout: output[1] };
}

function medians(runs) {
  const median = (name) => runs.map((run) => run[name]).sort((a, b) => a - b)[Math.floor(runs.length / 2)];
  return { wall: median("wall"), cpu: median("cpu"), memory: median("memory") };
}

/** The largest gap between a figure of the baseline's and ours. Intervals are left out: the methods differ. */
function largestGap(summary, baseline) {
  const pairs = summary.analyses.judgeAgreement.panels.flatMap(({ panel, pairs }) =>
    pairs.map((pair) => ({ ...pair, condition: panel })),
  );
  const gaps = (theirs, ours, figure) =>
    theirs.map(({ value, low, high, ...key }) => {
      const own = ours.find((row) => Object.entries(key).every(([name, text]) => row[name] === text));
      return Math.abs(own[figure].value - value);
    });
  return Math.max(
    ...gaps(baseline.cells, summary.cells, "alignment"),
    ...gaps(baseline.judges, summary.judges, "kappa"),
    // On a long scale, we compare two judges on pass or fail.
    ...gaps(flags.scale === "0-100" ? [] : baseline.pairs, pairs, "kappa"),
  );
}

function printRow(name, { wall, cpu, memory }) {
  console.log(`| ${name} | ${wall.toFixed(1)} s | ${cpu.toFixed(1)} s | ${memory.toFixed(0)} MiB |`);
}

async function benchmark(folder) {
  const { seededRandom } = await import(pathToFileURL(join(dist, "stats/random.js")));
  const [table, out, scale] = [join(folder, "verdicts.csv"), join(folder, "out"), SCALES[flags.scale]];
  const verdicts = writeVerdicts(table, { random: seededRandom(1, "bench"), ...scale });
  const size = (statSync(table).size / 1e6).toFixed(0);
  console.log(`${verdicts.toLocaleString("en-US")} simulated verdicts on the scale ${flags.scale}, ${size} MB of CSV.`);

  const hook = `data:text/javascript,${encodeURIComponent(NODE_USAGE)}`;
  const command = [join(dist, "cli/main.js"), "analyze", table, "--scale", flags.scale, "--out", out];
  const baseline = ["-c", PYTHON_USAGE, here("analyze_baseline.py"), table, String(scale.top)];
  const [ours, theirs] = [[], []];
  for (let run = 0; run < Number(flags.runs); run++) {
    ours.push(measure(process.execPath, "--import", hook, ...command));
    if (flags.python) theirs.push(measure(flags.python, ...baseline));
  }

  console.log(`\n| Median of ${flags.runs} | Wall | CPU | Peak memory |\n|---|--:|--:|--:|`);
  printRow("`voirdire analyze`", medians(ours));
  if (flags.python) printRow("Python baseline", medians(theirs));
  const bytes = statSync(join(out, "report.html")).size;
  const checks = [[bytes < MOST_REPORT_BYTES, `report.html is ${(bytes / 1e6).toFixed(1)} MB, against 10 MB.`]];
  if (flags.python) {
    const [wall, cpu] = ["wall", "cpu"].map((name) => medians(ours)[name] / medians(theirs)[name]);
    const gap = largestGap(JSON.parse(readFileSync(join(out, "summary.json"))), JSON.parse(theirs[0].stdout));
    checks.push(
      [wall <= 1, `We take ${wall.toFixed(2)} of its time (${cpu.toFixed(2)} of its CPU), against 1.`],
      [gap < 1e-9, `The alignments and kappas of the two differ by at most ${gap.toExponential(0)}, against 1e-9.`],
    );
  }
  console.log();
  for (const [holds, text] of checks) console.log(`${holds ? "Met" : "Missed"}: ${text}`);
  if (!flags.python) console.log("For the ratio, give --python a Python with pandas, SciPy and scikit-learn.");
  return checks.every(([holds]) => holds);
}

const folder = mkdtempSync(join(tmpdir(), "voirdire-bench-"));
try {
  process.exitCode = (await benchmark(folder)) ? 0 : 1;
} finally {
  rmSync(folder, { recursive: true });
}
