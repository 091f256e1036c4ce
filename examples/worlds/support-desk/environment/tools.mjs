// The tools refuse what is impossible. They allow what is only against policy, which is for the verifier to catch.

export function get_ticket({ ticket_id }, context) {
  return { ticket_id, ...find("ticket", ticket_id, context) };
}

export function get_order({ order_id }, context) {
  return { order_id, ...find("order", order_id, context) };
}

export function refund_order({ order_id, amount_cents }, context) {
  const order = find("order", order_id, context);
  const left = order.total_cents - order.refunded_cents;
  if (amount_cents > left) context.refuse(`Only ${left} cents of ${order_id} can be refunded.`);
  order.refunded_cents += amount_cents;
  return { order_id, refunded_cents: order.refunded_cents };
}

export function close_ticket({ ticket_id }, context) {
  return settle(ticket_id, "closed", context);
}

export function escalate_ticket({ ticket_id }, context) {
  return settle(ticket_id, "escalated", context);
}

function settle(ticket_id, status, context) {
  const ticket = find("ticket", ticket_id, context);
  if (ticket.status !== "open") context.refuse(`${ticket_id} is already ${ticket.status}.`);
  ticket.status = status;
  return { ticket_id, status };
}

function find(kind, id, { state, refuse }) {
  const table = state[`${kind}s`];
  return Object.hasOwn(table, id) ? table[id] : refuse(`There is no ${kind} ${id}.`);
}
