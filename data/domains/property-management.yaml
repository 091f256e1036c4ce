domain: property-management
prefix: prop
openers:
  - Property office here.
  - I'm looking after the residential portfolio this week.
  - This was left on my desk by the weekend manager.
  - One thing before I head out on site visits.

kinds:
  request_number: { description: The number of a tenant's repair request., pattern: "RR-######", say: ["repair request {}"], noun: repair request }
  notice_number: { description: The number of a tenant's notice to move out., pattern: "MO-######", say: ["move-out notice {}"], noun: notice }
  payment_reference: { description: The reference of a rent payment that bounced., pattern: "PAY-#######", say: ["bounced payment {}"], noun: payment }
  unit_code: { description: The code of a rental unit., pattern: "U-#####", say: ["unit {}", "apartment {}"], noun: unit }
  lease_number: { description: The number of a lease., pattern: "LSE-######", say: ["lease {}"], noun: lease }
  building_code: { description: The code of a building., pattern: "BLD-#####", say: ["building {}"], noun: building }
  application_number: { description: The number of a planning application., pattern: "PA-######", say: ["planning application {}"], noun: application }
  date: { description: A calendar date., date: true, say: ["{}"] }
  instalments: { description: A number of monthly instalments., range: [2, 12], say: ["{} instalments"] }
  days: { description: A length of time in days., range: [5, 45], say: ["{} days"] }
  months: { description: A length of time in months., range: [3, 24, 3], say: ["{} months"] }
  retention_percent: { description: The share of a payment that is held back in percent., range: [2, 10], say: ["{} percent"] }
  bid_count: { description: A number of bids., range: [2, 8], say: ["{} bids"] }
  warranty_years: { description: How long workmanship is guaranteed in years., range: [2, 10], say: ["{} years"] }
  asset_life: { description: The years over which a cost is written off., range: [5, 30, 5], say: ["{} years"] }
  fee_percent: { description: A management fee in percent., range: [2, 15], say: ["{} percent"] }
  minutes: { description: The length of a visit in minutes., range: [20, 90, 5], say: ["{} minutes"] }
  repair_budget: { description: The most that a repair may cost in dollars., range: [150, 2000, 50], say: ["{} dollars"] }
  time_slot:
    description: The part of the day.
    choices: { morning: before-noon, afternoon: after-lunch, evening: after-dinner }
    say: ["the {} slot"]
  delivery_method:
    description: How a letter is delivered.
    choices: { email: electronic mail, post: paper letter, sms: text message }
    say: ["{}"]
  pets_allowed:
    description: Whether tenants may keep pets.
    choices: { true: welcome, false: banned }
    say: ["pets {}"]
  award_basis:
    description: How the winning bid is chosen.
    choices: { price: lowest cost, speed: earliest finish, quality: best workmanship }
    say: ["{}"]
  announcement:
    description: The exact text to send.
    examples: [The water will be off on Tuesday morning, Please keep the fire exits clear, The lobby is being repainted next week, Bin collection moves to Thursday]
    say: ['"{}"']
  tenant_id: { description: The id of a tenant., pattern: "TEN-######", say: ["tenant {}"] }
  guarantor_id: { description: The id of a guarantor., pattern: "GUA-#####" }
  contractor_id: { description: The id of a contractor., pattern: "CTR-#####", say: ["contractor {}"] }
  caretaker_id: { description: The id of a caretaker., pattern: "CT-#####", say: ["caretaker {}"] }
  bank_account_id: { description: The id of an owner's bank account., pattern: "BA-######" }
  access_note_id: { description: The id of a unit's entry instructions., pattern: "ACS-#####" }
  photo_set_id: { description: The id of a set of marketing photos., pattern: "PHO-#####" }
  statement_id: { description: The id of a rent statement., pattern: "STM-######" }
  cost_centre: { description: The cost centre that a building's spending is booked to., pattern: "CCN-#####" }
  survey_id: { description: The id of a building's condition survey., pattern: "SRV-#####", say: ["condition survey {}"], noun: survey }
  defect_id: { description: The id of a defect found by a survey., pattern: "DEF-#####" }
  arrears: { description: Unpaid rent in dollars., range: [200, 9000, 25] }
  late_fee_rate: { description: A late fee in percent of unpaid rent., range: [1, 8, 0.5] }
  market_rent: { description: A monthly market rent in dollars., range: [800, 4500, 25] }
  net_income: { description: Rent less expenses in dollars., range: [4000, 90000, 10] }
  late_fee: { description: A late fee in dollars., range: [2, 720] }
  occupancy: { description: The share of units that are let in percent., range: [60, 100] }
  end_date: { description: The last day of a lease., date: true }
  scope_id: { description: The id of a scope of works., pattern: "SOW-#####" }
  tender_id: { description: The id of a tender., pattern: "TND-#####" }
  award_id: { description: The id of a contract award., pattern: "AWD-#####" }
  permit_id: { description: The id of a building permit., pattern: "PMT-######", say: ["permit {}"] }
  work_order_id: { description: The id of a work order., pattern: "WO-######" }
  certificate_id: { description: The id of a completion certificate., pattern: "CC-#####" }
  settlement_id: { description: The id of a settlement paid to a contractor., pattern: "SET-######" }
  recharge_id: { description: The id of a recharge of costs to a building's owner., pattern: "RCH-#####" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }

tools:
  get_repair_request:
    description: Returns the unit that a repair request is about.
    takes: { request_number: request_number }
    gives:
      unit_code: { kind: unit_code, noun: unit, phrase: "the unit named in {request_number}" }
    alike:
      - { name: get_repair_request_rating, gives: stars, description: Returns how the tenant rated the handling of a repair request. }
  match_approved_contractor:
    description: Finds the approved contractor who is best suited to a repair request.
    takes: { request_number: request_number }
    gives:
      contractor_id: { kind: contractor_id, noun: contractor, phrase: "the contractor best suited to {request_number}" }
    alike:
      - { name: match_duplicate_requests, gives: matches, description: Finds other repair requests that report the same fault. }
  get_move_out_notice:
    description: Returns the unit that is being vacated under a move-out notice.
    takes: { notice_number: notice_number }
    gives:
      unit_code: { kind: unit_code, noun: unit, phrase: "the unit being vacated under {notice_number}" }
    excludes: [send_renewal_proposal, get_lease_end_date, dispatch_contractor_visit]
    alike:
      - { name: get_move_out_reason, gives: reason, description: Returns the reason for leaving that a move-out notice gives. }
  get_bounced_payment:
    description: Returns the lease that a bounced rent payment was meant for.
    takes: { payment_reference: payment_reference }
    gives:
      lease_number: { kind: lease_number, noun: lease, phrase: "the lease behind {payment_reference}" }
    excludes: [send_renewal_proposal]
    alike:
      - { name: get_bounce_reason, gives: reason, description: Returns why the bank refused a rent payment. }
  get_current_lease:
    description: Returns the lease that is in force on a unit.
    takes: { unit_code: unit_code }
    gives:
      lease_number: { kind: lease_number, noun: lease, phrase: "the current lease on {unit_code}" }
    alike:
      - { name: get_past_leases, gives: leases, description: Lists a unit's leases that have ended. }
  get_lease_parties:
    description: Returns the tenant and the guarantor who signed a lease.
    takes: { lease_number: lease_number }
    gives:
      tenant_id: { kind: tenant_id, noun: tenant, phrase: "the tenant on {lease_number}" }
      guarantor_id: { kind: guarantor_id, noun: guarantor, phrase: "the guarantor of {lease_number}" }
    alike:
      - { name: get_lease_amendments, gives: amendments, description: Lists the changes made to a lease since it was signed. }
  get_rent_arrears:
    description: Returns how much rent is unpaid on a lease.
    takes: { lease_number: lease_number }
    gives:
      amount: { kind: arrears, noun: unpaid rent, phrase: "the unpaid rent on {lease_number}" }
    alike:
      - { name: get_rent_due_day, gives: day, description: Returns the day of the month on which a lease's rent is collected. }
  get_late_fee_rate:
    description: Returns the late fee rate that a lease sets.
    takes: { lease_number: lease_number }
    gives:
      percent: { kind: late_fee_rate, noun: rate, phrase: "the penalty rate set in {lease_number}" }
    alike:
      - { name: get_late_fee_waivers, gives: waivers, description: Lists late fees that were forgiven on a lease. }
  fetch_rent_statement:
    description: Returns a statement of the recent charges and payments on a lease.
    takes: { lease_number: lease_number }
    verb: pull
    gives:
      statement_id: { kind: statement_id, noun: statement, phrase: "the rent statement for {lease_number}" }
    alike:
      - { name: fetch_rent_insurance_policy, gives: policy, description: Returns the policy that insures the rent on a lease. }
  estimate_market_rent:
    description: Estimates the monthly rent that a unit would fetch today.
    takes: { unit_code: unit_code }
    gives:
      amount: { kind: market_rent, noun: market rent, phrase: "the market rent for {unit_code}" }
    alike:
      - { name: estimate_sale_price, gives: amount, description: Estimates what a unit would sell for today. }
  get_marketing_photos:
    description: Returns the set of marketing photos of a unit.
    takes: { unit_code: unit_code }
    gives:
      photo_set_id: { kind: photo_set_id, noun: photo set, phrase: "the marketing photos of {unit_code}" }
    alike:
      - { name: get_marketing_spend, gives: amount, description: Returns how much has been spent on advertising a unit. }
  get_entry_instructions:
    description: Returns the note that explains how to get into a unit.
    takes: { unit_code: unit_code }
    gives:
      note_id: { kind: access_note_id, noun: entry note, phrase: "the entry note for {unit_code}" }
    alike:
      - { name: get_entry_log, gives: entries, description: Lists when a unit's door was unlocked in the past month. }
  get_unit_building:
    description: Returns the building that a unit is in.
    takes: { unit_code: unit_code }
    gives:
      building_code: { kind: building_code, noun: building, phrase: "the building that houses {unit_code}" }
    alike:
      - { name: get_unit_floor_area, gives: square_feet, description: Returns the floor area of a unit. }
  get_building_profile:
    description: Returns a building's caretaker, its owner's bank account and its latest condition survey.
    takes: { building_code: building_code }
    gives:
      caretaker_id: { kind: caretaker_id, noun: caretaker, phrase: "the caretaker of {building_code}" }
      owner_account_id: { kind: bank_account_id, noun: bank account, phrase: "the owner's bank account for {building_code}" }
      survey_id: { kind: survey_id, noun: survey, phrase: "the latest condition survey of {building_code}" }
    alike:
      - { name: get_building_amenities, gives: amenities, description: Lists the shared facilities of a building. }
      - { name: get_building_energy_rating, gives: rating, description: Returns the energy efficiency rating of a building. }
  get_building_finances:
    description: Returns a building's net income for last month, and its cost centre.
    takes: { building_code: building_code }
    gives:
      net_income: { kind: net_income, noun: income, phrase: "last month's net income from {building_code}" }
      cost_centre: { kind: cost_centre, noun: cost centre, phrase: "the cost centre of {building_code}" }
    alike:
      - { name: get_building_valuation, gives: amount, description: Returns what a building would sell for. }
  get_worst_defect:
    description: Returns the most serious defect that a condition survey found.
    takes: { survey_id: survey_id }
    gives:
      defect_id: { kind: defect_id, noun: defect, phrase: "the worst defect in {survey_id}" }
    alike:
      - { name: get_cosmetic_remarks, gives: remarks, description: Lists a condition survey's remarks on decoration. }
  get_planning_decision:
    description: Returns the building permit that the city has already granted on a planning application.
    takes: { application_number: application_number }
    gives:
      permit_id: { kind: permit_id, noun: permit, phrase: "the permit granted on {application_number}" }
    alike:
      - { name: get_planning_objections, gives: objections, description: Lists the objections that neighbours made to a planning application. }
  calculate_late_fee:
    description: Works out the late fee on unpaid rent at a penalty rate, and charges nothing.
    takes: { unpaid_rent: arrears, rate_percent: late_fee_rate }
    gives:
      amount: { kind: late_fee, noun: late fee }
    ask: ["work out the late fee on {unpaid_rent} at {rate_percent}", "tell me what late fee would be due on {unpaid_rent}, going by {rate_percent}"]
    alike:
      - { name: check_late_fee_legality, gives: lawful, description: Says whether local law allows a penalty rate on a debt of a given size. }
  get_occupancy_rate:
    description: Returns the share of a building's units that were let over recent months.
    takes: { building_code: building_code }
    optional: { period_months: { kind: months, default: 12 } }
    gives:
      percent: { kind: occupancy, noun: occupancy }
    ask: ["tell me the occupancy[ over the past {period_months}] of {building_code}", "let me know how full {building_code} has been[ in the last {period_months}]"]
    alike:
      - { name: get_occupancy_limit, gives: people, description: Returns how many people the fire code allows in a building. }
  get_lease_end_date:
    description: Returns the last day of a lease.
    takes: { lease_number: lease_number }
    gives:
      ends_on: { kind: end_date, noun: end date }
    ask: ["tell me the end date of {lease_number}", "let me know when {lease_number} runs out"]
    alike:
      - { name: get_lease_start_date, gives: began_on, description: Returns the first day of a lease. }

  send_arrears_reminder:
    description: Reminds a tenant of unpaid rent.
    takes: { tenant_id: tenant_id, amount: arrears }
    optional: { method: { kind: delivery_method, default: email }, statement_id: { kind: statement_id } }
    changes: tenant reminded of arrears
    gives: { reminder_id: { kind: receipt_id, noun: reminder } }
    ask: ["remind {tenant_id}[ by {method}] about {amount}[, including {statement_id}]", "give {tenant_id} a nudge[ by {method}] about {amount}[, with {statement_id} included]"]
    alike:
      - { name: report_arrears_to_bureau, gives: report_id, writes: true, description: Reports a tenant's unpaid rent to a credit bureau. }
  create_repayment_plan:
    description: Lets a tenant pay off unpaid rent in monthly instalments.
    takes: { tenant_id: tenant_id, amount: arrears, instalments: instalments, first_payment_date: date }
    optional: { statement_id: { kind: statement_id } }
    changes: repayment plan created
    gives: { plan_id: { kind: receipt_id, noun: plan } }
    ask: ["put {tenant_id} on a plan of {instalments} from {first_payment_date} to repay {amount}[, attaching {statement_id}]", "let {tenant_id} clear {amount} in {instalments}, starting {first_payment_date}[, with {statement_id} attached]"]
    excludes: [issue_guarantor_demand]
    alike:
      - { name: preview_repayment_plan, gives: schedule, description: "Shows what each instalment of a repayment plan would be, and sets nothing up." }
  issue_guarantor_demand:
    description: Formally demands that a guarantor pay a tenant's unpaid rent.
    takes: { guarantor_id: guarantor_id, amount: arrears }
    optional: { deadline_days: { kind: days, default: 14 }, statement_id: { kind: statement_id } }
    changes: guarantor demand issued
    gives: { demand_id: { kind: receipt_id, noun: demand } }
    ask: ["demand that {guarantor_id} pay {amount}[ within {deadline_days}][, enclosing {statement_id}]", "go after {guarantor_id} for {amount}[, allowing {deadline_days} to pay][, with {statement_id} enclosed]"]
    excludes: [get_repair_request, send_renewal_proposal]
    alike:
      - { name: issue_guarantor_release, gives: release_id, writes: true, description: Frees a guarantor from having to pay an amount. }
  send_renewal_proposal:
    description: Offers a tenant a new lease term at a monthly rent.
    takes: { tenant_id: tenant_id, monthly_rent: market_rent }
    optional: { term_months: { kind: months, default: 12 }, method: { kind: delivery_method, default: email } }
    changes: renewal proposed
    gives: { proposal_id: { kind: receipt_id, noun: proposal } }
    ask: ["offer {tenant_id} a renewal[ of {term_months}] at {monthly_rent}[, by {method}]", "ask {tenant_id}[ by {method}] to stay on[ for another {term_months}] at {monthly_rent}"]
    excludes: [get_repair_request, publish_rental_listing, book_move_out_inspection]
    alike:
      - { name: draft_renewal_proposal, gives: draft_id, writes: true, description: "Saves a renewal offer to a tenant as a draft, without sending it." }
  publish_rental_listing:
    description: Advertises a unit for rent on the public website.
    takes: { unit_code: unit_code, monthly_rent: market_rent, available_from: date }
    optional: { pets_allowed: { kind: pets_allowed, default: false }, photo_set_id: { kind: photo_set_id }, minimum_term_months: { kind: months, default: 12 } }
    changes: unit advertised
    gives: { listing_id: { kind: receipt_id, noun: listing } }
    ask: ["advertise {unit_code} as available from {available_from}[, with {pets_allowed},] at {monthly_rent}[, for a term of at least {minimum_term_months}][, using {photo_set_id}]", "put {unit_code} up for rent from {available_from}[, with {pets_allowed}], asking {monthly_rent}[, for {minimum_term_months} or longer][, showing {photo_set_id}]"]
    excludes: [get_repair_request]
    alike:
      - { name: preview_rental_listing, gives: preview, description: "Shows how a unit's advertisement would look, and publishes nothing." }
  book_move_out_inspection:
    description: Books a caretaker to carry out the move-out inspection of a unit.
    takes: { unit_code: unit_code, caretaker_id: caretaker_id, date: date }
    optional: { access_note_id: { kind: access_note_id }, length_minutes: { kind: minutes, default: 45 } }
    changes: move-out inspection booked
    gives: { booking_id: { kind: receipt_id, noun: inspection } }
    ask: ["book a move-out inspection of {unit_code} on {date} with {caretaker_id}[, passing on {access_note_id}][, allowing {length_minutes}]", "have {caretaker_id} do the move-out walk-through of {unit_code} on {date}[, handing over {access_note_id}][, with {length_minutes} set aside]"]
    excludes: [get_repair_request]
    alike:
      - { name: book_smoke_alarm_inspection, gives: booking_id, writes: true, description: Books a caretaker to test the smoke alarms in a unit. }
  dispatch_contractor_visit:
    description: Sends a contractor to a unit to carry out a repair.
    takes: { contractor_id: contractor_id, unit_code: unit_code, date: date }
    optional: { time_slot: { kind: time_slot, default: morning }, access_note_id: { kind: access_note_id }, spend_limit: { kind: repair_budget, default: 500 } }
    changes: contractor dispatched
    gives: { visit_id: { kind: receipt_id, noun: visit } }
    ask: ["send {contractor_id} to do the repair on {date}[, in {time_slot},] at {unit_code}[, passing on {access_note_id}][, with a limit of {spend_limit}]", "get {contractor_id} round to {unit_code} for the repair on {date}[, in {time_slot}][, handing over {access_note_id}][, spending no more than {spend_limit}]"]
    alike:
      - { name: request_contractor_estimate, gives: request_id, writes: true, description: "Asks a contractor to price work in a unit by a date, without visiting." }
  broadcast_resident_message:
    description: Sends a message to everyone who lives in a building.
    takes: { building_code: building_code, text: announcement }
    optional: { method: { kind: delivery_method, default: email }, send_on: { kind: date } }
    changes: residents messaged
    gives: { broadcast_id: { kind: receipt_id, noun: message } }
    ask: ["send {text}[ by {method}] to all residents of {building_code}[, to go out on {send_on}]", "get the words {text} out[ by {method}] to everyone living in {building_code}[, timed for {send_on}]"]
    alike:
      - { name: broadcast_staff_message, gives: broadcast_id, writes: true, description: Sends a message to the staff who work in a building. }
  pay_owner_distribution:
    description: Pays a building's net income into its owner's bank account.
    takes: { account_id: bank_account_id, amount: net_income, payment_date: date }
    changes: owner paid
    gives: { transfer_id: { kind: receipt_id, noun: transfer } }
    ask: ["pay {amount} into {account_id} on {payment_date}", "get {amount} transferred on {payment_date} to {account_id}"]
    excludes: [get_repair_request]
    alike:
      - { name: hold_owner_distribution, gives: hold_id, writes: true, description: Withholds an amount from an owner's bank account until a date. }

  create_works_scope:
    description: Writes the scope of the works that would put a defect right.
    takes: { defect_id: defect_id }
    changes: works scoped
    gives: { scope_id: { kind: scope_id, noun: scope of works } }
    ask: ["write a scope of works for {defect_id}", "scope out the works to fix {defect_id}"]
    alike:
      - { name: create_defect_deferral, gives: deferral_id, writes: true, description: Puts off dealing with a defect until the next survey. }
  open_works_tender:
    description: Invites contractors to bid for a scope of works.
    takes: { scope_id: scope_id }
    optional: { bidding_days: { kind: days, default: 21 }, minimum_bids: { kind: bid_count, default: 3 } }
    changes: tender opened
    gives: { tender_id: { kind: tender_id, noun: tender } }
    ask: ["open a tender[ lasting {bidding_days}] for {scope_id}[, requiring at least {minimum_bids}]", "put {scope_id} out to tender[ for {bidding_days}][, and insist on {minimum_bids} or more]"]
    alike:
      - { name: estimate_works_duration, gives: days, description: Estimates how long a scope of works would take to carry out. }
  award_works_contract:
    description: Picks the winning bid in a tender and awards the contract.
    takes: { tender_id: tender_id, basis: award_basis }
    changes: contract awarded
    gives: { award_id: { kind: award_id, noun: award } }
    ask: ["award {tender_id} on the basis of {basis}", "pick the winner of {tender_id}, going by {basis}"]
    alike:
      - { name: rank_works_bids, gives: ranking, description: "Lists the bids in a tender in order, and awards nothing." }
  obtain_building_permit:
    description: Applies to the city for a new building permit for a scope of works, and returns the permit.
    takes: { scope_id: scope_id }
    changes: permit obtained
    gives: { permit_id: { kind: permit_id, noun: permit } }
    ask: ["obtain a building permit for {scope_id}", "get the city to grant a permit for {scope_id}"]
    alike:
      - { name: obtain_parking_suspension, gives: suspension_id, writes: true, description: Has street parking closed off to make room for a scope of works. }
  issue_work_order:
    description: Instructs the contractor to begin the works in an award, under a building permit.
    takes: { award_id: award_id, permit_id: permit_id, start_date: date }
    optional: { cost_centre: { kind: cost_centre } }
    changes: work order issued
    gives: { work_order_id: { kind: work_order_id, noun: work order } }
    ask: ["issue a work order starting {start_date} for {award_id}, citing {permit_id}[, coded to {cost_centre}]", "get a work order out for {award_id} under {permit_id}, to begin on {start_date}[, and code it to {cost_centre}]"]
    alike:
      - { name: issue_neighbour_notice, gives: notice_id, writes: true, description: Warns neighbouring properties of the day on which permitted works begin. }
  certify_works_completion:
    description: Signs off a work order as finished and files the completion certificate.
    takes: { work_order_id: work_order_id }
    optional: { warranty_years: { kind: warranty_years, default: 2 } }
    changes: completion certified
    gives: { certificate_id: { kind: certificate_id, noun: certificate } }
    ask: ["certify {work_order_id} as complete[, with a warranty of {warranty_years}]", "sign {work_order_id} off with a completion certificate[, guaranteed for {warranty_years}]"]
    alike:
      - { name: suspend_works_activity, gives: suspension_id, writes: true, description: Halts the works under a work order until further notice. }
  settle_contractor_account:
    description: Pays the contractor for works that have a completion certificate.
    takes: { certificate_id: certificate_id }
    optional: { retention_percent: { kind: retention_percent, default: 5 } }
    changes: contractor paid
    gives: { settlement_id: { kind: settlement_id, noun: settlement } }
    ask: ["pay the contractor against {certificate_id}[, retaining {retention_percent}]", "settle up with the contractor on the strength of {certificate_id}[, holding back {retention_percent}]"]
    alike:
      - { name: dispute_contractor_account, gives: dispute_id, writes: true, description: Contests what the contractor is owed under a completion certificate. }
  create_owner_recharge:
    description: Passes the cost of a contractor's settlement on to the building's owner.
    takes: { settlement_id: settlement_id }
    optional: { fee_percent: { kind: fee_percent, default: 10 } }
    changes: cost recharged to owner
    gives: { recharge_id: { kind: recharge_id, noun: recharge } }
    ask: ["recharge {settlement_id} to the owner[, adding a management fee of {fee_percent}]", "pass the cost of {settlement_id} on to the owner[, plus {fee_percent} as our fee]"]
    alike:
      - { name: create_insurance_recovery, gives: claim_id, writes: true, description: Claims the cost of a contractor's settlement from the building's insurer. }
  post_capital_expense:
    description: Enters a recharge in the owner's books as a capital expense.
    takes: { recharge_id: recharge_id }
    optional: { life_years: { kind: asset_life, default: 10 } }
    changes: capital expense posted
    gives: { entry_id: { kind: receipt_id, noun: entry } }
    ask: ["post {recharge_id} as a capital expense[, depreciated over {life_years}]", "put {recharge_id} in the books as capital spending[, written off over {life_years}]"]
    alike:
      - { name: post_operating_expense, gives: entry_id, writes: true, description: Enters a recharge in the owner's books as a day-to-day running cost. }
