import { basename, dirname, resolve } from "node:path";
import type { Json } from "../../records/json.js";
import { DIFFICULTIES, type Difficulty, type Plan } from "../../records/plan.js";
import { type TaskRecord, TOPOLOGIES, type Tool, type Topology } from "../../records/record.js";
import { readCalls } from "../calls.js";
import { decoded } from "../exact-json.js";
import { readPlan } from "../plan-text/read-plan.js";
import { badField, type Row, stemOf } from "../source.js";
import { type OnUnknownType, readTools } from "../tools.js";

/** Undefined for an id that is null. A row with no such key at all is named after its file and position. */
export function idOf(row: Row): string | undefined {
  const { id } = row.value;
  if (id === undefined) return `${stemOf(row.file)}-${row.index}`;
  if (id === null || id === "") return undefined;
  if (typeof id !== "string" && typeof id !== "number") throw badField(row, "id", "text or a number");
  return String(id);
}

export function difficultyOf(row: Row): Difficulty | undefined {
  const given = textIn(row.value.difficulty)?.trim().toLowerCase();
  const difficulty = DIFFICULTIES.find((known) => known === given);
  if (!difficulty && row.value.difficulty) throw badField(row, "difficulty", "easy, medium or hard");
  return difficulty;
}

export function queriesOf(row: Row): TaskRecord["queries"] {
  const { query_easy, query_medium, query_hard, user_query, user_message, query } = row.value;
  const tiers = { easy: textIn(query_easy), medium: textIn(query_medium), hard: textIn(query_hard) };
  const difficulty = difficultyOf(row);
  const plain = textIn(user_query) ?? textIn(user_message) ?? textIn(query);
  // Beside rewritten queries, the plain one is the easy one that they were made from.
  const hasTiers = Object.values(tiers).some((text) => text !== undefined);
  const entries = [[hasTiers ? "easy" : (difficulty ?? "default"), plain], ...Object.entries(tiers)];
  return Object.fromEntries(entries.filter(([, text]) => text !== undefined));
}

export function topologyOf(row: Row): Topology | undefined {
  const letters = (name: string): string => name.toLowerCase().replace(/[^a-z]/g, "");
  return TOPOLOGIES.find((topology) => letters(topology) === letters(textIn(row.value.dag_type) ?? ""));
}

export function toolsOf(row: Row, onUnknown: OnUnknownType): Tool[] {
  const key = row.value.available_tools ? "available_tools" : "tools";
  const tools = readTools(row.value[key] ?? [], onUnknown);
  if (!tools) throw badField(row, key, "a list of tools");
  return tools;
}

/** The released set keeps each generator's plans in `<generator>/records.jsonl`. */
export function generatorOf({ value, file }: Row): string {
  return textIn(value.generator) ?? (stemOf(file) === "records" ? basename(dirname(resolve(file))) : stemOf(file));
}

export function generatedCallsOf({ value }: Row, tools: Tool[]): Pick<Plan, "status" | "problem" | "calls"> {
  const generated = decoded(value.generated_tool_calls) ?? null;
  // Names stay as written, since the paper's scorer gives a near miss no credit.
  const calls = readCalls(generated);
  if (!calls) return { calls: [], ...readPlan(generated, { tools }) };
  // The benchmark leaves its empty plans out. A bare pair of call lists is scored as it stands.
  const isLeftOut = calls.length === 0 && "dag_type" in value;
  return isLeftOut ? { status: "empty", problem: "The generator made no call.", calls } : { status: "ok", calls };
}

function textIn(value: Json | undefined): string | undefined {
  return typeof value === "string" && value.trim() !== "" ? value : undefined;
}
