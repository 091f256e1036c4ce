domain: sales-operations
prefix: sales
openers:
  - Sales ops here.
  - This came out of the pipeline review.
  - I'm working through the revenue team's requests.
  - One more before the quarter closes.

kinds:
  call_id: { description: The id of a logged sales call., pattern: "CALL-######", say: ["call {}"], noun: call }
  lead_number: { description: The number of a lead., pattern: "LD-######", say: ["lead {}"], noun: lead }
  opportunity_number: { description: The number of an opportunity., pattern: "OPP-######", say: ["opportunity {}", "deal {}"], noun: opportunity }
  account_number: { description: The number of a customer account., pattern: "ACC-######", say: ["account {}"], noun: account }
  contract_number: { description: The number of a subscription contract., pattern: "CTR-######", say: ["contract {}"], noun: contract }
  case_number: { description: The number of a customer success case., pattern: "CSC-######", say: ["success case {}"], noun: success case }
  date: { description: A calendar date., date: true, say: ["{}"] }
  minutes: { description: The length of a meeting in minutes., range: [20, 90, 5], say: ["{} minutes"] }
  valid_days: { description: How many days something stays valid., range: [7, 90], say: ["{} days"] }
  term_months: { description: The length of a subscription in months., range: [6, 48, 6], say: ["{} months"] }
  split_percent: { description: The share of a deal that is credited in percent., range: [10, 90, 5], say: ["{} percent"] }
  forecast_category:
    description: How likely a deal is to close this quarter.
    choices: { commit: a sure thing, best_case: possible if all goes well, omitted: not worth counting }
    say: ["{}"]
  meeting_format:
    description: How a meeting is held.
    choices: { video: webcam, phone: voice-only, onsite: face-to-face }
    say: ["{}"]
  billing_frequency:
    description: How often the customer is billed.
    choices: { annual: once-a-year, quarterly: four-times-a-year, monthly: twelve-times-a-year }
    say: ["{} payments"]
  reporting_period:
    description: The period to report on.
    choices: { quarter: three-month period, month: calendar month, year: twelve-month period }
    say: ["the current {}"]
  currency:
    description: The currency that prices are shown in.
    choices: { USD: US dollars, EUR: euros, GBP: pounds sterling }
    say: ["{}"]
  review_priority:
    description: How soon a review is needed.
    choices: { normal: everyday, urgent: drop-everything, low: no-rush }
    say: ["{} priority"]
  language:
    description: The language that the customer reads.
    choices: { en: English, fr: French, de: German, es: Spanish }
    say: ["the {} edition"]
  payment_days: { description: How many days the customer has to pay., range: [15, 90, 15], say: ["{} days"] }
  signing_days: { description: How many days the customer has to sign., range: [3, 21], say: ["{} days"] }
  guest_count: { description: A number of people., range: [2, 12], say: ["{} people"] }
  track_opens:
    description: Whether to record when the email is opened.
    choices: { true: switched on, false: switched off }
    say: ["open tracking {}"]
  configuration_id: { description: The id of a saved product configuration., pattern: "CFG-#####" }
  campaign_id: { description: The id of a marketing campaign., pattern: "CMP-####" }
  prospect_id: { description: The id of the person behind a lead., pattern: "PRS-######" }
  contact_id: { description: The id of a contact at a customer., pattern: "CON-######", say: ["contact {}"], noun: contact }
  rep_id: { description: The id of a sales rep., pattern: "REP-#####", say: ["rep {}"] }
  territory_id: { description: The id of a sales territory., pattern: "TER-#####", say: ["territory {}"] }
  director_id: { description: The id of a sales director., pattern: "DIR-###" }
  reseller_id: { description: The id of a reseller., pattern: "RSL-#####", say: ["reseller {}"] }
  case_study_id: { description: The id of a case study., pattern: "CS-####" }
  recording_url: { description: A link to a call recording., pattern: "https://calls.example.com/r/######" }
  promo_code: { description: A promotional code., pattern: "PROMO-????##" }
  deal_value: { description: The value of a deal in dollars., range: [5000, 400000, 250] }
  commission_rate: { description: A commission rate in percent., range: [2, 12, 0.5] }
  discount_percent: { description: A discount in percent., range: [3, 25] }
  excess_seats: { description: The number of seats used beyond those paid for., range: [3, 240] }
  seat_price: { description: The price of one seat in dollars., range: [12, 180] }
  commission_amount: { description: A commission in dollars., range: [100, 48000] }
  attainment: { description: The share of a quota reached in percent., range: [10, 160] }
  due_date: { description: The day on which payment is due., date: true }
  quote_id: { description: The id of a quote., pattern: "QT-######" }
  approval_id: { description: The id of a deal desk approval., pattern: "DDA-#####" }
  order_form_id: { description: The id of an order form., pattern: "OF-######" }
  clearance_id: { description: The id of a legal clearance., pattern: "LGL-#####" }
  envelope_id: { description: The id of a signature envelope., pattern: "ENV-######" }
  booking_id: { description: The id of a sales booking., pattern: "BKG-######" }
  schedule_id: { description: The id of a billing schedule., pattern: "BSC-#####" }
  tax_code: { description: The code that says which sales taxes apply., pattern: "TX-#####", say: ["tax code {}"] }
  invoice_id: { description: The id of an invoice., pattern: "INV-#######" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }

