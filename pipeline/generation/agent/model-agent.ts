import { splitReasoning } from "../../formats/json-in-text.js";
import { readPlan } from "../../formats/plan-text/read-plan.js";
import type { Ask, Draw } from "../../models/ask.js";
import type { ChatMessage, ChatRequest } from "../../models/chat.js";
import type { Endpoint } from "../../models/endpoint.js";
import { InputError } from "../../records/errors.js";
import type { Tool } from "../../records/record.js";
import type { Reply } from "../../records/reply.js";
import { type Generator, slotsOf } from "../generator.js";
import { type ModelGeneratorOptions, nativeTools, openingOf } from "../model-generator.js";
import { messagesOf, type Policy, runLoop, type Turn } from "./loop.js";

/** How often a model is asked for the simplest call, before its server is taken not to parse calls. */
const CHECKS = 3;
const CHECK_REQUEST: ChatRequest = {
  messages: [{ role: "user", content: "Call the tool ping now. Write nothing else." }],
  tools: [{ name: "ping", description: "Checks the connection.", parameters: { type: "object", properties: {} } }],
};
/** How the chat templates of open models mark a call, where `readPlan` cannot read what follows. */
const CALL_MARKUP = /<(?:\w+:)?tool_call>|<function=|\[TOOL_CALLS\]|to=functions\.|<\|python_tag\|>|tool▁call▁begin/;

/** A model that works in the record's world through its provider's tool calling, and sees each result. */
export function modelAgent(options: ModelGeneratorOptions & { maxSteps: number }): Generator {
  const { name, endpoint, prompt, maxSteps } = options;
  return {
    name,
    simulated: false,
    slots: (record) => slotsOf(record, options),
    generate(record, slot, ask, guidance): ReturnType<Generator["generate"]> {
      const opening = openingOf(record, slot.difficulty, { prompt, guidance });
      const tools = nativeTools(record);
      const likelyTurns = Math.min(record.expected.length + 1, maxSteps);
      const draw = { role: "generator", name, record: record.id, index: slot.trial } as const;
      const policy: Policy = async (turns) => {
        // Any turn but the first follows a native call, which shows that the server parses them.
        const isSuspect = (reply: Reply): boolean => turns.length === 0 && isCallInText(reply, tools);
        const reply = await ask({
          endpoint,
          request: { messages: [...opening, ...turns.flatMap(asSentBack)], tools },
          draw,
          isUsable: (stored) => stored.ending === "complete" && !isSuspect(stored),
          turnsLeft: { likely: Math.max(likelyTurns - turns.length, 1), atMost: maxSteps - turns.length },
        });
        if (!reply || !isSuspect(reply)) return reply;
        return (await checkToolCalling(endpoint, draw, ask)) && reply;
      };
      return runLoop(policy, { record, slot, ask, maxSteps });
    },
  };
}

/** Whether a reply makes no native call, and its text is a call of an offered tool. */
function isCallInText({ ending, calls, text }: Reply, tools: Tool[]): boolean {
  if (ending !== "complete" || calls?.length) return false;
  if (CALL_MARKUP.test(splitReasoning(text).answer)) return true;
  const plan = readPlan(text, { tools });
  return plan.status === "ok" && plan.calls.some((call) => tools.some(({ name }) => name === call.name));
}

/**
 * A call in the text is the model's own mistake if its server parses calls, and the fault of the set-up if not.
 * This asks for a trivial call to tell which, and throws for the second. Undefined while a reply is pending.
 */
async function checkToolCalling(endpoint: Endpoint<ChatRequest>, draw: Draw, ask: Ask): Promise<true | undefined> {
  const hasCall = ({ calls }: Reply): boolean => Boolean(calls?.length);
  for (let index = 0; index < CHECKS; index++) {
    const reply = await ask({ endpoint, request: CHECK_REQUEST, draw: { ...draw, index }, isUsable: hasCall });
    if (!reply) return undefined;
    if (hasCall(reply)) return true;
  }
  throw new InputError(
    `${endpoint.label} wrote a tool call as text on ${draw.record}, and gave no native call when asked for one ` +
      `${CHECKS} times, so its server does not parse tool calls and every task would fail`,
    {
      place: `the agent "${draw.name}"`,
      fix:
        "Start vLLM with --enable-auto-tool-choice and the model's --tool-call-parser, start llama.cpp with --jinja, " +
        "or give Ollama a model whose template has tools. Then run again with --retry-failed.",
    },
  );
}

/** A provider gets its own call ids and its thinking back. The plan, which judges see, has neither. */
function asSentBack({ reply, calls }: Turn): ChatMessage[] {
  const ownCalls = calls.map((call, index) => ({ ...call, id: reply.calls?.[index]?.id || call.id }));
  return messagesOf({ reply, calls: ownCalls }).map((message) =>
    message.role === "assistant" ? { ...message, thinkingState: reply.thinkingState } : message,
  );
}
