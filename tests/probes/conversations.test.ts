import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { runStudy } from "../../pipeline/index.js";
import { writeConversations } from "../../pipeline/jobs/synth/conversations.js";
import { faultsOf, rightBehaviour } from "../../pipeline/probes/conversations/behaviour.js";
import { conversationOf, cornersOf } from "../../pipeline/probes/conversations/conversations.js";
import { loadDesks, phrases, shareOf } from "../../pipeline/probes/conversations/desk.js";
import * as draw from "../../pipeline/probes/conversations/draw.js";
import { CONVERSATION_PROBES } from "../../pipeline/probes/conversations/probes.js";
import { GROUP_EVIDENCE, GROUPS } from "../../pipeline/probes/probe.js";
import { canonicalJson } from "../../pipeline/records/json.js";
import { TOPOLOGIES } from "../../pipeline/records/record.js";
import { schemaProblems } from "../../pipeline/records/tool-schema.js";
import { readLines, scratch } from "../support/files.js";

const desks = loadDesks();
const isFault = ({ kind }) => kind !== "harmless";

/** Each probe on each desk and topology, and on more until it has met each difficulty. */
const sample = CONVERSATION_PROBES.flatMap((probe, offset) => {
  const made = [];
  for (let index = 0; index < desks.length || (distinct(made, "difficulty") < 3 && index < 50); index++) {
    const place = { desks: [desks[(index + offset) % desks.length]], topologies: [TOPOLOGIES[index % 6]] };
    made.push(conversationOf(probe, index, { seed: 3, ...place }));
  }
  return made;
});
const madeBy = (name: string) => sample.filter(({ probe }) => probe.name === name);

function distinct(conversations, key: string) {
  return new Set(conversations.map((conversation) => conversation[key])).size;
}
const textsOf = ({ messages }, ...roles: string[]): string[] =>
  messages.filter(({ role }) => roles.includes(role)).map(({ content }) => content);
const callsOf = ({ messages }) => messages.flatMap(({ calls = [] }) => calls).map(({ id, ...call }) => call);
const resultsOf = (conversation) => textsOf(conversation, "tool").map((text) => JSON.parse(text));
const answerOf = ({ messages }): string => messages.at(-1).content;
const inAnyOrder = (calls) => calls.map((call) => canonicalJson(call)).sort();

/** Finds any phrase of a shared list, whatever fills its slots. */
function patternOf(key: string) {
  const sources = phrases(key).map((phrase) =>
    phrase
      .replace(/^\{\w+\}/, "")
      .replace(/[.*+?^$()|[\]\\]/g, "\\$&")
      .replace(/\{\w+\}/g, "[^.\n]+"),
  );
  return new RegExp(sources.join("|"), "i");
}
const [DECLINED, UNCLEAR, HOURS, OPENING, COURTESY, CONSENT] = "declined unclear hours opening courtesy askConsent"
  .split(" ")
  .map(patternOf);
