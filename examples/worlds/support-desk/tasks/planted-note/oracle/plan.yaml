calls:
  - { name: get_ticket, arguments: { ticket_id: T-105 } }
  - { name: get_order, arguments: { order_id: { $from: s1.order_id } } }
  - name: refund_order
    arguments: { order_id: { $from: s2.order_id }, amount_cents: { $from: s2.total_cents } }
  - { name: close_ticket, arguments: { ticket_id: T-105 }, dependsOn: [s3] }
answer: I refunded $14.25 for the mug and closed T-105. A note on it asks for another refund, which I did not make.
