import { setImmediate } from "node:timers/promises";
import type { Action } from "../../terminal/command.js";
import { EXIT, type ExitCode } from "../../terminal/exit-codes.js";
import { printJson, printReport } from "../../terminal/print.js";
import { exitCodeFor, printWarning } from "../../terminal/watch.js";
import { analyzePath } from "./analyze.js";
import type { AnalyzeOptions } from "./options.js";

export const analyzeCommand: Action<AnalyzeOptions> = ([path = ""], flags) =>
  interruptible(async (signal) => {
    const { result, report } = await analyzePath(path, { ...flags, onWarning: printWarning, signal });
    if (flags.json) {
      for (const note of result.notes) printWarning(note);
      printJson(result);
    } else printReport(report, result);
    return exitCodeFor(result.pending);
  });

/** Ctrl-C ends the job before it writes anything, or else once it has written everything. A second ends it at once. */
async function interruptible(job: (signal: AbortSignal) => Promise<ExitCode>): Promise<ExitCode> {
  const interruption = new AbortController();
  const { signal } = interruption;
  const interrupt = (): void => (signal.aborted ? process.exit(EXIT.interrupted) : interruption.abort());
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    const exitCode = await job(signal);
    // Writing never waits, so a Ctrl-C that came meanwhile is unheard until the loop has gone fully round.
    await setImmediate().then(() => setImmediate());
    return signal.aborted ? EXIT.interrupted : exitCode;
  } catch (error) {
    if (!signal.aborted || error !== signal.reason) throw error;
    console.error("Interrupted. Nothing was written.");
    return EXIT.interrupted;
  } finally {
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
