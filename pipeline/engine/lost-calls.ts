import { readLostCalls } from "../models/lost-calls.js";
import type { ModelUse } from "../report/run-facts.js";
import type { Store } from "../store/store.js";
import { sumIfKnown } from "./reply-ledger.js";

const NO_REPLIES = { replies: 0, inputTokens: 0, outputTokens: 0, cost: 0, medianLatencyMs: null, p95LatencyMs: null };

/** Adds to each model's replies the calls that it lost in this store, whichever command made them. */
export function withLostCalls(models: ModelUse[], store: Store): ModelUse[] {
  const keyOf = ({ role, name, rubric }: Pick<ModelUse, "role" | "name" | "rubric">): string =>
    JSON.stringify([role, name, rubric]);
  const uses = new Map(models.map((use) => [keyOf(use), use]));
  for (const { calls, costAtMost, ...model } of Object.values(readLostCalls(store))) {
    const use: ModelUse = uses.get(keyOf(model)) ?? { ...model, ...NO_REPLIES };
    uses.set(keyOf(model), {
      ...use,
      lostCalls: (use.lostCalls ?? 0) + calls,
      costAtMost: sumIfKnown(costAtMost, use.lostCalls ? use.costAtMost : use.cost),
    });
  }
  return [...uses.values()];
}
