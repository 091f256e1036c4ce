import { recordFromJson } from "../../formats/own-files.js";
import { wiresIn } from "../../records/arguments.js";
import { checkRecord } from "../../records/check-record.js";
import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { Step, TaskRecord, Tool } from "../../records/record.js";
import { type KeyPath, keyPathText } from "../../records/schema-check.js";
import { seededRandom, shuffled } from "../../stats/random.js";
import { PAPER_MIX } from "../distributions.js";
import { firstProblem } from "../gates/finding.js";
import { toolProblem } from "../gates/schema.js";
import type { Brief } from "./briefs.js";

/** A record as far as it is written. */
export interface PartialRecord {
  scenario: string;
  record: TaskRecord;
}

export interface Stage {
  /** Names its prompt file. */
  name: string;
  /** The keys that its reply must have. */
  keys: string[];
  /** For estimates. */
  likelyTokens(brief: Brief): number;
  /** Throws an `InputError` that tells the model what is wrong with its answer. */
  apply(answer: JsonObject, draft: PartialRecord, brief: Brief): PartialRecord;
}

const TOKENS = { text: 120, perTool: 170, perStep: 90 };

const scenario: Stage = {
  name: "scenario",
  keys: ["scenario"],
  likelyTokens: () => TOKENS.text,
  apply: (answer, draft) => ({ ...draft, scenario: textAt(answer, "scenario") }),
};

const tools: Stage = {
  name: "tools",
  keys: ["tools"],
  likelyTokens: ({ toolCount }) => toolCount * TOKENS.perTool,
  apply(answer, draft, brief): PartialRecord {
    const written = asRecord({ tools: keeping(answer.tools, ["name", "description", "parameters", "returns"]) }).tools;
    requireOffer(written, brief);
    // Models list the tools that do the job first, which would give the plan away.
    const offered = shuffled(written, seededRandom(brief.seed, "tool order", brief.id));
    return { ...draft, record: { ...draft.record, tools: offered } };
  },
};

const trace: Stage = {
  name: "trace",
  keys: ["steps", "query"],
  likelyTokens: ({ steps }) => TOKENS.text + steps * TOKENS.perStep,
  apply(answer, draft, { steps }): PartialRecord {
    // An invented `output` would pass for a recorded one.
    const { expected } = asRecord({
      expected: keeping(answer.steps, ["id", "name", "arguments", "dependsOn", "optional"]),
    });
    requireTrace(expected, steps);
    return { ...draft, record: { ...draft.record, expected, queries: { easy: textAt(answer, "query") } } };
  },
};

function rewrite(difficulty: "medium" | "hard"): Stage {
  return {
    name: difficulty,
    keys: ["query"],
    likelyTokens: () => TOKENS.text,
    apply(answer, { record, ...draft }): PartialRecord {
      const query = textAt(answer, "query");
      if (Object.values(record.queries).includes(query)) throw new InputError("The request was not rewritten");
      return { ...draft, record: { ...record, queries: { ...record.queries, [difficulty]: query } } };
    },
  };
}

export function stagesFor({ ownTools }: Brief): Stage[] {
  return [scenario, ...(ownTools ? [] : [tools]), trace, rewrite("medium"), rewrite("hard")];
}

function requireOffer(offered: Tool[], { toolCount }: Brief): void {
  const { least, most } = PAPER_MIX.tools;
  if (offered.length < least || offered.length > most) {
    throw new InputError(`There are ${offered.length} tools, and ${toolCount} were asked for`);
  }
  const bare = offered.find(
    ({ description, parameters, returns }) =>
      !description || parameters?.type !== "object" || returns?.type !== "object",
  );
  if (bare) {
    throw new InputError(`${bare.name} needs a description, and "parameters" and "returns" of the type "object"`);
  }
  const problem = firstProblem(offered, toolProblem);
  if (problem) throw new InputError(problem);
}

function requireTrace(expected: Step[], steps: number): void {
  if (expected.length !== steps)
    throw new InputError(`There are ${expected.length} calls, and ${steps} were asked for`);
  // A dependency that carries nothing would give the plan its topology in name only.
  for (const { id, dependsOn, arguments: args } of expected) {
    const idle = dependsOn.find((other) => !wiresIn(args).some(({ source }) => source === other));
    if (idle !== undefined) throw new InputError(`${id} depends on ${idle}, but has no "$from" that uses its output`);
  }
}

function textAt(answer: JsonObject, key: string): string {
  const text = answer[key];
  if (typeof text !== "string" || text.trim() === "") throw new InputError(`"${key}" is not a text`);
  return text.trim();
}

/** A model's tools and steps meet the same checks as those in a user's file. */
function asRecord(parts: JsonObject): TaskRecord {
  const placeOf = (path: KeyPath): string => keyPathText(path).replace(/^expected/, "steps");
  const record = recordFromJson({ id: "draft", queries: {}, expected: [], ...parts }, placeOf);
  checkRecord(record, placeOf);
  return record;
}

function keeping(list: Json | undefined, keys: string[]): Json {
  if (!Array.isArray(list)) return list ?? null;
  return list.map((item) =>
    isJsonObject(item)
      ? Object.fromEntries(Object.entries(item).filter(([key, value]) => keys.includes(key) && value !== null))
      : item,
  );
}
