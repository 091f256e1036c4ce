import { basename } from "node:path";
import { refuseOptions } from "../../engine/job-options.js";
import { claimFile } from "../../engine/output.js";
import { DEFAULT_SEED } from "../../engine/study.js";
import { type Conversation, dealConversations } from "../../probes/conversations/conversations.js";
import { loadDesks } from "../../probes/conversations/desk.js";
import { CONVERSATION_PROBES } from "../../probes/conversations/probes.js";
import type { Message } from "../../records/plan.js";
import { checkSynthOptions, type SynthOptions } from "./options.js";

export interface ConversationsResult {
  file: string;
  conversations: number;
  faulty: number;
}

const DEFAULT_COUNT = 600;
const FOR_RECORDS = ["steps", "lookAlikes", "holdout", "model", "tools", "harden", "tries", "panel", "limit"] as const;

/** Writes synthesized conversations, each marked as a success or a failure, as traces in OpenAI's chat format. */
export async function writeConversations(options: SynthOptions): Promise<ConversationsResult> {
  refuseOptions(options, FOR_RECORDS, "conversations are made offline, from the desks");
  checkSynthOptions(options);
  const { count = DEFAULT_COUNT, seed = DEFAULT_SEED, out = "conversations.jsonl", topologies } = options;
  const desks = loadDesks(options.catalogues);
  const output = claimFile(out, { job: { kind: "synthesis of conversations" }, inputs: options.catalogues });
  let faulty = 0;
  await output.save(() => {
    const file = output.open(basename(out));
    for (const conversation of dealConversations(CONVERSATION_PROBES, { count, seed, desks, topologies })) {
      if (conversation.faults.length > 0) faulty++;
      file.write(`${JSON.stringify(traceOf(conversation))}\n`);
    }
  });
  return { file: out, conversations: count, faulty };
}

/** The probe stands as the generator, so that a report has a row for each. No judge is shown that, or the metadata. */
function traceOf({ id, probe, tools, messages, domain, topology, difficulty, faults }: Conversation): object {
  return {
    id,
    generator: probe.name,
    success: faults.length === 0,
    metadata: { synthesized: true, domain, topology, difficulty, group: probe.group, faults },
    tools: tools.map((tool) => ({ type: "function", function: tool })),
    messages: messages.map(chatMessageOf),
  };
}

function chatMessageOf({ role, content, calls, callId }: Message): object {
  const made = calls?.map(({ id, name, arguments: given }) => ({
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(given) },
  }));
  return { role, content, tool_calls: made, tool_call_id: callId };
}
