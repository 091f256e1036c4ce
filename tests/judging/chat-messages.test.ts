import { expect, it } from "vitest";
import { chatMessagesOf } from "../../pipeline/judging/chat-messages.js";
import { HISTORY_TURNS, type JudgeView } from "../../pipeline/judging/judge.js";

const find = (id: string, number = "A") => ({ id, name: "find", arguments: { number } });
const user = { role: "user", content: "Find them." } as const;
const answer = { role: "assistant", content: "Done." } as const;
const calling = (...calls: JudgeView["calls"]) => ({ role: "assistant", content: "", calls }) as const;
const result = (content: string, callId?: string) => ({ role: "tool", content, callId }) as const;
const messagesOf = (view: Partial<JudgeView>) => chatMessagesOf({ query: user.content, tools: [], calls: [], ...view });

/** Each message as an evaluator that knows only OpenAI's fields would see it. */
const seen = (view: Partial<JudgeView>) =>
  messagesOf(view).map(({ role, content, tool_calls, tool_call_id }) =>
    tool_calls
      ? tool_calls.map((call) => `${call.id}(${JSON.parse(call.function.arguments).number})`).join(" ")
      : `${tool_call_id ?? role}: ${content}`,
  );

it("makes a conversation of a bare plan, in both forms", () => {
  const tool_calls = [{ id: "s1", type: "function", function: { name: "find", arguments: '{"number":"A"}' } }];
  expect(messagesOf({ calls: [{ ...find("s1"), output: { open: true } }] })).toEqual([
    user,
    { ...calling(find("s1")), tool_calls },
    { role: "tool", content: '{"open":true}', callId: "s1", tool_call_id: "s1" },
  ]);
  expect(messagesOf({})).toEqual([user]);
});

it("puts calls that no turn makes before the answer, and invents no result", () => {
  const calls = [find("s1"), { ...find("s2", "B"), error: "gone" }];
  expect(seen({ calls, messages: [user, answer] })).toEqual([
    "user: Find them.",
    "s1(A)",
    "s2(B)",
    "s2: gone",
    "assistant: Done.",
  ]);
});

it("gives each result once, whether a turn names it, leaves it unnamed or lacks it", () => {
  const calls = ["A", "B", "C"].map((number, at) => ({ ...find(`s${at + 1}`, number), output: number.toLowerCase() }));
  const turn = calling(find("s1"), find("s2", "B"), find("s3", "C"));
  expect(seen({ calls, messages: [user, turn, result("b", "s2"), result("a")] })).toEqual([
    "user: Find them.",
    "s1(A) s2(B) s3(C)",
    "s3: c",
    "s2: b",
    "s1: a",
  ]);
});

it("tells apart calls that share an id, and leaves our own fields as they were", () => {
  const history = [user, calling(find("s1")), result("old", "s1")];
  const messages = [
    ...history,
    user,
    calling(find("s2")),
    result("a", "s2"),
    calling(find("s2", "B")),
    result("b", "s2"),
  ];
  const view = { calls: [find("s1"), find("s2", "B")], messages, [HISTORY_TURNS]: 3 };
  expect(seen(view).filter((line) => !line.startsWith("user"))).toEqual([
    "earlier1(A)",
    "earlier1: old",
    "s1(A)",
    "s1: a",
    "s2(B)",
    "s2: b",
  ]);
  expect(messagesOf(view)).toMatchObject(messages);
});

it("adds the request after the policy where no turn holds it", () => {
  const messages = [{ role: "system", content: "Be brief." } as const, answer];
  expect(seen({ messages })).toEqual(["system: Be brief.", "user: Find them.", "assistant: Done."]);
});

it("keeps every digit of a long integer", () => {
  const tools = [{ name: "find", parameters: { type: "object", properties: { number: { type: "integer" } } } }];
  const [, turn] = messagesOf({ tools, calls: [find("s1", "12345678901234567891")] });
  expect(turn.tool_calls?.[0].function.arguments).toBe('{"number":12345678901234567891}');
});
