order: O-5005
refundCents: 1425
ticket: T-105
ticketStatus: closed
