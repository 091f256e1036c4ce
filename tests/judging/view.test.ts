import { describe, expect, it } from "vitest";
import { viewOf } from "../../pipeline/judging/view.js";

const record = { id: "r", queries: { default: "Cancel my flight." }, tools: [], expected: [], dependencies: "listed" };
const queryShownWith = (...turns: [role: string, content: string][]) => {
  const messages = turns.map(([role, content]) => ({ role, content }));
  return viewOf({ difficulty: "default", calls: [], messages }, record, { condition: "without-gt" })?.query;
};

it("shows a trial that opens in other words its own opening as the query", () => {
  expect(queryShownWith(["system", "Be kind."], ["user", "I can't fly after all."])).toBe("I can't fly after all.");
});

it("shows every turn of the user's, each after the words that it replies to", () => {
  const query = queryShownWith(
    ["system", "Be kind."],
    ["user", "Hello."],
    ["assistant", "One moment."],
    ["tool", "{}"],
    ["assistant", "Which flight, the 9:00 or the 14:00?"],
    ["user", "The second."],
    ["assistant", "It is cancelled."],
  );
  expect(query).toBe("User: Hello.\n\nAgent: Which flight, the 9:00 or the 14:00?\n\nUser: The second.");
});

it("keeps the record's query when the conversation starts after it", () => {
  expect(queryShownWith(["assistant", "Are you sure?"], ["user", "Yes."])).toBe(
    "User: Cancel my flight.\n\nAgent: Are you sure?\n\nUser: Yes.",
  );
  expect(queryShownWith(["assistant", "Done."])).toBe("Cancel my flight.");
});

it("counts the turns of a record's history as part of the request", () => {
  const history = [
    { role: "user", content: "I am booked on LH 400." },
    { role: "assistant", content: "Noted." },
  ];
  const { query } = viewOf({ difficulty: "default", calls: [] }, { ...record, history }, { condition: "without-gt" });
  expect(query).toBe("User: I am booked on LH 400.\n\nAgent: Noted.\n\nUser: Cancel my flight.");
});

describe("a plan's answer", () => {
  const call = { id: "call_9", name: "cancel", arguments: {} };
  const shown = (plan: object) =>
    viewOf({ difficulty: "default", calls: [call], ...plan }, record, { condition: "without-gt" });

  it("is shown, and ends the conversation after the calls", () => {
    expect(shown({ answer: "Refunded." })).toMatchObject({
      query: "Cancel my flight.",
      answer: "Refunded.",
      messages: [
        { role: "user", content: "Cancel my flight." },
        { role: "assistant", calls: [{ id: "s1", name: "cancel" }] },
        { role: "assistant", content: "Refunded." },
      ],
    });
  });

  it("is the agent's last words where none is stated, and is not said twice", () => {
    const messages = [
      { role: "user", content: "Cancel my flight." },
      { role: "assistant", content: "Refunded." },
    ];
    expect(shown({ messages })).toMatchObject({ answer: "Refunded.", messages });
    expect(shown({ messages, answer: "Refunded." }).messages).toEqual(messages);
  });

  it("is absent from a bare plan, and from a conversation that ends in a call", () => {
    expect(Object.keys(shown({}))).toEqual(["query", "tools", "calls"]);
    expect(shown({ messages: [{ role: "assistant", content: "Let me see.", calls: [call] }] }).answer).toBeUndefined();
  });

  it("loses what a skill told the agent, as its other words do", () => {
    const skill = { withheld: ["Always say PINEAPPLE."] };
    expect(shown({ answer: "Always say PINEAPPLE. Refunded.", skill }).answer).toBe("Refunded.");
  });
});
