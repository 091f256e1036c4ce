import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { CACHE_MARKS } from "../../pipeline/models/cache-marks.js";
import type { ModelSettings } from "../../pipeline/models/chat.js";
import { resolveModel } from "../../pipeline/models/resolve-model.js";
import { endpointOf, HELLO, KEY, PROVIDER_NAMES, secondTurn, served } from "./providers-support.js";

const HOUR_MS = 3_600_000;
const ok = (body: object) => ({ status: 200, body });
const setEnv = (values: Record<string, string>) => {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
};
const urlOf = (settings: ModelSettings, env = {}) => (endpointOf(settings, env).preview(HELLO) as { url: string }).url;

// Whatever a sign-in library tries, it can connect to nothing but these tests' own servers.
const { connect } = Socket.prototype;
beforeEach(() => {
  vi.spyOn(Socket.prototype, "connect").mockImplementation(function (this: Socket, ...given: unknown[]) {
    const { host } = given.flat()[0] as { host?: string };
    if (host !== "127.0.0.1") throw new Error(`A test tried to reach ${host}`);
    return Reflect.apply(connect, this, given);
  });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** Issues `issued-token-1`, `issued-token-2` and so on, in the body that `issue` makes. */
async function tokenServer(issue: (token: string) => object) {
  const paths: string[] = [];
  const server = createServer((request, response) => {
    const token = `issued-token-${paths.push(request.url ?? "")}`;
    response
      .writeHead(200, { "content-type": "application/json", connection: "close" })
      .end(JSON.stringify(issue(token)));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/token`, paths };
}

/** One header of two calls in a row, and of a third after an hour's token has expired. */
async function acrossExpiry({ send, server }: Awaited<ReturnType<typeof served>>, header: string) {
  await Promise.all([send(), send()]);
  vi.setSystemTime(Date.now() + 2 * HOUR_MS);
  await send();
  return server.requests.map(({ headers }) => headers[header]);
}

describe("Bedrock", () => {
  const model = "bedrock:us.anthropic.claude-test-v1:0";
  const turn = (content: object[], stopReason = "end_turn", usage?: object) =>
    ok({ output: { message: { role: "assistant", content } }, stopReason, usage });
  const hi = turn([{ text: "Hi" }]);

  it("sends the path and the body that Amazon's client sends, with a signature for them", async () => {
    setEnv({ AWS_REGION: "eu-west-1", AWS_ACCESS_KEY_ID: "FAKEID", AWS_SECRET_ACCESS_KEY: "fake" });
    const { send, server } = await served("bedrock", hi, { model, thinking: "low", temperature: 1 });
    await send({
      messages: [{ role: "system", content: "Grade." }, ...HELLO.messages],
      tools: [{ name: "t", description: "" }],
      responseSchema: { type: "object" },
    } as typeof HELLO);
    const { BedrockRuntimeClient, ConverseCommand } = await import("@aws-sdk/client-bedrock-runtime");
    // biome-ignore lint/suspicious/noExplicitAny: the client's own request
    let theirs: any;
    const handle = async (request: object) => {
      theirs = request;
      throw new Error("not sent");
    };
    const client = new BedrockRuntimeClient({ endpoint: server.url, maxAttempts: 1, requestHandler: { handle } });
    const { body, path, headers, text } = server.requests[0] ?? expect.unreachable();
    await expect(
      client.send(new ConverseCommand({ modelId: model.slice("bedrock:".length), ...body })),
    ).rejects.toThrow("not sent");
    // The client drops any field that the API does not have.
    expect(await new Response(theirs.body).json()).toEqual(body);
    expect(theirs.path).toBe(path);

    const signingDate = new Date(String(headers["x-amz-date"]).replace(/(....)(..)(..T..)(..)/, "$1-$2-$3:$4:"));
    const received = { ...theirs, headers: { host: headers.host }, body: text };
    const signed = await (await client.config.signer()).sign(received, { signingDate });
    expect(headers.authorization).toBe(signed.headers.authorization);
    expect(headers.authorization).toMatch(/Credential=FAKEID\/\d+\/eu-west-1\/bedrock\/aws4_request/);
  });

  it("renews a role's credentials", async () => {
    const { url } = await tokenServer((Token) => ({
      AccessKeyId: "FAKEID",
      SecretAccessKey: "fake",
      Token,
      Expiration: new Date(Date.now() + HOUR_MS).toISOString(),
    }));
    setEnv({ AWS_REGION: "us-east-1", AWS_CONTAINER_CREDENTIALS_FULL_URI: url });
    const sent = await acrossExpiry(await served("bedrock", hi), "x-amz-security-token");
    expect(sent).toEqual(["issued-token-1", "issued-token-1", "issued-token-2"]);
  });

  it("pauses, having sent nothing, when there are no credentials", async () => {
    setEnv({ AWS_REGION: "us-east-1" });
    const { send, server } = await served("bedrock", hi);
    await expect(send()).rejects.toMatchObject({
      action: "pause",
      isUnsent: true,
      message: expect.stringContaining("AWS_PROFILE"),
    });
    expect(server.requests).toEqual([]);
  });

  it("takes an API key, and sends a turn back as it came", async () => {
    setEnv({ AWS_BEARER_TOKEN_BEDROCK: KEY });
    const content = [
      { reasoningContent: { reasoningText: { text: "Oslo.", signature: "one" } } },
      { toolUse: { toolUseId: "tooluse_a", name: "sky_look", input: { city: "Oslo" } } },
      { reasoningContent: { redactedContent: "dHdv" } },
      { text: "Wait." },
    ];
    const usage = { inputTokens: 10, cacheReadInputTokens: 200, cacheWriteInputTokens: 30, outputTokens: 4 };
    const bedrock = await served("bedrock", turn(content, "tool_use", usage), { model });
    expect((await secondTurn(bedrock)).messages.slice(1)).toEqual([
      { role: "assistant", content },
      { role: "user", content: [{ toolResult: { toolUseId: "tooluse_a", content: [{ text: "clear" }] } }] },
    ]);
    expect(await bedrock.send()).toMatchObject({
      text: "Wait.",
      reasoning: "Oslo.",
      usage: { input: 240, cacheRead: 200, output: 4 },
    });
    expect(bedrock.server.requests[0]?.headers.authorization).toBe(`Bearer ${KEY}`);
  });

  it.each([
    [turn([], "guardrail_intervened"), { ending: "refused" }],
    [turn([], "max_tokens"), { ending: "truncated" }],
    [{ status: 400, body: { message: "Input is too long for requested model." } }, { ending: "too-long" }],
    [{ status: 400, body: { message: "The provided model identifier is invalid." } }, { action: "pause" }],
    [{ status: 429, body: { message: "Too many requests" } }, { action: "retry" }],
  ])("reads %j", async (answer, outcome) => {
    setEnv({ AWS_BEARER_TOKEN_BEDROCK: KEY });
    const { send } = await served("bedrock", answer);
    expect(await send().catch((error) => error)).toMatchObject(outcome);
  });

  it("marks the shared start of a prompt for Claude alone", () => {
    const request: typeof HELLO = { ...HELLO, [CACHE_MARKS]: [{ after: "instructions", message: 0, length: 2 }] };
    const preview = (spec: string) => endpointOf({ model: spec }, { AWS_REGION: "us-east-1" }).preview(request);
    const content = [{ text: "He" }, { cachePoint: { type: "default" } }, { text: "llo" }];
    expect(preview(model)).toMatchObject({ body: { messages: [{ content }] } });
    expect(preview("bedrock:other")).toMatchObject({ body: { messages: [{ content: [{ text: "Hello" }] }] } });
  });

  it("finds its address by the region, and has a price", async () => {
    const [settings, env] = [{ model: "bedrock:amazon.nova-pro-v1:0" }, { AWS_REGION: "us-west-2" }];
    expect(urlOf(settings, env)).toBe(
      "https://bedrock-runtime.us-west-2.amazonaws.com/model/amazon.nova-pro-v1%3A0/converse",
    );
    expect(await endpointOf(settings, env).price()).toMatchObject({ input: 0.8, output: 3.2 });
    expect(() => endpointOf(settings)).toThrow("Set AWS_REGION");
    expect(() => endpointOf({ ...settings, thinking: false }, env)).toThrow("only as an effort");
  });
});

describe("Vertex AI", () => {
  async function signIn() {
    const { url } = await tokenServer((token) => ({ access_token: token, token_type: "Bearer", expires_in: 3600 }));
    const folder = mkdtempSync(join(tmpdir(), "voirdire-google-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [file, account] = [join(folder, "subject"), join(folder, "account.json")];
    writeFileSync(file, "fake");
    const federation = { audience: "fake", subject_token_type: "urn:ietf:params:oauth:token-type:jwt", token_url: url };
    writeFileSync(account, JSON.stringify({ type: "external_account", ...federation, credential_source: { file } }));
    setEnv({ GOOGLE_APPLICATION_CREDENTIALS: account });
  }

  it("renews its token", async () => {
    await signIn();
    const sent = await acrossExpiry(await served("vertex", "Hi"), "authorization");
    expect(sent).toEqual(["Bearer issued-token-1", "Bearer issued-token-1", "Bearer issued-token-2"]);
  });

  it("hides a token that the server repeats", async () => {
    await signIn();
    const { send } = await served("vertex", { status: 401, body: { error: { message: "Bad: issued-token-1" } } });
    await expect(send()).rejects.toThrow("Bad: [key]");
  });

  it("sends Gemini its signatures, and no ids", async () => {
    await signIn();
    const model = await served("vertex", { reasoning: "Hm.", calls: [{ name: "sky.look", arguments: {} }] });
    expect((await secondTurn(model)).contents.slice(1)).toEqual([
      { role: "model", parts: [{ functionCall: { name: "sky.look", args: {} }, thoughtSignature: "signed" }] },
      { role: "user", parts: [{ functionResponse: { name: "sky.look", response: { output: "clear" } } }] },
    ]);
  });

  it("speaks Anthropic's protocol to Claude", async () => {
    await signIn();
    const answer = ok({ content: [{ type: "text", text: "Hi" }], stop_reason: "end_turn" });
    const { send, server } = await served("vertex", answer, { model: "vertex:claude-test@1" });
    expect(await send()).toMatchObject({ ending: "complete", text: "Hi" });
    expect(server.requests[0]?.path).toBe(
      "/v1/projects/p/locations/global/publishers/anthropic/models/claude-test@1:rawPredict",
    );
    expect(server.requests[0]?.body).toEqual({
      anthropic_version: "2026-10-21",
      max_tokens: 8192,
      messages: [{ role: "user", content: [{ type: "text", text: "Hello" }] }],
    });
  });

  it.each([
    ["", "aiplatform.googleapis.com/v1/projects/p/locations/global"],
    ["eu", "aiplatform.eu.rep.googleapis.com/v1/projects/p/locations/eu"],
    ["us-east5", "us-east5-aiplatform.googleapis.com/v1/projects/p/locations/us-east5"],
  ])("finds its address in the location %j", (location, base) => {
    const env = { GOOGLE_CLOUD_PROJECT: "p", GOOGLE_CLOUD_LOCATION: location };
    expect(urlOf({ model: "vertex:m" }, env)).toBe(`https://${base}/publishers/google/models/m:generateContent`);
  });
});

describe("Azure", () => {
  it("signs in with Entra in place of a key, and renews the token", async () => {
    const { url, paths } = await tokenServer((token) => ({
      access_token: token,
      token_type: "Bearer",
      resource: "https://cognitiveservices.azure.com",
      expires_on: Math.floor((Date.now() + HOUR_MS) / 1000),
    }));
    setEnv({ AZURE_TOKEN_CREDENTIALS: "ManagedIdentityCredential", IDENTITY_ENDPOINT: url, IDENTITY_HEADER: "fake" });
    const model = await served("azure", "Hi", { entra: true, apiVersion: "2024-10-21" });
    const sent = await acrossExpiry(model, "authorization");
    expect(sent).toEqual(["Bearer issued-token-1", "Bearer issued-token-1", "Bearer issued-token-2"]);
    expect(decodeURIComponent(paths[0] ?? "")).toContain("resource=https://cognitiveservices.azure.com");
    expect(model.server.requests[0]?.headers["api-key"]).toBeUndefined();
  });

  it.each([
    "/openai/deployments/judge/chat/completions?api-version=2025-01-01-preview",
    "/openai/responses?api-version=2025-04-01-preview",
    "/openai/v1/responses",
  ])("calls the full address %s", async (path) => {
    const { server } = await served("azure", { status: 413 });
    const endpoint = endpointOf(
      { model: "azure:judge" },
      { AZURE_OPENAI_ENDPOINT: server.url + path, AZURE_OPENAI_API_KEY: KEY },
    );
    await endpoint.send(HELLO, new AbortController().signal);
    expect(server.requests[0]?.path).toBe(path);
    expect(endpoint.preview(HELLO)).toMatchObject({ url: server.url + path });
  });

  it("refuses a full address that disagrees with the settings, or holds a key", () => {
    const baseUrl = "https://r.openai.azure.com/openai/deployments/judge/chat/completions?api-version=1";
    expect(() => endpointOf({ model: "azure:other", baseUrl })).toThrow("Write azure:judge");
    expect(() => endpointOf({ model: "azure:judge", baseUrl, apiVersion: "2" })).toThrow("says otherwise");
    expect(() => endpointOf({ model: "azure:judge", baseUrl: `${baseUrl}&api-key=k` })).toThrow("holds credentials");
  });
});

describe("custom headers", () => {
  const headerEnv = { "X-Gateway-Key": "GATEWAY" };

  it.each(PROVIDER_NAMES)("go to %s, and are hidden if it repeats them", async (provider) => {
    setEnv({ GATEWAY: "Bearer gate-0123456" });
    const { send, server } = await served(provider, "Hi gate-0123456", { headerEnv });
    expect((await send()).text).toBe("Hi [key]");
    expect(server.requests[0]?.headers["x-gateway-key"]).toBe("Bearer gate-0123456");
  });

  it("leave their values out of the settings and of a reply's key", () => {
    const [settings, env] = [{ model: "ollama:m", headerEnv }, { GATEWAY: "gate-0123456" }];
    expect(JSON.stringify(resolveModel(settings, { env, place: "" }))).not.toContain("gate-0123456");
    expect(endpointOf(settings, env).identity).toBe(endpointOf(settings).identity);
    expect(endpointOf(settings).identity).not.toBe(endpointOf({ model: "ollama:m" }).identity);
  });

  it("refuse an unset variable, a value in its place and a header of the request's own", () => {
    expect(endpointOf({ model: "ollama:m", headerEnv }).check).toThrow("GATEWAY, which is not set");
    expect(() => endpointOf({ model: "ollama:m", headerEnv: { A: "Bearer x" } })).toThrow(
      "headerEnv.A looks like a key",
    );
    expect(() => endpointOf({ model: "ollama:m", headerEnv: { Host: "H" } })).toThrow("cannot be set");
  });
});
