domain: clinic-administration
prefix: clinic
openers:
  - Clinic office here.
  - I'm covering for the practice manager.
  - This was on the overnight message list.
  - One more before we close for the day.

# Clinicians, insurers and billers have no noun, so that no plan is repeated for a second one.
kinds:
  appointment_number: { description: The number of an upcoming appointment., pattern: "APT-#######", say: ["appointment {}"], noun: appointment }
  referral_number: { description: The number of an outgoing referral., pattern: "RFL-######", say: ["referral {}"], noun: referral }
  claim_number: { description: The number of an insurance claim., pattern: "CLM-########", say: ["claim {}"], noun: claim }
  denial_number: { description: The number of an insurer's denial notice., pattern: "DEN-######", say: ["denial {}", "denial notice {}"], noun: denial }
  visit_format:
    description: How a visit takes place.
    choices: { office: face-to-face, video: webcam, phone: voice-only }
    say: ["{}"]
  day_part:
    description: The part of the day.
    choices: { any: any-time, morning: pre-noon, afternoon: after-lunch, evening: end-of-day }
    say: ["{}"]
  channel:
    description: How a message is delivered.
    choices: { portal: the patient website, sms: text message, post: paper mail }
    say: ["{}"]
  priority:
    description: How quickly a request should be handled.
    choices: { routine: everyday, expedited: fast-track }
    say: ["{} priority"]
  audit_scope:
    description: Which lines of a charge sheet are audited.
    choices: { all: all of the, denied: just the refused, modified: just the edited }
    say: ["{} lines"]
  send_receipt:
    description: Whether the cardholder is sent a receipt.
    choices: { true: with a receipt sent afterwards, false: without sending a receipt }
    say: ["{}"]
  visit_minutes: { description: The length of a visit in minutes., range: [10, 60, 5], say: ["{} minutes"] }
  visit_count: { description: A number of visits., range: [2, 12], say: ["{} visits"] }
  instalments: { description: A number of monthly instalments., range: [3, 18], say: ["{} monthly instalments"] }
  wait_days: { description: The days to wait before following up., range: [7, 45], say: ["{} days"] }
  period_days: { description: How many days to look back., range: [30, 180, 15], say: ["{} days"] }
  start_date: { description: The date of the first instalment., date: true, say: ["{}"] }
  due_date: { description: The date by which something is due., date: true, say: ["{}"] }
  ticket_number: { description: The number of a billing help desk ticket., pattern: "BT-######", say: ["billing ticket {}"], noun: ticket }
  biller_id: { description: The id of a member of the billing staff., pattern: "BIL-#####", say: ["biller {}"] }
  waitlist_weeks: { description: The weeks for which a waiting list entry stays open., range: [2, 12], say: ["{} weeks"] }
  forms_date: { description: The date by which forms must be returned., date: true, say: ["{}"] }
  posting_date: { description: The ledger date of a posting., date: true, say: ["{}"] }
  form_pack:
    description: A pack of forms for a patient to fill in.
    choices: { registration: new-patient sign-up, insurance: coverage details, privacy: data protection }
    say: ["the {} forms"]
  claim_format:
    description: The form in which a claim is filed.
    choices: { electronic: digital, paper: hard-copy }
    say: ["{} form"]
  strict:
    description: Whether warnings fail a claim as errors do.
    choices: { true: treating warnings as errors, false: letting warnings pass }
    say: ["{}"]
  notify:
    description: Whether the biller is told by email.
    choices: { true: emailing them about it, false: without emailing them }
    say: ["{}"]
  patient_id: { description: A patient's record number., pattern: "MRN-#######", say: ["patient {}"], noun: patient }
  clinician_id: { description: The id of one of the clinic's clinicians., pattern: "CLN-#####", say: ["clinician {}"] }
  practice_id: { description: The id of an outside specialist practice., pattern: "PRC-#####", say: ["specialist practice {}"], noun: practice }
  fax_line_id: { description: The id of a verified fax line., pattern: "FAX-#####" }
  policy_id: { description: The id of an insurance policy., pattern: "POL-########" }
  card_token: { description: The token of a stored payment card., pattern: "TOK-##########" }
  bill_payer_id: { description: The id of the person responsible for a patient's bills., pattern: "RP-######" }
  session_id: { description: The id of a clinician's session that has room for more patients., pattern: "SES-#######" }
  interpreter_id: { description: The id of an interpreter., pattern: "INT-####" }
  consent_id: { description: The id of a signed consent to share records., pattern: "CON-######" }
  letter_id: { description: The id of a referral letter., pattern: "LTR-######" }
  visit_id: { description: The id of a completed visit., pattern: "VIS-#######", say: ["visit {}"], noun: visit }
  payer_id: { description: The id of an insurer., pattern: "PAY-#####", say: ["insurer {}"] }
  charge_sheet_id: { description: The id of a visit's charge sheet., pattern: "CHS-######" }
  attendance_id: { description: The id of a visit's signed proof of attendance., pattern: "ATT-######" }
  balance_dollars: { description: What a patient owes in dollars., range: [20, 4000, 0.01] }
  copay_dollars: { description: A copay in dollars., range: [10, 80, 5] }
  no_show_percent: { description: The share of appointments missed in percent., range: [0, 25, 0.1] }
  audit_id: { description: The id of a coding audit., pattern: "AUD-#####" }
  correction_id: { description: The id of a posted charge correction., pattern: "COR-#####" }
  replacement_id: { description: The id of a replacement claim., pattern: "RPL-######" }
  scrub_id: { description: The id of a claim's scrub report., pattern: "SCR-#####" }
  signoff_id: { description: The id of a billing sign-off., pattern: "SGN-#####" }
  submission_id: { description: The id of a submission to an insurer., pattern: "SUB-######" }
  follow_up_id: { description: The id of a follow-up task., pattern: "FUP-#####" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }

tools:
  get_appointment:
    description: Returns the patient and the clinician of an upcoming appointment.
    takes: { appointment_number: appointment_number }
    gives:
      patient_id: { kind: patient_id, noun: patient, phrase: "the patient booked for {appointment_number}" }
      clinician_id: { kind: clinician_id, noun: clinician, phrase: "the clinician taking {appointment_number}" }
    excludes: [get_referral, get_claim]
    alike:
      - { name: get_appointment_room, gives: room, description: Returns the room that is set aside for an appointment. }
      - { name: get_appointment_history, gives: changes, description: Lists the past changes to an appointment. }
  get_referral:
    description: Returns the patient who is referred, the outside practice that is to see them, and the referral letter.
    takes: { referral_number: referral_number }
    gives:
      patient_id: { kind: patient_id, noun: patient, phrase: "the patient named in {referral_number}" }
      practice_id: { kind: practice_id, noun: practice, phrase: "the practice receiving {referral_number}" }
      letter_id: { kind: letter_id, noun: letter, phrase: "the letter written for {referral_number}" }
    excludes: [get_claim, update_appointment_session]
    alike:
      - { name: get_referral_expiry, gives: expires_on, description: Returns the date on which a referral lapses. }
  get_billing_ticket:
    description: Returns the denial notice that a billing help desk ticket asks about.
    takes: { ticket_number: ticket_number }
    gives:
      denial_number: { kind: denial_number, noun: denial, phrase: "the denial queried in {ticket_number}" }
    alike:
      - { name: get_billing_ticket_age, gives: days_open, description: Returns how long a billing help desk ticket has been open. }
  get_denial:
    description: Returns the claim that an insurer's denial notice refuses.
    takes: { denial_number: denial_number }
    gives:
      claim_number: { kind: claim_number, noun: claim, phrase: "the claim refused in {denial_number}" }
    alike:
      - { name: get_denial_deadline, gives: deadline, description: Returns the last day on which a denial can be contested. }
  get_claim:
    description: Returns the visit that a claim bills for and the insurer that it was sent to.
    takes: { claim_number: claim_number }
    gives:
      visit_id: { kind: visit_id, noun: visit, phrase: "the visit billed on {claim_number}" }
      payer_id: { kind: payer_id, noun: insurer, phrase: "the insurer that received {claim_number}" }
    alike:
      - { name: get_claim_notes, gives: notes, description: Lists the remarks that billing staff have left on a claim. }
  get_insurance_policy:
    description: Returns the insurance policy that covers a patient now.
    takes: { patient_id: patient_id }
    gives:
      policy_id: { kind: policy_id, noun: policy, phrase: "the policy covering {patient_id}" }
    alike:
      - { name: get_lapsed_policies, gives: policies, description: Lists the insurance policies that a patient no longer holds. }
  get_account_balance:
    description: Returns what a patient owes the clinic.
    takes: { patient_id: patient_id }
    gives:
      amount: { kind: balance_dollars, noun: balance, phrase: "the balance owed by {patient_id}" }
    ask: ["tell me the balance owed by {patient_id}", "let me know how much is still to be paid by {patient_id}"]
    alike:
      - { name: get_account_payments, gives: payments, description: Lists the payments that a patient has already made. }
  get_stored_card:
    description: Returns the payment card that is kept on file for a patient.
    takes: { patient_id: patient_id }
    gives:
      card_token: { kind: card_token, noun: card, phrase: "the card on file for {patient_id}" }
    alike:
      - { name: get_stored_photo_id, gives: document, description: Returns the identity document that is kept on file for a patient. }
  get_responsible_party:
    description: Returns the person who is responsible for paying a patient's bills.
    takes: { patient_id: patient_id }
    gives:
      party_id: { kind: bill_payer_id, noun: bill payer, phrase: "the person who pays the bills for {patient_id}" }
    alike:
      - { name: get_emergency_contact, gives: contact, description: Returns the person to call if a patient has an emergency. }
  get_primary_clinician:
    description: Returns the clinician with whom a patient is registered.
    takes: { patient_id: patient_id }
    gives:
      clinician_id: { kind: clinician_id, noun: primary clinician, phrase: "the primary clinician of {patient_id}" }
    alike:
      - { name: get_primary_pharmacy, gives: pharmacy, description: Returns the pharmacy that a patient prefers. }
  get_covering_clinician:
    description: Returns the colleague who covers for a clinician who is away.
    takes: { clinician_id: clinician_id }
    gives:
      cover_id: { kind: clinician_id, noun: colleague, phrase: "the colleague covering for {clinician_id}" }
    alike:
      - { name: get_clinician_leave, gives: dates, description: Lists the dates on which a clinician will be away. }
  find_next_opening:
    description: Finds a clinician's earliest session that has room for more patients.
    takes: { clinician_id: clinician_id }
    optional: { day_part: { kind: day_part, default: any } }
    gives:
      session_id: { kind: session_id, noun: session, phrase: "the next open[ {day_part}] session with {clinician_id}" }
    ask: ["tell me the next open[ {day_part}] session with {clinician_id}", "let me know the soonest[ {day_part}] session with room in the diary of {clinician_id}"]
    alike:
      - { name: find_overbooked_sessions, gives: sessions, description: Finds a clinician's sessions that hold more patients than they should. }
  get_preferred_interpreter:
    description: Returns the interpreter whom a patient usually has at visits.
    takes: { patient_id: patient_id }
    gives:
      interpreter_id: { kind: interpreter_id, noun: interpreter, phrase: "the usual interpreter for {patient_id}" }
    alike:
      - { name: get_preferred_name, gives: name, description: Returns the name by which a patient likes to be called. }
  get_sharing_consent:
    description: Returns a patient's signed consent to share records with outside parties.
    takes: { patient_id: patient_id }
    verb: pull
    gives:
      consent_id: { kind: consent_id, noun: consent, phrase: "the record-sharing consent signed by {patient_id}" }
    alike:
      - { name: get_marketing_consent, gives: opted_in, description: Says whether a patient has agreed to receive the clinic's newsletter. }
  get_practice_fax:
    description: Returns the verified fax line of an outside specialist practice.
    takes: { practice_id: practice_id }
    gives:
      fax_line_id: { kind: fax_line_id, noun: fax line, phrase: "the fax line of {practice_id}" }
    alike:
      - { name: get_practice_hours, gives: hours, description: Returns the opening hours of an outside specialist practice. }
  get_charge_sheet:
    description: Returns the sheet of coded charges for a completed visit.
    takes: { visit_id: visit_id }
    verb: pull
    gives:
      sheet_id: { kind: charge_sheet_id, noun: charge sheet, phrase: "the charge sheet for {visit_id}" }
    alike:
      - { name: get_supplies_sheet, gives: supplies, description: Lists the stockroom supplies that need replacing after a visit. }
  get_attendance_proof:
    description: Returns the signed proof that a patient attended a visit.
    takes: { visit_id: visit_id }
    verb: pull
    gives:
      proof_id: { kind: attendance_id, noun: proof of attendance, phrase: "the proof of attendance for {visit_id}" }
    alike:
      - { name: get_visit_feedback, gives: feedback, description: Returns the satisfaction survey filled in after a visit. }
  get_payer_biller:
    description: Returns the biller who looks after the clinic's dealings with an insurer.
    takes: { payer_id: payer_id }
    gives:
      biller_id: { kind: biller_id, noun: biller, phrase: "the biller who looks after {payer_id}" }
    ask: ["tell me which biller looks after {payer_id}", "let me know who in billing deals with {payer_id}"]
    alike:
      - { name: get_payer_helpline, gives: phone, description: Returns the phone number of an insurer's own help desk. }
  get_policy_copay:
    description: Returns the copay that an insurance policy sets for a visit.
    takes: { policy_id: policy_id }
    optional: { format: { kind: visit_format, default: office } }
    gives:
      amount: { kind: copay_dollars, noun: copay }
    ask: ["tell me the copay[ for {format} visits] under {policy_id}", "let me know what the copay comes to[ for {format} visits] on {policy_id}"]
    alike:
      - { name: get_policy_deductible, gives: deductible, description: Returns the yearly deductible of an insurance policy. }
  get_no_show_rate:
    description: Returns the share of a clinician's recent appointments that patients missed.
    takes: { clinician_id: clinician_id }
    optional: { period_days: { kind: period_days, default: 90 } }
    gives:
      percent: { kind: no_show_percent, noun: no-show rate }
    ask: ["tell me the no-show rate[ over the past {period_days}] of {clinician_id}", "let me know how often patients have failed to turn up[ in the last {period_days}] for {clinician_id}"]
    alike:
      - { name: get_late_start_rate, gives: late_percent, description: Returns the share of a clinician's recent appointments that started late. }

  create_booking:
    description: Books a new visit for a patient in an open session, leaving any other appointments as they are.
    takes: { patient_id: patient_id, session_id: session_id, duration_minutes: visit_minutes }
    optional: { format: { kind: visit_format, default: office }, interpreter_id: { kind: interpreter_id } }
    changes: visit booked
    gives: { booking_id: { kind: receipt_id, noun: booking } }
    ask: ["book a new[ {format}] visit of {duration_minutes} for {patient_id} in {session_id}[, with {interpreter_id} attending]", "fit {patient_id} in for an extra[ {format}] visit of {duration_minutes}, using {session_id}[, and bring in {interpreter_id}]"]
    excludes: [update_appointment_session]
    alike:
      - { name: create_standby_entry, gives: entry_id, writes: true, description: "Puts a patient on the standby list for a session, and books nothing." }
  update_appointment_session:
    description: Moves an existing appointment to another session.
    takes: { appointment_number: appointment_number, session_id: session_id }
    optional: { notify_by: { kind: channel, default: portal }, interpreter_id: { kind: interpreter_id } }
    changes: appointment moved
    gives: { move_id: { kind: receipt_id, noun: move } }
    ask: ["move {appointment_number} to {session_id}[, with {interpreter_id} attending][, notifying the patient via {notify_by}]", "switch {appointment_number} over to {session_id}[, bringing in {interpreter_id}][, and let the patient know via {notify_by}]"]
    excludes: [get_primary_clinician]
    alike:
      - { name: check_appointment_session, gives: fits, description: "Says whether an appointment would fit in another session, and moves nothing." }
  create_waitlist_entry:
    description: Puts a patient on a clinician's waiting list for cancellations.
    takes: { patient_id: patient_id, clinician_id: clinician_id }
    optional: { open_weeks: { kind: waitlist_weeks, default: 4 }, interpreter_id: { kind: interpreter_id } }
    changes: patient waitlisted
    gives: { entry_id: { kind: receipt_id, noun: waiting list entry } }
    ask: ["put {patient_id}[, for {open_weeks},] on the waiting list of {clinician_id}[, noting {interpreter_id}]", "line {patient_id} up for any cancellation[ in the next {open_weeks}] with {clinician_id}[, and make a note of {interpreter_id}]"]
    excludes: [create_booking, update_appointment_session]
    alike:
      - { name: create_panel_transfer, gives: transfer_id, writes: true, description: Registers a patient permanently with a different clinician. }
  send_form_pack:
    description: Sends a patient a pack of forms to fill in by a date.
    takes: { patient_id: patient_id, pack: form_pack, return_by: forms_date }
    optional: { channel: { kind: channel, default: portal } }
    changes: forms sent
    gives: { mailing_id: { kind: receipt_id, noun: mailing } }
    ask: ["send {pack}[ via {channel}], due back {return_by}, to {patient_id}", "ask {patient_id}[, via {channel},] to fill in {pack} by {return_by}"]
    alike:
      - { name: waive_form_pack, gives: waiver_id, writes: true, description: Excuses a patient from a pack of forms until a date. }
  create_card_payment:
    description: Charges a patient's balance to a stored card in one payment.
    takes: { card_token: card_token, amount: balance_dollars }
    optional: { send_receipt: { kind: send_receipt, default: true } }
    changes: card charged
    gives: { payment_id: { kind: receipt_id, noun: payment } }
    ask: ["charge {amount} to {card_token}[, {send_receipt}]", "put the whole of {amount} on {card_token}[, {send_receipt}]"]
    excludes: [create_payment_plan, send_payment_reminder]
    alike:
      - { name: create_card_refund, gives: refund_id, writes: true, description: Pays an amount back to a stored card. }
  create_payment_plan:
    description: Spreads a patient's balance over monthly instalments taken from a stored card.
    takes: { amount: balance_dollars, card_token: card_token, instalments: instalments, start_date: start_date }
    changes: payment plan set up
    gives: { plan_id: { kind: receipt_id, noun: payment plan } }
    ask: ["split {amount} into {instalments}, starting {start_date}, on {card_token}", "collect {amount} in {instalments} from {start_date}, using {card_token}"]
    excludes: [send_payment_reminder]
    alike:
      - { name: preview_payment_plan, gives: schedule, description: "Shows what the instalments of a payment plan would be, and sets nothing up." }
  send_payment_reminder:
    description: Reminds the person responsible for a patient's bills to pay a balance by a date.
    takes: { party_id: bill_payer_id, amount: balance_dollars, due_date: due_date }
    optional: { channel: { kind: channel, default: portal } }
    changes: payment reminder sent
    gives: { reminder_id: { kind: receipt_id, noun: reminder } }
    ask: ["remind {party_id}[ via {channel}] to settle {amount} by {due_date}", "nudge {party_id}[ via {channel}] about clearing {amount} by {due_date}"]
    alike:
      - { name: open_collections_case, gives: case_id, writes: true, description: Hands a person's unpaid balance to a debt collection agency. }
  send_referral_fax:
    description: Faxes a referral letter to a verified fax line.
    takes: { letter_id: letter_id, fax_line_id: fax_line_id }
    optional: { consent_id: { kind: consent_id } }
    changes: referral faxed
    gives: { fax_id: { kind: receipt_id, noun: fax } }
    ask: ["send {letter_id} to {fax_line_id}[, together with {consent_id}]", "get {letter_id} over to {fax_line_id}[, with {consent_id} attached]"]
    alike:
      - { name: print_referral_cover_sheet, gives: print_job_id, writes: true, description: "Prints a fax cover sheet for a referral letter, and sends nothing." }
  request_prior_authorization:
    description: Asks the insurer behind a policy to authorize visits to an outside specialist practice, in a clinician's name.
    takes: { policy_id: policy_id, practice_id: practice_id, clinician_id: clinician_id, visits: visit_count }
    optional: { priority: { kind: priority, default: routine }, consent_id: { kind: consent_id } }
    changes: prior authorization requested
    gives: { request_id: { kind: receipt_id, noun: request } }
    ask: ["apply[ at {priority}] under {policy_id} for authorization of {visits} to {practice_id}, in the name of {clinician_id}[, attaching {consent_id}]", "put in[, at {priority},] for pre-approval of {visits} to {practice_id} under {policy_id}, on behalf of {clinician_id}[, with {consent_id} attached]"]
    alike:
      - { name: estimate_specialist_costs, gives: estimate, description: Estimates what a patient would pay under a policy for visits to an outside practice. }
  upload_payer_document:
    description: Uploads a visit's proof of attendance to an insurer's portal.
    takes: { payer_id: payer_id, proof_id: attendance_id }
    optional: { priority: { kind: priority, default: routine }, charge_sheet_id: { kind: charge_sheet_id } }
    changes: proof of attendance uploaded
    gives: { upload_id: { kind: receipt_id, noun: upload } }
    ask: ["upload {proof_id}[ at {priority}] to {payer_id}[, together with {charge_sheet_id}]", "get {proof_id} over[ at {priority}] to {payer_id}[, with {charge_sheet_id} attached]"]
    alike:
      - { name: validate_payer_document, gives: problems, description: "Says whether an insurer's portal would accept a document's format, and uploads nothing." }

  run_coding_audit:
    description: Audits the billing codes on a charge sheet and files the findings.
    takes: { sheet_id: charge_sheet_id }
    optional: { scope: { kind: audit_scope, default: all }, proof_id: { kind: attendance_id } }
    changes: coding audited
    gives: { audit_id: { kind: audit_id, noun: audit } }
    ask: ["audit the coding of[ {scope} on] {sheet_id}[, attaching {proof_id}]", "put[ {scope} on] {sheet_id} through a coding audit[, with {proof_id} attached]"]
    alike:
      - { name: run_price_comparison, gives: comparison, description: Compares the prices on a charge sheet with regional averages. }
  post_charge_correction:
    description: Posts to the ledger the correction that a coding audit calls for.
    takes: { audit_id: audit_id, posting_date: posting_date }
    changes: charges corrected
    gives: { correction_id: { kind: correction_id, noun: correction } }
    ask: ["post the correction called for by {audit_id}, dated {posting_date}", "put a correction through, as of {posting_date}, for what {audit_id} finds"]
    alike:
      - { name: post_charge_write_off, gives: write_off_id, writes: true, description: Abandons as bad debt the charges that a coding audit examined. }
  build_replacement_claim:
    description: Builds a replacement insurance claim from a charge correction.
    takes: { correction_id: correction_id }
    optional: { format: { kind: claim_format, default: electronic }, proof_id: { kind: attendance_id } }
    changes: replacement claim built
    gives: { replacement_id: { kind: replacement_id, noun: replacement claim } }
    ask: ["build a replacement claim[ in {format}] from {correction_id}[, enclosing {proof_id}]", "turn {correction_id} into a replacement claim[ in {format}][, with {proof_id} enclosed]"]
    alike:
      - { name: build_self_pay_invoice, gives: invoice_id, writes: true, description: Bills the patient directly for corrected charges. }
  run_claim_scrubber:
    description: Checks a replacement claim against the insurer's filing rules and files the scrub report.
    takes: { replacement_id: replacement_id }
    optional: { strict: { kind: strict, default: false } }
    changes: claim scrubbed
    gives: { report_id: { kind: scrub_id, noun: scrub report } }
    ask: ["file a scrub report on {replacement_id}[, {strict}]", "put {replacement_id} through the scrubber for a report[, {strict}]"]
    alike:
      - { name: run_claim_forecast, gives: expected_amount, description: Predicts how much the insurer will pay on a replacement claim. }
  obtain_billing_signoff:
    description: Gets a clinician's sign-off on a scrubbed claim, on the strength of its scrub report.
    takes: { report_id: scrub_id, clinician_id: clinician_id }
    changes: claim signed off
    gives: { signoff_id: { kind: signoff_id, noun: sign-off } }
    ask: ["take {report_id} for sign-off to {clinician_id}", "get a sign-off on {report_id} from {clinician_id}"]
    alike:
      - { name: obtain_billing_comments, gives: thread_id, writes: true, description: Invites informal comments from a clinician on a scrub report. }
  transmit_signed_claim:
    description: Submits a signed-off replacement claim to an insurer.
    takes: { signoff_id: signoff_id, payer_id: payer_id }
    optional: { priority: { kind: priority, default: routine } }
    changes: claim resubmitted
    gives: { submission_id: { kind: submission_id, noun: submission } }
    ask: ["make the submission under {signoff_id}[, at {priority},] to {payer_id}", "get the submission off[ at {priority}] to {payer_id}, quoting {signoff_id}"]
    alike:
      - { name: transmit_test_claim, gives: test_id, writes: true, description: "Sends a claim to the clearing house's test system, which no insurer sees." }
  create_follow_up_task:
    description: Creates a task to chase the insurer about a submission after some days.
    takes: { submission_id: submission_id, wait_days: wait_days }
    changes: follow-up created
    gives: { task_id: { kind: follow_up_id, noun: follow-up } }
    ask: ["set a follow-up in {wait_days} on {submission_id}", "add a follow-up to chase {submission_id} after {wait_days}"]
    alike:
      - { name: create_archive_timer, gives: timer_id, writes: true, description: Archives the record of a submission automatically after some days. }
  route_billing_task:
    description: Assigns a follow-up task to a biller.
    takes: { task_id: follow_up_id, biller_id: biller_id }
    optional: { notify: { kind: notify, default: true } }
    changes: follow-up assigned
    gives: { routing_id: { kind: receipt_id, noun: routing } }
    ask: ["assign {task_id} to {biller_id}[, {notify}]", "hand {task_id} to {biller_id}[, {notify}]"]
    alike:
      - { name: hide_billing_task, gives: filter_id, writes: true, description: Hides a follow-up task from a biller's list. }
