# A study crosses records, generators, judges, rubrics and conditions. Paths are relative to this file.
# To try it with no key, make the two models below simulated:sloppy and simulated:careful.
#
#   voirdire run study.yaml --dry-run       the calls, the cost and one whole request
#   voirdire run study.yaml --max-cost 15   run it; the same command resumes

formatVersion: 1

# The tasks. These are made afresh from the seed, at no cost. For your own records, traces or worlds, name a path or a list:
# records: records.jsonl
records: { synth: { count: 100 } }

# Default: those that the records have.
# difficulties: [easy, medium, hard]

# What makes the plans. Providers: openai, azure, anthropic, gemini, bedrock, vertex, ollama, openrouter, compatible.
generators:
  - name: small
    model: "openai:gpt-5.4-mini" # reads OPENAI_API_KEY
    # mode: native # the provider's own tool calling, in place of a plan written as JSON
  # - { name: llama, model: "compatible:llama-3.3-70b", baseUrl: "http://localhost:8000/v1" }
  # - { plans: recorded-plans.jsonl }
  # An agent makes its calls in the record's world, and sees each result:
  # - { name: agent, model: "openai:gpt-5.4-mini", mode: agent, maxSteps: 20 }
  # The same with no skill and with the right one, to measure the lift. It needs "skills" below:
  # - { name: skilled, model: "openai:gpt-5.4-mini", mode: agent, skills: [none, right] }

# Skill files, and the records that each is right for. A path alone is right for all.
# skills:
#   - { path: skills/order-handling, domains: [retail-fulfilment] }

# What is being measured.
judges:
  - name: large
    model: "openai:gpt-5.4"
    # concurrency: 16
    # temperature: 0.7                  # not sent unless you set it
    # thinking: high                    # true, false, an effort, or a budget in tokens
    # maxTokens: 8192
    # price: { input: 2.5, output: 15 } # US dollars per million tokens, where ours is missing or out of date
    # apiKeyEnv: MY_KEY
  # - { name: claude, model: "anthropic:claude-sonnet-5-5" }
  # - { name: gemini, model: "gemini:gemini-3.8-flash" }
  # - { name: qwen, model: "ollama:qwen3:32b", thinking: false }
  - rules:schema # free: checks each plan against the tool schemas

# structured, structured-cautious, freeform, per-metric, thorough, or the path of your own prompt.
rubrics: [thorough]

# What the judge is shown as ground truth. corrupted-gt shows it another record's.
conditions: [with-gt, without-gt]

# The trusted score. graph allows any order that keeps the dependencies; positional is AgentJudgeBench's rule;
# executed runs the plan in its world and asks the verifier, which suits agents.
reference: graph

# trials: 3  # ask each generator this many times
# repeats: 3 # ask each judge this many times
seed: 1
