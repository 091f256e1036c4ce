import { InputError } from "../records/errors.js";
import { worldOf } from "../world/world-of.js";
import type { LoadedStudy, Study } from "./study.js";

const WHO_HAS_ONE = "Synthesized records and world folders have one";

/** Whether a study's plans are run in their worlds. */
export function executes(study: Study): boolean {
  return needsWorlds(study) || study.generators.some(({ arm }) => arm);
}

/** Skill arms do not: where there is no world, the reference stands in for the verifier. */
function needsWorlds({ reference, generators }: Study): boolean {
  return reference === "executed" || generators.some(({ maxSteps }) => maxSteps !== undefined);
}

/** An agent cannot work without a world, and a plan that cannot be executed would be paid for and never judged. */
export function requireWorlds({ study, records, plans }: LoadedStudy, place: string): void {
  if (!needsWorlds(study)) return;
  const bare = records.filter((record) => !worldOf(record));
  const [first] = bare;
  if (!first) return;
  const problem = `${bare.length === 1 ? "the record" : `${bare.length} records, such as`} "${first.id}"`;
  const lack = `${problem}${bare.length === 1 ? " has" : ", have"} no world`;
  const agent = study.generators.find(({ maxSteps }) => maxSteps !== undefined);
  if (agent) {
    throw new InputError(`${lack} for "${agent.name}" to work in`, {
      place,
      fix: `${WHO_HAS_ONE}. For other records, use "mode: native".`,
    });
  }
  const isSomeExecuted = bare.length < records.length || plans.some(({ execution }) => execution);
  if (study.generators.length === 0 && isSomeExecuted) return;
  throw new InputError(`${lack} to execute plans in`, {
    place,
    fix: `${WHO_HAS_ONE}. For other records, use the graph or positional reference.`,
  });
}
