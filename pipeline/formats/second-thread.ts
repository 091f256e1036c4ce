import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

/** Undefined where there is no second core to be had. The caller does itself whatever a worker leaves undone. */
export function startWorker(script: URL, workerData: unknown): Worker | undefined {
  if (availableParallelism() < 2) return undefined;
  try {
    return new Worker(script, { workerData, execArgv: [] }).on("error", () => {});
  } catch {
    // Node's permission model may forbid threads.
    return undefined;
  }
}
