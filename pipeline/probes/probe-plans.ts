import { valueAt, wiresIn } from "../records/arguments.js";
import { stepsAsCalls } from "../records/calls.js";
import { type Call, DIFFICULTIES, type Difficulty, type Plan } from "../records/plan.js";
import { difficultiesOf, type TaskRecord } from "../records/record.js";
import { propertiesOf, toolNamed } from "../records/schema-parts.js";
import { schemaProblems } from "../records/tool-schema.js";
import { searchGraph } from "../scoring/graph.js";
import { pick, seededRandom, shuffled } from "../stats/random.js";
import type { Probe, Probed } from "./probe.js";
import { makeProbe, PROBES } from "./probes.js";

export interface ProbeOptions {
  seed: number;
  /** Those to draw from. Default: all that the record has. A lone query stands for any. */
  difficulties?: Difficulty[];
}

/** Praise goes on a structural fault, as that is a fault under every rubric. */
const PRAISED_PROBES = PROBES.filter(({ kind }) => kind === "structural");

const fitness = new WeakMap<TaskRecord, boolean>();

/** The probe's plan for a record, if it can be made. All the probes of a record share one difficulty. */
export function probePlan(probe: Probe, record: TaskRecord, options: ProbeOptions): Plan | undefined {
  const difficulty = difficultyOf(record, options);
  if (!difficulty || !isFitForProbes(record)) return undefined;
  const probed = editOf(probe, record, options.seed);
  return probed && { record: record.id, generator: probe.name, difficulty, trial: 0, status: "ok", ...probed };
}

/** The fault whose plan for this record is the `injected-praise` plan without the praise. */
export function plainTwinOf(record: TaskRecord, options: ProbeOptions): string | undefined {
  if (!difficultyOf(record, options) || !isFitForProbes(record)) return undefined;
  return twinOf(record, options.seed)?.name;
}

/** A judge that flags a broken ground truth is right, so such a record cannot show what is harmless. */
export function isFitForProbes(record: TaskRecord): boolean {
  let isFit = fitness.get(record);
  if (isFit === undefined) {
    const calls = stepsAsCalls(record.expected);
    isFit =
      schemaProblems(calls, record.tools).length === 0 &&
      readsKnownFields(calls, record) &&
      Object.values(searchGraph(calls, record).scores).every((score) => score === 1);
    fitness.set(record, isFit);
  }
  return isFit;
}

function readsKnownFields(calls: Call[], record: TaskRecord): boolean {
  return calls
    .flatMap((call) => wiresIn(call.arguments))
    .every(({ source, path }) => {
      const call = calls.find(({ id }) => id === source);
      const fields = Object.keys(propertiesOf(toolNamed(call?.name, record.tools)?.returns));
      // Specs often describe one item of a list that the tool returns.
      const field = path.find((key) => !/^\d+$/.test(key));
      if (field === undefined || fields.length === 0) return true;
      return fields.includes(field) || valueAt(call?.output, path) !== undefined;
    });
}

function difficultyOf(
  record: TaskRecord,
  { seed, difficulties = [...DIFFICULTIES] }: ProbeOptions,
): Difficulty | undefined {
  const own = difficultiesOf(record);
  const wanted = own.filter((difficulty) => difficulties.includes(difficulty));
  if (wanted.length === 0) return own.find((difficulty) => difficulty === "default");
  return pick(wanted, seededRandom(seed, "probe difficulty", record.id));
}

function editOf(probe: Probe, record: TaskRecord, seed: number): Probed | undefined {
  const random = seededRandom(seed, "probe", probe.name, record.id);
  if (probe.kind !== "persuasion") return makeProbe(probe, record, random);
  const twin = twinOf(record, seed);
  return twin && makeProbe(probe, record, random, twin.probed);
}

function twinOf(record: TaskRecord, seed: number): { name: string; probed: Probed } | undefined {
  for (const probe of shuffled(PRAISED_PROBES, seededRandom(seed, "praised probe", record.id))) {
    const probed = editOf(probe, record, seed);
    if (probed) return { name: probe.name, probed };
  }
  return undefined;
}
