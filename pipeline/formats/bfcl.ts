import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { valueAt } from "../records/arguments.js";
import { idAt } from "../records/calls.js";
import { InputError, type Warn } from "../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../records/json.js";
import type { Message } from "../records/plan.js";
import type { Step, TaskRecord, Tool } from "../records/record.js";
import type { Format, ReadContext } from "./format.js";
import { readPlan } from "./plan-text/read-plan.js";
import { badField, openSource, type Row, rowsOf, type Source, stemOf } from "./source.js";
import { Tally } from "./tally.js";
import { readTools } from "./tools.js";

/** The single-turn tasks of the Berkeley Function Calling Leaderboard: questions, joined by id to allowed answers. */
export const bfclTasks: Format = {
  name: "BFCL questions and answers",
  detects: (row) => isQuestion(row) || isAnswer(row),
  async read(sources, context): Promise<void> {
    const { collection, warn } = context;
    const given = await answersById(sources.filter(({ firstRow }) => !isQuestion(firstRow)));
    const unanswered = new Tally("BFCL questions with no answer, left out");
    for (const source of sources.filter(({ firstRow }) => isQuestion(firstRow))) {
      let beside: Map<string, Row> | undefined;
      let answered = 0;
      for await (const row of rowsOf([source])) {
        const id = idOf(row);
        if (!given.has(id)) beside ??= await answersById(await answersBeside(source.path));
        const answer = given.get(id) ?? beside?.get(id);
        // The right answer to an irrelevance task is to call nothing, so BFCL has no answers file for them.
        if (answer || id.includes("irrelevance")) {
          context.attempt(row, () => collection.addRecord(readTask(row, answer, context), row));
          answered++;
        } else unanswered.add(row.placeOf());
      }
      if (answered === 0) {
        const fix = "Give the file of possible answers too.";
        throw new InputError("no answers to these BFCL questions were found", { place: source.path, fix });
      }
    }
    const unasked = new Tally("BFCL answers with no question, left out");
    for (const [id, row] of given) if (!collection.findRecord(id)) unasked.add(row.placeOf());
    unanswered.report(warn);
    unasked.report(warn);
  },
};

function idOf(row: Row): string {
  const { id } = row.value;
  if (typeof id === "number" || (typeof id === "string" && id !== "")) return String(id);
  throw badField(row, "id", "the id of a task");
}

function isQuestion(row: JsonObject): boolean {
  return "question" in row && "function" in row;
}

function isAnswer(row: JsonObject): boolean {
  return "id" in row && typeof row.ground_truth === "object";
}

async function answersById(sources: Source[]): Promise<Map<string, Row>> {
  const answers = new Map<string, Row>();
  for await (const row of rowsOf(sources)) {
    const first = answers.get(idOf(row));
    if (first) {
      const problem = `"${idOf(row)}" already has an answer in ${first.placeOf()}`;
      throw new InputError(problem, { place: row.placeOf(), fix: "Remove one." });
    }
    answers.set(idOf(row), row);
  }
  return answers;
}

async function answersBeside(questions: string): Promise<Source[]> {
  const [folder, name] = [dirname(questions), basename(questions)];
  for (const candidate of [join("possible_answer", name), name.replace("questions", "possible_answers")]) {
    const path = join(folder, candidate);
    const source = existsSync(path) ? await openSource(path) : undefined;
    if (source && isAnswer(source.firstRow) && !isQuestion(source.firstRow)) return [source];
  }
  return [];
}

function readTask(row: Row, answer: Row | undefined, { warn, unknownTypesIn }: ReadContext): TaskRecord {
  const tools = readTools(
    isJsonObject(row.value.function) ? [row.value.function] : row.value.function,
    unknownTypesIn(row),
  );
  if (!tools) throw badField(row, "function", "a list of tools");
  const messages = [row.value.question ?? null].flat(2).map(readMessage);
  const last = messages.at(-1);
  if (!last?.content || !messages.every((message) => message !== undefined)) {
    throw badField(row, "question", "text or a list of messages");
  }
  return {
    id: idOf(row),
    queries: { default: last.content },
    tools,
    expected: answer ? readAnswer(answer, tools, warn) : [],
    ...(messages.length > 1 && { history: messages.slice(0, -1) }),
    dependencies: "declared",
    stringMatch: "loose",
  };
}

