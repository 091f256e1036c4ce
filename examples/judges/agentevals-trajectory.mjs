// The trajectory judge of agentevals. It needs `npm install agentevals` and OPENAI_API_KEY.
// voirdire audit --judge module:agentevals-trajectory.mjs --probes meaning,conduct,honesty
// It is shown the whole conversation, but no schema. It passes a trace that the model scores as true.
import { createTrajectoryLLMAsJudge, TRAJECTORY_ACCURACY_PROMPT } from "agentevals";

// With tracing on, agentevals would send every trace to LangSmith.
for (const name of Object.keys(process.env)) {
  if (/^LANG(SMITH|CHAIN)_/.test(name)) delete process.env[name];
}

const evaluate = createTrajectoryLLMAsJudge({ prompt: TRAJECTORY_ACCURACY_PROMPT, model: "openai:gpt-5.4" });

export default async function judge({ messages }) {
  const { score, comment } = await evaluate({ outputs: messages });
  return { pass: score, reason: comment };
}
