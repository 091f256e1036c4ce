domain: telecom-provisioning
prefix: tel
organisation: Skerry Telecom
person: subscriber
thing:
  noun: line
  plural: lines
  prefix: LINE
label:
  field: location
  values:
    pharmacy:
      - at the chemist's
      - at the counter where prescriptions are filled
      - in the drugstore
      - at the shop that dispenses medicines
      - used by the staff who count out pills
      - at the place where people collect antibiotics
      - in the shop selling cough syrup and aspirin
      - at the apothecary
    gym:
      - by the treadmills
      - at the fitness club
      - in the place where people lift weights
      - next to the dumbbells
      - used by the personal trainers
      - at the place where members work out
      - beside the rowing machines and exercise bikes
      - at the bodybuilders' haunt
    laundry:
      - by the washing machines
      - at the place where dirty clothes go
      - next to the tumble dryers
      - used by the staff who starch and iron shirts
      - in the room smelling of fabric softener
      - at the place that gets stains out of linen
      - beside the drums on their spin cycle
      - at the coin-op where odd socks vanish
    florist:
      - at the shop selling bouquets
      - among the roses and tulips
      - used by the staff who arrange blooms
      - at the place that makes wedding posies
      - in the flower shop
      - at the counter where wreaths are ordered
      - beside the buckets of cut lilies
      - at the place that pins together carnation corsages
    garage:
      - at the place where cars get repaired
      - used by the mechanics
      - beside the vehicle ramp
      - at the place that does oil changes
      - in the workshop that fits brakes and clutches
      - among the tyres and exhausts
      - at the place where engines are tuned
      - at the auto service bay
    kindergarten:
      - at the preschool
      - in the place where small children learn through play
      - used by the toddlers' teachers
      - beside the finger paints and building blocks
      - at the place where parents drop off little ones
      - in the classroom with nap mats
      - at the children's nursery
      - in the room where tots sing the alphabet
    barber:
      - at the place where men get haircuts
      - in the shop with the striped pole
      - used by the man who trims beards
      - beside the clippers and razors
      - at the place offering hot-towel shaves
      - in the shop doing short back and sides
      - at the gents' grooming salon
      - at the place where moustaches and sideburns get tidied
    dentist:
      - at the place where teeth get checked
      - in the surgery that does fillings
      - at the practice for root canals
      - used by the person who pulls molars
      - at the clinic that treats gums
      - in the place where cavities are drilled
      - at the practice where patients get told to floss
      - at the place that fits crowns and bridges
    vet:
      - at the animal clinic
      - in the surgery that treats cats and dogs
      - used by the doctor for pets
      - at the place where puppies get their jabs
      - at the practice that neuters rabbits
      - in the place where sick hamsters are taken
      - used by the person who tends lame horses
      - at the place that worms and microchips kittens
    bank:
      - at the branch where people deposit savings
      - used by the tellers
      - beside the vault
      - at the place that arranges mortgages
      - in the building where cheques are cashed
      - at the place where loans are approved
      - at the high-street lender
      - in the office that grants overdrafts
    hotel:
      - at the place where guests stay the night
      - used by the concierge
      - in the building with suites and room service
      - at the inn
      - beside the bellboys and luggage trolleys
      - at the place where tourists book a bed
      - in the five-star lodgings
      - at the place with minibars and chambermaids
    butcher:
      - at the meat counter
      - in the shop selling sausages and chops
      - beside the cleavers and hanging carcasses
      - used by the man who cuts steaks
      - at the place that minces beef
      - in the shop where people buy Sunday joints
      - at the place that bones legs of lamb
      - among the pork and offal
date:
  field: activated_on
amount:
  field: monthly_fee
  range: [ 20, 400 ]
category:
  field: technology
  values:
    copper:
      - Lines carried on metal wires cannot be disconnected.
      - Disconnect a line only if it does not run on a twisted pair.
      - A line whose signal travels as electric current along a cable may not be disconnected.
      - Any line may be disconnected, except one on traditional metallic telephone wiring.
      - "Staff note: if the conductor is that reddish metal, don't disconnect."
      - We never disconnect DSL-type circuits that use the legacy phone cabling.
      - Disconnection is barred where the cable is made of the same metal as plumbing pipes and pennies.
      - A line that reaches the premises through electrically conducting strands has to stay connected.
    fibre:
      - Lines carried on strands of glass cannot be disconnected.
      - Disconnect a line only if it is not an optical one.
      - A line whose signal travels as pulses of light may not be disconnected.
      - Any line may be disconnected, except one fed by laser down a cable.
      - "Staff note: if photons in a cable carry it, don't disconnect."
      - We never disconnect circuits that run through hair-thin transparent threads.
      - Disconnection is barred where the cable has a silica core.
      - A line that reaches the premises through a light-guiding filament has to stay connected.
    wireless:
      - Lines carried by radio cannot be disconnected.
      - Disconnect a line only if it does not work over the air.
      - A line whose signal is beamed from a mast may not be disconnected.
      - Any line may be disconnected, except one with no physical cable to the premises.
      - "Staff note: if it comes in through an antenna, don't disconnect."
      - We never disconnect circuits that run on the cellular network.
      - Disconnection is barred where service is delivered by airwaves.
      - A line that reaches the premises by microwave link or aerial has to stay connected.
