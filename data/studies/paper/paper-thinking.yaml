# AgentJudgeBench (arXiv:2608.26623), the thinking ablation: one judge with and without reasoning before its verdict.
#
#   voirdire run paper-thinking.yaml --dry-run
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

# The model is that of the authors' instructions (ServiceNow/SyGra, tasks/agentic_bfcl_judge_eval). How thinking is turned
# off is our choice: through the chat template, and a template without that switch ignores it in silence. Run with
# --limit 5 first, and check in the report's cost table that the second judge writes far fewer tokens.
judges:
  - name: qwq-32b
    model: "compatible:Qwen/QwQ-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15
    thinking: true
    maxTokens: 8192
  - name: qwq-32b-no-thinking
    model: "compatible:Qwen/QwQ-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15
    thinking: false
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
