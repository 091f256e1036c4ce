import type { Progress } from "../engine/session.js";
import { count, duration } from "../records/phrases.js";
import { showNumber } from "../report/table.js";

const BAR_CELLS = 24;
const REDRAW_MS = 200;
const PLAIN_LINE_MS = 10_000;
const RATE_WINDOW_MS = 30_000;
const CLEAR_LINE = "\r\x1b[K";
const STEPS = { reading: "reading the replies on each record", analyzing: "analyzing" };

type Stream = Pick<NodeJS.WriteStream, "write"> & { isTTY?: boolean; columns?: number };

/** A bar that redraws itself on a terminal, and a plain line now and then anywhere else. */
export class ProgressDisplay {
  private latest: Progress | undefined;
  private latestOfCalls: Progress | undefined;
  private samples: { time: number; done: number; calls: number }[] = [];
  private lastPrinted: Progress | undefined;
  private isPaused = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly stream: Stream) {}

  update(progress: Progress): void {
    this.latest = progress;
    if (!progress.step) this.latestOfCalls = progress;
    // No timer fires during the analysis.
    if (progress.step === "analyzing" && this.stream.isTTY) this.draw(progress);
    // Stored replies go by in an instant, so the rate is measured from the first call.
    if (this.samples.length === 0 && progress.spend.calls > 0) this.sample(progress);
    this.timer ??= setInterval(
      () => this.draw(this.latest as Progress),
      this.stream.isTTY ? REDRAW_MS : PLAIN_LINE_MS,
    ).unref();
  }

  /** Prints a line without garbling the bar. */
  say(line: string): void {
    this.stream.write(`${this.stream.isTTY ? CLEAR_LINE : ""}${line}\n`);
  }

  /** Keeps the bar off the screen while the user is asked something. */
  async pausedFor(work: () => Promise<void>): Promise<void> {
    this.isPaused = true;
    await work().finally(() => (this.isPaused = false));
  }

  stop(): void {
    clearInterval(this.timer);
    const last = this.latestOfCalls;
    if (this.stream.isTTY) this.stream.write(CLEAR_LINE);
    else if (last?.spend.calls && last.done !== this.lastPrinted?.done) this.draw(last);
  }

  private sample({ done, spend }: Progress): void {
    const time = Date.now();
    this.samples.push({ time, done, calls: spend.calls });
    while (time - (this.samples[1]?.time ?? time) > RATE_WINDOW_MS) this.samples.shift();
  }

  private draw(progress: Progress): void {
    if (this.isPaused) return;
    const { done, total, spend, batches, step } = progress;
    const parts = [`${showNumber(done, "count")}/${showNumber(total, "count")}`];
    const [start] = this.samples;
    const seconds = start ? (Date.now() - start.time) / 1000 : 0;
    if (step) parts.push(STEPS[step]);
    else if (batches) parts.push(`waiting for ${count(batches, "batch", "batches")}`);
    else if (start && seconds > 0) {
      this.sample(progress);
      parts.push(`${((spend.calls - start.calls) / seconds).toFixed(1)} calls/s`);
      parts.push(spent(spend));
      if (done > start.done && done < total)
        parts.push(`${duration(((total - done) * seconds) / (done - start.done))} left`);
    }
    if (!this.stream.isTTY) {
      if (!step) this.lastPrinted = progress;
      this.stream.write(`${parts.join(", ")}\n`);
      return;
    }
    const filled = Math.floor((BAR_CELLS * done) / total);
    const line = ["█".repeat(filled).padEnd(BAR_CELLS, "░"), ...parts].join("  ");
    this.stream.write(CLEAR_LINE + line.slice(0, (this.stream.columns || 80) - 1));
  }
}

export function spent({ cost, lostCalls }: Progress["spend"]): string {
  return cost === null ? "cost unknown" : `${lostCalls ? "at least " : ""}${showNumber(cost, "dollars")}`;
}
