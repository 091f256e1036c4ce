import { selectAll } from "../../table/select.js";
import type { VerdictTable } from "../../table/verdict-table.js";
import { criteriaOf, firstAnswers, type Limits } from "./analysis/criteria.js";
import { type GateResult, gate } from "./analysis/gate.js";
import type { Round } from "./analysis/rounds.js";

export interface RoundsOptions {
  rounds: Round[];
  limits: Limits;
  /** Whose verdicts the gate reads. */
  judge: string;
  condition: string;
  /** Gets the verdicts of a round, those of earlier rounds included. Undefined if some are left pending. */
  hold(round: Round): Promise<VerdictTable | undefined>;
}

/** Holds rounds until the gate is settled. Gives its reading of the last whole round, if there was one. */
export async function holdRounds({ rounds, limits, hold, ...key }: RoundsOptions): Promise<GateResult | undefined> {
  let result: GateResult | undefined;
  for (const round of rounds) {
    const table = await hold(round);
    if (!table) break;
    result = gate(criteriaOf(firstAnswers(selectAll(table), key), limits), round);
    if (result.isFinal) break;
  }
  return result;
}
