import { type ChildProcess, spawn } from "node:child_process";
import { Readable } from "node:stream";
import { isJsonObject, tryParseJson } from "../../records/json.js";
import { type ExchangeResult, type JudgeRequest, resultOf, timedOut } from "./program.js";

const LONGEST_LINE = 32 * 2 ** 20;
const GRACE_MS = 1000;
const HAS_PROCESS_GROUPS = process.platform !== "win32";
const REPLY_KEYS = ["scores", "score", "pass"];

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The descriptor on which replies come. All other output is its log. */
  repliesOn: 1 | 3;
}

/** A judge's process, from its start to its end. When it dies, or is killed for hanging, every request that it holds fails. */
export class JudgeProcess {
  isAlive = true;
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  /** In the order sent. */
  private readonly waiting = new Map<string, { timer: NodeJS.Timeout; resolve(result: ExchangeResult): void }>();
  private causeOfEnd: ExchangeResult | undefined;

  constructor(
    { command, args, cwd, env, repliesOn }: Launch,
    private readonly timeoutSeconds: number,
    private readonly onLog: (text: string) => void,
  ) {
    // In a group of its own, a Ctrl-C at the terminal does not reach it, and whatever it starts can be ended with it.
    const stdio = Array<"pipe">(repliesOn === 3 ? 4 : 3).fill("pipe");
    this.child = spawn(command, args, { cwd, env, stdio, detached: HAS_PROCESS_GROUPS, windowsHide: true });
    for (const [descriptor, stream] of this.child.stdio.entries()) {
      // A broken pipe means that the process has gone, which its exit reports better.
      stream?.on("error", () => {});
      if (descriptor === 0 || !(stream instanceof Readable)) continue;
      if (descriptor === repliesOn) onLines(stream, (line) => this.read(line));
      else stream.setEncoding("utf8").on("data", onLog);
    }
    this.ended = this.watch();
  }

  exchange(request: JudgeRequest): Promise<ExchangeResult> {
    const { timeoutSeconds } = this;
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.kill(timedOut(timeoutSeconds)), timeoutSeconds * 1000);
      this.waiting.set(request.id, { timer, resolve });
      this.child.stdin?.write(`${asciiJson(request)}\n`);
    });
  }

  /** Ends its input, and gives it a moment to leave by itself. */
  async close(): Promise<void> {
    this.child.stdin?.end();
    const timer = setTimeout(() => this.kill(), GRACE_MS);
    await this.ended;
    clearTimeout(timer);
  }

  private async watch(): Promise<void> {
    const { child } = this;
    const killOnExit = (): void => this.kill();
    process.on("exit", killOnExit);
    const drained = new Promise((resolve) => child.on("close", resolve));
    const failure = await new Promise<string>((resolve) => {
      child.on("error", ({ message }) => resolve(`could not be started: ${message}`));
      child.on("exit", (code, signal) => resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`));
    });
    this.kill({ failure });
    process.off("exit", killOnExit);
    // Its last replies may still be in the pipe, which something that it started may hold open.
    const timer = setTimeout(() => {
      for (const stream of child.stdio) stream?.destroy();
    }, GRACE_MS);
    await drained;
    clearTimeout(timer);
    for (const id of this.waiting.keys()) this.settle(id, this.causeOfEnd ?? { failure });
  }

  private kill(cause?: ExchangeResult): void {
    this.causeOfEnd ??= cause;
    const { pid } = this.child;
    if (this.isAlive && pid !== undefined) {
      try {
        process.kill(HAS_PROCESS_GROUPS ? -pid : pid, "SIGKILL");
      } catch {
        // Nothing of it is left.
      }
    }
    this.isAlive = false;
  }

  private read(line: string): void {
    const value = line.startsWith("{") ? tryParseJson(line) : undefined;
    const fields = isJsonObject(value) ? value : {};
    const isAnswer = REPLY_KEYS.some((key) => key in fields);
    // Python writes NaN, which is not JSON. Such a line is a faulty reply, and waiting for a better one is no use.
    const id = value === undefined ? /^\{.*?"id":\s*"([^"]+)"/.exec(line)?.[1] : fields.id;
    const isEchoedRequest = "calls" in fields && !isAnswer;
    if (typeof id === "string" && this.waiting.has(id) && !isEchoedRequest) {
      this.restartTimeoutsAfter(id);
      this.settle(id, resultOf(line, value));
      return;
    }
    this.onLog(`${line}\n`);
    if (isAnswer && typeof id !== "string") this.kill({ failure: 'replied without the "id" of the request' });
  }

  /** Restarts the timeouts of later requests, since a judge that takes one at a time has only now come to them. */
  private restartTimeoutsAfter(id: string): void {
    const ids = [...this.waiting.keys()];
    for (const later of ids.slice(ids.indexOf(id) + 1)) this.waiting.get(later)?.timer.refresh();
  }

  private settle(id: string, result: ExchangeResult): void {
    const request = this.waiting.get(id);
    this.waiting.delete(id);
    clearTimeout(request?.timer);
    request?.resolve(result);
  }
}

/** Reads the same whatever encoding the judge assumes, and holds nothing that any language takes for a line break. */
function asciiJson(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escaped);
}

/** Reads a stream by lines. The rest of an overlong line is dropped, so endless output cannot use up the memory. */
function onLines(stream: Readable, onLine: (line: string) => void): void {
  let line = "";
  const finish = (): void => {
    if (line.trim()) onLine(line.trim());
    line = "";
  };
  stream.setEncoding("utf8").on("end", finish);
  stream.on("data", (chunk: string) => {
    for (const [index, part] of chunk.split("\n").entries()) {
      if (index > 0) finish();
      if (line.length < LONGEST_LINE) line += part;
    }
  });
}
