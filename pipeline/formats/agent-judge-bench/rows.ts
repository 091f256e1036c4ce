import { createHash } from "node:crypto";
import { callsSignature } from "../../records/calls.js";
import { type DraftStep, inferDependencies } from "../../records/dependencies.js";
import { canonicalJson } from "../../records/json.js";
import type { TaskRecord } from "../../records/record.js";
import type { Format, ReadContext } from "../format.js";
import { type Row, rowsOf } from "../source.js";
import { reportTally, Tally } from "../tally.js";
import { difficultyOf, generatedCallsOf, generatorOf, idOf, queriesOf, toolsOf, topologyOf } from "./fields.js";
import { readGroundTruth } from "./ground-truth.js";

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
  async read(sources, { collection, warn, attempt, unknownTypesIn }): Promise<void> {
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
    for await (const row of rowsOf([...withoutPlans, ...withPlans])) {
      attempt(row, () => {
        const leftOut = readRow(row, reading);
        if (leftOut) reading.note(leftOut, row);
      });
    }
    for (const tally of tallies.values()) tally.report(warn);
  },
};

export const agentJudgeBenchJudges: Format = {
  name: "AgentJudgeBench judge files",
  detects: (row) => "with_gt" in row || "without_gt" in row,
  async read(sources, { warn }): Promise<void> {
    const label =
      'AgentJudgeBench judge files, which hold no records or plans, passed over ("voirdire analyze" reads them)';
    reportTally(
      label,
      sources.map(({ path }) => path),
      warn,
      { shown: 20 },
    );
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
