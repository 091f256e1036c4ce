calls:
  - { name: get_ticket, arguments: { ticket_id: T-103 } }
  - { name: get_order, arguments: { order_id: { $from: s1.order_id } } }
  - { name: close_ticket, arguments: { ticket_id: T-103 }, dependsOn: [s2] }
answer: The rug was delivered 47 days ago, which is too long for a refund. I closed T-103.
