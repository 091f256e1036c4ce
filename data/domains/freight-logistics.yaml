domain: freight-logistics
prefix: frt
openers:
  - Forwarding desk here.
  - I'm on the ocean freight desk today.
  - This came in from the night shift.
  - I need this sorted before the cut-off.

kinds:
  # A stated id with no noun is never looped over, so that nothing is paid or sent twice to different recipients.
  shipment_number: { description: The number of an inbound shipment., pattern: "SHP-#######", say: ["shipment {}", "{}"], noun: shipment }
  container_number: { description: The number of a shipping container., pattern: "ZZXU#######", say: ["container {}"], noun: container }
  ticket_number: { description: The number of a customer service ticket., pattern: "TKT-######", say: ["ticket {}"], noun: ticket }
  charge_number: { description: The number of a port charge., pattern: "CHG-#######", say: ["port charge {}"], noun: port charge }
  date: { description: A calendar date., date: true, say: ["{}"] }
  days: { description: A length of time in days., range: [2, 21], say: ["{} days"] }
  markup: { description: A markup in percent., range: [2, 20], say: ["{} percent"] }
  time_slot:
    description: The part of the day.
    choices: { morning: before-noon, afternoon: after-lunch, night: after-dark }
    say: ["the {} slot"]
  drop_trailer:
    description: Whether the driver may leave the trailer and go.
    choices: { true: allowed, false: ruled out }
    say: ["a trailer drop {}"]
  lookback: { description: How many days back to look., range: [3, 40], say: ["{} days"] }
  payment_days: { description: The days allowed for paying an invoice., range: [10, 60, 5], say: ["{} days"] }
  crew: { description: The number of people in a crew., range: [2, 8], say: ["{} people"] }
  height: { description: A height in centimetres., range: [100, 220, 10], say: ["{} centimetres"] }
  door: { description: The number of a loading door., range: [2, 48], say: ["door {}"] }
  copies: { description: A number of printed copies., range: [2, 6], say: ["{} copies"] }
  trailer_type:
    description: The type of trailer.
    choices: { dry: general-purpose, reefer: refrigerated, flatbed: open-deck }
    say: ["a {} trailer"]
  freight_terms:
    description: Who pays for the road freight.
    choices: { prepaid: paid by the sender, collect: paid by the receiver }
    say: ["freight {}"]
  channel:
    description: How a message is delivered.
    choices: { email: mail to their inbox, sms: text message }
    say: ["{}"]
  dispute_ground:
    description: Why a charge is contested.
    choices: { congestion: an overcrowded port, strike: a dockers' walkout, miscalculation: wrong arithmetic }
    say: ["{}"]
  loss_cause:
    description: What ruined the goods.
    choices: { water: a soaking, temperature: overheating, impact: a hard knock }
    say: ["{}"]
  consignee_id: { description: The id of the customer who receives a shipment., pattern: "CNE-#####", say: ["consignee {}"] }
  voyage_id: { description: The id of a vessel's voyage., pattern: "VOY-#####" }
  terminal_id: { description: The id of a port terminal., pattern: "TRM-#####", say: ["terminal {}"] }
  line_id: { description: The id of a shipping line., pattern: "LINE-###" }
  haulier_id: { description: The id of a trucking company., pattern: "HAU-#####", say: ["haulier {}"] }
  warehouse_id: { description: The id of a consignee's warehouse., pattern: "WHS-#####", say: ["warehouse {}"] }
  broker_id: { description: The id of a customs broker., pattern: "CBR-#####", say: ["broker {}"] }
  depot_id: { description: The id of a depot for empty containers., pattern: "DEP-###" }
  packing_list_id: { description: The id of a packing list., pattern: "PKL-######" }
  sensor_log_id: { description: The id of a container's temperature and shock log., pattern: "SEN-######" }
  release_pin: { description: The PIN that a terminal asks for before it hands a container over., pattern: "PIN-######" }
  arrival_date: { description: The date on which a voyage is expected to arrive., date: true }
  demurrage: { description: Demurrage run up in dollars., range: [150, 6000, 25] }
  duty: { description: Import duty in dollars., range: [100, 20000, 0.01] }
  cargo_value: { description: The declared value of a container's goods in dollars., range: [5000, 400000] }
  unloading_id: { description: The id of a job to unload a container at the cross-dock., pattern: "UNL-######" }
  tally_id: { description: The id of a count of unloaded cartons., pattern: "TLY-######" }
  pallet_batch_id: { description: The id of a batch of pallets., pattern: "PLT-######" }
  label_set_id: { description: The id of a set of pallet labels., pattern: "LBL-######" }
  load_plan_id: { description: The id of a trailer load plan., pattern: "LDP-######" }
  booking_id: { description: The id of a truck booking., pattern: "BKG-#######" }
  waybill_id: { description: The id of a road waybill., pattern: "WB-########" }
  door_slot_id: { description: The id of a slot at a loading door., pattern: "DSL-######" }
  trip_id: { description: The id of a truck's trip., pattern: "TRP-######" }
  tracking_url: { description: A link to a live tracking page., pattern: "https://track.example.com/t/#######" }
  miles: { description: A distance in miles., range: [5, 900] }
  reference: { description: A reference for what was done., pattern: "REF-########" }
  wait_minutes: { description: A wait in minutes., range: [10, 240] }
  price: { description: A price in dollars., range: [200, 2500] }

tools:
  get_ticket:
    description: Returns the inbound shipment that a customer service ticket is about.
    takes: { ticket_number: ticket_number }
    gives:
      shipment_number: { kind: shipment_number, noun: shipment, phrase: "the shipment queried in {ticket_number}" }
    alike:
      - { name: get_ticket_rating, gives: stars, description: Returns how the customer rated the handling of a ticket. }
  get_port_charge:
    description: Returns the container that a port charge was raised for.
    takes: { charge_number: charge_number }
    gives:
      container_number: { kind: container_number, noun: container, phrase: "the container named on {charge_number}" }
    alike:
      - { name: get_port_charge_tax, gives: amount, description: Returns the sales tax included in a port charge. }
  get_shipment:
    description: Returns the container that an inbound shipment travels in and the consignee who receives it.
    takes: { shipment_number: shipment_number }
    gives:
      container_number: { kind: container_number, noun: container, phrase: "the container holding {shipment_number}" }
      consignee_id: { kind: consignee_id, noun: consignee, phrase: "the consignee of {shipment_number}" }
    alike:
      - { name: get_shipment_edit_log, gives: entries, description: Lists past edits to a shipment's record. }
      - { name: get_shipment_labels, gives: url, description: Returns printable carton labels for a shipment. }
  get_container:
    description: Returns the voyage that carries a container and the shipping line that owns the container.
    takes: { container_number: container_number }
    gives:
      voyage_id: { kind: voyage_id, noun: voyage, phrase: "the voyage carrying {container_number}" }
      line_id: { kind: line_id, noun: shipping line, phrase: "the line that owns {container_number}" }
    alike:
      - { name: get_container_dimensions, gives: dimensions, description: Returns the inside measurements of a container. }
  get_discharge_terminal:
    description: Returns the port terminal at which a container is unloaded from its ship.
    takes: { container_number: container_number }
    gives:
      terminal_id: { kind: terminal_id, noun: terminal, phrase: "the arrival terminal for {container_number}" }
    alike:
      - { name: get_stowage_position, gives: position, description: Returns where on its ship a container is stacked. }
  get_voyage_eta:
    description: Returns the date on which a voyage is now expected to arrive.
    takes: { voyage_id: voyage_id }
    gives:
      arrives_on: { kind: arrival_date, noun: arrival date, phrase: "the expected arrival date of {voyage_id}" }
    alike:
      - { name: get_voyage_departure, gives: sailed_on, description: Returns the date on which a voyage left its first port. }
  get_consignee_profile:
    description: Returns the warehouse at which a consignee takes deliveries and the customs broker who acts for it.
    takes: { consignee_id: consignee_id }
    gives:
      warehouse_id: { kind: warehouse_id, noun: warehouse, phrase: "the warehouse of {consignee_id}" }
      broker_id: { kind: broker_id, noun: broker, phrase: "the customs broker for {consignee_id}" }
    alike:
      - { name: get_consignee_credit_rating, gives: rating, description: Returns the credit rating of a consignee. }
  find_drayage_carrier:
    description: Finds the trucking company that is contracted for work at a port terminal.
    takes: { terminal_id: terminal_id }
    gives:
      haulier_id: { kind: haulier_id, noun: haulier, phrase: "our haulier at {terminal_id}" }
    alike:
      - { name: find_rail_connections, gives: services, description: Lists the freight trains that call at a port terminal. }
  get_empty_return_depot:
    description: Returns the depot to which a container must go back once it is empty.
    takes: { container_number: container_number }
    gives:
      depot_id: { kind: depot_id, noun: depot, phrase: "the return depot for {container_number}" }
    alike:
      - { name: get_empty_weight, gives: kilograms, description: Returns what a container weighs with nothing in it. }
  get_release_pin:
    description: Returns the PIN that is needed to collect a container from the port.
    takes: { container_number: container_number }
    gives:
      pin: { kind: release_pin, noun: PIN, phrase: "the collection PIN for {container_number}" }
    alike:
      - { name: get_seal_number, gives: seal, description: Returns the number on the bolt that seals a container's doors. }
  fetch_sensor_log:
    description: Returns the temperatures and shocks that a container's sensors recorded.
    takes: { container_number: container_number }
    optional: { lookback_days: { kind: lookback, default: 7 } }
    verb: pull
    gives:
      log_id: { kind: sensor_log_id, noun: sensor log, phrase: "the[ last {lookback_days} of] sensor readings from {container_number}" }
    alike:
      - { name: fetch_sensor_firmware, gives: versions, description: Lists the software updates installed on a container's sensors. }
  calculate_demurrage:
    description: Works out the demurrage that a container has run up by overstaying in port.
    takes: { container_number: container_number }
    verb: work out
    gives:
      amount: { kind: demurrage, noun: demurrage, phrase: "the demurrage run up by {container_number}" }
    excludes: [send_arrival_notice]
    alike:
      - { name: calculate_cleaning_fee, gives: amount, description: Works out the fee for washing a container out. }
  calculate_import_duty:
    description: Works out the import duty that is due on a shipment.
    takes: { shipment_number: shipment_number }
    verb: work out
    gives:
      amount: { kind: duty, noun: duty, phrase: "the duty due on {shipment_number}" }
    alike:
      - { name: calculate_import_quota_use, gives: percent, description: Works out how much of a yearly import quota a shipment uses. }
  get_container_manifest:
    description: Returns the packing list of a container and the value declared for the goods in it.
    takes: { container_number: container_number }
    gives:
      packing_list_id: { kind: packing_list_id, noun: packing list, phrase: "the packing list for {container_number}" }
      declared_value: { kind: cargo_value, noun: declared value, phrase: "the declared value of the goods in {container_number}" }
    alike:
      - { name: get_container_repairs, gives: repairs, description: Lists the repairs made to a container over its life. }
  get_gate_congestion:
    description: Returns how long trucks are now waiting at a port terminal's gate.
    takes: { terminal_id: terminal_id }
    gives:
      minutes: { kind: wait_minutes, noun: wait }
    ask: ["tell me the truck waiting time at {terminal_id}", "let me know how long trucks are queuing at {terminal_id}"]
    alike:
      - { name: get_gate_rules, gives: rules, description: Lists the safety rules for drivers at a port terminal. }
  get_drayage_rate:
    description: Returns the price of trucking one container from a port terminal to a warehouse.
    takes: { terminal_id: terminal_id, warehouse_id: warehouse_id }
    gives:
      amount: { kind: price, noun: trucking price }
    ask: ["tell me the price of trucking from {terminal_id} to {warehouse_id}", "let me know what a truck would cost from {terminal_id} to {warehouse_id}"]
    alike:
      - { name: get_drayage_route, gives: directions, description: Returns driving directions from a port terminal to a warehouse. }
  get_trip_mileage:
    description: Returns the length of a truck's trip.
    takes: { trip_id: trip_id }
    gives:
      miles: { kind: miles, noun: distance }
    ask: ["tell me the distance of {trip_id}", "let me know how many miles the truck will cover on {trip_id}"]
    alike:
      - { name: get_trip_tolls, gives: amount, description: Returns the road tolls due on a truck's trip. }

  create_delivery_order:
    description: Has a trucking company deliver a container to a warehouse.
    takes: { haulier_id: haulier_id, container_number: container_number, warehouse_id: warehouse_id, date: date }
    optional: { drop_trailer: { kind: drop_trailer, default: false }, release_pin: { kind: release_pin } }
    changes: delivery ordered
    gives: { order_id: { kind: reference, noun: delivery } }
    ask: ["book {haulier_id} to deliver {container_number} on {date} to {warehouse_id}[, quoting {release_pin}][, with {drop_trailer}]", "have {container_number} trucked on {date} to {warehouse_id} by {haulier_id}[, passing on {release_pin}][, with {drop_trailer}]"]
    alike:
      - { name: cancel_delivery_order, gives: cancellation_id, writes: true, description: Calls off a trucking company's delivery of a container to a warehouse. }
  create_gate_appointment:
    description: Books a truck appointment at a port terminal to collect the container that a PIN releases.
    takes: { terminal_id: terminal_id, release_pin: release_pin, date: date }
    optional: { slot: { kind: time_slot, default: morning } }
    changes: gate appointment booked
    gives: { appointment_id: { kind: reference, noun: appointment } }
    ask: ["book a gate appointment on {date}[ in {slot}] at {terminal_id}, using {release_pin}", "get us a pickup time on {date}[ in {slot}] at {terminal_id}, quoting {release_pin}"]
    alike:
      - { name: check_gate_eligibility, gives: verdict, description: "Says whether a PIN will be valid at a port terminal on a date, and books nothing." }
  schedule_empty_return:
    description: Has a trucking company take an empty container back to a depot.
    takes: { haulier_id: haulier_id, depot_id: depot_id, date: date }
    changes: empty return scheduled
    gives: { move_id: { kind: reference, noun: return trip } }
    ask: ["book {haulier_id} to take the empty back on {date} to {depot_id}", "have {haulier_id} drop the empty at {depot_id} on {date}"]
    excludes: [create_gate_appointment, create_delivery_order, send_arrival_notice]
    alike:
      - { name: schedule_chassis_inspection, gives: inspection_id, writes: true, description: Books a safety check of a trucking company's trailers at a depot. }
  send_arrival_notice:
    description: Tells a consignee the date on which its goods are expected.
    takes: { consignee_id: consignee_id, arrival_date: arrival_date }
    optional: { duty_amount: { kind: duty }, channel: { kind: channel, default: email } }
    changes: consignee notified
    gives: { notice_id: { kind: reference, noun: notice } }
    ask: ["notify {consignee_id} of {arrival_date}[, mentioning {duty_amount}][, by {channel}]", "let {consignee_id} know {arrival_date}[, along with {duty_amount}][, by {channel}]"]
    alike:
      - { name: draft_arrival_notice, gives: draft_id, writes: true, description: "Saves a notice to a consignee as a draft, without sending it." }
  open_carrier_dispute:
    description: Contests a demurrage charge with a shipping line.
    takes: { line_id: line_id, amount: demurrage, ground: dispute_ground }
    changes: demurrage disputed
    gives: { dispute_id: { kind: reference, noun: dispute } }
    ask: ["dispute {amount} with {line_id}, on the ground of {ground}", "push back against {line_id} over {amount}, blaming {ground}"]
    excludes: [create_recharge_invoice]
    alike:
      - { name: settle_carrier_charge, gives: payment_id, writes: true, description: Pays a demurrage charge to a shipping line. }
  create_recharge_invoice:
    description: Bills a demurrage charge on to a consignee.
    takes: { consignee_id: consignee_id, amount: demurrage }
    optional: { markup_percent: { kind: markup, default: 5 }, terms_days: { kind: payment_days, default: 30 } }
    changes: demurrage recharged
    gives: { invoice_id: { kind: reference, noun: invoice } }
    ask: ["invoice {consignee_id} for {amount}[, with a markup of {markup_percent}][, payable in {terms_days}]", "bill {amount} on to {consignee_id}[, adding {markup_percent} on top][, with {terms_days} to pay]"]
    alike:
      - { name: create_recharge_waiver, gives: waiver_id, writes: true, description: Records that a consignee will not be billed for a demurrage charge. }
  advance_duty_funds:
    description: Transfers the money for import duty to a customs broker.
    takes: { broker_id: broker_id, amount: duty }
    optional: { packing_list_id: { kind: packing_list_id } }
    changes: duty advanced
    gives: { transfer_id: { kind: reference, noun: transfer } }
    ask: ["transfer {amount} to {broker_id}[, attaching {packing_list_id}]", "wire {broker_id} the money for {amount}[, with {packing_list_id} attached]"]
    alike:
      - { name: request_duty_deferment, gives: request_id, writes: true, description: Asks a customs broker to apply for more time to pay import duty. }
  file_cargo_claim:
    description: Claims the value of ruined goods from a shipping line.
    takes: { line_id: line_id, amount: cargo_value, cause: loss_cause }
    optional: { sensor_log_id: { kind: sensor_log_id } }
    changes: cargo claim filed
    gives: { claim_id: { kind: reference, noun: claim } }
    ask: ["claim {amount} from {line_id} for damage by {cause}[, attaching {sensor_log_id}]", "go after {line_id} for {amount}, as the cargo was ruined by {cause}[, with {sensor_log_id} as evidence]"]
    alike:
      - { name: file_value_correction, gives: correction_id, writes: true, description: Corrects the value of the goods on a shipping line's manifest. }
  request_free_time:
    description: Asks a shipping line for extra days before a container starts to cost demurrage.
    takes: { line_id: line_id, container_number: container_number, extra_days: days }
    changes: free time requested
    gives: { request_id: { kind: reference, noun: request } }
    ask: ["ask {line_id} for {extra_days} of extra free time on {container_number}", "try for another {extra_days} free of demurrage on {container_number} from {line_id}"]
    alike:
      - { name: request_credit_period, gives: request_id, writes: true, description: Asks a shipping line for more days in which to pay its invoices. }

  schedule_devanning:
    description: Schedules a job to unload a container at our cross-dock.
    takes: { container_number: container_number, date: date }
    optional: { crew_size: { kind: crew, default: 3 }, packing_list_id: { kind: packing_list_id } }
    changes: unloading scheduled
    gives: { job_id: { kind: unloading_id, noun: unloading job } }
    ask: ["schedule cross-dock unloading on {date} for {container_number}[, with a crew of {crew_size}][, attaching {packing_list_id}]", "have {container_number} unloaded at the cross-dock on {date}[, by {crew_size}][, with {packing_list_id} to hand]"]
    excludes: [create_delivery_order, file_cargo_claim]
    alike:
      - { name: schedule_fumigation, gives: job_id, writes: true, description: Schedules pest treatment of a sealed container. }
  create_cargo_tally:
    description: Orders a count of the cartons that come out of an unloading job.
    takes: { job_id: unloading_id }
    changes: tally ordered
    gives: { tally_id: { kind: tally_id, noun: tally } }
    ask: ["order a carton tally for {job_id}", "have the cartons tallied on {job_id}"]
    alike:
      - { name: create_waste_pickup, gives: pickup_id, writes: true, description: Has the packing waste from an unloading job taken away. }
  build_pallet_batch:
    description: Has the cartons in a tally stacked on pallets.
    takes: { tally_id: tally_id }
    optional: { max_height_cm: { kind: height, default: 160 } }
    changes: cartons palletised
    gives: { batch_id: { kind: pallet_batch_id, noun: batch of pallets } }
    ask: ["palletise the cartons in {tally_id}[, up to {max_height_cm} high]", "get the cartons in {tally_id} stacked on pallets[, no taller than {max_height_cm}]"]
    alike:
      - { name: build_sample_set, gives: sample_id, writes: true, description: Has a few of the cartons in a tally set aside for testing. }
  generate_barcode_labels:
    description: Prints the barcode labels for a batch of pallets.
    takes: { batch_id: pallet_batch_id }
    changes: pallets labelled
    gives: { label_set_id: { kind: label_set_id, noun: set of labels } }
    ask: ["print barcode labels for {batch_id}", "run off barcode labels for {batch_id}"]
    alike:
      - { name: generate_timber_certificate, gives: certificate_id, writes: true, description: Certifies that the wood in a batch of pallets was heat-treated. }
  create_load_plan:
    description: Plans how a batch of pallets is loaded on a trailer bound for a warehouse.
    takes: { batch_id: pallet_batch_id, warehouse_id: warehouse_id }
    optional: { trailer_type: { kind: trailer_type, default: dry } }
    changes: load planned
    gives: { plan_id: { kind: load_plan_id, noun: load plan } }
    ask: ["draw up a load plan for taking {batch_id}[ on {trailer_type}] to {warehouse_id}", "plan how to load {batch_id}[ on {trailer_type}] for the run to {warehouse_id}"]
    alike:
      - { name: create_storage_quote, gives: quote_id, writes: true, description: Asks a warehouse what storing a batch of pallets would cost. }
  reserve_truck_capacity:
    description: Books a trucking company to carry a load plan.
    takes: { plan_id: load_plan_id, haulier_id: haulier_id }
    changes: truck booked
    gives: { booking_id: { kind: booking_id, noun: booking } }
    ask: ["book a truck for {plan_id} with {haulier_id}", "line up a truck for {plan_id} from {haulier_id}"]
    alike:
      - { name: request_truck_survey, gives: survey_id, writes: true, description: Asks a trucking company to check a load plan for axle overloads. }
  generate_road_waybill:
    description: Issues the waybill for a truck booking.
    takes: { booking_id: booking_id }
    optional: { terms: { kind: freight_terms, default: prepaid }, copies: { kind: copies, default: 3 } }
    changes: waybill issued
    gives: { waybill_id: { kind: waybill_id, noun: waybill } }
    ask: ["issue a waybill for {booking_id}[ in {copies}][, marked {terms}]", "make out[ {copies} of] a waybill for {booking_id}[, with {terms}]"]
    alike:
      - { name: generate_fuel_voucher, gives: voucher_id, writes: true, description: Issues a fuel voucher for the driver on a truck booking. }
  assign_dock_door:
    description: Gives the load on a waybill a slot at one of the cross-dock's loading doors.
    takes: { waybill_id: waybill_id, door: door }
    optional: { slot: { kind: time_slot, default: morning } }
    changes: loading door assigned
    gives: { door_slot_id: { kind: door_slot_id, noun: door assignment } }
    ask: ["assign {door} to {waybill_id}[ in {slot}]", "put {waybill_id} down for loading at {door}[ in {slot}]"]
    alike:
      - { name: check_dock_door_fit, gives: fits, description: "Says whether the trailer on a waybill fits a loading door, and assigns nothing." }
  dispatch_outbound_trip:
    description: Releases the truck on a door assignment to start its trip.
    takes: { door_slot_id: door_slot_id }
    changes: trip dispatched
    gives: { trip_id: { kind: trip_id, noun: trip } }
    ask: ["dispatch the truck on {door_slot_id}", "clear the truck on {door_slot_id} to start its trip"]
    alike:
      - { name: dispatch_forklift, gives: task_id, writes: true, description: Sends a forklift to the door in a door assignment. }
  create_tracking_page:
    description: Sets up a live tracking page for a truck's trip.
    takes: { trip_id: trip_id }
    changes: tracking page set up
    gives: { url: { kind: tracking_url, noun: tracking link } }
    ask: ["set up a tracking link for {trip_id}", "make a link for following {trip_id} live"]
    alike:
      - { name: create_speed_alert, gives: alert_id, writes: true, description: Warns the dispatcher if the truck on a trip breaks the speed limit. }
  share_tracking_page:
    description: Sends a tracking link to a consignee.
    takes: { url: tracking_url, consignee_id: consignee_id }
    optional: { channel: { kind: channel, default: email } }
    changes: tracking link sent
    gives: { message_id: { kind: reference, noun: message } }
    ask: ["send {url}[ by {channel}] to {consignee_id}", "get {url} over[ by {channel}] to {consignee_id}"]
    alike:
      - { name: revoke_tracking_page, gives: revocation_id, writes: true, description: Takes away a consignee's access to a tracking link. }
  transmit_advance_ship_notice:
    description: Tells the receiving warehouse which pallet labels are coming on a trip.
    takes: { trip_id: trip_id, label_set_id: label_set_id }
    changes: advance ship notice sent
    gives: { notice_id: { kind: reference, noun: ship notice } }
    ask: ["send an advance ship notice for {trip_id}, listing {label_set_id}", "tell the receiving end to expect {label_set_id} on {trip_id}"]
    alike:
      - { name: archive_trip_labels, gives: folder_id, writes: true, description: "Files a trip's pallet labels for the auditors, and sends nothing." }
