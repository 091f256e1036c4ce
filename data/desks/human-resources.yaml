domain: human-resources
prefix: hr
organisation: Brightwell People Team
person: employee
thing: { noun: expense claim, plural: expense claims, prefix: EXP }
date: { field: submitted_on }
amount: { field: total, range: [ 30, 1500 ] }
credit: { tool: request_advance, noun: advance }
label:
  field: purpose
  values:
    conference:
      - for admission to the industry symposium
      - for the delegate badge
      - from attending the keynotes and panels
      - for registering at the professional congress
      - covering entry to the summit of specialists
      - for hearing the speakers at the trade convention
      - for a place at the gathering where researchers present
      - covering the plenary talks and breakout sessions
    hotel:
      - for the room with breakfast and a minibar
      - for a bed while away on business
      - from the stay at the inn
      - covering lodging on the trip
      - for the suite that the concierge showed
      - for somewhere to sleep out of town
      - covering the guesthouse accommodation
      - from the place with bellhops and room service
    taxi:
      - for the cab across town
      - for the metered ride
      - from hailing a driver at the kerb
      - covering the fare in the yellow sedan
      - for being driven from the rank
      - for the private-hire car and its driver
      - covering the trip with the chatty cabbie
      - from flagging down a car for hire
    restaurant:
      - for the three-course meal
      - from dining at the bistro
      - covering starters and mains and dessert
      - for the table at the steakhouse
      - from eating out at the trattoria
      - for what the waiter served
      - covering supper at the sushi place
      - for the chef's tasting menu
    flowers:
      - for the bouquet
      - for the dozen roses
      - covering the bunch of tulips
      - for the lilies to go in a vase
      - from buying blooms for a retiring colleague
      - for the arrangement of carnations
      - covering the posy of daffodils
      - for the fragrant stems with pink petals
    headset:
      - for the earphones with a microphone
      - for the audio gear worn on calls
      - covering the padded earcups and boom mic
      - for the wearable kit for listening and talking
      - for the noise-cancelling cans
      - covering the thing call-centre agents wear
      - for the hands-free earpiece and mouthpiece
      - from buying speakers that fit over the ears
    laundry:
      - for having shirts washed and pressed
      - for the dry cleaning
      - from getting the stain out of a suit
      - covering the wash-and-fold service
      - for starching and ironing
      - from the load of dirty clothes
      - for the detergent and the tumble dryer
      - covering getting the uniforms clean
    visa:
      - for the permit to enter the country
      - for the consulate's stamp in the passport
      - covering the embassy application
      - for the immigration paperwork
      - from getting authorised to cross the border
      - for a foreign government's permission to visit
      - covering the entry clearance for going abroad
      - for the consular sticker allowing travel overseas
    vaccination:
      - for the flu jab
      - for the tetanus booster
      - covering the shot against yellow fever
      - from getting immunised
      - for the injection to ward off typhoid
      - covering the hepatitis inoculation
      - for the needle in the arm to prevent measles
      - from the nurse's dose to build up antibodies
    rail ticket:
      - for the intercity train
      - for the seat behind the locomotive
      - covering the fare from platform to platform
      - for the journey along the tracks
      - from riding the express with the buffet carriage
      - for what the conductor punched
      - covering the high-speed trip between stations
      - for the ride on the branch line
    textbook:
      - for the hardback on economics
      - for the printed study guide
      - covering the volume with exercises after each chapter
      - for the required reading on the syllabus
      - from buying the academic tome
      - for the six-hundred-page primer on algebra
      - covering the students' paperback on chemistry
      - for the bound course manual with an index
    parking:
      - for leaving the car in the multistorey
      - for the bay in the underground garage
      - covering a space in the pay-and-display lot
      - for somewhere to put the car during meetings
      - from the valet who stowed the car
      - for a kerbside spot for the van
      - covering the vehicle's stall in the airport lot
      - for letting the car stand behind the barrier
category:
  field: payment_method
  values:
    cash:
      - An expense claim for something bought with notes and coins cannot be fast-tracked.
      - Fast-track a claim only if the purchase was not made in physical currency.
      - If the employee handed the seller banknotes, fast-tracking is ruled out.
      - "Staff note: paid at the till with dollar bills? Then no fast-tracking."
      - Fast-tracking is open to every way of paying except folding money and loose change.
      - We never fast-track spending done with money drawn out of an ATM and counted over the counter.
      - Purchases settled in paper money are barred from the fast track.
      - A claim may not be fast-tracked where the seller was paid in coins or bills.
    credit_card:
      - An expense claim for something bought on plastic with a borrowing limit cannot be fast-tracked.
      - Fast-track a claim only if the purchase was not charged to a bank's revolving account.
      - If the employee swiped now and owes the issuing bank later, fast-tracking is ruled out.
      - "Staff note: put on the plastic that charges interest? Then no fast-tracking."
      - Fast-tracking is open to every way of paying except chip-and-PIN borrowing.
      - We never fast-track spending that ran up a balance with a monthly minimum repayment.
      - Purchases settled by tapping plastic that has an APR are barred from the fast track.
    gift_voucher:
      - An expense claim for something bought with a prepaid store certificate cannot be fast-tracked.
      - Fast-track a claim only if the purchase was not made by redeeming a coupon.
      - If the employee paid with a shop token received as a present, fast-tracking is ruled out.
      - "Staff note: paid with one of those store certificates people get for birthdays? Then no fast-tracking."
      - Fast-tracking is open to every way of paying except a retailer's prepaid token.
      - We never fast-track spending done with a redeemable slip good at just one business.
      - Purchases settled with a merchant's prepaid redemption code are barred from the fast track.
      - A claim may not be fast-tracked where the seller was paid with its own fixed-value coupon.
