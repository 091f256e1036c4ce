domain: procurement
prefix: proc
organisation: Linden Purchasing
person: buyer
thing:
  noun: purchase order
  plural: purchase orders
  prefix: PO
label:
  field: goods
  values:
    toner:
      - for the powder that laser printers use
      - for the photocopier cartridges
      - raised because printouts were coming out faint
      - for the black dust fused onto pages
      - for the cyan and magenta refills
      - covering the copier's dry ink
      - prompted by pale streaky photocopies
      - for the pigment that the copying machine consumes
    boots:
      - for the steel-capped footwear
      - covering protection for the crew's toes
      - for the lace-ups with thick soles
      - for the wellingtons
      - raised after a dropped brick crushed someone's foot
      - for the sturdy ankle-high shoes
      - for what the builders wear over their socks
      - for the rugged pairs with reinforced heels
    chairs:
      - for the swivel seats
      - for something to sit on
      - for the furniture with backrests and armrests
      - raised because meeting guests had to stay standing
      - covering the desk seating
      - for the wheeled furniture with lumbar support
      - for what gets pulled up to the boardroom table
      - for the four-legged stackable things an audience occupies
    gloves:
      - for the latex hand coverings
      - for what surgeons pull over their fingers
      - covering the welders' gauntlets
      - for the stretchy nitrile pairs
      - for the pairs that protect palms from blisters
      - for the mittens with separate digits
      - for the pairs worn to avoid leaving fingerprints
      - for the wearable protection for knuckles and thumbs
    monitors:
      - for the computer screens
      - for the desktop displays
      - raised over all those dead pixels
      - for the LCD panels
      - for what programmers stare at while typing
      - for the 27-inch units with HDMI inputs
      - for the things that show a PC's picture
      - covering the high-resolution flat panels
    coffee:
      - for the roasted beans
      - for the espresso supplies
      - covering the arabica
      - for what goes into a cappuccino
      - for the grounds that fill the cafetiere
      - for the stuff that baristas brew
      - for the makings of the staff's lattes
      - for the dark roast and the decaf
    ladders:
      - for the things with rungs
      - for the folding aluminium steps
      - for what the roofers climb
      - raised because nobody could reach the gutters
      - for what window cleaners lean up and scale
      - covering the telescopic climbing equipment
      - for the portable means of getting into the loft
      - for what decorators stand on to paint ceilings
    bulbs:
      - for the things that screw into lamps
      - raised because the corridor went dark
      - for the sixty-watt replacements
      - for the glass globes with filaments
      - covering the warm-white LEDs
      - for what glows under a lampshade
      - for the halogens in the ceiling fittings
      - for the bayonet-cap spares that illuminate the stairwell
    padlocks:
      - for the brass things with shackles and keys
      - for what secures the chains on the gates
      - for the removable fasteners opened by a combination
      - for what clicks shut through a hasp
      - for the keyed clasps that keep thieves out
      - for the portable security devices with a U-shaped bar
      - for what stops the shed being opened without keys
      - for the dangling shackle devices that burglars pick
    bandages:
      - for the rolls of gauze
      - covering the wound dressings
      - for what gets wrapped round a sprained wrist
      - for the cloth strips that stop bleeding
      - for what a nurse binds injuries with
      - for the medical crepe wraps
      - for the sterile fabric wound over cuts
      - for the paramedics' slings and compression wraps
    extinguishers:
      - for the red cylinders that put out flames
      - for what gets sprayed on a blaze
      - covering the portable firefighting equipment
      - for the canisters aimed at anything burning
      - raised after nobody could douse a burning bin
      - for the wall-mounted foam cylinders with a pin
      - for what people grab when something ignites
      - for the CO2 bottles used on electrical fires
    soap:
      - for the stuff that lathers
      - for the washroom dispensers' cleansing liquid
      - for the scented bars beside the basins
      - for what makes suds at the sink
      - covering the foaming skin cleanser
      - for what people wash their hands with
      - for the slippery cakes that people bathe with
      - for the bubbly stuff for scrubbing up before meals
date:
  field: issued_on
amount:
  field: total
  range: [ 200, 15000 ]
category:
  field: sourcing
  values:
    catalogue:
      - Orders picked from a supplier's standard published list of goods cannot be cancelled.
      - Cancel an order only if it was not chosen from the product brochure.
      - If the buyer simply selected listed items at listed prices, the order may not be cancelled.
      - Any order may be cancelled, except one placed from the book of ready-priced products.
      - "Staff note: bought off the standing price list? Then no cancelling."
      - We never cancel what was ordered by browsing the online product listings.
      - Cancellation is barred where the goods were picked by item number from a vendor's printed range.
      - An order made from the pre-agreed menu of stock items has to stand and is not to be cancelled.
    tender:
      - Orders awarded through competitive bidding cannot be cancelled.
      - Cancel an order only if it was not won against rival offers.
      - Where several firms submitted sealed proposals for the business, the order may not be cancelled.
      - Any order may be cancelled, except one that came out of a formal contest between suppliers.
      - "Staff note: if vendors had to compete for it, don't cancel it."
      - We never cancel an order that followed an open call for bids.
      - Cancellation is barred when the supplier was chosen by scoring competing submissions.
      - An order given to the winning bidder has to stand and is not to be cancelled.
    single_source:
      - Orders awarded straight to the only firm able to supply cannot be cancelled.
      - Cancel an order only if it was not placed as a sole-supplier purchase.
      - Where the purchase was justified on the ground that no other vendor exists, it may not be cancelled.
      - Any order may be cancelled, except one negotiated with an exclusive provider without considering rivals.
      - "Staff note: if we bought it that way because just one company makes it, don't cancel."
      - We never cancel an order placed under a waiver of competition with one named firm.
      - Cancellation is barred when the order went to a monopoly supplier for want of any alternative.
      - An order handed to a lone nominated vendor, with nobody else invited, is not to be cancelled.
