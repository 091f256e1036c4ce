import type { Reply } from "../../records/reply.js";
import type { ToolNames } from "../../store/batches.js";
import type { ChatMessage, ChatRequest } from "../chat.js";

export const PLAIN_TOOL_NAME: RegExp = /^[\w-]{1,64}$/;
export const PLAIN_CALL_ID: RegExp = /^[\w-]{1,40}$/;
const LONGEST_STEM = 58;

/** Renames the tools and call ids that a provider would refuse, such as `math.factorial`, and lists the renamed tools. */
export function withSafeNames(request: ChatRequest, allowed: RegExp): { request: ChatRequest; names: ToolNames } {
  const { tools, messages } = request;
  const names = new Set([...(tools ?? []), ...messages.flatMap(({ calls }) => calls ?? [])].map(({ name }) => name));
  const outward = new Map<string, string>();
  for (const name of [...names].filter((candidate) => !allowed.test(candidate))) {
    const stem = name.replace(/[^\w-]/g, "_").replace(/^(?![A-Za-z_])/, "_");
    outward.set(name, claim(stem.slice(0, LONGEST_STEM), names));
  }
  return {
    request: {
      ...request,
      tools: tools && renamed(tools, outward),
      messages: withSafeIds(messages).map((turn) =>
        turn.calls ? { ...turn, calls: renamed(turn.calls, outward) } : turn,
      ),
    },
    names: [...outward].map(([name, safe]) => [safe, name]),
  };
}

/** Gives the reply's calls the names that the tools really have. */
export function withRealNames(reply: Reply, names: ToolNames): Reply {
  return reply.calls ? { ...reply, calls: renamed(reply.calls, new Map(names)) } : reply;
}

function renamed<Named extends { name: string }>(list: Named[], names: Map<string, string>): Named[] {
  return list.map((entry) => ({ ...entry, name: names.get(entry.name) ?? entry.name }));
}

/** Gives each call a valid id of its own, and ties each tool message to a call that is still unanswered. */
function withSafeIds(messages: ChatMessage[]): ChatMessage[] {
  const taken = new Set<string>();
  let unanswered: { given: string; safe: string }[] = [];
  return messages.map((message) => {
    if (message.role === "tool") {
      const call = unanswered.find(({ given }) => given === (message.callId ?? given));
      unanswered = unanswered.filter((other) => other !== call);
      // Providers refuse a result that answers no call, so the model gets it as plain text.
      return call ? { ...message, callId: call.safe } : { role: "user", content: message.content };
    }
    if (!message.calls) return message;
    const calls = message.calls.map((call) => {
      // A turn with state is the provider's own, and so are its ids, which may hold a signature.
      const safe = claim(message.thinkingState || PLAIN_CALL_ID.test(call.id) ? call.id : "call", taken);
      unanswered.push({ given: call.id, safe });
      return { ...call, id: safe };
    });
    return { ...message, calls };
  });
}

function claim(stem: string, taken: Set<string>): string {
  let name = stem;
  for (let count = 2; taken.has(name); count++) name = `${stem}_${count}`;
  taken.add(name);
  return name;
}
