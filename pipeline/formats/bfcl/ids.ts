import { badField, openSource, type Row, rowsOf, type Source, stemOf } from "../source.js";

const FILE_NAME = /^(?:BFCL_v\d+|gorilla_openfunctions_v\d+_test)_(.+?)(?:_result)?$/;

/** The category in the name of one of BFCL's own files, such as `simple_java`. */
export function categoryOf(file: string): string | undefined {
  return FILE_NAME.exec(stemOf(file))?.[1];
}

/** The first releases have no ids, and join their files by position. Those rows get the ids of later releases. */
export function idOf(row: Row): string {
  const { id, idx } = row.value;
  if (typeof id === "number" || (typeof id === "string" && id !== "")) return String(id);
  const category = categoryOf(row.file);
  if (id !== undefined || category === undefined) throw badField(row, "id", "the id of a task");
  return `${category}_${typeof idx === "number" ? idx : row.index}`;
}

/** A file that is joined by position is read strictly, as leaving out a bad line would shift every line after it. */
export async function* joinableRows(sources: Source[]): AsyncGenerator<Row> {
  for (const source of sources) {
    const isNumbered = "id" in source.firstRow || "idx" in source.firstRow;
    yield* rowsOf([isNumbered ? source : ((await openSource(source.path)) ?? source)]);
  }
}

/** Whether the right answer is to call nothing. The first releases call that `relevance`, unlike `live_relevance`. */
export function expectsNoCall(id: string): boolean {
  return /irrelevance|^relevance_/.test(id);
}
