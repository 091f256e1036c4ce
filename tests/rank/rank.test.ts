import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyze } from "../../pipeline/jobs/analyze/analyze.js";
import { findingOf } from "../../pipeline/jobs/rank/analysis/finding.js";
import type { Leaderboard, Ranking } from "../../pipeline/jobs/rank/analysis/ranking.js";
import type { RankOptions } from "../../pipeline/jobs/rank/options.js";
import { estimateRank, rank } from "../../pipeline/jobs/rank/rank.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { cli } from "../support/cli.js";
import { hasPublicData, jsonLines, projectRoot, publicData, readJson, readLines, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { correctCalls, incidentRecord, incidentRecords } from "../support/records.js";
import { FAIL, PASS, PASS_FAIL_RUBRIC } from "../support/studies.js";

const example = (name: string) => join(projectRoot, "examples/rank", name);
const withPriority = (index: number, priority: unknown) => {
  const [lookUp, page] = correctCalls(index);
  return { calls: [lookUp, { ...page, arguments: { ...page.arguments, priority } }] };
};

/** Right, wrong in a way that `rules:schema` sees, wrong in a way that it misses, unreadable, and lost to an error. */
const PLANS = {
  R: (index: number) => withPriority(index, 2),
  s: (index: number) => withPriority(index, "high"),
  m: (index: number) => withPriority(index, 777),
  u: () => ({ calls: [], status: "unparseable" }),
  e: () => ({ calls: [], status: "error" }),
};

/** Each agent has a letter for each record, or a dot where it has no plan. */
function field(agents: Record<string, string>, records?: object[]) {
  const plans = Object.entries(agents).flatMap(([name, letters]) =>
    [...letters].flatMap((letter, index) => {
      const [generator, trial = 0] = name.split("#");
      return letter === "." ? [] : { record: `r${index}`, generator, trial: Number(trial), ...PLANS[letter](index) };
    }),
  );
  const folder = scratch({
    "records.jsonl": jsonLines(records ?? incidentRecords(Object.values(agents)[0].length)),
    "plans.jsonl": jsonLines(plans),
    "mine.md": PASS_FAIL_RUBRIC,
  });
  const [paths, out] = [["records.jsonl", "plans.jsonl"].map((name) => join(folder, name)), join(folder, "out")];
  const defaults = { judge: "rules:schema", out, onWarning: () => {} };
  const run = (options: Partial<RankOptions> = {}) => rank(paths, { ...defaults, ...options });
  return {
    paths,
    out,
    run,
    rubric: join(folder, "mine.md"),
    ranking: async (options: Partial<RankOptions> = {}) => (await run(options)).ranking as Ranking,
    scores: (record: string) => readLines(join(out, "rankings.jsonl")).find((line) => line.record === record).scores,
  };
}

const valuesOf = ({ methods }: Ranking, figure: string) =>
  Object.fromEntries(methods.map((row) => [row.method, Number(row[figure].value?.toFixed(9))]));

describe("the overall pick", () => {
  it.each([
    [{ a: "R".repeat(30), b: "s".repeat(30) }, true, "good", "Same pick: a"],
    [{ a: "RRs", b: "Rss" }, true, "open", "Same pick: a"],
    [{ a: "RRRs".repeat(8), b: "mmmm".repeat(8) }, false, "bad", "Different pick"],
    [{ a: "RRRs", b: "RRmm" }, false, "open", "Different pick"],
    [{ a: "RR", b: "Rm" }, null, "open", "No single pick"],
    [{ a: "sm", b: "mm" }, null, "open", "No agent is better"],
  ])("of %j", async (agents, samePick, tone, label) => {
    const ranking = await field(agents).ranking();
    expect({ ...ranking.leaderboard, ...findingOf(ranking) }).toMatchObject({ samePick, tone, label });
  });

  it("is made on the tasks that every agent has, and a missing plan is no failure", async () => {
    const ranking = await field({ a: "RRsss", b: "Rs.e.", c: "ssRR." }).ranking();
    const { agents, tasks } = ranking.leaderboard as Leaderboard;
    expect([tasks, agents.map(({ success }) => success.value)]).toEqual([2, [1, 0.5, 0]]);
    expect(ranking.tasks).toMatchObject({ ranked: 4, partial: 2, unranked: 1 });
    expect(ranking.notes).toEqual([expect.stringContaining("not as failures: 1 plan ")]);
    expect(valuesOf(ranking, "success").random).toBe((2 / 3 + 1 / 3 + 1 / 2 + 1 / 2) / 4);
  });
});

describe("the rankings of a task", () => {
  it("give no credit to a judge for an unreadable plan, or for a task that all fail", async () => {
    const ranking = await field({ a: "Rs", b: "mm", c: "uu", d: "uu" }).ranking({ k: 1 });
    expect(valuesOf(ranking, "gap")).toMatchObject({ random: 0.375, constant: 0.25, verdicts: 0.25, reference: 0 });
    expect(valuesOf(ranking, "ndcg")).toMatchObject({ random: 0.25, constant: 0.5, verdicts: 0.5, reference: 1 });
    const { lift } = ranking.methods.find(({ method }) => method === "verdicts") ?? {};
    expect([ranking.tasks.allFail, lift?.over, lift?.difference.value]).toEqual([1, "constant", 0]);
  });

  it("average an agent's trials, and cluster them by record", async () => {
    const { ranking, scores } = field({ a: "RR", "a#1": "sR", b: "mR" });
    expect((await ranking()).tasks).toMatchObject({ ranked: 2, records: 2 });
    expect(scores("r0")).toMatchObject({ reference: [0.5, 0], verdicts: [0, 1] });
  });

  it("never count the task among the other tasks, even under another id", async () => {
    const twin = incidentRecord(1, { query: incidentRecord(0).query.toUpperCase() });
    const { run, scores } = field({ a: "RRsR", b: "ssRR" }, incidentRecords(4).with(1, twin));
    await run();
    expect(scores("r0")["other-tasks"]).toEqual([0.5, 1]);
    expect(scores("r2")["other-tasks"]).toEqual([1, expect.closeTo(1 / 3, 8)]);
  });

  it("allow for another agent having led on the other tasks", async () => {
    // `a` leads by two verdicts and always succeeds when passed. `b`, which the judge may well have preferred, never does.
    const { methods } = await field({ a: `${"R".repeat(27)}sss`, b: `sssss${"m".repeat(25)}` }).ranking();
    const { success, lift } = methods.find(({ method }) => method === "other-tasks") ?? {};
    expect(success?.value).toBe(0.9);
    // Wilson's interval for 27 of 30 starts at 0.74.
    expect(success?.low).toBeLessThan(0.5);
    expect(lift?.p).toBeGreaterThan(0.05);
  });

  it("withhold a usage example from the task that it repeats, and from no other", async () => {
    const agents = [
      { name: "a", description: "First", examples: [incidentRecord(0).query] },
      { name: "b", description: "Second" },
    ];
    const { ranking, scores } = field({ a: "Rs", b: "sR" });
    expect((await ranking({ agents })).leaks).toEqual({ examples: 1, tasks: 1 });
    expect([scores("r0").examples, scores("r1").examples.map(Math.sign)]).toEqual([
      [0, 0],
      [1, 0],
    ]);
  });

  it("say why any is absent", async () => {
    const { absent, methods } = await field({ a: "R", b: "s" }).ranking();
    expect(methods.map(({ method }) => method)).toEqual(["random", "verdicts", "reference"]);
    expect(absent).toEqual([
      { method: "description", reason: expect.stringContaining("--agents") },
      { method: "examples", reason: expect.stringContaining("--agents") },
      { method: "other-tasks", reason: "There are no other tasks." },
    ]);
  });
});

describe("a model as the judge", () => {
  async function served(agents: Record<string, string>, answer: (prompt: string) => string) {
    const [{ url }, made] = [await providerServer(({ prompt }) => answer(prompt)), field(agents)];
    return { ...made, options: { judge: "compatible:test-model", baseUrl: `${url}/v1`, rubric: made.rubric } };
  }

  it("leaves failed verdicts out, and says what they could have changed", async () => {
    const answer = (prompt: string) => (prompt.includes("777") ? "No idea." : prompt.includes("high") ? FAIL : PASS);
    const { ranking, options } = await served({ a: "Rsss", b: "sRmm", c: "RRRR" }, answer);
    const result = await ranking(options);
    expect(valuesOf(result, "gap").verdicts).toBe(0);
    expect(result.failureBounds).toEqual({ failed: 2, gap: { best: 0, worst: 0.25 }, couldChangePick: false });
    const close = await served({ a: "Rss", b: "smm" }, answer);
    expect((await close.ranking(close.options)).failureBounds?.couldChangePick).toBe(true);
  });

  it("makes no pick when every verdict fails", async () => {
    const { ranking, options } = await served({ a: "R", b: "s" }, () => "No idea.");
    const result = await ranking(options);
    expect([result.methods, findingOf(result).label]).toEqual([[], "No overall pick"]);
  });

  it("is estimated, stops at a cap with no pick, and resumes", async () => {
    const { run, options, paths, out } = await served({ a: "RRR", b: "Rss" }, () => PASS);
    expect((await estimateRank(paths, { ...options, out })).calls).toBeGreaterThan(2);
    expect(existsSync(out)).toBe(false);
    const stopped = await run({ ...options, maxCalls: 2 });
    expect([stopped.ranking, stopped.pending.length > 0]).toEqual([null, true]);
    expect(existsSync(join(out, "rankings.jsonl"))).toBe(false);
    const resumed = await run(options);
    expect([resumed.ranking?.tasks.ranked, resumed.replies.reused]).toEqual([3, 2]);
  });
});

it.each([
  [{ a: "R" }, {}, 'every plan is by "a"'],
  [{ a: "R.", b: ".R" }, {}, "no two agents have a plan for the same task"],
  [{ a: "R", b: "R" }, { k: 3 }, "--k: there are only 2 agents"],
  [{ a: "R", b: "R" }, { k: 0.5 }, "k: 0.5 will not do"],
  [{ a: "R", b: "R" }, { condition: "with_gt" }, 'Did you mean "with-gt"?'],
  [{ a: "R", b: "R" }, { reference: "human" }, "labels cover a sample"],
  [{ a: "R", b: "R" }, { reference: "recorded" }, "needs an outcome"],
  [{ a: "R", b: "R" }, { rubric: "thorough" }, "takes no rubric"],
  [{ a: "R", b: "R" }, { agents: ["a"] }, 'plans by "b", which it does not describe'],
  [{ a: "R", b: "R" }, { agents: ["a", "b", "a"] }, '"a" is described twice'],
  [{ a: "R", beta: "R" }, { agents: ["a", "bta"] }, 'no plans are by "bta". Did you mean "beta"?'],
])("refuses %j with %j before it writes anything", async (plans, options, message) => {
  const { run, out } = field(plans);
  const agents = "agents" in options ? options.agents.map((name) => ({ name, description: name })) : undefined;
  await expect(run({ ...(options as Partial<RankOptions>), agents })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

it("ranks the example, in files that fit their schemas and that analyze rebuilds, with or without the store", async () => {
  const out = scratch();
  const flags = ["--judge", "rules:schema", "--agents", example("agents.yaml"), "--k", "2", "--out", out];
  const { code, stdout } = await cli(["rank", example("records.jsonl"), example("plans.jsonl"), ...flags]);
  expect(code).toBe(0);
  expect(stdout).toContain(
    "Different pick\nThe judge picks simulated:careless. The reference picks simulated:generalist",
  );
  expect(stdout).toContain("NDCG@2");
  checkSchema("summary", readJson(join(out, "summary.json")), "summary");
  for (const line of readLines(join(out, "rankings.jsonl"))) checkSchema("task-ranking", line, "line");

  const elsewhere = scratch();
  const rankings = readLines(join(out, "rankings.jsonl"));
  await analyze(out, { out: elsewhere });
  expect(readLines(join(elsewhere, "rankings.jsonl"))).toEqual(rankings);

  // The cases come last, and only the store has them.
  const outputs = () =>
    ["summary.json", "rankings.jsonl", "report.md"].map(
      (name) => readFileSync(join(out, name), "utf8").split("## Cases")[0].split("## How to read")[0],
    );
  const first = outputs();
  for (const lost of ["rankings.jsonl", "report.md", "store.sqlite"]) {
    rmSync(join(out, lost));
    await analyze(out);
    expect(outputs()).toEqual(first);
  }
});

describe.skipIf(!hasPublicData)("BFCL's twelve models", () => {
  it("have the NDCG of scikit-learn and the tau of SciPy", async () => {
    const { ranking } = await rank([publicData("bfcl", "questions.jsonl"), publicData("bfcl", "outputs")], {
      judge: "rules:schema",
      agents: example("bfcl-agents.yaml"),
      reference: "recorded",
      out: scratch(),
      onWarning: () => {},
    });
    // From tests/oracles/rank.py.
    expect(Object.fromEntries((ranking as Ranking).methods.map(({ method, ndcg }) => [method, ndcg.value]))).toEqual({
      random: expect.closeTo(0.7406623107848551, 12),
      constant: expect.closeTo(0.7516901145961642, 12),
      description: expect.closeTo(0.7210711644033533, 12),
      "other-tasks": expect.closeTo(0.7328178694158075, 12),
      verdicts: expect.closeTo(0.7662324451178759, 12),
      reference: 1,
    });
    expect(ranking?.leaderboard).toMatchObject({ tasks: 100, tau: { value: expect.closeTo(0.048013829975, 10) } });
  });
});

it("takes a conversation's task from what the user asked for, and not from the greeting", async () => {
  const requests = { billing: "Please refund my invoice.", travel: "Please rebook my flight." };
  const traces = Object.entries(requests).flatMap(([topic, request]) =>
    Object.keys(requests).map((model) => ({
      task_id: topic,
      model,
      success: model === topic,
      messages: [
        { role: "user", content: "Hello" },
        { role: "assistant", content: "How can I help?" },
        { role: "user", content: request },
        { role: "assistant", tool_calls: [{ id: "c", type: "function", function: { name: model, arguments: "{}" } }] },
      ],
    })),
  );
  const agents = [
    { name: "billing", description: "Can refund an invoice." },
    { name: "travel", description: "Can rebook a flight." },
  ];
  const folder = scratch({ "traces.jsonl": jsonLines(traces), "agents.json": { agents } });
  const { ranking } = await rank([join(folder, "traces.jsonl")], {
    judge: "simulated:always-pass",
    reference: "recorded",
    agents: join(folder, "agents.json"),
    out: join(folder, "out"),
    onWarning: () => {},
  });
  expect(valuesOf(ranking as Ranking, "success")).toMatchObject({ random: 0.5, description: 1, "other-tasks": 0.5 });
});
