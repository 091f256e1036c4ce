import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import pLimit from "p-limit";
import type { WorldProgram } from "../../records/record.js";
import type { Reply, Request } from "./messages.js";
import { WorldProcess } from "./world-process.js";

export type Send = (request: Request) => Promise<Reply>;

/** At least two, so that one task that hangs does not hold up the rest. */
const MOST_BUSY = Math.min(Math.max(availableParallelism(), 2), 4);
const MOST_IDLE = 8;

const inTurn = pLimit(MOST_BUSY);
/** The most recently used is last. */
const idle: { code: string; host: WorldProcess }[] = [];
/** Modules that never finished loading, so that not every attempt waits for them. */
const stuck = new Map<string, Reply>();

/** Lends a process to one attempt. It has run no other world's code. */
export function withProcess<Result>(program: WorldProgram, job: (send: Send) => Promise<Result>): Promise<Result> {
  const code = JSON.stringify([program.toolsModule, program.verifierModule, program.codeVersion]);
  return inTurn(async () => {
    const position = idle.findLastIndex((each) => each.code === code && each.host.isAlive);
    let host = position === -1 ? undefined : idle.splice(position, 1)[0]?.host;
    const send: Send = async (request) => {
      const module = `${code} ${request.module}`;
      const known = stuck.get(module);
      if (known) return known;
      const reply = host?.isAlive ? await host.exchange(request) : undefined;
      if (reply && !("failure" in reply && reply.isFatal)) return reply;
      // A timer that an earlier call left behind may be at fault, so only a new process shows that this call is.
      host = new WorldProcess(dirname(program.toolsModule));
      const fresh = await host.exchange(request);
      if ("failure" in fresh && fresh.isStuck) stuck.set(module, fresh);
      return fresh;
    };
    try {
      return await job(send);
    } finally {
      if (host?.isAlive) idle.push({ code, host });
      if (idle.length > MOST_IDLE) idle.shift()?.host.close();
    }
  });
}
