import { describe, expect, it } from "vitest";
import { InputError } from "../../pipeline/records/errors.js";
import { openStore } from "../../pipeline/store/store.js";
import { askAll, failed, fakeEndpoint, finished, names, ok, question, setUp } from "./asking.js";

const numbered = () => fakeEndpoint((_, { index }) => ok(String(index)), { limits: { concurrency: 1 } });

describe("stored replies", () => {
  it("are kept apart for two like judges and two repeats, and are paid for once", async () => {
    const { command } = await setUp();
    const endpoint = numbered();
    for (let run = 0; run < 2; run++) {
      const { ask } = command();
      const draws = [{ index: 0 }, { index: 1 }, { name: "twin" }];
      const replies = await finished(Promise.all(draws.map((draw) => ask(question(endpoint, "a", draw)))));
      expect(replies.map((reply) => reply?.text)).toEqual(["0", "1", "2"]);
    }
    expect(endpoint.sent).toHaveLength(3);
  });

  it("leave only changed requests to send, and equal ones in flight are sent once", async () => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint((request) => ok(request));
    expect(await askAll(command(), endpoint, ["a", "a", "b"])).toEqual(["a", "a", "b"]);
    expect(await askAll(command(), endpoint, ["c", "b", "a"])).toEqual(["c", "b", "a"]);
    expect(endpoint.sent.map(({ request }) => request)).toEqual(["a", "b", "c"]);
  });

  it("are replayed with their cost and latency, with no call and no key", async () => {
    const { command } = await setUp();
    const first = command();
    await askAll(first, fakeEndpoint(), ["a", "b"]);
    expect(first.spend()).toEqual({ calls: 2, cost: 0.004, unpriced: 0 });
    const keyless = fakeEndpoint(undefined, { check: () => expect.unreachable() });
    expect(await command().replay(question(keyless, "a"))).toMatchObject({ cost: 0.002, latencyMs: 100 });
    expect(await command().replay(question(keyless, "c"))).toBeUndefined();
    expect(keyless.sent).toEqual([]);
  });

  it("include unusable ones, so a rerun asks only what gave no reply", async () => {
    const { command } = await setUp();
    const requests = ["ok", "garbled", "broken"];
    const first = command();
    const flaky = fakeEndpoint((request) => (request === "broken" ? failed(500) : ok(request)));
    expect(await askAll(first, flaky, requests)).toEqual(["ok", "garbled", undefined]);
    expect(first.pendingCauses()).toEqual([expect.stringMatching(/^1 request to fake:judge .*HTTP 500/)]);
    const mended = fakeEndpoint();
    await askAll(command(), mended, requests);
    expect(mended.sent.map(({ request }) => request)).toEqual(["broken"]);
  });

  it("stop all calls at once when they cannot be saved", async () => {
    const { command, store } = await setUp();
    const saveReply = () => {
      throw new InputError("the disk is full");
    };
    const asker = command({ store: { ...store, saveReply } });
    const endpoint = fakeEndpoint();
    const [first] = await finished(Promise.allSettled(names(50).map((name) => asker.ask(question(endpoint, name)))));
    expect(first).toMatchObject({ status: "rejected", reason: { message: "the disk is full." } });
    await expect(asker.ask(question(endpoint, "later"))).rejects.toThrow("the disk is full");
    expect(endpoint.sent).toHaveLength(4);
  });

  it("are not paid for when the store is read-only", async () => {
    const { command } = await setUp();
    const endpoint = fakeEndpoint();
    const asker = command({ store: await openStore(":memory:", { readOnly: true }) });
    await expect(asker.ask(question(endpoint, "a"))).rejects.toThrow("read-only");
    expect(endpoint.sent).toEqual([]);
  });
});

describe("refresh", () => {
  it("resumes until it is finished, and replays no older reply", async () => {
    const { command, warnings } = await setUp();
    const endpoint = numbered();
    await askAll(command(), endpoint, ["a", "b"]);
    const capped = command({ refresh: true, maxCalls: 1 });
    expect(await askAll(capped, endpoint, ["a", "b"])).toEqual(["2", undefined]);
    expect(await capped.replay(question(endpoint, "b"))).toBeUndefined();

    const resumed = command({ refresh: true });
    expect(await askAll(resumed, endpoint, ["a", "b"])).toEqual(["2", "3"]);
    expect(warnings).toEqual([expect.stringContaining("--refresh was left unfinished")]);
    resumed.finish();
    expect((await resumed.replay(question(endpoint, "a")))?.text).toBe("2");
    expect(await askAll(command({ refresh: true }), endpoint, ["a", "b"])).toEqual(["4", "5"]);
  });

  it("is not begun by a dry run", async () => {
    const { command } = await setUp();
    const endpoint = numbered();
    await command({ refresh: true }).replay(question(endpoint, "a"));
    await askAll(command(), endpoint, ["a"]);
    expect(await askAll(command({ refresh: true }), endpoint, ["a"])).toEqual(["1"]);
  });
});

it("retryFailed asks once in each round for an unusable reply", async () => {
  const { command } = await setUp();
  const endpoint = fakeEndpoint((request) => ok(request));
  const requests = ["ok", "garbled"];
  await askAll(command(), endpoint, requests);
  await askAll(command({ retryFailed: true }), endpoint, requests);
  const resumed = command({ retryFailed: true });
  expect(await askAll(resumed, endpoint, requests)).toEqual(requests);
  expect(endpoint.sent.map(({ request }) => request)).toEqual(["ok", "garbled", "garbled"]);
  resumed.finish();
  await askAll(command({ retryFailed: true }), endpoint, requests);
  expect(endpoint.sent).toHaveLength(4);
});

describe("a shared store", () => {
  it("saves calls, and leaves each run's own store whole", async () => {
    const sharedStore = await openStore(":memory:");
    const { command } = await setUp();
    const endpoint = numbered();
    await askAll(command({ store: await openStore(":memory:"), sharedStore }), endpoint, ["a"]);
    expect(await askAll(command({ sharedStore }), endpoint, ["a", "b"])).toEqual(["0", "1"]);
    expect(await askAll(command(), endpoint, ["a", "b"])).toEqual(["0", "1"]);
    const store = await openStore(":memory:", { readOnly: true });
    expect((await command({ store, sharedStore }).replay(question(endpoint, "b")))?.text).toBe("1");
  });

  it.each([{ refresh: true }, { retryFailed: true }])("does not undo %o", async (flag) => {
    const sharedStore = await openStore(":memory:");
    const { command } = await setUp();
    await askAll(
      command({ store: sharedStore }),
      fakeEndpoint(() => ok("garbled")),
      ["a"],
    );
    expect(await askAll(command({ sharedStore, ...flag }), fakeEndpoint(), ["a"])).toEqual(["ok"]);
    expect(sharedStore.lastRow()).toBe(2);
  });
});
