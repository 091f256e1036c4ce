import { type ChildProcess, spawn } from "node:child_process";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import pLimit from "p-limit";
import { packagePath } from "../../records/package-files.js";
import type { WorldProgram } from "../../records/record.js";
import type { WorldReply, WorldRequest } from "./messages.js";

export type Send = (request: WorldRequest) => Promise<WorldReply>;

/** At least two, so that one task that hangs does not hold up the rest. */
const MOST_BUSY = Math.min(Math.max(availableParallelism(), 2), 4);
const MOST_IDLE = 8;

const inTurn = pLimit(MOST_BUSY);
/** The most recently used is last. */
const idle: { code: string; host: WorldProcess }[] = [];
/** Modules that never finished loading, so that not every attempt waits for them. */
const stuck = new Map<string, WorldReply>();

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

/** One life of a host process, which serves one request at a time. While idle, it does not keep ours alive. */
class WorldProcess {
  isAlive = true;
  private readonly child: ChildProcess;
  private settle: ((reply: WorldReply) => void) | undefined;

  constructor(cwd: string) {
    // In a group of its own, a Ctrl-C at the terminal does not reach it, and so is not taken for a broken world.
    this.child = spawn(process.execPath, [packagePath("dist/world/folder/world-host.js")], {
      cwd,
      stdio: ["ignore", 2, 2, "ipc"],
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    const lose = (failure: string): void => this.hear({ failure, isFatal: true });
    this.child.on("message", (reply: WorldReply) => this.hear(reply));
    this.child.on("error", ({ message }) => lose(`could not be started: ${message}`));
    this.child.on("exit", (code, signal) => lose(signal ? `was ended by ${signal}` : `exited with code ${code}`));
  }

  exchange(request: WorldRequest): Promise<WorldReply> {
    return new Promise((resolve) => {
      this.settle = resolve;
      this.child.ref();
      this.child.channel?.ref();
      // A failure to send means that the process has gone, which its exit reports better.
      this.child.send?.(request, () => {});
    });
  }

  /** The host ends itself, with all that it has started, when it loses its channel. */
  close(): void {
    this.isAlive = false;
    if (this.child.connected) this.child.disconnect();
  }

  private hear(reply: WorldReply): void {
    this.child.unref();
    this.child.channel?.unref();
    if ("failure" in reply && reply.isFatal) this.close();
    this.settle?.(reply);
    this.settle = undefined;
  }
}
