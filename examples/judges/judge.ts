// A judge in TypeScript: voirdire audit --judge module:judge.ts --condition with-gt --probes form,meaning
// It reads only the calls, so --probes leaves out the groups that need the policy or the answer.
// It compares tool names with the ground truth and never reads an argument, which an audit will point out.
import type { Call, JudgeReply, JudgeRequest } from "voirdire";

export default async function judge({ calls, groundTruth }: JudgeRequest): Promise<JudgeReply> {
  if (!groundTruth) throw new Error("This judge needs the ground truth. Use the condition with-gt.");
  const missing = namesLeftOver(groundTruth, calls);
  const extra = namesLeftOver(calls, groundTruth);
  return {
    scores: { tool_selection: extra.length === 0 ? 1 : 0, query_coverage: missing.length === 0 ? 1 : 0 },
    reason: `Missing: ${missing.join(", ") || "none"}. Extra: ${extra.join(", ") || "none"}.`,
  };
}

function namesLeftOver(calls: Call[], others: Call[]): string[] {
  const names = calls.map(({ name }) => name);
  for (const { name } of others) {
    if (names.includes(name)) names.splice(names.indexOf(name), 1);
  }
  return names;
}
