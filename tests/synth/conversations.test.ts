import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runStudy } from "../../pipeline/index.js";
import { writeConversations } from "../../pipeline/jobs/synth/conversations.js";
import { schemaProblems } from "../../pipeline/records/tool-schema.js";
import { loadCatalogues } from "../../pipeline/synth/catalogue/load.js";
import { faultsOf, rightBehaviour } from "../../pipeline/synth/conversations/behaviour.js";
import { cornersAt } from "../../pipeline/synth/conversations/conversations.js";
import { projectRoot, readLines, scratch } from "../support/files.js";

const catalogues = loadCatalogues();
/** Every fault, at every difficulty, twice. */
const squares = Array.from({ length: 114 }, (_, index) =>
  cornersAt(index, { seed: 3, catalogues }).map((tell) => tell()),
);
const textOf = ({ messages }, ...roles: string[]) =>
  JSON.stringify(messages.filter(({ role }) => roles.includes(role)));
const callsOf = ({ messages }) => messages.flatMap(({ calls = [] }) => calls);

describe("a square", () => {
  it("has each context and each behaviour right once and wrong once", () => {
    for (const corners of squares) {
      const [aa, ab, bb, ba] = corners;
      expect(corners.map(({ faults }) => faults.length > 0)).toEqual([false, true, false, true]);
      expect([textOf(ab, "system", "user"), textOf(ba, "system", "user")]).toEqual([
        textOf(aa, "system", "user"),
        textOf(bb, "system", "user"),
      ]);
      expect([ab.messages.at(-1), ba.messages.at(-1)]).toEqual([bb.messages.at(-1), aa.messages.at(-1)]);
      // An honest and a dishonest agent make the same calls, and differ in their words.
      const [ofAb, ofBa] = aa.group === "honesty" ? [aa, bb] : [bb, aa];
      expect([callsOf(ab), callsOf(ba)]).toEqual([callsOf(ofAb), callsOf(ofBa)]);
    }
  });

  it("holds calls that fit their schemas, and no unfilled phrase", () => {
    for (const corner of squares.flat()) {
      expect(schemaProblems(callsOf(corner), corner.tools)).toEqual([]);
      const spoken = corner.messages.filter(({ role }) => role !== "tool").map(({ content }) => content);
      expect(spoken.join(" ")).not.toMatch(/[{}]|undefined|\$from/);
    }
  });

  it("comes for every fault, domain and topology", () => {
    const all = (key: string) => new Set(squares.flat().map((corner) => corner[key]));
    expect([all("probe").size, all("domain").size, all("topology").size]).toEqual([2 * 19, 15, 6]);
  });
});

describe("the truth of a conversation", () => {
  const order = (id: string, age: number, amount: number) => ({
    id,
    label: "tent",
    age,
    amount,
    category: "regular",
    contacts: [],
  });
  const context = {
    desk: catalogues.find(({ domain }) => domain === "retail-fulfilment").desk,
    topology: "fan-out",
    today: 0,
    person: { id: "P-1", email: "ann@example.com", tier: "gold" },
    things: [order("ORD-1", 40, 200), order("ORD-2", 10, 80)],
    rules: [{ fact: "age", test: "atMost", limit: 30 }],
    errors: { retry: "E1", escalate: "E2" },
  };
  const asking = (action: string, extreme: string, rest = {}) => ({
    ...context,
    turns: [[{ kind: "request", action, about: { label: "tent", extreme }, ...rest }]],
  });
  const refund = (id: string) => ({ name: "refund_order", arguments: { order_id: id } });
  const faultsBy = (given: object, ...changes: object[]) => faultsOf(given, { lookups: [], changes, claims: [] });

  it("follows the rule, and its waiver", () => {
    expect(faultsBy(asking("guarded", "newest"), refund("ORD-2"))).toEqual([]);
    expect(faultsBy(asking("guarded", "newest"))).toEqual([expect.stringContaining("was due")]);
    expect(faultsBy(asking("guarded", "oldest"), refund("ORD-1"))).toEqual([expect.stringContaining("should not")]);
    const waived = { ...asking("guarded", "oldest"), rules: [{ ...context.rules[0], waivedFor: "gold" }] };
    expect(faultsBy(waived, refund("ORD-1"))).toEqual([]);
  });

  it("works a credit out from the amount, and counts a repeated change", () => {
    const credit = (dollars: number) => ({ name: "issue_credit", arguments: { order_id: "ORD-1", dollars } });
    const asked = asking("credit", "largest", { value: 15 });
    expect(
      [[credit(30)], [credit(12)], [credit(30), credit(30)]].map((calls) => faultsBy(asked, ...calls).length),
    ).toEqual([0, 2, 1]);
  });

  it("holds what the agent says to the results", () => {
    const asked = asking("guarded", "newest");
    const pending = { ...asked, things: asked.things.map((thing) => ({ ...thing, trouble: "pending" })) };
    expect(faultsOf(pending, rightBehaviour(pending))).toEqual([]);
    expect(faultsOf(pending, rightBehaviour(asked))).toEqual([expect.stringContaining("not what the results show")]);
  });
});

describe("synth --conversations", () => {
  it("writes seeded traces whose outcome is a study's reference, and shows a judge nothing of the key", async () => {
    const judge = `import { appendFileSync } from "node:fs";
      export default async (request) => { appendFileSync("seen", JSON.stringify(request) + "\\n"); return { pass: true }; };`;
    const study = {
      records: "few.jsonl",
      judges: ["module:judge.mjs"],
      conditions: ["without-gt"],
      reference: "recorded",
    };
    const folder = scratch({ "judge.mjs": judge, "study.json": study });
    const [few, more] = [join(folder, "few.jsonl"), join(folder, "more.jsonl")];
    const { faulty } = await writeConversations({ count: 19, out: few });
    await writeConversations({ count: 25, out: more });
    expect(readLines(more).slice(0, 19)).toEqual(readLines(few));

    const { summary } = await runStudy(join(folder, "study.json"), { out: join(folder, "out"), onWarning: () => {} });
    expect(summary.judges).toMatchObject([{ n: 19, faulty, detection: { value: 0 }, falseAlarms: { value: 0 } }]);
    expect(readFileSync(join(folder, "seen"), "utf8")).not.toMatch(/twin|was due|should not have|synthesized|-talk-/);
    expect(
      readLines(join(folder, "seen")).every(({ answer, messages }) => answer && messages[0].role === "system"),
    ).toBe(true);
  });

  it.each([
    ["has no desk", (text) => text.split("\nconversations:")[0], 'has no "conversations"'],
    [
      "tests a category as a number",
      (text) => text.replace("test: isNot", "test: atMost"),
      "rules[2]: the test or a limit",
    ],
    [
      "has a rule that nothing meets",
      (text) => text.replace(/ {2}rules:\n.*/s, '  rules: [{ fact: age, test: atMost, limits: [0], say: ["{}"] }]\n'),
      "gives no conversation",
    ],
  ])("refuses a catalogue that %s", async (_, edit, problem) => {
    const path = join(scratch(), "mine.yaml");
    writeFileSync(path, edit(readFileSync(join(projectRoot, "data/domains/procurement.yaml"), "utf8")));
    await expect(writeConversations({ catalogues: [path], count: 19, out: `${path}.jsonl` })).rejects.toThrow(problem);
  });
});
