import MiniSearch from "minisearch";
import { queryAt } from "../../../records/record.js";
import { evened } from "../../../stats/evened.js";
import { leakFinder } from "./leaks.js";
import type { Agent, Ranking } from "./ranking.js";
import type { Task } from "./tasks.js";
import { termsOf } from "./words.js";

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
