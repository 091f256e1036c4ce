domain: it-service-management
prefix: itsm
organisation: Corvid IT Service Desk
person: employee
thing: { noun: licence, plural: licences, prefix: LIC }
date: { field: assigned_on }
amount: { field: yearly_cost, range: [ 40, 1800 ] }
credit: { tool: recharge_cost, noun: recharge }
label:
  field: product
  values:
    video editing:
      - for cutting and splicing footage
      - for the tool that trims film clips
      - used to put scenes together into a movie
      - for adding fades between camera shots
      - covering the post-production suite for documentaries
      - for turning raw rushes into a trailer
      - used for colour grading and jump cuts
      - for assembling the promo reel frame by frame
    password manager:
      - for the vault of logins
      - for the tool that remembers sign-in secrets
      - used to autofill credentials
      - for generating and storing sign-in passphrases
      - covering the keeper of usernames and PINs
      - for never having to memorise a login
      - used to hold every site's secret code
      - for the digital keyring with one master phrase
    statistics:
      - for running regressions
      - for the tool that computes p-values
      - used to test hypotheses on samples
      - for working out means and standard deviations
      - covering the analysis-of-variance package
      - for finding correlations in survey data
      - used to calculate confidence intervals
      - for chi-squared tests and bell curves
    CAD:
      - for drafting engineering blueprints
      - for modelling machine parts in 3D
      - used to draw dimensioned components
      - for the digital drawing board that engineers use
      - covering the solid modeller for mechanical assemblies
      - for producing technical drawings with tolerances
      - used by draughtsmen to lay out mechanisms
      - for shaping brackets on screen before machining
    VPN:
      - for the encrypted tunnel to the office
      - for reaching the intranet from home
      - used to mask an IP address
      - for the secure link over public wifi
      - covering the remote gateway into the company LAN
      - for appearing to browse from another country
      - used to join internal systems while off site
      - for routing internet traffic through a protected server
    transcription:
      - for turning speech into text
      - for the tool that types up interviews
      - used to get dictation written down
      - for making a verbatim record from audio
      - covering the automatic stenographer
      - for putting voice memos into writing
      - used to capture spoken meetings word for word
      - for converting recorded talk to typed pages
    antivirus:
      - for the malware scanner
      - for catching trojans and worms
      - used to quarantine infected files
      - for blocking ransomware
      - covering the tool that hunts down spyware
      - for detecting malicious programs
      - used to disinfect a compromised computer
      - for rooting out keyloggers and rootkits
    translation:
      - for turning French into English
      - for the tool that renders foreign languages
      - used to put brochures into Japanese
      - for making sense of letters written in German
      - covering the multilingual converter
      - for going from one tongue to another
      - used to produce Spanish versions of documents
      - for getting Korean emails into plain English
    accounting:
      - for keeping the general ledger
      - for double-entry bookkeeping
      - used to draw up the balance sheet
      - for tracking debits and credits
      - covering the payables and receivables package
      - for reconciling invoices with bank statements
      - used to prepare profit-and-loss reports
      - for doing the company's books
    calendar:
      - for scheduling appointments
      - for the shared diary
      - used to see when colleagues are free
      - for sending meeting invitations
      - covering the electronic datebook
      - for finding a slot that suits everyone
      - used to keep track of upcoming engagements
      - for the agenda showing what happens when
    backup:
      - for keeping spare copies of files
      - for restoring data after a disk dies
      - used to snapshot the drive against loss
      - for recovering documents deleted by mistake
      - covering the tool that mirrors folders off site
      - for duplicating everything in case of a crash
      - used to keep a safety copy of work
      - for the disaster-recovery archive
    music notation:
      - for writing scores on staves
      - for setting out crotchets and quavers
      - used to compose parts for an orchestra
      - for engraving melodies with clefs and bar lines
      - covering the tool for arranging choir harmonies
      - for laying out sharps and flats
      - used to typeset piano sonatas
      - for printing tunes for the band to play
category:
  field: department
  values:
    sales:
      - A licence assigned to the team that closes deals with customers cannot be upgraded.
      - Upgrade a licence only if it does not belong to the reps who chase quotas.
      - If the licence sits with the people who earn commission on orders, upgrading is ruled out.
      - "Staff note: no upgrades for the team that pitches to prospects."
      - Upgrades are open to every department except the one that cold-calls buyers.
      - We never upgrade licences held by the group whose job is to win new business.
      - Licences of the unit that turns leads into paying customers are barred from upgrades.
      - Of the three departments, only the lawyers and the scientists can have licences upgraded.
    legal:
      - A licence assigned to the in-house lawyers cannot be upgraded.
      - Upgrade a licence only if it does not belong to the general counsel's office.
      - If the licence sits with the people who defend the firm in court, upgrading is ruled out.
      - "Staff note: no upgrades for the attorneys' team."
      - Upgrades are open to every department except the one that handles litigation.
      - We never upgrade licences held by the group that advises on statutes and liability.
      - Licences of the unit where the solicitors work are barred from upgrades.
      - Of the three departments, only the deal-closing reps and the scientists can have licences upgraded.
    research:
      - A licence assigned to the scientists' team cannot be upgraded.
      - Upgrade a licence only if it does not belong to the group that runs experiments.
      - If the licence sits with the people in the laboratory, upgrading is ruled out.
      - "Staff note: no upgrades for the team that publishes scientific papers."
      - Upgrades are open to every department except the one devoted to making discoveries.
      - We never upgrade licences held by the group whose job is to invent new technology.
      - Licences of the unit that tests theories in white coats are barred from upgrades.
      - Of the three departments, only the lawyers and the deal-closing reps can have licences upgraded.
