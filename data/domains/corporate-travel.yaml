domain: corporate-travel
prefix: trvl
openers:
  - Travel desk here.
  - I'm going through this morning's travel requests.
  - This just landed in the travel inbox.
  - I'm standing in for our travel coordinator.

kinds:
  trip_number: { description: The number of a booked business trip., pattern: "TRP-######", say: ["trip {}"], noun: trip }
  enquiry_number: { description: The number of an enquiry sent to the travel desk., pattern: "ENQ-######", say: ["enquiry {}"], noun: enquiry }
  invitation_number: { description: The number of an employee's invitation to an event., pattern: "INV-######", say: ["invitation {}"], noun: invitation }
  employee_number: { description: The staff number of an employee., pattern: "E######", say: ["employee {}"], noun: employee }
  charge_number: { description: The number of a charge on a company card., pattern: "TXN-#######", say: ["card charge {}", "charge {}"], noun: charge }
  home_airport:
    description: The city that a flight leaves from.
    examples: [Dublin, Toronto, Lisbon, Denver, Oslo, Singapore]
    say: ["{}"]
  cabin:
    description: The cabin to fly in.
    choices: { economy: coach, business: executive, first: the very top }
    say: ["{} class"]
  vehicle:
    description: The type of car.
    choices: { sedan: standard saloon, van: people carrier, electric: battery-powered car }
    say: ["the {} option"]
  seat:
    description: Where in the row to sit.
    choices: { any: no particular, aisle: gangway, window: outside-view }
    say: ["{} seating"]
  processing:
    description: How fast an application is dealt with.
    choices: { standard: ordinary, express: fast-track }
    say: ["{} processing"]
  purpose:
    description: Why a trip is made.
    choices: { sales: winning new business, training: learning new skills, recruiting: hiring new staff }
    say: ["{} as the purpose"]
  category:
    description: What money was spent on.
    choices: { meals: food and drink, lodging: overnight accommodation, transport: getting around }
    say: ["{}"]
  offset_project:
    description: The type of project that carbon offsets pay for.
    choices: { forestry: tree-planting, solar: photovoltaic, wind: turbine }
    say: ["{} projects"]
  breakfast: { description: Whether breakfast is booked too., choices: { true: included, false: left out }, say: ["breakfast {}"] }
  nonstop: { description: Whether only nonstop flights count., choices: { true: turned on, false: turned off }, say: ["the nonstop filter {}"] }
  billable: { description: Whether the cost is passed on to a client., choices: { true: turned on, false: turned off }, say: ["client billing {}"] }
  visa_entries:
    description: How often a visa lets its holder in.
    choices: { single: one-time, double: two-time, multiple: unlimited }
    say: ["{} entry"]
  cover_level:
    description: How much an insurance policy covers.
    choices: { basic: bare-minimum, standard: mid-range, premium: top-of-the-range }
    say: ["the {} level"]
  language:
    description: The language of a document.
    choices: { en: English, fr: French, de: German, es: Spanish }
    say: ["the language set to {}"]
  pay_date: { description: The day on which money is paid., date: true, say: ["{}"] }
  decision_hours: { description: How many hours an approver has to decide., range: [4, 12, 2], say: ["{} hours"] }
  bags: { description: A number of checked bags., range: [2, 4], say: ["{} checked bags"] }
  check_hours: { description: Hours between safety check-ins., range: [6, 48, 6], say: ["{} hours"] }
  rush_hour: { description: Whether rush-hour traffic is assumed., choices: { true: included, false: left out }, say: ["rush-hour traffic {}"] }
  message:
    description: The exact text to send.
    examples: [Please check your travel details, Call the travel desk when you can, Remember to keep your receipts, Have a safe journey]
    say: ['"{}"']
  departure_date: { description: The day of a flight., date: true, say: ["{}"] }
  check_in_date: { description: The first day of a hotel stay., date: true, say: ["{}"] }
  nights: { description: A number of nights., range: [2, 9], say: ["{} nights"] }
  days: { description: A number of days away., range: [2, 14], say: ["{} days"] }
  hours: { description: How many hours a fare is held., range: [12, 72, 12], say: ["{} hours"] }
  radius_km: { description: A search radius in kilometres., range: [2, 15], say: ["{} km"] }
  buffer_percent: { description: Headroom above the approved cost in percent., range: [5, 25, 5], say: ["{} percent"] }
  flight_id: { description: The id of a booked flight., pattern: "FLT-######", say: ["flight booking {}"], noun: flight }
  city:
    description: The city that someone travels to.
    examples: [Nairobi, Mumbai, Hanoi, Jakarta, Cairo, Shanghai, Accra, Riyadh]
    say: ["{}"]
    noun: city
  cost_centre_id: { description: The id of a cost centre., pattern: "CC-####" }
  venue_id: { description: The id of an event's venue., pattern: "VEN-#####", say: ["venue {}"], noun: venue }
  airport_id: { description: The id of an airport., pattern: "APT-####" }
  hotel_id: { description: The id of a hotel., pattern: "HTL-#####" }
  payroll_account_id: { description: The id of the account that an employee is paid into., pattern: "ACC-######" }
  passport_id: { description: The id of a passport on file., pattern: "PSP-######", say: ["passport record {}"], noun: passport }
  flyer_number: { description: A frequent flyer number., pattern: "FF########" }
  visa_form_id: { description: The id of the visa form for a destination., pattern: "VSF-####" }
  advisory_url: { description: A link to a safety advisory., pattern: "https://travel.example.com/advice/####" }
  currency_id: { description: The id of a currency., pattern: "CUR-###" }
  scan_id: { description: The id of a scanned receipt., pattern: "SCN-######" }
  fare_id: { description: The id of a fare on offer., pattern: "FARE-######" }
  hold_id: { description: The id of a hold on a fare., pattern: "HLD-######" }
  request_id: { description: The id of a travel request., pattern: "TRQ-######" }
  review_id: { description: The id of a travel policy review., pattern: "POL-######", say: ["policy review {}"], noun: review }
  approval_id: { description: The id of a travel approval., pattern: "APR-######", say: ["travel approval {}"], noun: approval }
  virtual_card_id: { description: The id of a single-use card for an approved fare., pattern: "VC-######", say: ["single-use card {}"], noun: card }
  cover_id: { description: The id of travel insurance cover., pattern: "INS-######", say: ["insurance policy {}"], noun: insurance policy }
  ticket_id: { description: The id of an airline ticket., pattern: "TKT-########" }
  itinerary_id: { description: The id of an itinerary., pattern: "ITN-######" }
  registration_id: { description: The id of a journey's registration with the security desk., pattern: "SEC-######" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }
  nightly_cap: { description: The most that may be paid for a night., range: [90, 380, 5] }
  allowance: { description: A total allowance for daily costs., range: [80, 1400, 5] }
  emissions_kg: { description: Carbon emissions in kilograms., range: [60, 2800] }
  miles: { description: A number of frequent flyer miles., range: [300, 9000, 10] }
  foreign_amount: { description: An amount in a foreign currency., range: [8, 2500, 0.01] }
  exchange_rate: { description: Home currency for one unit of a foreign currency., range: [0.1, 2, 0.001] }
  budget_left: { description: The unspent part of a travel budget., range: [500, 60000, 50] }
  drive_minutes: { description: A driving time in minutes., range: [10, 95] }
  delay_minutes: { description: A delay in minutes., range: [0, 180] }

tools:
  get_desk_enquiry:
    description: Returns the booked trip that a travel desk enquiry is about.
    takes: { enquiry_number: enquiry_number }
    gives:
      trip_number: { kind: trip_number, noun: trip, phrase: "the trip mentioned in {enquiry_number}" }
    alike:
      - { name: get_desk_enquiry_age, gives: hours, description: Returns how long a travel desk enquiry has been waiting. }
  get_trip:
    description: "Returns a booked trip's traveller, flight, destination city and meeting venue."
    takes: { trip_number: trip_number }
    gives:
      employee_number: { kind: employee_number, noun: traveller, phrase: "the traveller on {trip_number}" }
      flight_id: { kind: flight_id, noun: flight, phrase: "the flight booked for {trip_number}" }
      city: { kind: city, noun: city, phrase: "the destination city of {trip_number}" }
      venue_id: { kind: venue_id, noun: venue, phrase: "the meeting venue for {trip_number}" }
    excludes: [get_invitation, get_card_charge, search_lowest_fare, issue_air_ticket]
    alike:
      - { name: get_trip_edit_history, gives: entries, description: Lists when a trip's record was edited. }
      - { name: get_trip_feedback, gives: comments, description: Returns the survey that was filled in after a trip. }
  get_invitation:
    description: "Returns the employee whom an event invitation is for, and the venue and host city of the event."
    takes: { invitation_number: invitation_number }
    gives:
      employee_number: { kind: employee_number, noun: employee, phrase: "the recipient of {invitation_number}" }
      venue_id: { kind: venue_id, noun: venue, phrase: "the venue on {invitation_number}" }
      city: { kind: city, noun: city, phrase: "the host city on {invitation_number}" }
    excludes: [get_card_charge]
    alike:
      - { name: get_invitation_agenda, gives: sessions, description: Lists the talks at the event that an invitation is for. }
  get_card_charge:
    description: "Returns the foreign amount, the currency and the holder of a company card charge."
    takes: { charge_number: charge_number }
    gives:
      amount: { kind: foreign_amount, noun: amount, phrase: "the amount of {charge_number}" }
      currency_id: { kind: currency_id, noun: currency, phrase: "the currency of {charge_number}" }
      employee_number: { kind: employee_number, noun: cardholder, phrase: "the cardholder behind {charge_number}" }
    excludes: [get_traveller_profile, get_payroll_account, calculate_flight_emissions, create_fare_hold, create_hotel_reservation, book_ground_transfer]
    alike:
      - { name: get_card_charge_risk, gives: score, description: Returns how likely a company card charge is to be fraudulent. }
  find_scanned_receipt:
    description: Finds the scanned receipt that belongs to a company card charge.
    takes: { charge_number: charge_number }
    gives:
      scan_id: { kind: scan_id, noun: receipt, phrase: "the receipt for {charge_number}" }
    alike:
      - { name: find_duplicate_charges, gives: matches, description: Finds other card charges that look like repeats of one. }
  get_exchange_rate:
    description: Returns the company's current exchange rate for a currency.
    takes: { currency_id: currency_id }
    gives:
      rate: { kind: exchange_rate, noun: rate, phrase: "the exchange rate for {currency_id}" }
    ask: ["tell me the exchange rate for {currency_id}", "let me know what rate we use to convert {currency_id}"]
    alike:
      - { name: get_exchange_restrictions, gives: rules, description: Returns the limits on carrying cash in a currency across borders. }
  get_cost_centre:
    description: Returns the cost centre that pays for an employee's travel.
    takes: { employee_number: employee_number }
    gives:
      cost_centre_id: { kind: cost_centre_id, noun: cost centre, phrase: "the cost centre of {employee_number}" }
    alike:
      - { name: get_cost_history, gives: totals, description: Lists what an employee spent on travel in past years. }
  get_payroll_account:
    description: Returns the bank account that an employee is paid into.
    takes: { employee_number: employee_number }
    gives:
      account_id: { kind: payroll_account_id, noun: account, phrase: "the bank account of {employee_number}" }
    alike:
      - { name: get_payroll_calendar, gives: pay_days, description: Lists the days on which an employee is paid. }
  get_traveller_profile:
    description: Returns the passport and the frequent flyer number that are on file for an employee.
    takes: { employee_number: employee_number }
    gives:
      passport_id: { kind: passport_id, noun: passport, phrase: "the passport of {employee_number}" }
      flyer_number: { kind: flyer_number, noun: frequent flyer number, phrase: "the frequent flyer number of {employee_number}" }
    alike:
      - { name: get_traveller_diet, gives: needs, description: Returns an employee's dietary needs. }
  calculate_flight_emissions:
    description: Works out one passenger's carbon emissions on a booked flight.
    takes: { flight_id: flight_id }
    verb: work out
    gives:
      kilograms: { kind: emissions_kg, noun: carbon footprint, phrase: "the carbon footprint of {flight_id}" }
    ask: ["tell me the carbon footprint of {flight_id}", "let me know how much carbon comes from {flight_id}"]
    alike:
      - { name: calculate_flight_taxes, gives: amount, description: Works out how much of a booked flight's price is tax. }
  calculate_earned_miles:
    description: Works out the frequent flyer miles that a booked flight earns.
    takes: { flight_id: flight_id }
    verb: work out
    gives:
      miles: { kind: miles, noun: mileage, phrase: "the miles earned by {flight_id}" }
    alike:
      - { name: calculate_upgrade_price, gives: price, description: Works out what a better cabin would cost on a booked flight. }
  calculate_per_diem:
    description: Works out the total allowance for daily costs during a stay in a city.
    takes: { city: city, days: days }
    verb: work out
    gives:
      amount: { kind: allowance, noun: allowance, phrase: "the per diem for {days} in {city}" }
    ask: ["tell me the per diem for {days} in {city}", "let me know what someone gets for daily costs over {days} in {city}"]
    alike:
      - { name: calculate_car_hire_cost, gives: amount, description: Works out what a hire car would cost for some days in a city. }
  get_destination_guidance:
    description: Returns the visa form that visitors to a city need and the current safety advisory for it.
    takes: { city: city }
    gives:
      visa_form_id: { kind: visa_form_id, noun: visa form, phrase: "the visa form for {city}" }
      advisory_url: { kind: advisory_url, noun: advisory, phrase: "the safety advisory for {city}" }
    alike:
      - { name: get_destination_holidays, gives: dates, description: Lists the public holidays in a city. }
  find_nearest_airport:
    description: Finds the airport that is closest to a venue.
    takes: { venue_id: venue_id }
    gives:
      airport_id: { kind: airport_id, noun: airport, phrase: "the airport closest to {venue_id}" }
    alike:
      - { name: find_nearest_station, gives: station, description: Finds the railway station that is closest to a venue. }
  find_preferred_hotel:
    description: Finds the company's preferred hotel near a venue.
    takes: { venue_id: venue_id }
    optional: { radius_km: { kind: radius_km, default: 5 } }
    gives:
      hotel_id: { kind: hotel_id, noun: hotel, phrase: "our preferred hotel near {venue_id}[ (within {radius_km})]" }
    ask: ["tell me which hotel we prefer near {venue_id}[, within {radius_km}]", "let me know our go-to hotel for {venue_id}[, {radius_km} away at most]"]
    alike:
      - { name: find_preferred_restaurant, gives: restaurant, description: Finds the company's preferred restaurant near a venue. }
  get_lodging_cap:
    description: Returns the most that policy allows for a hotel night near a venue.
    takes: { venue_id: venue_id }
    gives:
      amount: { kind: nightly_cap, noun: nightly limit, phrase: "the nightly limit for stays near {venue_id}" }
    ask: ["tell me the nightly limit for stays near {venue_id}", "let me know the most we may spend on a hotel night near {venue_id}"]
    alike:
      - { name: get_lodging_tax, gives: percent, description: Returns the tourist tax on hotel nights near a venue. }
  search_lowest_fare:
    description: Finds the cheapest fare to an airport on a day.
    takes: { origin: home_airport, airport_id: airport_id, date: departure_date }
    optional: { cabin: { kind: cabin, default: economy }, nonstop_only: { kind: nonstop, default: false } }
    gives:
      fare_id: { kind: fare_id, noun: fare, phrase: "the cheapest fare[ in {cabin}][ (with {nonstop_only})] on {date} from {origin} to {airport_id}" }
    alike:
      - { name: search_fastest_route, gives: route, description: "Finds the quickest route to an airport on a day, with no prices." }
  get_remaining_budget:
    description: Returns how much of a cost centre's travel budget is unspent.
    takes: { cost_centre_id: cost_centre_id }
    gives:
      amount: { kind: budget_left, noun: budget }
    ask: ["tell me how much travel budget is left in {cost_centre_id}", "let me know what is still there to spend on travel in {cost_centre_id}"]
    alike:
      - { name: get_budget_owner, gives: name, description: Returns who is responsible for a cost centre's travel budget. }
  estimate_drive_time:
    description: Returns how long the drive from an airport to a hotel takes.
    takes: { airport_id: airport_id, hotel_id: hotel_id }
    optional: { rush_hour: { kind: rush_hour, default: false } }
    gives:
      minutes: { kind: drive_minutes, noun: driving time }
    ask: ["tell me how long it takes to drive from {airport_id} to {hotel_id}[, with {rush_hour}]", "let me know how much time to allow by car from {airport_id} to {hotel_id}[, with {rush_hour}]"]
    alike:
      - { name: estimate_drive_tolls, gives: amount, description: Returns the road tolls between an airport and a hotel. }
  get_flight_delay:
    description: Returns by how many minutes a booked flight is delayed.
    takes: { flight_id: flight_id }
    gives:
      minutes: { kind: delay_minutes, noun: delay }
    ask: ["tell me the current delay on {flight_id}", "let me know how far behind schedule things are with {flight_id}"]
    excludes: [submit_visa_application, submit_mileage_claim]
    alike:
      - { name: get_flight_baggage_rules, gives: rules, description: Returns how much luggage a booked flight includes. }

  create_hotel_reservation:
    description: Books a hotel room for an employee at no more than a nightly rate.
    takes: { hotel_id: hotel_id, guest: employee_number, max_rate: nightly_cap, check_in: check_in_date, nights: nights }
    optional: { breakfast: { kind: breakfast, default: false } }
    changes: room booked
    gives: { reservation_id: { kind: receipt_id, noun: reservation } }
    ask: ["book {guest} a room for {nights} from {check_in} at {hotel_id}, paying no more than {max_rate}[, with {breakfast}]", "put {guest} up for {nights} from {check_in} at {hotel_id}, keeping within {max_rate}[, with {breakfast}]"]
    excludes: [search_lowest_fare]
    alike:
      - { name: check_hotel_availability, gives: rooms_free, description: "Says whether a hotel has a room for a stay, and books nothing." }
  book_ground_transfer:
    description: Books a car from an airport to a hotel.
    takes: { airport_id: airport_id, hotel_id: hotel_id, date: check_in_date }
    optional: { vehicle: { kind: vehicle, default: sedan }, cost_centre_id: { kind: cost_centre_id } }
    changes: transfer booked
    gives: { transfer_id: { kind: receipt_id, noun: transfer } }
    ask: ["book a car on {date} from {airport_id} to {hotel_id}[, choosing {vehicle}][, charged to {cost_centre_id}]", "line up a ride on {date} from {airport_id} to {hotel_id}[, going for {vehicle}][, billed to {cost_centre_id}]"]
    excludes: [search_lowest_fare]
    alike:
      - { name: book_luggage_courier, gives: job_id, writes: true, description: "Books a courier to take bags, with no passenger, from an airport to a hotel." }
  create_cash_advance:
    description: Pays a travel allowance into a bank account ahead of a trip.
    takes: { account_id: payroll_account_id, amount: allowance, pay_date: pay_date }
    optional: { cost_centre_id: { kind: cost_centre_id } }
    changes: advance paid
    gives: { advance_id: { kind: receipt_id, noun: advance } }
    ask: ["pay {amount} into {account_id}, with a value date of {pay_date}[, charged to {cost_centre_id}]", "advance {amount} to {account_id}, to land on {pay_date}[, billing {cost_centre_id}]"]
    alike:
      - { name: recover_cash_advance, gives: recovery_id, writes: true, description: Takes an unspent travel allowance back out of a bank account. }
  submit_visa_application:
    description: Applies for a visa with a visa form and a passport.
    takes: { form_id: visa_form_id, passport_id: passport_id }
    optional: { processing: { kind: processing, default: standard }, entries: { kind: visa_entries, default: single } }
    changes: visa applied for
    gives: { application_id: { kind: receipt_id, noun: application } }
    ask: ["file {form_id} using {passport_id}[, with {processing}][, for {entries}]", "send in {form_id} along with {passport_id}[, and ask for {processing}][, for {entries}]"]
    excludes: [submit_mileage_claim]
    alike:
      - { name: validate_visa_application, gives: problems, description: "Lists what a visa application would lack, and sends nothing." }
  submit_mileage_claim:
    description: Has the airline credit miles to a frequent flyer number.
    takes: { flyer_number: flyer_number, miles: miles }
    changes: miles claimed
    gives: { claim_id: { kind: receipt_id, noun: claim } }
    ask: ["have {miles} credited to {flyer_number}", "get the airline to put {miles} on {flyer_number}"]
    alike:
      - { name: submit_mileage_donation, gives: donation_id, writes: true, description: Gives miles from a frequent flyer account to charity. }
  purchase_carbon_offsets:
    description: Buys offsets for an amount of carbon and charges them to a cost centre.
    takes: { kilograms: emissions_kg, cost_centre_id: cost_centre_id }
    optional: { project: { kind: offset_project, default: forestry } }
    changes: offsets bought
    gives: { certificate_id: { kind: receipt_id, noun: certificate } }
    ask: ["buy offsets[ in {project}] for {kilograms}, charged to {cost_centre_id}", "offset {kilograms}[ through {project}], with the bill going to {cost_centre_id}"]
    alike:
      - { name: quote_carbon_offsets, gives: price, description: "Returns what offsets would cost a cost centre, and buys nothing." }
  post_foreign_expense:
    description: "Enters an amount in a foreign currency as an expense of a cost centre, converted at a rate."
    takes: { amount: foreign_amount, rate: exchange_rate, cost_centre_id: cost_centre_id, category: category }
    optional: { billable: { kind: billable, default: false }, scan_id: { kind: scan_id } }
    changes: expense posted
    gives: { entry_id: { kind: receipt_id, noun: expense } }
    ask: ["enter {amount} as an expense for {category} against {cost_centre_id}, converted at {rate}[, with {billable}][, attaching {scan_id}]", "expense {amount} under {category} to {cost_centre_id}, using {rate}[, with {billable}][, and add {scan_id} as proof]"]
    alike:
      - { name: check_foreign_expense, gives: verdict, description: "Says whether an expense would be within policy, and enters nothing." }
  send_traveller_text:
    description: Sends a text message to an employee's phone.
    takes: { employee_number: employee_number, text: message }
    optional: { advisory_url: { kind: advisory_url } }
    changes: traveller texted
    gives: { message_id: { kind: receipt_id, noun: message } }
    ask: ["text {text} to {employee_number}[, linking {advisory_url}]", "get a text saying {text} out to {employee_number}[, with a link to {advisory_url}]"]
    alike:
      - { name: draft_traveller_text, gives: draft_id, writes: true, description: "Saves a text message to an employee as a draft, without sending it." }

  create_fare_hold:
    description: "Holds a fare in an employee's name, without paying for it."
    takes: { fare_id: fare_id, passenger: employee_number }
    optional: { hold_hours: { kind: hours, default: 24 }, flyer_number: { kind: flyer_number } }
    changes: fare held
    gives: { hold_id: { kind: hold_id, noun: hold } }
    ask: ["place a hold[ of {hold_hours}] for {passenger} on {fare_id}[, quoting {flyer_number}]", "get {passenger} a hold[ lasting {hold_hours}] on {fare_id}[, with {flyer_number} on it]"]
    alike:
      - { name: create_fare_watch, gives: watch_id, writes: true, description: Tells an employee whenever the price of a fare moves. }
  create_travel_request:
    description: Opens a request to travel on a held fare.
    takes: { hold_id: hold_id, purpose: purpose }
    optional: { cost_centre_id: { kind: cost_centre_id } }
    changes: travel requested
    gives: { request_id: { kind: request_id, noun: request } }
    ask: ["open a travel request for {hold_id}, giving {purpose}[, charged to {cost_centre_id}]", "put in a request to travel on {hold_id}, with {purpose}[, billed to {cost_centre_id}]"]
    alike:
      - { name: create_travel_template, gives: template_id, writes: true, description: Saves the route of a held fare as a template for later journeys. }
  run_policy_review:
    description: Reviews a travel request against company policy and files the review.
    takes: { request_id: request_id }
    changes: policy review filed
    gives: { review_id: { kind: review_id, noun: review } }
    ask: ["file a policy review of {request_id}", "have {request_id} reviewed against our travel rules"]
    alike:
      - { name: run_savings_analysis, gives: suggestions, description: Suggests cheaper dates for a travel request. }
  obtain_manager_approval:
    description: Gets the manager's approval for a journey on the strength of its policy review.
    takes: { review_id: review_id, within_hours: decision_hours }
    changes: travel approved
    gives: { approval_id: { kind: approval_id, noun: approval } }
    ask: ["take {review_id} to the manager for approval within {within_hours}", "get the manager's approval within {within_hours} on the back of {review_id}"]
    alike:
      - { name: obtain_audit_opinion, gives: opinion_id, writes: true, description: Asks internal audit whether a policy review was carried out properly. }
  create_virtual_card:
    description: Issues a single-use card that can pay only for the approved fare.
    takes: { approval_id: approval_id }
    optional: { buffer_percent: { kind: buffer_percent, default: 10 } }
    changes: virtual card issued
    gives: { card_id: { kind: virtual_card_id, noun: card } }
    ask: ["issue a single-use card under {approval_id}[, with {buffer_percent} of headroom]", "set up a one-off payment card against {approval_id}[, allowing {buffer_percent} extra]"]
    alike:
      - { name: create_budget_accrual, gives: accrual_id, writes: true, description: Notes the expected cost of an approved journey in the accounts. }
  purchase_travel_cover:
    description: Takes out travel insurance for an approved journey.
    takes: { approval_id: approval_id, days: days }
    optional: { level: { kind: cover_level, default: standard } }
    changes: insurance bought
    gives: { cover_id: { kind: cover_id, noun: insurance policy } }
    ask: ["take out {days} of travel insurance under {approval_id}[, at {level}]", "insure the journey for {days} on the back of {approval_id}[, at {level}]"]
    alike:
      - { name: quote_travel_cover, gives: premium, description: "Returns what insuring an approved journey would cost, and buys nothing." }
  issue_air_ticket:
    description: Pays for the held fare with its single-use card and issues the ticket.
    takes: { card_id: virtual_card_id, passport_id: passport_id }
    optional: { seat: { kind: seat, default: any }, checked_bags: { kind: bags, default: 1 } }
    changes: ticket issued
    gives: { ticket_id: { kind: ticket_id, noun: ticket } }
    ask: ["buy the ticket with {card_id}, using {passport_id}[, with {seat}][, plus {checked_bags}]", "put the plane ticket on {card_id}, with the details from {passport_id}[, and {seat}][, plus {checked_bags}]"]
    alike:
      - { name: issue_test_charge, gives: charge_id, writes: true, description: Makes a zero-value charge to see whether a single-use card works. }
  compile_itinerary_document:
    description: Draws up the itinerary for a ticket.
    takes: { ticket_id: ticket_id }
    optional: { language: { kind: language, default: en } }
    changes: itinerary compiled
    gives: { itinerary_id: { kind: itinerary_id, noun: itinerary } }
    ask: ["draw up an itinerary for {ticket_id}[, with {language}]", "put an itinerary together around {ticket_id}[, with {language}]"]
    alike:
      - { name: compile_tax_invoice, gives: invoice_id, writes: true, description: Draws up the tax invoice for a ticket. }
  create_security_registration:
    description: Registers an itinerary with the company's security desk.
    takes: { itinerary_id: itinerary_id }
    optional: { check_in_hours: { kind: check_hours, default: 24 } }
    changes: journey registered
    gives: { registration_id: { kind: registration_id, noun: registration } }
    ask: ["register {itinerary_id} with the security desk[, with a check-in every {check_in_hours}]", "get {itinerary_id} registered with our security people[, with a check-in every {check_in_hours}]"]
    alike:
      - { name: create_calendar_entries, gives: entry_ids, writes: true, description: Copies an itinerary into the traveller's calendar. }
  activate_emergency_assistance:
    description: Turns on round-the-clock emergency assistance for a registered journey.
    takes: { registration_id: registration_id, cover_id: cover_id }
    changes: assistance activated
    gives: { activation_id: { kind: receipt_id, noun: activation } }
    ask: ["turn on emergency assistance for {registration_id}, backed by {cover_id}", "get the round-the-clock emergency help switched on for {registration_id}, under {cover_id}"]
    alike:
      - { name: activate_weather_updates, gives: subscription_id, writes: true, description: Turns on daily weather forecasts for a registered journey. }
