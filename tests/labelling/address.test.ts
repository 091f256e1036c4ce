import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, vi } from "vitest";
import { hasChromium, openPage } from "../support/browser.js";
import { scratch } from "../support/files.js";
import { finishedRun, onPlan, openDesk, press, served } from "./support.js";

const secretOf = (url: string) => new URL(url).pathname.replaceAll("/", "");
const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path).isFile());

async function start() {
  const state = scratch();
  vi.stubEnv("XDG_STATE_HOME", state);
  const { out } = await finishedRun({ records: 4 });
  return { state, out, ...(await openDesk(out)) };
}

it("gives and takes nothing without the whole secret", async () => {
  const { desk } = await start();
  const { url } = await served(desk, { annotator: "test" });
  const [{ origin }, secret, [id]] = [new URL(url), secretOf(url), desk.queue().keys()];
  expect(secret).toMatch(/^[0-9a-f]{32}$/);
  const body = JSON.stringify({ id, annotator: "test", pass: true, faults: [], note: "" });
  const post = { method: "POST", headers: { origin, "content-type": "application/json" }, body };
  for (const prefix of ["", `/${secret.slice(1)}`, `/${"0".repeat(32)}`, `/${secret}0`]) {
    for (const [path, options] of [[""], ["label.js"], ["progress"], [`plan?id=${id}`], ["label", post]] as const) {
      const response = await fetch(`${origin}${prefix}/${path}`, options);
      expect(response.status).toBe(403);
      expect(await response.text()).not.toContain(secret);
    }
  }
  expect(desk.current().labels).toEqual([]);
});

it("keeps each page's address across a restart, where only its owner can read it", async () => {
  const { desk, state, out, give } = await start();
  const startAll = () => Promise.all([{}, { annotator: "a" }, { showGroundTruth: true }].map((o) => served(desk, o)));
  const pages = await startAll();
  const urls = pages.map(({ url }) => url);
  expect(new Set(urls.map(secretOf)).size).toBe(3);
  give("a", [...desk.queue().values()][0], true);
  for (const page of pages) await page.close();
  expect((await startAll()).map(({ url }) => url)).toEqual(urls);

  expect(filesIn(state)).toHaveLength(3);
  if (process.platform !== "win32") {
    for (const file of filesIn(state))
      expect([file, dirname(file)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  }
  const shared = filesIn(out).map((file) => readFileSync(file, "latin1"));
  for (const url of urls) expect(shared.some((text) => text.includes(secretOf(url)))).toBe(false);
});

it("changes the secret when the port is taken, or the kept address is damaged", async () => {
  const { desk, state } = await start();
  const warn = vi.fn();
  const first = await served(desk);
  const second = await served(desk, { warn });
  expect(secretOf(second.url)).not.toBe(secretOf(first.url));
  expect(warn.mock.calls).toEqual([[expect.stringContaining("new address")]]);
  await expect(served(desk, { port: Number(new URL(first.url).port) })).rejects.toThrow("cannot be served");

  await second.close();
  writeFileSync(filesIn(state)[0], `${new URL(second.url).port} \n`);
  expect(secretOf((await served(desk)).url)).toMatch(/^[0-9a-f]{32}$/);
});

it("serves the page, with a warning, when the address cannot be kept", async () => {
  const { desk } = await start();
  vi.stubEnv("XDG_STATE_HOME", join(scratch({ file: "" }), "file"));
  const warn = vi.fn();
  expect((await fetch((await served(desk, { warn })).url)).status).toBe(200);
  expect(warn.mock.calls).toEqual([[expect.stringContaining("XDG_STATE_HOME")]]);
});

it.skipIf(!hasChromium)("keeps the secret out of every Referer", async () => {
  const { url } = await served((await start()).desk, { annotator: "test" });
  const { page } = await openPage(url);
  const referers: Promise<string | null>[] = [];
  page.on("request", (request) => referers.push(request.headerValue("referer")));
  await page.reload();
  await onPlan(page, 1);
  await press(page, "p");
  expect(new Set((await Promise.all(referers)).filter(Boolean))).toEqual(new Set([`${new URL(url).origin}/`]));
});
