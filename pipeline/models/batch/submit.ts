import type { Batch } from "../../store/batches.js";
import { CallError } from "../endpoint.js";
import type { Draft } from "./draft.js";
import { type Channel, OpenBatch } from "./open-batch.js";

export interface Submission {
  /** Present whenever a job may exist, which is so after some errors too. */
  open?: OpenBatch;
  error?: CallError;
}

/** Uploads, records the intent, creates the job and records its id. Wherever it stops, no job is left unrecorded. */
export async function submit(draft: Draft, channel: Channel): Promise<Submission> {
  const { account, context } = channel;
  const { store, known, signal } = context;
  const { tag, items, hold, endpoint, path } = draft;
  let batch: Batch | undefined;
  try {
    draft.seal();
    const file = await account.call(async (client) => client.upload?.(path));
    if (signal?.aborted) return {};
    known.prepareToSave();
    const { queue, identity } = endpoint;
    const worstCost = Number.isFinite(hold.cost) ? hold.cost : undefined;
    const requests = items.size;
    const intent: Batch = {
      tag,
      queue,
      identity,
      requests,
      worstCost,
      file,
      sentAt: Date.now(),
      afterRow: store.lastRow(),
    };
    store.batches.add(intent, items);
    batch = intent;
    batch.job = await account.call((client) => client.create(intent, path));
    store.batches.update(batch);
    return { open: new OpenBatch(batch, hold, endpoint, channel) };
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    if (batch && !wasTurnedAway(error)) return { open: new OpenBatch(batch, hold, endpoint, channel), error };
    if (batch) store.batches.close(batch);
    return { error };
  }
}

/** After a timeout, a cut connection or a 5xx, the job may have been created all the same. */
function wasTurnedAway(error: CallError): boolean {
  const { status = 0 } = error;
  return error.isUnsent || (status >= 300 && status < 500 && status !== 408 && status !== 409);
}
