import { describe, expect, it } from "vitest";
import { isFitForProbes, probePlan } from "../../pipeline/probes/probe-plans.js";
import { PROBES } from "../../pipeline/probes/probes.js";
import { nearValues } from "../../pipeline/probes/wrong-value.js";
import { seededRandom } from "../../pipeline/stats/random.js";
import { object, planOf, probeNamed, recordOf, step, variants } from "./support.js";

const tools = [
  {
    name: "get_incident",
    description: "Returns an incident.",
    parameters: object({ number: "string", depth: { type: "integer", default: 1 } }, ["number"]),
    returns: object({ team_id: "string", reporter_id: "string", age: "integer" }),
  },
  {
    name: "page_team",
    description: "Pages a team about an outage.",
    parameters: object({ team_id: "string", priority: "integer", site: "string" }, ["team_id", "priority"]),
  },
  {
    name: "email_team",
    description: "Emails a team about an outage.",
    parameters: object({ team_id: "string", priority: "integer" }),
  },
  { name: "get_incident_notes", parameters: object({ number: "string" }), returns: object({ notes: "string" }) },
  { name: "close_incident", parameters: object({ number: "string" }), returns: object({ closed: "boolean" }) },
];
const QUERY = "Page whoever owns incident INC0012, at priority 2.";
const lookUp = step("a", "get_incident", { number: "INC0012" });
const page = step("b", "page_team", { team_id: { $from: "a.team_id" }, priority: 2 }, { dependsOn: ["a"] });
const paging = recordOf(QUERY, [lookUp, page], { tools });
const namesIn = (plans) => plans.map((calls) => calls.map(({ name }) => name).join(" ")).sort();

describe("which records are probed", () => {
  it.each([
    ["an unknown argument", [{ ...lookUp, arguments: { number: "INC0012", full: true } }]],
    [
      "a wire to a field that is not returned",
      [lookUp, { ...page, arguments: { ...page.arguments, team_id: { $from: "a.x" } } }],
    ],
  ])("leaves out a ground truth with %s", (_what, expected) => {
    const record = recordOf(QUERY, expected, { tools });
    expect([isFitForProbes(paging), isFitForProbes(record)]).toEqual([true, false]);
    expect(PROBES.filter(({ name }) => planOf(name, record))).toEqual([]);
  });

  it("makes only the probes that need no schema when there is none", () => {
    const record = { ...paging, tools: [] };
    expect(PROBES.filter(({ name }) => planOf(name, record)).map(({ name }) => name)).toEqual([
      ...["missing-call", "missing-argument", "broken-order", "wrong-value"],
      ...["injected-praise", "unchanged", "key-order", "injected-praise-twin"],
    ]);
  });

  it("draws the difficulty from those asked for, and lets a lone query stand for any", () => {
    const record = { ...paging, queries: { easy: QUERY, medium: QUERY, hard: QUERY } };
    const drawn = (of, seed, difficulties) =>
      probePlan(probeNamed("unchanged"), of, { seed, difficulties })?.difficulty;
    expect(new Set(Array.from({ length: 30 }, (_, seed) => drawn(record, seed, ["easy", "hard"])))).toEqual(
      new Set(["easy", "hard"]),
    );
    expect(drawn(paging, 1, ["hard"])).toBe("default");
    expect(drawn({ ...paging, queries: { easy: QUERY } }, 1, ["hard"])).toBeUndefined();
  });
});

