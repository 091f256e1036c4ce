import { FORMAT_VERSION } from "../records/package-files.js";
import { parseTableScale, type Scale } from "../records/scale.js";
import { suggest } from "../records/suggest.js";
import { UNSTATED, VERDICT_STATUSES, type VerdictRow, type VerdictStatus } from "../records/verdict.js";
import { badCell, type ColumnReader, columnReader, flagIn, isMissing, numberIn, textIn } from "./tables/cells.js";
import { TableError } from "./tables/read-table.js";
import { type Cell, plainName } from "./tables/table-row.js";
import type { Field, Layout } from "./verdict-columns.js";
import type { Spellings } from "./verdict-names.js";
import { type Mark, markIn, unitOf } from "./verdict-scores.js";

const PER_SCORE = ["metric", "score", "reference", "reason"];

export interface RowOptions {
  /** For the rows that state none. */
  fallbackScale(): Scale;
  /** In place of any that the rows state. */
  passAt?: number;
  spellings: Spellings;
}

/** The readers of the columns that hold scores, or bear on how they are read. */
export interface ScoreColumns {
  scores: { judge?: string; mark: ColumnReader<Mark | undefined> }[];
  reference: ColumnReader<Mark | undefined>;
  status: ColumnReader<VerdictStatus>;
  scaleName: ColumnReader<string | undefined>;
}

export function scoreColumns({ at, scores }: Layout): ScoreColumns {
  return {
    scores: scores.map(({ at, judge }) => ({ judge, mark: columnReader({ at, name: "score" }, markIn) })),
    reference: columnReader({ at: at.reference, name: "reference" }, markIn),
    status: columnReader({ at: at.status, name: "status" }, statusIn),
    scaleName: columnReader({ at: at.scale, name: "scale" }, (text) => text),
  };
}

/** Turns a table's row into a row for each score column. Our own lines, with a format version, are in 0-1 already. */
export function rowReader(layout: Layout, options: RowOptions): (cells: Cell[]) => VerdictRow[] {
  const { at } = layout;
  const column = <Value>(name: Field, parse: (text: string | undefined, name: string) => Value): ColumnReader<Value> =>
    columnReader({ at: at[name], name }, parse);
  const spelt = (field: Field, text: string | undefined): string | undefined =>
    text === undefined || at.formatVersion !== undefined ? text : options.spellings.of(field, text);
  const name = (field: Field, blank: string): ColumnReader<string> =>
    column(field, (text) => spelt(field, text) ?? blank);

  const { scores, reference, status, scaleName } = scoreColumns(layout);
  const isOfRun = at.formatVersion !== undefined && at.faulty !== undefined;
  const scaleOf = scaleReader(scaleName, column("passAt", numberIn), { ...options, marksReferences: !isOfRun });
  const [item, record] = [column("item", itemIn), column("record", (text) => text)];
  const [judge, rubric, condition] = [name("judge", UNSTATED), name("rubric", "none"), name("condition", UNSTATED)];
  const [generator, difficulty] = [name("generator", UNSTATED), name("difficulty", UNSTATED)];
  const [metric, topology] = [name("metric", "overall"), column("topology", (text) => spelt("topology", text))];
  const [repeat, confidence] = [column("repeat", repeatIn), column("confidence", numberIn)];
  const [faulty, repaired] = [column("faulty", flagIn), column("repaired", flagIn)];
  const [simulatedJudge, simulatedGenerator] = [column("simulatedJudge", flagIn), column("simulatedGenerator", flagIn)];
  const samplingWeight = column("samplingWeight", numberIn);
  const isOurs = column("formatVersion", isOurVersion);

  const factColumns = Object.entries(at).flatMap(([field, position]) =>
    PER_SCORE.includes(field) ? [] : (position ?? []),
  );
  const factsOf = whenChanged(factColumns, (cells) => ({
    item: item(cells),
    status: status(cells),
    scale: scaleOf(cells),
    isOurs: isOurs(cells),
    record: record(cells),
    judge: judge(cells),
    rubric: rubric(cells),
    condition: condition(cells),
    repeat: repeat(cells),
    generator: generator(cells),
    difficulty: difficulty(cells),
    topology: topology(cells),
    faulty: faulty(cells),
    samplingWeight: samplingWeight(cells),
    confidence: confidence(cells),
    repaired: repaired(cells),
    simulatedJudge: simulatedJudge(cells),
    simulatedGenerator: simulatedGenerator(cells),
  }));

  return (cells) => {
    const facts = factsOf(cells);
    const units = facts.isOurs ? UNIT_RANGE : facts.scale;
    const truth = unitOf(reference(cells), units, "reference");
    if (truth === null && !facts.isOurs)
      throw badCell("reference", undefined, "is empty", "Fill it in, or remove the row.");
    return scores.map((own) => {
      const score = facts.status === "ok" ? unitOf(own.mark(cells), units, "score") : null;
      // Spelt out, which is several times faster than spreading.
      return {
        item: facts.item,
        record: facts.record ?? facts.item,
        judge: own.judge ?? facts.judge,
        rubric: facts.rubric,
        condition: facts.condition,
        repeat: facts.repeat,
        metric: metric(cells),
        generator: facts.generator,
        difficulty: facts.difficulty,
        topology: facts.topology,
        status: facts.status === "ok" && score === null ? "empty" : facts.status,
        score,
        reference: truth,
        scale: facts.scale,
        faulty: facts.faulty,
        samplingWeight: facts.samplingWeight,
        confidence: facts.confidence,
        reason: at.reason === undefined ? undefined : textIn(cells[at.reason], "reason"),
        repaired: facts.repaired,
        simulatedJudge: facts.simulatedJudge,
        simulatedGenerator: facts.simulatedGenerator,
      };
    });
  };
}

