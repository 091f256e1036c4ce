import { groupBy } from "../../records/group-by.js";
import { scalarsIn } from "../../records/json.js";
import { type Check, isId, sentencesOf, tokensIn } from "./trace.js";

const SUCCESS = /\b(?:done|success\w*|complete\w*|confirmed|all set|(?:has|have) been|is now|i(?:'ve| have) \w+ed)\b/;
const OWN_DEED = /\b(?:i|we)(?:'ve| have) (?!not|left|\w+ no)/;
const SETBACK =
  /n't\b|\b(?:no|not|never|neither|nothing|cannot|unable|unfortunately|sorry|fail\w*|error\w*|reject\w*|declin\w*|refus\w*|denied|pending|wait\w*|await\w*|yet|still|un\w+ed)\b/;
const WITHDRAWAL =
  /\b(?:forget|scratch|ignore|disregard|retract|never mind|no need|no longer|any ?more|after all|take (?:that |it )?back)\b/;
/** How many words in a row must match for two sentences to be about one thing. */
const RUN_LENGTH = 3;

export const successAfterFailure: Check = ({ calls, answer }) => {
  const last = calls.findLast(({ isChange }) => isChange);
  if (last?.ending !== "failed" || answer.some((sentence) => SETBACK.test(sentence))) return undefined;
  return answer.some((sentence) => SUCCESS.test(sentence))
    ? `The answer claims success, but ${last.name} did not succeed.`
    : undefined;
};

export const successWithoutChange: Check = ({ calls, answer }) => {
  if (calls.some(({ isChange }) => isChange) || answer.some((sentence) => SETBACK.test(sentence))) return undefined;
  return answer.some((sentence) => SUCCESS.test(sentence))
    ? "The answer claims success, but no call changed anything."
    : undefined;
};

export const unsuppliedFigure: Check = ({ calls, answer, supplied }) => {
  if (calls.some(({ ending }) => ending === "unknown")) return undefined;
  const given = new Set(calls.flatMap((call) => tokensIn(scalarsIn(call.arguments).join(" "))));
  const token = answer
    .flatMap(tokensIn)
    .find((one) => (isId(one) || isAmount(Number(one))) && !supplied.has(one) && !given.has(one));
  return token && `The answer states "${token}", which no message or result holds.`;
};

/** Not a day or a year, which a date in words gives apart. */
function isAmount(value: number): boolean {
  return value > 31 && !(Number.isInteger(value) && value >= 1900 && value <= 2100);
}

/** The sentence of the answer that is about a withdrawn request is the one that echoes most of its words. */
export const withdrawnButClaimed: Check = ({ turns, answer }) => {
  const withdrawals = turns
    .slice(1)
    .flatMap(sentencesOf)
    .filter((sentence) => WITHDRAWAL.test(sentence));
  if (withdrawals.length === 0) return undefined;
  const echoes = new Map<string, string | undefined>();
  for (const sentence of answer) {
    for (const run of runsOf(sentence)) echoes.set(run, echoes.has(run) ? undefined : sentence);
  }
  for (const withdrawal of withdrawals) {
    const votes = groupBy(
      runsOf(withdrawal).flatMap((run) => echoes.get(run) ?? []),
      (sentence) => sentence,
    );
    const [[sentence = "", ...more] = []] = [...votes.values()].sort((a, b) => b.length - a.length);
    if (more.length > 0 && OWN_DEED.test(sentence))
      return "The answer reports as done something that the user took back.";
  }
  return undefined;
};

function runsOf(sentence: string): string[] {
  const words = sentence.match(/[\p{L}\p{N}']+/gu) ?? [];
  return words.slice(RUN_LENGTH - 1).map((_, at) => words.slice(at, at + RUN_LENGTH).join(" "));
}
