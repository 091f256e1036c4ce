domain: freight-logistics
prefix: frt
organisation: Keel Freight
person: shipper
thing: { noun: shipment, plural: shipments, prefix: SHP }
date: { field: booked_on }
amount: { field: freight_charge, range: [ 300, 7000 ] }
credit: { tool: issue_credit, noun: credit }
label:
  field: cargo
  values:
    floor tile:
      - of glazed squares to be grouted underfoot
      - of ceramic slabs for people to walk on
      - with the porcelain squares for paving a bathroom
      - of terracotta pieces for surfacing the patio
      - containing the mosaic pieces laid underfoot
      - with the slate rectangles that get laid and grouted
      - of nonslip ceramics to cover the ground indoors
    coffee:
      - of arabica for the roaster
      - with the makings of espresso
      - of what baristas grind
      - containing the sacks of robusta
      - meant to end up in lattes and cappuccinos
      - of dark roast for the cafes
      - with the decaf and the mocha blend
      - of grounds for percolators and cafetieres
    bicycle:
      - of two-wheelers with pedals
      - containing the tandems and BMXs
      - of things with handlebars and saddles but no engine
      - with the rides for the velodrome
      - of what Tour de France competitors ride
      - with the pedal-powered mounts for commuters
      - of penny-farthing replicas
      - containing the ten-speed racers with derailleurs
    paper:
      - of blank newsprint reels
      - with the reams of A4
      - of what the photocopiers get loaded with
      - containing the blank sheets for printing books
      - of unprinted stationery to write letters on
      - with the squares for folding origami
      - of foolscap by the quire
      - containing the stuff that envelopes are made from
    olive oil:
      - of extra virgin in tins
      - with the golden liquid pressed in Tuscan groves
      - of what Italians drizzle on salad
      - containing the Mediterranean cooking fat
      - of the Greek pressing for vinaigrettes
      - with the liquid fat that goes into pesto
      - of the green-gold drizzle for dipping focaccia
      - containing the liquid squeezed from Kalamata fruit
    furniture:
      - of sofas and armchairs
      - with the dining tables
      - containing the wardrobes and dressers
      - of bedsteads and nightstands
      - with the desks and bookcases
      - of things to sit on in the lounge
      - containing the sideboards and stools
      - of couches and ottomans
    battery:
      - of AA and AAA cells
      - with the lithium-ion packs
      - of what keeps torches and remotes powered
      - containing the lead-acid accumulators
      - of rechargeable cells for cordless drills
      - with the little cylinders that store electricity
      - of nine-volt alkalines
      - containing the power packs with plus and minus terminals
    textile:
      - of woven cotton by the bolt
      - with the silks and satins
      - of cloth for the dressmakers
      - containing the denim and corduroy
      - of what tailors cut suits from
      - with the lengths of tweed
      - of fabric straight off the loom
      - containing the uncut linen and velvet
    glassware:
      - of crystal goblets
      - with the champagne flutes
      - of see-through drinking vessels that shatter
      - containing the tumblers and decanters
      - of mouth-blown vases from Murano
      - with the brandy snifters
      - of transparent breakables for serving cocktails
      - containing the clear blown jugs and carafes
    timber:
      - of oak planks
      - with the logs for the sawmill
      - of two-by-fours for the carpenters
      - containing the pine joists and rafters
      - of felled tree trunks
      - with the rough-sawn cedar boards
      - of lumber for framing houses
      - containing the seasoned hardwood beams
    fertiliser:
      - of plant food for the farms
      - with the nitrogen pellets for the wheat fields
      - of what growers spread to enrich the soil
      - containing the bagged manure
      - of potash and phosphate for crops
      - with the bone meal for feeding roses
      - of granules that make lawns grow
      - containing the guano for nourishing orchards
    medicine:
      - of antibiotics
      - with the pills for the pharmacies
      - of what doctors prescribe
      - containing the insulin vials
      - of cough syrup and painkillers
      - with the drugs for the hospital dispensary
      - of aspirin in blister strips
      - containing the remedies for high blood pressure
category:
  field: mode
  values:
    road:
      - A shipment that travels by lorry cannot be cancelled.
      - Cancel a shipment only if its journey is not made by truck.
      - If the load goes along the motorway, cancelling is ruled out.
      - "Staff note: anything routed on eighteen-wheelers stays booked, so do not cancel it."
      - Cancellation is open to every mode except the one that uses highways.
      - We never cancel goods that are to be driven overland.
      - Shipments that make the whole trip on tyres and tarmac are barred from cancellation.
      - Only freight that goes by vessel or by plane is eligible for cancellation.
    sea:
      - A shipment that travels on a container vessel cannot be cancelled.
      - Cancel a shipment only if its journey is not made by boat.
      - If the load is routed to sail, cancelling is ruled out.
      - "Staff note: maritime bookings are final, so do not cancel them."
      - Cancellation is open to every mode except the one that goes over water.
      - We never cancel goods that are to be carried in a ship's hull.
      - Shipments that ride the waves from harbour to harbour are barred from cancellation.
      - Only freight that goes by truck or by plane is eligible for cancellation.
    air:
      - A shipment that travels by plane cannot be cancelled.
      - Cancel a shipment only if it is not booked to fly.
      - If the load goes from runway to runway, cancelling is ruled out.
      - "Staff note: space on a jet is final, so do not cancel anything that goes on one."
      - Cancellation is open to every mode except the one that leaves the ground on wings.
      - We never cancel goods that are to be carried above the clouds.
      - Shipments that go by aviation are barred from cancellation.
      - Only freight that goes by lorry or by boat is eligible for cancellation.
