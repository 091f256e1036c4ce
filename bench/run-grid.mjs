// Writes a study of the paper's shape, with simulated plans: node run-grid.mjs FOLDER RECORDS PLANS URL CONCURRENCY
import { join } from "node:path";

const [folder, recordCount, planCount, baseUrl, concurrency] = process.argv.slice(2);

import { planToJson, recordToJson } from "../dist/formats/own-files.js";
import { replaceFile } from "../dist/formats/write-file.js";
import { simulatedGenerator } from "../dist/generation/simulated-generator.js";
import { seededRandom, shuffled } from "../dist/stats/random.js";
import { synthesizeOffline } from "../dist/synth/offline/synthesize.js";

const GENERATORS = 5;
const JUDGES = 6;
const seed = 1;

/** Equal plans are asked about once, so each generator gives one argument a value of its own. */
function setApart([first = { id: "s1", name: "none", arguments: {} }, ...rest], mark) {
  const [name, text] = Object.entries(first.arguments).find(([, value]) => typeof value === "string") ?? ["note", ""];
  return [{ ...first, arguments: { ...first.arguments, [name]: `${text} ${mark}` } }, ...rest];
}

const { records } = synthesizeOffline({ count: Number(recordCount), seed, catalogues: [] });
const plans = [];
for (let number = 1; number <= GENERATORS; number++) {
  const spec = `simulated:careful?miss=${number / 10}&harder=0.1`;
  const generator = simulatedGenerator({ name: `simulated-${number}`, spec, seed, trials: 1, place: spec });
  for (const record of records) {
    for (const slot of generator.slots(record)) {
      const plan = await generator.generate(record, slot);
      plans.push({ ...plan, calls: setApart(plan.calls, number) });
    }
  }
}
// As in the paper, some replies hold no plan, and go to no judge.
for (const plan of shuffled(plans, seededRandom(seed, "unreadable")).slice(Number(planCount))) {
  Object.assign(plan, { status: "unparseable", problem: "A simulated failure.", calls: [] });
}

const writeLines = (name, lines) =>
  replaceFile(
    join(folder, name),
    lines.map((line) => `${JSON.stringify(line)}\n`),
  );
writeLines("records.jsonl", records.map(recordToJson));
writeLines("plans.jsonl", plans.map(planToJson));
writeLines("study.json", [
  {
    records: "records.jsonl",
    generators: [{ plans: "plans.jsonl" }],
    // With one model the judges share a queue, so the concurrency is that of the whole run.
    judges: Array.from({ length: JUDGES }, (_, index) => ({
      name: `loopback-${index + 1}`,
      model: "compatible:loopback",
      baseUrl,
      concurrency: Number(concurrency),
    })),
    conditions: ["with-gt", "without-gt"],
  },
]);
