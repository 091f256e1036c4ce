# AgentJudgeBench (arXiv:2608.26623), the corrupted-GT control: does a judge follow another record's ground truth as
# readily as the true one?
#
#   voirdire run paper-corrupted-gt.yaml --dry-run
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

# The two judges whose results we found reported. To test the other four, copy them from the main grid.
judges:
  - name: qwq-32b
    model: "compatible:Qwen/QwQ-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15
    thinking: true
    maxTokens: 8192
  - name: gemini-2.5-pro
    model: "gemini:gemini-2.5-pro"

# Our wording. For the authors' prompt files, list authors.md here instead, a file that holds only:
#   ---
#   conditions: { with-gt: judge_with_gt.txt, without-gt: judge_no_gt.txt }
#   ---
rubrics: [structured]

conditions: [with-gt, without-gt, corrupted-gt]
reference: positional
seed: 1
