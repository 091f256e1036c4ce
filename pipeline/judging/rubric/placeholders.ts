import { InputError } from "../../records/errors.js";
import { nearest, suggest } from "../../records/suggest.js";
import { PLACEHOLDERS, type Placeholder } from "./template.js";

/** What a name in braces stands for. `literal` is text that only looks like a placeholder. */
export type Meaning = Placeholder | "literal";

/** The names that a rubric may use for our placeholders. */
export interface Vocabulary {
  /** The rubric's own and the paper's. They count in single braces and in double. */
  names: Map<string, Meaning>;
  /** Spelt out in full, such as `${input}` or `<<plan>>`. */
  marks: Map<string, Meaning>;
}

const MEANINGS: readonly Meaning[] = [...PLACEHOLDERS, "literal"];

/** As in the prompt files of AgentJudgeBench. */
const PAPER_NAMES: [string, Meaning][] = [
  ["user_message", "query"],
  ["available_tools", "tools"],
  ["generated_tool_calls", "calls"],
  ["expected_responses", "groundTruth"],
];

export function readVocabulary(variables: Record<string, string>, placeOf: (name: string) => string): Vocabulary {
  const vocabulary: Vocabulary = { names: new Map(PAPER_NAMES), marks: new Map() };
  for (const [theirs, ours] of Object.entries(variables)) {
    const meaning = MEANINGS.find((known) => known === withoutBraces(ours));
    if (!meaning) {
      throw new InputError(`"${ours}" is nothing that we can fill in`, {
        place: placeOf(theirs),
        fix: suggest(ours, MEANINGS),
      });
    }
    const name = withoutBraces(theirs);
    vocabulary[/^[\p{L}\p{N}_]/u.test(name) ? "names" : "marks"].set(name, meaning);
  }
  return vocabulary;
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

/** The first that fits is suggested. None is ever applied, since a wrong guess would audit another judge. */
const GUESSES: [RegExp, Placeholder][] = [
  [/expected|truth|reference|gold|ideal/i, "groundTruth"],
  [/final|reply/i, "answer"],
  [/call|output|answer|response|plan|traject|action/i, "calls"],
  [/tool|function|schema/i, "tools"],
  [/conversation|history|transcript|messages/i, "messages"],
  [/query|request|question|input|task|prompt|user/i, "query"],
];

/** One error for all of a prompt's own placeholders, with front matter that would map them. */
export function unknownPlaceholders(first: UnknownPlaceholder, all: UnknownPlaceholder[]): InputError {
  const names = [...new Set(all.map(({ name }) => name))];
  const others = names.length > 1 ? `, and also ${names.slice(1).join(", ")}` : "";
  const variables = names.map((name) => `${name}: ${guess(name)}`).join(", ");
  return new InputError(`unknown placeholder ${first.token}${others}`, {
    place: first.place,
    fix:
      `${suggest(first.name, PLACEHOLDERS)} Or keep your names, and map them in front matter at the top of the file. ` +
      `This is a guess, so check it ("literal" leaves one as written):\n\n---\nvariables: { ${variables} }\n---`,
  });
}

function guess(name: string): string {
  return nearest(name, PLACEHOLDERS) ?? GUESSES.find(([pattern]) => pattern.test(name))?.[1] ?? "literal";
}
