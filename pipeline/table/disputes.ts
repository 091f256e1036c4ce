import type { Scale } from "../records/scale.js";
import { agreementOf, agrees } from "./measures.js";
import { hasReference, isFaulty, isFlagged, isValid, type Selection } from "./select.js";
import type { VerdictTable } from "./verdict-table.js";

/** `other-score` is the right pass or fail with a wrong score. `split` is one that another judge contradicts. */
export const DISPUTES = ["missed-fault", "false-alarm", "other-score", "split", "failed"] as const;
export type Dispute = (typeof DISPUTES)[number];

const bitOf = (dispute: Dispute): number => 1 << DISPUTES.indexOf(dispute);
const [MISSED_FAULT, FALSE_ALARM, OTHER_SCORE] = [bitOf("missed-fault"), bitOf("false-alarm"), bitOf("other-score")];
const [SPLIT, FAILED] = [bitOf("split"), bitOf("failed")];

/** For each of a table's verdicts, a bit for each of `DISPUTES`. Splits are sought within each of the items. */
export function disputeBits(table: VerdictTable, items: Selection[]): Uint8Array {
  const flags = new Uint8Array(table.size).map((_, verdict) => Number(isFlagged(table, verdict)));
  const bits = flags.map((flag, verdict) => againstReference(table, verdict, flag === 1));
  const { judge, rubric, condition } = table.columns;
  for (const { verdicts } of items) {
    for (let first = 0; first < verdicts.length; first++) {
      const a = verdicts[first] as number;
      for (let second = 0; second < first && bits[a] !== FAILED; second++) {
        const b = verdicts[second] as number;
        // A judge that differs from itself on a repeat, or under another condition, is not a split.
        if (flags[a] === flags[b] || bits[b] === FAILED || condition.codes[a] !== condition.codes[b]) continue;
        if (judge.codes[a] === judge.codes[b] && rubric.codes[a] === rubric.codes[b]) continue;
        (bits[a] as number) |= SPLIT;
        (bits[b] as number) |= SPLIT;
      }
    }
  }
  return bits;
}

/** As the agreement figure counts it. */
export function differs(scale: Scale, score: number | null, reference: number | null): boolean {
  if (score === null || reference === null) return false;
  return !agrees(scale, score, reference);
}

function againstReference(table: VerdictTable, verdict: number, flagged: boolean): number {
  if (!isValid(table, verdict)) return FAILED;
  if (!hasReference(table, verdict)) return 0;
  if (isFaulty(table, verdict) !== flagged) return flagged ? FALSE_ALARM : MISSED_FAULT;
  return agreementOf(table, verdict) < 1 ? OTHER_SCORE : 0;
}
