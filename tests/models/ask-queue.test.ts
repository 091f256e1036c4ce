import { describe, expect, it, vi } from "vitest";
import { CallError } from "../../pipeline/models/endpoint.js";
import { askAll, failed, fakeEndpoint, finished, names, ok, question, setUp } from "./asking.js";

const mostInFlight = (sent: { inFlight: number }[]) => Math.max(...sent.map(({ inFlight }) => inFlight));

describe("limits", () => {
  it("are the strictest of those that share a queue, and hold up no other queue", async () => {
    const { command } = await setUp();
    const asker = command();
    const wide = fakeEndpoint(undefined, { limits: { concurrency: 8 } });
    const other = fakeEndpoint(undefined, { identity: "other", queue: "other", limits: { concurrency: 8 } });
    await asker.check([wide, fakeEndpoint(undefined, { limits: { concurrency: 2 } }), other]);
    await finished(Promise.all(names(8).flatMap((name) => [wide, other].map((one) => asker.ask(question(one, name))))));
    expect([mostInFlight(wide.sent), mostInFlight(other.sent)]).toEqual([2, 8]);
  });

  it.each([{ requestsPerMinute: 30 }, { tokensPerMinute: 30 * 110 }])("allow 30 calls a minute: %o", async (limits) => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint(undefined, { limits });
    await askAll(command(), endpoint, names(70));
    const spans = endpoint.sent.slice(30).map(({ at }, index) => at - endpoint.sent[index].at);
    expect(Math.min(...spans)).toBeGreaterThanOrEqual(60_000);
    expect(Math.max(...spans)).toBeLessThan(60_100);
  });

  it("end an attempt that ignores its signal", async () => {
    const { command } = await setUp();
    const signals: AbortSignal[] = [];
    const stall = (_: string, { signal }: { signal: AbortSignal }) => new Promise(() => signals.push(signal));
    const asker = command();
    await askAll(asker, fakeEndpoint(stall, { limits: { timeoutSeconds: 5, retries: 1 } }), ["a"]);
    expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
    expect(asker.pendingCauses()).toEqual([expect.stringContaining("no reply within 5 s")]);
  });
});

describe("retries", () => {
  it("turn 529, 529 and a reply into one reply", async () => {
    const { command, store } = await setUp();
    const asker = command();
    const endpoint = fakeEndpoint((_, { index }) => (index < 2 ? failed(529) : ok()));
    expect(await askAll(asker, endpoint, ["a"])).toEqual(["ok"]);
    expect([asker.spend().calls, store.lastRow(), asker.pendingCauses()]).toEqual([3, 1, []]);
  });

  it("wait 0.5 s doubling to 8 s, less up to a quarter", async () => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint(() => failed(500), { latencyMs: 0, limits: { retries: 6 } });
    await askAll(command(), endpoint, ["a"]);
    expect(endpoint.sent).toHaveLength(7);
    for (const [index, full] of [500, 1000, 2000, 4000, 8000, 8000].entries()) {
      const wait = endpoint.sent[index + 1].at - endpoint.sent[index].at;
      expect(wait).toBeGreaterThanOrEqual(full * 0.75);
      expect(wait).toBeLessThanOrEqual(full + 1);
    }
  });

  it("hold the whole queue for the server's hint, and say so once", async () => {
    const { command, warnings } = await setUp();
    const endpoint = fakeEndpoint((_, { index }) => (index < 2 ? failed(429, 45_000) : ok()));
    expect(await askAll(command(), endpoint, names(10))).not.toContain(undefined);
    expect(endpoint.sent[4].at).toBeGreaterThanOrEqual(45_100);
    expect(warnings).toEqual([expect.stringContaining("wait 45 s")]);
  });

  it("find the concurrency that the server bears, and take it back when the 429s end", async () => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint((_, { index, inFlight }) => (index < 400 && inFlight > 3 ? failed(429) : ok()), {
      limits: { concurrency: 16 },
    });
    expect(await askAll(command(), endpoint, names(800))).not.toContain(undefined);
    expect(mostInFlight(endpoint.sent.slice(100, 400))).toBeLessThanOrEqual(5);
    expect(mostInFlight(endpoint.sent.slice(-100))).toBe(16);
  });
});

describe("a queue stops", () => {
  it.each([
    [new CallError("insufficient_quota", { action: "pause", status: 429 }), /paused: insufficient_quota\./],
    [failed(429, 86_400_000), /wait 1440 min/],
  ])("at once and alone on %s", async (error, cause) => {
    const { command } = await setUp();
    const asker = command();
    const endpoint = fakeEndpoint(() => error);
    await askAll(asker, endpoint, names(100));
    expect([endpoint.sent.length, performance.now(), asker.isStopped()]).toEqual([4, 100, false]);
    expect(asker.pendingCauses()).toEqual([expect.stringMatching(cause)]);
    expect(await askAll(asker, fakeEndpoint(undefined, { queue: "other" }), ["a"])).toEqual(["ok"]);
  });

  const outages = [1, 8, 64].flatMap((concurrency) =>
    [undefined, 503, 429].flatMap((status) => [0, 100].map((after) => ({ concurrency, status, after }))),
  );
  it.each(outages)("within about a minute on a server that is down: %o", async ({ concurrency, status, after }) => {
    const { command } = await setUp();
    const asker = command();
    const endpoint = fakeEndpoint((_, { index }) => (index < after ? ok() : failed(status)), {
      latencyMs: 5,
      limits: { concurrency },
    });
    await askAll(asker, endpoint, names(1000));
    expect(performance.now()).toBeLessThan(60_000);
    expect(asker.pendingCauses()[0]).toContain("seems to be down");
  });

  it.each([1, 4])("not for scattered requests that always fail (concurrency %i)", async (concurrency) => {
    const { command } = await setUp();
    const isBad = (request: string) => request.endsWith("0");
    const endpoint = fakeEndpoint((request) => (isBad(request) ? failed(500) : ok()), { limits: { concurrency } });
    const texts = await askAll(command(), endpoint, names(200));
    expect(texts).toEqual(names(200).map((name) => (isBad(name) ? undefined : "ok")));
  });

  it("not at the same bad requests on every rerun", async () => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint((request) => (request === "good" ? ok() : failed(500)));
    expect(await askAll(command(), endpoint, [...names(7), "good"])).not.toContain("ok");
    expect(await askAll(command(), endpoint, [...names(7), "good"])).toContain("ok");
  });

  it("as soon on a rerun, when the server still cannot be reached", async () => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint(() => failed());
    for (let run = 1; run <= 5; run++) {
      await askAll(command(), endpoint, names(100));
      expect(performance.now()).toBeLessThan(run * 17_000);
    }
  });
});

it("on the signal, stores calls in flight, cuts waits short and sends nothing more", async () => {
  const { command, store } = await setUp();
  const controller = new AbortController();
  const asker = command({ signal: controller.signal });
  const slow = fakeEndpoint(undefined, { latencyMs: 1000, identity: "slow", queue: "slow" });
  const held = fakeEndpoint(() => failed(429, 300_000));
  setTimeout(() => controller.abort(), 200);
  await finished(Promise.all(names(20).flatMap((name) => [slow, held].map((one) => asker.ask(question(one, name))))));
  expect([slow.sent.length, held.sent.length, store.lastRow()]).toEqual([4, 4, 4]);
  expect([performance.now(), vi.getTimerCount(), asker.isStopped()]).toEqual([1000, 0, true]);
  expect(asker.pendingCauses()).toEqual([expect.stringContaining("interrupted")]);
});
