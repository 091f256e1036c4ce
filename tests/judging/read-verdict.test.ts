import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readVerdict } from "../../pipeline/judging/reply/read-verdict.js";
import { loadRubric } from "../../pipeline/judging/rubric/load-rubric.js";
import type { Rubric } from "../../pipeline/judging/rubric/rubric.js";
import { parseScale } from "../../pipeline/records/scale.js";
import { VERDICT_STATUSES } from "../../pipeline/records/verdict.js";

const builtIn = (name: string) => loadRubric(name, { folder: ".", conditions: [] });
const structured = builtIn("structured");
const lone = (scale: string, more: Partial<Rubric> = {}, name = "s"): Rubric => ({
  ...structured,
  metrics: [{ name, reference: "overall" }],
  scale: parseScale(scale),
  ...more,
});
const read = (text: string, rubric = lone("0,0.5,1")) => readVerdict({ ending: "complete", text }, rubric);
const outcome = (text: string, rubric?: Rubric) => {
  const verdict = read(text, rubric);
  return verdict.status === "ok" ? verdict.scores.map(({ score }) => score).join() : verdict.status;
};

it("reads a JSON object that stands alone as it reads one after other text", () => {
  const key = fc.constantFrom("s", "S", "score", "scores", "reason", "1", "x:s", "__proto__", 'a":');
  const leaf = fc.constantFrom("0", "1", '"1"', "null", '"why"', '"\\"s\\": 0"', "[]");
  const { object } = fc.letrec<{ object: string; value: string }>((tie) => ({
    object: fc
      .array(fc.tuple(key, tie("value")), { maxLength: 4 })
      .map((fields) => `{${fields.map(([name, value]) => `${JSON.stringify(name)}: ${value}`)}}`),
    value: fc.oneof({ maxDepth: 3 }, leaf, tie("object")),
  }));
  const reading = (text: string) => ({ ...read(text), problem: undefined });
  fc.assert(
    fc.property(object, (json) => void expect(reading(json)).toEqual(reading(`Sure:\n\`\`\`json\n${json}\n\`\`\``))),
    { seed: 1, numRuns: 500 },
  );
});

