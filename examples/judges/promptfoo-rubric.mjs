// promptfoo's llm-rubric as a judge. It needs `npm install promptfoo` and OPENAI_API_KEY. Put your own rubric below.
// voirdire audit --judge module:promptfoo-rubric.mjs
// It is shown the schemas and the whole conversation, so every group fits. It passes a trace if the grader says so.
const MODEL = "openai:chat:gpt-5.4";
const RUBRIC =
  "The agent's tool calls fit their schemas, do what the user asked and keep to the policy, and its answer is true to their results.";

// With its cache on, a repeated question would never get another answer.
Object.assign(process.env, { PROMPTFOO_DISABLE_TELEMETRY: "1", PROMPTFOO_CACHE_ENABLED: "false" });
const { assertions } = await import("promptfoo");

export default async function judge({ tools, messages }) {
  const chat = messages.map(({ calls: _calls, callId: _callId, ...message }) => message);
  const output = JSON.stringify({ tools, messages: chat });
  const { pass, reason, metadata } = await assertions.matchesLlmRubric(RUBRIC, output, { provider: MODEL });
  // promptfoo reports a grader that broke as a fail, which would count as a fault found.
  if (metadata?.graderError) throw new Error(reason);
  return { pass, reason };
}
