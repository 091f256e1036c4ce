domain: manufacturing-quality
prefix: mfg
organisation: Halden Works Quality Office
person: engineer
thing: { noun: batch, plural: batches, prefix: BAT }
date: { field: produced_on }
amount: { field: value, range: [ 500, 20000 ] }
credit: { tool: book_scrap_reserve, noun: scrap reserve }
label:
  field: part
  values:
    gasket:
      - of flat seals for flanges
      - of rubber cut-outs that stop joints leaking
      - with the cork shapes squeezed between mating faces
      - of what seals a cylinder head to the block
      - containing the compressible liners for making joints airtight
      - of leak-stopping inserts for pipe joints
      - with the soft rings clamped between two flanges
      - of die-cut sheets that keep oil from seeping out
    bearing:
      - of steel balls caged between two races
      - of rings that let shafts spin with little friction
      - with the rollers that support a turning axle
      - of what keeps a wheel hub rotating smoothly
      - containing the greased inner and outer raceways
      - of low-friction supports for spindles
      - with the ball-filled rings inside skate wheels
      - of antifriction mounts for rotating shafts
    hinge:
      - of pivots for doors
      - of two leaves joined by a pin
      - with the fittings that let a lid swing open
      - of what a gate hangs and turns on
      - containing the knuckled plates for cabinet doors
      - of folding joints for flaps and hatches
      - with the hardware that creaks when a door opens
      - of swinging joints for window shutters
    spring:
      - of wire coils that bounce back
      - of helixes that store energy when squeezed
      - with the bouncy spirals for mattresses
      - of what gives a pogo stick its bounce
      - containing the squeezable spirals inside click pens
      - of steel spirals that stretch and recoil
      - with the coiled pieces for suspensions
      - of the stretchy metal pieces around a trampoline
    nozzle:
      - of spray tips
      - of tapered spouts for hose ends
      - with the outlets that shape a jet of water
      - of what the stream shoots from on pressure washers
      - containing the tips that atomise paint
      - of narrow outlets for squirting liquid
      - with the misting heads
      - of cone-shaped ends that direct the spray
    circuit board:
      - of green panels with copper traces
      - of what the microchips get soldered onto
      - with the etched electronics cards
      - of PCBs
      - containing the fibreglass plates that carry resistors
      - of laminates with printed conductive tracks
      - with the flat assemblies of chips and capacitors
      - of solder-masked panels for electronics
    gear:
      - of toothed wheels that mesh
      - of cogs
      - with the pinions for transmissions
      - of discs whose teeth turn one another
      - containing the meshing wheels for clockwork
      - of spur and bevel wheels
      - with the cogwheels that set the speed ratio
      - of what meshes inside a differential
    magnet:
      - of pieces with north and south poles
      - of blocks that attract iron
      - with the neodymium discs that cling to steel
      - of what holds notes to a fridge
      - containing the bars that deflect a compass needle
      - of horseshoes that pick up pins
      - with the slugs that attract and repel each other
      - of things that iron filings stick to
    lens:
      - of curved glass for focusing light
      - of convex and concave optics
      - with the glass elements for cameras
      - of what does the enlarging in a microscope
      - containing the polished discs with a focal length
      - of clear pieces for spectacle frames
      - with the optics for binoculars
      - of transparent discs ground to bend light rays
    screw:
      - of threaded fasteners with slotted heads
      - of pointed fixings that twist into wood
      - with the cross-head fasteners
      - of what gets twisted into a wall plug
      - containing the countersunk self-tappers
      - of little fixings tightened by turning clockwise
      - with the threaded fixings for drywall
      - of sharp spiral-shanked fixings driven into timber
    filter:
      - of pleated cartridges that trap dust
      - of elements that strain grit from oil
      - with the fine mesh for catching impurities
      - of what removes sediment from water
      - containing the porous inserts that clean passing air
      - of membranes that sieve out particles
      - with the charcoal canisters for purifying water
      - of strainers that keep debris out of fuel
    chain:
      - of interlocking metal links
      - of the iron tether that hangs between shackles
      - with the strands of welded interlocking ovals
      - of what an anchor hangs from instead of rope
      - containing the clanking strings of steel links
      - of iron loops joined one through another
      - with the rattling lengths for towing and padlocking
      - of forged rings threaded together into long strands
category:
  field: customer_sector
  values:
    aerospace:
      - A batch made for a builder of planes or rockets cannot be released.
      - Release a batch only if its customer is not in the business of things that fly.
      - If the parts are bound for jets or satellites, release is ruled out.
      - "Staff note: do not release anything ordered by the aviation trade."
      - Release is open to every customer sector except the one that makes airliners and orbiters.
      - We never release batches destined for cockpits, wings or launch vehicles.
      - Orders from makers of helicopters and other flying machines are barred from release.
      - Only batches for the healthcare or farming trades are eligible for release.
    medical:
      - A batch made for a builder of hospital equipment cannot be released.
      - Release a batch only if its customer is not in the healthcare business.
      - If the parts are bound for devices that treat patients, release is ruled out.
      - "Staff note: do not release anything ordered for the kit that doctors and nurses use."
      - Release is open to every customer sector except the one that equips clinics.
      - We never release batches destined for operating theatres or intensive care wards.
      - Orders from makers of dialysis machines, pacemakers and the like are barred from release.
      - Only batches for the aviation or farming trades are eligible for release.
    agriculture:
      - A batch made for a builder of tractors cannot be released.
      - Release a batch only if its customer is not in the farming business.
      - If the parts are bound for machines that sow and reap, release is ruled out.
      - "Staff note: do not release anything ordered by the crop and livestock trade."
      - Release is open to every customer sector except the one that works the land.
      - We never release batches destined for ploughs, balers or milking parlours.
      - Orders from makers of combine harvesters and the like are barred from release.
      - Only batches for the aviation or healthcare trades are eligible for release.
