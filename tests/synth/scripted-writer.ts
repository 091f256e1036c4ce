import { createHash } from "node:crypto";
import { join } from "node:path";
import type { SynthOptions } from "../../pipeline/jobs/synth/options.js";
import { synthesize } from "../../pipeline/jobs/synth/synthesize.js";
import { scratch } from "../support/files.js";
import { type Answer, providerServer, type ServerRequest } from "../support/provider-server.js";

const STAGES = {
  scenario: "Begin with the situation",
  tools: "Design the tools",
  outputs: "does not say what it returns",
  trace: "Write the correct tool calls",
  medium: "takes more thought",
  hard: "takes still more thought",
  panel: "Answer four questions",
  plan: "You plan tool calls",
};

export const stageOf = ({ prompt }: ServerRequest) => Object.keys(STAGES).find((name) => prompt.includes(STAGES[name]));
export const isRetry = ({ prompt }: ServerRequest) => prompt.includes("was rejected");
export const ticketIn = ({ prompt }: ServerRequest) => /TKT\w+/.exec(prompt)?.[0] ?? "";

export const returns = { type: "object", properties: { ref: { type: "string" } } };
export const parameters = {
  type: "object",
  properties: { subject: { type: "string" }, refs: { type: "array" }, note: { type: "string" } },
  required: ["subject"],
};
export const toolsNamed = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ name: `op_${index + 1}`, description: "Acts.", parameters, returns }));

/** Steps of the shape that a prompt describes. */
function stepsFor(request: ServerRequest) {
  const { prompt } = request;
  const length = Number(/exactly (\d+) calls/.exec(prompt)?.[1]);
  const all = Array.from({ length }, (_, index) => index + 1);
  const [isLoop, isOptional] = [prompt.includes("A loop."), prompt.includes("one extra call")];
  const from = (step: number) => ({ $from: `s${step}.ref` });
  const sourcesOf = (step: number) => {
    if (isLoop || prompt.includes("A fan-in.")) return step === length ? all.slice(0, -1) : [];
    if (step === 1) return [];
    if (prompt.includes("A diamond.")) return step === length ? all.slice(1, -1) : [1];
    if (isOptional) return step === 2 ? [] : [step - 1];
    return prompt.includes("A fan-out.") ? [1] : [step - 1];
  };
  return all.map((step) => ({
    id: `s${step}`,
    name: isLoop && step < length ? "op_1" : `op_${isLoop ? 2 : step}`,
    arguments: {
      subject: ticketIn(request),
      ...(sourcesOf(step).length > 0 && { refs: sourcesOf(step).map(from) }),
      ...(isOptional && step === length && { note: from(1) }),
    },
    ...(isOptional && step === 1 && { optional: true }),
  }));
}

/** What a flawless model would say. Each scenario has a ticket of its own, which the later stages carry on. */
export function goodAnswer(request: ServerRequest): string {
  const ticket = ticketIn(request);
  const answers = {
    scenario: () => ({
      scenario: `About TKT${createHash("sha256").update(request.prompt).digest("hex").slice(0, 8)}.`,
    }),
    tools: () => ({ tools: toolsNamed(Number(/Write (\d+) tools/.exec(request.prompt)?.[1])) }),
    outputs: () => ({ returns }),
    trace: () => ({ steps: stepsFor(request), query: `Run every step on ${ticket}.` }),
    medium: () => ({ query: `Could you see to ${ticket}?` }),
    hard: () => ({ query: `sort out ${ticket} pls` }),
  };
  return JSON.stringify(answers[stageOf(request) ?? ""]());
}

/** A server that answers well wherever `answer` gives nothing, and a folder to synthesize into. */
export async function workshop(
  answer: (request: ServerRequest, index: number) => Answer | undefined | Promise<Answer | undefined> = () => undefined,
  files: Record<string, unknown> = {},
) {
  const server = await providerServer(async (request, index) => (await answer(request, index)) ?? goodAnswer(request));
  const folder = scratch(files);
  const file = (name: string) => join(folder, name);
  const warnings: string[] = [];
  const options = {
    baseUrl: `${server.url}/v1`,
    out: file("set.jsonl"),
    onWarning: (text: string) => warnings.push(text),
  };
  const run = (more: SynthOptions) => synthesize({ ...options, ...more });
  return { server, folder, file, warnings, options, run };
}
