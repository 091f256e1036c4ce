import type { Asker } from "../models/asker.js";
import type { Share } from "./share.js";
import type { Tabulation } from "./tabulate.js";

/** Why the share is not done. A judge's share is not done while any plan is missing, whoever is to make it. */
export function pendingWork({ owing }: Tabulation, { generators, judges }: Share, asker: Asker): string[] {
  const lacksPlans =
    judges.length > 0 ? owing.generators.size > 0 : generators.some(({ name }) => owing.generators.has(name));
  if (!lacksPlans && !judges.some(({ name }) => owing.judges.has(name))) return [];
  const causes = asker.pendingCauses();
  if (causes.length > 0) return causes;
  const [stage, names] = lacksPlans ? ["generate", owing.generators] : ["judge", owing.judges];
  return [`Replies from ${[...names].join(", ")} are missing. "voirdire ${stage}" or "voirdire run" asks for them.`];
}
