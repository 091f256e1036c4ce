import { InputError } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { count } from "../../records/phrases.js";
import { looksLikeJson, readJsonRows } from "../json-rows.js";
import { TableError } from "../tables/read-table.js";
import { plainName, type TableOptions, type TableReader, type TableRow } from "../tables/table-row.js";
import { inspectRows, isInspectFile } from "../traces/inspect-files.js";
import type { ColumnNames } from "../verdict-columns.js";
import { deepevalResults } from "./deepeval.js";
import type { Grade, Graded, ResultFormat } from "./graded.js";
import { inspectResults } from "./inspect.js";
import { promptfooResults } from "./promptfoo.js";

const FORMATS = [promptfooResults, deepevalResults, inspectResults];
const OWN_COLUMNS = ["item", "record", "repeat", "generator", "judge", "score", "status", "reason"];
const DEFAULT_REFERENCE = "metadata.reference";

/** The tool whose results a JSON document or line holds. */
export function resultFormatOf(value: Json | undefined): ResultFormat | undefined {
  return isJsonObject(value) ? FORMATS.find((format) => format.outputsIn(value)) : undefined;
}

/** For another tool's result file, a reader that gives a row for each grade. A row's line is its output's number. */
export async function resultReaderFor(path: string, columns: ColumnNames): Promise<TableReader | undefined> {
  const format = await formatOfFile(path);
  if (!format) return undefined;
  return async function* (_, options): AsyncGenerator<TableRow[]> {
    const outputs: Graded[] = [];
    const { onInvalid, warn } = options;
    const isLog = await isInspectFile(path);
    for await (const { value } of isLog
      ? inspectRows(path, { onInvalid, warn, note: () => {} })
      : readJsonRows(path, onInvalid)) {
      for (const output of (isJsonObject(value) && format.outputsIn(value)) || []) outputs.push(output);
    }
    yield rowsOf(outputs, { ...options, path, format, columns });
  };
}

/** Told by the first valid row. What is wrong with the file is left for its reader to say. */
async function formatOfFile(path: string): Promise<ResultFormat | undefined> {
  try {
    if (await isInspectFile(path)) return inspectResults;
    if (await looksLikeJson(path))
      for await (const { value } of readJsonRows(path, () => {})) return resultFormatOf(value);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return undefined;
}

interface Reading extends TableOptions {
  path: string;
  format: ResultFormat;
  columns: ColumnNames;
}

function rowsOf(outputs: Graded[], { path, format, columns, warn }: Reading): TableRow[] {
  const ungraded = outputs.filter(({ grades }) => grades.length === 0).length;
  if (ungraded > 0) warn(`${path}: left out, as nothing graded them: ${count(ungraded, "output")}.`);
  const nameOf = graderNames(outputs);
  const [recordOf, itemOf] = [distinctNames(), distinctNames()];
  const repeats = new Map<string, number>();
  const rows = outputs.flatMap(({ name, task, output, generator, fields, grades }, at) => {
    const [record, item] = [recordOf(task, name), itemOf([task, generator, output], name)];
    const judged = [...groupBy(grades, nameOf)].map(([judge, own]) => ({ judge, ...combined(own) }));
    const scores = Object.fromEntries(judged.map(({ judge, score }) => [`scores.${judge}`, score]));
    return judged.map(({ judge, score, rawScore, reason }) => {
      const key = JSON.stringify([item, judge]);
      const repeat = repeats.get(key) ?? 0;
      repeats.set(key, repeat + 1);
      const status = score === null ? "error" : "ok";
      const cells = { ...fields, ...scores, rawScore, item, record, repeat, generator, judge, score, status, reason };
      return { line: at + 1, cells: cells as JsonObject };
    });
  });

  const others = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))].filter(
    (key) => !OWN_COLUMNS.includes(key),
  );
  const called = (name: string): string | undefined =>
    others.find((own) => own === name) ?? others.find((own) => plainName(own) === plainName(name));
  const reference = called([columns.reference ?? DEFAULT_REFERENCE].flat()[0] ?? "");
  if (reference && format.hasFieldsOfTasks && !reference.startsWith("scores.")) {
    refuseLabelsOfTasks(
      rows.map(({ cells }) => cells),
      reference,
      path,
    );
  }
  // Until every name is found, all the columns are offered, for the error to list.
  const named = [
    ...Object.values(columns)
      .flat()
      .filter((name) => !OWN_COLUMNS.includes(name))
      .map(called),
    reference,
  ];
  const keys = [...OWN_COLUMNS, ...others.filter((key) => named.includes(undefined) || named.includes(key))];
  const headers = keys.map((key) => (key === reference && !columns.reference ? "reference" : key));
  return rows
    .filter(({ cells }) => `scores.${cells.judge}` !== reference)
    .map(({ line, cells }) => ({ line, headers, cells: keys.map((key) => cells[key]) }));
}

/** A grader is called by its variant too, where two of one name grade the same output. */
function graderNames(outputs: Graded[]): (grade: Grade) => string {
  const hasRival = (grade: Grade, _: number, all: Grade[]): boolean =>
    all.some(({ grader, variant }) => grader === grade.grader && variant !== grade.variant);
  const shared = new Set(outputs.flatMap(({ grades }) => grades.filter(hasRival).map(({ grader }) => grader)));
  return ({ grader, variant }) => (shared.has(grader) && variant ? `${grader} (${variant})` : grader);
}

/** The grades of one name on one output pass when all of them do. */
function combined(grades: Grade[]): Grade {
  const worst = grades.find(({ score }) => score === false) ?? grades.find(({ score }) => score === null);
  const scores = grades.map(({ rawScore }) => rawScore).filter((score) => typeof score === "number");
  return { ...(worst ?? (grades[0] as Grade)), rawScore: scores.length > 0 ? Math.min(...scores) : null };
}

/** Gives each distinct thing the name that it first came with, and a number after that if the name is taken. */
function distinctNames(): (thing: unknown, name: string) => string {
  const names = new Map<string, string>();
  const uses = new Map<string, number>();
  return (thing, name) => {
    const key = JSON.stringify([thing]);
    if (!names.has(key)) {
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      names.set(key, use === 1 ? name : `${name} #${use}`);
    }
    return names.get(key) as string;
  };
}

/** A label that was written for a task cannot say which of its several outputs are right. */
function refuseLabelsOfTasks(rows: JsonObject[], reference: string, place: string): void {
  const tasks = [...groupBy(rows, ({ record }) => String(record))];
  const varying = (key: string): string | undefined =>
    tasks.find(([, own]) => own.some((row) => row[key] !== own[0]?.[key]))?.[0];
  const task = varying("item");
  if (task === undefined || varying(reference) !== undefined) return;
  throw new TableError(
    `"${task}" has several outputs, and ${reference} labels the task, so it cannot say which are right`,
    {
      place,
      fix: "Grade one recorded output for each label, or take a grader as the truth with --column reference=scores.NAME.",
    },
  );
}
