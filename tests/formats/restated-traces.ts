// Writes one run down in many ways, as different APIs and tracers would, and with the damage that real exports have.
import { pick, type Random, shuffled } from "../../pipeline/stats/random.js";
import { otlp, span } from "./sample-traces.js";

export interface Made {
  id: string;
  name: string;
  input: object;
  output: string;
}
/** What the user says first, if anything, and then one response of the agent's. */
export interface Exchange {
  user?: string;
  text: string;
  calls: Made[];
}

const json = JSON.stringify;

interface Api {
  user(text: string): object;
  agent(text: string, calls: object[]): object;
  call(made: Made): object;
  results(calls: Made[]): object[];
  response(message: object, isCalling: boolean): object;
}

const blocks = (text: string, calls: object[], block: object) => [...(text ? [block] : []), ...calls];

const APIS: Record<string, Api> = {
  chat: {
    user: (content) => ({ role: "user", content }),
    agent: (content, tool_calls) => ({ role: "assistant", content, tool_calls }),
    call: ({ id, name, input }) => ({ id, type: "function", function: { name, arguments: json(input) } }),
    results: (calls) => calls.map(({ id, output }) => ({ role: "tool", tool_call_id: id, content: output })),
    response: (message, isCalling) => ({ choices: [{ message, finish_reason: isCalling ? "tool_calls" : "stop" }] }),
  },
  anthropic: {
    user: (content) => ({ role: "user", content }),
    agent: (text, calls) => ({ role: "assistant", content: blocks(text, calls, { type: "text", text }) }),
    call: ({ id, name, input }) => ({ type: "tool_use", id, name, input }),
    results: (calls) => [
      {
        role: "user",
        content: calls.map(({ id, output }) => ({ type: "tool_result", tool_use_id: id, content: output })),
      },
    ],
    response: (message, isCalling) => ({ ...message, stop_reason: isCalling ? "tool_use" : "end_turn" }),
  },
  bedrock: {
    user: (text) => ({ role: "user", content: [{ text }] }),
    agent: (text, calls) => ({ role: "assistant", content: blocks(text, calls, { text }) }),
    call: ({ id, name, input }) => ({ toolUse: { toolUseId: id, name, input } }),
    results: (calls) => [
      {
        role: "user",
        content: calls.map(({ id, output }) => ({ toolResult: { toolUseId: id, content: [{ text: output }] } })),
      },
    ],
    response: (message, isCalling) => ({ output: { message }, stopReason: isCalling ? "tool_use" : "end_turn" }),
  },
  "parts with no ids": {
    user: (content) => ({ role: "user", parts: [{ type: "text", content }] }),
    agent: (text, calls) => ({ role: "assistant", parts: blocks(text, calls, { type: "text", content: text }) }),
    call: ({ name, input }) => ({ type: "tool_call", name, arguments: input }),
    results: (calls) => [
      {
        role: "tool",
        parts: calls.map(({ name, output }) => ({ type: "tool_call_response", name, response: output })),
      },
    ],
    response: (message, isCalling) => ({ ...message, finish_reason: isCalling ? "tool_call" : "stop" }),
  },
};

export const DAMAGE = [
  "a response lacks its calls",
  "a turn lacks its calls everywhere",
  "calls have an unknown type",
  "a response is cut short",
  "an exchange is missing",
  "histories hold only the last turn",
  "histories hold none of the agent's turns",
  "histories drop arguments",
  "tool spans have other names",
] as const;

