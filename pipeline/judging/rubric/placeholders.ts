import { InputError } from "../../records/errors.js";
import { suggest } from "../../records/suggest.js";
import { type Binding, PLACEHOLDERS } from "./template.js";

/** What a name in braces stands for. `literal` is text that only looks like a placeholder. */
export type Meaning = Binding | "literal";

/** The names that a rubric may use for our placeholders. */
export interface Vocabulary {
  /** The rubric's own and the paper's. They count in single braces and in double. */
  names: Map<string, Meaning>;
  /** Spelt out in full, such as `${input}` or `<<plan>>`. */
  marks: Map<string, Meaning>;
}

const MEANINGS = [...PLACEHOLDERS, "literal"] as const;

/** As in the prompt files of AgentJudgeBench. */
const PAPER_NAMES: [string, Meaning][] = [
  ["user_message", "query"],
  ["available_tools", "tools"],
  ["generated_tool_calls", "calls"],
  ["expected_responses", "groundTruth"],
];

export function vocabularyOf(variables: [theirs: string, meaning: Meaning][]): Vocabulary {
  const vocabulary: Vocabulary = { names: new Map(PAPER_NAMES), marks: new Map() };
  for (const [theirs, meaning] of variables) {
    const name = withoutBraces(theirs);
    vocabulary[/^[\p{L}\p{N}_]/u.test(name) ? "names" : "marks"].set(name, meaning);
  }
  return vocabulary;
}

export function readMeaning(ours: string, place: string): Meaning {
  const meaning = MEANINGS.find((known) => known === withoutBraces(ours));
  if (meaning) return meaning;
  throw new InputError(`"${ours}" is nothing that we can fill in`, {
    place,
    fix: `${suggest(ours, MEANINGS)} For a constant, write { value: ... } or { file: ... }.`,
  });
}

export function meaningOf(name: string, { names }: Vocabulary): Meaning | undefined {
  return names.get(name) ?? PLACEHOLDERS.find((placeholder) => placeholder === name);
}

function withoutBraces(name: string): string {
  return /^\{+([^{}]+)\}+$/.exec(name)?.[1]?.trim() ?? name;
}

export interface UnknownPlaceholder {
  token: string;
  name: string;
  place: string;
}
