import { existsSync } from "node:fs";
import { join } from "node:path";
import { identityOf } from "../../engine/output.js";
import { STORE_FILE } from "../../engine/run-folder.js";
import type { Dataset } from "../../formats/dataset.js";
import { probeNamed } from "../../probes/all-probes.js";
import { UNEDITED } from "../../probes/harmless.js";
import { renumberCalls } from "../../records/calls.js";
import { inferDependencies } from "../../records/dependencies.js";
import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { majorities, REAL_FAULT, samplingWeights, sharedFaults } from "../../records/labels/label.js";
import { type CurrentLabels, currentLabels, type PlanAndRecord, plansByItem } from "../../records/labels/label-log.js";
import { count } from "../../records/phrases.js";
import { queryAt, type TaskRecord } from "../../records/record.js";
import { inHashOrder, seededRandom } from "../../stats/random.js";
import { withStore } from "../../store/store.js";

/** A labelled folder, as the data of an audit or a comparison. Every record has its weight in `labelled`. */
export interface LabelledData {
  /** The traces that people passed, each as the ground truth of its record. */
  passes: Dataset;
  /** Those that they failed, as they came, in seeded order. */
  realFaults: PlanAndRecord[];
  notes: string[];
}

interface LabelledOptions {
  seed: number;
  /** The folder that the job writes. */
  out?: string;
}

interface Weighted extends PlanAndRecord {
  item: string;
  weight: number;
}

const PLACE = "--data";

/** Undefined unless the paths name a labelled folder. It is only read. */
export async function readLabelledData(paths: string[], options: LabelledOptions): Promise<LabelledData | undefined> {
  for (const folder of paths.filter((path) => existsSync(join(path, STORE_FILE)))) {
    const { plans, current } = await withStore(join(folder, STORE_FILE), { readOnly: true }, (store) => {
      const plans = plansByItem(store.readSnapshot() ?? { plans: [], records: [] });
      return { plans, current: currentLabels(store.readLabelLog(), plans) };
    });
    // Beside a file of records, a run folder can serve for its plans alone.
    if (current.labels.length === 0 && paths.length > 1) continue;
    if (paths.length > 1) {
      throw new InputError(`the weights of ${folder} hold for its own traces, so it cannot join other data`, {
        place: PLACE,
        fix: "Name it alone, or label all the traces together.",
      });
    }
    if (options.out !== undefined && existsSync(options.out) && identityOf(options.out) === identityOf(folder)) {
      throw new InputError("this would replace the run whose labels it reads", {
        place: folder,
        fix: "Choose another --out.",
      });
    }
    return labelledDataOf(tracesAmong(plans, folder), current, { folder, seed: options.seed });
  }
  return undefined;
}

/** Of an audit or a comparison, only the user's own traces as they came. */
function tracesAmong(plans: Map<string, PlanAndRecord>, folder: string): Map<string, PlanAndRecord> {
  if (![...plans.values()].some(({ plan }) => probeNamed(plan.generator))) return plans;
  const traces = [...plans].filter(
    ([, { plan, record }]) => [UNEDITED, REAL_FAULT].includes(plan.generator) && (record.trace ?? record.labelled),
  );
  if (traces.length > 0) return new Map(traces);
  throw new InputError(`every case in ${folder} was planted or synthesized, so it holds no trace of yours`, {
    place: PLACE,
    fix: 'Label your own traces with "voirdire label TRACES".',
  });
}

