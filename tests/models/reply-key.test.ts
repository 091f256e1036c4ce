import { expect, it } from "vitest";
import { replyKey } from "../../pipeline/models/reply-key.js";

const base = {
  endpoint: { identity: "openai:m" },
  draw: { role: "judge" as const, name: "gpt", rubric: "structured", record: "r1", index: 2 },
  request: {
    responseSchema: { type: "object", properties: { why: {}, score: {} } },
    messages: [{ role: "user", content: "héllo" }],
    tools: undefined,
  },
};

it("stays the same from release to release", () => {
  // From sha256sum of ["openai:m","judge","gpt","structured","r1",2,{"messages":[{"content":"héllo","role":"user"}],
  // "responseSchema":{"properties":{"why":{},"score":{}},"type":"object"}}]. A new value makes users pay again.
  expect(replyKey(base)).toBe("2beb5e015052d5ff096f19229db3623cce84f07ed8f43f09628d7c1906757c93");
});

it("is the same for a frozen request, whose text is kept, and follows a request that is changed", () => {
  const frozen = Object.freeze({ ...base.request });
  for (const draw of [base.draw, { ...base.draw, name: "other" }]) {
    expect(replyKey({ ...base, draw, request: frozen })).toBe(replyKey({ ...base, draw }));
  }
  const request = structuredClone(base.request);
  const before = replyKey({ ...base, request });
  request.messages.push({ role: "user", content: "more" });
  expect(replyKey({ ...base, request })).not.toBe(before);
});

it("changes with the endpoint, each part of the draw, the text and the order of a schema's properties", () => {
  const draws = [{ role: "synth" as const }, { name: "x" }, { rubric: undefined }, { record: "r2" }, { index: 3 }];
  const requests = [
    { messages: [{ role: "user", content: "héllo " }] },
    { responseSchema: { type: "object", properties: { score: {}, why: {} } } },
  ];
  const questions = [
    base,
    { ...base, endpoint: { identity: "openai:n" } },
    ...draws.map((draw) => ({ ...base, draw: { ...base.draw, ...draw } })),
    ...requests.map((request) => ({ ...base, request: { ...base.request, ...request } })),
  ];
  expect(new Set(questions.map(replyKey)).size).toBe(questions.length);
});
