import { rankAgents } from "../dist/jobs/rank/analysis/rank-agents.js";
import { seededRandom } from "../dist/stats/random.js";
import { kendallTau } from "../dist/stats/rank-correlation.js";

const runs = Number(process.argv[2] ?? 200);
const FALSE_ALARMS = 0.05;
const MISSES = [0.1, 0.5, 0.2, 0.8, 0.1, 0.4];
const FIELDS = { apart: [0.85, 0.75, 0.65, 0.55, 0.45, 0.35], close: [0.75, 0.73, 0.71, 0.69, 0.67, 0.65] };
const agents = MISSES.map((_, at) => `agent-${at}`);

/** Half of the plans take their record's own draw, so that a record is hard or easy for many agents at once. */
function attemptsOf(rates, records, random) {
  return Array.from({ length: records }, (_, index) => {
    const [record, shared] = [{ id: `r${index}`, queries: { default: `task ${index}` } }, random()];
    return rates.map((rate, at) => {
      const success = Number((random() < 0.5 ? shared : random()) < rate);
      const passed = Number(random() < (success ? 1 - FALSE_ALARMS : MISSES[at]));
      const plan = { record: record.id, generator: agents[at], difficulty: "default", trial: 0, calls: [] };
      return { plan, record, success, parts: 0, partsDone: 0, opinion: { passed, score: passed, readable: 1 } };
    });
  }).flat();
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const percent = (values) => `${(100 * mean(values)).toFixed(1)}%`;
/** Where no formula gives the truth, it is the mean over the runs. */
const coverage = (estimates, truth = mean(estimates.map(({ value }) => value))) =>
  percent(estimates.map(({ low, high }) => low <= truth + 1e-9 && truth - 1e-9 <= high));

const rows = Object.entries(FIELDS).flatMap(([field, rates]) =>
  [30, 100].map((records) => {
    const results = Array.from({ length: runs }, (_, seed) => {
      const attempts = attemptsOf(rates, records, seededRandom(field, records, seed));
      return rankAgents(attempts, { agents, k: 3, seed }).figures;
    });
    const of = (name, figure) => results.map(({ methods }) => methods.find(({ method }) => method === name)[figure]);
    const passRates = rates.map((rate, at) => rate * (1 - FALSE_ALARMS) + (1 - rate) * MISSES[at]);
    const taus = results.map(({ leaderboard }) => leaderboard.tau);
    return {
      field,
      records,
      "verdicts: NDCG": coverage(of("verdicts", "ndcg")),
      "verdicts: gap": coverage(of("verdicts", "gap")),
      "other-tasks: NDCG": coverage(of("other-tasks", "ndcg")),
      "other-tasks: gap": coverage(of("other-tasks", "gap")),
      tau: coverage(taus, kendallTau(rates, passRates)),
    };
  }),
);
console.table(rows);
