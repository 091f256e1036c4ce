import { describe, expect, it } from "vitest";
import { readDataset } from "../../pipeline/formats/dataset.js";
import { recordFromJson, recordToJson } from "../../pipeline/formats/own-files.js";
import { shapeOf } from "../../pipeline/records/graph.js";
import { Gatekeeper } from "../../pipeline/synth/gates/gates.js";
import { hasPublicData, publicData } from "../support/files.js";
import { enriched, from, goal, linear, run, step, TOOLS, withStep } from "./gates-records.js";

const failure = (detail: RegExp) => ({ outcome: "failed", detail: expect.stringMatching(detail) });
const withTool = (name: string, changes: object) =>
  linear({ tools: TOOLS.map((tool) => (tool.name === name ? { ...tool, ...changes } : tool)) });
const withPage = (args: object) => withStep(linear(), "s3", { arguments: args, dependsOn: ["s1", "s2"] });

describe("records with goals and effects", () => {
  it.each([linear(), enriched()])("$id reads back equal, and passes every gate", (record) => {
    const read = recordFromJson(recordToJson(record), String);
    expect(read).toEqual(record);
    expect(new Gatekeeper().check(read).map(({ outcome }) => outcome)).toEqual(Array(6).fill("passed"));
  });

  it("names the place of a broken goal", () => {
    const json = recordToJson(linear({ goals: [goal("team paged", { kind: "incident" })] }));
    expect(() => recordFromJson(json, (path) => path.join("/"))).toThrow(/goals\/0\/using\/0.*value/s);
  });

  it("skips, with a reason, what does not apply to a bare record", () => {
    const bare = linear({ tools: [], goals: undefined, topology: undefined, queries: {} });
    expect(new Gatekeeper().check(bare).map(({ detail }) => detail)).toEqual([
      "It has no tool schemas.",
      expect.stringMatching(/no topology/),
      "It has no query.",
      "It has no medium or hard query.",
      undefined,
      "It has no goals.",
    ]);
  });
});

describe("the schema gate", () => {
  const returning = (type: string) => ({ returns: { properties: { team: { type } } } });
  it.each([
    [withTool("send_drill", { parameters: { type: "text" } }), /send_drill is not valid JSON Schema/],
    [withTool("send_drill", { returns: { pattern: "(" } }), /"returns" of send_drill is not valid/],
    [withTool("send_drill", { returns: { $ref: "#/definitions/gone" } }), /"returns" of send_drill is not valid/],
    [withTool("send_drill", { effects: { takes: {}, gives: {} } }), /no kind for "team"/],
    [withTool("send_drill", { name: "send_page" }), /one name/],
    [withStep(linear(), "s3", { name: "send_fax" }), /no tool named "send_fax"/],
    [withPage({}), /needs the argument "team"/],
    [withPage({ team: from("s2.team"), minutes: "25" }), /argument "minutes"/],
    [withPage({ team: from("s2.squad") }), /get_owner returns no "squad"/],
    [withPage({ team: from("s2.team.id") }), /get_owner returns no "id"/],
    [withPage({ team: from("s2") }), /type is object, not string/],
    [withTool("get_owner", returning("integer")), /type is integer, not string/],
    [withPage({ team: from("s1.service") }), /kind is service, not team/],
  ])("rejects fault %#", (record, detail) => expect(run("schema", record)).toEqual(failure(detail)));
});

describe("shapes", () => {
  it.each([
    ["a b:a c:b", "linear"],
    ["a b:a c:a,b", "linear"],
    ["a b:a c:a d:c", "fan-out"],
    ["a b c:a d:b,c", "fan-in"],
    ["a b:a c:a d:a,b,c e:d", "diamond"],
    ["a", undefined],
    ["a b", undefined],
    ["a b:a c d:c", undefined],
    ["a b c:a,b d:c e:c", undefined],
    ["a b:a c:a d:b,c e:a", undefined],
    ["a b:a,c c:b", undefined],
  ])("%s is %s", (graph, shape) => {
    const steps = graph.split(" ").map((text) => ({ id: text[0], dependsOn: text.slice(1).match(/\w/g) ?? [] }));
    expect(shapeOf(steps)).toBe(shape);
  });
});

