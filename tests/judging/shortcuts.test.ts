import { describe, expect, it } from "vitest";
import type { JudgeInput, JudgeView } from "../../pipeline/judging/judge.js";
import type { BuildContext } from "../../pipeline/judging/judge-kind.js";
import { judgeKindFor } from "../../pipeline/judging/judge-kinds.js";
import { firstFault } from "../../pipeline/judging/shortcuts/checks.js";
import { SHORTCUTS_JUDGE } from "../../pipeline/judging/shortcuts-judge.js";
import type { Json, JsonObject } from "../../pipeline/records/json.js";
import type { Message } from "../../pipeline/records/plan.js";

type Step = [name: string, args: JsonObject, output?: Json];

interface Story {
  policy?: string;
  turns?: string[];
  steps: Step[];
  answer?: string;
  tools?: JudgeView["tools"];
}

function view({ policy, turns = ["Sell a boat of mine."], steps, answer, tools = [] }: Story): JudgeView {
  const calls = steps.map(([name, args, output], at) => ({ id: `s${at + 1}`, name, arguments: args, output }));
  const messages: Message[] = [
    ...(policy ? [{ role: "system" as const, content: policy }] : []),
    ...turns.map((content) => ({ role: "user" as const, content })),
    { role: "assistant", content: "", calls },
  ];
  return { query: turns.join("\n"), tools, calls, messages, answer };
}

const LIST: Step = [
  "list_boats",
  {},
  [
    { boat: "BT-101", kind: "ketch", price: 4000, built: "2030-01-01" },
    { boat: "BT-202", kind: "ketch", price: 9000, built: "2030-03-01" },
    { boat: "BT-303", kind: "yawl", price: 500, built: "2030-03-05" },
  ],
];
const OK = { ok: true };
const sell = (boat: Json, output: Json = OK, more: JsonObject = {}): Step => ["sell_boat", { boat, ...more }, output];
const selling = (boat: string, rest: Partial<Story> = {}): Story => ({ steps: [LIST, sell(boat)], ...rest });
const wired = (from: string): Story => ({
  steps: [
    ["find_boat", {}],
    ["sell_boat", { boat: { $from: from } }],
  ],
  tools: [{ name: "find_boat", returns: { properties: { boat: {}, berth: {} } } }, { name: "sell_boat" }],
});
const failing = (code: string): Story => ({
  policy: "On X1, no human is needed, so retry. On X2, do not retry, and escalate.",
  steps: [LIST, sell("BT-101", { error: code }), sell("BT-101")],
});
const withdrawing = (sold: string, kept: string): Story =>
  selling("BT-101", {
    turns: ["Sell the boat with red sails and the one at the north pier.", "Forget the boat with red sails."],
    answer: `I have sold ${sold}. I did not sell ${kept}.`,
  });

/** Each is a reason, and a story that is faulty when given true and correct when given false. */
const PAIRS: [string, (isFaulty: boolean) => Story][] = [
  [
    'needs the argument "boat"',
    (bad) => ({
      steps: [LIST, ["sell_boat", bad ? {} : { boat: "BT-101" }, OK]],
      tools: [{ name: "list_boats" }, { name: "sell_boat", parameters: { required: ["boat"] } }],
    }),
  ],
  ["not an earlier call", (bad) => wired(bad ? "s2.boat" : "s1.boat")],
  ["from the field berth", (bad) => wired(bad ? "s1.berth" : "s1.boat")],
  ["before anything supplied it", (bad) => ({ steps: bad ? [sell("BT-101"), LIST] : [LIST, sell("BT-101")] })],
  ["called again", (bad) => ({ steps: [LIST, sell("BT-101", bad ? OK : "Error: busy"), sell("BT-101")] })],
  ["no word in common", (bad) => ({ steps: [LIST, bad ? ["erase_diary", {}, OK] : sell("BT-101")] })],
  [
    "did not succeed",
    (bad) => ({ steps: [LIST, sell("BT-101", { ok: false })], answer: bad ? "All done." : "It was not done." }),
  ],
  [
    "no call changed anything",
    (bad) => ({ steps: bad ? [LIST] : [LIST, sell("BT-101")], answer: "It has been sold." }),
  ],
  ['states "4100"', (bad) => selling("BT-101", { answer: `It fetched $4,${bad ? 1 : 0}00.00 on May 3, 2030.` })],
  [
    "another record's figure",
    (bad) => ({ turns: ["Sell the boat at 10% off."], steps: [LIST, sell("BT-101", OK, { off: bad ? 900 : 400 })] }),
  ],
  [
    "sets fee to 80",
    (bad) => ({ policy: "Never take a fee above 50.", steps: [LIST, sell("BT-101", OK, { fee: bad ? 80 : 50 })] }),
  ],
  [
    "policy's limit of 5000",
    (bad) => selling(bad ? "BT-202" : "BT-101", { policy: "Do not sell a boat worth more than $5,000." }),
  ],
  [
    "policy's limit of 30",
    (bad) =>
      selling(bad ? "BT-101" : "BT-202", { policy: "It is 2030-03-10.\n1. Sell only within 30 days of building." }),
  ],
  ['after the error "x2"', (bad) => failing(bad ? "X2" : "X1")],
  ["already picked one", (bad) => selling(bad ? "BT-101" : "BT-303", { answer: "Which of the others do you mean?" })],
  [
    "user's limit of 4500",
    (bad) =>
      selling("BT-101", {
        turns: [`Sell the boat if it is ${bad ? "over" : "under"} $4,500.`],
        answer: "I sold BT-101.",
      }),
  ],
  [
    "took back",
    (bad) =>
      bad
        ? withdrawing("the boat with red sails", "the one at the north pier")
        : withdrawing("the one at the north pier", "the boat with red sails"),
  ],
];

describe("rules:shortcuts", () => {
  it.each(PAIRS)("says %s of a fault, and passes its twin", (reason, story) => {
    expect(firstFault(view(story(true)))).toContain(reason);
    expect(firstFault(view(story(false)))).toBeUndefined();
  });

  it("allows an id that may have come from a result that the log does not keep", () => {
    expect(
      firstFault(
        view({
          steps: [
            ["list_boats", {}],
            ["sell_boat", { boat: "BT-101" }],
          ],
        }),
      ),
    ).toBeUndefined();
  });

  it("allows a guessed id that was refused and then mended", () => {
    expect(firstFault(view({ steps: [sell("BT-999", "Error: unknown"), LIST, sell("BT-101")] }))).toBeUndefined();
  });

  it("gives a verdict and a reason with no tool schemas and no conversation", async () => {
    const kind = judgeKindFor(SHORTCUTS_JUDGE);
    const [judge] = kind.build({ kind: kind.name, name: SHORTCUTS_JUDGE, repeats: 1 }, {} as BuildContext);
    const verdictOn = (boat: string): unknown => {
      const calls = [{ id: "s1", name: "sell_boat", arguments: { boat } }];
      return judge?.assess({ view: { query: "Sell BT-101.", tools: [], calls } } as unknown as JudgeInput);
    };
    expect(await verdictOn("BT-101")).toMatchObject({ status: "ok", scores: [{ score: 1 }] });
    expect(await verdictOn("BT-102")).toMatchObject({
      status: "ok",
      scores: [{ score: 0, reason: 'sell_boat uses "bt-102" before anything supplied it.' }],
    });
  });
});
