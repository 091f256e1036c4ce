import { describe, expect, it } from "vitest";
import { gradesByPattern } from "../../pipeline/judging/reply/grades-by-pattern.js";
import { InputError } from "../../pipeline/records/errors.js";
import { schemaProblems } from "../../pipeline/records/tool-schema.js";

const metric = { name: "overall", reference: "overall" } as const;
const gradesOf = (pattern: string, text: string) =>
  gradesByPattern(text, { pattern, metric, alone: true }).map(({ written }) => written);
const sentence = "The agent looked up the order and then refunded the whole amount to the customer.";

describe("a reply pattern", () => {
  it.each([String.raw`(?:\w+\s*)+GRADE:\s*(\w+)`, String.raw`(?i)(\w+\s*)+grade:\s*(?P<overall>\w+)`])(
    "that backtracks without end, %s, still finds the grade",
    (pattern) => {
      expect(gradesOf(pattern, `${sentence} 😀\nSo GRADE: C`)).toEqual(["C"]);
      expect(gradesOf(pattern, sentence)).toEqual([]);
    },
  );

  it.each([String.raw`(?<=GRADE: )\w(?=\.)`, String.raw`<(?<tag>g)>(?<overall>\w)</\k<tag>>`])(
    "may look around and refer back, as %s does",
    (pattern) => expect(gradesOf(pattern, "GRADE: C. <g>C</g>")).toEqual(["C"]),
  );

  it("is stopped, and named, when it looks around and backtracks without end", () => {
    const read = () => gradesOf(String.raw`(?:\w+\s*)+(?=GRADE)`, sentence);
    expect(read).toThrow(
      expect.objectContaining({
        name: InputError.name,
        message: expect.stringMatching(/reply\.pattern.*\(\?=GRADE\).*Take out/),
      }),
    );
  }, 30_000);
});

describe("a pattern in a tool's schema", () => {
  const properties = {
    title: { type: "string", pattern: String.raw`^(\w+\s?)*$` },
    code: { type: "string", pattern: "^(?!0)[0-9]+$" },
    tags: { type: "object", patternProperties: { "^(a+)+$": { type: "number" } } },
  };
  const problemsOf = (args: Record<string, string | Record<string, string>>) =>
    schemaProblems([{ name: "file", arguments: args }], [{ name: "file", parameters: { properties } }]).length;

  it("gives the right answer however it backtracks", () => {
    expect([sentence, sentence.slice(0, -1)].map((title) => problemsOf({ title }))).toEqual([1, 0]);
    expect([`${"a".repeat(60)}!`, "aa"].map((key) => problemsOf({ tags: { [key]: "x" } }))).toEqual([0, 1]);
    expect(["12", "012", "12"].map((code) => problemsOf({ code }))).toEqual([0, 1, 0]);
  });
});
