import { createHash } from "node:crypto";
import { valueAt } from "../../records/arguments.js";
import { callsSignature, idAt } from "../../records/calls.js";
import { type DraftStep, inferDependencies } from "../../records/dependencies.js";
import { canonicalJson, isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { TaskRecord } from "../../records/record.js";
import { readCalls } from "../calls.js";
import { decoded } from "../exact-json.js";
import type { Format, ReadContext } from "../format.js";
import { badField, type Row } from "../source.js";
import { reportTally, Tally } from "../tally.js";
import { difficultyOf, generatedCallsOf, generatorOf, idOf, queriesOf, toolsOf, topologyOf } from "./fields.js";

const WARNINGS = {
  nullId: "rows with a null id, left out",
  repeated: "rows that repeat an earlier row, left out",
  changed: "rows that repeat an earlier row's id with other content, left out",
  otherTruth: "rows whose ground truth is not that of the record with their id, left out",
  unknownTopology: "records with an unknown dag_type, read without a topology",
  noQuery: "records with no query, which can be scored but not shown to a model",
};

type WarningKind = keyof typeof WARNINGS;

interface Reading extends Pick<ReadContext, "collection" | "unknownTypesIn"> {
  /** A digest of each row so far, by what makes it unique. */
  seen: Map<string, string>;
  note(kind: WarningKind, row: Row): void;
}

/** Rows of the released set or of the authors' pipeline. Each holds a record, and may hold a plan for it. */
export const agentJudgeBench: Format = {
  name: "AgentJudgeBench rows",
  detects: (row) => "expected_tool_calls" in row || "expected_responses" in row,
  async read(sources, { collection, warn, eachRow, unknownTypesIn }): Promise<void> {
    const tallies = new Map(Object.entries(WARNINGS).map(([key, text]) => [key, new Tally(`AgentJudgeBench ${text}`)]));
    const reading: Reading = {
      collection,
      unknownTypesIn,
      seen: new Map(),
      note: (kind, row) => tallies.get(kind)?.add(row.placeOf()),
    };
    // The main file goes first: it has every query, and plans' rows are checked against it.
    const withPlans = sources.filter(({ firstRow }) => "generated_tool_calls" in firstRow);
    const withoutPlans = sources.filter((source) => !withPlans.includes(source));
    await eachRow([...withoutPlans, ...withPlans], (row) => {
      const leftOut = readRow(row, reading);
      if (leftOut) reading.note(leftOut, row);
    });
    for (const tally of tallies.values()) tally.report(warn);
  },
};

export const agentJudgeBenchJudges: Format = {
  name: "AgentJudgeBench judge files",
  detects: (row) => "with_gt" in row || "without_gt" in row,
  async read(sources, { warn }): Promise<void> {
    const label =
      'AgentJudgeBench judge files, which hold no records or plans, passed over ("voirdire analyze" reads them)';
    const paths = sources.map(({ path }) => path);
    reportTally(label, paths, warn, { shown: 20 });
  },
};

/** Adds what the row holds, or says why it is left out. */
function readRow(row: Row, reading: Reading): WarningKind | undefined {
  const { collection, seen } = reading;
  const id = idOf(row);
  if (id === undefined) return "nullId";
  const generator = "generated_tool_calls" in row.value ? generatorOf(row) : undefined;
  const difficulty = difficultyOf(row);
  const queries = queriesOf(row);
  const steps = readGroundTruth(row);

  const known = collection.findRecord(id);
  const key = JSON.stringify([id, generator, difficulty]);
  const content = canonicalJson([queries, steps, row.value.generated_tool_calls]);
  const digest = createHash("sha256").update(content).digest("base64");
  if (seen.has(key)) return seen.get(key) === digest ? "repeated" : "changed";
  if (known && callsSignature(known.expected) !== callsSignature(steps)) return "otherTruth";
  seen.set(key, digest);

  if (known) collection.addQueries(id, queries);
  else collection.addRecord(readRecord(row, { id, queries, steps }, reading), row);
  if (generator === undefined) return undefined;
  const calls = generatedCallsOf(row, collection.requireRecord(id, row).tools);
  collection.addPlan({ record: id, generator, difficulty, trial: 0, ...calls }, row);
  return undefined;
}

function readRecord(
  row: Row,
  { id, queries, steps }: Pick<TaskRecord, "id" | "queries"> & { steps: DraftStep[] },
  { note, unknownTypesIn }: Reading,
): TaskRecord {
  const { domain, dag_type: dagType } = row.value;
  const topology = topologyOf(row);
  if (dagType && !topology) note("unknownTopology", row);
  if (Object.keys(queries).length === 0) note("noQuery", row);
  const { steps: expected, source } = inferDependencies(steps, Object.values(queries).join("\n"));
  return {
    id,
    ...(typeof domain === "string" && { domain }),
    ...(topology && { topology }),
    queries,
    tools: toolsOf(row, unknownTypesIn(row)),
    expected,
    dependencies: source,
  };
}

/** The expected calls of a row: a plain list in the released set, and a conversation in the authors' pipeline. */
function readGroundTruth(row: Row): DraftStep[] {
  const key =
    row.value.expected_responses && !row.value.expected_tool_calls ? "expected_responses" : "expected_tool_calls";
  const list = decoded(row.value[key]);
  const steps = Array.isArray(list) && (list.length > 0 && list.every(isMessage) ? readTurns(list) : readCalls(list));
  if (!steps) throw badField(row, key, "a list of calls or of messages");
  return steps;
}

function isMessage(value: Json): value is JsonObject {
  return isJsonObject(value) && ("role" in value || "tool_calls" in value);
}

function readTurns(messages: JsonObject[]): DraftStep[] | undefined {
  const steps: DraftStep[] = [];
  const stepOfCall = new Map<Json | undefined, DraftStep>();
  for (const [turn, message] of messages.entries()) {
    for (const [callId, output] of outputsIn(message)) {
      const step = stepOfCall.get(callId);
      if (step) step.output = output;
    }
    const written = decoded(message.tool_calls) || [];
    const calls = readCalls(written);
    if (!calls) return undefined;
    for (const [index, call] of calls.entries()) {
      const step = { id: idAt(steps.length), name: call.name, arguments: call.arguments, turn };
      steps.push(step);
      stepOfCall.set(valueAt(written, [String(index), "id"]), step);
    }
  }
  return steps;
}

/** One tool message answers a whole turn, as `[{output: {function: CALL_ID, output}}]`. */
function outputsIn({ role, content, tool_call_id: callId }: JsonObject): [string, Json][] {
  if (role !== "tool") return [];
  const value = decoded(content) ?? null;
  if (typeof callId === "string") return [[callId, value]];
  return [value].flat().flatMap((item): [string, Json][] => {
    const { function: id, output = null } =
      isJsonObject(item) && isJsonObject(item.output) ? item.output : ({} as JsonObject);
    return typeof id === "string" ? [[id, output]] : [];
  });
}
