domain: manufacturing-quality
prefix: mfg
openers:
  - Quality office here.
  - This came out of the shift handover.
  - I'm on the shop floor and away from my desk.
  - I'm tidying up before the audit.

# Engineers, technicians, suppliers and control plans have no noun, so that no plan is repeated for a second one.
kinds:
  complaint_number: { description: The number of a customer complaint., pattern: "CMP-######", say: ["complaint {}"], noun: complaint }
  serial_number: { description: The serial number of a finished unit., pattern: "SN??######", say: ["unit {}", "the unit with serial {}"], noun: unit }
  lot_number: { description: The number of a production lot., pattern: "LOT-#######", say: ["lot {}"], noun: lot }
  alarm_number: { description: The number of a process control alarm., pattern: "SPC-######", say: ["process alarm {}", "alarm {}"], noun: alarm }
  delivery_number: { description: The number of an incoming delivery., pattern: "GRN-######", say: ["delivery {}"], noun: delivery }
  defect_type:
    description: The type of defect.
    choices: { dimensional: sizing, cosmetic: appearance, functional: performance, contamination: foreign-matter }
    say: ["{} defects"]
  severity:
    description: How serious a nonconformance is.
    choices: { minor: the lowest, major: middling, critical: the highest }
    say: ["{} severity"]
  analysis_method:
    description: The method of root cause analysis.
    choices: { five-whys: ask-why-repeatedly, fishbone: cause-and-effect diagram, fault-tree: top-down logic gate }
    say: ["the {} method"]
  shift:
    description: A production shift.
    choices: { day: daytime, evening: late-afternoon, night: graveyard }
    say: ["the {} shift"]
  stop_machine:
    description: Whether the machine is stopped until the work is done.
    choices: { true: keeping the machine stopped until then, false: letting the machine run until then }
    say: ["{}"]
  service_date: { description: The date of the work., date: true, say: ["{}"] }
  due_date: { description: The date by which the work is due., date: true, say: ["{}"] }
  effective_date: { description: The date on which a change takes effect., date: true, say: ["{}"] }
  pilot_pieces: { description: The number of pieces in a pilot run., range: [20, 300, 10], say: ["{} pieces"] }
  chart_hours: { description: How many hours to look back., range: [4, 72, 4], say: ["{} hours"] }
  period_weeks: { description: How many weeks to look back., range: [2, 26], say: ["{} weeks"] }
  payment_days: { description: The days allowed for payment., range: [10, 60, 5], say: ["{} days"] }
  audit_format:
    description: How an audit is carried out.
    choices: { on-site: face-to-face, remote: virtual }
    say: ["{}"]
  include_transit:
    description: Whether pieces already on their way to customers are held too.
    choices: { true: including pieces in transit, false: leaving pieces in transit alone }
    say: ["{}"]
  destructive:
    description: Whether pieces may be cut up for testing.
    choices: { true: with destructive tests allowed, false: with no destructive tests }
    say: ["{}"]
  with_quiz:
    description: Whether the training ends with a test.
    choices: { true: with a test at the end, false: with no test at the end }
    say: ["{}"]
  hold_days: { description: The days for which stock is held., range: [2, 21], say: ["{} days"] }
  audit_date: { description: The date of an audit., date: true, say: ["{}"] }
  calibration_date: { description: The date of a calibration., date: true, say: ["{}"] }
  submission_level: { description: The submission level of a part approval package., range: [1, 5], say: ["level {}"] }
  measured_pieces: { description: The number of pieces to measure., range: [2, 10], say: ["{} pieces"] }
  part_id: { description: The id of a part design., pattern: "PN-#####", say: ["part {}"], noun: part }
  machine_id: { description: The id of a machine., pattern: "MC-#####", say: ["machine {}"], noun: machine }
  batch_id: { description: The id of a batch of raw material., pattern: "RM-######", say: ["material batch {}"], noun: material batch }
  supplier_id: { description: The id of a supplier., pattern: "SUP-#####", say: ["supplier {}"] }
  certificate_id: { description: The id of a material certificate., pattern: "CERT-######" }
  drawing_id: { description: The id of an engineering drawing., pattern: "DWG-#####" }
  engineer_id: { description: The id of a quality engineer., pattern: "QE-#####", say: ["engineer {}"] }
  technician_id: { description: The id of a maintenance technician., pattern: "TECH-#####", say: ["technician {}"] }
  gauge_id: { description: The id of a measuring gauge., pattern: "GG-#####" }
  chart_id: { description: The id of a control chart., pattern: "CHT-######" }
  stock_pieces: { description: The number of a lot's pieces in stock., range: [40, 5000] }
  sample_pieces: { description: The number of pieces to sample., range: [8, 200] }
  piece_cost: { description: The cost of one piece in dollars., range: [0.5, 240, 0.01] }
  batch_cost: { description: What was paid for a batch of material in dollars., range: [800, 60000, 0.01] }
  tolerance_mm: { description: The width of a tolerance in millimetres., range: [0.02, 0.5, 0.01] }
  sigma_mm: { description: A standard deviation in millimetres., range: [0.002, 0.06, 0.001] }
  capability: { description: A process capability index., range: [0.6, 2.4, 0.01] }
  loss_dollars: { description: A loss in dollars., range: [200, 150000, 0.01] }
  defect_ppm: { description: Defective parts per million., range: [5, 9000] }
  report_id: { description: The id of a nonconformance report., pattern: "NCR-######" }
  analysis_id: { description: The id of a root cause analysis., pattern: "RCA-#####", say: ["root cause analysis {}"], noun: analysis }
  action_id: { description: The id of a corrective action., pattern: "CAPA-#####" }
  change_id: { description: The id of an engineering change., pattern: "ECO-#####" }
  control_plan_id: { description: The id of a control plan., pattern: "CP-#####", say: ["control plan {}"] }
  pilot_id: { description: The id of a pilot run., pattern: "PLT-#####" }
  first_article_id: { description: The id of a first article inspection., pattern: "FAI-#####" }
  package_id: { description: The id of a part approval package., pattern: "PPAP-#####" }
  release_id: { description: The id of a process release., pattern: "REL-#####" }
  instruction_id: { description: The id of a work instruction., pattern: "WI-#####" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }

tools:
  get_complaint:
    description: Returns the unit that a complaint is about.
    takes: { complaint_number: complaint_number }
    gives:
      serial_number: { kind: serial_number, noun: unit, phrase: "the unit reported in {complaint_number}" }
    alike:
      - { name: get_complaint_call_log, gives: calls, description: Lists the phone calls made about a complaint. }
  trace_serial:
    description: Returns the production lot that a finished unit came from.
    takes: { serial_number: serial_number }
    verb: trace
    gives:
      lot_number: { kind: lot_number, noun: lot, phrase: "the lot that produced {serial_number}" }
    alike:
      - { name: trace_serial_shipments, gives: shipments, description: Lists the shipments in which a finished unit has travelled. }
  get_lot:
    description: Returns the part that a lot consists of, the machine that ran it, and the batch of raw material that went into it.
    takes: { lot_number: lot_number }
    gives:
      part_id: { kind: part_id, noun: part, phrase: "the part made in {lot_number}" }
      machine_id: { kind: machine_id, noun: machine, phrase: "the machine that ran {lot_number}" }
      batch_id: { kind: batch_id, noun: material batch, phrase: "the material batch used in {lot_number}" }
    excludes: [get_process_alarm, get_delivery]
    alike:
      - { name: get_lot_labels, gives: labels, description: Lists the carton labels that were printed for a lot. }
      - { name: get_lot_timings, gives: timings, description: Returns when a lot was started and finished. }
  get_process_alarm:
    description: Returns the machine that set off a process control alarm and the part that it was making.
    takes: { alarm_number: alarm_number }
    gives:
      machine_id: { kind: machine_id, noun: machine, phrase: "the machine that set off {alarm_number}" }
      part_id: { kind: part_id, noun: part, phrase: "the part flagged in {alarm_number}" }
    excludes: [get_sample_size, get_delivery, trace_serial, create_nonconformance_report]
    alike:
      - { name: get_process_alarm_rule, gives: rule, description: Returns the statistical rule that a process control alarm applies. }
  get_delivery:
    description: Returns the batch of raw material that arrived in a delivery.
    takes: { delivery_number: delivery_number }
    gives:
      batch_id: { kind: batch_id, noun: material batch, phrase: "the material batch received in {delivery_number}" }
    excludes: [trace_serial]
    alike:
      - { name: get_delivery_carrier, gives: carrier, description: Returns the haulage firm that brought a delivery. }
  get_lot_stock:
    description: Counts the pieces of a lot that are still in stock.
    takes: { lot_number: lot_number }
    gives:
      pieces: { kind: stock_pieces, noun: quantity, phrase: "the quantity still in stock from {lot_number}" }
    ask: ["tell me the quantity still in stock from {lot_number}", "let me know how many pieces we still have on the shelf from {lot_number}"]
    alike:
      - { name: get_lot_shipped_total, gives: shipped, description: Counts the pieces of a lot that have gone to customers. }
  get_piece_cost:
    description: Returns what one piece of a lot cost to make.
    takes: { lot_number: lot_number }
    gives:
      cost: { kind: piece_cost, noun: piece cost, phrase: "the cost per piece of {lot_number}" }
    alike:
      - { name: get_piece_weight, gives: grams, description: Returns the average weight of one piece of a lot. }
  get_sample_size:
    description: Returns how many pieces the sampling plan requires to be inspected from a lot.
    takes: { lot_number: lot_number }
    gives:
      pieces: { kind: sample_pieces, noun: sample size, phrase: "the sample size required for {lot_number}" }
    alike:
      - { name: get_sample_storage, gives: shelf, description: Returns the shelf on which a lot's retained samples are kept. }
  get_batch_supplier:
    description: Returns the supplier of a batch of raw material.
    takes: { batch_id: batch_id }
    gives:
      supplier_id: { kind: supplier_id, noun: supplier, phrase: "the supplier of {batch_id}" }
    alike:
      - { name: get_batch_expiry, gives: expires_on, description: Returns the date after which a batch of raw material may not be used. }
  get_batch_cost:
    description: Returns the total that was paid for a batch of raw material.
    takes: { batch_id: batch_id }
    gives:
      amount: { kind: batch_cost, noun: amount, phrase: "the amount paid for {batch_id}" }
    ask: ["tell me the amount paid for {batch_id}", "let me know how much we spent on {batch_id}"]
    alike:
      - { name: get_batch_weight, gives: kilograms, description: Returns the total weight of a batch of raw material. }
  get_material_certificate:
    description: Returns the certificate of analysis that came with a batch of raw material.
    takes: { batch_id: batch_id }
    verb: pull
    gives:
      certificate_id: { kind: certificate_id, noun: certificate, phrase: "the certificate of analysis for {batch_id}" }
    alike:
      - { name: get_material_safety_sheet, gives: sheet_id, description: Returns the safe handling sheet for a batch of raw material. }
  get_part_drawing:
    description: Returns the current engineering drawing of a part.
    takes: { part_id: part_id }
    verb: pull
    gives:
      drawing_id: { kind: drawing_id, noun: drawing, phrase: "the current drawing of {part_id}" }
    alike:
      - { name: get_part_photo, gives: url, description: Returns the sales catalogue's photograph of a part. }
  get_part_tolerance:
    description: Returns the width of the tolerance on a part's key dimension.
    takes: { part_id: part_id }
    gives:
      width_mm: { kind: tolerance_mm, noun: tolerance, phrase: "the tolerance on {part_id}" }
    ask: ["tell me the tolerance on {part_id}", "let me know how wide the tolerance band is for {part_id}"]
    alike:
      - { name: get_part_finish, gives: finish, description: Returns the paint or plating that is specified for a part. }
  get_quality_engineer:
    description: Returns the quality engineer who is responsible for a part.
    takes: { part_id: part_id }
    gives:
      engineer_id: { kind: engineer_id, noun: engineer, phrase: "the quality engineer for {part_id}" }
    alike:
      - { name: get_production_planner, gives: planner_id, description: Returns the planner who schedules the production of a part. }
  get_machine_setup:
    description: Returns the gauge that is fitted to a machine and the technician who maintains the machine.
    takes: { machine_id: machine_id }
    gives:
      gauge_id: { kind: gauge_id, noun: gauge, phrase: "the gauge fitted to {machine_id}" }
      technician_id: { kind: technician_id, noun: technician, phrase: "the technician who maintains {machine_id}" }
    alike:
      - { name: get_machine_warranty, gives: warranty, description: Returns the terms of the maker's warranty on a machine. }
  get_process_variation:
    description: Returns the standard deviation of a machine's recent output.
    takes: { machine_id: machine_id }
    gives:
      sigma_mm: { kind: sigma_mm, noun: standard deviation, phrase: "the standard deviation measured on {machine_id}" }
    alike:
      - { name: get_process_cycle_time, gives: seconds, description: Returns how long a machine takes to make one piece. }
  get_control_chart:
    description: Returns the control chart of a machine's recent measurements.
    takes: { machine_id: machine_id }
    optional: { lookback_hours: { kind: chart_hours, default: 24 } }
    verb: pull
    gives:
      chart_id: { kind: chart_id, noun: chart, phrase: "the control chart[ covering the last {lookback_hours}] for {machine_id}" }
    alike:
      - { name: get_energy_chart, gives: url, description: Returns a chart of a machine's recent electricity use. }
  calculate_capability_index:
    description: Works out the process capability index, Cp, from a tolerance and a standard deviation.
    takes: { tolerance_mm: tolerance_mm, sigma_mm: sigma_mm }
    gives:
      cp: { kind: capability, noun: capability }
    ask: ["tell me the process capability given {tolerance_mm} and {sigma_mm}", "work out the Cp from {sigma_mm} against {tolerance_mm}"]
    alike:
      - { name: calculate_guard_band, gives: band_mm, description: Works out how far inside a tolerance the acceptance limits should be set. }
  estimate_scrap_loss:
    description: Works out the loss from scrapping a quantity of pieces at a cost per piece, and scraps nothing.
    takes: { pieces: stock_pieces, piece_cost: piece_cost }
    gives:
      dollars: { kind: loss_dollars, noun: loss }
    ask: ["tell me the loss from scrapping {pieces} at {piece_cost}", "work out what we would lose by binning {pieces}, going by {piece_cost}"]
    alike:
      - { name: estimate_storage_charge, gives: monthly_charge, description: Works out the monthly cost of warehousing and insuring a quantity of pieces. }
  get_supplier_defect_rate:
    description: Returns a supplier's defective parts per million over recent weeks.
    takes: { supplier_id: supplier_id }
    optional: { period_weeks: { kind: period_weeks, default: 12 } }
    gives:
      ppm: { kind: defect_ppm, noun: defect rate }
    ask: ["tell me the defect rate[ over the past {period_weeks}] of {supplier_id}", "let me know how many bad parts per million we have had[ in the last {period_weeks}] from {supplier_id}"]
    alike:
      - { name: get_supplier_on_time_rate, gives: percent, description: Returns the share of a supplier's deliveries that arrived on time. }

  create_supplier_chargeback:
    description: Charges the cost of bad material back to its supplier.
    takes: { supplier_id: supplier_id, amount: batch_cost }
    optional: { payment_days: { kind: payment_days, default: 30 }, certificate_id: { kind: certificate_id } }
    changes: supplier charged back
    gives: { chargeback_id: { kind: receipt_id, noun: chargeback } }
    ask: ["charge {amount} back to {supplier_id}[, payable within {payment_days}][, citing {certificate_id}]", "bill {supplier_id} for {amount}[, giving them {payment_days} to pay][, with {certificate_id} as evidence]"]
    alike:
      - { name: create_supplier_prepayment, gives: payment_id, writes: true, description: Pays a supplier an amount in advance of its next delivery. }
  create_supplier_audit:
    description: Schedules an audit of a supplier, led by a quality engineer.
    takes: { supplier_id: supplier_id, engineer_id: engineer_id, date: audit_date }
    optional: { format: { kind: audit_format, default: on-site }, certificate_id: { kind: certificate_id } }
    changes: supplier audit scheduled
    gives: { audit_id: { kind: receipt_id, noun: audit } }
    ask: ["schedule an audit of {supplier_id} on {date}, led by {engineer_id}[, and make it {format}][, attaching {certificate_id}]", "have {engineer_id} audit {supplier_id} on {date}[, keeping it {format}][, with {certificate_id} to hand]"]
    alike:
      - { name: create_supplier_workshop, gives: workshop_id, writes: true, description: Schedules a quality engineer to teach a class to a supplier's staff. }
  create_stock_hold:
    description: Quarantines a lot for some days, so that none of it is used or shipped.
    takes: { lot_number: lot_number, days: hold_days }
    optional: { include_transit: { kind: include_transit, default: false } }
    changes: lot quarantined
    gives: { hold_id: { kind: receipt_id, noun: hold } }
    ask: ["quarantine {lot_number} for {days}[, {include_transit}]", "put a hold of {days} on {lot_number}[, {include_transit}]"]
    alike:
      - { name: extend_stock_shelf_life, gives: extension_id, writes: true, description: Pushes back a lot's use-by date by some days. }
  create_inspection_task:
    description: Assigns a quality engineer a sampling inspection of a number of pieces from a lot.
    takes: { lot_number: lot_number, engineer_id: engineer_id, sample_pieces: sample_pieces, due_date: due_date }
    optional: { drawing_id: { kind: drawing_id }, destructive: { kind: destructive, default: false } }
    changes: sampling inspection assigned
    gives: { task_id: { kind: receipt_id, noun: task } }
    ask: ["assign {engineer_id} a sampling inspection of {lot_number}, due {due_date}, at {sample_pieces}[, against {drawing_id}][, {destructive}]", "have {engineer_id} spot-check {lot_number} by {due_date}, using {sample_pieces}[ and working from {drawing_id}][, {destructive}]"]
    alike:
      - { name: create_retention_task, gives: retention_id, writes: true, description: "Has a quality engineer put a number of pieces into the archive, uninspected." }
  create_maintenance_order:
    description: Books a technician to service a machine.
    takes: { machine_id: machine_id, technician_id: technician_id, date: service_date }
    optional: { stop_machine: { kind: stop_machine, default: false }, chart_id: { kind: chart_id } }
    changes: machine service booked
    gives: { order_id: { kind: receipt_id, noun: work order } }
    ask: ["book {technician_id} to service {machine_id} on {date}[, {stop_machine}][, and attach {chart_id}]", "get {machine_id} serviced on {date} by {technician_id}[, {stop_machine}][, and include {chart_id}]"]
    alike:
      - { name: create_relocation_order, gives: move_id, writes: true, description: Books a technician to move a machine to another bay. }
  book_gauge_calibration:
    description: Books a gauge into the metrology lab for calibration.
    takes: { gauge_id: gauge_id, date: calibration_date }
    optional: { chart_id: { kind: chart_id } }
    changes: calibration booked
    gives: { booking_id: { kind: receipt_id, noun: booking } }
    ask: ["book a calibration on {date} for {gauge_id}[, attaching {chart_id}]", "get {gauge_id} calibrated on {date}[, and give the lab {chart_id}]"]
    alike:
      - { name: book_gauge_disposal, gives: pickup_id, writes: true, description: Books a worn-out gauge to be taken away for good. }
  request_chart_review:
    description: Asks a quality engineer to review a control chart.
    takes: { engineer_id: engineer_id, chart_id: chart_id }
    optional: { drawing_id: { kind: drawing_id } }
    changes: chart review requested
    gives: { request_id: { kind: receipt_id, noun: review } }
    ask: ["ask {engineer_id} to review {chart_id}[, attaching {drawing_id}]", "get {engineer_id} to look over {chart_id}[, with {drawing_id} attached]"]
    alike:
      - { name: grant_chart_editing, gives: grant_id, writes: true, description: Gives a quality engineer the right to edit a control chart's limits. }

  create_nonconformance_report:
    description: Opens a nonconformance report against a lot.
    takes: { lot_number: lot_number, defect_type: defect_type }
    optional: { severity: { kind: severity, default: minor }, affected_pieces: { kind: stock_pieces } }
    changes: nonconformance reported
    gives: { report_id: { kind: report_id, noun: report } }
    ask: ["open a nonconformance report[ at {severity}] for {defect_type} in {lot_number}[, noting {affected_pieces}]", "report {lot_number} as nonconforming for {defect_type}[, at {severity}][, and note {affected_pieces}]"]
    alike:
      - { name: create_deviation_permit, gives: permit_id, writes: true, description: Allows a lot to be shipped in spite of a known defect. }
  run_cause_analysis:
    description: Analyses the root cause of a nonconformance report and files the analysis.
    takes: { report_id: report_id }
    optional: { method: { kind: analysis_method, default: five-whys } }
    changes: root cause analysed
    gives: { analysis_id: { kind: analysis_id, noun: analysis } }
    ask: ["file a root cause analysis of {report_id}[, using {method}]", "get to the bottom of {report_id} with a root cause analysis[ by {method}]"]
    alike:
      - { name: run_recurrence_search, gives: matches, description: Lists older nonconformance reports that resemble a report. }
  create_corrective_action:
    description: Opens a corrective action, owned by a quality engineer, to remove the cause that an analysis found.
    takes: { analysis_id: analysis_id, owner_id: engineer_id, due_date: due_date }
    optional: { drawing_id: { kind: drawing_id } }
    changes: corrective action opened
    gives: { action_id: { kind: action_id, noun: corrective action } }
    ask: ["open a corrective action from {analysis_id}, due {due_date} and owned by {owner_id}[, attaching {drawing_id}]", "follow up {analysis_id} with a corrective action, to be completed by {due_date} under {owner_id}[, with {drawing_id} attached]"]
    alike:
      - { name: create_lessons_bulletin, gives: bulletin_id, writes: true, description: Circulates the findings of an analysis to other plants for information. }
  create_engineering_change:
    description: Raises the engineering change that carries out a corrective action.
    takes: { action_id: action_id }
    optional: { drawing_id: { kind: drawing_id } }
    changes: engineering change raised
    gives: { change_id: { kind: change_id, noun: change } }
    ask: ["raise an engineering change for {action_id}[, against {drawing_id}]", "turn {action_id} into an engineering change[ that refers to {drawing_id}]"]
    alike:
      - { name: create_engineering_budget, gives: budget_id, writes: true, description: Sets money aside for the engineering hours of a corrective action. }
  save_control_plan_revision:
    description: Revises the control plan to reflect an engineering change.
    takes: { change_id: change_id }
    changes: control plan revised
    gives: { plan_id: { kind: control_plan_id, noun: control plan } }
    ask: ["revise the control plan for {change_id}", "bring the control plan into line with {change_id}"]
    alike:
      - { name: save_floor_plan_revision, gives: layout_id, writes: true, description: Revises the factory's floor layout to reflect an engineering change. }
  start_pilot_build:
    description: Makes a pilot run of real pieces under an engineering change.
    takes: { change_id: change_id, pieces: pilot_pieces }
    changes: pilot run made
    gives: { pilot_id: { kind: pilot_id, noun: pilot run } }
    ask: ["make a pilot run of {pieces} under {change_id}", "try out {change_id} on a pilot run of {pieces}"]
    alike:
      - { name: simulate_pilot_build, gives: forecast, description: "Predicts the yield of a pilot run, and makes nothing." }
  run_first_article_check:
    description: Carries out the first article inspection of a pilot run and files the result.
    takes: { pilot_id: pilot_id }
    optional: { measured_pieces: { kind: measured_pieces, default: 3 } }
    changes: first article inspected
    gives: { inspection_id: { kind: first_article_id, noun: inspection } }
    ask: ["do the first article inspection on {pilot_id}[, measuring {measured_pieces}]", "put {pilot_id} through first article inspection[, with {measured_pieces} measured]"]
    alike:
      - { name: run_packaging_drop_test, gives: test_id, writes: true, description: Tests whether the packaging of a pilot run survives being dropped. }
  compile_approval_package:
    description: Compiles a part approval package from a first article inspection and a control plan.
    takes: { inspection_id: first_article_id, control_plan_id: control_plan_id }
    optional: { level: { kind: submission_level, default: 3 } }
    changes: approval package compiled
    gives: { package_id: { kind: package_id, noun: package } }
    ask: ["compile a part approval package[ at {level}] from {inspection_id} and {control_plan_id}", "bundle {inspection_id} with {control_plan_id} as a part approval package[ at {level}]"]
    alike:
      - { name: check_approval_package_gaps, gives: gaps, description: "Lists what a part approval package would still lack, and compiles nothing." }
  authorize_series_production:
    description: Releases the changed process in a part approval package for full production from a date.
    takes: { package_id: package_id, effective_date: effective_date }
    changes: process released
    gives: { release_id: { kind: release_id, noun: release } }
    ask: ["release {package_id} for full production from {effective_date}", "issue the release for volume production from {effective_date}, based on {package_id}"]
    alike:
      - { name: authorize_package_archiving, gives: archive_id, writes: true, description: Moves a part approval package to the archive on a date. }
  publish_work_instruction:
    description: Publishes the operators' work instruction for a process release.
    takes: { release_id: release_id }
    changes: work instruction published
    gives: { instruction_id: { kind: instruction_id, noun: instruction } }
    ask: ["publish the work instruction for {release_id}", "put out the operators' instruction for {release_id}"]
    alike:
      - { name: publish_customer_notice, gives: notice_id, writes: true, description: Tells customers about a process release. }
  assign_operator_training:
    description: Enrols the operators of a shift in training on a work instruction.
    takes: { instruction_id: instruction_id, shift: shift }
    optional: { with_quiz: { kind: with_quiz, default: false } }
    changes: operator training assigned
    gives: { training_id: { kind: receipt_id, noun: training } }
    ask: ["enrol {shift} in training on {instruction_id}[, {with_quiz}]", "get {shift} trained on {instruction_id}[, {with_quiz}]"]
    alike:
      - { name: assign_operator_survey, gives: survey_id, writes: true, description: Asks the operators of a shift for their opinion of a work instruction. }
