domain: property-management
prefix: prop
organisation: Quayside Lettings
person: landlord
thing:
  noun: lease
  plural: leases
  prefix: LSE
label:
  field: next_to
  values:
    airport:
      - on the flat by the runway
      - on the house beside where planes land
      - on the home facing the control tower
      - on the place shaken by jets taking off
      - on the flat opposite the long-haul departures terminal
      - on the house next to the hangars
      - on the home beside where travellers catch flights
      - on the place overlooking the taxiing aircraft
    hospital:
      - on the flat opposite accident and emergency
      - on the house by where the ambulances pull in
      - on the home facing the maternity ward
      - on the place beside where surgeons operate
      - on the flat overlooking the intensive care wing
      - on the house next to the infirmary
      - on the home beside where nurses work night shifts
      - on the place next to where inpatients recover
    stadium:
      - on the flat by the football ground
      - on the house that hears every goal cheered
      - on the home overlooking the pitch and grandstands
      - on the place beside the sports arena
      - on the flat swamped by fans on match days
      - on the house next to where cup finals happen
      - on the home facing the floodlit athletics track
      - on the place beside where thousands watch rugby
    cemetery:
      - on the flat overlooking the graves
      - on the house beside the burial ground
      - on the home facing rows of headstones
      - on the place next to where coffins are lowered
      - on the flat by where mourners leave wreaths
      - on the house backing onto the tombs
      - on the home beside where the dead are laid
      - on the place with a view of the epitaphs
    prison:
      - on the flat by the jail
      - on the house beside where convicts are held
      - on the home facing the cell blocks
      - on the place overlooking the inmates' exercise yard
      - on the flat next to the penitentiary
      - on the house by where sentences are served
      - on the home opposite the warders' razor-wired walls
      - on the place beside where offenders are locked up
    brewery:
      - on the flat by where beer is made
      - on the house that smells of hops
      - on the home facing the lager factory
      - on the place beside the vats of fermenting ale
      - on the flat overlooking the mash tuns
      - on the house next to where stout is produced
      - on the home by the plant filling pubs' kegs
      - on the place beside where barley becomes pints
    library:
      - on the flat by where people borrow books
      - on the house opposite the public reading rooms
      - on the home beside where novels are lent
      - on the place facing the hushed halls of volumes
      - on the flat by where overdue paperbacks get returned
      - on the house next to the shelves of borrowable fiction
      - on the home beside the council's lending collection
      - on the place by where encyclopedias are consulted
    cinema:
      - on the flat by the multiplex
      - on the house beside where films are shown
      - on the home facing the movie theatre
      - on the place next to the popcorn and projectors
      - on the flat opposite the picture house
      - on the house by where blockbusters play
      - on the home beside the silver screen
      - on the place by where audiences sit through trailers
    beach:
      - on the flat facing the sand and surf
      - on the house by the seashore
      - on the home overlooking the sunbathers and waves
      - on the place beside where children build sandcastles
      - on the flat just above the tideline
      - on the house backing onto the dunes
      - on the home by the deckchairs and rock pools
      - on the place beside where people gather shells
    cathedral:
      - on the flat by the bishop's great church
      - on the house beneath the spire and flying buttresses
      - on the home within earshot of choral evensong
      - on the place beside the vast Gothic nave
      - on the flat facing the minster
      - on the house by the seat of the diocese
      - on the home next to where the archbishop preaches
      - on the place opposite where High Mass is sung
    bakery:
      - on the flat by the bread shop
      - on the house that smells of warm loaves
      - on the home beside where dough is kneaded
      - on the place facing the window full of croissants
      - on the flat next to the baguette ovens
      - on the house by where buns are made
      - on the home opposite the pastry and cake counter
      - on the place beside the sourdough maker
    railway:
      - on the flat by the train tracks
      - on the house rattled by passing locomotives
      - on the home beside the level crossing
      - on the place overlooking the sidings and signal box
      - on the flat facing the platforms and buffers
      - on the house that the intercity express thunders past
      - on the home by where freight wagons are shunted
      - on the place backing onto the electrified main line
date:
  field: started_on
amount:
  field: monthly_rent
  range: [ 600, 3200 ]
category:
  field: tenant_type
  values:
    student:
      - There is no rent review where the tenant is at university.
      - Start a rent review only if the occupier is not working towards a degree.
      - Homes let to undergraduates are exempt from rent reviews.
      - Any lease may have its rent reviewed, except one held by someone enrolled at college.
      - "Staff note: tenant's days are lectures and coursework? Leave the rent review alone."
      - We never review the rent of people in full-time education.
      - A rent review is barred while the tenant is reading for a bachelor's or a master's.
      - Those who rent from us while attending classes on campus must not be put through a rent review.
    pensioner:
      - There is no rent review where the tenant has retired.
      - Start a rent review only if the occupier is not a senior citizen living on old-age payments.
      - Homes let to elderly people who have finished their working lives are exempt from rent reviews.
      - Any lease may have its rent reviewed, except one held by a retiree.
      - "Staff note: tenant stopped work for good because of age? Leave the rent review alone."
      - We never review the rent of people drawing a retirement income.
      - A rent review is barred when the tenant is an older person whose career is behind them.
      - Those who rent from us in their twilight years must not be put through a rent review.
    soldier:
      - There is no rent review where the tenant serves in the army.
      - Start a rent review only if the occupier is not in the armed forces.
      - Homes let to military personnel are exempt from rent reviews.
      - Any lease may have its rent reviewed, except one held by a member of the infantry or other troops.
      - "Staff note: tenant belongs to a regiment? Leave the rent review alone."
      - We never review the rent of people who bear arms for their country.
      - A rent review is barred when the tenant is enlisted and could be sent into combat.
      - Those who rent from us while reporting for duty at a barracks must not be put through a rent review.
