import { ReplyLedger } from "../../engine/reply-ledger.js";
import { type CallOptions, type Session, withSession } from "../../engine/session.js";
import type { Ask } from "../../models/ask.js";
import type { ReplyCounts, Spend } from "../../report/run-facts.js";
import { DeadEnd } from "../../synth/model/author.js";
import type { SynthModels } from "./options.js";

/** What the parts of a synthesis share. */
export interface Work {
  session: Session;
  /** The asker's `ask` and `replay`, which here also count each reply. Put a question through them only once. */
  ask: Ask;
  replay: Ask;
  progress(done: number, total: number): void;
}

export interface CallFacts {
  replies: ReplyCounts;
  spend: Spend;
  /** Why the work is not done. Empty when it is. Running again resumes. */
  pending: string[];
}

/** Runs a job that gives undefined while it waits for replies. A job that calls no model leaves no store. */
export async function withWork<Result>(
  { endpoints, path, ...options }: CallOptions & Pick<SynthModels, "endpoints"> & { path: string },
  job: (work: Work) => Promise<Result | undefined>,
): Promise<CallFacts & { result: Result | undefined }> {
  for (const endpoint of endpoints) endpoint.check();
  const stores = endpoints.length > 0 ? { path } : { path: ":memory:", store: undefined };
  return withSession({ ...options, ...stores }, async (session) => {
    const { asker } = session;
    await asker.check(endpoints);
    const ledger = new ReplyLedger(session.startedAt);
    const result = await job({
      session,
      ask: ledger.watching(asker.ask),
      replay: ledger.watching(asker.replay),
      progress: (done, total) => options.onProgress?.({ done, total, spend: session.spend() }),
    }).catch((error) => {
      // Or the next --refresh would take this one for unfinished, and keep its replies.
      if (error instanceof DeadEnd) asker.finish();
      throw error;
    });
    if (result !== undefined) asker.finish();
    const causes = asker.pendingCauses();
    const pending = causes.length > 0 ? causes : ["Some replies are missing. Run the command again to ask for them."];
    return { result, replies: ledger.replies(), spend: session.spend(), pending: result === undefined ? pending : [] };
  });
}
