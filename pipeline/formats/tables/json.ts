import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json, tryParseJson } from "../../records/json.js";
import { firstLines, isJsonLines, type JsonRow, parseRow, readJsonRows } from "../json-rows.js";
import { readLineBatches } from "../text-file.js";
import type { Cell, TableOptions, TableRow } from "./table-row.js";

/** The first row may lack a key that the table has, such as the score of a failed verdict. */
const ROWS_SEARCHED_FOR_KEYS = 200;

/** JSON Lines, which are streamed, or a list of objects. The columns are the keys of the rows so far. */
export async function* jsonRows(path: string, options: TableOptions): AsyncGenerator<Iterable<TableRow>> {
  const first = await firstLines(path, ROWS_SEARCHED_FOR_KEYS);
  if (first.length > 1 && (await isJsonLines(path))) {
    const columns = new Columns(first.map((text) => tryParseJson(text.trim())));
    yield* streamedRows(path, columns, options);
  } else {
    const rows = await documentRows(path);
    const columns = new Columns(rows.map(({ value }) => value));
    yield rows.flatMap((row) => orInvalid(() => columns.rowOf(row, path), options) ?? []);
  }
}

async function* streamedRows(
  path: string,
  columns: Columns,
  options: TableOptions,
): AsyncGenerator<Iterable<TableRow>> {
  let line = 0;

  function* rowsIn(lines: string[]): Iterable<TableRow> {
    for (const text of lines) {
      line++;
      if (text.trim() === "") continue;
      const row = orInvalid(() => columns.rowOf(parseRow(text.trim(), path, line), path), options);
      if (row) yield row;
    }
  }

  for await (const lines of readLineBatches(path)) yield rowsIn(lines);
}

/** Takes `{"results": [...]}` too. */
async function documentRows(path: string): Promise<JsonRow[]> {
  const rows: JsonRow[] = [];
  for await (const row of readJsonRows(path)) rows.push(row);
  const [only] = rows;
  if (rows.length > 1 || !isJsonObject(only?.value)) return rows;
  const [list, ...others] = Object.values(only.value);
  return Array.isArray(list) && others.length === 0 ? list.map((value) => ({ value, line: only.line })) : rows;
}

function orInvalid(read: () => TableRow, { onInvalid }: TableOptions): TableRow | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    onInvalid(error);
    return undefined;
  }
}

class Columns {
  headers: string[] = [];
  private readonly positions = new Map<string, number>();

  constructor(rows: (Json | undefined)[]) {
    for (const row of rows.filter(isJsonObject)) for (const key of Object.keys(row)) this.positionOf(key);
  }

  rowOf({ value, line }: JsonRow, path: string): TableRow {
    if (!isJsonObject(value)) {
      const fix = "Write each row as an object, in curly brackets.";
      throw new InputError("this row is not an object", { place: `${path}:${line}`, fix });
    }
    const cells: Cell[] = [];
    for (const key of Object.keys(value)) cells[this.positionOf(key)] = value[key];
    return { headers: this.headers, cells, line };
  }

  private positionOf(key: string): number {
    const known = this.positions.get(key);
    if (known !== undefined) return known;
    this.positions.set(key, this.headers.length);
    this.headers = [...this.headers, key];
    return this.headers.length - 1;
  }
}
