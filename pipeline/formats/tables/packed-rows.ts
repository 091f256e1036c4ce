import type { Header } from "./header.js";
import type { Cell, TableRow } from "./table-row.js";

const FIRST_LENGTH = 2 ** 16;

/** Rows in a form that is quick to send between threads. */
export interface PackedRows {
  /** Each distinct cell. */
  texts: Cell[];
  /** For each row: its line, its number of cells, and the place of each among the texts. */
  numbers: Uint32Array;
  /** Of the last row, or 0 if there is none. */
  lastLine: number;
}

export function packRows(rows: Iterable<TableRow>): PackedRows {
  const placeOf = new Map<Cell, number>();
  let numbers = new Uint32Array(FIRST_LENGTH);
  let length = 0;
  let above: Cell[] = [];
  let lastLine = 0;
  for (const { cells, line } of rows) {
    if (length + 2 + cells.length > numbers.length) numbers = grown(numbers, 2 * (length + 2 + cells.length));
    numbers[length++] = line;
    numbers[length++] = cells.length;
    const rowAbove = length - 2 - above.length;
    for (let column = 0; column < cells.length; column++) {
      const cell = cells[column];
      const known = cell === above[column] ? numbers[rowAbove + column] : placeOf.get(cell);
      numbers[length++] = known ?? placeOf.set(cell, placeOf.size).size - 1;
    }
    above = cells;
    lastLine = line;
  }
  return { texts: [...placeOf.keys()], numbers: numbers.slice(0, length), lastLine };
}

function grown(numbers: Uint32Array, length: number): Uint32Array<ArrayBuffer> {
  const longer = new Uint32Array(length);
  longer.set(numbers);
  return longer;
}

export function* unpackRows({ texts, numbers }: PackedRows, header: Header): Iterable<TableRow> {
  for (let at = 0; at < numbers.length; ) {
    const line = numbers[at++] as number;
    const cells = new Array<Cell>(numbers[at++] as number);
    for (let column = 0; column < cells.length; column++) cells[column] = texts[numbers[at++] as number];
    yield { headers: header.names, cells, line, headerLine: header.line };
  }
}
