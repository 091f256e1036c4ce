import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { estimateStudy } from "../../pipeline/jobs/grid/run-study.js";
import { PROVIDERS } from "../../pipeline/models/providers/list.js";
import { batchServer } from "../support/batch-server.js";
import { jsonLines, scratch } from "../support/files.js";
import { correctCalls, recordIndexIn } from "../support/records.js";
import { PASS, PASS_FAIL_RUBRIC, studyFolder } from "../support/studies.js";
import { batched, byRecord, env, modelAt } from "./batched.js";

const ALL_FIVE = [1, 0, 1, 0, 1];
const limitsOf = (provider: string) => PROVIDERS.find(({ name }) => name === provider)?.batchApi?.limits ?? {};

function narrowLimits(provider: string, limits: object) {
  const before = { ...limitsOf(provider) };
  Object.assign(limitsOf(provider), limits);
  onTestFinished(() => void Object.assign(limitsOf(provider), before));
}

describe.each(["openai", "azure", "gemini"])("the requests uploaded to %s", (provider) => {
  it("stay while their job runs, and are deleted once its results are stored", async () => {
    const { server, run, scores, warnings } = await batched(provider, { fate: () => "running" });
    await run({ wait: false });
    expect(server.files.size).toBe(1);
    server.script.fate = undefined;
    await run();
    expect([server.files.size, scores(), warnings]).toEqual([0, ALL_FIVE, []]);
  });

  it("are deleted when no job is made of them", async () => {
    const { server, run } = await batched(provider, { onCreate: () => 401 });
    expect((await run()).pending).toEqual([expect.stringContaining("HTTP 401")]);
    expect(server.files.size).toBe(0);
  });

  it("are named in a warning if they cannot be deleted, and the results are kept", async () => {
    const onRequest = (path: string) => (/^\/(?!upload).*in\d+$/.test(path) ? 403 : undefined);
    const { run, scores, warnings } = await batched(provider, { onRequest });
    expect([(await run()).pending, scores()]).toEqual([[], ALL_FIVE]);
    expect(warnings).toEqual([expect.stringMatching(/files\/in0 could not be deleted.*HTTP 403/)]);
  });
});

