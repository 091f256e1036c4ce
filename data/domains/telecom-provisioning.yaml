domain: telecom-provisioning
prefix: tel
openers:
  - Provisioning desk here.
  - I'm on the activations shift today.
  - This one dropped out of the overnight batch.
  - Network operations passed this over to us.

kinds:
  order_number: { description: The number of a broadband order., pattern: "BO-#######", say: ["broadband order {}", "order {}"], noun: order }
  ticket_number: { description: The number of a broadband fault ticket., pattern: "FLT-######", say: ["fault ticket {}"], noun: ticket }
  circuit_id: { description: The id of a live broadband circuit., pattern: "CCT-#######", say: ["circuit {}"], noun: circuit }
  premises_id: { description: The reference of a premises., pattern: "PRM-#######", say: ["premises {}"], noun: property }
  alarm_id: { description: The id of a network alarm., pattern: "ALM-#######", say: ["alarm {}"], noun: alarm }
  move_number: { description: The number of a customer's home move., pattern: "HM-######", say: ["home move {}"], noun: home move }
  ring_id: { description: The id of a fibre ring., pattern: "RING-#####", say: ["fibre ring {}"], noun: ring }
  date: { description: A calendar date., date: true, say: ["{}"] }
  days: { description: A length of time in days., range: [3, 45], say: ["{} days"] }
  hours: { description: A length of time in hours., range: [2, 72], say: ["{} hours"] }
  capacity_gbps: { description: A link's capacity in gigabits a second., range: [100, 800, 100], say: ["{} Gbps"] }
  traffic_percent: { description: A share of a link's traffic in percent., range: [10, 90, 10], say: ["{} percent"] }
  delay_minutes: { description: A delay in minutes., range: [5, 60, 5], say: ["{} minutes"] }
  spare_count: { description: A number of spare modules., range: [2, 8], say: ["{} spares"] }
  soak_hours: { description: How long a test runs in hours., range: [2, 48], say: ["{} hours"] }
  engineer_count: { description: A number of engineers., range: [2, 5], say: ["{} engineers"] }
  signature_required:
    description: Whether someone must sign for a parcel.
    choices: { true: required, false: waived }
    say: ["signature on receipt {}"]
  visit_slot:
    description: The part of the day.
    choices: { morning: before-noon, afternoon: after-lunch, evening: after-dinner }
    say: ["the {} slot"]
  shipping_speed:
    description: How fast a parcel travels.
    choices: { standard: regular, overnight: next-morning, economy: slow-and-cheap }
    say: ["{} delivery"]
  static_ip:
    description: Whether the service has a fixed IP address.
    choices: { true: switched on, false: switched off }
    say: ["static IP {}"]
  cabinet_id: { description: The id of a street cabinet., pattern: "CAB-#####", say: ["cabinet {}"], noun: cabinet }
  exchange_id: { description: The id of an exchange., pattern: "EXC-#####", say: ["exchange {}"], noun: exchange }
  port_id: { description: The id of a free fibre port., pattern: "PORT-######" }
  spare_port_id: { description: The id of the spare port that is kept for a circuit., pattern: "SPARE-######" }
  vlan_id: { description: The id of a free VLAN., pattern: "VLAN-####" }
  crew_id: { description: The id of a field crew., pattern: "CREW-#####", say: ["crew {}"] }
  speed_profile_id: { description: The id of a speed profile., pattern: "SPD-###" }
  router_model: { description: The code of a router model., pattern: "RTR-??###" }
  site_note_id: { description: The id of the safety note for a premises., pattern: "SAF-#####" }
  diagnostic_id: { description: The id of a circuit's diagnostic report., pattern: "DGN-######" }
  stable_rate: { description: A download rate in megabits a second., range: [20, 900, 10] }
  downtime_hours: { description: Hours without service., range: [2, 96] }
  credit_rate: { description: Compensation in dollars for each hour without service., range: [0.25, 4, 0.25] }
  backhaul_id: { description: The id of a backhaul link., pattern: "BHL-#####" }
  compensation: { description: Compensation in dollars., range: [1, 384] }
  fill_percent: { description: The share of ports in use in percent., range: [20, 100] }
  latency: { description: A round-trip time in milliseconds., range: [0.4, 12, 0.1] }
  design_id: { description: The id of an upgrade design., pattern: "DSN-#####" }
  wavelength_id: { description: The id of a reserved wavelength., pattern: "WAV-#####" }
  optics_order_id: { description: The id of an order for optical modules., pattern: "OPT-######" }
  installation_id: { description: The id of an installation of optical modules., pattern: "INS-######" }
  test_report_id: { description: The id of an optical test report., pattern: "OTR-#####" }
  trunk_id: { description: The id of a newly commissioned trunk., pattern: "TRK-#####" }
  fallback_id: { description: The id of a fallback route., pattern: "FBK-#####", say: ["fallback route {}"] }
  cutover_id: { description: The id of a traffic cutover., pattern: "CUT-#####" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }

tools:
  get_broadband_order:
    description: Returns the premises that a broadband order is for.
    takes: { order_number: order_number }
    gives:
      premises_id: { kind: premises_id, noun: property, phrase: "the premises on {order_number}" }
    alike:
      - { name: get_broadband_order_channel, gives: channel, description: "Returns whether an order was placed online, by phone or in a shop." }
  get_home_move:
    description: Returns the premises that a customer is moving into.
    takes: { move_number: move_number }
    gives:
      premises_id: { kind: premises_id, noun: property, phrase: "the new address on {move_number}" }
    excludes: [get_ordered_package]
    alike:
      - { name: get_home_move_fee, gives: amount, description: Returns what a customer is charged for a home move. }
  get_ordered_package:
    description: Returns the speed profile and the router model that a broadband order includes.
    takes: { order_number: order_number }
    gives:
      speed_profile_id: { kind: speed_profile_id, noun: speed profile, phrase: "the speed profile chosen in {order_number}" }
      router_model: { kind: router_model, noun: router model, phrase: "the router model included in {order_number}" }
    alike:
      - { name: get_ordered_package_price, gives: monthly_price, description: Returns the monthly price of what a broadband order includes. }
  get_fault_ticket:
    description: Returns the circuit that a fault ticket was raised on.
    takes: { ticket_number: ticket_number }
    gives:
      circuit_id: { kind: circuit_id, noun: circuit, phrase: "the circuit reported in {ticket_number}" }
    alike:
      - { name: get_fault_ticket_comments, gives: comments, description: Lists what agents have written on a fault ticket. }
  get_network_alarm:
    description: Returns the circuit that raised a network alarm.
    takes: { alarm_id: alarm_id }
    gives:
      circuit_id: { kind: circuit_id, noun: circuit, phrase: "the circuit that raised {alarm_id}" }
    alike:
      - { name: get_network_alarm_rule, gives: threshold, description: Returns the threshold that an alarm is set to go off at. }
  get_circuit_wiring:
    description: Returns the street cabinet that a live circuit is wired to and the spare port that is kept for it.
    takes: { circuit_id: circuit_id }
    gives:
      cabinet_id: { kind: cabinet_id, noun: cabinet, phrase: "the cabinet that carries {circuit_id}" }
      spare_port_id: { kind: spare_port_id, noun: spare port, phrase: "the spare port kept for {circuit_id}" }
    excludes: [activate_fibre_service, book_fibre_installation, hold_fibre_port]
    alike:
      - { name: get_circuit_length, gives: metres, description: Returns the length of the cable that a circuit runs over. }
  get_serving_cabinet:
    description: Returns the street cabinet that serves a premises.
    takes: { premises_id: premises_id }
    gives:
      cabinet_id: { kind: cabinet_id, noun: cabinet, phrase: "the cabinet serving {premises_id}" }
    excludes: [dispatch_repair_crew, move_circuit_port]
    alike:
      - { name: get_serving_mast, gives: mast_id, description: Returns the mobile mast that covers a premises. }
  get_safety_notes:
    description: Returns the safety note that engineers must read before visiting a premises.
    takes: { premises_id: premises_id }
    gives:
      note_id: { kind: site_note_id, noun: safety note, phrase: "the safety note for {premises_id}" }
    alike:
      - { name: get_billing_notes, gives: notes, description: Returns the billing team's remarks about a premises. }
  find_free_port:
    description: Finds the next free fibre port in a street cabinet.
    takes: { cabinet_id: cabinet_id }
    gives:
      port_id: { kind: port_id, noun: port, phrase: "the next free port in {cabinet_id}" }
    alike:
      - { name: find_faulty_ports, gives: ports, description: Lists the ports in a street cabinet that are out of order. }
  find_free_vlan:
    description: Finds the next free VLAN on a street cabinet.
    takes: { cabinet_id: cabinet_id }
    gives:
      vlan_id: { kind: vlan_id, noun: VLAN, phrase: "the next free VLAN on {cabinet_id}" }
    alike:
      - { name: find_management_vlan, gives: vlan, description: Finds the VLAN that staff use to administer a street cabinet. }
  get_cabinet:
    description: Returns the exchange that feeds a street cabinet and the field crew that looks after it.
    takes: { cabinet_id: cabinet_id }
    gives:
      exchange_id: { kind: exchange_id, noun: exchange, phrase: "the exchange that feeds {cabinet_id}" }
      crew_id: { kind: crew_id, noun: crew, phrase: "the crew that looks after {cabinet_id}" }
    alike:
      - { name: get_cabinet_power_status, gives: status, description: Returns whether a street cabinet is running on mains or battery. }
      - { name: get_cabinet_door_log, gives: entries, description: Lists when a street cabinet was opened. }
  find_busiest_backhaul:
    description: Finds the most heavily loaded backhaul link at an exchange.
    takes: { exchange_id: exchange_id }
    gives:
      link_id: { kind: backhaul_id, noun: link, phrase: "the busiest backhaul link at {exchange_id}" }
    alike:
      - { name: find_retired_backhaul, gives: links, description: Lists the backhaul links at an exchange that are no longer used. }
  get_ring_standby_route:
    description: Returns the standby route that already exists on a fibre ring.
    takes: { ring_id: ring_id }
    gives:
      route_id: { kind: fallback_id, noun: fallback route, phrase: "the standby route on {ring_id}" }
    alike:
      - { name: get_ring_splice_records, gives: splices, description: Lists the places where a fibre ring has been spliced. }
  fetch_circuit_diagnostics:
    description: Returns a diagnostic report on a circuit's recent errors.
    takes: { circuit_id: circuit_id }
    optional: { lookback_hours: { kind: hours, default: 24 } }
    verb: pull
    gives:
      report_id: { kind: diagnostic_id, noun: diagnostic report, phrase: "the diagnostic report[ covering the last {lookback_hours}] for {circuit_id}" }
    alike:
      - { name: fetch_circuit_change_log, gives: entries, description: Lists recent edits that staff made to a circuit's record. }
  get_stable_rate:
    description: Returns the highest speed that a circuit can hold without dropping.
    takes: { circuit_id: circuit_id }
    gives:
      mbps: { kind: stable_rate, noun: speed, phrase: "the highest stable speed of {circuit_id}" }
    alike:
      - { name: get_advertised_rate, gives: mbps, description: Returns the speed that was quoted when a circuit was sold. }
  get_circuit_downtime:
    description: Returns how many hours a circuit has been out of service this month.
    takes: { circuit_id: circuit_id }
    gives:
      hours: { kind: downtime_hours, noun: downtime, phrase: "this month's downtime on {circuit_id}" }
    alike:
      - { name: get_circuit_planned_works, gives: works, description: Lists future engineering works that will affect a circuit. }
  get_compensation_rate:
    description: Returns what a circuit's service agreement pays for each hour without service.
    takes: { circuit_id: circuit_id }
    gives:
      hourly_rate: { kind: credit_rate, noun: rate, phrase: "the hourly compensation rate for {circuit_id}" }
    alike:
      - { name: get_compensation_history, gives: credits, description: Lists the credits that were paid on a circuit in past years. }
  calculate_outage_compensation:
    description: Works out the compensation for hours without service at an hourly rate, and pays nothing.
    takes: { downtime_hours: downtime_hours, hourly_rate: credit_rate }
    gives:
      amount: { kind: compensation, noun: compensation }
    ask: ["work out what we owe for {downtime_hours} at {hourly_rate}", "tell me how much compensation is due for {downtime_hours}, going by {hourly_rate}"]
    excludes: [apply_outage_credit]
    alike:
      - { name: check_outage_reportability, gives: reportable, description: Says whether an outage of a given length and rate must be reported to the regulator. }
  get_port_utilisation:
    description: Returns the share of a street cabinet's ports that are in use.
    takes: { cabinet_id: cabinet_id }
    optional: { as_of: { kind: date } }
    gives:
      percent: { kind: fill_percent, noun: utilisation }
    ask: ["tell me the share of ports in use[ as of {as_of}] in {cabinet_id}", "let me know how full the ports are[ as of {as_of}] in {cabinet_id}"]
    alike:
      - { name: get_power_utilisation, gives: percent, description: Returns how much of its power supply a street cabinet draws. }
  measure_cutover_latency:
    description: Returns the round-trip time of traffic that a cutover has moved.
    takes: { cutover_id: cutover_id }
    gives:
      milliseconds: { kind: latency, noun: latency }
    ask: ["tell me the latency after {cutover_id}", "let me know how much lag there is following {cutover_id}"]
    alike:
      - { name: measure_cutover_packet_loss, gives: percent, description: Returns the share of packets that were dropped in a cutover. }

  activate_fibre_service:
    description: Turns on a new broadband service on a fibre port and a VLAN.
    takes: { port_id: port_id, vlan_id: vlan_id }
    optional: { speed_profile_id: { kind: speed_profile_id }, static_ip: { kind: static_ip, default: false } }
    changes: broadband activated
    gives: { activation_id: { kind: receipt_id, noun: activation } }
    ask: ["activate broadband on {port_id}, using {vlan_id}[, at {speed_profile_id}][, with {static_ip}]", "bring a new service up on {port_id}, over {vlan_id}[, set to {speed_profile_id}][, with {static_ip}]"]
    excludes: [hold_fibre_port]
    alike:
      - { name: validate_fibre_service, gives: verdict, description: "Says whether a port and a VLAN would work together, and turns nothing on." }
  hold_fibre_port:
    description: Holds a free fibre port, so that no other order takes it.
    takes: { port_id: port_id }
    optional: { hold_days: { kind: days, default: 14 }, vlan_id: { kind: vlan_id } }
    changes: port held
    gives: { hold_id: { kind: receipt_id, noun: hold } }
    ask: ["put a hold[ of {hold_days}] on {port_id}[, together with {vlan_id}]", "keep {port_id} reserved[ for {hold_days}][, along with {vlan_id}]"]
    alike:
      - { name: test_fibre_port, gives: verdict, description: "Says whether a fibre port is working, and holds nothing." }
  book_fibre_installation:
    description: Books a field crew to install fibre at a premises.
    takes: { crew_id: crew_id, premises_id: premises_id, date: date, safety_note_id: site_note_id }
    optional: { slot: { kind: visit_slot, default: morning } }
    changes: fibre installation booked
    gives: { booking_id: { kind: receipt_id, noun: booking } }
    ask: ["book {crew_id} to install fibre on {date}[, in {slot},] at {premises_id}, passing on {safety_note_id}", "have {crew_id} put fibre in at {premises_id} on {date}[, in {slot}], and give them {safety_note_id}"]
    alike:
      - { name: book_copper_removal, gives: booking_id, writes: true, description: Books a field crew to take the old copper wiring out of a premises. }
  ship_customer_router:
    description: Ships a router to a premises.
    takes: { router_model: router_model, premises_id: premises_id }
    optional: { shipping: { kind: shipping_speed, default: standard }, signature_required: { kind: signature_required, default: false } }
    changes: router shipped
    gives: { parcel_id: { kind: receipt_id, noun: parcel } }
    ask: ["ship {router_model}[ by {shipping}] to {premises_id}[, with {signature_required}]", "get {router_model} in the post to {premises_id}[, by {shipping}][, with {signature_required}]"]
    alike:
      - { name: collect_customer_router, gives: pickup_id, writes: true, description: Has a courier pick up an unwanted router from a premises. }
  dispatch_repair_crew:
    description: Sends a field crew out to repair a circuit.
    takes: { crew_id: crew_id, circuit_id: circuit_id, date: date, diagnostic_id: diagnostic_id }
    optional: { slot: { kind: visit_slot, default: morning }, engineers: { kind: engineer_count, default: 2 } }
    changes: repair crew dispatched
    gives: { job_id: { kind: receipt_id, noun: job } }
    ask: ["send {crew_id} on {date}[, in {slot},] to repair {circuit_id}[, with {engineers} on the job], attaching {diagnostic_id}", "get {crew_id} out to fix {circuit_id} on {date}[, in {slot}][, with {engineers} on the job], and give them {diagnostic_id}"]
    excludes: [book_fibre_installation]
    alike:
      - { name: check_repair_crew_availability, gives: available, description: "Says whether a field crew could reach a circuit on a day, and books nothing." }
  move_circuit_port:
    description: Moves a live circuit to its spare port.
    takes: { circuit_id: circuit_id, port_id: spare_port_id }
    optional: { vlan_id: { kind: vlan_id }, date: { kind: date } }
    changes: circuit moved
    gives: { move_id: { kind: receipt_id, noun: move } }
    ask: ["move {circuit_id} to {port_id}[, using {vlan_id}][, effective {date}]", "shift {circuit_id} over to {port_id}[, putting it on {vlan_id}][, as of {date}]"]
    excludes: [activate_fibre_service, hold_fibre_port]
    alike:
      - { name: mirror_circuit_port, gives: mirror_id, writes: true, description: "Copies a circuit's traffic to a port for monitoring, and leaves the circuit where it is." }
  set_circuit_speed_limit:
    description: Limits the speed of a circuit.
    takes: { circuit_id: circuit_id, mbps: stable_rate }
    optional: { diagnostic_id: { kind: diagnostic_id }, duration_days: { kind: days, default: 7 } }
    changes: circuit speed limited
    gives: { update_id: { kind: receipt_id, noun: update } }
    ask: ["limit {circuit_id} to {mbps}[, citing {diagnostic_id}][, for {duration_days}]", "throttle {circuit_id} back to {mbps}[, with {diagnostic_id} as evidence][, for the next {duration_days}]"]
    alike:
      - { name: set_circuit_speed_alarm, gives: alarm_id, writes: true, description: Sets an alarm that goes off when a circuit falls below a speed. }
  restart_circuit_session:
    description: Drops a circuit's broadband session, so that it connects afresh.
    takes: { circuit_id: circuit_id }
    optional: { delay_minutes: { kind: delay_minutes, default: 5 }, diagnostic_id: { kind: diagnostic_id } }
    changes: session restarted
    gives: { restart_id: { kind: receipt_id, noun: restart } }
    ask: ["restart the session[, after a wait of {delay_minutes},] on {circuit_id}[, logging {diagnostic_id} as the reason]", "bounce the connection on {circuit_id}[, {delay_minutes} from now][, with {diagnostic_id} as the reason]"]
    alike:
      - { name: trace_circuit_session, gives: trace_id, writes: true, description: Starts recording a circuit's session without interrupting it. }
  book_cabinet_audit:
    description: Books a field crew to check a street cabinet's wiring against the records.
    takes: { crew_id: crew_id, cabinet_id: cabinet_id, date: date }
    optional: { slot: { kind: visit_slot, default: morning } }
    changes: cabinet audit booked
    gives: { booking_id: { kind: receipt_id, noun: audit } }
    ask: ["book {crew_id} on {date}[, in {slot},] to audit the wiring of {cabinet_id}", "get the wiring in {cabinet_id} checked on {date}[, in {slot},] by {crew_id}"]
    alike:
      - { name: book_cabinet_repaint, gives: booking_id, writes: true, description: Books a field crew to repaint a street cabinet. }
  apply_outage_credit:
    description: Credits a circuit's next bill for hours without service at an hourly rate.
    takes: { circuit_id: circuit_id, downtime_hours: downtime_hours, hourly_rate: credit_rate }
    changes: outage credited
    gives: { credit_id: { kind: receipt_id, noun: credit } }
    ask: ["credit the bill of {circuit_id} for {downtime_hours} at {hourly_rate}", "knock money off the bill of {circuit_id} for {downtime_hours}, going by {hourly_rate}"]
    alike:
      - { name: reverse_outage_credit, gives: reversal_id, writes: true, description: Takes back a credit that a circuit was given by mistake. }

  create_upgrade_design:
    description: Designs the upgrade of a backhaul link to a higher capacity.
    takes: { link_id: backhaul_id, capacity_gbps: capacity_gbps }
    optional: { diagnostic_id: { kind: diagnostic_id } }
    changes: upgrade designed
    gives: { design_id: { kind: design_id, noun: design } }
    ask: ["design an upgrade to {capacity_gbps} for {link_id}[, citing {diagnostic_id}]", "draw up a design for reaching {capacity_gbps} on {link_id}[, with {diagnostic_id} as evidence]"]
    alike:
      - { name: forecast_upgrade_need, gives: month, description: Predicts when a backhaul link's traffic will pass a capacity. }
  reserve_optical_wavelength:
    description: Reserves a wavelength on the core network for an upgrade design.
    takes: { design_id: design_id }
    optional: { hold_days: { kind: days, default: 30 } }
    changes: wavelength reserved
    gives: { wavelength_id: { kind: wavelength_id, noun: wavelength } }
    ask: ["reserve a wavelength for {design_id}[, held for {hold_days}]", "earmark a wavelength for {design_id}[, and keep it for {hold_days}]"]
    alike:
      - { name: reserve_rack_space, gives: reservation_id, writes: true, description: Reserves room in an exchange's racks for an upgrade design. }
  order_optical_modules:
    description: Orders the optical modules that are tuned to a reserved wavelength.
    takes: { wavelength_id: wavelength_id }
    optional: { spares: { kind: spare_count, default: 2 }, shipping: { kind: shipping_speed, default: standard } }
    changes: optics ordered
    gives: { order_id: { kind: optics_order_id, noun: optics purchase } }
    ask: ["order the optics for {wavelength_id}[, with {spares}][, by {shipping}]", "buy in optics to match {wavelength_id}[, including {spares}][, by {shipping}]"]
    alike:
      - { name: price_optical_modules, gives: price, description: Returns what the optical modules for a wavelength would cost. }
  install_optical_modules:
    description: Has the modules in an optics purchase fitted at the exchange.
    takes: { order_id: optics_order_id }
    optional: { date: { kind: date } }
    changes: optics installed
    gives: { installation_id: { kind: installation_id, noun: installation } }
    ask: ["install the modules from {order_id}[ on {date}]", "get the modules in {order_id} fitted[ on {date}]"]
    alike:
      - { name: return_optical_modules, gives: return_id, writes: true, description: Sends the modules in an optics purchase back to the supplier. }
  run_light_level_test:
    description: Tests the light levels of newly installed optics and files the report.
    takes: { installation_id: installation_id }
    optional: { duration_hours: { kind: soak_hours, default: 4 } }
    changes: light levels tested
    gives: { report_id: { kind: test_report_id, noun: test report } }
    ask: ["test the light levels of {installation_id}[ for {duration_hours}]", "get a light-level report filed on {installation_id}[, testing for {duration_hours}]"]
    alike:
      - { name: run_temperature_test, gives: report_id, writes: true, description: Tests how hot newly installed optics run and files the report. }
  commission_backhaul_trunk:
    description: Brings a new trunk into service on the strength of its optical test report.
    takes: { report_id: test_report_id }
    changes: trunk commissioned
    gives: { trunk_id: { kind: trunk_id, noun: trunk } }
    ask: ["commission a trunk on the strength of {report_id}", "bring the new trunk into service based on {report_id}"]
    alike:
      - { name: reject_backhaul_trunk, gives: rejection_id, writes: true, description: Refuses a new trunk because of its optical test report. }
  create_fallback_route:
    description: Sets up a new route for traffic to take if an upgrade goes wrong.
    takes: { design_id: design_id }
    changes: fallback route created
    gives: { route_id: { kind: fallback_id, noun: fallback route } }
    ask: ["set up a new fallback route for {design_id}", "build a fallback route to go with {design_id}"]
    alike:
      - { name: create_monitoring_plan, gives: plan_id, writes: true, description: Writes the plan for watching an upgraded link for errors. }
  start_traffic_cutover:
    description: Moves live traffic onto a new trunk, with a fallback route at the ready.
    takes: { trunk_id: trunk_id, fallback_route_id: fallback_id }
    optional: { traffic_percent: { kind: traffic_percent, default: 100 } }
    changes: traffic cut over
    gives: { cutover_id: { kind: cutover_id, noun: cutover } }
    ask: ["cut[ {traffic_percent} of] the traffic over to {trunk_id}, with {fallback_route_id} ready", "swing[ {traffic_percent} of] the traffic onto {trunk_id}, keeping {fallback_route_id} handy"]
    alike:
      - { name: simulate_traffic_cutover, gives: forecast, description: "Predicts how a cutover would go, and moves no traffic." }
