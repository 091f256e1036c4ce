import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CallError } from "../../pipeline/models/endpoint.js";
import { InputError } from "../../pipeline/records/errors.js";
import { openStore } from "../../pipeline/store/store.js";
import { askAll, failed, fakeEndpoint, names, ok, setUp, sleep } from "./asking.js";

describe("maxCalls", () => {
  it("counts calls in flight, and stores their replies", async () => {
    const { command, store } = await setUp();
    const asker = command({ maxCalls: 5 });
    const endpoint = fakeEndpoint(undefined, { limits: { concurrency: 16 } });
    await askAll(asker, endpoint, names(40));
    expect([endpoint.sent.length, store.lastRow(), asker.isStopped()]).toEqual([5, 5, true]);
    expect(asker.pendingCauses()).toEqual([expect.stringContaining("--max-calls 5")]);
  });

  it("counts failed attempts", async () => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint(() => failed(500));
    await askAll(command({ maxCalls: 3 }), endpoint, ["a"]);
    expect(endpoint.sent).toHaveLength(3);
  });

  it("is not reached by work that fits exactly", async () => {
    const { command } = await setUp();
    const asker = command({ maxCalls: 3 });
    expect(await askAll(asker, fakeEndpoint(), names(3))).toEqual(["ok", "ok", "ok"]);
    expect([asker.isStopped(), asker.pendingCauses()]).toEqual([false, []]);
  });
});

describe("maxCost", () => {
  it.each([
    [150, 0.03, 0],
    [150, 0.04, 1],
    [200, 0.01, 1],
  ])(
    "reserves at the tier that the prompt may reach (above %i tokens, a cap of $%f)",
    async (aboveInput, maxCost, calls) => {
      const { command } = await setUp();
      // At most 200 tokens in and 80 out: $0.01 at the base rates, and $0.04 at the tier's.
      const price = async () => ({ input: 10, output: 100, tiers: [{ aboveInput, input: 40, output: 400 }] });
      const endpoint = fakeEndpoint(undefined, { price });
      await askAll(command({ maxCost }), endpoint, ["a"]);
      expect(endpoint.sent).toHaveLength(calls);
    },
  );

  it("waits for calls in flight, and gives up only when the next worst case cannot fit", async () => {
    const { command } = await setUp();
    const asker = command({ maxCost: 0.03 });
    const endpoint = fakeEndpoint(undefined, { limits: { concurrency: 16 } });
    await askAll(asker, endpoint, names(40));
    // After 10 calls at $0.002, one more worst case of $0.01 just fits.
    expect(endpoint.sent).toHaveLength(11);
    expect(Math.max(...endpoint.sent.map(({ inFlight }) => inFlight))).toBe(3);
    expect(asker.pendingCauses()).toEqual([expect.stringContaining("--max-cost $0.03 was reached: $0.022 was spent")]);
  });

  it.each([
    ["a reply with no usage", () => ({ ending: "complete", text: "" })],
    ["a timeout", () => new Promise(() => {})],
    ["a cut reply", () => new CallError("terminated", { action: "retry" })],
  ])("charges the worst case for %s", async (_, answer) => {
    const { command } = await setUp();
    const asker = command({ maxCost: 0.03 });
    const endpoint = fakeEndpoint(answer);
    await askAll(asker, endpoint, names(40));
    expect(endpoint.sent).toHaveLength(3);
    expect(asker.pendingCauses()[0]).toContain("up to $0.03 more");
  });

  it.each([429, 500, undefined])("charges nothing for a call that was turned away (%s)", async (status) => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint((_, { index }) => (index < 3 ? failed(status) : ok()));
    expect(await askAll(command({ maxCost: 0.01 }), endpoint, ["a"])).toEqual(["ok"]);
  });

  it("says when even one call cannot fit, the premium on cache writes included", async () => {
    const { command } = await setUp();
    const asker = command({ maxCost: 0.01 });
    const endpoint = fakeEndpoint(undefined, { price: async () => ({ input: 10, output: 100, cacheWrite: 12.5 }) });
    await askAll(asker, endpoint, ["a"]);
    expect(endpoint.sent).toEqual([]);
    expect(asker.pendingCauses()).toEqual([expect.stringMatching(/up to \$0\.0105.*maxTokens/)]);
  });

  it("warns once of a server that bills more than the request allowed", async () => {
    const { command, warnings } = await setUp();
    const endpoint = fakeEndpoint(() => ({ ...ok(), usage: { input: 100, output: 5000 } }));
    await askAll(command({ maxCost: 10 }), endpoint, names(3));
    expect(warnings).toEqual([expect.stringContaining("may pass --max-cost")]);
  });

  it("is never passed, whatever the order and size of the replies", async () => {
    const { command } = await setUp();
    const calls = fc.array(fc.record({ waitMs: fc.nat(500), output: fc.nat(80) }), { minLength: 30, maxLength: 30 });
    const property = fc.asyncProperty(calls, fc.nat(20), async (replies, cents) => {
      let billed = 0;
      const endpoint = fakeEndpoint(async (_, { index }) => {
        const { waitMs, output } = replies[index];
        billed += (200 * 10 + output * 100) / 1e6;
        await sleep(waitMs);
        return { ...ok(), usage: { input: 200, output } };
      });
      await askAll(command({ store: await openStore(":memory:"), maxCost: cents / 100 }), endpoint, names(30));
      expect(billed).toBeLessThanOrEqual(cents / 100 + 1e-9);
      if (endpoint.sent.length < 30) expect(billed + 0.01).toBeGreaterThan(cents / 100);
    });
    await fc.assert(property, { numRuns: 40 });
  });
});

it("check refuses a missing key, and an unknown price under a cost cap", async () => {
  const { command } = await setUp();
  const check = () => {
    throw new InputError("no key");
  };
  await expect(command().check([fakeEndpoint(), fakeEndpoint(undefined, { check })])).rejects.toThrow("no key");
  const unpriced = fakeEndpoint(undefined, { price: async () => undefined });
  await command().check([unpriced]);
  await expect(command({ maxCost: 1 }).check([unpriced])).rejects.toThrow(/price of fake:judge is unknown/);
  await expect(askAll(command({ maxCost: 1 }), unpriced, ["a"])).rejects.toThrow(InputError);
  expect(unpriced.sent).toEqual([]);
});
