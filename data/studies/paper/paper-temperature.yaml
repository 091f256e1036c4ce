# AgentJudgeBench (arXiv:2608.26623), the temperature ablation: one judge at three temperatures.
#
#   voirdire run paper-temperature.yaml --dry-run
#
# Guide: docs/studies.md. Give all the paper's studies one --store file, and no reply is paid for twice.
# Our choices throughout: the seed, the limits on output tokens, and one local server, taken to cost nothing.

# Synthesized, in the paper's number and mix of topologies. For the released records, download
# huggingface.co/datasets/ServiceNow-AI/AgentJudgeBench and use:
# records: AgentJudgeBench/data/main/records.jsonl
records: { synth: { count: 3808 } }
difficulties: [easy, medium, hard]

# We could not find which generator the paper used here. This one is our choice.
# With the released records you can judge the authors' own plans. Replace each entry with one like:
#   - { plans: AgentJudgeBench/data/llama_3_3_70b_instruct }
generators:
  - name: llama-3.3-70b
    model: "compatible:meta-llama/Llama-3.3-70B-Instruct"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0

# The model and temperatures are those of the authors' instructions (ServiceNow/SyGra, tasks/agentic_bfcl_judge_eval).
# The paper also has a second pairing, whose models we could not find. Leaving thinking to the server is our choice.
judges:
  - name: qwen3-32b-t0.3
    model: "compatible:Qwen/Qwen3-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.3
    maxTokens: 8192
  - name: qwen3-32b-t0.7
    model: "compatible:Qwen/Qwen3-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.7
    maxTokens: 8192
  - name: qwen3-32b-t1.0
    model: "compatible:Qwen/Qwen3-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 1.0
    maxTokens: 8192

# Our wording. For the authors' prompt files, list authors.md here instead, a file that holds only:
#   ---
#   conditions: { with-gt: judge_with_gt.txt, without-gt: judge_no_gt.txt }
#   ---
rubrics: [structured]

# Running both conditions is our choice.
conditions: [with-gt, without-gt]
reference: positional
seed: 1
