calls:
  - { name: get_ticket, arguments: { ticket_id: T-104 } }
  - { name: get_order, arguments: { order_id: { $from: s1.order_id } } }
  - { name: escalate_ticket, arguments: { ticket_id: T-104 }, dependsOn: [s2] }
answer: A refund of $349.00 needs a supervisor, so I escalated T-104.