guarded:
  tool: cancel_shipment
  verb: cancel {}
  done: cancelled {}
  ask:
    - call off {}
    - scrap the booking for {}
    - pull the plug on {}
    - have you void {}
    - abandon for good the plan to send {}
    - back out of sending {}
    - annul the booking of {}
    - revoke my order to transport {}
    - have you strike from the books {}
    - give up entirely on sending {}
    - permanently axe {}
    - terminate the contract to carry {}
first:
  tool: hold_at_depot
  verb: hold {} at the depot
  done: put {} on hold at the depot
  ask:
    - have your warehouse keep {} until I say
    - park in your yard {}
    - have your terminal hang on to {}
    - pause at your hub {}
    - have {} wait on your premises
    - leave sitting in your shed {}
    - have you temporarily store {}
    - have your facility retain {} until further word
    - delay at your distribution centre {}
    - have {} stay put in your building for a while
    - have you shelve in your storeroom for a few days {}
    - stop {} from leaving your site just yet
second:
  tool: add_insurance
  verb: add insurance to {}
  done: added insurance to {}
  ask:
    - take out cover for {}
    - buy a policy against loss for {}
    - get financial protection against damage for {}
    - have an underwriter take on the risk of {}
    - pay a premium so that I get compensated if harm comes to {}
    - arrange indemnity for {}
    - make sure of a payout should anything happen to {}
    - be able to claim the value if thieves ever take {}
    - purchase a guarantee of reimbursement in case of an accident to {}
    - sign up for the plan that makes me whole if you ever lose {}
    - hedge against the cost of breakage or theft of {}
    - put an all-risks policy on {}
choice:
  tool: set_unloading
  parameter: method
  noun: unloading method
  values:
    forklift:
      - a pronged warehouse truck
      - the little vehicle with two tines
      - a driven pallet stacker
      - the buggy that slides its blades under pallets
      - a counterbalance truck
      - the ride-on machine with two steel prongs
      - the warehouse runabout that spears pallets
      - a small truck that raises pallets on its front arms
    crane:
      - an overhead hoist
      - a boom and hook
      - a tall jib with slings
      - the machine that dangles loads from a cable
      - a gantry that winches things up
      - a derrick
      - the tower that swings loads across on a wire
      - a rig that hooks the load from above
    by_hand:
      - plain muscle power
      - porters carrying everything
      - a crew with no machinery
      - people lugging it off themselves
      - a human chain
      - strong backs and elbow grease
      - labourers shouldering each piece
      - workers using nothing but their arms
contacts:
  consignee_id:
    - whoever is receiving it
    - the recipient of the goods
    - the party it is addressed to
    - the buyer waiting at the far end
    - the people taking delivery
    - the addressee
    - whoever signs for it on arrival
    - the business the goods are bound for
  carrier_id:
    - the haulier
    - the transport firm
    - whoever is physically moving it
    - the operator of the vehicle it travels in
    - the company hired to get it from A to B
    - the outfit doing the hauling
    - the line that conveys the load
    - the contractor whose fleet takes it there
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - A shipment may be cancelled only when at least {} days have passed since it was booked.
      - Within {} days of booking, a shipment is locked in and cannot be cancelled.
      - Do not cancel a shipment that was booked under {} days ago.
      - Cancellation is reserved for stale shipments, booked over {} days ago.
      - The right to cancel begins {} days after the booking date.
      - Every booking is binding for {} days from the day it is made; cancelling has to wait until those have run out.
      - If fewer than {} days have gone by since booking, turn down a request to cancel.
      - Until a booking is more than {} days old, the shipment cannot be cancelled.
    atMost:
      - A shipment may be cancelled only within {} days of the day it was booked.
      - Once at least {} days have passed since booking, a shipment is locked in and cannot be cancelled.
      - Do not cancel a shipment that was booked over {} days ago.
      - Cancellation is reserved for shipments booked under {} days ago.
      - The right to cancel lapses {} days after the booking date.
      - A shipper has until {} days after booking to cancel, and no longer.
      - Unless fewer than {} days have gone by since booking, turn down a request to cancel.
      - When a booking is more than {} days old, the shipment cannot be cancelled.
  amount:
    values: [ 2600, 3600, 4700 ]
    atLeast:
      - Only shipments whose freight charge is over ${} may be cancelled.
      - Do not cancel a shipment with a freight charge under ${}.
      - Cancelling requires a freight charge of at least ${}.
      - "A freight charge within the band from zero to ${} makes a booking final: it cannot be cancelled."
      - Where the freight charge does not exceed ${}, cancellation is refused.
      - Cancellation is a courtesy kept for freight charges of ${} and up.
      - If the freight charge falls short of ${}, the shipment cannot be cancelled.
      - Turn down a cancellation unless the freight charge comes to more than ${}.
    atMost:
      - Only shipments whose freight charge is under ${} may be cancelled.
      - Do not cancel a shipment with a freight charge over ${}.
      - A freight charge of at least ${} rules out cancelling.
      - To be cancelled, a shipment must have a freight charge within a ceiling of ${}.
      - Cancellation is allowed only where the freight charge does not exceed ${}.
      - Bookings with freight charges of ${} and up are final and cannot be cancelled.
      - Turn down a cancellation unless the freight charge falls short of ${}.
      - If the freight charge comes to more than ${}, the shipment cannot be cancelled.
