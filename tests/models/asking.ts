import { onTestFinished, vi } from "vitest";
import type { Question } from "../../pipeline/models/ask.js";
import { type Asker, type AskerOptions, createAsker } from "../../pipeline/models/asker.js";
import { CallError, type Endpoint, type Limits } from "../../pipeline/models/endpoint.js";
import type { Reply } from "../../pipeline/records/reply.js";
import { openStore } from "../../pipeline/store/store.js";

export const ok = (text = "ok"): Reply => ({ ending: "complete", text, usage: { input: 100, output: 10 } });
export const failed = (status?: number, waitMs?: number) =>
  new CallError(status ? `HTTP ${status}` : "connect ECONNREFUSED", {
    action: "retry",
    status,
    waitMs,
    isUnsent: !status,
  });
export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
export const names = (count: number) => Array.from({ length: count }, (_, index) => `q${index}`);

type Answer = (request: string, call: { index: number; inFlight: number; signal: AbortSignal }) => unknown;
type FakeOptions = Partial<Omit<Endpoint<string>, "limits">> & { limits?: Partial<Limits>; latencyMs?: number };

/** An endpoint that logs its calls. `ok()` costs $0.002, and a call costs at most $0.01. An Error answer is thrown. */
export function fakeEndpoint(answer: Answer = () => ok(), { limits, latencyMs = 100, ...rest }: FakeOptions = {}) {
  const sent: { request: string; at: number; inFlight: number }[] = [];
  let inFlight = 0;
  const endpoint: Endpoint<string> = {
    label: "fake:judge",
    identity: "fake",
    queue: "fake",
    limits: { concurrency: 4, timeoutSeconds: 600, retries: 5, ...limits },
    price: async () => ({ input: 10, output: 100 }),
    tokens: () => ({ input: 100, inputAtMost: 200, outputAtMost: 80 }),
    check() {},
    preview: (request) => request,
    async send(request, signal) {
      const call = { index: sent.length, inFlight: ++inFlight, signal };
      sent.push({ request, at: performance.now(), inFlight });
      await sleep(latencyMs);
      const result = await answer(request, call);
      inFlight--;
      if (result instanceof Error) throw result;
      return result as Reply;
    },
    ...rest,
  };
  return { ...endpoint, sent };
}

export const question = (endpoint: Endpoint<string>, request: string, draw = {}): Question<string> => ({
  endpoint,
  request,
  draw: { role: "judge", name: "judge", record: "r", index: 0, ...draw },
  isUsable: (reply) => reply.text !== "garbled",
});

/** A store, a clock that the test moves, and `command`, which makes an asker as each new command would. */
export async function setUp() {
  const store = await openStore(":memory:");
  const warnings: string[] = [];
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const command = (options: Partial<AskerOptions> = {}) =>
    createAsker({ store, warn: (message) => warnings.push(message), ...options });
  return { store, warnings, command };
}

/** Moves the clock from timer to timer until the work ends. */
export async function finished<Result>(work: Promise<Result>) {
  let isDone = false;
  const stop = () => (isDone = true);
  work.then(stop, stop);
  for (;;) {
    await new Promise(setImmediate);
    if (isDone) return work;
    vi.advanceTimersToNextTimer();
  }
}

/** Asks as the engine does, a few at a time, and gives the replies' texts. */
export async function askAll(asker: Asker, endpoint: Endpoint<string>, requests: string[]) {
  const texts: (string | undefined)[] = [];
  const remaining = requests.entries();
  const lane = async () => {
    for (const [index, request] of remaining) texts[index] = (await asker.ask(question(endpoint, request)))?.text;
  };
  await finished(Promise.all(Array.from({ length: endpoint.limits.concurrency }, lane)));
  return texts;
}
