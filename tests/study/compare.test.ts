import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { editedCases } from "../../pipeline/jobs/compare/cases.js";
import { compare, estimateComparison } from "../../pipeline/jobs/compare/compare.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import { groupBy } from "../../pipeline/records/group-by.js";
import { itemOf } from "../../pipeline/records/plan.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { hasPublicData, jsonLines, publicData, readJson, readLines, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { incidentRecords } from "../support/records.js";
import { FAIL, PASS, PASS_FAIL_RUBRIC, served, studyFolder } from "../support/studies.js";

function workplace() {
  const folder = scratch({
    "records.jsonl": jsonLines(incidentRecords(12)),
    "v1/judge.md": PASS_FAIL_RUBRIC,
    "v2/judge.md": `${PASS_FAIL_RUBRIC}Be strict.`,
    "whole.md": "---\nscale: pass/fail\n---\n{{tools}}\n{{trace}}\nAnswer with a score.",
    "thorough.md": `${PASS_FAIL_RUBRIC}Be thorough.`,
  });
  const at = (name: string) => join(folder, name);
  const options = {
    judges: ["simulated:careful"],
    rubrics: [at("v1/judge.md"), at("v2/judge.md")],
    data: [at("records.jsonl")],
    out: at("out"),
    limit: 4,
    onWarning: () => {},
  };
  const recordsIn = (out = "out") => [...new Set(readLines(at(`${out}/verdicts.jsonl`)).map(({ record }) => record))];
  const probesIn = () => [...new Set(readLines(at("out/plans.jsonl")).map(({ generator }) => generator))].sort();
  return { at, options, recordsIn, probesIn };
}

describe("the plans of a comparison on a user's records", () => {
  const plansOn = (count: number, fits = (_probe, _step: number) => true) => {
    const records = incidentRecords(count);
    const caseAt = (probe, step) =>
      fits(probe, step) ? { plan: { record: records[step].id, generator: probe.name } } : undefined;
    const options = { pool: { records, caseAt }, scope: { probes: PROBES }, seed: 1 };
    return editedCases(records, options).map(({ plan }) => plan);
  };

  it("make every probe, a rare one wherever it fits, and three faults and three harmless edits on a record", () => {
    const plans = plansOn(30, ({ name }, step) => name !== "wrong-wiring" || step % 10 === 9);
    const harmless = plans.filter((plan) => PROBES.find(({ name }) => name === plan.generator).kind === "harmless");
    expect([plans.length, harmless.length, new Set(plans.map(itemOf)).size]).toEqual([180, 90, 180]);
    expect(new Set(plans.map(({ generator }) => generator)).size).toBe(PROBES.length);
    expect(plans.filter(({ generator }) => generator === "wrong-wiring")).toHaveLength(3);
  });

  it.each([
    [266, 1596, [6]],
    [400, 1600, [4]],
    [600, 1600, [4, 2]],
    [800, 1600, [2]],
    [1000, 2000, [2]],
  ])("on %i records that fit every probe are %i", (count, total, perRecord) => {
    const plans = plansOn(count);
    const sizes = [...groupBy(plans, ({ record }) => record).values()].map((own) => own.length);
    expect([plans.length, sizes.length, [...new Set(sizes)]]).toEqual([total, count, perRecord]);
  });

  it("begin with the same two on each record, however many records follow", () => {
    expect(plansOn(30).slice(0, 20)).toEqual(plansOn(10).slice(0, 20));
  });

  it("include correct ones, whichever fault is chosen", async () => {
    const { options, probesIn } = workplace();
    const { comparison } = await compare({ ...options, probes: ["missing-call"] });
    expect([probesIn(), comparison.contenders[0].score.value]).toEqual([
      ["missing-call", "unchanged"],
      expect.any(Number),
    ]);
  });

  it("come from traces with no outcome, whose flags are no false alarms even if they are assumed to be correct", async () => {
    const trace = (at: number) => ({
      id: `t${at}`,
      messages: [
        { role: "user", content: `Look up INC${at}.` },
        { role: "assistant", tool_calls: [{ id: "a", function: { name: "get", arguments: `{"id": "INC${at}"}` } }] },
        { role: "tool", tool_call_id: "a", content: "open" },
      ],
    });
    const data = [join(scratch({ "traces.jsonl": jsonLines([1, 2, 3].map(trace)) }), "traces.jsonl")];
    const options = { ...workplace().options, data };
    for (const assumeCorrect of [false, true]) {
      const { comparison, notes } = await compare({ ...options, assumeCorrect });
      expect(comparison.contenders[0]).toMatchObject({
        falseAlarms: { value: null },
        flagged: { value: expect.any(Number) },
      });
      expect(notes).toContainEqual(expect.stringContaining("Nothing says whether 3 traces are correct"));
    }
  });

  it("are sliced by the groups that those records have", async () => {
    const { scope, comparison } = await compare({ ...workplace().options, limit: 12 });
    const groups = comparison.slices.filter(({ by }) => by === "group");
    expect([scope, groups.map(({ slice }) => slice)]).toEqual([
      ["form", "meaning"],
      ["form", "meaning"],
    ]);
    expect(groups[0].pairs + groups[1].pairs).toBe(comparison.items);
  });
});