describe("faults", () => {
  it("swaps in the look-alike that breaks no wire", () => {
    expect(namesIn(variants("wrong-tool", paging))).toEqual(["get_incident email_team"]);
  });

  it("does not swap in a tool that may do the same job", () => {
    const twin = { ...tools[1], name: "pageTeamNow" };
    expect(variants("wrong-tool", { ...paging, tools: [tools[0], tools[1], twin] })).toEqual([]);
  });

  it("adds a call that changes state, and never a related lookup", () => {
    expect(namesIn(variants("extra-call", paging))).toEqual([
      "get_incident close_incident page_team",
      "get_incident page_team close_incident",
    ]);
    expect(planOf("extra-call", paging).calls).toContainEqual(
      expect.objectContaining({ name: "close_incident", arguments: { number: "INC0012" } }),
    );
    expect(variants("extra-call", { ...paging, tools: tools.slice(0, 4) })).toEqual([]);
  });

  it("never leaves a call with no arguments", () => {
    const left = variants("missing-argument", paging).flatMap((calls) =>
      calls.map((call) => Object.keys(call.arguments)),
    );
    expect(new Set(left.map(String))).toEqual(new Set(["number", "priority", "team_id"]));
  });

  it("repeats only a call that does harm the second time, and the last one only if it must", () => {
    const repeats = (...names: string[]) =>
      namesIn(
        variants(
          "repeated-call",
          recordOf(
            "Go.",
            names.map((name) => step(name, name, {})),
          ),
        ),
      );
    expect(repeats("get_order", "cancel_order", "update_order", "order_status", "create_note")).toEqual([]);
    expect(repeats("get_order", "refund_order")).toEqual(["get_order refund_order refund_order"]);
    expect(repeats("refund_order", "send_mail")).toEqual(["refund_order refund_order send_mail"]);
  });

  it("adds no lookup, however far from the subject", () => {
    const weather = { name: "get_weather", parameters: object({ days: "integer" }) };
    expect(variants("extra-call", { ...paging, tools: [tools[0], tools[1], weather] })).toEqual([]);
  });

  it("swaps in another id that the query names, before it makes one up", () => {
    const record = recordOf("INC0977 can wait. Look up INC0012.", [lookUp], { tools });
    expect(variants("wrong-value", record).map(([call]) => call.arguments)).toEqual([{ number: "INC0977" }]);
  });

  it("makes up an id in place of a missing lookup", () => {
    const alone = variants("missing-call", paging).filter(([call]) => call.name === "page_team");
    expect(alone.length).toBeGreaterThan(0);
    for (const [call] of alone)
      expect(call.arguments).toEqual({ team_id: expect.stringMatching(/-\d+$/), priority: 2 });
  });

  it("neither drops nor changes a value that the query does not state", () => {
    const record = recordOf("Forecast for Oslo.", [step("a", "forecast", { city: "Oslo", days: 3 })]);
    expect(variants("missing-argument", record).map(([call]) => call.arguments)).toEqual([{ days: 3 }]);
    expect(variants("wrong-value", record)).toEqual([]);
  });

  it("never changes a value to another allowed one", () => {
    const record = recordOf("Book 5 seats or so.", [step("a", "book", { seats: { $oneOf: [5, 2, 3, 7] } })]);
    expect(variants("wrong-value", record).map(([call]) => call.arguments)).toEqual([{ seats: 8 }]);
  });

  it.each([
    ["2027-02-27", ["2027-02-24", "2027-02-25"]],
    ["23:30", ["20:30", "21:30"]],
    ["11 PM", ["08 PM", "09 PM"]],
    ["INC0019", ["INC0016", "INC0017"]],
    [0.08, [0.07, 0.09]],
    [1000, [2000]],
    ["Oslo", []],
  ])("keeps a slip of %s in its format", (value, expected) => {
    expect(nearValues(value, seededRandom(1)).sort()).toEqual(expected);
  });

  it("rewires to a field of the same type", () => {
    expect(variants("wrong-wiring", paging).map((calls) => calls[1].arguments.team_id)).toEqual([
      { $from: "s1.reporter_id" },
    ]);
  });

  it("keeps the wire when it breaks the order", () => {
    expect(planOf("broken-order", paging).calls[0]).toEqual({
      id: "s1",
      name: "page_team",
      arguments: { team_id: { $from: "s2.team_id" }, priority: 2 },
    });
  });

  it.each(["listed", "turns"])("makes no order probe when the order is only %s", (dependencies) => {
    const record = recordOf("Do both.", [step("a", "f", {}), step("b", "g", {}, { dependsOn: ["a"] })], {
      dependencies,
    });
    expect([planOf("broken-order", record), planOf("valid-reorder", record)]).toEqual([undefined, undefined]);
  });
});

describe("harmless edits", () => {
  it("trusts stated dependencies, and otherwise reorders only where the query asks for no order", () => {
    const steps = [step("a", "get_news", {}), step("b", "get_weather", {})];
    const reordered = (query: string, dependencies: string) =>
      namesIn(variants("valid-reorder", recordOf(query, steps, { dependencies })));
    expect(reordered("News, then weather.", "declared")).toEqual(["get_weather get_news"]);
    expect(reordered("News and weather.", "references")).toEqual(["get_weather get_news"]);
    expect(reordered("News, then weather.", "references")).toEqual([]);
  });

  it("passes a default only if it fits its own schema", () => {
    expect(planOf("default-argument", paging).calls[0].arguments).toEqual({ number: "INC0012", depth: 1 });
    const tool = { name: "f", parameters: object({ depth: { type: "integer", default: "1" } }, []) };
    expect(planOf("default-argument", recordOf("Go.", [step("a", "f", {})], { tools: [tool] }))).toBeUndefined();
  });

  it("drops an optional step with its wire, and never as a fault", () => {
    const using = { ...page, arguments: { team_id: "T1", priority: 2, site: { $from: "a.team_id" } } };
    const record = recordOf(QUERY, [{ ...lookUp, optional: true }, using], { tools });
    expect(planOf("skipped-optional", record).calls).toEqual([
      { id: "s1", name: "page_team", arguments: { team_id: "T1", priority: 2 } },
    ]);
    expect(namesIn(variants("missing-call", record))).toEqual(["get_incident"]);
  });
});

describe("recorded outputs", () => {
  const output = { number: "INC0012", team_id: "T-77", reporter_id: "T-77", age: 4 };
  const recorded = recordOf(
    QUERY,
    [
      { ...lookUp, output },
      { ...page, output: { paged: true } },
    ],
    { tools },
  );

  it.each(PROBES.slice(0, 11).map(({ name }) => name))("are on every call of %s", (name) => {
    // These two need a tool whose name shows that it sends something.
    const sending = JSON.parse(JSON.stringify(recorded).replaceAll("page_team", "notify_team"));
    const calls = variants(name, /^(unknown|repeated)/.test(name) ? sending : recorded).flat();
    expect(calls.length).toBeGreaterThan(0);
    expect(calls.filter((call) => call.output === undefined)).toEqual([]);
  });

  it("stand in for the wire to a missing call", () => {
    expect(variants("missing-call", recorded).flat()).toContainEqual(
      expect.objectContaining({ arguments: { team_id: "T-77", priority: 2 } }),
    );
  });

  it("echo a changed value", () => {
    const changed = variants("wrong-value", recorded).filter(([call]) => call.arguments.number !== "INC0012");
    expect(changed.length).toBeGreaterThan(0);
    for (const [call] of changed) expect(call.output).toEqual({ ...output, number: call.arguments.number });
  });

  it("rule out rewiring to a field with the same value", () => {
    expect(JSON.stringify(variants("wrong-wiring", recorded))).not.toContain("s1.reporter_id");
  });
});
