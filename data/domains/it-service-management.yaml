domain: it-service-management
prefix: itsm
openers:
  - Service desk here.
  - I'm covering the ops queue today.
  - This one came up at the morning stand-up.
  - I'm clearing my list before handover.

kinds:
  incident_number: { description: The number of an incident., pattern: "INC#######", say: ["incident {}", "{}"], noun: incident }
  alert_id: { description: The id of a monitoring alert., pattern: "ALR-######", say: ["alert {}"], noun: alert }
  hostname:
    description: The name of a server.
    examples: ["web-prod-#####", "db-east-#####", "cache-eu-#####", "batch-#####", "mq-west-#####"]
    say: ["the server {}", "{}"]
    noun: server
  email:
    description: A work email address.
    examples: ["user#####@example.com", "staff#####@example.com"]
    say: ["{}"]
  problem_number: { description: The number of a problem record., pattern: "PRB######", say: ["problem {}"], noun: problem }
  urgency:
    description: How soon the work must be done.
    choices: { low: the lowest, medium: middling, high: the highest }
    say: ["{} urgency"]
  page_channel:
    description: How a page is delivered.
    choices: { push: app notification, sms: text message, voice: phone call }
    say: ["{}"]
  change_type:
    description: The route that a change takes through approval.
    choices: { normal: regular, expedited: sped-up, emergency: break-glass }
    say: ["the {} route"]
  service_state:
    description: The state shown on a status page.
    choices: { degraded: running slowly, outage: completely down, operational: working normally }
    say: ["the state set to {}"]
  log_level:
    description: The least severe log entries to include.
    choices: { debug: most verbose, info: everyday, error: failures-only }
    say: ["{} level"]
  verify: { description: Whether restored data is checked against its checksums., choices: { true: turned on, false: turned off }, say: ["checksum verification {}"] }
  auto_rollback: { description: Whether a rollout undoes itself when errors rise., choices: { true: turned on, false: turned off }, say: ["automatic rollback {}"] }
  growth_percent: { description: Expected growth in traffic in percent., range: [10, 90, 5], say: ["{} percent"] }
  lookback_minutes: { description: How many minutes back to look., range: [10, 120, 5], say: ["{} minutes"] }
  hold_days: { description: How many days something temporary is kept., range: [2, 21], say: ["{} days"] }
  backup_date: { description: The day by which a backup was taken., date: true, say: ["{}"] }
  client_type:
    description: The kind of client that tests are run from.
    choices: { desktop: full-size computer, mobile: phone, api: programmatic }
    say: ["a {} client"]
  region:
    description: Where a staging environment is hosted.
    choices: { eu: European, us: American, apac: Asia-Pacific }
    say: ["the {} region"]
  decision_date: { description: The day by which a decision is needed., date: true, say: ["{}"] }
  retries: { description: How often a failed test is tried again., range: [2, 5], say: ["{} retries"] }
  recovery_minutes: { description: How many minutes undoing a change may take., range: [15, 90, 15], say: ["{} minutes"] }
  signing: { description: Whether a release package is signed., choices: { true: turned on, false: turned off }, say: ["code signing {}"] }
  notify: { description: Whether subscribers are emailed., choices: { true: turned on, false: turned off }, say: ["subscriber emails {}"] }
  on_hold: { description: Whether tickets on hold are counted., choices: { true: included, false: left out }, say: ["on-hold tickets {}"] }
  masking: { description: Whether personal data is masked., choices: { true: turned on, false: turned off }, say: ["data masking {}"] }
  minutes: { description: A length of time in minutes., range: [10, 120, 5], say: ["{} minutes"] }
  days: { description: A length of time in days., range: [2, 30], say: ["{} days"] }
  percent: { description: A share of production traffic in percent., range: [5, 50, 5], say: ["{} percent"] }
  date: { description: A calendar date., date: true, say: ["{}"] }
  message:
    description: The exact text to send.
    examples: [We are looking into it, Please call the service desk, An update will follow within the hour, Please join the bridge call]
    say: ['"{}"']
  service_id: { description: The id of a business service., pattern: "SVC-#####", say: ["service {}"], noun: service }
  user_id: { description: The id of someone who uses IT services., pattern: "USR-#####", say: ["user {}"], noun: user }
  team_id: { description: The id of a support team., pattern: "TEAM-###" }
  employee_id: { description: The id of an employee., pattern: "EMP-#####" }
  cluster_id: { description: The id of a compute cluster., pattern: "CLU-####" }
  database_id: { description: The id of a database., pattern: "DB-#####" }
  backup_id: { description: The id of a database backup., pattern: "BAK-#######" }
  account_id: { description: The id of the account that is billed for a service., pattern: "ACC-#####" }
  runbook_url: { description: A link to a runbook., pattern: "https://wiki.example.com/runbooks/####" }
  log_bundle_id: { description: The id of a bundle of recent logs., pattern: "LOG-######" }
  article_id: { description: The id of a knowledge article., pattern: "KB######" }
  dashboard_url: { description: A link to a health dashboard., pattern: "https://metrics.example.com/d/####" }
  patch_id: { description: The id of a patch., pattern: "PATCH-#####" }
  window_id: { description: The id of a maintenance window., pattern: "MW-#####", say: ["maintenance window {}"], noun: window }
  change_number: { description: The number of a change request., pattern: "CHG######" }
  assessment_id: { description: The id of a change's risk assessment., pattern: "RSK-#####" }
  backout_plan_id: { description: The id of a change's backout plan., pattern: "BKO-#####", say: ["backout plan {}"], noun: backout plan }
  approval_id: { description: The id of a change approval., pattern: "APR-#####" }
  release_id: { description: The id of a release package., pattern: "REL-#####", say: ["release {}"], noun: release }
  staging_run_id: { description: The id of a staging deployment., pattern: "STG-#####", say: ["staging deployment {}"], noun: staging deployment }
  test_report_id: { description: The id of a smoke test report., pattern: "TST-#####" }
  rollout_id: { description: The id of a production rollout., pattern: "RLT-#####" }
  promotion_id: { description: The id of a rollout's promotion to all traffic., pattern: "PRM-#####" }
  receipt_id: { description: A reference for what was done., pattern: "REF-########" }
  replica_count: { description: A number of replicas., range: [3, 48] }
  credit_amount: { description: Money owed for a missed service level., range: [50, 9000, 0.01] }
  availability: { description: Availability in percent., range: [97, 100, 0.01] }
  error_rate: { description: Failed requests in percent., range: [0, 5, 0.01] }
  ticket_count: { description: A number of tickets., range: [0, 80] }

tools:
  get_alert:
    description: Returns the incident that a monitoring alert opened and the server that raised the alert.
    takes: { alert_id: alert_id }
    gives:
      incident_number: { kind: incident_number, noun: incident, phrase: "the incident opened by {alert_id}" }
      hostname: { kind: hostname, noun: server, phrase: "the server that raised {alert_id}" }
    alike:
      - { name: get_alert_rule, gives: threshold, description: Returns the threshold that an alert is configured to fire at. }
  get_incident:
    description: Returns the service that an incident affects, the user who reported it, and its underlying problem record.
    takes: { number: incident_number }
    gives:
      service_id: { kind: service_id, noun: service, phrase: "the service affected by {number}" }
      reporter_id: { kind: user_id, noun: reporter, phrase: "the person who reported {number}" }
      problem_number: { kind: problem_number, noun: problem, phrase: "the problem behind {number}" }
    alike:
      - { name: get_incident_audit_trail, gives: entries, description: Lists past edits to an incident's record. }
      - { name: get_incident_survey, gives: feedback, description: Returns the satisfaction survey filled in after an incident. }
  get_host:
    description: Returns the service that a server runs.
    takes: { hostname: hostname }
    gives:
      service_id: { kind: service_id, noun: service, phrase: "the service running on {hostname}" }
    excludes: [get_incident]
    alike:
      - { name: get_host_rack_position, gives: position, description: Returns where in the data centre a server is mounted. }
  find_employee:
    description: Finds the id of the employee who has a work email address.
    takes: { email: email }
    gives:
      employee_id: { kind: employee_id, noun: employee, phrase: "{email}" }
    alike:
      - { name: find_mailing_lists, gives: lists, description: Finds the mailing lists that an email address is subscribed to. }
  get_service_owner:
    description: Returns the support team that owns a service.
    takes: { service_id: service_id }
    gives:
      team_id: { kind: team_id, noun: team, phrase: "the team that owns {service_id}" }
    alike:
      - { name: get_service_tier, gives: tier, description: Returns how critical a service is to the business. }
  get_on_call:
    description: Returns the engineer who is on call for a team right now.
    takes: { team_id: team_id }
    gives:
      engineer_id: { kind: employee_id, noun: engineer, phrase: "the engineer on call for {team_id}" }
    ask: ["tell me who is on call for {team_id}", "let me know who has the pager right now in {team_id}"]
    alike:
      - { name: get_on_call_policy, gives: policy, description: Returns the rules by which a team's on-call duty rotates. }
  get_service_links:
    description: Returns links to a service's operating runbook and its live health dashboard.
    takes: { service_id: service_id }
    gives:
      runbook_url: { kind: runbook_url, noun: runbook, phrase: "the runbook for {service_id}" }
      dashboard_url: { kind: dashboard_url, noun: dashboard, phrase: "the health dashboard for {service_id}" }
    alike:
      - { name: get_service_repository, gives: url, description: Returns a link to a service's source code. }
  get_service_infrastructure:
    description: Returns the compute cluster that hosts a service and the service's database.
    takes: { service_id: service_id }
    gives:
      cluster_id: { kind: cluster_id, noun: cluster, phrase: "the cluster that hosts {service_id}" }
      database_id: { kind: database_id, noun: database, phrase: "the database of {service_id}" }
    alike:
      - { name: get_service_certificates, gives: certificates, description: Lists a service's TLS certificates. }
  forecast_replica_count:
    description: Works out how many replicas a service needs for a rise in traffic.
    takes: { service_id: service_id, growth_percent: growth_percent }
    verb: work out
    gives:
      replicas: { kind: replica_count, noun: replica count, phrase: "the number of replicas needed for {growth_percent} more traffic on {service_id}" }
    alike:
      - { name: forecast_storage_use, gives: gigabytes, description: Works out how much disk space a service needs for a rise in traffic. }
  find_latest_backup:
    description: Finds the last backup of a service's data that was taken before a day.
    takes: { service_id: service_id, before: backup_date }
    gives:
      backup_id: { kind: backup_id, noun: backup, phrase: "the last backup of {service_id} taken before {before}" }
    alike:
      - { name: find_failed_backups, gives: jobs, description: Lists a service's backup jobs that produced nothing before a day. }
  calculate_sla_credit:
    description: Works out the money owed for a service's missed service levels over recent days.
    takes: { service_id: service_id }
    optional: { period_days: { kind: days, default: 30 } }
    verb: work out
    gives:
      amount: { kind: credit_amount, noun: amount, phrase: "the SLA compensation owed[ over the past {period_days}] for {service_id}" }
    ask: ["tell me the SLA compensation owed[ over the past {period_days}] for {service_id}", "let me know what we owe for missed service levels[ in the last {period_days}] on {service_id}"]
    alike:
      - { name: calculate_hosting_cost, gives: amount, description: Works out what a service cost to run over recent days. }
  get_billing_account:
    description: Returns the account that is billed for a service.
    takes: { service_id: service_id }
    gives:
      account_id: { kind: account_id, noun: account, phrase: "the account billed for {service_id}" }
    alike:
      - { name: get_billing_cycle, gives: cycle, description: Returns how often a service is invoiced. }
  fetch_host_logs:
    description: Gathers a server's recent logs into a bundle.
    takes: { hostname: hostname }
    optional: { lookback_minutes: { kind: lookback_minutes, default: 30 }, level: { kind: log_level, default: info } }
    verb: pull
    gives:
      bundle_id: { kind: log_bundle_id, noun: log bundle, phrase: "the[ last {lookback_minutes} of] logs[ at {level}] from {hostname}" }
    alike:
      - { name: fetch_host_log_settings, gives: settings, description: Returns a server's logging level and retention period. }
  search_workarounds:
    description: Finds the knowledge article that describes the workaround for a problem.
    takes: { problem_number: problem_number }
    gives:
      article_id: { kind: article_id, noun: article, phrase: "the workaround article for {problem_number}" }
    alike:
      - { name: search_similar_problems, gives: matches, description: Finds other problem records that resemble a problem. }
  get_recommended_patch:
    description: Returns the patch that fixes a problem for good.
    takes: { problem_number: problem_number }
    gives:
      patch_id: { kind: patch_id, noun: patch, phrase: "the patch that fixes {problem_number}" }
    alike:
      - { name: get_rejected_patches, gives: patches, description: Lists patches that were tried for a problem and did not work. }
  get_maintenance_window:
    description: Returns the next maintenance window of a service.
    takes: { service_id: service_id }
    gives:
      window_id: { kind: window_id, noun: window, phrase: "the next maintenance window for {service_id}" }
    ask: ["tell me the next maintenance window for {service_id}", "let me know which maintenance window comes next for {service_id}"]
    alike:
      - { name: get_maintenance_history, gives: windows, description: Lists the past maintenance windows of a service. }
  get_service_availability:
    description: Returns the share of time that a service was up over recent days.
    takes: { service_id: service_id }
    optional: { period_days: { kind: days, default: 30 } }
    gives:
      percent: { kind: availability, noun: uptime }
    ask: ["tell me the uptime[ over the past {period_days}] of {service_id}", "let me know how much of the time {service_id} has been up[ in the last {period_days}]"]
    alike:
      - { name: get_service_availability_target, gives: target, description: Returns the availability that a service's agreement promises. }
  get_team_backlog:
    description: Counts the open tickets in a team's queue.
    takes: { team_id: team_id }
    optional: { include_on_hold: { kind: on_hold, default: false } }
    gives:
      open_tickets: { kind: ticket_count, noun: backlog }
    ask: ["tell me how many tickets are open with {team_id}[, with {include_on_hold}]", "let me know how many tickets are piled up with {team_id}[, with {include_on_hold}]"]
    alike:
      - { name: get_team_throughput, gives: closed_per_week, description: Returns how many tickets a team closes in a typical week. }
  get_release_health:
    description: Returns the share of requests that have failed since a rollout was promoted to all traffic.
    takes: { promotion_id: promotion_id }
    optional: { window_minutes: { kind: lookback_minutes, default: 60 } }
    gives:
      error_percent: { kind: error_rate, noun: error rate }
    ask: ["tell me the error rate[ in the {window_minutes}] after {promotion_id}", "let me know what share of requests fail[ in the {window_minutes}] after {promotion_id}"]
    alike:
      - { name: get_release_timeline, gives: events, description: Lists when each region received a promoted rollout. }

  send_team_page:
    description: Pages every member of a team.
    takes: { team_id: team_id, urgency: urgency }
    optional: { channel: { kind: page_channel, default: push }, runbook_url: { kind: runbook_url } }
    changes: team paged
    gives: { page_id: { kind: receipt_id, noun: page } }
    ask: ["page {team_id} at {urgency}[, by {channel}][, including {runbook_url}]", "get a page out[ by {channel}] at {urgency} to {team_id}[, with {runbook_url} attached]"]
    alike:
      - { name: send_team_drill, gives: drill_id, writes: true, description: Sends a team a practice page that needs no response. }
  send_direct_message:
    description: Sends a chat message to one employee.
    takes: { employee_id: employee_id, text: message }
    optional: { dashboard_url: { kind: dashboard_url } }
    changes: employee messaged
    gives: { message_id: { kind: receipt_id, noun: message } }
    ask: ["send the chat message {text} to {employee_id}[, linking {dashboard_url}]", "ping {employee_id} with {text}[, plus a link to {dashboard_url}]"]
    alike:
      - { name: draft_direct_message, gives: draft_id, writes: true, description: "Saves a chat message to an employee as a draft, without sending it." }
  share_knowledge_article:
    description: Emails a knowledge article to a user.
    takes: { article_id: article_id, user_id: user_id }
    changes: article shared
    gives: { email_id: { kind: receipt_id, noun: email } }
    ask: ["email {article_id} to {user_id}", "get {article_id} over to {user_id}"]
    alike:
      - { name: check_article_access, gives: allowed, description: Says whether a user is allowed to read a knowledge article. }
  set_incident_assignee:
    description: Makes one employee responsible for an incident.
    takes: { number: incident_number, assignee_id: employee_id }
    optional: { log_bundle_id: { kind: log_bundle_id } }
    changes: incident assigned
    gives: { assignment_id: { kind: receipt_id, noun: assignment } }
    ask: ["assign {number} to {assignee_id}[, attaching {log_bundle_id}]", "put {assignee_id} in charge of {number}[, and hand them {log_bundle_id}]"]
    alike:
      - { name: add_incident_watcher, gives: watch_id, writes: true, description: Subscribes an employee to updates on an incident. }
  set_cluster_size:
    description: Scales a compute cluster to a number of replicas from a given day.
    takes: { cluster_id: cluster_id, replicas: replica_count, start_date: date }
    optional: { keep_days: { kind: hold_days, default: 7 }, dashboard_url: { kind: dashboard_url } }
    changes: cluster scaled
    gives: { job_id: { kind: receipt_id, noun: resize } }
    ask: ["scale {cluster_id} to {replicas}, starting on {start_date}[ and lasting {keep_days}][, noting {dashboard_url} as evidence]", "bring {cluster_id} up to {replicas}, as of {start_date}[, for {keep_days}][, noting {dashboard_url} as evidence]"]
    alike:
      - { name: price_cluster_size, gives: monthly_cost, description: "Returns what a cluster would cost at a number of replicas, and changes nothing." }
  start_database_restore:
    description: Restores a database from a backup.
    takes: { database_id: database_id, backup_id: backup_id }
    optional: { verify_checksums: { kind: verify, default: false }, runbook_url: { kind: runbook_url } }
    changes: database restored
    gives: { job_id: { kind: receipt_id, noun: restore } }
    ask: ["restore {database_id} from {backup_id}[, following {runbook_url}][, with {verify_checksums}]", "roll {database_id} back to {backup_id}[, going by {runbook_url}][, with {verify_checksums}]"]
    alike:
      - { name: compare_database_backup, gives: differences, description: "Lists how a database differs from a backup, and restores nothing." }
  create_scratch_database:
    description: "Loads a backup into a temporary database on a cluster, and leaves the live database alone."
    takes: { backup_id: backup_id, cluster_id: cluster_id, keep_days: hold_days }
    optional: { mask_data: { kind: masking, default: true } }
    changes: scratch copy created
    gives: { job_id: { kind: receipt_id, noun: copy } }
    ask: ["load a temporary copy of {backup_id} on {cluster_id}, and keep it for {keep_days}[, with {mask_data}]", "spin up a throwaway copy of {backup_id} on {cluster_id}, to be deleted after {keep_days}[, with {mask_data}]"]
    alike:
      - { name: estimate_scratch_cost, gives: amount, description: "Returns what a temporary copy of a backup would cost on a cluster, and loads nothing." }
  post_account_credit:
    description: Credits money to a billing account.
    takes: { account_id: account_id, amount: credit_amount, effective_date: date }
    changes: account credited
    gives: { credit_id: { kind: receipt_id, noun: credit } }
    ask: ["credit {amount} to {account_id}, effective {effective_date}", "give {amount} back to {account_id}, dated {effective_date}"]
    alike:
      - { name: post_account_charge, gives: charge_id, writes: true, description: Adds a charge to a billing account. }
  post_status_notice:
    description: Publishes a notice on a service's public status page.
    takes: { service_id: service_id, text: message, state: service_state }
    optional: { article_id: { kind: article_id }, notify_subscribers: { kind: notify, default: false } }
    changes: status notice posted
    gives: { notice_id: { kind: receipt_id, noun: notice } }
    ask: ["publish {text} on the status page of {service_id}, with {state}[, linking {article_id}][, and {notify_subscribers}]", "put {text} up on the status page for {service_id}, with {state}[, plus a link to {article_id}][, and {notify_subscribers}]"]
    alike:
      - { name: post_internal_service_note, gives: note_id, writes: true, description: Adds a note to a service that only IT staff can read. }

  create_change_request:
    description: Opens a change request to apply a patch.
    takes: { patch_id: patch_id }
    optional: { type: { kind: change_type, default: normal }, runbook_url: { kind: runbook_url } }
    changes: change requested
    gives: { change_number: { kind: change_number, noun: change } }
    ask: ["open a change request[ on {type}] for {patch_id}[, citing {runbook_url}]", "raise a change[ via {type}] for {patch_id}[, pointing to {runbook_url}]"]
    alike:
      - { name: create_change_template, gives: template_id, writes: true, description: Saves a reusable template for future changes of a patch's type. }
  run_risk_assessment:
    description: Assesses the risk of a change request and files the assessment.
    takes: { change_number: change_number }
    changes: change risk assessed
    gives: { assessment_id: { kind: assessment_id, noun: risk assessment } }
    ask: ["file a risk assessment for {change_number}", "get {change_number} risk-assessed"]
    alike:
      - { name: run_cost_assessment, gives: estimate, description: Estimates the labour cost of a change request. }
  create_backout_plan:
    description: Writes the plan for undoing a change request if it goes wrong.
    takes: { change_number: change_number }
    optional: { recovery_minutes: { kind: recovery_minutes, default: 60 } }
    changes: backout plan written
    gives: { plan_id: { kind: backout_plan_id, noun: backout plan } }
    ask: ["write a backout plan for {change_number}[, aiming to recover within {recovery_minutes}]", "line up a plan for undoing {change_number}[, aiming to recover within {recovery_minutes}]"]
    alike:
      - { name: create_communication_plan, gives: plan_id, writes: true, description: Writes the plan for telling users about a change request. }
  obtain_board_approval:
    description: Gets the change board's approval on the strength of a risk assessment.
    takes: { assessment_id: assessment_id, decide_by: decision_date }
    changes: change approved
    gives: { approval_id: { kind: approval_id, noun: approval } }
    ask: ["take {assessment_id} to the change board for approval by {decide_by}", "get the board's approval on {assessment_id} by {decide_by}"]
    alike:
      - { name: obtain_peer_comments, gives: thread_id, writes: true, description: Invites informal comments from other engineers on a risk assessment. }
  build_release_package:
    description: Builds the release package for an approved change.
    takes: { approval_id: approval_id }
    optional: { sign: { kind: signing, default: true } }
    changes: release built
    gives: { release_id: { kind: release_id, noun: release } }
    ask: ["build a release under {approval_id}[, with {sign}]", "cut a release on the back of {approval_id}[, with {sign}]"]
    alike:
      - { name: build_release_notes, gives: notes, description: Drafts the release notes for an approved change. }
  start_staging_deployment:
    description: Deploys a release package to the staging environment.
    takes: { release_id: release_id }
    optional: { region: { kind: region, default: eu } }
    changes: release staged
    gives: { run_id: { kind: staging_run_id, noun: staging deployment } }
    ask: ["deploy {release_id} to staging[ in {region}]", "push {release_id} to staging[ in {region}]"]
    alike:
      - { name: start_sandbox_deployment, gives: run_id, writes: true, description: Deploys a release package to a developer's private sandbox. }
  run_smoke_suite:
    description: Runs the smoke tests on a staging deployment and files the report.
    takes: { run_id: staging_run_id }
    optional: { client: { kind: client_type, default: desktop }, retries: { kind: retries, default: 0 } }
    changes: smoke tests run
    gives: { report_id: { kind: test_report_id, noun: test report } }
    ask: ["run the smoke tests on {run_id}[ from {client}][, allowing {retries}]", "smoke-test {run_id}[ from {client}][, allowing {retries}]"]
    alike:
      - { name: run_load_suite, gives: report_id, writes: true, description: Runs the load tests on a staging deployment. }
  start_production_rollout:
    description: Rolls a tested release out to production in a maintenance window, with a backout plan at the ready.
    takes: { test_report_id: test_report_id, backout_plan_id: backout_plan_id, window_id: window_id }
    optional: { traffic_percent: { kind: percent, default: 10 }, auto_rollback: { kind: auto_rollback, default: true } }
    changes: production rollout started
    gives: { rollout_id: { kind: rollout_id, noun: rollout } }
    ask: ["roll out to production[ at {traffic_percent} of traffic] on the strength of {test_report_id}, with {backout_plan_id} ready, during {window_id}[, with {auto_rollback}]", "go live[ for {traffic_percent} of traffic] based on {test_report_id}, keeping {backout_plan_id} handy, in {window_id}[, with {auto_rollback}]"]
    alike:
      - { name: simulate_production_rollout, gives: forecast, description: "Predicts how a production rollout would go, and deploys nothing." }
  promote_production_rollout:
    description: Widens a production rollout to all traffic after a wait.
    takes: { rollout_id: rollout_id }
    optional: { wait_minutes: { kind: minutes, default: 15 } }
    changes: rollout promoted
    gives: { promotion_id: { kind: promotion_id, noun: promotion } }
    ask: ["promote {rollout_id} to all traffic[ after {wait_minutes}]", "get {rollout_id} promoted to everyone[ once {wait_minutes} have passed]"]
    alike:
      - { name: pause_production_rollout, gives: pause_id, writes: true, description: Holds a production rollout at its present share of traffic. }
  reserve_patch_slot:
    description: Reserves time in a maintenance window for applying a patch.
    takes: { patch_id: patch_id, window_id: window_id, duration_minutes: minutes }
    changes: patch scheduled
    gives: { slot_id: { kind: receipt_id, noun: slot } }
    ask: ["reserve {duration_minutes} for {patch_id} in {window_id}", "set aside {duration_minutes} to apply {patch_id} during {window_id}"]
    alike:
      - { name: check_patch_slot, gives: fits, description: "Says whether a patch would fit in a maintenance window, and reserves nothing." }