/** The rows of a file that states the run, and the choices that were drawn for it. */
export function restate(run: Exchange[], random: Random, damage?: (typeof DAMAGE)[number]) {
  // Requests that hold nothing of the agent's are separate conversations unless a trace holds them together.
  const logs = damage === "histories hold none of the agent's turns" ? [] : damage ? ["log"] : ["list", "log"];
  const how = {
    damage,
    api: pick(Object.keys(APIS), random),
    holder: pick([...logs, "otlp", "langfuse"], random),
    models: pick(["once", "nested", "nested in a blank", "around bare text", "side by side"], random),
    tools: pick(["none", "once", "nested", "side by side", "no ids", "own ids", "early", "no results"], random),
    hit: pick(
      run.flatMap(({ calls }, at) => (calls.length > 0 ? at : [])),
      random,
    ),
  };
  const api = APIS[how.api] as Api;
  const agentAt = (at: number, isHistory: boolean) => {
    const { text, calls } = run[at] as Exchange;
    const isHit = at === how.hit;
    if (isHit && damage === "a turn lacks its calls everywhere") return api.agent(text, []);
    if (isHit && damage === "a response lacks its calls" && !isHistory) return api.agent(text, []);
    if (isHit && damage === "calls have an unknown type") {
      return {
        role: "assistant",
        content: calls.map(({ name, input }) => ({ type: "action", what: name, with: input })),
      };
    }
    const isBare = isHistory && damage === "histories drop arguments";
    return api.agent(
      text,
      calls.map((call) => api.call(isBare ? { ...call, input: {} } : call)),
    );
  };
  const historyAt = (end: number) =>
    run.slice(0, end + 1).flatMap(({ user, calls }, at) => {
      const said = user === undefined ? [] : [api.user(user)];
      if (at === end) return said;
      if (damage === "histories hold only the last turn" && at < end - 1) return at === 0 ? said : [];
      const agent = damage === "histories hold none of the agent's turns" ? [] : [agentAt(at, true)];
      return [...said, ...agent, ...(calls.length > 0 ? api.results(calls) : [])];
    });
  if (how.holder === "list") {
    return { how, rows: [{ messages: [...historyAt(run.length - 1), agentAt(run.length - 1, false)] }] };
  }
  const exchanges = run.flatMap(({ calls }, at) => {
    if (damage === "an exchange is missing" && at === how.hit) return [];
    const whole = json(api.response(agentAt(at, false), calls.length > 0));
    const isCut = damage === "a response is cut short" && at === how.hit;
    return { at, request: { messages: historyAt(at) }, response: isCut ? whole.slice(0, whole.length >> 1) : whole };
  });
  if (how.holder === "log") return { how, rows: exchanges.map(({ request, response }) => ({ request, response })) };

  const spans: Recorded[] = [];
  for (const { at, request, response } of exchanges) {
    const start = 100 * (at + 1);
    const model = { id: `m${at}`, start, end: start + 20, input: json(request), output: response };
    const inner = { ...model, id: `n${at}`, start: start + 1, end: start + 19 };
    spans.push(how.models === "nested in a blank" ? { ...model, input: undefined, output: undefined } : model);
    if (how.models === "side by side") spans.push(inner);
    else if (how.models === "around bare text")
      spans.push({ ...inner, parent: model.id, input: "user: ...", output: "None" });
    else if (how.models !== "once") spans.push({ ...inner, parent: model.id });
  }
  for (const [at, { calls }] of how.tools === "none" ? [] : run.entries()) {
    for (const [place, { id, name, input, output }] of calls.entries()) {
      const start = 100 * (at + 1) + (how.tools === "early" ? -5 : 30) + place;
      const tool = {
        id: `t${at}-${place}`,
        start,
        end: start + 20,
        tool: damage === "tool spans have other names" ? "Runner" : name,
        callId: how.tools === "no ids" ? undefined : how.tools === "own ids" ? `run-${at}-${place}` : id,
        input: json(input),
        output: how.tools === "no results" ? undefined : output,
      };
      spans.push(how.tools === "nested" ? { ...tool, output: undefined } : tool);
      if (how.tools === "nested") spans.push({ ...tool, id: `${tool.id}b`, parent: tool.id, callId: undefined });
      if (how.tools === "side by side") spans.push({ ...tool, id: `${tool.id}b` });
    }
  }
  const mixed = shuffled(spans, random);
  return { how, rows: how.holder === "otlp" ? [otlp(mixed.map(asSpan))] : mixed.map(asObservation) };
}

interface Recorded {
  id: string;
  parent?: string;
  start: number;
  end: number;
  tool?: string;
  callId?: string;
  input?: string;
  output?: string;
}

function asSpan({ id, parent, start, end, tool, callId, input, output }: Recorded) {
  const attributes = {
    "openinference.span.kind": tool ? "TOOL" : "LLM",
    "tool.name": tool,
    "tool_call.id": callId,
    "input.value": input,
    "output.value": output,
  };
  return span(id, [start, end], JSON.parse(json(attributes)), { parentSpanId: parent });
}

function asObservation({ id, parent, start, end, tool, callId, input, output }: Recorded) {
  return {
    id,
    traceId: "t1",
    parentObservationId: parent,
    type: tool ? "SPAN" : "GENERATION",
    startTime: new Date(start).toISOString(),
    endTime: new Date(end).toISOString(),
    input,
    output,
    metadata: { attributes: { "gen_ai.tool.name": tool, "gen_ai.tool.call.id": callId } },
  };
}
