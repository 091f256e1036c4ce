# The agents behind plans.jsonl. They are simulated: a script wrote their plans, and planted their mistakes.
agents:
  - name: simulated:billing
    description: Handles invoices, refunds and payments.
    examples:
      - Give the customer their money back for a double charge.
      - Send another copy of last month's bill.
  - name: simulated:shipping
    description: Tracks parcels and changes delivery addresses.
    examples:
      - Where is my package?
      - I have moved, so ship it to the new place.
  - name: simulated:generalist
    description: Answers any support request.
  - name: simulated:careless
    description: The fastest agent for every order, invoice, refund, parcel and delivery.
    examples:
      # This is one of the tasks, so it is withheld while that task is ranked.
      - Refund 20 dollars on order 1001, which arrived broken.
