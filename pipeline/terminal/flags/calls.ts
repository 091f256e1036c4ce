import type { CallOptions } from "../../engine/session.js";
import type { BatchOptions } from "../../models/batch/options.js";
import type { FlagTable } from "./flag.js";
import { number, repeatable, seconds, text, wholeNumber } from "./readers.js";

export const CALLS: FlagTable<
  Pick<CallOptions, "maxCost" | "maxCalls" | "store" | "refresh" | "retryFailed"> & {
    dryRun: boolean;
    baseUrl: string;
    concurrency: number;
  }
> = {
  dryRun: { help: "Show one request, and the calls, tokens and cost; call nothing" },
  maxCost: {
    value: "DOLLARS",
    help: "Spend at most this many US dollars (default: no cap; a terminal is asked before more than $10)",
    read: number("dollars, such as 2.50", (value) => value >= 0),
  },
  maxCalls: { value: "N", help: "Make at most this many calls, retries included", read: wholeNumber(0) },
  baseUrl: { value: "URL", help: "The server of models that name none, such as http://localhost:8000/v1", read: text },
  concurrency: { value: "N", help: "Calls at once, per model", read: wholeNumber(1) },
  store: { value: "FILE", help: "A store that shares replies between runs (default: the run's own)", read: text },
  refresh: { help: "Ask again, whatever is stored" },
  retryFailed: { help: "Ask again where a stored reply could not be read" },
};

export const BATCHES: FlagTable<BatchOptions> = {
  batch: { help: "Ask through the providers' Batch APIs: half the price, within a day or two" },
  wait: { help: "Wait for the batches (default); --no-wait submits them and exits with 5" },
  poll: { value: "SECONDS", help: "The time between looks at a batch (default: from 1, rising to 60)", read: seconds },
  forgetBatches: { help: "Give up on the open batches, and ask their requests again" },
  exportRequests: {
    value: "FILE",
    help: "Call nothing; write the pending requests here, in OpenAI's batch format",
    read: text,
  },
  importReplies: {
    value: "FILE",
    help: "Call nothing; store the replies in this batch output; repeatable",
    read: repeatable(text),
  },
};
