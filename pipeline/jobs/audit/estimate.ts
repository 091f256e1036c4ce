import { type CallEstimate, type CostEstimate, type LikelyCost, withScaled } from "../../engine/cost-estimate.js";
import { estimateRun } from "../../engine/dry-run.js";
import type { Run } from "../../engine/run.js";
import type { LoadedStudy } from "../../engine/study.js";
import { REAL_FAULT } from "../../records/labels/label.js";
import type { Answer, Draws } from "./answers.js";
import { type Criterion, MOST_RECORDS } from "./criteria.js";
import { runRounds } from "./gate.js";
import { type Case, hasUnchecked } from "./pool.js";
import { type AuditOptions, type AuditSetup, setUpAudit } from "./setup.js";

export interface EndingEstimate extends CallEstimate {
  /** `likely-pass` is where a judge that never errs would end. One that errs now and then takes about a third more. */
  ending: "first-round" | "likely-pass" | "most";
  /** The most records that any probe has been made on by then. */
  records: number;
}

/** The figures at the top are for an audit that holds every round. */
export interface AuditEstimate extends CostEstimate {
  /** What it would take if it ended at the first round, at the first chance of a pass, and at the last round. */
  endings: EndingEstimate[];
}

const SAMPLED_STEPS = 3;
const SCALED = "The last round's tokens and cost are scaled up from a sample, and may count replies that are stored.";

/** What an audit would take, less what is stored already. It needs no key, makes no call and writes nothing. */
export async function estimateAudit(options: AuditOptions): Promise<AuditEstimate> {
  const setup = await setUpAudit(options);
  const { out, rounds, evenDraws, casesOf, studyOf } = setup;
  const estimateOf = (cases: Case[]): Promise<CostEstimate> =>
    estimateRun(studyOf(cases, options), { ...options, out });
  const first = casesOf(withEarlier(evenDraws(rounds[0] as number), setup));
  const likely = casesOf(withEarlier(await flawlessDraws(setup), setup));
  const byLikely = { records: mostOfAProbe(likely), estimate: await estimateOf(likely) };
  const ends: [EndingEstimate["ending"], Ending][] = [
    ["first-round", { records: mostOfAProbe(first), estimate: await estimateOf(first) }],
    ["likely-pass", byLikely],
    ["most", await longestEnding(setup, { ...byLikely, cases: likely.length }, estimateOf)],
  ];
  const endings: EndingEstimate[] = [];
  let estimate: CostEstimate | undefined;
  for (const [ending, { records, estimate: judging }] of ends) {
    estimate = (await setup.writer?.addedTo(judging)) ?? judging;
    const { calls, inputTokens, outputTokens, cost, costAtMost } = estimate;
    endings.push({ ending, records, calls, inputTokens, outputTokens, cost, costAtMost });
  }
  return { ...(estimate as CostEstimate), endings };
}

interface Ending {
  records: number;
  estimate: CostEstimate;
}

/** To synthesize every conversation would keep the user waiting, so those past a likely pass are scaled up from a few. */
async function longestEnding(
  setup: AuditSetup,
  likely: Ending & { cases: number },
  estimateOf: (cases: Case[]) => Promise<CostEstimate>,
): Promise<Ending> {
  const { pool, scope, rounds, casesOf } = setup;
  const steps = rounds.at(-1) as number;
  if (pool.records || steps <= likely.records + SAMPLED_STEPS) {
    const cases = casesOf(withEarlier(longestDraws(setup), setup));
    return { records: mostOfAProbe(cases), estimate: await estimateOf(cases) };
  }
  const sample = scope.probes.flatMap((probe) =>
    Array.from({ length: SAMPLED_STEPS }, (_, back) => pool.caseAt(probe, steps - 1 - back) as Case),
  );
  const times = (steps * scope.probes.length - likely.cases) / sample.length;
  const estimate = withScaled(likely.estimate, await estimateOf(sample), times);
  return { records: steps, estimate: { ...estimate, notes: [...estimate.notes, SCALED] } };
}

/** An audit against an earlier one also judges all of that one's cases, so that the two can be paired. */
export function withEarlier(draws: Draws, { earlier }: AuditSetup): Draws {
  return new Map([...draws].map(([probe, steps]) => [probe, Math.max(steps, earlier?.draws.get(probe) ?? 0)]));
}