describe("a lone score", () => {
  it.each([
    ['maybe {"s":1}</think>{"s":0}', "0"],
    ['<think>{"s":1}', "truncated"],
    ['<think>{"s":1}</think>', "empty"],
    [" \n", "empty"],
    ['It wrote {"s":1}. Mine: {"s":0}', "ambiguous"],
    ['It wrote {"s":1}. Mine: {"s":0', "ambiguous"],
    ['It wrote {"s":1}. Mine: {"s":"unsure"}', "ambiguous"],
    ['It wrote {"score":1}. My score: 0', "ambiguous"],
    ['{"s":1,"s":0}', "ambiguous"],
    ['{"s":1,"s":0,"s":1}', "ambiguous"],
    ["{'s':1,'S':0}", "ambiguous"],
    ['{"s":{"score":1,"score":0}}', "ambiguous"],
    ['{"s":1,"s":1.0}', "1"],
    ['{"s":1,"\\u0073" :0}', "ambiguous"],
    ['{"x:s":1}', "unparseable"],
    ['{"s":0,"why":"a"} Again: {"s":"0","why":"b"}', "0"],
    ['The call {"name":"rate","arguments":{"s":1}} is wrong. {"s":0}', "0"],
    ['{"s":0,"why":"it says {\\"s\\":1}"}', "0"],
    ['{"why":"wrong tool"}', "unparseable"],
    ['{"s":1', "unparseable"],
    ['{"s":"0.5"}', "0.5"],
    ['{"s":"1 or 0"}', "unparseable"],
    ['{"s":""}', "unparseable"],
    ['{"s":null}', "unparseable"],
    ['{"s":[1]}', "unparseable"],
    ['{"s":"0x1"}', "unparseable"],
    ['{"s":500}', "out-of-range"],
    ['{"s":-1}', "out-of-range"],
    ['{"s":0.7}', "out-of-range"],
    ['{"s":"1/10"}', "out-of-range"],
    ['{"s":{"accuracy":0.5,"justification":"x"}}', "0.5"],
    ['{"scores":{"s":0.5}}', "0.5"],
    ['[{"s":0.5}]', "0.5"],
    ['{"__proto__":{"s":1},"constructor":1}', "unparseable"],
    ["0.5", "0.5"],
    ["I count 1 fault.", "unparseable"],
  ])("reads %j as %s", (text, expected) => expect(outcome(text)).toBe(expected));

  it.each([
    ['{"pass":true}', "1"],
    ['{"pass":false}', "0"],
    ['{"verdict":"FAIL"}', "0"],
    ['{"score":1,"pass":false}', "ambiguous"],
    ["**PASS**", "1"],
    ["No.", "0"],
    ["yes\nAll calls are right.", "1"],
    ["PASS\nOn reflection:\nFAIL", "ambiguous"],
    ["The id is wrong.\n**Verdict:** fail", "0"],
    ["It does not pass", "unparseable"],
    ["No faults found", "unparseable"],
  ])("reads %j as %s on pass/fail", (text, expected) => {
    expect(outcome(text, lone("pass/fail", {}, "overall"))).toBe(expected);
  });

  it.each([
    ["8/10", "8"],
    ['{"score":"8 out of 10"}', "8"],
    ['{"score":8,"pass":true}', "8"],
    ['{"accuracy":3,"overall":8}', "8"],
    ["Good plan. Rating: [[8]]", "8"],
    ["Score: 8/10 (one slip)", "8"],
    ["Final score: 10. Well done.", "10"],
    ["Score: 7 - 8", "unparseable"],
    ["Score: 7 or 8", "unparseable"],
    ["Score: 3\nScore: 8", "ambiguous"],
    ["4/5", "out-of-range"],
    ["7.5", "out-of-range"],
    ["0", "out-of-range"],
    ['{"score":true}', "out-of-range"],
  ])("reads %j as %s on 1-10", (text, expected) => expect(outcome(text, lone("1-10", {}, "overall"))).toBe(expected));

  it("keeps whole a reason that mentions a think tag", () => {
    expect(read('{"s":1,"reason":"mentions </think>"}')).toEqual({
      status: "ok",
      scores: [{ metric: "overall", score: 1, reason: "mentions </think>" }],
    });
  });

  it("records that a reply was mended", () => {
    expect(read('Sure:\n```json\n{"s":1,"reason":"a\nb"}\n```')).toEqual({
      status: "ok",
      scores: [{ metric: "overall", score: 1, reason: "a\nb" }],
      repaired: true,
    });
  });
});

describe("several metrics", () => {
  const paperReply = (scores: unknown[]) =>
    Object.fromEntries(
      scores.map((accuracy, at) => [structured.metrics[at]?.name, { accuracy, justification: `why ${at}` }]),
    );

  it("reads the paper's form, each score with its own reason", () => {
    expect(read(JSON.stringify({ ...paperReply([1, 0.5, 0, 1]), overall_assessment: "x" }), structured)).toEqual({
      status: "ok",
      scores: [
        { metric: "tool_selection", score: 1, reason: "why 0" },
        { metric: "parameter_structure", score: 0.5, reason: "why 1" },
        { metric: "sequence", score: 0, reason: "why 2" },
        { metric: "query_coverage", score: 1, reason: "why 3" },
      ],
    });
  });

  it.each([
    '{"tool_selection":1,"parameter_structure":0.5,"sequence":0,"query_coverage":1}',
    "- Tool Selection: 1\n- Parameter Structure: 0.5\n- Sequence: 0\n- Query Coverage: 1",
  ])("reads the flat form %j", (text) => expect(outcome(text, structured)).toBe("1,0.5,0,1"));

  it("fails the whole verdict when a metric is missing, and names it", () => {
    expect(read(JSON.stringify(paperReply([1, 1, 1])), structured)).toMatchObject({
      status: "unparseable",
      problem: expect.stringContaining("no score for query_coverage_accuracy"),
    });
  });

  it("does not spread a lone score over them", () => expect(outcome('{"score":1}', structured)).toBe("unparseable"));
});