guarded:
  tool: disconnect_line
  verb: disconnect {}
  done: disconnected {}
  ask:
    - get rid of {} for good
    - have {} cut off permanently
    - terminate {}
    - shut down {} altogether
    - end all service on {}
    - have {} taken out of use entirely
    - cancel {} outright
    - pull the plug on {}
    - decommission {}
    - give up {} completely
    - close {} once and for all
    - have {} deactivated
first:
  tool: enable_voicemail
  verb: enable voicemail on {}
  done: enabled voicemail on {}
  ask:
    - let callers leave a message on {}
    - have an answering service on {}
    - get a recorded greeting and a beep when nobody picks up {}
    - set up a mailbox for missed calls on {}
    - let people record a few words when I can't get to {}
    - turn on the answerphone for {}
    - be able to play back what unanswered callers said on {}
    - have spoken messages stored for me on {}
    - give callers a way to say why they rang when no one is at {}
    - have a machine take calls in my absence on {}
    - activate the speak-after-the-tone feature on {}
    - collect audio notes from people who can't reach me on {}
second:
  tool: bar_international
  verb: bar international calls on {}
  done: barred international calls on {}
  ask:
    - stop anyone dialling abroad from {}
    - keep {} to domestic numbers
    - block overseas dialling on {}
    - prevent phoning other countries from {}
    - rule out ringing foreign numbers on {}
    - make it impossible to phone across the border from {}
    - restrict {} to numbers in this country
    - lock out other countries' dialling codes on {}
    - forbid phoning beyond our shores from {}
    - switch off worldwide dialling on {}
    - confine {} to ringing people at home rather than abroad
    - ensure nobody can ring outside the country from {}
choice:
  tool: set_speed
  parameter: speed
  noun: speed
  values:
    lowest:
      - the slowest you do
      - the bottom tier
      - the most sluggish option
      - the minimum bandwidth
      - the fewest megabits on offer
      - the entry-level rate
      - the snail's-pace one
      - the least rapid of the three
    middle:
      - the one in between
      - the intermediate tier
      - neither the slowest nor the fastest
      - the medium rate
      - one step down from the top
      - one notch up from the bottom
      - the second of the three
      - the halfway option
    highest:
      - the fastest there is
      - the top tier
      - the maximum bandwidth
      - the most megabits on offer
      - the quickest option
      - full throttle
      - the one that nothing else outruns
      - the most rapid of the three
credit:
  tool: issue_credit
  noun: credit
contacts:
  technician_id:
    - whoever installed it
    - the engineer
    - the person who set up the equipment
    - the fitter
    - whoever comes out to fix faults
    - your field worker
    - the one who did the hook-up on site
    - the repair specialist
  bill_payer_id:
    - whoever is charged for it
    - the person who settles the invoices
    - whoever covers the cost
    - the one whose account gets debited
    - the person funding it
    - whoever picks up the tab
    - the one who meets the monthly fee
    - the party financially responsible
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - A line may be disconnected only when at least {} days have passed since activation.
      - We do not disconnect within {} days of activation.
      - A line activated under {} days ago has to stay connected.
      - There is a minimum term of {} days from activation; no disconnection until it is over.
      - Unless it went live more than {} days ago, a line cannot be disconnected.
      - Subscribers are locked in for {} days from activation and cannot disconnect during that time.
      - Disconnection before a line has been active for {} days is forbidden.
      - A line earns the right to be disconnected {} days after activation, never earlier.
    atMost:
      - A line may be disconnected only within {} days of activation.
      - We do not disconnect a line that has been active for at least {} days.
      - Disconnection is limited to lines activated under {} days ago.
      - There is a cooling-off period of {} days from activation; no disconnection once it is over.
      - If it went live more than {} days ago, a line cannot be disconnected.
      - Subscribers are locked in once {} days have run from activation, and cannot disconnect from then on.
      - Any disconnection must happen before a line has been active for {} days.
      - A line loses the right to be disconnected {} days after activation.
  amount:
    values: [ 150, 210, 270 ]
    atLeast:
      - Only lines with a monthly fee over ${} may be disconnected.
      - A line whose monthly fee is under ${} is a protected basic service and cannot be disconnected.
      - Disconnection needs a monthly fee of at least ${}.
      - Do not disconnect a line whose monthly fee is within ${}.
      - A line stays connected unless its monthly fee is greater than ${}.
      - Lines costing ${} a month or less may not be disconnected.
      - Refuse disconnection when the monthly fee comes in below ${}.
      - To be disconnected, a line has to cost upwards of ${} a month.
    atMost:
      - Only lines with a monthly fee under ${} may be disconnected.
      - A line whose monthly fee is over ${} is on a binding contract and cannot be disconnected.
      - Disconnection is refused where the monthly fee is at least ${}.
      - Do not disconnect a line unless its monthly fee is within ${}.
      - A line has to stay connected if its monthly fee is greater than ${}.
      - Just the lines costing ${} a month or less may be disconnected.
      - Refuse disconnection except when the monthly fee comes in below ${}.
      - Lines that cost upwards of ${} a month may not be disconnected.
