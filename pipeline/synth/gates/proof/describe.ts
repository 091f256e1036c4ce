import { type Derivation, isOutput } from "../../../records/solving/derivation.js";

/** Such as `#1 get_incident(number: "INC1"); #2 page_team(team: #1.team)`. */
export function describePlan(plan: Derivation[]): string {
  const label = (step: Derivation): string => `#${plan.indexOf(step) + 1}`;
  const calls = plan.map((step) => {
    const args = [...step.inputs].map(
      ([name, source]) =>
        `${name}: ${isOutput(source) ? `${label(source.from)}.${source.field}` : JSON.stringify(source.value)}`,
    );
    return `${label(step)} ${step.tool.name}(${args.join(", ")})`;
  });
  return calls.join("; ");
}