describe("the graph gate", () => {
  it.each([
    [withStep(linear(), "s1", { dependsOn: ["s3"] }), /cycle/],
    [withStep(linear(), "s2", { dependsOn: [] }), /s2 uses the output of s1 without/],
    [withStep(linear(), "s2", { dependsOn: ["s1", "s9"] }), /"s9", which is not a step/],
    [linear({ topology: "diamond" }), /its shape is linear/],
    [linear({ topology: "loop-like" }), /no tool is repeated/],
    [linear({ topology: "optional-enrichment" }), /no step is optional/],
    [withStep(linear(), "s2", { name: "get_incident" }), /a tool is repeated/],
    [enriched({ topology: "diamond" }), /a step is optional/],
    [withStep(enriched(), "s2", { optional: true }), /"team", which send_page requires/],
    [withStep(enriched(), "s4", { arguments: { team: from("s2.team") } }), /No optional step feeds/],
  ])("rejects fault %#", (record, detail) => expect(run("graph", record)).toEqual(failure(detail)));
});

describe("the tool-names gate", () => {
  it.each([
    [{ medium: "Use get_owner." }, "failed"],
    [{ hard: "Just Send  Drill, please" }, "failed"],
    [{ easy: "Use get_owner.", hard: "Target owners, and resend pages." }, "passed"],
  ])("on %j: %s", (queries, outcome) => expect(run("tool-names", linear({ queries })).outcome).toBe(outcome));
});

describe("the distinct gate", () => {
  const other = (changes: object) => enriched({ id: "other", ...changes });
  const renamed = [
    step("x", "get_incident", { incident: "INC005" }),
    step("y", "get_owner", { service: from("x.service") }),
    step("z", "send_page", { minutes: 25, team: from("y.team") }),
  ];
  it.each([
    [other({ id: "linear" }), /its id with the earlier record "linear"/],
    [other({ queries: { easy: ` ${linear().queries.hard.toUpperCase().replace(" ", "\n ")}` } }), /its easy query/],
    [other({ expected: renamed.toReversed() }), /its calls and values/],
  ])("rejects repeat %#", (record, detail) => {
    const keeper = new Gatekeeper();
    expect(keeper.admit(linear())).toBeUndefined();
    expect(keeper.check(record)[4]).toEqual({ gate: "distinct", ...failure(detail) });
  });

  it("tells apart the same calls with other values", () => {
    const keeper = new Gatekeeper();
    keeper.check(linear());
    const changed = withStep(other({ expected: renamed }), "x", { arguments: { incident: "INC006" } });
    expect(keeper.check(changed)[4].outcome).toBe("passed");
  });

  it("remembers a failed record when checking, but not when admitting", () => {
    const [checker, admitter] = [new Gatekeeper(), new Gatekeeper()];
    checker.check(linear({ topology: "diamond" }));
    expect(checker.admit(linear())?.gate).toBe("distinct");
    expect(admitter.admit(linear({ topology: "diamond" }))?.gate).toBe("graph");
    expect(admitter.admit(linear())).toBeUndefined();
  });
});

describe.skipIf(!hasPublicData)("the gates on public data", () => {
  it.each([[["nestful"]], [["bfcl/questions.jsonl", "bfcl/possible_answers.jsonl"]]])(
    "find most of %j sound, and far less grounded once the queries are swapped",
    async (paths) => {
      const options = { warn: () => {}, seed: 1 };
      const { records } = await readDataset(
        paths.map((path) => publicData(path)),
        options,
      );
      const failing = (gate: string, some) => some.filter((record) => run(gate, record).outcome === "failed").length;
      const swapped = records.map((record, index) => ({ ...record, queries: records.at(index - 50).queries }));
      expect(failing("graph", records) / records.length).toBeLessThan(0.02);
      expect(failing("schema", records) / records.length).toBeLessThan(0.5);
      expect(failing("grounded", records) / records.length).toBeLessThan(0.5);
      expect(failing("grounded", swapped) / records.length).toBeGreaterThan(0.9);
    },
  );
});
