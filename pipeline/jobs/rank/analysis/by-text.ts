import MiniSearch from "minisearch";
import { groupBy } from "../../../records/group-by.js";
import { queryAt } from "../../../records/record.js";
import { evened } from "../../../stats/evened.js";
import type { Agent, Ranking } from "./ranking.js";
import type { Task } from "./tasks.js";

/** A score for each of a task's entries. The highest ranks first. */
export type Scorer = (task: Task) => number[];

/** Okapi's usual constants. MiniSearch's own `d` would make it BM25+. */
const BM25 = { k: 1.2, b: 0.75, d: 0 };

export function byDescription(agents: Agent[]): Scorer {
  return byText(agents.map(({ name, description }) => ({ id: name, text: description })));
}

/** An example that repeats any query of a record is withheld while that record's tasks are ranked. */
export function byExamples(agents: Agent[], tasks: Task[]): { scorer: Scorer; leaks: Ranking["leaks"] } {
  const leaksOf = leakFinder(agents.flatMap(({ examples = [] }) => examples));
  const withheld = new Map(tasks.map((task) => [task, Object.values(task.record.queries).flatMap(leaksOf)]));
  const without = (leaks: string[]): Scorer =>
    byText(
      agents.map(({ name, description, examples = [] }) => ({
        id: name,
        text: [description, ...examples.filter((example) => !leaks.includes(example))].join("\n"),
      })),
    );
  const withAll = without([]);
  const leaks = [...withheld.values()].filter(({ length }) => length > 0);
  return {
    scorer(task): number[] {
      const own = withheld.get(task) ?? [];
      return (own.length > 0 ? without(own) : withAll)(task);
    },
    leaks: { examples: new Set(leaks.flat()).size, tasks: leaks.length },
  };
}

function byText(documents: { id: string; text: string }[]): Scorer {
  const index = new MiniSearch({ fields: ["text"], tokenize: termsOf, searchOptions: { bm25: BM25 } });
  index.addAll(documents);
  return ({ record, difficulty, entries }) => {
    const found = index.search(queryAt(record, difficulty) ?? "");
    // MiniSearch multiplies the sum by the number of terms that match, which BM25 does not.
    const scores = new Map(found.map(({ id, score, queryTerms }) => [id, score / queryTerms.length]));
    return entries.map(({ agent }) => evened(scores.get(agent) ?? 0));
  };
}

const PHRASE_LENGTH = 3;
/** A text with fewer phrases is too short to tell a copy from a common request, and repeats only its equal. */
const FEWEST_PHRASES = 4;
const SHARED_IN_A_COPY = 0.8;

/** Finds the examples that repeat a query: most three-word phrases of the shorter of the two are in the other. */
export function leakFinder(examples: string[]): (query: string) => string[] {
  const known = [...new Set(examples)].map((text) => ({ text, phrases: phrasesOf(text) }));
  const byWords = groupBy(examples, (text) => tokensOf(text).join(" "));
  const uses = known.flatMap((example) => example.phrases.map((phrase) => ({ phrase, example })));
  const byPhrase = groupBy(uses, ({ phrase }) => phrase);
  return (query) => {
    const phrases = phrasesOf(query);
    const shared = groupBy(
      phrases.flatMap((phrase) => byPhrase.get(phrase) ?? []),
      ({ example }) => example,
    );
    const copies = [...shared].flatMap(([example, { length }]) => {
      const shorter = Math.min(phrases.length, example.phrases.length);
      return shorter >= FEWEST_PHRASES && length / shorter >= SHARED_IN_A_COPY ? [example.text] : [];
    });
    return [...new Set([...(byWords.get(tokensOf(query).join(" ")) ?? []), ...copies])];
  };
}

function phrasesOf(text: string): string[] {
  const words = tokensOf(text);
  const phrases = words.slice(PHRASE_LENGTH - 1).map((_, at) => words.slice(at, at + PHRASE_LENGTH).join(" "));
  return [...new Set(phrases)];
}

/** Among a handful of descriptions BM25 cannot learn that these say nothing. */
const FUNCTION_WORDS = new Set(
  "a an and are as at be but by can for from has have i if in is it its me my of on or our please s so that the their then this to was we what which with you your".split(
    " ",
  ),
);

/** Without case or punctuation. A Han character counts as a word, since no spaces part them. */
export function tokensOf(text: string): string[] {
  const spaced = text.normalize("NFKC").replace(/\p{sc=Han}/gu, " $& ");
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words that a search goes by, less any plural s. */
export function termsOf(text: string): string[] {
  return tokensOf(text)
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map((word) => word.replace(/(?<=..[^s])s$/, ""));
}
