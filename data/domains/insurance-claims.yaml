domain: insurance-claims
prefix: ins
openers:
  - Motor claims desk here.
  - I'm picking up a colleague's caseload.
  - This one is overdue in my diary.
  - My team leader flagged this file.

kinds:
  # A stated id with no noun is never looped over, so that nothing is paid or sent twice to different recipients.
  claim_number: { description: The number of a motor claim., pattern: "CLM-#######", say: ["claim {}", "{}"], noun: claim }
  policy_number: { description: The number of a motor policy., pattern: "POL-########", say: ["policy {}"], noun: policy }
  complaint_number: { description: The number of a complaint., pattern: "CMP-######", say: ["complaint {}"], noun: complaint }
  call_number: { description: The number of a logged phone call., pattern: "CALL-######", say: ["call {}"], noun: call }
  vehicle_number: { description: The number of a vehicle on the insurer's books., pattern: "VEH-######", say: ["vehicle {}"], noun: vehicle }
  date: { description: A calendar date., date: true, say: ["{}"] }
  days: { description: A length of time in days., range: [7, 45], say: ["{} days"] }
  years: { description: A length of time in years., range: [2, 10], say: ["{} years"] }
  miles: { description: A distance in miles., range: [10, 80, 5], say: ["{} miles"] }
  goodwill_amount: { description: A goodwill payment in dollars., range: [25, 400, 25], say: ["{} dollars"] }
  fault_percent: { description: The other driver's share of the blame in percent., range: [50, 100, 5], say: ["{} percent"] }
  car_class:
    description: The size of a hire car.
    choices: { compact: small, midsize: medium-sized, van: cargo-carrying }
    say: ["the {} class"]
  parts_grade:
    description: The sort of replacement parts to price.
    choices: { original: factory-made, aftermarket: third-party, recycled: second-hand }
    say: ["{} parts"]
  payment_method:
    description: How money is paid.
    choices: { transfer: bank wire, cheque: paper draft in the post }
    say: ["{}"]
  flatbed:
    description: Whether a flatbed truck must be used.
    choices: { true: required, false: not needed }
    say: ["a flatbed {}"]
  opening_bid: { description: The first bid asked for in dollars., range: [100, 2500, 100], say: ["{} dollars"] }
  annual_miles: { description: The miles driven in a year., range: [4000, 20000, 1000], say: ["{} miles a year"] }
  labour_rate: { description: An hourly labour rate in dollars., range: [55, 140, 5], say: ["{} dollars an hour"] }
  offer_days: { description: The days for which an offer stands., range: [7, 60], say: ["{} days"] }
  priority:
    description: How soon a referral is looked at.
    choices: { low: back-burner, normal: everyday, high: top }
    say: ["{} priority"]
  job_type:
    description: The sort of repair work.
    choices: { bodywork: dent and panel, mechanical: engine and gearbox, glass: windscreen }
    say: ["{} jobs"]
  gearbox:
    description: The transmission of a hire car.
    choices: { automatic: self-shifting, manual: stick-shift }
    say: ["{} transmission"]
  file_format:
    description: The format of a file that is sent.
    choices: { pdf: printable-document, xlsx: spreadsheet }
    say: ["{} format"]
  customer_id: { description: The id of a policyholder., pattern: "CUS-######", say: ["customer {}"] }
  broker_id: { description: The id of an insurance broker., pattern: "BRK-#####", say: ["broker {}"], noun: broker }
  insurer_id: { description: The id of another insurer., pattern: "CAR-#####", say: ["insurer {}"] }
  garage_id: { description: The id of an approved garage., pattern: "GAR-#####", say: ["garage {}"] }
  yard_id: { description: The id of a yard where damaged vehicles are stored., pattern: "YRD-#####", say: ["yard {}"] }
  sale_id: { description: The id of a salvage auction., pattern: "AUC-#####", say: ["auction {}"] }
  lender_id: { description: The id of a vehicle finance company., pattern: "LND-#####", say: ["lender {}"] }
  account_id: { description: The id of a policyholder's bank account., pattern: "ACC-#######" }
  photo_set_id: { description: The id of a set of damage photos., pattern: "PHO-######" }
  police_report_id: { description: The id of a police report., pattern: "PR-#######" }
  history_id: { description: The id of a policyholder's claims history report., pattern: "HIS-######" }
  deductible: { description: A policy's deductible in dollars., range: [100, 1500, 50] }
  outlay: { description: The total paid out on a claim in dollars., range: [500, 30000, 0.01] }
  loan_balance: { description: The finance still owed on a vehicle in dollars., range: [800, 25000, 0.01] }
  hire_days: { description: The days of car hire that a policy allows., range: [7, 30] }
  assessment_id: { description: The id of a damage assessment., pattern: "DMG-######" }
  estimate_id: { description: The id of a repair estimate., pattern: "EST-######" }
  write_off_id: { description: The id of a decision to write a vehicle off., pattern: "TL-######" }
  settlement_id: { description: The id of a settlement., pattern: "SET-######" }
  filing_id: { description: The id of a filing with the vehicle registry., pattern: "REG-######" }
  authority_id: { description: The id of a manager's authority to pay., pattern: "AUT-######" }
  payment_id: { description: The id of a settlement payment., pattern: "PAY-#######" }
  title_id: { description: The id of a salvage title., pattern: "SAL-######" }
  lot_id: { description: The id of a salvage auction lot., pattern: "LOT-#####" }
  reference: { description: A reference for what was done., pattern: "REF-########" }
  wait_days: { description: A wait in days., range: [0, 30] }
  premium: { description: A yearly premium in dollars., range: [400, 3500] }
  proceeds: { description: Expected sale proceeds in dollars., range: [200, 9000] }

tools:
  get_call_log:
    description: Returns the complaint that was lodged during a phone call.
    takes: { call_number: call_number }
    gives:
      complaint_number: { kind: complaint_number, noun: complaint, phrase: "the complaint lodged during {call_number}" }
    alike:
      - { name: get_call_wait_time, gives: seconds, description: Returns how long the caller was kept on hold during a phone call. }
  get_complaint:
    description: Returns the claim that a complaint is about.
    takes: { complaint_number: complaint_number }
    gives:
      claim_number: { kind: claim_number, noun: claim, phrase: "the claim at issue in {complaint_number}" }
    alike:
      - { name: get_complaint_deadline, gives: due_on, description: Returns the date by which the regulator expects a complaint to be answered. }
  get_claim:
    description: Returns the policy that a claim was made under and the insured vehicle that was damaged.
    takes: { claim_number: claim_number }
    gives:
      policy_number: { kind: policy_number, noun: policy, phrase: "the policy covering {claim_number}" }
      vehicle_number: { kind: vehicle_number, noun: vehicle, phrase: "the vehicle damaged in {claim_number}" }
    alike:
      - { name: get_claim_access_log, gives: entries, description: Lists the staff who have opened a claim's file. }
      - { name: get_claim_diary, gives: reminders, description: Lists the reminders that are set on a claim. }
  get_policy:
    description: Returns the customer who holds a policy and the broker who sold it.
    takes: { policy_number: policy_number }
    gives:
      customer_id: { kind: customer_id, noun: policyholder, phrase: "the holder of {policy_number}" }
      broker_id: { kind: broker_id, noun: broker, phrase: "the broker who sold {policy_number}" }
    alike:
      - { name: get_policy_wording, gives: text, description: Returns the standard legal wording of a policy. }
  get_cover_terms:
    description: Returns the deductible on a policy and how many days of car hire the policy allows.
    takes: { policy_number: policy_number }
    gives:
      deductible: { kind: deductible, noun: deductible, phrase: "the deductible on {policy_number}" }
      hire_days: { kind: hire_days, noun: hire period, phrase: "the hire period allowed by {policy_number}" }
    alike:
      - { name: get_cover_limit, gives: amount, description: Returns the most that a policy pays for harm to other people. }
      - { name: get_cover_abroad, gives: countries, description: Lists the foreign countries in which a policy is valid. }
  get_payout_account:
    description: Returns the bank account into which a policyholder is paid.
    takes: { customer_id: customer_id }
    gives:
      account_id: { kind: account_id, noun: account, phrase: "the bank account of {customer_id}" }
    alike:
      - { name: get_payout_tax_status, gives: status, description: Says whether tax is withheld from payments to a policyholder. }
  get_loss_history:
    description: Returns a report of a policyholder's past claims.
    takes: { customer_id: customer_id }
    optional: { lookback_years: { kind: years, default: 5 } }
    verb: pull
    gives:
      report_id: { kind: history_id, noun: claims history, phrase: "the[ last {lookback_years} of] claims history for {customer_id}" }
    alike:
      - { name: get_address_history, gives: addresses, description: Lists where a policyholder has lived. }
  get_third_party_carrier:
    description: Returns the company that insures the other driver in a claim.
    takes: { claim_number: claim_number }
    gives:
      insurer_id: { kind: insurer_id, noun: insurer, phrase: "the other driver's insurer in {claim_number}" }
    alike:
      - { name: get_third_party_witnesses, gives: names, description: Lists the bystanders who saw the accident in a claim. }
  get_claim_outlay:
    description: Totals what has been paid out on a claim so far.
    takes: { claim_number: claim_number }
    gives:
      amount: { kind: outlay, noun: total, phrase: "the total paid out on {claim_number}" }
    alike:
      - { name: get_claim_reserve, gives: amount, description: Returns the money set aside for a claim's future costs. }
  find_police_report:
    description: Finds the police report on the accident in a claim.
    takes: { claim_number: claim_number }
    gives:
      report_id: { kind: police_report_id, noun: police report, phrase: "the police report on {claim_number}" }
    alike:
      - { name: find_weather_report, gives: conditions, description: Finds what the weather was at the time of the accident in a claim. }
  get_damage_photos:
    description: Returns the latest photos of the damage to a vehicle.
    takes: { vehicle_number: vehicle_number }
    verb: pull
    gives:
      photo_set_id: { kind: photo_set_id, noun: photo set, phrase: "the damage photos of {vehicle_number}" }
    alike:
      - { name: get_brochure_photos, gives: urls, description: Returns the maker's publicity pictures of a vehicle's model. }
  get_vehicle_whereabouts:
    description: Returns the yard where a damaged vehicle is stored.
    takes: { vehicle_number: vehicle_number }
    gives:
      yard_id: { kind: yard_id, noun: yard, phrase: "the yard storing {vehicle_number}" }
    alike:
      - { name: get_vehicle_origin, gives: country, description: Returns the country in which a vehicle was built. }
  find_approved_repairer:
    description: Finds the best approved garage for repairing a vehicle.
    takes: { vehicle_number: vehicle_number }
    optional: { radius_miles: { kind: miles, default: 25 } }
    gives:
      garage_id: { kind: garage_id, noun: garage, phrase: "the best approved garage[, at most {radius_miles} away,] for {vehicle_number}" }
    excludes: [declare_total_loss]
    alike:
      - { name: find_scrap_yards, gives: yards, description: Lists the scrap yards near a vehicle. }
  get_lienholder:
    description: Returns the finance company that lent the money for a vehicle.
    takes: { vehicle_number: vehicle_number }
    gives:
      lender_id: { kind: lender_id, noun: lender, phrase: "the lender that financed {vehicle_number}" }
    alike:
      - { name: get_past_keepers, gives: names, description: Lists the people who owned a vehicle before. }
  get_finance_balance:
    description: Returns how much is still owed on the loan for a vehicle.
    takes: { vehicle_number: vehicle_number }
    gives:
      amount: { kind: loan_balance, noun: loan balance, phrase: "the loan balance on {vehicle_number}" }
    alike:
      - { name: get_finance_rate, gives: percent, description: Returns the interest rate of the loan for a vehicle. }
  find_salvage_sale:
    description: Finds the next salvage auction near a storage yard.
    takes: { yard_id: yard_id }
    gives:
      sale_id: { kind: sale_id, noun: auction, phrase: "the next auction near {yard_id}" }
    alike:
      - { name: find_salvage_results, gives: prices, description: Lists the prices reached at past auctions near a storage yard. }
  get_repairer_lead_time:
    description: Returns how many days it will be before a garage can take on a new job.
    takes: { garage_id: garage_id }
    optional: { job_type: { kind: job_type, default: bodywork } }
    gives:
      days: { kind: wait_days, noun: wait }
    ask: ["tell me the waiting time at {garage_id}[ for {job_type}]", "let me know how soon a new job could start at {garage_id}[, looking only at {job_type}]"]
    alike:
      - { name: get_repairer_labour_rate, gives: hourly_rate, description: Returns what a garage charges for an hour's work. }
  project_renewal_premium:
    description: Works out what a policy will cost at renewal, given a claims history.
    takes: { policy_number: policy_number, history_id: history_id }
    optional: { annual_miles: { kind: annual_miles, default: 10000 } }
    gives:
      amount: { kind: premium, noun: premium }
    ask: ["tell me the renewal premium for {policy_number} given {history_id}[, assuming {annual_miles}]", "let me know what {policy_number} will cost to renew in light of {history_id}[, at {annual_miles}]"]
    alike:
      - { name: project_lapse_risk, gives: percent, description: "Estimates how likely a policy is to be dropped by its holder, given a claims history." }
  forecast_salvage_proceeds:
    description: Predicts what a salvage auction lot will sell for.
    takes: { lot_id: lot_id }
    gives:
      amount: { kind: proceeds, noun: sale price }
    ask: ["tell me the expected sale price of {lot_id}", "let me know what {lot_id} is likely to fetch"]
    alike:
      - { name: forecast_salvage_storage, gives: days, description: Predicts how long a salvage auction lot will stay in the yard. }

  dispatch_recovery_truck:
    description: Tows a damaged vehicle from a storage yard to a garage.
    takes: { vehicle_number: vehicle_number, yard_id: yard_id, garage_id: garage_id, date: date }
    optional: { flatbed: { kind: flatbed, default: false } }
    changes: tow booked
    gives: { job_id: { kind: reference, noun: tow } }
    ask: ["book a tow on {date} for {vehicle_number} from {yard_id} to {garage_id}[, with {flatbed}]", "get {vehicle_number} towed on {date} from {yard_id} to {garage_id}[, with {flatbed}]"]
    alike:
      - { name: quote_recovery_truck, gives: price, description: "Prices a tow to a garage, and books nothing." }
  issue_repair_instruction:
    description: Instructs a garage to repair a vehicle.
    takes: { vehicle_number: vehicle_number, garage_id: garage_id }
    optional: { photo_set_id: { kind: photo_set_id }, deductible_to_collect: { kind: deductible }, parts: { kind: parts_grade, default: original } }
    changes: repair instructed
    gives: { instruction_id: { kind: reference, noun: instruction } }
    ask: ["instruct {garage_id} to repair {vehicle_number}[, attaching {photo_set_id}][, with {deductible_to_collect} to be collected][, specifying {parts}]", "get {vehicle_number} fixed by {garage_id}[, sending along {photo_set_id}][, leaving them to collect {deductible_to_collect}][, sticking to {parts}]"]
    excludes: [settle_vehicle_loan, issue_deductible_refund, run_desktop_assessment]
    alike:
      - { name: issue_valet_instruction, gives: instruction_id, writes: true, description: Instructs a garage to wash and clean a vehicle. }
  create_rental_booking:
    description: Books a hire car for a policyholder.
    takes: { customer_id: customer_id, days: hire_days, start_date: date }
    optional: { car_class: { kind: car_class, default: compact }, gearbox: { kind: gearbox, default: automatic } }
    changes: hire car booked
    gives: { booking_id: { kind: reference, noun: booking } }
    ask: ["book a hire car[ in {car_class}] from {start_date} for {customer_id}, to run for {days}[, with {gearbox}]", "put {customer_id} in a rental[ from {car_class}] starting {start_date}, for {days}[, with {gearbox}]"]
    alike:
      - { name: create_transit_pass, gives: pass_id, writes: true, description: Issues a policyholder a bus and rail pass for some days. }
  issue_deductible_refund:
    description: Pays a deductible back into a policyholder's bank account.
    takes: { amount: deductible, account_id: account_id }
    changes: deductible refunded
    gives: { refund_id: { kind: reference, noun: refund } }
    ask: ["refund {amount} to {account_id}", "pay {amount} back into {account_id}"]
    alike:
      - { name: issue_deductible_debit, gives: debit_id, writes: true, description: Takes a deductible out of a policyholder's bank account. }
  issue_goodwill_payment:
    description: Pays a sum into a policyholder's bank account as an apology for poor service.
    takes: { account_id: account_id, amount: goodwill_amount }
    changes: goodwill paid
    gives: { transfer_id: { kind: reference, noun: goodwill payment } }
    ask: ["pay {amount} as a goodwill gesture into {account_id}", "say sorry with {amount} paid into {account_id}"]
    excludes: [create_investigation_referral]
    alike:
      - { name: issue_interest_payment, gives: transfer_id, writes: true, description: Pays statutory interest into a policyholder's bank account. }
  send_subrogation_demand:
    description: Demands that another insurer repay what was paid out on a claim.
    takes: { insurer_id: insurer_id, amount: outlay, fault_percent: fault_percent }
    optional: { reply_days: { kind: days, default: 30 }, police_report_id: { kind: police_report_id } }
    changes: repayment demanded
    gives: { demand_id: { kind: reference, noun: demand } }
    ask: ["demand {fault_percent} of {amount} from {insurer_id}[, allowing {reply_days} for a reply][, enclosing {police_report_id}]", "go after {insurer_id} for {fault_percent} of {amount}[, giving them {reply_days} to answer][, with {police_report_id} enclosed]"]
    alike:
      - { name: send_subrogation_waiver, gives: waiver_id, writes: true, description: Tells another insurer that a share of an outlay will not be pursued. }
  settle_vehicle_loan:
    description: Pays a finance company what is still owed on a vehicle.
    takes: { lender_id: lender_id, amount: loan_balance }
    optional: { method: { kind: payment_method, default: transfer } }
    changes: loan paid off
    gives: { payoff_id: { kind: reference, noun: payoff } }
    ask: ["pay {amount} to {lender_id}[ by {method}]", "clear {amount} with {lender_id}[, paying by {method}]"]
    excludes: [find_approved_repairer, dispatch_recovery_truck]
    alike:
      - { name: dispute_vehicle_loan, gives: dispute_id, writes: true, description: Tells a finance company that its figure for a loan is contested. }
  create_investigation_referral:
    description: Refers a claim to the special investigations unit.
    takes: { claim_number: claim_number }
    optional: { history_id: { kind: history_id }, police_report_id: { kind: police_report_id }, priority: { kind: priority, default: normal } }
    changes: claim referred for investigation
    gives: { referral_id: { kind: reference, noun: referral } }
    ask: ["refer {claim_number} to special investigations[, attaching {history_id}][, citing {police_report_id}][, at {priority}]", "get the investigators looking at {claim_number}[, with {history_id} attached][, pointing them to {police_report_id}][, at {priority}]"]
    excludes: [obtain_payment_authority, settle_vehicle_loan, issue_deductible_refund]
    alike:
      - { name: create_training_example, gives: example_id, writes: true, description: Saves an anonymous copy of a claim for training new staff. }
  send_broker_loss_run:
    description: Sends a policyholder's claims history to a broker.
    takes: { broker_id: broker_id, history_id: history_id }
    optional: { file_format: { kind: file_format, default: pdf } }
    changes: claims history sent
    gives: { message_id: { kind: reference, noun: message } }
    ask: ["send {history_id} to {broker_id}[, in {file_format}]", "get {history_id} over to {broker_id}[, in {file_format}]"]
    alike:
      - { name: revoke_broker_loss_run, gives: revocation_id, writes: true, description: Takes away a broker's access to a claims history. }

  run_desktop_assessment:
    description: Assesses the damage to a vehicle remotely and files the assessment.
    takes: { vehicle_number: vehicle_number }
    optional: { photo_set_id: { kind: photo_set_id } }
    changes: damage assessed
    gives: { assessment_id: { kind: assessment_id, noun: assessment } }
    ask: ["assess the damage to {vehicle_number}[, using {photo_set_id}]", "size up the harm done to {vehicle_number}[, going by {photo_set_id}]"]
    alike:
      - { name: run_recall_lookup, gives: recalls, description: Lists the maker's safety recalls for a vehicle. }
  create_repair_estimate:
    description: Prices the repairs in a damage assessment and files the estimate.
    takes: { assessment_id: assessment_id }
    optional: { parts: { kind: parts_grade, default: original }, labour_rate: { kind: labour_rate, default: 75 } }
    changes: repairs estimated
    gives: { estimate_id: { kind: estimate_id, noun: estimate } }
    ask: ["draw up a repair estimate from {assessment_id}[ using {parts}][, with labour at {labour_rate}]", "price the repairs in {assessment_id}[ with {parts}][, with labour at {labour_rate}]"]
    alike:
      - { name: create_safety_advisory, gives: advisory_id, writes: true, description: Writes a note on whether the vehicle in a damage assessment is safe to drive. }
  declare_total_loss:
    description: Writes a vehicle off because its repair estimate is too high.
    takes: { estimate_id: estimate_id }
    changes: vehicle written off
    gives: { write_off_id: { kind: write_off_id, noun: write-off } }
    ask: ["record a write-off on the basis of {estimate_id}", "write the car off on the back of {estimate_id}"]
    excludes: [dispatch_recovery_truck, issue_repair_instruction, get_repairer_lead_time]
    alike:
      - { name: declare_estimate_void, gives: notice_id, writes: true, description: Withdraws a repair estimate that was made in error. }
  prepare_settlement_offer:
    description: Prepares the cash settlement for a vehicle that was written off.
    takes: { write_off_id: write_off_id }
    optional: { deductible: { kind: deductible }, valid_days: { kind: offer_days, default: 30 } }
    changes: settlement prepared
    gives: { settlement_id: { kind: settlement_id, noun: settlement } }
    ask: ["prepare a cash settlement for {write_off_id}[, less {deductible}][, valid for {valid_days}]", "put together a cash settlement for {write_off_id}[, taking off {deductible}][, good for {valid_days}]"]
    alike:
      - { name: prepare_replacement_order, gives: order_id, writes: true, description: "Orders a new car in place of one that was written off, with no cash paid." }
  notify_vehicle_registry:
    description: Reports a write-off to the state vehicle registry.
    takes: { write_off_id: write_off_id }
    changes: registry notified
    gives: { filing_id: { kind: filing_id, noun: registry filing } }
    ask: ["report {write_off_id} to the vehicle registry", "let the vehicle registry know about {write_off_id}"]
    alike:
      - { name: notify_reinsurer, gives: advice_id, writes: true, description: Reports a write-off to the reinsurer. }
  obtain_payment_authority:
    description: Gets a claims manager's authorisation for a settlement.
    takes: { settlement_id: settlement_id }
    changes: settlement authorised
    gives: { authority_id: { kind: authority_id, noun: authorisation } }
    ask: ["get a manager's authorisation for {settlement_id}", "have a manager authorise {settlement_id}"]
    alike:
      - { name: obtain_tax_opinion, gives: opinion_id, writes: true, description: Asks the tax team how a settlement should be reported. }
  disburse_settlement:
    description: Pays out a settlement that has been authorised.
    takes: { authority_id: authority_id }
    optional: { method: { kind: payment_method, default: transfer } }
    changes: settlement paid
    gives: { payment_id: { kind: payment_id, noun: payout } }
    ask: ["make the payout[ by {method}] on the strength of {authority_id}", "release the money[ by {method}], relying on {authority_id}"]
    alike:
      - { name: simulate_disbursement, gives: ledger_lines, description: "Shows how paying a settlement would be booked, and pays nothing." }
  register_salvage_title:
    description: Takes ownership of a wreck once its settlement has been paid.
    takes: { payment_id: payment_id }
    changes: salvage title taken
    gives: { title_id: { kind: title_id, noun: salvage title } }
    ask: ["take out a salvage title on the wreck covered by {payment_id}", "get the wreck titled in our name following {payment_id}"]
    alike:
      - { name: register_owner_retention, gives: retention_id, writes: true, description: Records that the policyholder keeps the wreck after a settlement is paid. }
  create_auction_lot:
    description: Enters the wreck on a salvage title into an auction.
    takes: { title_id: title_id, sale_id: sale_id }
    optional: { opening_bid: { kind: opening_bid, default: 100 } }
    changes: wreck listed for auction
    gives: { lot_id: { kind: lot_id, noun: lot } }
    ask: ["enter the wreck on {title_id} as a lot in {sale_id}[, opening at {opening_bid}]", "use {title_id} to put the wreck up as a lot at {sale_id}[, with bids starting at {opening_bid}]"]
    alike:
      - { name: withdraw_auction_lot, gives: withdrawal_id, writes: true, description: Takes the wreck on a salvage title out of an auction. }
  create_crushing_order:
    description: Has the wreck on a salvage title crushed, once the vehicle registry has been told of the write-off.
    takes: { title_id: title_id, filing_id: filing_id, date: date }
    changes: wreck sent for crushing
    gives: { order_id: { kind: reference, noun: crushing } }
    ask: ["have the wreck on {title_id} crushed on {date}, citing {filing_id}", "send the wreck on {title_id} to the crusher on {date}, quoting {filing_id}"]
    excludes: [create_auction_lot]
    alike:
      - { name: create_wreck_donation, gives: donation_id, writes: true, description: Gives the wreck on a salvage title to a fire service for training. }
