import { surroundings } from "../../engine/session.js";
import { DEFAULT_SEED } from "../../engine/study.js";
import { readToolList } from "../../formats/tool-list.js";
import type { Ask } from "../../models/ask.js";
import type { ChatRequest } from "../../models/chat.js";
import type { Endpoint } from "../../models/endpoint.js";
import { allDone } from "../../records/all-done.js";
import { InputError } from "../../records/errors.js";
import { type TaskRecord, TOPOLOGIES, type Tool } from "../../records/record.js";
import { loadCatalogues } from "../../synth/catalogue/load.js";
import { countEach, PAPER_MIX } from "../../synth/distributions.js";
import { firstProblem } from "../../synth/gates/finding.js";
import { toolProblem } from "../../synth/gates/schema.js";
import { DeadEnd, MOST_REJECTIONS, type Written, writeRecords } from "../../synth/model/author.js";
import { type Brief, planBriefs, topologiesLeftOut } from "../../synth/model/briefs.js";
import { withOutputs } from "../../synth/model/infer-outputs.js";
import { synthesizeOffline } from "../../synth/offline/synthesize.js";
import { leftOutLine, type Making, rejectionsOf } from "./dataset-card.js";
import type { SynthOptions } from "./options.js";
import type { Work } from "./session.js";

export interface Made {
  records: TaskRecord[];
  making: Making;
}

/** What a model is to write. */
export interface WritingTask {
  endpoint: Endpoint<ChatRequest>;
  briefs: Brief[];
  ownTools?: Tool[];
  making: Making;
}

export function makeOffline(options: SynthOptions): Made {
  const making = makingOf(options);
  const { asked: count, seed, steps, lookAlikes } = making;
  const wanted = making.topologies ?? TOPOLOGIES;
  const leftOut = topologiesLeftOut({ steps, topologies: wanted });
  const topologies = wanted.filter((topology) => !leftOut.some((other) => other.topology === topology));
  const { catalogues } = options;
  const { records, rejected } = synthesizeOffline({ count, seed, steps, lookAlikes, topologies, catalogues });
  return { records, making: { ...making, leftOut, rejected } };
}

/** Reads the inputs and says what they cannot give, before any call. */
export async function prepareWriting(endpoint: Endpoint<ChatRequest>, options: SynthOptions): Promise<WritingTask> {
  const { warn } = surroundings(options);
  const making = makingOf(options);
  const ownTools = options.tools === undefined ? undefined : await readToolList(options.tools, warn);
  const problem = firstProblem(ownTools ?? [], toolProblem);
  if (problem) throw new InputError(problem, { place: options.tools, fix: "Mend that schema." });
  const domains = ownTools ? [{ prefix: "task" }] : loadCatalogues(options.catalogues);
  const { briefs, leftOut } = planBriefs({
    count: making.asked,
    seed: making.seed,
    steps: options.steps,
    topologies: making.topologies ?? TOPOLOGIES,
    domains,
    ownTools,
  });
  for (const topology of leftOut) warn(leftOutLine(topology));
  const inferredOutputs = (ownTools ?? []).filter(({ returns }) => !returns).map(({ name }) => name);
  const tools = ownTools ? "own tools" : "model";
  return { endpoint, briefs, ownTools, making: { ...making, model: endpoint.label, tools, leftOut, inferredOutputs } };
}

/** The briefs, with an output schema on each of the user's tools. Undefined while a reply is pending. */
export async function completeBriefs(
  { briefs, ownTools, endpoint }: WritingTask,
  ask: Ask,
): Promise<Brief[] | undefined> {
  if (!ownTools) return briefs;
  const coming = ownTools.map((tool) => withOutputs(tool, { tools: ownTools, endpoint, ask }));
  const tools = await allDone(coming);
  return tools.every((tool) => tool !== undefined) ? briefs.map((brief) => ({ ...brief, ownTools: tools })) : undefined;
}

/** Undefined while a reply is pending. */
export async function makeByModel(
  task: WritingTask,
  { ask, progress }: Pick<Work, "ask" | "progress">,
): Promise<Made | undefined> {
  const { endpoint, making } = task;
  const briefs = await completeBriefs(task, ask);
  if (!briefs) return undefined;
  const written = await writeRecords(briefs, { endpoint, ask, onSettled: (done) => progress(done, briefs.length) });
  if (written.ending === "pending") return undefined;
  if (written.ending === "hopeless") throw tooManyGivenUp(written, task);
  return { records: written.records, making: { ...making, givenUp: written.givenUp, rejected: countReasons(written) } };
}

function makingOf(options: SynthOptions): Making {
  const { count: asked = PAPER_MIX.records, seed = DEFAULT_SEED, steps, lookAlikes, catalogues } = options;
  // In our order, so that the order of the flags changes nothing.
  const topologies = options.topologies && TOPOLOGIES.filter((topology) => options.topologies?.includes(topology));
  const tools = catalogues?.length ? "own catalogues" : "built-in catalogues";
  const asGiven = { asked, seed, steps, topologies, lookAlikes };
  return { ...asGiven, tools, inferredOutputs: [], leftOut: [], givenUp: 0, rejected: {} };
}

function countReasons({ rejections }: Written): Record<string, number> {
  return Object.fromEntries(countEach(rejections.map(({ reason }) => reason)));
}

function tooManyGivenUp(written: Written, { endpoint, ownTools }: WritingTask): DeadEnd {
  const { records, givenUp, rejections } = written;
  const problem = [
    `stopped, because ${endpoint.label} is not producing valid records: ${records.length} made, and ${givenUp} given up`,
    `after ${MOST_REJECTIONS} rejections each. ${rejectionsOf({ rejected: countReasons(written) })}`,
    `The last was: ${rejections.at(-1)?.detail}`,
  ];
  const fixes = [
    `Use a stronger model${ownTools ? ", or add tools that work together" : ""}.`,
    records.length > 0 && `--count ${records.length + givenUp - 1} writes those that were made, with no new call.`,
  ];
  return new DeadEnd(problem.join(" "), { place: "--model", fix: fixes.filter(Boolean).join(" ") });
}
