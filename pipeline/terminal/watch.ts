import type { CallOptions } from "../engine/session.js";
import { plainText } from "../report/terminal.js";
import { confirmCost, likelyCostLine } from "./confirm-cost.js";
import { EXIT, type ExitCode } from "./exit-codes.js";
import { ProgressDisplay } from "./progress.js";

export type Watch = Required<Pick<CallOptions, "signal" | "onProgress" | "onWarning" | "onLikelyCost">>;

const interruption = new AbortController();

/** Runs a job with a progress display and warnings on stderr. One Ctrl-C ends it cleanly, and a second at once. */
export async function watched<Result>(job: (watch: Watch) => Promise<Result>): Promise<Result> {
  const display = new ProgressDisplay(process.stderr);
  const interrupt = (): void => {
    if (interruption.signal.aborted) process.exit(EXIT.interrupted);
    display.say("Stopping once the calls in flight are stored. Press Ctrl-C again to leave without them.");
    interruption.abort();
  };
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await job({
      signal: interruption.signal,
      onProgress: (progress) => display.update(progress),
      onLikelyCost(likely): Promise<void> {
        display.say(plainText(likelyCostLine(likely)));
        return display.pausedFor(() => confirmCost(likely, interruption.signal));
      },
      onWarning: (message) => display.say(warningLine(message)),
    });
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
    display.stop();
  }
}

/** For a job that shows no progress. */
export function printWarning(message: string): void {
  console.error(warningLine(message));
}

function warningLine(message: string): string {
  return `Warning: ${plainText(message)}`;
}

/** Says why work is left, if any is. Unfinished work never ends with the code of a finished result. */
export function exitCodeFor(pending: string[], whenFinished: ExitCode = EXIT.done): ExitCode {
  for (const cause of pending) console.error(`Pending: ${plainText(cause)}`);
  if (interruption.signal.aborted) return EXIT.interrupted;
  return pending.length > 0 ? EXIT.pending : whenFinished;
}
