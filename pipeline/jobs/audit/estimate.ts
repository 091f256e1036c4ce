import type { CallEstimate, CostEstimate, LikelyCost } from "../../engine/cost-estimate.js";
import { estimateRun } from "../../engine/dry-run.js";
import type { Run } from "../../engine/run.js";
import type { LoadedStudy } from "../../engine/study.js";
import type { Round } from "./gate.js";
import { type AuditOptions, type AuditSetup, setUpAudit } from "./setup.js";

export interface EndingEstimate extends CallEstimate {
  /** `likely-pass` is the first round at which a pass is possible. */
  ending: "first-round" | "likely-pass" | "most";
  /** The records that each probe has been made on by then. */
  records: number;
}

/** The figures at the top are for an audit that holds every round. */
export interface AuditEstimate extends CostEstimate {
  /** What it would take if it ended at the first round, at the first chance of a pass, and at the last round. */
  endings: EndingEstimate[];
}

/** What an audit would take, less what is stored already. It needs no key, makes no call and writes nothing. */
export async function estimateAudit(options: AuditOptions): Promise<AuditEstimate> {
  const { out, rounds, studyAt } = await setUpAudit(options);
  const ends: [EndingEstimate["ending"], Round | undefined][] = [
    ["first-round", rounds[0]],
    ["likely-pass", rounds.find(({ passError }) => passError > 0)],
    ["most", rounds.at(-1)],
  ];
  const estimates = new Map<Round | undefined, CostEstimate>();
  for (const round of rounds.filter((round) => ends.some(([, end]) => end === round))) {
    estimates.set(round, await estimateRun(studyAt(round, options), { ...options, out }));
  }
  const endings = ends.map(([ending, round]) => {
    const { calls, inputTokens, outputTokens, cost, costAtMost } = estimates.get(round) as CostEstimate;
    return { ending, records: (round as Round).records, calls, inputTokens, outputTokens, cost, costAtMost };
  });
  return { ...(estimates.get(rounds.at(-1)) as CostEstimate), endings };
}

/**
 * What an audit that is at `round` is likely to cost from there on. Making the plans of later rounds takes seconds, and
 * they may never be held, so their cost is scaled up from this round's.
 */
export async function likelyAuditCost(
  run: Run,
  { rounds, studyAt, round }: AuditSetup & { round: Round },
  { anchoring, retryFailed }: AuditOptions,
): Promise<LikelyCost> {
  // Later rounds repeat no verdict. They have no stored reply yet, unless the command is only trying failures again.
  const unrepeated = ({ study, ...data }: LoadedStudy): Promise<LikelyCost> =>
    run.likelyCost({ ...data, study: { ...study, repeatedItems: [] } }, { ignoreStored: !retryFailed });
  const missing = await run.likelyCost(studyAt(round));
  const thisRound = await unrepeated(studyAt(round));
  const everyCondition = anchoring ? await unrepeated(studyAt(round, { anchoring })) : thisRound;
  const upTo = ({ records }: Round): Pick<LikelyCost, "calls" | "cost"> => {
    const total = (of: "calls" | "cost"): number =>
      missing[of] + (everyCondition[of] * records) / round.records - thisRound[of];
    return { calls: Math.round(total("calls")), cost: total("cost") };
  };
  const last = rounds.at(-1) as Round;
  const firstPass = rounds.slice(rounds.indexOf(round)).find(({ passError }) => passError > 0) ?? last;
  return { ...upTo(firstPass), unpriced: everyCondition.unpriced, ...(firstPass !== last && { longest: upTo(last) }) };
}
