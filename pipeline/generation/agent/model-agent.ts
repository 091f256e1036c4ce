import type { ChatMessage, ChatRequest } from "../../models/chat.js";
import type { Endpoint } from "../../models/endpoint.js";
import { type Generator, type SlotOptions, slotsOf } from "../generator.js";
import { nativeTools, openingOf } from "../opening.js";
import { act } from "./agent.js";
import { messagesOf, type Policy, type Turn } from "./loop.js";

interface ModelAgentOptions extends SlotOptions {
  endpoint: Endpoint<ChatRequest>;
  /** The system message. */
  prompt: string;
  maxSteps: number;
}

/** A model that works in the record's world through its provider's tool calling, and sees each result. */
export function modelAgent(options: ModelAgentOptions): Generator {
  const { name, endpoint, prompt, maxSteps } = options;
  return {
    name,
    simulated: false,
    slots: (record) => slotsOf(record, options),
    generate(record, slot, ask, guidance): ReturnType<Generator["generate"]> {
      const opening = openingOf(record, slot.difficulty, { prompt, guidance });
      const tools = nativeTools(record);
      const likelyTurns = Math.min(record.expected.length + 1, maxSteps);
      const policy: Policy = (turns) =>
        ask({
          endpoint,
          request: { messages: [...opening, ...turns.flatMap(asSentBack)], tools },
          draw: { role: "generator", name, record: record.id, index: slot.trial },
          isUsable: ({ ending }) => ending === "complete",
          turnsLeft: { likely: Math.max(likelyTurns - turns.length, 1), atMost: maxSteps - turns.length },
        });
      return act(policy, { record, slot, ask, maxSteps });
    },
  };
}

/** A provider gets its own call ids and its thinking back. The plan, which judges see, has neither. */
function asSentBack({ reply, calls }: Turn): ChatMessage[] {
  const ownCalls = calls.map((call, index) => ({ ...call, id: reply.calls?.[index]?.id || call.id }));
  return messagesOf({ reply, calls: ownCalls }).map((message) =>
    message.role === "assistant" ? { ...message, thinkingState: reply.thinkingState } : message,
  );
}
