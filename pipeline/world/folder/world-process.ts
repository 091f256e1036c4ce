import { type ChildProcess, spawn } from "node:child_process";
import { scriptBeside } from "../../records/programs/load-module.js";
import type { Reply, Request } from "./messages.js";

/** One life of a host process, which serves one request at a time. While idle, it does not keep ours alive. */
export class WorldProcess {
  isAlive = true;
  private readonly child: ChildProcess;
  private settle: ((reply: Reply) => void) | undefined;

  constructor(cwd: string) {
    // In a group of its own, a Ctrl-C at the terminal does not reach it, and so is not taken for a broken world.
    this.child = spawn(process.execPath, scriptBeside(import.meta.url, "world-host"), {
      cwd,
      stdio: ["ignore", 2, 2, "ipc"],
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    const lose = (failure: string): void => this.hear({ failure, isFatal: true });
    this.child.on("message", (reply: Reply) => this.hear(reply));
    this.child.on("error", ({ message }) => lose(`could not be started: ${message}`));
    this.child.on("exit", (code, signal) => lose(signal ? `was ended by ${signal}` : `exited with code ${code}`));
  }

  exchange(request: Request): Promise<Reply> {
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

  private hear(reply: Reply): void {
    this.child.unref();
    this.child.channel?.unref();
    if ("failure" in reply && reply.isFatal) this.close();
    this.settle?.(reply);
    this.settle = undefined;
  }
}
