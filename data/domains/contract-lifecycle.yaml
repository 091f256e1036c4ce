domain: contract-lifecycle
prefix: clm
openers:
  - Legal operations here.
  - I'm working through the contracts inbox.
  - This came out of the weekly legal review.
  - I'm covering for our contracts manager.

kinds:
  contract_number: { description: The number of a contract in force., pattern: "CTR-######", say: ["contract {}", "agreement {}"], noun: contract }
  request_number: { description: The number of an intake request for a new contract., pattern: "REQ-######", say: ["intake request {}", "request {}"], noun: request }
  opportunity_number: { description: The number of a sales opportunity., pattern: "OPP-######", say: ["sales opportunity {}", "opportunity {}"], noun: opportunity }
  order_number: { description: The number of a purchase order., pattern: "PO-#######", say: ["purchase order {}", "{}"], noun: purchase order }
  breach_number: { description: The number of a supplier's logged breach of contract., pattern: "BRC-#####", say: ["breach {}"], noun: breach }
  obligation_number: { description: The number of a duty that we have under a contract., pattern: "OBL-######", say: ["obligation {}"], noun: obligation }
  term_months: { description: The length of a contract term in months., range: [6, 48, 6], say: ["{} months"] }
  response_days: { description: The days allowed for a response., range: [5, 45, 5], say: ["{} days"] }
  lead_days: { description: How many days ahead a reminder is sent., range: [2, 30], say: ["{} days"] }
  fee_cap: { description: The most that may be billed in dollars., range: [2000, 40000, 500], say: ["{} dollars"] }
  signer_email:
    description: The email address of a person who signs for another company.
    examples: ["signer#####@example.com", "legal#####@example.org"]
    say: ["{}"]
  clause_topic:
    description: What a clause is about.
    choices: { confidentiality: secrecy, data_protection: privacy, subcontracting: third-party delegation, audit: right-to-inspect }
    say: ["{}"]
  start_date: { description: The date on which terms take effect., date: true, say: ["{}"] }
  exit_date: { description: The date on which a contract would end early., date: true, say: ["{}"] }
  due_date: { description: The date by which work is due., date: true, say: ["{}"] }
  stance:
    description: How hard a line to take on the wording.
    choices: { strict: hard-line, balanced: middle-of-the-road, lenient: easy-going }
    say: ["{} stance"]
  delivery:
    description: How a formal notice is delivered.
    choices: { email: electronic mail, courier: hand delivery, registered_post: signed-for mail }
    say: ["{}"]
  identity_check:
    description: How a signer proves who they are.
    choices: { email_link: an emailed URL, sms_code: a texted PIN, photo_id: a passport scan }
    say: ["{}"]
  access_level:
    description: What a person may do with a contract record.
    choices: { view: read-only, comment: annotation, edit: read-write }
    say: ["{} access"]
  settlement:
    description: How a supplier is to settle a claim.
    choices: { invoice_offset: a deduction from the next bill, bank_transfer: wire, free_service: extra work at no charge }
    say: ["{}"]
  auto_renew:
    description: Whether the new term renews by itself.
    choices: { true: with automatic rollover, false: without automatic rollover }
    say: ["{}"]
  confidential:
    description: Whether only the legal team may see the record.
    choices: { true: visible to the legal team only, false: visible to all staff }
    say: ["{}"]
  memo:
    description: The exact memo to record.
    examples: [Supplier consolidation, Agreed at budget review, Work moving in-house, Site closure]
    say: ['"{}"']
  supplier_id: { description: The id of a supplier that we have a contract with., pattern: "SUP-#####" }
  employee_id: { description: The id of one of our employees., pattern: "EMP-#####", say: ["employee {}"] }
  template_id: { description: The id of a contract template., pattern: "TPL-####" }
  playbook_id: { description: The id of a negotiation playbook., pattern: "PBK-###" }
  firm_id: { description: The id of an outside law firm., pattern: "FIRM-#####", say: ["law firm {}"] }
  address_id: { description: The id of an address for legal notices., pattern: "ADR-#####" }
  account_id: { description: The id of a supplier's payables account., pattern: "AP-######" }
  price_list_id: { description: The id of a contract's price list., pattern: "PRL-######" }
  clause_id: { description: The id of a contract clause., pattern: "CLS-######" }
  copy_url: { description: A link to the signed copy of a contract., pattern: "https://contracts.example.com/signed/######" }
  scorecard_id: { description: The id of a supplier's performance scorecard., pattern: "SCR-#####" }
  deadline_id: { description: The id of a contract's opt-out deadline in the legal calendar., pattern: "CAL-######" }
  service_credit: { description: A service credit in dollars., range: [200, 30000, 0.01] }
  exit_fee: { description: An early exit fee in dollars., range: [1000, 90000, 0.01] }
  uplift: { description: An inflation-linked price rise in percent., range: [0.5, 9, 0.1] }
  draft_id: { description: The id of a first draft., pattern: "DFT-######" }
  review_id: { description: The id of a draft's clause review., pattern: "RVW-######" }
  redline_id: { description: The id of a redline., pattern: "RDL-######" }
  negotiation_id: { description: The id of a negotiation., pattern: "NEG-#####" }
  version_id: { description: The id of a contract's final version., pattern: "VER-######" }
  approval_id: { description: The id of a legal approval., pattern: "APR-######" }
  envelope_id: { description: The id of an e-signature envelope., pattern: "ENV-#######" }
  filing_id: { description: The id of a filing in the contract repository., pattern: "FIL-######" }
  register_id: { description: The id of a register of commitments., pattern: "REG-#####" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }
  dollars: { description: An amount in dollars., range: [10000, 5000000, 100] }
  count: { description: A number of items., range: [0, 40] }

tools:
  get_purchase_order:
    description: Returns the contract that a purchase order was raised under.
    takes: { order_number: order_number }
    gives:
      contract_number: { kind: contract_number, noun: contract, phrase: "the contract behind {order_number}" }
    alike:
      - { name: get_purchase_order_lines, gives: lines, description: Lists the goods and quantities on a purchase order. }
  get_contract:
    description: Returns a contract's supplier, business owner, payables account and price list.
    takes: { contract_number: contract_number }
    gives:
      supplier_id: { kind: supplier_id, noun: supplier, phrase: "the supplier on {contract_number}" }
      owner_id: { kind: employee_id, noun: owner, phrase: "the business owner of {contract_number}" }
      account_id: { kind: account_id, noun: account, phrase: "the payables account for {contract_number}" }
      price_list_id: { kind: price_list_id, noun: price list, phrase: "the price list in {contract_number}" }
    alike:
      - { name: get_contract_view_log, gives: views, description: Lists the times at which a contract's record was opened. }
      - { name: get_contract_tags, gives: tags, description: Lists the search keywords attached to a contract. }
  get_breach:
    description: Returns the contract and the clause that a supplier's breach violated.
    takes: { breach_number: breach_number }
    gives:
      contract_number: { kind: contract_number, noun: contract, phrase: "the contract violated in {breach_number}" }
      clause_id: { kind: clause_id, noun: clause, phrase: "the clause broken in {breach_number}" }
    excludes: [get_purchase_order, get_obligation]
    alike:
      - { name: get_breach_comments, gives: comments, description: Lists the remarks that staff have left on a breach. }
  get_obligation:
    description: Returns the contract that one of our obligations comes from.
    takes: { obligation_number: obligation_number }
    gives:
      contract_number: { kind: contract_number, noun: contract, phrase: "the contract that imposes {obligation_number}" }
    excludes: [get_purchase_order]
    alike:
      - { name: get_obligation_progress, gives: percent_done, description: Returns how much of an obligation has been fulfilled. }
  get_opportunity:
    description: Returns the intake request that was raised for a sales opportunity.
    takes: { opportunity_number: opportunity_number }
    gives:
      request_number: { kind: request_number, noun: request, phrase: "the intake request raised for {opportunity_number}" }
    alike:
      - { name: get_opportunity_odds, gives: percent, description: Returns how likely a sales opportunity is to be won. }
  find_template:
    description: Finds the current standard template for the deal in an intake request.
    takes: { request_number: request_number }
    gives:
      template_id: { kind: template_id, noun: template, phrase: "the standard template for {request_number}" }
    alike:
      - { name: find_retired_templates, gives: templates, description: Lists withdrawn templates that may no longer be used for an intake request. }
  find_playbook:
    description: Finds the negotiation playbook for the deal in an intake request.
    takes: { request_number: request_number }
    gives:
      playbook_id: { kind: playbook_id, noun: playbook, phrase: "the playbook for {request_number}" }
    ask: ["give me the playbook for {request_number}", "let me know which playbook we negotiate by on {request_number}"]
    alike:
      - { name: find_training_videos, gives: videos, description: Finds staff training videos about the type of deal in an intake request. }
  get_authorised_signatory:
    description: Returns the email address of the customer's signatory on an intake request.
    takes: { request_number: request_number }
    gives:
      email: { kind: signer_email, noun: signatory, phrase: "the customer's signatory on {request_number}" }
    alike:
      - { name: get_authorised_discount, gives: percent, description: Returns the largest discount that sales may give on an intake request. }
  find_panel_firm:
    description: Finds the outside law firm that advises us on a contract.
    takes: { contract_number: contract_number }
    gives:
      firm_id: { kind: firm_id, noun: firm, phrase: "the law firm advising us on {contract_number}" }
    alike:
      - { name: find_panel_arbitrators, gives: arbitrators, description: Lists the independent arbitrators who could hear a dispute over a contract. }
  get_notice_address:
    description: Returns the address at which legal notices under a contract must be served.
    takes: { contract_number: contract_number }
    gives:
      address_id: { kind: address_id, noun: address, phrase: "the address for notices under {contract_number}" }
    alike:
      - { name: get_shipping_address, gives: address, description: Returns the warehouse that goods bought under a contract are shipped to. }
  get_performance_scorecard:
    description: Returns the latest scorecard on how well a contract is being performed.
    takes: { contract_number: contract_number }
    gives:
      scorecard_id: { kind: scorecard_id, noun: scorecard, phrase: "the performance scorecard for {contract_number}" }
    alike:
      - { name: get_performance_bond, gives: bond, description: Returns the bank guarantee that secures a contract. }
  fetch_executed_copy:
    description: Returns a link to the signed copy of a contract.
    takes: { contract_number: contract_number }
    verb: pull
    gives:
      url: { kind: copy_url, noun: signed copy, phrase: "the signed copy of {contract_number}" }
    alike:
      - { name: fetch_unsigned_drafts, gives: urls, description: Returns links to the working drafts that came before a contract was signed. }
  find_clause:
    description: Finds the clause of a contract that deals with a topic.
    takes: { contract_number: contract_number, topic: clause_topic }
    gives:
      clause_id: { kind: clause_id, noun: clause, phrase: "the {topic} clause of {contract_number}" }
    excludes: [get_breach]
    alike:
      - { name: find_topic_case_law, gives: cases, description: Finds court rulings on a topic under a contract's governing law. }
  get_opt_out_deadline:
    description: Returns the calendar entry for the last day on which we can opt out of renewing a contract.
    takes: { contract_number: contract_number }
    gives:
      deadline_id: { kind: deadline_id, noun: deadline, phrase: "the opt-out deadline of {contract_number}" }
    ask: ["tell me the opt-out deadline of {contract_number}", "let me know our last chance to avoid renewing {contract_number}"]
    alike:
      - { name: get_invoicing_deadline, gives: day_of_month, description: Returns the day of the month by which invoices under a contract must arrive. }
  calculate_service_credit:
    description: Works out the service credit that has built up in our favour under a contract.
    takes: { contract_number: contract_number }
    verb: work out
    gives:
      amount: { kind: service_credit, noun: credit, phrase: "the service credit owed to us under {contract_number}" }
    ask: ["tell me the service credit owed to us under {contract_number}", "let me know how much service credit we have built up under {contract_number}"]
    alike:
      - { name: calculate_service_hours, gives: hours, description: Works out how many prepaid support hours remain under a contract. }
  calculate_exit_fee:
    description: Works out the fee that we would owe for leaving a contract early.
    takes: { contract_number: contract_number }
    verb: work out
    gives:
      amount: { kind: exit_fee, noun: fee, phrase: "the early exit fee on {contract_number}" }
    excludes: [create_renewal, create_price_amendment, create_deadline_reminder]
    ask: ["tell me the early exit fee on {contract_number}", "let me know what we would be charged for walking away from {contract_number}"]
    alike:
      - { name: calculate_exit_handover, gives: weeks, description: Estimates how many weeks of handover would follow leaving a contract. }
  calculate_index_uplift:
    description: Works out the price rise that a contract's inflation clause allows this year.
    takes: { contract_number: contract_number }
    verb: work out
    gives:
      percent: { kind: uplift, noun: uplift, phrase: "the inflation uplift allowed by {contract_number}" }
    alike:
      - { name: calculate_volume_rebate, gives: rebate, description: Works out the rebate that this year's purchases have earned under a contract. }
  get_supplier_spend:
    description: Returns what we have paid a supplier over recent months.
    takes: { supplier_id: supplier_id }
    optional: { period_months: { kind: term_months, default: 12 } }
    gives:
      total: { kind: dollars, noun: spend }
    ask: ["tell me our total spend[ over the past {period_months}] with {supplier_id}", "let me know how much money has gone[ in the last {period_months}] to {supplier_id}"]
    alike:
      - { name: get_supplier_lead_time, gives: days, description: Returns a supplier's average delivery time over recent months. }
  get_liability_cap:
    description: Returns the limit that a contract sets on the supplier's liability.
    takes: { contract_number: contract_number }
    gives:
      cap: { kind: dollars, noun: cap }
    ask: ["tell me the limit on liability in {contract_number}", "let me know the most we could recover in damages under {contract_number}"]
    alike:
      - { name: get_travel_expense_cap, gives: cap, description: Returns the most that a supplier may bill for travel under a contract. }
  count_commitments_due:
    description: Counts the entries in a register of commitments that fall due by a date.
    takes: { register_id: register_id, due_by: due_date }
    gives:
      count: { kind: count, noun: count }
    ask: ["tell me how many entries fall due by {due_by} in {register_id}", "let me know how many things in {register_id} have to be done by {due_by}"]
    alike:
      - { name: count_commitments_waived, gives: count, description: Counts the entries in a register that the other side had waived by a date. }

  send_cure_notice:
    description: Serves a formal notice that requires a supplier to put a broken clause right.
    takes: { clause_id: clause_id, address_id: address_id, cure_days: response_days }
    optional: { delivery: { kind: delivery, default: email }, copy_url: { kind: copy_url } }
    changes: cure notice served
    gives: { notice_id: { kind: receipt_id, noun: cure notice } }
    ask: ["serve a cure notice[ by {delivery}] at {address_id}, allowing {cure_days} to comply with {clause_id}[, and enclose {copy_url}]", "write formally[ by {delivery}] to {address_id}, giving them {cure_days} to get back in line with {clause_id}[, with {copy_url} enclosed]"]
    alike:
      - { name: draft_cure_notice, gives: draft_id, writes: true, description: "Saves the wording of a cure notice for internal comment, and serves nothing." }
  submit_credit_claim:
    description: Claims a service credit from a supplier.
    takes: { supplier_id: supplier_id, amount: service_credit }
    optional: { settlement: { kind: settlement, default: invoice_offset }, scorecard_id: { kind: scorecard_id } }
    changes: service credit claimed
    gives: { claim_id: { kind: receipt_id, noun: claim } }
    ask: ["claim {amount} from {supplier_id}[, to be settled by {settlement}][, attaching {scorecard_id}]", "go after {supplier_id} for {amount}[, to be made good by {settlement}][, backed up by {scorecard_id}]"]
    alike:
      - { name: submit_credit_waiver, gives: waiver_id, writes: true, description: Gives up our right to a service credit from a supplier. }
  send_termination_notice:
    description: Serves notice that we are ending a contract early, and offers the exit fee.
    takes: { address_id: address_id, exit_date: exit_date, exit_fee: exit_fee }
    optional: { delivery: { kind: delivery, default: email }, copy_url: { kind: copy_url } }
    changes: termination notice served
    gives: { notice_id: { kind: receipt_id, noun: termination notice } }
    ask: ["serve notice of termination, effective {exit_date},[ by {delivery}] at {address_id}, offering {exit_fee}[, and enclose {copy_url}]", "write[ by {delivery}] to {address_id} to say that we are leaving on {exit_date} and will pay {exit_fee}[, with {copy_url} enclosed]"]
    excludes: [create_renewal, create_price_amendment, create_deadline_reminder, send_cure_notice]
    alike:
      - { name: send_suspension_notice, gives: notice_id, writes: true, description: "Serves notice that work is paused from a date, while the contract stays in force." }
  post_exit_accrual:
    description: Books an accrual for an early exit fee on a payables account.
    takes: { account_id: account_id, amount: exit_fee, memo: memo }
    optional: { copy_url: { kind: copy_url } }
    changes: exit fee accrued
    gives: { entry_id: { kind: receipt_id, noun: accrual } }
    ask: ["book an accrual on {account_id} for {amount}, with the memo {memo}[, attaching {copy_url}]", "accrue {amount} against {account_id}, labelled {memo}[, with {copy_url} as backup]"]
    alike:
      - { name: post_exit_payment, gives: payment_id, writes: true, description: Pays an early exit fee out in cash at once. }
  create_renewal:
    description: Renews a contract for a further term.
    takes: { contract_number: contract_number, term_months: term_months }
    optional: { auto_renew: { kind: auto_renew, default: false }, uplift_percent: { kind: uplift } }
    changes: contract renewed
    gives: { renewal_id: { kind: receipt_id, noun: renewal } }
    ask: ["renew {contract_number} for {term_months}[ {auto_renew}][, applying {uplift_percent}]", "sign us up for another {term_months}[, {auto_renew},] on {contract_number}[, with {uplift_percent} built in]"]
    excludes: [create_price_amendment, send_cure_notice, get_breach]
    alike:
      - { name: preview_renewal, gives: cost, description: "Shows what a further term of a contract would cost, and renews nothing." }
  create_price_amendment:
    description: Amends a contract's price list to raise its prices by a percentage from a date.
    takes: { price_list_id: price_list_id, uplift_percent: uplift, effective_date: start_date }
    optional: { copy_url: { kind: copy_url } }
    changes: prices amended
    gives: { amendment_id: { kind: receipt_id, noun: amendment } }
    ask: ["raise {price_list_id}, effective {effective_date}, by {uplift_percent}[, attaching {copy_url}]", "bump up {price_list_id} from {effective_date} by {uplift_percent}[, with {copy_url} as backup]"]
    excludes: [get_breach]
    alike:
      - { name: simulate_price_amendment, gives: extra_cost, description: "Forecasts the extra cost of a price rise, and amends nothing." }
  create_deadline_reminder:
    description: Sets a reminder that reaches an employee ahead of an opt-out deadline.
    takes: { deadline_id: deadline_id, employee_id: employee_id }
    optional: { lead_days: { kind: lead_days, default: 14 }, scorecard_id: { kind: scorecard_id } }
    changes: reminder set
    gives: { reminder_id: { kind: receipt_id, noun: reminder } }
    ask: ["set a reminder for {employee_id}[ {lead_days}] ahead of {deadline_id}[, attaching {scorecard_id}]", "make sure {employee_id} gets a nudge[ {lead_days}] before {deadline_id}[, along with {scorecard_id}]"]
    excludes: [create_renewal]
    alike:
      - { name: delete_deadline_reminder, gives: deletion_id, writes: true, description: Stops an employee being reminded of a deadline. }
  request_legal_opinion:
    description: Instructs an outside law firm to give an opinion on a clause.
    takes: { firm_id: firm_id, clause_id: clause_id, due_date: due_date }
    optional: { fee_cap: { kind: fee_cap, default: 5000 }, copy_url: { kind: copy_url } }
    changes: opinion requested
    gives: { matter_id: { kind: receipt_id, noun: matter } }
    ask: ["instruct {firm_id} to give an opinion by {due_date} on {clause_id}[, with fees capped at {fee_cap}][, enclosing {copy_url}]", "get an opinion on {clause_id} by {due_date}[, for no more than {fee_cap},] from {firm_id}[, and let them have {copy_url}]"]
    alike:
      - { name: request_legal_translation, gives: job_id, writes: true, description: Asks an outside law firm for a certified translation of a clause. }
  grant_record_access:
    description: Gives an employee access to a contract's record.
    takes: { contract_number: contract_number, employee_id: employee_id, level: access_level }
    changes: access granted
    gives: { grant_id: { kind: receipt_id, noun: grant } }
    ask: ["give {employee_id} {level} to {contract_number}", "open up {contract_number}, with {level}, to {employee_id}"]
    alike:
      - { name: revoke_record_access, gives: revocation_id, writes: true, description: Takes a level of access to a contract's record away from an employee. }

  generate_first_draft:
    description: Creates the first draft of a new contract from a template.
    takes: { template_id: template_id, term_months: term_months, start_date: start_date }
    optional: { auto_renew: { kind: auto_renew, default: false } }
    changes: draft created
    gives: { draft_id: { kind: draft_id, noun: draft } }
    ask: ["draft a contract running {term_months} from {start_date}[ {auto_renew}], using {template_id}", "turn {template_id} into a draft that starts on {start_date} and lasts {term_months}[, {auto_renew}]"]
    alike:
      - { name: generate_term_sheet, gives: sheet_id, writes: true, description: "Creates a one-page, non-binding term sheet instead of a contract." }
  run_clause_review:
    description: Reviews a draft for risky clauses and files the findings.
    takes: { draft_id: draft_id }
    optional: { playbook_id: { kind: playbook_id } }
    changes: draft reviewed
    gives: { review_id: { kind: review_id, noun: review } }
    ask: ["review {draft_id} for risky clauses[ against {playbook_id}]", "have {draft_id} combed for risky wording[, going by {playbook_id}]"]
    alike:
      - { name: run_spelling_review, gives: typos, description: Lists the spelling mistakes in a draft. }
  create_redline:
    description: Creates a redline that rewrites the clauses which a review flagged.
    takes: { review_id: review_id }
    optional: { stance: { kind: stance, default: balanced }, playbook_id: { kind: playbook_id } }
    changes: redline created
    gives: { redline_id: { kind: redline_id, noun: redline } }
    ask: ["produce a redline from {review_id}[, taking the {stance}][, with fallback wording from {playbook_id}]", "redline whatever {review_id} flags[, with the {stance}][, borrowing wording from {playbook_id}]"]
    alike:
      - { name: create_review_slides, gives: deck_id, writes: true, description: Creates a slide deck that presents a review's findings. }
  open_negotiation_round:
    description: Sends a redline to the other side and opens the negotiation on it.
    takes: { redline_id: redline_id }
    optional: { reply_days: { kind: response_days, default: 10 } }
    changes: negotiation opened
    gives: { negotiation_id: { kind: negotiation_id, noun: negotiation } }
    ask: ["send {redline_id} to the other side for negotiation[, allowing {reply_days} for a reply]", "start negotiating on {redline_id}[, giving the other side {reply_days} to answer]"]
    alike:
      - { name: open_internal_discussion, gives: thread_id, writes: true, description: Opens a thread on a redline that only our own staff can see. }
  lock_agreed_text:
    description: Closes a negotiation and locks its wording as the final version.
    takes: { negotiation_id: negotiation_id }
    changes: final version locked
    gives: { version_id: { kind: version_id, noun: final version } }
    ask: ["lock the final version from {negotiation_id}", "wrap up {negotiation_id} with a final version"]
    alike:
      - { name: export_negotiation_history, gives: url, description: Returns a link to every message exchanged in a negotiation. }
  obtain_counsel_approval:
    description: Gets the general counsel's approval of a final version.
    takes: { version_id: version_id }
    changes: final version approved
    gives: { approval_id: { kind: approval_id, noun: approval } }
    ask: ["get the general counsel's approval of {version_id}", "run {version_id} past the general counsel for approval"]
    alike:
      - { name: obtain_tax_comments, gives: thread_id, writes: true, description: Invites the tax team's informal comments on a final version. }
  issue_signature_envelope:
    description: Sends an approved contract to the other side's signatory in an e-signature envelope.
    takes: { approval_id: approval_id, signer_email: signer_email }
    optional: { identity_check: { kind: identity_check, default: email_link } }
    changes: envelope sent
    gives: { envelope_id: { kind: envelope_id, noun: envelope } }
    ask: ["send an e-signature envelope under {approval_id} to {signer_email}[, verifying identity by {identity_check}]", "use {approval_id} to get an envelope out for e-signing by {signer_email}[, with {identity_check} as proof of identity]"]
    alike:
      - { name: issue_test_envelope, gives: test_id, writes: true, description: Sends a practice envelope with sample text that binds nobody. }
  create_repository_filing:
    description: Files the contract in an envelope in the repository once it is signed.
    takes: { envelope_id: envelope_id }
    optional: { confidential: { kind: confidential, default: false } }
    changes: signed contract filed
    gives: { filing_id: { kind: filing_id, noun: filing } }
    ask: ["file {envelope_id} in the repository once signed[, {confidential}]", "have {envelope_id} filed away after signing[, {confidential}]"]
    alike:
      - { name: create_envelope_printout, gives: job_id, writes: true, description: Sends the documents in an envelope to the office printer. }
  build_commitment_register:
    description: Builds a register of the commitments made in a filed contract.
    takes: { filing_id: filing_id }
    changes: commitment register built
    gives: { register_id: { kind: register_id, noun: register } }
    ask: ["build a register of commitments from {filing_id}", "pull everything promised in {filing_id} into a register"]
    alike:
      - { name: build_definitions_glossary, gives: glossary_id, writes: true, description: Builds a glossary of the terms defined in a filed contract. }
