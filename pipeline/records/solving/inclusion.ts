import { type Derivation, isOutput } from "./derivation.js";

/**
 * Whether a plan is another with something left out: some calls, however the rest are then wired, or else some optional
 * arguments. So a detour through one more tool is no rival to a plan, but other tools, or other wiring alone, are.
 */
export function isWithin(plan: Derivation[], other: Derivation[]): boolean {
  if (plan.length !== other.length) return hasFewerCalls(toolsOf(plan), toolsOf(other));
  return plan.every((step) => other.some((otherStep) => hasNoMoreArguments(step, otherStep)));
}

/** Whether the first list of tools is the second with some taken out. Repeats count. */
export function hasFewerCalls(names: string[], others: string[]): boolean {
  const left = [...others];
  for (const name of names) {
    const index = left.indexOf(name);
    if (index === -1) return false;
    left.splice(index, 1);
  }
  return left.length > 0;
}

export function toolsOf(steps: Derivation[]): string[] {
  return steps.map((step) => step.tool.name);
}

function hasNoMoreArguments(step: Derivation, other: Derivation): boolean {
  if (step === other || step.tool !== other.tool) return step === other;
  return [...step.inputs].every(([name, source]) => {
    const otherSource = other.inputs.get(name);
    if (!otherSource || !isOutput(source) || !isOutput(otherSource)) return source === otherSource;
    return source.field === otherSource.field && hasNoMoreArguments(source.from, otherSource.from);
  });
}