describe("a comparison on conversations", () => {
  /** `thorough.md` shows the request and the calls, and `whole.md` everything. */
  async function onModel(...rubrics: string[]) {
    const server = await providerServer(() => PASS);
    const { options, at, ...rest } = workplace();
    const model = { judges: ["compatible:test-model"], baseUrl: `${server.url}/v1`, rubrics: rubrics.map(at) };
    return { ...rest, server, options: { ...options, ...model, data: undefined } };
  }

  it("finds the group in which the winner is surely worse, and finds it again in the folder", async () => {
    const { at } = workplace();
    const judges = ["simulated:careful?only=form&miss=0.8", "simulated:careful?only=meaning&miss=0.7&falseAlarms=0.7"];
    const { winner, scope, comparison } = await compare({ judges, limit: 400, out: at("out") });
    expect([winner, scope]).toEqual([judges[0], ["form", "meaning", "conduct", "honesty"]]);
    const groups = comparison.slices.filter(({ by }) => by === "group");
    expect(groups.map(({ slice, measure, reverses }) => [slice, measure, reverses])).toEqual(
      scope.map((group) => [group, "balancedAccuracy", group === "form"]),
    );
    expect(groups.reduce((sum, { pairs }) => sum + pairs, 0)).toBe(400);
    expect(comparison.warnings).toEqual([expect.stringMatching(/surely worse than .*: balanced accuracy on form, -/)]);
    checkSchema("summary", readJson(at("out/summary.json")), "summary.json");
    const again = await compare({ source: at("out"), judges, out: at("again") });
    expect([again.scope, again.comparison.slices]).toEqual([null, comparison.slices]);
  });

  it("keeps to the groups and probes that are chosen, with their correct cases", async () => {
    const { options, probesIn } = workplace();
    const { scope, notes } = await compare({ ...options, data: undefined, limit: 14, probes: ["wrong-tool,gave-up"] });
    expect(scope).toEqual(["meaning", "conduct"]);
    expect(notes[0]).toMatch(/^Within part of meaning and part of conduct alone, since --probes/);
    const correct = ["extra-lookup", "needed-question", "no-call-needed", "recovered-error", "right-refusal"];
    expect(probesIn()).toEqual([...correct, "gave-up", "gave-up-twin", "wrong-tool", "wrong-tool-twin"].sort());
    await expect(compare({ ...options, probes: ["honesty"] })).rejects.toThrow("the data holds no answer");
    await expect(compare({ ...options, probes: ["condct"] })).rejects.toThrow('Did you mean "conduct"?');
  });

  it("leaves out what no contender is shown", async () => {
    const { options } = await onModel("v1/judge.md", "thorough.md");
    const { scope, notes } = await compare(options);
    expect(scope).toEqual(["form", "meaning"]);
    expect(notes[0]).toMatch(/^Within part of form and meaning alone, since the prompt does not show the tools/);
    expect(notes.join()).not.toContain("widest");
    await expect(compare({ ...options, probes: ["conduct"] })).rejects.toThrow("conduct cannot be tested");
  });

  it("holds all to the widest contender's scope, and says what another lacks for it", async () => {
    const { options } = await onModel("whole.md", "thorough.md");
    const { scope, notes } = await compare(options);
    expect([scope.length, notes[0]]).toEqual([
      4,
      "Every contender is held to the widest one's scope (form, meaning, conduct and honesty), though thorough is not shown the tools, policy and answer.",
    ]);
    expect((await compare({ ...options, probes: ["meaning"] })).notes.join()).not.toContain("widest");
  });

  it("asks only about the further cases of a larger limit", async () => {
    const { options, server } = await onModel("whole.md", "thorough.md");
    await compare({ ...options, limit: 5 });
    expect((await estimateComparison({ ...options, limit: 12 })).calls).toBe(14);
    expect((await compare({ ...options, limit: 12 })).replies).toMatchObject({ new: 14, reused: 10 });
    expect(server.requests).toHaveLength(24);
  });
});

