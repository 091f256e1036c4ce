import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const YOUNG_BYTES = 64 * 2 ** 20;
/** How far the old generation may grow between collections: by about this much, and within these percentages. */
const GROWTH = { bytes: 48 * 2 ** 20, leastPercent: 30, mostPercent: 150 };
const CHECK_MS = 100;
/** Under this, what could be given back is not worth the time that it takes. */
const LARGE_PROCESS_BYTES = 350 * 2 ** 20;

/**
 * Where memory is plentiful, V8 lets garbage pile up to several times what is in use. The flag for the size of its
 * young generation counts only at start-up, so that is held by stopping its growth.
 */
export function keepHeapSmall(): void {
  // Calls that wait in a queue teach V8 that such objects last, and then every later prompt is kept long after its use.
  setFlagsFromString("--no-allocation-site-pretenuring");
  let flags = "";
  const adjust = (): void => {
    const wanted = flagsForHeap();
    if (wanted !== flags) setFlagsFromString(wanted);
    flags = wanted;
  };
  adjust();
  setInterval(adjust, CHECK_MS).unref();
}

/** V8 keeps the pages that it has freed, and the typed arrays of an analysis cannot use them. */
export function giveMemoryBack(): void {
  if (process.memoryUsage.rss() < LARGE_PROCESS_BYTES) return;
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")({ type: "major", execution: "sync", flavor: "last-resort" });
}

function flagsForHeap(): string {
  const sizes = new Map(getHeapSpaceStatistics().map((space) => [space.space_name, space.space_size]));
  const isYoungFull = (sizes.get("new_space") ?? 0) > 0.75 * YOUNG_BYTES;
  const percent = 10 * Math.floor((10 * GROWTH.bytes) / (sizes.get("old_space") ?? Infinity));
  const growth = Math.min(GROWTH.mostPercent, Math.max(GROWTH.leastPercent, percent));
  return `--semi-space-growth-factor=${isYoungFull ? 1 : 2} --heap-growing-percent=${growth}`;
}
