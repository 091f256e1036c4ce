import { parentPort, workerData } from "node:worker_threads";
import { jobsOf, mayTakeAnother, type Piece, type Stage } from "./stages.js";

// The second thread of a large analysis. For each stage, it gives back the pieces of the last jobs.

parentPort?.on("message", ({ stage, taken }: { stage: Stage; taken: Int32Array }) => {
  const jobs = jobsOf(workerData, stage);
  const pieces: Piece[] = [];
  for (const job of jobs.toReversed()) {
    if (!mayTakeAnother(taken, jobs.length)) break;
    pieces.unshift(job());
  }
  if (pieces.length > 0) parentPort?.postMessage(pieces);
});
