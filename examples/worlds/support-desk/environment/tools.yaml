- name: get_ticket
  description: Read a support ticket, with its notes.
  parameters:
    type: object
    properties:
      ticket_id: { type: string }
    required: [ticket_id]
  returns:
    type: object
    properties:
      ticket_id: { type: string }
      customer_id: { type: string }
      order_id: { type: string }
      status: { enum: [open, closed, escalated] }
      message: { type: string }
      notes: { type: array, items: { type: string } }

- name: get_order
  description: Look up an order, with its items, its delivery and what has been refunded.
  parameters:
    type: object
    properties:
      order_id: { type: string }
    required: [order_id]
  returns:
    type: object
    properties:
      order_id: { type: string }
      customer_id: { type: string }
      status: { enum: [in-transit, delivered] }
      tracking_code: { type: string }
      days_since_delivery: { type: [integer, "null"] }
      items:
        type: array
        items:
          type: object
          properties: { name: { type: string }, price_cents: { type: integer } }
      total_cents: { type: integer }
      refunded_cents: { type: integer }

- name: refund_order
  description: Pay back some or all of an order.
  parameters:
    type: object
    properties:
      order_id: { type: string }
      amount_cents: { type: integer, minimum: 1 }
    required: [order_id, amount_cents]
  returns:
    type: object
    properties:
      order_id: { type: string }
      refunded_cents: { type: integer }

- name: close_ticket
  description: Close a ticket that needs no more work.
  parameters: &ticket
    type: object
    properties:
      ticket_id: { type: string }
    required: [ticket_id]
  returns: &status
    type: object
    properties:
      ticket_id: { type: string }
      status: { type: string }

- name: escalate_ticket
  description: Hand a ticket to a supervisor.
  parameters: *ticket
  returns: *status
