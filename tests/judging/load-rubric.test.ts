import { describe, expect, it } from "vitest";
import { type LoadRubricOptions, loadRubric } from "../../pipeline/judging/rubric/load-rubric.js";
import { renderer } from "../../pipeline/judging/rubric/render.js";
import type { Rubric } from "../../pipeline/judging/rubric/rubric.js";
import { CACHE_MARKS } from "../../pipeline/models/cache-marks.js";
import { InputError } from "../../pipeline/records/errors.js";
import type { Condition } from "../../pipeline/records/verdict.js";
import { scratch } from "../support/files.js";

function load(text: string, options: Partial<LoadRubricOptions> = {}, files = {}) {
  const folder = scratch({ "mine.md": text, ...files });
  return loadRubric("mine.md", { folder, conditions: ["without-gt"], ...options });
}
const withSettings = (settings: string, body = "{{calls}}") => `---\n${settings}\n---\n${body}`;
const passFail = (body: string, settings = "") => withSettings(`scale: pass/fail${settings && `\n${settings}`}`, body);

function request(rubric: Rubric, condition: Condition = "without-gt") {
  const groundTruth = condition === "without-gt" ? undefined : [];
  return renderer(rubric, rubric.metrics)({ query: "Q", tools: [], calls: [], groundTruth }, condition);
}
const sent = (rubric: Rubric, condition?: Condition) => request(rubric, condition).messages.at(-1)?.content;

describe("a production prompt", () => {
  it("is sent as written, with its system message and no response schema", () => {
    const body = 'Reply {"a": {"pass": true}} or {x} or {query}.\n{{ query }} {{{calls}}}\n';
    expect(request(load(passFail(body, "system: Judge {{query}}")))).toEqual({
      [CACHE_MARKS]: [],
      messages: [
        { role: "system", content: "Judge Q" },
        { role: "user", content: 'Reply {"a": {"pass": true}} or {x} or {query}.\nQ []\n' },
      ],
    });
  });

  it.each([
    ["{ input: query, output: calls }", "{{input}} {{ output }}", "Q []"],
    ["{ input: query, output: calls }", '{input} {output} {"a": {"b": 1}}', 'Q [] {"a": {"b": 1}}'],
    ["{ input: query, output: calls }", '{input} {output} {{"a": {{"b": 1}}}}', 'Q [] {"a": {"b": 1}}'],
    ['{ "{{item.input}}": "{{query}}" }', "{{item.input}} {{calls}}", "Q []"],
    ["{ $IN: query, $IN_FULL: calls }", "$IN $IN_FULL", "Q []"],
    ["{ grade: literal }", "{calls} GRADE: {grade}", "[] GRADE: {grade}"],
  ])("keeps its own placeholders: %s in %s", (variables, body, expected) => {
    expect(sent(load(passFail(body, `variables: ${variables}`)))).toBe(expected);
  });

  it("says that the ground truth is not provided, outside a section", () => {
    expect(sent(load(passFail("{{calls}} {{groundTruth}}")))).toBe("[] (not provided)");
  });

  it("shows a false ground truth with the true one's file", () => {
    const files = { "with.txt": "With {{calls}} {{groundTruth}}" };
    const conditions: Condition[] = ["with-gt", "corrupted-gt", "echo-gt", "without-gt"];
    const rubric = load(passFail("Without {{calls}}", "conditions: { with-gt: with.txt }"), { conditions }, files);
    expect(conditions.map((condition) => sent(rubric, condition))).toEqual([
      ...Array(3).fill("With [] []"),
      "Without []",
    ]);
  });

  it.each([
    "[sequence]",
    "{ sequence: sequence }",
    "[{ name: sequence, reference: sequence }]",
    "{ sequence: { reference: sequence } }",
  ])("takes the metrics %s", (metrics) => {
    expect(load(passFail("{{calls}}", `metrics: ${metrics}`)).metrics).toEqual([
      { name: "sequence", reference: "sequence" },
    ]);
  });

  it("lets the caller's pass mark replace its own", () => {
    const text = withSettings("scale: 1-10\npassAt: 6");
    expect([load(text).scale.passAt, load(text, { passAt: 9 }).scale.passAt]).toEqual([6, 9]);
  });

  it("takes its scale from a map of grades", () => {
    expect(load(withSettings("reply: { map: { C: 1, P: 0.5, I: 0 } }")).scale.levels).toEqual([0, 0.5, 1]);
  });

  it("reads the same when saved on Windows", () => {
    const text = passFail("A\n{{#groundTruth}}\nB\n{{/groundTruth}}\n{{calls}}\n");
    expect(load(`\uFEFF${text.replaceAll("\n", "\r\n")}`)).toEqual(load(text));
  });
});

