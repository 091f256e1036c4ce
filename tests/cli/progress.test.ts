import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { ProgressDisplay } from "../../pipeline/terminal/progress.js";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function shownAfterTenSeconds(isTTY: boolean) {
  const written: string[] = [];
  const display = new ProgressDisplay({ isTTY, columns: 100, write: (text) => written.push(String(text)) > 0 });
  display.update({ done: 400, total: 1000, spend: { calls: 1, cost: 0 } });
  display.update({ done: 500, total: 1000, spend: { calls: 101, cost: 1.5 } });
  vi.advanceTimersByTime(10_000);
  return written;
}

it("prints plain lines when not on a terminal, and leaves stored replies out of the rate", () => {
  expect(shownAfterTenSeconds(false)).toEqual(["500/1,000, 10.0 calls/s, $1.50, 50 s left\n"]);
});

it("draws a bar on a terminal", () => {
  expect(shownAfterTenSeconds(true).at(-1)).toContain(`${"█".repeat(12)}${"░".repeat(12)}  500/1,000`);
});

it("says what it does after the calls, and still ends on their count", () => {
  const written: string[] = [];
  const display = new ProgressDisplay({ write: (text) => written.push(String(text)) > 0 });
  const spend = { calls: 500, cost: 2 };
  display.update({ done: 500, total: 500, spend });
  display.update({ step: "reading", done: 7, total: 50, spend });
  vi.advanceTimersByTime(10_000);
  display.stop();
  expect(written).toEqual(["7/50, reading the replies on each record\n", "500/500, 0.0 calls/s, $2.00\n"]);
});

it("does not print its last line twice", () => {
  const written: string[] = [];
  const display = new ProgressDisplay({ write: (text) => written.push(String(text)) > 0 });
  display.update({ done: 5, total: 5, spend: { calls: 5, cost: 0 } });
  vi.advanceTimersByTime(10_000);
  display.stop();
  expect(written).toHaveLength(1);
});
