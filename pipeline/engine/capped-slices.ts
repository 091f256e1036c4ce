import type { Ask } from "../models/ask.js";
import { worstCostOf } from "../models/budget.js";
import type { StoredReply } from "../records/reply.js";
import type { Session } from "./session.js";

const MOST_GROWTH = 4;
/** The first record that costs anything may be one that an earlier command left nearly done. */
const RECORDS_TO_MEASURE = 2;

/**
 * Cuts the records into slices to be finished one after another, so that a cap falls within one record and the run
 * that it stops is balanced. Each slice takes about half of what is left of the cap.
 *
 * @param capSpent How much of the tightest cap is gone, from 0 to 1.
 */
export function* cappedSlices<T>(records: readonly T[], capSpent: () => number): Iterable<T[]> {
  let dearestRecord = 0;
  let measured = 0;
  let size = 1;
  for (let start = 0; start < records.length; ) {
    const before = capSpent();
    yield records.slice(start, start + size);
    start += size;
    const spent = capSpent() - before;
    if (spent > 0) measured++;
    dearestRecord = Math.max(dearestRecord, spent / size);
    // While every reply comes from the store, nothing is known of what a new record costs.
    const affordable = measured >= RECORDS_TO_MEASURE ? (1 - capSpent()) / dearestRecord : 0;
    size = Math.max(1, Math.min(size * MOST_GROWTH, Math.floor(affordable / 2)));
  }
}

/**
 * A cost cap stops a run as soon as one more worst case will not fit, which may be long before the money is gone. This
 * session watches the questions, and measures against what can really be spent.
 */
export function allowingForWorstCase(session: Session, maxCost: number | undefined): Session {
  if (maxCost === undefined) return session;
  const { asker } = session;
  let worstCase = 0;
  const ask: Ask = async (question): Promise<StoredReply | undefined> => {
    const price = await question.endpoint.price();
    if (price) worstCase = Math.max(worstCase, worstCostOf(question.endpoint.tokens(question.request), price));
    return asker.ask(question);
  };
  const capSpent = (): number => {
    const { cost, unpriced } = asker.spend();
    const ofCost = worstCase < maxCost ? (cost + unpriced * worstCase) / (maxCost - worstCase) : 1;
    return Math.max(ofCost, session.capSpent?.() ?? 0);
  };
  return { ...session, asker: { ...asker, ask }, capSpent };
}