describe("a file with no front matter", () => {
  it.each([
    ["Rate the plan from 1 to 10, with 1-2 sentences of reason.", "1-10"],
    ["Give a score between one and five.", "1-5"],
    ["Use a scale of 1 (worst) to 7 (best).", "1-7"],
    ['Reply {"score": <0-100>}', "0-100"],
    ["Give a score from 0.0 to 1.0.", "0..1"],
    ["Score it 0 (wrong), 0.5 (partly), or 1 (right).", "0,0.5,1"],
    ["Score it 1 or 0.", "pass/fail"],
    ["Answer PASS if it is right, and FAIL if not.", "pass/fail"],
    ["Is it right? Say yes or no.", "pass/fail"],
    ['Reply {"pass": true}', "pass/fail"],
  ])("is one overall score on the scale that it states: %s", (words, scale) => {
    expect(load(`${words}\n{{calls}}`)).toMatchObject({
      name: "mine",
      metrics: [{ reference: "overall" }],
      scale: { name: scale },
      values: true,
    });
  });

  it.each(["Rate the plan.", "Score it out of 10.", "Rate it 1-10, then say pass or fail."])(
    "is refused when its scale would be a guess: %s",
    (words) => expect(() => load(`${words}\n{{calls}}`)).toThrow(/mine\.md:1: .*scale: /),
  );

  it.each([
    ["{", "}"],
    ["{{", "}}"],
  ])("may be in the paper's form, with JSON written as %s %s", (open, close) => {
    const names = ["tool_selection", "parameter_structure", "sequence", "query_coverage"];
    const form = (a: string, b: string) =>
      `${a}${names.map((name) => `"${name}_accuracy": ${a}"accuracy": 1${b}`)}${b}`;
    const text = `${form(open, close)}\n{user_message} {available_tools} {generated_tool_calls} {expected_responses}`;
    const rubric = load(text, { conditions: ["with-gt"] });
    expect(rubric).toMatchObject({ values: false, responseSchema: false, scale: { levels: [0, 0.5, 1] } });
    expect(rubric.metrics).toEqual(names.map((reference) => ({ name: `${reference}_accuracy`, reference })));
    expect(sent(rubric, "with-gt")).toBe(`${form("{", "}")}\nQ [] [] []`);
  });
});

describe("a faulty rubric is refused with its line and the fix", () => {
  it.each([
    [withSettings("scale: 1-5\nmetrcs: [overall]"), /:3: .*Did you mean "metrics"/],
    [passFail("{{calls}}\n{{qeury}}"), /:5: unknown placeholder \{\{qeury\}\}.*Did you mean "query"/],
    [passFail("{calls}\n{input}"), /:5: unknown placeholder \{input\}.*variables/s],
    [
      passFail("{{user_request}} {{tool_definitions}} {{tool_calls}} {{expected_calls}} {{today}} {{today}}"),
      /\{ user_request: query, tool_definitions: tools, tool_calls: calls, expected_calls: groundTruth, today: literal \}/,
    ],
    [passFail("{{calls}} {{constructor}}"), /:4: unknown placeholder/],
    [passFail("{{calls}} {% if x %}"), /:4: .*Jinja.*never closed/],
    [passFail("{{calls}} {% if x %}", "syntax: plain"), /:5: .*template logic/],
    [passFail("{{calls}}\n{{#groundTruth}}"), /:5: .*never closed/],
    [passFail("{{calls}}\n{{/messages}}"), /:5: .*not open/],
    [passFail("{{#tools}}{{calls}}{{/tools}}", "syntax: plain"), /:5: unknown section/],
    [passFail("{{query}}"), /:4: .*never shows the plan.*\{\{calls\}\}/],
    [passFail("{{#groundTruth}}{{calls}}{{/groundTruth}}"), /:4: .*never shows the plan/],
    [passFail("{{calls}}", "variables: { a: qury }"), /:3: .*Did you mean "query"/],
    [passFail("{{calls}}", "reply:\n  pattern: '(a'"), /:4: reply.pattern: the pattern cannot be used/],
    [passFail("{{calls}}", "reply: { pattern: (a) }\nmetrics: [sequence, overall]"), /:3: .*no group/],
    [passFail("{{calls}}", "reply: { pattern: (a) }\nresponseSchema: true"), /:4: .*Remove one/],
    [passFail("{{calls}}", "reply: { map: { A: 3 } }"), /:3: .*not on the scale/],
    [passFail("{{calls}}", "metrics:\n  a: overall\n  b: overall"), /:5: .*both held to overall/],
    [passFail("{{calls}}", "metrics: [helpfulness]"), /:3: .*not a reference metric/],
    [passFail("{{calls}}", "metrics: [argument_values]\nvalues: false"), /:3: .*values do not count/],
    [passFail("{{calls}}", "metrics: [sequence, overall]\nrequests: per-metric"), /:6: .*same request/],
    [passFail("{{calls}} {{metric}}", "metrics: [sequence, overall]"), /:5: .*requests: per-metric/],
    [passFail("{{calls}} {{criteria}}"), /has none/],
    [passFail("{{calls}}", "conditions: { with-gt: gone.md }"), /:3: .*no file/],
    [withSettings("scale: big"), /:2: .*not a scale/],
    [withSettings("scale: 1-5\npassAt: 9"), /:3: .*pass mark/],
    ["\n", /:1: the file is empty/],
    ["---\nscale: 1-5\n{{calls}}", /:1: the front matter is never closed/],
  ])("%j", (text, message) => {
    expect(() => load(text)).toThrow(InputError);
    expect(() => load(text)).toThrow(message);
  });

  it.each(["with-gt", "corrupted-gt", "echo-gt"] as const)(
    "when it cannot show the ground truth for %s",
    (condition) => {
      expect(() => load(passFail("{{calls}}"), { conditions: [condition] })).toThrow(/mine\.md:4: .*without-gt alone/);
    },
  );

  it("when its name is misspelt", () => {
    expect(() => loadRubric("thorogh", { folder: scratch(), conditions: [], place: "--rubric" })).toThrow(
      /^--rubric: .*Did you mean "thorough"/,
    );
  });
});
