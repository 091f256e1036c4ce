import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import type { Message } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Format, ReadContext } from "../format.js";
import { badField, openSource, type Row, type Source } from "../source.js";
import { readTools } from "../tools.js";
import { readAnswer } from "./answers.js";
import { categoryOf, expectsNoCall, idOf, joinableRows } from "./ids.js";

const ANSWERS_FOLDER = "possible_answer";

/** The single-turn tasks of the Berkeley Function Calling Leaderboard: questions, joined by id to allowed answers. */
export const bfclTasks: Format = {
  name: "BFCL questions and answers",
  detects: (row, path = "") => isQuestion(row) || isAnswer(row, path),
  async read(sources, context): Promise<void> {
    const questions = sources.filter(({ firstRow }) => isQuestion(firstRow));
    const given = await answersById(sources.filter((source) => !questions.includes(source)));
    const answered = new Set<string>();
    for (const source of questions) {
      let beside: Map<string, Row> | undefined;
      for await (const row of joinableRows([source])) {
        const id = idOf(row);
        if (!given.has(id)) beside ??= await answersById(await answersBeside(source.path));
        const answer = given.get(id) ?? beside?.get(id) ?? (isAnswered(row.value) ? row : undefined);
        if (!answer && !expectsNoCall(id)) {
          context.note("BFCL questions with no answer, left out", row.placeOf());
          continue;
        }
        answered.add(id);
        context.attempt(row, () => {
          const record = readTask(row, answer, context);
          if (record) context.collection.addRecord(record, row);
        });
      }
    }
    if (questions.length > 0 && answered.size === 0) {
      throw new InputError("no answers to these BFCL questions were found", {
        place: questions.map(({ path }) => path).join(", "),
        fix: "Give the file of possible answers too. The categories live_relevance, rest and chatable list no calls.",
      });
    }
    for (const [id, row] of given) {
      if (answered.has(id) || context.collection.findRecord(id)) continue;
      context.note("BFCL answers with no question, left out", row.placeOf());
    }
  },
};

function isQuestion(row: JsonObject): boolean {
  return "question" in row && "function" in row;
}

function isAnswered(row: JsonObject): boolean {
  return typeof row.ground_truth === "object" && row.ground_truth !== null;
}

/** An answer of the first releases has only tool names for keys, so it is told by where it lies. */
function isAnswer(row: JsonObject, path: string): boolean {
  if ("id" in row) return typeof row.ground_truth === "object";
  return basename(dirname(resolve(path))) === ANSWERS_FOLDER && categoryOf(path) !== undefined;
}

async function answersById(sources: Source[]): Promise<Map<string, Row>> {
  const answers = new Map<string, Row>();
  for await (const row of joinableRows(sources)) {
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
  const name = basename(questions);
  const candidates = [
    join(ANSWERS_FOLDER, name),
    name.replace("questions", "possible_answers"),
    // BFCL keeps its retired categories in a folder `question`, beside that of their answers.
    ...(basename(dirname(resolve(questions))) === "question" ? [join("..", ANSWERS_FOLDER, name)] : []),
  ];
  for (const path of candidates.map((candidate) => join(dirname(questions), candidate))) {
    const source = existsSync(path) ? await openSource(path) : undefined;
    if (source && isAnswer(source.firstRow, path) && !isQuestion(source.firstRow)) return [source];
  }
  return [];
}

function readTask(row: Row, answer: Row | undefined, context: ReadContext): TaskRecord | undefined {
  const tools = readTools(
    isJsonObject(row.value.function) ? [row.value.function] : row.value.function,
    context.unknownTypesIn(row),
  );
  if (!tools) throw badField(row, "function", "a list of tools");
  const messages = [row.value.question ?? null].flat(2).map(readMessage);
  const last = messages.at(-1);
  if (!last?.content || !messages.every((message) => message !== undefined)) {
    throw badField(row, "question", "text or a list of messages");
  }
  const expected = answer ? readAnswer(answer, tools, context) : [];
  if (!expected) return undefined;
  return {
    id: idOf(row),
    queries: { default: last.content },
    tools,
    expected,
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
