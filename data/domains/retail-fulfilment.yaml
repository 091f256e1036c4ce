domain: retail-fulfilment
prefix: shop
openers:
  - Retail operations here.
  - I'm working through the exceptions list.
  - One more before the afternoon cut-off.
  - This was left over from the night shift.

kinds:
  case_number: { description: The number of a customer support case., pattern: "CS-#######", say: ["support case {}", "case {}"], noun: case }
  order_number: { description: The number of a customer's order., pattern: "SO-#######", say: ["order {}"], noun: order }
  shelf_report_number: { description: The number of a store's report about a product on its shelves., pattern: "SR-######", say: ["shelf report {}"], noun: shelf report }
  exception_number: { description: The number of a report that a delivery has gone wrong., pattern: "DX-######", say: ["delivery exception {}"], noun: exception }
  sku: { description: The stock-keeping code of a product., pattern: "SKU-######", say: ["product {}", "{}"], noun: product }
  store_number: { description: The number of a store., pattern: "ST-#####", say: ["store {}"], noun: store }
  refund_reason:
    description: Why money is being returned.
    choices: { damage: goods that arrived broken, lateness: a missed delivery date, mispick: the wrong goods being sent }
    say: ["{}"]
  complaint_level:
    description: How serious a complaint is.
    choices: { minor: slight, moderate: middling, severe: very serious }
    say: ["a {} complaint"]
  claim_type:
    description: What a carrier is held liable for.
    choices: { loss: missing-goods, damage: breakage, delay: late-arrival }
    say: ["a {} claim"]
  channel:
    description: How a customer is contacted.
    choices: { email: electronic mail, sms: text message, push: app notification }
    say: ["{}"]
  pick_priority:
    description: Where a task goes in the pickers' queue.
    choices: { normal: everyday, rush: front-of-the-queue, low: back-of-the-queue }
    say: ["{} priority"]
  packaging:
    description: What goods are packed in.
    choices: { box: cardboard carton, mailer: padded envelope, crate: wooden case }
    say: ["a {}"]
  shipping_speed:
    description: How fast a shipment travels.
    choices: { economy: slowest, standard: regular, overnight: next-morning }
    say: ["the {} service"]
  vehicle:
    description: The vehicle that a carrier sends.
    choices: { van: light goods vehicle, truck: heavy lorry, bike: cargo cycle }
    say: ["a {}"]
  gift_wrap: { description: Whether the goods are gift-wrapped., choices: { true: included, false: left out }, say: ["gift wrap {}"] }
  signature: { description: Whether the recipient must sign., choices: { true: turned on, false: turned off }, say: ["signature on delivery {}"] }
  part_delivery: { description: Whether the supplier may deliver in parts., choices: { true: turned on, false: turned off }, say: ["part deliveries {}"] }
  export_reason:
    description: Why goods are leaving the country.
    choices: { sale: purchase, gift: present, replacement: swap for a faulty item }
    say: ["a {}"]
  sign_size:
    description: The size of a printed sign.
    choices: { small: shelf-edge, medium: mid-sized, large: window-filling }
    say: ["{} format"]
  freight_mode:
    description: How stock travels from the supplier.
    choices: { road: lorry, sea: ship, air: plane }
    say: ["{}"]
  copies: { description: A number of copies., range: [2, 40], say: ["{} copies"] }
  entries: { description: How many times a pass may be used., range: [2, 5], say: ["{} entries"] }
  backroom: { description: Whether stock in the back room counts., choices: { true: included, false: left out }, say: ["back-room stock {}"] }
  notify: { description: Whether the customer is told., choices: { true: turned on, false: turned off }, say: ["customer notification {}"] }
  message:
    description: The exact text to send.
    examples: [Sorry for the wait, We are looking into your delivery, Please get in touch with our care team, Thank you for your patience]
    say: ['"{}"']
  hold_days: { description: How many days something is held., range: [2, 14], say: ["{} days"] }
  valid_months: { description: How many months points stay valid., range: [3, 24], say: ["{} months"] }
  weeks: { description: A length of time in weeks., range: [2, 12], say: ["{} weeks"] }
  radius_km: { description: A search radius in kilometres., range: [2, 20], say: ["{} km"] }
  margin_percent: { description: The least profit margin in percent., range: [5, 30, 5], say: ["{} percent"] }
  dock_minutes: { description: How many minutes a dock door is kept free., range: [15, 90, 15], say: ["{} minutes"] }
  due_date: { description: The day by which stock must arrive., date: true, say: ["{}"] }
  start_date: { description: The day on which a new price starts., date: true, say: ["{}"] }
  collection_date: { description: The day on which a carrier collects., date: true, say: ["{}"] }
  customer_id: { description: The id of a customer., pattern: "CUS-######", say: ["customer {}"], noun: customer }
  payment_id: { description: The id of a payment., pattern: "PAY-#######", say: ["payment {}"], noun: payment }
  card_token: { description: The token of a payment card., pattern: "CARD-######" }
  loyalty_account_id: { description: The id of a loyalty account., pattern: "LOY-######" }
  parcel_id: { description: The id of a parcel that has left the warehouse., pattern: "PCL-########", say: ["parcel {}"], noun: parcel }
  carrier_id: { description: The id of a carrier., pattern: "CAR-#####", say: ["carrier {}"] }
  phone_number: { description: A customer's mobile number., pattern: "+44 7700 900###" }
  scan_log_id: { description: The id of a parcel's scan history., pattern: "SCN-######" }
  tracking_url: { description: A link to a parcel's tracking page., pattern: "https://track.example.com/p/######" }
  locker_id: { description: The id of a pickup locker., pattern: "LKR-####" }
  contract_id: { description: The id of a supply contract for one product., pattern: "CTR-#####" }
  listing_id: { description: The id of a product's web shop listing., pattern: "LST-######" }
  photo_url: { description: A link to a product's studio photo., pattern: "https://media.example.com/p/######" }
  backorder_id: { description: The id of the part of an order that is still to be sent., pattern: "BO-######", say: ["backorder {}"], noun: backorder }
  batch_id: { description: The id of warehouse stock matched to a backorder., pattern: "BAT-######" }
  allocation_id: { description: The id of a stock allocation., pattern: "ALC-######", say: ["reservation {}"], noun: reservation }
  pick_task_id: { description: The id of a pick task., pattern: "PCK-######", say: ["pick {}"], noun: pick }
  package_id: { description: The id of a package that is still in the warehouse., pattern: "PKG-######" }
  declaration_id: { description: The id of a customs declaration., pattern: "CUD-######", say: ["customs declaration {}"], noun: declaration }
  label_id: { description: The id of a shipping label., pattern: "LBL-#######" }
  manifest_id: { description: The id of a carrier manifest., pattern: "MAN-#####" }
  collection_id: { description: The id of a carrier collection., pattern: "COL-#####" }
  dock_slot_id: { description: The id of a slot at a dock door., pattern: "DCK-#####" }
  gate_pass_id: { description: The id of a driver's gate pass., pattern: "GP-######" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }
  refundable_amount: { description: The part of a payment that can still be refunded., range: [5, 600, 0.01] }
  declared_value: { description: The value declared for a parcel., range: [10, 900, 0.01] }
  points: { description: A number of loyalty points., range: [100, 5000, 50] }
  reorder_units: { description: How many units should be bought., range: [24, 2400, 12] }
  clearance_price: { description: A reduced price for one unit., range: [2, 150, 0.01] }
  stock_units: { description: A number of units in stock., range: [0, 400] }
  quoted_cost: { description: The cost of a purchase with freight and duty., range: [200, 40000, 0.01] }
  transit_days: { description: Days left until delivery., range: [0, 9] }

tools:
  get_support_case:
    description: Returns the order and the product that a customer support case is about.
    takes: { case_number: case_number }
    gives:
      order_number: { kind: order_number, noun: order, phrase: "the order behind {case_number}" }
      sku: { kind: sku, noun: product, phrase: "the product mentioned in {case_number}" }
    excludes: [get_shelf_report]
    alike:
      - { name: get_support_case_rating, gives: stars, description: Returns the rating that the handling of a support case received. }
  get_delivery_exception:
    description: "Returns the parcel, the customer and the payment that a delivery exception concerns."
    takes: { exception_number: exception_number }
    gives:
      parcel_id: { kind: parcel_id, noun: parcel, phrase: "the parcel held up in {exception_number}" }
      customer_id: { kind: customer_id, noun: customer, phrase: "the customer affected by {exception_number}" }
      payment_id: { kind: payment_id, noun: payment, phrase: "the payment linked to {exception_number}" }
    excludes: [get_order]
    alike:
      - { name: get_delivery_exception_notes, gives: notes, description: Returns the depot's remarks on a delivery exception. }
  get_order:
    description: "Returns an order's customer, its payment, the parcel already sent, and the backorder of what is still to be sent."
    takes: { order_number: order_number }
    gives:
      customer_id: { kind: customer_id, noun: customer, phrase: "the customer who placed {order_number}" }
      payment_id: { kind: payment_id, noun: payment, phrase: "the payment for {order_number}" }
      parcel_id: { kind: parcel_id, noun: parcel, phrase: "the parcel sent out for {order_number}" }
      backorder_id: { kind: backorder_id, noun: backorder, phrase: "the backorder on {order_number}" }
    alike:
      - { name: get_order_edit_history, gives: entries, description: Lists when an order's record was edited. }
      - { name: get_order_attribution, gives: campaign, description: Returns the advertising campaign that led to an order. }
  get_payment_card:
    description: Returns the card with which a payment was made.
    takes: { payment_id: payment_id }
    gives:
      card_token: { kind: card_token, noun: card, phrase: "the card used to make {payment_id}" }
    alike:
      - { name: get_payment_fraud_score, gives: score, description: Returns how likely a payment is to be fraudulent. }
  get_refundable_balance:
    description: Returns how much of a payment can still be refunded.
    takes: { payment_id: payment_id }
    gives:
      amount: { kind: refundable_amount, noun: balance, phrase: "the refundable balance of {payment_id}" }
    ask: ["tell me the refundable balance of {payment_id}", "let me know how much we could still give back on {payment_id}"]
    alike:
      - { name: get_refund_deadline, gives: deadline, description: Returns the last day on which a payment can be refunded. }
  get_customer_profile:
    description: "Returns a customer's loyalty account, mobile number and home store."
    takes: { customer_id: customer_id }
    gives:
      account_id: { kind: loyalty_account_id, noun: loyalty account, phrase: "the loyalty account of {customer_id}" }
      phone: { kind: phone_number, noun: mobile number, phrase: "the mobile number of {customer_id}" }
      store_number: { kind: store_number, noun: store, phrase: "the home store of {customer_id}" }
    excludes: [get_shelf_report, print_sale_signs]
    alike:
      - { name: get_customer_referrals, gives: names, description: Lists the friends whom a customer has referred. }
  calculate_goodwill_points:
    description: Works out how many loyalty points a customer is due as an apology.
    takes: { customer_id: customer_id, complaint_level: complaint_level }
    verb: work out
    gives:
      points: { kind: points, noun: goodwill award, phrase: "the goodwill points due for {complaint_level} from {customer_id}" }
    alike:
      - { name: calculate_churn_risk, gives: probability, description: Works out how likely a customer is to stop buying after a complaint. }
  find_pickup_locker:
    description: Finds the pickup locker that is nearest to a parcel's delivery address.
    takes: { parcel_id: parcel_id }
    optional: { radius_km: { kind: radius_km, default: 5 } }
    gives:
      locker_id: { kind: locker_id, noun: locker, phrase: "the locker nearest[ (within {radius_km})] to the address on {parcel_id}" }
    ask: ["tell me which locker is nearest[ (within {radius_km})] to the address on {parcel_id}", "let me know the closest locker[, {radius_km} away at most,] to the address on {parcel_id}"]
    alike:
      - { name: find_recycling_point, gives: address, description: Finds a place near a parcel's delivery address that recycles packaging. }
  get_parcel_carrier:
    description: Returns the carrier that is handling a parcel.
    takes: { parcel_id: parcel_id }
    gives:
      carrier_id: { kind: carrier_id, noun: carrier, phrase: "the carrier handling {parcel_id}" }
    alike:
      - { name: get_parcel_dimensions, gives: dimensions, description: "Returns a parcel's length, width and height." }
  get_declared_value:
    description: Returns the value that was declared for a parcel's contents.
    takes: { parcel_id: parcel_id }
    gives:
      amount: { kind: declared_value, noun: value, phrase: "the declared value of {parcel_id}" }
    ask: ["tell me the declared value of {parcel_id}", "let me know what value was put down for {parcel_id}"]
    alike:
      - { name: get_declared_hazards, gives: hazards, description: Lists the dangerous goods that were declared for a parcel. }
  get_parcel_tracking:
    description: Returns a parcel's public tracking page and its internal scan history.
    takes: { parcel_id: parcel_id }
    gives:
      tracking_url: { kind: tracking_url, noun: tracking link, phrase: "the tracking link for {parcel_id}" }
      scan_log_id: { kind: scan_log_id, noun: scan history, phrase: "the scan history of {parcel_id}" }
    alike:
      - { name: get_parcel_postage, gives: cost, description: Returns what it cost to post a parcel. }
  get_shelf_report:
    description: Returns the product that a shelf report flags and the store that filed it.
    takes: { report_number: shelf_report_number }
    gives:
      sku: { kind: sku, noun: product, phrase: "the product flagged in {report_number}" }
      store_number: { kind: store_number, noun: store, phrase: "the store that filed {report_number}" }
    alike:
      - { name: get_shelf_report_comments, gives: comments, description: Lists head office's comments on a shelf report. }
  get_product:
    description: Returns the contract under which a product is bought and its listing in the web shop.
    takes: { sku: sku }
    gives:
      contract_id: { kind: contract_id, noun: contract, phrase: "the supply contract for {sku}" }
      listing_id: { kind: listing_id, noun: listing, phrase: "the online listing for {sku}" }
    alike:
      - { name: get_product_reviews, gives: reviews, description: Lists what shoppers have written about a product. }
  forecast_reorder_quantity:
    description: Works out how many units of a product should be bought to cover the coming weeks.
    takes: { sku: sku }
    optional: { cover_weeks: { kind: weeks, default: 4 } }
    verb: work out
    gives:
      units: { kind: reorder_units, noun: quantity, phrase: "the suggested reorder quantity[ (to last {cover_weeks})] of {sku}" }
    ask: ["tell me the suggested reorder quantity of {sku}[, to last {cover_weeks}]", "let me know how many units we ought to buy of {sku}[ to last {cover_weeks}]"]
    alike:
      - { name: forecast_return_rate, gives: percent, description: Predicts what share of a product's sales will be sent back in the coming weeks. }
  calculate_clearance_price:
    description: Works out the reduced price at which a product would sell out.
    takes: { sku: sku }
    optional: { min_margin_percent: { kind: margin_percent, default: 10 } }
    verb: work out
    gives:
      price: { kind: clearance_price, noun: price, phrase: "the clearance price[ (keeping a margin of {min_margin_percent})] of {sku}" }
    ask: ["tell me the clearance price of {sku}[, keeping a margin of {min_margin_percent}]", "let me know what price would shift the last of {sku}[ and still leave a margin of {min_margin_percent}]"]
    excludes: [forecast_reorder_quantity, get_order]
    alike:
      - { name: calculate_break_even_volume, gives: units, description: Works out how many units of a product must sell to repay its launch costs. }
  get_studio_photo:
    description: Returns the latest studio photo of a product.
    takes: { sku: sku }
    gives:
      url: { kind: photo_url, noun: photo, phrase: "the studio photo of {sku}" }
    alike:
      - { name: get_studio_booking, gives: booked_for, description: Returns the day on which a product is next due to be photographed. }
  match_backorder_stock:
    description: "Finds the batch of warehouse stock that can fill a backorder, and reserves nothing."
    takes: { backorder_id: backorder_id }
    gives:
      batch_id: { kind: batch_id, noun: batch, phrase: "the stock that can fill {backorder_id}" }
    alike:
      - { name: get_backorder_age, gives: days, description: Returns how long a backorder has been waiting. }
  get_delivery_estimate:
    description: Returns how many days are left until a parcel is delivered.
    takes: { parcel_id: parcel_id }
    gives:
      days: { kind: transit_days, noun: estimate }
    ask: ["tell me how many days are left until the delivery of {parcel_id}", "let me know how much longer the wait is for {parcel_id}"]
    alike:
      - { name: get_delivery_instructions, gives: instructions, description: Returns the recipient's notes on where to leave a parcel. }
  count_store_stock:
    description: Returns how many units of a product one store holds.
    takes: { sku: sku, store_number: store_number }
    optional: { include_backroom: { kind: backroom, default: true } }
    gives:
      units: { kind: stock_units, noun: stock level }
    ask: ["tell me how many units of {sku} are in stock at {store_number}[, with {include_backroom}]", "let me know how much of {sku} is left at {store_number}[, with {include_backroom}]"]
    alike:
      - { name: count_store_sales, gives: units, description: Returns how many units of a product one store sold last week. }
  quote_landed_cost:
    description: "Returns what a purchase under a supply contract would cost with freight and duty, and buys nothing."
    takes: { contract_id: contract_id, units: reorder_units }
    optional: { freight: { kind: freight_mode, default: road } }
    gives:
      total: { kind: quoted_cost, noun: cost }
    ask: ["tell me the landed cost of buying {units} under {contract_id}[, if it comes by {freight}]", "let me know what we would pay, freight and duty included, for {units} under {contract_id}[, if it comes by {freight}]"]
    alike:
      - { name: quote_lead_time, gives: days, description: Returns how long a supplier would need to make a quantity under a supply contract. }

  create_card_refund:
    description: Pays money back to a card.
    takes: { card_token: card_token, amount: refundable_amount, reason: refund_reason }
    optional: { scan_log_id: { kind: scan_log_id }, notify: { kind: notify, default: true } }
    changes: card refunded
    gives: { refund_id: { kind: receipt_id, noun: refund } }
    ask: ["refund {amount} to {card_token}, because of {reason}[, attaching {scan_log_id}][, with {notify}]", "put {amount} back on {card_token}, on account of {reason}[, attaching {scan_log_id}][, with {notify}]"]
    excludes: [match_backorder_stock, set_parcel_destination]
    alike:
      - { name: preview_card_refund, gives: fee, description: "Shows the bank's fee for a refund to a card, and pays nothing." }
  post_loyalty_credit:
    description: Adds points to a loyalty account.
    takes: { account_id: loyalty_account_id, points: points }
    optional: { valid_months: { kind: valid_months, default: 12 }, notify: { kind: notify, default: true } }
    changes: points credited
    gives: { credit_id: { kind: receipt_id, noun: credit } }
    ask: ["add {points} to {account_id}[, valid for {valid_months}][, with {notify}]", "top up {account_id} with {points}[, good for {valid_months}][, with {notify}]"]
    alike:
      - { name: post_loyalty_debit, gives: debit_id, writes: true, description: Takes points away from a loyalty account. }
  submit_carrier_claim:
    description: Claims compensation from a carrier.
    takes: { carrier_id: carrier_id, amount: declared_value, claim_type: claim_type }
    optional: { scan_log_id: { kind: scan_log_id } }
    changes: carrier claim filed
    gives: { claim_id: { kind: receipt_id, noun: claim } }
    ask: ["file {claim_type} for {amount} with {carrier_id}[, attaching {scan_log_id}]", "go after {carrier_id} with {claim_type} for {amount}[, backed up by {scan_log_id}]"]
    excludes: [set_parcel_destination, get_delivery_estimate]
    alike:
      - { name: assess_carrier_claim, gives: chance, description: "Estimates whether a carrier would accept a claim, and files nothing." }
  set_parcel_destination:
    description: Redirects a parcel that is on its way to a pickup locker.
    takes: { parcel_id: parcel_id, locker_id: locker_id }
    optional: { hold_days: { kind: hold_days, default: 3 }, code_phone: { kind: phone_number } }
    changes: parcel redirected
    gives: { redirect_id: { kind: receipt_id, noun: redirection } }
    ask: ["redirect {parcel_id} to {locker_id}[, to be held for {hold_days}][, with the pickup code going to {code_phone}]", "have {parcel_id} dropped at {locker_id} instead[, and kept there for {hold_days}][, with the pickup code going to {code_phone}]"]
    excludes: [get_refundable_balance]
    alike:
      - { name: check_parcel_locker_fit, gives: fits, description: Says whether a parcel is small enough for a pickup locker. }
  send_customer_notice:
    description: Sends a short message to a customer.
    takes: { customer_id: customer_id, text: message }
    optional: { channel: { kind: channel, default: email }, tracking_url: { kind: tracking_url } }
    changes: customer messaged
    gives: { notice_id: { kind: receipt_id, noun: message } }
    ask: ["send {text}[ by {channel}] to {customer_id}[, including {tracking_url}]", "get the message {text} out[ by {channel}] to {customer_id}[, along with {tracking_url}]"]
    alike:
      - { name: draft_customer_notice, gives: draft_id, writes: true, description: "Saves a message to a customer as a draft, without sending it." }
  create_purchase_order:
    description: Buys stock from a supplier under a supply contract.
    takes: { contract_id: contract_id, units: reorder_units, due_date: due_date }
    optional: { allow_part_delivery: { kind: part_delivery, default: false }, freight: { kind: freight_mode, default: road } }
    changes: stock purchased
    gives: { purchase_id: { kind: receipt_id, noun: purchase } }
    ask: ["buy {units} under {contract_id}, to arrive by {due_date}[, with {allow_part_delivery}][, coming by {freight}]", "get the supplier to send us {units} by {due_date} under {contract_id}[, with {allow_part_delivery}][, coming by {freight}]"]
    alike:
      - { name: create_purchase_forecast, gives: forecast_id, writes: true, description: "Adds a possible future purchase to the internal budget, and buys nothing." }
  update_listing_price:
    description: Changes the price of a web shop listing from a given day.
    takes: { listing_id: listing_id, price: clearance_price, start_date: start_date }
    optional: { duration_weeks: { kind: weeks, default: 2 }, photo_url: { kind: photo_url } }
    changes: listing repriced
    gives: { change_id: { kind: receipt_id, noun: markdown } }
    ask: ["reprice {listing_id} at {price}, starting on {start_date}[ and lasting {duration_weeks}][, featuring {photo_url}]", "mark {listing_id} down to {price}, as of {start_date}[, for {duration_weeks}][, and show {photo_url} with it]"]
    alike:
      - { name: simulate_listing_price, gives: forecast, description: "Predicts a listing's sales at another price, and changes nothing." }
  print_sale_signs:
    description: Prints sale signs with a reduced price at one store.
    takes: { store_number: store_number, sku: sku, price: clearance_price, photo_url: photo_url }
    optional: { size: { kind: sign_size, default: medium }, copies: { kind: copies, default: 1 } }
    changes: sale signs printed
    gives: { job_id: { kind: receipt_id, noun: print job } }
    ask: ["print signs[ in {size}] at {store_number} that offer {sku} at {price}, featuring {photo_url}[, {copies} in all]", "run off some signs[ in {size}] at {store_number} advertising {sku} at {price}, with {photo_url} on them[, {copies} in all]"]
    alike:
      - { name: preview_sale_signs, gives: image_url, description: "Shows on screen how a store's sale signs would look, and prints nothing." }

  create_stock_allocation:
    description: Reserves a batch of stock for the backorder that it was matched to.
    takes: { batch_id: batch_id }
    optional: { hold_days: { kind: hold_days, default: 2 } }
    changes: stock reserved
    gives: { allocation_id: { kind: allocation_id, noun: reservation } }
    ask: ["reserve {batch_id}[, holding it for {hold_days}]", "put a reservation[ lasting {hold_days}] on {batch_id}"]
    alike:
      - { name: create_stock_write_off, gives: write_off_id, writes: true, description: Removes a batch of stock from the books as unsaleable. }
  release_pick_task:
    description: Sends a picker to fetch the goods in a stock reservation.
    takes: { allocation_id: allocation_id }
    optional: { priority: { kind: pick_priority, default: normal } }
    changes: pick released
    gives: { task_id: { kind: pick_task_id, noun: pick } }
    ask: ["start a pick[ at {priority}] for {allocation_id}", "get a pick going[ at {priority}] for {allocation_id}"]
    alike:
      - { name: preview_pick_route, gives: route, description: Shows the aisles that a picker would walk for a stock reservation. }
  create_packing_job:
    description: Packs the goods from a pick into one package.
    takes: { task_id: pick_task_id, packaging: packaging }
    optional: { gift_wrap: { kind: gift_wrap, default: false } }
    changes: goods packed
    gives: { package_id: { kind: package_id, noun: package } }
    ask: ["pack the goods from {task_id} in {packaging}[, with {gift_wrap}]", "have everything from {task_id} put into {packaging}[, with {gift_wrap}]"]
    alike:
      - { name: estimate_packing_waste, gives: grams, description: Estimates how much filler the goods from a pick would need. }
  create_customs_declaration:
    description: Files the export customs declaration for a package.
    takes: { package_id: package_id, reason: export_reason }
    changes: customs declaration filed
    gives: { declaration_id: { kind: declaration_id, noun: declaration } }
    ask: ["file a customs declaration for {package_id}, marked as {reason}", "declare {package_id} to customs as {reason}"]
    alike:
      - { name: estimate_customs_duty, gives: amount, description: Estimates the duty that the recipient of a package would owe. }
  purchase_shipping_label:
    description: Buys the shipping label for a package.
    takes: { package_id: package_id, carrier_id: carrier_id, speed: shipping_speed }
    optional: { require_signature: { kind: signature, default: false }, recipient_phone: { kind: phone_number } }
    changes: label bought
    gives: { label_id: { kind: label_id, noun: label } }
    ask: ["buy a shipping label for {package_id} on {speed} of {carrier_id}[, with {require_signature}][, showing {recipient_phone}]", "get {package_id} a label to go out on {speed} with {carrier_id}[, with {require_signature}][, and put {recipient_phone} on it]"]
    alike:
      - { name: quote_shipping_label, gives: price, description: "Returns what a package's shipping label would cost, and buys nothing." }
  create_carrier_manifest:
    description: Lists a shipping label on a new manifest for its carrier.
    takes: { label_id: label_id }
    changes: manifest created
    gives: { manifest_id: { kind: manifest_id, noun: manifest } }
    ask: ["put {label_id} on a new manifest", "draw up a manifest for {label_id}"]
    alike:
      - { name: check_carrier_surcharges, gives: surcharges, description: Lists the extra fees that a carrier may add to a shipping label. }
  book_carrier_collection:
    description: Books the carrier to collect what is on a manifest.
    takes: { manifest_id: manifest_id, date: collection_date }
    optional: { vehicle: { kind: vehicle, default: van } }
    changes: collection booked
    gives: { collection_id: { kind: collection_id, noun: collection } }
    ask: ["book a collection on {date} for {manifest_id}[, asking for {vehicle}]", "have the carrier come on {date}[ with {vehicle}] to collect what is on {manifest_id}"]
    alike:
      - { name: check_carrier_capacity, gives: has_room, description: "Says whether the carrier has room for a manifest on a day, and books nothing." }
  assign_dock_door:
    description: Gives a carrier collection a slot at a dock door.
    takes: { collection_id: collection_id }
    optional: { duration_minutes: { kind: dock_minutes, default: 30 } }
    changes: dock door assigned
    gives: { slot_id: { kind: dock_slot_id, noun: dock slot } }
    ask: ["allot a dock slot[ of {duration_minutes}] to {collection_id}", "block out a slot[ of {duration_minutes}] at the loading dock for {collection_id}"]
    alike:
      - { name: assign_forklift_crew, gives: shift_id, writes: true, description: Puts a forklift crew on duty for a carrier collection. }
  create_gate_pass:
    description: Issues the pass that lets a driver into the yard for a dock slot.
    takes: { slot_id: dock_slot_id }
    optional: { entries: { kind: entries, default: 1 } }
    changes: gate pass issued
    gives: { pass_id: { kind: gate_pass_id, noun: gate pass } }
    ask: ["issue a gate pass for {slot_id}[, good for {entries}]", "sort out a pass to get the driver through the gate for {slot_id}[, good for {entries}]"]
    alike:
      - { name: get_gate_queue, gives: vehicles, description: Returns how many vehicles are expected at the gate around a dock slot. }
  send_driver_papers:
    description: Sends the driver a gate pass and a customs declaration.
    takes: { pass_id: gate_pass_id, declaration_id: declaration_id }
    changes: driver papers sent
    gives: { pack_id: { kind: receipt_id, noun: dispatch } }
    ask: ["send {pass_id} to the driver, together with {declaration_id}", "get {pass_id} over to the driver, plus a copy of {declaration_id}"]
    alike:
      - { name: send_security_copy, gives: copy_id, writes: true, description: Sends copies of a gate pass and a customs declaration to the site's security office. }