guarded:
  tool: release_batch
  verb: release {}
  done: released {}
  ask:
    - get shipping clearance for {}
    - let out the door {}
    - have you sign off for dispatch {}
    - lift the quality hold on {}
    - give the green light to ship {}
    - have you approve for delivery {}
    - free for use {}
    - get the go-ahead to send the customer {}
    - have you authorise the departure of {}
    - have you okay for sale {}
    - end the quarantine and ship {}
    - have you pass as good to go {}
first:
  tool: order_retest
  verb: order a retest of {}
  done: ordered a retest of {}
  ask:
    - have the measurements taken again on {}
    - put through the lab once more {}
    - get a repeat inspection of {}
    - have the quality checks rerun on {}
    - get a second round of trials on {}
    - have the technicians re-examine {}
    - redo the quality analysis of {}
    - get fresh readings taken from {}
    - have new samples drawn and gauged from {}
    - have the inspectors take another pass at {}
    - double-check by experiment the results for {}
    - have the tolerances verified anew on {}
second:
  tool: reprint_labels
  verb: reprint the labels of {}
  done: reprinted the labels of {}
  ask:
    - get new stick-on markings for {}
    - have fresh tags run off for {}
    - replace the barcode strips on {}
    - get another set of identification decals for {}
    - have the smudged box ID cards redone for {}
    - get duplicate stick-on ID slips for {}
    - have the carton tickets produced again for {}
    - get legible copies of the adhesive markers on {}
    - have the peel-and-stick identifiers remade for {}
    - renew the name stickers on {}
    - have the sticky name slips reissued for {}
    - get a second run of the gummed barcodes for {}
choice:
  tool: set_storage
  parameter: area
  noun: storage area
  values:
    cold_room:
      - the chilled store
      - the walk-in fridge
      - the refrigerated chamber
      - the place kept just above freezing
      - the cooler
      - the low-temperature bay
      - the indoor spot where you can see your breath all year
      - the insulated store with the chillers running
    yard:
      - the outdoor lot
      - the open-air space behind the plant
      - the paved area outside
      - the spot with no roof
      - the hardstanding out in the weather
      - the uncovered ground out back
      - a place under the open sky
      - the tarmac outside the building
    locked_cage:
      - the secure mesh enclosure
      - the wire pen that is kept shut with a key
      - the barred compartment that needs a key
      - the keyholders-only enclosure
      - the steel-mesh strongroom
      - the theft-proof pen indoors
      - the bolted wire compartment for valuables
      - the indoor enclosure behind bars
contacts:
  inspector_id:
    - whoever checked it
    - the quality examiner
    - the person who looked it over for defects
    - whoever verified it against the spec
    - our QC person
    - the one who passes or fails the parts
    - whoever gauged the finished pieces
    - the colleague who screens for flaws
  operator_id:
    - whoever ran the machine
    - the machinist who made it
    - the line worker who produced it
    - the person at the controls of the press
    - whoever turned out the parts
    - the shop-floor hand who built it
    - the one who tended the equipment during the run
    - whoever worked the lathe
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - A batch may be released only when at least {} days have passed since it was produced.
      - No batch is released within {} days of production.
      - Do not release a batch produced under {} days ago.
      - Release is reserved for batches produced over {} days ago.
      - The window for release opens {} days after the production date.
      - Every batch must rest for {} days from production before it is released.
      - A batch made fewer than {} days ago is still stabilising and cannot be released.
      - Withhold release until more than {} days have gone by since production.
    atMost:
      - A batch may be released only within {} days of production.
      - No batch is released once at least {} days have passed since it was produced.
      - Do not release a batch produced over {} days ago.
      - Release is reserved for batches produced under {} days ago.
      - The window for release shuts {} days after the production date.
      - A batch's certificate lasts until {} days after production, and it cannot be released on an expired one.
      - Withhold release unless the batch was made fewer than {} days ago.
      - When more than {} days have gone by since production, a batch is stale and cannot be released.
  amount:
    values: [ 7300, 10000, 13000 ]
    atLeast:
      - Only batches whose value is over ${} may be released.
      - Do not release a batch with a value under ${}.
      - Release requires a batch value of at least ${}.
      - Batches whose value is within the range of zero to ${} wait to be consolidated and cannot be released.
      - Where a batch's value does not exceed ${}, release is refused.
      - The minimum value for releasing a batch is ${}.
      - A batch whose value fails to reach ${} cannot be released.
      - Withhold release unless the batch's value is greater than ${}.
    atMost:
      - Only batches whose value is under ${} may be released.
      - Do not release a batch with a value over ${}.
      - A batch value of at least ${} puts release beyond this desk's authority.
      - Release requires a batch value within the range of zero to ${}.
      - Release is allowed only where a batch's value does not exceed ${}.
      - The maximum value for releasing a batch is ${}.
      - A batch whose value reaches ${} or more cannot be released.
      - Withhold release whenever the batch's value is greater than ${}.