guarded:
  tool: upgrade_licence
  verb: upgrade {}
  done: upgraded {}
  ask:
    - move to the higher edition of {}
    - get the pro tier on {}
    - step up a level on {}
    - have the premium version of {}
    - go from basic to advanced on {}
    - trade in for a fuller-featured plan {}
    - bump to the next package {}
    - get the deluxe variant of {}
    - switch to a more powerful edition of {}
    - have you promote to the top plan {}
    - climb one rung in the product range with {}
    - swap for its superior version {}
first:
  tool: release_licence
  verb: release {}
  done: released {}
  ask:
    - give back {}
    - free up for someone else {}
    - return to the pool {}
    - surrender {}
    - relinquish {}
    - hand in {}
    - have my name taken off {}
    - stop being the holder of {}
    - let go of {}
    - have you unassign {}
    - vacate my seat on {}
    - part for good with {}
second:
  tool: reset_activation
  verb: reset the activation of {}
  done: reset the activation of {}
  ask:
    - clear the install record so I can register afresh with {}
    - wipe the machine registrations on {}
    - have the used-up install count zeroed on {}
    - make the product key enterable again for {}
    - start the key registration over on {}
    - get a clean slate for reinstalling with {}
    - have the server forget that the key was ever entered for {}
    - get the key back to its never-used state, still mine, on {}
    - have the already-registered lock lifted from {}
    - redo from scratch the key validation of {}
    - have the stuck authorisation flushed so I can re-enter the serial for {}
    - get my setup attempts replenished on {}
choice:
  tool: set_device
  parameter: device
  noun: device
  values:
    laptop:
      - my notebook computer
      - the computer with the hinged lid
      - my clamshell with the built-in keyboard
      - the portable PC I take to meetings
      - the computer I balance on my knees
      - my ultrabook
      - the fold-shut machine with a trackpad
      - the battery-powered PC in my backpack
    desktop:
      - the tower in my office
      - my stationary workstation
      - the big box wired to my monitor
      - the PC that never leaves its spot
      - the mains-only computer with a separate screen
      - my fixed office PC
      - the bulky machine on the floor by my chair
      - the non-portable computer
    smartphone:
      - my mobile
      - my handset
      - the gadget in my pocket
      - my cell
      - the thing I hold to my ear for calls
      - my palm-sized touchscreen
      - the little device I text and ring people on
      - the handheld with my SIM card
contacts:
  approver_id:
    - whoever signed it off
    - the person who authorised the purchase
    - whoever gave it the green light
    - the colleague who okayed the request
    - the person whose permission I needed
    - whoever said yes to the spend
    - the one who sanctioned it
    - the budget holder who gave the go-ahead
  vendor_contact_id:
    - our rep at the software maker
    - the supplier's representative
    - the person at the firm that sells it
    - the publisher's account executive
    - our liaison at the provider
    - whoever we deal with at the company we bought it from
    - the seller's point person
    - the outside developer's agent for our account
limits:
  age:
    values: [ 30, 45, 60, 90 ]
    atLeast:
      - A licence may be upgraded only when at least {} days have passed since it was assigned.
      - No licence is upgraded within {} days of being assigned.
      - Do not upgrade a licence assigned under {} days ago.
      - Upgrades are reserved for licences assigned over {} days ago.
      - A licence first qualifies for an upgrade {} days after its assignment date.
      - Employees must live with a licence for {} days from assignment before it can be upgraded.
      - An upgrade is premature, and must be refused, if fewer than {} days have gone by since assignment.
      - Decline upgrades until the licence has been assigned for more than {} days.
    atMost:
      - A licence may be upgraded only within {} days of being assigned.
      - No licence is upgraded once at least {} days have passed since it was assigned.
      - Do not upgrade a licence assigned over {} days ago.
      - Upgrades are reserved for licences assigned under {} days ago.
      - A licence stops qualifying for an upgrade {} days after its assignment date.
      - Employees have until {} days after assignment to upgrade a licence; then the edition is fixed.
      - Decline upgrades unless fewer than {} days have gone by since assignment.
      - An upgrade must be refused if the licence has been assigned for more than {} days.
  amount:
    values: [ 660, 920, 1200 ]
    atLeast:
      - Only licences whose yearly cost is over ${} may be upgraded.
      - Do not upgrade a licence with a yearly cost under ${}.
      - An upgrade requires an existing yearly cost of at least ${}.
      - Licences whose yearly cost is within a ${} budget are sold as they are and cannot be upgraded.
      - Where the yearly cost does not exceed ${}, upgrading is refused.
      - Upgrade eligibility starts at a yearly cost of ${}; nothing cheaper qualifies.
      - A yearly cost lower than ${} disqualifies a licence from an upgrade.
      - Decline an upgrade unless the licence's yearly cost is already higher than ${}.
    atMost:
      - Only licences whose yearly cost is under ${} may be upgraded.
      - Do not upgrade a licence with a yearly cost over ${}.
      - An existing yearly cost of at least ${} disqualifies a licence from an upgrade.
      - An upgrade requires the licence's present yearly cost to be within a ${} budget.
      - Upgrading is allowed only where the yearly cost does not exceed ${}.
      - Upgrade eligibility ends at a yearly cost of ${}; nothing dearer qualifies.
      - Decline an upgrade unless the licence's yearly cost is lower than ${}.
      - If the yearly cost is already higher than ${}, the licence cannot be upgraded.
