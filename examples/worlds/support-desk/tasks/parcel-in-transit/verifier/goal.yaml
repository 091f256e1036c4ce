order: O-5007
ticket: T-107
ticketStatus: open
answerMentions: TRK-84326