guarded:
  tool: fast_track_claim
  verb: fast-track {}
  done: fast-tracked {}
  ask:
    - have you rush through {}
    - expedite {}
    - jump the queue with {}
    - speed up the handling of {}
    - get priority processing for {}
    - hurry along {}
    - move to the top of the pile {}
    - have you treat as urgent {}
    - accelerate {}
    - cut the waiting time on {}
    - get quicker turnaround than usual on {}
    - put in the express lane {}
first:
  tool: withdraw_claim
  verb: withdraw {}
  done: withdrawn {}
  ask:
    - take back {}
    - drop {} altogether
    - retract {}
    - cancel {}
    - have you tear up {}
    - stop seeking reimbursement for {}
    - abandon {}
    - have you void {}
    - scrap {}
    - rescind {}
    - undo my submission of {}
second:
  tool: mark_as_billable
  verb: mark {} as billable
  done: marked {} as billable
  ask:
    - have the client charged for {}
    - pass on to the customer the cost of {}
    - put on the client's invoice {}
    - have the customer pick up the tab for {}
    - flag as recoverable from the client {}
    - make the firm we did the job for bear the cost of {}
    - get the company to recoup from its customer {}
    - add to what the client owes us {}
    - record as the customer's to pay {}
    - have our client foot the cost of {}
    - debit the customer's account with {}
    - tag for recharging to the client {}
choice:
  tool: set_payout_method
  parameter: method
  noun: payout method
  values:
    payroll:
      - my salary run
      - an addition to my wages
      - the same route as my monthly earnings
      - a line on my wage slip
      - a top-up to my regular salary
      - the system that handles staff wages
      - inclusion in my normal remuneration
      - a lump in with what I earn each month
    cheque:
      - a signed slip I can take to the bank
      - a paper draft made out in my name
      - one of those bank slips that can bounce
      - a written order to the bank that I deposit
      - the piece of paper I endorse on the back
      - a leaf torn from the company's bank booklet
      - a signed paper with the sum in words and figures
    mobile_wallet:
      - the money app on my phone
      - my tap-to-pay app
      - the digital purse on my handset
      - my smartphone's stored balance
      - the app I wave at the till
      - an e-money account on my cell
      - the funds app that I unlock with my thumb
      - the electronic purse on my smartphone
contacts:
  manager_id:
    - my boss
    - the person I report to
    - my supervisor
    - the head of my team
    - my immediate superior
    - whoever does my appraisals and assigns my work
    - the person directly above me
    - my team leader
  auditor_id:
    - whoever checks the receipts
    - the independent examiner of the accounts
    - the person who inspects the books
    - the financial compliance reviewer
    - whoever combs the ledgers for irregularities
    - the accountant who verifies our spending
    - the watchdog over the company's finances
    - whoever certifies that the accounts are true and fair
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - An expense claim may be fast-tracked only after it has waited at least {} days since submission.
      - Within {} days of being submitted, a claim takes its turn and cannot be fast-tracked.
      - Do not fast-track a claim submitted under {} days ago.
      - The fast track is kept for overdue claims, submitted over {} days ago.
      - Eligibility for fast-tracking starts {} days after the submission date.
      - Let {} days go by from submission before you fast-track any claim.
      - A claim submitted fewer than {} days ago is too fresh to fast-track.
      - Refuse to fast-track until more than {} days have passed since the claim was submitted.
    atMost:
      - An expense claim may be fast-tracked only within {} days of submission.
      - A claim that has waited at least {} days since submission is in backlog review and cannot be fast-tracked.
      - Do not fast-track a claim submitted over {} days ago.
      - The fast track is kept for claims submitted under {} days ago.
      - Eligibility for fast-tracking expires {} days after the submission date.
      - Any fast-tracking must be done before {} days have gone by from submission.
      - Refuse to fast-track unless the claim was submitted fewer than {} days ago.
      - A claim submitted more than {} days ago has missed its chance of being fast-tracked.
  amount:
    values: [ 540, 760, 990 ]
    atLeast:
      - Only expense claims whose total is over ${} may be fast-tracked.
      - Do not fast-track a claim with a total under ${}.
      - A claim needs a total of at least ${} to be fast-tracked.
      - A claim whose total is within the range of zero to ${} cannot be fast-tracked.
      - Where the total does not exceed ${}, fast-tracking is refused.
      - The smallest total that can be fast-tracked is ${}.
      - A total below ${} keeps a claim off the fast track.
      - No fast-tracking unless the claim's total tops ${}.
    atMost:
      - Only expense claims whose total is under ${} may be fast-tracked.
      - Do not fast-track a claim with a total over ${}.
      - A claim with a total of at least ${} needs full review and cannot be fast-tracked.
      - To be fast-tracked, a claim's total has to stay within ${}.
      - Fast-tracking is allowed only where the total does not exceed ${}.
      - The largest total that can be fast-tracked is ${}.
      - No fast-tracking unless the claim's total is below ${}.
      - A total that tops ${} keeps a claim off the fast track.
