import { rowsOf } from "../dist/engine/verdict-rows.js";
import { anchoringOf } from "../dist/jobs/audit/anchoring.js";
import { diagnosisOf } from "../dist/jobs/audit/diagnosis.js";
import { runRounds } from "../dist/jobs/audit/gate.js";
import { ProbePool } from "../dist/jobs/audit/probe-pool.js";
import { setUpAudit } from "../dist/jobs/audit/setup.js";
import { contestOf } from "../dist/jobs/compare/contest.js";
import { comparisonPlans, DEFAULT_RECORDS } from "../dist/jobs/compare/setup.js";
import { loadRubric } from "../dist/judging/rubric/load-rubric.js";
import { simulatedJudge } from "../dist/judging/simulated/simulated-judge.js";
import { viewOf } from "../dist/judging/view.js";
import { itemOf } from "../dist/records/plan.js";
import { truthOf } from "../dist/scoring/truth.js";
import { valueAt } from "../dist/stats/column.js";
import { Resamples } from "../dist/stats/resamples.js";
import { selectAll } from "../dist/table/select.js";
import { VerdictTableBuilder } from "../dist/table/verdict-table.js";

const UNAIDED = "without-gt";
/** The anchoring label does not read `corrupted-gt`. */
const ANCHORING = [UNAIDED, "with-gt", "echo-gt"];

/** Drawing resamples costs more than a run does, and they do not depend on the verdicts. */
const SEEDS_PER_RESAMPLES = 100;

/** A simulated judge decides whether to flag before it picks a metric, so one metric gives the same flags as five. */
const thorough = loadRubric("thorough", { folder: ".", place: "rubric", conditions: ANCHORING });
const rubric = { ...thorough, metrics: [{ ...thorough.metrics[0], reference: "overall" }] };
const { scale, values } = rubric;

/** `name` picks the judge's draws, as the spec does in a real run. */
export function judgeOf(spec, seed, name = `simulated:${spec}`) {
  return simulatedJudge({ name, spec: `simulated:${spec}`, rubric, seed, place: spec });
}

function hearingOf(plan, record, condition) {
  const answerKey = { plan, record, truth: truthOf(plan, record, { reference: "graph", values }) };
  return { view: viewOf(plan, record, { condition }), condition, record: record.id, repeat: 0, answerKey };
}

/** A verdict table whose scores are filled in afresh for each seed, with the seat and the input of each verdict. */
function blankTable({ records, plans }, { seats, conditions }) {
  const recordOf = new Map(records.map((record) => [record.id, record]));
  const builder = new VerdictTableBuilder();
  const byKey = new Map();
  const blank = { status: "ok", scores: [{ metric: "overall", score: scale.max }] };
  for (const plan of plans) {
    for (const condition of conditions) {
      const input = hearingOf(plan, recordOf.get(plan.record), condition);
      byKey.set(`${condition} ${itemOf(plan)}`, input);
      for (const name of seats) {
        const judge = { name, rubric: rubric.name, scale, simulated: true };
        for (const row of rowsOf(blank, { ...input.answerKey, judge, input })) builder.add(row);
      }
    }
  }
  const table = builder.build();
  const scores = new Uint8Array(table.size);
  table.metrics[0].score = { values: scale.levels, codes: scores };
  const column = (name) => Array.from(scores, (_, verdict) => valueAt(table.columns[name], verdict));
  const conditionOf = column("condition");
  const keys = column("item").map((item, verdict) => `${conditionOf[verdict]} ${item}`);
  return { table, scores, keys, seats: column("judge"), inputs: keys.map((key) => byKey.get(key)) };
}

/** Figures are remembered for each table, so new scores need a new one. */
const tableOf = ({ table }) => ({ ...table });

const codeOf = (verdict) => scale.levels.indexOf(verdict.scores[0].score);

function resamplesOf(sheet, seed) {
  const first = seed - ((seed - 1) % SEEDS_PER_RESAMPLES);
  if (sheet.drawn?.seed !== first) {
    const records = sheet.table.columns.record.values.length;
    sheet.drawn = { seed: first, resamples: new Resamples({ records, seed: first }) };
  }
  return sheet.drawn.resamples;
}

/** Gives a function that audits a simulated judge under a seed, on the default pool of `recordSeed`. */
export async function auditor({ recordSeed }) {
  const { rounds, limits, studyAt } = await setUpAudit({ judge: "simulated:careful", seed: recordSeed });
  const sheets = new Map();

  function sheetOf(round, conditions) {
    const key = `${round.records} ${conditions}`;
    if (!sheets.has(key)) {
      const loaded = studyAt(round);
      const { judges, repeatedItems } = loaded.study;
      const calls = loaded.plans.length + repeatedItems.length * (judges[0].repeats - 1);
      sheets.set(key, { ...blankTable(loaded, { seats: ["judge"], conditions }), calls, places: new Map() });
    }
    return sheets.get(key);
  }

  /** As in a real audit, no plan is put to the judge twice: verdicts are carried over from the earlier sheet. */
  async function fill(sheet, judge, earlier) {
    const { scores, inputs, keys, places } = sheet;
    if (!places.has(earlier)) {
      const placeOf = new Map(earlier?.keys.map((key, verdict) => [key, verdict]));
      places.set(earlier, Int32Array.from(keys.map((key) => placeOf.get(key) ?? -1)));
    }
    const before = places.get(earlier);
    for (let at = 0; at < scores.length; at++) {
      scores[at] = before[at] < 0 ? codeOf(await judge.assess(inputs[at])) : earlier.scores[before[at]];
    }
    return sheet;
  }

  return async (spec, seed, { anchoring = false } = {}) => {
    const judge = judgeOf(spec, seed);
    let sheet;
    const verdictsAt = async (round) => {
      sheet = await fill(sheetOf(round, [UNAIDED]), judge, sheet);
      return tableOf(sheet);
    };
    const gate = await runRounds({ rounds, limits, judge: "judge", condition: UNAIDED, verdictsAt });
    const result = { decision: gate.decision, ...diagnosisOf(gate), criteria: gate.criteria, calls: sheet.calls };
    if (!anchoring) return result;
    const shown = await fill(sheetOf(gate.round, ANCHORING), judge, sheet);
    return { ...result, anchoring: anchoringOf(selectAll(tableOf(shown)), resamplesOf(shown, seed)) };
  };
}

/** Gives a function that holds a contest between two judges, which it names `first` and `second`. */
export async function comparer({ recordSeed, records: count = DEFAULT_RECORDS }) {
  const pool = await ProbePool.open({ count, seed: recordSeed, values, warn: console.warn });
  const { records } = pool;
  const plans = comparisonPlans(records, pool, { seed: recordSeed });
  const sheet = blankTable({ records, plans }, { seats: ["first", "second"], conditions: [UNAIDED] });
  const { scores, seats, inputs } = sheet;

  return async ([first, second], seed, { measure } = {}) => {
    for (let at = 0; at < scores.length; at++) {
      scores[at] = codeOf(await (seats[at] === "first" ? first : second).assess(inputs[at]));
    }
    const { winner, differences } = contestOf(tableOf(sheet), { measure, seed, resamples: resamplesOf(sheet, seed) });
    return { winner, difference: differences[0].difference, records: records.length, plans: plans.length };
  };
}
