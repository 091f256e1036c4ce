order: O-5001
refundCents: 4250
ticket: T-101
ticketStatus: closed
