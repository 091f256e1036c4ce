domain: energy-grid
prefix: grid
openers:
  - Control room here.
  - I'm on the network desk this shift.
  - This is left over from the night shift.
  - Distribution operations here.

kinds:
  meter_number: { description: The number of a customer's meter., pattern: "MTR########", say: ["meter {}"], noun: meter }
  outage_number: { description: The number of an unplanned outage., pattern: "OUT-######", say: ["outage {}"], noun: outage }
  call_number: { description: The number of a customer's no-power call., pattern: "CALL-#######", say: ["trouble call {}"], noun: call }
  transformer_id: { description: The id of a distribution transformer., pattern: "TX-#####", say: ["transformer {}"], noun: transformer }
  feeder_id: { description: The id of a medium-voltage feeder., pattern: "FDR-#####", say: ["feeder {}"], noun: feeder }
  inspection_number: { description: The number of a line inspection., pattern: "INS-######", say: ["inspection {}"], noun: inspection }
  work_date: { description: The date on which field work is done., date: true, say: ["{}"] }
  peak_date: { description: The date of a demand peak., date: true, say: ["{}"] }
  hours: { description: A length of time in hours., range: [2, 12], say: ["{} hours"] }
  days: { description: A length of time in days., range: [2, 30], say: ["{} days"] }
  clearance: { description: The gap to leave around conductors in metres., range: [2, 8], say: ["{} metres"] }
  reserve: { description: The lowest state of charge allowed in percent., range: [10, 50, 5], say: ["{} percent"] }
  incentive: { description: The reward in cents for each kilowatt-hour saved., range: [20, 150, 5], say: ["{} cents per kilowatt-hour"] }
  workers: { description: A number of line workers., range: [2, 8], say: ["{} workers"] }
  attempts: { description: How many times a recloser tries to close again., range: [2, 4], say: ["{} reclose attempts"] }
  priority:
    description: How soon a crew must attend.
    choices: { routine: ordinary, elevated: heightened, emergency: the very highest }
    say: ["{} priority"]
  channel:
    description: How customers are contacted.
    choices: { sms: text message, voice: automated phone call, email: electronic mail }
    say: ["{}"]
  weather:
    description: The weather that a forecast assumes.
    choices: { normal: typical, heatwave: extremely hot, cold_snap: freezing }
    say: ["{} conditions"]
  oil_test:
    description: What a transformer's oil is tested for.
    choices: { dissolved_gas: gases in solution, moisture: water content, acidity: acid build-up }
    say: ["{}"]
  switching_mode:
    description: How switches are operated.
    choices: { remote: control-room, manual: hands-on }
    say: ["{} operation"]
  traffic_control:
    description: Whether road traffic control is ordered.
    choices: { true: with traffic control, false: without traffic control }
    say: ["{}"]
  notice_text:
    description: The exact text to send.
    examples: [Engineers are working in your area, Your lights may flicker today, Stay well clear of fallen lines, Please keep access to your meter clear]
    say: ['"{}"']
  depot_id: { description: The id of a field depot., pattern: "DEP-###" }
  crew_id: { description: The id of a line crew., pattern: "CRW-#####", say: ["crew {}"] }
  fault_location_id: { description: The id of a located fault., pattern: "LOC-######" }
  battery_id: { description: The id of a grid battery., pattern: "BAT-####" }
  tie_switch_id: { description: The id of a switch that ties a feeder to its neighbour., pattern: "TIE-#####" }
  recloser_id: { description: The id of a recloser., pattern: "RCL-#####" }
  programme_id: { description: The id of a demand response programme., pattern: "DRP-###" }
  account_id: { description: The id of a customer's account., pattern: "ACC-########" }
  diagram_url: { description: A link to a single-line diagram., pattern: "https://grid.example.com/diagrams/#####" }
  map_url: { description: A link to a live outage map., pattern: "https://outages.example.com/map/######" }
  waveform_id: { description: The id of a relay's fault recording., pattern: "WAV-######" }
  defect_id: { description: The id of a defect in a line., pattern: "DEF-######" }
  span_id: { description: The id of a span of overhead line., pattern: "SPN-######" }
  kit_id: { description: The id of a kit of repair parts., pattern: "KIT-####" }
  shortfall_kw: { description: Forecast demand beyond capacity in kilowatts., range: [100, 4000, 10] }
  trip_amps: { description: The current at which protection should trip in amperes., range: [200, 1200, 10] }
  stranded_kw: { description: Demand that has lost supply in kilowatts., range: [20, 2000, 10] }
  compensation: { description: Compensation for each customer in dollars., range: [25, 300, 5] }
  work_order_id: { description: The id of a repair work order., pattern: "WO-#######" }
  shutdown_id: { description: The id of a planned shutdown., pattern: "SHD-######" }
  switching_plan_id: { description: The id of a switching plan., pattern: "SWP-######" }
  isolation_id: { description: The id of an isolation., pattern: "ISO-######" }
  earthing_id: { description: The id of an earthing certificate., pattern: "ERT-######" }
  permit_id: { description: The id of a permit to work., pattern: "PTW-######" }
  job_id: { description: The id of a field job., pattern: "JOB-######" }
  handback_id: { description: The id of a handback certificate., pattern: "HBK-######" }
  restoration_id: { description: The id of a restoration of supply., pattern: "RST-######" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }
  loading: { description: Load as a percentage of rating., range: [20, 130] }
  interruptions: { description: A number of interruptions., range: [0, 25] }
  kilovolts: { description: A voltage in kilovolts., range: [10.4, 11.6, 0.01] }

tools:
  get_meter:
    description: Returns the transformer that supplies a meter and the customer account that the meter is billed to.
    takes: { meter_number: meter_number }
    gives:
      transformer_id: { kind: transformer_id, noun: transformer, phrase: "the transformer supplying {meter_number}" }
      account_id: { kind: account_id, noun: account, phrase: "the account billed for {meter_number}" }
    alike:
      - { name: get_meter_firmware, gives: version, description: Returns the firmware version that a meter runs. }
  trace_upstream_feeder:
    description: Returns the feeder that a transformer is fed from.
    takes: { transformer_id: transformer_id }
    gives:
      feeder_id: { kind: feeder_id, noun: feeder, phrase: "the feeder upstream of {transformer_id}" }
    alike:
      - { name: trace_downstream_cables, gives: cables, description: Lists the low-voltage cables that leave a transformer. }
  get_feeder:
    description: Returns a feeder's recloser and its tie switch.
    takes: { feeder_id: feeder_id }
    gives:
      recloser_id: { kind: recloser_id, noun: recloser, phrase: "the recloser protecting {feeder_id}" }
      tie_switch_id: { kind: tie_switch_id, noun: tie switch, phrase: "the tie switch on {feeder_id}" }
    alike:
      - { name: get_feeder_length, gives: kilometres, description: Returns the total length of a feeder's lines. }
      - { name: get_feeder_conductor, gives: conductor_type, description: Returns the type of wire that a feeder is strung with. }
  get_outage:
    description: Returns the feeder that tripped in an outage, a link to its live public map and the nearest depot.
    takes: { outage_number: outage_number }
    gives:
      feeder_id: { kind: feeder_id, noun: feeder, phrase: "the feeder that tripped in {outage_number}" }
      map_url: { kind: map_url, noun: map, phrase: "the live map of {outage_number}" }
      depot_id: { kind: depot_id, noun: depot, phrase: "the depot nearest to {outage_number}" }
    alike:
      - { name: get_outage_call_log, gives: calls, description: Lists the phone calls that customers made about an outage. }
  locate_fault:
    description: Works out where on the line the fault behind an outage lies.
    takes: { outage_number: outage_number }
    verb: work out
    gives:
      location_id: { kind: fault_location_id, noun: fault site, phrase: "the site of the fault behind {outage_number}" }
    ask: ["tell me the site of the fault behind {outage_number}", "let me know where the fault is that caused {outage_number}"]
    alike:
      - { name: classify_fault, gives: fault_type, description: Says whether the fault behind an outage was between phases or to earth. }
  fetch_relay_recording:
    description: Returns the waveform that the protection relay recorded as an outage began.
    takes: { outage_number: outage_number }
    verb: pull
    gives:
      waveform_id: { kind: waveform_id, noun: waveform, phrase: "the relay waveform from {outage_number}" }
    alike:
      - { name: fetch_relay_model, gives: model, description: Returns the make and model of the relay that operated in an outage. }
  estimate_outage_impact:
    description: Works out the load that an outage has cut off and the compensation that each customer is due for it.
    takes: { outage_number: outage_number }
    verb: work out
    gives:
      load_kw: { kind: stranded_kw, noun: lost load, phrase: "the load cut off by {outage_number}" }
      compensation: { kind: compensation, noun: compensation, phrase: "the compensation due for {outage_number}" }
    alike:
      - { name: estimate_outage_end, gives: restored_at, description: Predicts the time at which an outage will be over. }
  get_standby_crew:
    description: Returns the line crew that is on standby for a feeder.
    takes: { feeder_id: feeder_id }
    gives:
      crew_id: { kind: crew_id, noun: crew, phrase: "the crew on standby for {feeder_id}" }
    ask: ["tell me which crew is on standby for {feeder_id}", "let me know which crew is on call for {feeder_id}"]
    alike:
      - { name: get_standby_spares, gives: spares, description: Lists the spare equipment that is held in stock for a feeder. }
  get_flexible_resources:
    description: Returns the grid battery on a feeder and the demand response programme that covers it.
    takes: { feeder_id: feeder_id }
    gives:
      battery_id: { kind: battery_id, noun: battery, phrase: "the battery on {feeder_id}" }
      programme_id: { kind: programme_id, noun: programme, phrase: "the demand response programme covering {feeder_id}" }
    alike:
      - { name: get_flexible_tariffs, gives: tariffs, description: Lists the time-of-use prices on sale in a feeder's area. }
  forecast_peak_shortfall:
    description: Forecasts by how much peak demand will exceed a feeder's capacity on a date.
    takes: { feeder_id: feeder_id, date: peak_date }
    optional: { weather: { kind: weather, default: normal } }
    verb: work out
    gives:
      shortfall_kw: { kind: shortfall_kw, noun: shortfall, phrase: "the shortfall expected on {date}[ in {weather}] for {feeder_id}" }
    alike:
      - { name: forecast_line_losses, gives: losses_kwh, description: Forecasts the energy that a feeder will lose as heat on a date. }
  get_network_diagram:
    description: Returns a link to the single-line diagram of a feeder.
    takes: { feeder_id: feeder_id }
    verb: pull
    gives:
      url: { kind: diagram_url, noun: diagram, phrase: "the single-line diagram of {feeder_id}" }
    alike:
      - { name: get_network_easements, gives: easements, description: Lists the rights of way over the land that a feeder crosses. }
  get_inspection:
    description: Returns the defect and the overgrown span that a line inspection found, and the feeder that it covered.
    takes: { inspection_number: inspection_number }
    gives:
      defect_id: { kind: defect_id, noun: defect, phrase: "the defect found in {inspection_number}" }
      span_id: { kind: span_id, noun: span, phrase: "the overgrown span reported in {inspection_number}" }
      feeder_id: { kind: feeder_id, noun: feeder, phrase: "the feeder patrolled in {inspection_number}" }
    excludes: [get_outage, trace_upstream_feeder]
    alike:
      - { name: get_inspection_cost, gives: cost, description: Returns what a line inspection cost to carry out. }
  find_repair_kit:
    description: Finds the kit of parts that is needed to mend a defect.
    takes: { defect_id: defect_id }
    gives:
      kit_id: { kind: kit_id, noun: kit, phrase: "the parts kit for {defect_id}" }
    alike:
      - { name: find_repair_precedents, gives: cases, description: Finds past repairs of defects that resemble a defect. }
  calculate_trip_current:
    description: Works out the current at which a feeder's protection should trip.
    takes: { feeder_id: feeder_id }
    verb: work out
    gives:
      amps: { kind: trip_amps, noun: trip current, phrase: "the recommended trip current for {feeder_id}" }
    alike:
      - { name: calculate_voltage_drop, gives: percent, description: Works out how far the voltage falls along a feeder. }
  get_trouble_call:
    description: Returns the outage that a customer's no-power call was matched to, and the caller's account.
    takes: { call_number: call_number }
    gives:
      outage_number: { kind: outage_number, noun: outage, phrase: "the outage reported in {call_number}" }
      account_id: { kind: account_id, noun: account, phrase: "the account of the customer who made {call_number}" }
    alike:
      - { name: get_trouble_call_transcript, gives: text, description: Returns what was said in a customer's no-power call. }
  find_line_hazards:
    description: Finds the worst open defect and the most overgrown span on a feeder.
    takes: { feeder_id: feeder_id }
    gives:
      defect_id: { kind: defect_id, noun: defect, phrase: "the worst open defect on {feeder_id}" }
      span_id: { kind: span_id, noun: span, phrase: "the most overgrown span on {feeder_id}" }
    excludes: [get_inspection]
    alike:
      - { name: find_line_crossings, gives: crossings, description: Lists the roads and rivers that a feeder passes over. }
  get_transformer_loading:
    description: Returns a transformer's highest load over recent days, as a share of its rating.
    takes: { transformer_id: transformer_id }
    optional: { period_days: { kind: days, default: 7 } }
    gives:
      percent: { kind: loading, noun: peak load }
    ask: ["tell me the peak load[ over the past {period_days}] on {transformer_id}", "let me know the heaviest loading seen[ in the last {period_days}] on {transformer_id}"]
    alike:
      - { name: get_transformer_noise, gives: decibels, description: Returns a transformer's highest sound level over recent days. }
  count_feeder_interruptions:
    description: Counts the times that a feeder has lost supply over recent days.
    takes: { feeder_id: feeder_id }
    optional: { period_days: { kind: days, default: 30 } }
    gives:
      count: { kind: interruptions, noun: interruption count }
    ask: ["tell me the number of interruptions[ over the past {period_days}] on {feeder_id}", "let me know how often the power has gone off[ in the last {period_days}] on {feeder_id}"]
    alike:
      - { name: count_feeder_new_customers, gives: count, description: Counts the customers who were added to a feeder over recent days. }
  read_restored_voltage:
    description: Reads the line voltage after a restoration of supply.
    takes: { restoration_id: restoration_id }
    gives:
      kilovolts: { kind: kilovolts, noun: voltage }
    ask: ["tell me the line voltage after {restoration_id}", "let me know what voltage we see following {restoration_id}"]
    alike:
      - { name: read_restored_current, gives: amps, description: Reads the line current after a restoration of supply. }

  create_fault_dispatch:
    description: Sends a line crew to the site of a fault.
    takes: { crew_id: crew_id, location_id: fault_location_id }
    optional: { priority: { kind: priority, default: routine }, waveform_id: { kind: waveform_id } }
    changes: crew dispatched
    excludes: [get_inspection, trace_upstream_feeder, start_field_job, book_vegetation_work]
    gives: { dispatch_id: { kind: receipt_id, noun: dispatch } }
    ask: ["dispatch {crew_id}[, at {priority},] to {location_id}[, attaching {waveform_id}]", "get {crew_id} rolling[, at {priority},] to {location_id}[, and pass them {waveform_id}]"]
    alike:
      - { name: estimate_dispatch_time, gives: minutes, description: "Estimates a crew's driving time to a fault, and sends nobody." }
  order_mobile_generation:
    description: Orders mobile generators from a depot to carry load that has lost supply.
    takes: { depot_id: depot_id, load_kw: stranded_kw, duration_hours: hours }
    optional: { diagram_url: { kind: diagram_url } }
    changes: mobile generators ordered
    excludes: [get_inspection, trace_upstream_feeder]
    gives: { order_id: { kind: receipt_id, noun: generator order } }
    ask: ["order {duration_hours} of generator cover from {depot_id}, sized for {load_kw}[, attaching {diagram_url}]", "have {depot_id} send out generators for {duration_hours}, enough to carry {load_kw}[, and pass them {diagram_url}]"]
    alike:
      - { name: quote_mobile_generation, gives: cost, description: "Prices the hire of mobile generators from a depot, and orders nothing." }
  broadcast_customer_notice:
    description: Sends a notice to every customer on a feeder.
    takes: { feeder_id: feeder_id, text: notice_text }
    optional: { channel: { kind: channel, default: sms }, map_url: { kind: map_url } }
    changes: customers notified
    gives: { broadcast_id: { kind: receipt_id, noun: notice } }
    ask: ["send {text}[ by {channel}] to all customers on {feeder_id}[, linking {map_url}]", "push {text} out[ by {channel}] to everyone served by {feeder_id}[, with a link to {map_url}]"]
    alike:
      - { name: preview_customer_notice, gives: preview, description: "Shows how a notice to a feeder's customers would look, and sends nothing." }
  post_compensation_credit:
    description: Credits compensation for an outage to a customer's account.
    takes: { account_id: account_id, amount: compensation }
    changes: compensation credited
    gives: { credit_id: { kind: receipt_id, noun: credit } }
    ask: ["credit {account_id} with {amount}", "pay {amount} into {account_id}"]
    alike:
      - { name: reverse_compensation_credit, gives: reversal_id, writes: true, description: Takes back compensation that was credited to an account in error. }
  schedule_battery_discharge:
    description: Schedules a grid battery to discharge over a day's peak.
    takes: { battery_id: battery_id, power_kw: shortfall_kw, duration_hours: hours }
    optional: { reserve_percent: { kind: reserve, default: 20 } }
    changes: battery discharge scheduled
    gives: { schedule_id: { kind: receipt_id, noun: discharge } }
    ask: ["schedule {duration_hours} of discharge from {battery_id} to cover {power_kw}[, keeping {reserve_percent} in reserve]", "run {battery_id} for {duration_hours} to make up {power_kw}[, never dropping below {reserve_percent} charge]"]
    excludes: [call_demand_response_event]
    alike:
      - { name: schedule_battery_charging, gives: schedule_id, writes: true, description: Schedules a grid battery to draw power from the network overnight. }
  call_demand_response_event:
    description: Asks the members of a demand response programme to cut their use over a day's peak.
    takes: { programme_id: programme_id, reduction_kw: shortfall_kw, duration_hours: hours }
    optional: { incentive_cents: { kind: incentive, default: 50 } }
    changes: demand response called
    gives: { event_id: { kind: receipt_id, noun: event } }
    ask: ["call an event lasting {duration_hours} in {programme_id} to offset {reduction_kw}[, paying {incentive_cents}]", "get the members of {programme_id} to cut back for {duration_hours}, enough to cover {reduction_kw}[, offering {incentive_cents}]"]
    alike:
      - { name: simulate_demand_response_event, gives: expected_kw, description: "Predicts how a programme's members would respond, and contacts nobody." }
  schedule_load_transfer:
    description: Schedules load to be moved to a neighbouring feeder through a tie switch over a day's peak.
    takes: { tie_switch_id: tie_switch_id, load_kw: shortfall_kw }
    optional: { mode: { kind: switching_mode, default: remote }, diagram_url: { kind: diagram_url } }
    changes: load transfer scheduled
    gives: { transfer_id: { kind: receipt_id, noun: transfer } }
    ask: ["schedule a transfer[, using {mode},] through {tie_switch_id} to cover {load_kw}[, attaching {diagram_url}]", "shift enough load across {tie_switch_id}[, using {mode},] to make up {load_kw}[, with {diagram_url} attached]"]
    excludes: [schedule_battery_discharge, call_demand_response_event]
    alike:
      - { name: simulate_load_transfer, gives: voltages, description: "Predicts the voltages after a transfer of load, and schedules nothing." }
  apply_recloser_settings:
    description: Sets the current at which a recloser trips.
    takes: { recloser_id: recloser_id, trip_amps: trip_amps }
    optional: { attempts: { kind: attempts, default: 3 }, diagram_url: { kind: diagram_url } }
    changes: recloser set
    gives: { change_id: { kind: receipt_id, noun: settings change } }
    ask: ["set {recloser_id} to {trip_amps}[, allowing {attempts}][, and file {diagram_url} with the change]", "load {trip_amps} into {recloser_id}[, with {attempts}][, keeping {diagram_url} on record with it]"]
    alike:
      - { name: validate_recloser_settings, gives: verdict, description: "Says whether a recloser would accept a trip current, and changes nothing." }
  book_oil_sampling:
    description: Books a laboratory test of a transformer's oil.
    takes: { transformer_id: transformer_id, test: oil_test, date: work_date }
    changes: oil test booked
    gives: { booking_id: { kind: receipt_id, noun: oil test } }
    ask: ["book an oil test for {test} on {date} at {transformer_id}", "have the oil in {transformer_id} checked for {test} on {date}"]
    alike:
      - { name: get_oil_sampling_result, gives: result, description: Returns the result of an oil test that has already been done. }
  book_vegetation_work:
    description: Books a line crew to cut trees back from a span.
    takes: { span_id: span_id, crew_id: crew_id, date: work_date }
    optional: { clearance_metres: { kind: clearance, default: 3 }, traffic_control: { kind: traffic_control, default: false } }
    changes: tree cutting booked
    gives: { booking_id: { kind: receipt_id, noun: tree cutting } }
    ask: ["book {crew_id} for {date}[, {traffic_control},] to cut the trees back[ to {clearance_metres}] from {span_id}", "send {crew_id} out on {date}[, {traffic_control},] to trim the branches[ {clearance_metres}] clear of {span_id}"]
    alike:
      - { name: book_nesting_survey, gives: booking_id, writes: true, description: "Books a crew to look for nesting birds along a span, with no cutting." }

  create_work_order:
    description: Opens a work order to repair a defect.
    takes: { defect_id: defect_id }
    optional: { priority: { kind: priority, default: routine }, kit_id: { kind: kit_id } }
    changes: work order opened
    gives: { work_order_id: { kind: work_order_id, noun: work order } }
    ask: ["open a work order[ at {priority}] for {defect_id}[, reserving {kit_id}]", "raise a work order[, at {priority},] to fix {defect_id}[, with {kit_id} set aside]"]
    alike:
      - { name: create_defect_watch, gives: watch_id, writes: true, description: Puts a defect on a watch list instead of having it repaired. }
  book_planned_shutdown:
    description: Books the shutdown that a work order needs.
    takes: { work_order_id: work_order_id, date: work_date, duration_hours: hours }
    changes: shutdown booked
    gives: { shutdown_id: { kind: shutdown_id, noun: shutdown } }
    ask: ["book a shutdown of {duration_hours} on {date} for {work_order_id}", "block out {duration_hours} on {date} as a shutdown for {work_order_id}"]
    alike:
      - { name: check_shutdown_clashes, gives: clashes, description: "Lists other work that a shutdown would clash with, and books nothing." }
  write_switching_plan:
    description: Writes the sequence of switch operations for a planned shutdown.
    takes: { shutdown_id: shutdown_id }
    optional: { diagram_url: { kind: diagram_url } }
    changes: switching plan written
    gives: { plan_id: { kind: switching_plan_id, noun: switching plan } }
    ask: ["write a switching plan for {shutdown_id}[, based on {diagram_url}]", "draw up the switching steps for {shutdown_id}[, working from {diagram_url}]"]
    alike:
      - { name: write_publicity_plan, gives: plan_id, writes: true, description: Writes the plan for telling local media about a shutdown. }
  execute_isolation:
    description: Carries out a switching plan to isolate a section of line.
    takes: { plan_id: switching_plan_id }
    optional: { mode: { kind: switching_mode, default: remote } }
    changes: section isolated
    gives: { isolation_id: { kind: isolation_id, noun: isolation } }
    ask: ["isolate the line[, using {mode},] according to {plan_id}", "run {plan_id} to get the line isolated[, using {mode}]"]
    alike:
      - { name: rehearse_isolation, gives: result, description: "Steps through a switching plan on the training simulator, and moves no switch." }
  apply_safety_earths:
    description: Has an isolated section earthed and issues the earthing certificate.
    takes: { isolation_id: isolation_id }
    changes: section earthed
    gives: { certificate_id: { kind: earthing_id, noun: earthing certificate } }
    ask: ["earth the section under {isolation_id}", "get earths put on for {isolation_id}"]
    alike:
      - { name: apply_warning_signs, gives: task_id, writes: true, description: Has public warning signs put up around an isolated section. }
  issue_work_permit:
    description: Issues a permit to work on an earthed section.
    takes: { certificate_id: earthing_id, max_workers: workers }
    optional: { diagram_url: { kind: diagram_url } }
    changes: permit issued
    gives: { permit_id: { kind: permit_id, noun: permit } }
    ask: ["issue a permit for up to {max_workers} against {certificate_id}[, attaching {diagram_url}]", "use {certificate_id} to get a permit out for at most {max_workers}[, with {diagram_url} attached]"]
    alike:
      - { name: issue_visitor_passes, gives: batch_id, writes: true, description: "Issues passes to observe an earthed section, which allow no work." }
  start_field_job:
    description: Starts the repair job that a permit covers.
    takes: { permit_id: permit_id, crew_id: crew_id }
    optional: { traffic_control: { kind: traffic_control, default: false } }
    changes: field job started
    gives: { job_id: { kind: job_id, noun: job } }
    ask: ["start the repair job under {permit_id}[, {traffic_control}], using {crew_id}", "put {crew_id} to work on the job covered by {permit_id}[, {traffic_control}]"]
    alike:
      - { name: estimate_field_job, gives: hours, description: "Estimates how long the job under a permit would take, and starts nothing." }
  sign_off_handback:
    description: Closes a finished field job, has its earths removed and issues the handback certificate.
    takes: { job_id: job_id }
    changes: line handed back
    gives: { handback_id: { kind: handback_id, noun: handback } }
    ask: ["hand the line back once {job_id} is finished", "close out {job_id} with a handback when it is done"]
    alike:
      - { name: sign_off_timesheets, gives: batch_id, writes: true, description: Approves the hours that workers booked to a field job. }
  energise_section:
    description: Restores supply to a section that has been handed back.
    takes: { handback_id: handback_id }
    optional: { mode: { kind: switching_mode, default: remote } }
    changes: supply restored
    gives: { restoration_id: { kind: restoration_id, noun: restoration } }
    ask: ["restore supply[, using {mode},] on the strength of {handback_id}", "switch the power back on[, using {mode},] based on {handback_id}"]
    alike:
      - { name: estimate_section_inrush, gives: amps, description: "Predicts the surge of current when a section goes live, and switches nothing." }
