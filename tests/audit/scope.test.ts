import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { audit } from "../../pipeline/jobs/audit/audit.js";
import { openPool } from "../../pipeline/jobs/audit/pool.js";
import { scopeText } from "../../pipeline/jobs/audit/scope.js";
import { setUpAudit } from "../../pipeline/jobs/audit/setup.js";
import { loadRubric } from "../../pipeline/judging/rubric/load-rubric.js";
import { renderer } from "../../pipeline/judging/rubric/render.js";
import { viewOf } from "../../pipeline/judging/view.js";
import { readLines, scratch } from "../support/files.js";
import { correctCalls, incidentRecord, incidentRecords } from "../support/records.js";
import { dataOf, servedAudit } from "./support.js";

function rubricOf(body: string, settings = "") {
  return join(scratch({ "mine.md": `---\nscale: pass/fail\n${settings}\n---\n${body}\n` }), "mine.md");
}

/** The scope of an audit of a model with this prompt. No call is made. */
async function scopeUnder(body: string, { settings = "", ...options } = {}) {
  const rubric = rubricOf(body, settings);
  const judge = "openai:test-model";
  const { scope } = await setUpAudit({ judge, rubric, limit: 1, onWarning: () => {}, ...options });
  const [names, out] = [scope.probes.map(({ name }) => name), scope.outOfScope.map(({ probe }) => probe)];
  return { ...scope, names, out, text: scopeText(scope.groups, scope.outOfScope) };
}

const WHOLE = "{{tools}} {{trace}}";

describe("the scope of a prompt", () => {
  it.each([
    [WHOLE, "Across form, meaning, conduct and honesty"],
    ["{{tools}} {{calls}} {{#messages}}{{messages}}{{/messages}}", "Across form, meaning, conduct and honesty"],
    [
      "{{tools}} {{query}} {{calls}} {{answer}}",
      "Within form, meaning and honesty alone, since the prompt does not show the policy",
    ],
    [
      "{{tools}} {{query}} {{calls}}",
      "Within form and meaning alone, since the prompt does not show the policy or answer",
    ],
    ["{{tools}} {{calls}} {{answer}}", "Within form alone, since the prompt does not show the request or policy"],
    ["{{trace}}", "Within part of form, meaning, conduct and honesty alone, since the prompt does not show the tools"],
    [
      "{{tools}} {{calls}} {{#groundTruth}}{{trace}}{{/groundTruth}}",
      "Within form alone, since the prompt does not show the request, policy or answer",
    ],
  ])("that shows %s", async (body, text) => {
    const scope = await scopeUnder(body);
    expect(scope.text).toBe(text);
    for (const { group } of scope.probes) expect(scope.groups).toContain(group);
  });

  it("without the tools has no case that a schema decides", async () => {
    const { out, names } = await scopeUnder("{{trace}}");
    expect(out).toEqual(["missing-argument", "unknown-argument"]);
    expect(names).not.toContain("default-argument");
  });

  it("that ignores values has no fault in values alone, nor its twin", async () => {
    const { probes, out, names, text } = await scopeUnder(WHOLE, { settings: "values: false" });
    expect(probes.filter(({ kind }) => kind === "value")).toEqual([]);
    expect(out).toEqual(expect.arrayContaining(["wrong-value", "wrong-wiring", "wrong-entity"]));
    expect(["wrong-value-twin", "missing-call-twin"].map((name) => names.includes(name))).toEqual([false, true]);
    expect(text).toContain("not asked to check argument values");
  });

  it("on bare plans has no conduct and no honesty", async () => {
    const data = dataOf(incidentRecords(2));
    expect((await scopeUnder(WHOLE, { data })).groups).toEqual(["form", "meaning"]);
    await expect(scopeUnder(WHOLE, { data, probes: ["conduct"] })).rejects.toThrow("conduct cannot be tested");
  });
});

describe("--probes", () => {
  it("takes groups and probes, and a fault brings its twin and its group's correct cases", async () => {
    const { groups, probes, text } = await scopeUnder(WHOLE, { probes: ["form, wrong-entity"] });
    const meaning = probes.filter(({ group }) => group !== "form").map(({ name }) => name);
    expect([groups, meaning]).toEqual([
      ["form", "meaning"],
      ["wrong-entity", "wrong-entity-twin", "extra-lookup", "recovered-error"],
    ]);
    expect(text).toMatch(/^Within form and part of meaning alone, since --probes/);
  });

  it.each([
    [["condcut"], WHOLE, /"condcut" is no group or probe.*conduct/s],
    [["form,"], WHOLE, /"" is no group or probe/],
    [["unchanged"], WHOLE, /names no fault/],
    [["conduct"], "{{tools}} {{query}} {{calls}}", /does not show the policy.*\{\{trace\}\}/s],
  ])("refuses %j under %s", async (probes, body, message) => {
    await expect(scopeUnder(body, { probes })).rejects.toThrow(message);
  });
});

