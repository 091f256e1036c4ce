import { existsSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { estimateStudy } from "../../pipeline/jobs/grid/run-study.js";
import { jsonLines } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { correctCalls, incidentRecord, recordIndexIn } from "../support/records.js";
import { PASS, served, studyFolder } from "../support/studies.js";

const expectedIn = (prompt: string) => /Expected:[\s\S]*?(INC\d+)[\s\S]*Plan:/.exec(prompt)?.[1];

describe("conditions", () => {
  it("shows every record another's ground truth under corrupted-gt, whatever the limit", async () => {
    const partnersShown = async (limit?: number) => {
      const server = await providerServer(() => PASS);
      await studyFolder({ judges: [served(server, "a")], conditions: ["corrupted-gt"] }, { records: 8 }).run({ limit });
      return new Map(
        server.requests.map(({ prompt }) => [recordIndexIn(prompt), Number(expectedIn(prompt)?.slice(3))]),
      );
    };
    const all = await partnersShown();
    expect([...all.values()].sort()).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
    for (const [own, shown] of all) expect(shown).not.toBe(own);
    for (const [own, shown] of await partnersShown(2)) expect(shown).toBe(all.get(own));
  });

  it("skips and counts a record that is alone in its topology", async () => {
    const records = [incidentRecord(0), incidentRecord(1), incidentRecord(2, { topology: "diamond" })];
    const study = studyFolder(
      { judges: ["rules:schema"], conditions: ["with-gt", "corrupted-gt"] },
      { records: 3, files: { "records.jsonl": jsonLines(records) } },
    );
    const { summary } = await study.run();
    expect(summary.judges.map((row) => [row.condition, row.n])).toEqual([
      ["with-gt", 3],
      ["corrupted-gt", 2],
    ]);
    expect(summary.coverage?.withoutPartner).toBe(1);
  });

  it("shows a judge neither dependencies, nor the generator's name, nor its call ids", async () => {
    const server = await providerServer(() => PASS);
    const calls = [{ id: "toolu_01", name: "get_incident", arguments: { number: "INC0000" } }];
    const files = { "plans.jsonl": jsonLines([{ record: "r0", generator: "secret-agent", calls }]) };
    await studyFolder(
      { judges: [served(server, "a")], rubrics: ["thorough"], conditions: ["with-gt"] },
      { files },
    ).run();
    expect(server.requests[0]?.prompt).toContain("page_team");
    expect(server.requests[0]?.prompt).not.toMatch(/dependsOn|secret-agent|toolu_01/);
  });
});

describe("generators", () => {
  it("leaves out and counts plans that are unparseable, empty or cut off", async () => {
    const answers = [JSON.stringify(correctCalls(0)), "No.", "[]", { text: '[{"name": "get', finish: "length" }];
    const server = await providerServer(({ prompt }) => answers[recordIndexIn(prompt)]);
    const study = studyFolder({ generators: [served(server, "g")], judges: ["rules:schema"] }, { records: 4 });
    const { summary } = await study.run();
    expect(summary.coverage?.plans).toMatchObject([{ scored: 1, leftOut: { unparseable: 1, empty: 1, truncated: 1 } }]);
    expect(summary.judges[0]?.n).toBe(1);
  });

  it("reads native tool calls, wired by position", async () => {
    const calls = correctCalls(0).map((call, index) => ({ ...call, id: `call_x${index}` }));
    const server = await providerServer(() => ({ calls }));
    const generators = [served(server, "g", { mode: "native" })];
    const study = studyFolder({ generators, judges: ["rules:schema"], reference: "graph" }, { records: 1 });
    await study.run();
    expect(server.requests[0]?.body.tools).toHaveLength(3);
    expect(study.verdicts()).toMatchObject([{ score: 1, reference: 1, faulty: false }]);
  });

  it("recovers the rates planted in a simulated generator and judge, and marks both", async () => {
    const study = studyFolder(
      {
        generators: [{ name: "g", model: "simulated:careful?miss=0.4" }],
        judges: [{ name: "j", model: "simulated:careful?miss=0.2&falseAlarms=0.1" }],
        rubrics: ["thorough"],
      },
      { records: 1500 },
    );
    const { summary } = await study.run();
    const [row] = summary.judges;
    // Three standard errors of each share, at these sizes.
    expect(Math.abs(row.faulty / row.n - 0.4)).toBeLessThan(0.04);
    expect(Math.abs(row.detection.value - 0.8)).toBeLessThan(0.05);
    expect(Math.abs(row.falseAlarms.value - 0.1)).toBeLessThan(0.03);
    expect(summary).toMatchObject({ simulated: true, cells: [{ simulated: true, simulatedGenerator: true }] });
  });

  it("calls a plan faulty by its graph, while the positional reference marks a harmless swap down", async () => {
    const steps = ["get_incident", "close_incident"].map((name) => ({
      name,
      arguments: { number: "INC0000" },
      dependsOn: [],
    }));
    const calls = steps.map((step) => ({ name: step.name, arguments: step.arguments })).reverse();
    const files = {
      "records.jsonl": jsonLines([incidentRecord(0, { expected: steps })]),
      "plans.jsonl": jsonLines([{ record: "r0", generator: "g", calls }]),
    };
    const study = studyFolder({ judges: ["simulated:always-pass"], rubrics: ["structured"] }, { files });
    await study.run();
    expect(study.verdicts().find((row) => row.metric === "sequence")).toMatchObject({ reference: 0, faulty: false });
  });
});

describe("spending", () => {
  it("lets a fast provider finish while a slow one has not answered once", async () => {
    let release = () => {};
    const fastIsDone = new Promise<void>((resolve) => (release = resolve));
    const slow = await providerServer(() => fastIsDone.then(() => PASS));
    const fast = await providerServer((_request, index) => {
      if (index === 59) release();
      return PASS;
    });
    const judges = [served(slow, "slow", { concurrency: 2 }), served(fast, "fast", { concurrency: 2 })];
    expect((await studyFolder({ judges }, { records: 60 }).run()).pending).toEqual([]);
  });

  it("stops at the cap with every judge within one record of the others", async () => {
    const slow = await providerServer(() => new Promise((resolve) => setTimeout(resolve, 20, PASS)));
    const fast = await providerServer(() => PASS);
    const study = studyFolder({ judges: [served(slow, "slow"), served(fast, "fast")] }, { records: 100 });
    const { pending, summary } = await study.run({ maxCalls: 41 });
    expect(slow.requests.length + fast.requests.length).toBe(41);
    expect(summary.judges.map((row) => row.n).sort()).toEqual([20, 21]);
    expect(pending.join()).toContain("--max-calls");
  });

  it("counts in a dry run the calls that the run then makes, and writes nothing", async () => {
    const server = await providerServer(({ prompt }) =>
      prompt.includes("You plan tool calls") ? JSON.stringify(correctCalls(9)) : "[RESULT] 5",
    );
    const price = { input: 1_000_000, output: 0 };
    const study = studyFolder({
      generators: [served(server, "g", { price }), { plans: "plans.jsonl" }],
      judges: [served(server, "a", { price })],
      rubrics: ["per-metric"],
    });
    const estimate = await estimateStudy(study.path, { out: study.out });
    expect(existsSync(study.out)).toBe(false);
    // Two plans to make, and four plans to judge on four metrics each.
    expect(estimate).toMatchObject({ calls: 18, cost: expect.closeTo(estimate.inputTokens, 6) });
    expect(JSON.stringify(estimate.request?.body)).toContain("Page whoever owns");

    expect((await study.run()).spend.calls).toBe(18);
    expect(await estimateStudy(study.path, { out: study.out })).toMatchObject({ calls: 0, reused: 18 });
  });
});

describe("a plan with too many like calls to pair for sure", () => {
  it.each(["graph", "positional"])("goes to no judge under %s, and is counted with its reason", async (reference) => {
    const expected = Array.from({ length: 24 }, (_, n) => ({ name: "f", arguments: { x: n % 2 } }));
    const sorted = expected.toSorted((a, b) => a.arguments.x - b.arguments.x);
    const tools = [{ name: "f", parameters: { type: "object", properties: { x: {} } } }];
    const files = {
      "records.jsonl": jsonLines([{ id: "r", query: "q", tools, expected }]),
      "plans.jsonl": jsonLines(
        [expected, sorted].map((calls, trial) => ({ record: "r", generator: "g", trial, calls })),
      ),
    };
    const study = studyFolder(
      { judges: ["rules:schema"], conditions: ["without-gt"], reference },
      { records: 1, files },
    );
    const { summary, out } = await study.run();
    expect(summary.coverage?.plans).toMatchObject([{ scored: 1, leftOut: { "too-many-like-calls": 1 } }]);
    expect(summary.judges).toMatchObject([{ n: 1, faulty: 0 }]);
    expect(readFileSync(`${out}/report.md`, "utf8")).toContain("1 too-many-like-calls");
  });
});