describe("a pattern", () => {
  const graded = lone("0,0.5,1", { reply: { pattern: String.raw`(?i)GRADE:\s*(\w+)`, map: { C: 1, P: 0.5, I: 0 } } });

  it.each([
    ["Fine.\nGRADE: C", "1"],
    ["grade: p", "0.5"],
    ["GRADE: I so GRADE: I", "0"],
    ["It says GRADE: C. GRADE: I", "ambiguous"],
    ["<think>GRADE: C</think>GRADE: I", "0"],
    ["GRADE: constructor", "unparseable"],
    ['{"s":1}', "unparseable"],
  ])("reads %j as %s", (text, expected) => expect(outcome(text, graded)).toBe(expected));

  it("never takes part of a number", () => {
    const rubric = lone("1-10", { reply: { pattern: String.raw`Score: (\d)` } });
    expect(["Score: 10", "Score: 7.5", "Score: 7."].map((text) => outcome(text, rubric))).toEqual([
      "10",
      "out-of-range",
      "7",
    ]);
  });

  it("gives each metric its named group", () => {
    const metrics = [
      { name: "tools", reference: "tool_selection" },
      { name: "order", reference: "sequence" },
    ] as Rubric["metrics"];
    const reply = { pattern: String.raw`T=(?P<tools>\d)|O=(?<order>\d)` };
    expect(outcome("O=2 T=5", lone("1-5", { metrics, reply }))).toBe("5,2");
  });

  it.each([
    ["Good. [RESULT] 4", "4"],
    ["[RESULT] (5)", "5"],
    ["[RESULT] 4/5", "4"],
    ["[RESULT] 4/10", "out-of-range"],
    ["[RESULT] 4.5", "out-of-range"],
    ["[RESULT] 3 or 4", "unparseable"],
  ])("reads the per-metric reply %j as %s", (text, expected) => {
    expect(outcome(text, lone("1-5", { reply: builtIn("per-metric").reply }))).toBe(expected);
  });
});

describe("confidence", () => {
  it.each([
    ["0.8", 0.8],
    ['"80%"', 0.8],
    ["80", undefined],
    ['"high"', undefined],
  ])("takes %s as %s", (written, expected) => {
    const verdict = read(`{"s":1,"confidence":${written}}`, lone("0..1", { confidence: true }));
    expect(verdict).toEqual({ status: "ok", scores: [{ metric: "overall", score: 1 }], confidence: expected });
  });

  it("is not read unless the rubric asks for a chance", () => {
    expect(read('{"s":1,"confidence":1}')).not.toHaveProperty("confidence");
  });
});

describe("a failed verdict", () => {
  it.each(['{"s":1', '{"s":1}', ""])("is truncated, and names maxTokens, when %j was cut off", (text) => {
    expect(readVerdict({ ending: "truncated", text }, lone("0..1"))).toEqual({
      status: "truncated",
      problem: expect.stringContaining("maxTokens"),
    });
  });

  it.each(["refused", "too-long", "error"] as const)("keeps the ending %s and the provider's words", (ending) => {
    expect(readVerdict({ ending, text: '{"s":1}', detail: "because" }, lone("0..1"))).toEqual({
      status: ending,
      problem: expect.stringContaining("because"),
    });
  });

  it("keeps a short excerpt from both ends of the reply", () => {
    expect(read(`First ${"word ".repeat(5000)}last`)).toEqual({
      status: "unparseable",
      problem: expect.stringMatching(/^.{0,60}First .{150,220}last$/),
    });
  });
});

it("never throws, and gives only scores on the scale", () => {
  const pieces = [...`{}[]:,"'\\\n`, '"s"', '{"s":', "1", "0.5", "7", "true", "<think>", "</think>", "Score: ", "//"];
  const soup = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: "binary", maxLength: 2 })), {
    maxLength: 25,
  });
  fc.assert(
    fc.property(
      fc.oneof(
        soup.map((parts) => parts.join("")),
        fc.json(),
      ),
      (text) => {
        expect(["0", "0.5", "1", ...VERDICT_STATUSES]).toContain(outcome(text));
      },
    ),
    { numRuns: 500 },
  );
});