describe.each(["openai", "azure", "anthropic", "gemini"])("--batch on %s", (provider) => {
  it("gives the summary of a live run from the same bodies, at half the price, and keeps no prompt or key", async () => {
    const { server, study, run, scores } = await batched(provider);
    const result = await run();
    expect([result.pending, server.sizes(), server.live, scores()]).toEqual([[], [5], [], ALL_FIVE]);
    expect(result.spend).toEqual({ calls: 5, cost: expect.closeTo(0.05, 10) });
    expect(server.seen.every(({ headers }) => JSON.stringify(headers).includes(env.MY_KEY))).toBe(true);
    expect(JSON.stringify(server.jobs)).toMatch(/Request: \w/);
    expect(readFileSync(join(study.out, "store.sqlite"), "latin1")).not.toMatch(/secret-batch-key|Request: \w/);
    expect(readdirSync(study.out).filter((name) => name.startsWith("store"))).toEqual(["store.sqlite"]);
    expect((await run({ batch: false })).spend.calls).toBe(0);

    const live = await run({ batch: false, out: join(study.folder, "live") });
    expect([live.summary, live.spend.cost]).toEqual([result.summary, expect.closeTo(0.1, 10)]);
    expect(server.live).toEqual(expect.arrayContaining(server.jobs[0].items.map(({ body }) => body)));
  });

  it("splits at the limits on count and on bytes", async () => {
    const { server, run, scores } = await batched(provider);
    narrowLimits(provider, { requests: 2 });
    await run();
    expect([server.sizes(), scores()]).toEqual([[2, 2, 1], ALL_FIVE]);

    const bytes = server.jobs.splice(0)[0].bytes * 1.7;
    Object.assign(limitsOf(provider), { requests: 100, bytes });
    const other = await batched(provider);
    await other.run();
    expect([other.server.sizes(), other.scores()]).toEqual([[3, 2], ALL_FIVE]);
  });

  it("sends again just what expired", async () => {
    const { server, run, scores, warnings } = await batched(provider, {
      fate: (_job, index) => (index === 0 ? { expiresAfter: 3 } : "done"),
    });
    const { spend } = await run();
    expect([server.sizes(), scores()]).toEqual([[5, provider === "gemini" ? 5 : 2], ALL_FIVE]);
    expect(spend.cost).toBeCloseTo(0.05, 10);
    expect(warnings).toEqual([expect.stringMatching(/job0 .* left [25] requests unanswered/)]);
  });

  it("stores an error that belongs to one request, and tries a passing one three times in all", async () => {
    const tooLong = { status: 400, body: { error: { message: "prompt is too long" } } };
    const { server, run, scores } = await batched(provider, {
      answer: (request) => [tooLong, { status: 500 }][recordIndexIn(request.prompt)] ?? byRecord(request),
    });
    const { pending } = await run();
    expect([server.sizes(), scores()]).toEqual([
      [5, 1, 1],
      ["too-long", 1, 0, 1],
    ]);
    expect(pending).toEqual([expect.stringMatching(/^1 request .* no reply in any batch.*HTTP 500/)]);
  });

  it("does not send again what its owner cancelled", async () => {
    const { server, run } = await batched(provider, { fate: () => ({ expiresAfter: 0, isCancelled: true }) });
    expect((await run()).pending).toEqual([expect.stringContaining("paused: its batch was cancelled")]);
    expect(server.sizes()).toEqual([5]);
  });

  it("pauses on an error that no second try would mend", async () => {
    const { server, run } = await batched(provider, { answer: () => ({ status: 401 }) });
    expect((await run()).pending).toEqual([expect.stringMatching(/is paused: HTTP 401/)]);
    expect(server.sizes()).toEqual([5]);
  });

  it("pays for nothing twice while a batch is open, with --batch or without", async () => {
    const { server, run, scores } = await batched(provider, { fate: () => "running" });
    expect((await run({ wait: false })).pending).toEqual([
      expect.stringMatching(/5 requests in 1 open batch \(.*job0/),
    ]);
    await run({ wait: false });
    expect((await run({ batch: false })).pending).toEqual([expect.stringContaining("not asked twice")]);
    server.script.fate = undefined;
    expect((await run({ batch: false })).pending).toEqual([]);
    expect([server.sizes(), server.live, scores()]).toEqual([[5], [], ALL_FIVE]);
  });

  it("reads a cut download again, and counts each reply once", async () => {
    let downloads = 0;
    const { server, run, scores } = await batched(provider, {
      onRequest: (path) => (/(content|results|:download)$/.test(path) && downloads++ === 0 ? "cut" : undefined),
    });
    expect((await run()).spend.cost).toBeCloseTo(0.05, 10);
    expect([downloads, server.sizes(), scores()]).toEqual([2, [5], ALL_FIVE]);
  });

  it.each(["before", "after"])("makes one job when a 500 comes %s its creation", async (when) => {
    let failures = 0;
    const { server, run, scores } = await batched(provider, {
      onCreate: (moment) => (moment === when && failures++ === 0 ? 500 : undefined),
    });
    const { pending, spend } = await run({ maxCalls: 5 });
    expect([pending, spend.calls, server.sizes(), scores()]).toEqual([[], 5, [5], ALL_FIVE]);
  });
});

describe("--batch", () => {
  it("halves a dry run's cost for the models that have a Batch API, and names the others", async () => {
    const settings = { price: { input: 0, output: 100 } };
    const judges = ["gemini", "compatible"].map((name) =>
      modelAt({ url: "http://127.0.0.1" }, name, { name, ...settings }),
    );
    const { path, out } = studyFolder({ judges });
    const { models, notes } = await estimateStudy(path, { out, batch: true });
    // Two replies of 300 tokens each.
    expect(models.map(({ cost }) => cost)).toEqual([expect.closeTo(0.03, 10), expect.closeTo(0.06, 10)]);
    expect(notes.join(" ")).toContain("batch price, except for compatible:test-model");
  });

  it("reports no latency", async () => {
    const { models } = await (await batched("openai")).run();
    expect(models).toMatchObject([{ replies: 5, medianLatencyMs: null, p95LatencyMs: null }]);
  });

  it("has the limits that the providers publish", () => {
    expect(["openai", "azure", "anthropic", "gemini"].map(limitsOf)).toMatchObject([
      { requests: 50_000, bytes: 200e6 },
      { requests: 100_000, bytes: 200e6 },
      { requests: 100_000, bytes: 256e6 - '{"requests":[]}'.length },
      { bytes: 2e9 },
    ]);
  });

  it("goes on from generators to judges, asks once about a plan given twice, and restores tools' names", async () => {
    const server = await batchServer(({ body, prompt }) =>
      body.tools
        ? { calls: [{ name: body.tools[0].function.name, arguments: {} }] }
        : prompt.includes("math.add")
          ? PASS
          : "?",
    );
    const record = {
      id: "r",
      query: "Add.",
      tools: [{ name: "math.add" }],
      expected: [{ name: "math.add", arguments: {} }],
    };
    const generators = [modelAt(server, "openai", { name: "agent", mode: "native", trials: 2 })];
    const files = { "records.jsonl": jsonLines([record]) };
    const study = studyFolder({ generators, judges: [modelAt(server, "anthropic")] }, { files });
    const { pending } = await study.run({ batch: true, poll: 0.01, env });
    expect(server.jobs[0].items[0].body.tools[0].function.name).toBe("math_add");
    expect([pending, server.sizes(), study.verdicts().map(({ score }) => score)]).toEqual([[], [2, 1], [1, 1]]);
  });

  it("goes on from one round of an audit to the next", async () => {
    let replies = 0;
    const server = await batchServer(() => (replies++ % 10 < 8 ? '{"score": 0}' : PASS));
    const folder = scratch({ "mine.md": PASS_FAIL_RUBRIC });
    const options = { judge: "openai:m", baseUrl: `${server.url}/v1`, apiKeyEnv: "MY_KEY", env, onWarning: () => {} };
    const settings = { rubric: join(folder, "mine.md"), out: join(folder, "out"), batch: true, poll: 0.01 };
    const result = await audit({
      ...options,
      ...settings,
      probes: ["wrong-tool"],
      limit: 3,
      maxFalseAlarms: 0.8,
      maxProbeFalseAlarms: 1,
    });
    expect([result.pending, server.live]).toEqual([[], []]);
    expect(server.jobs.length).toBeGreaterThan(1);
  });

  it("says before any call which model has no Batch API, and asks it live", async () => {
    const server = await batchServer(({ prompt }) => JSON.stringify(correctCalls(recordIndexIn(prompt))));
    const generators = [modelAt(server, "compatible", { name: "agent" })];
    const warnings: [string, number][] = [];
    const onWarning = (message: string) => warnings.push([message, server.seen.length]);
    await studyFolder({ generators, judges: [modelAt(server, "gemini")] }).run({
      batch: true,
      poll: 0.01,
      env,
      onWarning,
    });
    expect(warnings).toEqual([[expect.stringContaining("No Batch API serves compatible:test-model"), 0]]);
    expect([server.live.length, server.sizes()]).toEqual([2, [2]]);
  });

  it("sends smaller batches when the account's queue is full", async () => {
    const { server, run, scores } = await batched("openai", {
      fate: ({ items }) => (items.length > 2 ? { refused: "token_limit_exceeded" } : "done"),
    });
    await run();
    expect([server.sizes(), scores()]).toEqual([[5, 2, 2, 1], ALL_FIVE]);
  });

  it.each(["openai", "gemini"])("pauses when %s fails a whole job, with its reason", async (provider) => {
    const { server, run } = await batched(provider, { fate: () => ({ refused: "model_not_found" }) });
    expect((await run()).pending).toEqual([
      expect.stringMatching(/paused: its batch failed: Refused: model_not_found/),
    ]);
    expect(server.sizes()).toEqual([5]);
  });

  it.each([400, 429, 500])("gives up on a creation that always gets %i", async (status) => {
    const { run } = await batched("openai", { judge: { retries: 2 }, onCreate: () => status });
    const { pending, spend } = await run();
    expect([pending, spend.calls]).toEqual([[expect.stringContaining(`paused: HTTP ${status}`)], 0]);
  });

  it("keeps a batch that cannot be read until --forget-batches", async () => {
    const { server, run, scores } = await batched("openai", {
      onRequest: (path) => (/job0/.test(path) ? 404 : undefined),
    });
    for (const _ of [1, 2]) expect((await run()).pending).toEqual([expect.stringContaining("--forget-batches")]);
    expect(server.sizes()).toEqual([5]);
    await run({ forgetBatches: true });
    expect([server.sizes(), scores()]).toEqual([[5, 5], ALL_FIVE]);
  });

  it("resumes a --refresh without a second job, and does not take the old replies for its own", async () => {
    const { server, run } = await batched("openai");
    await run();
    await run({ refresh: true, wait: false });
    expect((await run({ refresh: true })).replies).toMatchObject({ new: 5, reused: 0 });
    expect(server.sizes()).toEqual([5, 5]);
  });
});

describe("caps under --batch", () => {
  it("counts the requests of an open batch toward --max-calls", async () => {
    const { server, run } = await batched("anthropic", { fate: () => "running" });
    await run({ maxCalls: 3, wait: false });
    expect((await run({ maxCalls: 3, wait: false })).pending[0]).toContain("--max-calls 3");
    await run({ maxCalls: 3, batch: false });
    expect([server.sizes(), server.live]).toEqual([[3], []]);
    server.script.fate = undefined;
    expect((await run({ maxCalls: 4 })).pending).toEqual([expect.stringContaining("--max-calls 4 was reached")]);
    expect(server.sizes()).toEqual([3, 1]);
  });

  it("counts what is sent again toward --max-calls", async () => {
    const { server, run } = await batched("openai", { fate: () => ({ expiresAfter: 0 }) });
    await run({ maxCalls: 7 });
    expect(server.sizes()).toEqual([5, 2]);
  });

  // A request's worst case is 1,000 output tokens at $50 a million.
  const judge = { maxTokens: 1000, price: { input: 0, output: 100 } };

  it("never has more in open batches than --max-cost covers, and goes on as they end", async () => {
    const { server, run, scores, warnings } = await batched("openai", { judge, fate: () => "running" });
    for (const _ of [1, 2]) await run({ maxCost: 0.14, wait: false });
    await run({ maxCost: 0.14, batch: false });
    expect([server.sizes(), server.live]).toEqual([[2], []]);
    server.script.fate = undefined;
    expect((await run({ maxCost: 0.14 })).spend.cost).toBeCloseTo(0.025, 10);
    expect([server.sizes(), scores()]).toEqual([[2, 2, 1], ALL_FIVE]);
    expect(warnings).toEqual([expect.stringContaining("one after another")]);
  });

  it.each([
    ["run to maxTokens", { output: 1000 }],
    ["report no usage", null],
  ])("stops short of --max-cost when replies %s", async (_name, usage) => {
    const { server, run } = await batched("openai", { judge, answer: () => ({ text: PASS, usage }) });
    expect((await run({ maxCost: 0.16 })).pending).toEqual([expect.stringContaining("--max-cost $0.16 was reached")]);
    expect(server.sizes()).toEqual([3]);
  });
});
