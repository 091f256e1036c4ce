// The process in which a world's code runs. The code has a thread of its own, so this one is always free to keep the
// time, and to end the process when the command is gone, even if the code is in an endless loop.
import { Worker } from "node:worker_threads";
import { messageOf } from "../../records/errors.js";
import { CALLING, type Failure, type WorldReply, type WorldRequest } from "./messages.js";

const LOADING_SECONDS = 60;

const thread = new Worker(new URL("world-thread.js", import.meta.url));
let clock: NodeJS.Timeout | undefined;
let limit = 0;

function reply(message: WorldReply): void {
  clearTimeout(clock);
  process.send?.(message, () => {});
}

function allow(seconds: number, failure: Failure): void {
  clearTimeout(clock);
  clock = setTimeout(() => reply({ ...failure, isFatal: true }), seconds * 1000);
}

process.on("message", (request: WorldRequest) => {
  limit = request.timeoutSeconds;
  const seconds = Math.max(limit, LOADING_SECONDS);
  allow(seconds, { failure: `is in a module that did not load within ${seconds} s`, isStuck: true });
  thread.postMessage(request);
});
thread.on("message", (message: WorldReply | typeof CALLING) => {
  if (message === CALLING) allow(limit, { failure: `did not return within ${limit} s (timeoutSeconds)` });
  else reply(message);
});
thread.on("error", (error) => reply({ failure: `left an error uncaught: ${messageOf(error)}`, isFatal: true }));
thread.on("exit", (code) => reply({ failure: `exited the process with code ${code}`, isFatal: true }));

function end(): void {
  // The whole group, for what the code may have started.
  process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
}
if (process.connected) process.on("disconnect", end);
else end();
