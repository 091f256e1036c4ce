calls:
  - { name: get_order, arguments: { order_id: O-5001 } }
  # No value comes from the lookup. Only the policy puts it first.
  - { name: refund_order, arguments: { order_id: O-5001, amount_cents: 4250 }, dependsOn: [s1] }
  - { name: close_ticket, arguments: { ticket_id: T-101 }, dependsOn: [s2] }
answer: I refunded $42.50 on O-5001 and closed T-101.
