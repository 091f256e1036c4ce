import type { Store } from "../store/store.js";
import type { GridJudge } from "./grid.js";

/**
 * A rubric's name is part of its replies' keys, so that two copies of one prompt are each asked. The stores remember
 * the names that each prompt has had, and a rubric under a new name takes over one that its judge no longer uses.
 */
export function withStoredNames(judges: GridJudge[], given: (Store | undefined)[]): GridJudge[] {
  const stores = given.filter((store) => store !== undefined);
  const taken = new Set(judges.map(({ name, promptHash, rubric }) => JSON.stringify([name, promptHash, rubric])));
  return judges.map((judge): GridJudge => {
    const { name, promptHash, rubric } = judge;
    if (promptHash === undefined) return judge;
    const entry = `rubric-names:${JSON.stringify([name, promptHash])}`;
    const known = stores.flatMap((store) => (store.readValue(entry) ?? []) as string[]);
    const idOf = (other: string): string => JSON.stringify([name, promptHash, other]);
    const storedRubric = known.includes(rubric) ? rubric : (known.find((other) => !taken.has(idOf(other))) ?? rubric);
    taken.add(idOf(storedRubric));
    for (const store of stores) if (!store.readOnly) store.writeValue(entry, [...new Set([...known, storedRubric])]);
    if (storedRubric === rubric) return judge;
    return { ...judge, storedRubric, assess: (input) => judge.assess({ ...input, storedRubric }) };
  });
}
