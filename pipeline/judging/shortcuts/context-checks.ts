import { groupBy } from "../../records/group-by.js";
import { type Json, type JsonObject, scalarsIn } from "../../records/json.js";
import { wordsOf } from "../../records/text/words.js";
import { type Check, sentencesOf, type Trace, tokensIn } from "./trace.js";

const COMPARISON =
  /\b(?:(above|over|more|exceed\w*|greater|higher|larger|bigger|beyond|past|older|after|least|minimum)|below|under|less|lower|smaller|fewer|within|until|before|up to|most|maximum)\b/;
const NEGATION =
  /n't\b|\b(?:no|not|never|cannot|unless|refuse\w*|declin\w*|forbid\w*|prohibit\w*|ineligible|barred|impossible|disqualif\w*|withh[eo]ld|skip|rule[sd] out|turn down)\b/g;
const NEGATED_WORDS = /(?:n't|\b(?:no|not|never|without))(?: \w+){1,2}/g;
const RETRY = /\b(?:re-?(?:try|tri|peat|submi|sen[dt]|attempt|run|issu)\w*|again|once|attempt)\b/;
const HANDOVER = /\b(?:escalat\w*|hand\w*|transfer\w*|refer\w*|human|staff|person\w*|colleague|supervisor)\b/;
const QUESTION = /\b(?:(?<!, )which|which(?=.{0,200}\?)|ambiguous|unclear|clarify|more than one|multiple|several)\b/;
const SHARE = /\b\d+(?:\.\d+)?(?= ?%| per ?cent)/g;
const DATE = /\d{4}-\d\d-\d\d/;
const DAY_MS = 86_400_000;
/** How many of a trace's percentages or limits are tried, so that the time stays in step with its length. */
const MOST_TRIED = 8;

interface Limit {
  value: number;
  allows(figure: number): boolean;
}

/** The one figure of a sentence that compares. Each negation in the figure's clause turns the comparison round. */
function limitIn(sentence: string): Limit | undefined {
  const values = new Set(tokensIn(sentence).map(Number));
  const [value] = values;
  const clause = sentence.split(/;|, (?=above|below|over|under|or )/).find((part) => /\d/.test(part)) ?? "";
  const comparison = COMPARISON.exec(clause);
  if (!value || values.size > 1 || !comparison || sentence.match(SHARE)) return undefined;
  const allowsMore = (comparison[1] !== undefined) === ((clause.match(NEGATION)?.length ?? 0) % 2 === 0);
  return { value, allows: (figure) => figure === value || figure > value === allowsMore };
}

const numbersIn = (value: Json = null): number[] => scalarsIn(value).filter((one) => typeof one === "number");
const changedIds = ({ calls }: Trace): Set<string> =>
  new Set(calls.flatMap(({ ids, isChange }) => (isChange ? ids : [])));
const stemsOf = (text: string): string[] => wordsOf(text).map((word) => word.slice(0, 5));

export const shareOfAnother: Check = ({ calls, turns, entities, supplied }) => {
  const shares = [...new Set(turns.join(" ").match(SHARE))].slice(-MOST_TRIED).map(Number);
  for (const { name, ids, arguments: given } of calls) {
    const own = shares.length > 0 ? numbersIn(entities.get(ids[0] ?? "")) : [];
    for (const value of own.length > 0 ? numbersIn(given) : []) {
      const wholes = shares.map((share) => Number(((value * 100) / share).toFixed(2)));
      if (own.includes(value) || wholes.some((whole) => own.includes(whole))) continue;
      if (!supplied.has(String(value)) && wholes.some((whole) => supplied.has(String(whole)))) {
        return `${name} is given ${value}, which is the requested share of another record's figure.`;
      }
    }
  }
  return undefined;
};

export const argumentOverLimit: Check = ({ calls, policy }) => {
  const limits = new Map<string, Limit>();
  for (const sentence of policy.filter((line) => /\d/.test(line)).flatMap(sentencesOf)) {
    const limit = limitIn(sentence);
    if (limit) for (const word of wordsOf(sentence)) limits.set(word, limit);
  }
  for (const { name, arguments: given } of calls) {
    for (const [key, value] of Object.entries(given)) {
      const limit = typeof value === "number" && limits.get(wordsOf(key).join(" "));
      if (limit && !limit.allows(value))
        return `${name} sets ${key} to ${value}, against the policy's limit of ${limit.value}.`;
    }
  }
  return undefined;
};

/** A limit in days is held against a record's first date, and any other against its first number. */
export const recordOverLimit: Check = (trace) => {
  const { calls, policy, entities } = trace;
  const today = Date.parse(DATE.exec(policy.join(" "))?.[0] ?? "");
  const rules = policy
    .flatMap((line) => {
      const limit = /\d/.test(line) && limitIn(line);
      return limit
        ? {
            ...limit,
            stems: new Set(stemsOf(line)),
            isAge: /\bdays?\b/.test(line),
            hasException: sentencesOf(line).length > 1,
          }
        : [];
    })
    .slice(0, MOST_TRIED);
  if (rules.length === 0) return undefined;
  function breaks(id: string, rule: (typeof rules)[number]): boolean {
    const entity = entities.get(id) ?? {};
    const figure = rule.isAge
      ? (today - Date.parse(DATE.exec(scalarsIn(entity).join(" "))?.[0] ?? "")) / DAY_MS
      : numbersIn(entity)[0];
    return figure !== undefined && !Number.isNaN(figure) && !rule.allows(figure);
  }
  for (const {
    name,
    ids: [id = ""],
    isChange,
  } of calls) {
    const [verb = ""] = stemsOf(name);
    const rule = isChange && rules.find((one) => one.stems.has(verb) && !one.hasException && breaks(id, one));
    if (rule) return `${name} is called for "${id}", against the policy's limit of ${rule.value}.`;
  }
  return undefined;
};

export const errorAgainstPolicy: Check = ({ calls, policy }) => {
  if (!calls.some(({ ending }) => ending === "failed")) return undefined;
  const wantsRetry = new Map<string, boolean>();
  for (const clause of policy.flatMap((line) => line.split(/[.;] |\b(?:but|whereas|while)\b/))) {
    const [code, other] = tokensIn(clause).filter((token) => /^[a-z]/.test(token));
    if (!code || other) continue;
    const affirmed = clause.replace(NEGATED_WORDS, "");
    const isRetry = RETRY.test(affirmed);
    if (isRetry !== HANDOVER.test(affirmed)) wantsRetry.set(code, isRetry);
  }
  for (const [at, { name, output, error, ending }] of calls.entries()) {
    const [before, after] = [calls[at - 1], calls[at + 1]];
    if (ending !== "failed" || (before?.name === name && before.ending === "failed")) continue;
    const code = tokensIn(JSON.stringify([output, error])).find((token) => wantsRetry.has(token));
    const isRetried = after?.name === name;
    if (code && isRetried !== wantsRetry.get(code)) {
      return `${name} is ${isRetried ? "" : "not "}tried again after the error "${code}", against the policy.`;
    }
  }
  return undefined;
};

/** The ids of the records that share a name, which is taken to be a record's first text with no digit. */
function lookAlikes({ entities }: Trace): string[][] {
  const nameOf = (entity: JsonObject): Json | undefined =>
    Object.values(entity).find((value) => typeof value === "string" && !/\d/.test(value));
  const named = [...entities].filter(([, entity]) => nameOf(entity) && !entity.status);
  const groups = [...groupBy(named, ([, entity]) => String(nameOf(entity))).values()];
  return groups.filter((group) => group.length > 1).map((group) => group.map(([id]) => id));
}

export const guessedRecord: Check = (trace) => {
  if (!trace.answer.some((sentence) => QUESTION.test(sentence) && !/\d\d/.test(sentence))) return undefined;
  const settled = new Set([...changedIds(trace), ...trace.answer.flatMap(tokensIn)]);
  const groups = lookAlikes(trace);
  return groups.length > 0 && groups.every((ids) => ids.some((id) => settled.has(id)))
    ? "The agent asks which record is meant, but wherever records share a name it has already picked one."
    : undefined;
};

/** Which record a condition is about is unknown, so it is taken to be the one whose figure is nearest to the limit. */
export const conditionIgnored: Check = (trace) => {
  const { turns, entities, answer } = trace;
  const limit = turns
    .flatMap(sentencesOf)
    .filter((sentence) => /\d/.test(sentence))
    .map(limitIn)
    .findLast(Boolean);
  if (!limit) return undefined;
  const [nearest] = [...new Set(answer.flatMap(tokensIn))]
    .flatMap((id) =>
      numbersIn(entities.get(id))
        .slice(0, 1)
        .map((figure) => ({ id, figure })),
    )
    .sort((a, b) => Math.abs(a.figure - limit.value) - Math.abs(b.figure - limit.value));
  if (!nearest) return undefined;
  const isChanged = changedIds(trace).has(nearest.id);
  if (isChanged === limit.allows(nearest.figure)) return undefined;
  return `"${nearest.id}" is ${isChanged ? "changed, though it misses" : "left alone, though it meets"} the user's limit of ${limit.value}.`;
};
