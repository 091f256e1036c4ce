domain: sales-operations
prefix: sales
organisation: Vantage Sales Operations
person: rep
thing:
  noun: quote
  plural: quotes
  prefix: QT
label:
  field: product
  values:
    payroll:
      - for the software that calculates wages
      - for getting employees' salaries out
      - covering payslips and tax deductions
      - for the system that works out staff take-home
      - for running the workforce's remuneration
      - for the tool that turns timesheets into earnings
      - for handling overtime and withholding on paychecks
      - for making sure the workers get their money
    antivirus:
      - for the malware scanner
      - for the tool that quarantines infected files
      - covering protection from trojans and worms
      - for the program that catches spyware
      - for keeping malicious code off laptops
      - for the software that disinfects computers
      - for detecting keyloggers and rootkits
      - for the shield against booby-trapped downloads
    translation:
      - for putting the manuals into French
      - for the linguists' work on foreign documents
      - covering English-to-Japanese text
      - for making the website readable in other languages
      - for rendering contracts in Spanish
      - for producing German versions of the documents
      - for turning Mandarin letters into English
      - for converting text from one tongue to another
    backup:
      - for keeping spare copies of data
      - for the nightly server snapshots
      - for restoring files after a disk dies
      - covering off-site duplicates of the database
      - for getting accidentally deleted folders returned
      - for mirroring drives in case of a crash
      - for the recovery tapes
      - for saving everything twice in case computers fail
    recruitment:
      - for finding people to hire
      - covering the headhunting
      - for filling the client's vacancies
      - for shortlisting job candidates
      - for sifting CVs and arranging interviews
      - for the talent search
      - for bringing applicants into open posts
      - for sourcing additional employees
    training:
      - for the instructor-led courses
      - for teaching the client's staff
      - covering the classroom sessions
      - for the upskilling workshops
      - for the lessons with a tutor
      - for coaching the team through a syllabus
      - for the seminars ending in an exam
      - for educating the workforce
    videoconferencing:
      - for the webcam meetings
      - for seeing remote colleagues while talking
      - for the virtual boardroom with screen sharing
      - covering face-to-face calls over the internet
      - for the tool with mute buttons and gallery view
      - for holding meetings on camera
      - for the online get-togethers with blurred backgrounds
      - for letting distant offices meet by live picture
    navigation:
      - for the turn-by-turn directions
      - for the satnav
      - covering GPS route guidance
      - for stopping drivers taking wrong roads
      - for the maps that steer the fleet
      - for the voice that says to bear left
      - for showing vans the way to an address
      - for the dashboard wayfinding app
    catering:
      - for the staff lunches
      - for feeding the client's guests
      - covering the buffet and canapes
      - for the chefs and waiters
      - for the sandwich platters
      - for running the canteen
      - for supplying hot meals
      - for the food and drink at events
    cleaning:
      - for the mopping and vacuuming
      - covering the janitors
      - for keeping the offices spotless
      - for scrubbing the washrooms
      - for dusting desks and emptying bins
      - for getting grime off the floors
      - for the crew with buckets and bleach
      - for the sweeping and polishing
    advertising:
      - for the billboards
      - covering the TV commercials
      - for promoting the client's brand
      - for the sponsored banners on websites
      - for the publicity campaign
      - for the radio spots and jingles
      - for the posters that attract shoppers
      - for putting slogans in front of consumers
    furniture:
      - for the desks and chairs
      - covering the sofas in the lobby
      - for the boardroom table
      - for the filing cabinets and bookcases
      - for things to sit on and work at
      - for the oak cupboards
      - for the stools and benches
      - for the upholstered seating
date:
  field: sent_on
amount:
  field: value
  range: [ 2000, 60000 ]
category:
  field: client_type
  values:
    government:
      - No free trial is given on a quote to a public authority.
      - Approve a free trial only if the client is not an arm of the state.
      - Ministries and town councils cannot be given free trials.
      - Any quote may carry a free trial, except one to a body run by civil servants.
      - "Staff note: client answers to elected officials? No free trial."
      - We never grant free trials to federal, regional or municipal agencies.
      - A free trial is barred where the customer is a taxpayer-funded department.
      - Offices of the national or local administration must be refused a free trial.
    charity:
      - No free trial is given on a quote to a good cause that lives on donations.
      - Approve a free trial only if the client is not a philanthropic body.
      - Voluntary organisations that raise funds for the needy cannot be given free trials.
      - Any quote may carry a free trial, except one to a donor-funded nonprofit.
      - "Staff note: client runs on volunteers and collection tins? No free trial."
      - We never grant free trials to benevolent foundations and their like.
      - A free trial is barred where the customer is an independent humanitarian or relief group.
      - Organisations kept going by gifts and bequests must be refused a free trial.
    manufacturer:
      - No free trial is given on a quote to a firm that runs factories.
      - Approve a free trial only if the client is not in the business of making goods.
      - Companies with assembly lines cannot be given free trials.
      - Any quote may carry a free trial, except one to an industrial producer.
      - "Staff note: client turns raw materials into products? No free trial."
      - We never grant free trials to businesses that build machines, cars or other wares.
      - A free trial is barred where the customer operates a production plant.
      - Firms that fabricate things for sale must be refused a free trial.
