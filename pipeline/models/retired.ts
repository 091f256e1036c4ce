/** The models of the paper's studies that a new user can no longer call, each with a current one of its kind. */
const RETIRED = [
  { spec: /^anthropic:claude-sonnet-4-5(-\d{8})?$/, fate: "is retired", standIn: "anthropic:claude-sonnet-5-5" },
  { spec: /^gemini:gemini-2\.5-pro$/, fate: "is closed to new users", standIn: "gemini:gemini-3.1-pro-preview" },
];

/** What to tell someone who is about to ask this model, if it is known to be gone. */
export function retirementNotice(name: string, model: string): string | undefined {
  const retired = RETIRED.find(({ spec }) => spec.test(model));
  if (!retired) return undefined;
  return (
    `${model} ${retired.fate}, so expect its calls to fail. To stand another in, give "${name}" a new name and a ` +
    `model such as ${retired.standIn} in the study file. Its figures will be that model's own, and not the paper's.`
  );
}
