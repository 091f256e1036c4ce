import { chooseRecords } from "../../engine/grid.js";
import { refuseOptions } from "../../engine/job-options.js";
import { surroundings } from "../../engine/session.js";
import type { LoadedStudy, Study } from "../../engine/study.js";
import { readDataset } from "../../formats/dataset.js";
import { listFiles } from "../../formats/list-files.js";
import { openSource } from "../../formats/source.js";
import { isPair, PREFERRED, REJECTED } from "../../formats/traces/preference-pairs.js";
import { InputError } from "../../records/errors.js";
import { count } from "../../records/phrases.js";
import { itemOf, type Plan } from "../../records/plan.js";
import type { CompareOptions } from "./options.js";

/** Whether a file begins with a pair, as it came or as `import` wrote it. */
export async function holdsPairs(paths: string[] = []): Promise<boolean> {
  for (const { path } of listFiles(paths)) {
    // A file that cannot be read is reported when the data is read.
    const row = (await openSource(path).catch(() => undefined))?.firstRow;
    if (row && (isPair(row) || row.generator === PREFERRED || row.generator === REJECTED)) return true;
  }
  return false;
}

/** The pairs whose two plans can both be judged. No fault is planted in them. */
export async function loadPairs(
  study: Study,
  options: CompareOptions,
): Promise<{ loaded: LoadedStudy; notes: string[] }> {
  const { data = [], skipInvalid, limit } = options;
  refuseOptions(
    options,
    ["probes", "measure", "confirm", "assumeCorrect", "condition", "tools", "writer"],
    "pairs are judged as they stand",
  );
  const { seed } = study;
  const all = await readDataset(data, { skipInvalid, seed, warn: surroundings(options).warn, willScore: false });
  const whole = new Set(all.plans.filter(({ status }) => status === "ok").map(itemOf));
  const isPaired = (plan: Plan): boolean =>
    (plan.generator === PREFERRED || plan.generator === REJECTED) &&
    [PREFERRED, REJECTED].every((generator) => whole.has(itemOf({ ...plan, generator })));
  const paired = all.plans.filter(isPaired);
  if (paired.length === 0) {
    throw new InputError("no pair has two plans that can be judged", {
      place: "--data",
      fix: '"voirdire import" says what is wrong with them.',
    });
  }
  const ids = new Set(paired.map(({ record }) => record));
  const records = chooseRecords(
    all.records.filter(({ id }) => ids.has(id)),
    { seed, limit },
  );
  const chosen = new Set(records.map(({ id }) => id));
  const others = all.plans.length - paired.length;
  return {
    loaded: { study, records, plans: paired.filter(({ record }) => chosen.has(record)) },
    notes: others > 0 ? [`Left out, being in no pair whose two plans can be judged: ${count(others, "plan")}.`] : [],
  };
}
