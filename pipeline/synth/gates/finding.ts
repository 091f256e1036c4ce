/** `skipped` says why the gate does not apply. `passed` has a detail when a part could not be checked. */
export type Finding = { outcome: "passed"; detail?: string } | { outcome: "failed" | "skipped"; detail: string };

export function failIf(problem: string | undefined): Finding {
  return problem === undefined ? { outcome: "passed" } : { outcome: "failed", detail: problem };
}

export function skip(reason: string): Finding {
  return { outcome: "skipped", detail: reason };
}

export function firstProblem<Item>(
  items: Iterable<Item>,
  problemOf: (item: Item) => string | undefined,
): string | undefined {
  for (const item of items) {
    const problem = problemOf(item);
    if (problem !== undefined) return problem;
  }
  return undefined;
}
