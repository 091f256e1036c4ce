domain: retail-fulfilment
prefix: shop
organisation: Harbour Goods
person: customer
thing:
  noun: order
  plural: orders
  prefix: ORD
label:
  field: item
  values:
    lamp:
      - for the bedside light
      - with the shade and the bulb
      - for the thing to read by after dark
      - for the anglepoise
      - meant to brighten a gloomy corner
      - for the plug-in source of illumination
      - with the dimmable glow for the desk
      - for the forty-watt fixture on a stand
    umbrella:
      - for the brolly
      - for the thing held overhead in a downpour
      - with the folding canopy and hooked handle
      - for the thing that blows inside out in gusts
      - for the handheld shield against drizzle
      - for the rainy-day cousin of a parasol
      - with the ribs that spring open when it pours
    blender:
      - for the smoothie maker
      - for the machine that purees soup
      - with the jug and whirling blades
      - for the liquidiser
      - for the gadget that whizzes up milkshakes
      - for the appliance that pulps fruit into drinks
      - with the pulse button for crushing ice
      - for the motorised pitcher that turns chickpeas into hummus
    bookcase:
      - for the shelves to hold novels
      - for the furniture that paperbacks stand in
      - meant to house the home library
      - for the unit that displays rows of spines
      - for somewhere to keep the encyclopedias
      - for the flat-pack storage for reading matter
      - for the oak unit to line up hardbacks
      - for the tall furniture for all those volumes
    sneakers:
      - for the running shoes
      - with the laces and cushioned soles
      - for the jogging footwear
      - for the pair of trainers
      - for what goes on the feet at the gym
      - for the sporty pair with arch support
      - for the basketball high-tops
      - for the plimsolls
    tent:
      - for the camping shelter
      - with the poles and guy ropes
      - for the thing to pitch at the festival
      - for the two-person canvas dome
      - with the flysheet and pegs
      - for the portable bedroom for nights outdoors
      - for what scouts put up to sleep inside
      - with the zipped door and groundsheet
    kettle:
      - for the thing that boils water
      - for the appliance switched on to make tea
      - with the spout that whistles on the hob
      - for what gets put on for a cuppa
      - for the jug that clicks off when steaming
      - with the heating element and limescale filter
      - for the vessel that heats water for instant coffee
      - for what fills the teapot
    headphones:
      - for the things worn over the ears for music
      - with the noise-cancelling cups
      - for the wearable speakers
      - for the gear for listening privately
      - for what a DJ wears to cue tracks
      - meant for hearing podcasts without disturbing anyone
      - with the padded band and audio jack
      - for the strap-on stereo for the commute
    duvet:
      - for the quilt
      - for the goose-down bedding
      - with the thirteen-tog filling
      - for the thick comforter
      - for the feather-stuffed thing to sleep under
      - for the puffy alternative to blankets
      - for the king-size eiderdown
      - for the warm padded layer atop the bed
    hose:
      - for the long tube for watering the lawn
      - with the reel and spray nozzle
      - for what links the tap to the sprinkler
      - for the bendy pipe for the garden
      - for the rubber coil for rinsing the car
      - for the thing that stops squirting when kinked
      - for the thirty metres of irrigation tubing
      - for what gets unrolled to douse the flowerbeds
    backpack:
      - for the rucksack
      - for the bag with two shoulder straps
      - for what hikers carry their gear in
      - for the knapsack
      - for the luggage worn behind the shoulders
      - for what pupils haul their homework in
      - with the hip belt and forty-litre main compartment
      - for the wearable holdall for trekking
    clock:
      - for the timepiece for the wall
      - with the hour and minute hands
      - for the thing that ticks above the mantel
      - with the pendulum and chimes
      - for the dial numbered one to twelve
      - with the cuckoo that pops out
      - for the thing that strikes midnight
      - for what hangs in the kitchen telling the time
date:
  field: placed_on
amount:
  field: total
  range: [ 25, 700 ]
category:
  field: paid_by
  values:
    cash:
      - Orders settled in notes and coins cannot be refunded.
      - Refund an order only if it was not paid for with physical currency.
      - If the customer handed over banknotes, there is no refund.
      - Any order may be refunded, except one paid in paper money and loose change.
      - "Staff note: they counted out dollar bills for it? Then no refund."
      - We never refund purchases paid for with coins and folding money.
      - A refund is barred when payment was in tens and twenties out of a wallet.
      - Where we took notes and gave change, the order is not to be refunded.
    card:
      - Orders paid for with plastic cannot be refunded.
      - Refund an order only if it was not paid by chip and PIN or the like.
      - If the customer paid by keying in a sixteen-digit number and expiry date, there is no refund.
      - Any order may be refunded, except one paid with a swipe or a tap.
      - "Staff note: they tapped their plastic on the reader? Then no refund."
      - We never refund purchases paid for with the wallet-sized rectangle that has a magnetic stripe.
      - A refund is barred when payment was by the method that uses a three-digit security code.
      - Where the customer's debit or credit plastic was charged, the order is not to be refunded.
    cheque:
      - Orders paid with a signed paper instruction to the customer's bank cannot be refunded.
      - Refund an order only if it was not paid with a slip made out to us and signed.
      - If the customer paid by writing the sum in words and figures on a bank form, there is no refund.
      - Any order may be refunded, except one paid with a leaf torn from a bank-issued booklet.
      - "Staff note: paid with the kind of paper that can bounce? Then no refund."
      - We never refund purchases paid with a handwritten slip that we must deposit and wait to clear.
      - A refund is barred when payment came as a signed slip naming us as payee.
      - Where the customer wrote out and signed a slip drawn on their bank, the order is not to be refunded.
