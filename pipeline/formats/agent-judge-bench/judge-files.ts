import type { InputError, Warn } from "../../records/errors.js";
import { STRUCTURAL_METRICS } from "../../records/metrics.js";
import { itemOf } from "../../records/plan.js";
import type { Topology } from "../../records/record.js";
import { isOnScale, parseScale, type Scale, toUnit } from "../../records/scale.js";
import type { VerdictRow } from "../../records/verdict.js";
import { unlessInvalid } from "../listener.js";
import { badField, type Row, rowsOf, type Source, stemOf } from "../source.js";
import { Tally } from "../tally.js";
import { objectOf } from "../traces/turns.js";
import { difficultyOf, idOf } from "./fields.js";
import { numbersOf, type Release, readReferences, readTopologies } from "./release.js";

const CONDITION_KEYS = { with_gt: "with-gt", without_gt: "without-gt" };
const WARNINGS = {
  nullId: "judge rows with a null id, left out",
  repeated: "judge rows that repeat an earlier row, left out",
  changed: "judge rows that repeat an earlier row's id with other scores, left out",
  offScale: "verdicts with a score off the judge's scale, counted as failed",
  noReference: "verdicts on plans that have no programmatic score in any file, left out",
  noTopology: "records that no records file gives a dag_type, read without a topology",
};

type WarningKind = keyof typeof WARNINGS;
type Plan = Pick<VerdictRow, "item" | "record" | "generator" | "difficulty" | "topology">;
type Judge = Pick<VerdictRow, "judge" | "rubric" | "scale">;

interface JudgeFile {
  judge: Judge;
  /** The scores of each row so far, by item. */
  seen: Map<string, string>;
}

interface Verdict {
  plan: Plan;
  judge: Judge;
  condition: string;
  scores: (number | undefined)[];
  place: string;
}

interface Reading {
  topologies: Map<string, Topology>;
  /** By item, from the first verdict that has them all. */
  references: Map<string, number[]>;
  /** Verdicts that lack their references, until another file gives them. */
  waiting: Verdict[];
  withoutTopology: Set<string>;
  note(kind: WarningKind, place: string): void;
  onRow(row: VerdictRow): void;
}

export interface JudgeFileOptions {
  warn: Warn;
  /** Takes the fault of a row, which is then left out. */
  onInvalid?(error: InputError): void;
}

/** Streams the authors' verdicts. Of each line only the ids and scores are kept. */
export async function readJudgeFiles(
  release: Release,
  { warn, onInvalid }: JudgeFileOptions,
  onRow: (row: VerdictRow) => void,
): Promise<void> {
  const tallies = new Map(Object.entries(WARNINGS).map(([key, text]) => [key, new Tally(`AgentJudgeBench ${text}`)]));
  const reading: Reading = {
    topologies: await readTopologies(release),
    references: new Map(),
    waiting: [],
    withoutTopology: new Set(),
    note: (kind, place) => tallies.get(kind)?.add(place),
    onRow,
  };
  for (const source of release.judges) {
    const file: JudgeFile = { judge: await judgeOf(source), seen: new Map() };
    for await (const row of rowsOf([source])) {
      const leftOut = unlessInvalid(() => readRow(row, file, reading), onInvalid);
      if (leftOut) reading.note(leftOut, row.placeOf());
    }
  }
  await addWaiting(release, reading);
  for (const record of reading.withoutTopology) reading.note("noTopology", record);
  for (const tally of tallies.values()) tally.report(warn);
}

