import { createHash } from "node:crypto";
import { canonicalJson, type Json, type JsonObject } from "../../records/json.js";
import { type Note, unpack } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField, type Row, stemOf } from "../source.js";
import { fieldOf } from "../tidy-rows.js";
import { addTraces } from "./add-traces.js";
import { readMessages } from "./messages.js";
import { readToolSchemas } from "./tool-schemas.js";
import type { Trace } from "./trace.js";
import { joinTurns, objectOf, textOf } from "./turns.js";

/** The generators of a pair's two plans, which share a record and a trial. */
export const PREFERRED = "preferred";
export const REJECTED = "rejected";

const PROMPT_KEYS = ["prompt", "messages", "query"];
const KEYS = { [PREFERRED]: ["chosen", "preferred"], [REJECTED]: ["rejected", "reject"] };

/** Two conversations for one task, of which people preferred one. That is no verdict on either, so neither gets an outcome. */
export const preferencePairs: Format = {
  name: "preferred and rejected pairs",
  detects: isPair,
  async read(sources, context): Promise<void> {
    const traces: Trace[] = [];
    await context.eachRow(sources, (row, note) => traces.push(...readPair(row, note)));
    addTraces(traces, context);
  },
};

export function isPair(row: JsonObject): boolean {
  if (fieldOf(row, "expected", "calls", "item") !== undefined) return false;
  const hasPrompt = fieldOf(row, ...PROMPT_KEYS) !== undefined;
  return Object.values(KEYS)
    .map((keys) => unpack(fieldOf(row, ...keys), () => {}))
    .every((side) => typeof side === "object" || (typeof side === "string" && hasPrompt));
}

function readPair(row: Row, note: Note): Trace[] {
  const { value, file, placeOf } = row;
  const [preferred, rejected] = [readSide(row, PREFERRED, note), readSide(row, REJECTED, note)];
  // The pairs of one task share a record, so that no interval takes them for independent.
  const opening = preferred.turns.slice(0, preferred.turns.findIndex(({ role }) => role === "user") + 1);
  const hash = createHash("sha256").update(canonicalJson([opening, preferred.tools]));
  const task = textOf(fieldOf(value, "task_id", "uuid")) ?? `${stemOf(file)}-${hash.digest("hex").slice(0, 12)}`;
  return [preferred, rejected].map((side) => ({ ...side, task, origin: { file, placeOf } }));
}

function readSide(row: Row, model: keyof typeof KEYS, note: Note): Omit<Trace, "origin"> {
  const given = unpack(fieldOf(row.value, ...KEYS[model]), note);
  if (given === undefined) throw badField(row, KEYS[model][0] as string, "a conversation");
  const side: JsonObject = objectOf(given);
  const own = readMessages(side.messages ?? given, "assistant", note);
  // A side may hold only what follows a shared prompt.
  const isWhole = own.find(({ role }) => role !== "system")?.role === "user";
  const prompt: Json | undefined = isWhole ? undefined : fieldOf(row.value, ...PROMPT_KEYS);
  const turns = joinTurns([...readMessages(prompt, "user", note), ...own]);
  const system = turns[0]?.role === "system" ? [] : readMessages(fieldOf(row.value, "system"), "system", note);
  return {
    model,
    turns: [...system, ...turns],
    tools: readToolSchemas(side.tools ?? fieldOf(row.value, "tools"), note),
  };
}
