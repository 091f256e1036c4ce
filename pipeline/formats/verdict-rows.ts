import type { Warn } from "../records/errors.js";
import { METRICS } from "../records/metrics.js";
import { FORMAT_VERSION } from "../records/package-files.js";
import { DIFFICULTIES } from "../records/plan.js";
import { TOPOLOGIES } from "../records/record.js";
import { parseTableScale, type Scale } from "../records/scale.js";
import { suggest } from "../records/suggest.js";
import { CONDITIONS, UNSTATED, VERDICT_STATUSES, type VerdictRow, type VerdictStatus } from "../records/verdict.js";
import { badCell, type ColumnReader, columnReader, flagIn, isMissing, numberIn, textIn } from "./tables/cells.js";
import { TableError } from "./tables/read-table.js";
import { type Cell, plainName } from "./tables/table-row.js";
import type { Field, Layout } from "./verdict-columns.js";
import { scoreIn, unitOf, type WrittenScore } from "./verdict-scores.js";

/** A row of a verdict table as it is written, before a scale is applied to its score and its reference. */
export interface WrittenRow extends Omit<VerdictRow, "score" | "reference" | "scale"> {
  /** Null where the cell is empty or the verdict failed, and undefined where the table has no such column. */
  score: WrittenScore | null | undefined;
  reference: WrittenScore | undefined;
  scale: WrittenScale;
}

/** What a row says of its scale. */
export interface WrittenScale {
  name: string | undefined;
  passAt: number | undefined;
  /** Our own lines, which have a format version, are in 0-1 whatever their scale. */
  isInUnits: boolean;
  /** False for a run's verdicts, which say whether each plan is faulty. */
  marksReferences: boolean;
}

const UNIT_RANGE: Scale = parseTableScale("0..1");

/** Turns a table's row into a row for each score column. */
export function rowParser(layout: Layout, spellings: Spellings): (cells: Cell[]) => WrittenRow[] {
  const { at } = layout;
  const column = <Value>(name: Field, parse: (text: string | undefined, name: string) => Value): ColumnReader<Value> =>
    columnReader({ at: at[name], name }, parse);
  const spelt = (field: Field, text: string | undefined): string | undefined =>
    text === undefined || at.formatVersion !== undefined ? text : spellings.of(field, text);
  const name = (field: Field, blank: string): ColumnReader<string> =>
    column(field, (text) => spelt(field, text) ?? blank);

  const scores = layout.scores.map((own) => ({ ...own, read: columnReader({ at: own.at, name: "score" }, scoreIn) }));
  const [reference, status] = [column("reference", scoreIn), column("status", statusIn)];
  const [scaleName, passAt] = [column("scale", (text) => text), column("passAt", numberIn)];
  const [item, record] = [column("item", itemIn), column("record", (text) => text)];
  const [judge, rubric, condition] = [name("judge", UNSTATED), name("rubric", "none"), name("condition", UNSTATED)];
  const [generator, difficulty] = [name("generator", UNSTATED), name("difficulty", UNSTATED)];
  const [metric, topology] = [name("metric", "overall"), column("topology", (text) => spelt("topology", text))];
  const [repeat, confidence] = [column("repeat", repeatIn), column("confidence", numberIn)];
  const [faulty, repaired] = [column("faulty", faultyIn), column("repaired", flagIn)];
  const [simulatedJudge, simulatedGenerator] = [column("simulatedJudge", flagIn), column("simulatedGenerator", flagIn)];
  const samplingWeight = column("samplingWeight", numberIn);
  const isOurs = column("formatVersion", isOurVersion);
  const marksReferences = at.formatVersion === undefined || at.faulty === undefined;

  return (cells) =>
    scores.map((own) => ({
      item: item(cells),
      record: record(cells) ?? item(cells),
      judge: own.judge ?? judge(cells),
      rubric: rubric(cells),
      condition: condition(cells),
      repeat: repeat(cells),
      metric: metric(cells),
      generator: generator(cells),
      difficulty: difficulty(cells),
      topology: topology(cells),
      status: status(cells),
      score: own.at === undefined ? undefined : (status(cells) === "ok" && own.read(cells)) || null,
      reference: reference(cells),
      scale: { name: scaleName(cells), passAt: passAt(cells), isInUnits: isOurs(cells), marksReferences },
      faulty: faulty(cells),
      samplingWeight: samplingWeight(cells),
      confidence: confidence(cells),
      reason: at.reason === undefined ? undefined : textIn(cells[at.reason], "reason"),
      repaired: repaired(cells),
      simulatedJudge: simulatedJudge(cells),
      simulatedGenerator: simulatedGenerator(cells),
    }));
}

function faultyIn(text: string | undefined, name: string): VerdictRow["faulty"] {
  return text?.trim().toLowerCase() === "unknown" ? "unknown" : flagIn(text, name);
}

/** The row with its score and its reference from 0 to 1. */
export function onScale(row: WrittenRow, scale: Scale): VerdictRow {
  const units = row.scale.isInUnits ? UNIT_RANGE : scale;
  const reference = unitOf(row.reference, units, "reference");
  const score = unitOf(row.score, units, "score");
  return { ...row, status: row.status === "ok" && score === null ? "empty" : row.status, score, reference, scale };
}

/** Gives a row's scale, and parses each distinct one once. `passAt` takes the place of any that the rows state. */
export function scaleReader(passAt: number | undefined): (stated: WrittenScale, name: string) => Scale {
  const known = new Map<string, Map<number | undefined, Scale>>();
  return (stated, name) => {
    const mark = passAt ?? stated.passAt;
    const found = known.get(name)?.get(mark);
    if (found?.marksReferences === stated.marksReferences) return found;
    const scale = { ...parseTableScale(name, { passAt: mark }), marksReferences: stated.marksReferences };
    known.set(name, (known.get(name) ?? new Map()).set(mark, scale));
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

const OUR_WORDS: Partial<Record<Field, readonly string[]>> = {
  condition: CONDITIONS,
  difficulty: DIFFICULTIES,
  topology: TOPOLOGIES,
  metric: METRICS,
};

/** Unifies the spellings of a name. A built-in name gets its standard spelling, and any other the first one seen. */
export class Spellings {
  private readonly first = new Map<string, string>();

  constructor(private readonly warn: Warn) {}

  of(field: Field, name: string): string {
    const ours = OUR_WORDS[field]?.find((word) => plainName(word) === plainName(name));
    if (ours) return ours;
    const key = `${field} ${name.normalize("NFKC").toLowerCase()}`;
    const first = this.first.get(key) ?? name;
    this.first.set(key, first);
    if (first !== name) this.warn(`The ${field} "${name}" is taken to be "${first}".`);
    return first;
  }
}

/** A line of `verdicts.jsonl`. Each names its scale, so any subset of the lines can be analyzed alone. */
export function verdictLine(row: VerdictRow): string {
  const { name, passAt } = row.scale;
  return `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...row, scale: name, passAt })}\n`;
}