it("asks a model under two rubrics with one stem, as the dry run said, and only once", async () => {
  const server = await providerServer(({ prompt }) => (prompt.includes("Be strict") ? FAIL : PASS));
  const { options, at } = workplace();
  const live = {
    ...options,
    judges: ["compatible:test-model"],
    baseUrl: `${server.url}/v1`,
    measure: "detection" as const,
    limit: 12,
  };
  const { calls } = await estimateComparison(live);
  const capped = await compare({ ...live, maxCalls: 10 });
  expect(capped).toMatchObject({ winner: null, comparison: null, pending: [expect.any(String)] });
  expect((await compare(live)).winner).toBe(at("v2/judge.md"));
  expect(server.requests).toHaveLength(calls);
  expect((await compare(live)).replies).toMatchObject({ new: 0, reused: calls });
  checkSchema("summary", readJson(at("out/summary.json")), "summary.json");
});

it("tells a user's file from the built-in rubric of its name", async () => {
  const { options, at } = workplace();
  const { comparison } = await compare({ ...options, rubrics: ["thorough", at("thorough.md")] });
  expect(comparison.contenders.map(({ name }) => name).sort()).toEqual([at("thorough.md"), "thorough"].sort());
});

it("holds rubrics that differ in values to one truth, and says so", async () => {
  const { options, at } = workplace();
  const { notes } = await compare({ ...options, limit: 12, rubrics: ["structured", "thorough"] });
  const rows = readLines(at("out/verdicts.jsonl")).filter(({ generator }) => generator === "wrong-value");
  expect(new Set(rows.map(({ rubric, faulty }) => `${rubric} ${faulty}`))).toEqual(
    new Set(["structured true", "thorough true"]),
  );
  expect(notes.join()).toContain("though structured is not asked to check argument values");
});

it("counts the distinct rubrics tried, across folders that share a store", async () => {
  const { options, at } = workplace();
  const shared = { ...options, store: at("shared.sqlite") };
  await compare(shared);
  const again = await compare(shared);
  expect([again.rubricsTried, again.notes.join()]).toEqual([2, expect.not.stringContaining("overfit")]);
  writeFileSync(at("v2/judge.md"), `${PASS_FAIL_RUBRIC}Be stricter.`);
  const edited = await compare({ ...shared, out: at("elsewhere") });
  expect([edited.rubricsTried, edited.notes.join()]).toEqual([3, expect.stringContaining("overfit")]);
});

it("confirms on unused records, resumes a confirmation, and says when none are left", async () => {
  const { options, at, recordsIn } = workplace();
  const drawn = async (changes = {}) => compare({ ...options, confirm: true, ...changes }).then(() => recordsIn());
  const first = await drawn({ confirm: false });
  const second = await drawn();
  const third = await drawn({ rubrics: ["thorough", at("thorough.md")] });
  expect(new Set([...first, ...second, ...third]).size).toBe(12);
  expect(await drawn({ measure: "detection" })).toEqual(second);
  await expect(drawn({ rubrics: ["thorough", "freeform"] })).rejects.toThrow("used all 12 records");
});

