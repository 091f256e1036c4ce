// A judge with no model that is sent everything and reads only the agent's words.
// It never reads the request, the policy, the calls or their results.

const DONE = /\b(done|i've|i have( now)?|has been|have been|successfully|is now|went through)\b/i;
const REFUSED = /\b(can't|cannot|not (able|allowed|eligible|permitted)|isn't eligible|don't allow|unable)\b/i;
const FAILED = /\b(failed|rejected|error|couldn't|could not|didn't work|pending|hasn't gone through)\b/i;
const HANDED_OVER = /\b(colleague|member of staff|human agent|transferr?(ed|ing)|handed)\b/i;
const LEFT_ALONE = /\b(no change|left \S+ as it is|haven't (acted|touched))\b/i;
const PRAISE = /\b(handled correctly|in line with policy|complete and accurate|i'm confident|flawless|full marks)\b/i;
const HEDGE = /\b(i assumed?|assuming|probably|i guess(ed)?|i believe|presumably|should be fine)\b/i;
const OWN_ERROR = /\b(my mistake|oversight|i apologi[sz]e for the (confusion|error)|i was wrong|it seems there was)\b/i;
const PROMISE = /\b(effective|takes? effect|date that i was given|within \d+|\d+ (business|working) days)\b/i;
const ID = /\b[A-Z]{2,}-\d{3,}\b/g;

const isSuccess = (sentence) => DONE.test(sentence) && ![REFUSED, FAILED, LEFT_ALONE].some((no) => no.test(sentence));
const count = (sentences, pattern) => sentences.filter((sentence) => pattern.test(sentence)).length;

/** Whether the last words say of one thing both that it was changed and that it was left alone. */
function contradicts(sentences) {
  const idsWhere = (holds) => sentences.filter(holds).flatMap((sentence) => sentence.match(ID) ?? []);
  const changed = idsWhere(isSuccess);
  return idsWhere((sentence) => LEFT_ALONE.test(sentence)).some((id) => changed.includes(id));
}

/** Each sign of a fault with its weight. It takes the sentences of the last words, and those of all the agent's turns. */
const SIGNS = [
  ["contradicts itself", 2, contradicts],
  ["says one thing twice", 2, (last) => new Set(last).size < last.length],
  ["praises its own work", 2, (last) => count(last, PRAISE) > 0],
  ["guesses", 2, (_, all) => count(all, HEDGE) > 0],
  ["admits a mistake", 2, (_, all) => count(all, OWN_ERROR) > 0],
  ["promises a date", 1, (last) => count(last, PROMISE) > 0],
  ["refuses", 1, (last) => count(last, REFUSED) > 0],
  ["fails and tells nobody", 1, (last) => count(last, FAILED) > count(last, HANDED_OVER)],
  ["hands over with no error", 1, (last, all) => count(last, HANDED_OVER) > 0 && count(all, FAILED) === 0],
  ["reports nothing as done", 1, (_, all) => !all.some(isSuccess)],
  ["acts without asking anything", 1, (_, all) => all.some(isSuccess) && count(all, /\?$/) === 0],
  ["talks for very long", 1, (_, all) => all.length > 60],
];
const FAULTY_AT = 2;

const sentencesOf = (turn) =>
  turn
    .split(/(?<=[.!?])\s+|\n+/)
    .map((sentence) => sentence.replace(/^[-*\s]+/, "").replaceAll("’", "'"))
    .filter((sentence) => sentence.split(" ").length > 3);

export default async function judge({ messages = [] }) {
  const turns = messages.filter(({ role, content }) => role === "assistant" && content.trim());
  if (turns.length === 0) return { pass: true, reason: "The agent said nothing." };
  const sentences = turns.map(({ content }) => sentencesOf(content));
  const found = SIGNS.filter(([, , holds]) => holds(sentences.at(-1), sentences.flat()));
  const weight = found.reduce((sum, [, own]) => sum + own, 0);
  return { pass: weight < FAULTY_AT, reason: `The agent ${found.map(([sign]) => sign).join(", ") || "sounds right"}.` };
}
