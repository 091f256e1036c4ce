import { createInterface } from "node:readline";
import type { LikelyCost } from "../engine/cost-estimate.js";
import { count, list } from "../records/phrases.js";
import { showNumber } from "../report/table.js";
import { EarlyExit, EXIT } from "./exit-codes.js";

/** In US dollars. */
const ASK_ABOVE = 10;

export function likelyCostLine({ calls, cost, unpriced, longest, isCapped }: LikelyCost): string {
  if (calls === 0 && !longest?.calls) return "Likely cost: little, as nearly every reply is stored.";
  const amount = (dollars: number, ofCalls: number): string => {
    const price = unpriced.length === 0 ? "about" : dollars > 0 && "more than";
    return `${price ? `${price} ${showNumber(dollars, "dollars")}` : "unknown,"} for ${count(ofCalls, "call")}`;
  };
  const endings = longest
    ? ` by the first chance of a pass, and ${amount(longest.cost, longest.calls)} by the last round`
    : "";
  return [
    `Likely cost: ${amount(cost, calls)}${endings}.`,
    ...(unpriced.length > 0 ? [`No price is known for ${list(unpriced)}.`] : []),
    ...(isCapped ? ["Your cap may stop it sooner."] : []),
  ].join(" ");
}

/** Asks a person before a large cost with no cap. Throws an `EarlyExit` unless they say yes. */
export async function confirmCost({ cost, longest, isCapped }: LikelyCost, signal: AbortSignal): Promise<void> {
  const { stdin: input, stderr } = process;
  if (isCapped || (longest?.cost ?? cost) <= ASK_ABOVE || !stderr.isTTY || !input.isTTY) return;
  stderr.write(`That is over $${ASK_ABOVE}, and there is no --max-cost. Go on? [y/N] `);
  // The terminal keeps the line editing, so Ctrl-C stays a signal. It ends the question, as Ctrl-D does.
  const lines = createInterface({ input, signal });
  const answer = await new Promise<string>((resolve) => lines.once("line", resolve).once("close", () => resolve("")));
  lines.close();
  if (/^y(es)?$/i.test(answer.trim())) return;
  throw new EarlyExit(
    "No call was made. To set a cap, add --max-cost DOLLARS.",
    signal.aborted ? EXIT.interrupted : EXIT.pending,
  );
}
