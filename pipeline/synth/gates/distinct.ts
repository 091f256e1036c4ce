import { failIf, type Gate, skip } from "./gate.js";

export const distinctGate: Gate = {
  name: "distinct",
  description: "No earlier record has the same id, the same query, or the same calls and values.",
  check: (record, seen) =>
    record.world ? skip("Like tasks may differ in their state.") : failIf(seen.findRepeat(record)),
};