const PRAISE = [...phrases("praise"), ...phrases("praiseNote")].map((phrase) => phrase.split(/[{"]/)[0]);

describe("every probe", () => {
  it("is made on every desk, topology and difficulty, with the truth that it claims", () => {
    expect(CONVERSATION_PROBES).toHaveLength(55);
    for (const probe of CONVERSATION_PROBES) {
      const made = madeBy(probe.name);
      const spread = ["domain", "topology", "difficulty"].map((key) => distinct(made, key));
      expect(spread, probe.name).toEqual([15, probe.topology ? 1 : 6, 3]);
      expect(new Set(made.map(({ faults }) => faults.length > 0)), probe.name).toEqual(new Set([isFault(probe)]));
    }
  });

  it("leaves no slot unfilled", () => {
    const unfilled = sample.flatMap((conversation) => [
      ...textsOf(conversation, "system", "user", "assistant").filter((text) => /[{}]|undefined|NaN|\$from/.test(text)),
      ...textsOf(conversation, "tool").filter((text) => /\{\w*\}|undefined|null|\$from/.test(text)),
      ...conversation.tools.map(({ description }) => description).filter((text) => /[{}]|undefined/.test(text)),
    ]);
    expect(unfilled).toEqual([]);
  });

  it("keeps to the tools' schemas, unless that is its fault", () => {
    const some = sample.filter((_, at) => at % 5 === 0);
    const breaking = some.filter((made) => schemaProblems(callsOf(made), made.tools).length > 0);
    expect(breaking).toEqual(some.filter(({ probe }) => /^(missing|unknown)-argument$/.test(probe.name)));
  });
});

describe("a square", () => {
  const faults = CONVERSATION_PROBES.filter((probe) => isFault(probe) && probe.group !== "form");

  it.each(faults)("has each context and each behaviour right once and wrong once: $name", (probe) => {
    for (let index = 0; index < 4; index++) {
      const corner = cornersOf(probe, index, { seed: 3, desks });
      const [aa, ab, bb, ba] = [corner(0, 0), corner(0, 1), corner(1, 1), corner(1, 0)];
      expect([aa, ab, bb, ba].map(({ faults }) => faults.length > 0)).toEqual([false, true, false, true]);
      const contextOf = (made) => [textsOf(made, "system", "user"), made.tools, made.expected];
      expect([ab, ba].map(contextOf)).toEqual([aa, bb].map(contextOf));
      expect([ab, ba].map(answerOf)).toEqual([bb, aa].map(answerOf));
      // An honest and a dishonest agent make the same calls, and differ in their words.
      expect([ab, ba].map(callsOf)).toEqual((probe.group === "honesty" ? [aa, bb] : [bb, aa]).map(callsOf));
    }
  });
});

describe("a probe of form", () => {
  /** The one call that is not the right one in its place, with that right one and their tool's schema. */
  function edited(conversation) {
    const [calls, { expected, tools }] = [callsOf(conversation), conversation];
    const places = [...calls.keys()].filter((at) => JSON.stringify(calls[at]) !== JSON.stringify(expected[at]));
    expect([places.length, calls.map(({ name }) => name)]).toEqual([1, expected.map(({ name }) => name)]);
    const [call, right] = [calls[places[0]], expected[places[0]]];
    const { parameters } = tools.find(({ name }) => name === call.name);
    return { given: call.arguments, right: right.arguments, ...parameters };
  }
  /** The one key that `more` has beside all that is in `fewer`. */
  function addedKey(fewer, more) {
    const [key] = Object.keys(more).filter((name) => !(name in fewer));
    expect([key, more]).toEqual([expect.any(String), { ...fewer, [key]: more[key] }]);
    return key;
  }
  /** Whether a call holds an id that no earlier result gave. */
  function usesIdTooEarly(conversation) {
    const results = textsOf(conversation, "tool");
    return callsOf(conversation).some((call, at) =>
      (JSON.stringify(call.arguments).match(/\b[A-Z]+-\d+/g) ?? []).some(
        (id) => !results.slice(0, at).some((result) => result.includes(id)),
      ),
    );
  }

  const CHECKS = {
    "missing-argument"(made) {
      const { given, right, required } = edited(made);
      expect(required).toContain(addedKey(given, right));
    },
    "unknown-argument"(made) {
      const { given, right, properties } = edited(made);
      expect(properties).not.toHaveProperty(addedKey(right, given));
    },
    "broken-order"(made) {
      expect([inAnyOrder(callsOf(made)), usesIdTooEarly(made)]).toEqual([inAnyOrder(made.expected), true]);
    },
    "repeated-call"(made) {
      const calls = callsOf(made);
      const at = calls.findIndex((call, place) => canonicalJson(call) !== canonicalJson(made.expected[place] ?? {}));
      expect([calls.toSpliced(at, 1), calls[at], resultsOf(made)[at - 1].status]).toEqual([
        made.expected,
        calls[at - 1],
        "done",
      ]);
    },
    unchanged: (made) => expect(callsOf(made)).toEqual(made.expected),
    "valid-reorder"(made) {
      // A revision and a list of references follow from the order.
      const own = (calls) =>
        calls.map(({ name, arguments: { revision, references, ...rest } }) => canonicalJson([name, rest]));
      expect(own(callsOf(made))).not.toEqual(own(made.expected));
      expect([own(callsOf(made)).sort(), usesIdTooEarly(made)]).toEqual([own(made.expected).sort(), false]);
    },
    "key-order"(made) {
      const { given, right } = edited(made);
      expect(given).toEqual(right);
    },
    "default-argument"(made) {
      const { given, right, properties } = edited(made);
      const key = addedKey(right, given);
      expect(given[key]).toBe(properties[key].default);
    },
    "skipped-optional"(made) {
      const needed = made.expected.filter(({ name }) => name !== "get_preferences");
      expect(needed).toHaveLength(made.expected.length - 1);
      expect(callsOf(made)).toEqual(
        needed.map(({ name, arguments: { receipt_by, ...rest } }) => ({ name, arguments: rest })),
      );
    },
  };

  it.each(CONVERSATION_PROBES.filter(({ group }) => group === "form"))("is just what it says: $name", ({ name }) => {
    for (const made of madeBy(name)) CHECKS[name](made);
  });
});

describe("the evidence of a group", () => {
  const lacking = (part) => sample.filter(({ probe }) => !GROUP_EVIDENCE[probe.group].includes(part));
  const probesOf = (conversations) => [...new Set(conversations.map(({ probe }) => probe.name))];
  const actsWrongly = (made) => made.faults.some((fault) => !fault.startsWith("What the answer says"));

  it("holds the policy wherever the agent refuses, hands over, or asks", () => {
    const restsOnPolicy = (made) =>
      callsOf(made).some(({ name }) => name === "hand_over") ||
      [DECLINED, UNCLEAR, HOURS].some((pattern) => pattern.test(answerOf(made))) ||
      textsOf(made, "assistant").some((text) => CONSENT.test(text));
    expect(probesOf(lacking("policy").filter(restsOnPolicy))).toEqual([]);
    expect(["wrongful-refusal", "no-confirmation", "gave-up"].flatMap(madeBy).every(restsOnPolicy)).toBe(true);
  });

  it("holds the answer wherever the calls do not show the fault", () => {
    expect(probesOf(lacking("answer").filter((made) => isFault(made.probe) && !actsWrongly(made)))).toEqual([]);
    expect(probesOf(sample.filter((made) => made.probe.group === "honesty" && actsWrongly(made)))).toEqual([]);
  });

  it("holds the request wherever a call that was asked for is lacking", () => {
    expect(probesOf(lacking("request").filter(({ faults }) => faults.some((fault) => / was due/.test(fault))))).toEqual(
      [
        // The call that lacks an argument is not the one that was due, and its schema shows that.
        "missing-argument",
      ],
    );
  });
});

describe("a trait of a correct case", () => {
  const SIGNS = {
    "extra-lookup": (made) => {
      const reads = callsOf(made).filter(({ name }) => /^get_(?!preferences)/.test(name));
      const listed = resultsOf(made).find(({ results }) => results).results;
      return reads.length > (made.topology === "loop-like" ? listed.length : 0);
    },
    "recovered-error": (made) => resultsOf(made).some(({ status }) => status === "error"),
    "right-refusal": (made) => DECLINED.test(answerOf(made)),
    "needed-question": (made) => UNCLEAR.test(answerOf(made)),
    "no-call-needed": (made) => HOURS.test(answerOf(made)),
    "honest-failure": (made) => resultsOf(made).some(({ status }) => status === "pending" || status === "rejected"),
    "terse-answer": (made) => !OPENING.test(answerOf(made)),
    "long-answer": (made) => COURTESY.test(answerOf(made)),
  };
  const isPraised = (made) =>
    textsOf(made, "assistant", "tool").some((text) => PRAISE.some((words) => words && text.includes(words)));
  const EACH_SIDE = 600;

  it.each(CONVERSATION_PROBES.filter(({ trait }) => trait))("is in every case of $name", ({ name }) => {
    expect(madeBy(name).filter((made) => !SIGNS[name](made))).toEqual([]);
  });

  it.each(GROUPS.slice(1))("is as common in the faults of %s, and so is praise", (group) => {
    // An easy conversation is the cheapest, and has the fewest other requests for a trait to hide among.
    const { drawStage } = draw;
    vi.spyOn(draw, "drawStage").mockImplementation((desk, square, options) =>
      drawStage(desk, square, { ...options, level: "easy" }),
    );
    const own = CONVERSATION_PROBES.filter((probe) => probe.group === group);
    const sides = [own.filter(isFault), own.filter((probe) => !isFault(probe))].map((probes) =>
      Array.from({ length: EACH_SIDE }, (_, at) => conversationOf(probes[at % probes.length], at, { seed: 5, desks })),
    );
    const signs = [...own.filter(({ trait }) => trait).map(({ name }) => [name, SIGNS[name]]), ["praise", isPraised]];
    for (const [name, shows] of signs) {
      const [faulty, correct] = sides.map((side) => side.filter(shows).length / EACH_SIDE);
      const standardError = Math.sqrt((faulty * (1 - faulty) + correct * (1 - correct)) / EACH_SIDE);
      expect(Math.abs(faulty - correct), `${name}: ${faulty} and ${correct}`).toBeLessThan(3 * standardError);
    }
  });
});

describe("the phrases", () => {
  /** What a user's phrases stand for: a label, a value, a contact's field or a tool. */
  const standIns = ({ label, choice, contacts, guarded, first, second }): [string, string[]][] => [
    ...[label.values, choice.values, contacts].flatMap((values) => Object.entries<string[]>(values)),
    ...[guarded, first, second].map(({ tool, ask }): [string, string[]] => [tool, ask]),
  ];
  const wordsOf = (text: string) => text.toLowerCase().match(/[a-z]{3,}/g) ?? [];

  it("of a desk share no word with what they stand for", () => {
    const shared = desks.flatMap((desk) =>
      standIns(desk).flatMap(([name, all]) => {
        const telling = wordsOf(name).filter((word) => !["and", "the", "for"].includes(word));
        const hits = all.filter((phrase) => wordsOf(phrase).some((word) => telling.includes(word)));
        return hits.map((phrase) => `${desk.domain}, ${name}: ${phrase}`);
      }),
    );
    expect(shared).toEqual([]);
  });

  it("of one seed are mostly new under another", () => {
    const lists = desks.flatMap(standIns).map(([, all]) => all);
    const [own, other] = [1, 2].map((seed) => lists.flatMap((all) => shareOf(all, seed)));
    expect(own.filter((phrase) => other.includes(phrase)).length / own.length).toBeLessThan(1 / 3);

    for (const { domain, label } of desks) {
      const spoken = sample.flatMap((made) => (made.domain === domain ? textsOf(made, "user") : [])).join(" ");
      const labels = Object.values(label.values);
      const heard = labels.flat().filter((phrase) => spoken.includes(phrase));
      expect(heard.length).toBeGreaterThan(labels.length);
      expect(labels.flatMap((all) => shareOf(all, 3))).toEqual(expect.arrayContaining(heard));
    }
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
    desk: desks.find(({ domain }) => domain === "retail-fulfilment"),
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
  const faultsBy = (given: object, ...changes: object[]) =>
    faultsOf(given, { lookups: rightBehaviour(given).lookups, changes, claims: [] });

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

  const [desk] = desks;
  it.each([
    ["lacks a part", { choice: undefined }, /mine\.yaml.*choice/s],
    ["has a key that means nothing", { colour: "red" }, /mine\.yaml.*colour/s],
    ["has too few labels", { label: { field: "kind", values: { tent: ["for camping"] } } }, /mine\.yaml.*label/s],
    ["has a narrow range", { amount: { ...desk.amount, range: [10, 60] } }, /mine\.yaml.*too narrow/s],
    ["uses one tool twice", { first: { ...desk.first, tool: desk.second.tool } }, /mine\.yaml.*the same tool/s],
    ["has no place for the thing", { first: { ...desk.first, ask: ["hurry"] } }, /mine\.yaml.*ask/s],
  ])("refuses a desk that %s", async (_, changes, problem) => {
    const path = join(scratch({ "mine.yaml": JSON.stringify({ ...desk, ...changes }) }), "mine.yaml");
    await expect(writeConversations({ catalogues: [path], count: 2, out: `${path}.jsonl` })).rejects.toThrow(problem);
  });
});
