import { InputError, type Warn } from "../records/errors.js";
import { parseTableScale, type Scale } from "../records/scale.js";
import type { VerdictRow } from "../records/verdict.js";
import { readTable } from "./tables/read-table.js";
import type { TableOptions, TableRow } from "./tables/table-row.js";
import { type ColumnNames, checkColumnNames, expectedHeaders, type Layout, layoutOf } from "./verdict-columns.js";
import { Spellings } from "./verdict-names.js";
import { rowReader, scoreColumns } from "./verdict-rows.js";
import { ScaleEvidence } from "./verdict-scale.js";

export interface VerdictFileOptions {
  /** For the rows that state none. */
  scale?: string;
  /** In place of any that the rows state. */
  passAt?: number;
  columns?: ColumnNames;
  /** Called with a scale that was inferred from the scores. Without this callback, only a certain scale is inferred. */
  onAssumedScale?(scale: Scale): void;
  /** Takes the fault of a row, which is then left out. Without it, the first fault ends the reading. */
  onInvalid?(error: InputError): void;
  warn: Warn;
}

type RowHandler = (row: TableRow, file: string) => "stop" | undefined;

/** Streams the verdict rows of some tables. An `InputError` from `onRow` is given the row's place. */
export async function readVerdictFiles(
  files: string[],
  options: VerdictFileOptions,
  onRow: (row: VerdictRow) => void,
): Promise<void> {
  const { passAt, columns = {}, warn } = options;
  checkColumnNames(columns);
  const name = options.scale ?? (await inferScale(files, options));
  const scale = name === undefined ? undefined : parseTableScale(name, { passAt, place: "--scale" });
  if (scale && options.scale === undefined) options.onAssumedScale?.(scale);

  let isScaleUsed = false;
  const fallbackScale = (): Scale => {
    isScaleUsed = true;
    if (scale) return scale;
    throw new InputError("this row states no scale, though the first does", { fix: "Fill it in, or give --scale." });
  };
  const [spellings, unused] = [new Spellings(warn), new Set<string>()];
  await eachTableRow(files, options, (layout, file) => {
    const news = layout.unused.filter((header) => !unused.has(header) && unused.add(header));
    if (news.length > 0) warn(`${file}: these columns are not used: ${news.join(", ")}.`);
    const rowsOf = rowReader(layout, { fallbackScale, passAt, spellings });
    return ({ cells }): undefined => {
      for (const row of rowsOf(cells)) onRow(row);
    };
  });
  if (options.scale !== undefined && !isScaleUsed) warn("--scale is not used, since no row is without its own.");
}

/** The scale that the scores suggest, or undefined if each table's first row states one. Bad rows are ignored here. */
async function inferScale(files: string[], options: VerdictFileOptions): Promise<string | undefined> {
  const evidence = new ScaleEvidence();
  let isNeeded = false;
  await eachTableRow(files, { columns: options.columns, warn: () => {}, onInvalid: () => {} }, (layout) => {
    const { scores, reference, status, scaleName } = scoreColumns(layout);
    return ({ cells, line }, file): "stop" | undefined => {
      if (scaleName(cells) !== undefined) return isNeeded ? undefined : "stop";
      isNeeded = true;
      const place = (): string => `${file}:${line}`;
      if (status(cells) === "ok") for (const { mark } of scores) evidence.note("score", mark(cells), place);
      evidence.note("reference", reference(cells), place);
      return evidence.isSettled ? "stop" : undefined;
    };
  });
  return isNeeded ? evidence.scale({ mayAssume: options.onAssumedScale !== undefined }) : undefined;
}

async function eachTableRow(
  files: string[],
  { columns = {}, warn, onInvalid = fail }: VerdictFileOptions,
  handlerFor: (layout: Layout, file: string) => RowHandler,
): Promise<void> {
  const options: TableOptions = { expected: expectedHeaders(columns), warn, onInvalid };
  for (const file of files) {
    let current: { headers: string[]; handle: RowHandler } | undefined;
    await readTable(file, options, (row) => {
      if (current?.headers !== row.headers) {
        const layout = layoutOf(row.headers, columns, `${file}:${row.headerLine ?? row.line}`);
        current = { headers: row.headers, handle: handlerFor(layout, file) };
      }
      return current.handle(row, file);
    });
  }
}

function fail(error: InputError): never {
  error.message += " --skip-invalid leaves such rows out.";
  throw error;
}
