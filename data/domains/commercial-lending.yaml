domain: commercial-lending
prefix: loan
openers:
  - Commercial lending desk here.
  - I'm working through the portfolio list.
  - This one is left over from month end.
  - I'm standing in for the loan administrator today.

# Officers, appraisers and clearances have no noun, so that no plan is repeated for a second one.
kinds:
  application_number: { description: The number of a loan application., pattern: "APP-#######", say: ["application {}"], noun: application }
  loan_number: { description: The number of an existing loan., pattern: "LN-########", say: ["loan {}"], noun: loan }
  return_number: { description: The reference of a loan payment that bounced., pattern: "RTN-######", say: ["returned payment {}", "bounced payment {}"], noun: returned payment }
  facility_dollars: { description: The size of a proposed facility in dollars., range: [250000, 5000000, 50000], say: ["{} dollars"] }
  term_months: { description: The term of a loan in months., range: [24, 120, 12], say: ["{} months"] }
  notice_days: { description: The days allowed for a response., range: [7, 45], say: ["{} days"] }
  validity_days: { description: The days for which an offer stays open., range: [15, 90, 15], say: ["{} days"] }
  history_months: { description: How many months to look back., range: [3, 24, 3], say: ["{} months"] }
  value_date: { description: The date on which money moves., date: true, say: ["{}"] }
  due_date: { description: The date by which the work is due., date: true, say: ["{}"] }
  statement_basis:
    description: The period that financial statements cover.
    choices: { annual: full-year, quarterly: three-month, monthly: single-month }
    say: ["{}"]
  repayment_structure:
    description: How the principal is repaid.
    choices: { amortizing: steady-paydown, bullet: all-at-maturity, revolving: repay-and-redraw }
    say: ["{} terms"]
  delivery:
    description: How a letter is delivered.
    choices: { email: electronic mail, post: ordinary letter mail, courier: hand delivery }
    say: ["{}"]
  appraisal_scope:
    description: How much of the property the appraiser inspects.
    choices: { desktop: no-visit, exterior: drive-by, full: inside-and-out }
    say: ["the {} scope"]
  waive_late_fee:
    description: Whether the late fee is waived.
    choices: { true: letting them off the late fee, false: making them pay the late fee too }
    say: ["{}"]
  watch_reason:
    description: Why a business needs watching.
    choices: { covenant-breach: broken loan conditions, falling-revenue: shrinking sales, litigation: a court case }
    say: ["{}"]
  day_count:
    description: The convention by which interest accrues.
    choices: { actual-360: real days over 360, actual-365: real days over 365, thirty-360: equal months over 360 }
    say: ["interest counted as {}"]
  meeting:
    description: The committee meeting that hears a memo.
    choices: { weekly: once-a-week, monthly: once-a-month, special: specially convened }
    say: ["its {} meeting"]
  governing_law:
    description: The state whose law governs an agreement.
    choices: { new-york: New York, delaware: Delaware, illinois: Illinois }
    say: ["{} law"]
  include_owners:
    description: Whether the business's owners are screened too.
    choices: { true: covering its owners too, false: leaving its owners out }
    say: ["{}"]
  include_undrawn:
    description: Whether credit that is committed but not drawn is counted.
    choices: { true: counting undrawn credit too, false: leaving out undrawn credit }
    say: ["{}"]
  notify_borrower:
    description: Whether the borrower is told.
    choices: { true: telling the borrower, false: without telling the borrower }
    say: ["{}"]
  net_fees:
    description: Whether the bank's fees are deducted from the money sent.
    choices: { true: with our fees taken off the top, false: with no fees taken off }
    say: ["{}"]
  search_years: { description: How many years of filings to search., range: [5, 40, 5], say: ["{} years"] }
  spread_years: { description: How many years are set side by side., range: [2, 5], say: ["{} years"] }
  review_weeks: { description: The weeks between reviews., range: [2, 12], say: ["{} weeks"] }
  payment_day: { description: The day of the month on which instalments fall due., range: [1, 28], say: ["day {} of each month"] }
  handover_date: { description: The date on which a loan changes hands., date: true, say: ["{}"] }
  company_id: { description: The id of a business customer., pattern: "CO-######", say: ["customer {}"], noun: customer }
  officer_id: { description: The id of a bank officer., pattern: "OFF-#####", say: ["officer {}"] }
  guarantor_id: { description: The id of a loan's guarantor., pattern: "GTR-#####" }
  property_id: { description: The id of a property held as collateral., pattern: "PROP-#####", say: ["property {}"], noun: property }
  insurer_id: { description: The id of a property insurer., pattern: "INS-####" }
  appraiser_id: { description: The id of an appraiser on the bank's panel., pattern: "APS-#####", say: ["appraiser {}"] }
  debit_account_id: { description: The id of the account from which a loan is repaid., pattern: "DDA-########" }
  statements_id: { description: The id of a set of financial statements., pattern: "FIN-######" }
  bureau_report_id: { description: The id of a credit bureau report., pattern: "CBR-######" }
  history_id: { description: The id of a loan's repayment history., pattern: "HIS-######" }
  requested_dollars: { description: The amount that an application asks for in dollars., range: [100000, 5000000, 25000] }
  arrears_dollars: { description: An overdue amount in dollars., range: [1000, 90000, 0.01] }
  property_dollars: { description: A property's appraised value in dollars., range: [400000, 9000000, 5000] }
  interest_percent: { description: A yearly interest rate in percent., range: [4.5, 11, 0.05] }
  instalment_dollars: { description: A monthly instalment in dollars., range: [2000, 95000, 0.01] }
  exposure_dollars: { description: All that a business owes the bank in dollars., range: [100000, 20000000, 1000] }
  spread_id: { description: The id of a financial spread., pattern: "SPR-#####" }
  rating_id: { description: The id of a risk rating., pattern: "RTG-#####" }
  memo_id: { description: The id of a credit memo., pattern: "MEMO-#####" }
  approval_id: { description: The id of a credit committee approval., pattern: "CCA-#####" }
  commitment_id: { description: The id of a commitment letter., pattern: "CMT-#####" }
  clearance_id: { description: The id of a sanctions clearance., pattern: "CLR-#####", say: ["sanctions clearance {}"] }
  closing_pack_id: { description: The id of a pack of closing documents., pattern: "DOC-#####" }
  agreement_id: { description: The id of a countersigned agreement., pattern: "AGR-#####" }
  facility_id: { description: The id of a newly booked facility., pattern: "FAC-######" }
  disbursement_id: { description: The id of a disbursement., pattern: "DSB-#######" }
  trace_number: { description: The trace number of a wire., pattern: "TRC##########" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }

tools:
  get_application:
    description: Returns the business that made a loan application and the amount that it asks for.
    takes: { application_number: application_number }
    gives:
      company_id: { kind: company_id, noun: applicant, phrase: "the business behind {application_number}" }
      amount: { kind: requested_dollars, noun: requested amount, phrase: "the amount requested in {application_number}" }
    excludes: [get_loan, get_returned_payment, get_past_due_amount, get_repayment_history, create_watchlist_entry, set_servicing_officer]
    alike:
      - { name: get_application_stage, gives: stage, description: Returns how far through processing a loan application is. }
  get_loan:
    description: Returns the borrower on a loan and the property that secures it.
    takes: { loan_number: loan_number }
    gives:
      company_id: { kind: company_id, noun: borrower, phrase: "the borrower on {loan_number}" }
      property_id: { kind: property_id, noun: property, phrase: "the property securing {loan_number}" }
    alike:
      - { name: get_loan_covenants, gives: covenants, description: Lists the financial covenants written into a loan. }
      - { name: get_loan_participants, gives: banks, description: Lists the other banks that hold a share of a loan. }
  get_returned_payment:
    description: Returns the loan that a bounced payment was meant for.
    takes: { return_number: return_number }
    gives:
      loan_number: { kind: loan_number, noun: loan, phrase: "the loan hit by {return_number}" }
    alike:
      - { name: get_returned_payment_reason, gives: reason, description: Returns the reason that the paying bank gave for bouncing a payment. }
  get_latest_financials:
    description: Returns the most recent financial statements that a business has given the bank.
    takes: { company_id: company_id }
    optional: { basis: { kind: statement_basis, default: annual } }
    verb: pull
    gives:
      statements_id: { kind: statements_id, noun: financial report, phrase: "the latest[ {basis}] financials of {company_id}" }
    alike:
      - { name: get_projected_financials, gives: forecast, description: Returns the forecast that a business has made for its coming years. }
  get_bureau_report:
    description: Returns the credit bureau's current report on a business.
    takes: { company_id: company_id }
    verb: pull
    gives:
      report_id: { kind: bureau_report_id, noun: bureau report, phrase: "the credit bureau report on {company_id}" }
    alike:
      - { name: get_bureau_consent, gives: signed_on, description: Returns when a business agreed to credit checks. }
  get_indicative_rate:
    description: Returns the interest rate that the bank would quote a business for new borrowing today.
    takes: { company_id: company_id }
    gives:
      rate_percent: { kind: interest_percent, noun: rate, phrase: "the indicative lending rate for {company_id}" }
    ask: ["tell me the indicative lending rate for {company_id}", "let me know what rate we would quote today on new borrowing by {company_id}"]
    alike:
      - { name: get_deposit_rate, gives: deposit_percent, description: Returns the interest rate that a business earns on its deposits. }
  get_relationship_manager:
    description: Returns the officer who manages the bank's relationship with a business.
    takes: { company_id: company_id }
    gives:
      officer_id: { kind: officer_id, noun: relationship manager, phrase: "the relationship manager for {company_id}" }
    alike:
      - { name: get_relationship_start, gives: since, description: Returns when a business first became a customer. }
  get_officer_supervisor:
    description: Returns the supervisor of a bank officer.
    takes: { officer_id: officer_id }
    gives:
      supervisor_id: { kind: officer_id, noun: supervisor, phrase: "the supervisor of {officer_id}" }
    alike:
      - { name: get_officer_authority, gives: limit, description: Returns the largest loan that an officer may approve alone. }
  get_past_due_amount:
    description: Returns the amount that is overdue on a loan.
    takes: { loan_number: loan_number }
    gives:
      amount: { kind: arrears_dollars, noun: overdue amount, phrase: "the amount overdue on {loan_number}" }
    ask: ["tell me the amount overdue on {loan_number}", "let me know how much is in arrears on {loan_number}"]
    alike:
      - { name: get_next_due_amount, gives: upcoming_amount, description: "Returns a loan's next instalment, which is not yet due." }
  get_repayment_account:
    description: Returns the bank account from which a loan's instalments are taken.
    takes: { loan_number: loan_number }
    gives:
      account_id: { kind: debit_account_id, noun: account, phrase: "the repayment account for {loan_number}" }
    alike:
      - { name: get_escrow_account, gives: escrow_id, description: Returns the escrow account that holds a loan's property tax reserve. }
  get_repayment_history:
    description: Returns the record of the payments made and missed on a loan.
    takes: { loan_number: loan_number }
    optional: { lookback_months: { kind: history_months, default: 12 } }
    verb: pull
    gives:
      history_id: { kind: history_id, noun: repayment history, phrase: "the[ last {lookback_months} of] repayment history on {loan_number}" }
    alike:
      - { name: get_rate_reset_history, gives: resets, description: Lists the past changes to a loan's interest rate. }
  get_guarantor:
    description: Returns the party that guarantees a loan.
    takes: { loan_number: loan_number }
    gives:
      guarantor_id: { kind: guarantor_id, noun: guarantor, phrase: "the guarantor of {loan_number}" }
    alike:
      - { name: get_guarantee_expiry, gives: expires_on, description: Returns when the guarantee on a loan runs out. }
  get_appraised_value:
    description: Returns the value of a property at its last appraisal.
    takes: { property_id: property_id }
    gives:
      value: { kind: property_dollars, noun: value, phrase: "the last appraised value of {property_id}" }
    ask: ["tell me the last appraised value of {property_id}", "let me know what figure the last appraisal put on {property_id}"]
    alike:
      - { name: get_purchase_price, gives: price, description: Returns what the owner originally paid for a property. }
  get_property_insurer:
    description: Returns the company that insures a property.
    takes: { property_id: property_id }
    gives:
      insurer_id: { kind: insurer_id, noun: insurer, phrase: "the insurer of {property_id}" }
    alike:
      - { name: get_property_tenants, gives: tenants, description: Lists the businesses that rent space in a property. }
  find_panel_appraiser:
    description: Finds the appraiser on the bank's panel who is based nearest to a property.
    takes: { property_id: property_id }
    gives:
      appraiser_id: { kind: appraiser_id, noun: appraiser, phrase: "the panel appraiser nearest to {property_id}" }
    alike:
      - { name: find_panel_attorney, gives: attorney_id, description: Finds the attorney on the bank's panel who handles a property's county. }
  calculate_instalment:
    description: Works out the monthly instalment on a requested amount at a rate and term.
    takes: { principal: requested_dollars, rate_percent: interest_percent, term_months: term_months }
    gives:
      monthly_amount: { kind: instalment_dollars, noun: instalment }
    ask: ["tell me the monthly instalment over {term_months} on {principal} at {rate_percent}", "work out what {principal} would cost each month, over {term_months}, at {rate_percent}"]
    alike:
      - { name: calculate_arrangement_fee, gives: fee, description: "Works out the one-off fee for setting up a loan of an amount, rate and term." }
  get_total_exposure:
    description: Adds up all that a business owes the bank.
    takes: { company_id: company_id }
    optional: { include_undrawn: { kind: include_undrawn, default: false } }
    gives:
      amount: { kind: exposure_dollars, noun: exposure, phrase: "our total exposure[, {include_undrawn},] to {company_id}" }
    ask: ["tell me our total exposure to {company_id}[, {include_undrawn}]", "let me know how much we are owed altogether by {company_id}[, {include_undrawn}]"]
    alike:
      - { name: get_total_deposits, gives: deposits, description: Adds up all that a business holds on deposit with the bank. }
  get_wire_trace:
    description: Returns the wire trace number of a disbursement.
    takes: { disbursement_id: disbursement_id }
    gives:
      trace_number: { kind: trace_number, noun: trace number }
    ask: ["tell me the wire trace number of {disbursement_id}", "let me have the number for tracing {disbursement_id}"]
    alike:
      - { name: get_wire_fee, gives: fee, description: Returns what the bank charged for wiring a disbursement. }

  post_arrears_debit:
    description: Takes an overdue amount from a repayment account.
    takes: { account_id: debit_account_id, amount: arrears_dollars, value_date: value_date }
    optional: { waive_late_fee: { kind: waive_late_fee, default: false } }
    changes: arrears collected
    gives: { debit_id: { kind: receipt_id, noun: debit } }
    ask: ["debit {amount} on {value_date} from {account_id}[, {waive_late_fee}]", "take {amount} out of {account_id} on {value_date}[, {waive_late_fee}]"]
    excludes: [send_guarantee_demand, create_financial_spread, get_indicative_rate]
    alike:
      - { name: preview_arrears_debit, gives: would_clear, description: "Says whether an account could bear a debit, and moves no money." }
  send_guarantee_demand:
    description: Sends a guarantor a formal demand to pay an overdue amount.
    takes: { guarantor_id: guarantor_id, amount: arrears_dollars, days_to_pay: notice_days }
    optional: { delivery: { kind: delivery, default: post }, history_id: { kind: history_id } }
    changes: guarantee called
    gives: { demand_id: { kind: receipt_id, noun: demand } }
    ask: ["send {guarantor_id} a formal demand[ by {delivery}] to pay {amount} within {days_to_pay}[, enclosing {history_id}]", "serve a demand[ by {delivery}] on {guarantor_id}, allowing {days_to_pay} to come up with {amount}[, with {history_id} enclosed]"]
    excludes: [create_financial_spread]
    alike:
      - { name: draft_guarantee_demand, gives: draft_id, writes: true, description: "Saves a demand on a guarantor as a draft, and sends nothing." }
  request_cover_change:
    description: Asks an insurer to set the cover on the bank's collateral to a new sum.
    takes: { insurer_id: insurer_id, sum_insured: property_dollars }
    optional: { delivery: { kind: delivery, default: post } }
    changes: insurance cover change requested
    gives: { request_id: { kind: receipt_id, noun: request } }
    ask: ["ask {insurer_id}[, by {delivery},] to set the cover to {sum_insured}", "get word[ by {delivery}] to {insurer_id} that the cover must match {sum_insured}"]
    excludes: [create_appraisal_order]
    alike:
      - { name: request_cover_quote, gives: quote_id, writes: true, description: "Asks an insurer what a sum of cover would cost, leaving the policy as it is." }
  create_appraisal_order:
    description: Commissions a new appraisal of a property from an appraiser.
    takes: { property_id: property_id, appraiser_id: appraiser_id, due_date: due_date }
    optional: { scope: { kind: appraisal_scope, default: full } }
    changes: appraisal ordered
    gives: { order_id: { kind: receipt_id, noun: order } }
    ask: ["order a new appraisal of {property_id}, due {due_date}[ and with {scope}], from {appraiser_id}", "have {appraiser_id} revalue {property_id} by {due_date}[, using {scope}]"]
    alike:
      - { name: create_flood_survey_order, gives: survey_id, writes: true, description: Commissions a survey of a property's flood risk from an appraiser. }
  assign_credit_review:
    description: Gives an officer the task of reviewing a set of financial statements.
    takes: { officer_id: officer_id, statements_id: statements_id, due_date: due_date }
    optional: { bureau_report_id: { kind: bureau_report_id } }
    changes: credit review assigned
    gives: { task_id: { kind: receipt_id, noun: review } }
    ask: ["assign {officer_id} a review, due {due_date}, of {statements_id}[, attaching {bureau_report_id}]", "have {officer_id} go over {statements_id} by {due_date}[, with {bureau_report_id} attached]"]
    alike:
      - { name: assign_document_filing, gives: filing_id, writes: true, description: Gives an officer the task of archiving a set of financial statements unread. }
  request_pricing_signoff:
    description: Asks an officer to sign off an interest rate before it is quoted.
    takes: { officer_id: officer_id, rate_percent: interest_percent }
    optional: { bureau_report_id: { kind: bureau_report_id } }
    changes: pricing sign-off requested
    gives: { request_id: { kind: receipt_id, noun: sign-off request } }
    ask: ["ask {officer_id} to sign off {rate_percent}[, attaching {bureau_report_id}]", "run {rate_percent} past {officer_id} for sign-off[, along with {bureau_report_id}]"]
    alike:
      - { name: request_pricing_survey, gives: survey_id, writes: true, description: Asks an officer to find out which rival banks are beating an interest rate. }
  send_exposure_alert:
    description: Warns an officer of the size of the bank's exposure to a business.
    takes: { officer_id: officer_id, exposure: exposure_dollars }
    optional: { bureau_report_id: { kind: bureau_report_id } }
    changes: exposure alert sent
    gives: { alert_id: { kind: receipt_id, noun: alert } }
    ask: ["alert {officer_id} to {exposure}[, attaching {bureau_report_id}]", "warn {officer_id} about {exposure}[, with {bureau_report_id} attached]"]
    alike:
      - { name: set_exposure_ceiling, gives: ceiling_id, writes: true, description: Caps the exposure that an officer may take on with any one business. }
  create_watchlist_entry:
    description: Puts a business on the credit watchlist.
    takes: { company_id: company_id, reason: watch_reason }
    optional: { review_weeks: { kind: review_weeks, default: 4 }, statements_id: { kind: statements_id } }
    changes: business watchlisted
    gives: { entry_id: { kind: receipt_id, noun: watchlist entry } }
    ask: ["put {company_id} on the watchlist for {reason}[, to be reviewed every {review_weeks}][, attaching {statements_id}]", "watchlist {company_id} because of {reason}[, with a check every {review_weeks}][, and attach {statements_id}]"]
    excludes: [create_credit_memo, request_pricing_signoff]
    alike:
      - { name: create_write_off_proposal, gives: proposal_id, writes: true, description: Proposes that a business's debts be written off as lost. }
  set_servicing_officer:
    description: Makes an officer responsible for servicing a loan from a date.
    takes: { loan_number: loan_number, officer_id: officer_id, handover_date: handover_date }
    optional: { notify_borrower: { kind: notify_borrower, default: true }, history_id: { kind: history_id } }
    changes: loan reassigned
    gives: { handover_id: { kind: receipt_id, noun: handover } }
    ask: ["reassign {loan_number} on {handover_date} to {officer_id}[, attaching {history_id}][, {notify_borrower}]", "hand {loan_number} over to {officer_id} as of {handover_date}[, along with {history_id}][, {notify_borrower}]"]
    excludes: [get_relationship_manager]
    alike:
      - { name: grant_loan_file_access, gives: grant_id, writes: true, description: "Lets an officer read a loan's file from a date, with no responsibility for it." }
  create_lien_search_order:
    description: Orders a search of public filings for liens on a property.
    takes: { property_id: property_id }
    optional: { lookback_years: { kind: search_years, default: 10 } }
    changes: lien search ordered
    gives: { search_id: { kind: receipt_id, noun: search } }
    ask: ["order a lien search[ going back {lookback_years}] on {property_id}", "have the public filings[ of the last {lookback_years}] checked for liens on {property_id}"]
    alike:
      - { name: create_lien_release, gives: release_id, writes: true, description: Gives up the bank's own lien on a property. }

  create_financial_spread:
    description: Spreads a set of financial statements into the bank's standard template and files the result.
    takes: { statements_id: statements_id }
    optional: { years: { kind: spread_years, default: 3 } }
    changes: financials spread
    gives: { spread_id: { kind: spread_id, noun: spread } }
    ask: ["file a spread[ comparing {years}] from {statements_id}", "work up a spread from {statements_id}[, with {years} side by side]"]
    alike:
      - { name: create_financial_translation, gives: translation_id, writes: true, description: Files an English translation of a set of financial statements. }
  record_risk_rating:
    description: Rates a borrower's credit risk from a financial spread and records the rating.
    takes: { spread_id: spread_id }
    optional: { bureau_report_id: { kind: bureau_report_id } }
    changes: risk rated
    gives: { rating_id: { kind: rating_id, noun: rating } }
    ask: ["record a risk rating from {spread_id}[, factoring in {bureau_report_id}]", "put a risk rating on file based on {spread_id}[ and on {bureau_report_id}]"]
    alike:
      - { name: record_climate_rating, gives: score_id, writes: true, description: Estimates a borrower's carbon footprint from a financial spread and records it. }
  create_credit_memo:
    description: Writes the credit memo that proposes a new facility on the basis of a risk rating.
    takes: { rating_id: rating_id, amount: facility_dollars, term_months: term_months }
    optional: { structure: { kind: repayment_structure, default: amortizing }, history_id: { kind: history_id } }
    changes: credit memo written
    gives: { memo_id: { kind: memo_id, noun: memo } }
    ask: ["write a credit memo from {rating_id} proposing {amount} over {term_months}[ on {structure}][, citing {history_id}]", "use {rating_id} to make the case in a memo for lending {amount} for {term_months}[ on {structure}][, backed by {history_id}]"]
    excludes: [get_returned_payment, calculate_instalment]
    alike:
      - { name: create_decline_memo, gives: decline_id, writes: true, description: Writes the memo that records why a facility was refused. }
  obtain_committee_approval:
    description: Gets the credit committee's approval of a credit memo.
    takes: { memo_id: memo_id }
    optional: { meeting: { kind: meeting, default: weekly } }
    changes: credit approved
    gives: { approval_id: { kind: approval_id, noun: approval } }
    ask: ["take {memo_id} to the credit committee for approval[ at {meeting}]", "get the committee's approval on {memo_id}[ at {meeting}]"]
    alike:
      - { name: obtain_legal_comments, gives: thread_id, writes: true, description: Invites the legal team's informal comments on a credit memo. }
  issue_commitment_letter:
    description: Issues the letter that binds the bank to lend under a committee approval.
    takes: { approval_id: approval_id }
    optional: { valid_days: { kind: validity_days, default: 30 }, rate_percent: { kind: interest_percent } }
    changes: commitment issued
    gives: { commitment_id: { kind: commitment_id, noun: commitment } }
    ask: ["issue a commitment letter[ valid for {valid_days}] under {approval_id}[, quoting {rate_percent}]", "turn {approval_id} into a binding commitment[ good for {valid_days}][, priced at {rate_percent}]"]
    alike:
      - { name: issue_comfort_letter, gives: letter_id, writes: true, description: Issues a letter of interest that binds the bank to nothing. }
  run_sanctions_screening:
    description: Screens a business against sanctions lists and files the clearance.
    takes: { company_id: company_id }
    optional: { include_owners: { kind: include_owners, default: true } }
    changes: sanctions cleared
    gives: { clearance_id: { kind: clearance_id, noun: sanctions clearance } }
    ask: ["obtain sanctions clearance for {company_id}[, {include_owners}]", "get {company_id} cleared for sanctions[, {include_owners}]"]
    alike:
      - { name: run_press_screening, gives: articles, description: Searches the news for stories about a business. }
  generate_closing_documents:
    description: Draws up the closing documents for a commitment.
    takes: { commitment_id: commitment_id }
    optional: { governing_law: { kind: governing_law, default: new-york } }
    changes: closing documents drawn up
    gives: { pack_id: { kind: closing_pack_id, noun: closing pack } }
    ask: ["draw up the closing pack for {commitment_id}[ under {governing_law}]", "get a closing pack ready for {commitment_id}[, governed by {governing_law}]"]
    alike:
      - { name: generate_closing_cost_estimate, gives: estimate, description: Estimates the legal and filing costs of closing a commitment. }
  apply_bank_signature:
    description: Signs a closing pack on the bank's behalf, which makes it an executed agreement.
    takes: { pack_id: closing_pack_id }
    changes: agreement executed
    gives: { agreement_id: { kind: agreement_id, noun: agreement } }
    ask: ["execute the agreement in {pack_id} on the bank's behalf", "sign the agreement in {pack_id} for the bank"]
    alike:
      - { name: apply_draft_watermark, gives: copy_id, writes: true, description: Saves a copy of a closing pack that is stamped as a draft. }
  create_facility_record:
    description: Books an executed agreement on the loan system as a new facility, given the borrower's sanctions clearance.
    takes: { agreement_id: agreement_id, clearance_id: clearance_id }
    optional: { payment_day: { kind: payment_day, default: 1 }, day_count: { kind: day_count, default: actual-360 } }
    changes: facility booked
    gives: { facility_id: { kind: facility_id, noun: facility } }
    ask: ["book a facility from {agreement_id}, citing {clearance_id}[, with instalments due on {payment_day}][, and {day_count}]", "put {agreement_id} on the books as a facility, with {clearance_id} on file[, payments falling on {payment_day}][, and {day_count}]"]
    alike:
      - { name: validate_facility_record, gives: problems, description: "Lists what would stop an agreement from being booked, and books nothing." }
  schedule_initial_advance:
    description: Schedules the first disbursement of a newly booked facility.
    takes: { facility_id: facility_id, value_date: value_date }
    optional: { net_fees: { kind: net_fees, default: false } }
    changes: facility funded
    gives: { disbursement_id: { kind: disbursement_id, noun: disbursement } }
    ask: ["schedule the first disbursement of {facility_id} for {value_date}[, {net_fees}]", "fund {facility_id} with a first disbursement on {value_date}[, {net_fees}]"]
    alike:
      - { name: schedule_initial_review, gives: review_id, writes: true, description: Schedules the first compliance review of a newly booked facility. }
