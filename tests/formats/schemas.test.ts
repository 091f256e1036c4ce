import { describe, expect, it } from "vitest";
import { readPackageFile } from "../../pipeline/records/package-files.js";
import { DIFFICULTIES, PLAN_STATUSES } from "../../pipeline/records/plan.js";
import { TOPOLOGIES } from "../../pipeline/records/record.js";
import { checkSchema, createAjv } from "../../pipeline/records/schema-check.js";
import { explainSchemaErrors } from "../../pipeline/records/schema-errors.js";
import { schemaProblems } from "../../pipeline/records/tool-schema.js";

describe("checkSchema", () => {
  const record = { id: "a", query: "q", expected: [], history: [{ role: "usr" }] };

  it("follows references between files, and adds the key path to the place", () => {
    const message = 'here: history[0].role: "usr" is not allowed here. Did you mean "user"?';
    expect(() => checkSchema("record", record, "here")).toThrow(message);
  });

  it("lets a function name the place", () => {
    expect(() => checkSchema("record", record, JSON.stringify)).toThrow('["history",0,"role"]: "usr"');
  });

  it("has schemas that list the same names as the code", () => {
    const [ofRecord, ofPlan] = ["record", "plan"].map(
      (name) => JSON.parse(readPackageFile(`schemas/${name}.schema.json`)).properties,
    );
    expect(ofRecord.topology.enum).toEqual(TOPOLOGIES);
    expect(Object.keys(ofRecord.queries.properties)).toEqual(DIFFICULTIES);
    expect([ofPlan.difficulty.enum, ofPlan.status.enum]).toEqual([DIFFICULTIES, PLAN_STATUSES]);
  });
});

describe("a value that fits no branch of a union", () => {
  const branch = (properties: object) => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const anyOf = [{ type: "string" }, branch({ plans: {} }), branch({ name: {}, model: { type: "string" } })];

  it.each([
    [5, [], "expected text or an object of keys and values, but found 5"],
    [{ name: "a", modle: "b" }, ["modle"], 'unknown key "modle"'],
    [{ name: "a" }, [], 'the key "model" is missing'],
    [{ name: "a", model: 4 }, ["model"], "expected text, but found 4"],
  ])("is told of the branch that it is nearest to: %j", (value, path, problem) => {
    const validate = createAjv().compile({ anyOf });
    validate(value);
    expect(explainSchemaErrors(validate.errors ?? [], value)).toMatchObject({ path, problem });
  });
});

describe("schemaProblems", () => {
  const properties = {
    count: { type: "integer" },
    unit: { $ref: "#/$defs/unit" },
    ids: { anyOf: [{ type: "array", items: { type: "integer" } }, { type: "null" }] },
    range: { type: "object", properties: { max: { type: "number" } }, required: ["max"] },
    odd: { type: "dict", pattern: "(?P<x>" },
  };
  const tools = [
    { name: "f", parameters: { properties, required: ["count"], $defs: { unit: { enum: ["km"] } } } },
    { name: "open", parameters: { properties: {}, additionalProperties: true } },
    { name: "bare" },
  ];
  const wire = { $from: "s1.x" };

  it.each([
    ["g", {}, ["unknown-tool"]],
    ["f", { constructor: 1 }, ["missing-argument", "unknown-argument"]],
    ["f", { count: "7", unit: "mi", ids: ["a"], range: {} }, Array(4).fill("wrong-type")],
    ["f", { count: wire, unit: { $join: ["k", wire] }, ids: [1, wire], range: wire }, []],
    ["f", { count: { $oneOf: [1, "one"] }, extra: { $oneOf: [], $optional: true }, range: { max: wire } }, []],
    ["f", { count: { $oneOf: ["one", 1] }, odd: 1 }, ["wrong-type"]],
    ["open", { anything: 1 }, []],
    ["bare", { anything: 1 }, []],
  ])("finds in %s(%j): %j", (name, args, kinds) => {
    expect(schemaProblems([{ name, arguments: args }], tools).map(({ kind }) => kind)).toEqual(kinds);
  });

  it("names the call and the value at fault", () => {
    const calls = [1, "far"].map((max) => ({ name: "f", arguments: { count: 1, range: { max } } }));
    const message = 'f, argument "range.max": expected a number, but found "far".';
    expect(schemaProblems(calls, tools)).toEqual([{ index: 1, kind: "wrong-type", message }]);
  });

  it("finds nothing where the data came without tools", () => {
    expect(schemaProblems([{ name: "f", arguments: {} }], [])).toEqual([]);
  });
});
