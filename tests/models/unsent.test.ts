import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createServer as createSecureServer } from "node:https";
import { type AddressInfo, createServer, type Server } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { cli, spawnedCli } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { PASS, served, studyFolder } from "../support/studies.js";

// The cap has room for one worst case, so one call taken as billed would reach it.
const SETTINGS = { price: { input: 0, output: 1000 }, maxTokens: 100, concurrency: 1, retries: 0 };
const NO_PROXIES = { https_proxy: "", HTTPS_PROXY: "", http_proxy: "", HTTP_PROXY: "", no_proxy: "", NO_PROXY: "" };

async function listen(server: Server): Promise<string> {
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A process reads its proxy and its certificates once, so a run that sets either needs its own. */
async function runCapped(url: string, env?: Record<string, string>) {
  const study = studyFolder({ judges: [served({ url }, "judge", SETTINGS)] });
  const args = ["run", study.path, "--out", study.out, "--max-cost", "0.15", "--json"];
  const { code, stdout, stderr } = await (env ? spawnedCli(args, { env: { ...NO_PROXIES, ...env } }) : cli(args));
  return { code, stderr, spend: JSON.parse(stdout).spend };
}

function expectNothingSpent({ code, stderr, spend }: Awaited<ReturnType<typeof runCapped>>, message: RegExp) {
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/was reached|hunter2/);
  expect([code, spend]).toEqual([5, { calls: expect.any(Number), cost: 0 }]);
}

it.skipIf(spawnSync("openssl", ["version"]).error)("names an untrusted certificate, and its fix works", async () => {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(scratch({}), name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext";
  execFileSync("openssl", [...request.split(" "), "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert], {
    stdio: "ignore",
  });
  const reply = {
    choices: [{ finish_reason: "stop", message: { content: PASS } }],
    usage: { prompt_tokens: 1, completion_tokens: 10 },
  };
  const server = createSecureServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) =>
    response.end(JSON.stringify(reply)),
  );
  const url = `https://${await listen(server)}`;
  expectNothingSpent(await runCapped(url), /certificate of https:\/\/127.* is not trusted.*NODE_EXTRA_CA_CERTS/);
  expect(await runCapped(url, { NODE_EXTRA_CA_CERTS: cert })).toMatchObject({ code: 0, spend: { cost: 0.02 } });
});

// Loopback addresses go past any proxy, so these name a reserved host, which only our proxy ever hears of.
it.each([
  ["wants a password", "HTTP/1.1 407 No\r\n\r\n", /HTTP 407\. Put its user and password/],
  ["cannot reach the host", "HTTP/1.1 502 No\r\n\r\n", /HTTP 502\. Mend that variable/],
  ["hangs up", "", /add models\.invalid to NO_PROXY/],
])("names a proxy that %s", async (_, answer, message) => {
  const host = await listen(
    createServer((socket) => socket.on("error", () => {}).once("data", () => socket.end(answer))),
  );
  const result = await runCapped("https://models.invalid", { https_proxy: `http://me:hunter2@${host}` });
  expectNothingSpent(result, message);
  expect(result.stderr).toContain(`the proxy ${host} in https_proxy`);
});

it("spends nothing on a closed port, a proxy that is down or a proxy variable that holds no address", async () => {
  const server = createServer();
  const host = await listen(server);
  server.close();
  expectNothingSpent(await runCapped(`http://${host}`), /ECONNREFUSED/);
  const behind = (proxy: string) => runCapped("https://models.invalid", { https_proxy: proxy });
  expectNothingSpent(await behind(`http://${host}`), /the proxy .* in https_proxy .*ECONNREFUSED/);
  expectNothingSpent(await behind("hunter2 and more"), /https_proxy is no proxy's address/);
});