guarded:
  tool: start_rent_review
  verb: start a rent review of {}
  done: started a rent review of {}
  ask:
    - have what the tenant pays on {} reconsidered
    - get the price on {} looked at again
    - reassess the monthly charge on {}
    - open the process of changing what I charge on {}
    - have the monthly figure re-evaluated on {}
    - find out formally whether the tenant should pay more on {}
    - get the monthly payments measured against the market on {}
    - trigger a rethink of the sum due each month on {}
    - revisit how much I collect on {}
    - set about repricing {}
    - have the monthly rate reappraised on {}
    - begin renegotiating the amount I get each month from {}
first:
  tool: book_inspection
  verb: book an inspection for {}
  done: booked an inspection for {}
  ask:
    - have someone look round the property on {}
    - get the state of the home on {} checked
    - arrange a walk-through to spot damage on {}
    - send somebody to examine the premises under {}
    - schedule a condition survey for {}
    - have the rooms gone over for wear and tear on {}
    - line up a visit to see how the place is being kept on {}
    - get an agent to cast an eye over the interior on {}
    - have the dwelling assessed in person for defects on {}
    - organise an on-site audit of the fixtures on {}
    - get someone in to see if anything is broken on {}
    - have the upkeep verified at the property on {}
second:
  tool: offer_renewal
  verb: offer a renewal of {}
  done: offered a renewal of {}
  ask:
    - invite the tenant on {} to stay another term
    - propose extending {}
    - ask the tenant to sign up again on {}
    - put a follow-on contract to the tenant on {}
    - give the occupier the option of a further year on {}
    - suggest rolling over {}
    - let the tenant know they can remain past the end of {}
    - hold out the chance to prolong {}
    - see if the tenant will carry on after the expiry of {}
    - send the tenant papers for a second term on {}
    - bid to keep the same tenant once time runs out on {}
    - pitch the tenant a continuation of {}
choice:
  tool: set_pet_rule
  parameter: rule
  noun: pet rule
  values:
    no_pets:
      - a ban on animals
      - humans and nothing else
      - a creature-free home
      - not so much as a goldfish
      - zero animals
      - a blanket prohibition
      - nothing with fur, feathers or scales
      - every species forbidden
    cats_only:
      - felines but nothing else
      - just the kind that purrs
      - moggies and nothing besides
      - solely animals that miaow
      - kittens and their grown-up kind exclusively
      - tabbies and their species alone
      - a ban on everything except kitties
      - just Siamese, Persians and other mousers
    any_pets:
      - allowing all animals
      - every creature welcome
      - whatever species the tenant likes
      - an open door to dogs, rabbits and everything else
      - a free choice of animal
      - the whole menagerie permitted
      - unrestricted animal keeping
      - fur, feathers, scales and all the rest allowed
credit:
  tool: grant_rent_rebate
  noun: rebate
contacts:
  tenant_id:
    - whoever lives there
    - the occupier
    - the person renting it
    - the resident
    - the lessee
    - the one who calls the place home
    - the person I let it to
    - whoever pays me to stay there
  contractor_id:
    - the tradesperson who does its repairs
    - the handyman
    - whoever fixes things there
    - the maintenance firm
    - the builder who looks after it
    - the person called out for leaks
    - the one who mends what breaks
    - the odd-job worker
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - A rent review needs at least {} days to have passed since the lease started.
      - No rent review is opened within {} days of a lease's start date.
      - A lease that began under {} days ago is too young for a rent review.
      - Tenants get {} days of peace from the start date; do not open a rent review until those are over.
      - Rent reviews become available only after a lease has run for {} days.
      - Unless the lease commenced more than {} days ago, its rent cannot be reviewed.
      - Hold off on a rent review while the lease is short of {} days from its start.
      - The earliest a rent review can be opened is {} days into the lease.
    atMost:
      - A rent review may be opened only within {} days of the lease's start date.
      - When a lease has run for at least {} days, its rent is settled and cannot be reviewed.
      - A lease must have begun under {} days ago to go to rent review.
      - Do not open a rent review after a lease has run for {} days.
      - Unless the lease commenced fewer than {} days ago, its rent cannot be reviewed.
      - A rent review is possible until {} days from the lease's start, and never beyond.
      - The latest a rent review can be opened is {} days into the lease.
  amount:
    values: [ 1500, 1900, 2300 ]
    atLeast:
      - Only leases with a monthly rent over ${} may go to rent review.
      - Tenants paying under ${} a month are shielded from rent reviews.
      - A rent review calls for a monthly rent of at least ${}.
      - Do not open a rent review where the monthly rent is within ${}.
      - Unless the monthly rent tops ${}, there can be no rent review.
      - A monthly rent below ${} rules out a rent review.
      - Rent reviews are reserved for leases bringing in ${} a month and up.
      - If the monthly rent has yet to reach ${}, turn down a rent review.
    atMost:
      - Only leases with a monthly rent under ${} may go to rent review.
      - Tenants paying over ${} a month are spared rent reviews.
      - A monthly rent of at least ${} rules out a rent review.
      - Do not open a rent review unless the monthly rent is within ${}.
      - Where the monthly rent tops ${}, there can be no rent review.
      - A rent review calls for a monthly rent below ${}.
      - Rent reviews are reserved for leases bringing in up to ${} a month.
      - If the monthly rent has already reached ${}, turn down a rent review.
