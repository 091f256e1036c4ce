import type { Ask } from "../models/ask.js";
import { freeEndpoint } from "../models/free-endpoint.js";
import { withoutResult } from "../records/calls.js";
import type { BrokenWorld, Execution } from "../records/execution.js";
import type { Call } from "../records/plan.js";
import type { TaskRecord } from "../records/record.js";
import type { Attempt, Played } from "../world/world.js";
import { worldOf } from "../world/world-of.js";

/** A world as a run sees it. Undefined means pending, as it does for a reply. */
export interface StoredWorld {
  play(calls: Call[]): Promise<Played | BrokenWorld | undefined>;
  verify(attempt: Attempt): Promise<Execution | undefined>;
}

/**
 * The user's code runs through `ask`, so its results are stored, and a report, a merge or a dry run never runs it.
 * A synthesized world is a function of its record, and is simply played again.
 */
export function storedWorldOf(record: TaskRecord, ask: Ask): StoredWorld | undefined {
  const world = worldOf(record);
  if (!world || !record.world) return world;
  const identity = `world ${record.world.version}`;

  async function stored<Result>(
    name: string,
    { calls, answer }: Attempt,
    work: (attempt: Attempt) => Promise<Result>,
  ): Promise<Result | undefined> {
    const reply = await ask({
      endpoint: freeEndpoint(identity, work),
      request: { calls: calls.map(withoutResult), answer },
      draw: { role: "world", name, record: record.id, index: 0 },
      isUsable: ({ text }) => JSON.parse(text).status !== "broken",
    });
    return reply && JSON.parse(reply.text);
  }

  return {
    play: (calls) => stored("play", { calls }, (attempt) => world.play(attempt.calls)),
    verify: (attempt) => stored("verify", attempt, (given) => world.verify(given)),
  };
}
