order: O-5003
ticket: T-103
ticketStatus: closed
answerMentions: "47"
