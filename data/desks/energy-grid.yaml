domain: energy-grid
prefix: grid
organisation: Tamar Valley Power
person: customer
thing: { noun: work order, plural: work orders, prefix: WO }
label:
  field: job
  values:
    meter swap: [ for replacing the device that counts kilowatt-hours, for changing the box the readings come from, for fitting a smart usage recorder, for exchanging the dial that tracks consumption, for the gadget that tallies units for billing, for putting in a different consumption gauge, about the spinning-disc counter being taken out, for the unit that logs electricity used ]
    pole repair: [ for fixing the leaning wooden post, for the rotten timber upright carrying the wires, for straightening the mast holding the overhead cables, about the cracked creosoted column, for bracing the post that linemen climb, for splinting the upright under the crossarm, about the splintered support for the overhead wires, for patching the tall wooden stake bearing the insulators ]
    tree trimming: [ for cutting back the branches, for pruning the oak, about the boughs touching the wires, for the arborist's chainsaw work, for lopping the overgrown willow, for thinning the leafy canopy, about the sycamore limbs over the cables, for clearing foliage away from the conductors ]
    street light: [ for the dark lamp over the pavement, about the flickering bulb above the road, for getting the sidewalk illuminated again, for the lantern at the junction, about the sodium glow missing from the avenue, for helping pedestrians see their way in the dark, for the kerbside LED fixture, about the dead lamp by the bus stop ]
    solar hookup: [ for connecting the photovoltaic panels, for feeding power from sunshine into the grid, for wiring in the PV array, for linking the rooftop cells to the network, about exporting what the sun generates, for tying in the south-facing modules and inverter, for the panels that yield less under cloud, for bringing the ray-catching roof tiles online ]
    EV charger: [ for the point where the car plugs in, for topping up the hatchback's battery, for refuelling a van without petrol, about the wallbox for the plug-in hybrid, for the post that gives motorists more range, for powering up a zero-emission sedan, for the plug that replaces trips to the pump ]
    graffiti removal: [ for scrubbing off the spray paint, about the tags daubed on the cabinet, for erasing the vandals' scrawl, for painting over the rude slogans, about the unwanted mural on the substation, for jet-washing away the aerosol artwork, for cleaning marker-pen doodles off the kiosk, about the names sprayed across the wall ]
    nest relocation: [ for moving the storks off the pylon, about the ospreys raising chicks on the tower, for rehoming the birds and their eggs, for shifting the crows' bundle of twigs, about the hatchlings on the crossarm, for giving the breeding eagles a safer platform, for carrying the magpies' brood elsewhere, about the feathered family living on the transformer ]
    flood defence: [ for sandbagging the substation, for keeping the river out of the switchgear, for the barrier against rising water, for building up the levee, about protecting equipment from storm surges, for the dike around the transformers, for stopping the compound from being inundated, for the embankment to hold back the swollen creek ]
    fence mending: [ for patching the hole in the chain-link, about the broken railings around the compound, for restringing the barbed wire around the yard, for closing the gap in the boundary mesh, for fixing the enclosure that keeps trespassers out, about the missing pickets along the boundary, for putting the fallen palisade back up, for sealing where intruders cut through the netting ]
    wind turbine: [ for the tower with three spinning blades, for making power from the breeze, about the rotor and nacelle on the hill, for the machine that harvests gusts, for the propeller that generates electricity, about the generator that idles in still air, for the whirling white sails on the ridge, for turning gales into kilowatts ]
    trench digging: [ for excavating a channel for the cable, for cutting a long ditch, about the backhoe opening up the ground, for shovelling out a route for buried ducts, for carving a narrow furrow through the soil, for the spadework to lay conduit underground, for scooping out earth along the cable route, for the long slot in the dirt for ducting ]
date: { field: raised_on }
amount: { field: estimate, range: [ 200, 6000 ] }
category:
  field: premises
  values:
    residential: [ A work order at someone's home cannot be cancelled., "Where the site is a house or a flat, cancellation is not available.", Cancel a work order only if the site is not a dwelling., No cancellations for jobs at places whose purpose is to be lived in., "Work orders may be cancelled, except those for private households.", "If the job is at a domestic address, refuse to cancel.", "Staff note: jobs at apartments, bungalows and the like never get cancelled.", Cancellation requires that the site is a farm or a factory. ]
    agricultural: [ A work order on a farm cannot be cancelled., "Where the site is used for growing crops or raising animals, cancellation is not available.", Cancel a work order only if the site is not given over to tillage or grazing., "No cancellations for jobs at ranches, orchards and the like.", "Work orders may be cancelled, except those for growers and herders.", "If the job is on land worked for its harvest, refuse to cancel.", "Staff note: jobs among barns, fields and pastures never get cancelled.", Cancellation requires that the site is a home or a factory. ]
    industrial: [ A work order at a factory cannot be cancelled., "Where the site is used for manufacturing, cancellation is not available.", Cancel a work order only if the site is not a production plant., "No cancellations for jobs at steelworks, refineries and the like.", "Work orders may be cancelled, except those at places where goods are mass-produced.", "If the job is at the sort of site that has assembly lines, refuse to cancel.", "Staff note: jobs at foundries, smelters and similar plants never get cancelled.", Cancellation requires that the site is a home or a farm. ]
guarded:
  tool: cancel_work_order
  verb: cancel {}
  done: cancelled {}
  ask: [ "call off {}", "scrap {}", "withdraw {}", "drop altogether {}", "abandon {}", "have you strike from the books {}", "pull the plug on {}", "not go ahead at all with {}", "have you void {}", "back out of {}", "axe {}", "revoke {}" ]
first:
  tool: expedite_work_order
  verb: expedite {}
  done: expedited {}
  ask: [ "get an earlier date for {}", "move up the queue with {}", "speed up {}", "fast-track {}", "put a rush on {}", "have priority given to {}", "hurry along {}", "bring forward {}", "have you mark as urgent {}", "cut the wait for {}", "accelerate {}", "get the crew out sooner for {}" ]
second:
  tool: request_inspection
  verb: arrange an inspection for {}
  done: arranged an inspection for {}
  ask: [ "have someone come and look over the site of {}", "get the site checked for {}", "have an engineer examine the location of {}", "book an on-site assessment for {}", "get a surveyor out to evaluate {}", "have a technician size things up in person for {}", "get a safety walk-through done for {}", "have an expert cast an eye on the spot for {}", "arrange a once-over of the site for {}", "have the conditions appraised on the ground for {}", "get an official out to scrutinise {}", "schedule a field audit of {}" ]
choice:
  tool: set_visit_window
  parameter: window
  noun: visit window
  values:
    morning: [ a slot before noon, a time soon after breakfast, something between eight and eleven a.m., a slot ahead of lunch, the start of the working day, a couple of hours after sunrise, something around 09:00, a time well before midday ]
    afternoon: [ a slot between one and four p.m., a time just following lunch, something around 15:00, the second half of the working day, a couple of hours past midday, about when the schools let out, siesta time, a slot past lunch but well before five ]
    evening: [ a slot after six p.m., a time around supper, something near 19:30, a slot once the working day is over, around dusk, the last few hours before bedtime, about when the sun goes down, a time when office workers are home for dinner ]
credit: { tool: apply_discount, noun: discount }
contacts:
  crew_lead_id: [ the foreman of the team doing it, whoever is in charge of the workers, the gang's supervisor, the boss of the technicians on the job, the person directing the linemen, the head of the field team, whoever gives the fitters their instructions, the chief of the squad going out ]
  landowner_id: [ whoever the property belongs to, the freeholder, the person holding the deeds to the site, the proprietor of the plot, whoever has title to the ground, the person who bought the parcel it is on, the one whose acreage it is, whoever is named on the property register ]
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast: [ "A work order has to stand for at least {} days after being raised before it can be cancelled.", "Planners hold each work order for {} days after it is raised, and within that time it cannot be cancelled.", "Cancel only those work orders that were raised over {} days ago.", "Raised under {} days ago? Then the work order cannot be cancelled.", "Cancelling is not allowed before a work order reaches {} days from being raised.", "A work order is protected from cancellation for its first {} days after being raised.", "From {} days after it was raised, and no sooner, a work order can be cancelled.", "Customers who have waited fewer than {} days since the order was raised may not cancel it." ]
    atMost: [ "A work order that has stood for at least {} days since being raised can no longer be cancelled.", "Materials are bought {} days after a work order is raised, so it can be cancelled only within that time.", "Cancel only those work orders that were raised under {} days ago.", "Raised over {} days ago? Then the work order cannot be cancelled.", "Cancelling is not allowed once a work order passes {} days from being raised.", "A work order is open to cancellation for just its first {} days after being raised.", "From {} days after it was raised, a work order is firm and cannot be cancelled.", "Customers who let more than {} days slip by since the order was raised may not cancel it." ]
  amount:
    values: [ 2200, 3100, 4000 ]
    atLeast: [ "Cancellation is offered only where the estimate runs over ${}.", "Jobs estimated at under ${} always go ahead and may not be cancelled.", "It takes an estimate of at least ${} for a work order to be cancellable.", "Do not cancel a work order whose estimate does not exceed ${}.", "Estimate below ${}? Then the work order cannot be cancelled.", "A work order can be cancelled provided its estimate is above ${}, and not otherwise.", "The smallest estimate at which we will cancel a work order is ${}." ]
    atMost: [ "Cancellation is offered only where the estimate comes in under ${}.", "Jobs estimated at over ${} always go ahead and may not be cancelled.", "An estimate of at least ${} marks a major job, which cannot be cancelled.", "It takes an estimate within a cap of ${} for a work order to be cancellable.", "Do not cancel a work order whose estimate exceeds ${}.", "Estimate above ${}? Then the work order cannot be cancelled.", "A work order can be cancelled provided its estimate is below ${}, and not otherwise.", "The largest estimate at which we will cancel a work order is ${}." ]