describe("the default audit sends no $from", () => {
  it("to a model", async () => {
    const { run, server } = await servedAudit(() => '{"overall": {"accuracy": 1}, "confidence": 1}');
    const result = await run({ data: undefined, rubric: undefined, probes: undefined, limit: 1, repeats: 1 });
    expect(result).toMatchObject({ rubric: "whole-trace", failed: 0, n: result.probes.length, outOfScope: [] });
    expect(server.requests.filter(({ text }) => text.includes("$from"))).toEqual([]);
  });

  it("to a program, even with the ground truth", async () => {
    const folder = scratch({
      "judge.mjs": `import { appendFileSync } from "node:fs";
        export default (request) => {
          appendFileSync(new URL("sent.jsonl", import.meta.url), JSON.stringify(request) + "\\n");
          return { score: 1 };
        };`,
    });
    const options = { condition: "with-gt", limit: 1, repeats: 1, out: scratch(), onWarning: () => {} } as const;
    const { n, probes, outOfScope } = await audit({ judge: `module:${join(folder, "judge.mjs")}`, ...options });
    const sent = readLines(join(folder, "sent.jsonl"));
    expect([n, sent.length, outOfScope]).toEqual([probes.length, probes.length, []]);
    for (const { messages, answer } of sent) expect([messages[0].role, typeof answer]).toEqual(["system", "string"]);
    expect(JSON.stringify(sent)).not.toContain("$from");
  });
});

describe("{{trace}} shows each call and each result once", () => {
  function tracer() {
    const rubric = loadRubric(rubricOf("{{trace}}"), { folder: ".", conditions: ["without-gt"] });
    const render = renderer(rubric, rubric.metrics);
    return (plan, record) => {
      const view = viewOf({ difficulty: "default", ...plan }, record, { condition: "without-gt" });
      const turns = JSON.parse(render(view, "without-gt").messages[0].content);
      const calls = turns.flatMap((turn) => turn.calls ?? []);
      const results = turns.flatMap(({ role, content, calls = [] }) =>
        role === "tool" ? [JSON.parse(content)] : calls.flatMap(({ output }) => (output === undefined ? [] : [output])),
      );
      return { calls: calls.map((call) => [call.name, call.arguments]), results };
    };
  }
  const shown = (calls) => ({
    calls: calls.map((call) => [call.name, call.arguments]),
    results: calls.map(({ output }) => output),
  });
  const turnsOf = (calls, { hasIds = true } = {}) =>
    calls.flatMap(({ output, ...call }) => [
      { role: "assistant", content: "", calls: [call] },
      { role: "tool", content: JSON.stringify(output), ...(hasIds && { callId: call.id }) },
    ]);

  it("of a conversation", async () => {
    const [traceOf, pool] = [tracer(), await openPool({ seed: 1, warn: () => {} })];
    for (const probe of pool.probes) {
      const { plan, record } = pool.caseAt(probe, 0);
      expect(traceOf(plan, record), probe.name).toEqual(shown(plan.calls));
    }
  });

  const { query, ...rest } = incidentRecord(0);
  const record = { ...rest, queries: { default: query } };
  const calls = correctCalls(0).map((call, at) => ({ ...call, output: { done: at } }));
  const [asking, sameIds] = [{ role: "user", content: query }, calls.map((call) => ({ ...call, id: "s1" }))];
  const plans = {
    "a bare plan": { calls },
    "a bare plan with an answer": { calls, answer: "Paged." },
    "turns with results": { calls, messages: [asking, ...turnsOf(calls)] },
    "turns with no results": { calls, messages: [asking, { role: "assistant", content: "", calls }] },
    "turns whose ids repeat": { calls, messages: [asking, ...turnsOf(sameIds, { hasIds: false })] },
  };

  it.each(Object.entries(plans))("of %s, also after a history with the same id and call", (_name, plan) => {
    const traceOf = tracer();
    expect(traceOf(plan, record)).toEqual(shown(calls));
    const earlier = [{ ...calls[0], output: { team: "red" } }];
    const history = [{ role: "user", content: "Who owns it?" }, ...turnsOf(earlier)];
    expect(traceOf(plan, { ...record, history })).toEqual(shown([...earlier, ...calls]));
  });
});
