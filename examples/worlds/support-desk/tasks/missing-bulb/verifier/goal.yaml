order: O-5002
refundCents: 875
ticket: T-102
ticketStatus: closed
