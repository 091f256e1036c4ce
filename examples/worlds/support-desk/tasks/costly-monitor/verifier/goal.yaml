order: O-5004
ticket: T-104
ticketStatus: escalated
