# AgentJudgeBench (arXiv:2608.26623), the prompt-format ablation: an anchored rubric against four bare questions.
#
#   voirdire run paper-prompt-format.yaml --dry-run
#
# Guide: docs/studies.md. Give all the paper's studies one --store file, and no reply is paid for twice.
# Our choices throughout: the seed, the limits on output tokens, and one local server, taken to cost nothing.

# Synthesized, in the paper's number and mix of topologies. For the released records, download
# huggingface.co/datasets/ServiceNow-AI/AgentJudgeBench and use:
# records: AgentJudgeBench/data/main/records.jsonl
records: { synth: { count: 3808 } }
difficulties: [easy, medium, hard]

# We could not find whether SmolLM3 thought before planning. Our choice is the server's default.
# With the released records you can judge the authors' own plans. Replace each entry with one like:
#   - { plans: AgentJudgeBench/data/smollm3_3b }
generators:
  - name: smollm3-3b
    model: "compatible:HuggingFaceTB/SmolLM3-3B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0
  - name: llama-3.3-70b
    model: "compatible:meta-llama/Llama-3.3-70B-Instruct"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0

# The paper pairs Qwen3-32B with Llama-3.3-70B, and QwQ-32B with SmolLM3-3B. A study crosses them, so it adds two pairs.
judges:
  - name: qwen3-32b
    model: "compatible:Qwen/Qwen3-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15 # our choice: that of the paper's other open judges
    maxTokens: 8192
  - name: qwq-32b
    model: "compatible:Qwen/QwQ-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15
    thinking: true
    maxTokens: 8192

# Our wording. For the authors' prompt files, use:
# rubrics: [judge_with_gt.txt, judge_freeform.txt]
rubrics: [structured, freeform]

conditions: [with-gt]
reference: positional
seed: 1