tools:
  get_call_log:
    description: Returns the lead that a sales call was about.
    takes: { call_id: call_id }
    gives:
      lead_number: { kind: lead_number, noun: lead, phrase: "the lead discussed on {call_id}" }
    alike:
      - { name: get_call_sentiment, gives: sentiment, description: Rates how positive the tone of a sales call was. }
  get_success_case:
    description: Returns the customer account that raised a customer success case.
    takes: { case_number: case_number }
    gives:
      account_number: { kind: account_number, noun: account, phrase: "the account that raised {case_number}" }
    excludes: [create_sales_quote, register_partner_deal]
    alike:
      - { name: get_success_case_comments, gives: comments, description: Lists what staff have written on a customer success case. }
  get_lead:
    description: Returns the opportunity that a lead was converted into, the prospect whom it names and the campaign that generated it.
    takes: { lead_number: lead_number }
    gives:
      opportunity_number: { kind: opportunity_number, noun: opportunity, phrase: "the opportunity converted from {lead_number}" }
      prospect_id: { kind: prospect_id, noun: prospect, phrase: "the prospect named on {lead_number}" }
      campaign_id: { kind: campaign_id, noun: campaign, phrase: "the campaign that generated {lead_number}" }
    alike:
      - { name: get_lead_score, gives: score, description: Returns the score that marketing's model gives a lead. }
      - { name: get_lead_duplicates, gives: matches, description: Lists other records that may be copies of a lead. }
  get_opportunity:
    description: Returns an opportunity's customer account, the rep who owns it and the product configuration saved on it.
    takes: { opportunity_number: opportunity_number }
    gives:
      account_number: { kind: account_number, noun: account, phrase: "the account behind {opportunity_number}" }
      owner_id: { kind: rep_id, noun: rep, phrase: "the rep who owns {opportunity_number}" }
      configuration_id: { kind: configuration_id, noun: configuration, phrase: "the product configuration saved on {opportunity_number}" }
    alike:
      - { name: get_opportunity_stage_history, gives: stages, description: Lists the stages that an opportunity has passed through. }
      - { name: get_opportunity_competitors, gives: names, description: Lists the rival vendors bidding for an opportunity. }
  get_deal_value:
    description: Returns what an opportunity is worth in dollars.
    takes: { opportunity_number: opportunity_number }
    gives:
      amount: { kind: deal_value, noun: value, phrase: "the value of {opportunity_number}" }
    alike:
      - { name: get_deal_age, gives: days, description: Returns how many days ago an opportunity was created. }
  get_commission_rate:
    description: Returns the commission rate that applies to an opportunity.
    takes: { opportunity_number: opportunity_number }
    gives:
      percent: { kind: commission_rate, noun: rate, phrase: "the commission rate that applies to {opportunity_number}" }
    alike:
      - { name: get_commission_disputes, gives: disputes, description: Lists complaints raised about who is paid for an opportunity. }
  get_discovery_recording:
    description: Returns a link to the recording of an opportunity's discovery session.
    takes: { opportunity_number: opportunity_number }
    gives:
      url: { kind: recording_url, noun: recording, phrase: "the discovery recording for {opportunity_number}" }
    alike:
      - { name: get_discovery_attendees, gives: names, description: Lists who attended an opportunity's discovery session. }
  get_campaign_promo:
    description: Returns the promotional code that a marketing campaign offers.
    takes: { campaign_id: campaign_id }
    gives:
      code: { kind: promo_code, noun: promo code, phrase: "the promo code from {campaign_id}" }
    alike:
      - { name: get_campaign_spend, gives: amount, description: Returns how much a marketing campaign has cost so far. }
  get_primary_contact:
    description: Returns the main contact at a customer account.
    takes: { account_number: account_number }
    gives:
      contact_id: { kind: contact_id, noun: contact, phrase: "the main contact at {account_number}" }
    alike:
      - { name: get_former_contacts, gives: names, description: Lists contacts who have left a customer's company. }
  get_loyalty_discount:
    description: Returns the loyalty discount that a customer account has earned.
    takes: { account_number: account_number }
    gives:
      percent: { kind: discount_percent, noun: discount, phrase: "the loyalty discount earned by {account_number}" }
    alike:
      - { name: get_loyalty_survey, gives: score, description: Returns how likely a customer says it is to recommend us. }
  find_case_study:
    description: Finds the case study that best matches a customer account's industry and size.
    takes: { account_number: account_number }
    gives:
      case_study_id: { kind: case_study_id, noun: case study, phrase: "the case study best suited to {account_number}" }
    alike:
      - { name: find_case_study_consent, gives: status, description: Finds whether a customer has agreed to be written about. }
  get_account_territory:
    description: Returns the sales territory that covers a customer account.
    takes: { account_number: account_number }
    gives:
      territory_id: { kind: territory_id, noun: territory, phrase: "the territory covering {account_number}" }
    alike:
      - { name: get_account_industry, gives: industry, description: Returns the industry that a customer works in. }
  get_territory_profile:
    description: Returns the sales director who runs a territory and the standard tax code used there.
    takes: { territory_id: territory_id }
    gives:
      director_id: { kind: director_id, noun: director, phrase: "the director of {territory_id}" }
      tax_code: { kind: tax_code, noun: tax code, phrase: "the standard tax code for {territory_id}" }
    alike:
      - { name: get_territory_headcount, gives: count, description: Counts the sales staff who work in a territory. }
  get_territory_reseller:
    description: Returns the reseller that is appointed for a territory.
    takes: { territory_id: territory_id }
    gives:
      reseller_id: { kind: reseller_id, noun: reseller, phrase: "the reseller appointed for {territory_id}" }
    alike:
      - { name: get_territory_boundaries, gives: postcodes, description: Lists the postcodes that make up a territory. }
  get_active_contract:
    description: Returns the subscription contract that a customer account is on now.
    takes: { account_number: account_number }
    gives:
      contract_number: { kind: contract_number, noun: contract, phrase: "the current contract of {account_number}" }
    alike:
      - { name: get_expired_contracts, gives: contracts, description: Lists a customer account's contracts that have ended. }
  get_seat_overage:
    description: Counts the seats in use beyond those that a contract pays for.
    takes: { contract_number: contract_number }
    gives:
      seats: { kind: excess_seats, noun: seat overage, phrase: "the excess seats in use under {contract_number}" }
    alike:
      - { name: get_seat_admins, gives: names, description: Lists the people who may hand out seats under a contract. }
  get_contract_seat_price:
    description: Returns the price of one seat that was agreed in a contract.
    takes: { contract_number: contract_number }
    gives:
      price: { kind: seat_price, noun: seat price, phrase: "the seat price agreed in {contract_number}" }
    alike:
      - { name: get_contract_notice_period, gives: days, description: Returns how much notice a customer must give to end a contract. }
  get_quota_attainment:
    description: Returns how much of their quota a rep has reached.
    takes: { rep_id: rep_id }
    optional: { period: { kind: reporting_period, default: quarter } }
    gives:
      percent: { kind: attainment, noun: attainment }
    ask: ["tell me the quota attainment[ for {period}] of {rep_id}", "let me know how close to quota {rep_id} is[ for {period}]"]
    alike:
      - { name: get_quota_revisions, gives: revisions, description: Lists the changes that managers have made to a rep's quota. }
  calculate_commission_due:
    description: Works out the commission on a deal value at a rate, and pays nothing.
    takes: { deal_value: deal_value, rate_percent: commission_rate }
    gives:
      amount: { kind: commission_amount, noun: commission }
    ask: ["work out the commission on {deal_value} at {rate_percent}", "tell me what commission comes out of {deal_value}, going by {rate_percent}"]
    alike:
      - { name: calculate_clawback_schedule, gives: schedule, description: Lists what a rep must repay in each month if the customer cancels early. }
  get_invoice_due_date:
    description: Returns the day by which an invoice must be paid.
    takes: { invoice_id: invoice_id }
    gives:
      due_on: { kind: due_date, noun: due date }
    ask: ["tell me the due date of {invoice_id}", "let me know when {invoice_id} has to be paid"]
    alike:
      - { name: get_invoice_line_items, gives: lines, description: Lists the charges on an invoice. }

  set_forecast_category:
    description: Changes how an opportunity is counted in the sales forecast.
    takes: { opportunity_number: opportunity_number, category: forecast_category }
    optional: { close_date: { kind: date } }
    changes: forecast category set
    gives: { update_id: { kind: receipt_id, noun: update } }
    ask: ["mark {opportunity_number} as {category} in the forecast[, expected to close on {close_date}]", "have the forecast show {opportunity_number} as {category}[, closing on {close_date}]"]
    excludes: [record_sales_booking]
    alike:
      - { name: preview_forecast_impact, gives: difference, description: "Shows how the forecast total would move if an opportunity changed category, and changes nothing." }
  post_quota_credit:
    description: Credits a deal's value towards a rep's quota.
    takes: { rep_id: rep_id, amount: deal_value }
    optional: { split_percent: { kind: split_percent, default: 100 } }
    changes: quota credited
    gives: { credit_id: { kind: receipt_id, noun: credit } }
    ask: ["credit[ {split_percent} of] {amount} to the quota of {rep_id}", "count[ {split_percent} of] {amount} towards quota for {rep_id}"]
    excludes: [set_forecast_category, send_trial_invitation, book_product_demo]
    alike:
      - { name: post_quota_increase, gives: revision_id, writes: true, description: Raises the target that a rep must reach by an amount. }
  book_product_demo:
    description: Books a product demo that a rep gives to a prospect.
    takes: { rep_id: rep_id, prospect_id: prospect_id, date: date }
    optional: { length_minutes: { kind: minutes, default: 45 }, recording_url: { kind: recording_url }, format: { kind: meeting_format, default: video } }
    changes: demo booked
    gives: { event_id: { kind: receipt_id, noun: demo } }
    ask: ["book a demo[ of {length_minutes}] on {date} for {prospect_id}, given by {rep_id}[, in {format} format][, attaching {recording_url}]", "have {rep_id} demo the product[ for {length_minutes}] on {date} to {prospect_id}[, in {format} format][, with {recording_url} in the invite]"]
    alike:
      - { name: check_demo_availability, gives: free_slots, description: "Lists when a rep and a prospect are both free on a day, and books nothing." }
  send_trial_invitation:
    description: Emails a prospect an invitation to a free trial.
    takes: { prospect_id: prospect_id }
    optional: { trial_days: { kind: valid_days, default: 14 }, promo_code: { kind: promo_code }, max_users: { kind: guest_count, default: 5 } }
    changes: trial invitation sent
    gives: { invitation_id: { kind: receipt_id, noun: invitation } }
    ask: ["invite {prospect_id} to a free trial[ of {trial_days}][, including {promo_code}][, for up to {max_users}]", "offer a free trial[ lasting {trial_days}] to {prospect_id}[, throwing in {promo_code}][, with room for {max_users}]"]
    excludes: [record_sales_booking]
    alike:
      - { name: send_webinar_invitation, gives: invitation_id, writes: true, description: Emails a prospect an invitation to the next public webinar. }
  share_sales_collateral:
    description: Emails a case study to a customer's contact.
    takes: { contact_id: contact_id, case_study_id: case_study_id }
    optional: { track_opens: { kind: track_opens, default: false }, language: { kind: language, default: en } }
    changes: case study shared
    gives: { email_id: { kind: receipt_id, noun: email } }
    ask: ["email {case_study_id} to {contact_id}[, with {track_opens}][, using {language}]", "get {case_study_id} into the inbox of {contact_id}[, with {track_opens}][, using {language}]"]
    alike:
      - { name: print_sales_collateral, gives: job_id, writes: true, description: Orders a printed copy of a case study to be posted to a contact. }
  send_renewal_offer:
    description: Sends a customer's contact an offer to renew at a given seat price.
    takes: { contact_id: contact_id, seat_price: seat_price, term_months: term_months }
    optional: { discount_percent: { kind: discount_percent }, valid_days: { kind: valid_days, default: 30 } }
    changes: renewal offered
    gives: { offer_id: { kind: receipt_id, noun: offer } }
    ask: ["send {contact_id} an offer to renew for {term_months} at {seat_price}[, less {discount_percent}][, valid for {valid_days}]", "pitch a renewal of {term_months} to {contact_id}, at {seat_price}[, knocking off {discount_percent}][, good for {valid_days}]"]
    alike:
      - { name: draft_renewal_offer, gives: draft_id, writes: true, description: "Saves an offer to renew as a draft, without sending it." }
  create_true_up_charge:
    description: Bills a contract for seats used beyond those paid for.
    takes: { contract_number: contract_number, seats: excess_seats, seat_price: seat_price }
    optional: { discount_percent: { kind: discount_percent }, payment_days: { kind: payment_days, default: 30 } }
    changes: excess seats billed
    gives: { charge_id: { kind: receipt_id, noun: charge } }
    ask: ["bill {contract_number} for {seats} at {seat_price}[, less {discount_percent}][, payable within {payment_days}]", "put a charge on {contract_number} for {seats}, going by {seat_price}[, taking off {discount_percent}][, with {payment_days} to pay]"]
    alike:
      - { name: create_true_up_waiver, gives: waiver_id, writes: true, description: Forgives what a contract owes for seats beyond those paid for. }
  book_partner_review:
    description: Books a business review between a sales director and a reseller.
    takes: { director_id: director_id, reseller_id: reseller_id, date: date }
    optional: { format: { kind: meeting_format, default: video }, length_minutes: { kind: minutes, default: 60 } }
    changes: partner review booked
    gives: { event_id: { kind: receipt_id, noun: review } }
    ask: ["book a business review[, in {format} format,] on {date} between {director_id} and {reseller_id}[, lasting {length_minutes}]", "get {director_id} together with {reseller_id} for a business review on {date}[, in {format} format][, allowing {length_minutes}]"]
    alike:
      - { name: book_partner_dinner, gives: reservation_id, writes: true, description: Reserves a restaurant table for a sales director to entertain a reseller. }
  register_partner_deal:
    description: Registers an opportunity to a reseller, so that no other reseller may work it.
    takes: { opportunity_number: opportunity_number, reseller_id: reseller_id }
    optional: { protection_days: { kind: valid_days, default: 90 }, recording_url: { kind: recording_url } }
    changes: deal registered to reseller
    gives: { registration_id: { kind: receipt_id, noun: registration } }
    ask: ["register {opportunity_number}[ for {protection_days}] to {reseller_id}[, attaching {recording_url}]", "make {opportunity_number} exclusive[, for {protection_days},] to {reseller_id}[, with {recording_url} attached]"]
    alike:
      - { name: check_partner_conflict, gives: conflicts, description: Lists a reseller's conflicts of interest over an opportunity. }

  create_sales_quote:
    description: Prices a product configuration as a quote.
    takes: { configuration_id: configuration_id }
    optional: { term_months: { kind: term_months, default: 12 }, promo_code: { kind: promo_code }, currency: { kind: currency, default: USD } }
    changes: quote created
    gives: { quote_id: { kind: quote_id, noun: quote } }
    ask: ["create a quote[ covering {term_months}] for {configuration_id}[, applying {promo_code}][, priced in {currency}]", "put a quote together[ for {term_months}] from {configuration_id}[, using {promo_code}][, with prices in {currency}]"]
    alike:
      - { name: create_configuration_template, gives: template_id, writes: true, description: Saves a product configuration as a template for other deals. }
  obtain_deal_desk_approval:
    description: Gets the deal desk's approval of a quote.
    takes: { quote_id: quote_id }
    optional: { priority: { kind: review_priority, default: normal } }
    changes: quote approved
    gives: { approval_id: { kind: approval_id, noun: approval } }
    ask: ["take {quote_id} to the deal desk for approval[, at {priority}]", "get the deal desk's approval on {quote_id}[, at {priority}]"]
    alike:
      - { name: get_deal_desk_wait, gives: hours, description: Estimates how long the deal desk would take to look at a quote. }
  generate_order_form:
    description: Draws up the order form for a quote that the deal desk has approved.
    takes: { approval_id: approval_id }
    optional: { language: { kind: language, default: en } }
    changes: order form generated
    gives: { order_form_id: { kind: order_form_id, noun: order form } }
    ask: ["draw up an order form under {approval_id}[, using {language}]", "turn {approval_id} into an order form[, using {language}]"]
    alike:
      - { name: generate_margin_summary, gives: summary, description: Summarizes the profit margin of an approved quote. }
  obtain_legal_clearance:
    description: Has the legal team clear an order form for signature.
    takes: { order_form_id: order_form_id }
    optional: { priority: { kind: review_priority, default: normal } }
    changes: order form cleared
    gives: { clearance_id: { kind: clearance_id, noun: clearance } }
    ask: ["get legal clearance for {order_form_id}[, at {priority}]", "have the lawyers clear {order_form_id}[, at {priority}]"]
    alike:
      - { name: obtain_legal_translation, gives: document_id, writes: true, description: Orders a certified translation of an order form. }
  collect_customer_signature:
    description: Collects the customer's electronic signature on paperwork that legal has cleared, and returns the signed envelope.
    takes: { clearance_id: clearance_id }
    optional: { deadline_days: { kind: signing_days, default: 7 } }
    changes: order form signed
    gives: { envelope_id: { kind: envelope_id, noun: signed envelope } }
    ask: ["collect the customer's signature under {clearance_id}[, allowing {deadline_days}]", "get the customer to sign on the back of {clearance_id}[, giving them {deadline_days}]"]
    alike:
      - { name: collect_customer_comments, gives: thread_id, writes: true, description: Opens cleared paperwork for the customer to comment on. }
  record_sales_booking:
    description: Records a signed envelope as a booking in the sales ledger.
    takes: { envelope_id: envelope_id }
    changes: sale booked
    gives: { booking_id: { kind: booking_id, noun: booking } }
    ask: ["record {envelope_id} as a booking", "enter a booking in the sales ledger for {envelope_id}"]
    alike:
      - { name: archive_signed_envelope, gives: archive_id, writes: true, description: Moves a signed envelope to long-term document storage. }
  create_billing_schedule:
    description: Sets up the instalments in which a booking is billed.
    takes: { booking_id: booking_id, start_date: date }
    optional: { frequency: { kind: billing_frequency, default: annual } }
    changes: billing scheduled
    gives: { schedule_id: { kind: schedule_id, noun: billing schedule } }
    ask: ["set up a billing schedule[ with {frequency}] from {start_date} for {booking_id}", "put {booking_id} on a billing schedule starting {start_date}[, with {frequency}]"]
    alike:
      - { name: create_onboarding_schedule, gives: plan_id, writes: true, description: Plans the training sessions for the customer of a booking. }
  request_tax_ruling:
    description: Has the tax team rule on a booking, and returns the tax code that they assign to it.
    takes: { booking_id: booking_id }
    changes: tax code assigned
    gives: { tax_code: { kind: tax_code, noun: tax code } }
    ask: ["have the tax team assign a tax code to {booking_id}", "get the tax team to rule on a tax code for {booking_id}"]
    alike:
      - { name: request_export_ruling, gives: ruling_id, writes: true, description: Has the compliance team rule on export controls for a booking. }
  issue_first_invoice:
    description: Issues the first invoice of a billing schedule, taxed under a tax code.
    takes: { schedule_id: schedule_id, tax_code: tax_code }
    optional: { payment_days: { kind: payment_days, default: 30 } }
    changes: invoice issued
    gives: { invoice_id: { kind: invoice_id, noun: invoice } }
    ask: ["issue the first invoice on {schedule_id}, applying {tax_code}[, payable within {payment_days}]", "get the opening invoice out for {schedule_id}, using {tax_code}[, and allow {payment_days} to pay]"]
    alike:
      - { name: preview_first_invoice, gives: preview, description: "Shows how the first invoice of a billing schedule would look, and issues nothing." }
