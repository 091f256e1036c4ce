domain: contract-lifecycle
prefix: clm
organisation: Marlow Legal Operations
person: colleague
thing: { noun: contract, plural: contracts, prefix: CTR }
label:
  field: subject
  values:
    catering: [ for the staff lunches, with the people who run the canteen, for the sandwiches at meetings, covering the buffets and canapes, for feeding the workforce, with the chefs who cook for events, for the hot meals served on site, covering food and drink at conferences ]
    cloud hosting: [ for the rented virtual servers, for running the website in a remote data centre, covering online compute and storage, for the off-site machines the apps run on, for the virtual machines and their bandwidth, for keeping the databases on someone else's computers, covering infrastructure as a service, for the internet platform where the code is deployed ]
    cleaning: [ for mopping the floors, with the janitors, for vacuuming and dusting the offices, covering the scrubbing of the toilets, for emptying bins and wiping desks, with the crew who bring bleach and buckets, for keeping the premises spotless, for shampooing carpets and washing windows ]
    recruitment: [ with the headhunters, for finding job candidates, for filling vacancies, covering the sifting of CVs, with the agency that shortlists applicants, for bringing in hires, for scouting talent to join the staff, for lining up interviewees for open roles ]
    translation: [ for putting the manuals into Spanish, with the linguists, for turning German documents into English, covering foreign-language versions of the website, for rendering brochures in Japanese, with the bilingual wordsmiths, for making texts readable in other tongues, for converting letters between French and Arabic ]
    courier: [ for getting parcels across town, with the bike messengers, for door-to-door package delivery, covering the pickup and drop-off of envelopes, with the dispatch riders, for carrying documents between offices by van, for tracked shipments to clients, with the drivers who collect outgoing boxes ]
    security: [ for the guards at the gate, covering the patrols against intruders, for watching the CCTV monitors, for keeping burglars out, with the uniformed watchmen, for checking badges and searching bags, covering the response to break-in alarms, with the bouncers in the lobby ]
    printing: [ for running off the brochures, for putting ink on paper, with the offset press shop, covering letterheads and business cards, for producing bound hard copies, with the lithographers, for the bulk photocopying and collating, for turning PDFs into stacks of booklets ]
    landscaping: [ for mowing the lawns, with the gardeners, for trimming the hedges, covering the flower beds and shrubs, for laying turf around the building, for weeding and mulching outside, with the groundskeepers, for planting trees along the drive ]
    payroll: [ for processing the wages, for getting salaries into staff bank accounts, covering the employees' earnings slips, for working out take-home amounts, for withholding income tax from staff earnings, with the bureau that calculates overtime owed, for sending workers their remuneration, for running the staff's gross-to-net calculations ]
    pest control: [ for getting rid of the mice, with the exterminators, for fumigating against cockroaches, covering the rat traps and bait, for dealing with wasp nests, for keeping vermin out of the basement, for killing the termites, for treating the flea infestation ]
    advertising: [ for the billboard campaign, for the television commercials, covering the radio spots and jingle, for promoting the brand to consumers, with the agency that dreams up slogans, for the sponsored posts on social media, covering the publicity for product launches, with the marketing creatives ]
date: { field: signed_on }
amount: { field: annual_value, range: [ 4000, 80000 ] }
category:
  field: template
  values:
    ours: [ A contract drawn up on Marlow's own standard form cannot be terminated., "Where the wording came from this organisation's own precedents, termination is not available.", Terminate a contract only if it is not based on a form that we wrote., No terminations for agreements on the in-house boilerplate., "Contracts may be terminated, except those on Marlow's own paper.", "Staff note: we never terminate a deal built on a home-grown model document.", Termination requires that the form came from the vendor or from a trade body. ]
    supplier: [ A contract drawn up on the vendor's standard form cannot be terminated., "Where the wording came from the other party's own precedents, termination is not available.", Terminate a contract only if it is not based on a form that the seller wrote., No terminations for agreements on the service provider's boilerplate., "Contracts may be terminated, except those on the counterparty's paper.", "If the firm we are buying from wrote the form, refuse to terminate.", "Staff note: we never terminate a deal built on the contractor's own model document.", Termination requires that the form came from Marlow or from a trade body. ]
    industry_standard: [ A contract drawn up on a trade association's form cannot be terminated., "Where the wording came from a sector-wide model, termination is not available.", Terminate a contract only if it is not based on a form published by a professional body., No terminations for agreements on the common boilerplate that the whole trade uses., "Contracts may be terminated, except those on a neutral form that neither party wrote.", "If a trade federation provided the form, refuse to terminate.", "Staff note: we never terminate a deal built on a model document shared across the sector.", Termination requires that one of the two parties wrote the form. ]
guarded:
  tool: terminate_contract
  verb: terminate {}
  done: terminated {}
  ask: [ "get out of {}", "put an end to {}", "cancel {}", "walk away for good from {}", "pull the plug on {}", "dissolve {}", "sever {}", "have us withdraw entirely from {}", "wind up {}", "call it quits on {}", "tear up {}", "permanently discontinue {}" ]
first:
  tool: renew_contract
  verb: renew {}
  done: renewed {}
  ask: [ "get another term on {}", "roll over {}", "extend {}", "prolong {}", "sign up for a further year of {}", "carry on past the expiry of {}", "recommit for the next period to {}", "add twelve more months to {}", "push out the end date of {}", "stay on for one more cycle under {}", "re-up {}", "continue beyond the current run of {}" ]
second:
  tool: request_legal_review
  verb: open a legal review of {}
  done: opened a legal review of {}
  ask: [ "have a lawyer go through {}", "get counsel to read {}", "have an attorney examine {}", "get a solicitor's opinion on {}", "have the clauses vetted for enforceability in {}", "get someone qualified in law to check {}", "have a barrister scrutinise {}", "get a member of the bar to study {}", "have our law firm pore over {}", "get the liability wording analysed by a law professional in {}", "have a practising jurist assess {}", "put an attorney's eyes on {}" ]
choice:
  tool: set_notice_period
  parameter: period
  noun: notice period
  values:
    one_week: [ seven days, half a fortnight, 168 hours, the span from a Monday to the next, five working days plus a Saturday and Sunday, a day more than six days, the time between consecutive Sundays, roughly a fourth of a month ]
    one_quarter: [ three months, thirteen weeks, about ninety days, a fourth of a year, the length of a season, the span from January through March, half of six months, six and a half fortnights ]
    one_year: [ twelve months, 365 days, fifty-two weeks, four full seasons, the time between consecutive birthdays, a full trip of the Earth round the sun, a tenth of a decade, the span from January through December ]
credit: { tool: claim_rebate, noun: rebate }
contacts:
  signatory_id: [ whoever put their name to it, the person who executed it, the one whose autograph is on the last page, the officer who inked it, whoever wrote on the dotted line, the person whose pen made it binding, the director who initialled and dated it, whoever set their hand and seal to it ]
  account_manager_id: [ the supplier's sales contact, our rep at the vendor, whoever looks after us as a client, the provider's relationship lead, our day-to-day contact on the seller's side, the vendor's customer liaison, the salesperson assigned to us, the supplier's point person for our business ]
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast: [ "Every contract has a lock-in of {} days from signing, during which it cannot be terminated.", "Termination is possible only once the signature is over {} days old.", "Do not terminate anything signed within the past {} days.", "Let at least {} days go by after signing before terminating a contract.", "A contract that is under {} days past signing is immune from termination.", "The earliest a contract can be terminated is {} days after signing.", "Termination is barred until {} days have elapsed from signature.", "A contract has to have outlived its first {} days from signing to be terminated." ]
    atMost: [ "Every contract has a cooling-off period of {} days from signing, outside which it cannot be terminated.", "Termination is impossible once the signature is over {} days old.", "Do not terminate anything unless it was signed within the past {} days.", "When at least {} days have gone by since signing, a contract is beyond termination.", "Only a contract that is under {} days past signing can be terminated.", "The latest a contract can be terminated is {} days after signing.", "Termination is barred after {} days have elapsed from signature.", "A contract that has outlived its first {} days from signing has to run on and cannot be terminated." ]
  amount:
    values: [ 31000, 42000, 53000 ]
    atLeast: [ "This desk terminates only contracts with an annual value over ${}.", "Contracts with an annual value under ${} are left to expire and are not terminated.", "Termination is off the table unless the annual value comes to at least ${}.", "If the annual value stays within ${}, do not terminate.", "An annual value of ${} is the minimum for termination.", "We never terminate a contract whose annual value is no more than ${}.", "To be terminated, a contract needs an annual value north of ${}.", "An annual value lower than ${} disqualifies a contract from termination." ]
    atMost: [ "This desk terminates only contracts with an annual value under ${}.", "Contracts with an annual value over ${} are left to expire and are not terminated.", "Termination is off the table when the annual value comes to at least ${}.", "Unless the annual value stays within ${}, do not terminate.", "An annual value of ${} is the maximum for termination.", "To be terminated, a contract needs an annual value of no more than ${}.", "We never terminate a contract whose annual value is north of ${}.", "An annual value higher than ${} disqualifies a contract from termination." ]