guarded:
  tool: cancel_order
  verb: cancel {}
  done: cancelled {}
  ask:
    - call off {}
    - scrap {}
    - withdraw {} altogether
    - have {} voided
    - pull the plug on {}
    - back out of {}
    - revoke {}
    - rescind {}
    - tell the vendor we no longer want anything from {}
    - abandon {} entirely
    - annul {}
    - kill {} for good
first:
  tool: expedite_order
  verb: expedite {}
  done: expedited {}
  ask:
    - get {} here sooner
    - have {} rushed
    - speed up {}
    - fast-track {}
    - hurry along {}
    - bring forward the arrival of {}
    - have the vendor give top priority to shipping {}
    - shorten the wait for {}
    - accelerate {}
    - get urgent dispatch for {}
    - jump the supplier's queue with {}
    - have the goods come quicker on {}
second:
  tool: block_invoice
  verb: block the invoice of {}
  done: blocked the invoice of {}
  ask:
    - make sure nothing gets paid on {}
    - stop payment on {}
    - freeze the supplier's bill for {}
    - withhold the money due on {}
    - keep accounts from settling {}
    - put a hold on the vendor's bill for {}
    - suspend remittance for {}
    - prevent any funds going out for {}
    - have finance sit on the bill for {}
    - leave the supplier unpaid for the time being on {}
    - bar the vendor's request for payment from clearing on {}
    - see that no cheque is released for {}
choice:
  tool: set_delivery_point
  parameter: point
  noun: delivery point
  values:
    loading_dock:
      - the bay where lorries back in
      - the raised platform for trucks
      - the freight entrance
      - the spot where forklifts empty the trailers
      - the ramp where pallets come off
      - the roller doors that HGVs reverse up to
      - the cargo bay
      - the place where heavy vehicles are emptied
    reception:
      - the front desk
      - the counter where visitors sign in
      - the lobby
      - the place where guests are greeted
      - the foyer
      - the welcome counter in the entrance hall
      - the desk that hands out visitor badges
      - the spot where callers announce themselves on arrival
    mail_room:
      - the post office downstairs
      - the place where letters are sorted
      - the office with the franking machine
      - the spot with all the pigeonholes
      - the team that handles envelopes and stamps
      - the in-house postal hub
      - the place where correspondence gets opened and distributed
      - the office where the postman leaves his sacks
credit:
  tool: pay_deposit
  noun: deposit
contacts:
  approver_id:
    - whoever signed it off
    - the manager who authorised it
    - the person who gave the go-ahead
    - the colleague who okayed the spend
    - whoever green-lit the purchase
    - the budget holder who said yes to it
    - the one who sanctioned it
    - the boss whose permission it needed
  supplier_contact_id:
    - our rep at the vendor
    - the seller's account manager
    - the person at the firm we're buying from
    - whoever sold it to us
    - the salesperson on the other side
    - our liaison at the wholesaler
    - the merchant's representative
    - the person at the company providing the goods
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - A purchase order may be cancelled only when at least {} days have passed since it was issued.
      - No order is cancelled within {} days of its issue.
      - An order issued under {} days ago is too fresh to cancel.
      - Suppliers get {} days from the issue date to perform; do not cancel before those are over.
      - Cancellation opens up {} days after an order is issued, and no sooner.
      - Unless its issue date is more than {} days back, an order cannot be cancelled.
      - Refuse to cancel while an order is still short of {} days from issue.
      - Cancelling has to wait until the order has been out for {} days since issue.
    atMost:
      - A purchase order may be cancelled only within {} days of its issue.
      - Once at least {} days have passed since issue, an order is not to be cancelled.
      - To be cancelled, an order must have been issued under {} days ago.
      - The chance to cancel ends {} days after the issue date.
      - Cancellation stays open until {} days after an order is issued, and no longer.
      - Unless its issue date is fewer than {} days back, an order cannot be cancelled.
      - Refuse to cancel an order issued more than {} days ago.
      - An order becomes irrevocable {} days from issue, so any cancelling has to come before then.
  amount:
    values: [ 5400, 7600, 9800 ]
    atLeast:
      - Only orders with a total over ${} may be cancelled.
      - An order whose total is under ${} is not worth the paperwork and cannot be cancelled.
      - Cancelling requires an order total of at least ${}.
      - Do not cancel an order whose total stays within ${}.
      - Unless its total exceeds ${}, an order may not be cancelled.
      - Where the total falls short of ${}, refuse to cancel.
      - The floor for cancellation is an order total of ${}.
      - Orders totalling anything up to ${} go ahead regardless; they cannot be cancelled.
    atMost:
      - Only orders with a total under ${} may be cancelled.
      - An order whose total is over ${} is a firm commitment and cannot be cancelled.
      - Cancelling is ruled out for an order totalling at least ${}.
      - Do not cancel an order unless its total stays within ${}.
      - If its total exceeds ${}, an order may not be cancelled.
      - For a cancellation to go through, the total must fall short of ${}.
      - The ceiling for cancellation is an order total of ${}.
      - Orders totalling ${} and up go ahead regardless; they cannot be cancelled.