guarded:
  tool: approve_free_trial
  verb: approve a free trial on {}
  done: approved a free trial on {}
  ask:
    - let the client on {} try it at no cost
    - throw in a no-charge pilot on {}
    - authorise a complimentary test period on {}
    - sign off an unpaid evaluation for {}
    - give the customer a taster on the house with {}
    - allow a zero-cost test drive on {}
    - okay a gratis tryout for {}
    - let the prospect sample the product without paying on {}
    - grant a few unbilled weeks to see if they like it on {}
    - green-light a try-before-you-buy spell on {}
    - permit a costless proof of concept on {}
    - have the client kick the tyres for nothing on {}
first:
  tool: extend_quote
  verb: extend {}
  done: extended {}
  ask:
    - keep {} valid for longer
    - push back the expiry of {}
    - give the client more time to accept {}
    - prolong {}
    - move the deadline later on {}
    - stop {} from lapsing so soon
    - add a few weeks to the life of {}
    - lengthen the acceptance window on {}
    - postpone the cut-off date of {}
    - hold the offer open past its end date on {}
    - stretch the validity of {}
    - delay the running-out of {}
second:
  tool: mark_as_lost
  verb: mark {} as lost
  done: marked {} as lost
  ask:
    - record that {} went to a competitor
    - close {} as a deal we did not win
    - log a defeat on {}
    - note that the client turned down {}
    - file {} under unsuccessful
    - register that the sale fell through on {}
    - flag {} as dead
    - show in the pipeline that a rival beat us on {}
    - put down that the prospect walked away from {}
    - enter a final no from the customer on {}
    - write up {} as a failed bid
    - set the outcome to rejected on {}
choice:
  tool: set_billing_cycle
  parameter: cycle
  noun: billing cycle
  values:
    monthly:
      - twelve invoices a year
      - a bill every thirty days or so
      - one charge in January, one in February and so on
      - a dozen payments per year
      - an invoice roughly every four weeks
      - twelve evenly spaced charges from January to December
      - a bill each time the calendar page turns
      - paying a twelfth of the year at a time
    quarterly:
      - an invoice every three months
      - four bills a year
      - a charge every thirteen weeks
      - one payment per season
      - bills in January, April, July and October
      - an invoice about every ninety days
      - two bills in each half of the year
      - paying for three months at a time
    annual:
      - one invoice a year
      - a bill every twelve months
      - a charge every fifty-two weeks
      - a single payment each January
      - an invoice every 365 days
      - paying on each anniversary
      - the whole year in one go
      - ten bills a decade
credit:
  tool: apply_discount
  noun: discount
contacts:
  buyer_id:
    - the purchaser at the client
    - the customer's procurement lead
    - whoever places the order on their side
    - the person we're selling to
    - the prospect's decision-maker
    - whoever holds the client's purse strings
    - the one who would sign for the customer
    - our commercial counterpart at the account
  engineer_id:
    - our technical person on it
    - the solutions architect
    - our techie
    - the colleague who handles the technical questions
    - our systems specialist
    - whoever on our side designs the setup
    - our integration expert
    - the teammate who knows the nuts and bolts
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - A free trial is allowed only once at least {} days have passed since the quote was sent.
      - Do not approve a free trial within {} days of sending the quote.
      - A quote sent under {} days ago cannot carry a free trial.
      - "Free trials are for stalled deals alone: the quote must have gone out over {} days ago."
      - Give the client {} days from the sent date first; no free trial before that.
      - Unless the quote went out more than {} days ago, refuse a free trial.
      - Free trials stay off the table until {} days after the quote was sent.
      - It is premature, and forbidden, to approve a free trial fewer than {} days from the sent date.
    atMost:
      - A free trial is allowed only within {} days of sending the quote.
      - Do not approve a free trial if at least {} days have passed since the quote was sent.
      - "Free trials are for live deals alone: the quote must have gone out under {} days ago."
      - A quote sent over {} days ago cannot carry a free trial.
      - The client has {} days from the sent date to get a free trial; none after that.
      - If the quote went out more than {} days ago, refuse a free trial.
      - Free trials stay on the table just until {} days after the quote was sent.
      - A free trial requires that fewer than {} days have elapsed from the sent date.
  amount:
    values: [ 22000, 31000, 40000 ]
    atLeast:
      - Only quotes valued over ${} may be given a free trial.
      - A quote whose value is under ${} does not justify a free trial, so refuse it.
      - A free trial takes a quote value of at least ${}.
      - While a quote's value is within ${}, no free trial may be approved.
      - Quotes worth no more than ${} are excluded from free trials.
      - Never approve a free trial unless the quote's value is above ${}.
      - The minimum quote value for a free trial is ${}.
      - Free trials are withheld from quotes worth anything beneath ${}.
    atMost:
      - Only quotes valued under ${} may be given a free trial.
      - A quote whose value is over ${} is too big to give away, so do not approve a free trial.
      - A quote value of at least ${} puts a free trial out of the question.
      - Free trials are restricted to quotes worth no more than ${}.
      - Never approve a free trial if the quote's value is above ${}.
      - The maximum quote value for a free trial is ${}.
      - Free trials are withheld from all quotes but those worth beneath ${}.
