domain: procurement
prefix: proc
openers:
  - Purchasing here.
  - I'm working through the buying queue.
  - This came out of the weekly spend review.
  - One more before the quarter closes.

kinds:
  # A stated id with no noun is never looped over, so that nothing is paid or sent twice to different recipients.
  requisition_number: { description: The number of a purchase requisition., pattern: "REQ-######", say: ["requisition {}"], noun: requisition }
  order_number: { description: The number of a purchase order., pattern: "PO-#######", say: ["order {}", "{}"], noun: order }
  invoice_number: { description: The number of a supplier's invoice., pattern: "INV-######", say: ["invoice {}"], noun: invoice }
  mismatch_number: { description: The number of a mismatch found when checking an invoice., pattern: "MIS-######", say: ["mismatch {}"], noun: mismatch }
  item_code: { description: The code of an item that the company buys., pattern: "ITM-#####", say: ["item {}"], noun: item }
  supplier_number: { description: The number of a supplier., pattern: "SUP-#####", say: ["supplier {}"], noun: supplier }
  units: { description: A number of units., range: [20, 900, 10], say: ["{} units"] }
  months: { description: A length of time in months., range: [3, 36, 3], say: ["{} months"] }
  bidders: { description: A number of bidders., range: [3, 9], say: ["{} bidders"] }
  percent: { description: A share in percent., range: [5, 50, 5], say: ["{} percent"] }
  date: { description: A calendar date., date: true, say: ["{}"] }
  meeting_format:
    description: How a meeting is held.
    choices: { video: webcam, onsite: face-to-face, phone: dial-in }
    say: ["{}"]
  hold_reason:
    description: Why payment is withheld.
    choices: { duplicate: double-billing, price: wrong-rate, quality: faulty-goods }
    say: ["a {} dispute"]
  award_basis:
    description: What counts most when bids are ranked.
    choices: { price: cheapness, speed: quick delivery, sustainability: green credentials }
    say: ["{}"]
  partial_delivery:
    description: Whether the supplier may deliver in several parts.
    choices: { true: allowed, false: ruled out }
    say: ["part deliveries {}"]
  horizon: { description: How many months ahead to look., range: [3, 24, 3], say: ["{} months"] }
  payment_days: { description: The days allowed for paying an invoice., range: [15, 90, 15], say: ["{} days"] }
  reply_days: { description: The days allowed for a reply., range: [3, 21], say: ["{} days"] }
  minutes: { description: A length of time in minutes., range: [30, 120, 15], say: ["{} minutes"] }
  uplift: { description: A price rise in percent., range: [2, 8], say: ["{} percent"] }
  order_cap: { description: The most that one order may cost in dollars., range: [500, 9500, 500], say: ["{} dollars"] }
  transport:
    description: How goods travel.
    choices: { road: truck, air: plane, sea: ship }
    say: ["{}"]
  remedy:
    description: What the supplier owes for returned goods.
    choices: { replacement: like-for-like swap, refund: cash repayment }
    say: ["a {}"]
  payout_form:
    description: How a rebate is paid.
    choices: { credit: an offset against future bills, cash: money in the bank }
    say: ["{}"]
  file_format:
    description: The format of a shared file.
    choices: { pdf: printable-document, xlsx: spreadsheet }
    say: ["{} format"]
  cost_centre_id: { description: The id of a cost centre., pattern: "CC-#####", say: ["cost centre {}"] }
  employee_id: { description: The id of an employee., pattern: "EMP-#####" }
  contact_id: { description: The id of a contact person at a supplier., pattern: "CON-#####" }
  contract_id: { description: The id of a supply contract that is in force., pattern: "CTR-#####", say: ["contract {}"] }
  billing_contact_id: { description: The id of the billing contact named on an invoice., pattern: "BIL-#####" }
  warehouse_id: { description: The id of a warehouse., pattern: "WH-###" }
  goods_receipt_id: { description: The id of a goods receipt., pattern: "GRN-######", say: ["goods receipt {}"] }
  forecast_id: { description: The id of an item's demand forecast., pattern: "FC-######" }
  scorecard_id: { description: The id of a supplier's performance scorecard., pattern: "SCR-#####" }
  unspent_amount: { description: The unspent balance of a purchase order in dollars., range: [100, 20000, 0.01] }
  overcharge_amount: { description: The amount overcharged on an invoice in dollars., range: [20, 4000, 0.01] }
  annual_spend: { description: A year's spend with a supplier in dollars., range: [20000, 900000] }
  rejected_units: { description: The number of delivered units that failed inspection., range: [1, 60] }
  tender_id: { description: The id of a tender., pattern: "TND-#####" }
  bid_set_id: { description: The id of the set of bids gathered for a tender., pattern: "BID-#####" }
  ranking_id: { description: The id of a ranking of bids., pattern: "RNK-#####" }
  award_id: { description: The id of a tender award., pattern: "AWD-#####" }
  screening_id: { description: The id of a sanctions screening., pattern: "SAN-#####" }
  draft_id: { description: The id of a draft agreement., pattern: "DRF-#####" }
  agreement_id: { description: The id of a newly signed agreement., pattern: "AGR-#####" }
  listing_id: { description: The id of a listing in the staff buying portal., pattern: "LST-#####" }
  reference: { description: A reference for what was done., pattern: "REF-########" }
  budget_left: { description: Budget left in dollars., range: [0, 250000] }
  lead_days: { description: A lead time in days., range: [2, 90] }
  saving: { description: A yearly saving in dollars., range: [500, 90000] }

tools:
  get_match_exception:
    description: Returns the invoice on which a mismatch was found.
    takes: { mismatch_number: mismatch_number }
    gives:
      invoice_number: { kind: invoice_number, noun: invoice, phrase: "the invoice flagged in {mismatch_number}" }
    alike:
      - { name: get_match_rule, gives: tolerance, description: Returns the tolerance setting that triggered a mismatch. }
  get_invoice:
    description: Returns the purchase order that an invoice bills and the billing contact that it names.
    takes: { invoice_number: invoice_number }
    gives:
      order_number: { kind: order_number, noun: order, phrase: "the order billed on {invoice_number}" }
      billing_contact_id: { kind: billing_contact_id, noun: billing contact, phrase: "the billing contact on {invoice_number}" }
    alike:
      - { name: get_invoice_tax_lines, gives: tax_lines, description: Lists the sales tax charged on each line of an invoice. }
  get_purchase_order:
    description: Returns the supplier that a purchase order was placed with and the requisition that it came from.
    takes: { order_number: order_number }
    gives:
      supplier_number: { kind: supplier_number, noun: supplier, phrase: "the supplier on {order_number}" }
      requisition_number: { kind: requisition_number, noun: requisition, phrase: "the requisition behind {order_number}" }
    alike:
      - { name: get_purchase_order_revisions, gives: revisions, description: Lists past edits to a purchase order. }
      - { name: get_purchase_order_layout, gives: template, description: Returns the page template that a purchase order is printed with. }
  get_requisition:
    description: Returns the item that a requisition asks for and the employee who raised it.
    takes: { requisition_number: requisition_number }
    gives:
      item_code: { kind: item_code, noun: item, phrase: "the item requested in {requisition_number}" }
      requester_id: { kind: employee_id, noun: requester, phrase: "the person who raised {requisition_number}" }
    alike:
      - { name: get_requisition_comments, gives: comments, description: Lists the comments left on a requisition. }
  get_order_coding:
    description: Returns the cost centre that a purchase order is charged to.
    takes: { order_number: order_number }
    gives:
      cost_centre_id: { kind: cost_centre_id, noun: cost centre, phrase: "the cost centre paying for {order_number}" }
    alike:
      - { name: get_order_currency, gives: currency, description: Returns the currency that a purchase order is priced in. }
  get_open_commitment:
    description: Returns the unspent balance of a purchase order.
    takes: { order_number: order_number }
    gives:
      amount: { kind: unspent_amount, noun: balance, phrase: "the unspent balance of {order_number}" }
    alike:
      - { name: get_original_commitment, gives: amount, description: Returns the full value of a purchase order on the day it was issued. }
  find_receiving_record:
    description: Finds the goods receipt that was booked when a purchase order was delivered.
    takes: { order_number: order_number }
    gives:
      receipt_id: { kind: goods_receipt_id, noun: goods receipt, phrase: "the goods receipt for {order_number}" }
    alike:
      - { name: find_receiving_hours, gives: hours, description: Finds the opening hours of the dock that a purchase order is addressed to. }
  get_inspection_result:
    description: Returns how many of the units delivered on a purchase order failed inspection.
    takes: { order_number: order_number }
    gives:
      rejected_units: { kind: rejected_units, noun: rejected quantity, phrase: "the units that failed inspection on {order_number}" }
    verb: count
    alike:
      - { name: get_inspection_checklist, gives: checks, description: Lists the checks that inspectors must make on a purchase order's goods. }
  calculate_overcharge:
    description: Works out by how much an invoice exceeds the agreed prices.
    takes: { invoice_number: invoice_number }
    verb: work out
    gives:
      amount: { kind: overcharge_amount, noun: overcharge, phrase: "the amount overbilled on {invoice_number}" }
    alike:
      - { name: calculate_early_payment_discount, gives: amount, description: Works out the discount for paying an invoice early. }
  get_preferred_source:
    description: Returns the preferred supplier of an item.
    takes: { item_code: item_code }
    gives:
      supplier_number: { kind: supplier_number, noun: preferred supplier, phrase: "the preferred supplier of {item_code}" }
    excludes: [request_credit_note, create_goods_return, set_payment_block, submit_rebate_claim, schedule_business_review]
    alike:
      - { name: get_barred_sources, gives: names, description: Lists the suppliers from which an item must not be bought. }
  get_stocking_location:
    description: Returns the warehouse that stocks an item.
    takes: { item_code: item_code }
    gives:
      warehouse_id: { kind: warehouse_id, noun: warehouse, phrase: "the warehouse that stocks {item_code}" }
    alike:
      - { name: get_stocking_conditions, gives: conditions, description: Returns the temperature and humidity at which an item must be kept. }
  get_demand_forecast:
    description: Returns the forecast of how much of an item the company will need.
    takes: { item_code: item_code }
    optional: { horizon_months: { kind: horizon, default: 12 } }
    verb: pull
    gives:
      forecast_id: { kind: forecast_id, noun: forecast, phrase: "the[ next {horizon_months} of] forecast demand for {item_code}" }
    alike:
      - { name: get_demand_history, gives: monthly_usage, description: Lists how much of an item was used in past months. }
  get_supplier_contact:
    description: Returns the sales representative who serves us at a supplier.
    takes: { supplier_number: supplier_number }
    gives:
      contact_id: { kind: contact_id, noun: sales rep, phrase: "our sales rep at {supplier_number}" }
    alike:
      - { name: get_supplier_directors, gives: names, description: Lists the registered company directors of a supplier. }
  get_active_contract:
    description: Returns the contract that is now in force with a supplier.
    takes: { supplier_number: supplier_number }
    gives:
      contract_id: { kind: contract_id, noun: contract, phrase: "the current contract with {supplier_number}" }
    alike:
      - { name: get_expired_contracts, gives: contracts, description: Lists the contracts with a supplier that have ended. }
  get_supplier_performance:
    description: Returns the latest scorecard of a supplier and the total spent with it last year.
    takes: { supplier_number: supplier_number }
    gives:
      scorecard_id: { kind: scorecard_id, noun: scorecard, phrase: "the scorecard for {supplier_number}" }
      annual_spend: { kind: annual_spend, noun: spend, phrase: "last year's spend with {supplier_number}" }
    alike:
      - { name: get_supplier_certificates, gives: certificates, description: Lists the insurance certificates that a supplier has on file. }
      - { name: get_supplier_credit_limit, gives: amount, description: Returns the most that a supplier lets us owe at one time. }
  get_budget_position:
    description: Returns how much of this year's budget a cost centre has left.
    takes: { cost_centre_id: cost_centre_id }
    gives:
      remaining: { kind: budget_left, noun: remaining budget }
    ask: ["tell me the remaining budget of {cost_centre_id}", "let me know how much money is left this year in {cost_centre_id}"]
    alike:
      - { name: get_budget_calendar, gives: deadlines, description: Lists when a cost centre must submit its plans for next year. }
  estimate_lead_time:
    description: Estimates how many days a supplier would take to deliver a quantity of an item.
    takes: { item_code: item_code, supplier_number: supplier_number, quantity: units }
    optional: { transport: { kind: transport, default: road } }
    gives:
      days: { kind: lead_days, noun: lead time }
    ask: ["tell me the lead time for {quantity} of {item_code} from {supplier_number}[ by {transport}]", "let me know how long it would take to get {quantity} of {item_code} from {supplier_number}[ by {transport}]"]
    alike:
      - { name: estimate_carbon_footprint, gives: kilograms, description: Estimates the emissions from buying a quantity of an item from a supplier. }
  get_projected_savings:
    description: Returns how much a newly signed agreement is expected to save each year.
    takes: { agreement_id: agreement_id }
    gives:
      amount: { kind: saving, noun: saving }
    ask: ["tell me the expected yearly saving from {agreement_id}", "let me know how much we stand to save a year under {agreement_id}"]
    alike:
      - { name: get_projected_workload, gives: hours, description: Returns the staff hours that running a newly signed agreement will take. }

  create_spot_order:
    description: Places a one-off order for an item with a supplier.
    takes: { item_code: item_code, supplier_number: supplier_number, quantity: units }
    optional: { allow_partial: { kind: partial_delivery, default: true }, warehouse_id: { kind: warehouse_id }, transport: { kind: transport, default: road } }
    changes: one-off order placed
    gives: { confirmation_id: { kind: reference, noun: purchase } }
    ask: ["buy {quantity} of {item_code} from {supplier_number}[, for delivery to {warehouse_id}][, with {allow_partial}][, sent by {transport}]", "put in a one-off order with {supplier_number} for {quantity} of {item_code}[, shipped to {warehouse_id}][, with {allow_partial}][, coming by {transport}]"]
    alike:
      - { name: create_price_enquiry, gives: enquiry_id, writes: true, description: "Asks a supplier what a quantity of an item would cost, and orders nothing." }
  request_credit_note:
    description: Asks a supplier's billing contact to credit an overcharge.
    takes: { contact_id: billing_contact_id, amount: overcharge_amount }
    optional: { copy_employee_id: { kind: employee_id }, reply_days: { kind: reply_days, default: 14 } }
    changes: credit note requested
    gives: { request_id: { kind: reference, noun: credit request } }
    ask: ["ask {contact_id} for a credit note covering {amount}[, copying in {copy_employee_id}][, allowing {reply_days} for a reply]", "chase {contact_id} to credit us {amount}[, with {copy_employee_id} in copy][, giving them {reply_days} to answer]"]
    alike:
      - { name: log_waived_overcharge, gives: entry_id, writes: true, description: Records that an overcharge raised with a billing contact will not be pursued. }
  release_committed_funds:
    description: Moves the unspent balance of a purchase order into a cost centre's budget.
    takes: { amount: unspent_amount, cost_centre_id: cost_centre_id }
    optional: { notify_employee_id: { kind: employee_id } }
    changes: funds released
    gives: { journal_id: { kind: reference, noun: journal entry } }
    ask: ["release {amount} to {cost_centre_id}[, notifying {notify_employee_id}]", "hand {amount} back to {cost_centre_id}[, with a heads-up to {notify_employee_id}]"]
    alike:
      - { name: preview_funds_release, gives: preview, description: "Shows the journal lines that releasing a balance would post, and moves no money." }
  create_goods_return:
    description: Sends rejected units back to their supplier, booked against a goods receipt.
    takes: { receipt_id: goods_receipt_id, quantity: rejected_units }
    optional: { notify_contact_id: { kind: contact_id }, remedy: { kind: remedy, default: replacement } }
    changes: goods returned
    gives: { return_id: { kind: reference, noun: return } }
    ask: ["return {quantity} against {receipt_id}[, notifying {notify_contact_id}][, asking for {remedy}]", "send back {quantity}, booked against {receipt_id}[, with a heads-up to {notify_contact_id}][, in exchange for {remedy}]"]
    alike:
      - { name: create_scrap_note, gives: note_id, writes: true, description: Writes off rejected units on a goods receipt and has them destroyed on site. }
  submit_rebate_claim:
    description: Claims the volume rebate that a contract grants on a year's spend.
    takes: { contract_id: contract_id, spend: annual_spend }
    optional: { paid_as: { kind: payout_form, default: credit } }
    changes: rebate claimed
    gives: { claim_id: { kind: reference, noun: rebate claim } }
    ask: ["claim the volume rebate on {spend} under {contract_id}[, to be paid as {paid_as}]", "put in for our rebate on {spend}, as allowed by {contract_id}[, taking it as {paid_as}]"]
    alike:
      - { name: get_rebate_tier, gives: tier, description: "Shows which rebate tier of a contract a spend falls in, and claims nothing." }
  extend_contract_term:
    description: Extends a contract that is in force.
    takes: { contract_id: contract_id, months: months }
    optional: { scorecard_id: { kind: scorecard_id }, uplift_percent: { kind: uplift, default: 2 } }
    changes: contract extended
    gives: { amendment_id: { kind: reference, noun: extension } }
    ask: ["extend {contract_id} by {months}[, with {scorecard_id} as evidence][, at a price rise of {uplift_percent}]", "add another {months} to {contract_id}[, backed up by {scorecard_id}][, with prices going up {uplift_percent}]"]
    excludes: [create_tender]
    alike:
      - { name: set_contract_reminder, gives: reminder_id, writes: true, description: Sets a reminder some months before a contract ends. }
  schedule_business_review:
    description: Books a meeting with a supplier's sales representative to go through a scorecard.
    takes: { contact_id: contact_id, scorecard_id: scorecard_id, date: date }
    optional: { format: { kind: meeting_format, default: video }, duration_minutes: { kind: minutes, default: 60 } }
    changes: review meeting booked
    gives: { meeting_id: { kind: reference, noun: meeting } }
    ask: ["book a review meeting[ in {format} format] on {date} with {contact_id} to go through {scorecard_id}[, lasting {duration_minutes}]", "set up a meeting[ in {format} format] on {date} to talk {contact_id} through {scorecard_id}[, allowing {duration_minutes}]"]
    alike:
      - { name: schedule_scorecard_email, gives: email_id, writes: true, description: "Emails a scorecard to a sales representative on a date, with no meeting." }
  publish_supplier_forecast:
    description: Shares a demand forecast with a supplier through the supplier portal.
    takes: { forecast_id: forecast_id, supplier_number: supplier_number }
    optional: { file_format: { kind: file_format, default: pdf } }
    changes: forecast shared
    gives: { share_id: { kind: reference, noun: portal notice } }
    ask: ["share {forecast_id} with {supplier_number}[, in {file_format}]", "let {supplier_number} see {forecast_id}[, in {file_format}]"]
    alike:
      - { name: withdraw_supplier_forecast, gives: withdrawal_id, writes: true, description: Takes away a supplier's access to a demand forecast. }
  reserve_storage_space:
    description: Reserves enough space in a warehouse to hold the stock in a demand forecast.
    takes: { warehouse_id: warehouse_id, forecast_id: forecast_id }
    optional: { buffer_percent: { kind: percent, default: 10 } }
    changes: storage reserved
    gives: { reservation_id: { kind: reference, noun: reservation } }
    ask: ["reserve space at {warehouse_id} to cover {forecast_id}[, with a buffer of {buffer_percent}]", "have {warehouse_id} set aside room for {forecast_id}[, plus {buffer_percent} to spare]"]
    alike:
      - { name: estimate_storage_cost, gives: amount, description: Estimates what holding the stock in a demand forecast would cost at a warehouse. }
  set_payment_block:
    description: Stops an invoice from being paid.
    takes: { invoice_number: invoice_number, reason: hold_reason }
    optional: { notify_contact_id: { kind: billing_contact_id } }
    changes: payment blocked
    gives: { block_id: { kind: reference, noun: payment block } }
    ask: ["block payment of {invoice_number} over {reason}[, notifying {notify_contact_id}]", "stop {invoice_number} from being paid because of {reason}[, with a heads-up to {notify_contact_id}]"]
    alike:
      - { name: lift_payment_block, gives: release_id, writes: true, description: Lets a blocked invoice be paid again. }

  create_tender:
    description: Opens a tender for the supply of an item.
    takes: { item_code: item_code, quantity: units }
    optional: { forecast_id: { kind: forecast_id }, payment_days: { kind: payment_days, default: 30 } }
    changes: tender opened
    gives: { tender_id: { kind: tender_id, noun: tender } }
    ask: ["open a tender for {quantity} of {item_code}[, attaching {forecast_id}][, on payment terms of {payment_days}]", "put {quantity} of {item_code} out to tender[, with {forecast_id} attached][, asking for {payment_days} to pay]"]
    excludes: [create_spot_order]
    alike:
      - { name: create_surplus_sale, gives: sale_id, writes: true, description: Offers a quantity of an item for sale as surplus stock. }
  collect_marketplace_bids:
    description: Gathers instant bids for a tender from the supplier marketplace.
    takes: { tender_id: tender_id }
    optional: { max_bidders: { kind: bidders, default: 5 } }
    changes: bids gathered
    gives: { bid_set_id: { kind: bid_set_id, noun: set of bids } }
    ask: ["gather bids[ from up to {max_bidders}] for {tender_id}", "round up offers[ from at most {max_bidders}] on {tender_id}"]
    alike:
      - { name: collect_bidder_questions, gives: questions, description: Lists the questions that bidders have asked about a tender. }
  run_bid_evaluation:
    description: Ranks a set of bids and files the ranking.
    takes: { bid_set_id: bid_set_id }
    optional: { basis: { kind: award_basis, default: price } }
    changes: bids ranked
    gives: { ranking_id: { kind: ranking_id, noun: ranking } }
    ask: ["rank {bid_set_id}[ on {basis}]", "sort {bid_set_id} from best to worst[ for {basis}]"]
    alike:
      - { name: run_bid_redaction, gives: copy_id, writes: true, description: Saves a copy of a set of bids with the bidders' names removed. }
  issue_award_notice:
    description: Awards the business to the bidder at the top of a ranking.
    takes: { ranking_id: ranking_id }
    changes: tender awarded
    gives: { award_id: { kind: award_id, noun: award } }
    ask: ["award the business to the top bidder in {ranking_id}", "give the work to whoever comes first in {ranking_id}"]
    alike:
      - { name: issue_regret_letters, gives: mailing_id, writes: true, description: Writes to the losing bidders in a ranking. }
  run_sanctions_screening:
    description: Screens the winner of an award against sanctions lists and files the result.
    takes: { award_id: award_id }
    changes: winner screened
    gives: { screening_id: { kind: screening_id, noun: screening } }
    ask: ["screen the winner of {award_id} for sanctions", "make sure the winner of {award_id} is on no sanctions list"]
    alike:
      - { name: run_diversity_survey, gives: survey_id, writes: true, description: Sends the winner of an award a questionnaire about its workforce. }
  generate_agreement_draft:
    description: Drafts the supply agreement for an award.
    takes: { award_id: award_id, term_months: months }
    changes: agreement drafted
    gives: { draft_id: { kind: draft_id, noun: draft } }
    ask: ["draft a supply agreement running {term_months} for {award_id}", "write up {award_id} as a supply agreement lasting {term_months}"]
    alike:
      - { name: generate_secrecy_undertaking, gives: document_id, writes: true, description: Drafts a confidentiality undertaking for the winner of an award. }
  execute_agreement:
    description: Signs a draft agreement, which makes it binding.
    takes: { draft_id: draft_id }
    changes: agreement signed
    gives: { agreement_id: { kind: agreement_id, noun: signed agreement } }
    ask: ["sign {draft_id}", "get {draft_id} signed"]
    alike:
      - { name: order_agreement_translation, gives: translation_id, writes: true, description: Orders a certified translation of a draft agreement. }
  publish_portal_listing:
    description: Lists the prices of a newly signed agreement in the staff buying portal.
    takes: { agreement_id: agreement_id, live_from: date }
    changes: prices listed
    gives: { listing_id: { kind: listing_id, noun: listing } }
    ask: ["list the prices from {agreement_id} in the buying portal from {live_from}", "make {agreement_id} available in the buying portal starting {live_from}"]
    alike:
      - { name: publish_press_release, gives: release_id, writes: true, description: Announces a newly signed agreement to the press on a date. }
  grant_listing_access:
    description: Lets a cost centre buy from a listing in the staff buying portal.
    takes: { listing_id: listing_id, cost_centre_id: cost_centre_id }
    optional: { order_cap: { kind: order_cap, default: 1000 } }
    changes: listing opened to a cost centre
    gives: { grant_id: { kind: reference, noun: grant } }
    ask: ["open {listing_id} to {cost_centre_id}[, capped at {order_cap} an order]", "let {cost_centre_id} buy from {listing_id}[, up to {order_cap} a time]"]
    alike:
      - { name: revoke_listing_access, gives: revocation_id, writes: true, description: Hides a portal listing from a cost centre. }
  activate_vendor_payments:
    description: Allows payments under a newly signed agreement, once its supplier has been screened for sanctions.
    takes: { agreement_id: agreement_id, screening_id: screening_id }
    optional: { terms_days: { kind: payment_days, default: 30 } }
    changes: payments enabled
    gives: { activation_id: { kind: reference, noun: activation } }
    ask: ["enable payments under {agreement_id}, citing {screening_id}[, on terms of {terms_days}]", "switch on payments for {agreement_id}, relying on {screening_id}[, with {terms_days} to pay]"]
    alike:
      - { name: archive_vendor_checks, gives: folder_id, writes: true, description: Files a signed agreement and a sanctions screening for the auditors. }
