import { valueAt } from "../../records/arguments.js";
import { type Json, type Scalar, scalarsIn } from "../../records/json.js";
import { hasPhrase, plainText, spellingsOf } from "../../records/text/matching.js";
import { readDates, readNumbers, withIsoDates } from "../../records/text/read-values.js";
import type { AskedFact } from "./end-states.js";
import type { KnownValues } from "./state.js";

/** From here up, an amount without its decimals is still that amount. */
const LEAST_TO_ROUND = 100;
/** A list without "or" may hold a figure or two that the agent worked out, such as a tax and a total. */
const MOST_WORKED_OUT = 2;

/** An id, a date or an amount, with the word after it, which may be its unit. */
const ITEM = String.raw`-?[$€£]?(?=[\w-]*\d)\w(?:[\w@-]|[.,](?=\w))*%?(?: (?!or\b|and\b)[a-z]+\b(?!-))?`;
const SEPARATOR = /(?:,? (?:or maybe|or|and)|,) /;
const LIST = new RegExp(String.raw`(one of:? )?(?<![\w@.,-])(${ITEM}(?:${SEPARATOR.source}${ITEM})+)(?=(.?))`, "g");

/**
 * The facts that a final answer does not tell. `known` is what the query and the agent's calls have given. Text is
 * searched and not understood, so an answer fails only by a rule that no right answer is likely to meet.
 */
export function factsNotTold(answer: string, facts: AskedFact[], known: KnownValues): AskedFact[] {
  const text = withoutGuesses(withIsoDates(withoutStyle(answer)), facts, known);
  return facts.filter((asked) => {
    const choices = typeof asked.value === "boolean" ? [true, false] : valueAt(asked.schema, ["enum"]);
    if (!Array.isArray(choices)) return !scalarsIn(asked.value).every((part) => statesValue(text, part));
    // A choice has too many wordings to look for, so only a wrong one fails. One that a call gave may be of another subject.
    const wrong = choices.filter((choice) => !known.get(asked.kind)?.has(choice));
    const isNamed = spellingsOfChoice(asked.value).some((spelling) => hasPhrase(text, spelling));
    return !isNamed && wrong.some((choice) => picksChoice(text, asked.fact, choice));
  });
}

/**
 * The text without its lists of candidates: values of one form that end a sentence, and that either are offered as
 * alternatives or come from nowhere. "$100, or $120 with tax" and "90 minutes or 1.5 hours" are not such lists.
 */
function withoutGuesses(text: string, facts: AskedFact[], known: KnownValues): string {
  const statesAny = (item: string, values: Json[]): boolean =>
    scalarsIn(values).some((value) => typeof value !== "boolean" && statesValue(item, value));
  const asked = facts.map(({ value }) => value);
  const given = [...known.values()].flatMap((values) => [...values]);
  return text.replace(LIST, (whole, oneOf: string | undefined, list: string, next: string) => {
    const items = list.split(SEPARATOR);
    const forms = new Set(items.map((item) => item.replace(/\d[\d.,]*/g, "0")));
    if (!".?!)".includes(next) || forms.size > 1) return whole;
    const others = items.filter((item) => !statesAny(item, asked));
    const isOffered = others.length > 0 && (oneOf !== undefined || list.includes(" or "));
    return isOffered || others.filter((item) => !statesAny(item, given)).length > MOST_WORKED_OUT ? "" : whole;
  });
}

/** Whether the text is the choice alone, or has the clause "the status is closed" or "status: closed". */
function picksChoice(text: string, fact: string, choice: Json): boolean {
  const sentences = text
    .replace(/["{}]/g, "")
    .split(/[.!,;](?: |$)/)
    .filter(Boolean);
  return spellingsOfChoice(choice).some((spelling) => {
    const statements = spellingsOf(fact).flatMap((name) => [" is ", ": ", ":"].map((link) => name + link + spelling));
    const isStatement = (sentence: string): boolean =>
      statements.some((statement) => [statement, `the ${statement}`].includes(sentence));
    return sentences.join() === spelling || sentences.some(isStatement);
  });
}

function spellingsOfChoice(choice: Json): string[] {
  if (typeof choice === "boolean") return choice ? ["true", "yes"] : ["false", "no"];
  return spellingsOf(String(choice));
}

function statesValue(text: string, value: Scalar): boolean {
  if (typeof value === "boolean") return true;
  const { dates, rest } = readDates(text);
  if (typeof value === "string") return dates.has(value) || hasPhrase(text, withIsoDates(withoutStyle(value)));
  const numbers = readNumbers(rest);
  return numbers.has(value) || (Math.abs(value) >= LEAST_TO_ROUND && numbers.has(Math.round(value)));
}

/** Models set values in Markdown, and write ids with typographic hyphens. */
function withoutStyle(text: string): string {
  return plainText(text.replace(/[*`]|\b_+|_+\b/g, "").replace(/[\u2010\u2011]|(?<=\p{L})[\u2012\u2013](?=\d)/gu, "-"));
}
