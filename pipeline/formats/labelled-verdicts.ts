import { InputError, type Warn } from "../records/errors.js";
import { parseTableScale, type Scale } from "../records/scale.js";
import { UNSTATED } from "../records/verdict.js";
import { badCell, columnReader, flagIn, isMissing, numberIn } from "./tables/cells.js";
import { readTable, TableError } from "./tables/read-table.js";
import { type Cell, plainName } from "./tables/table-row.js";
import { type ColumnNames, checkColumnNames, expectedHeaders, type Field, layoutOf } from "./verdict-columns.js";
import { Spellings } from "./verdict-names.js";
import { scoreColumns } from "./verdict-rows.js";
import type { Mark } from "./verdict-scores.js";

/** A row of a verdict table that may lack its score or its label, before any scale is applied. */
export interface LooseRow {
  place: string;
  item: string;
  record?: string;
  judge: string;
  rubric: string;
  condition: string;
  metric: string;
  generator?: string;
  repeat: number;
  /** Null where the verdict failed, and undefined where the table has no score column. */
  score: Mark | null | undefined;
  /** Null where the annotator was unsure, and undefined where there is no label. */
  label: Mark | null | undefined;
  /** The row's own scale. */
  scale?: Scale;
  /** Our own lines are in 0-1, whatever their scale. */
  isInUnits: boolean;
  simulated: boolean;
}

export interface LooseOptions {
  /** The column that the table must have. It may have the other too. */
  needs: "score" | "reference";
  columns?: ColumnNames;
  passAt?: number;
  warn: Warn;
  onInvalid(error: InputError): void;
}

const UNSURE = /^(unsure|skip(ped)?|tied?|\?)$/i;

export async function readLooseRows(path: string, options: LooseOptions): Promise<LooseRow[]> {
  const { columns = {}, warn, onInvalid } = options;
  checkColumnNames(columns);
  const rows: LooseRow[] = [];
  const spellings = new Spellings(warn);
  let current: { headers: string[]; read: RowReader } | undefined;
  await readTable(path, { expected: [...expectedHeaders(columns), "label"], warn, onInvalid }, (row): undefined => {
    const { headers, cells, line, headerLine = line } = row;
    if (current?.headers !== headers) {
      current = { headers, read: rowReader(headers, `${path}:${headerLine}`, { ...options, spellings }) };
    }
    rows.push(...current.read(cells, `${path}:${line}`));
  });
  if (rows.length > 0) return rows;
  throw new InputError("there are no rows here", { place: path, fix: "Name a table with a header and its rows." });
}

/** Whether a file is a table with an item and a score. */
export async function isVerdictTable(path: string): Promise<boolean> {
  let names: string[] = [];
  try {
    await readTable(path, { expected: expectedHeaders({}), warn: () => {}, onInvalid: () => {} }, ({ headers }) => {
      names = headers.map(plainName);
      return "stop";
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return names.includes("item") && names.includes("score");
}

type RowReader = (cells: Cell[], place: string) => LooseRow[];

function rowReader(headers: string[], place: string, options: LooseOptions & { spellings: Spellings }): RowReader {
  const layout = looseLayout(headers, place, options);
  const { scores, reference, status, scaleName } = scoreColumns(layout);
  const column = <Value>(
    name: Field,
    parse: (text: string | undefined, name: string) => Value,
  ): ((cells: Cell[]) => Value) => columnReader({ at: layout.at[name], name }, parse);
  const named = (field: Field): ((cells: Cell[]) => string) =>
    column(field, (text) => (text === undefined ? UNSTATED : options.spellings.of(field, text)));
  const [judge, rubric, condition, metric] = [named("judge"), named("rubric"), named("condition"), named("metric")];
  const text = (field: Field): ((cells: Cell[]) => string | undefined) => column(field, (given) => given);
  const [item, record, generator, version] = [text("item"), text("record"), text("generator"), text("formatVersion")];
  const [repeat, passAt] = [column("repeat", numberIn), column("passAt", numberIn)];
  const samplingWeight = column("samplingWeight", numberIn);
  const hasScores = layout.scores.every(({ at }) => at < headers.length);
  const simulations = [column("simulatedJudge", flagIn), column("simulatedGenerator", flagIn)];

  return (cells, place) => {
    const [id, label, scale] = [item(cells), reference(cells), scaleName(cells)];
    if (id === undefined) throw badCell("item", id, "is empty", "Give each plan an id.");
    if (samplingWeight(cells) !== undefined) {
      throw new TableError("these plans were drawn by strata, and a table does not say which", {
        place,
        fix: "Name the run folder that holds their labels.",
      });
    }
    return scores.map((own) => ({
      place,
      item: id,
      record: record(cells),
      judge: own.judge ?? judge(cells),
      rubric: rubric(cells),
      condition: condition(cells),
      metric: metric(cells),
      generator: generator(cells),
      repeat: repeat(cells) ?? 0,
      score: !hasScores ? undefined : status(cells) === "ok" ? (own.mark(cells) ?? null) : null,
      label: !label || isMissing(label.text) ? undefined : UNSURE.test(label.text) ? null : label,
      scale: scale === undefined ? undefined : parseTableScale(scale, { passAt: options.passAt ?? passAt(cells) }),
      isInUnits: version(cells) !== undefined,
      simulated: simulations.some((isSimulated) => isSimulated(cells)),
    }));
  };
}

/** `label` may stand for `reference`. A column that the table need not have, and lacks, is read as an empty one. */
function looseLayout(headers: string[], place: string, options: LooseOptions): ReturnType<typeof layoutOf> {
  const { needs, columns = {} } = options;
  const called = (name: string): string | undefined => headers.find((own) => plainName(own) === plainName(name));
  const labelNames = needs === "reference" ? ["reference", "label", "pass"] : ["reference", "label"];
  const [label, otherLabel] = labelNames.flatMap((name) => called(name) ?? []);
  if (otherLabel !== undefined && columns.reference === undefined) {
    throw new TableError(`both "${label}" and "${otherLabel}" could hold the labels`, {
      place,
      fix: "Choose with --column reference=NAME.",
    });
  }
  const spare = needs === "score" ? "reference" : "score";
  const chosen: ColumnNames = { reference: label, ...columns };
  const hasSpare = [chosen[spare] ?? spare].flat().every((name) => called(name) !== undefined);
  const found = hasSpare ? headers : [...headers, spare];
  return layoutOf(found, hasSpare ? chosen : { ...chosen, [spare]: undefined }, place);
}
