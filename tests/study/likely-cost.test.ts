import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import type { LikelyCost } from "../../pipeline/engine/cost-estimate.js";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { estimateAudit } from "../../pipeline/jobs/audit/estimate.js";
import { estimateSynthesis } from "../../pipeline/jobs/synth/estimate.js";
import { synthesize } from "../../pipeline/jobs/synth/synthesize.js";
import { confirmCost, likelyCostLine } from "../../pipeline/terminal/watch.js";
import { cli } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { PASS, served, studyFolder } from "../support/studies.js";

// Input is free here, and a reply is taken to use all of its 100 tokens, so a call is likely to cost $0.10.
const SETTINGS = { price: { input: 0, output: 1000 }, maxTokens: 100 };

async function paidStudy(records: number) {
  const server = await providerServer(() => PASS);
  return { server, ...studyFolder({ judges: [served(server, "judge", SETTINGS)] }, { records }) };
}

/** What a job says that it will cost, when the answer is no. */
function declined(job: (options: { onLikelyCost(likely: LikelyCost): void }) => Promise<unknown>) {
  return job({ onLikelyCost: (likely) => Promise.reject(likely) }).catch((likely) => likely) as Promise<LikelyCost>;
}

describe("the likely cost", () => {
  it("comes before any call, and leaves out what is stored", async () => {
    const { server, run } = await paidStudy(6);
    expect(await declined(run)).toEqual({ calls: 6, cost: expect.closeTo(0.6), unpriced: [], isCapped: false });
    expect(server.requests).toEqual([]);
    await run({ limit: 4 });
    expect(await declined(run)).toMatchObject({ calls: 2, cost: expect.closeTo(0.2) });
    const onLikelyCost = vi.fn();
    await run({ onLikelyCost });
    await run({ onLikelyCost });
    expect([onLikelyCost.mock.calls.length, server.requests.length]).toEqual([1, 6]);
  });

  it("is scaled up from a sample that spans the stored and the missing", async () => {
    const { run } = await paidStudy(600);
    await run({ limit: 150 });
    expect(await declined(run)).toMatchObject({ calls: 450, cost: expect.closeTo(45) });
  });

  it("is within 5% of a synthesis's dry run", async () => {
    const server = await providerServer(() => PASS);
    const model = { model: "compatible:writer", price: { input: 2, output: 10 } };
    const options = { model, baseUrl: server.url, count: 300, out: join(scratch({}), "records.jsonl") };
    const whole = await estimateSynthesis(options);
    const likely = await declined((hook) => synthesize({ ...options, ...hook }));
    expect([likely.calls, server.requests]).toEqual([whole.calls, []]);
    expect(likely.cost / (whole.cost as number)).toBeCloseTo(1, 1);
  });

  it("reaches to an audit's first chance of a pass, and to its last round", async () => {
    const server = await providerServer(() => PASS);
    const options = { ...SETTINGS, judge: "compatible:judge", baseUrl: server.url, out: join(scratch({}), "out") };
    const small = { ...options, probes: ["wrong-tool"] };
    const { cost, longest } = await declined((hook) => audit({ ...small, ...hook }));
    const [, likely] = (await estimateAudit(small)).endings;
    expect(cost / (0.1 * likely.calls)).toBeCloseTo(1, 1);
    // The fault, its twin and two other correct cases on 100 records each, and the first four again, at $0.10 each.
    expect((longest?.cost as number) / 40.4).toBeCloseTo(1, 1);
    expect(server.requests).toEqual([]);
  });

  it("goes to stderr, and asks nothing where there is no terminal", async () => {
    const { path, out } = await paidStudy(120);
    const { code, stdout, stderr } = await cli(["run", path, "--out", out, "--json"]);
    expect([code, JSON.parse(stdout).spend.calls]).toEqual([0, 120]);
    expect(stderr).toMatch(/^Likely cost: about \$12\.00 for 120 calls\.\n/);
  });

  it("names the models that it leaves out", () => {
    const likely = { calls: 9, cost: 2, unpriced: ["ollama:a"] };
    expect(likelyCostLine(likely)).toBe("Likely cost: more than $2.00 for 9 calls. No price is known for ollama:a.");
    expect(likelyCostLine({ ...likely, cost: 0 })).toContain("unknown, for 9 calls");
  });
});

describe("on a terminal", () => {
  function confirm(typed: string, likely: Partial<LikelyCost>) {
    const [input, output] = [new PassThrough().end(typed), new PassThrough()];
    vi.spyOn(process, "stdin", "get").mockReturnValue(Object.assign(input, { isTTY: true }) as never);
    vi.spyOn(process, "stderr", "get").mockReturnValue(Object.assign(output, { isTTY: true }) as never);
    onTestFinished(() => void vi.restoreAllMocks());
    return confirmCost({ calls: 1, cost: 10.01, unpriced: [], ...likely }, new AbortController().signal);
  }

  it.each([
    ["y\n", {}],
    [" Yes\n", {}],
    ["", { cost: 10 }],
    ["", { isCapped: true }],
  ])("goes on after %j, with %j", (typed, likely) => expect(confirm(typed, likely)).resolves.toBeUndefined());

  it.each([
    ["n\n", {}],
    ["\n", {}],
    ["", {}],
    ["", { cost: 4, longest: { calls: 9, cost: 16 } }],
  ])("stops after %j, with %j", (typed, likely) =>
    expect(confirm(typed, likely)).rejects.toMatchObject({ exitCode: 5 }),
  );
});