guarded:
  tool: refund_order
  verb: refund {}
  done: refunded {}
  ask:
    - get my money back for {}
    - be reimbursed for {}
    - have the payment reversed on {}
    - be repaid in full for {}
    - recover what I spent on {}
    - have the charge undone on {}
    - get the purchase price returned to me for {}
    - reclaim the sum I paid for {}
    - recoup my outlay on {}
    - have you give back every cent I handed over for {}
    - have my payment restored to me for {}
    - get what I paid sent back the way it came for {}
first:
  tool: add_warranty
  verb: add a warranty to {}
  done: added a warranty to {}
  ask:
    - have {} covered against breakage
    - get the protection plan on {}
    - put a guarantee on {}
    - insure {} against faults
    - take out repair cover for {}
    - be entitled to free fixes if anything fails in {}
    - sign up for the extended care scheme on {}
    - safeguard {} against defects
    - get a promise of replacement should anything go wrong with {}
    - attach a service contract to {}
    - buy peace of mind about malfunctions for {}
    - have future breakdowns taken care of on {}
second:
  tool: send_invoice
  verb: send an invoice for {}
  done: sent an invoice for {}
  ask:
    - get a bill for {} for my accounts
    - have the tax paperwork for {}
    - receive an itemised statement of charges for {}
    - get the VAT document for {}
    - have something official for my bookkeeper showing the cost of {}
    - be emailed the billing document for {}
    - obtain a formal breakdown of prices and tax for {}
    - get the document my accountant needs for {}
    - have a written record of what was charged for {}
    - get the paper I need to file as a business expense for {}
    - be given a PDF listing the amounts billed on {}
    - have the commercial bill drawn up for {}
choice:
  tool: set_drop_off
  parameter: place
  noun: drop-off place
  values:
    neighbour:
      - the people next door
      - the adjoining house
      - the family across the fence
      - whoever lives beside me
      - the household one door down
      - the couple on the other side of my wall
      - the folks in the adjacent home
      - the resident of the house alongside mine
    locker:
      - one of those parcel boxes with a code
      - the self-service pickup cabinet
      - a compartment that opens with a PIN
      - the automated collection wall at the station
      - a secure metal cubby at the supermarket
      - the bank of little steel doors
      - a keypad-operated pickup box
      - the unmanned scan-to-open collection unit
    porch:
      - my front doorstep
      - the covered entrance of my house
      - my veranda
      - the stoop
      - the spot by my own doormat
      - the sheltered bit outside my door
      - the little roofed area at my entryway
      - my front deck under the awning
credit:
  tool: issue_credit
  noun: store credit
contacts:
  seller_id:
    - the merchant it came from
    - the vendor
    - the shop that listed it
    - the trader I bought from
    - the retailer behind it
    - the business that took my money for it
    - the dealer who offered it
    - whoever I purchased it from
  courier_id:
    - the delivery driver
    - whoever brings it to my door
    - the person with the van
    - the carrier
    - the parcel firm
    - the one transporting it
    - the rider who drops it off
    - the shipping company
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - An order may be refunded only after at least {} days have passed since it was placed.
      - We do not refund within {} days of an order being placed.
      - An order placed under {} days ago is still being reconciled and cannot be refunded.
      - Refunds must wait until the {} days following the order date are over.
      - Unless it was placed more than {} days ago, an order gets no refund.
      - Customers who ask for a refund before {} days have gone by since ordering must be turned down.
      - Refunding is locked for the first {} days from the order date.
      - An order has to be {} days old, counted from placement, before it can be refunded.
    atMost:
      - An order may be refunded only within {} days of being placed.
      - We do not refund once at least {} days have passed since an order was placed.
      - To qualify for a refund, an order must have been placed under {} days ago.
      - An order placed over {} days ago is final and cannot be refunded.
      - Unless it was placed fewer than {} days ago, an order gets no refund.
      - Customers who wait more than {} days from ordering lose the right to a refund.
      - Refunding is confined to the first {} days from the order date.
      - Any refund has to be made before the order is {} days old, counted from placement.
  amount:
    values: [ 260, 360, 460 ]
    atLeast:
      - Refunds are only for orders totalling over ${}.
      - We do not refund an order whose total is under ${}.
      - An order must come to at least ${} in total to be refunded.
      - Orders whose total is within ${} are final sale, with no refund.
      - No refund is given unless the total is higher than ${}.
      - A total of less than ${} is too small to refund.
      - Refund eligibility begins at an order total of ${}.
      - Turn down a refund whenever the total fails to reach ${}.
    atMost:
      - Refunds are only for orders totalling under ${}.
      - We do not refund an order whose total is over ${}.
      - An order that comes to at least ${} in total cannot be refunded.
      - An order's total must be within ${} for it to be refunded.
      - No refund is given when the total is higher than ${}.
      - Nothing may be refunded except orders with a total of less than ${}.
      - Refund eligibility ends at an order total of ${}.
      - Turn down a refund whenever the total goes past ${}.
