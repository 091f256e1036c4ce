import { request } from "node:http";
import { expect, it } from "vitest";
import { finishedRun, openDesk, served } from "./support.js";

function send(url: string, headers: object, body?: string) {
  return new Promise<number | undefined>((resolve, reject) => {
    const sent = request(url, { method: body === undefined ? "GET" : "POST", headers: { ...headers } }, (response) =>
      resolve(response.resume().statusCode),
    );
    sent.on("error", reject).end(body);
  });
}

it("takes a label only as JSON, from its own page, on loopback", async () => {
  const { desk } = await openDesk((await finishedRun()).out);
  const { url } = await served(desk);
  const [id] = desk.queue().keys();
  const own = { origin: new URL(url).origin, "content-type": "application/json" };
  const post = (headers: object, changes = {}) =>
    send(
      `${url}label`,
      headers,
      JSON.stringify({ id, annotator: "test", pass: true, faults: [], note: "", ...changes }),
    );

  expect(new URL(url).hostname).toBe("127.0.0.1");
  expect(await send(url, { host: "other.invalid" })).toBe(403);
  expect(await send(`${url}plan?id=${id}`, { origin: "http://other.invalid" })).toBe(403);
  expect(await post({ ...own, origin: "http://other.invalid" })).toBe(403);
  expect(await post({ ...own, origin: "http://other.invalid", host: "other.invalid" })).toBe(403);
  expect(await post({ ...own, origin: "null" })).toBe(403);
  expect(await post({ "content-type": "application/json" })).toBe(403);
  expect(await post({ ...own, "content-type": "text/plain" })).toBe(415);
  expect(await post(own, { note: "x".repeat(300_000) })).toBe(413);
  for (const bad of [{ pass: "yes" }, { faults: ["sequence"] }, { annotator: " " }])
    expect(await post(own, bad)).toBe(400);
  expect(await post(own, { id: "constructor" })).toBe(404);
  expect(await send(`${url}page.js`, {})).toBe(404);
  expect(desk.current().labels).toEqual([]);

  expect(await post(own)).toBe(200);
  expect(desk.current().labels).toHaveLength(1);
  const passed = { pass: true, faults: [], note: "" };
  expect(await post(own)).toBe(200);
  for (const replaces of [undefined, null, { ...passed, note: "other" }])
    expect(await post(own, { pass: false, replaces })).toBe(409);
  expect(await post(own, { pass: false, replaces: { pass: true } })).toBe(400);
  expect(desk.current().labels).toMatchObject([{ pass: true }]);
  expect(await post(own, { pass: false, replaces: passed })).toBe(200);
  expect(desk.current().labels).toMatchObject([{ pass: false }]);
  expect((await fetch(url)).headers.get("content-security-policy")).toContain("default-src 'none'");
});

it("sends nothing that tells a plan's source, its scores or another's label", async () => {
  const { desk, give } = await openDesk((await finishedRun()).out);
  const queue = desk.queue();
  for (const item of queue.values()) give("secret-annotator", item, false, [], "secret note");
  const read = async (url: string) => (await fetch(url)).json();
  const { url } = await served(desk, { annotator: "test" });
  const plans = await Promise.all([...queue.keys()].map((id) => read(`${url}plan?id=${id}`)));
  const progress = await read(`${url}progress`);

  expect(progress).toEqual({
    annotator: "test",
    simulated: false,
    plans: [...queue.keys()].map((id) => ({ id, answer: null })),
  });
  for (const plan of plans) expect(Object.keys(plan)).toEqual(["query", "tools", "calls", "request", "historyTurns"]);
  expect(JSON.stringify([progress, plans])).not.toMatch(/secret|flagged|\br\d|dependsOn/);
  const isFlagged = [...queue.values()].map((item) => Number.parseInt(item.slice(1), 10) % 4 === 0);
  expect([isFlagged.toSorted(), isFlagged.toSorted().reverse()]).not.toContainEqual(isFlagged);

  const sighted = await served(desk, { showGroundTruth: true });
  expect((await read(`${sighted.url}plan?id=${progress.plans[0].id}`)).groundTruth).toHaveLength(2);
});
