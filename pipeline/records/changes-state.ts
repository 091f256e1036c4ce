import type { TaskRecord } from "./record.js";
import { wordsOf } from "./text/words.js";

const CHANGING_VERBS = new Set(
  `add adjust apply approve assign book buy cancel charge close create delete deploy install issue modify move notify
  order pay place play post publish purchase refund register remove rent reserve reset restart save schedule sell send
  set share start stop submit transfer update upload write`.split(/\s+/),
);

const READING_VERBS = new Set(
  "analyze calc calculate check compute count estimate fetch find get list look lookup query read retrieve search view".split(
    " ",
  ),
);

/** By the tool's effects, or where it has none, by the verb in its name. */
export function changesState(record: TaskRecord, name: string): boolean {
  const effects = record.tools.find((tool) => tool.name === name)?.effects;
  if (effects) return effects.changes !== undefined;
  const words = wordsOf(name);
  return words.some((word) => CHANGING_VERBS.has(word)) && !words.some(isReadingVerb);
}

export function isReadingVerb(word: string): boolean {
  return READING_VERBS.has(word);
}