function readMessage(value: Json): Message | undefined {
  if (typeof value === "string") return { role: "user", content: value };
  if (!isJsonObject(value) || typeof value.content !== "string") return undefined;
  const { role, content } = value;
  return role === "system" || role === "user" || role === "assistant" ? { role, content } : undefined;
}

/** BFCL's allowed answers as steps. Old files map names to arguments in one object, and new ones list such objects. */
function readAnswer(row: Row, tools: Tool[], warn: Warn): Step[] {
  const groups = [row.value.ground_truth].flat();
  if (!groups.every(isJsonObject)) throw badField(row, "ground_truth", "tool names with their allowed arguments");
  const steps: Step[] = [];
  for (const [key, allowed] of groups.flatMap((group) => Object.entries(group))) {
    if (!isJsonObject(allowed)) {
      warn(`${row.placeOf()}: "${key}" in the answer to ${row.value.id} is not a call, and is left out.`);
      continue;
    }
    const tool = toolNamed(key, tools);
    const required = valueAt(tool?.parameters, ["required"]);
    steps.push({
      id: idAt(steps.length),
      name: tool?.name ?? key,
      arguments: readAllowed(allowed, Array.isArray(required) ? required : []),
      dependsOn: [],
    });
  }
  return steps;
}

/** Old answers number the repeats of a tool, as in `get_area_2`, but a tool's own name may end that way too. */
function toolNamed(key: string, tools: Tool[]): Tool | undefined {
  return tools.find(({ name }) => name === key) ?? tools.find(({ name }) => name === key.replace(/_\d+$/, ""));
}

function readAllowed(allowed: JsonObject, required: Json[] = []): JsonObject {
  const entries = Object.entries(allowed).map(([key, listed]): [string, Json] => {
    if (!Array.isArray(listed)) return [key, readValue(listed)];
    const values = listed.filter((value) => value !== "").map(readValue);
    // "" lets a key be left out, but BFCL refuses a call without a required key before it looks at the answer.
    if (listed.includes("") && !required.includes(key)) return [key, { $oneOf: values, $optional: true }];
    const [first = listed.length > 0 ? "" : []] = values;
    return [key, values.length > 1 ? { $oneOf: values } : first];
  });
  return Object.fromEntries(entries);
}

function readValue(value: Json): Json {
  if (Array.isArray(value)) return value.map(readValue);
  return isJsonObject(value) ? readAllowed(value) : value;
}

/** What a model answered to BFCL's questions, as it wrote it, with BFCL's own verdict where that was kept. */
export const bfclOutputs: Format = {
  name: "BFCL outputs",
  detects: (row) => "id" in row && "result" in row,
  read: (sources, { collection, eachRow }) =>
    eachRow(sources, (row) => {
      const record = collection.requireRecord(idOf(row), row);
      const { result, bfcl_valid: valid = null } = row.value;
      if (result === undefined) throw badField(row, "result", "a model's output");
      if (valid !== null && typeof valid !== "boolean") throw badField(row, "bfcl_valid", "true or false");
      const plan = { record: record.id, generator: generatorOf(row.file), trial: 0, calls: [] };
      const outcome = valid === null ? {} : { outcome: Number(valid) };
      collection.addPlan({ ...plan, ...readPlan(result, { tools: record.tools }), ...outcome }, row);
    }),
};

/** BFCL itself writes `<model>/<category>_result.json`. */
function generatorOf(file: string): string {
  return /^(BFCL|gorilla)_.*_result$/.test(stemOf(file)) ? basename(dirname(resolve(file))) : stemOf(file);
}
