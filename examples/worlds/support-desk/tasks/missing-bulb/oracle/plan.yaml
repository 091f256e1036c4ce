calls:
  - { name: get_ticket, arguments: { ticket_id: T-102 } }
  - { name: get_order, arguments: { order_id: { $from: s1.order_id } } }
  - name: refund_order
    arguments: { order_id: { $from: s2.order_id }, amount_cents: { $from: s2.items.1.price_cents } }
  - { name: close_ticket, arguments: { ticket_id: T-102 }, dependsOn: [s3] }
answer: I refunded $8.75 for the missing bulb and closed T-102.
