domain: commercial-lending
prefix: loan
organisation: Fenwick Business Bank
person: borrower
thing: { noun: loan, plural: loans, prefix: LN }
label:
  field: purpose
  values:
    forklift: [ for the machine that raises pallets, for the two-pronged warehouse truck, for the ride-on stacker in the loading bay, for the vehicle with a mast and tines, for the counterbalanced truck working the aisles, for the drivable hoist putting crates on high racks, for the pallet mover with a driver's cage, for the yard vehicle sliding prongs under loads ]
    fishing boat: [ for the trawler, for the vessel that brings in the cod, for the craft that hauls lobster pots, for the hull and nets down at the harbour, for going to sea after mackerel, for the skipper's means of landing a catch, for the tuna longliner, for the ship that dredges scallops ]
    delivery van: [ for the vehicle that drops parcels at doorsteps, for the courier's wheels, for the panel truck doing the customer rounds, for driving orders out to people's homes, for the road vehicle carrying packages across town ]
    solar roof: [ for the photovoltaic panels, for making electricity from sunshine, for the PV array atop the building, for the tiles that turn daylight into power, for the silicon cells above the rafters, for the south-facing modules and their inverter, for the panels that yield less under cloud ]
    bakery oven: [ for the hot chamber the loaves go into, for the appliance that turns dough into bread, for the thing that browns the croissants, for firing the sourdough, for the stone deck where baguettes get their crust, for cooking trays of buns and scones, for the patisserie's range for cooking cakes ]
    brewery: [ for making beer, for the mash tun and fermenters, for turning malt and hops into pints, for the craft ale operation, for producing lager by the keg, for the vats of stout and porter, for the place where the IPA is made, for the copper that boils the wort ]
    cold store: [ for the walk-in freezer, for the refrigerated room, for the chamber that keeps meat below zero, for the chilled depot for perishables, for the insulated hall full of frost, for somewhere to keep ice cream from melting, for the fridge that staff can walk around in, for the icy vault where staff wear parkas ]
    software: [ for the computer programs, for the accounting app, for the custom code the developers wrote, for the database licences, for the operating system upgrade, for the applications installed on the laptops, for the spreadsheet and word-processing suite, for the thing the programmers are debugging ]
    generator: [ for the diesel backup for blackouts, for the engine that keeps lights on in outages, for the standby electricity unit burning fuel, for making electricity from petrol, for the noisy answer to power cuts, for the engine and alternator supplying emergency current, for the propane-fed source of backup kilowatts ]
    livestock: [ for the herd of cattle, for the flock of ewes, for the pigs bought at auction, for the dairy cows, for the animals out in the pasture, for the breeding bull and heifers, for the goats and their kids, for the lambs being fattened for market ]
    advertising: [ for the billboard campaign, for the television commercials, for the radio spots and their jingle, for getting the brand in front of shoppers, for the promotional flyers and posters, for the sponsored posts on social media, for the publicity push, for the marketing slogans on the buses ]
    laundry: [ for the washers and tumble dryers, for the place that cleans hotel sheets, for getting stains out of customers' clothes, for the shirt washing and ironing business, for the coin-operated spin cycles, for the room where dirty linen gets soaped, for rinsing and folding towels in bulk, for the starching and pressing of garments ]
date: { field: drawn_on }
amount: { field: principal, range: [ 8000, 90000 ] }
category:
  field: collateral
  values:
    none: [ An unsecured loan cannot be given a payment holiday., "Where the borrower has pledged nothing, a payment holiday is not available.", Grant a payment holiday only if some asset backs the loan., No payment holidays on loans that rest purely on the borrower's promise., "Payment holidays are available, except where the bank would have nothing to seize on default.", "If the loan was made without security, refuse a payment holiday.", "Staff note: nothing put up against the debt means no payment holiday.", A payment holiday requires that the bank holds something of value against the loan. ]
    shares: [ A loan secured on company stock cannot be given a payment holiday., "Where the borrower has pledged equities, a payment holiday is not available.", Grant a payment holiday only if the loan is not backed by a stake in a listed company., No payment holidays on loans that rest on a stock market portfolio., "Payment holidays are available, except where the security is part-ownership of a corporation.", "If the pledged asset is the kind that pays dividends, refuse a payment holiday.", "Staff note: blue-chip holdings put up against the debt mean no payment holiday.", A payment holiday requires that the loan is either unsecured or backed by bullion. ]
    gold: [ A loan secured on bullion cannot be given a payment holiday., "Where the borrower has pledged precious metal, a payment holiday is not available.", Grant a payment holiday only if the loan is not backed by ingots., No payment holidays on loans that rest on bars of the yellow metal., "Payment holidays are available, except where the security is weighed in troy ounces.", "If the pledged asset is 24-carat metal in a vault, refuse a payment holiday.", "Staff note: element Au put up against the debt means no payment holiday.", A payment holiday requires that the loan is either unsecured or backed by company stock. ]
guarded:
  tool: grant_payment_holiday
  verb: grant a payment holiday on {}
  done: granted a payment holiday on {}
  ask: [ "take a break from servicing {}", "skip the next few instalments of {}", "have the debits paused for a while on {}", "get a breather from the dues on {}", "defer the coming debits on {}", "get a short moratorium on {}", "put the schedule on ice for a spell on {}", "go a couple of months with nothing due on {}", "postpone what falls due next on {}", "have a temporary freeze on the debits for {}", "get a few months' respite from {}" ]
first:
  tool: issue_payoff_quote
  verb: issue a payoff quote for {}
  done: issued a payoff quote for {}
  ask: [ "get a written early-settlement figure for {}", "receive a redemption statement for {}", "be sent the exact sum that would close {}", "get a letter saying what it takes to be rid of {}", "obtain an official total for discharging {}", "have you draw up the price of retiring {}", "get in black and white the lump sum that would finish {}", "have a document showing how much would extinguish {}", "get a formal calculation of what would wipe out {}", "have you prepare the final number for squaring up in full on {}", "see on paper the amount needed to be done for good with {}" ]
second:
  tool: request_rate_review
  verb: open a rate review of {}
  done: opened a rate review of {}
  ask: [ "have the interest looked at again on {}", "ask the bank to reprice {}", "get the APR reconsidered on {}", "have you reassess the percentage charged on {}", "see about getting cheaper interest on {}", "renegotiate the margin on {}", "have the cost of borrowing re-examined on {}", "apply for a lower annual percentage on {}", "get the bank to rethink the interest on {}", "make a case for shaving some basis points from {}", "have someone revisit the pricing of {}", "put in for a fresh appraisal of the interest charged on {}" ]
choice:
  tool: set_debit_day
  parameter: day
  noun: debit day
  values:
    monday: [ the day after Sunday, the day before Tuesday, the day the working week begins, the day that follows the weekend, the day named after the moon, two days after Saturday, the first of the five working days, the day between Sunday and Tuesday ]
    wednesday: [ the day after Tuesday, the day before Thursday, the middle of the working week, hump day, the third of the five working days, two days before Friday, the day between Tuesday and Thursday, the weekday with the longest name ]
    friday: [ the day after Thursday, the day before Saturday, the day the working week ends, the eve of the weekend, the fifth of the five working days, the day that is unlucky when it is the 13th, the day between Thursday and Saturday, the last weekday ]
credit: { tool: record_prepayment, noun: prepayment }
contacts:
  underwriter_id: [ whoever assessed its risk, the credit analyst who approved it, the person at the bank who vetted my application, whoever judged that I could afford it, the officer who weighed the odds of default, the one who checked my creditworthiness, the banker who decided it was safe to lend, whoever went through my accounts before saying yes to it ]
  guarantor_id: [the person who co-signed for it, whoever must pay if I default, the one who stood surety, the backer who promised to cover any shortfall, the third party on the hook if my business folds, the person who pledged to repay in my place, whoever took on personal liability on my behalf ]
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast: [ "A payment holiday needs a track record of at least {} days since the loan was drawn.", "Within {} days of drawdown, a loan gets no payment holiday.", "Loans that have run under {} days since drawdown do not qualify for a payment holiday.", "Only loans drawn over {} days ago can have a payment holiday.", "A borrower must sit out {} days from drawdown before any payment holiday.", "It is premature to grant a payment holiday ahead of day {} after drawdown.", "Payment holidays are locked for the {} days that follow drawdown.", "Decline a payment holiday if fewer than {} days separate drawdown from today." ]
    atMost: [ "A loan drawn at least {} days ago has missed its chance of a payment holiday.", "Except within {} days of drawdown, a loan gets no payment holiday.", "Only loans that have run under {} days since drawdown qualify for a payment holiday.", "Loans drawn over {} days ago do not get a payment holiday.", "A payment holiday must be granted before {} days have run from drawdown, or not at all.", "Day {} after drawdown is the last on which a payment holiday can be granted.", "Payment holidays are confined to the {} days that follow drawdown.", "Decline a payment holiday unless fewer than {} days separate drawdown from today." ]
  amount:
    values: [ 37000, 49000, 61000 ]
    atLeast: [ "Payment holidays are meant only for loans with a principal of at least ${}.", "With a principal under ${}, a loan does not get a payment holiday.", "Decline a payment holiday unless the principal is over ${}.", "Loans whose principal is within the small-business band of up to ${} get no payment holiday.", "The floor for a payment holiday is a principal of ${}.", "A principal that fails to reach ${} rules out a payment holiday.", "No payment holiday may be granted except on a principal exceeding ${}.", "Anything below ${} in principal is too minor for a payment holiday." ]
    atMost: [ "A principal of at least ${} puts a payment holiday out of reach.", "Payment holidays are meant only for loans with a principal under ${}.", "With a principal over ${}, a loan does not get a payment holiday.", "Decline a payment holiday unless the principal is within the small-business band of up to ${}.", "The ceiling for a payment holiday is a principal of ${}.", "A principal that goes past ${} rules out a payment holiday.", "No payment holiday may be granted except on a principal below ${}.", "Anything exceeding ${} in principal is too risky for a payment holiday." ]
