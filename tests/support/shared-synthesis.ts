import { beforeEach, vi } from "vitest";
import * as probes from "../../pipeline/probes/probe-plans.js";
import type { Plan } from "../../pipeline/records/plan.js";
import { oncePerObject } from "../../pipeline/records/recent.js";
import type { TaskRecord } from "../../pipeline/records/record.js";
import * as offline from "../../pipeline/synth/offline/synthesize.js";

const { eachOfflineRecord, synthesizeOffline } = offline;
const { probePlan } = probes;
const plansOn = oncePerObject((_record: TaskRecord) => new Map<string, Plan | undefined>());
const bySeed = new Map<number, { made: TaskRecord[]; rest: Generator<TaskRecord> }>();

const isStandard = ({ count, seed, catalogues = [], ...others }: offline.OfflineOptions) =>
  catalogues.length === 0 && Object.keys(others).length === 0;

function* sharedRecords({ count, seed }: offline.OfflineOptions): Generator<TaskRecord> {
  const stock = bySeed.get(seed) ?? { made: [], rest: eachOfflineRecord({ count: Infinity, seed }) };
  bySeed.set(seed, stock);
  for (let index = 0; index < count; index++) {
    stock.made[index] ??= stock.rest.next().value;
    yield stock.made[index];
  }
}

/**
 * Has a file's tests share the standard records of each seed and the probes' plans on them, which take seconds to make.
 * They are the real ones, made once, so this is for tests that use them, and not for those of synthesis or probes.
 */
export function shareSynthesis() {
  beforeEach(() => {
    vi.spyOn(probes, "probePlan").mockImplementation((probe, record, options) => {
      const [made, key] = [plansOn(record), JSON.stringify([probe.name, options])];
      if (!made.has(key)) made.set(key, probePlan(probe, record, options));
      return made.get(key);
    });
    vi.spyOn(offline, "eachOfflineRecord").mockImplementation((options) =>
      isStandard(options) ? sharedRecords(options) : eachOfflineRecord(options),
    );
    vi.spyOn(offline, "synthesizeOffline").mockImplementation((options) =>
      isStandard(options) ? { records: [...sharedRecords(options)], rejected: {} } : synthesizeOffline(options),
    );
  });
}
