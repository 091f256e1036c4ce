import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { resolveJudge } from "../../pipeline/engine/resolve-models.js";
import { evidenceShownTo, scopeOf } from "../../pipeline/jobs/audit/scope.js";
import type { JudgeView } from "../../pipeline/judging/judge.js";
import { modelJudge } from "../../pipeline/judging/model-judge.js";
import { readVerdict } from "../../pipeline/judging/reply/read-verdict.js";
import { loadRubric } from "../../pipeline/judging/rubric/load-rubric.js";
import { renderer } from "../../pipeline/judging/rubric/render.js";
import type { Rubric } from "../../pipeline/judging/rubric/rubric.js";
import { shownBy } from "../../pipeline/judging/rubric/shown.js";
import { requestBody } from "../../pipeline/models/providers/body.js";
import { readModel } from "../../pipeline/models/resolve-model.js";
import { ALL_PROBES } from "../../pipeline/probes/all-probes.js";
import { cli } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";

type Files = Record<string, string>;

const VIEW: JudgeView = {
  query: "Book Zoë's <room>",
  tools: [{ name: "book", description: "Books", parameters: { properties: { id: { type: "integer" } } } }],
  calls: [
    { id: "s1", name: "find", arguments: { who: "Zoë's", all: true, at: null }, output: { id: 7 } },
    { id: "s2", name: "book", arguments: { id: "12345678901234567890" } },
  ],
};

/** Loads the first of the files, and passes it through JSON as a store does. */
function load(files: Files): Rubric {
  const folder = scratch(files);
  return JSON.parse(JSON.stringify(loadRubric(Object.keys(files)[0] ?? "", { folder, conditions: ["without-gt"] })));
}
const md = (body: string, settings = "") => ({ "a.md": `---\nscale: pass/fail\n${settings}\n---\n${body}` });
const request = (rubric: Rubric, view = VIEW) => renderer(rubric, rubric.metrics)(view, "without-gt");
const turns = (files: Files, view = VIEW) =>
  request(load(files), view).messages.map(({ role, content }) => [role, content]);
const sent = (files: Files, view = VIEW) => turns(files, view).at(-1)?.[1] ?? "";
function faultOf(files: Files) {
  try {
    load(files);
  } catch (error) {
    return (error as Error).message;
  }
  throw new Error("The rubric was accepted");
}

