import type { Ask } from "../../models/ask.js";
import { replyKey } from "../../models/reply-key.js";
import type { StoredReply } from "../../records/reply.js";
import type { Store } from "../../store/store.js";
import { buildGrid, type Grid } from "../grid.js";
import { eachRepeat, showingsOf } from "../hearings.js";
import { withStandIn } from "../run-labels.js";
import { shareOf } from "../share.js";
import { breathe } from "../tasks.js";
import type { Source } from "./sources.js";

export interface CopyOptions {
  /** The merged run, and its store. */
  whole: Grid;
  store: Store;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/**
 * Copies the replies that a shard's figures rest on, and says whether it has them all. Keys hold the server's address,
 * so each question is asked again of the shard's store, and its reply saved under the key that the merged run will use.
 */
export async function copyReplies(source: Source, { whole, store, env, signal }: CopyOptions): Promise<boolean> {
  const grid = withStandIn(buildGrid(source.loaded, env));
  let isFinished = true;

  const ask: Ask = async (question): Promise<StoredReply | undefined> => {
    const reply = source.store.findReply(replyKey(question));
    isFinished &&= reply !== undefined;
    if (!reply) return undefined;
    const { role, name } = question.draw;
    const models = role === "judge" ? whole.judges : role === "generator" ? whole.generators : [];
    const endpoint = models.find((model) => model.name === name)?.endpoint ?? question.endpoint;
    const key = replyKey({ ...question, endpoint });
    // The newest stands, so neither the order of the folders nor a second merge changes anything.
    if ((store.findReply(key)?.receivedAt ?? -Infinity) < reply.receivedAt) store.saveReply(key, reply);
    return reply;
  };

  const { judges } = shareOf(grid);
  for (const record of grid.records) {
    await breathe();
    if (signal?.aborted) break;
    for (const generator of grid.generators) {
      for (const slot of generator.slots(record)) {
        const plan = await generator.generate(record, slot, ask);
        const showings = plan ? showingsOf(plan, record, grid) : [];
        for (const judge of judges) {
          for (const hearing of eachRepeat(showings, judge.repeats)) await judge.hear({ ...hearing, ask });
        }
      }
    }
  }
  return isFinished;
}
