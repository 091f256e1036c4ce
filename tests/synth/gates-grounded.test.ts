import { describe, expect, it } from "vitest";
import { Passage } from "../../pipeline/synth/gates/grounded.js";
import { given, goal, linear, run, step } from "./gates-records.js";

describe("reading values back", () => {
  it.each([
    [5, "wait 5."],
    [5, "a 5-day window"],
    [20, "from 10-20"],
    [-5, "at -5 degrees"],
    [25, "Twenty-five minutes"],
    [12, "a dozen"],
    [24, "two dozen"],
    [6, "half a dozen"],
    [120, "a hundred and twenty"],
    [1500, "fifteen hundred"],
    [200, "between one hundred and two hundred"],
    [12505, "twelve thousand, five hundred and five"],
    [250000, "two hundred and fifty thousand"],
    [12500, "12,500 units"],
    [12500, "12.5k"],
    [1100, "1.1k"],
    [1200.5, "$1,200.50,"],
    [0.07, "7%"],
    ["2027-03-03", "on 3 March 2027"],
    ["2027-03-03", "March 3rd, 2027"],
    ["2027-03-03", "the 3rd of March 2027"],
    ["2027-09-21", "by 2027-09-21."],
    ["next_day_air", "by Next Day Air"],
    ["INC005", "(inc005's)"],
    ["a@example.com", "mail a@example.com."],
    ["北京", "我想去北京玩"],
  ])("finds %j in %j", (value, text) => expect(new Passage(text).states(value)).toBe(true));

  it.each([
    [5, "15, 50, INC005, ALR-5, 5.5, 2.5, 5:30, 5k, 5,000 or -5"],
    [500, "12,500"],
    [12, "12,500 or 12.5k"],
    [5, "twenty-five or five hundred"],
    [20, "twenty-five"],
    [6, "sixty or sixteen"],
    [100, "one hundred and five"],
    [1, "This one came up"],
    [3, "3 March 2027 or 2027-03-03"],
    ["5", "5.5"],
    ["2027-03-03", "13 March 2027, 3 May 2027, 3 March 2028 or March 30, 2027"],
    ["INC005", "INC0055"],
    ["db-1", "db-12 or old-db-1"],
    ["low", "below"],
  ])("does not find %j in %j", (value, text) => expect(new Passage(text).states(value)).toBe(false));
});

describe("the grounded gate", () => {
  const properties = {
    mode: { enum: ["sms", "push"] },
    filter: { properties: { size: { default: 10 } } },
    urgent: { type: "boolean" },
  };
  const outcome = (args: object, query: string, more: object = {}) =>
    run("grounded", {
      queries: { default: query },
      tools: [{ name: "act", parameters: { properties } }],
      expected: [step("s1", "act", args)],
      ...more,
    }).outcome;
  const stating = (value: unknown, wording?: string) => ({ goals: [goal("done", given("kind", value, wording))] });

  it.each(["easy", "medium", "hard"])("rejects a value that only the %s query loses", (difficulty) => {
    const queries = { ...linear().queries, [difficulty]: "Page the owner of INC005 for 250 minutes." };
    expect(run("grounded", linear({ queries })).detail).toBe(
      `The ${difficulty} query does not give 25, the "minutes" of s3 (send_page).`,
    );
  });

  it("looks at every depth, where a default needs no mention", () => {
    expect(outcome({ filter: { size: 10, tags: ["red", "blue"] } }, "red or blue")).toBe("passed");
    expect(outcome({ filter: { size: 11, tags: ["red"] } }, "red or blue")).toBe("failed");
    expect(outcome({ filter: { tags: ["red", "green"] } }, "red or blue")).toBe("failed");
  });

  it("needs one of the allowed values, unless the key may be left out", () => {
    expect(outcome({ city: { $oneOf: ["NYC", "New York"] } }, "in New York")).toBe("passed");
    expect(outcome({ city: { $oneOf: ["NYC", "New York"] } }, "in York")).toBe("failed");
    expect(outcome({ city: { $oneOf: ["NYC"], $optional: true } }, "in York")).toBe("passed");
  });

  it("takes values from the history and from earlier outputs, but not from later ones", () => {
    const steps = [step("s1", "act", {}, { output: { ids: ["T-9"] } }), step("s2", "act", { id: "T-9" })];
    expect(outcome({ id: "T-9" }, "Do it", { history: [{ role: "user", content: "It is T-9" }] })).toBe("passed");
    expect(outcome({}, "Do it", { expected: steps })).toBe("passed");
    expect(outcome({}, "Do it", { expected: steps.toReversed() })).toBe("failed");
  });

  it("takes a given's wording, for that value alone, and never a wrong number or date", () => {
    expect(outcome({ mode: "sms" }, "by text message", stating("sms", "text message"))).toBe("passed");
    expect(outcome({ mode: "sms" }, "by phone", stating("sms", "text message"))).toBe("failed");
    expect(outcome({ mode: "push" }, "by text message", stating("sms", "text message"))).toBe("failed");
    expect(outcome({ count: 13 }, "a dozen", stating(13, "a dozen"))).toBe("failed");
    expect(outcome({ count: 5 }, "twenty-five", stating(5, "five"))).toBe("failed");
    expect(outcome({ on: "2027-03-04" }, "3 April 2027", stating("2027-03-04", "3 April 2027"))).toBe("failed");
  });

  it("neither passes nor fails an unnamed flag or enum on a record without goals", () => {
    expect(outcome({ mode: "sms", urgent: true }, "Text them now")).toBe("skipped");
    expect(outcome({ mode: "sms" }, "Send an SMS")).toBe("passed");
    expect(outcome({ urgent: true, count: 4 }, "Text them now")).toBe("failed");
    expect(outcome({ urgent: true }, "Text them now", stating(true))).toBe("failed");
  });
});