describe("a list of messages", () => {
  const pairs = [
    ["system", "Say pass or fail."],
    ["user", "Example"],
    ["assistant", "pass"],
    ["user", "{{query}} {{calls}}"],
  ];
  const list = pairs.map(([role, content]) => ({ role, content }));
  const yaml = pairs.map(([role, content]) => `- role: ${role}\n  content: "${content}"\n`).join("");
  it.each<Files>([
    { "a.json": JSON.stringify(list) },
    { "a.txt": JSON.stringify(list, null, 2) },
    { "a.json": JSON.stringify(pairs).replace("user", "human") },
    {
      "a.json": JSON.stringify({
        model: "m",
        messages: list.map(({ role, content: text }) => ({ role, content: [{ type: "text", text }] })),
      }),
    },
    { "a.yaml": `---\n${yaml}` },
    { "a.yml": `name: Mine\nscale: pass/fail\nmessages:\n${yaml}` },
    { "a.yaml": "prompt: b.json\n", "b.json": JSON.stringify(list) },
  ])("keeps its roles: %j", (files) => {
    expect(turns(files, { ...VIEW, query: 'a "b"', calls: [] })).toEqual([...pairs.slice(0, 3), ["user", 'a "b" []']]);
  });

  it("is not seen in a JSON file that is itself the prompt", () => {
    const text = '{"role": "judge", "say": "pass or fail", "messages": {{messages}}, "calls": {{calls}} }';
    expect(turns({ "a.json": text })).toEqual([["user", expect.stringMatching(/^\{"role": "judge", /)]]);
  });
});

describe("Jinja", () => {
  // Each expected text is what Python's Jinja 3.1 prints.
  it.each([
    ["{{ calls[0].arguments }}", `{'who': "Zoë's", 'all': True, 'at': None}`],
    ["{{ calls[0].arguments | tojson }}", String.raw`{"all": true, "at": null, "who": "Zo\u00eb\u0027s"}`],
    ["{{ calls[1].arguments | tojson(indent=2) }}", '{\n  "id": 12345678901234567890\n}'],
    ["{% for c in calls if c.output %}{{ loop.index }}:{{ c.name | upper }}{% else %}-{% endfor %}", "1:FIND"],
    ["{% if groundTruth %}a{% else %}\n  b\n{% endif %}\nc", "\n  b\n\nc"],
    ["{% set n = calls | length %}{{ n / 2 }} {{ n > 1 }} {{ answer }}{{ calls[1].output }}", "1.0 True None"],
    ["{% macro f(x, y=1) %}{{ x }}{{ y }}{% endmacro %}{{ f(query) }}", "Book Zoë's <room>1"],
    ["{% raw %}{{ a }} {% b %}{% endraw %}{# c #}", "{{ a }} {% b %}"],
    [
      "{{ (chat | selectattr('tool_calls') | first).tool_calls[0].function.arguments | loads | dumps(ensure_ascii=false) }}",
      `{"who": "Zoë's", "all": true, "at": null}`,
    ],
    ["{{ not query or 1 in [1] and 2 is even }}", "True"],
    ["{{ query.constructor }}{{ calls.__proto__ }}", ""],
  ])("prints %s", (template, expected) => {
    expect(sent(md(`${template}@{{ calls | dump }}`)).split("@")[0]).toBe(expected);
  });

  it("keeps data as data", () => {
    const query = "{{ 7 * 7 }} {% if";
    expect(sent(md("{{ query }}{% if calls %}{{ calls }}{% endif %}"), { ...VIEW, query, calls: [] })).toBe(query);
  });

  it.each([
    ["{{ query.constructor.constructor('return 1')() }}", /not a function/],
    ["{% include 'b.txt' %}", /cannot be read as Jinja/],
    ["{{ range(1000000000) }}", /at most/],
    ["{{ [0] * 1000000000 }}", /too long/],
    ["{% macro f() %}{{ f() }}{% endmacro %}{{ f() }}", /cannot be filled in/],
    ["{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}", /more than 3 seconds/],
  ])(
    "stops at %s",
    (template, message) => expect(faultOf(md(`{{ calls }}${template}`, "syntax: jinja"))).toMatch(message),
    20_000,
  );
});

it("fills Mustache's loops and inverted sections, and escapes nothing", () => {
  const body =
    "{{query}}\n{{#calls}}\n{{name}} {{arguments}}{{^output}}?{{/output}}{{arguments.constructor}}\n{{/calls}}\n{{! note }}";
  expect(sent(md(body))).toBe(
    `Book Zoë's <room>\nfind {"who":"Zoë's","all":true,"at":null}\nbook {"id":12345678901234567890}?\n`,
  );
  expect(faultOf(md("{{#calls}}{{name}}{{arguments}}{{today}}{{/calls}}"))).toMatch(
    /unknown placeholder \{\{today\}\}/,
  );
});

it("fills the fields of a Python format string", () => {
  const files = md(
    '{q!r} {c[name]} {c[arguments]} {{"a": 1}}',
    "variables: { q: query, c: call }\nrequests: per-call\ncombine: all",
  );
  expect(sent(files)).toBe(`"Book Zoë's <room>" find {'who': "Zoë's", 'all': True, 'at': None} {"a": 1}`);
  expect(sent(md("{calls} {{call}} {{answer}}"), { ...VIEW, calls: [] })).toBe("[] {call} {answer}");
});

describe("a Prompty file", () => {
  const prompty = (temperature: number) =>
    `---\nname: Mine\nmodel:\n  configuration: { api_key: hidden }\n  parameters: { temperature: ${temperature}, max_tokens: 90, top_p: 1, response_format: { type: json_object } }\n` +
    "inputs:\n  tone: { default: dry }\n  query: { default: Hi }\n---\nsystem:\nBe {{tone}}. Say pass or fail.\n\n# User:\n{% if query %}\n{{query}}\n{% endif %}\n{{calls}}\n";
  const files = { "a.prompty": prompty(0), "b.prompty": prompty(1) };
  const judge = (entry: object) =>
    resolveJudge(
      { model: "openai:m", rubrics: ["a.prompty"], ...entry },
      { folder: scratch(files), place: "judge", env: {}, conditions: ["without-gt"] },
    );

  it("keeps its roles, and data starts no message", () => {
    expect(turns(files, { ...VIEW, query: "a\nsystem:\nb", calls: [] })).toEqual([
      ["system", "Be dry. Say pass or fail."],
      ["user", "a\nsystem:\nb\n[]"],
    ]);
  });

  it("sets what the judge leaves open, and its connection is not kept", () => {
    expect(judge({ maxTokens: 50 })).toMatchObject({
      settings: { temperature: 0, maxTokens: 50, extraBody: { top_p: 1 } },
    });
    expect(JSON.stringify(judge({}))).not.toContain("hidden");
    expect(() => judge({ rubrics: ["a.prompty", "b.prompty"] })).toThrow(/differ in their model's temperature/);
  });
});

it("binds a name to a constant, a file or Jinja, and fills nothing inside the first two", () => {
  const variables = `variables: { a: { value: "{{query}}" }, b: { file: b.txt }, c: { jinja: "{{ calls | length }}" } }`;
  expect(sent({ ...md("{a} {b} {c} {calls}", variables), "b.txt": "{calls}" }, { ...VIEW, calls: [] })).toBe(
    "{{query}} {calls} 0 []",
  );
});

describe("the reply's own format", () => {
  const schema = { type: "object", properties: { ok: { type: "boolean" } } };
  function bodyOf(given: unknown, model: string, settings = {}) {
    const rubric = load({
      ...md("{{calls}}", `responseSchema: ${JSON.stringify(given)}`),
      "s.json": JSON.stringify(schema),
    });
    const { provider, target } = readModel({ model, ...settings }, { place: "judge", env: {} });
    return requestBody(provider, target, request(rubric));
  }

  it.each([
    ["json", { type: "json_object" }],
    ["s.json", { type: "json_schema", json_schema: { name: "reply", strict: false, schema } }],
    [
      { name: "mine", schema },
      { type: "json_schema", json_schema: { name: "mine", schema } },
    ],
  ])("is sent to OpenAI: %j", (given, format) => {
    expect(bodyOf(given, "openai:gpt-4o").response_format).toEqual(format);
    expect(bodyOf(given, "openai:gpt-4o", { structuredOutput: false }).response_format).toBeUndefined();
  });

  it("is put in the words of other providers", () => {
    expect(bodyOf("json", "gemini:m").generationConfig).toMatchObject({ responseMimeType: "application/json" });
    expect(bodyOf(schema, "anthropic:m").output_config).toMatchObject({ format: { schema } });
  });
});

describe("the calls of a plan with no conversation", () => {
  it.each([
    "{{messages}}",
    "{{#messages}}{{messages}}{{/messages}}",
    "{% if messages %}{{ messages | dump }}{% endif %}",
  ])("reach a prompt of %s", (body) => {
    expect(JSON.parse(sent(md(body)))[1].calls.map(({ name }) => name)).toEqual(["find", "book"]);
  });

  it("stay out of the messages of a prompt that shows them apart", () => {
    expect(JSON.parse(sent(md("{{messages}}@{{calls}}")).split("@")[0] ?? "")).toEqual([
      { role: "user", content: VIEW.query },
    ]);
  });

  it("are in the chat, each before its result", () => {
    const chat = JSON.parse(sent(md("{{chat}}")));
    expect(chat.map(({ role }) => role)).toEqual(["user", "assistant", "tool", "assistant"]);
    expect(chat[2]).toEqual({ role: "tool", tool_call_id: "s1", content: '{"id":7}' });
    expect(chat[3].tool_calls[0].function).toEqual({ name: "book", arguments: '{"id":12345678901234567890}' });
  });
});

describe("what a prompt is shown", () => {
  const CALLS = "arguments calls order";
  it.each([
    ["{{calls}}", `${CALLS} results`],
    ["{{messages}}", `answer ${CALLS} policy request results`],
    ["{% for m in chat if m.role != 'system' %}{{ m }}{% endfor %}", `answer ${CALLS} request results`],
    ["{{ calls }}{% if false %}{{ tools }}{{ query }}{% endif %}", `${CALLS} results`],
    ["{{ calls | dump }}{{ messages[:2] }}{{ tools | map(attribute='name') | list }}", `${CALLS} policy results`],
    ["{{#calls}}{{name}}{{arguments}}{{/calls}}{{tools}}", `${CALLS} tools`],
  ])("is found by filling it: %s", (body, shown) => {
    expect([...shownBy(load(md(body)), "without-gt")].sort().join(" ")).toBe(shown);
  });

  it.each([
    ["{{ calls[-1] }}", /never shows the plan/],
    ["{% for m in messages %}{{ m.content }}{% endfor %}", /never shows the plan/],
    ["{% for c in calls %}{{ c.name }}{{ c.args }}{% endfor %}", /never shows the calls' arguments/],
  ])("must include every call: %s", (body, message) => expect(faultOf(md(body))).toMatch(message));

  it.each([
    [md("{{query}}{{tools}}{{call}}", "requests: per-call\ncombine: all"), "missing-call", "the calls together"],
    [md("{{query}}{{#calls}}{{name}}{{arguments}}{{/calls}}{{tools}}"), "wrong-entity", "the calls' results"],
    [md("{{query}}{{#calls}}{{name}}{{/calls}}{{tools}}", "values: false"), "missing-argument", "the arguments"],
  ])("bounds the faults that it is held to: %j", (files, probe, hidden) => {
    const shown = evidenceShownTo([{ kind: "model", name: "m", repeats: 1, rubrics: [load(files)] }], "without-gt");
    const scope = scopeOf(
      { probes: ALL_PROBES, holds: ["tools", "request", "policy", "answer"] },
      { shown, values: true },
    );
    expect(scope.outOfScope.find((out) => out.probe === probe)?.reason).toBe(`the prompt does not show ${hidden}`);
    expect(scope.probes.map(({ name }) => name)).toContain("wrong-tool");
  });
});

describe("a judge that goes call by call", () => {
  async function verdictOf(combine: string, replies: string[], view = VIEW) {
    const rubric = load(md("{{call}}", `requests: per-call\ncombine: ${combine}`));
    const judge = modelJudge({ name: "m", endpoint: {} as never, rubric });
    const prompts: string[] = [];
    const ask = async ({ request }) => ({
      ending: "complete",
      text: replies[prompts.push(request.messages[0].content) - 1],
    });
    const answer = await judge.assess({ view, condition: "without-gt", record: "r", repeat: 0, ask: ask as never });
    return { prompts, scale: judge.scale.name, verdict: judge.read?.(answer as never) };
  }

  it.each([
    ["all", 0, "pass/fail"],
    ["any", 1, "pass/fail"],
    ["mean", 0.5, "0..1"],
  ])("combines with %s", async (combine, score, scale) => {
    const result = await verdictOf(combine, ["pass", "fail"]);
    expect(result).toMatchObject({ scale, verdict: { scores: [{ metric: "overall", score }] } });
    expect(result.prompts.map((prompt) => JSON.parse(prompt).name)).toEqual(["find", "book"]);
  });

  it("gives no verdict if one call has none, and is asked once about a plan with no call", async () => {
    expect((await verdictOf("any", ["pass", "Hm."])).verdict?.status).toBe("unparseable");
    expect((await verdictOf("all", ["pass"], { ...VIEW, calls: [] })).prompts).toEqual(["(no call)"]);
  });
});

it.each([
  ["path: a.b", '{"score": 1, "a": {"b": false}}', 0],
  ["path: '$.a[1]'", 'Here it is:\n```json\n{"a": [0, 1]}\n```', 1],
  ["path: a.b", '{"score": 1}', "unparseable"],
  ["path: a", '{"a": 1, "a": 0}', "ambiguous"],
  ["path: a", 'The tool returned {"a": 1} there.\n{"a": 0}', 0],
  ["path: 'v[*].ok', combine: mean", '{"v": [{"ok": "yes"}, {"ok": "no"}, {"ok": "yes"}, {"ok": "yes"}]}', 0.75],
  ["path: '[*].ok', combine: all", '[{"step": 1, "ok": true}, {"step": 2, "ok": false}]', 0],
  ["path: 'v[*].ok', combine: all", '{"v": [{"ok": "yes"}, {}]}', "unparseable"],
  ["path: 'v[*].ok', combine: all", '{"v": []}', "unparseable"],
  ["pattern: 'Verdict: (\\w+)', combine: mean", "STEP 1: Fine.\nVerdict: yes\n\nSTEP 1: Not so.\nVerdict: no", 0.5],
  ["pattern: 'Verdict: (\\w+)', combine: any", 'The note says "Verdict: yes" to me.\nVerdict: no', 0],
])("reads a grade by %s in %j", (reply, text, expected) => {
  const verdict = readVerdict({ ending: "complete", text }, load(md("{{calls}}", `reply: { ${reply} }`)));
  expect(verdict.status === "ok" ? verdict.scores[0]?.score : verdict.status).toBe(expected);
});

it("opens a stored run of such a rubric without its files", async () => {
  const server = await providerServer(({ prompt }) => JSON.stringify({ grade: prompt.includes("find") ? 2 : 5 }));
  const calls = ["find", "book"].map((name) => ({ id: name, type: "function", function: { name, arguments: "{}" } }));
  const messages = [
    { role: "user", content: "Hi" },
    { role: "assistant", tool_calls: calls },
  ];
  const cwd = scratch({
    "t.jsonl": JSON.stringify({ messages }),
    "a.yaml": `scale: 1-5\npassAt: 3\nrequests: per-call\ncombine: mean\nreply: { path: grade }\nmessages:\n- user: "{{ call | dump }}"`,
  });
  const judge = ["--judge", "compatible:m", "--base-url", server.url, "--rubric", "a.yaml"];
  const first = await cli(["pass-rate", "t.jsonl", ...judge, "--out", "run"], { cwd });
  expect([first.code, server.requests.length], first.stderr).toEqual([0, 2]);
  rmSync(join(cwd, "a.yaml"));
  const again = await cli(["pass-rate", "run", "--json", "--out", "again"], { cwd });
  expect(JSON.parse(again.stdout || "{}"), again.stderr).toMatchObject({
    rawRate: { value: 1 },
    passMark: { passAt: 3, scale: "1..5" },
  });
  expect(first.stdout).toContain("The pass mark is 3 on the scale 1..5.");
});

describe("a rubric's problems", () => {
  it("come all at once", () => {
    const message = faultOf({
      "a.md": "---\nmetrcs: [overall]\nvalues: 3\nreply: { pattern: '(' }\n---\n{{input}} {{output}}",
    });
    expect(message).toMatch(/has 5 problems.*metrcs.*values.*unknown placeholder.*its scale is.*pattern cannot/s);
  });

  it.each([
    ["a.md", "{{input}} {{output}} {{today}}"],
    ["a.md", "---\npassAt: 3\nscale: 1-5\n---\n{outputs}"],
    ["a.md", "{{user_input}} {{available_tools}} {{tool_selection}}"],
    ["a.md", "{{context}} {{tool_calls}}"],
    ["a.md", "{{question}} {{foo}}"],
    ["a.md", `\${question} \${response}`],
    ["a.md", "{% for m in history %}{{ m.content }}{{ m.tool_calls }}{% endfor %}{% if strict %}!{% endif %}"],
    ["a.json", '[{"role": "user", "content": "{{question}} {{response}}"}]'],
    ["a.prompty", "---\nname: A\n---\nuser:\n{{question}} {{tool_calls}}"],
  ])("end with settings that work when pasted, and that show the request and the calls: %s %j", (name, text) => {
    const pasted = /^---\n.*\n---$/ms.exec(faultOf({ [name]: text }))?.[0];
    const files =
      name === "a.md"
        ? { [name]: `${pasted}\n${text.replace(/^---.*---\n/s, "")}` }
        : { "b.md": `${pasted}`, [name]: text };
    expect(sent(files)).toMatch(/Book Zo.*find.*12345678901234567890/s);
  });
});
