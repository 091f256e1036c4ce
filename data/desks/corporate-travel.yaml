domain: corporate-travel
prefix: trvl
organisation: Northgate Travel Desk
person: traveller
thing: { noun: booking, plural: bookings, prefix: BK }
label:
  field: destination
  values:
    Paris: [ for the city with the Eiffel Tower, for the French capital, for the meeting beside the Louvre, for the conference on the Seine, for the client near Notre-Dame, for the workshop in Montmartre, for the office on the Champs-Elysees, for the city where the Mona Lisa hangs ]
    Rome: [ for the city with the Colosseum, for the Italian capital, for the meeting next door to the Vatican, for the conference on the Tiber, for the client near the Trevi Fountain, for the Eternal City, for the office by the Spanish Steps, for the city surrounding the Sistine Chapel ]
    Cairo: [ for the city beside the pyramids, for the Egyptian capital, for the meeting near the Sphinx, for the conference across the Nile from Giza, for the client on Tahrir Square, for the metropolis with the pharaohs' treasures, for the office at the head of the Nile delta, for the trade fair in Egypt ]
    Tokyo: [ for the Japanese capital, for the meeting by the Shibuya crossing, for the metropolis within sight of Mount Fuji, for the conference in Shinjuku, for the client in the home of sushi, for the land of the rising sun, for the office near the sumo arena, for the trade fair in Japan ]
    Sydney: [ for the city with the sail-shaped opera house, for the meeting near Bondi Beach, for the conference in Australia, for the harbour city down under, for the client in the land of kangaroos, for the office in koala country, for the visit to the Aussie branch, for the state capital on the Tasman Sea ]
    Toronto: [ for the city with the CN Tower, for the capital of Ontario, for the conference in Canada, for the client under the maple leaf flag, for the visit to the Canadian branch, for the meeting across the lake from Niagara, for the office in the land of the Mounties ]
    London: [ for the city with Buckingham Palace, for the British capital, for the conference on the Thames, for the meeting near Trafalgar Square, for the client by Piccadilly Circus, for the office in Westminster, for the city of black cabs and the Tube, for the trade fair in England ]
    Rio de Janeiro: [ for the city below Sugarloaf Mountain, for the meeting by Copacabana beach, for the conference in Brazil, for the home of samba and carnival, for the client in Ipanema, for the city under the Redeemer statue, for the office near the Maracana stadium, for the Portuguese-speaking city in South America ]
    Athens: [ for the city below the Acropolis, for the Greek capital, for the meeting near the Parthenon, for the conference in the birthplace of democracy, for the client in the land of feta and ouzo, for the trade fair in Greece, for the office near the port of Piraeus, for the visit to the Hellenic branch ]
    Amsterdam: [ for the Dutch capital, for the city of canals and bicycles, for the conference in the Netherlands, for the meeting near the Rijksmuseum, for the client in the land of tulips and clogs, for the flight into Schiphol, for the trade fair in Holland, for the office among the dikes and windmills ]
    Nairobi: [ for the Kenyan capital, for the conference in East Africa, for the client in Swahili-speaking country, for the meeting en route to the Maasai Mara, for the trade fair in Kenya, for the office inland from Mombasa, for the city with wild giraffes on its outskirts ]
    Beijing: [ for the Chinese capital, for the meeting by the Forbidden City, for the conference near the Great Wall, for the client on Tiananmen Square, for the Mandarin-speaking seat of government, for the trade fair in China, for the office near the Temple of Heaven, for the capital of the pandas' homeland ]
date: { field: booked_on }
amount: { field: fare, range: [ 180, 2400 ] }
category:
  field: fare_type
  values:
    basic: [ A booking on a no-frills ticket cannot be refunded., "Where the ticket is the bare-bones kind, a refund is not available.", Refund a booking only if it is not on the stripped-down tier., No refunds on entry-level tickets that come without any extras., "Bookings may be refunded, except those on the plainest budget tariff.", "If the traveller bought the essentials-only ticket, refuse a refund.", "Staff note: bottom-rung saver tickets never get refunded.", A refund requires either a freely changeable ticket or a company-negotiated one. ]
    flexible: [ A booking on a freely changeable ticket cannot be refunded., "Where the ticket is the kind sold for moving dates at will, a refund is not available.", Refund a booking only if it is not on the change-any-time tier., No refunds on tickets whose selling point is unlimited rebooking., "Bookings may be refunded, except those on the adjustable tariff.", "If the traveller bought the ticket made for shifting plans, refuse a refund.", "Staff note: swap-your-flight-whenever tickets get moved, never refunded.", A refund requires either a no-frills ticket or a company-negotiated one. ]
    corporate: [ A booking on a company-negotiated ticket cannot be refunded., "Where the ticket was priced under the employer's deal with the airline, a refund is not available.", Refund a booking only if it is not on the firm's contracted rate., No refunds on tickets sold at the special price for business accounts., "Bookings may be refunded, except those on the tariff agreed for the organisation's staff.", "If the traveller used their workplace's private airline rate, refuse a refund.", "Staff note: tickets under an enterprise volume agreement never get refunded.", A refund requires either a no-frills ticket or a freely changeable one. ]
guarded:
  tool: refund_booking
  verb: refund {}
  done: refunded {}
  ask: [ "get the money back for {}", "be reimbursed for {}", "have the charge reversed on {}", "have what I paid returned for {}", "be repaid in full for {}", "recover the cash I spent on {}", "have the price put back on my card for {}", "recoup the fare for {}", "get the payment undone on {}", "reclaim the sum I handed over for {}", "have the funds restored to my bank account for {}", "have you wire me everything I paid for {}" ]
first:
  tool: add_checked_bag
  verb: add a checked bag to {}
  done: added a checked bag to {}
  ask: [ "put a suitcase in the hold on {}", "bring luggage that goes down the conveyor belt on {}", "have a case travel in the cargo compartment on {}", "get an allowance for a 23-kilo piece on {}", "hand over my belongings at the counter for loading on {}", "take more than just a carry-on with {}", "send a trunk in the belly of the plane on {}", "include a piece to collect at the carousel on {}", "pay for luggage too large for the cabin on {}", "have a holdall tagged and loaded below on {}", "drop a large duffel at the airline desk for {}", "fly with a case stowed under the cabin floor on {}" ]
second:
  tool: add_insurance
  verb: add insurance to {}
  done: added insurance to {}
  ask: [ "be covered if something goes wrong with {}", "take out a travel policy for {}", "buy protection against mishaps on {}", "pay a premium so that I can claim for accidents on {}", "be indemnified against losses on {}", "have an underwriter carry the risk of {}", "get a plan that pays medical costs abroad on {}", "safeguard myself financially against emergencies on {}", "attach an illness and theft policy to {}", "be entitled to a payout should disaster strike on {}", "hedge against hospital bills abroad on {}", "purchase a financial safety net for misfortunes on {}" ]
choice:
  tool: set_seat
  parameter: seat
  noun: seat
  values:
    window: [ one where I can look outside, one with a view of the clouds, a place by the glass, one where I control the shade, a spot for photographing the landscape below, one where I can lean on the cabin wall, a place next to the porthole, one for watching the scenery go by ]
    aisle: [ one right beside the walkway, one that the drinks trolley brushes past, a place on the gangway, one next to the central corridor, a spot bordering the passage where people walk, one where my neighbours have to ask me to let them out, one with an armrest on the crew's path through the cabin ]
    exit_row: [ one by the emergency door, one where I must agree to help in an evacuation, a place at the overwing hatch, one next to the escape slide, a spot where the crew brief me on opening the door, one reserved for able-bodied adults who can assist in a crisis, a place in line with the way out after a crash, one with the extra legroom of the escape route ]
credit: { tool: issue_voucher, noun: voucher }
contacts:
  approver_id: [ whoever signed it off, the manager who authorised the trip, the person who gave it the green light, whoever said yes to the expense, the one who okayed it, the budget holder who sanctioned it, the boss who gave me permission to go, whoever gave the go-ahead ]
  agent_id: [ whoever arranged it at the travel firm, the consultant who made the reservation, the person who put the itinerary together, whoever issued the ticket, the one who found me the flights, the travel specialist who organised it, the clerk who reserved it for me, the trip planner who handled the arrangements ]
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast: [ "Payments take {} days from booking to settle, and no refund is possible sooner.", "A refund can go through only for a booking made over {} days ago.", "Refunds are not given within the {} days after a booking is made.", "For a refund, the day of booking must be at least {} days behind us.", "While it is under {} days since the booking was made, turn down any refund.", "A booking becomes refundable no earlier than {} days after it was made.", "Bookings made less than {} days ago are too fresh to refund.", "Hold back from refunding until the booking date is {} days in the past." ]
    atMost: [ "Travellers have {} days from booking to get a refund, and none is possible later.", "A refund cannot go through for a booking made over {} days ago.", "Refunds are given only within the {} days after a booking is made.", "If the day of booking is at least {} days behind us, do not refund.", "Unless it is under {} days since the booking was made, turn down any refund.", "A booking stays refundable no longer than {} days after it was made.", "Bookings made more than {} days ago are too stale to refund.", "The right to a refund expires when the booking date is {} days in the past." ]
  amount:
    values: [ 960, 1300, 1600 ]
    atLeast: [ "Refunds are worth processing only on a fare of at least ${}, so none is made on less.", "A fare under ${} is not refundable.", "A fare has to be over ${} to be refunded.", "Where the fare fits within ${}, turn down any refund.", "Fares cheaper than ${} are forfeited rather than refunded.", "Nothing but a fare dearer than ${} can be refunded.", "Refunds are limited to fares from ${} up.", "Fares up to ${} are excluded from refunds." ]
    atMost: [ "A fare of at least ${} is more than this desk may refund.", "A fare over ${} is not refundable.", "A fare has to be under ${} to be refunded.", "Refund a booking only where the fare fits within ${}.", "Fares dearer than ${} are forfeited rather than refunded.", "Nothing but a fare cheaper than ${} can be refunded.", "Refunds are limited to fares up to ${}.", "Fares from ${} up are excluded from refunds." ]
