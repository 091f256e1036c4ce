import { beforeEach, vi } from "vitest";
import type { TaskRecord } from "../../pipeline/records/record.js";
import * as offline from "../../pipeline/synth/offline/synthesize.js";

const { eachOfflineRecord, synthesizeOffline } = offline;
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
 * Has a file's tests share the standard records of each seed, which take seconds to synthesize. They are the real ones,
 * made once, so this is for tests that use records, and not for those of synthesis itself.
 */
export function shareSynthesis() {
  beforeEach(() => {
    vi.spyOn(offline, "eachOfflineRecord").mockImplementation((options) =>
      isStandard(options) ? sharedRecords(options) : eachOfflineRecord(options),
    );
    vi.spyOn(offline, "synthesizeOffline").mockImplementation((options) =>
      isStandard(options) ? { records: [...sharedRecords(options)], rejected: {} } : synthesizeOffline(options),
    );
  });
}
