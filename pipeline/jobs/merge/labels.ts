import type { Warn } from "../../records/errors.js";
import { compareText } from "../../records/json.js";
import { latestSample, type SampleEntry } from "../../records/labels/label-log.js";
import { openLabelLog } from "../../store/labels.js";
import type { Source } from "./sources.js";

/** Adds the shards' labels to the merged store, but for those that it has. */
export async function copyLabels(sources: Source[], path: string, warn: Warn): Promise<void> {
  const labels = sources
    .flatMap(({ store }) => store.readLabelLog().filter((entry) => entry.kind === "label"))
    .sort((a, b) => compareText(a.savedAt, b.savedAt));
  const entries = [...joinedSample(sources, warn), ...labels];
  if (entries.length === 0) return;
  const log = await openLabelLog(path);
  try {
    const held = new Set(log.read().map((entry) => JSON.stringify(entry)));
    log.append(entries.filter((entry) => !held.has(JSON.stringify(entry))));
  } finally {
    log.close();
  }
}

/** Each shard was sampled apart from the others, so its strata stay apart and keep their own weights. */
function joinedSample(sources: Source[], warn: Warn): SampleEntry[] {
  let joined: SampleEntry | undefined;
  for (const { folder, store, loaded } of sources) {
    const sample = latestSample(store.readLabelLog());
    if (!sample) continue;
    const taken = new Set(joined?.strata.flatMap(({ items }) => items));
    if (sample.strata.some(({ items }) => items.some((item) => taken.has(item)))) {
      warn(`${folder}: its sample for labelling overlaps another shard's, and is left out. Its labels are kept.`);
      continue;
    }
    const { index, count } = loaded.study.shard;
    const strata = sample.strata.map((stratum) => ({ ...stratum, name: `${stratum.name}, shard ${index}/${count}` }));
    joined = { ...(joined ?? sample), strata: [...(joined?.strata ?? []), ...strata] };
  }
  return joined ? [joined] : [];
}