export function mostOfAProbe(cases: Case[]): number {
  const counts = new Map<string, number>();
  for (const { plan } of cases) counts.set(plan.generator, (counts.get(plan.generator) ?? 0) + 1);
  counts.delete(REAL_FAULT);
  return Math.max(0, ...counts.values());
}

/** What the gate would draw for a judge that never errs. */
async function flawlessDraws({ pool, criteria, rounds, casesOf }: AuditSetup): Promise<Draws> {
  let last: Draws = new Map();
  const answersOn = async (draws: Draws): Promise<Answer[]> => {
    last = draws;
    return casesOf(draws).map(({ plan: { generator, record, difficulty, outcome }, record: { labelled }, step }) => {
      const isFaulty = outcome === 0;
      return { probe: generator, record, step, difficulty, weight: labelled?.weight, isFaulty, isFlagged: isFaulty };
    });
  };
  await runRounds({ criteria, rounds, hasBases: hasUnchecked(pool), answersOn });
  return last;
}

/** Every probe, up to the round in which a criterion that every record fits reaches the cap. */
function drawsToCap({ rounds, evenDraws }: AuditSetup): Draws {
  return evenDraws(Math.min(rounds.at(-1) as number, MOST_RECORDS));
}

/** What the gate would draw if nothing were ever settled. A criterion that only some records fit goes on for longer. */
function longestDraws(setup: AuditSetup): Draws {
  const { criteria, rounds, casesOf } = setup;
  const isCapped = ({ probes, difficulty }: Criterion, steps: number): boolean => {
    const cases = casesOf(new Map(probes.map((probe) => [probe, steps])));
    const read = cases.filter(
      ({ plan }) => probes.includes(plan.generator) && (!difficulty || plan.difficulty === difficulty),
    );
    return new Set(read.map(({ plan }) => plan.record)).size >= MOST_RECORDS;
  };
  const draws = new Map(drawsToCap(setup));
  for (const criterion of criteria) {
    const steps = rounds.find(
      (each, at) => at === rounds.length - 1 || (each >= MOST_RECORDS && isCapped(criterion, each)),
    );
    for (const probe of criterion.probes) draws.set(probe, Math.max(draws.get(probe) as number, steps as number));
  }
  return draws;
}

/**
 * What an audit is likely to cost from here on, when it has drawn `draws` and is about to ask about `fresh`. Later
 * rounds may never be held, so their cost is scaled up from these cases'.
 */
export async function likelyAuditCost(
  run: Run,
  setup: AuditSetup & { draws: Draws; fresh: Case[] },
  { anchoring, retryFailed }: AuditOptions,
): Promise<LikelyCost> {
  const { draws, fresh, casesOf, studyOf } = setup;
  // Later rounds repeat no verdict. They have no stored reply yet, unless the command is only trying failures again.
  const unrepeated = ({ study, ...data }: LoadedStudy): Promise<LikelyCost> =>
    run.likelyCost({ ...data, study: { ...study, repeatedItems: [] } }, { ignoreStored: !retryFailed });
  const missing = await run.likelyCost(studyOf(fresh));
  const plain = await unrepeated(studyOf(fresh));
  const everyCondition = anchoring ? await unrepeated(studyOf(fresh, { anchoring })) : plain;
  const drawn = casesOf(draws).length;
  const upTo = (cases: number): Pick<LikelyCost, "calls" | "cost"> => {
    const total = (of: "calls" | "cost"): number =>
      missing[of] + (everyCondition[of] * Math.max(cases, drawn) - plain[of] * drawn) / fresh.length;
    return { calls: Math.round(total("calls")), cost: total("cost") };
  };
  const stepsIn = (some: Draws): number => [...some.values()].reduce((sum, steps) => sum + steps, 0);
  const likely = Math.max(drawn, casesOf(withEarlier(await flawlessDraws(setup), setup)).length);
  const longest = (drawn * stepsIn(drawsToCap(setup))) / stepsIn(draws);
  return { ...upTo(likely), unpriced: everyCondition.unpriced, ...(longest > likely && { longest: upTo(longest) }) };
}
