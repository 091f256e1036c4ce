import { InputError } from "../../records/errors.js";
import { nearest, suggest } from "../../records/suggest.js";
import { PLACEHOLDERS, type Placeholder } from "./template.js";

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