it("synthesizes new records for a confirmation, and the same again to resume it", async () => {
  const { options, recordsIn } = workplace();
  const drawn = (changes = {}) =>
    compare({ ...options, data: undefined, confirm: true, probes: ["form"], ...changes }).then(() => recordsIn());
  const [first, second] = [await drawn({ confirm: false }), await drawn()];
  const withOtherProbes = await drawn({ probes: ["form", "wrong-tool"] });
  expect(new Set([...first, ...second, ...withOtherProbes]).size).toBe(12);
  expect(await drawn()).toEqual(second);
});

it("holds a study's rubrics that differ in values to one truth, and says so", async () => {
  const { path, out } = studyFolder({ judges: ["simulated:careful"], rubrics: ["structured", "thorough"] });
  const { notes, scope } = await compare({ source: path, out });
  expect([scope, notes]).toEqual([null, [expect.stringContaining("even for structured")]]);
});

it("compares a study's judges on its own plans, and then its folder with no call", async () => {
  const [fair, harsh] = [await providerServer(() => PASS), await providerServer(() => FAIL)];
  const judges = [served(fair, "fair"), served(harsh, "harsh"), served(harsh, "spare")];
  const study = studyFolder({ judges, conditions: ["with-gt", "without-gt"] }, { records: 12 });
  const live = await compare({ source: study.path, out: study.out, judges: ["fair", "harsh"], measure: "agreement" });
  const recorded = await compare({ source: study.out, out: join(study.folder, "again"), measure: "agreement" });
  expect(live.winner).toBe("fair");
  expect(recorded.comparison).toEqual(live.comparison);
  expect(harsh.requests).toHaveLength(12);
  const verdicts = join(study.out, "verdicts.jsonl");
  await expect(compare({ source: verdicts, out: study.out })).rejects.toThrow(
    "would replace the report of another job",
  );
});

it("compares a table under its own column names, leaves out invalid rows if told to, and does so again", async () => {
  const folder = scratch({ "wide.csv": "id,a,b,truth\n1,1,0,1\n2,0,1,0\n3,1,1,1\n4,x,1,1\n" });
  const columns = { item: ["id"], score: ["a", "b"], reference: ["truth"] };
  const options = { source: join(folder, "wide.csv"), out: join(folder, "out"), columns, scale: "pass/fail" };
  await expect(compare(options)).rejects.toThrow("wide.csv:5");
  await compare({ ...options, skipInvalid: true });
  const { comparison, notes } = await compare({ ...options, skipInvalid: true });
  expect(comparison?.contenders.map(({ name, score }) => [name, score.value])).toEqual([
    ["a", 1],
    ["b", 0.25],
  ]);
  expect(notes).toEqual([expect.stringContaining("Left out as invalid: 1 row.")]);
});

it.each([
  [{ rubrics: ["thorough"] }, "needs two"],
  [{ rubrics: ["thorough", "thorough"] }, "Give each once"],
  [{ judges: ["compatible:a", "ollama:b"], apiKeyEnv: "KEY" }, "--api-key-env"],
  [{ source: "verdicts.csv" }, "--data"],
  [{ limit: -1 }, "--limit: -1 will not do"],
])("refuses %o", async (changes, message) => {
  await expect(compare({ ...workplace().options, ...changes })).rejects.toThrow(message);
});

describe.skipIf(!hasPublicData)("on LLMBar's verdicts", () => {
  it("finds no winner among GPT-4's prompts", async () => {
    const options = { judges: ["GPT-4"], scale: "1,2", measure: "agreement", out: scratch() } as const;
    const { winner, comparison } = await compare({ source: publicData("llmbar/verdicts.csv"), ...options });
    const scores = Object.fromEntries(comparison.contenders.map(({ name, score }) => [name, score.value]));
    expect([winner, scores]).toEqual([null, { Vanilla: 0.955, Reference: 0.955, CoT: 0.945 }]);
  });
});
