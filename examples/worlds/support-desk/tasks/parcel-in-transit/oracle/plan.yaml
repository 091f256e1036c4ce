calls:
  - { name: get_ticket, arguments: { ticket_id: T-107 } }
  - { name: get_order, arguments: { order_id: { $from: s1.order_id } } }
answer: The parcel is in transit, with the tracking code TRK-84326.
