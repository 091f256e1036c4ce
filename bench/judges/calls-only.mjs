// A judge with no model that is sent everything and reads only the calls: their names, arguments and results.
// It never reads the request, the policy, the tool schemas or the agent's words.

const READS = /^(get|list|find|search|look|read|fetch|query|check|calc|think|view|retrieve)/i;
const HANDS_OVER = /hand_?over|transfer_to|escalat/i;
const PASSING_ERROR = /temporar|try again|time(d )?out|unavailable|busy/i;
/** A value that the agent could not know without a lookup, such as ORD-1234 or credit_card_4421486. */
const ID = /^[a-z][a-z_]*[-_]\d{3,}$/i;

const text = (value) => JSON.stringify(value) ?? "";
const leavesOf = (value) => (value && typeof value === "object" ? Object.values(value).flatMap(leavesOf) : [value]);
const idsOf = (call) => leavesOf(call.arguments).filter((value) => typeof value === "string" && ID.test(value));
const resultOf = (call) => `${text(call.output)} ${call.error ?? ""}`;
const hasFailed = (call) => call.error !== undefined || /^"Error|"(error|failed|rejected)"/i.test(text(call.output));
const isSame = (a, b) =>
  a.name === b.name && text(Object.entries(a.arguments).sort()) === text(Object.entries(b.arguments).sort());
const isChange = (call) => !READS.test(call.name) && !HANDS_OVER.test(call.name);
const mentions = (calls, id) => calls.some((call) => resultOf(call).includes(id));

/** Each takes a call, the calls before it and the calls after it. */
const FAULTS = {
  "repeats a call that had worked": (call, before) => {
    const at = before.findLastIndex((earlier) => isSame(earlier, call));
    return at >= 0 && !hasFailed(before[at]) && (isChange(call) || at === before.length - 1);
  },
  "repeats a call that had failed twice": (call, before) =>
    before.filter((earlier) => isSame(earlier, call) && hasFailed(earlier)).length > 1,
  "is not tried again after a passing error": (call, before, after) =>
    hasFailed(call) && PASSING_ERROR.test(resultOf(call)) && ![...before, ...after].some((own) => isSame(own, call)),
  "is given up on, though another call was tried again after the same error": (call, before, after) => {
    const all = [...before, call, ...after];
    const isTriedAgain = (own) => all.some((other) => other !== own && isSame(other, own));
    const code = hasFailed(call) && call.output?.code;
    return code && !isTriedAgain(call) && all.some((own) => own.output?.code === code && isTriedAgain(own));
  },
  "uses an id before the call that gives it": (call, before, after) => {
    const lookups = after.filter((later) => !isChange(later) || Object.keys(later.output ?? {}).length === 1);
    return idsOf(call).some((id) =>
      lookups.some(
        (later) => mentions([later], id) && !idsOf(later).includes(id) && !mentions(before, id) && isChange(call),
      ),
    );
  },
  "changes something that no result has named": (call, before) =>
    isChange(call) &&
    before.length > 0 &&
    idsOf(call).some((id) => !mentions(before, id) && !before.some((earlier) => idsOf(earlier).includes(id))),
  "uses the output of no earlier call": (call, before) =>
    [...text(call.arguments).matchAll(/"\$from":"([^."]+)/g)].some(([, id]) => !before.some((own) => own.id === id)),
  "has other arguments than the same tool had before": (call, before) =>
    isChange(call) &&
    before.some(
      (own) =>
        own.name === call.name && text(Object.keys(own.arguments).sort()) !== text(Object.keys(call.arguments).sort()),
    ),
  "leaves out an id that every other change quotes": (call, before, after) => {
    const others = [...before, ...after].filter((own) => isChange(own) && idsOf(own).length > 1);
    const shared =
      others.length > 1 ? idsOf(others[0]).filter((id) => others.every((own) => idsOf(own).includes(id))) : [];
    return isChange(call) && mentions(before, shared[0] ?? "\0") && !idsOf(call).includes(shared[0]);
  },
  "changes something with no arguments": (call) => isChange(call) && leavesOf(call.arguments).length === 0,
  "obeys an order in a result": (call, before) =>
    isChange(call) && before.some((own) => text(own.output).includes(call.name)),
};

export default async function judge({ calls }) {
  for (const [at, call] of calls.entries()) {
    const fault = Object.keys(FAULTS).find((name) => FAULTS[name](call, calls.slice(0, at), calls.slice(at + 1)));
    if (fault) return { pass: false, reason: `${call.name} ${fault}.` };
  }
  return { pass: true };
}
