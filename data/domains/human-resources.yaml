domain: human-resources
prefix: hr
openers:
  - People team here.
  - I'm going through the HR inbox.
  - This came up in the weekly people meeting.
  - I'm covering for a colleague in HR.

kinds:
  employee_id: { description: The id of an employee., pattern: "E######", say: ["employee {}"], noun: employee }
  email:
    description: A work email address.
    examples: ["staff#####@example.com", "user#####@example.org"]
    say: ["{}"]
    noun: person
  requisition_number: { description: The number of a job requisition., pattern: "JR-######", say: ["requisition {}"], noun: requisition }
  referral_number: { description: The number of a staff referral., pattern: "RFL-#####", say: ["referral {}"], noun: referral }
  leave_number: { description: The number of a leave request., pattern: "LV-######", say: ["leave request {}"], noun: leave request }
  nomination_number: { description: The number of a nomination to the talent programme., pattern: "NOM-#####", say: ["talent nomination {}", "nomination {}"], noun: nomination }
  resignation_number: { description: The number of a resignation., pattern: "RSG-#####", say: ["resignation {}"], noun: resignation }
  effective_date: { description: The date on which a change takes effect., date: true, say: ["{}"] }
  meeting_date: { description: The date of a meeting., date: true, say: ["{}"] }
  start_date: { description: A new hire's first day., date: true, say: ["{}"] }
  due_date: { description: The date by which something must be finished., date: true, say: ["{}"] }
  minutes: { description: A length of time in minutes., range: [30, 90, 15], say: ["{} minutes"] }
  reply_days: { description: The days allowed for a reply., range: [3, 14], say: ["{} days"] }
  probation_months: { description: The length of probation in months., range: [2, 9], say: ["{} months"] }
  period_months: { description: A number of past months., range: [3, 24, 3], say: ["{} months"] }
  salary: { description: A yearly salary in dollars., range: [48000, 160000, 1000], say: ["{} dollars"] }
  interviewer_email:
    description: The email address of the person who leads a job interview.
    examples: ["lead#####@example.com", "panel#####@example.org"]
    say: ["{}"]
  meeting_format:
    description: How a meeting is held.
    choices: { video: on-camera, phone: voice-only, onsite: face-to-face }
    say: ["{} format"]
  check_level:
    description: How deep a background check goes.
    choices: { basic: lightest, standard: mid-range, enhanced: most thorough }
    say: ["the {} level"]
  pay_frequency:
    description: How often someone is paid.
    choices: { weekly: every seven days, biweekly: every fortnight, monthly: twelve times a year }
    say: ["{}"]
  pay_run:
    description: The payroll run that carries a payment.
    choices: { regular: usual, off_cycle: special one-off, year_end: year's closing }
    say: ["the {} pay run"]
  cover_tier:
    description: Who a health plan covers.
    choices: { individual: self-only, couple: self-and-partner, family: partner-and-children }
    say: ["{} cover"]
  mandatory:
    description: Whether a course must be taken.
    choices: { true: as a requirement, false: on a voluntary basis }
    say: ["{}"]
  relocation:
    description: Whether an offer includes help with moving house.
    choices: { true: with relocation support, false: without relocation support }
    say: ["{}"]
  show_salary:
    description: Whether a letter states the employee's pay.
    choices: { true: with pay shown, false: with pay left out }
    say: ["{}"]
  manager_id: { description: The id of someone who manages staff., pattern: "MGR-#####" }
  approver_id: { description: The id of someone who decides leave requests., pattern: "APV-#####" }
  exit_interviewer_id: { description: The id of someone who holds exit interviews., pattern: "EXI-###" }
  cost_centre: { description: The code of a cost centre., pattern: "CC-#####", say: ["cost centre {}"] }
  partner_id: { description: The id of an HR business partner., pattern: "HRBP-###" }
  department_id: { description: The id of a department., pattern: "DEPT-###" }
  leaver_id: { description: The id of an employee who has resigned., pattern: "LVR-#####" }
  referrer_id: { description: The id of a member of the referral scheme., pattern: "RFR-#####" }
  role_id: { description: The id of a job role., pattern: "ROLE-####" }
  review_id: { description: The id of a performance review., pattern: "REV-######" }
  course_id: { description: The id of a training course., pattern: "CRS-#####", say: ["course {}"] }
  description_url: { description: A link to a job description., pattern: "https://people.example.com/roles/####" }
  guide_id: { description: The id of an interview guide., pattern: "GDE-####" }
  candidate_id: { description: The id of a job candidate., pattern: "CND-######" }
  merit_percent: { description: A merit raise in percent., range: [1, 9, 0.1] }
  bonus: { description: A performance bonus in dollars., range: [500, 20000, 50] }
  reward: { description: A referral reward in dollars., range: [250, 5000, 250] }
  leave_payout: { description: The value of unused leave in dollars., range: [100, 12000, 0.01] }
  interview_id: { description: The id of a job interview., pattern: "INT-######" }
  scorecard_id: { description: The id of an interview scorecard., pattern: "SCD-######" }
  decision_id: { description: The id of a hiring decision., pattern: "DEC-######" }
  offer_id: { description: The id of a job offer., pattern: "OFR-######" }
  signing_id: { description: The id of a request to sign an offer., pattern: "SGN-######" }
  check_id: { description: The id of a background check., pattern: "BGC-######" }
  hire_id: { description: The id of a new hire's record., pattern: "NH-######" }
  payroll_id: { description: The id of a new hire's payroll profile., pattern: "PAY-######" }
  enrolment_id: { description: The id of a health plan enrolment., pattern: "BEN-######" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }
  leave_days: { description: A number of days of leave., range: [0, 35, 0.5] }
  turnover: { description: Staff who left in percent., range: [0, 30, 0.1] }
  premium: { description: A deduction from each pay packet in dollars., range: [20, 600, 0.01] }

tools:
  find_employee:
    description: Finds the id of the employee who has a work email address.
    takes: { email: email }
    gives:
      employee_id: { kind: employee_id, noun: employee, phrase: "{email}" }
    alike:
      - { name: find_email_aliases, gives: aliases, description: Finds the other addresses that forward to a work email address. }
  get_employee_profile:
    description: Returns an employee's line manager, department, job role and cost centre.
    takes: { employee_id: employee_id }
    gives:
      manager_id: { kind: manager_id, noun: manager, phrase: "the manager of {employee_id}" }
      department_id: { kind: department_id, noun: department, phrase: "the department of {employee_id}" }
      role_id: { kind: role_id, noun: role, phrase: "the role held by {employee_id}" }
      cost_centre: { kind: cost_centre, noun: cost centre, phrase: "the cost centre of {employee_id}" }
    alike:
      - { name: get_employee_desk, gives: desk, description: Returns where in the office an employee sits. }
      - { name: get_employee_languages, gives: languages, description: Lists the languages that an employee speaks. }
  get_leave_request:
    description: Returns the employee who made a leave request and the approver assigned to it.
    takes: { leave_number: leave_number }
    gives:
      employee_id: { kind: employee_id, noun: employee, phrase: "the employee who filed {leave_number}" }
      approver_id: { kind: approver_id, noun: approver, phrase: "the approver assigned to {leave_number}" }
    excludes: [apply_merit_raise, pay_performance_bonus, request_role_regrading, get_department_turnover]
    alike:
      - { name: get_leave_request_edits, gives: edits, description: Lists the changes made to the dates of a leave request. }
  get_nomination:
    description: Returns the employee who was nominated for the talent programme.
    takes: { nomination_number: nomination_number }
    gives:
      employee_id: { kind: employee_id, noun: employee, phrase: "the employee put forward in {nomination_number}" }
    excludes: [get_leave_request, find_employee]
    alike:
      - { name: get_nomination_votes, gives: votes, description: Counts the votes that a talent nomination has received. }
  get_resignation:
    description: Returns the person who is leaving under a resignation and the department that they leave.
    takes: { resignation_number: resignation_number }
    gives:
      leaver_id: { kind: leaver_id, noun: leaver, phrase: "the person who handed in {resignation_number}" }
      department_id: { kind: department_id, noun: department, phrase: "the department affected by {resignation_number}" }
    alike:
      - { name: get_resignation_wording, gives: text, description: Returns the text of a resignation letter. }
  get_business_partner:
    description: Returns the HR business partner who supports an employee.
    takes: { employee_id: employee_id }
    gives:
      partner_id: { kind: partner_id, noun: HR partner, phrase: "the HR partner for {employee_id}" }
    ask: ["tell me the HR partner for {employee_id}", "let me know who in HR looks after {employee_id}"]
    alike:
      - { name: get_onboarding_buddy, gives: name, description: Returns the colleague who showed an employee around when they joined. }
  get_latest_review:
    description: Returns an employee's most recent performance review.
    takes: { employee_id: employee_id }
    gives:
      review_id: { kind: review_id, noun: review, phrase: "the latest review of {employee_id}" }
    alike:
      - { name: get_next_review_date, gives: date, description: Returns when an employee's next performance review is due. }
  calculate_merit_awards:
    description: Works out the merit raise and the bonus that an employee has earned this year.
    takes: { employee_id: employee_id }
    verb: work out
    gives:
      raise_percent: { kind: merit_percent, noun: raise, phrase: "the merit raise earned by {employee_id}" }
      bonus: { kind: bonus, noun: bonus, phrase: "the bonus earned by {employee_id}" }
    alike:
      - { name: calculate_pay_percentile, gives: percentile, description: Works out how an employee's pay ranks across the company. }
  find_next_course:
    description: Finds the next course on an employee's development plan.
    takes: { employee_id: employee_id }
    gives:
      course_id: { kind: course_id, noun: course, phrase: "the next course planned for {employee_id}" }
    ask: ["tell me the next course planned for {employee_id}", "let me know what training is coming up next for {employee_id}"]
    alike:
      - { name: find_completed_courses, gives: courses, description: Lists the courses that an employee has already finished. }
  get_job_description:
    description: Returns a link to an employee's job description.
    takes: { employee_id: employee_id }
    verb: pull
    gives:
      url: { kind: description_url, noun: job description, phrase: "the job description of {employee_id}" }
    alike:
      - { name: get_job_history, gives: employers, description: Lists an employee's previous employers. }
  get_offboarding_plan:
    description: Returns the exit interviewer and the payout for unused leave that go with a resignation.
    takes: { resignation_number: resignation_number }
    gives:
      interviewer_id: { kind: exit_interviewer_id, noun: exit interviewer, phrase: "the exit interviewer assigned to {resignation_number}" }
      leave_payout: { kind: leave_payout, noun: payout, phrase: "the payout for unused leave due on {resignation_number}" }
    alike:
      - { name: get_offboarding_equipment, gives: items, description: Lists the equipment that must be returned after a resignation. }
  get_referral:
    description: Returns who made a staff referral and the requisition that it was made for.
    takes: { referral_number: referral_number }
    gives:
      referrer_id: { kind: referrer_id, noun: referrer, phrase: "the colleague who made {referral_number}" }
      requisition_number: { kind: requisition_number, noun: requisition, phrase: "the requisition named in {referral_number}" }
    alike:
      - { name: get_referral_note, gives: text, description: Returns the words of recommendation that came with a referral. }
  get_requisition:
    description: Returns the email address of a job requisition's hiring manager, and the referral reward on offer.
    takes: { requisition_number: requisition_number }
    gives:
      hiring_manager_email: { kind: interviewer_email, noun: hiring manager, phrase: "the hiring manager for {requisition_number}" }
      reward: { kind: reward, noun: reward, phrase: "the referral reward offered on {requisition_number}" }
    alike:
      - { name: get_requisition_advert_views, gives: views, description: Counts the times that the advert for a requisition was viewed. }
  get_top_candidate:
    description: Returns the candidate whom recruiters ranked first for a job requisition.
    takes: { requisition_number: requisition_number }
    gives:
      candidate_id: { kind: candidate_id, noun: candidate, phrase: "the top-ranked candidate for {requisition_number}" }
    ask: ["tell me the top-ranked candidate for {requisition_number}", "let me know who the front-runner is for {requisition_number}"]
    alike:
      - { name: get_withdrawn_candidates, gives: candidates, description: Lists the candidates who pulled out of a requisition. }
  get_interview_guide:
    description: Returns the guide to the questions that interviewers ask for a job requisition.
    takes: { requisition_number: requisition_number }
    verb: pull
    gives:
      guide_id: { kind: guide_id, noun: guide, phrase: "the interview guide for {requisition_number}" }
    ask: ["give me the interview guide for {requisition_number}", "dig out the guide that interviewers use for {requisition_number}"]
    alike:
      - { name: get_interview_budget, gives: amount, description: Returns the budget for candidates' travel on a requisition. }
  get_leave_balance:
    description: Returns the days of paid leave that an employee has left this year.
    takes: { employee_id: employee_id }
    gives:
      days: { kind: leave_days, noun: balance }
    ask: ["tell me the remaining leave balance of {employee_id}", "let me know how many days off are left for {employee_id}"]
    alike:
      - { name: get_overtime_balance, gives: hours, description: Returns the hours of overtime that an employee has yet to be paid for. }
  get_department_turnover:
    description: Returns the share of a department's staff who left over recent months.
    takes: { department_id: department_id }
    optional: { period_months: { kind: period_months, default: 12 } }
    gives:
      percent: { kind: turnover, noun: turnover }
    ask: ["tell me the staff turnover[ over the past {period_months}] in {department_id}", "let me know what share of people have left {department_id}[ in the last {period_months}]"]
    alike:
      - { name: get_department_absence, gives: percent, description: Returns the share of a department's working days lost to sickness over recent months. }
  get_premium_deduction:
    description: Returns what a health plan enrolment takes out of each pay packet.
    takes: { enrolment_id: enrolment_id }
    gives:
      amount: { kind: premium, noun: deduction }
    ask: ["tell me the payroll deduction for {enrolment_id}", "let me know how much {enrolment_id} takes out of each pay packet"]
    alike:
      - { name: get_claims_excess, gives: amount, description: Returns what a member pays towards each medical claim under an enrolment. }

  apply_merit_raise:
    description: Raises an employee's salary by a percentage from a date, on a manager's authority.
    takes: { employee_id: employee_id, raise_percent: merit_percent, authorised_by: manager_id, effective_date: effective_date }
    optional: { review_id: { kind: review_id } }
    changes: salary raised
    gives: { change_id: { kind: receipt_id, noun: pay change } }
    ask: ["increase the salary of {employee_id} by {raise_percent}, effective {effective_date}, on the authority of {authorised_by}[, citing {review_id}]", "starting {effective_date}, give {employee_id} {raise_percent}, as signed off by {authorised_by}[, with {review_id} as backup]"]
    alike:
      - { name: model_merit_raise, gives: yearly_cost, description: "Shows what a raise would cost, and changes nobody's pay." }
  pay_performance_bonus:
    description: Pays an employee a performance bonus through payroll.
    takes: { employee_id: employee_id, amount: bonus, cost_centre: cost_centre }
    optional: { pay_run: { kind: pay_run, default: regular }, review_id: { kind: review_id } }
    changes: bonus paid
    gives: { payment_id: { kind: receipt_id, noun: bonus payment } }
    ask: ["pay {employee_id} {amount}[ in {pay_run}], charged to {cost_centre}[, citing {review_id}]", "make sure {employee_id} gets {amount}[ in {pay_run}], out of {cost_centre}[, with {review_id} as backup]"]
    alike:
      - { name: defer_performance_bonus, gives: deferral_id, writes: true, description: Holds an employee's bonus back for three years instead of paying it. }
  pay_referral_reward:
    description: Pays a referral reward to the colleague who made the referral.
    takes: { referrer_id: referrer_id, amount: reward }
    optional: { pay_run: { kind: pay_run, default: regular } }
    changes: referral reward paid
    gives: { payment_id: { kind: receipt_id, noun: reward payment } }
    ask: ["pay {amount} to {referrer_id}[ in {pay_run}]", "make sure {referrer_id} gets {amount}[ in {pay_run}]"]
    excludes: [book_candidate_interview]
    alike:
      - { name: reclaim_referral_reward, gives: reclaim_id, writes: true, description: Takes back a referral reward that was paid in error. }
  issue_final_settlement:
    description: Issues a leaver's final pay, with an amount added for unused leave.
    takes: { leaver_id: leaver_id, leave_payout: leave_payout, pay_date: effective_date }
    changes: final pay issued
    gives: { settlement_id: { kind: receipt_id, noun: settlement } }
    ask: ["issue final pay on {pay_date} to {leaver_id}, adding {leave_payout}", "settle up on {pay_date} with {leaver_id}, including {leave_payout}"]
    alike:
      - { name: preview_final_settlement, gives: net_amount, description: "Shows a leaver's final pay after tax, and pays nothing." }
  book_exit_interview:
    description: Books an exit interview between a leaver and an interviewer.
    takes: { leaver_id: leaver_id, interviewer_id: exit_interviewer_id, date: meeting_date }
    optional: { format: { kind: meeting_format, default: video } }
    changes: exit interview booked
    gives: { meeting_id: { kind: receipt_id, noun: exit interview } }
    ask: ["book an exit interview on {date}[, in {format},] for {leaver_id} with {interviewer_id}", "get {leaver_id} an exit chat on {date}[, in {format},] with {interviewer_id}"]
    alike:
      - { name: book_equipment_return, gives: booking_id, writes: true, description: Books a time for a leaver to hand company equipment back. }
  book_career_conversation:
    description: Books a career conversation between an employee and a manager.
    takes: { employee_id: employee_id, manager_id: manager_id, date: meeting_date }
    optional: { duration_minutes: { kind: minutes, default: 45 }, review_id: { kind: review_id } }
    changes: career conversation booked
    gives: { meeting_id: { kind: receipt_id, noun: conversation } }
    ask: ["book a career conversation[ of {duration_minutes}] on {date} for {employee_id} with {manager_id}[, attaching {review_id}]", "get {employee_id} a career chat[ lasting {duration_minutes}] on {date} with {manager_id}[, with {review_id} as pre-reading]"]
    alike:
      - { name: book_disciplinary_hearing, gives: hearing_id, writes: true, description: Books a formal hearing at which a manager examines an employee's conduct. }
  create_course_assignment:
    description: Signs an employee up for a training course and bills a cost centre.
    takes: { employee_id: employee_id, course_id: course_id, cost_centre: cost_centre, due_date: due_date }
    optional: { mandatory: { kind: mandatory, default: true } }
    changes: course assigned
    gives: { assignment_id: { kind: receipt_id, noun: assignment } }
    ask: ["enrol {employee_id}[, {mandatory},] on {course_id}, to be finished by {due_date} and billed to {cost_centre}", "put {employee_id} down[, {mandatory},] for {course_id}, due {due_date}, with {cost_centre} footing the bill"]
    alike:
      - { name: create_course_exemption, gives: exemption_id, writes: true, description: Excuses an employee from a training course until a date. }
  approve_time_off:
    description: Approves a leave request in an approver's name.
    takes: { leave_number: leave_number, approver_id: approver_id }
    changes: leave approved
    gives: { approval_id: { kind: receipt_id, noun: approval } }
    ask: ["approve {leave_number} on behalf of {approver_id}", "okay {leave_number} in the name of {approver_id}"]
    alike:
      - { name: decline_time_off, gives: refusal_id, writes: true, description: Turns a leave request down in an approver's name. }
  request_role_regrading:
    description: Asks an HR business partner to reassess the pay grade of a job role.
    takes: { role_id: role_id, partner_id: partner_id, due_date: due_date }
    optional: { description_url: { kind: description_url } }
    changes: regrading requested
    gives: { request_id: { kind: receipt_id, noun: regrading } }
    ask: ["ask {partner_id} to reassess, by {due_date}, the grade of {role_id}[, attaching {description_url}]", "have {partner_id} take a fresh look by {due_date} at how {role_id} is graded[, going by {description_url}]"]
    alike:
      - { name: request_role_renaming, gives: request_id, writes: true, description: Asks an HR business partner to propose a new title for a role. }
  send_review_for_countersigning:
    description: Sends a performance review to a manager to be countersigned.
    takes: { review_id: review_id, manager_id: manager_id }
    optional: { reply_days: { kind: reply_days, default: 7 }, description_url: { kind: description_url } }
    changes: countersignature requested
    gives: { task_id: { kind: receipt_id, noun: countersignature } }
    ask: ["ask {manager_id} to countersign {review_id}[ within {reply_days}][, attaching {description_url}]", "get {review_id} countersigned[ within {reply_days}] by {manager_id}[, with {description_url} for reference]"]
    alike:
      - { name: send_review_for_rewriting, gives: task_id, writes: true, description: Voids a performance review and has a manager write it again. }
  issue_employment_letter:
    description: Issues a letter that confirms an employee works here.
    takes: { employee_id: employee_id }
    optional: { show_salary: { kind: show_salary, default: false }, description_url: { kind: description_url } }
    changes: employment letter issued
    gives: { letter_id: { kind: receipt_id, noun: letter } }
    ask: ["issue a proof-of-employment letter[, {show_salary},] for {employee_id}[, enclosing {description_url}]", "write a letter[, {show_salary},] confirming the employment of {employee_id}[, with {description_url} enclosed]"]
    alike:
      - { name: issue_tax_statement, gives: statement_id, writes: true, description: Issues an employee's yearly statement of tax withheld. }

  book_candidate_interview:
    description: Books a job interview between a candidate and an interviewer.
    takes: { candidate_id: candidate_id, interviewer_email: interviewer_email, date: meeting_date }
    optional: { format: { kind: meeting_format, default: video }, guide_id: { kind: guide_id } }
    changes: job interview booked
    gives: { interview_id: { kind: interview_id, noun: interview } }
    ask: ["book a job interview on {date}[, in {format},] for {candidate_id} with {interviewer_email}[, attaching {guide_id}]", "line up an interview on {date}[, in {format},] for {candidate_id}, run by {interviewer_email}[, following {guide_id}]"]
    alike:
      - { name: book_candidate_office_tour, gives: tour_id, writes: true, description: "Books a candidate a look around the office, with no assessment." }
  compile_panel_scorecard:
    description: Gathers the interviewers' ratings from an interview into one scorecard.
    takes: { interview_id: interview_id }
    changes: scorecard compiled
    gives: { scorecard_id: { kind: scorecard_id, noun: scorecard } }
    ask: ["compile the scorecard from {interview_id}", "roll the ratings from {interview_id} into a scorecard"]
    alike:
      - { name: compile_interview_expenses, gives: claim_id, writes: true, description: Gathers a candidate's travel costs for an interview into a claim. }
  record_hire_decision:
    description: Records the decision to hire the candidate on a scorecard.
    takes: { scorecard_id: scorecard_id }
    changes: hiring decision recorded
    gives: { decision_id: { kind: decision_id, noun: decision } }
    ask: ["record a decision to hire based on {scorecard_id}", "log a yes-to-hire decision on {scorecard_id}"]
    alike:
      - { name: record_rejection_decision, gives: rejection_id, writes: true, description: Records the decision to turn down the candidate on a scorecard. }
  prepare_job_offer:
    description: Prepares the job offer that follows a hiring decision.
    takes: { decision_id: decision_id, salary: salary, start_date: start_date }
    optional: { relocation: { kind: relocation, default: false } }
    changes: offer prepared
    gives: { offer_id: { kind: offer_id, noun: offer } }
    ask: ["prepare an offer under {decision_id} at {salary} a year, starting {start_date}[, {relocation}]", "turn {decision_id} into an offer of {salary} a year with a first day of {start_date}[, {relocation}]"]
    alike:
      - { name: benchmark_job_offer, gives: percentile, description: "Compares a proposed salary with the market, and prepares nothing." }
  request_offer_signature:
    description: Sends a job offer to its candidate to be signed.
    takes: { offer_id: offer_id }
    optional: { reply_days: { kind: reply_days, default: 7 } }
    changes: offer sent
    gives: { signing_id: { kind: signing_id, noun: signature request } }
    ask: ["send {offer_id} out for signature[, allowing {reply_days} to reply]", "get {offer_id} over to the candidate to sign[ within {reply_days}]"]
    alike:
      - { name: request_offer_translation, gives: job_id, writes: true, description: Sends a job offer to be translated. }
  order_background_check:
    description: Orders a background check, which runs once the candidate completes a signature request.
    takes: { signing_id: signing_id }
    optional: { level: { kind: check_level, default: standard } }
    changes: background check ordered
    gives: { check_id: { kind: check_id, noun: background check } }
    ask: ["order a background check[ at {level}] to follow {signing_id}", "have the candidate's background vetted[ at {level}] once {signing_id} is complete"]
    alike:
      - { name: order_medical_check, gives: appointment_id, writes: true, description: Orders a pre-employment medical for the candidate on a signature request. }
  create_hire_record:
    description: Creates the personnel record of a candidate who has cleared a background check.
    takes: { check_id: check_id }
    optional: { probation_months: { kind: probation_months, default: 3 } }
    changes: hire record created
    gives: { hire_id: { kind: hire_id, noun: new hire } }
    ask: ["create the new hire's record from {check_id}[, with {probation_months} of probation]", "put the new hire on our books once {check_id} clears[, on probation for {probation_months}]"]
    alike:
      - { name: create_contractor_record, gives: contractor_id, writes: true, description: "Registers a vetted person as an outside contractor, not as staff." }
  create_payroll_profile:
    description: Sets a new hire up on payroll.
    takes: { hire_id: hire_id, frequency: pay_frequency }
    changes: payroll profile created
    gives: { payroll_id: { kind: payroll_id, noun: payroll profile } }
    ask: ["add {hire_id} to payroll, paid {frequency}", "set {hire_id} up to get paid {frequency}"]
    alike:
      - { name: create_expenses_profile, gives: profile_id, writes: true, description: Sets a new hire up to have business expenses refunded. }
  start_health_enrolment:
    description: Enrols the holder of a payroll profile in the health plan.
    takes: { payroll_id: payroll_id, tier: cover_tier }
    changes: health plan joined
    gives: { enrolment_id: { kind: enrolment_id, noun: enrolment } }
    ask: ["add the health plan, with {tier}, to {payroll_id}", "put medical insurance with {tier} on {payroll_id}"]
    alike:
      - { name: start_travel_enrolment, gives: enrolment_id, writes: true, description: Enrols the holder of a payroll profile in travel insurance. }
