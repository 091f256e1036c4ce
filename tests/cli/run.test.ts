import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { cli, spawnedCli, startCli } from "../support/cli.js";
import { jsonLines, parseLines, readJson, readLines, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { incidentRecord } from "../support/records.js";
import { shareSynthesis } from "../support/shared-synthesis.js";
import { PASS, served, studyFolder } from "../support/studies.js";

shareSynthesis();

describe("voirdire demo", () => {
  it("writes a grid and an audit, marked as simulated, that fit our schemas", async () => {
    const cwd = scratch();
    const { code, stdout } = await cli(["demo", "--limit", "4"], { cwd });
    const file = (name: string) => join(cwd, "reports", "demo", name);
    expect(code).toBe(0);
    expect(existsSync(file("store.sqlite"))).toBe(true);
    const shown = ["report.html", "report.md", "tables/judges.csv", "audit/report.html"].map((name) =>
      readFileSync(file(name), "utf8"),
    );
    for (const text of [stdout, ...shown]) expect(text).toContain("simulated");
    expect(stdout).toMatch(
      /Audit of simulated:order-blind[\s\S]*Open the audit first: +reports.demo.audit.report\.html/,
    );
    checkSchema("summary", readJson(file("summary.json")), "summary");
    checkSchema("manifest", readJson(file("manifest.json")), "manifest");
    for (const row of readLines(file("verdicts.jsonl"))) checkSchema("verdict", row, "verdict");
    for (const plan of readLines(file("plans.jsonl"))) checkSchema("plan", plan, "plan");
  });
});

describe("voirdire run", () => {
  it("exits with 5 at a cap, with the result alone on stdout, and then resumes", async () => {
    const server = await providerServer(() => PASS);
    const { path, out } = studyFolder({ judges: [served(server, "a")] }, { records: 3 });
    const capped = await spawnedCli(["run", path, "--out", out, "--json", "--max-calls", "2"]);
    expect(capped.code).toBe(5);
    expect(JSON.parse(capped.stdout).summary.judges[0].n).toBe(2);
    const resumed = await cli(["run", path, "--out", out]);
    expect(resumed.code).toBe(0);
    expect(resumed.stdout).toContain("1 new, 2 reused");
  });

  it("stores the calls in flight on Ctrl-C, and exits with 130", async () => {
    let answer = (_text: string) => {};
    const held = new Promise<string>((resolve) => (answer = resolve));
    const server = await providerServer(() => held);
    const { path, out } = studyFolder({ judges: [served(server, "a", { concurrency: 2 })] }, { records: 9 });
    const run = startCli(["run", path, "--out", out, "--json"]);
    await vi.waitUntil(() => server.requests.length === 2, 60_000);
    run.child.kill("SIGINT");
    await vi.waitUntil(() => run.output.stderr.includes("Stopping"), 60_000);
    answer(PASS);
    const { code, stdout } = await run.finished;
    expect([code, JSON.parse(stdout).replies.new, server.requests.length]).toEqual([130, 2, 2]);
  });

  it("puts no key in any file or on the screen", async () => {
    const key = "sk-test-0123456789abcdef";
    const refusal = { status: 401, body: { error: { message: `Incorrect key: ${key}` } } };
    const server = await providerServer((_request, index) => (index ? refusal : PASS));
    const { path, out } = studyFolder({ judges: [served(server, "a", { model: "openai:m", concurrency: 1 })] });
    const { code, stdout, stderr } = await spawnedCli(["run", path, "--out", out], { env: { OPENAI_API_KEY: key } });
    const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
    expect([code, server.requests[0]?.headers.authorization]).toEqual([5, `Bearer ${key}`]);
    for (const text of [stdout, stderr, ...stored]) expect(text).not.toContain(key);
  });

  const cyclic = incidentRecord(0);
  cyclic.expected[0].dependsOn = ["s2"];
  it.each([
    [
      "a malformed line",
      {},
      { "records.jsonl": `${jsonLines([incidentRecord(0)])}{"id": oops\n` },
      [],
      /records\.jsonl:2/,
    ],
    ["an unknown key", { condition: ["with-gt"] }, {}, [], /study\.json:\d+.*condition.*Did you mean "conditions"/],
    [
      "a missing key variable",
      { generators: [{ model: "compatible:m", baseUrl: "http://127.0.0.1:1/v1", apiKeyEnv: "NO_SUCH_KEY" }] },
      {},
      [],
      /NO_SUCH_KEY/,
    ],
    ["a cyclic ground truth", {}, { "records.jsonl": jsonLines([cyclic]) }, [], /records\.jsonl:1.*s1.*s2/],
    ["an unknown placeholder", {}, { "mine.md": "{{calls}}\n{{qeury}}" }, [], /mine\.md:2.*qeury/],
    ["a cost cap with an unknown price", {}, {}, ["--max-cost", "1"], /price/],
    ["an unknown flag", {}, {}, ["--max-call", "1"], /Did you mean "--max-calls"/],
    ["a flag that is no number", {}, {}, ["--max-cost", "$5"], /--max-cost: "\$5"/],
    ["an unknown name", {}, {}, ["--only", "b"], /--only.*"b"/],
    ["a rate over 1", { generators: ["simulated:careful?miss=5"] }, {}, [], /miss.*0 to 1/],
  ])("stops on %s before any call", async (_name, changes, files, flags, message) => {
    const server = await providerServer(() => PASS);
    const { path, out } = studyFolder({ judges: [served(server, "a")], ...changes }, { files });
    const { code, stderr } = await cli(["run", path, "--out", out, ...flags]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect([code, server.requests.length]).toEqual([2, 0]);
  });
});

describe("voirdire init", () => {
  it("writes a study that a dry run takes with no key, and never overwrites one", async () => {
    const cwd = scratch();
    expect((await cli(["init"], { cwd })).code).toBe(0);
    const dryRun = await cli(["run", "study.yaml", "--dry-run"], { cwd });
    expect([dryRun.code, dryRun.stdout]).toEqual([0, expect.stringMatching(/One whole request[\s\S]*Likely cost/)]);

    writeFileSync(join(cwd, "study.yaml"), "mine");
    expect((await cli(["init"], { cwd })).code).toBe(2);
    expect(readFileSync(join(cwd, "study.yaml"), "utf8")).toBe("mine");
  });
});

describe("voirdire score", () => {
  it("prints a line for each plan", async () => {
    const calls = [{ name: "get_incident", arguments: { number: "INC0000" } }];
    const { folder } = studyFolder(
      {},
      { files: { "plans.jsonl": jsonLines([{ record: "r0", generator: "g", calls }]) } },
    );
    const { stdout } = await cli(["score", "records.jsonl", "plans.jsonl", "--reference", "graph"], { cwd: folder });
    const scores = {
      tool_selection: 0.5,
      parameter_structure: 1,
      sequence: 1,
      query_coverage: 0.5,
      argument_values: 1,
    };
    expect(parseLines(stdout)).toEqual([
      { item: "r0/g/default/0", record: "r0", generator: "g", difficulty: "default", status: "ok", scores },
    ]);
  });
});
