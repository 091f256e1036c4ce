import type { Worker } from "node:worker_threads";
import type { VerdictTable } from "../../analysis/verdict-table.js";
import { startWorker } from "../../formats/second-thread.js";
import { breathe } from "../tasks.js";
import { jobsOf, mayTakeAnother, type Piece, type Pieces, type Stage } from "./stages.js";

/** Under this many verdicts, a second thread takes about as long to warm up as it then saves. */
const LARGE_TABLE = 100_000;

/** Does the stages of a table's analysis, on two threads if it is large. */
export class Threads {
  private readonly worker: Worker | undefined;
  private readonly hasEnded: Promise<undefined>;

  constructor(
    private readonly table: VerdictTable,
    private readonly signal?: AbortSignal,
  ) {
    if (table.size >= LARGE_TABLE) this.worker = startWorker(new URL("./worker.js", import.meta.url), table);
    this.hasEnded = new Promise((resolve) => this.worker?.once("exit", () => resolve(undefined)));
  }

  async piecesOf<Name extends Stage["name"]>(stage: Stage & { name: Name }): Promise<Pieces[Name][]> {
    const taken = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const theirs = new Promise<Piece[]>((resolve) => this.worker?.once("message", resolve));
    this.worker?.postMessage({ stage, taken });
    const jobs = jobsOf(this.table, stage);
    const pieces: Piece[] = [];
    for (const job of jobs) {
      await breathe();
      this.signal?.throwIfAborted();
      if (!mayTakeAnother(taken, jobs.length)) break;
      pieces.push(job());
    }
    // A worker that fails leaves its jobs to this thread, where a fault of theirs is thrown as any other.
    const left = jobs.slice(pieces.length);
    if (left.length > 0) pieces.push(...((await Promise.race([theirs, this.hasEnded])) ?? left.map((job) => job())));
    return pieces as Pieces[Name][];
  }

  async close(): Promise<void> {
    await this.worker?.terminate();
  }
}
