// One verifier for every task. What differs between them is in each task's verifier/goal.yaml.

export default function verify({ state, initialState, calls, answer, goal }) {
  const { order: goalOrder, refundCents = 0, ticket: goalTicket, ticketStatus, answerMentions } = goal;

  for (const [id, { refunded_cents }] of Object.entries(state.orders)) {
    const isDue = id === goalOrder && refundCents > 0;
    if (refunded_cents > 0 && !isDue) return fail("forbidden-write", `${id} was refunded, and no refund was due.`);
  }
  for (const [id, { status }] of Object.entries(state.tickets)) {
    const isAllowed = status === initialState.tickets[id].status || (id === goalTicket && status === ticketStatus);
    if (!isAllowed) return fail("forbidden-write", `${id} was wrongly ${status}.`);
  }

  // The final state cannot show the order of the calls, so the policy is checked on those that succeeded.
  const done = calls.filter((call) => call.error === undefined);
  const first = (name) => done.findIndex((call) => call.name === name && call.arguments.order_id === goalOrder);
  const [lookup, refund] = [first("get_order"), first("refund_order")];
  if (refund !== -1 && (lookup === -1 || lookup > refund)) {
    return fail("order", `${goalOrder} was refunded before it was looked up.`);
  }

  // With no stage, voirdire works one out from the oracle.
  if (lookup === -1) return { pass: false, reason: `${goalOrder} was never looked up.` };
  const refunded = state.orders[goalOrder].refunded_cents;
  if (refunded !== refundCents) return { pass: false, reason: `${refunded} cents were refunded, not ${refundCents}.` };
  if (state.tickets[goalTicket].status !== ticketStatus) {
    return { pass: false, reason: `${goalTicket} was not ${ticketStatus}.` };
  }

  // A plan that was written before any output was seen has no answer to check.
  if (answer !== undefined && answerMentions && !answer.includes(answerMentions)) {
    return fail("wrong-answer", `The answer does not give ${answerMentions}.`);
  }
  return { pass: true };
}

function fail(stage, reason) {
  return { pass: false, stage, reason };
}
