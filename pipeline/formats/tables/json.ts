import { InputError } from "../../records/errors.js";
import { isJsonObject, type Json } from "../../records/json.js";
import { firstLines, isJsonLines, type JsonRow, jsonLineBatches, readJsonRows, tryParseLine } from "../json-rows.js";
import type { Cell, TableOptions, TableRow } from "./table-row.js";

/** The first row may lack a key that the table has, such as the score of a failed verdict. */
const ROWS_SEARCHED_FOR_KEYS = 200;

/** JSON Lines, which are streamed, or a list of objects. The columns are the keys of the rows so far. */
export async function* jsonRows(path: string, { onInvalid }: TableOptions): AsyncGenerator<Iterable<TableRow>> {
  const first = await firstLines(path, ROWS_SEARCHED_FOR_KEYS);
  if (first.length > 1 && (await isJsonLines(path))) {
    const columns = new Columns(first.map(tryParseLine));
    for await (const rows of jsonLineBatches(path, onInvalid)) yield columns.rowsOf(rows, path, onInvalid);
  } else {
    const rows = await documentRows(path);
    yield new Columns(rows.map(({ value }) => value)).rowsOf(rows, path, onInvalid);
  }
}

/** Takes `{"results": [...]}` too. */
async function documentRows(path: string): Promise<JsonRow[]> {
  const rows: JsonRow[] = [];
  for await (const row of readJsonRows(path)) rows.push(row);
  const [only] = rows;
  if (rows.length > 1 || !isJsonObject(only?.value)) return rows;
  const [list, ...others] = Object.values(only.value);
  return Array.isArray(list) && others.length === 0 ? list.map((value) => ({ ...only, value })) : rows;
}

class Columns {
  headers: string[] = [];
  private readonly positions = new Map<string, number>();

  constructor(rows: (Json | undefined)[]) {
    for (const row of rows.filter(isJsonObject)) for (const key of Object.keys(row)) this.positionOf(key);
  }

  *rowsOf(rows: Iterable<JsonRow>, path: string, onInvalid: TableOptions["onInvalid"]): Iterable<TableRow> {
    for (const { value, line } of rows) {
      if (isJsonObject(value)) {
        const cells: Cell[] = [];
        for (const key of Object.keys(value)) cells[this.positionOf(key)] = value[key];
        yield { headers: this.headers, cells, line };
      } else {
        const fix = "Write each row as an object, in curly brackets.";
        onInvalid(new InputError("this row is not an object", { place: `${path}:${line}`, fix }));
      }
    }
  }

  private positionOf(key: string): number {
    const known = this.positions.get(key);
    if (known !== undefined) return known;
    this.positions.set(key, this.headers.length);
    this.headers = [...this.headers, key];
    return this.headers.length - 1;
  }
}