export function labelledDataOf(
  traces: ReadonlyMap<string, PlanAndRecord>,
  current: CurrentLabels,
  { folder, seed }: { folder: string; seed: number },
): LabelledData {
  const labels = current.labels.filter(({ item }) => traces.has(item));
  const [found, labelsOf] = [majorities(labels), groupBy(labels, ({ item }) => item)];
  const refusal = (problem: string): InputError =>
    new InputError(problem, { place: PLACE, fix: `Label more with "voirdire label ${folder}".` });
  if (found.size === 0) throw refusal(`no trace in ${folder} has a label`);
  const { sample } = current;
  const drawn = sample && { ...sample, items: sample.items.filter(({ item }) => traces.has(item)) };
  const weights = drawn ? samplingWeights(drawn, labels) : new Map([...found.keys()].map((item) => [item, 1]));
  if (weights.size === 0) throw refusal(`a stratum of the sample in ${folder} has no label to stand for its traces`);

  const sampled = [...weights].map(([item, weight]): Weighted => {
    const trace = traces.get(item) as PlanAndRecord;
    return { ...trace, item, weight: weight * (trace.record.labelled?.weight ?? 1) };
  });
  const tasks = [...groupBy(sampled, ({ record }) => record.id).values()];
  // A stratum in which no fault was found may still hold some, so its weight counts among the faults too.
  const heaviest = [...tasks.map(totalOf), ...(sample?.items ?? []).map(({ weight }) => weight)].reduce((a, b) =>
    Math.max(a, b),
  );
  const chosen = (pass: boolean): Weighted[] =>
    tasks
      .map((runs) => runs.filter(({ item }) => found.get(item) === pass))
      .filter((runs) => runs.length > 0)
      .map((runs) => ({ ...oneOf(runs, seed), weight: totalOf(runs) / heaviest }));
  const [passes, fails] = [chosen(true), chosen(false)];
  if (passes.length === 0) throw refusal(`no trace in ${folder} is labelled a pass, so none can take a planted fault`);

  const bases = passes.map(baseOf);
  const taken = new Set(passes.map(({ record }) => record.id));
  const realFaults = fails.map(({ item, plan, record, weight }) => {
    const id = taken.has(record.id) ? `${record.id} (failed)` : record.id;
    const { calls, messages, answer, difficulty, status, skill, simulated } = plan;
    const slot = { record: id, generator: REAL_FAULT, difficulty, trial: 0 };
    const labelled = { weight, faults: sharedFaults(labelsOf.get(item) ?? []) };
    // A ground truth that was taken from a trace may be this very trace.
    const truth = record.expectedFrom === "trace" && {
      expected: [],
      expectedFrom: "none" as const,
      alternatives: undefined,
    };
    return {
      id,
      plan: { ...slot, status, calls, messages, answer, skill, simulated, outcome: 0 },
      record: { ...record, ...truth, id, trace: undefined, world: undefined, labelled },
    };
  });

  const decided = sampled.filter(({ item }) => found.get(item) !== null).length;
  const leftOut = Object.entries({
    "with no label": traces.size - found.size,
    "labelled outside the sample": found.size - sampled.length,
    "on which annotators were unsure or tied": sampled.length - decided,
    "for which another run of the same task stands": decided - passes.length - fails.length,
  });
  const notes = [
    `From the labels in ${folder}: ${count(passes.length, "pass", "passes")} to plant faults in, and ${count(fails.length, "real fault")}.`,
    new Set([...passes, ...fails].map(({ weight }) => weight)).size > 1 &&
      "Figures are weighted, since those traces stand for unequal numbers of others.",
    !sample && "No sample was drawn there, so the labelled traces are taken to be a random one.",
    sampled.some(({ plan }) => plan.simulated) && "The agent that made them is simulated.",
    ...leftOut.map(([why, traces]) => traces > 0 && `Left out, ${why}: ${count(traces, "trace")}.`),
  ].filter((note) => typeof note === "string");
  return {
    passes: { records: bases.flatMap(({ records }) => records), plans: bases.flatMap(({ plans }) => plans) },
    realFaults: inHashOrder(realFaults, seed, "real faults").map(({ plan, record }) => ({ plan, record })),
    notes,
  };
}

function totalOf(runs: Weighted[]): number {
  return runs.reduce((sum, { weight }) => sum + weight, 0);
}

/** The runs of a task err together, so one stands for them all. Each has a chance in step with its weight. */
function oneOf(runs: Weighted[], seed: number): Weighted {
  const waits = runs.map(({ item, weight }) => -Math.log(1 - seededRandom(seed, "labelled run", item)()) / weight);
  return runs[waits.indexOf(Math.min(...waits))] as Weighted;
}

/** A conversation is marked successful. A bare plan becomes the ground truth itself. */
function baseOf({ plan, record, weight }: Weighted): Dataset {
  const own: TaskRecord = {
    ...record,
    alternatives: undefined,
    trace: undefined,
    world: undefined,
    labelled: { weight },
  };
  if (plan.messages) return { records: [own], plans: [{ ...plan, outcome: 1 }] };
  const query = queryAt(record, plan.difficulty);
  const { steps, source } = inferDependencies(
    renumberCalls(plan.calls).map(({ error: _error, ...call }) => call),
    query,
  );
  const queries = { [plan.difficulty]: query };
  return { records: [{ ...own, queries, expected: steps, expectedFrom: "given", dependencies: source }], plans: [] };
}