/** Adds the row's verdicts, or says why it is left out. */
function readRow(row: Row, { judge, seen }: JudgeFile, reading: Reading): WarningKind | undefined {
  const [record, place] = [idOf(row), row.placeOf()];
  if (record === undefined || row.value.id === undefined) return "nullId";
  const [{ generator }, difficulty] = [row.value, difficultyOf(row)];
  if (typeof generator !== "string") throw badField(row, "generator", "a generator's name");
  if (difficulty === undefined) throw badField(row, "difficulty", "easy, medium or hard");
  const item = itemOf({ record, generator, difficulty, trial: 0 });
  const answers = answersOf(row);
  const content = JSON.stringify(answers);
  if (seen.has(item)) return seen.get(item) === content ? "repeated" : "changed";
  seen.set(item, content);

  const plan = { item, record, generator, difficulty, topology: reading.topologies.get(record) };
  if (!plan.topology) reading.withoutTopology.add(record);
  for (const { condition, scores, references } of answers) {
    const verdict = { plan, judge, condition, scores, place };
    if (!references.every((reference) => reference !== undefined)) reading.waiting.push(verdict);
    else {
      addVerdict(verdict, references, reading);
      if (!reading.references.has(item)) reading.references.set(item, references);
    }
  }
  return undefined;
}

/** A condition that is null failed. One whose key is absent was never asked. */
function answersOf(row: Row): { condition: string; scores: Verdict["scores"]; references: Verdict["scores"] }[] {
  return Object.entries(CONDITION_KEYS)
    .filter(([key]) => key in row.value)
    .map(([key, condition]) => {
      const given = objectOf(row.value[key]);
      const metrics = STRUCTURAL_METRICS.map((name) => objectOf(given[name] ?? given[`${name}_accuracy`]));
      const references = numbersOf(metrics.map((metric) => metric.programmatic_score));
      if (references.some((reference = 0) => reference < 0 || reference > 1)) {
        throw badField(row, key, "programmatic scores from 0 to 1");
      }
      return { condition, scores: numbersOf(metrics.map((metric) => metric.llm_score)), references };
    });
}

function addVerdict({ plan, judge, condition, scores, place }: Verdict, references: number[], reading: Reading): void {
  const { scale } = judge;
  const isOffScale = scores.some((score) => score !== undefined && !isOnScale(scale, score));
  if (isOffScale) reading.note("offScale", place);
  const status = isOffScale ? "out-of-range" : scores.includes(undefined) ? "empty" : "ok";
  for (const [index, metric] of STRUCTURAL_METRICS.entries()) {
    const score = status === "ok" ? toUnit(scale, scores[index] as number) : null;
    const reference = references[index] as number;
    reading.onRow({ ...plan, ...judge, condition, repeat: 0, metric, status, score, reference });
  }
}

/** The generators' files are most of the download, so they are opened only for what no judge's file gave. */
async function addWaiting(release: Release, reading: Reading): Promise<void> {
  const { waiting, references } = reading;
  const wanted = new Set(waiting.map(({ plan }) => plan.item).filter((item) => !references.has(item)));
  const others = await readReferences(release, wanted);
  for (const verdict of waiting) {
    const found = references.get(verdict.plan.item) ?? others.get(verdict.plan.item);
    if (found) addVerdict(verdict, found, reading);
    else reading.note("noReference", verdict.place);
  }
}

async function judgeOf(source: Source): Promise<Judge> {
  const judge = stemOf(source.path).replace(/^judge_/, "");
  if (!/prometheus/i.test(judge)) return { judge, rubric: "structured", scale: parseScale("0,0.5,1") };
  return { judge, rubric: "per-metric", scale: await prometheusScale(source) };
}

/** Prometheus answers from 1 to 5. Its file may hold those, or them mapped to quarters or to halves. */
async function prometheusScale(source: Source): Promise<Scale> {
  const counts = { whole: 0, quarters: 0, halvesOrZero: 0 };
  for await (const row of rowsOf([source])) {
    for (const key of Object.keys(CONDITION_KEYS)) {
      const metrics = row.value[key];
      for (const score of numbersOf(Object.values(metrics ?? {}).map((metric) => objectOf(metric).llm_score))) {
        if (score === undefined || score === 1) continue;
        counts[score > 1 ? "whole" : score === 0.25 || score === 0.75 ? "quarters" : "halvesOrZero"]++;
      }
    }
  }
  if (counts.whole > counts.quarters + counts.halvesOrZero) return parseScale("1-5");
  return parseScale(counts.quarters > 0 ? "0,0.25,0.5,0.75,1" : "0,0.5,1");
}