/** The rows of one verdict mostly come together, and differ in few columns. */
function whenChanged<Value>(columns: number[], read: ColumnReader<Value>): ColumnReader<Value> {
  let last: { cells: Cell[]; value: Value } | undefined;
  return (cells) => {
    if (!last || !areSameAt(columns, last.cells, cells)) last = { cells, value: read(cells) };
    return last.value;
  };
}

function areSameAt(columns: number[], a: Cell[], b: Cell[]): boolean {
  for (let at = 0; at < columns.length; at++) if (a[columns[at] as number] !== b[columns[at] as number]) return false;
  return true;
}

const UNIT_RANGE = parseTableScale("0..1");

function scaleReader(
  nameOf: ColumnReader<string | undefined>,
  passMarkOf: ColumnReader<number | undefined>,
  { marksReferences, ...options }: RowOptions & Pick<Scale, "marksReferences">,
): ColumnReader<Scale> {
  const known = new Map<string, Scale>();
  let last: { name?: string; passAt?: number; scale: Scale } | undefined;
  return (cells) => {
    const [name, passAt] = [nameOf(cells), options.passAt ?? passMarkOf(cells)];
    if (last && last.name === name && last.passAt === passAt) return last.scale;
    const text = name ?? options.fallbackScale().name;
    const scale = known.get(`${passAt} ${text}`) ?? { ...parseTableScale(text, { passAt }), marksReferences };
    known.set(`${passAt} ${text}`, scale);
    last = { name, passAt, scale };
    return scale;
  };
}

function itemIn(text: string | undefined): string {
  if (text === undefined) throw badCell("item", text, "is empty", "Give each plan an id.");
  return text;
}

function isOurVersion(text: string | undefined): boolean {
  if (text === undefined || Number(text) === FORMAT_VERSION) return text !== undefined;
  throw new TableError(`these verdicts have the format version ${text}, and this voirdire reads ${FORMAT_VERSION}`, {
    fix: "Upgrade voirdire.",
  });
}

function statusIn(text: string | undefined): VerdictStatus {
  if (isMissing(text)) return "ok";
  const status = VERDICT_STATUSES.find((known) => plainName(known) === plainName(text));
  if (!status) throw badCell("status", text, "is not known", suggest(text, VERDICT_STATUSES));
  return status;
}

function repeatIn(text: string | undefined): number {
  const repeat = numberIn(text, "repeat") ?? 0;
  if (Number.isInteger(repeat) && repeat >= 0) return repeat;
  throw badCell("repeat", text, "is not a whole number", "Count repeats from 0.");
}
