import { join } from "node:path";
import type { Round } from "../../analysis/audit/rounds.js";
import { estimateGrid } from "../estimate-grid.js";
import { buildGrid } from "../grid.js";
import { STORE_FILE } from "../run-folder.js";
import { surroundings, withSession } from "../session.js";
import { shareOf } from "../share.js";
import type { CallEstimate, CostEstimate } from "../tally.js";
import { type AuditOptions, setUpAudit } from "./setup.js";

export interface EndingEstimate extends CallEstimate {
  /** `likely-pass` is the first round at which a pass is possible. */
  ending: "first-round" | "likely-pass" | "most";
  records: number;
}

/** The figures at the top are for an audit that holds every round. */
export interface AuditEstimate extends CostEstimate {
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
  return withSession({ ...options, path: join(out, STORE_FILE), readOnly: true }, async ({ asker }) => {
    const estimates = new Map<Round | undefined, CostEstimate>();
    for (const round of rounds.filter((round) => ends.some(([, end]) => end === round))) {
      const grid = buildGrid(studyAt(round, options), surroundings(options).env);
      estimates.set(round, await estimateGrid(grid, shareOf(grid), asker.replay, options));
    }
    const endings = ends.map(([ending, round]) => {
      const { calls, inputTokens, outputTokens, cost, costAtMost } = estimates.get(round) as CostEstimate;
      return { ending, records: (round as Round).records, calls, inputTokens, outputTokens, cost, costAtMost };
    });
    return { ...(estimates.get(rounds.at(-1)) as CostEstimate), endings };
  });
}
